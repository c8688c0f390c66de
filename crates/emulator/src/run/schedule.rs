//! When a step ends, and when the run does.

use lorraine_hardware::{Machine, Ticks, Video};

use crate::options::{Limit, Seconds};

/// The longest step, for a program that keeps the beam from ever finishing a frame.
const LONGEST_STEP: Ticks = Ticks::micros(100_000);

pub struct Schedule {
    pub end: Ticks,
    pub last_frame: u64,
    /// How far the machine has gone beyond `end`, if that has cut a frame short.
    pub overrun: Option<Ticks>,
    /// When the last step began.
    pub step_start: Ticks,
    /// The limit of a step that GDB has interrupted.
    pub unfinished_step: Option<Ticks>,
    /// Whether a step returns at once while GDB holds the machine, and is taken up by the next.
    pub yields_to_gdb: bool,
}

impl Schedule {
    /// One that counts from power-on.
    pub fn new(limit: Limit, video: Video) -> Self {
        let ticks =
            |Seconds(seconds)| Ticks((seconds * video.ticks_per_second() as f64).round() as u64);
        Self {
            end: limit.seconds.map_or(Ticks::NEVER, ticks),
            last_frame: limit.frames.unwrap_or(u64::MAX),
            overrun: None,
            step_start: Ticks(0),
            unfinished_step: None,
            yields_to_gdb: false,
        }
    }

    /// Counts from a machine that has come from a state.
    pub fn count_from(&mut self, machine: &Machine) {
        let start = machine.now().0.saturating_sub(self.overrun.unwrap_or_default().0);
        self.end = Ticks(self.end.0 + start).min(Ticks::NEVER);
        self.last_frame = self.last_frame.saturating_add(machine.frames());
    }

    pub fn is_over(&self, machine: &Machine) -> bool {
        machine.now() >= self.end || machine.frames() >= self.last_frame
    }

    /// How far a step may go that begins now.
    pub fn step_limit(&self, machine: &Machine) -> Ticks {
        self.end.min(machine.now() + LONGEST_STEP)
    }

    /// Follows a step that began in the frame of this number.
    pub fn end_step(&mut self, machine: &Machine, frame: u64) {
        let is_cut_short = machine.now() >= self.end && machine.frames() == frame;
        self.overrun = is_cut_short.then(|| machine.now() - self.end);
    }
}
