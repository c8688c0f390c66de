//! Instructions as text, in Motorola's syntax.
//!
//! Extension words follow the opcode in the order of the operands, except that a word of registers, such
//! as the mask of `MOVEM`, always comes first. Operands relative to the program counter are shown as the address
//! that they name.

use super::Model;
use super::encoding::{Opcode, Operand, Width};
use super::fpu::disassembly as fpu;
use super::instructions::control::CONTROL_REGISTERS;
use super::opcodes;
use super::operand::{FULL_FORMAT, INDEX_AFTER, LONG_INDEX, Mode, NO_BASE, NO_INDEX, displace};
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
pub fn disassemble(model: Model, address: u32, mut peek: impl FnMut(u32) -> u16) -> Disassembly {
    let opcode = Opcode(peek(address));
    let data = || Disassembly { text: format!("dc.w ${:04x}", opcode.0), length: 2 };
    let Some(row) = opcodes::find(opcode, model) else { return data() };
    let width = row.width(opcode);
    let mut reader =
        Reader { peek: &mut peek, next: address.wrapping_add(2), model, opcode, width };
    let extension = if row.operands.iter().any(|operand| operand.is_in_extension()) {
        reader.word()
    } else {
        0
    };
    if let [Operand::Command] = row.operands {
        let text = fpu::general(extension, |bytes| reader.fpu_operand(bytes));
        let length = reader.next.wrapping_sub(address);
        return text.map_or_else(data, |text| Disassembly { text, length });
    }
    let predicate = if row.operands.contains(&Operand::Predicate) { extension } else { opcode.0 };
    let is_variant = extension & 1 << 11 != 0;

    let (plain, variant) = row.mnemonic.split_once('|').unwrap_or((row.mnemonic, row.mnemonic));
    let mut text = if is_variant { variant } else { plain }
        .replace('*', CONDITIONS[usize::from(opcode.condition())])
        .replace('?', fpu::predicate(predicate));
    if plain == "divu"
        && row.operands.contains(&Operand::Pair)
        && extension & 1 << 10 == 0
        && has_two(extension)
    {
        text += "l";
    }
    text += match width {
        Some(Width::Byte) => ".b",
        Some(Width::Word) => ".w",
        Some(Width::Long) => ".l",
        None => "",
    };
    let mut operands: Vec<_> =
        row.operands.iter().map(|&operand| reader.operand(operand, extension)).collect();
    operands.retain(|operand| !operand.is_empty());
    if plain == "moves" && is_variant {
        operands.reverse();
    }
    if !operands.is_empty() {
        text = format!("{text} {}", operands.join(",").replace(",{", "{"));
    }
    Disassembly { text, length: reader.next.wrapping_sub(address) }
}

/// Walks through the extension words of one instruction.
struct Reader<'a> {
    peek: &'a mut dyn FnMut(u32) -> u16,
    next: u32,
    model: Model,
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

    fn operand(&mut self, operand: Operand, extension: u16) -> String {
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
            Operand::List if opcode.mode() == Some(Mode::Predecrement) => {
                list(extension.reverse_bits())
            }
            Operand::List => list(extension),
            Operand::Ccr => "ccr".into(),
            Operand::Sr => "sr".into(),
            Operand::Usp => "usp".into(),
            Operand::LongTarget => number(self.next.wrapping_add(self.long())),
            Operand::Breakpoint => format!("#{y}"),
            Operand::Ry => register(u32::from(opcode.0 & 15)),
            Operand::Rn => register(u32::from(extension >> 12)),
            Operand::Control => {
                let known = CONTROL_REGISTERS.iter().find(|known| known.0 == extension & 0xFFF);
                known.map_or_else(|| number(extension & 0xFFF), |known| known.1.into())
            }
            Operand::Pair
                if extension & 1 << 10 != 0 || opcode.0 & 1 << 6 != 0 && has_two(extension) =>
            {
                format!("d{}:d{}", extension & 7, extension >> 12 & 7)
            }
            Operand::Pair => format!("d{}", extension >> 12 & 7),
            Operand::Field => {
                let part = |bits: u16, zero: u16| match bits & 0x3F {
                    0 => zero.to_string(),
                    value @ ..0x20 => value.to_string(),
                    _ => format!("d{}", bits & 7),
                };
                format!("{{{}:{}}}", part(extension >> 6, 0), part(extension, 32))
            }
            Operand::Command | Operand::Predicate => String::new(),
            Operand::AtY => self.address(Mode::Indirect, y),
            Operand::Caches => {
                let caches = ["nc", "dc", "ic", "bc"][usize::from(opcode.0 >> 6 & 3)];
                if opcode.0 >> 3 & 3 == 3 { caches.into() } else { format!("{caches},(a{y})") }
            }
            Operand::Lines if opcode.0 & 0x20 != 0 => {
                format!("(a{y})+,(a{})+", self.word() >> 12 & 7)
            }
            Operand::Lines => {
                let own = if opcode.0 & 0x10 == 0 { Mode::Postincrement } else { Mode::Indirect };
                let mut ends = [own, Mode::AbsoluteLong].map(|mode| self.address(mode, y));
                ends.rotate_left(usize::from(opcode.0 >> 3 & 1));
                ends.join(",")
            }
            Operand::Swap => format!("d{},d{}", extension & 7, extension >> 6 & 7),
            Operand::SwapTwo => {
                let (a, b) = (extension, self.word());
                let [first, second] = [a, b].map(|word| register(u32::from(word >> 12)));
                format!(
                    "d{}:d{},d{}:d{},({first}):({second})",
                    a & 7,
                    b & 7,
                    a >> 6 & 7,
                    b >> 6 & 7
                )
            }
        }
    }

    /// The effective address of an operand of so many bytes.
    fn fpu_operand(&mut self, bytes: u32) -> String {
        if self.opcode.mode() != Some(Mode::Immediate) {
            return self.operand(Operand::Ea, 0);
        }
        (0..bytes.div_ceil(2)).fold("#$".into(), |text, _| format!("{text}{:04x}", self.word()))
    }

    /// An indexed mode from `base`, whose displacements are shown added to `origin`.
    fn indexed(&mut self, base: &str, origin: Option<u32>) -> String {
        let extension = self.word() & if self.model >= Model::M68020 { !0 } else { !0x700 };
        let size = if extension & LONG_INDEX != 0 { 'l' } else { 'w' };
        let scale = ["", "*2", "*4", "*8"][usize::from(extension >> 9 & 3)];
        let index = format!("{}.{size}{scale}", register(u32::from(extension >> 12)));
        let show = |offset: i32| {
            origin.map_or(number(offset), |origin| number(origin.wrapping_add_signed(offset)))
        };
        if extension & FULL_FORMAT == 0 {
            return format!("{}({base},{index})", show((extension as i8).into()));
        }
        let displacement = self.displacement(extension >> 4);
        let inner = match extension & NO_BASE {
            0 => format!("{},{base}", show(displacement)),
            _ => number(displacement),
        };
        let index = if extension & NO_INDEX == 0 { format!(",{index}") } else { String::new() };
        let outer = number(self.displacement(extension));
        match (extension & 3, extension & INDEX_AFTER) {
            (0, _) => format!("({inner}{index})"),
            (_, 0) => format!("([{inner}{index}],{outer})"),
            _ => format!("([{inner}]{index},{outer})"),
        }
    }

    fn displacement(&mut self, size: u16) -> i32 {
        match size & 3 {
            2 => (self.word() as i16).into(),
            3 => self.long() as i32,
            _ => 0,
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
            Mode::Indexed => self.indexed(&format!("a{register}"), None),
            Mode::AbsoluteShort => format!("{}.w", number(displace(0, self.word()))),
            Mode::AbsoluteLong => format!("{}.l", number(self.long())),
            Mode::PcDisplaced => format!("{}(pc)", number(displace(here, self.word()))),
            Mode::PcIndexed => self.indexed("pc", Some(here)),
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

/// Whether a long division names different registers for its remainder and its quotient.
fn has_two(extension: u16) -> bool {
    extension & 7 != extension >> 12 & 7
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
