//! From Paula's levels to samples.
//!
//! Paula's output is a staircase whose steps fall anywhere in time. Sampling it would fold its
//! harmonics back as false tones, so each step is replaced by a band-limited one (`steps`), and the
//! result goes through the model's analogue filters (`filters`).
//!
//! Every host gives the same bytes: the only arithmetic is what IEEE 754 defines exactly, and
//! `libm` for the tables.

mod filters;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use filters::Filters;
use serde::{Deserialize, Serialize};
use steps::{Steps, TAPS};

use crate::chipset::Chipset;
use crate::chipset::paula::SoundLevel;
use crate::time::{Ticks, Video};

/// The left and the right value at one moment, in Paula's units: a sample times its volume.
pub type Sample = [i16; 2];

/// Turns levels into samples, which lag by half of [`TAPS`].
#[derive(Clone, Serialize, Deserialize)]
pub struct Synthesiser {
    #[serde(skip)]
    ticks_per_second: u64,
    #[serde(skip)]
    rate: u64,
    /// The moment up to which samples have been made.
    done: Ticks,
    /// How far that moment is into the next sample, which is `ticks_per_second` long.
    phase: u64,
    level: SoundLevel,
    steps: Steps,
    /// At which of the coming samples the LED filter is switched, and to what.
    switches: VecDeque<(usize, bool)>,
    led_filter: bool,
    filters: [Filters; 2],
    #[serde(skip)]
    samples: Vec<Sample>,
}

impl Synthesiser {
    /// Starts in silence at `now`, to make `rate` samples a second.
    pub fn new(chipset: Chipset, video: Video, rate: u32, now: Ticks) -> Self {
        Self {
            ticks_per_second: video.ticks_per_second(),
            rate: rate.into(),
            done: now,
            phase: 0,
            level: SoundLevel::default(),
            steps: Steps::default(),
            switches: VecDeque::new(),
            led_filter: false,
            filters: [Filters::new(chipset == Chipset::Aga, rate.into()); 2],
            samples: Vec::new(),
        }
    }

    /// Goes on from another moment, as though no time lay between.
    pub fn jump_to(&mut self, now: Ticks) {
        self.done = now;
    }

    /// One from a state, completed from a new one for the same machine and moment, if it fits that.
    pub fn rederived(self, new: Self) -> Option<Self> {
        let Self { ticks_per_second, rate, done, filters: [fresh, _], .. } = new;
        let filters = self.filters.map(|stored| fresh.charged_as(stored));
        let is_possible = self.done == done
            && self.phase < ticks_per_second
            && self.switches.iter().is_sorted_by_key(|(at, _)| at);
        is_possible.then_some(Self { ticks_per_second, rate, filters, ..self })
    }

    /// Follows a device whose clock is a little off. The filters keep their first rate.
    pub fn trim_rate(&mut self, rate: u32) {
        self.rate = rate.into();
    }

    /// The samples up to `now`, given the changes since the last call.
    pub fn render(&mut self, levels: &[SoundLevel], now: Ticks) -> &[Sample] {
        let (count, phase) = self.position(now);
        if levels.is_empty()
            && let Some(sample) = self.settled_sample()
        {
            self.samples.clear();
            self.samples.resize(count, sample);
            (self.done, self.phase) = (now, phase);
            return &self.samples;
        }
        self.steps.reserve(count);
        for &level in levels {
            self.step_to(level, now);
        }

        self.samples.clear();
        for (index, [left, right]) in self.steps.take(count).enumerate() {
            while let Some((_, on)) = self.switches.pop_front_if(|(at, _)| *at <= index) {
                self.led_filter = on;
            }
            self.samples.push([
                self.filters[0].next(left, self.led_filter),
                self.filters[1].next(right, self.led_filter),
            ]);
        }
        self.switches.iter_mut().for_each(|(at, _)| *at -= count);
        (self.done, self.phase) = (now, phase);
        &self.samples
    }

    /// In silence the filters come to where a sample leaves them as they were, and so do all that follow.
    fn settled_sample(&self) -> Option<Sample> {
        let mut filters = self.filters;
        let sample = filters.each_mut().map(|filter| filter.next(0.0, self.led_filter));
        (filters == self.filters && self.switches.is_empty() && self.steps.is_flat())
            .then_some(sample)
    }

    fn step_to(&mut self, level: SoundLevel, now: Ticks) {
        let (index, phase) = self.position(level.at.min(now));
        let heights = [
            f32::from(level.left) - f32::from(self.level.left),
            f32::from(level.right) - f32::from(self.level.right),
        ];
        self.steps.add(index, phase as f32 / self.ticks_per_second as f32, heights);
        if level.led_filter != self.level.led_filter {
            self.switches.push_back((index + TAPS / 2, level.led_filter));
        }
        self.level = level;
    }

    /// In which of the coming samples a moment falls, and how far into it.
    fn position(&self, at: Ticks) -> (usize, u64) {
        let phase = self.phase + at.0.saturating_sub(self.done.0) * self.rate;
        ((phase / self.ticks_per_second) as usize, phase % self.ticks_per_second)
    }
}
