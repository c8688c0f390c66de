//! A Zorro II board of fast RAM.
//!
//! Until the system gives it an address it shows a description of itself at `$E80000`: a nibble
//! at the top of each word, and inverted for every byte but the first.

use serde::{Deserialize, Serialize};

/// `er_Type`: a Zorro II board, to be added to the free memory.
const ZORRO_II_MEMORY: u8 = 0xE0;
/// The manufacturer number that Commodore set aside for boards that are not sold.
const MANUFACTURER: u16 = 2011;
const PRODUCT: u8 = 1;

/// The offsets to which the system writes the two nibbles of the bank, or its refusal.
const BANK_HIGH: u16 = 0x48;
const BANK_LOW: u16 = 0x4A;
const SHUT_UP: u16 = 0x4C;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RamBoard {
    size: u32,
    answers: bool,
    low_nibble: u8,
    bank: Option<u8>,
}

impl RamBoard {
    /// A board of `size` bytes, a power of two; or with 0, an empty slot.
    pub fn new(size: u32) -> Self {
        Self { size, answers: size != 0, low_nibble: 0, bank: None }
    }

    /// The 64 KiB bank at which the RAM begins, once it has been given one.
    pub fn bank(&self) -> Option<u8> {
        self.bank
    }

    pub fn read(&self, address: u32) -> Option<u16> {
        // 1 stands for 64 KiB, and each further number for twice as much; 8 MiB wraps to 0.
        let size_code = (self.size.checked_ilog2()? - 15) as u8 % 8;
        let [maker_high, maker_low] = MANUFACTURER.to_be_bytes();
        let description = [ZORRO_II_MEMORY | size_code, PRODUCT, 0, 0, maker_high, maker_low];
        let offset = address as usize & 0x7F;
        let byte = description.get(offset / 4).copied().unwrap_or(0);
        let byte = if matches!(offset / 4, 0 | 16) { byte } else { !byte };
        let nibble = if offset & 2 == 0 { byte >> 4 } else { byte & 15 };
        self.answers.then_some(u16::from(nibble) << 12 | 0x0FFF)
    }

    pub fn write(&mut self, address: u32, value: u16) {
        let nibble = (value >> 12) as u8;
        match address as u16 & 0x7E {
            _ if !self.answers => {}
            BANK_LOW => self.low_nibble = nibble,
            BANK_HIGH => (self.bank, self.answers) = (Some(nibble << 4 | self.low_nibble), false),
            SHUT_UP => self.answers = false,
            _ => {}
        }
    }
}
