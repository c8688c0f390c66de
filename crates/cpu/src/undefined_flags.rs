//! The flags that Motorola's manuals leave undefined, as Toni Wilen's CPU tester finds them from the
//! 68020 on. The 68020 and the 68030 leave what their microcode last computed. The 68040 leaves N, Z
//! and V alone wherever it can.

use super::Model;
use super::alu::{Compare, Operation};
use super::operand::{Byte, Long, Size, Word};
use super::state::{Flags, State};

/// Why a division has no result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    ByZero,
    Overflow,
}

impl State {
    /// After `ABCD`, `SBCD` or `NBCD`.
    pub fn settle_decimal_flags(&mut self, before: Flags) {
        (self.flags.n, self.flags.v) =
            if self.model == Model::M68040 { (before.n, before.v) } else { (self.flags.n, false) };
    }

    /// Says whether the rest is still to be set.
    fn begin_failure(&mut self, failure: Failure) -> bool {
        self.flags.c = false;
        self.flags.v |= failure == Failure::Overflow;
        self.model != Model::M68040
    }

    pub fn fail_unsigned_division(&mut self, failure: Failure, dividend: u32) {
        let carry = self.flags.c;
        if self.begin_failure(failure) {
            match failure {
                Failure::ByZero => _ = self.flags.test::<Word>(dividend >> 16),
                Failure::Overflow => {
                    (self.flags.n, self.flags.c) =
                        (self.flags.n || Long::is_negative(dividend), carry)
                }
            }
            self.flags.v = true;
        }
    }

    pub fn fail_signed_division(&mut self, failure: Failure, dividend: i32, divisor: i32) {
        if self.begin_failure(failure) {
            // An overflow of just the sign shows the quotient's low byte.
            let quotient = dividend.unsigned_abs().checked_div(divisor.unsigned_abs()).unwrap_or(0);
            self.flags.test::<Byte>(if quotient > Word::MASK { 1 } else { quotient });
            self.flags.v = failure == Failure::Overflow;
        }
    }

    pub fn fail_long_division(
        &mut self,
        failure: Failure,
        dividend: i128,
        divisor: i128,
        is_signed: bool,
    ) {
        if !self.begin_failure(failure) {
            return;
        }
        let (high, low) = (dividend >> 32, dividend as u32);
        let negative = Long::is_negative(low);
        (self.flags.n, self.flags.z) = match failure {
            _ if !is_signed => (negative, low == 0),
            Failure::ByZero => (false, true),
            _ if dividend == i32::MIN.into() => (true, false),
            _ if high == 0 => (false, true),
            _ if divisor < high && high < 0 => (false, false),
            _ => (low != 0 && negative != (high < 0), low == 0),
        };
        self.flags.v |= !is_signed;
    }

    /// `CHK`, which says whether it traps.
    pub fn check_against<S: Size>(&mut self, value: u32, bound: u32) -> bool {
        let [signed_value, signed_bound] = [value, bound].map(|it| S::sign_extend(it) as i32);
        let traps = signed_value < 0 || signed_value > signed_bound;
        let mut comparison = Flags::default();
        Compare::apply::<S>(&mut comparison, bound, value);
        if self.model != Model::M68040 {
            self.flags.test::<S>(value);
            self.flags.v = traps && comparison.v;
        }
        (self.flags.n, self.flags.c) = (signed_value < 0, traps && comparison.c);
        traps
    }
}
