//! The picture as the search for text needs it: one row for each line of the display, with a bit
//! for each change of colour. Only lines that have changed are worked on again.

use std::ops::Range;

use lorraine_hardware::{Machine, SpriteImage};

#[derive(Default)]
pub struct Screen {
    pub width: usize,
    pub lines: usize,
    /// Rows of the frame in a line: 2, or 1 if it is interlaced.
    pub line_height: usize,
    pixels: Vec<u32>,
    /// A bit for each pixel that differs from the one to its left, the leftmost lowest.
    edges: Vec<u64>,
    /// A bit for each pixel under the pointer.
    covered: Vec<u64>,
    /// The same and the pixel after each, where a change of colour may be hidden.
    doubtful: Vec<u64>,
    /// Words in a line of those three, with one to spare.
    words: usize,
    pointer: Option<SpriteImage>,
}

impl Screen {
    /// Takes the machine's last frame, and gives the lines that have changed.
    pub fn update(&mut self, machine: &Machine) -> Range<usize> {
        let frame = machine.frame();
        let is_doubled = (0..frame.height() / 2).all(|line| {
            let (upper, lower) = (frame.row(2 * line), frame.row(2 * line + 1));
            std::ptr::eq(upper, lower) || upper == lower
        });
        let line_height = 1 + usize::from(is_doubled);
        let (width, lines) = (frame.width(), frame.height() / line_height);
        if (width, lines, line_height) != (self.width, self.lines, self.line_height) {
            let words = width.div_ceil(64) + 1;
            let [edges, covered, doubtful] = [(); 3].map(|()| vec![0; words * lines]);
            let pixels = vec![u32::MAX; width * lines];
            *self = Self {
                width,
                lines,
                line_height,
                pixels,
                edges,
                covered,
                doubtful,
                words,
                pointer: None,
            };
        }
        let (mut first, mut end) = (lines, 0);
        for (line, old) in self.pixels.chunks_mut(width).enumerate() {
            let new = frame.row(line * line_height);
            if old != new {
                old.copy_from_slice(new);
                find_edges(new, &mut self.edges[line * self.words..][..self.words]);
                (first, end) = (first.min(line), line + 1);
            }
        }
        let pointer = machine.sprite(0);
        if pointer != self.pointer {
            self.pointer = pointer;
            self.cover();
            return 0..lines;
        }
        first..end
    }

    fn cover(&mut self) {
        self.covered.fill(0);
        self.doubtful.fill(0);
        let Some(SpriteImage { corner, pixel, rows }) = &self.pointer else { return };
        for line in 0..self.lines {
            let row = ((line * self.line_height) as i32 - corner[1]).div_euclid(pixel[1]);
            let Some(bits) = usize::try_from(row).ok().and_then(|row| rows.get(row)) else {
                continue;
            };
            let opaque = (0..64 * pixel[0]).filter(|x| bits << (x / pixel[0]) >> 63 != 0);
            for x in opaque.filter_map(|x| usize::try_from(corner[0] + x).ok()) {
                if x < self.width {
                    let set = |bits: &mut [u64], x: usize| {
                        bits[line * self.words + x / 64] |= 1 << (x % 64)
                    };
                    set(&mut self.covered, x);
                    set(&mut self.doubtful, x);
                    set(&mut self.doubtful, x + 1);
                }
            }
        }
    }

    /// A pixel's colour, unless the pointer covers it.
    #[inline]
    pub fn pixel(&self, x: usize, line: usize) -> Option<u32> {
        let is_covered = self.covered[line * self.words + x / 64] >> (x % 64) & 1 != 0;
        (!is_covered).then(|| self.pixels[line * self.width + x])
    }

    /// For 64 pixels from `x` on, whether the colour changes there, or may under the pointer.
    #[inline]
    pub fn edges(&self, x: usize, line: usize) -> u64 {
        if x >= self.width {
            return 0;
        }
        let at = line * self.words + x / 64;
        let pair = |bits: &[u64]| u128::from(bits[at]) | u128::from(bits[at + 1]) << 64;
        ((pair(&self.edges) | pair(&self.doubtful)) >> (x % 64)) as u64
    }
}

fn find_edges(row: &[u32], edges: &mut [u64]) {
    for (word, start) in edges.iter_mut().zip((0..row.len()).step_by(64)) {
        let (first, end) = (start.max(1), row.len().min(start + 64));
        let (left, right) = (&row[first - 1..end - 1], &row[first..end]);
        let pairs = left.iter().zip(right).rev();
        *word = match left == right {
            true => 0,
            false => pairs.fold(0, |bits, (a, b)| bits << 1 | u64::from(a != b)) << (first - start),
        };
    }
}
