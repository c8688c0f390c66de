//! The serial port's transmitter. Nothing is plugged in, so the receiver sees an idle line.
//!
//! `SERDAT` is a buffer in front of a shift register, which sends a start bit and then the word
//! from its lowest bit to its highest 1. The program supplies the stop bits.

use serde::{Deserialize, Serialize};

use super::interrupts::Interrupt;
use crate::time::Ticks;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Serial {
    /// `SERPER`.
    pub period: u16,
    buffer: Option<u16>,
    /// When the shift register will be empty.
    busy_until: Option<Ticks>,
    /// The bytes that nobody has collected yet.
    pub sent: Vec<u8>,
}

impl Serial {
    pub fn next_event(&self) -> Ticks {
        self.busy_until.unwrap_or(Ticks::NEVER)
    }

    pub fn reset(&mut self) {
        (self.buffer, self.busy_until) = (None, None);
    }

    /// `SERDAT`.
    pub fn write(&mut self, word: u16, at: Ticks) {
        self.buffer = Some(word).filter(|&word| word != 0);
        self.busy_until.get_or_insert(at + Ticks::slots(3));
    }

    /// The shift register has emptied: it takes the buffered word, if there is one.
    pub fn run(&mut self, at: Ticks) -> Interrupt {
        self.busy_until = None;
        let Some(word) = self.buffer.take() else {
            return Interrupt::empty();
        };
        let bits = 1 + u16::BITS - word.leading_zeros();
        self.busy_until =
            Some(at + Ticks::slots(usize::from(self.period & 0x7FFF) + 1) * bits.into());
        self.sent.push(word as u8);
        Interrupt::TBE
    }

    /// `SERDATR`. Its `RBF` is a copy of the interrupt request.
    pub fn serdatr(&self, requested: Interrupt) -> u16 {
        const RXD: u16 = 1 << 11;
        u16::from(requested.contains(Interrupt::RBF)) << 14
            | u16::from(self.buffer.is_none()) << 13
            | u16::from(self.busy_until.is_none()) << 12
            | RXD
    }
}
