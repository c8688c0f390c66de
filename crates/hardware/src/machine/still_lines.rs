//! Lines in which nothing happens, and the picture stands still.
//!
//! A line is *uneventful* if no comparator of Agnus, the Copper or a CIA matches in it, nothing is
//! due, and only the bitplanes use the bus. No interrupt is requested in it, so a CPU that stays off
//! the chip bus need not look up.
//!
//! When the chips catch up, such a line has the plan of the one before. If its row has no sprite and
//! is already in the frame's buffer (`denise/memo.rs`), all that it does is to move some counters
//! on, and to leave its last words in Denise. The line after a skipped one is always uneventful too,
//! and is run as usual, so it replaces those words before anyone can see them.

use super::agenda::Event;
use super::board::Board;
use crate::chipset::agnus::beam::LONGEST_LINE;
use crate::chipset::agnus::plan::Rounds;
use crate::chipset::denise::SYNC_SLOT;
use crate::time::Ticks;

impl Board {
    /// Whether nothing is left to happen in this line.
    #[inline(always)]
    pub fn is_line_over(&self) -> bool {
        let beam = &self.agnus.beam;
        self.lookahead.uncontended_until == beam.time_of(beam.length())
    }

    /// How many uneventful lines follow one that [is over](Self::is_line_over).
    #[inline(never)]
    pub fn uneventful_lines(&self) -> usize {
        let (beam, paula) = (&self.agnus.beam, &self.paula);
        if !paula.audio.is_at_rest() || !paula.disk.is_idle() || paula.pots.is_counting() {
            return 0;
        }
        let next_line = beam.time_of(beam.length());
        let room = self.agenda.first_but(Event::LineStart).0.saturating_sub(next_line.0);
        let lines = usize::from(self.agnus.lines_before_a_match())
            .min(self.cias[1].pulses_before_alarm())
            .min(self.denise.monitor.lines_of_patience());
        (room / Ticks::slots(LONGEST_LINE).0).min(lines as u64) as usize
    }

    /// Skips still lines before `end`, if the horizontal sync has just been run.
    #[inline(never)]
    pub fn skip_still_lines(&mut self, end: Ticks) {
        let beam = &self.agnus.beam;
        if self.slot == beam.time_of(SYNC_SLOT + 1)
            && self.denise.has_kept_a_row()
            && self.is_line_over()
            && let room = (end - self.slot).0 / Ticks::slots(beam.length()).0
            && let lines @ 2.. = room.saturating_sub(1).min(self.uneventful_lines() as u64)
            && let Some(moves) = self.moves_of_a_line()
        {
            self.skip_lines(lines - 1, moves);
        }
    }

    /// How far each plane's pointer moves in this line, if the next has the same plan and Denise
    /// gets the words of both as she got those of the row that she has kept.
    fn moves_of_a_line(&self) -> Option<[i32; 8]> {
        let (agnus, plan) = (&self.agnus, &self.lookahead.plans.current);
        let beam = agnus.beam;
        let (mut planes, mut next) = (agnus.bitplanes.clone(), beam);
        next.start_line();
        plan.fetches.iter().for_each(|fetch| _ = planes.address(*fetch, Ticks(0)));
        planes.sequencer = plan.sequencer_before(beam.length());
        planes.start_line(&next);
        let repeats = plan.is_for(&planes.sequencer, 0, next.length()) && !planes.doubles_scan();
        let (old, new) = (agnus.bitplanes.pointers, planes.pointers);
        let moves = std::array::from_fn(|plane| new[plane].0.wrapping_sub(old[plane].0) as i32);
        (repeats && self.lookahead.settled == 0 && self.would_stream_as_before()).then_some(moves)
    }

    fn would_stream_as_before(&self) -> bool {
        let plan = &self.lookahead.plans.current;
        let Rounds { first, end, planes, period } = plan.rounds;
        match plan.fetches.get(planes.wrapping_sub(1)) {
            Some(latch) if (first, end) == (0, plan.fetches.len()) => {
                let (words, at) =
                    (self.agnus.bitplanes.words(), self.agnus.beam.time_of(latch.slot.into()));
                self.denise.takes_stream(planes, words, Ticks::slots(period), at)
                    && self.denise.kept_row_had(end * words, at)
            }
            _ => plan.fetches.is_empty() && self.denise.kept_row_had(0, Ticks::NEVER),
        }
    }

    #[inline(never)]
    fn skip_lines(&mut self, most: u64, moves: [i32; 8]) {
        let plan = &self.lookahead.plans.current;
        let (planes, fetch) = (plan.planes, self.agnus.bitplanes.words());
        let words = plan.fetches.len() * fetch / planes.max(1);
        let agnus = &mut self.agnus;
        for _ in 0..most {
            let pointers = &mut agnus.bitplanes.pointers;
            let runs =
                pointers.iter().take(planes).map(|it| self.memory.run_of(it.0, words, fetch));
            if !self.denise.skip_row(runs) {
                break;
            }
            pointers.iter_mut().zip(moves).for_each(|(pointer, bytes)| pointer.add(bytes));
            agnus.beam.start_line();
            self.cias[1].pulse_tod(agnus.beam.line_start);
            self.controllers.iter_mut().for_each(|port| port.count_line());
        }
        let beam = self.agnus.beam;
        self.slot = beam.time_of(SYNC_SLOT + 1);
        self.denise.start_row(&beam);
        self.agenda.set(Event::LineStart, beam.time_of(beam.length()));
        self.lookahead.set_settled(0, beam.line_start);
        self.look_ahead();
    }
}
