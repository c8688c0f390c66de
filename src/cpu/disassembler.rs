//! Instructions as text, in Motorola's syntax.
//!
//! Extension words follow the opcode in the order of the operands, except that the register mask of
//! `MOVEM` always comes first. Operands relative to the program counter are shown as the address
//! that they name.

use super::encoding::{Opcode, Operand, Width};
use super::opcodes;
use super::operand::{Mode, displace};
use super::sequencer::join;

const CONDITIONS: [&str; 16] =
    ["t", "f", "hi", "ls", "cc", "cs", "ne", "eq", "vc", "vs", "pl", "mi", "ge", "lt", "gt", "le"];

/// One disassembled instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disassembly {
    /// For instance `move.w #$7fff,$9a(a6)`, or `dc.w $ffff` for a word that is no instruction.
    pub text: String,
    /// Its length in bytes.
    pub length: u32,
}

/// Disassembles the instruction at `address`. `peek` returns the word at an address.
pub fn disassemble(address: u32, mut peek: impl FnMut(u32) -> u16) -> Disassembly {
    let opcode = Opcode(peek(address));
    let Some(row) = opcodes::find(opcode) else {
        return Disassembly { text: format!("dc.w ${:04x}", opcode.0), length: 2 };
    };
    let width = row.width(opcode);
    let mut reader = Reader { peek: &mut peek, next: address.wrapping_add(2), opcode, width };
    let mask = if row.operands.contains(&Operand::List) { reader.word() } else { 0 };

    let mut text = row.mnemonic.replace('*', CONDITIONS[usize::from(opcode.condition())]);
    text += match width {
        Some(Width::Byte) => ".b",
        Some(Width::Word) => ".w",
        Some(Width::Long) => ".l",
        None => "",
    };
    for (position, &operand) in row.operands.iter().enumerate() {
        text += if position == 0 { " " } else { "," };
        text += &reader.operand(operand, mask);
    }
    Disassembly { text, length: reader.next.wrapping_sub(address) }
}

/// Walks through the extension words of one instruction.
struct Reader<'a> {
    peek: &'a mut dyn FnMut(u32) -> u16,
    next: u32,
    opcode: Opcode,
    width: Option<Width>,
}

impl Reader<'_> {
    fn word(&mut self) -> u16 {
        let word = (self.peek)(self.next);
        self.next = self.next.wrapping_add(2);
        word
    }

    fn long(&mut self) -> u32 {
        join(self.word(), self.word())
    }

    fn operand(&mut self, operand: Operand, mask: u16) -> String {
        let opcode = self.opcode;
        let (x, y) = (opcode.x(), opcode.y());
        match operand {
            Operand::Ea => opcode.mode().map(|mode| self.address(mode, y)).unwrap_or_default(),
            Operand::Destination => {
                opcode.destination_mode().map(|mode| self.address(mode, x)).unwrap_or_default()
            }
            Operand::Dx => self.address(Mode::DataRegister, x),
            Operand::Dy => self.address(Mode::DataRegister, y),
            Operand::Ax => self.address(Mode::AddressRegister, x),
            Operand::Ay => self.address(Mode::AddressRegister, y),
            Operand::UpX => self.address(Mode::Postincrement, x),
            Operand::UpY => self.address(Mode::Postincrement, y),
            Operand::DownX => self.address(Mode::Predecrement, x),
            Operand::DownY => self.address(Mode::Predecrement, y),
            Operand::DisplacedY => self.address(Mode::Displaced, y),
            Operand::Data => self.address(Mode::Immediate, 0),
            Operand::StatusWord => format!("#{}", number(self.word())),
            Operand::SignedWord => format!("#{}", number(self.word() as i16)),
            Operand::SignedByte => format!("#{}", number(opcode.0 as i8)),
            Operand::Quick => format!("#{}", opcode.quick()),
            Operand::TrapNumber => format!("#{}", opcode.trap_number()),
            Operand::Target => number(displace(self.next, self.word())),
            Operand::ShortTarget => number(self.next.wrapping_add(opcode.signed_byte())),
            Operand::List if opcode.mode() == Some(Mode::Predecrement) => list(mask.reverse_bits()),
            Operand::List => list(mask),
            Operand::Ccr => "ccr".into(),
            Operand::Sr => "sr".into(),
            Operand::Usp => "usp".into(),
        }
    }

    fn address(&mut self, mode: Mode, register: usize) -> String {
        let here = self.next;
        match mode {
            Mode::DataRegister => format!("d{register}"),
            Mode::AddressRegister => format!("a{register}"),
            Mode::Indirect => format!("(a{register})"),
            Mode::Postincrement => format!("(a{register})+"),
            Mode::Predecrement => format!("-(a{register})"),
            Mode::Displaced => format!("{}(a{register})", number(self.word() as i16)),
            Mode::Indexed => {
                let extension = self.word();
                format!("{}(a{register},{})", number(extension as i8), index(extension))
            }
            Mode::AbsoluteShort => format!("{}.w", number(displace(0, self.word()))),
            Mode::AbsoluteLong => format!("{}.l", number(self.long())),
            Mode::PcDisplaced => format!("{}(pc)", number(displace(here, self.word()))),
            Mode::PcIndexed => {
                let extension = self.word();
                let base = here.wrapping_add_signed((extension as i8).into());
                format!("{}(pc,{})", number(base), index(extension))
            }
            Mode::Immediate => match self.width {
                Some(Width::Long) => format!("#{}", number(self.long())),
                Some(Width::Word) => format!("#{}", number(self.word())),
                Some(Width::Byte) | None => format!("#{}", number(self.word() as u8)),
            },
        }
    }
}

/// Hexadecimal, except for a single digit.
fn number(value: impl Into<i64>) -> String {
    match value.into() {
        value @ -9..=9 => value.to_string(),
        value @ ..0 => format!("-${:x}", -value),
        value => format!("${value:x}"),
    }
}

/// The name of one of the sixteen registers.
fn register(number: u32) -> String {
    format!("{}{}", if number < 8 { 'd' } else { 'a' }, number % 8)
}

fn index(extension: u16) -> String {
    let size = if extension & 1 << 11 != 0 { 'l' } else { 'w' };
    format!("{}.{size}", register(u32::from(extension >> 12)))
}

/// A register list such as `d0-d3/a6`. No range runs from the data into the address registers.
fn list(mask: u16) -> String {
    let numbers: Vec<u32> = (0..16).filter(|number| mask >> number & 1 != 0).collect();
    let ranges: Vec<String> = numbers
        .chunk_by(|&low, &high| high == low + 1 && high != 8)
        .map(|run| match run {
            [first, .., last] => format!("{}-{}", register(*first), register(*last)),
            _ => register(run[0]),
        })
        .collect();
    if ranges.is_empty() { "#0".into() } else { ranges.join("/") }
}
