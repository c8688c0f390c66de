//! The bitplane shifters.
//!
//! A word passes three registers. It is *held* as it arrives. The arrival of plane 1 *latches*
//! all held words. The odd planes, and separately the even ones, are then *loaded* into their
//! shifters when the low bits of the horizontal counter equal their scroll value in `BPLCON1`.
//!
//! A load settles the next sixteen pixels unless another load or a change of resolution cuts in,
//! so all sixteen are laid out in the row at once, a byte a pixel and a bit a plane.

use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;

use super::{ROW_LENGTH, ROW_START};
use crate::chipset::registers::Bplcon0;

/// The bits of the odd planes (1, 3, 5, 7) and of the even ones in a pixel.
pub(super) const PLAYFIELDS: [u8; 2] = [0x55, 0xAA];

/// Hires pixels that a word covers in lores.
const LORES_WORD: usize = 32;
/// With no scrolling, loads happen this far after a multiple of a word's width.
const LOAD_PHASE: usize = 2;
/// The first word of a line lifts the border this far ahead of its earliest pixel.
const BORDER_LEAD: usize = 2;
/// A word that arrives before this position, deep in the blank, does not lift the border.
const EARLIEST_FIRST_WORD: usize = 2 * 0x2E;

/// For each byte of a plane, eight bytes that hold one of its bits each, the highest first.
const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bit = 0;
    while bit < 256 * 8 {
        table[bit / 8] |= ((bit as u64 / 8) >> (7 - bit % 8) & 1) << (8 * (bit % 8));
        bit += 1;
    }
    table
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Shifter {
    held: [u16; 8],
    latched: [u16; 8],
    /// Whether each playfield's latched words still wait to be loaded.
    waiting: [bool; 2],
    scroll: [usize; 2],
    planes: usize,
    hires: bool,
    /// Every load before this position has been done.
    position: usize,
    /// Where this row's first word lifted the border.
    first_word: usize,
    /// Whether anything has been laid out in this row.
    dirty: bool,
    #[serde(with = "BigArray")]
    pixels: [u8; ROW_LENGTH + LORES_WORD],
}

impl Default for Shifter {
    fn default() -> Self {
        Self {
            held: [0; 8],
            latched: [0; 8],
            waiting: [false; 2],
            scroll: [0; 2],
            planes: 0,
            hires: false,
            position: ROW_START,
            first_word: ROW_LENGTH,
            dirty: false,
            pixels: [0; _],
        }
    }
}

impl Shifter {
    #[inline]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    #[inline]
    pub fn pixel_before(&self, x: usize) -> u8 {
        self.pixels[x.wrapping_sub(1) % ROW_LENGTH]
    }

    #[inline]
    pub fn first_word(&self) -> usize {
        self.first_word
    }

    pub fn start_row(&mut self) {
        if std::mem::take(&mut self.dirty) {
            self.pixels.fill(0);
        }
        self.position = ROW_START;
        self.first_word = ROW_LENGTH;
    }

    pub fn held(&self, plane: usize) -> u16 {
        self.held[plane % 8]
    }

    #[inline]
    pub fn hold(&mut self, plane: usize, word: u16) {
        self.held[plane % 8] = word;
    }

    /// Latches the held words, to be loaded at `x` or later.
    #[inline]
    pub fn latch(&mut self, x: usize) {
        self.advance(x);
        self.latched = self.held;
        self.waiting = [true; 2];
        if x >= EARLIEST_FIRST_WORD {
            self.first_word = self.first_word.min(x - BORDER_LEAD);
        }
    }

    pub fn set_scroll(&mut self, bplcon1: u16, x: usize) {
        self.advance(x);
        self.scroll = [bplcon1, bplcon1 >> 4].map(|field| 2 * usize::from(field & 15));
    }

    pub fn set_mode(&mut self, mode: Bplcon0, x: usize) {
        self.advance(x);
        self.planes = mode.planes().min(6).into();
        let hires = mode.contains(Bplcon0::HIRES);
        if hires != self.hires {
            // What is left in the shifters comes out at the new rate.
            let ahead = &mut self.pixels[x..x + LORES_WORD];
            let old: [u8; LORES_WORD] = std::array::from_fn(|pixel| ahead[pixel]);
            for (pixel, bits) in ahead.iter_mut().enumerate() {
                *bits = old.get(if hires { 2 * pixel } else { pixel / 2 }).copied().unwrap_or(0);
            }
            self.hires = hires;
        }
    }

    /// Does the loads that are due before `x`.
    #[inline]
    pub fn advance(&mut self, x: usize) {
        let from = self.position;
        self.position = from.max(x);
        let width = if self.hires { LORES_WORD / 2 } else { LORES_WORD };
        let [odd, even] = [0, 1].map(|playfield| {
            let load =
                from + ((LOAD_PHASE + self.scroll[playfield]).wrapping_sub(from) & (width - 1));
            (self.waiting[playfield] && load < x).then_some(load)
        });
        if odd.is_none() && even.is_none() {
            return;
        }
        let pixels = self.latched_pixels();
        self.dirty = true;
        if let Some(x) = odd.filter(|_| odd == even) {
            self.pixels[x..x + LORES_WORD].copy_from_slice(&pixels);
            self.waiting = [false; 2];
            return;
        }
        for (playfield, load) in [odd, even].into_iter().enumerate() {
            let Some(x) = load else { continue };
            let mask = PLAYFIELDS[playfield];
            for (old, new) in self.pixels[x..x + LORES_WORD].iter_mut().zip(pixels) {
                *old = *old & !mask | new & mask;
            }
            self.waiting[playfield] = false;
        }
    }

    /// The latched words as pixels, with the zeros that follow them in hires.
    #[inline]
    fn latched_pixels(&self) -> [u8; LORES_WORD] {
        let (mut left, mut right) = (0, 0);
        for word in self.latched.iter().take(self.planes).rev() {
            left = left << 1 | SPREAD[usize::from(word >> 8)];
            right = right << 1 | SPREAD[usize::from(word & 0xFF)];
        }
        let chunky = (u128::from(right) << 64 | u128::from(left)).to_le_bytes();
        let mut pixels = [0; LORES_WORD];
        if self.hires {
            pixels[..16].copy_from_slice(&chunky);
        } else {
            for (pair, bits) in pixels.as_chunks_mut().0.iter_mut().zip(chunky) {
                *pair = [bits; 2];
            }
        }
        pixels
    }
}
