//! Band-limited steps.
//!
//! A step that has passed an ideal low-pass filter rises over a few samples. The buffers here hold
//! the rise *in* each sample, so that a step touches only those few, and the signal is the running
//! sum.

use std::f64::consts::PI;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// How many samples a step is spread over.
pub const TAPS: usize = 32;
/// How many positions within a sample are tabulated. The rest are interpolated.
const PHASES: usize = 256;
/// The shape of a Kaiser window whose stop band is about 90 dB down.
const KAISER_BETA: f64 = 9.0;
/// The filter's edge as a part of the sample rate, set so that the stop band begins at a half.
const CUTOFF: f64 = 0.405;

/// The rises of a unit step at each position, from the start of a sample to its end.
static SHAPES: LazyLock<Vec<[f32; TAPS]>> = LazyLock::new(|| {
    let mut step = vec![0.0];
    for point in 0..(TAPS - 1) * PHASES {
        let across = (point as f64 + 0.5) / ((TAPS - 1) * PHASES) as f64;
        step.push(step[point] + impulse(2.0 * across - 1.0));
    }
    let last = step.len() - 1;
    let height = |tap: usize, phase| step[(tap * PHASES).saturating_sub(phase).min(last)];
    let rise = |tap, phase| ((height(tap + 1, phase) - height(tap, phase)) / step[last]) as f32;
    (0..=PHASES).map(|phase| std::array::from_fn(|tap| rise(tap, phase))).collect()
});

/// A windowed sinc, for `x` between -1 and 1 but not 0.
fn impulse(x: f64) -> f64 {
    let angle = PI * CUTOFF * (TAPS - 1) as f64 * x;
    libm::sin(angle) / angle * bessel_i0(KAISER_BETA * libm::sqrt(1.0 - x * x))
}

fn bessel_i0(x: f64) -> f64 {
    let (mut sum, mut term) = (1.0, 1.0);
    for k in 1..25 {
        term *= x / f64::from(2 * k);
        sum += term * term;
    }
    sum
}

/// The rises in the coming samples of the left and the right channel.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Steps([Vec<f32>; 2]);

impl Steps {
    /// Makes room for steps in the samples up to and including `last`.
    pub fn reserve(&mut self, last: usize) {
        self.0.iter_mut().for_each(|rises| rises.resize(last + TAPS, 0.0));
    }

    /// Adds a step in each channel, a `fraction` of the way through a sample.
    pub fn add(&mut self, sample: usize, fraction: f32, heights: [f32; 2]) {
        let position = fraction * PHASES as f32;
        let phase = (position as usize).min(PHASES - 1);
        let (early, late) = (SHAPES[phase], SHAPES[phase + 1]);
        for (rises, height) in self.0.iter_mut().zip(heights) {
            if height != 0.0 {
                let late_part = height * (position - phase as f32);
                let early_part = height - late_part;
                for (tap, rise) in rises[sample..][..TAPS].iter_mut().enumerate() {
                    *rise += early[tap] * early_part + late[tap] * late_part;
                }
            }
        }
    }

    /// Removes the first samples, which no later step can reach.
    pub fn take(&mut self, count: usize) -> impl Iterator<Item = [f32; 2]> {
        let [left, right] = &mut self.0;
        left.drain(..count).zip(right.drain(..count)).map(Into::into)
    }

    /// Whether no step is under way.
    pub fn is_flat(&self) -> bool {
        self.0.iter().flatten().all(|rise| *rise == 0.0)
    }
}
