//! A blit whose slots are counted as they pass, and whose words are moved later, in bulk.
//!
//! In the middle of a blit, which slots it takes does not depend on its words. The rest of it can
//! only be seen in four ways, and the steps that are owed are *settled* before each:
//!
//! 1. Memory that it may write is read, or memory that it may reach is written. Bitplane fetches
//!    are late themselves, so a blit is not put off if this line's can meet what it writes, and it
//!    is settled before their pointers or their plan change.
//! 2. One of its registers is written, or `BZERO` is read while that can change. Its DMA is switched
//!    off, after which the CPU's reads take no heed of it.
//! 3. A register is read that gives the last word on the bus.
//! 4. The host looks at the machine.

use std::ops::Range;

use super::board::Board;
use super::lookahead::{LateBlit, Reach, WORDS_IN_REACH};
use super::slots::CPU_PATIENCE;
use crate::chipset::agnus::blitter::Port;
use crate::chipset::agnus::blitter::bulk::{Forecast, Rhythm};
use crate::chipset::registers::Dmacon;
use crate::time::Ticks;

/// Fewer steps are not worth putting off.
const FEWEST_STEPS: usize = 12;
/// An access that is checked by one word may take so many more on either side.
const MARGIN: u32 = 4;

/// So many slots at the end of a run are counted one by one. That is enough to know whether the blitter
/// had the bus in the last one, which is all that a program can tell of when it had.
const SINGLY: usize = 4;

/// How far the steps of a blit that is put off have been counted.
#[derive(Clone, Copy)]
pub struct BlitCount {
    /// The next slot.
    pub at: Ticks,
    rhythm: Rhythm,
    pub steps_left: usize,
    last_use: Ticks,
}

/// The blitter's way to chip RAM, when nothing else has a claim on what it reaches.
struct BulkPort<'a> {
    /// All that DMA reaches, which is a power of two.
    words: &'a mut [u16],
    /// What the last step that took the bus has put on it.
    last_word: Option<u16>,
}

impl BulkPort<'_> {
    #[inline(always)]
    fn word(&mut self, address: u32) -> &mut u16 {
        &mut self.words[(address as usize / 2) & (self.words.len() - 1)]
    }
}

impl Port for BulkPort<'_> {
    #[inline(always)]
    fn read(&mut self, address: u32) -> u16 {
        let word = *self.word(address);
        *self.last_word.insert(word)
    }

    #[inline(always)]
    fn write(&mut self, address: u32, value: u16) {
        *self.word(address) = value;
        self.last_word = Some(value);
    }

    #[inline(always)]
    fn waste(&mut self) {
        self.last_word = None;
    }

    fn interrupt(&mut self) {}
}

impl Board {
    /// Starts to put off the steps of a blit that is in rhythm, or else gives up for this line.
    #[inline(never)]
    pub fn put_off_blit(&mut self) {
        let Forecast { rhythm, steps, reaches } = self.agnus.blitter.forecast();
        let mask = self.memory.chip_index(!0) as u32;
        let in_words = |Range { start, end }: Range<u32>| Reach {
            first: (start / 2).wrapping_sub(MARGIN),
            words: end.wrapping_sub(start) / 2 + 2 * MARGIN,
            mask,
        };
        let [c, b, a, written] = reaches.map(|reach| reach.map(in_words).unwrap_or_default());
        self.lookahead.blit = if steps >= FEWEST_STEPS && !self.planes_can_meet(written) {
            let (last_use, read) = (Ticks(0), [a, b, c]);
            LateBlit { steps, steps_left: steps, rhythm, last_use, written, read, may_try: true }
        } else {
            LateBlit::default()
        };
    }

    fn planes_can_meet(&self, written: Reach) -> bool {
        let plan = &self.lookahead.plans.current;
        let first = written.first.wrapping_sub(WORDS_IN_REACH);
        let near = Reach { first, words: written.words + WORDS_IN_REACH, ..written };
        let mut pointers = self.agnus.bitplanes.pointers.iter().take(plan.planes);
        self.lookahead.next_fetch != Ticks::NEVER
            && written.words != 0
            && (plan.reads_afar || pointers.any(|it| near.has(it.0 as usize / 2)))
    }

    /// Takes the steps that are owed, and lets the next ones be put off anew.
    #[inline(always)]
    pub fn settle_blit(&mut self) {
        if self.lookahead.blit.steps != 0 {
            self.take_owed_steps();
        }
        self.lookahead.blit.may_try = true;
    }

    #[inline(never)]
    fn take_owed_steps(&mut self) {
        let LateBlit { steps, steps_left, last_use, .. } = self.lookahead.blit;
        self.lookahead.blit = LateBlit::default();
        let mut port = BulkPort { words: self.memory.in_reach_of_dma(), last_word: None };
        self.agnus.blitter.run_steps(steps - steps_left, &mut port);
        if let Some(word) = port.last_word.filter(|_| last_use > self.last_dma.0) {
            self.last_dma = (last_use, word);
        }
    }

    /// Before anyone but the bitplanes reads a word of chip RAM.
    #[inline(always)]
    pub fn before_chip_read(&mut self, index: usize) {
        if self.lookahead.blit.written.has(index) {
            self.settle_blit();
        }
    }

    /// Before anyone else writes one.
    #[inline(always)]
    pub fn settle_blit_near(&mut self, index: usize) {
        let LateBlit { steps, written, read, .. } = &self.lookahead.blit;
        if *steps != 0 && (written.has(index) || read.iter().any(|reach| reach.has(index))) {
            self.settle_blit();
        }
    }

    /// Counts a step in the slot `at`, and says whether it takes the bus.
    #[inline(always)]
    pub fn count_blit_step(&mut self, at: Ticks) -> bool {
        let blit = &mut self.lookahead.blit;
        let uses_bus = blit.rhythm.beat();
        if uses_bus {
            blit.last_use = at;
        }
        blit.steps_left -= 1;
        if blit.steps_left == 0 {
            self.settle_blit();
        }
        uses_bus
    }

    /// Counts the steps of quiet slots before `end`. Stops, and says so, after one from `cpu_asks`
    /// on that is left free.
    #[inline(always)]
    pub fn count_blit_steps(&mut self, end: Ticks, cpu_asks: Ticks) -> bool {
        let mut count = self.blit_count();
        let is_free = self.count_on(&mut count, end, cpu_asks);
        self.adopt_blit_count(count);
        is_free
    }

    #[inline(always)]
    pub fn blit_count(&self) -> BlitCount {
        let LateBlit { rhythm, steps_left, last_use, .. } = self.lookahead.blit;
        BlitCount { at: self.slot, rhythm, steps_left, last_use }
    }

    #[inline(always)]
    pub fn adopt_blit_count(&mut self, count: BlitCount) {
        let blit = &mut self.lookahead.blit;
        BlitCount {
            at: self.slot,
            rhythm: blit.rhythm,
            steps_left: blit.steps_left,
            last_use: blit.last_use,
        } = count;
        if count.steps_left == 0 {
            self.settle_blit();
        }
    }

    /// What [`Self::count_blit_steps`] does, to a count that the board need not adopt.
    #[inline(always)]
    pub fn count_on(&self, count: &mut BlitCount, end: Ticks, cpu_asks: Ticks) -> bool {
        let has_priority = self.agnus.dmacon.contains(Dmacon::BLTPRI);
        let yields_at =
            if has_priority { Ticks::NEVER } else { cpu_asks + Ticks::slots(CPU_PATIENCE) };
        let (plan, beam) = (&self.lookahead.plans.current, &self.agnus.beam);
        let mut slot = beam.slot_at(count.at);

        // Where the CPU cannot get a slot they are counted at once, but for the last few.
        let shut_until =
            if has_priority && count.rhythm.has_no_gap() { end } else { end.min(cpu_asks) };
        if count.at + Ticks::slots(2 * SINGLY) < shut_until
            && let stop = beam.slot_at(shut_until) - SINGLY
            && let steps = plan.free_among(slot..stop)
            && steps + SINGLY < count.steps_left
        {
            count.rhythm.skip(steps);
            (count.at, count.steps_left, slot) =
                (beam.time_of(stop), count.steps_left - steps, stop);
        }
        loop {
            let at = count.at;
            let is_free = plan.wait(slot) == 0
                && (at >= yields_at || {
                    count.steps_left -= 1;
                    let uses_bus = count.rhythm.beat();
                    if uses_bus {
                        count.last_use = at;
                    }
                    !uses_bus && at >= cpu_asks
                });
            (count.at, slot) = (at + Ticks::COLOUR_CLOCK, slot + 1);
            if is_free || count.at >= end || count.steps_left == 0 {
                return is_free;
            }
        }
    }
}
