//! The horizontal display window.
//!
//! It is a flip-flop that the counter sets at one position and clears at another, so a stop that
//! the counter never reaches leaves it open for good. The border also stays up in each line until
//! the first word of plane 1 has come, and that is all that Denise knows of the vertical window.

use serde::{Deserialize, Serialize};

use super::Counter;
use crate::chipset::Chipset;
use crate::chipset::registers::{DIWSTOP, DIWSTRT};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Window {
    pub start: u16,
    stop: u16,
    open: bool,
}

impl Window {
    /// Takes `DIWSTRT` or `DIWSTOP`, which imply a highest bit, or `DIWHIGH`, which gives it.
    pub fn write(&mut self, register: u16, value: u16, chipset: Chipset) {
        const HIGHEST: u16 = 0x400;
        let fine_bits = if chipset == Chipset::Aga { 3 } else { 0 };
        let extend = |position: u16, bits: u16| {
            position & 0x3FC | bits << 5 & HIGHEST | bits >> 3 & fine_bits
        };
        match register {
            DIWSTRT => self.start = (value & 0xFF) << 2,
            DIWSTOP => self.stop = (value & 0xFF) << 2 | HIGHEST,
            _ => {
                (self.start, self.stop) = (extend(self.start, value), extend(self.stop, value >> 8))
            }
        }
    }

    /// Whether the picture shows at `x`, and up to where that lasts, `end` at most.
    #[inline]
    pub fn span(
        &mut self,
        x: usize,
        end: usize,
        counter: Counter,
        first_word: usize,
    ) -> (bool, usize) {
        let (start, stop) = (counter.x_of(self.start), counter.x_of(self.stop));
        self.open = (self.open || x == start) && x != stop;
        let next = |edge: usize| if edge > x { edge.min(end) } else { end };
        (self.open && x >= first_word, next(start).min(next(stop)).min(next(first_word)))
    }
}
