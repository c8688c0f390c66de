//! The maths libraries, called from the Amiga and judged by the host's own C library.

use crate::kit::{exercise, longs};

type Function = fn(f64, f64) -> f64;

const SINCOS: i32 = -54;
const TRANSCENDENTAL: [(i32, Function); 15] = [
    (-30, |x, _| x.atan()),
    (-36, |x, _| x.sin()),
    (-42, |x, _| x.cos()),
    (-48, |x, _| x.tan()),
    (SINCOS, |x, _| x.sin()),
    (-60, |x, _| x.sinh()),
    (-66, |x, _| x.cosh()),
    (-72, |x, _| x.tanh()),
    (-78, |x, _| x.exp()),
    (-84, |x, _| x.ln()),
    (-90, f64::powf),
    (-96, |x, _| x.sqrt()),
    (-114, |x, _| x.asin()),
    (-120, |x, _| x.acos()),
    (-126, |x, _| x.log10()),
];
const BASIC: [(i32, Function); 8] = [
    (-54, |x, _| x.abs()),
    (-60, |x, _| -x),
    (-66, |x, y| x + y),
    (-72, |x, y| x - y),
    (-78, |x, y| x * y),
    (-84, |x, y| x / y),
    (-90, |x, _| x.floor()),
    (-96, |x, _| x.ceil()),
];
const FFP: u32 = 0;
const SINGLE: u32 = 1;
/// Flags, as Exercise reports them.
const V: u32 = 0xFF << 16;
const Z: u32 = 0xFF << 8;
const N: u32 = 0xFF;

/// FFP is made here from a single's fields, which is not how the kit makes it.
fn encode(library: u32, value: f64) -> [u32; 2] {
    let single = (value as f32).to_bits();
    match library {
        FFP if value == 0.0 => [0, 0],
        FFP => [1 << 31 | single << 8 | single >> 31 << 7 | ((single >> 23 & 0xFF) - 62), 0],
        SINGLE => [single, 0],
        _ => [(value.to_bits() >> 32) as u32, value.to_bits() as u32],
    }
}

fn decode(library: u32, bits: &[u32]) -> f64 {
    let single = match (library, bits[0]) {
        (FFP, 0) => 0,
        (FFP, ffp) => ffp >> 7 << 31 | ((ffp & 0x7F) + 62) << 23 | ffp >> 8 & 0x7F_FFFF,
        (SINGLE, single) => single,
        _ => return f64::from_bits(u64::from(bits[0]) << 32 | u64::from(bits[1])),
    };
    f32::from_bits(single).into()
}

#[test]
fn maths_agrees_with_the_hosts_library_over_random_and_edge_values() {
    // A library, an offset, D0 and D1; and then D0 and the flags.
    let exact: [(u32, i32, u32, u32, u32, u32); 11] = [
        (FFP, -96, 0x8000_0043, 0, 0x8000_0042, 0), // the root of 4
        (FFP, -96, 0x8000_00C3, 0, 0x8000_0042, V), // and of -4
        (FFP, -78, 0xC800_0047, 0, 0xFFFF_FF7F, V), // e to the 100
        (FFP, -78, 0xC800_00C7, 0, 0, Z),           // and to the -100
        (FFP, -102, 0xC000_00C1, 0, 0xBFC0_0000, N), // -1.5 to IEEE
        (FFP, -108, 0xBFC0_0000, 0, 0xC000_00C1, N), // and back
        (2, -108, 0xBFC0_0000, 0, 0xBFF8_0000, N),  // -1.5 to a double
        (3, -30, 0xBFF8_0000, 0, u32::MAX, N),      // and to an integer
        (3, -30, 0x7FE0_0000, 0, 0x7FFF_FFFF, V),   // too large for one
        (3, -36, 3, 0, 0x4008_0000, 0),             // from an integer
        (3, -42, 0xBFF8_0000, 0, u32::MAX, N),      // compared with 0
    ];
    let mut cases: Vec<[u32; 9]> =
        exact.map(|case| [case.0, case.1.cast_unsigned(), case.2, case.3, 0, 0, 0, 0, 0]).into();

    let mut random = fastrand::Rng::with_seed(1);
    let mut wanted = Vec::new();
    for library in 0..4 {
        let mut values = vec![0.0, 1.0, -1.0, 0.5, 2.0, 1e-18, 1e18, std::f64::consts::PI];
        if library != FFP {
            values.extend([-0.0, f64::INFINITY, f64::NAN, f64::MAX, 5e-324, 1e-40]);
        }
        values.extend((0..100).map(|_| (random.f64() - 0.4) * 2_f64.powi(random.i32(-8..8))));
        for &(offset, function) in if library == 3 { &BASIC[..] } else { &TRANSCENDENTAL } {
            for &x in &values {
                let [x, y] = [x, values[random.usize(..values.len())]].map(|v| encode(library, v));
                let d1 = if library > SINGLE { x[1] } else { y[0] };
                cases.push([library, offset.cast_unsigned(), x[0], d1, y[0], y[1], 0, 0, 0]);
                let x = decode(library, &x);
                wanted.push((library, offset, x, function(x, decode(library, &y))));
            }
        }
    }

    let output = exercise("maths", &[("cases", &longs(cases.as_flattened()))], "").stdout;
    let output: Vec<u32> =
        output.as_chunks().0.iter().map(|long| u32::from_be_bytes(*long)).collect();
    assert_eq!(output.len(), 9 * cases.len());
    let mut results = output.chunks(9);
    for (case, result) in exact.iter().zip(&mut results) {
        assert_eq!((result[2], result[8]), (case.4, case.5), "{case:x?}");
    }
    for (&(library, offset, x, wanted), result) in wanted.iter().zip(results) {
        let agrees = |wanted: f64, bits| {
            let found = decode(library, bits);
            let wanted = if library > SINGLE { wanted } else { f64::from(wanted as f32) };
            let epsilon = [f32::EPSILON.into(), f32::EPSILON.into(), 2.0 * f64::EPSILON, 0.0];
            let slack =
                wanted.abs() * epsilon[library as usize] + if library == FFP { 1e-19 } else { 0.0 };
            found == wanted || (found - wanted).abs() <= slack || found.is_nan() && wanted.is_nan()
        };
        let context = format!("library {library}, {offset} of {x}: {wanted}, not {result:x?}");
        let is_refused = !(..2_f64.powi(63)).contains(&wanted.abs()) || offset == -90 && x < 0.0;
        if library == FFP && is_refused {
            assert_ne!(result[8] & V, 0, "{context}");
        } else {
            assert!(agrees(wanted, &result[2..]), "{context}");
            assert!(library == 3 || offset != SINCOS || agrees(x.cos(), &result[6..]), "{context}");
        }
    }
}
