//! The sprites' comparators and shifters.
//!
//! Writing `SPRxDATA` arms a sprite and writing `SPRxCTL` disarms it. Whenever the horizontal
//! counter equals an armed sprite's position, its two data words are copied to its shifters. So a
//! sprite repeats on every line until it is disarmed, and again in the same line if it is moved
//! ahead of the beam.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;

use super::{Counter, ROW_LENGTH, ROW_START};
use crate::chipset::registers::*;

/// Lores pixels in a sprite.
const WIDTH: usize = 16;
/// Hires pixels from the match of the comparator to the first pixel.
const LATENCY: usize = 2;
/// The row is divided into blocks of so many hires pixels, to find its sprites quickly.
const BLOCK: usize = 16;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Sprite {
    position: u16,
    data: [u16; 2],
    /// The comparator has been looked at up to here.
    compared: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Sprites {
    sprites: [Sprite; 8],
    /// A bit a sprite.
    armed: u8,
    /// For each lores pixel, two bits from each sprite, sprite 0's lowest.
    #[serde(with = "BigArray")]
    pixels: [u16; ROW_LENGTH / 2 + WIDTH],
    /// A bit for each block that may hold a sprite's pixel.
    blocks: u64,
}

impl Default for Sprites {
    fn default() -> Self {
        Self { sprites: Default::default(), armed: 0, pixels: [0; _], blocks: 0 }
    }
}

impl Sprites {
    pub fn start_row(&mut self) {
        if std::mem::take(&mut self.blocks) != 0 {
            self.pixels.fill(0);
        }
        self.sprites.iter_mut().for_each(|sprite| sprite.compared = ROW_START);
    }

    /// Writes one of a sprite's four registers, named by its twin in sprite 0, as from `x`.
    pub fn write(&mut self, number: usize, register: u16, value: u16, x: usize, counter: Counter) {
        self.compare(number, x, counter);
        let sprite = &mut self.sprites[number];
        match register {
            SPR0POS => sprite.position = sprite.position & 1 | (value & 0xFF) << 1,
            SPR0CTL => {
                sprite.position = sprite.position & !1 | value & 1;
                self.armed &= !(1 << number);
            }
            SPR0DATA => {
                sprite.data[0] = value;
                self.armed |= 1 << number;
            }
            _ => sprite.data[1] = value,
        }
    }

    /// Lays out every sprite that begins before `x`.
    #[inline]
    pub fn advance(&mut self, x: usize, counter: Counter) {
        if self.armed != 0 {
            (0..8).for_each(|number| self.compare(number, x, counter));
        }
    }

    #[inline]
    fn compare(&mut self, number: usize, x: usize, counter: Counter) {
        let sprite = &mut self.sprites[number];
        let from = sprite.compared;
        sprite.compared = from.max(x);
        let start = counter.x_of(sprite.position) + LATENCY;
        if self.armed >> number & 1 != 0 && (from..x).contains(&start) {
            self.lay_out(number, start);
        }
    }

    fn lay_out(&mut self, number: usize, x: usize) {
        let [low, high] = self.sprites[number].data;
        let (low_bit, high_bit) = (1 << (2 * number), 2 << (2 * number));
        for (index, pixel) in self.pixels[x / 2..x / 2 + WIDTH].iter_mut().enumerate() {
            let bit = |word: u16, bit: u16| if word & 0x8000 >> index == 0 { 0 } else { bit };
            *pixel = *pixel & !(low_bit | high_bit) | bit(low, low_bit) | bit(high, high_bit);
        }
        if low | high != 0 {
            self.blocks |= 0b111 << (x / BLOCK);
        }
    }

    /// Calls `visit` with each position in `span` where any sprite shows, and all sprites' bits.
    #[inline]
    pub fn for_each_pixel(&self, span: Range<usize>, mut visit: impl FnMut(usize, u16)) {
        let mut blocks = self.blocks & !0 << (span.start / BLOCK) & !(!1 << (span.end / BLOCK));
        while blocks != 0 {
            let start = blocks.trailing_zeros() as usize * BLOCK;
            blocks &= blocks - 1;
            for x in start.max(span.start)..(start + BLOCK).min(span.end) {
                match self.pixels[x / 2] {
                    0 => {}
                    bits => visit(x, bits),
                }
            }
        }
    }
}
