//! Floppy drives, and the cable that they share.

mod drive;
mod wires;

use serde::{Deserialize, Serialize};

pub use self::drive::Drive;
pub use self::wires::{Control, Status};
use crate::time::Ticks;

/// One bit cell: seven colour clocks, nearly 2 µs. A high-density disk turns at half the speed.
pub const CELL: Ticks = Ticks::slots(7);

/// The drives on the cable.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Drives {
    pub drives: Vec<Drive>,
    control: Control,
}

impl Drives {
    pub fn new(count: usize) -> Self {
        Self { drives: (0..count).map(Drive::new).collect(), control: Control::all() }
    }

    /// Works out again what a state leaves out.
    pub fn rederive(&mut self) {
        self.drives.iter_mut().take(1).for_each(|first| first.is_internal = true);
    }

    /// Follows the control wires.
    pub fn set_control(&mut self, control: Control, now: Ticks) {
        let old = std::mem::replace(&mut self.control, control);
        for (number, drive) in self.drives.iter_mut().enumerate() {
            drive.set_side(!control.contains(Control::SIDE));
            if control.selects(number) && !old.selects(number) {
                drive.select(!(control & old).contains(Control::MTR), now);
            }
            if old.selects(number) && (control - old).contains(Control::STEP) {
                drive.step(!control.contains(Control::DIR));
            }
        }
    }

    /// The wires that the selected drives pull low.
    pub fn status(&self, now: Ticks) -> Status {
        let selected =
            self.drives.iter().enumerate().filter(|(number, _)| self.control.selects(*number));
        selected.map(|(_, drive)| drive.status(now)).collect()
    }

    /// The sixteen cells that pass the heads from cell number `first` of time on.
    #[inline]
    pub fn read(&mut self, first: u64) -> u16 {
        let mut cells = 0;
        for drive in self.turning() {
            cells |= drive.track().map_or(0, |track| track.word(first));
        }
        cells
    }

    /// Writes the cell that passes the heads as cell number `cell` of time.
    pub fn write(&mut self, cell: u64, value: bool) {
        self.turning().for_each(|drive| drive.write(cell, value));
    }

    /// Whether a track begins again in these cells of time.
    #[inline]
    pub fn passes_index(&mut self, cells: std::ops::Range<u64>) -> bool {
        let mut tracks = self.turning().filter_map(|drive| drive.track());
        tracks.any(|track| cells.start.next_multiple_of(track.cells()) < cells.end)
    }

    /// The selected drives in which a disk is turning.
    pub fn turning(&mut self) -> impl Iterator<Item = &mut Drive> {
        let control = self.control;
        let selected =
            self.drives.iter_mut().enumerate().filter(move |(number, _)| control.selects(*number));
        selected.map(|(_, drive)| drive).filter(|drive| drive.is_turning())
    }

    /// Whether there is such a drive.
    pub fn is_any_turning(&self) -> bool {
        let mut drives = self.drives.iter().enumerate();
        drives.any(|(number, drive)| self.control.selects(number) && drive.is_turning())
    }
}
