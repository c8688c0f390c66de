//! Text on the screen, found by its shape in the fonts that the Amiga has.

mod font;
mod pattern;
mod screen;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use lorraine_hardware::Machine;
use lorraine_media::Rectangle;

use self::font::{Font, Fonts};
use self::pattern::{Pattern, Style};
use self::screen::Screen;

/// After more spaces than this, what follows is read as another text.
const MOST_SPACES: usize = 2;

/// Looks at a machine's picture, and remembers the last look to make the next one cheap.
#[derive(Default)]
pub struct Reader {
    fonts: Fonts,
    screen: Screen,
    /// A text that the last look did not find. It can only appear where the picture changes.
    missing: Option<String>,
    /// All the texts, if they have been read since the picture last changed.
    texts: Option<Vec<ScreenText>>,
}

/// Glyphs that follow one another in a line.
#[derive(Clone, Debug)]
pub struct ScreenText {
    pub text: String,
    /// In pixels of a screenshot.
    pub place: Rectangle,
    weight: usize,
}

impl Reader {
    /// Takes note of the machine's fonts, while it still has them.
    pub fn learn_fonts(&mut self, machine: &Machine) {
        if self.fonts.refresh(machine) {
            (self.missing, self.texts) = (None, None);
        }
    }

    pub fn knows_a_font(&self) -> bool {
        !self.fonts.known.is_empty()
    }

    /// Each font in each way that it can be drawn: plain or bold, lores or hires, and in an
    /// interlaced picture in single or double lines.
    fn styles(&self) -> impl Iterator<Item = (&Font, Style)> {
        let scales = [[1, 1], [2, 1], [1, 2], [2, 2]].into_iter().take(4 / self.screen.line_height);
        let styles = scales.flat_map(|scale| [false, true].map(|is_bold| Style { is_bold, scale }));
        styles.flat_map(|style| self.fonts.known.iter().map(move |font| (font, style)))
    }

    fn place(&self, x: usize, line: usize, [width, lines]: [usize; 2]) -> Rectangle {
        let tall = self.screen.line_height;
        Rectangle::from([x, line * tall, width, lines * tall].map(|number| number as i32))
    }

    /// Where a text is. Places where it stands alone come first, then those among other words,
    /// and among equals the upper and the left.
    pub fn find(&mut self, machine: &Machine, text: &str, is_part: bool) -> Vec<Rectangle> {
        self.learn_fonts(machine);
        let changed = self.update(machine);
        let is_known = self.missing.as_deref() == Some(text);
        let lines = if is_known { changed } else { 0..self.screen.lines };
        if lines.is_empty() {
            return Vec::new();
        }
        let (mut found, mut is_missing) = (Vec::new(), true);
        for pattern in self.styles().filter_map(|(font, style)| Pattern::new(text, font, style)) {
            for hit in pattern.find(&self.screen, &lines) {
                is_missing = false;
                if is_part || !pattern.is_within_a_word(&self.screen, hit) {
                    let place = self.place(hit.x, hit.line, pattern.size());
                    found.push((Reverse(pattern.freedom(&self.screen, hit)), place));
                }
            }
        }
        found.sort_by_key(|&(freedom, place)| (freedom, place.y, place.x));
        self.missing = is_missing.then(|| text.into());
        found.into_iter().map(|(_, place)| place).collect()
    }

    /// All the text on the screen, line by line.
    pub fn read(&mut self, machine: &Machine) -> Vec<String> {
        let line =
            |runs: &[ScreenText]| runs.iter().map(|run| &*run.text).collect::<Vec<_>>().join("  ");
        self.texts(machine).chunk_by(|a, b| a.place.y == b.place.y).map(line).collect()
    }

    /// Each text on the screen with its place, from the top left.
    pub fn texts(&mut self, machine: &Machine) -> &[ScreenText] {
        self.learn_fonts(machine);
        self.update(machine);
        self.missing = None;
        let texts = self.texts.take().unwrap_or_else(|| self.read_anew());
        self.texts.insert(texts)
    }

    /// Takes the picture, and gives the lines that have changed.
    fn update(&mut self, machine: &Machine) -> Range<usize> {
        let changed = self.screen.update(machine);
        self.texts.take_if(|_| !changed.is_empty());
        changed
    }

    fn read_anew(&self) -> Vec<ScreenText> {
        let mut runs: Vec<_> =
            self.styles().flat_map(|(font, style)| self.runs(font, style)).collect();
        runs.sort_by_key(|run| Reverse(run.weight));
        let mut kept: Vec<ScreenText> = Vec::new();
        for run in runs {
            let core = Rectangle { y: run.place.y + run.place.height / 2, height: 1, ..run.place };
            if !kept.iter().any(|other| other.place.overlaps(core)) {
                kept.push(run);
            }
        }
        kept.sort_by_key(|run| (run.place.y, run.place.x));
        kept
    }

    /// Finds every glyph of a font by itself, then joins those that follow one another.
    fn runs(&self, font: &Font, style: Style) -> Vec<ScreenText> {
        let (mut glyphs, all_lines): (_, Range<usize>) = (BTreeMap::new(), 0..self.screen.lines);
        for sign in ('!'..='~').chain('¡'..='ÿ') {
            let Some(pattern) = Pattern::new(&sign.to_string(), font, style) else { continue };
            let glyph = (sign, pattern.size(), pattern.weight());
            for hit in pattern.find(&self.screen, &all_lines).iter().filter(|hit| hit.is_whole) {
                let best = glyphs.entry((hit.line, hit.x)).or_insert(glyph);
                *best = if glyph.2 > best.2 { glyph } else { *best };
            }
        }
        let space = font.glyph(' ').map_or(font.width, |glyph| glyph.advance as usize);
        let mut runs = Vec::new();
        while let Some(((line, left), first)) = glyphs.pop_first() {
            let (mut text, mut weight, mut right) = (String::new(), 0, left);
            let mut next = Some((0, first));
            while let Some((spaces, (sign, [width, _], ink))) = next {
                text.extend(std::iter::repeat_n(' ', spaces).chain([sign]));
                weight += if sign.is_ascii_alphanumeric() { ink } else { 0 };
                right += spaces * space * style.scale[0] + width;
                next = (0..=MOST_SPACES).find_map(|spaces| {
                    Some((spaces, glyphs.remove(&(line, right + spaces * space * style.scale[0]))?))
                });
            }
            // A lone letter is more likely a part of a drawing.
            let is_word = |word: &str| word.chars().filter(char::is_ascii_alphabetic).count() > 1;
            if text.split(' ').any(is_word) || text.contains(|sign: char| sign.is_ascii_digit()) {
                let place = self.place(left, line, [right - left, first.1[1]]);
                runs.push(ScreenText { text, place, weight: weight * style.scale[0] });
            }
        }
        runs
    }
}
