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
        let words = self.board.agnus.sprites.fetch_mode.sprite_words();
        let fetch = |index: u32| {
            self.board.memory.fetch(head.wrapping_add(2 * words as u32 * index), words)
        };
        let [position, control] = [0, 1].map(|index| (fetch(index) >> 48) as u16);
        let start = position >> 8 | (control & 4) << 6;
        let stop = control >> 8 | (control & 2) << 7;
        if at == Ticks(0) || at + STALE < self.now() || stop <= start {
            return None;
        }
        // A sprite appears one lores pixel after its position, as the window does.
        let position = ((position & 0xFF) << 3 | (control & 1) << 2) + 4;
        let (denise, monitor) = (&self.board.denise, &self.board.denise.monitor);
        let corner = monitor.place_of(position, start);
        let next = monitor.place_of(position + 2 * denise.sprite_pixel(), start + 1);
        Some(SpriteImage {
            corner,
            pixel: [((next[0] - corner[0]) / 2).max(1), next[1] - corner[1]],
            rows: (1..=u32::from(stop - start))
                .map(|row| fetch(2 * row) | fetch(2 * row + 1))
                .collect(),
        })
    }

    /// Where the beam draws during a slot of a line.
    pub fn place_of(&self, slot: usize, line: usize) -> [i32; 2] {
        self.board.denise.monitor.place_of(Ticks::slots(slot).0 as u16, line as u16)
    }

    /// Where a lores pixel of a line is, counted as `DIWSTRT` counts.
    pub fn place_in_view(&self, x: u16, line: u16) -> [i32; 2] {
        self.board.denise.monitor.place_of(x.wrapping_mul(4), line)
    }

    /// The top left corner of the display window, as it was last set.
    pub fn window_corner(&self) -> [i32; 2] {
        let (denise, agnus) = (&self.board.denise, &self.board.agnus);
        denise.monitor.place_of(denise.window_start(), agnus.bitplanes.first_line())
    }
}
