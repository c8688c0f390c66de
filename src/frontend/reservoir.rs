//! The samples between the emulation, which makes a frame's worth at a time, and the sound device,
//! which takes them by a clock of its own.
//!
//! The two clocks never quite agree. The reservoir keeps its level by asking for slightly more or
//! fewer samples a second, and spills when that is not enough, so the delay is bounded.

use std::collections::VecDeque;

use crate::sound::Sample;

/// The level to keep just after a frame, beyond the device's own portion: two frames.
const CUSHION_MS: usize = 40;
/// How far above that it spills.
const HEADROOM_MS: usize = 60;
/// The largest change of rate, which is a twelfth of a semitone.
const MOST_TRIM: f64 = 0.005;
/// Over about how many frames the level is averaged.
const SMOOTHING: f64 = 32.0;

/// After how many portions a device has proved that it works. Some are slow to start.
const PROVEN_PORTIONS: u64 = 10;
/// After how many frames without a portion a device has stalled, if it has worked and if not.
const STALL_FRAMES: u64 = 25;
const START_FRAMES: u64 = 125;

pub struct Reservoir {
    rate: u32,
    samples: VecDeque<Sample>,
    /// How many samples the device last took at once.
    portion: usize,
    /// How many portions it has taken.
    portions: u64,
    /// How many frames have come since the last.
    idle_frames: u64,
    /// False while it fills, at the start and after running dry.
    is_flowing: bool,
    /// How far the level has lately been below its mark, as a part of that.
    shortfall: f64,
}

impl Reservoir {
    /// An empty one, for a device that claims this rate.
    pub fn new(rate: u32) -> Self {
        Self {
            rate,
            samples: VecDeque::new(),
            portion: 0,
            portions: 0,
            idle_frames: 0,
            is_flowing: false,
            shortfall: 0.0,
        }
    }

    /// Adds a frame's samples, and returns the rate at which to make the next.
    pub fn fill(&mut self, samples: &[Sample]) -> u32 {
        let per_ms = |ms: usize| ms * self.rate as usize / 1000;
        let mark = per_ms(CUSHION_MS) + self.portion;
        self.idle_frames += 1;
        self.samples.extend(samples);
        if self.samples.len() > mark + per_ms(HEADROOM_MS) {
            self.samples.drain(..self.samples.len() - mark);
        }
        self.is_flowing |= self.samples.len() >= mark;

        let shortfall = 1.0 - self.samples.len() as f64 / mark.max(1) as f64;
        self.shortfall += (shortfall - self.shortfall) / SMOOTHING;
        let trim = (self.shortfall * 4.0).clamp(-1.0, 1.0) * MOST_TRIM;
        (f64::from(self.rate) * (1.0 + trim)).round() as u32
    }

    /// Whether the device no longer takes samples.
    pub fn has_stalled(&self) -> bool {
        self.idle_frames
            > if self.portions >= PROVEN_PORTIONS { STALL_FRAMES } else { START_FRAMES }
    }

    /// The next samples for the device, with silence for those that are not there.
    pub fn take(&mut self, count: usize) -> impl Iterator<Item = Sample> {
        (self.portion, self.portions, self.idle_frames) = (count, self.portions + 1, 0);
        self.is_flowing &= self.samples.len() >= count;
        let given = if self.is_flowing { count } else { 0 };
        self.samples.drain(..given).chain(std::iter::repeat([0; 2])).take(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: u32 = 48_000;

    /// Plays ten minutes into a device whose clock runs at `speed`. Returns the breaks in the sound
    /// after its start, and the longest delay in milliseconds.
    fn play(speed: f64, portion: usize) -> (usize, usize) {
        let mut reservoir = Reservoir::new(RATE);
        let (mut rate, mut owed, mut wanted) = (RATE, 0.0, 0.0);
        let (mut made, mut heard, mut breaks, mut most) = (0, 0, 0, 0);
        let after = |count: i16| count % 30_000 + 1;
        for millisecond in 0..600_000 {
            if millisecond % 20 == 0 {
                owed += f64::from(rate) / 50.0;
                let number = |_| {
                    made = after(made);
                    [made, 0]
                };
                let samples: Vec<Sample> = (0..owed as usize).map(number).collect();
                owed = owed.fract();
                rate = reservoir.fill(&samples);
                most = most.max(reservoir.samples.len());
            }
            wanted += f64::from(RATE) * speed / 1000.0;
            if wanted >= portion as f64 {
                wanted -= portion as f64;
                for [value, _] in reservoir.take(portion) {
                    breaks += usize::from(heard != 0 && value != after(heard));
                    heard = value;
                }
            }
        }
        (breaks, most * 1000 / RATE as usize)
    }

    #[test]
    fn a_device_that_is_slightly_fast_or_slow_plays_without_a_break() {
        for (speed, portion) in [(0.997, 480), (1.0, 64), (0.997, 960), (1.003, 1024)] {
            let (breaks, delay) = play(speed, portion);
            assert!(breaks == 0 && delay < 85, "{breaks} breaks, {delay} ms at {speed}");
        }
    }

    #[test]
    fn a_device_has_longer_to_start_than_to_stall() {
        let mut reservoir = Reservoir::new(RATE);
        for (portions, frames, has_stalled) in
            [(2, 100, false), (0, 200, true), (20, 5, false), (1, 30, true)]
        {
            for _ in 0..portions {
                assert_eq!(reservoir.take(960).count(), 960);
            }
            for _ in 0..frames {
                reservoir.fill(&[[1, 1]; 960]);
            }
            assert_eq!(reservoir.has_stalled(), has_stalled);
        }
    }

    #[test]
    fn the_delay_is_bounded_when_the_device_is_far_too_slow_or_stops() {
        for speed in [0.9, 0.0] {
            assert!(play(speed, 480).1 <= CUSHION_MS + HEADROOM_MS + 10);
        }
    }
}
