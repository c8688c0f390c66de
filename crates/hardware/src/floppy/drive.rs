//! A drive's mechanics: the motor, the head and the switch that notices a change of disk.
//!
//! Where the disk stands follows from the clock alone: cell number `n` of time finds cell `n` of
//! the track, counted round and round.

use lorraine_floppy::Disk;
use lorraine_floppy::Track;
use serde::{Deserialize, Serialize};

use super::Status;
use crate::time::Ticks;

/// From switching the motor on to the ready signal. Drives promise 500 ms at most.
const SPIN_UP: Ticks = Ticks::micros(380_000);

/// How long a drive is left empty between two disks, so that the system notices.
const SWAP_TIME: Ticks = Ticks::micros(2_000_000);

/// The head stops here.
const LAST_CYLINDER: usize = 83;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Drive {
    /// The first drive has no circuit to identify itself, unless it has a high-density disk.
    #[serde(skip)]
    pub(super) is_internal: bool,
    disk: Option<Disk>,
    /// Until then the disk is still in the user's hand.
    inserted_at: Option<Ticks>,
    /// When the next disk can be in at the earliest.
    empty_until: Ticks,
    /// Set when the disk is taken out, and cleared by a step with one in.
    changed: bool,
    motor_since: Option<Ticks>,
    cylinder: usize,
    upper_side: bool,
    /// Which bit of its identity the drive shows, as the number of selections with the motor off.
    identity_bit: u8,
    written: bool,
}

impl Drive {
    pub(super) fn new(number: usize) -> Self {
        Self {
            is_internal: number == 0,
            disk: None,
            inserted_at: None,
            empty_until: Ticks(0),
            changed: true,
            motor_since: None,
            cylinder: 0,
            upper_side: false,
            identity_bit: 0,
            written: false,
        }
    }

    /// The disk that is in the drive or on its way there.
    pub fn disk(&self) -> Option<&Disk> {
        self.disk.as_ref()
    }

    /// Takes a disk, and gives back the one that was there.
    pub fn insert(&mut self, disk: Disk, now: Ticks) -> Option<Disk> {
        let old = self.eject(now);
        self.disk = Some(disk);
        self.inserted_at = Some(self.empty_until);
        self.finish_insertion(now);
        old
    }

    pub fn eject(&mut self, now: Ticks) -> Option<Disk> {
        if self.loaded().is_some() {
            self.empty_until = now + SWAP_TIME;
        }
        (self.changed, self.written) = (true, false);
        self.disk.take()
    }

    /// Lets a disk that has waited long enough drop into place.
    pub fn finish_insertion(&mut self, now: Ticks) {
        self.inserted_at.take_if(|at| *at <= now);
    }

    /// Whether the disk has been written to since the last call.
    pub fn take_written(&mut self) -> bool {
        std::mem::take(&mut self.written)
    }

    fn loaded(&self) -> Option<&Disk> {
        self.disk.as_ref().filter(|_| self.inserted_at.is_none())
    }

    /// Whether its light is on, which it is with the motor.
    pub fn is_lit(&self) -> bool {
        self.motor_since.is_some()
    }

    /// Where its head is.
    pub fn cylinder(&self) -> usize {
        self.cylinder
    }

    pub fn stop_motor(&mut self) {
        self.motor_since = None;
    }

    /// The drive latches the motor wire as it is selected.
    pub(super) fn select(&mut self, motor_on: bool, now: Ticks) {
        let was_on = self.motor_since.is_some();
        self.identity_bit = if was_on { 31 } else { (self.identity_bit + 1) % 32 };
        self.motor_since = motor_on.then(|| self.motor_since.unwrap_or(now));
    }

    pub(super) fn set_side(&mut self, upper: bool) {
        self.upper_side = upper;
    }

    pub(super) fn step(&mut self, inwards: bool) {
        self.changed &= self.loaded().is_none();
        self.cylinder = if inwards {
            (self.cylinder + 1).min(LAST_CYLINDER)
        } else {
            self.cylinder.saturating_sub(1)
        };
    }

    /// With the motor off, the ready wire spells out the kind of drive, a bit for each selection.
    pub(super) fn status(&self, now: Ticks) -> Status {
        let ready = match self.motor_since {
            Some(since) => self.loaded().is_some() && now >= since + SPIN_UP,
            None if self.loaded().is_some_and(Disk::is_high_density) => {
                // The wire, which is low for ready, spells $AAAAAAAA.
                !self.identity_bit.is_multiple_of(2)
            }
            None => !self.is_internal,
        };
        let mut status = Status::empty();
        status.set(Status::RDY, ready);
        status.set(Status::TK0, self.cylinder == 0);
        status.set(Status::WPRO, self.loaded().is_some_and(|disk| disk.is_protected()));
        status.set(Status::CHNG, self.changed);
        status
    }

    pub(super) fn is_turning(&self) -> bool {
        self.motor_since.is_some() && self.loaded().is_some()
    }

    fn track_number(&self) -> usize {
        2 * self.cylinder + usize::from(self.upper_side)
    }

    /// The track under the head.
    pub fn track(&self) -> Option<&Track> {
        self.loaded().map(|disk| disk.track(self.track_number()))
    }

    /// Writes the cell that passes the head as cell number `cell` of time.
    pub fn write(&mut self, cell: u64, value: bool) {
        let number = self.track_number();
        if let Some(disk) = self.disk.as_mut().filter(|disk| !disk.is_protected()) {
            disk.track_mut(number).set(cell, value);
            self.written = true;
        }
    }

    /// Whether one from a file can be run.
    pub(crate) fn is_possible(&self) -> bool {
        self.cylinder <= LAST_CYLINDER
            && self.identity_bit < 32
            && self.motor_since.is_none_or(|since| since < Ticks::LATEST)
    }
}
