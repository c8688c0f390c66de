//! UAE's extended ADF: a table of tracks and then their data, each as sectors or as raw bit cells.
//!
//! | Mark | Tracks | A track's entry in the table |
//! |---|---|---|
//! | `UAE--ADF` | 160 | A sync word, which comes before the data, or 0 for sectors; a word of bytes |
//! | `UAE-1ADF` | Counted in the longword after the mark | Longwords: 0 for sectors or 1 for cells, bytes, bits |

use lorraine_floppy::{Content, Disk, TRACKS, Track};

use super::{MediaError, damaged, long_at};

pub(super) const OLD_MARK: &[u8] = b"UAE--ADF";
pub(super) const MARK: &[u8] = b"UAE-1ADF";
const OLD_TRACKS: usize = 160;
const SECTORS: u32 = 0;
const CELLS: u32 = 1;

/// The disk in an image.
pub fn read(bytes: &[u8]) -> Result<Disk, MediaError> {
    let is_old = bytes.starts_with(OLD_MARK);
    let (start, count, entry_size) = match long_at(bytes, MARK.len()) {
        _ if is_old => (OLD_MARK.len(), OLD_TRACKS, 4),
        count => (MARK.len() + 4, count.unwrap_or(0) as usize & 0xFFFF, 12),
    };
    if !(1..=TRACKS).contains(&count) {
        return Err(damaged(format_args!("it claims to have {count} tracks")));
    }
    let parts = bytes.get(start..).and_then(|rest| rest.split_at_checked(count * entry_size));
    let (table, mut rest) = parts.ok_or(MediaError::CutShort)?;
    let mut tracks = Vec::new();
    for entry in table.chunks(entry_size) {
        let [first, size, bits] = [0, 4, 8].map(|offset| long_at(entry, offset).unwrap_or(0));
        let size = if is_old { first & 0xFFFF } else { size };
        let data = rest.split_off(..size as usize).ok_or(MediaError::CutShort)?;
        let cells = |bytes, cells| {
            let track = Track::of_cells(bytes, cells);
            track.map(Content::Cells).ok_or_else(|| damaged("a track has an impossible length"))
        };
        tracks.push(match if is_old { first >> 16 } else { first & 0xFF } {
            _ if size == 0 => Content::Unformatted,
            SECTORS => Content::Sectors(data.to_vec()),
            _ if is_old => cells([&entry[..2], data].concat(), 8 * (size + 2))?,
            CELLS if bits == 0 => Content::Unformatted,
            CELLS => cells(data.to_vec(), bits)?,
            kind => return Err(damaged(format_args!("a track is of the unknown kind {kind}"))),
        });
    }
    Ok(Disk::from_tracks(tracks))
}

/// The image of a disk with these tracks.
pub fn write(tracks: &[Content]) -> Vec<u8> {
    let (mut table, mut data) = (vec![tracks.len() as u32], Vec::new());
    for track in tracks {
        let (kind, bytes, bits) = match track {
            Content::Unformatted => (CELLS, &[][..], 0),
            Content::Sectors(sectors) => (SECTORS, &sectors[..], 8 * sectors.len() as u32),
            Content::Cells(track) => (CELLS, track.bytes(), track.cells() as u32),
        };
        // Other programs read whole words.
        let size = bytes.len().next_multiple_of(2);
        table.extend([kind, size as u32, bits]);
        data.extend(bytes.iter().chain(&[0]).take(size));
    }
    let table = table.into_iter().flat_map(u32::to_be_bytes);
    MARK.iter().copied().chain(table).chain(data).collect()
}
