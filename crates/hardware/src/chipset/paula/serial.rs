//! The serial port.
//!
//! `SERDAT` is a buffer in front of a shift register, which sends a start bit and then the word
//! from its lowest bit to its highest 1. The program supplies the stop bits.
//!
//! The receiver takes whole bytes, at the rate in `SERPER` whatever the sender's was. So `RXD`
//! always shows an idle line. Bytes that were sent far apart may come all at once, so the sender
//! holds each back for a while if the last has not been taken.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::interrupts::Interrupt;
use crate::time::Ticks;

/// With its start bit and its stop bit.
const BITS_IN_A_BYTE: u32 = 10;
const LONGEST_HOLDING_BACK: Ticks = Ticks::micros(100_000);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Serial {
    /// `SERPER`.
    pub period: u16,
    buffer: Option<u16>,
    /// When the shift register will be empty.
    busy_until: Option<Ticks>,
    /// The bytes that nobody has collected yet.
    pub sent: Vec<u8>,
    #[serde(default)]
    pub receiver: Receiver,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Receiver {
    /// Whether something at the cable's other end holds the handshake wires.
    pub has_partner: bool,
    /// The bytes on their way, and when the first of them is complete.
    pub coming: VecDeque<u8>,
    arrival: Option<Ticks>,
    /// The last one with its stop bits, when it came, and whether the one before had not been taken.
    word: u16,
    came_at: Ticks,
    has_overrun: bool,
}

impl Serial {
    pub fn next_event(&self) -> Ticks {
        let [sent, received] = [self.busy_until, self.receiver.arrival];
        sent.unwrap_or(Ticks::NEVER).min(received.unwrap_or(Ticks::NEVER))
    }

    fn time_of(&self, bits: u32) -> Ticks {
        Ticks::slots(usize::from(self.period & 0x7FFF) + 1) * bits.into()
    }

    /// A byte starts down the cable, after those that are on it.
    pub fn receive(&mut self, byte: u8, at: Ticks) {
        let arrival = at + self.time_of(BITS_IN_A_BYTE);
        self.receiver.coming.push_back(byte);
        self.receiver.arrival.get_or_insert(arrival);
    }

    pub fn reset(&mut self) {
        (self.buffer, self.busy_until) = (None, None);
        self.receiver = Receiver { has_partner: self.receiver.has_partner, ..Receiver::default() };
    }

    /// `SERDAT`.
    pub fn write(&mut self, word: u16, at: Ticks) {
        self.buffer = Some(word).filter(|&word| word != 0);
        self.busy_until.get_or_insert(at + Ticks::slots(3));
    }

    /// Does what is due.
    pub fn run(&mut self, at: Ticks, requested: Interrupt) -> Interrupt {
        self.send_next(at) | self.complete_byte(at, requested)
    }

    /// A shift register that has emptied takes the buffered word, if there is one.
    fn send_next(&mut self, at: Ticks) -> Interrupt {
        let emptied = self.busy_until.take_if(|end| *end <= at);
        let Some(word) = emptied.and_then(|_| self.buffer.take()) else {
            return Interrupt::empty();
        };
        self.busy_until = Some(at + self.time_of(1 + u16::BITS - word.leading_zeros()));
        self.sent.push(word as u8);
        Interrupt::TBE
    }

    fn complete_byte(&mut self, at: Ticks, requested: Interrupt) -> Interrupt {
        const STOP_BITS: u16 = 0x300;
        let (next, receiver) = (at + self.time_of(BITS_IN_A_BYTE), &mut self.receiver);
        if receiver.arrival.take_if(|arrival| *arrival <= at).is_none() {
            return Interrupt::empty();
        }
        let is_full = requested.contains(Interrupt::RBF);
        let is_fresh = at.0.saturating_sub(receiver.came_at.0) < LONGEST_HOLDING_BACK.0;
        if is_full && is_fresh && !receiver.has_overrun {
            receiver.arrival = Some(next);
            return Interrupt::empty();
        }
        let Some(byte) = receiver.coming.pop_front() else { return Interrupt::empty() };
        (receiver.word, receiver.came_at) = (STOP_BITS | u16::from(byte), at);
        receiver.has_overrun = is_full;
        receiver.arrival = (!receiver.coming.is_empty()).then_some(next);
        Interrupt::RBF
    }

    /// `SERDATR`. Its `RBF` is a copy of the interrupt request, and clearing that clears `OVRUN`.
    pub fn serdatr(&self, requested: Interrupt) -> u16 {
        const RXD: u16 = 1 << 11;
        let is_full = requested.contains(Interrupt::RBF);
        u16::from(is_full && self.receiver.has_overrun) << 15
            | u16::from(is_full) << 14
            | u16::from(self.buffer.is_none()) << 13
            | u16::from(self.busy_until.is_none()) << 12
            | RXD
            | self.receiver.word & 0x3FF
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_take_ten_bits_and_one_that_is_long_not_taken_is_overrun() {
        let mut serial = Serial { period: 368, ..Serial::default() };
        b"AB".iter().for_each(|byte| serial.receive(*byte, Ticks(0)));
        assert_eq!(serial.next_event(), Ticks::slots(3690));
        assert_eq!(serial.run(Ticks::slots(3690), Interrupt::empty()), Interrupt::RBF);
        assert_eq!(serial.serdatr(Interrupt::RBF), 0x7B41);
        let holds_back = |_: &u32| serial.run(serial.next_event(), Interrupt::RBF).is_empty();
        assert_eq!((0..1000).take_while(holds_back).count(), 96);
        assert_eq!(serial.serdatr(Interrupt::RBF), 0xFB42);
        assert_eq!(serial.serdatr(Interrupt::empty()), 0x3B42);
        assert_eq!(serial.next_event(), Ticks::NEVER);
    }
}
