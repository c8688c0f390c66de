//! A machine as bytes, for the boot cache. Only the build that wrote them can read them.

use serde::{Deserialize, Serialize};

use super::battery_clock::BatteryClock;
use super::digest::Digest;
use super::host_board::{Host, HostBoard};
use super::socket::Socket;
use super::wide_bus::WideBus;
use super::{Machine, SoundLevel};
use crate::time::Ticks;

/// A machine that waits at the doorbell, and all that it gave out on its way there.
#[derive(Serialize, Deserialize)]
pub struct Booted {
    cpu: Socket,
    board: Box<WideBus>,
    digest: Option<Box<Digest>>,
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

    /// Runs from power-on until the host leaves a request unanswered, or until a time or a frame.
    pub fn boot(mut self, host: &mut dyn Host, end: Ticks, last_frame: u64) -> Booted {
        let (mut sound, mut serial) = (Vec::new(), Vec::new());
        self.start_digest();
        while !self.waits_for_host() && self.now() < end && self.frames() < last_frame {
            self.run_frame_with(end, host);
            sound.append(&mut self.sound);
            serial.append(&mut self.serial);
        }
        let Self { cpu, mut board, .. } = self;
        // The fast stepper's plans are not stored, so the sequencer must say where the line is.
        let slot = board.slot;
        board.replan(slot, |_| {});
        Booted { cpu, digest: board.digest.take(), board, sound, serial }
    }
}

impl Booted {
    /// Whether the boot was completed, and before a time and a frame.
    pub fn is_done_by(&self, end: Ticks, last_frame: u64) -> bool {
        let board = &self.board;
        board.host_board.request.is_some()
            && board.now < end
            && board.denise.monitor.frames() < last_frame
    }

    /// The machine, as though its last step had been the whole boot.
    pub fn resume(self) -> Machine {
        let Self { cpu, mut board, digest, sound, serial } = self;
        let slot = board.slot;
        board.plan_from(slot);
        board.look_ahead();
        Machine { cpu, board, sound, serial, digest_of_boot: digest }
    }
}
