//! The interrupt controller: fourteen sources, encoded into six levels.
//!
//! A change of level takes a few colour clocks to reach the CPU, which looks at its lines only
//! once in an instruction and not at its end. So changes are kept until it has looked past them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::chipset::registers::set_or_clear;
use crate::time::Ticks;

/// From a write to `INTREQ` or `INTENA`, or a change of a pin, to the first bus cycle whose sample
/// sees it.
const LATENCY: Ticks = Ticks::slots(4);
/// A request from the chips themselves is on its way a slot before `INTREQR` shows it.
const INNER_LATENCY: Ticks = Ticks::slots(3);

/// From a pin to `INTREQR`.
const PIN_DELAY: Ticks = Ticks::slots(2);

/// The level of each source.
const LEVELS: [u8; 14] = [1, 1, 1, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6];

bitflags::bitflags! {
    /// The bits of `INTREQ` and `INTENA`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Interrupt: u16 {
        const INTEN = 1 << 14;
        const EXTER = 1 << 13;
        const DSKSYN = 1 << 12;
        const RBF = 1 << 11;
        const AUD = 0xF << 7;
        const BLIT = 1 << 6;
        const VERTB = 1 << 5;
        const COPER = 1 << 4;
        const PORTS = 1 << 3;
        const SOFT = 1 << 2;
        const DSKBLK = 1 << 1;
        const TBE = 1;
    }
}

impl Interrupt {
    /// The interrupt of one audio channel.
    pub fn audio(channel: usize) -> Self {
        Self::from_bits_retain(1 << (7 + channel))
    }

    /// The names of the sources among these bits.
    pub fn names(bits: u16) -> String {
        let names = "TBE DSKBLK SOFT PORTS COPER VERTB BLIT AUD0 AUD1 AUD2 AUD3 RBF DSKSYN EXTER";
        let set = names.split(' ').enumerate().filter(|(bit, _)| bits >> bit & 1 != 0);
        set.map(|(_, name)| name).collect::<Vec<_>>().join(" ")
    }

    fn written(self, value: u16) -> Self {
        Self::from_bits_truncate(set_or_clear(self.bits(), value))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Interrupts {
    enabled: Interrupt,
    requested: Interrupt,
    /// The sources whose pins are active, and which therefore cannot be cleared.
    held: Interrupt,
    /// The pin's request that came last, and from when it can be read.
    #[serde(default)]
    arriving: (Interrupt, Ticks),
    /// The level that the encoder gives now.
    #[serde(skip)]
    level: u8,
    /// The changes of level that the CPU has not sampled yet.
    changes: VecDeque<(Ticks, u8)>,
    sampled_level: u8,
}

impl Interrupts {
    pub fn enabled(&self) -> Interrupt {
        self.enabled
    }

    pub fn requested(&self) -> Interrupt {
        self.requested
    }

    pub fn intreqr(&self, at: Ticks) -> u16 {
        let (source, readable) = self.arriving;
        (if at < readable { self.requested - source } else { self.requested }).bits()
    }

    pub fn write_intena(&mut self, value: u16, at: Ticks) {
        self.enabled = self.enabled.written(value);
        self.encode(at + LATENCY);
    }

    pub fn write_intreq(&mut self, value: u16, at: Ticks) {
        self.requested = self.requested.written(value) | self.held;
        self.encode(at + LATENCY);
    }

    #[inline]
    pub fn request(&mut self, sources: Interrupt, at: Ticks) {
        self.raise(sources, at + INNER_LATENCY);
    }

    #[inline]
    fn raise(&mut self, sources: Interrupt, arrival: Ticks) {
        if !self.requested.contains(sources) {
            self.requested |= sources;
            self.encode(arrival);
        }
    }

    /// Follows the pin of `PORTS` or `EXTER`.
    pub fn set_pin(&mut self, source: Interrupt, active: bool, at: Ticks) {
        if active && !self.requested.contains(source) {
            self.arriving = (source, at + PIN_DELAY);
        }
        self.held.set(source, active);
        self.raise(self.held, at + LATENCY);
    }

    /// Clears both registers.
    pub fn reset(&mut self, at: Ticks) {
        (self.enabled, self.requested, self.held) = Default::default();
        self.encode(at + LATENCY);
    }

    /// Works out again what a state leaves out.
    pub fn rederive(&mut self) {
        self.level = self.changes.back().map_or(self.sampled_level, |(_, level)| *level);
    }

    fn encode(&mut self, arrival: Ticks) {
        // The master switch is also a request of level 6, if a program sets it in `INTREQ`.
        let active = (self.requested & self.enabled).bits().checked_ilog2();
        let highest = active.filter(|_| self.enabled.contains(Interrupt::INTEN));
        let level = highest.map_or(0, |bit| LEVELS[(bit as usize).min(LEVELS.len() - 1)]);
        if level != self.level {
            self.level = level;
            self.changes.push_back((arrival, level));
        }
    }

    /// Lets the CPU sample its lines `at` a moment that is no earlier than the last such.
    #[inline]
    pub fn sample(&mut self, at: Ticks) {
        while let Some((_, level)) = self.changes.pop_front_if(|(arrival, _)| *arrival <= at) {
            self.sampled_level = level;
        }
    }

    /// What the last sample found.
    #[inline]
    pub fn sampled_level(&self) -> u8 {
        self.sampled_level
    }

    /// When a sample will first find something else, as far as is known.
    #[inline]
    pub fn next_change(&self) -> Ticks {
        self.changes.front().map_or(Ticks::NEVER, |change| change.0)
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        let levels = self.changes.iter().map(|(_, level)| level);
        levels.chain([&self.sampled_level]).all(|level| *level <= 6)
    }
}
