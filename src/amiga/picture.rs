//! A screenshot as a value.

use std::path::Path;
use std::{fmt, fs};

use super::Error;
use crate::launch;
use crate::media::png::{Image, rgb};

/// A picture of 24-bit pixels. Two are equal if their sizes and all their pixels are.
#[derive(Clone)]
pub struct Picture(pub(crate) Image);

impl Picture {
    /// Reads a PNG file of any colour type and depth.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        load(path.as_ref()).map(Self).map_err(Error::of)
    }

    /// Writes a PNG file, and creates its folder if need be.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        save(&self.0, path.as_ref()).map_err(Error::of)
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
        rgb(&self.0.pixels)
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

pub fn load(path: &Path) -> Result<Image, launch::Error> {
    let bytes = fs::read(path).map_err(|error| launch::Error::reading(path, &error))?;
    Image::read(&bytes).map_err(|error| {
        let remedy = if bytes.starts_with(b"version https://git-lfs") {
            "It is a Git LFS pointer: fetch the picture with `git lfs pull`."
        } else {
            "Restore it, or make it anew with `lorraine test --update`."
        };
        launch::Error::about(path, format_args!("not a readable PNG: {error}"), remedy)
    })
}

pub fn save(image: &Image, path: &Path) -> Result<(), launch::Error> {
    let mut bytes = Vec::new();
    image.write(&mut bytes).map_err(|error| launch::Error::writing(path, &error))?;
    launch::replace(path, &bytes)
}
