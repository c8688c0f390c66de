//! From an address to a place in the program: its hunk, its offset, and the symbol before it.

use std::fmt;

use lorraine_hardware::Machine;
use lorraine_media::hunk::Symbol;

/// What an executable's `HUNK_SYMBOL`s say, and the built-in ROM's functions, in order of place.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    program: Vec<Symbol>,
    rom: Vec<Symbol>,
}

/// An address within the program.
pub struct CodeLocation<'a> {
    pub hunk: usize,
    pub offset: u32,
    pub symbol: Option<&'a Symbol>,
}

impl Symbols {
    pub fn new(mut symbols: Vec<Symbol>) -> Self {
        symbols.sort_by_key(|symbol| (symbol.hunk, symbol.offset));
        Self { program: symbols, rom: Vec::new() }
    }

    pub fn with_rom(self, rom: Vec<Symbol>) -> Self {
        Self { rom, ..self }
    }

    /// A place in the program, or else in the built-in ROM.
    pub fn place_anywhere(&self, machine: &Machine, address: u32) -> Option<CodeLocation<'_>> {
        self.place(machine, address).or_else(|| {
            let symbol = self.rom[..self.rom.partition_point(|it| it.offset <= address)].last();
            Some(CodeLocation {
                hunk: 0,
                offset: address,
                symbol: Some(symbol.filter(|_| address < 1 << 24)?),
            })
        })
    }

    pub fn place(&self, machine: &Machine, address: u32) -> Option<CodeLocation<'_>> {
        let hunk = machine.hunks().iter().position(|hunk| hunk.contains(&address))?;
        let offset = address - machine.hunks()[hunk].start;
        let after =
            self.program.partition_point(|symbol| (symbol.hunk, symbol.offset) <= (hunk, offset));
        Some(CodeLocation {
            hunk,
            offset,
            symbol: self.program[..after].last().filter(|s| s.hunk == hunk),
        })
    }

    /// An instruction in a line: its address, its text, and its place if it has one.
    pub fn instruction(&self, machine: &Machine, address: u32) -> String {
        let text = machine.disassemble(address).text;
        match self.place_anywhere(machine, address) {
            Some(place) => format!("${address:06x}  {text:<32} {place}"),
            None => format!("${address:06x}  {text}"),
        }
    }
}

impl fmt::Display for CodeLocation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.symbol {
            Some(symbol) if symbol.offset == self.offset => f.write_str(&symbol.name),
            Some(symbol) => write!(f, "{}+${:x}", symbol.name, self.offset - symbol.offset),
            None => write!(f, "hunk {}+${:x}", self.hunk, self.offset),
        }
    }
}
