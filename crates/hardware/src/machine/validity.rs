//! Whether a machine from a file can be run.
//!
//! The chips rely on bounds that no program can break, and on their clocks agreeing with each
//! other. Each part's `is_possible` states its own; this file holds those between the parts. A
//! value that is merely unlikely passes.

use super::agenda::Event;
use super::board::Board;
use super::slots::LONGEST_WAIT;
use super::socket::Socket;
use super::wide_bus::WideBus;
use crate::chipset::denise::SYNC_SLOT;
use crate::floppy::CELL;
use crate::time::Ticks;

/// Between two instructions, no part that is at work is further than this from the chips' time.
const SPREAD: Ticks = Ticks::micros(1_000);

/// Names the first part that no machine can have.
pub fn check(cpu: &Socket, bus: &WideBus) -> Result<(), &'static str> {
    let (board, config) = (&bus.board, &bus.config);
    let require = |holds: bool, part| holds.then_some(()).ok_or(part);
    require(config.check().is_ok(), "configuration")?;
    require(cpu.holds(config), "processor")?;
    require(board.memory.suits(config), "memory")?;
    require(board.agnus.is_possible(), "Agnus")?;
    require(board.has_possible_time() && has_possible_bus_time(cpu, bus), "clock")?;
    require(board.has_possible_pipeline(), "Agnus")?;
    require(board.denise.is_possible(&board.agnus.beam, board.slot), "picture")?;
    require(board.paula.is_possible(), "Paula")?;
    require(board.paula.audio.next_period_end() >= board.slot, "sound")?;
    require(board.cias.iter().all(|cia| cia.is_possible(board.slot, SPREAD)), "CIAs")?;
    require(board.has_possible_drives(), "drives")?;
    require(board.keyboard.next_event() <= Ticks::NEVER, "keyboard")?;
    require(board.controllers.iter().all(|port| port.is_possible()), "mouse")?;
    require(board.battery_clock.is_possible(), "battery clock")?;
    require(board.host_board.hunks.iter().all(|hunk| hunk.start <= hunk.end), "program")
}

/// The chips have caught up with the CPU. They are only ahead of one that has posted a write.
fn has_possible_bus_time(cpu: &Socket, bus: &WideBus) -> bool {
    let next_access = if matches!(cpu, Socket::Wide(_)) { bus.next_access() } else { bus.now };
    bus.is_possible(bus.slot + SPREAD)
        && bus.now <= bus.slot
        && bus.slot <= next_access.next_slot()
        && bus.slot - bus.now < LONGEST_WAIT * 2
}

impl Board {
    fn has_possible_time(&self) -> bool {
        let beam = &self.agnus.beam;
        let (sync, end) = (beam.time_of(SYNC_SLOT), beam.time_of(beam.length()));
        let next_sync = if self.slot <= sync { sync } else { Ticks::NEVER };
        (beam.line_start..=end).contains(&self.slot)
            && self.slot.is_slot()
            && self.last_dma.0 < Ticks::LATEST
            && self.agenda.is_possible()
            && self.agenda.time_of(Event::LineStart) == end
            && self.agenda.time_of(Event::HorizontalSync) == next_sync
    }

    fn has_possible_pipeline(&self) -> bool {
        let times = self.pipeline.iter().map(|(due, _)| *due);
        let is_soon = |due: Ticks| due.is_slot() && (self.slot..self.slot + SPREAD).contains(&due);
        self.pipeline.iter().all(|(due, effect)| is_soon(*due) && effect.is_possible())
            && self.agenda.time_of(Event::Pipeline) == times.clone().next().unwrap_or(Ticks::NEVER)
            && times.is_sorted()
    }

    fn has_possible_drives(&self) -> bool {
        let is_at_rest = self.paula.disk.is_idle() && !self.drives.is_any_turning();
        let (present, spread) = (self.slot.0 / CELL.0, SPREAD.0 / CELL.0);
        self.drives.drives.len() == usize::from(self.config.drives)
            && self.drives.drives.iter().all(|drive| drive.is_possible())
            && self.disk_cell < present + spread
            && (is_at_rest || self.disk_cell + spread > present)
    }
}
