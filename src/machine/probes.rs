//! Where things are in the picture, for scripts that steer a pointer. Nothing here changes the
//! machine, and all places are pixels of the frame.

use super::Machine;
use crate::time::Ticks;

/// A channel that has fetched nothing for so long is switched off.
const STALE: Ticks = Ticks::micros(40_000);

/// The first image that a sprite channel shows in a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpriteImage {
    /// Its top left corner, which may lie outside the frame.
    pub corner: [i32; 2],
    /// The width and the height of one of its pixels.
    pub pixel: [i32; 2],
    /// For each row, a bit for each pixel that is not transparent, the leftmost highest.
    pub rows: Vec<u64>,
}

impl Machine {
    /// What a sprite channel's DMA shows first, if anything.
    pub fn sprite(&self, number: usize) -> Option<SpriteImage> {
        let (head, at) = self.board.agnus.sprites.head(number);
        let word = |index: u32| {
            let address = (head & !1).wrapping_add(2 * index) % self.config().chip_ram;
            Some(u16::from_be_bytes([self.peek(address)?, self.peek(address + 1)?]))
        };
        let (position, control) = (word(0)?, word(1)?);
        let start = position >> 8 | (control & 4) << 6;
        let stop = control >> 8 | (control & 2) << 7;
        if at == Ticks(0) || at + STALE < self.now() || stop <= start {
            return None;
        }
        let row = |row: u32| Some(u64::from(word(2 + 2 * row)? | word(3 + 2 * row)?) << 48);
        // A sprite appears one pixel after its position, as the window does.
        let count = ((position & 0xFF) << 1 | control & 1) + 1;
        Some(SpriteImage {
            corner: self.board.denise.monitor.place_of(count, start),
            pixel: [2, 2],
            rows: (0..u32::from(stop - start)).map(row).collect::<Option<_>>()?,
        })
    }

    /// The top left corner of the display window, as it was last set.
    pub fn window_corner(&self) -> [i32; 2] {
        let (denise, agnus) = (&self.board.denise, &self.board.agnus);
        denise.monitor.place_of(denise.window_start(), agnus.bitplanes.first_line())
    }
}
