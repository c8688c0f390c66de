//! The samples between the emulation, which makes a frame's worth at a time, and the sound device,
//! which takes them by a clock of its own.
//!
//! The two clocks never quite agree. The reservoir keeps its level by asking for slightly more or
//! fewer samples a second, and spills when that is not enough, so the delay is bounded. Where the
//! sound does break, at a pause or a spill, the step is smoothed so that it does not click.

use std::collections::VecDeque;

use lorraine_emulator::Sample;

/// The level to keep just after a frame, beyond the device's own portion: the frame itself, and
/// the time by which the next may be late.
const CUSHION_MS: usize = 34;
/// How far above that it spills.
const HEADROOM_MS: usize = 20;
/// The largest change of rate, which is a twelfth of a semitone.
const MOST_TRIM: f64 = 0.005;
/// Over about how many frames the level is averaged, and a lasting shortfall is made up.
const SMOOTHING: f64 = 32.0;
const LEARNING: f64 = 400.0;
/// In about so many milliseconds a step dies away.
const FADE_MS: f32 = 3.0;

/// After how many portions a device has proved that it works. Some are slow to start.
const PROVEN_PORTIONS: u64 = 10;
/// After how many frames without a portion a device has stalled, if it has worked and if not.
const STALL_FRAMES: u64 = 25;
const START_FRAMES: u64 = 125;

#[derive(Default)]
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
    /// How far the device's clock is taken to be off, as a part of the largest trim.
    drift: f64,
    /// Whether the next sample does not follow from the last one that was given out.
    has_break: bool,
    last: Sample,
    /// What is left of the last break's step.
    step: [f32; 2],
}

impl Reservoir {
    /// An empty one, for a device that claims this rate.
    pub fn new(rate: u32) -> Self {
        Self { rate, ..Self::default() }
    }

    /// Adds a frame's samples, and returns the rate at which to make the next.
    pub fn fill(&mut self, samples: impl Iterator<Item = Sample>) -> u32 {
        let per_ms = |ms: usize| ms * self.rate as usize / 1000;
        let mark = per_ms(CUSHION_MS) + self.portion;
        self.idle_frames += 1;
        self.samples.extend(samples);
        let is_full = self.samples.len() >= mark;
        if self.samples.len() > mark + per_ms(HEADROOM_MS) || is_full && !self.is_flowing {
            self.samples.drain(..self.samples.len() - mark);
            (self.is_flowing, self.has_break) = (true, true);
        }

        if self.is_flowing {
            let shortfall = 1.0 - self.samples.len() as f64 / mark.max(1) as f64;
            self.shortfall += (shortfall - self.shortfall) / SMOOTHING;
            self.drift = (self.drift + 8.0 * self.shortfall / LEARNING).clamp(-1.0, 1.0);
        }
        let trim = (8.0 * self.shortfall + self.drift).clamp(-1.0, 1.0) * MOST_TRIM;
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
        if self.is_flowing && self.samples.len() < count {
            (self.is_flowing, self.has_break) = (false, true);
        }
        let fade = 1.0 - 1000.0 / (FADE_MS * self.rate as f32).max(1000.0);
        (0..count).map(move |_| {
            let sample = self.samples.pop_front_if(|_| self.is_flowing).unwrap_or_default();
            if std::mem::take(&mut self.has_break) {
                self.step = [0, 1].map(|side| f32::from(self.last[side]) - f32::from(sample[side]));
            }
            self.step = self.step.map(|step| if step.abs() < 1.0 { 0.0 } else { step * fade });
            self.last = [0, 1].map(|side| (f32::from(sample[side]) + self.step[side]) as i16);
            self.last
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::speaker::PORTIONS_PER_SECOND;

    /// Plays into a device whose clock runs at `speed`, with frames that are up to 6 ms late.
    /// Returns the breaks in the sound after its start, and the longest delay in milliseconds,
    /// with the two portions that a device holds.
    fn play(rate: u32, speed: f64, minutes: u32) -> (usize, usize) {
        let (mut reservoir, portion) =
            (Reservoir::new(rate), (rate / PORTIONS_PER_SECOND) as usize);
        let (mut trimmed, mut owed, mut wanted) = (rate, 0.0, 0.0);
        let (mut breaks, mut most, mut lateness) = (0, 0, 0);
        let mut random = fastrand::Rng::with_seed(1);
        for millisecond in 0..60_000 * minutes {
            if millisecond % 20 == 0 {
                lateness = random.u32(0..=6);
            }
            if millisecond % 20 == lateness {
                owed += f64::from(trimmed) / 50.0;
                trimmed = reservoir.fill(std::iter::repeat_n([1, 1], owed as usize));
                owed = owed.fract();
                most = most.max(reservoir.samples.len());
            }
            wanted += f64::from(rate) * speed / 1000.0;
            if wanted >= portion as f64 {
                wanted -= portion as f64;
                // The samples themselves are of no interest here, and would take long.
                drop(reservoir.take(portion));
                breaks +=
                    usize::from(std::mem::take(&mut reservoir.has_break) && millisecond > 100);
                reservoir.samples.drain(..if reservoir.is_flowing { portion } else { 0 });
            }
        }
        (breaks, (most + 2 * portion) * 1000 / rate as usize)
    }

    #[test]
    fn an_hour_plays_without_a_break_and_under_60_ms_behind_at_any_rate() {
        for (rate, speed) in [(8_000, 1.0), (44_100, 0.997), (48_000, 1.003), (192_000, 0.9995)] {
            let (breaks, delay) = play(rate, speed, 60);
            assert!(breaks == 0 && delay < 60, "{breaks} breaks, {delay} ms at {rate}");
        }
    }

    #[test]
    fn the_sound_starts_and_runs_dry_without_a_click() {
        let mut reservoir = Reservoir::new(48_000);
        reservoir.fill(std::iter::repeat_n([20_000, 0], 2000));
        let heard: Vec<Sample> =
            (0..20).flat_map(|_| reservoir.take(300).collect::<Vec<_>>()).collect();
        assert!(heard.iter().any(|it| it[0] > 19_900) && heard[0][0] < 200 && heard[5999][0] == 0);
        assert!(heard.windows(2).all(|pair| pair[0][0].abs_diff(pair[1][0]) < 200));
    }

    #[test]
    fn a_device_has_longer_to_start_than_to_stall() {
        let mut reservoir = Reservoir::new(48_000);
        for (portions, frames, has_stalled) in
            [(2, 100, false), (0, 200, true), (20, 5, false), (1, 30, true)]
        {
            for _ in 0..portions {
                assert_eq!(reservoir.take(960).count(), 960);
            }
            for _ in 0..frames {
                reservoir.fill([[1, 1]; 960].into_iter());
            }
            assert_eq!(reservoir.has_stalled(), has_stalled);
        }
    }

    #[test]
    fn the_delay_is_bounded_when_the_device_is_far_too_slow_or_stops() {
        for speed in [0.9, 0.0] {
            assert!(play(48_000, speed, 1).1 < 75);
        }
    }
}
