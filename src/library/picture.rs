//! A screenshot as a value.

use std::fmt;
use std::path::Path;

use lorraine_emulator::picture_file;
use lorraine_media::png::{Image, rgb};

use super::error::Error;
use crate::host::this_computer;

/// A picture of 24-bit pixels. Two are equal if their sizes and all their pixels are.
#[derive(Clone)]
pub struct Picture(pub(crate) Image);

impl Picture {
    /// Reads a PNG file of any colour type and depth.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        picture_file::load(&this_computer(), path.as_ref()).map(Self).map_err(Error)
    }

    /// Writes a PNG file, and creates its folder if need be.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        picture_file::save(&this_computer(), &self.0, path.as_ref()).map_err(Error)
    }

    /// Pixels in a row.
    pub fn width(&self) -> u32 {
        self.0.width as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.0.height as u32
    }

    /// The red, green and blue of a pixel, counted from the top left, unless it is outside.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 3]> {
        let row = (y < self.height()).then(|| self.0.row(y as usize))?;
        let [_, rgb @ ..] = row.get(x as usize)?.to_be_bytes();
        Some(rgb)
    }

    /// Red, green and blue for each pixel, row by row.
    pub fn to_rgb(&self) -> Vec<u8> {
        rgb([&self.0.pixels[..]])
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.0.width == other.0.width && self.0.pixels == other.0.pixels
    }
}

impl Eq for Picture {}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sum = crc32fast::hash(&self.to_rgb());
        write!(f, "Picture({}x{}, CRC-32 {sum:08X})", self.0.width, self.0.height)
    }
}
