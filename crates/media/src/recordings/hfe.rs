//! HxC's HFE: a table of cylinders, each with its two sides' cells in alternate runs of 256 bytes.
//!
//! A byte's lowest bit comes first. In version 3, a byte that MFM cannot have is a command.

use lorraine_floppy::{Content, Disk, TRACKS};

use super::{Cells, bits, number_at};
use crate::MediaError;

pub const MARK: &[u8] = b"HXCPICFE";
pub const MARK_3: &[u8] = b"HXCHFEV3";
const BLOCK: usize = 512;
// In the header.
const CYLINDERS: usize = 9;
const SIDES: usize = 10;
const TABLE: usize = 18;

const SET_RATE: u8 = 0xF2;
const SKIP_BITS: u8 = 0xF3;
const WEAK_BYTE: u8 = 0xF4;

/// The disk in an image.
pub fn read(image: &[u8]) -> Result<Disk, MediaError> {
    let (table, sides) = (BLOCK * number_at(image, TABLE, 2)?, number_at(image, SIDES, 1)?);
    let track = |number: usize| {
        let (entry, side) = (table + 4 * (number / 2), number % 2);
        let (start, length) = (number_at(image, entry, 2)?, number_at(image, entry + 2, 2)? / 2);
        if side >= sides {
            return Ok(Content::Unformatted);
        }
        let runs = image.get(BLOCK * start..).unwrap_or_default().chunks(BLOCK / 2);
        let bytes = runs.skip(side).step_by(2).flatten().take(length);
        let bytes: Vec<u8> = bytes.map(|byte| byte.reverse_bits()).collect();
        if bytes.len() < length {
            return Err(MediaError::CutShort);
        }
        cells(&bytes, image.starts_with(MARK_3)).map(Cells::into_track)
    };
    let count = TRACKS.min(2 * number_at(image, CYLINDERS, 1)?);
    (0..count).map(track).collect::<Result<_, _>>().map(Disk::from_tracks)
}

fn cells(mut bytes: &[u8], has_commands: bool) -> Result<Cells, MediaError> {
    let mut cells = Cells::default();
    loop {
        let (byte, skipped, length) = match *bytes {
            [] => return Ok(cells),
            [SKIP_BITS, count, byte, ..] if has_commands => (byte, count, 3),
            [SET_RATE, _, ..] if has_commands => (0, 8, 2),
            [WEAK_BYTE, ..] if has_commands => (0, 0, 1),
            [0xF0..=0xFF, ..] if has_commands => (0, 8, 1),
            [byte, ..] => (byte, 0, 1),
        };
        cells.add(bits(&[byte]).skip(skipped.into()))?;
        bytes = &bytes[length..];
    }
}
