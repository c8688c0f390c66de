//! The sprites' comparators and shifters.
//!
//! Writing `SPRxDATA` arms a sprite and writing `SPRxCTL` disarms it. Whenever the horizontal
//! counter equals an armed sprite's position, its data is copied to its two shifters. So a sprite
//! repeats on every line until it is disarmed, and again in the same line if it is moved ahead of
//! the beam.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;

use super::{Counter, ROW_END, ROW_START, Scale};
use crate::chipset::Chipset;
use crate::chipset::registers::*;

/// The most pixels of a row that a sprite covers.
const WIDEST: usize = 256;
/// Hires pixels from the match of the comparator to the first pixel.
const LATENCY: usize = 2;
/// The row is divided into blocks of so many pixels, to find its sprites quickly.
const BLOCK: usize = 32;
/// The highest bit of a position, which scan doubling takes for its own use.
const HIGHEST_BIT: u16 = 0x400;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Sprite {
    position: u16,
    data: [u64; 2],
    /// The comparator has been looked at up to here.
    compared: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Sprites {
    #[serde(skip)]
    chipset: Chipset,
    sprites: [Sprite; 8],
    /// A bit a sprite.
    armed: u8,
    fetch_mode: Fmode,
    /// Lisa's `SPRES`: 0, or the sprites' own resolution plus 1.
    chosen_resolution: u16,
    planes_are_superhires: bool,
    /// For each pixel, two bits from each sprite, sprite 0's lowest.
    #[serde(with = "BigArray")]
    pixels: [u16; ROW_END + WIDEST],
    /// A bit for each block that may hold a sprite's pixel.
    #[serde(skip)]
    blocks: u128,
}

/// The first pixel of each block in a set.
fn starts(mut blocks: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let start = (blocks != 0).then(|| blocks.trailing_zeros() as usize * BLOCK);
        blocks &= blocks.wrapping_sub(1);
        start
    })
}

/// The blocks that a span touches.
#[inline]
fn blocks_of(span: &Range<usize>) -> u128 {
    (2 << ((span.end - 1) / BLOCK)) - (1 << (span.start / BLOCK))
}

/// Stretches sixteen pixels of a sprite over a part of the row.
#[inline(always)]
fn put<const WIDTH: usize>(pixels: &mut [u16], [low, high]: [u16; 2], number: usize) {
    let (low_bit, high_bit) = (1 << (2 * number), 2 << (2 * number));
    let masks: [u16; WIDTH] = const {
        let (mut masks, mut x) = ([0; WIDTH], 0);
        while x < WIDTH {
            masks[x] = 0x8000 >> (x * 16 / WIDTH);
            x += 1;
        }
        masks
    };
    for (pixel, mask) in pixels[..WIDTH].iter_mut().zip(masks) {
        let bit = |plane: u16, bit: u16| u16::from(plane & mask != 0).wrapping_neg() & bit;
        *pixel = *pixel & !(low_bit | high_bit) | bit(low, low_bit) | bit(high, high_bit);
    }
}

impl Sprites {
    pub fn new(chipset: Chipset) -> Self {
        Self {
            chipset,
            sprites: Default::default(),
            armed: 0,
            fetch_mode: Fmode::empty(),
            chosen_resolution: 0,
            planes_are_superhires: false,
            pixels: [0; _],
            blocks: 0,
        }
    }

    pub fn rederive(&mut self, chipset: Chipset) {
        let blocks = self.pixels.chunks(BLOCK).map(|block| block.iter().any(|pixel| *pixel != 0));
        self.blocks = blocks.rfold(0, |bits, is_used| bits << 1 | u128::from(is_used));
        self.chipset = chipset;
    }

    pub fn start_row(&mut self, scale: Scale) {
        starts(std::mem::take(&mut self.blocks)).for_each(|x| self.pixels[x..x + BLOCK].fill(0));
        self.sprites.iter_mut().for_each(|sprite| sprite.compared = scale.of(ROW_START));
    }

    /// Sprites are lores, but hires on a super-hires screen, unless Lisa is told otherwise.
    pub fn resolution(&self) -> Resolution {
        match (self.chosen_resolution, self.planes_are_superhires) {
            (3, _) => Resolution::SuperHires,
            (2, _) | (0, true) => Resolution::Hires,
            _ => Resolution::Lores,
        }
    }

    /// Takes `BPLCON0`, `BPLCON3` or `FMODE` as from `x`.
    pub fn write_control(&mut self, register: u16, value: u16, x: usize, counter: Counter) {
        if self.chipset == Chipset::Ocs {
            return;
        }
        self.advance(x, counter);
        match register {
            BPLCON0 => self.planes_are_superhires = value & Bplcon0::SHRES.bits() != 0,
            FMODE => self.fetch_mode = Fmode::from_bits_retain(value),
            _ if self.chipset == Chipset::Aga => self.chosen_resolution = value >> 6 & 3,
            _ => {}
        }
    }

    /// Writes one of a sprite's four registers, named by its twin in sprite 0, as from `x`.
    pub fn write(&mut self, number: usize, register: u16, words: u64, x: usize, counter: Counter) {
        self.compare(number, x, counter);
        let (sprite, value) = (&mut self.sprites[number], (words >> 48) as u16);
        match register {
            SPR0POS => sprite.position = sprite.position & 7 | (value & 0xFF) << 3,
            SPR0CTL => {
                let fine_bits = match self.chipset {
                    Chipset::Aga => 3,
                    _ => 2 * u16::from(self.planes_are_superhires),
                };
                sprite.position = sprite.position & !7 | (value & 1) << 2 | value >> 3 & fine_bits;
                self.armed &= !(1 << number);
            }
            SPR0DATA => {
                sprite.data[0] = words;
                self.armed |= 1 << number;
            }
            _ => sprite.data[1] = words,
        }
    }

    /// Lays out every sprite that begins before `x`.
    #[inline]
    pub fn advance(&mut self, x: usize, counter: Counter) {
        if self.armed != 0 {
            (0..8).for_each(|number| self.compare(number, x, counter));
        }
    }

    #[inline(always)]
    fn compare(&mut self, number: usize, x: usize, counter: Counter) {
        let sprite = &mut self.sprites[number];
        let span = sprite.compared..x;
        sprite.compared = span.start.max(x);
        let can_show = sprite.data != [0; 2] || self.blocks != 0;
        if self.armed >> number & 1 != 0 && !span.is_empty() && can_show {
            self.lay_out_within(number, span, counter);
        }
    }

    fn lay_out_within(&mut self, number: usize, span: Range<usize>, counter: Counter) {
        let position = self.sprites[number].position;
        let ignored = if self.fetch_mode.contains(Fmode::SSCAN2) { HIGHEST_BIT } else { 0 };
        let [a, b] = [position & !ignored, position | ignored]
            .map(|position| counter.x_of(position) + counter.scale.of(LATENCY));
        for start in [a.min(b), a.max(b)].into_iter().take(1 + usize::from(a != b)) {
            if span.contains(&start) {
                self.lay_out(number, start, counter.scale);
            }
        }
    }

    fn lay_out(&mut self, number: usize, x: usize, scale: Scale) {
        let [low, high] = self.sprites[number].data;
        let resolution = self.resolution() as u32;
        let span = x..x + (scale.of(32 * self.fetch_mode.sprite_words()) >> resolution);
        if low | high == 0 && self.blocks & blocks_of(&span) == 0 {
            return;
        }
        self.blocks |= blocks_of(&span);
        let width = scale.of(32) >> resolution;
        for (word, pixels) in self.pixels[span].chunks_exact_mut(width).enumerate() {
            let bits = [low, high].map(|bits| (bits >> (48 - 16 * word)) as u16);
            match width {
                8 => put::<8>(pixels, bits, number),
                16 => put::<16>(pixels, bits, number),
                32 => put::<32>(pixels, bits, number),
                _ => put::<64>(pixels, bits, number),
            }
        }
    }

    /// Whether any is armed and has a pixel.
    pub fn can_show(&self) -> bool {
        (0..8).any(|number| self.armed >> number & 1 != 0 && self.sprites[number].data != [0; 2])
    }

    /// Whether no sprite has been laid out in this row.
    pub fn is_empty(&self) -> bool {
        self.blocks == 0
    }

    /// The parts of a span where any sprite may show, each with all sprites' bits for each pixel.
    #[inline]
    pub fn parts_of(&self, span: Range<usize>) -> impl Iterator<Item = (Range<usize>, &[u16])> {
        let blocks = if self.blocks == 0 { 0 } else { self.blocks & blocks_of(&span) };
        let (firsts, lasts) = (blocks & !(blocks << 1), blocks & !(blocks >> 1));
        starts(firsts).zip(starts(lasts)).map(move |(first, last)| {
            let part = first.max(span.start)..(last + BLOCK).min(span.end);
            (part.clone(), &self.pixels[part])
        })
    }
}
