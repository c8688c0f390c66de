//! Gayle, the A600's and A1200's glue chip, with nothing in its card slot or on its IDE bus.
//!
//! The system finds it by writing to `$DE1000` and then reading an identity from there, a bit at
//! a time. Its four registers are at `$DA8000`, 4 KiB apart, and the IDE bus is below them.

use serde::{Deserialize, Serialize};

/// The A600's. The A1200's Gayle sets the lowest bit too.
const IDENTITY: u8 = 0xD0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Gayle {
    identity: u8,
    /// The card's status, its changes, which of those interrupt, and the slot's configuration.
    registers: [u8; 4],
}

impl Gayle {
    /// Gayle answers on the high byte.
    pub fn read(&mut self, address: u32) -> u16 {
        let byte = match address >> 12 & 0xFFF {
            0xDE1 => {
                let bit = self.identity & 0x80;
                self.identity <<= 1;
                bit
            }
            page @ 0xDA8..=0xDAB => self.registers[page as usize % 4],
            // Nothing drives the IDE bus. A Kickstart takes a status of all ones for no drive at all.
            0xDA0..=0xDA3 => 0xFF,
            _ => 0,
        };
        u16::from_be_bytes([byte; 2])
    }

    pub fn write(&mut self, address: u32, value: u16, is_a1200: bool) {
        let byte = (value >> 8) as u8;
        match address >> 12 & 0xFFF {
            0xDE1 => self.identity = IDENTITY | u8::from(is_a1200),
            // Only the switches can be written; the card's own wires stay low.
            0xDA8 | 0xDA9 => self.registers[address as usize >> 12 & 1] = byte & 3,
            page @ 0xDAA..=0xDAB => self.registers[page as usize % 4] = byte,
            _ => {}
        }
    }
}
