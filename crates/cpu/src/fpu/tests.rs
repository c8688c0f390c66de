//! The arithmetic against LLVM's soft floats, and the functions against the host's.

use rustc_apfloat::ieee::{Double, Single, X87DoubleExtended as X87};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

use super::formats::{Extended, Number, Precision};
use super::operations::Operation::{self, *};
use super::real::Direction;
use super::rounding::{DZ, INEX1, INEX2, OPERR, OVFL, Rounding, UNFL};

const DIRECTIONS: [(Direction, Round); 4] = [
    (Direction::Nearest, Round::NearestTiesToEven),
    (Direction::ToZero, Round::TowardZero),
    (Direction::Down, Round::TowardNegative),
    (Direction::Up, Round::TowardPositive),
];

fn rounding(direction: Direction, precision: Precision) -> Rounding {
    Rounding { direction, precision, exceptions: 0 }
}

/// Long runs of equal bits make for ties and carries.
fn random_number(random: &mut fastrand::Rng, spread: u16) -> Extended {
    let run = u64::MAX << random.u32(..64);
    let mantissa = [random.u64(..), random.u64(..) & run, random.u64(..) | !run][random.usize(..3)];
    let exponent = 0x3FFF - spread + random.u16(..2 * spread);
    Extended { exponent: exponent | random.u16(..2) << 15, mantissa: mantissa | 1 << 63 }
}

fn bits(extended: Extended) -> u128 {
    u128::from(extended.exponent) << 64 | u128::from(extended.mantissa)
}

fn number(value: f64) -> Number {
    Precision::DOUBLE.decode(value.to_bits())
}

fn on_doubles(operation: Operation, a: f64, b: f64) -> (f64, u8) {
    let mut rounding = rounding(Direction::Nearest, Precision::DOUBLE);
    let (result, _) = rounding.operate(operation, number(a), number(b));
    (f64::from_bits(Precision::DOUBLE.encode(result)), rounding.exceptions)
}

#[test]
fn extended_arithmetic_is_llvms_in_every_direction() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..100_000 {
        let (direction, round) = DIRECTIONS[case % 4];
        let [a, b] = [(); 2].map(|()| random_number(&mut random, [2, 70, 300][case % 3]));
        let [x, y] = [a, b].map(|it| X87::from_bits(bits(it)));
        for (operation, expected) in [
            (Add, x.add_r(y, round)),
            (Subtract, x.sub_r(y, round)),
            (Multiply, x.mul_r(y, round)),
            (Divide, x.div_r(y, round)),
            (Modulo, x.c_fmod(y)),
            (Whole, y.round_to_integral(round)),
        ] {
            let mut rounding = rounding(direction, Precision::EXTENDED);
            let (result, _) = rounding.operate(operation, a.into(), b.into());
            assert_eq!(
                (bits(result.into()), rounding.exceptions == INEX2),
                (expected.value.to_bits(), expected.status == Status::INEXACT),
                "{operation:?} {direction:?} of {a:x?} and {b:x?}"
            );
        }
    }
}

#[test]
fn shorter_formats_are_llvms_down_to_their_smallest_numbers() {
    let mut random = fastrand::Rng::with_seed(2);
    for case in 0..100_000 {
        let (direction, round) = DIRECTIONS[case % 4];
        let a = random_number(&mut random, [160, 1090][case / 4 % 2]);
        let single: Single = X87::from_bits(bits(a)).convert_r(round, &mut false).value;
        let double: Double = X87::from_bits(bits(a)).convert_r(round, &mut false).value;
        for (precision, expected) in
            [(Precision::SINGLE, single.to_bits()), (Precision::DOUBLE, double.to_bits())]
        {
            let rounded = rounding(direction, precision).round(a.into(), precision);
            assert_eq!(u128::from(precision.encode(rounded)), expected, "{a:x?} {direction:?}");
            assert_eq!(precision.decode(expected as u64), rounded);
        }
    }
}

#[test]
fn functions_are_the_hosts_to_two_bits_of_a_double() {
    type Function = fn(f64) -> f64;
    let functions: [(Operation, Function); 19] = [
        (Root, f64::sqrt),
        (Sine, f64::sin),
        (Cosine, f64::cos),
        (Tangent, f64::tan),
        (ArcSine, f64::asin),
        (ArcCosine, f64::acos),
        (ArcTangent, f64::atan),
        (HyperbolicSine, f64::sinh),
        (HyperbolicCosine, f64::cosh),
        (HyperbolicTangent, f64::tanh),
        (HyperbolicArcTangent, |x| (x.ln_1p() - (-x).ln_1p()) / 2.0),
        (Exponential, f64::exp),
        (ExponentialLessOne, f64::exp_m1),
        (PowerOfTwo, f64::exp2),
        (PowerOfTen, |x| 10_f64.powf(x)),
        (Logarithm, f64::ln),
        (BinaryLogarithm, f64::log2),
        (DecimalLogarithm, f64::log10),
        (LogarithmOfOneMore, f64::ln_1p),
    ];
    let mut random = fastrand::Rng::with_seed(3);
    let edges = [0.0, 1.0, 2.0, 1000.0, 1e-300, f64::INFINITY].into_iter().flat_map(|x| [x, -x]);
    let others = (0..2000).map(|_| (random.f64() - 0.5) * 2_f64.powi(random.i32(-12..14)));
    for x in edges.chain(others) {
        for (operation, function) in functions {
            let (found, expected) = (on_doubles(operation, 0.0, x).0, function(x));
            let is_alike = found.to_bits().abs_diff(expected.to_bits()) < 4;
            assert!(
                is_alike || found.is_nan() && expected.is_nan(),
                "{operation:?} {x}: {found}, not {expected}"
            );
        }
    }
}

#[test]
fn exceptions_are_the_manuals() {
    for (operation, a, b, expected) in [
        (Divide, 1.0, 0.0, DZ),
        (Divide, 0.0, 0.0, OPERR),
        (Subtract, f64::INFINITY, f64::INFINITY, OPERR),
        (Multiply, 1e300, 1e300, OVFL | INEX2),
        (Multiply, f64::MIN_POSITIVE, 0.5, UNFL),
        (Root, 0.0, -1.0, OPERR),
        (Root, 0.0, 6.25, 0),
        (Logarithm, 0.0, 0.0, DZ),
        (Remainder, 1.0, 0.0, OPERR),
    ] {
        assert_eq!(on_doubles(operation, a, b).1, expected, "{operation:?} of {a} and {b}");
    }
}

#[test]
fn decimal_numbers_go_both_ways() {
    // The manual's own example of the k-factor.
    for (k, expected) in [
        (-5, [0x0004_0001, 0x2345_6787, 0x7000_0000]),
        (0, [0x0004_0001, 0x2346_0000, 0]),
        (3, [0x0004_0001, 0x2300_0000, 0]),
    ] {
        let packed =
            rounding(Direction::Nearest, Precision::EXTENDED).pack(number(12_345.678_766), k);
        assert_eq!(packed, expected, "k = {k}");
    }
    let mut rounding = rounding(Direction::Nearest, Precision::EXTENDED);
    assert_eq!(
        (rounding.unpack([0xC001_0002, 0x5000_0000, 0]), rounding.exceptions),
        (number(-0.25), 0)
    );
    let tenth = Extended::from(rounding.unpack([0x4001_0001, 0, 0]));
    assert_eq!(
        (bits(tenth), rounding.exceptions),
        ("0.1".parse::<X87>().unwrap().to_bits(), INEX1)
    );
}

#[test]
fn no_operands_panic_or_hang() {
    let mut random = fastrand::Rng::with_seed(4);
    for case in 0..40_000 {
        let [a, b] = [(); 2].map(|()| {
            let exponent = [0, 0x7FFE, 0x7FFF, 0x3FFF, random.u16(..)][random.usize(..5)];
            let mantissa = random.u64(..).unbounded_shr(random.u32(..70));
            Number::from(Extended { exponent: exponent | random.u16(..2) << 15, mantissa })
        });
        let mut rounding = rounding(DIRECTIONS[case % 4].0, Precision::EXTENDED);
        let operation = Operation::decode(random.u16(..0x38), false).unwrap().0;
        let (result, _) = rounding.operate(operation, a, b);
        assert_eq!(Number::from(Extended::from(result)), result, "{operation:?} {a:?} {b:?}");
        rounding.pack(a, random.i32(-64..64));
        rounding.unpack(Extended::from(b).to_longs());
    }
}
