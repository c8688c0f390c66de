//! The FPU's registers, and what they say about rounding, exceptions and conditions.

use serde::{Deserialize, Serialize};

use super::formats::{Extended, Number, Precision};
use super::real::Direction;
use super::rounding::{BSUN, DZ, INEX1, INEX2, OPERR, OVFL, Rounding, SNAN, UNFL};

/// The condition codes, in the highest byte of `FPSR`.
const NEGATIVE: u32 = 1 << 27;
const ZERO: u32 = 1 << 26;
const INFINITE: u32 = 1 << 25;
const UNORDERED: u32 = 1 << 24;

/// Which floating-point unit it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FpuModel {
    /// The first coprocessor.
    M68881,
    /// Its faster twin, with larger frames.
    M68882,
    /// The 68040's own. Here it also does what the real one leaves to software.
    M68040,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Fpu {
    pub model: FpuModel,
    pub(super) data: [Extended; 8],
    /// `FPCR`, `FPSR` and `FPIAR`.
    pub(super) control: u32,
    pub(super) status: u32,
    pub(super) instruction_address: u32,
    /// Whether any instruction has run since the reset. If not, there is nothing to save.
    pub(super) is_used: bool,
    /// The vector of an exception that the next instruction takes before it starts.
    pub(super) pending: Option<u8>,
}

impl Fpu {
    pub fn new(model: FpuModel) -> Self {
        let data = [Extended::NAN; 8];
        Self {
            model,
            data,
            control: 0,
            status: 0,
            instruction_address: 0,
            is_used: false,
            pending: None,
        }
    }

    pub(super) fn is_68040(&self) -> bool {
        self.model == FpuModel::M68040
    }

    /// The register with this place in a list of control registers, and the bits that it has.
    pub(super) fn control_register(&mut self, place: usize) -> (&mut u32, u32) {
        let control_bits = if self.is_68040() { 0xFFFF } else { 0xFFF0 };
        match place {
            0 => (&mut self.control, control_bits),
            1 => (&mut self.status, 0x0FFF_FFF8),
            _ => (&mut self.instruction_address, !0),
        }
    }

    pub(super) fn enabled(&self) -> u8 {
        (self.control >> 8) as u8
    }

    /// Begins an arithmetic instruction. A coprocessor only asks for its address if it may need it.
    pub(super) fn begin(&mut self, address: u32) -> Rounding {
        use Direction::*;
        if self.is_68040() || self.enabled() & !BSUN != 0 {
            self.instruction_address = address;
        }
        let precision = match self.control >> 6 & 3 {
            0 => Precision::EXTENDED,
            1 => Precision::SINGLE,
            _ => Precision::DOUBLE,
        };
        let direction = [Nearest, ToZero, Down, Up][self.control as usize >> 4 & 3];
        Rounding { direction, precision, exceptions: 0 }
    }

    /// Ends one, and notes the exception that is due.
    pub(super) fn end(&mut self, exceptions: u8) {
        const VECTORS: [u8; 8] = [49, 49, 50, 51, 53, 52, 54, 48];
        self.set_exceptions(exceptions);
        if exceptions != 0 {
            self.accrue(exceptions);
            let raised = exceptions | if exceptions & OVFL != 0 { INEX2 } else { 0 };
            self.pending =
                (raised & self.enabled()).checked_ilog2().map(|bit| VECTORS[bit as usize]);
        }
    }

    pub(super) fn set_exceptions(&mut self, exceptions: u8) {
        self.status = self.status & !0xFF00 | u32::from(exceptions) << 8;
    }

    pub(super) fn accrue(&mut self, exceptions: u8) {
        let has = |any: u8| exceptions & any != 0;
        let accrued = [
            has(BSUN | SNAN | OPERR),
            has(OVFL),
            has(UNFL) && has(INEX2),
            has(DZ),
            has(INEX1 | INEX2 | OVFL),
        ];
        self.status |= u32::from(exceptions) << 8
            | accrued.iter().fold(0, |bits, bit| bits << 1 | u32::from(*bit)) << 3;
    }

    pub(super) fn set_conditions(&mut self, result: Number) {
        let kind = match result {
            Number::Finite(real) => u32::from(real.is_zero()) * ZERO,
            Number::Infinite(_) => INFINITE,
            Number::Nan(_) => UNORDERED,
        };
        self.status = self.status & 0xFF_FFFF | kind | (u32::from(result.is_negative()) * NEGATIVE);
    }

    pub(super) fn set_quotient(&mut self, byte: u8) {
        self.status = self.status & !0xFF_0000 | u32::from(byte) << 16;
    }

    pub(super) fn is_unordered(&self) -> bool {
        self.status & UNORDERED != 0
    }

    /// A predicate's low four bits ask for equal, greater, less and unordered.
    pub(super) fn satisfies(&self, predicate: u16) -> bool {
        const ORDERED: u16 = 7;
        const NOT_EQUAL: u16 = 14;
        let (zero, unordered) = (self.status & ZERO != 0, self.is_unordered());
        let relation = match (zero || unordered, self.status & NEGATIVE != 0) {
            (true, _) => u16::from(zero) | u16::from(unordered) << 3,
            (false, negative) => 2 << u16::from(negative),
        };
        match predicate & 15 {
            ORDERED | NOT_EQUAL if self.is_68040() && zero && unordered => false,
            mask => mask & relation != 0,
        }
    }
}
