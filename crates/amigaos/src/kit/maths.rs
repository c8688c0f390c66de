//! The four maths libraries.
//!
//! Everything is worked out in double precision by the `libm` crate, which gives the same bits on
//! every host, and then rounded to the library's format. Motorola's fast floating point (FFP) has
//! a 24-bit fraction on top, then the sign, then an exponent in excess 64. It has no infinity and
//! no NaN: a function sets the overflow flag instead.

const OVERFLOW: u8 = 2;
const ZERO: u8 = 4;
const NEGATIVE: u8 = 8;

const FFP_SIGN: u32 = 0x80;
const FFP_LARGEST: u32 = 0xFFFF_FF7F;
// Hosts differ in the NaN that they make.
const SINGLE_NAN: u32 = 0x7FC0_0000;
const DOUBLE_NAN: u64 = 0x7FF8 << 48;

/// What a function leaves behind.
pub struct Answer {
    pub d0: u32,
    pub d1: u32,
    pub condition_codes: u8,
    /// Where to store the cosine, and its bits.
    pub cosine: Option<(u32, Vec<u32>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Ffp,
    Single,
    Double,
}

impl Format {
    fn read(self, high: u32, low: u32) -> f64 {
        match self {
            Self::Ffp => {
                let size = libm::scalbn(f64::from(high >> 8), (high & 0x7F) as i32 - 64 - 24);
                if high & FFP_SIGN == 0 || size == 0.0 { size } else { -size }
            }
            Self::Single => f32::from_bits(high).into(),
            Self::Double => f64::from_bits(u64::from(high) << 32 | u64::from(low)),
        }
    }

    /// A value in D0, and in D1 too if it is a double.
    fn write(self, value: f64, d1: u32) -> Answer {
        let (d0, d1) = match self {
            Self::Ffp => (ffp(value), d1),
            Self::Single => {
                (if value.is_nan() { SINGLE_NAN } else { (value as f32).to_bits() }, d1)
            }
            Self::Double => {
                let bits = if value.is_nan() { DOUBLE_NAN } else { value.to_bits() };
                ((bits >> 32) as u32, bits as u32)
            }
        };
        let rounded = self.read(d0, d1);
        let is_too_large = self == Self::Ffp && value.abs() > Self::Ffp.read(FFP_LARGEST, 0);
        let has_failed = is_too_large || !value.is_finite() || !rounded.is_finite();
        Answer { d0, d1, condition_codes: flags(rounded, has_failed), cosine: None }
    }
}

fn flags(value: f64, has_failed: bool) -> u8 {
    let flag = |flag, is_set| if is_set { flag } else { 0 };
    flag(ZERO, value == 0.0) | flag(NEGATIVE, value < 0.0) | flag(OVERFLOW, has_failed)
}

fn ffp(value: f64) -> u32 {
    let sign = if value < 0.0 { FFP_SIGN } else { 0 };
    let (fraction, exponent) = libm::frexp(value.abs().min(1e30));
    let (fraction, exponent) = match libm::rint(libm::scalbn(fraction, 24)) as u32 {
        0x100_0000 => (0x80_0000, exponent + 1),
        fraction => (fraction, exponent),
    };
    match exponent + 64 {
        _ if value == 0.0 || value.is_nan() => 0,
        ..=0 => 0,
        excess @ ..128 => fraction << 8 | sign | excess as u32,
        _ => FFP_LARGEST | sign,
    }
}

/// `function` is 32 times the library's number plus the function's place in it, and `registers`
/// are D0 to D3 and A0.
pub fn compute(function: u32, registers: [u32; 5]) -> Option<Answer> {
    match function / 32 {
        0 => transcendental(Format::Ffp, function % 32, registers),
        1 => transcendental(Format::Single, function % 32, registers),
        2 => transcendental(Format::Double, function % 32, registers),
        3 => basic(function % 32, registers),
        _ => None,
    }
}

fn transcendental(format: Format, place: u32, [d0, d1, d2, d3, a0]: [u32; 5]) -> Option<Answer> {
    const SINCOS: u32 = 4;
    let x = format.read(d0, d1);
    // Where FFP has no answer for a negative number, it gives that for its size.
    let is_refused = format == Format::Ffp && x < 0.0 && matches!(place, 9..=11 | 16);
    let x = if is_refused { -x } else { x };
    let value = match place {
        0 => libm::atan(x),
        1 | SINCOS => libm::sin(x),
        2 => libm::cos(x),
        3 => libm::tan(x),
        5 => libm::sinh(x),
        6 => libm::cosh(x),
        7 => libm::tanh(x),
        8 => libm::exp(x),
        9 => libm::log(x),
        10 => libm::pow(x, format.read(if format == Format::Double { d2 } else { d1 }, d3)),
        11 => libm::sqrt(x),
        12 => return Some(Format::Single.write(x, d1)),
        13 => Format::Single.read(d0, 0),
        14 => libm::asin(x),
        15 => libm::acos(x),
        16 => libm::log10(x),
        _ => return None,
    };
    let mut answer = format.write(value, d1);
    answer.condition_codes |= if is_refused { OVERFLOW } else { 0 };
    answer.cosine = (place == SINCOS).then(|| {
        let cosine = format.write(libm::cos(x), 0);
        match format {
            Format::Ffp => (d1, vec![cosine.d0]),
            Format::Single => (a0, vec![cosine.d0]),
            Format::Double => (a0, vec![cosine.d0, cosine.d1]),
        }
    });
    Some(answer)
}

fn basic(place: u32, [d0, d1, d2, d3, _]: [u32; 5]) -> Option<Answer> {
    let (x, y) = (Format::Double.read(d0, d1), Format::Double.read(d2, d3));
    let whole = |value: i32, has_failed| {
        let condition_codes = flags(value.into(), has_failed);
        Some(Answer { d0: value.cast_unsigned(), d1, condition_codes, cosine: None })
    };
    let order = |y| x.partial_cmp(&y).map_or(1, |order| order as i32);
    let value = match place {
        0 => return whole(x as i32, f64::from(x as i32) != libm::trunc(x)),
        1 => d0.cast_signed().into(),
        2 => return whole(order(y), false),
        3 => return whole(order(0.0), false),
        4 => x.abs(),
        5 => -x,
        6 => x + y,
        7 => x - y,
        8 => x * y,
        9 => x / y,
        10 => libm::floor(x),
        11 => libm::ceil(x),
        _ => return None,
    };
    Some(Format::Double.write(value, d1))
}
