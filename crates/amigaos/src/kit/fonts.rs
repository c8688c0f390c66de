//! Substitutes for the Workbench's fonts, in the same heights.
//!
//! The letters are those of the X Window System's bitmap fonts by Adobe and Digital, from the
//! `u8g2-fonts` crate. Where one is too tall for its cell, the rows that differ least from their
//! neighbours are left out. Topaz is only listed here: the Amiga derives it from its ROM's.

use std::convert::Infallible;

use embedded_graphics_core::Pixel;
use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::{DrawTarget, OriginDimensions, Point, Size};
use u8g2_fonts::types::{FontColor, VerticalPosition};
use u8g2_fonts::{FontRenderer, fonts::*};

use crate::structures::graphics::{FPF_DISKFONT_DESIGNED, FPF_PROPORTIONAL, TEXT_FONT_SIZE};

const FIRST_LETTER: u8 = 32;
/// A letter is drawn on a square of this side, with its origin here.
const CANVAS: usize = 64;
const ORIGIN: Point = Point::new(8, 44);

macro_rules! sizes {
    ($($height:literal $face:ident),*) => { &[$(($height, FontRenderer::new::<$face>)),*] };
}

type Sizes = &'static [(u16, fn() -> FontRenderer)];

#[rustfmt::skip]
const FAMILIES: [(&str, Sizes); 9] = [
    ("courier.font", sizes![11 u8g2_font_courR10_tf, 13 u8g2_font_courR12_tf, 15 u8g2_font_courR14_tf,
        18 u8g2_font_courR18_tf, 24 u8g2_font_courR24_tf]),
    ("helvetica.font", sizes![9 u8g2_font_helvR08_tf, 11 u8g2_font_helvR08_tf, 13 u8g2_font_helvR10_tf,
        15 u8g2_font_helvR12_tf, 18 u8g2_font_helvR14_tf, 24 u8g2_font_helvR18_tf]),
    ("times.font", sizes![11 u8g2_font_timR08_tf, 13 u8g2_font_timR10_tf, 15 u8g2_font_timR12_tf,
        18 u8g2_font_timR14_tf, 24 u8g2_font_timR18_tf]),
    ("diamond.font", sizes![12 u8g2_font_helvB08_tf, 20 u8g2_font_helvB14_tf]),
    ("emerald.font", sizes![17 u8g2_font_timB12_tf, 20 u8g2_font_timB14_tf]),
    ("garnet.font", sizes![9 u8g2_font_ncenB08_tf, 16 u8g2_font_ncenB12_tf]),
    ("opal.font", sizes![9 u8g2_font_helvR08_tf, 12 u8g2_font_helvR08_tf]),
    ("ruby.font", sizes![8 u8g2_font_ncenB08_tf, 12 u8g2_font_ncenB08_tf, 15 u8g2_font_ncenB10_tf]),
    ("sapphire.font", sizes![14 u8g2_font_ncenR10_tf, 19 u8g2_font_ncenR14_tf]),
];

/// The name and height of every font.
pub fn list() -> impl Iterator<Item = (&'static str, u16)> {
    let drawn = FAMILIES.iter().flat_map(|(name, sizes)| sizes.iter().map(|size| (*name, size.0)));
    drawn.chain([("topaz.font", 9), ("topaz.font", 11)])
}

/// Whether the kit stands in for a font.
pub fn has_font(name: &str) -> bool {
    list().any(|font| font.0.eq_ignore_ascii_case(name))
}

/// A letter as rows of bits, the leftmost lowest.
struct Glyph {
    rows: [u64; CANVAS],
    advance: i32,
}

impl OriginDimensions for Glyph {
    fn size(&self) -> Size {
        Size::new_equal(CANVAS as u32)
    }
}

impl DrawTarget for Glyph {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        for Pixel(Point { x, y }, _) in pixels {
            self.rows[y as usize % CANVAS] |= 1 << (x as usize % CANVAS);
        }
        Ok(())
    }
}

impl Glyph {
    fn new(face: &FontRenderer, letter: char) -> Self {
        let mut glyph = Self { rows: [0; CANVAS], advance: 0 };
        let ink = FontColor::Transparent(BinaryColor::On);
        match face.render(letter, ORIGIN, VerticalPosition::Baseline, ink, &mut glyph) {
            Ok(drawn) => Self { advance: drawn.advance.x, ..glyph },
            Err(_) if letter != '?' => Self::new(face, '?'),
            Err(_) => glyph,
        }
    }

    /// The first column with ink, and the number of them.
    fn columns(&self) -> (u32, u32) {
        let ink = self.rows.iter().fold(0, |ink, row| ink | row);
        let first = if ink == 0 { 0 } else { ink.trailing_zeros() };
        (first, u64::BITS - ink.leading_zeros() - first)
    }
}

/// Which rows of the canvas make up a cell.
fn cell_rows(glyphs: &[Glyph], height: usize) -> Vec<usize> {
    let letters = || (b'A'..=b'Z').chain(b'a'..=b'z').chain(b'0'..=b'9');
    let rows_of = |letter: u8| &glyphs[usize::from(letter - FIRST_LETTER)].rows;
    let mut rows: Vec<usize> =
        (0..CANVAS).filter(|&y| letters().any(|letter| rows_of(letter)[y] != 0)).collect();
    while rows.len() > height {
        let change = |&index: &usize| -> u32 {
            let (a, b) = (rows[index - 1], rows[index]);
            letters().map(|letter| (rows_of(letter)[a] ^ rows_of(letter)[b]).count_ones()).sum()
        };
        rows.remove((1..rows.len()).min_by_key(change).unwrap_or(0));
    }
    // What is to spare goes above, for the accents.
    let top = rows.first().copied().unwrap_or(CANVAS);
    (top.saturating_sub(height - rows.len())..top).chain(rows).collect()
}

/// A `TextFont` and its tables, to lie at an address.
pub fn text_font(name: &str, height: u32, address: u32) -> Option<Vec<u8>> {
    let (name, sizes) = FAMILIES.iter().find(|family| family.0.eq_ignore_ascii_case(name))?;
    let &(height, face) = sizes.iter().find(|size| u32::from(size.0) == height)?;
    let face = face();
    let letters = (FIRST_LETTER..=u8::MAX).map(char::from).chain(['?']);
    let glyphs: Vec<Glyph> = letters.map(|letter| Glyph::new(&face, letter)).collect();
    let rows = cell_rows(&glyphs, height.into());

    let modulo = glyphs.iter().map(|glyph| glyph.columns().1).sum::<u32>().div_ceil(16) * 2;
    let mut strip = vec![0_u8; modulo as usize * rows.len()];
    let (mut places, mut spaces, mut kerns, mut offset) = (vec![], vec![], vec![], 0);
    for glyph in &glyphs {
        let (first, width) = glyph.columns();
        for (line, &y) in strip.chunks_mut(modulo as usize).zip(&rows) {
            for x in (0..width).filter(|x| glyph.rows[y] >> (first + x) & 1 != 0) {
                line[(offset + x) as usize / 8] |= 0x80 >> ((offset + x) % 8);
            }
        }
        let kern = if width == 0 { 0 } else { (first as i32 - ORIGIN.x).max(0) };
        places.extend((offset << 16 | width).to_be_bytes());
        kerns.extend((kern as i16).to_be_bytes());
        spaces.extend(((glyph.advance - kern) as i16).to_be_bytes());
        offset += width;
    }

    let nominal_width = glyphs[usize::from(b'M' - FIRST_LETTER)].advance as u16;
    let above_baseline = rows.iter().filter(|&&y| y < ORIGIN.y as usize).count() as u16;
    let spacing = if *name == "courier.font" { 0 } else { FPF_PROPORTIONAL };
    let table = |before: usize| address.wrapping_add(TEXT_FONT_SIZE + before as u32).to_be_bytes();
    let font: [&[u8]; 17] = [
        &[0; 20], // tf_Message
        &height.to_be_bytes(),
        &[0, FPF_DISKFONT_DESIGNED | spacing],
        &nominal_width.to_be_bytes(),
        &above_baseline.saturating_sub(1).to_be_bytes(),
        &1_u16.to_be_bytes(), // tf_BoldSmear
        &[0; 2],              // tf_Accessors
        &[FIRST_LETTER, u8::MAX],
        &table(places.len() + spaces.len() + kerns.len()),
        &(modulo as u16).to_be_bytes(),
        &table(0),
        &table(places.len()),
        &table(places.len() + spaces.len()),
        &places,
        &spaces,
        &kerns,
        &strip,
    ];
    Some(font.concat())
}
