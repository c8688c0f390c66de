//! The four pot pins: X and Y of each controller port, which also carry the further buttons.
//!
//! `POTGO` empties a capacitor on each pin. A counter then counts lines until the pin has charged.
//! No paddle is connected, so a pin charges at once if Paula drives it high, and otherwise never.

use serde::{Deserialize, Serialize};

/// Lines for which the capacitors are emptied.
const DISCHARGE_LINES: u8 = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pots {
    /// `POTGO`: from bit 8 up, a level and an output switch for each pin.
    potgo: u16,
    discharging: u8,
    /// A bit for each pin that is still counting.
    counting: u8,
    counters: [u8; 4],
}

impl Pots {
    pub fn write_potgo(&mut self, value: u16) {
        const START: u16 = 1;
        self.potgo = value;
        if value & START != 0 {
            (self.discharging, self.counting, self.counters) = (DISCHARGE_LINES, 0xF, [0; 4]);
        }
    }

    /// The level that Paula drives a pin to, if it is an output.
    pub fn driven(&self, pin: usize) -> Option<bool> {
        let bits = self.potgo >> (8 + 2 * pin);
        (bits & 2 != 0).then_some(bits & 1 != 0)
    }

    /// `POTGOR`, given a bit for each pin that a button grounds.
    pub fn potgor(&self, grounded: u8) -> u16 {
        let is_high = |pin: usize| grounded >> pin & 1 == 0 && self.driven(pin) != Some(false);
        (0..4).map(|pin| u16::from(is_high(pin)) << (8 + 2 * pin)).sum()
    }

    /// `POT0DAT` or `POT1DAT`.
    pub fn potdat(&self, port: usize) -> u16 {
        u16::from_le_bytes([self.counters[2 * port], self.counters[2 * port + 1]])
    }

    #[inline]
    pub fn is_counting(&self) -> bool {
        self.counting != 0
    }

    pub fn count_line(&mut self, grounded: u8) {
        if self.discharging > 0 {
            self.discharging -= 1;
            return;
        }
        for pin in 0..4 {
            if self.driven(pin) == Some(true) && grounded >> pin & 1 == 0 {
                self.counting &= !(1 << pin);
            }
            self.counters[pin] = self.counters[pin].wrapping_add(self.counting >> pin & 1);
        }
    }
}
