//! Finite numbers with a mantissa of 128 bits and no limit on the exponent.
//!
//! An operation that drops any set bit sets the lowest one. So the sum, product, quotient or root of
//! numbers of 64 bits is on the same side of every boundary as the true one, and rounds as that would.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// `mantissa` × 2^(`exponent` − 127). The mantissa's highest bit is set, unless it is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Real {
    pub negative: bool,
    pub exponent: i32,
    pub mantissa: u128,
}

/// The rounding modes, in the order of `FPCR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Nearest,
    ToZero,
    Down,
    Up,
}

impl Direction {
    /// Whether it takes every inexact number of this sign away from zero.
    pub fn is_outward(self, negative: bool) -> bool {
        self == if negative { Self::Down } else { Self::Up }
    }
}

const HALF: u128 = 1 << 127;
/// Below that of any other number, so that magnitudes compare as their fields do.
const EXPONENT_OF_ZERO: i32 = -(1 << 28);

fn shift_right(value: u128, by: u32) -> u128 {
    let kept = value.unbounded_shr(by);
    kept | u128::from(kept.unbounded_shl(by) != value)
}

impl Real {
    pub const ZERO: Self = Self::new(false, 0, 0);
    pub const ONE: Self = Self::new(false, 1, 0);

    /// `whole` × 2^`power`.
    pub const fn new(negative: bool, whole: u128, power: i32) -> Self {
        match whole.leading_zeros() {
            128 => Self { negative, exponent: EXPONENT_OF_ZERO, mantissa: 0 },
            zeros => {
                Self { negative, exponent: power + 127 - zeros as i32, mantissa: whole << zeros }
            }
        }
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0
    }

    pub fn with_sign(self, negative: bool) -> Self {
        Self { negative, ..self }
    }

    pub fn abs(self) -> Self {
        self.with_sign(false)
    }

    /// Itself times a power of two.
    pub fn scaled(self, power: i32) -> Self {
        if self.is_zero() { self } else { Self { exponent: self.exponent + power, ..self } }
    }

    pub fn compare_magnitude(self, other: Self) -> Ordering {
        (self.exponent, self.mantissa).cmp(&(other.exponent, other.mantissa))
    }

    /// Itself with only so many bits, which may be none or fewer.
    pub fn keep(self, bits: i32, direction: Direction) -> Self {
        let (whole, rest) = match bits {
            _ if self.is_zero() => return self,
            128.. => return self,
            1.. => (self.mantissa >> (128 - bits), self.mantissa << bits),
            0 => (0, self.mantissa),
            _ => (0, 1),
        };
        let is_up = match direction {
            Direction::Nearest => rest > HALF || rest == HALF && whole & 1 != 0,
            _ => rest != 0 && direction.is_outward(self.negative),
        };
        Self::new(self.negative, whole + u128::from(is_up), self.exponent + 1 - bits)
    }

    /// Itself as a whole number.
    pub fn whole(self, direction: Direction) -> Self {
        self.keep(self.exponent + 1, direction)
    }

    /// Its whole part, or ±2^62 if that is less.
    pub fn to_integer(self) -> i64 {
        let magnitude = match self.exponent {
            62.. => 1 << 62,
            exponent => self.mantissa.unbounded_shr((127 - exponent) as u32) as i64,
        };
        if self.negative { -magnitude } else { magnitude }
    }

    /// The square root of its magnitude, right to 65 bits.
    pub fn root(self) -> Self {
        let is_even = self.exponent & 1 == 0;
        let square = self.mantissa >> u32::from(is_even);
        let root = square.isqrt();
        // A root is never just halfway between two whole numbers.
        let rest = square - root * root;
        let fraction = u128::from(rest > root) << 1 | u128::from(rest != 0);
        Self::new(self.negative, root << 2 | fraction, (self.exponent >> 1) - 65)
    }

    /// What is left of its magnitude after taking a whole multiple of another's, and the low bits of
    /// that multiple. Both have 64 bits at most.
    pub fn modulo(self, divisor: Self) -> (Self, u64) {
        if self.exponent < divisor.exponent {
            return (self.abs(), 0);
        }
        let (mut rest, by) = (self.mantissa >> 64, divisor.mantissa >> 64);
        let (mut quotient, mut places) = (0_u64, (self.exponent - divisor.exponent) as u32);
        loop {
            let step = places.min(63);
            (quotient, rest) = (
                (quotient << step).wrapping_add(((rest << step) / by) as u64),
                (rest << step) % by,
            );
            places -= step;
            if places == 0 {
                return (Self::new(false, rest, divisor.exponent - 63), quotient);
            }
        }
    }

    pub fn power_of_ten(power: u32) -> Self {
        (0..u32::BITS - power.leading_zeros()).rev().fold(Self::ONE, |result, bit| {
            if power >> bit & 1 != 0 { result * result * Self::from(10) } else { result * result }
        })
    }

    /// Itself times a power of ten.
    pub fn shifted_by_digits(self, digits: i32) -> Self {
        let factor = Self::power_of_ten(digits.unsigned_abs());
        if digits < 0 { self / factor } else { self * factor }
    }
}

impl From<i64> for Real {
    fn from(integer: i64) -> Self {
        Self::new(integer < 0, integer.unsigned_abs().into(), 0)
    }
}

impl Neg for Real {
    type Output = Self;

    fn neg(self) -> Self {
        self.with_sign(!self.negative)
    }
}

impl Add for Real {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (large, small) =
            if self.compare_magnitude(other).is_lt() { (other, self) } else { (self, other) };
        let apart = (large.exponent - small.exponent) as u32;
        let (a, b) = (shift_right(large.mantissa, 1), shift_right(small.mantissa, apart + 1));
        let sum = if large.negative == small.negative { a + b } else { a - b };
        Self::new(large.negative, sum, large.exponent - 126)
    }
}

impl Sub for Real {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Real {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (low, high) = self.mantissa.carrying_mul(other.mantissa, 0);
        let power = self.exponent + other.exponent - 126;
        Self::new(self.negative != other.negative, high | u128::from(low != 0), power)
    }
}

/// The divisor is not zero.
impl Div for Real {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let (negative, power) = (self.negative != other.negative, self.exponent - other.exponent);
        if other.mantissa as u64 == 0 {
            let by = other.mantissa >> 64;
            let (high, rest) = (self.mantissa / by, (self.mantissa % by) << 62);
            let quotient = high << 62 | (rest / by) | u128::from(rest % by != 0);
            return Self::new(negative, quotient, power - 126);
        }
        let (mut rest, by) = (shift_right(self.mantissa, 1), shift_right(other.mantissa, 1));
        let mut quotient = 0;
        for _ in 0..128 {
            let fits = rest >= by;
            (quotient, rest) =
                (quotient << 1 | u128::from(fits), (rest - by * u128::from(fits)) << 1);
        }
        Self::new(negative, quotient | u128::from(rest != 0), power - 127)
    }
}
