//! The fonts of Lorraine's own text: how wide a text is, and which pixels it covers.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};

static FONTS: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
    [UBUNTU_LIGHT, HACK_REGULAR]
        .map(|it| FontRef::try_from_slice(it).expect("the font is built in"))
});

/// A letter begins on a whole third of a pixel.
const THIRDS: f32 = 3.0;
const MOST_REMEMBERED: usize = 4000;

/// The pixels that a letter touches, from where it begins, each with its cover.
type Shape = Vec<([i16; 2], f32)>;

thread_local! {
    /// By the face, the letter, the size's bits and the third.
    static SHAPES: RefCell<HashMap<(Face, char, u32, u8), Shape>> = RefCell::default();
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    Usual,
    /// All letters are equally wide, as an Amiga's manuals expect.
    Fixed,
}

impl Face {
    pub fn advance(self, letter: char, size: f32) -> f32 {
        let font = FONTS[self as usize].as_scaled(size);
        font.h_advance(font.glyph_id(letter))
    }

    /// Gives each pixel of a text its cover. Places are from the start of its base line.
    pub fn draw(self, text: &str, size: f32, mut plot: impl FnMut([isize; 2], f32)) {
        SHAPES.with_borrow_mut(|shapes| {
            if shapes.len() > MOST_REMEMBERED {
                shapes.clear();
            }
            let mut x = 0.0_f32;
            for letter in text.chars() {
                let third = (x.fract() * THIRDS) as u8;
                let shape = shapes.entry((self, letter, size.to_bits(), third));
                for &([right, down], cover) in
                    &*shape.or_insert_with(|| self.shape(letter, size, third))
                {
                    plot([x as isize + right as isize, down as isize], cover);
                }
                x += self.advance(letter, size);
            }
        });
    }

    fn shape(self, letter: char, size: f32, third: u8) -> Shape {
        let (font, mut shape) = (FONTS[self as usize].as_scaled(size), Shape::new());
        let mut glyph = font.scaled_glyph(letter);
        glyph.position.x = f32::from(third) / THIRDS;
        let Some(outline) = font.outline_glyph(glyph) else { return shape };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, cover| {
            let place = [corner.x as i16 + x as i16, corner.y as i16 + y as i16];
            // Light strokes on a dark ground look thinner than they are.
            shape.extend((cover > 0.0).then(|| (place, cover.min(1.0) * (2.0 - cover.min(1.0)))));
        });
        shape
    }
}

/// The width of a line of text.
pub fn measure(text: &str, size: f32) -> f32 {
    text.chars().map(|letter| Face::Usual.advance(letter, size)).sum()
}

/// A text as lines that fit a width, as far as its words allow.
pub fn wrap(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if measure(&format!("{line} {word}"), size) <= width => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// A text that fits a width. It loses its middle, since the end of a path or a name says most.
pub fn shortened(text: &str, size: f32, width: f32) -> String {
    let letters: Vec<char> = text.chars().collect();
    let keeping = |count: usize| -> String {
        let (head, tail) = (&letters[..count / 2], &letters[letters.len() - count.div_ceil(2)..]);
        head.iter().chain(&['…']).chain(tail).collect()
    };
    let shorter = (0..letters.len().min(200)).rev().map(keeping);
    let mut texts = [text.to_owned()].into_iter().chain(shorter);
    texts.find(|text| measure(text, size) <= width + 0.1).unwrap_or_default()
}
