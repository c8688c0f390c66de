//! Recognising a call of a library: by convention A6 holds its base, and its jump table lies below.

use std::fmt;

use lorraine_cpu::Registers;
use lorraine_hardware::Machine;
use lorraine_media::tree::printable;

use crate::functions::Function;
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

    /// What is called, if the SDK knows the library.
    pub fn function(&self) -> Option<&'static Function> {
        Function::all_of(&self.library)?.get(&self.offset)
    }

    /// If it opens something: what, and whether it gives 0 for success.
    pub fn opening(&self, machine: &Machine, registers: &Registers) -> Option<(String, bool)> {
        let function = self.function()?;
        let mut arguments = function.arguments(registers);
        let (name, number) = match function.name {
            "OldOpenLibrary" | "OpenResource" | "LoadSeg" => (arguments.next()?, None),
            "OpenDevice" | "OpenLibrary" | "Open" | "Lock" => (arguments.next()?, arguments.next()),
            _ => return None,
        };
        let name = printable(&Struct::at(machine, name).text());
        let number = number.map_or(String::new(), |number| format!(", {}", number.cast_signed()));
        Some((format!("{}(\"{name}\"{number})", function.name), function.name == "OpenDevice"))
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.function() {
            Some(function) => f.write_str(function.name),
            None => write!(f, "{}-{}", self.library, self.offset),
        }
    }
}
