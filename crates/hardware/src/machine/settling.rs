//! Work that the fast stepper puts off, and *settles* before anything can tell. Blits are in
//! `late_blit`.
//!
//! - A bitplane fetch only reads a word and hands it to Denise with its time. It is settled before
//!   that word, a pointer, a modulo or the plan changes, and before Denise takes a word whose order
//!   matters or gives a result.
//! - The end of an audio period that cannot interrupt only notes a level with its time, and asks for
//!   a word. It is settled when a line takes those requests, before anything is written to a channel,
//!   and before the levels are added to or collected.
//! - A word under a drive's head that is not transferred, and has no sync word or index in it, only
//!   passes through Paula's shift register. It is settled before a disk register is read or written,
//!   and before a drive's wires or its disk change.

use super::Stepping;
use super::board::Board;
use super::lookahead::display;
use crate::chipset::agnus::Agnus;
use crate::time::Ticks;

impl Board {
    /// Does the bitplane fetches of the slots before `end`.
    #[inline]
    pub fn settle_bitplanes(&mut self, end: Ticks) {
        if self.lookahead.next_fetch < end {
            display!(self).settle(end);
        }
    }

    /// Ends the audio periods that end before `end`, if they have been put off.
    #[inline]
    pub fn settle_audio(&mut self, end: Ticks) {
        while let at = self.paula.audio.next_period_end()
            && at < end
        {
            self.paula.audio.run(at, self.paula.interrupts.requested());
        }
    }

    #[inline(always)]
    pub fn before_chip_write(&mut self, index: usize, at: Ticks) {
        self.settle_blit_near(index);
        display!(self).before_write(index, at);
    }

    /// Brings the bitplane sequencer up to the slot `at`, so that it can be changed there.
    #[inline]
    pub fn leave_plan(&mut self, at: Ticks) {
        if self.config.stepping == Stepping::Fast {
            self.settle_blit();
            self.settle_bitplanes(at);
            let slot = self.agnus.beam.slot_at(at);
            self.agnus.bitplanes.sequencer = self.lookahead.plans.current.sequencer_before(slot);
        }
    }

    /// Lets `change` alter the bitplane sequencer just before the slot `at`.
    #[inline]
    pub fn replan(&mut self, at: Ticks, change: impl FnOnce(&mut Agnus)) {
        self.leave_plan(at);
        let before = self.agnus.bitplanes.sequencer;
        change(&mut self.agnus);
        if before != self.agnus.bitplanes.sequencer {
            self.plan_from(at);
        }
    }

    /// Plans the line from the slot `at`, which finds the sequencer as it is now.
    pub fn plan_from(&mut self, at: Ticks) {
        if self.config.stepping == Stepping::Fast {
            let beam = &self.agnus.beam;
            self.lookahead.plans.adopt(
                &self.agnus.bitplanes.sequencer,
                beam.slot_at(at),
                beam.length(),
            );
            self.lookahead.set_settled(0, beam.line_start);
        }
    }

    /// Does all that has been put off, so that the chips' state is whole without the plans.
    pub fn settle(&mut self) {
        self.leave_plan(self.slot);
        self.settle_audio(self.slot);
        self.denise.settle();
    }
}
