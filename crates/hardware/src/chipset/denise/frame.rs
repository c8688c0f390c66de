//! The screen at the end of the video cable: a monitor that follows any scan rate.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::ROW_LENGTH;
use super::memo::Recipe;
use super::{ROW_START, Scale};
use crate::chipset::agnus::beam::Raster;

/// A monitor ignores a vertical sync that comes sooner than this many lines after the last.
const SHORTEST_FIELD: usize = 100;
/// It starts a new field by itself if the sync is so many lines late.
const PATIENCE: usize = 90;
/// Lines of fewer slots are a computer monitor's, not a television's.
const FAST_LINE: usize = 170;

/// How a field's rows make a picture whose pixels are about square.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Layout {
    scale: Scale,
    /// The pixels of a row, and the lines, that are outside the blanks.
    columns: Range<usize>,
    lines: Range<usize>,
    /// How many pixels of the picture one of a row is wide, and one line is high.
    stretch: [usize; 2],
}

impl Layout {
    fn new(raster: &Raster, superhires: bool) -> Self {
        let is_fast = raster.length < FAST_LINE;
        let scale = if is_fast || superhires { Scale::Fine } else { Scale::Hires };
        let row = ROW_START..ROW_START + 4 * raster.length;
        let [start, end] =
            [raster.slots.start, raster.slots.end].map(|slot| (4 * slot).clamp(row.start, row.end));
        let columns = if end >= start + raster.length { start..end } else { row };
        let stretch = match (is_fast, raster.interlaced) {
            (false, _) => [1, scale.of(2)],
            (true, false) => [1, 1],
            (true, true) => [2, 2],
        };
        let columns = scale.of(columns.start)..scale.of(columns.end);
        Self { scale, columns, lines: raster.lines.clone(), stretch }
    }

    fn stride(&self) -> usize {
        self.scale.of(ROW_LENGTH).max(self.picture().end)
    }

    /// The part of a finished row that is in the picture.
    fn picture(&self) -> Range<usize> {
        self.columns.start..self.columns.start + self.stretch[0] * self.columns.len()
    }
}

/// The rows of one sweep of the beam.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Field {
    layout: Layout,
    #[serde(with = "crate::pages")]
    pixels: Vec<u32>,
    #[serde(skip)]
    recipes: Vec<Recipe>,
}

impl Field {
    fn black(layout: Layout) -> Self {
        Self { pixels: vec![0; layout.lines.len() * layout.stride()], layout, recipes: Vec::new() }
    }

    /// Blanks the rows that the beam did not reach, and stretches the others if need be.
    fn finish(&mut self, lines: usize) {
        let Layout { columns, stretch, .. } = &self.layout;
        self.recipes.truncate(lines.saturating_sub(self.layout.lines.start));
        for (line, row) in
            (self.layout.lines.start..).zip(self.pixels.chunks_mut(self.layout.stride()))
        {
            if line >= lines {
                row.fill(0);
            } else if stretch[0] == 2 {
                let row = &mut row[self.layout.picture()];
                (0..2 * columns.len()).rev().for_each(|x| row[x] = row[x / 2]);
            }
        }
    }
}

/// A whole picture, overscan included, whose pixels have the shape of a hires interlaced one.
///
/// That is 752 × 574 for PAL and 752 × 484 for NTSC, and twice that each way with super-hires. A
/// programmed scan rate has the size that its blanks leave. An interlaced picture is woven from
/// the last two fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frame {
    /// The latest field, and with interlace the one before it.
    fields: [Field; 2],
    /// Which of the two gives the upper half of each line, and which the lower.
    sources: [usize; 2],
}

impl Frame {
    /// Pixels in a row.
    pub fn width(&self) -> usize {
        self.fields[0].layout.picture().len()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        let layout = &self.fields[0].layout;
        layout.stretch[1] * layout.lines.len()
    }

    /// A row's pixels, each `0x00RRGGBB`.
    ///
    /// # Panics
    /// If `y` is not less than the height.
    pub fn row(&self, y: usize) -> &[u32] {
        let layout = &self.fields[0].layout;
        let half_line = 2 * y / layout.stretch[1];
        &self.fields[self.sources[half_line % 2]].pixels[half_line / 2 * layout.stride()..]
            [layout.picture()]
    }

    /// Each row, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        (0..self.height()).map(|y| self.row(y))
    }

    /// The lines that are new since the frame before.
    pub(crate) fn latest_lines(&self) -> impl Iterator<Item = &[u32]> {
        let Field { layout, pixels, .. } = &self.fields[0];
        pixels.chunks(layout.stride()).map(|row| &row[layout.picture()])
    }
}

/// Collects rows into frames. It counts lines from the vertical sync, whatever Agnus calls them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Monitor {
    frame: Frame,
    frames: u64,
    drawing: Field,
    /// Takes the lines that are off the screen.
    #[serde(skip, default = "spare_row")]
    hidden: Vec<u32>,
    line: usize,
    /// Whether the field being drawn is the upper one of an interlaced pair, the lower, or neither.
    upper: Option<bool>,
}

fn spare_row() -> Vec<u32> {
    vec![0; Scale::Fine.of(ROW_LENGTH)]
}

impl Monitor {
    pub fn new(raster: &Raster) -> Self {
        let black = || Field::black(Layout::new(raster, false));
        Self {
            frame: Frame { fields: [black(), black()], sources: [0, 0] },
            frames: 0,
            drawing: black(),
            hidden: spare_row(),
            line: 0,
            upper: None,
        }
    }

    /// Whether one from a file has pictures that can be read.
    pub fn is_possible(&self) -> bool {
        let is_whole = |Field { layout, pixels, .. }: &Field| {
            let Layout { columns, lines, stretch, .. } = layout;
            [columns, lines].iter().all(|range| !range.is_empty() && range.end <= 4 * ROW_LENGTH)
                && matches!(stretch, [1 | 2, 1 | 2 | 4])
                && pixels.len() == lines.len() * layout.stride()
        };
        let Frame { fields, sources } = &self.frame;
        fields.iter().chain([&self.drawing]).all(is_whole)
            && sources
                .iter()
                .all(|&it| fields.get(it).is_some_and(|f| f.layout == fields[0].layout))
            && self.frames < 1 << 48
            && self.line < 8 * ROW_LENGTH
    }

    /// The last whole frame.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// How many frames have been completed.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Whether no row has been completed since.
    pub fn is_at_top(&self) -> bool {
        self.line == 0
    }

    /// The place in a frame of a position in 35 ns pixels and a line.
    pub fn place_of(&self, position: u16, line: u16) -> [i32; 2] {
        let Layout { scale, columns, lines, stretch } = &self.frame.fields[0].layout;
        let x = scale.of(position.into()) as i32 / 2 - columns.start as i32;
        [x * stretch[0] as i32, (i32::from(line) - lines.start as i32) * stretch[1] as i32]
    }

    pub(super) fn scale(&self) -> Scale {
        self.drawing.layout.scale
    }

    /// The part of a row that is outside the horizontal blank.
    #[inline]
    pub(super) fn columns(&self) -> Range<usize> {
        self.drawing.layout.columns.clone()
    }

    /// The row under the beam.
    #[inline]
    pub(super) fn row(&mut self) -> &mut [u32] {
        let Field { layout, pixels, .. } = &mut self.drawing;
        let row = self.line.checked_sub(layout.lines.start).map(|row| row * layout.stride());
        row.and_then(|row| pixels.get_mut(row..row + layout.stride())).unwrap_or(&mut self.hidden)
    }

    /// What that row was painted from when this buffer was last drawn on, if it is left as it is.
    #[inline]
    pub(super) fn recipe(&mut self) -> Option<&mut Recipe> {
        let Field { layout, recipes, .. } = &mut self.drawing;
        let row = self.line.checked_sub(layout.lines.start).filter(|_| layout.stretch[0] == 1)?;
        recipes.resize_with(layout.lines.len(), Recipe::default);
        recipes.get_mut(row)
    }

    /// So many lines can certainly end before it starts a new field by itself.
    pub fn lines_of_patience(&self) -> usize {
        (self.drawing.layout.lines.end + PATIENCE).saturating_sub(self.line + 1)
    }

    /// Moves the beam down, and says whether the field is over.
    #[inline]
    pub(super) fn next_line(&mut self, vertical_sync: bool) -> bool {
        self.line += 1;
        vertical_sync && self.line >= SHORTEST_FIELD
            || self.line >= self.drawing.layout.lines.end + PATIENCE
    }

    /// Shows the field that has been drawn, and gets ready for one of this raster.
    pub(super) fn next_field(&mut self, raster: &Raster, long_frame: bool, superhires: bool) {
        self.drawing.finish(self.line);
        let fields = &mut self.frame.fields;
        let upper = std::mem::replace(&mut self.upper, raster.interlaced.then_some(long_frame));
        // Without interlace two buffers take turns, which is kinder to the host's cache than three.
        if upper.is_some() {
            fields.swap(0, 1);
        }
        std::mem::swap(&mut fields[0], &mut self.drawing);
        self.frame.sources = match upper.filter(|_| fields[0].layout == fields[1].layout) {
            Some(true) => [0, 1],
            Some(false) => [1, 0],
            None => [0, 0],
        };
        let layout = Layout::new(raster, superhires);
        if self.drawing.layout != layout {
            self.drawing = Field::black(layout);
        }
        self.frames += 1;
        self.line = 0;
    }
}
