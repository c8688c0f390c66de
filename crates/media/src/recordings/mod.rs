//! Images that keep a floppy's bit cells rather than its sectors.
//!
//! A drive here turns at one speed and reads the same on each turn. So cells of varying width, and
//! weak ones, which some copy protections look for, are read as ordinary cells.

pub mod hfe;
pub mod ipf;
pub mod scp;

use lorraine_floppy::{Content, Track};

use super::{MediaError, damaged};

/// A track's cells, as they are gathered.
#[derive(Default)]
struct Cells(Vec<bool>);

impl Cells {
    /// No disk has so many. It keeps a damaged image from taking much time or memory.
    const MOST: usize = 1 << 19;

    fn add(&mut self, cells: impl IntoIterator<Item = bool>) -> Result<(), MediaError> {
        self.0.extend(cells.into_iter().take(Self::MOST + 1 - self.0.len()));
        if self.0.len() > Self::MOST { Err(damaged("a track is too long")) } else { Ok(()) }
    }

    fn into_track(self) -> Content {
        let byte = |cells: &[bool]| {
            (0..8).fold(0, |byte, at| byte << 1 | u8::from(cells.get(at) == Some(&true)))
        };
        let track = Track::of_cells(self.0.chunks(8).map(byte).collect(), self.0.len() as u32);
        track.map_or(Content::Unformatted, Content::Cells)
    }
}

/// The bits of some bytes, each byte's highest first.
fn bits(bytes: &[u8]) -> impl DoubleEndedIterator<Item = bool> + Clone {
    bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 != 0))
}

/// The little-endian number in so many bytes at an offset.
fn number_at(bytes: &[u8], offset: usize, length: usize) -> Result<usize, MediaError> {
    let field = bytes.get(offset..).and_then(|rest| rest.get(..length));
    let field = field.ok_or(MediaError::CutShort)?;
    Ok(field.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}
