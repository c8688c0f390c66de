//! The binary formats.
//!
//! An extended number shows the bit before its point, so it need not be normalised. Unlike in the
//! shorter formats, its lowest exponent is an exponent like any other.

use serde::{Deserialize, Serialize};

use super::real::Real;

const BIAS: i32 = 0x3FFF;
const SPECIAL: u16 = 0x7FFF;
const QUIET: u64 = 1 << 62;

/// What a register holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extended {
    /// With the sign in its highest bit.
    pub exponent: u16,
    pub mantissa: u64,
}

/// What that stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Finite(Real),
    /// With whether it is negative.
    Infinite(bool),
    Nan(Extended),
}

/// How many bits a number has, and its least and greatest exponents when it is normalised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precision {
    pub bits: i32,
    pub least: i32,
    pub greatest: i32,
}

impl Precision {
    pub const SINGLE: Self = Self { bits: 24, least: -126, greatest: 127 };
    pub const DOUBLE: Self = Self { bits: 53, least: -1022, greatest: 1023 };
    pub const EXTENDED: Self = Self { bits: 64, least: -BIAS, greatest: BIAS };

    /// The bits of the fraction in memory, and the exponent of an infinity there.
    fn layout(self) -> (u32, u64) {
        (self.bits as u32 - 1, 2 * self.greatest as u64 + 1)
    }

    /// Reads a single or a double number.
    pub fn decode(self, bits: u64) -> Number {
        let (width, special) = self.layout();
        let (fraction, exponent) = (bits & ((1 << width) - 1), bits >> width & special);
        let negative = bits >> width > special;
        if exponent == special {
            let exponent = u16::from(negative) << 15 | SPECIAL;
            return Extended { exponent, mantissa: fraction << (63 - width) }.into();
        }
        let whole = fraction | u64::from(exponent != 0) << width;
        let power = exponent.max(1) as i32 - self.greatest - width as i32;
        Number::Finite(Real::new(negative, whole.into(), power))
    }

    /// Writes one that has been rounded to this precision.
    pub fn encode(self, number: Number) -> u64 {
        let (width, special) = self.layout();
        let magnitude = match number {
            Number::Infinite(_) => special << width,
            Number::Nan(nan) => special << width | nan.mantissa << 1 >> (64 - width),
            Number::Finite(real) => {
                let exponent = real.exponent.max(self.least);
                let shift = 127 - width + (exponent - real.exponent) as u32;
                // The leading bit carries into the exponent.
                (((exponent - self.least) as u64) << width)
                    + real.mantissa.unbounded_shr(shift) as u64
            }
        };
        (u64::from(number.is_negative()) * (special + 1)) << width | magnitude
    }
}

impl Extended {
    /// What an invalid operation gives, and what the registers hold after a reset.
    pub const NAN: Self = Self { exponent: SPECIAL, mantissa: !0 };

    /// A number that has been rounded, with no exponent below the `least`.
    pub fn new(number: Number, least: i32) -> Self {
        let sign = u16::from(number.is_negative()) << 15;
        match number {
            Number::Nan(nan) => nan,
            Number::Infinite(_) => Self { exponent: sign | SPECIAL, mantissa: 0 },
            Number::Finite(real) => {
                let exponent = real.exponent.max(least);
                let mantissa = real.mantissa.unbounded_shr(64 + (exponent - real.exponent) as u32);
                Self { exponent: sign | (exponent + BIAS) as u16, mantissa: mantissa as u64 }
            }
        }
    }

    pub fn from_longs([head, high, low]: [u32; 3]) -> Self {
        Self { exponent: (head >> 16) as u16, mantissa: u64::from(high) << 32 | u64::from(low) }
    }

    pub fn to_longs(self) -> [u32; 3] {
        [u32::from(self.exponent) << 16, (self.mantissa >> 32) as u32, self.mantissa as u32]
    }

    /// Of one that is not a number.
    pub fn is_signalling(self) -> bool {
        self.mantissa & QUIET == 0
    }

    pub fn quieted(self) -> Self {
        Self { mantissa: self.mantissa | QUIET, ..self }
    }
}

impl Number {
    pub fn is_negative(self) -> bool {
        match self {
            Self::Finite(real) => real.negative,
            Self::Infinite(negative) => negative,
            Self::Nan(nan) => nan.exponent > SPECIAL,
        }
    }

    pub fn with_sign(self, negative: bool) -> Self {
        match self {
            Self::Finite(real) => Self::Finite(real.with_sign(negative)),
            Self::Infinite(_) => Self::Infinite(negative),
            Self::Nan(_) => self,
        }
    }

    pub fn is_zero(self) -> bool {
        matches!(self, Self::Finite(real) if real.is_zero())
    }
}

impl From<Extended> for Number {
    fn from(extended: Extended) -> Self {
        let negative = extended.exponent > SPECIAL;
        match extended.exponent & SPECIAL {
            SPECIAL if extended.mantissa << 1 == 0 => Self::Infinite(negative),
            SPECIAL => Self::Nan(extended),
            exponent => {
                let power = i32::from(exponent) - BIAS - 63;
                Self::Finite(Real::new(negative, extended.mantissa.into(), power))
            }
        }
    }
}

impl From<Number> for Extended {
    fn from(number: Number) -> Self {
        Self::new(number, -BIAS)
    }
}
