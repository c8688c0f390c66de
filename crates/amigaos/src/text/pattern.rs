//! A text as one font would draw it, and the search for it in the picture.
//!
//! A glyph is there if all its pixels have one colour, its ink, and no other pixel of its cell has.
//! So the paper may be anything, and each glyph may have its own ink. Wherever ink meets paper the
//! colour must change, which rules out nearly all places, 64 at a time, before any pixel is read.

use std::ops::Range;

use super::font::Font;
use super::screen::Screen;

/// How many changes of colour are tried before the pixels are.
const PROBES: usize = 12;

/// How a font is drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub is_bold: bool,
    /// Pixels and lines of the screen for one pixel of the font.
    pub scale: [usize; 2],
}

struct Cell {
    sign: char,
    columns: Range<usize>,
    /// From the first row with ink to the last.
    rows: Range<usize>,
}

pub struct Pattern<'a> {
    font: &'a Font,
    style: Style,
    width: usize,
    /// Row by row.
    ink: Vec<bool>,
    cells: Vec<Cell>,
    /// Places in the screen's units where ink meets paper.
    probes: Vec<[usize; 2]>,
}

/// Where a pattern is.
#[derive(Clone, Copy)]
pub struct Hit {
    pub x: usize,
    pub line: usize,
    /// The colour of its last glyph.
    pub ink: u32,
    /// Whether none of it is under the pointer.
    pub is_whole: bool,
}

/// How much of a glyph's ink there is, and how much of that can be seen.
#[derive(Default)]
struct Tally {
    all: usize,
    seen: usize,
}

impl<'a> Pattern<'a> {
    /// Draws a text, unless the font lacks one of its signs.
    pub fn new(text: &str, font: &'a Font, style: Style) -> Option<Self> {
        let glyphs: Vec<_> = text.chars().map(|sign| font.glyph(sign)).collect::<Option<_>>()?;
        let width = glyphs.iter().map(|glyph| glyph.advance as usize).sum();
        let (mut ink, mut cells, mut pen) = (vec![false; width * font.height], Vec::new(), 0);
        let smear = if style.is_bold { font.smear } else { 0 };
        for (sign, glyph) in text.chars().zip(glyphs) {
            for (y, bits) in glyph.rows.iter().enumerate() {
                let bits = u128::from(*bits) | u128::from(*bits) << smear;
                for x in (0..128 - bits.leading_zeros()).filter(|x| bits >> x & 1 != 0) {
                    let x = usize::try_from(pen as i32 + glyph.kern + x as i32).ok();
                    x.filter(|x| *x < width).inspect(|x| ink[y * width + x] = true);
                }
            }
            let first = glyph.rows.iter().position(|bits| *bits != 0).unwrap_or(0);
            let end = glyph.rows.iter().rposition(|bits| *bits != 0).map_or(0, |last| last + 1);
            // In bold, whatever comes before the text reaches into it.
            let columns = pen.max(smear)..pen + glyph.advance as usize;
            pen = columns.end;
            cells.push(Cell { sign, columns, rows: first..end });
        }

        let mut edges = Vec::new();
        for cell in &cells {
            for y in cell.rows.clone().filter(|y| *y != font.baseline + 1) {
                let changes = |x: &usize| ink[y * width + x] != ink[y * width + x - 1];
                let columns = cell.columns.clone().skip(1).filter(changes);
                edges.extend(columns.map(|x| [x * style.scale[0], y * style.scale[1]]));
            }
        }
        let probes = edges.iter().step_by(edges.len().div_ceil(PROBES).max(1)).copied().collect();
        (!edges.is_empty()).then_some(Self { font, style, width, ink, cells, probes })
    }

    /// Its pixels and lines on the screen.
    pub fn size(&self) -> [usize; 2] {
        [self.width * self.style.scale[0], self.font.height * self.style.scale[1]]
    }

    /// How many of its pixels are ink, but for those that an underline could stand in for.
    pub fn weight(&self) -> usize {
        let rows =
            self.ink.chunks(self.width).enumerate().filter(|(y, _)| *y != self.font.baseline + 1);
        rows.flat_map(|(_, row)| row).filter(|ink| **ink).count()
    }

    /// Every place where it is that touches some lines, from the top left.
    pub fn find(&self, screen: &Screen, lines: &Range<usize>) -> Vec<Hit> {
        let ([width, height], mut hits) = (self.size(), Vec::<Hit>::new());
        let end = lines.end.min((screen.lines + 1).saturating_sub(height));
        for line in lines.start.saturating_sub(height)..end {
            for left in (0..(screen.width + 1).saturating_sub(width)).step_by(64) {
                let probe = |places: u64, [x, y]: &[usize; 2]| {
                    Some(places & screen.edges(left + x, line + y)).filter(|places| *places != 0)
                };
                let mut places = self.probes.iter().try_fold(!0, probe).unwrap_or(0);
                while places != 0 {
                    let x = left + places.trailing_zeros() as usize;
                    places &= places - 1;
                    if x + width <= screen.width {
                        hits.extend(self.check(screen, x, line));
                    }
                }
            }
        }
        hits
    }

    fn check(&self, screen: &Screen, x: usize, line: usize) -> Option<Hit> {
        let (mut total, mut ink) = (Tally::default(), None);
        let (glyphs, spaces) =
            (|cell: &&Cell| !cell.rows.is_empty(), |cell: &&Cell| cell.rows.is_empty());
        for cell in self.cells.iter().filter(glyphs).chain(self.cells.iter().filter(spaces)) {
            let tally = self.check_cell(screen, [x, line], cell, &mut ink)?;
            // A word can be told with a letter under the pointer, but a number cannot.
            if cell.sign.is_ascii_digit() && 2 * tally.seen < tally.all {
                return None;
            }
            total = Tally { all: total.all + tally.all, seen: total.seen + tally.seen };
        }
        let is_whole = total.seen == total.all;
        (2 * total.seen > total.all).then_some(Hit { x, line, ink: ink?, is_whole })
    }

    /// Holds one cell against the screen. `ink` becomes its colour, if it shows any.
    fn check_cell(
        &self,
        screen: &Screen,
        [left, top]: [usize; 2],
        cell: &Cell,
        ink: &mut Option<u32>,
    ) -> Option<Tally> {
        let [wide, high] = self.style.scale;
        let row = |line: usize| {
            (cell.columns.start * wide..cell.columns.end * wide).map(move |x| {
                let is_ink = self.ink[line / high * self.width + x / wide];
                (is_ink, screen.pixel(left + x, top + line))
            })
        };
        let lines = 0..self.font.height * high;
        let mut inked = lines.clone().skip(cell.rows.start * high).flat_map(row);
        *ink = inked.find_map(|(is_ink, colour)| colour.filter(|_| is_ink)).or(*ink);

        let mut tally = Tally::default();
        for line in lines {
            let (mut stray, mut paper) = (0, 0);
            for (is_ink, colour) in row(line) {
                match (is_ink, colour) {
                    (true, Some(_)) if colour != *ink => return None,
                    (true, _) => {
                        tally.all += 1;
                        tally.seen += usize::from(colour.is_some());
                    }
                    (false, None) => {}
                    (false, _) if colour == *ink => stray += 1,
                    (false, _) => paper += 1,
                }
            }
            // A rule above or below the glyph is a border or an underline. An underline also has
            // gaps, where it passes a descender.
            let (y, is_clear) = (line / high, !cell.rows.contains(&(line / high)));
            let is_underline = y == self.font.baseline + 1 && (!is_clear || stray >= 2 * paper);
            let is_border = is_clear && paper == 0 && (y == 0 || y + 1 == self.font.height);
            if stray > 0 && !is_underline && !is_border {
                return None;
            }
        }
        Some(tally)
    }

    /// Whether a letter or a digit next to a hit makes it a part of a longer word or number.
    pub fn is_within_a_word(&self, screen: &Screen, hit: Hit) -> bool {
        let is_open = |cell: Option<&Cell>| cell.is_some_and(|it| it.sign.is_alphanumeric());
        let signs = ('0'..='ÿ').filter(|sign| sign.is_alphanumeric());
        signs.filter_map(|sign| Self::new(&sign.to_string(), self.font, self.style)).any(|other| {
            let width = other.size()[0];
            let before = hit.x.checked_sub(width).filter(|_| is_open(self.cells.first()));
            let after = Some(hit.x + self.size()[0])
                .filter(|x| x + width <= screen.width && is_open(self.cells.last()));
            let mut found = before.into_iter().chain(after);
            found.any(|x| other.check(screen, x, hit.line).is_some_and(|it| it.ink == hit.ink))
        })
    }

    /// How free a hit stands: for each side 0 within a word, 1 next to a space, and 2 if nothing
    /// or a border follows.
    pub fn freedom(&self, screen: &Screen, hit: Hit) -> usize {
        let ([width, height], cell) = (self.size(), self.font.width * self.style.scale[0]);
        let side = |columns: &mut dyn Iterator<Item = usize>| {
            let inked = |x: usize| {
                let lines = hit.line..hit.line + height;
                lines.filter(|line| screen.pixel(x, *line) == Some(hit.ink)).count()
            };
            let mut counts = columns.take(cell * 7 / 4).map(inked).enumerate();
            match counts.find(|(_, count)| *count > self.style.scale[1]) {
                Some((gap, count)) if count < height => usize::from(gap >= cell / 2),
                _ => 2,
            }
        };
        side(&mut (0..hit.x).rev()) + side(&mut (hit.x + width..screen.width))
    }
}
