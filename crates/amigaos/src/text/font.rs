//! The fonts in graphics.library's list: those of the ROM, and those loaded from disk.

use lorraine_hardware::Machine;

use crate::memory::Struct;
use crate::structures::graphics::*;

/// The most pixels that a glyph may have each way.
const LARGEST: u16 = 64;
/// Beyond so many fonts the oldest is forgotten.
const MOST_FONTS: usize = 32;

#[derive(Clone, PartialEq, Eq)]
pub struct Glyph {
    /// A bit for each pixel, the leftmost lowest.
    pub rows: Vec<u64>,
    /// From the pen to the first pixel.
    pub kern: i32,
    /// From the pen to the next glyph's.
    pub advance: i32,
}

#[derive(PartialEq, Eq)]
pub struct Font {
    pub height: usize,
    /// The usual width of a glyph.
    pub width: usize,
    pub baseline: usize,
    /// How far to the right bold text is drawn a second time.
    pub smear: usize,
    first: u8,
    glyphs: Vec<Glyph>,
}

impl Font {
    fn read(font: Struct) -> Option<Self> {
        let size = |field| font.word(field).filter(|size| (1..=LARGEST).contains(size));
        let (height, width, first) = (size(Y_SIZE)?, size(X_SIZE)?, font.byte(LO_CHAR)?);
        let (data, modulo) = (font.pointer(CHAR_DATA)?, u32::from(font.word(MODULO)?));
        let glyph = |index: u32| {
            let location = font.pointer(CHAR_LOC)?;
            let start = u32::from(location.word(4 * index)?);
            let columns = u32::from(location.word(4 * index + 2)?.min(LARGEST));
            let row = |y: u32| {
                (0..columns).try_fold(0, |bits, x| {
                    let byte = data.byte(y * modulo + (start + x) / 8)?;
                    Some(bits | u64::from(byte << ((start + x) % 8) >> 7) << x)
                })
            };
            let table = |field| font.pointer(field)?.signed(2 * index);
            let kern = table(CHAR_KERN).unwrap_or(0);
            let advance = kern + table(CHAR_SPACE).unwrap_or(width.into());
            let rows = (0..height.into()).map(row).collect::<Option<_>>()?;
            Some(Glyph { rows, kern, advance: advance.clamp(0, 2 * i32::from(LARGEST)) })
        };
        let count = font.byte(HI_CHAR)?.checked_sub(first)?;
        Some(Self {
            height: height.into(),
            width: width.into(),
            baseline: font.word(BASELINE)?.into(),
            smear: font.word(BOLD_SMEAR)?.clamp(1, 8).into(),
            first,
            glyphs: (0..=count.into()).map(glyph).collect::<Option<_>>()?,
        })
    }

    pub fn glyph(&self, sign: char) -> Option<&Glyph> {
        self.glyphs.get(usize::from(u8::try_from(sign).ok()?.checked_sub(self.first)?))
    }
}

/// The fonts seen so far. They are kept, because text outlasts a font that is closed, and a system
/// that a game has overwritten.
#[derive(Default)]
pub struct Fonts {
    pub known: Vec<Font>,
    /// The list as it was last seen, by each font's address, data and height.
    listed: Vec<[u32; 3]>,
}

impl Fonts {
    /// Reads the fonts that are new in the list, and says whether there were any.
    pub fn refresh(&mut self, machine: &Machine) -> bool {
        let Some(graphics) = Struct::library(machine, "graphics.library") else {
            return false;
        };
        let (before, mut are_new) = (std::mem::take(&mut self.listed), false);
        for font in graphics.list(TEXT_FONTS).take(MOST_FONTS) {
            let data = font.pointer(CHAR_DATA).map_or(0, |data| data.address);
            let key = [font.address, data, font.word(Y_SIZE).unwrap_or(0).into()];
            self.listed.push(key);
            if !before.contains(&key)
                && let Some(font) = Font::read(font).filter(|font| !self.known.contains(font))
            {
                self.known.push(font);
                are_new = true;
            }
        }
        self.known.drain(..self.known.len().saturating_sub(MOST_FONTS));
        are_new
    }
}
