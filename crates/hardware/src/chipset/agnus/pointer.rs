//! The addresses of the DMA channels.

use serde::{Deserialize, Serialize};

/// The address of a word of chip RAM, written in two halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointer(pub u32);

impl Pointer {
    /// Writes the half that `register` names: high at a multiple of four, low after it.
    pub fn write(&mut self, register: u16, value: u16) {
        self.0 = if register & 2 == 0 {
            u32::from(value) << 16 | self.0 & 0xFFFF
        } else {
            self.0 & !0xFFFF | u32::from(value & !1)
        };
    }

    /// Moves by a number of bytes.
    #[inline]
    pub fn add(&mut self, bytes: i32) {
        self.0 = self.0.wrapping_add_signed(bytes);
    }

    /// Returns the address and moves on to the next word.
    #[inline]
    pub fn next_word(&mut self) -> u32 {
        self.next_words(1)
    }

    /// Returns the address and moves past so many words.
    #[inline]
    pub fn next_words(&mut self, words: usize) -> u32 {
        let address = self.0;
        self.add(2 * words as i32);
        address
    }
}

/// The value of a modulo register, which has no lowest bit.
pub fn modulo(value: u16) -> i32 {
    i32::from(value as i16 & !1)
}
