//! The "time of day": a 24-bit event counter with an alarm.

use serde::{Deserialize, Serialize};

const HIGH: usize = 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct TimeOfDay {
    counter: u32,
    alarm: u32,
    /// Reading the high byte freezes what is read until the low byte has been.
    frozen: Option<u32>,
    /// Writing the high byte stops the counter until the low byte has been written.
    stopped: bool,
}

impl TimeOfDay {
    pub fn read(&mut self, byte: usize) -> u8 {
        let value = self.frozen.unwrap_or(self.counter);
        match byte {
            0 => self.frozen = None,
            HIGH => self.frozen = Some(value),
            _ => {}
        }
        value.to_le_bytes()[byte]
    }

    /// Says whether the write made the counter and the alarm equal.
    pub fn write(&mut self, byte: usize, value: u8, to_alarm: bool) -> bool {
        let was_equal = self.counter == self.alarm;
        let target = if to_alarm { &mut self.alarm } else { &mut self.counter };
        *target = *target & !(0xFF << (8 * byte)) | u32::from(value) << (8 * byte);
        if !to_alarm {
            self.stopped = byte == HIGH || self.stopped && byte != 0;
        }
        !was_equal && self.counter == self.alarm
    }

    /// Counts an event, and says whether the alarm rings.
    ///
    /// The carry out of the low twelve bits comes late, and the alarm sees the value in between.
    #[inline]
    pub fn count(&mut self) -> bool {
        if self.stopped {
            return false;
        }
        let before_carry = self.counter & !0xFFF | (self.counter + 1) & 0xFFF;
        self.counter = (self.counter + 1) & 0xFF_FFFF;
        self.counter == self.alarm || before_carry == self.alarm
    }

    /// So many events certainly pass before the low twelve bits match, without which it cannot ring.
    pub fn events_before_alarm(&self) -> u32 {
        if self.stopped { u32::MAX } else { self.alarm.wrapping_sub(self.counter + 1) & 0xFFF }
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        self.counter < 1 << 24
    }
}
