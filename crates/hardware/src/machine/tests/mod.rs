//! Tests of the whole machine, on programs of Lorraine's own.

mod corners;
mod devices;
mod endurance;
mod later_pictures;
mod mid_line;
mod pictures;
mod programs;
mod random;
mod sound;
mod steppers;

use super::{Config, Machine, Rom};
use crate::time::Ticks;

/// Builds a machine with one of the ROMs in `test-programs/chips`.
fn machine_with(name: &str, config: Config) -> Machine {
    let path = format!("{}/../../test-programs/chips/{name}.rom", env!("CARGO_MANIFEST_DIR"));
    let main = std::fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    Machine::new(config, &Rom { main, extended: Vec::new() }).unwrap()
}

/// A machine whose CPU has stopped, so that a test can work the chips itself.
fn idle_machine(config: Config) -> Machine {
    const STOP: [u8; 4] = [0x4E, 0x72, 0x27, 0x00];
    let main = [[0; 4], 0xF8_0008_u32.to_be_bytes(), STOP, [0; 4]].concat();
    let mut machine = Machine::new(config, &Rom { main, extended: Vec::new() }).unwrap();
    machine.board.memory.set_overlay(false);
    machine.run_frames(1);
    machine
}

/// What tests do to a machine.
impl Machine {
    /// Returns what was sent to the serial port.
    fn run_frames(&mut self, frames: usize) -> Vec<u8> {
        let frame = |_| {
            assert!(self.run_frame_with(Ticks::NEVER, &mut ()));
            self.serial().to_vec()
        };
        (0..frames).flat_map(frame).collect()
    }

    fn set(&mut self, writes: &[(u16, u16)]) {
        let now = self.now();
        for &(register, value) in writes {
            self.board.write_register(register, value, now);
        }
        self.board.look_ahead();
    }

    fn store(&mut self, address: u32, words: &[u16]) {
        let (first, at) = (self.board.memory.chip_index(address), self.board.slot);
        for (index, &word) in (first..).zip(words) {
            self.board.before_chip_write(index, at);
            self.board.memory.store(index, word, !0);
        }
    }
}
