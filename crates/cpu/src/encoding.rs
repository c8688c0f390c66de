//! The fields of an opcode, and the terms in which `opcodes` describes an instruction.
//!
//! Motorola's manual gives each instruction a bit pattern, its sizes, and a category of addressing
//! modes. A word that fits the pattern but names another size or mode is not that instruction.

use super::Model;
use super::operand::{Byte, Mode, Size};

/// The first word of an instruction.
#[derive(Clone, Copy)]
pub struct Opcode(pub u16);

impl Opcode {
    /// The register in bits 11–9.
    #[inline(always)]
    pub fn x(self) -> usize {
        usize::from(self.0 >> 9 & 7)
    }

    /// The register in bits 2–0, which is that of the effective address.
    #[inline(always)]
    pub fn y(self) -> usize {
        usize::from(self.0 & 7)
    }

    /// The number from 1 to 8 in bits 11–9.
    #[inline(always)]
    pub fn quick(self) -> u32 {
        (u32::from(self.0 >> 9).wrapping_sub(1) & 7) + 1
    }

    #[inline(always)]
    pub fn signed_byte(self) -> u32 {
        Byte::sign_extend(self.0.into())
    }

    #[inline(always)]
    pub fn condition(self) -> u16 {
        self.0 >> 8 & 15
    }

    #[inline(always)]
    pub fn trap_number(self) -> u8 {
        self.0 as u8 & 15
    }

    pub fn mode(self) -> Option<Mode> {
        Mode::decode(self.0 >> 3, self.y())
    }

    /// The mode of the second effective address, which only `MOVE` has.
    pub fn destination_mode(self) -> Option<Mode> {
        Mode::decode(self.0 >> 6, self.x())
    }
}

/// An operand size as a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Byte,
    Word,
    Long,
}

/// The sizes that an instruction has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sizes {
    /// It is written without one.
    None,
    Byte,
    Word,
    Long,
    /// All three, chosen by bits 7–6.
    Any,
    /// All three, chosen by bits 13–12 in another order.
    Move,
}

/// A set of addressing modes, with one bit for each in the order of [`Mode`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Modes(u16);

impl Modes {
    /// There is no effective address.
    pub const NONE: Self = Self(0);
    /// There is none either, and the body is compiled for each condition instead.
    pub const CONDITION: Self = Self::NONE;
    pub const ALL: Self = Self(0xFFF);
    pub const DATA: Self = Self::ALL.without(Mode::AddressRegister);
    pub const DATA_ADDRESSED: Self = Self::DATA.without(Mode::Immediate);
    pub const ALTERABLE: Self = Self::DATA_ALTERABLE.with(Mode::AddressRegister);
    pub const DATA_ALTERABLE: Self = Self::DATA_ADDRESSED.without_pc();
    /// Alterable memory.
    pub const MEMORY: Self = Self::DATA_ALTERABLE.without(Mode::DataRegister);
    /// The modes that name an address, whatever the size of what is there.
    pub const CONTROL: Self = Self::DATA_ADDRESSED
        .without(Mode::DataRegister)
        .without(Mode::Postincrement)
        .without(Mode::Predecrement);
    pub const CONTROL_ALTERABLE: Self = Self::CONTROL.without_pc();
    pub const CONSTANT: Self = Self(0).with(Mode::PcDisplaced).with(Mode::PcIndexed);
    /// What the 68020 adds to `TST`.
    pub const UNALTERABLE: Self = Self::CONSTANT.with(Mode::Immediate).with(Mode::AddressRegister);
    pub const FIELD: Self = Self::CONTROL.with(Mode::DataRegister);
    pub const FIELD_ALTERABLE: Self = Self::FIELD.without_pc();
    pub const LOAD_MULTIPLE: Self = Self::CONTROL.with(Mode::Postincrement);
    pub const STORE_MULTIPLE: Self = Self::CONTROL.without_pc().with(Mode::Predecrement);

    pub const fn contains(self, mode: Mode) -> bool {
        self.0 >> mode as u16 & 1 != 0
    }

    const fn with(self, mode: Mode) -> Self {
        Self(self.0 | 1 << mode as u16)
    }

    pub const fn without(self, mode: Mode) -> Self {
        Self(self.0 & !(1 << mode as u16))
    }

    const fn without_pc(self) -> Self {
        self.without(Mode::PcDisplaced).without(Mode::PcIndexed)
    }
}

/// An operand as the disassembler writes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    /// The effective address in bits 5–0.
    Ea,
    /// The effective address in bits 11–6.
    Destination,
    Dx,
    Dy,
    Ax,
    Ay,
    /// `(Ax)+`
    UpX,
    /// `(Ay)+`
    UpY,
    /// `-(Ax)`
    DownX,
    /// `-(Ay)`
    DownY,
    /// `d16(Ay)`
    DisplacedY,
    /// Immediate data of the instruction's size, or a byte if it has none.
    Data,
    /// An immediate word of bits.
    StatusWord,
    /// The immediate word of `LINK`.
    SignedWord,
    /// The low byte of the opcode.
    SignedByte,
    Quick,
    TrapNumber,
    /// The target of a branch, from an extension word.
    Target,
    /// The target of a branch, from the low byte of the opcode.
    ShortTarget,
    /// The registers of `MOVEM`, whose mask is the first extension word.
    List,
    Ccr,
    Sr,
    Usp,
    /// The target of a branch, from two extension words.
    LongTarget,
    /// The number in the low three bits of the opcode.
    Breakpoint,
    /// Any register, in the low four bits of the opcode.
    Ry,
    /// The rest are in the first extension word. This is any register, in its top four bits.
    Rn,
    /// The register of `MOVEC`.
    Control,
    /// The one or two registers of a long multiplication or division.
    Pair,
    /// `{offset:width}`, which follows the effective address without a comma.
    Field,
    /// The two registers of `CAS`.
    Swap,
    /// All the registers of `CAS2`, which has a second extension word.
    SwapTwo,
    /// The FPU's command word, which is all the rest.
    Command,
    /// The FPU's predicate, whose name takes the place of a `?` in the mnemonic. Without this operand
    /// that is in the opcode.
    Predicate,
    /// The two ends of `MOVE16`.
    Lines,
    /// The caches in bits 7–6.
    Caches,
    /// `(Ay)`
    AtY,
}

impl Operand {
    /// Whether it is in the first extension word, which then comes before those of the others.
    pub fn is_in_extension(self) -> bool {
        use Operand::*;
        matches!(self, List | Rn | Control | Pair | Field | Swap | SwapTwo | Command | Predicate)
    }
}

/// One line of the instruction list.
pub struct Row {
    /// The first processor that has it.
    pub since: Model,
    /// The bits that the pattern fixes.
    fixed: u16,
    /// Their values.
    bits: u16,
    pub mnemonic: &'static str,
    sizes: Sizes,
    modes: Modes,
    pub operands: &'static [Operand],
}

impl Row {
    /// In `pattern`, a letter is a bit that may have either value.
    pub const fn new(
        since: Model,
        pattern: &str,
        mnemonic: &'static str,
        sizes: Sizes,
        modes: Modes,
        operands: &'static [Operand],
    ) -> Self {
        let (mut fixed, mut bits) = (0, 0);
        let mut rest = pattern.as_bytes();
        while let [symbol, others @ ..] = rest {
            if *symbol != b' ' {
                fixed = fixed << 1 | symbol.is_ascii_digit() as u16;
                bits = bits << 1 | (*symbol == b'1') as u16;
            }
            rest = others;
        }
        Self { since, fixed, bits, mnemonic, sizes, modes, operands }
    }

    pub fn width(&self, opcode: Opcode) -> Option<Width> {
        match (self.sizes, opcode.0 >> 6 & 3, opcode.0 >> 12 & 3) {
            (Sizes::Byte, ..) | (Sizes::Any, 0, _) | (Sizes::Move, _, 1) => Some(Width::Byte),
            (Sizes::Word, ..) | (Sizes::Any, 1, _) | (Sizes::Move, _, 3) => Some(Width::Word),
            (Sizes::Long, ..) | (Sizes::Any, 2, _) | (Sizes::Move, _, 2) => Some(Width::Long),
            _ => None,
        }
    }

    /// Whether the opcode fits the pattern, with a size and a mode that the instruction has.
    pub fn matches(&self, opcode: Opcode) -> bool {
        opcode.0 & self.fixed == self.bits && self.allows_size_and_mode(opcode)
    }

    /// No instruction works on a byte of an address register.
    fn allows_size_and_mode(&self, opcode: Opcode) -> bool {
        let width = self.width(opcode);
        let modes = if width == Some(Width::Byte) {
            self.modes.without(Mode::AddressRegister)
        } else {
            self.modes
        };
        (width.is_some() || self.sizes == Sizes::None)
            && (modes == Modes::NONE || opcode.mode().is_some_and(|mode| modes.contains(mode)))
    }

    /// Every opcode that the row matches.
    pub fn opcodes(&self) -> impl Iterator<Item = Opcode> {
        // With the fixed bits set, an increment carries across them into the next free bit.
        let next = |word: &u16| Some((word | self.fixed).checked_add(1)? & !self.fixed | self.bits);
        std::iter::successors(Some(self.bits), next)
            .map(Opcode)
            .filter(|&opcode| self.allows_size_and_mode(opcode))
    }
}
