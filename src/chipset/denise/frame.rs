//! The screen at the end of the video cable.

use serde::{Deserialize, Serialize};

use super::{ROW_LENGTH, VISIBLE};
use crate::time::Video;

/// A monitor that gets no vertical sync for so many lines starts a new field by itself.
const LONGEST_FIELD: usize = 400;

/// The rows of one sweep of the beam.
type Field = Vec<u32>;

/// A whole picture, overscan included: a pixel is one hires pixel wide and half a line high.
///
/// An interlaced picture is woven from the last two fields; any other has each line twice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frame {
    /// The latest field, and the one before it.
    fields: [Field; 2],
    /// Which of the two gives the even rows, and which the odd ones.
    sources: [usize; 2],
}

impl Frame {
    /// Pixels in a row: 752.
    pub fn width(&self) -> usize {
        VISIBLE.len()
    }

    /// Rows: 574 for PAL, 484 for NTSC.
    pub fn height(&self) -> usize {
        2 * self.fields[0].len() / ROW_LENGTH
    }

    /// A row's pixels, each `0x00RRGGBB`.
    ///
    /// # Panics
    /// If `y` is not less than the height.
    pub fn row(&self, y: usize) -> &[u32] {
        &self.fields[self.sources[y % 2]][y / 2 * ROW_LENGTH..][VISIBLE]
    }

    /// The lines that are new since the frame before.
    pub(crate) fn latest_lines(&self) -> impl Iterator<Item = &[u32]> {
        self.fields[0].chunks(ROW_LENGTH).map(|row| &row[VISIBLE])
    }
}

/// Collects rows into frames. It counts lines from the vertical sync, whatever Agnus calls them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Monitor {
    frame: Frame,
    frames: u64,
    drawing: Field,
    /// Takes the lines that are off the screen.
    hidden: Vec<u32>,
    first_line: usize,
    line: usize,
    /// Whether the field being drawn is the upper one of an interlaced pair, the lower, or neither.
    upper: Option<bool>,
}

impl Monitor {
    pub fn new(video: Video) -> Self {
        let (first_line, lines) = match video {
            Video::Pal => (26, 313),
            Video::Ntsc => (21, 263),
        };
        let black = || vec![0; (lines - first_line) * ROW_LENGTH];
        Self {
            frame: Frame { fields: [black(), black()], sources: [0, 0] },
            frames: 0,
            drawing: black(),
            hidden: vec![0; ROW_LENGTH],
            first_line,
            line: 0,
            upper: None,
        }
    }

    /// The last whole frame.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// How many frames have been completed.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The place in a frame of a count of lores pixels and a line.
    pub fn place_of(&self, count: u16, line: u16) -> [i32; 2] {
        [
            2 * i32::from(count) - VISIBLE.start as i32,
            2 * (i32::from(line) - self.first_line as i32),
        ]
    }

    /// The row under the beam.
    #[inline]
    pub(super) fn row(&mut self) -> &mut [u32] {
        let row = self.line.checked_sub(self.first_line).map(|row| row * ROW_LENGTH);
        row.and_then(|row| self.drawing.get_mut(row..row + ROW_LENGTH)).unwrap_or(&mut self.hidden)
    }

    /// Moves the beam down, or with `vertical_sync` to the top. Says whether that ended a frame.
    ///
    /// `long_frame` says what kind of field follows, if the picture is interlaced.
    pub fn next_line(&mut self, vertical_sync: bool, long_frame: Option<bool>) -> bool {
        self.line += 1;
        if !vertical_sync && self.line < LONGEST_FIELD {
            return false;
        }
        let drawn = self.line.saturating_sub(self.first_line) * ROW_LENGTH;
        self.drawing.iter_mut().skip(drawn).for_each(|pixel| *pixel = 0);
        self.frame.fields.swap(0, 1);
        std::mem::swap(&mut self.frame.fields[0], &mut self.drawing);
        self.frame.sources = match std::mem::replace(&mut self.upper, long_frame) {
            Some(true) => [0, 1],
            Some(false) => [1, 0],
            None => [0, 0],
        };
        self.frames += 1;
        self.line = 0;
        true
    }
}
