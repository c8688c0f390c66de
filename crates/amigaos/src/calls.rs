//! Recognising a call of a library: by convention A6 holds its base, and its jump table lies below.

use std::fmt;

use lorraine_cpu::Registers;
use lorraine_hardware::Machine;
use lorraine_media::tree::printable;

use crate::memory::Struct;
use crate::structures::exec::{LIB_NEG_SIZE, LIB_VECTSIZE};

/// A call, at the moment when it has reached the jump table.
pub struct Call {
    pub library: String,
    /// How far below the base its entry is.
    pub offset: u32,
}

impl Call {
    pub fn at(machine: &Machine, registers: &Registers) -> Option<Self> {
        let offset = registers.a[6].checked_sub(registers.pc)?;
        (offset > 0 && offset <= u16::MAX.into() && offset.is_multiple_of(LIB_VECTSIZE))
            .then_some(())?;
        let base = Struct::at(machine, registers.a[6]);
        (offset <= base.word(LIB_NEG_SIZE)?.into()).then_some(())?;
        let library = base.name().filter(|name| name.contains('.'))?;
        Some(Self { library: printable(&library), offset })
    }

    /// If it opens something: what, and whether it gives 0 for success.
    pub fn opening(&self, machine: &Machine, registers: &Registers) -> Option<(String, bool)> {
        let Registers { d, a, .. } = registers;
        let (function, name, number) = match (self.library.as_str(), self.offset) {
            ("exec.library", 408) => ("OldOpenLibrary", a[1], None),
            ("exec.library", 444) => ("OpenDevice", a[0], Some(d[0])),
            ("exec.library", 498) => ("OpenResource", a[1], None),
            ("exec.library", 552) => ("OpenLibrary", a[1], Some(d[0])),
            ("dos.library", 30) => ("Open", d[1], Some(d[2])),
            ("dos.library", 84) => ("Lock", d[1], Some(d[2])),
            ("dos.library", 150) => ("LoadSeg", d[1], None),
            _ => return None,
        };
        let name = printable(&Struct::at(machine, name).text());
        let number = number.map_or(String::new(), |number| format!(", {}", number.cast_signed()));
        Some((format!("{function}(\"{name}\"{number})"), function == "OpenDevice"))
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.library, self.offset)
    }
}
