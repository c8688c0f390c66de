//! A controller port, with a mouse or a joystick in it, and the two counters that watch it.
//!
//! Both devices use the same four wires. Each pair of wires gives the two low bits of a counter,
//! and the high bits count how often those go round. A mouse sends the pair round and round; a
//! joystick holds it still. Whichever was moved last is the one that is plugged in.
//!
//! A CD32 pad is a joystick until the computer pulls pin 5 low. Then it shows its buttons on pin 9, one
//! for each pulse on pin 6, and after them a high bit and low ones.

use serde::{Deserialize, Serialize};

use super::{Button, PadButtons, Stick};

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
    #[serde(default)]
    pub pad_buttons: PadButtons,
    /// While a pad is being read: how many bits have gone, and the level of its clock.
    #[serde(default)]
    shifting: Option<(u8, bool)>,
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

    /// Whether the pin of a button is pulled low.
    pub fn is_pressed(&self, button: Button) -> bool {
        let [red, blue, _] = self.buttons.map(u16::from);
        let low_bits = 0xFF00 | u16::from(self.pad_buttons.bits() & 31) << 2 | red << 1 | blue;
        match (self.shifting, button) {
            (Some(_), Button::Left) => false,
            (Some((gone, _)), Button::Right) => low_bits >> gone.min(8) & 1 != 0,
            _ => self.buttons[button as usize],
        }
    }

    /// Shows a CD32 pad what the computer puts on pins 5 and 6.
    pub fn drive_pad(&mut self, is_selected: bool, clock: bool) {
        let gone = self
            .shifting
            .map_or(0, |(gone, was_high)| gone.saturating_add((clock && !was_high).into()));
        self.shifting = is_selected.then_some((gone, clock));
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
