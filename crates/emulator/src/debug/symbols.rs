//! From an address to a place in the program: its hunk, its offset, the symbol before it, and its
//! line of source.

use std::fmt;

use lorraine_hardware::Machine;
use lorraine_media::debug_info::{DebugInfo, Symbol};

/// What a program says of its source, and the built-in ROM's functions, in order of place.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    program: DebugInfo,
    rom: Vec<Symbol>,
}

/// An address within the program.
pub struct CodeLocation<'a> {
    pub hunk: usize,
    pub offset: u32,
    pub symbol: Option<&'a Symbol>,
    /// The file and the line.
    pub source: Option<(&'a str, u32)>,
}

impl Symbols {
    pub fn new(rom: Vec<Symbol>, program: DebugInfo) -> Self {
        let mut symbols = Self { rom, ..Self::default() };
        symbols.set_program(program);
        symbols
    }

    pub fn set_program(&mut self, mut program: DebugInfo) {
        program.symbols.sort_by_key(|symbol| (symbol.hunk, symbol.offset));
        // One function's end is often the next one's start.
        program.lines.sort_by_key(|row| (row.hunk, row.offset, row.line != 0));
        self.program = program;
    }

    pub fn program(&self) -> &DebugInfo {
        &self.program
    }

    /// Where a symbol of the program is, once that has been loaded. Many compilers put `_` in front.
    pub fn address_of(&self, machine: &Machine, name: &str) -> Option<u32> {
        let named = |name: &str| self.program.symbols.iter().find(|symbol| symbol.name == name);
        let symbol = named(name).or_else(|| named(&format!("_{name}")))?;
        machine.hunks().get(symbol.hunk)?.start.checked_add(symbol.offset)
    }

    /// A place in the program, or else in the built-in ROM.
    pub fn place_anywhere(&self, machine: &Machine, address: u32) -> Option<CodeLocation<'_>> {
        self.place(machine, address).or_else(|| {
            let symbol = self.rom[..self.rom.partition_point(|it| it.offset <= address)].last();
            let symbol = Some(symbol.filter(|_| address < 1 << 24)?);
            Some(CodeLocation { hunk: 0, offset: address, symbol, source: None })
        })
    }

    pub fn place(&self, machine: &Machine, address: u32) -> Option<CodeLocation<'_>> {
        let hunk = machine.hunks().iter().position(|hunk| hunk.contains(&address))?;
        Some(self.place_in(hunk, address - machine.hunks()[hunk].start))
    }

    pub fn place_in(&self, hunk: usize, offset: u32) -> CodeLocation<'_> {
        let DebugInfo { symbols, files, lines } = &self.program;
        let symbols =
            &symbols[..symbols.partition_point(|it| (it.hunk, it.offset) <= (hunk, offset))];
        let rows = &lines[..lines.partition_point(|it| (it.hunk, it.offset) <= (hunk, offset))];
        let row = rows.last().filter(|row| row.hunk == hunk && row.line != 0);
        let source = row.and_then(|row| Some((files.get(row.file)?.0.as_str(), row.line)));
        CodeLocation { hunk, offset, symbol: symbols.last().filter(|it| it.hunk == hunk), source }
    }

    /// All that is known of an address, for a report.
    pub fn describe(&self, machine: &Machine, address: u32) -> String {
        match self.place_anywhere(machine, address) {
            Some(place) if machine.is_rom(address) => {
                format!("{place}, in the ROM (${address:06x})")
            }
            Some(place) => {
                let symbol = place.symbol.map(|_| format!("{place}, ")).unwrap_or_default();
                let source = place.source.map(|(file, line)| format!("{file}:{line}, "));
                let (source, hunk, offset) = (source.unwrap_or_default(), place.hunk, place.offset);
                format!("{symbol}{source}hunk {hunk}, offset ${offset:x} (${address:06x})")
            }
            None if machine.hunks().is_empty() => format!("${address:06x}"),
            None => format!("${address:06x}, outside the program"),
        }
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
