//! A controller port, with a mouse or a joystick in it, and the two counters that watch it.
//!
//! Both devices use the same four wires. Each pair of wires gives the two low bits of a counter,
//! and the high bits count how often those go round. A mouse sends the pair round and round; a
//! joystick holds it still. Whichever was moved last is the one that is plugged in.

use serde::{Deserialize, Serialize};

use super::{Button, Stick};

/// A mouse moves one count in so many lines at most: 105 in a frame. Programs read the counters
/// once a frame, and would take more than 127 for a move in the other direction.
const LINES_PER_COUNT: u8 = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Controller {
    /// Horizontal and vertical.
    counters: [u8; 2],
    /// How far the mouse has yet to roll.
    distance: [i32; 2],
    lines: u8,
    /// Left, right and middle.
    buttons: [bool; 3],
}

impl Controller {
    /// `JOY0DAT` or `JOY1DAT`.
    pub fn joydat(&self) -> u16 {
        u16::from_le_bytes(self.counters)
    }

    /// `JOYTEST`, which loads the bits that do not come from the wires.
    pub fn write_joytest(&mut self, value: u16) {
        self.counters = (self.joydat() & 0x0303 | value & 0xFCFC).to_le_bytes();
    }

    pub fn is_pressed(&self, button: Button) -> bool {
        self.buttons[button as usize]
    }

    pub fn set_button(&mut self, button: Button, down: bool) {
        self.buttons[button as usize] = down;
    }

    pub fn roll(&mut self, right: i32, down: i32) {
        self.distance =
            [self.distance[0].saturating_add(right), self.distance[1].saturating_add(down)];
    }

    pub fn set_stick(&mut self, stick: Stick) {
        self.distance = [0; 2];
        let wires = [(Stick::RIGHT, Stick::DOWN), (Stick::LEFT, Stick::UP)];
        for (counter, (high, other)) in self.counters.iter_mut().zip(wires) {
            let high = stick.contains(high);
            *counter =
                *counter & !3 | u8::from(high) << 1 | u8::from(high != stick.contains(other));
        }
    }

    /// Lets the time of one line pass.
    #[inline]
    pub fn count_line(&mut self) {
        if self.distance == [0; 2] {
            return;
        }
        self.lines = (self.lines + 1) % LINES_PER_COUNT;
        if self.lines == 0 {
            for (counter, distance) in self.counters.iter_mut().zip(&mut self.distance) {
                *counter = counter.wrapping_add_signed(distance.signum() as i8);
                *distance -= distance.signum();
            }
        }
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        self.lines < LINES_PER_COUNT
    }
}
