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
use super::effect::Effect;
use super::lookahead::{BlitterPort, Lookahead, display};
use super::slots::{CPU_PATIENCE, LONGEST_WAIT};
use crate::chipset::agnus::Agnus;
use crate::chipset::agnus::bitplanes::Sequencer;
use crate::chipset::registers::Dmacon;
use crate::time::Ticks;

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
