//! From a result to a format, and the exceptions that one instruction meets.

use super::formats::{Extended, Number, Precision};
use super::real::{Direction, Real};

/// The exceptions, as in the second bytes of `FPSR` and `FPCR`. The highest has priority.
pub const BSUN: u8 = 1 << 7;
pub const SNAN: u8 = 1 << 6;
pub const OPERR: u8 = 1 << 5;
pub const OVFL: u8 = 1 << 4;
pub const UNFL: u8 = 1 << 3;
pub const DZ: u8 = 1 << 2;
pub const INEX2: u8 = 1 << 1;
pub const INEX1: u8 = 1;

/// One instruction's way of rounding, and what it has met so far.
pub struct Rounding {
    pub direction: Direction,
    pub precision: Precision,
    pub exceptions: u8,
}

impl Rounding {
    pub fn raise_if(&mut self, holds: bool, exceptions: u8) {
        self.exceptions |= if holds { exceptions } else { 0 };
    }

    /// A result underflows if it is too small before it is rounded, even if nothing is lost.
    pub fn round_to(&mut self, real: Real, precision: Precision) -> Number {
        if real.is_zero() {
            return Number::Finite(real);
        }
        let lost = (precision.least - real.exponent).max(0);
        let rounded = real.keep(precision.bits - lost, self.direction);
        self.raise_if(lost > 0, UNFL);
        self.raise_if(rounded != real, INEX2);
        if rounded.exponent <= precision.greatest {
            return Number::Finite(rounded);
        }
        self.exceptions |= OVFL;
        if self.direction == Direction::Nearest || self.direction.is_outward(real.negative) {
            return Number::Infinite(real.negative);
        }
        // A short mantissa in the extended range is not cut short here.
        let bits =
            if precision.greatest == Precision::EXTENDED.greatest { 64 } else { precision.bits };
        let largest = Real { exponent: precision.greatest, mantissa: !0, ..real };
        Number::Finite(largest.keep(bits, Direction::ToZero))
    }

    pub fn round(&mut self, number: Number, precision: Precision) -> Number {
        match number {
            Number::Finite(real) => self.round_to(real, precision),
            Number::Infinite(_) => number,
            Number::Nan(nan) => Number::Nan(self.pass_on(nan)),
        }
    }

    /// A result that has underflowed keeps the least exponent of its precision, and is not normalised.
    pub fn to_register(&self, result: Number) -> Extended {
        let has_underflowed = self.exceptions & UNFL != 0;
        Extended::new(
            result,
            if has_underflowed { self.precision } else { Precision::EXTENDED }.least,
        )
    }

    pub fn whole(&mut self, real: Real, direction: Direction) -> Real {
        let whole = real.whole(direction);
        self.raise_if(whole != real, INEX2);
        whole
    }

    /// An integer of so many bits. One that does not fit gives the nearest that does.
    pub fn integer(&mut self, number: Number, bits: u32) -> u32 {
        let limit = 1_i64 << (bits - 1);
        let integer = match number {
            Number::Nan(nan) => {
                self.raise_if(!nan.is_signalling(), OPERR);
                return (self.pass_on(nan).mantissa >> (64 - bits)) as u32;
            }
            Number::Infinite(negative) => Real::ONE.scaled(64).with_sign(negative).to_integer(),
            Number::Finite(real) => real.whole(self.direction).to_integer(),
        };
        let fitting = integer.clamp(-limit, limit - 1);
        let is_exact = matches!(number, Number::Finite(real) if real.whole(self.direction) == real);
        self.raise_if(fitting != integer, OPERR);
        self.raise_if(fitting == integer && !is_exact, INEX2);
        fitting as u32
    }

    /// An operand that is not a number becomes the result.
    pub fn pass_on(&mut self, nan: Extended) -> Extended {
        self.raise_if(nan.is_signalling(), SNAN);
        nan.quieted()
    }

    pub fn invalid(&mut self) -> Number {
        self.exceptions |= OPERR;
        Number::Nan(Extended::NAN)
    }

    /// The infinity that a finite operand leads to, as in a division by zero.
    pub fn pole(&mut self, negative: bool) -> Number {
        self.exceptions |= DZ;
        Number::Infinite(negative)
    }
}
