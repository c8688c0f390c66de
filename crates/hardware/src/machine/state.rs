//! A machine as plain data, for save states, rewinding and the boot cache. The ROM is left out,
//! and so is whatever [`Board::rederive`](super::board::Board::rederive) can work out from the rest.
//!
//! The names of the fields, all the way down, are a stored format: see `state/format.rs` in the emulator.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::battery_clock::BatteryClock;
use super::digest::Digest;
use super::expansion::HostBoard;
use super::socket::Socket;
use super::validity;
use super::wide_bus::WideBus;
use super::{DoorbellHandler, Machine, Rom, Stepping};
use crate::chipset::paula::SoundLevel;
use crate::time::Ticks;

/// A machine between two instructions. Its parts are boxed, or a build without optimisation would
/// copy them all over a thread's stack.
#[derive(Serialize, Deserialize)]
pub struct Snapshot<'a> {
    cpu: Cow<'a, Box<Socket>>,
    bus: Cow<'a, Box<WideBus>>,
    digest: Option<Box<Digest>>,
}

/// A machine that waits at the doorbell, and all that it gave out on its way there.
#[derive(Serialize, Deserialize)]
pub struct Booted {
    machine: Snapshot<'static>,
    sound: Vec<SoundLevel>,
    serial: Vec<u8>,
}

impl Machine {
    /// Plugs in the host board with this ROM, before the machine is first run.
    pub fn fit_host_board(&mut self, rom: &[u8]) {
        self.board.host_board = HostBoard::new(rom);
    }

    /// Whether the host has left a request unanswered.
    pub fn waits_for_host(&self) -> bool {
        self.board.host_board.request.is_some()
    }

    /// Sets the battery clock, in seconds since 1970, to what it would have shown at power-on.
    pub fn set_date(&mut self, date: i64) {
        self.board.config.battery_clock = Some(date);
        self.board.battery_clock = BatteryClock::new(date);
    }

    /// The machine as it is now. Taking this does not change what it goes on to do.
    pub fn snapshot(&mut self) -> Snapshot<'_> {
        self.board.settle();
        let digest = self.board.digest.clone();
        Snapshot { cpu: Cow::Borrowed(&self.cpu), bus: Cow::Borrowed(&self.board), digest }
    }

    /// Runs from power-on until the host leaves a request unanswered, or until a time or a frame.
    pub fn boot(mut self, host: &mut dyn DoorbellHandler, end: Ticks, last_frame: u64) -> Booted {
        let (mut sound, mut serial) = (Vec::new(), Vec::new());
        self.start_digest();
        while !self.waits_for_host() && self.now() < end && self.frames() < last_frame {
            self.run_frame_with(end, host);
            sound.append(&mut self.sound);
            serial.append(&mut self.serial);
        }
        let digest = self.snapshot().digest;
        let machine = Snapshot { cpu: Cow::Owned(self.cpu), bus: Cow::Owned(self.board), digest };
        Booted { machine, sound, serial }
    }
}

impl Snapshot<'_> {
    /// Names the part of one from a file that no machine can have, if one is found.
    pub fn check(&self) -> Result<(), &'static str> {
        validity::check(&self.cpu, &self.bus)
    }

    /// Whether each drive has a disk.
    pub fn has_disks(&self) -> impl ExactSizeIterator<Item = bool> {
        self.bus.drives.drives.iter().map(|drive| drive.disk().is_some())
    }

    /// The machine again, with a ROM in its sockets.
    pub fn resume(self, rom: &Rom, stepping: Stepping) -> Machine {
        let (cpu, mut bus) = (self.cpu.into_owned(), self.bus.into_owned());
        (bus.config.stepping, bus.digest) = (stepping, None);
        let board = Box::new(bus.rederived(rom));
        Machine { cpu, board, sound: Vec::new(), serial: Vec::new(), digest_of_boot: self.digest }
    }
}

impl Booted {
    /// Whether the boot was completed, and before a time and a frame.
    pub fn is_done_by(&self, end: Ticks, last_frame: u64) -> bool {
        let board = &self.machine.bus;
        board.host_board.request.is_some()
            && board.now < end
            && board.denise.monitor.frames() < last_frame
    }

    /// The machine, as though its last step had been the whole boot.
    pub fn resume(self, rom: &Rom) -> Machine {
        let Self { machine, sound, serial } = self;
        let stepping = machine.bus.config.stepping;
        Machine { sound, serial, ..machine.resume(rom, stepping) }
    }
}
