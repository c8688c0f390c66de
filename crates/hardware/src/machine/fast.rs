//! The fast stepper. It gives the same machine as running every slot.
//!
//! 1. A slot is *quiet* if no event is due in it, the Copper cannot act in it, no disk, audio or
//!    sprite channel wants it, and no blit is ending. In a quiet slot only refresh, bitplanes and the
//!    blitter matter, and the line's plan knows the first two. So a run of quiet slots is a loop over
//!    the blitter, or nothing at all.
//! 2. No interrupt is requested in a quiet slot. Up to the first slot that is not quiet, and the
//!    earliest end of the blit, the CPU need not look at the chips.
//!
//! Its other shortcuts are in `settling`, `late_blit`, `polling` and `still_lines`, each with its
//! argument.

use super::Stepping;
use super::board::Board;
use super::lookahead::Lookahead;
use super::slots::{CPU_PATIENCE, LONGEST_WAIT};
use crate::chipset::agnus::Agnus;
use crate::chipset::agnus::beam::LONGEST_LINE;
use crate::chipset::agnus::bitplanes::Sequencer;
use crate::chipset::agnus::copper::Step;
use crate::chipset::registers::{COLOR00, COLOR31, Dmacon};
use crate::time::Ticks;

impl Board {
    /// Hands the machine from one stepper to the other.
    pub fn change_stepper(&mut self, stepping: Stepping) {
        self.settle();
        (self.config.stepping, self.lookahead) = (stepping, Lookahead::default());
        self.plan_from(self.slot);
        self.follow_audio(self.slot);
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
        let wanted = agnus.wanted_slots().unbounded_shr(agnus.beam.slot_at(self.slot) as u32);
        let mut until = self.agenda.first();
        if wanted != 0 {
            until = until.min(self.slot + Ticks::slots(wanted.trailing_zeros() as usize));
        }
        self.lookahead.blitter_runs = agnus.blitter_runs();
        if self.lookahead.blitter_runs && agnus.blitter.is_ending() {
            until = self.slot;
        }
        self.lookahead.next_appointment = until.max(self.slot);
        self.look_ahead_to_copper();
    }

    /// The same, if only the Copper can have changed its mind.
    #[inline(always)]
    fn look_ahead_to_copper(&mut self) {
        match self.next_slot_of_copper(self.agnus.beam.slot_at(self.slot)) {
            Some(slot) if self.is_planned(slot) => self.look_ahead_past_bitplanes(slot),
            slot => self.expect_copper_in(slot),
        }
    }

    #[inline(never)]
    fn look_ahead_past_bitplanes(&mut self, planned: usize) {
        let mut next = Some(planned);
        while let Some(slot) = next.filter(|slot| self.is_planned(*slot)) {
            next = self.next_slot_of_copper(slot + self.lookahead.plans.current.wait(slot));
        }
        self.expect_copper_in(next);
    }

    #[inline(always)]
    fn next_slot_of_copper(&self, from: usize) -> Option<usize> {
        let Agnus { copper, beam, blitter, granted, .. } = &self.agnus;
        granted
            .runs(Dmacon::COPEN)
            .then(|| copper.next_slot(beam, from, blitter.holds_up_copper()))?
    }

    #[inline(always)]
    fn expect_copper_in(&mut self, slot: Option<usize>) {
        let copper = slot.map_or(Ticks::NEVER, |slot| self.agnus.beam.time_of(slot));
        let until = copper.min(self.lookahead.next_appointment);
        self.lookahead.quiet_until = until;
        self.lookahead.uncontended_until =
            if self.lookahead.blitter_runs { Ticks(0) } else { until };
    }

    /// The first moment at which the CPU might sample another interrupt level.
    #[inline]
    pub fn next_possible_interrupt(&self) -> Ticks {
        let mut first = self.lookahead.quiet_until;
        if self.lookahead.blitter_runs {
            let slots = match self.lookahead.blit.steps_left {
                0 => self.agnus.blitter.slots_left_at_least(),
                steps => steps,
            };
            first = first.min(self.slot + Ticks::slots(slots));
        } else if self.is_line_over() && self.tap.is_none() {
            first += Ticks::slots(self.uneventful_lines() * self.agnus.beam.short_line());
        }
        first.min(self.paula.interrupts.next_change())
    }

    /// Gives the CPU the next free slot, if the plan alone says which that is.
    #[inline(always)]
    pub fn take_quiet_slot(&mut self) -> Option<Ticks> {
        let slot = self.first_unplanned_slot(self.now);
        (slot < self.lookahead.uncontended_until).then(|| {
            self.slot = slot + Ticks::COLOUR_CLOCK;
            slot
        })
    }

    /// Runs the slots before `end`.
    #[inline(never)]
    pub fn leap_to(&mut self, end: Ticks) {
        const FEW_LINES: Ticks = Ticks::slots(3 * LONGEST_LINE);
        while self.slot + FEW_LINES < end && !self.lookahead.blitter_runs {
            self.slot = self.slot.max(self.lookahead.quiet_until);
            self.run_busy_slot(false);
            self.skip_still_lines(end);
        }
        self.leap(end, Ticks::NEVER);
    }

    /// Runs slots until one from the CPU's time on is left free for it, and says when that was.
    #[inline(always)]
    pub fn leap_to_free_slot(&mut self) -> Ticks {
        self.leap(self.now + LONGEST_WAIT, self.now);
        self.slot - Ticks::COLOUR_CLOCK
    }

    /// Runs the slots before `end`, but stops after the first free one from `cpu_asks` on.
    #[inline(always)]
    fn leap(&mut self, end: Ticks, cpu_asks: Ticks) {
        let starves_at = cpu_asks + Ticks::slots(CPU_PATIENCE);
        while self.slot < end {
            let at = self.slot;
            let is_taken = if at >= self.lookahead.quiet_until {
                self.run_busy_slot(at >= starves_at)
            } else if self.lookahead.blitter_runs {
                if self.lookahead.blit.steps == 0 {
                    self.run_blitter_slot_alone(at >= starves_at)
                } else if self.count_blit_steps(end.min(self.lookahead.quiet_until), cpu_asks) {
                    return;
                } else {
                    true
                }
            } else {
                self.slot = end.min(self.lookahead.quiet_until);
                if cpu_asks < self.slot
                    && let free = self.first_unplanned_slot(at.max(cpu_asks))
                    && free < self.slot
                {
                    self.slot = free + Ticks::COLOUR_CLOCK;
                    return;
                }
                true
            };
            if !is_taken && at >= cpu_asks {
                return;
            }
        }
    }

    #[inline(always)]
    pub fn first_unplanned_slot(&self, from: Ticks) -> Ticks {
        // A CPU that is handed a round of its loop may be in an earlier line, and gets no slot.
        let slot = from.0.wrapping_sub(self.agnus.beam.line_start.0) / Ticks::COLOUR_CLOCK.0;
        from + Ticks::slots(self.lookahead.plans.current.wait(slot as usize))
    }

    /// Says whether the slot was taken, as the next two do.
    #[inline(always)]
    fn run_busy_slot(&mut self, cpu_starves: bool) -> bool {
        if self.slot < self.lookahead.next_appointment {
            self.run_slot_of_copper(cpu_starves)
        } else {
            self.run_any_slot(cpu_starves)
        }
    }

    #[inline(never)]
    fn run_any_slot(&mut self, cpu_starves: bool) -> bool {
        let is_taken = self.run_slot(cpu_starves).is_some();
        self.look_ahead();
        is_taken
    }

    /// A slot that only the Copper keeps from being quiet. The plan leaves it free, and unless the
    /// Copper writes something other than a colour, the other appointments stand.
    #[inline(never)]
    fn run_slot_of_copper(&mut self, cpu_starves: bool) -> bool {
        let step = self.run_copper_slot(self.agnus.beam.slot_at(self.slot));
        let blits = self.run_blitter_slot(step != Step::Idle, cpu_starves);
        self.slot += Ticks::COLOUR_CLOCK;
        match step {
            Step::Move { register, .. } if !(COLOR00..=COLOR31).contains(&register) => {
                self.look_ahead()
            }
            _ if self.agnus.blitter.is_ending() => self.look_ahead(),
            _ => self.look_ahead_to_copper(),
        }
        step != Step::Idle || blits
    }

    /// A quiet slot, for a blit that is not being put off.
    #[inline(never)]
    fn run_blitter_slot_alone(&mut self, cpu_starves: bool) -> bool {
        let is_planned = self.is_planned(self.agnus.beam.slot_at(self.slot));
        let blits = !is_planned && self.offer_slot_to_blitter(false, cpu_starves);
        self.slot += Ticks::COLOUR_CLOCK;
        if self.agnus.blitter.is_ending() {
            self.look_ahead();
        } else if self.lookahead.blit.may_try && self.agnus.blitter.is_in_rhythm() {
            self.put_off_blit();
        }
        is_planned || blits
    }
}
