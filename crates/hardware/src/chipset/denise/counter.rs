//! From a moment or a position to a pixel of the row.

use serde::{Deserialize, Serialize};

use crate::chipset::agnus::beam::Beam;
use crate::time::Ticks;

/// The slot at which the horizontal sync begins, and one row gives way to the next.
pub const SYNC_SLOT: usize = 0x12;

/// The same in hires pixels.
pub(super) const ROW_START: usize = 4 * SYNC_SLOT;

/// A row is stored with its blank, in so many hires pixels.
pub(super) const ROW_LENGTH: usize = 1024;

/// No x is as great as this.
pub(super) const ROW_END: usize = 2 * ROW_LENGTH;

/// A row only lasts longer than this if a program moves the beam. The rest of it is not drawn.
const LAST_PIXEL: Ticks = Ticks(ROW_END as u64 - 8);

/// How wide a row's pixels are. Only frames with super-hires in them pay for the narrow ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Scale {
    /// 70 ns.
    #[default]
    Hires = 0,
    /// 35 ns.
    Fine = 1,
}

impl Scale {
    /// So many hires pixels in this scale.
    #[inline(always)]
    pub(super) const fn of(self, hires_pixels: usize) -> usize {
        hires_pixels << self as u32
    }

    /// So many 35 ns pixels in this scale.
    #[inline(always)]
    pub(super) fn of_fine(self, fine_pixels: usize) -> usize {
        self.of(fine_pixels) / 2
    }
}

/// Denise's own horizontal counter, which counts lores pixels from 2 to the end of the line.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Counter {
    /// When slot 0 of the row's line began, and how long that line is.
    pub(super) origin: Ticks,
    pub(super) period: Ticks,
    pub(super) scale: Scale,
}

impl Counter {
    pub(super) fn new(beam: &Beam, scale: Scale) -> Self {
        Self { origin: beam.line_start, period: Ticks::slots(beam.length()), scale }
    }

    #[inline]
    pub(super) fn x_at(self, time: Ticks) -> usize {
        self.scale.of_fine((time - self.origin).min(LAST_PIXEL).0 as usize)
    }

    /// Where in the row the counter is at a position; beyond the row if it never is.
    #[inline]
    pub(super) fn x_of(self, position: u16) -> usize {
        const FIRST: usize = 8;
        let period = self.period.0 as usize;
        match usize::from(position) {
            position if position < FIRST || position >= period + FIRST => ROW_END,
            position if position < 2 * ROW_START => self.scale.of_fine(position + period),
            position => self.scale.of_fine(position),
        }
    }
}
