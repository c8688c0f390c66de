//! What the fast stepper knows of the slots ahead, and the bitplane fetches that it has put off.
//! The arguments for both are in `fast` and `settling`.

use super::memory::Memory;
use crate::chipset::agnus::bitplanes::{Bitplanes, Fetch};
use crate::chipset::agnus::blitter::Port;
use crate::chipset::agnus::blitter::bulk::Rhythm;
use crate::chipset::agnus::plan::{Plans, Rounds};
use crate::chipset::denise::Denise;
use crate::time::Ticks;

/// A plane's pointer moves by fewer words than this in a line, modulos apart.
pub const WORDS_IN_REACH: u32 = 128;

const LAST_PLAIN_REFRESH: u8 = 5;

/// Some words of chip RAM, which may wrap round at its end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
    pub first: u32,
    pub words: u32,
    /// The bits of a word's number that count.
    pub mask: u32,
}

impl Reach {
    #[inline(always)]
    pub fn has(&self, index: usize) -> bool {
        (index as u32).wrapping_sub(self.first) & self.mask < self.words
    }
}

/// The steps of a blit that are being put off: see `late_blit`.
#[derive(Clone, Copy, Debug, Default)]
pub struct LateBlit {
    /// How many may be, which is 0 if none is, and how many of those have not had their slot yet.
    pub steps: usize,
    pub steps_left: usize,
    pub rhythm: Rhythm,
    /// When one last took the bus.
    pub last_use: Ticks,
    pub written: Reach,
    pub read: [Reach; 3],
    /// Whether to try again at the next word.
    pub may_try: bool,
}

/// What the fast stepper knows of the slots ahead. The reference stepper leaves it empty.
#[derive(Clone, Debug)]
pub struct Lookahead {
    pub plans: Plans,
    /// How many of the plan's fetches have been done.
    pub settled: usize,
    /// When the next of them was or is due.
    pub next_fetch: Ticks,
    /// The first slot that is not quiet.
    pub quiet_until: Ticks,
    /// The first that would not be quiet even without the Copper.
    pub next_appointment: Ticks,
    pub blitter_runs: bool,
    pub blit: LateBlit,
    /// Until then the CPU has only refresh and bitplanes to contend with.
    pub uncontended_until: Ticks,
}

impl Default for Lookahead {
    fn default() -> Self {
        Self {
            plans: Plans::default(),
            settled: 0,
            next_fetch: Ticks::NEVER,
            quiet_until: Ticks(0),
            next_appointment: Ticks(0),
            blitter_runs: false,
            blit: LateBlit::default(),
            uncontended_until: Ticks(0),
        }
    }
}

impl Lookahead {
    pub fn set_settled(&mut self, settled: usize, line_start: Ticks) {
        let next = self.plans.current.fetches.get(settled);
        self.next_fetch =
            next.map_or(Ticks::NEVER, |fetch| line_start + Ticks::slots(fetch.slot.into()));
        self.settled = settled;
    }
}

/// The parts that a bitplane fetch touches.
pub struct Display<'a> {
    pub memory: &'a mut Memory,
    pub bitplanes: &'a mut Bitplanes,
    pub denise: &'a mut Denise,
    pub lookahead: &'a mut Lookahead,
    pub line_start: Ticks,
}

impl Display<'_> {
    #[inline(always)]
    pub fn fetch(&mut self, fetch: Fetch) {
        let at = self.line_start + Ticks::slots(fetch.slot.into());
        let address = match fetch.meets_refresh {
            false => self.bitplanes.address(fetch, at),
            true => self.bitplanes.address_in_conflict(fetch, at),
        };
        // The last slot carries the line's strobe, and the two registers' numbers spoil each other.
        if fetch.meets_refresh && fetch.slot > LAST_PLAIN_REFRESH {
            return;
        }
        self.denise.write_plane(
            fetch.plane.into(),
            self.memory.fetch(address, self.bitplanes.words()),
            at,
        );
    }

    /// Does the fetches of the slots before `end`.
    #[inline(never)]
    pub fn settle(&mut self, end: Ticks) {
        let end = (end - self.line_start).0 / Ticks::COLOUR_CLOCK.0;
        let mut settled = self.lookahead.settled;
        while let Some(&fetch) = self.lookahead.plans.current.fetches.get(settled)
            && u64::from(fetch.slot) < end
        {
            settled += self.stream(settled, end as usize).unwrap_or_else(|| {
                self.fetch(fetch);
                1
            });
        }
        self.lookahead.set_settled(settled, self.line_start);
    }

    /// If the fetch with this number begins whole rounds that end before the slot `end`, and Denise
    /// can take them as a stream, does them all and says how many fetches those were.
    #[inline(always)]
    fn stream(&mut self, number: usize, end: usize) -> Option<usize> {
        let plan = &self.lookahead.plans.current;
        let Rounds { first, end: last, planes, period } = plan.rounds;
        let is_start = (first..last).contains(&number) && number + 2 * planes <= last;
        (is_start && (number == first || plan.fetches[number - 1].plane == 0)).then_some(())?;
        let latch = usize::from(plan.fetches[number + planes - 1].slot);
        let rounds =
            (end.checked_sub(latch + 1 + period)? / period + 2).min((last - number) / planes);
        let (words, at) = (self.bitplanes.words(), self.line_start + Ticks::slots(latch));
        self.denise.takes_stream(planes, words, Ticks::slots(period), at).then_some(())?;
        let mut runs: [&[u16]; 8] = [&[]; 8];
        for (run, pointer) in runs.iter_mut().zip(self.bitplanes.pointers).take(planes) {
            *run = self.memory.run_of(pointer.0, rounds * words, words)?;
        }
        self.denise.write_stream(runs.into_iter().take(planes), at);
        self.bitplanes.skip(planes, (rounds - 1) * words);
        for &fetch in &plan.fetches[number + (rounds - 1) * planes..][..planes] {
            self.bitplanes.address(fetch, self.line_start + Ticks::slots(fetch.slot.into()));
        }
        Some(rounds * planes)
    }

    /// Settles the fetches that might read a word of chip RAM which is about to change.
    #[inline(always)]
    pub fn before_write(&mut self, index: usize, at: Ticks) {
        if self.lookahead.next_fetch < at {
            let mask = self.memory.chip_index(!0) as u32;
            let in_reach =
                |address: u32| (index as u32).wrapping_sub(address / 2) & mask < WORDS_IN_REACH;
            let read_soon = self
                .bitplanes
                .pointers
                .iter()
                .fold(false, |any, pointer| any | in_reach(pointer.0));
            if read_soon || self.lookahead.plans.current.reads_afar {
                self.settle(at);
            }
        }
    }
}

/// The blitter's way to chip RAM, in the slot `at`.
pub struct BlitterPort<'a> {
    pub display: Display<'a>,
    pub last_dma: &'a mut (Ticks, u16),
    pub at: Ticks,
    pub interrupted: bool,
}

impl Port for BlitterPort<'_> {
    #[inline(always)]
    fn read(&mut self, address: u32) -> u16 {
        let memory = &self.display.memory;
        *self.last_dma = (self.at, memory.word(memory.chip_index(address)));
        self.last_dma.1
    }

    #[inline(always)]
    fn write(&mut self, address: u32, value: u16) {
        let index = self.display.memory.chip_index(address);
        self.display.before_write(index, self.at);
        self.display.memory.store(index, value, !0);
        *self.last_dma = (self.at, value);
    }

    #[inline(always)]
    fn interrupt(&mut self) {
        self.interrupted = true;
    }
}

/// Borrows a [`Display`] from a board, and leaves the board's other parts free.
macro_rules! display {
    ($board:expr) => {
        $crate::machine::lookahead::Display {
            memory: &mut $board.memory,
            bitplanes: &mut $board.agnus.bitplanes,
            denise: &mut $board.denise,
            lookahead: &mut $board.lookahead,
            line_start: $board.agnus.beam.line_start,
        }
    };
}

pub(super) use display;
