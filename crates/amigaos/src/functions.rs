//! The system's functions, as the headers of the guest's SDK declare them:
//! `CALL(-30, BPTR, Open, (const char *, d1), (LONG, d2))`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use lorraine_cpu::Registers;
use lorraine_guest::CALL_HEADERS;
use lorraine_hardware::Machine;

use crate::memory::Struct;

/// By their distance below the library's base.
type Functions = BTreeMap<u32, Function>;

static LIBRARIES: LazyLock<BTreeMap<&str, Functions>> = LazyLock::new(|| {
    let functions = |header: &'static str| header.split("\nCALL(").skip(1).filter_map(parse);
    CALL_HEADERS.iter().map(|&(name, header)| (name, functions(header).collect())).collect()
});

/// A function of a library.
#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    /// A type in C.
    result: &'static str,
    /// Each one's type, and its register from 0 for D0 to 15 for A7.
    parameters: Vec<(&'static str, usize)>,
}

fn parse(text: &'static str) -> Option<(u32, Function)> {
    let end = text.match_indices(')').find(|(at, _)| !text[at + 1..].starts_with(','))?.0;
    let mut words = text[..end].split(',').map(|word| word.trim().trim_matches(['(', ')']));
    let offset = words.next()?.strip_prefix('-')?.parse().ok()?;
    let (result, name, mut parameters) = (words.next()?, words.next()?, Vec::new());
    while let (Some(kind), Some(register)) = (words.next(), words.next()) {
        let number: usize = register.get(1..)?.parse().ok()?;
        parameters.push((kind, number + if register.starts_with('a') { 8 } else { 0 }));
    }
    Some((offset, Function { name, result, parameters }))
}

fn is_pointer(kind: &str) -> bool {
    kind.ends_with('*') || matches!(kind, "APTR" | "CPTR")
}

/// A register's value as its type is written.
fn show(machine: &Machine, kind: &str, value: u32) -> String {
    match kind {
        "const char *" if value != 0 => format!("{:?}", Struct::at(machine, value).text()),
        "BYTE" => (value as i8).to_string(),
        "UBYTE" => (value as u8).to_string(),
        "WORD" | "BOOL" => (value as i16).to_string(),
        "UWORD" => (value as u16).to_string(),
        "LONG" if value.cast_signed().unsigned_abs() < 1 << 24 => value.cast_signed().to_string(),
        "ULONG" if value < 1 << 16 => value.to_string(),
        _ if value == 0 => "0".into(),
        _ => format!("${value:x}"),
    }
}

impl Function {
    /// All of a library's, by their distance below its base.
    pub fn all_of(library: &str) -> Option<&'static BTreeMap<u32, Self>> {
        LIBRARIES.get(library)
    }

    /// The arguments of a call, in the order that C has them.
    pub fn arguments(&self, Registers { d, a, .. }: &Registers) -> impl Iterator<Item = u32> {
        self.parameters.iter().map(|&(_, at)| if at < 8 { d[at] } else { a[at % 8] })
    }

    /// Those of them that point to something.
    pub fn pointers(&self, registers: &Registers) -> impl Iterator<Item = u32> {
        let arguments = self.parameters.iter().zip(self.arguments(registers));
        arguments.filter(|((kind, _), _)| is_pointer(kind)).map(|(_, value)| value)
    }

    /// A call as it would be written.
    pub fn show_call(&self, machine: &Machine, registers: &Registers) -> String {
        let arguments = self.parameters.iter().zip(self.arguments(registers));
        let arguments = arguments.map(|((kind, _), value)| show(machine, kind, value));
        format!("{}({})", self.name, Vec::from_iter(arguments).join(", "))
    }

    pub fn has_result(&self) -> bool {
        self.result != "void"
    }

    pub fn show_result(&self, machine: &Machine, value: u32) -> String {
        show(machine, self.result, value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_declaration_is_understood() {
        for (library, header) in CALL_HEADERS {
            assert_eq!(LIBRARIES[library].len(), header.matches("\nCALL(").count(), "{library}");
        }
        let (forbid, blit) =
            (&LIBRARIES["exec.library"][&132], &LIBRARIES["graphics.library"][&30]);
        assert_eq!((forbid.name, forbid.parameters.len()), ("Forbid", 0));
        assert_eq!(
            (blit.name, blit.parameters.len(), blit.parameters[10].1),
            ("BltBitMap", 11, 10)
        );
    }
}
