//! Operand sizes and addressing modes.
//!
//! Six bits of an opcode choose one of twelve ways to find an operand. Each costs the same in
//! nearly every instruction: one prefetch for each extension word, and two idle clocks to
//! decrement a register or to add an index.
//!
//! The 68020 can scale the index, and has a *full* extension word for the indexed modes, which adds
//! long displacements and a step through a pointer in memory.
//!
//! Sizes and modes are types, so that each combination compiles to straight-line code.

use super::Model;
use super::bus::Bus;
use super::sequencer::{Outcome, Place, Sequencer};
use super::state::{Flags, SP, State};

/// The size of an operand. Values travel as `u32`, with the unused upper bits clear.
pub trait Size {
    const BYTES: u32;
    const BITS: u32 = 8 * Self::BYTES;
    const MASK: u32 = u32::MAX >> (32 - Self::BITS);
    const IS_BYTE: bool = Self::BYTES == 1;
    const IS_LONG: bool = Self::BYTES == 4;

    /// Moves a value to the top of 32 bits, where the host's flags are those of this size.
    #[inline(always)]
    fn to_top(value: u32) -> u32 {
        value << (32 - Self::BITS)
    }

    #[inline(always)]
    fn is_negative(value: u32) -> bool {
        (Self::to_top(value) as i32) < 0
    }

    #[inline(always)]
    fn sign_extend(value: u32) -> u32 {
        (Self::to_top(value) as i32 >> (32 - Self::BITS)) as u32
    }

    /// How far `(An)+` and `-(An)` move a register. The stack pointer stays even.
    #[inline(always)]
    fn stride(register: usize) -> u32 {
        Self::BYTES + u32::from(Self::IS_BYTE && register == SP)
    }
}

pub struct Byte;
pub struct Word;
pub struct Long;

impl Size for Byte {
    const BYTES: u32 = 1;
}

impl Size for Word {
    const BYTES: u32 = 2;
}

impl Size for Long {
    const BYTES: u32 = 4;
}

/// An addressing mode as a type.
pub trait Addressing {
    const MODE: Mode;
    const IS_REGISTER: bool = matches!(Self::MODE, Mode::DataRegister | Mode::AddressRegister);
    const IS_MEMORY: bool = !Self::IS_REGISTER && !matches!(Self::MODE, Mode::Immediate);
    const IS_INDEXED: bool = matches!(Self::MODE, Mode::Indexed | Mode::PcIndexed);
    const IS_PC_RELATIVE: bool = matches!(Self::MODE, Mode::PcDisplaced | Mode::PcIndexed);
}

/// Declares each mode both as a value and as a type of the same name.
macro_rules! modes {
    ($($(#[$syntax:meta])* $name:ident,)*) => {
        /// An addressing mode, in the order of its encoding.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Mode { $($(#[$syntax])* $name,)* }

        impl Mode {
            const ALL: &[Mode] = &[$(Mode::$name),*];
        }

        $(
            $(#[$syntax])*
            pub struct $name;

            impl Addressing for $name {
                const MODE: Mode = Mode::$name;
            }
        )*
    };
}

modes! {
    /// `Dn`
    DataRegister,
    /// `An`
    AddressRegister,
    /// `(An)`
    Indirect,
    /// `(An)+`
    Postincrement,
    /// `-(An)`
    Predecrement,
    /// `d16(An)`
    Displaced,
    /// `d8(An,Xn)`
    Indexed,
    /// `xxx.W`
    AbsoluteShort,
    /// `xxx.L`
    AbsoluteLong,
    /// `d16(PC)`
    PcDisplaced,
    /// `d8(PC,Xn)`
    PcIndexed,
    /// `#data`
    Immediate,
}

impl Mode {
    /// Decodes a three-bit mode field. When that is 7, the register field chooses the mode.
    pub fn decode(mode: u16, register: usize) -> Option<Self> {
        let index = usize::from(mode & 7);
        Self::ALL.get(if index == 7 { index + register } else { index }).copied()
    }
}

/// Adds a signed 16-bit displacement.
#[inline(always)]
pub fn displace(base: u32, displacement: u16) -> u32 {
    base.wrapping_add(Word::sign_extend(displacement.into()))
}

impl State {
    /// Writes the low part of a data register, and keeps the rest.
    #[inline(always)]
    pub fn set_d<S: Size>(&mut self, number: usize, value: u32) {
        let register = self.d_mut(number);
        *register = *register & !S::MASK | value & S::MASK;
    }

    /// The index register that an extension word names, before any scaling.
    #[inline(always)]
    fn index_register(&self, extension: u16) -> u32 {
        let register = self.r[usize::from(extension >> 12)];
        if extension & LONG_INDEX != 0 { register } else { Word::sign_extend(register) }
    }

    /// Adds the index register and the displacement that a 68000's extension word names.
    #[inline(always)]
    pub fn index(&self, base: u32, extension: u16) -> u32 {
        base.wrapping_add(self.index_register(extension))
            .wrapping_add(Byte::sign_extend(extension.into()))
    }
}

/// In the extension word of an indexed mode.
pub const LONG_INDEX: u16 = 1 << 11;
pub const FULL_FORMAT: u16 = 1 << 8;
pub const NO_BASE: u16 = 1 << 7;
pub const NO_INDEX: u16 = 1 << 6;
pub const INDEX_AFTER: u16 = 1 << 2;

impl<B: Bus> Sequencer<'_, B> {
    /// An indexed mode on the 68020.
    #[inline(never)]
    fn wide_index(mut self, base: u32) -> u32 {
        let extension = self.next_word();
        let index = self.index_register(extension) << (extension >> 9 & 3);
        if extension & FULL_FORMAT == 0 {
            return base.wrapping_add(index).wrapping_add(Byte::sign_extend(extension.into()));
        }
        self.full_index(base, extension, index)
    }

    #[inline(never)]
    fn full_index(mut self, base: u32, extension: u16, index: u32) -> u32 {
        let unless = |bit: u16, value: u32| if extension & bit == 0 { value } else { 0 };
        let index = unless(NO_INDEX, index);
        let address = unless(NO_BASE, base).wrapping_add(self.displacement(extension >> 4, 6));
        if extension & 3 == 0 {
            return address.wrapping_add(index);
        }
        let outer = self.displacement(extension, 2);
        let before = unless(INDEX_AFTER, index);
        self.idle_wide(3);
        let pointer = self.bus.read_sized(address.wrapping_add(before), 4, self.space(false));
        pointer.wrapping_add(index - before).wrapping_add(outer)
    }

    /// Takes a displacement of the size that two bits give: none, none, a word or a long word.
    fn displacement(&mut self, size: u16, long_clocks: u32) -> u32 {
        let (value, clocks) = match size & 3 {
            2 => (Word::sign_extend(self.next_word().into()), 2),
            3 => (self.next_long(), long_clocks),
            _ => (0, 0),
        };
        self.idle_wide(clocks);
        value
    }

    /// Calculates an effective address, taking its extension words. It changes no register, so for
    /// `(An)+` and `-(An)` it is just An.
    #[inline(always)]
    pub fn effective_address<M: Addressing>(&mut self, register: usize) -> u32 {
        let base = match M::MODE {
            Mode::PcDisplaced | Mode::PcIndexed => self.next_pc(),
            Mode::AbsoluteShort => 0,
            _ => self.a(register),
        };
        match M::MODE {
            Mode::Displaced | Mode::PcDisplaced | Mode::AbsoluteShort => {
                displace(base, self.next_word())
            }
            Mode::Indexed | Mode::PcIndexed if B::WIDE => self.reborrow().wide_index(base),
            Mode::Indexed | Mode::PcIndexed => {
                self.idle(2);
                let extension = self.next_word();
                self.index(base, extension)
            }
            Mode::AbsoluteLong => self.next_long(),
            _ => base,
        }
    }

    /// Finds an operand in memory, and steps the register of `(An)+` or `-(An)`.
    #[inline(always)]
    pub fn locate<S: Size, M: Addressing>(&mut self, register: usize) -> Place {
        let mut address = self.effective_address::<M>(register);
        match M::MODE {
            Mode::Postincrement if !S::IS_BYTE && self.faults_at(address) => {
                let step = if !S::IS_LONG && self.is_68010() { 2 } else { 0 };
                self.set_a(register, address.wrapping_add(step));
            }
            Mode::Postincrement => self.set_a(register, address.wrapping_add(S::stride(register))),
            Mode::Predecrement => {
                self.idle(2);
                address = address.wrapping_sub(S::stride(register));
                self.set_a(register, address);
            }
            _ => {}
        }
        let pc_lead = match M::MODE {
            Mode::Displaced | Mode::Indexed | Mode::PcDisplaced | Mode::PcIndexed => 0,
            Mode::Predecrement if !S::IS_LONG && !self.is_68010() => 4,
            _ => 2,
        };
        Place { address, in_program: M::IS_PC_RELATIVE, pc_lead }
    }

    /// The same for an operand that is not fetched, where a 68010 has no read to hide the work behind.
    #[inline(always)]
    pub fn locate_unread<S: Size, M: Addressing>(&mut self, register: usize) -> Place {
        let place = self.locate::<S, M>(register);
        self.idle_68010(match M::MODE {
            Mode::Postincrement => 4,
            Mode::Indirect | Mode::Predecrement | Mode::Indexed => 2,
            _ => 0,
        });
        place
    }

    /// The same for so many bytes, where the mode is only known as the instruction runs.
    pub fn locate_bytes(&mut self, mode: Mode, register: usize, bytes: u32) -> u32 {
        let (base, stride) =
            (self.a(register), if bytes == 1 { Byte::stride(register) } else { bytes });
        match mode {
            Mode::Postincrement => {
                self.set_a(register, base.wrapping_add(stride));
                base
            }
            Mode::Predecrement => {
                self.set_a(register, base.wrapping_sub(stride));
                self.a(register)
            }
            Mode::Displaced => self.effective_address::<Displaced>(register),
            Mode::Indexed => self.effective_address::<Indexed>(register),
            Mode::AbsoluteShort => self.effective_address::<AbsoluteShort>(register),
            Mode::AbsoluteLong => self.effective_address::<AbsoluteLong>(register),
            Mode::PcDisplaced => self.effective_address::<PcDisplaced>(register),
            Mode::PcIndexed => self.effective_address::<PcIndexed>(register),
            _ => base,
        }
    }

    #[inline(always)]
    pub fn immediate<S: Size>(&mut self) -> u32 {
        if S::IS_LONG { self.next_long() } else { u32::from(self.next_word()) & S::MASK }
    }

    /// Reads an operand in any mode.
    #[inline(always)]
    pub fn operand<S: Size, M: Addressing>(&mut self, register: usize) -> Outcome<u32> {
        match M::MODE {
            Mode::DataRegister => Ok(self.d(register) & S::MASK),
            Mode::AddressRegister => Ok(self.a(register) & S::MASK),
            Mode::Immediate => Ok(self.immediate::<S>()),
            _ => {
                let place = self.locate::<S, M>(register);
                self.read::<S>(place)
            }
        }
    }

    /// Ends an instruction that changes a data register or memory in place.
    ///
    /// The last prefetch comes between the read and the write. With a register there is no write
    /// cycle, but `register_clocks` pass after the prefetch.
    #[inline(always)]
    pub fn modify<S: Size, M: Addressing>(
        &mut self,
        register: usize,
        register_clocks: u32,
        change: impl FnOnce(&mut Flags, u32) -> u32,
    ) -> Outcome {
        if M::IS_REGISTER {
            let value = self.d(register) & S::MASK;
            let result = change(&mut self.flags, value);
            self.set_d::<S>(register, result);
            self.prefetch();
            self.idle(register_clocks);
            return Ok(());
        }
        let place = self.locate::<S, M>(register);
        let value = self.read::<S>(place)?;
        let result = change(&mut self.flags, value);
        self.prefetch();
        self.write_downwards::<S>(place, result)
    }

    /// Ends an instruction that only writes its operand. The 68000 reads it first all the same.
    #[inline(always)]
    pub fn overwrite<S: Size, M: Addressing>(
        &mut self,
        register: usize,
        register_clocks: u32,
        value: impl FnOnce(&mut Flags) -> u32,
    ) -> Outcome {
        if M::IS_REGISTER || !B::WIDE && self.model == Model::M68000 {
            let clocks = if self.is_68010() { 0 } else { register_clocks };
            return self.modify::<S, M>(register, clocks, |flags, _| value(flags));
        }
        let place = Place { pc_lead: 2, ..self.locate_unread::<S, M>(register) };
        let value = value(&mut self.flags);
        self.prefetch();
        self.write_downwards::<S>(place, value)
    }
}
