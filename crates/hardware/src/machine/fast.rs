//! The fast stepper. It gives the same machine as running every slot, by three arguments.
//!
//! 1. A slot is *quiet* if no event is due in it, the Copper cannot act in it, and no disk, audio
//!    or sprite channel wants it. In a quiet slot only refresh, bitplanes and the blitter matter,
//!    and the line's plan knows the first two. So a run of quiet slots is a loop over the
//!    blitter, or nothing at all.
//! 2. A bitplane fetch only reads a word and hands it to Denise with its time. It can be done
//!    late, provided that it is *settled* before that word, a pointer, a modulo or the plan
//!    changes, and before Denise takes a word whose order matters or gives a result.
//! 3. Only the end of a blit can request an interrupt in a quiet slot. Up to the first slot that
//!    is not quiet, and the earliest end of the blit, the CPU need not look at the chips.

use super::Stepping;
use super::board::Board;
use super::pipeline::Effect;
use super::slots::{BlitterPort, CPU_PATIENCE, Display, LONGEST_WAIT, display};
use crate::chipset::agnus::Agnus;
use crate::chipset::agnus::bitplanes::Sequencer;
use crate::chipset::agnus::plan::{Plans, Rounds};
use crate::chipset::registers::Dmacon;
use crate::time::Ticks;

/// A plane's pointer moves by fewer words than this in a line, modulos apart.
const WORDS_IN_REACH: u32 = 128;

/// What the fast stepper knows of the slots ahead. The reference stepper leaves it empty.
#[derive(Clone, Debug)]
pub struct Lookahead {
    plans: Plans,
    /// How many of the plan's fetches have been done.
    settled: usize,
    /// When the next of them was or is due.
    next_fetch: Ticks,
    /// The first slot that is not quiet.
    quiet_until: Ticks,
    /// Until then the CPU has only refresh and bitplanes to contend with.
    uncontended_until: Ticks,
}

impl Default for Lookahead {
    fn default() -> Self {
        Self {
            plans: Plans::default(),
            settled: 0,
            next_fetch: Ticks::NEVER,
            quiet_until: Ticks(0),
            uncontended_until: Ticks(0),
        }
    }
}

impl Lookahead {
    fn set_settled(&mut self, settled: usize, line_start: Ticks) {
        let next = self.plans.current.fetches.get(settled);
        self.next_fetch =
            next.map_or(Ticks::NEVER, |fetch| line_start + Ticks::slots(fetch.slot.into()));
        self.settled = settled;
    }
}

impl Display<'_> {
    /// Does the fetches of the slots before `end`.
    #[inline(never)]
    fn settle(&mut self, end: Ticks) {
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
            if read_soon || self.lookahead.plans.current.fetches_after_modulo {
                self.settle(at);
            }
        }
    }
}

impl Board {
    /// Does the bitplane fetches of the slots before `end`.
    #[inline]
    pub fn settle_bitplanes(&mut self, end: Ticks) {
        if self.lookahead.next_fetch < end {
            display!(self).settle(end);
        }
    }

    #[inline(always)]
    pub fn before_chip_write(&mut self, index: usize, at: Ticks) {
        display!(self).before_write(index, at);
    }

    /// Lets `change` alter the bitplane sequencer, or start a line, just before the slot `at`.
    #[inline]
    pub fn replan(&mut self, at: Ticks, change: impl FnOnce(&mut Agnus)) {
        if self.config.stepping == Stepping::Fast {
            self.settle_bitplanes(at);
            let slot = self.agnus.beam.slot_at(at);
            self.agnus.bitplanes.sequencer = self.lookahead.plans.current.sequencer_before(slot);
        }
        let before = (self.agnus.bitplanes.sequencer, self.agnus.beam.line_start);
        change(&mut self.agnus);
        if before != (self.agnus.bitplanes.sequencer, self.agnus.beam.line_start) {
            self.plan_from(at);
        }
    }

    /// Plans the line from the slot `at`, which finds the sequencer as it is now.
    pub fn plan_from(&mut self, at: Ticks) {
        if self.config.stepping == Stepping::Fast {
            let beam = &self.agnus.beam;
            self.lookahead.plans.adopt(
                self.agnus.bitplanes.sequencer,
                beam.slot_at(at),
                beam.length(),
            );
            self.lookahead.set_settled(0, beam.line_start);
        }
    }

    /// Does all that has been put off, so that the chips' state is whole without the plans.
    pub fn settle(&mut self) {
        self.replan(self.slot, |_| {});
        self.denise.settle();
    }

    /// Hands the machine from one stepper to the other.
    pub fn change_stepper(&mut self, stepping: Stepping) {
        self.settle();
        (self.config.stepping, self.lookahead) = (stepping, Lookahead::default());
        self.plan_from(self.slot);
        self.look_ahead();
    }

    /// Whether bitplanes or refresh take a slot.
    #[inline]
    pub fn is_planned(&self, slot: usize) -> bool {
        self.lookahead.plans.current.wait(slot) != 0
    }

    /// The bitplane sequencer once it has run the current slot.
    #[inline]
    pub fn sequencer_after(&self, slot: usize) -> Sequencer {
        match self.config.stepping {
            Stepping::Fast => self.lookahead.plans.current.sequencer_before(slot + 1),
            Stepping::Reference => self.agnus.bitplanes.sequencer,
        }
    }

    /// Finds the first slot that is not quiet. Follows everything that may have changed that.
    #[inline]
    pub fn look_ahead(&mut self) {
        self.horizon = Ticks(0);
        if self.config.stepping == Stepping::Reference {
            return;
        }
        let agnus = &self.agnus;
        let slot = agnus.beam.slot_at(self.slot);
        let mut until = self.agenda.first();
        let wanted = agnus.wanted_slots().unbounded_shr(slot as u32);
        if wanted != 0 {
            until = until.min(self.slot + Ticks::slots(wanted.trailing_zeros() as usize));
        }
        if agnus.granted.runs(Dmacon::COPEN)
            && let Some(slot) =
                agnus.copper.next_slot(&agnus.beam, slot, agnus.blitter.holds_up_copper())
        {
            until = until.min(agnus.beam.time_of(slot));
        }
        self.lookahead.quiet_until = until.max(self.slot);
        self.lookahead.uncontended_until = if agnus.blitter_runs() { Ticks(0) } else { until };
    }

    /// The first moment at which the CPU might sample another interrupt level.
    #[inline]
    pub fn next_possible_interrupt(&self) -> Ticks {
        let mut first = self.lookahead.quiet_until.min(self.paula.interrupts.next_change());
        if self.agnus.blitter_runs() {
            first = first.min(self.slot + Ticks::slots(self.agnus.blitter.slots_left_at_least()));
        }
        first
    }

    /// Gives the CPU the next free slot, if the plan alone says which that is.
    #[inline(always)]
    pub fn take_quiet_slot(&mut self) -> Option<Ticks> {
        let wait = self.lookahead.plans.current.wait(self.agnus.beam.slot_at(self.now));
        let slot = self.now + Ticks::slots(wait);
        (slot < self.lookahead.uncontended_until).then(|| {
            self.slot = slot + Ticks::COLOUR_CLOCK;
            slot
        })
    }

    /// Runs the slots before `end`.
    #[inline]
    pub fn leap_to(&mut self, end: Ticks) {
        while self.slot < end {
            if self.slot >= self.lookahead.quiet_until {
                self.run_busy_slot(false);
            } else if self.agnus.blitter_runs() {
                self.run_blitter(end, Ticks::NEVER);
            } else {
                self.slot = end.min(self.lookahead.quiet_until);
            }
        }
    }

    /// Runs slots until one is left free for the CPU, and says when that was.
    #[inline]
    pub fn leap_to_free_slot(&mut self) -> Ticks {
        let starves_at = self.now + Ticks::slots(CPU_PATIENCE);
        let deadline = self.now + LONGEST_WAIT;
        loop {
            let free = if self.slot >= self.lookahead.quiet_until {
                !self.run_busy_slot(self.slot >= starves_at)
            } else if self.agnus.blitter_runs() {
                self.run_blitter(deadline, self.now)
            } else {
                let slot = self.agnus.beam.slot_at(self.slot);
                self.slot += Ticks::COLOUR_CLOCK;
                !self.is_planned(slot)
            };
            if free || self.slot >= deadline {
                return self.slot - Ticks::COLOUR_CLOCK;
            }
        }
    }

    #[inline(never)]
    fn run_busy_slot(&mut self, cpu_starves: bool) -> bool {
        let taken = self.run_slot(cpu_starves).is_some();
        self.look_ahead();
        taken
    }

    /// Runs the blitter through quiet slots before `end`, for as long as it has work. Stops, and
    /// says so, after a slot that is left free for a CPU which waits from `cpu_waits` on.
    #[inline(never)]
    fn run_blitter(&mut self, end: Ticks, cpu_waits: Ticks) -> bool {
        let end = end.min(self.lookahead.quiet_until);
        let has_priority = self.agnus.dmacon.contains(Dmacon::BLTPRI);
        let yields_at =
            if has_priority { Ticks::NEVER } else { cpu_waits + Ticks::slots(CPU_PATIENCE) };
        let mut slot = self.agnus.beam.slot_at(self.slot);
        let blitter = &mut self.agnus.blitter;
        let mut port = BlitterPort {
            display: display!(self),
            last_dma: &mut self.last_dma,
            at: self.slot,
            interrupted: false,
        };
        let mut free = false;
        while port.at < end && !free && !port.interrupted && blitter.is_working() {
            let taken = port.display.lookahead.plans.current.wait(slot) != 0;
            let used = blitter.run_slot(!taken && port.at < yields_at, &mut port);
            free = !taken && !used && port.at >= cpu_waits;
            port.at += Ticks::COLOUR_CLOCK;
            slot += 1;
        }
        self.slot = port.at;
        if port.interrupted {
            self.delay(Effect::BlitInterrupt, self.slot - Ticks::COLOUR_CLOCK);
            self.look_ahead();
        } else if !self.agnus.blitter.is_working() {
            self.look_ahead();
        }
        free
    }
}
