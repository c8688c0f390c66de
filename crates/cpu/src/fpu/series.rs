//! The transcendental functions of finite numbers, right to about 100 bits.
//!
//! A real 68881 is right to about 58, so its last bits differ from these. Each function reduces its
//! argument until a power series converges quickly.

use std::sync::LazyLock;

use super::real::{Direction, Real};

const ONE: Real = Real::ONE;
/// A term so many bits below the sum ends a series.
const ENOUGH: i32 = 104;

pub static LN_2: LazyLock<Real> = LazyLock::new(|| odd_series(ONE / 3.into(), false).scaled(1));
pub static LN_10: LazyLock<Real> = LazyLock::new(|| logarithm(10.into()));
/// By Machin's formula.
pub static HALF_PI: LazyLock<Real> = LazyLock::new(|| {
    odd_series(ONE / 5.into(), true).scaled(3) - odd_series(ONE / 239.into(), true).scaled(1)
});

/// Adds the terms that follow the first, each of which is made from its number.
fn sum(first: Real, mut term: impl FnMut(i64) -> Real) -> Real {
    let mut sum = first;
    for number in 1.. {
        let term = term(number);
        sum = sum + term;
        if term.is_zero() || term.exponent < sum.exponent - ENOUGH {
            break;
        }
    }
    sum
}

/// x ± x³/3 + x⁵/5 ± …, which is the arc tangent if it alternates, and else the hyperbolic one.
fn odd_series(x: Real, alternates: bool) -> Real {
    let (square, mut power) = ((x * x).with_sign(alternates), x);
    sum(x, |number| {
        power = power * square;
        power / (2 * number + 1).into()
    })
}

/// The square root to the full width, by one step of Newton's method.
fn root(x: Real) -> Real {
    let near = x.root().keep(64, Direction::Nearest);
    if x.is_zero() { x } else { (near + x / near).scaled(-1) }
}

/// Keeps an argument to where the result is merely far out of any format's range.
fn bounded(x: Real) -> Real {
    if x.exponent > 15 { ONE.scaled(16).with_sign(x.negative) } else { x }
}

pub fn exponential_less_one(x: Real) -> Real {
    if x.exponent >= -1 {
        return exponential(x) - ONE;
    }
    let mut term = x;
    sum(x, |number| {
        term = term * x / (number + 1).into();
        term
    })
}

pub fn exponential(x: Real) -> Real {
    static LOG2_E: LazyLock<Real> = LazyLock::new(|| ONE / *LN_2);
    power_of_two(bounded(x) * *LOG2_E)
}

pub fn power_of_two(x: Real) -> Real {
    let (x, whole) = (bounded(x), bounded(x).whole(Direction::Nearest));
    (ONE + exponential_less_one((x - whole) * *LN_2)).scaled(whole.to_integer() as i32)
}

pub fn power_of_ten(x: Real) -> Real {
    match bounded(x) {
        x if x.whole(Direction::ToZero) == x => ONE.shifted_by_digits(x.to_integer() as i32),
        x => exponential(x * *LN_10),
    }
}

/// A positive number as a power of two, and the natural logarithm of the rest.
fn split_logarithm(x: Real) -> (Real, Real) {
    let power = x.exponent + i32::from(x.mantissa >> 126 == 3);
    let rest = x.scaled(-power);
    (i64::from(power).into(), odd_series((rest - ONE) / (rest + ONE), false).scaled(1))
}

pub fn logarithm(x: Real) -> Real {
    let (power, rest) = split_logarithm(x);
    power * *LN_2 + rest
}

pub fn binary_logarithm(x: Real) -> Real {
    let (power, rest) = split_logarithm(x);
    power + rest / *LN_2
}

pub fn decimal_logarithm(x: Real) -> Real {
    let result = logarithm(x) / *LN_10;
    let whole = result.whole(Direction::Nearest);
    if power_of_ten(whole) == x { whole } else { result }
}

pub fn logarithm_of_one_more(x: Real) -> Real {
    if x.exponent < -2 {
        odd_series(x / (x + 2.into()), false).scaled(1)
    } else {
        logarithm(x + ONE)
    }
}

/// The sine of an angle plus so many quarter turns. As on the chip, it means nothing beyond 10^20.
pub fn sine(mut x: Real, quarters: i64) -> Real {
    static PER_RADIAN: LazyLock<Real> = LazyLock::new(|| ONE / *HALF_PI);
    let mut turned = Real::ZERO;
    while x.exponent >= 0 {
        turned = (x * *PER_RADIAN).whole(Direction::Nearest);
        x = x - turned * *HALF_PI;
    }
    let quadrant = (turned.to_integer() + quarters) & 3;
    let (first, degree) = if quadrant % 2 == 0 { (x, 1) } else { (ONE, 0) };
    let (square, mut term) = (-(x * x), first);
    let value = sum(first, |number| {
        term = term * square / ((2 * number + degree) * (2 * number + degree - 1)).into();
        term
    });
    if quadrant < 2 { value } else { -value }
}

pub fn arc_tangent(x: Real) -> Real {
    if x.exponent < -3 {
        return odd_series(x, true);
    }
    arc_tangent(x / (ONE + root(ONE + x * x))).scaled(1)
}

/// This and the next take no more than 1 in magnitude.
pub fn arc_sine(x: Real) -> Real {
    arc_tangent(x / (ONE + root(((ONE - x) * (ONE + x)).abs()))).scaled(1)
}

pub fn arc_cosine(x: Real) -> Real {
    if x == -ONE {
        return HALF_PI.scaled(1);
    }
    arc_tangent(root(((ONE - x) / (ONE + x)).abs())).scaled(1)
}

pub fn hyperbolic_sine(x: Real) -> Real {
    let grown = exponential_less_one(x.abs());
    (grown + grown / (grown + ONE)).scaled(-1).with_sign(x.negative)
}

pub fn hyperbolic_cosine(x: Real) -> Real {
    let grown = exponential(x.abs());
    (grown + ONE / grown).scaled(-1)
}

pub fn hyperbolic_tangent(x: Real) -> Real {
    let grown = exponential_less_one(x.abs().scaled(1));
    (grown / (grown + 2.into())).with_sign(x.negative)
}

/// Takes less than 1 in magnitude.
pub fn hyperbolic_arc_tangent(x: Real) -> Real {
    let size = x.abs();
    logarithm_of_one_more(size.scaled(1) / (ONE - size)).scaled(-1).with_sign(x.negative)
}

pub fn tangent(x: Real) -> Real {
    let cosine = sine(x, 1);
    // Only an angle that has lost all its bits can come to a pole.
    if cosine.is_zero() { cosine } else { sine(x, 0) / cosine }
}
