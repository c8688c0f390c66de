//! Packed decimal numbers: two signs, three digits of exponent, and seventeen of mantissa with the
//! point after the first. An infinity or a NaN looks as it does in extended precision.

use super::formats::{Extended, Number, Precision};
use super::real::{Direction, Real};
use super::rounding::{INEX1, INEX2, OPERR, Rounding};
use super::series;

const DIGITS: i32 = 17;
const NEGATIVE_EXPONENT: u32 = 1 << 30;
const SPECIAL: u32 = 0x7FFF_0000;

/// Digits above 9 count at their face value.
fn from_digits(nibbles: u128, count: i32) -> u128 {
    (0..count).rev().fold(0, |value, place| 10 * value + (nibbles >> (4 * place) & 15))
}

fn to_digits(value: u128) -> u128 {
    (0..DIGITS as u32).map(|place| (value / 10_u128.pow(place) % 10) << (4 * place)).sum()
}

impl Rounding {
    pub fn unpack(&mut self, longs @ [head, ..]: [u32; 3]) -> Number {
        let extended = Extended::from_longs(longs);
        if head & SPECIAL == SPECIAL {
            return extended.into();
        }
        let digits = from_digits(u128::from(head) << 64 | u128::from(extended.mantissa), DIGITS);
        let exponent = from_digits((head >> 16).into(), 3) as i32;
        let exponent = if head & NEGATIVE_EXPONENT == 0 { exponent } else { -exponent };
        let real = Real::new(head >> 31 != 0, digits, 0).shifted_by_digits(exponent + 1 - DIGITS);
        let rounded = real.keep(Precision::EXTENDED.bits, self.direction);
        self.raise_if(rounded != real, INEX1);
        Number::Finite(rounded)
    }

    /// A positive `k` is the number of digits. Any other says how many follow the number's own point.
    pub fn pack(&mut self, number: Number, k: i32) -> [u32; 3] {
        let real = match number {
            Number::Finite(real) if !real.is_zero() => real,
            _ => return Extended::from(self.round(number, Precision::EXTENDED)).to_longs(),
        };
        self.raise_if(k > DIGITS, OPERR);
        let magnitude = series::decimal_logarithm(real.abs()).whole(Direction::Down).to_integer();
        let mut exponent = if k > 0 { magnitude as i32 } else { k.max(magnitude as i32) };
        let length = if k > 0 { k } else { exponent + 1 - k }.min(DIGITS);
        let shifted = real.shifted_by_digits(length - 1 - exponent);
        let whole = shifted.whole(self.direction);
        self.raise_if(whole != shifted, INEX2);
        let mut digits = u128::from(whole.to_integer().unsigned_abs());
        if digits == 10_u128.pow(length as u32) {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        let digits = to_digits(digits * 10_u128.pow((DIGITS - length) as u32));
        let power = to_digits(exponent.unsigned_abs().into()) as u32;
        // A fourth digit goes after the other three.
        self.raise_if(power > 0xFFF, OPERR);
        let signs =
            u32::from(real.negative) << 31 | if exponent < 0 { NEGATIVE_EXPONENT } else { 0 };
        let head = signs | (power & 0xFFF) << 16 | power & 0xF000 | (digits >> 64) as u32;
        [head, (digits >> 32) as u32, digits as u32]
    }
}
