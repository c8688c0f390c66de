//! The arithmetic and logic unit: what each operation yields, and which flags it sets.
//!
//! Operations are types, so that one instruction body serves a whole family. The flags that
//! Motorola calls undefined are set as the chip sets them.

use super::operand::{Byte, Size};
use super::state::Flags;

impl Flags {
    /// Sets N and Z from a result and clears V and C, as moves and logic do. Returns the result.
    #[inline(always)]
    pub fn test<S: Size>(&mut self, result: u32) -> u32 {
        self.n = S::is_negative(result);
        self.z = S::to_top(result) == 0;
        self.v = false;
        self.c = false;
        result & S::MASK
    }

    /// Sets the flags of one part of a multi-precision result, which is zero only if all parts are.
    #[inline(always)]
    fn extend<S: Size>(&mut self, result: u32, overflow: bool, carry: bool) -> u32 {
        let z = self.z && S::to_top(result) == 0;
        *self = Flags { x: carry, n: S::is_negative(result), z, v: overflow, c: carry };
        result & S::MASK
    }
}

/// An operation of the form `destination ← destination op source`.
pub trait Operation {
    /// It takes as long with a byte in a register as others do with a long word.
    const IS_DECIMAL: bool = false;

    fn apply<S: Size>(flags: &mut Flags, destination: u32, source: u32) -> u32;
}

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident)*) => { $($(#[$doc])* pub struct $name;)* };
}

operations! { Add Sub Compare And Or Eor AddExtended SubExtended AddDecimal SubDecimal }

impl Operation for Add {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let (a, b) = (S::to_top(destination), S::to_top(source));
        let result = flags.test::<S>(destination.wrapping_add(source));
        flags.v = (a as i32).overflowing_add(b as i32).1;
        flags.c = a.overflowing_add(b).1;
        flags.x = flags.c;
        result
    }
}

impl Operation for Compare {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let (a, b) = (S::to_top(destination), S::to_top(source));
        let result = flags.test::<S>(destination.wrapping_sub(source));
        flags.v = (a as i32).overflowing_sub(b as i32).1;
        flags.c = a < b;
        result
    }
}

impl Operation for Sub {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let result = Compare::apply::<S>(flags, destination, source);
        flags.x = flags.c;
        result
    }
}

impl Operation for And {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        flags.test::<S>(destination & source)
    }
}

impl Operation for Or {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        flags.test::<S>(destination | source)
    }
}

impl Operation for Eor {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        flags.test::<S>(destination ^ source)
    }
}

impl Operation for AddExtended {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let sum = u64::from(destination) + u64::from(source) + u64::from(flags.x);
        let result = sum as u32;
        let overflow = S::is_negative((destination ^ result) & (source ^ result));
        flags.extend::<S>(result, overflow, sum > S::MASK.into())
    }
}

impl Operation for SubExtended {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let difference = i64::from(destination) - i64::from(source) - i64::from(flags.x);
        let result = difference as u32;
        let overflow = S::is_negative((destination ^ source) & (destination ^ result));
        flags.extend::<S>(result, overflow, difference < 0)
    }
}

/// The 6 that takes each of two decimal digits past the unused values A to F.
fn decimal_correction(low_digit: bool, high_digit: bool) -> u32 {
    0x06 * u32::from(low_digit) + 0x60 * u32::from(high_digit)
}

/// The chip adds in binary and then corrects the digits. V is the overflow of the correction.
impl Operation for AddDecimal {
    const IS_DECIMAL: bool = true;

    fn apply<S: Size>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let x = u32::from(flags.x);
        let binary = destination + source + x;
        let carry = binary > 0x99;
        let result = binary + decimal_correction((destination & 15) + (source & 15) + x > 9, carry);
        flags.extend::<Byte>(result, Byte::is_negative(!binary & result), carry)
    }
}

/// The chip subtracts in binary and then corrects each digit that borrowed.
impl Operation for SubDecimal {
    const IS_DECIMAL: bool = true;

    fn apply<S: Size>(flags: &mut Flags, destination: u32, source: u32) -> u32 {
        let x = u32::from(flags.x);
        let binary = destination.wrapping_sub(source + x);
        let correction =
            decimal_correction(destination & 15 < (source & 15) + x, destination < source + x);
        let result = binary.wrapping_sub(correction);
        flags.extend::<Byte>(result, Byte::is_negative(binary & !result), result > Byte::MASK)
    }
}

// Shifts and rotations take the count, 0 to 63, as their source. The chip moves one bit at a time,
// so a count may exceed the size. C is the last bit out, or clear if there was none.
operations! { Asl Asr Lsl Lsr Rol Ror Roxl Roxr }

impl Flags {
    #[inline(always)]
    fn shifted<S: Size>(&mut self, result: u64, last_out: u64, count: u32) -> u32 {
        let result = self.test::<S>(result as u32);
        self.c = last_out & 1 != 0;
        if count != 0 {
            self.x = self.c;
        }
        result
    }
}

impl Operation for Lsl {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, value: u32, count: u32) -> u32 {
        let wide = u64::from(value) << count;
        flags.shifted::<S>(wide, wide >> S::BITS, count)
    }
}

/// V says that the sign changed at some step, so that shifting back does not restore the value.
impl Operation for Asl {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, value: u32, count: u32) -> u32 {
        let result = Lsl::apply::<S>(flags, value, count);
        let signed = |value| i64::from(S::sign_extend(value) as i32);
        flags.v = signed(result) >> count != signed(value);
        result
    }
}

impl Operation for Lsr {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, value: u32, count: u32) -> u32 {
        let wide = u64::from(value) << 1 >> count;
        flags.shifted::<S>(wide >> 1, wide, count)
    }
}

impl Operation for Asr {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, value: u32, count: u32) -> u32 {
        let wide = (i64::from(S::sign_extend(value) as i32) << 1 >> count) as u64;
        flags.shifted::<S>(wide >> 1, wide, count)
    }
}

/// Rotates a value of `width` bits left by `count`, which is at most `width`.
#[inline(always)]
fn rotate(value: u64, count: u32, width: u32) -> u64 {
    (value << count | value >> (width - count)) & ((1 << width) - 1)
}

impl Operation for Rol {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, value: u32, count: u32) -> u32 {
        let result = flags.test::<S>(rotate(value.into(), count % S::BITS, S::BITS) as u32);
        flags.c = count != 0 && result & 1 != 0;
        result
    }
}

impl Operation for Ror {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, value: u32, count: u32) -> u32 {
        let left = S::BITS - count % S::BITS;
        let result = flags.test::<S>(rotate(value.into(), left, S::BITS) as u32);
        flags.c = count != 0 && flags.n;
        result
    }
}

/// Rotates left a ring that is one bit wider than the value, with X on top. C copies X.
#[inline(always)]
fn rotate_through_x<S: Size>(flags: &mut Flags, value: u32, left: u32) -> u32 {
    let ring = rotate(u64::from(flags.x) << S::BITS | u64::from(value), left, S::BITS + 1);
    let result = flags.test::<S>(ring as u32);
    flags.x = ring >> S::BITS != 0;
    flags.c = flags.x;
    result
}

impl Operation for Roxl {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, value: u32, count: u32) -> u32 {
        rotate_through_x::<S>(flags, value, count % (S::BITS + 1))
    }
}

impl Operation for Roxr {
    #[inline(always)]
    fn apply<S: Size>(flags: &mut Flags, value: u32, count: u32) -> u32 {
        rotate_through_x::<S>(flags, value, S::BITS + 1 - count % (S::BITS + 1))
    }
}
