//! What happens at a known time.

use super::Stepping;
use super::agenda::Event;
use super::board::Board;
use super::effect::Effect;
use crate::chipset::agnus::FixedSlot;
use crate::chipset::denise::SYNC_SLOT;
use crate::chipset::paula::interrupts::Interrupt;
use crate::chipset::registers::Dmacon;
use crate::time::Ticks;

impl Board {
    /// Runs an event that is due in the slot `at`, and sets when it is due again.
    #[inline(never)]
    pub fn run_event(&mut self, event: Event, at: Ticks) {
        match event {
            Event::LineStart => self.start_line(at),
            Event::HorizontalSync => self.horizontal_sync(at),
            Event::Pipeline => self.run_pipeline(),
            Event::Audio => {
                self.settle_audio(at + Ticks::COLOUR_CLOCK);
                self.follow_audio(at);
            }
            Event::Disk => {
                self.turn_disks(at);
                if self.config.stepping == Stepping::Fast {
                    self.look_ahead_on_disk();
                }
            }
            Event::Serial => {
                let raised = self.paula.serial.run(at, self.paula.interrupts.requested());
                self.paula.interrupts.request(raised, at);
                self.agenda.set(event, self.paula.serial.next_event());
            }
            Event::Keyboard => self.run_keyboard(at),
            Event::Cias => {
                self.run_cias(at);
                self.follow_cia_interrupts(at);
            }
        }
    }

    /// Follows whatever the audio channels have done in the slot `at`.
    #[inline]
    pub fn follow_audio(&mut self, at: Ticks) {
        let next = match self.config.stepping {
            Stepping::Fast => self.paula.audio.next_possible_interrupt(),
            Stepping::Reference => self.paula.audio.next_period_end(),
        };
        self.agenda.set(Event::Audio, next);
        let raised = self.paula.audio.take_interrupts();
        if !raised.is_empty() {
            self.delay(Effect::AudioInterrupt(raised), at);
        }
    }

    #[inline(never)]
    fn start_line(&mut self, at: Ticks) {
        self.leave_plan(at);
        self.agnus.start_line();
        self.plan_from(at);
        let beam = &self.agnus.beam;
        self.agenda.set(Event::HorizontalSync, beam.time_of(SYNC_SLOT));
        self.agenda.set(Event::LineStart, beam.time_of(beam.length()));
        if beam.line == beam.first_blank_line() {
            self.paula.interrupts.request(Interrupt::VERTB, at);
        }

        self.settle_audio(at);
        if self.agnus.bitplanes.last_fetch.0 + Ticks::COLOUR_CLOCK == at {
            // A fetch has spoilt the strobe that is Paula's cue.
            self.agnus.requested = 0;
        } else {
            self.take_requests_of_paula();
        }
    }

    /// Paula tells Agnus which words she wants in this line.
    #[inline(always)]
    fn take_requests_of_paula(&mut self) {
        let disk_words =
            if self.agnus.dmacon.runs(Dmacon::DSKEN) { self.paula.disk.slots_wanted() } else { 0 };
        self.agnus.requested = (0..disk_words).map(|word| FixedSlot::Disk(2 - word).bit()).sum();
        for channel in 0..4 {
            let wants = self.paula.audio.take_request(channel);
            self.agnus.requested |= u64::from(wants) * FixedSlot::Audio(channel).bit();
        }
    }

    /// The horizontal half of `VHPOSW` makes the slot `at` another of its line.
    ///
    /// It is ignored if that is beyond the line's end, or if such moves have kept the horizontal sync
    /// away for several lines, so that frames always end.
    #[cold]
    pub fn move_beam(&mut self, slot: usize, at: Ticks) {
        let is_possible = slot < self.agnus.beam.length() && Ticks::slots(slot) <= at;
        if !is_possible || self.denise.is_row_overdue(at) {
            return;
        }
        self.leave_plan(at);
        self.denise.lose_step();
        self.agnus.beam.line_start = at - Ticks::slots(slot);
        self.plan_from(at);
        let beam = &self.agnus.beam;
        let sync = if slot <= SYNC_SLOT { beam.time_of(SYNC_SLOT) } else { Ticks::NEVER };
        self.agenda.set(Event::HorizontalSync, sync);
        self.agenda.set(Event::LineStart, beam.time_of(beam.length()));
    }

    #[inline(never)]
    fn horizontal_sync(&mut self, at: Ticks) {
        self.agenda.set(Event::HorizontalSync, Ticks::NEVER);
        self.settle_bitplanes(at);
        if self.denise.end_row(&self.agnus.beam) {
            self.end_frame(at);
        }
        let beam = &self.agnus.beam;

        // CIA B counts horizontal syncs, and CIA A vertical ones.
        let alarm_b = self.cias[1].pulse_tod(at);
        let alarm_a = beam.line == beam.sync_end_line() && self.cias[0].pulse_tod(at);
        if alarm_a || alarm_b {
            self.follow_cia_interrupts(at);
        }
        self.controllers.iter_mut().for_each(|port| port.count_line());
        if self.paula.pots.is_counting() {
            self.paula.pots.count_line(self.grounded_pot_pins());
        }
    }

    #[inline(never)]
    fn end_frame(&mut self, at: Ticks) {
        if let Some(digest) = &mut self.digest {
            digest.add_frame(self.denise.monitor.frame());
        }
        self.change_drives(at, |drives| {
            drives.drives.iter_mut().for_each(|drive| drive.finish_insertion(at))
        });
    }
}
