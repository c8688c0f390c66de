//! The analogue filters between Paula and the sockets.
//!
//! The figures follow from the parts on the board, as vAmiga lists them after the ProTracker 2
//! clone:
//!
//! | Filter | Parts | Corner |
//! |---|---|---|
//! | Fixed low-pass, one pole | 360 Ω, 0.1 µF | 4421 Hz |
//! | The same in an A1200 | 680 Ω, 6800 pF | 34,419 Hz |
//! | LED low-pass, Sallen-Key | 10 kΩ twice, 6800 pF, 3900 pF | 3091 Hz, Q 0.660 |
//! | High-pass, one pole | 1390 Ω, 22.33 µF | 5.13 Hz |

use std::f64::consts::TAU;

use libm::{cos, exp, sin, sqrt};
use serde::{Deserialize, Serialize};

const FIXED_HZ: f64 = 4421.0;
const A1200_FIXED_HZ: f64 = 34_419.0;
const LED_HZ: f64 = 3091.0;
const LED_Q: f64 = 0.660;
const HIGH_PASS_HZ: f64 = 5.128;

/// Far too small to hear. It keeps silence from decaying into subnormal numbers, which are slow.
const FLOOR: f64 = 1e-20;

/// The filters of one channel.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Filters {
    level: f64,
    #[serde(skip)]
    leak: f64,
    fixed: LowPass,
    led: LowPass,
}

impl Filters {
    /// The filters at a sample rate, of an A1200 or else of the earlier models.
    pub fn new(a1200: bool, rate: f64) -> Self {
        let fixed_hz = if a1200 { A1200_FIXED_HZ } else { FIXED_HZ };
        Self {
            level: 0.0,
            leak: exp(-TAU * HIGH_PASS_HZ / rate),
            fixed: LowPass::one_pole(TAU * fixed_hz / rate),
            led: LowPass::two_poles(TAU * LED_HZ / rate, LED_Q),
        }
    }

    /// These filters, holding the charge of others.
    pub fn charged_as(self, other: Self) -> Self {
        let charged =
            |own: LowPass, LowPass { input, outputs, .. }| LowPass { input, outputs, ..own };
        let (fixed, led) = (charged(self.fixed, other.fixed), charged(self.led, other.led));
        Self { level: other.level, fixed, led, ..self }
    }

    /// The next output, given how much the input rose since the last.
    pub fn next(&mut self, rise: f32, led_filter: bool) -> i16 {
        // A running sum that leaks is the sum and the high-pass filter in one.
        self.level = self.level * self.leak + (f64::from(rise) + FLOOR);
        let bright = self.fixed.next(self.level);
        let muffled = self.led.next(bright);
        let value = if led_filter { muffled } else { bright };
        (value + 0.5_f64.copysign(value)) as i16
    }
}

/// An analogue low-pass filter in samples. Frequencies are in radians a sample.
///
/// The poles are the analogue ones. One zero then makes the gain exact at 0 and at
/// [`Self::MATCHED`], and close in between; the bilinear transform would dull the treble.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct LowPass {
    #[serde(skip)]
    forward: [f64; 2],
    #[serde(skip)]
    back: [f64; 2],
    input: f64,
    outputs: [f64; 2],
}

impl LowPass {
    const MATCHED: f64 = TAU / 4.0;

    fn one_pole(corner: f64) -> Self {
        let x = Self::MATCHED / corner;
        Self::new([exp(-corner), 0.0], 1.0 / (1.0 + x * x))
    }

    fn two_poles(corner: f64, q: f64) -> Self {
        let damping = 0.5 / q;
        let radius = exp(-damping * corner);
        let angle = corner * sqrt(1.0 - damping * damping);
        let x = Self::MATCHED / corner;
        let power = 1.0 / ((1.0 - x * x) * (1.0 - x * x) + (x / q) * (x / q));
        Self::new([2.0 * radius * cos(angle), -radius * radius], power)
    }

    /// The filter with this feedback whose squared gain at the matched frequency is `power`.
    fn new(back: [f64; 2], power: f64) -> Self {
        let w = Self::MATCHED;
        let real = 1.0 - back[0] * cos(w) - back[1] * cos(2.0 * w);
        let imaginary = back[0] * sin(w) + back[1] * sin(2.0 * w);
        let wanted = power * (real * real + imaginary * imaginary);
        // The zero's squared gain is sum² cos²(w/2) + difference² sin²(w/2).
        let sum = 1.0 - back[0] - back[1];
        let cos_squared = (1.0 + cos(w)) / 2.0;
        let difference = sqrt(((wanted - sum * sum * cos_squared) / (1.0 - cos_squared)).max(0.0));
        Self {
            forward: [(sum + difference) / 2.0, (sum - difference) / 2.0],
            back,
            input: 0.0,
            outputs: [0.0; 2],
        }
    }

    fn next(&mut self, input: f64) -> f64 {
        let output = self.forward[0] * input
            + self.forward[1] * self.input
            + self.back[1] * self.outputs[1]
            + self.back[0] * self.outputs[0];
        (self.input, self.outputs) = (input, [output, self.outputs[0]]);
        output
    }
}
