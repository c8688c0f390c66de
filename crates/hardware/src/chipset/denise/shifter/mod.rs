//! The bitplane shifters.
//!
//! A fetch of 16, 32 or 64 bits passes three registers. It is *held* as it arrives. The arrival of
//! plane 1 *latches* all that is held. The odd planes, and separately the even ones, are then
//! *loaded* into their shifters when the low bits of the horizontal counter equal their scroll
//! value in `BPLCON1`.
//!
//! A load settles all its pixels unless another load or a change of resolution cuts in, so they
//! are laid out in the row at once, a byte a pixel and a bit a plane.

mod rounds;
mod stream;

use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;

pub(super) use self::rounds::Stream;
use super::{ROW_END, ROW_START, Scale};
use crate::chipset::Chipset;
use crate::chipset::registers::{Bplcon0, Fmode, Resolution};

/// The bits of the odd planes (1, 3, 5, 7) and of the even ones in a pixel.
pub(super) const PLAYFIELDS: [u8; 2] = [0x55, 0xAA];

/// The most pixels of a row that a load covers.
const WIDEST_LOAD: usize = 256;
/// The next four are in hires pixels. With no scrolling, loads happen this far after a multiple
/// of their width.
const LOAD_PHASE: usize = 2;
/// The shifters' clock follows a change of resolution this much sooner than their loading does.
const CLOCK_LEAD: usize = 2;
/// The first word of a line lifts the border this far ahead of its earliest pixel.
const BORDER_LEAD: usize = 2;
/// For the first Denise, a word that arrives before this, deep in the blank, does not lift it.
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
    #[serde(skip)]
    pub(super) chipset: Chipset,
    scale: Scale,
    held: [u64; 8],
    latched: [u64; 8],
    /// Whether each playfield's latched words still wait to be loaded.
    waiting: [bool; 2],
    /// In 35 ns pixels.
    scroll: [usize; 2],
    planes: usize,
    resolution: Resolution,
    /// Words in a fetch.
    words: usize,
    /// Every load before this position has been done.
    position: usize,
    /// Where this row's first word lifted the border.
    first_word: usize,
    /// Nothing has been laid out in this row from here on.
    clear_from: usize,
    /// Whether anything has been laid out in super-hires in this frame.
    superhires: bool,
    /// Whether two pixels of this row, the first at an even place, may differ.
    #[serde(default)]
    has_detail: bool,
    #[serde(skip)]
    stream: Stream,
    /// Whether its pixels are still to be laid out, and whether it came to an empty row.
    #[serde(skip)]
    stream_waits: bool,
    #[serde(skip)]
    stream_is_alone: bool,
    #[serde(with = "BigArray")]
    pixels: [u8; ROW_END + WIDEST_LOAD],
}

impl Shifter {
    pub fn new(chipset: Chipset) -> Self {
        Self {
            chipset,
            scale: Scale::Hires,
            held: [0; 8],
            latched: [0; 8],
            waiting: [false; 2],
            scroll: [0; 2],
            planes: 0,
            resolution: Resolution::Lores,
            words: 1,
            position: 0,
            first_word: ROW_END,
            clear_from: 0,
            superhires: false,
            has_detail: false,
            stream: Stream::default(),
            stream_waits: false,
            stream_is_alone: false,
            pixels: [0; _],
        }
    }

    #[inline]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Whether the row's pixels come in equal pairs, as they do in lores.
    #[inline]
    pub fn is_doubled(&self) -> bool {
        !self.has_detail
    }

    #[inline]
    pub fn pixel_before(&self, x: usize) -> u8 {
        self.pixels[x.wrapping_sub(1) % ROW_END]
    }

    #[inline]
    pub fn first_word(&self) -> usize {
        self.first_word
    }

    #[inline]
    pub fn has_latched_words(&self) -> bool {
        self.waiting != [false; 2]
    }

    pub fn take_superhires(&mut self) -> bool {
        std::mem::take(&mut self.superhires)
    }

    pub fn start_row(&mut self, scale: Scale) {
        self.pixels[..std::mem::take(&mut self.clear_from)].fill(0);
        self.scale = scale;
        self.position = scale.of(ROW_START);
        self.first_word = ROW_END;
        self.has_detail = false;
    }

    pub fn held(&self, plane: usize) -> u64 {
        self.held[plane % 8]
    }

    #[inline]
    pub fn hold(&mut self, plane: usize, words: u64) {
        self.held[plane % 8] = words;
    }

    /// Latches what is held, to be loaded at `x` or later.
    #[inline]
    pub fn latch(&mut self, x: usize) {
        self.advance(x);
        self.latched = self.held;
        self.waiting = [true; 2];
        if x >= EARLIEST_FIRST_WORD || self.chipset != Chipset::Ocs {
            self.first_word = self.first_word.min(x - self.scale.of(BORDER_LEAD));
        }
    }

    /// Lisa adds two finer bits and two coarser ones to each playfield's four.
    pub fn set_scroll(&mut self, bplcon1: u16, x: usize) {
        self.advance(x);
        let bplcon1 = if self.chipset == Chipset::Aga { bplcon1 } else { bplcon1 & 0xFF };
        let position = |bits: u16| bits >> 8 & 3 | (bits & 15) << 2 | (bits >> 10 & 3) << 6;
        self.scroll = [bplcon1, bplcon1 >> 4].map(|bits| position(bits).into());
    }

    pub fn set_fetch_mode(&mut self, mode: Fmode, x: usize) {
        self.advance(x);
        self.words = mode.plane_words();
    }

    pub fn set_mode(&mut self, mode: Bplcon0, x: usize) {
        self.advance(x);
        self.planes = mode.planes().min(if self.chipset == Chipset::Aga { 8 } else { 6 }).into();
        let (old, new) = (self.resolution, mode.resolution());
        self.resolution = new;
        let x = x - self.scale.of(CLOCK_LEAD);
        if new != old && x < self.clear_from {
            // What is left in the shifters comes out at the new rate.
            let ahead = &mut self.pixels[x..x + WIDEST_LOAD];
            let before: [u8; WIDEST_LOAD] = std::array::from_fn(|pixel| ahead[pixel]);
            for (pixel, bits) in ahead.iter_mut().enumerate() {
                *bits = before.get(pixel << new as u32 >> old as u32).copied().unwrap_or(0);
            }
            self.note_load(x, x + WIDEST_LOAD, 0);
        }
    }

    /// Pixels of the row that a word covers: 8, 16, 32 or 64.
    #[inline]
    fn word_width(&self) -> usize {
        self.scale.of(32) >> self.resolution as u32
    }

    /// Where a playfield is next loaded, at `from` or later.
    #[inline]
    fn next_load(&self, playfield: usize, from: usize) -> usize {
        let phase = self.scale.of_fine(2 * LOAD_PHASE + self.scroll[playfield]);
        from + (phase.wrapping_sub(from) & (self.words * self.word_width() - 1))
    }

    /// Lays out every pixel whose load is due before `x`.
    #[inline]
    pub fn advance(&mut self, x: usize) {
        self.lay_out_stream();
        self.load_latched(x);
    }

    /// Loads the latched words, if that is due before `x`.
    #[inline]
    pub fn load_latched(&mut self, x: usize) {
        let from = self.position;
        self.position = from.max(x);
        if self.waiting == [false; 2] {
            return;
        }
        let due = |playfield| {
            let load = self.next_load(playfield, from);
            (self.waiting[playfield] && load < x).then_some(load)
        };
        let (odd, even) = (due(0), due(1));
        if odd == even {
            odd.inspect(|&x| self.load(x, !0));
        } else {
            odd.inspect(|&x| self.load(x, PLAYFIELDS[0]));
            even.inspect(|&x| self.load(x, PLAYFIELDS[1]));
        }
        self.waiting = [self.waiting[0] && odd.is_none(), self.waiting[1] && even.is_none()];
    }

    #[inline]
    fn load(&mut self, x: usize, planes: u8) {
        self.superhires |= self.resolution == Resolution::SuperHires && self.planes != 0;
        match self.word_width() {
            8 => self.lay_out::<8>(x, planes),
            16 => self.lay_out::<16>(x, planes),
            32 => self.lay_out::<32>(x, planes),
            _ => self.lay_out::<64>(x, planes),
        }
    }

    /// Puts some planes of the latched words into the row, each word `WIDTH` pixels wide.
    #[inline]
    fn lay_out<const WIDTH: usize>(&mut self, x: usize, planes: u8) {
        let end = x + self.words * WIDTH;
        self.note_load(x, end, WIDTH);
        for (word, pixels) in self.pixels[x..end].as_chunks_mut::<WIDTH>().0.iter_mut().enumerate()
        {
            let words = self.latched.iter().take(self.planes);
            merge(pixels, chunky(words.map(|bits| (bits >> (48 - 16 * word)) as u16)), planes);
        }
    }

    #[inline]
    fn note_load(&mut self, x: usize, end: usize, word_width: usize) {
        self.clear_from = self.clear_from.max(end);
        self.has_detail |= word_width < 32 || !x.is_multiple_of(2);
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self, scale: Scale) -> bool {
        self.scale == scale
            && self.scroll.iter().all(|scroll| *scroll < 256)
            && self.planes <= 8
            && matches!(self.words, 1 | 2 | 4)
            && self.position.max(self.first_word) <= ROW_END
            && self.clear_from <= self.pixels.len()
    }
}

/// From a word of each plane to a byte for each pixel.
#[inline(always)]
pub(super) fn chunky(planes: impl DoubleEndedIterator<Item = u16>) -> [u8; 16] {
    let (mut left, mut right) = (0, 0);
    for [high, low] in planes.rev().map(u16::to_be_bytes) {
        left = 2 * left + SPREAD[usize::from(high)];
        right = 2 * right + SPREAD[usize::from(low)];
    }
    (u128::from(right) << 64 | u128::from(left)).to_le_bytes()
}

/// Sixteen pixels in another width.
#[inline(always)]
fn stretch<const WIDTH: usize>(chunky: [u8; 16]) -> [u8; WIDTH] {
    let mut pixels = [0; WIDTH];
    for (index, pixel) in pixels.iter_mut().enumerate() {
        *pixel = chunky[index * 16 / WIDTH];
    }
    pixels
}

/// Puts sixteen pixels into a part of the row, of which only some planes change.
#[inline(always)]
fn merge<const WIDTH: usize>(pixels: &mut [u8; WIDTH], chunky: [u8; 16], planes: u8) {
    let new = stretch::<WIDTH>(chunky);
    if planes == !0 {
        *pixels = new;
    } else {
        pixels.iter_mut().zip(new).for_each(|(old, new)| *old = *old & !planes | new & planes);
    }
}
