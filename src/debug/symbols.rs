//! From an address to a place in the program: its hunk, its offset, and the symbol before it.

use std::fmt;

use crate::machine::Machine;
use crate::media::hunk::Symbol;

/// What an executable's `HUNK_SYMBOL`s say, in order of place.
#[derive(Clone, Debug, Default)]
pub struct Symbols(Vec<Symbol>);

/// An address within the program.
pub struct Place<'a> {
    pub hunk: usize,
    pub offset: u32,
    pub symbol: Option<&'a Symbol>,
}

impl Symbols {
    pub fn new(mut symbols: Vec<Symbol>) -> Self {
        symbols.sort_by_key(|symbol| (symbol.hunk, symbol.offset));
        Self(symbols)
    }

    pub fn place(&self, machine: &Machine, address: u32) -> Option<Place<'_>> {
        let hunk = machine.hunks().iter().position(|hunk| hunk.contains(&address))?;
        let offset = address - machine.hunks()[hunk].start;
        let after = self.0.partition_point(|symbol| (symbol.hunk, symbol.offset) <= (hunk, offset));
        Some(Place { hunk, offset, symbol: self.0[..after].last().filter(|s| s.hunk == hunk) })
    }

    /// An instruction in a line: its address, its text, and its place if it has one.
    pub fn instruction(&self, machine: &Machine, address: u32) -> String {
        let text = machine.disassemble(address).text;
        match self.place(machine, address) {
            Some(place) => format!("${address:06x}  {text:<32} {place}"),
            None => format!("${address:06x}  {text}"),
        }
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.symbol {
            Some(symbol) if symbol.offset == self.offset => f.write_str(&symbol.name),
            Some(symbol) => write!(f, "{}+${:x}", symbol.name, self.offset - symbol.offset),
            None => write!(f, "hunk {}+${:x}", self.hunk, self.offset),
        }
    }
}
