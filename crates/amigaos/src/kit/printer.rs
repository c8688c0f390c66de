//! The printer: text without its control sequences, and pictures from bitplanes.

use lorraine_hardware::{GuestMemory, WildPointer};
use lorraine_media::png::Image;
use serde::{Deserialize, Serialize};

use crate::structures::graphics::{EXTRA_HALFBRITE, HAM};

const ESCAPE: u8 = 0x1B;
const CSI: u8 = 0x9B;
const FORM_FEED: u8 = 0x0C;
const LONGEST_SIDE: u32 = 4096;

/// Where the text has got to in a control sequence, which may span several writes.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub enum TextFilter {
    #[default]
    InText,
    AfterEscape,
    InSequence,
}

impl TextFilter {
    /// The text in some bytes of Latin-1 with ANSI control sequences.
    pub fn filter(&mut self, bytes: &[u8]) -> String {
        let mut text = String::new();
        for &byte in bytes {
            *self = match (*self, byte) {
                (_, ESCAPE) => Self::AfterEscape,
                (_, CSI) | (Self::AfterEscape, b'[') => Self::InSequence,
                (Self::InSequence, b' '..b'@') | (Self::AfterEscape, b' '..b'0') => *self,
                (Self::AfterEscape, b'D' | b'E') => {
                    text.push('\n');
                    Self::InText
                }
                (Self::InText, b'\t' | b'\n' | FORM_FEED | b' '..=b'~' | 0xA0..) => {
                    text.push(byte.into());
                    Self::InText
                }
                _ => Self::InText,
            };
        }
        text
    }
}

/// The picture of a request that holds its width, height, depth, planes, palette and view modes.
pub fn picture(request: u32, memory: &GuestMemory) -> Result<Option<Image>, WildPointer> {
    let argument = |number: u32| memory.long(request, 4 * number);
    let (width, height, depth, modes) =
        (argument(1)?, argument(2)?, argument(3)?, argument(6)? as u16);
    let sides = 1..=LONGEST_SIDE;
    if !sides.contains(&width) || !sides.contains(&height) || !(1..=8).contains(&depth) {
        return Ok(None);
    }
    let row_bytes = width.div_ceil(16) * 2;
    let planes = memory.bytes(argument(4)?, row_bytes * height * depth)?;
    let palette = memory.bytes(argument(5)?, 2 << depth)?;
    let colour = |pen: u32| {
        u32::from(u16::from_be_bytes([palette[2 * pen as usize], palette[2 * pen as usize + 1]]))
    };
    let mut pixels = Vec::new();
    for y in 0..height {
        let mut rgb4 = colour(0);
        for x in 0..width {
            let bit =
                |plane| planes[((plane * height + y) * row_bytes + x / 8) as usize] << (x % 8);
            let pen = (0..depth).fold(0, |pen, plane| pen | u32::from(bit(plane) >> 7) << plane);
            rgb4 = match (pen >> 4, depth) {
                (control @ 1.., 5 | 6) if modes & HAM != 0 => {
                    let shift = [0, 8, 4][control as usize - 1];
                    rgb4 & !(15 << shift) | (pen & 15) << shift
                }
                (2.., 6) if modes & EXTRA_HALFBRITE != 0 => colour(pen - 32) >> 1 & 0x777,
                _ => colour(pen),
            };
            pixels.push(((rgb4 & 0xF00) << 8 | (rgb4 & 0xF0) << 4 | rgb4 & 0xF) * 0x11);
        }
    }
    Ok(Some(Image { width: width as usize, height: height as usize, pixels, notes: Vec::new() }))
}
