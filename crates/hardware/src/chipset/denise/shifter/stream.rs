//! Many rounds of fetches at once.
//!
//! While every plane is fetched once in the time that a fetch takes to show, each load begins where
//! the last one ended, and the result is the planes' words laid end to end. Nothing reads those
//! pixels before the row is painted or a load falls out of step, so they are laid out only then.

use super::rounds::{Shape, Stream};
use super::{PLAYFIELDS, Shifter, chunky, merge};
use crate::chipset::registers::Resolution;

impl Shifter {
    /// Whether rounds of so many planes and words, so many pixels apart from `x` on, are in step.
    #[inline]
    pub fn takes_stream(&self, planes: usize, words: usize, period: usize, x: usize) -> bool {
        (planes, words, period) == (self.planes, self.words, words * self.word_width())
            && self.position <= x
            && x >= super::EARLIEST_FIRST_WORD
            && self.resolution != Resolution::SuperHires
    }

    /// Takes two or more such rounds. The last is left latched, as a single one would be.
    #[inline]
    pub fn take_stream<'a>(&mut self, planes: impl Iterator<Item = &'a [u16]>, x: usize) {
        self.latch(x);
        let (fetch, width) = (self.words, self.word_width());
        self.stream.words.clear();
        for (held, plane) in self.held.iter_mut().zip(planes) {
            self.stream.words.extend_from_slice(plane);
            let last = plane[plane.len() - fetch..].iter();
            *held = last.fold(0, |bits, &word| bits << 16 | u64::from(word)) << (64 - 16 * fetch);
        }
        let loads = [0, 1].map(|playfield| self.next_load(playfield, x));
        self.stream.shape = Shape { planes: self.planes, fetch, width, latch: x, loads };
        self.stream_is_alone =
            self.clear_from == 0 && self.first_word + self.scale.of(super::BORDER_LEAD) == x;
        self.stream_waits = true;
        self.latched = self.held;
        self.position = x + (self.stream.words.len() / self.planes - fetch) * width;
    }

    pub fn stream(&self) -> &Stream {
        &self.stream
    }

    /// Whether the row has had a stream and no other word.
    pub fn has_lone_stream(&self) -> bool {
        self.stream_waits && self.stream_is_alone
    }

    /// The row needs no pixels.
    pub fn drop_stream(&mut self) {
        self.stream_waits = false;
    }

    /// Lays out all rounds but the last, if that is still to do.
    #[inline]
    pub fn lay_out_stream(&mut self) {
        if std::mem::take(&mut self.stream_waits) {
            match self.stream.shape.loads {
                [odd, even] if odd == even => self.lay_out_words(odd, !0),
                loads => (0..2).for_each(|it| self.lay_out_words(loads[it], PLAYFIELDS[it])),
            }
        }
    }

    #[inline(never)]
    fn lay_out_words(&mut self, x: usize, mask: u8) {
        match self.stream.shape.width {
            16 => self.lay_out_planes::<16>(x, mask),
            32 => self.lay_out_planes::<32>(x, mask),
            _ => self.lay_out_planes::<64>(x, mask),
        }
    }

    /// The compiler unrolls the loop over the planes if it knows their number.
    fn lay_out_planes<const WIDTH: usize>(&mut self, x: usize, mask: u8) {
        match self.stream.shape.planes {
            1 => self.lay_out_all::<WIDTH, 1>(x, mask),
            2 => self.lay_out_all::<WIDTH, 2>(x, mask),
            3 => self.lay_out_all::<WIDTH, 3>(x, mask),
            4 => self.lay_out_all::<WIDTH, 4>(x, mask),
            5 => self.lay_out_all::<WIDTH, 5>(x, mask),
            6 => self.lay_out_all::<WIDTH, 6>(x, mask),
            7 => self.lay_out_all::<WIDTH, 7>(x, mask),
            _ => self.lay_out_all::<WIDTH, 8>(x, mask),
        }
    }

    fn lay_out_all<const WIDTH: usize, const PLANES: usize>(&mut self, x: usize, mask: u8) {
        let length = self.stream.words.len() / PLANES;
        let count = length - self.stream.shape.fetch;
        self.note_load(x, x + count * WIDTH, WIDTH);
        let planes: [&[u16]; PLANES] =
            std::array::from_fn(|plane| &self.stream.words[plane * length..][..count]);
        let pixels = &mut self.pixels[x..].as_chunks_mut::<WIDTH>().0[..count];
        for word in 0..count {
            merge(&mut pixels[word], chunky(planes.iter().map(|plane| plane[word])), mask);
        }
    }
}
