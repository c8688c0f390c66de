//! The colour registers: 32 of 12 bits, or in Lisa 256 of 24, which are reached 32 at a time and
//! half of each component at a time.

use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;

use crate::chipset::Chipset;
use crate::chipset::registers::{COLOR00, unit_of};

/// Where Lisa's half-bright copies of the first 32 colours are kept. Denise's are colours 32 to 63.
pub(super) const HALF_BRIGHT: u16 = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Palette {
    /// As `0x00RRGGBB`.
    #[serde(with = "BigArray")]
    colours: [u32; 512],
    #[serde(skip)]
    chipset: Chipset,
    /// The first colour that the registers reach.
    bank: usize,
    /// `LOCT`: they reach the low halves. A write to the high halves sets both.
    low_halves: bool,
    /// `RDRAM`: they can be read, and not written.
    pub readable: bool,
}

/// Widens `0xRGB` to eight bits a component.
fn widen(colour: u16) -> u32 {
    let colour = u32::from(colour);
    ((colour & 0xF00) << 8 | (colour & 0xF0) << 4 | colour & 0xF) * 0x11
}

/// Halves a colour of 12 bits.
fn halve(colour: u32) -> u32 {
    (colour >> 1 & 0x07_0707) * 0x11
}

impl Palette {
    pub fn new(chipset: Chipset) -> Self {
        Self { colours: [0; _], chipset, bank: 0, low_halves: false, readable: false }
    }

    pub fn rederive(&mut self, chipset: Chipset) {
        self.chipset = chipset;
        if chipset != Chipset::Aga {
            (0..32).for_each(|number| self.colours[number + 32] = halve(self.colours[number]));
        }
    }

    #[inline(always)]
    pub fn colour(&self, number: impl Into<usize>) -> u32 {
        self.colours[number.into() % 512]
    }

    /// Takes Lisa's `BPLCON3`.
    pub fn choose_bank(&mut self, bplcon3: u16) {
        const LOCT: u16 = 1 << 9;
        (self.bank, self.low_halves) = (32 * usize::from(bplcon3 >> 13), bplcon3 & LOCT != 0);
    }

    #[inline]
    fn number(&self, register: u16) -> usize {
        (self.bank + unit_of(register, COLOR00, 2).0) % 256
    }

    #[inline]
    pub fn write(&mut self, register: u16, value: u16) {
        let number = self.number(register);
        let kept = if self.readable { !0 } else { u32::from(self.low_halves) * 0xF0_F0F0 };
        let colour = self.colours[number] & kept | widen(value) & !kept;
        self.colours[number] = colour;
        match self.chipset {
            Chipset::Aga => {
                self.colours[usize::from(HALF_BRIGHT) + number] = colour >> 1 & 0x7F_7F7F
            }
            _ => self.colours[number % 32 + 32] = halve(colour),
        }
    }

    pub fn read(&self, register: u16) -> Option<u16> {
        let halves = self.colours[self.number(register)] >> if self.low_halves { 0 } else { 4 };
        self.readable.then_some((halves >> 8 & 0xF00 | halves >> 4 & 0xF0 | halves & 0xF) as u16)
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        self.bank < 256
    }
}
