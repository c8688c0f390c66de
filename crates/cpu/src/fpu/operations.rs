//! The arithmetic instructions: which there are, and what each makes of zeros and infinities.

use std::cmp::Ordering;

use super::formats::Number::{Finite, Infinite, Nan};
use super::formats::{Number, Precision};
use super::real::{Direction, Real};
use super::rounding::{INEX2, Rounding};
use super::series::{self, HALF_PI, LN_2, LN_10};

/// Declares each operation with its numbers in the command word, its name, and its clocks between
/// registers on a 68882 and on a 68040. The numbers after the first are undocumented twins, which
/// only the coprocessors have.
macro_rules! operations {
    ($($name:ident $first:literal $(| $twins:pat)? => $mnemonic:literal $clocks:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Operation { $($name),* }

        impl Operation {
            fn numbered(number: u16, has_twins: bool) -> Option<Self> {
                match number {
                    $($first => Some(Self::$name), $($twins if has_twins => Some(Self::$name),)?)*
                    _ => None,
                }
            }

            pub fn mnemonic(self) -> &'static str {
                match self { $(Self::$name => $mnemonic),* }
            }

            pub fn clocks(self) -> [u32; 2] {
                match self { $(Self::$name => $clocks),* }
            }
        }
    };
}

operations! {
    Move                 0x00                             => "move"    [21, 2];
    Whole                0x01                             => "int"     [58, 100];
    HyperbolicSine       0x02                             => "sinh"    [690, 600];
    Truncate             0x03                             => "intrz"   [58, 100];
    Root                 0x04 | 0x05                      => "sqrt"    [110, 103];
    LogarithmOfOneMore   0x06 | 0x07                      => "lognp1"  [574, 500];
    ExponentialLessOne   0x08                             => "etoxm1"  [548, 500];
    HyperbolicTangent    0x09                             => "tanh"    [664, 600];
    ArcTangent           0x0A | 0x0B                      => "atan"    [406, 400];
    ArcSine              0x0C                             => "asin"    [584, 500];
    HyperbolicArcTangent 0x0D                             => "atanh"   [696, 600];
    Sine                 0x0E                             => "sin"     [394, 400];
    Tangent              0x0F                             => "tan"     [476, 400];
    Exponential          0x10                             => "etox"    [500, 400];
    PowerOfTwo           0x11                             => "twotox"  [570, 500];
    PowerOfTen           0x12 | 0x13                      => "tentox"  [570, 500];
    Logarithm            0x14                             => "logn"    [528, 500];
    DecimalLogarithm     0x15                             => "log10"   [584, 500];
    BinaryLogarithm      0x16 | 0x17                      => "log2"    [584, 500];
    Absolute             0x18                             => "abs"     [38, 2];
    HyperbolicCosine     0x19                             => "cosh"    [610, 500];
    Negate               0x1A | 0x1B                      => "neg"     [38, 2];
    ArcCosine            0x1C                             => "acos"    [628, 500];
    Cosine               0x1D                             => "cos"     [394, 400];
    Exponent             0x1E                             => "getexp"  [48, 100];
    Mantissa             0x1F                             => "getman"  [34, 100];
    Divide               0x20                             => "div"     [108, 38];
    Modulo               0x21                             => "mod"     [75, 200];
    Add                  0x22                             => "add"     [56, 3];
    Multiply             0x23                             => "mul"     [76, 5];
    DivideSingle         0x24                             => "sgldiv"  [74, 38];
    Remainder            0x25                             => "rem"     [105, 200];
    Scale                0x26                             => "scale"   [46, 100];
    MultiplySingle       0x27                             => "sglmul"  [64, 5];
    Subtract             0x28 | 0x29..=0x2F               => "sub"     [56, 3];
    SineAndCosine        0x30                             => "sincos"  [454, 500];
    Compare              0x38 | 0x39 | 0x3C | 0x3D        => "cmp"     [38, 3];
    Test                 0x3A | 0x3B | 0x3E | 0x3F        => "tst"     [36, 2];
}

impl Operation {
    /// The one that a command word names. The 68040 has some that also name a precision.
    pub fn decode(command: u16, is_68040: bool) -> Option<(Self, Option<Precision>)> {
        let precision = if command & 4 == 0 { Precision::SINGLE } else { Precision::DOUBLE };
        let plain = match command & 0x7F {
            0x30..=0x37 => return Some((Self::SineAndCosine, None)),
            number @ ..=0x3F => return Some((Self::numbered(number, !is_68040)?, None)),
            0x41 | 0x45 => Self::Root,
            number => match number & 0x3B {
                number @ (0x00 | 0x18 | 0x1A | 0x20 | 0x22 | 0x23 | 0x28) => {
                    Self::numbered(number, false)?
                }
                _ => return None,
            },
        };
        is_68040.then_some((plain, Some(precision)))
    }

    /// Whether the destination is an operand too.
    pub fn is_dyadic(self) -> bool {
        use Operation::*;
        matches!(
            self,
            Divide
                | Modulo
                | Add
                | Multiply
                | DivideSingle
                | Remainder
                | Scale
                | MultiplySingle
                | Subtract
                | Compare
        )
    }
}

/// A result, with the quotient byte if it comes from `FMOD` or `FREM`.
pub type Answer = (Number, Option<u8>);

impl Rounding {
    /// Of `FCMP` only the sign counts, and whether it is zero. `FSINCOS` gives the sine.
    pub fn operate(&mut self, operation: Operation, destination: Number, source: Number) -> Answer {
        use Operation::*;
        let (a, b) = (if operation.is_dyadic() { destination } else { source }, source);
        if let Nan(nan) = b {
            self.pass_on(nan);
        }
        if let (Nan(nan), _) | (_, Nan(nan)) = (a, b) {
            return (Nan(self.pass_on(nan)), matches!(operation, Modulo | Remainder).then_some(0));
        }
        let mut quotient = 0;
        if matches!(operation, DivideSingle | MultiplySingle) {
            self.precision = Precision { bits: Precision::SINGLE.bits, ..Precision::EXTENDED };
        }
        // These keep all their bits, and so does a dividend that is far too small to divide.
        let is_small = matches!((a, b), (Finite(a), Finite(b)) if a.exponent < b.exponent - 1);
        if matches!(operation, Whole | Truncate | Exponent | Mantissa)
            || operation == Remainder && is_small
        {
            self.precision = Precision::EXTENDED;
        }
        let short = |number| match number {
            Finite(real) => Finite(real.keep(Precision::SINGLE.bits, Direction::ToZero)),
            _ => number,
        };
        let result = match operation {
            Test => return (b, None),
            Compare => return (compare(a, b), None),
            Add => self.add(a, b),
            Subtract => self.add(a, b.with_sign(!b.is_negative())),
            Multiply => self.multiply(a, b),
            MultiplySingle => self.multiply(short(a), short(b)),
            Divide | DivideSingle => self.divide(a, b),
            Modulo | Remainder => self.remainder(a, b, operation == Remainder, &mut quotient),
            Scale => match (a, b) {
                (Finite(a), Finite(b)) => {
                    Finite(a.scaled(b.to_integer().clamp(-1 << 17, 1 << 17) as i32))
                }
                (_, Finite(_)) => a,
                _ => self.invalid(),
            },
            Move => b,
            Absolute => b.with_sign(false),
            Negate => b.with_sign(!b.is_negative()),
            _ => match b {
                Finite(x) if x.is_zero() => self.of_zero(operation, x),
                Finite(x) => self.of_finite(operation, x),
                _ => self.of_infinity(operation, b.is_negative()),
            },
        };
        (
            self.round(result, self.precision),
            matches!(operation, Modulo | Remainder).then_some(quotient),
        )
    }

    fn add(&mut self, a: Number, b: Number) -> Number {
        let are_opposed = a.is_negative() != b.is_negative();
        match (a, b) {
            (Finite(a), Finite(b)) => Finite(match a + b {
                sum if sum.is_zero() && are_opposed => {
                    sum.with_sign(self.direction == Direction::Down)
                }
                sum => sum,
            }),
            (Infinite(_), Infinite(_)) if are_opposed => self.invalid(),
            (Infinite(_), _) => a,
            _ => b,
        }
    }

    fn multiply(&mut self, a: Number, b: Number) -> Number {
        match (a, b) {
            (Finite(a), Finite(b)) => Finite(a * b),
            _ if a.is_zero() || b.is_zero() => self.invalid(),
            _ => Infinite(a.is_negative() != b.is_negative()),
        }
    }

    fn divide(&mut self, a: Number, b: Number) -> Number {
        let negative = a.is_negative() != b.is_negative();
        match (a, b) {
            (Finite(a), Finite(b)) if !b.is_zero() => Finite(a / b),
            (Finite(a), Finite(_)) if !a.is_zero() => self.pole(negative),
            (Finite(_), Infinite(_)) => Finite(Real::ZERO.with_sign(negative)),
            (Infinite(_), Finite(_)) => Infinite(negative),
            _ => self.invalid(),
        }
    }

    /// The quotient is rounded to the nearest whole number, or else towards zero.
    fn remainder(&mut self, a: Number, b: Number, to_nearest: bool, byte: &mut u8) -> Number {
        let (rest, quotient) = match (a, b) {
            (Finite(a), Finite(b)) if !b.is_zero() => {
                let (rest, quotient) = a.modulo(b);
                let against_half = rest.scaled(1).compare_magnitude(b).then((quotient & 1).cmp(&0));
                let is_over = to_nearest && against_half.is_gt();
                let rest = if is_over { rest - b.abs() } else { rest };
                (if a.negative { -rest } else { rest }, quotient.wrapping_add(is_over.into()))
            }
            (Finite(a), Infinite(_)) => (a, 0),
            _ => return self.invalid(),
        };
        *byte = u8::from(a.is_negative() != b.is_negative()) << 7 | quotient as u8 & 0x7F;
        Finite(rest)
    }

    fn of_zero(&mut self, operation: Operation, zero: Real) -> Number {
        use Operation::*;
        match operation {
            Cosine | HyperbolicCosine | Exponential | PowerOfTwo | PowerOfTen => Finite(Real::ONE),
            Logarithm | DecimalLogarithm | BinaryLogarithm => self.pole(true),
            ArcCosine => Finite(*HALF_PI),
            _ => Finite(zero),
        }
    }

    fn of_infinity(&mut self, operation: Operation, negative: bool) -> Number {
        use Operation::*;
        match (operation, negative) {
            (Whole | Truncate | HyperbolicSine, _) => Infinite(negative),
            (HyperbolicCosine, _) => Infinite(false),
            (HyperbolicTangent, _) | (ExponentialLessOne, true) => {
                Finite(Real::ONE.with_sign(negative))
            }
            (ArcTangent, _) => Finite(HALF_PI.with_sign(negative)),
            (Exponential | PowerOfTwo | PowerOfTen, true) => Finite(Real::ZERO),
            (Exponential | PowerOfTwo | PowerOfTen | ExponentialLessOne | Root, false) => {
                Infinite(false)
            }
            (Logarithm | DecimalLogarithm | BinaryLogarithm | LogarithmOfOneMore, false) => {
                Infinite(false)
            }
            _ => self.invalid(),
        }
    }

    fn of_finite(&mut self, operation: Operation, x: Real) -> Number {
        use Operation::*;
        use Ordering::{Equal, Greater};
        let function = match (operation, x.negative, x.compare_magnitude(Real::ONE)) {
            (Root | Logarithm | DecimalLogarithm | BinaryLogarithm, true, _)
            | (ArcSine | ArcCosine | HyperbolicArcTangent, _, Greater)
            | (LogarithmOfOneMore, true, Greater) => return self.invalid(),
            (HyperbolicArcTangent, _, Equal) | (LogarithmOfOneMore, true, Equal) => {
                return self.pole(x.negative);
            }
            (Logarithm | DecimalLogarithm | BinaryLogarithm | ArcCosine, false, Equal) => {
                return Finite(Real::ZERO);
            }
            (Whole, ..) => return Finite(self.whole(x, self.direction)),
            (Truncate, ..) => return Finite(self.whole(x, Direction::ToZero)),
            (Root, ..) => return Finite(x.root()),
            (Exponent, ..) => return Finite(i64::from(x.exponent).into()),
            (Mantissa, ..) => return Finite(x.scaled(-x.exponent)),
            (HyperbolicSine, ..) => series::hyperbolic_sine,
            (HyperbolicCosine, ..) => series::hyperbolic_cosine,
            (HyperbolicTangent, ..) => series::hyperbolic_tangent,
            (HyperbolicArcTangent, ..) => series::hyperbolic_arc_tangent,
            (ArcSine, ..) => series::arc_sine,
            (ArcCosine, ..) => series::arc_cosine,
            (ArcTangent, ..) => series::arc_tangent,
            (Exponential, ..) => series::exponential,
            (ExponentialLessOne, ..) => series::exponential_less_one,
            (PowerOfTwo, ..) => series::power_of_two,
            (PowerOfTen, ..) => series::power_of_ten,
            (Logarithm, ..) => series::logarithm,
            (DecimalLogarithm, ..) => series::decimal_logarithm,
            (BinaryLogarithm, ..) => series::binary_logarithm,
            (LogarithmOfOneMore, ..) => series::logarithm_of_one_more,
            (Tangent, ..) => series::tangent,
            (Cosine, ..) => |x| series::sine(x, 1),
            _ => |x| series::sine(x, 0),
        };
        // The chip calls every such result inexact.
        self.exceptions |= INEX2;
        Finite(function(x))
    }

    /// A number from the constant ROM. Its two that are a bit too small are so here too.
    pub fn constant(&mut self, offset: u16) -> Number {
        let a_bit_low =
            |real: Real| real.keep(64, Direction::ToZero) + Real::ONE.scaled(real.exponent - 100);
        let real = match offset {
            0x00 => HALF_PI.scaled(1),
            0x0B => a_bit_low(*LN_2 / *LN_10),
            0x0C => a_bit_low(series::exponential(Real::ONE)),
            0x0D => Real::ONE / *LN_2,
            0x0E => (Real::ONE / *LN_10).keep(64, Direction::Nearest),
            0x30 => *LN_2,
            0x31 => *LN_10,
            0x32 => Real::ONE,
            0x33..=0x3F => Real::power_of_ten(1 << (offset - 0x33)),
            _ => Real::ZERO,
        };
        self.round_to(real, Precision { bits: self.precision.bits, ..Precision::EXTENDED })
    }
}

/// Equal operands give a zero of the first one's sign.
fn compare(a: Number, b: Number) -> Number {
    let key = |number| match number {
        Finite(real) => real,
        _ => Real::ONE.scaled(1 << 20).with_sign(number.is_negative()),
    };
    let difference = key(a) - key(b);
    Finite(if difference.is_zero() { difference.with_sign(a.is_negative()) } else { difference })
}
