//! The Software Preservation Society's IPF: how each track was written.
//!
//! A record has a mark, its length and a CRC. `IMGE` describes a track, and the `DATA` with the same
//! key is followed by its blocks. A block is a stream of data and then a gap, and a stream is a row
//! of samples: cells as they are, or bytes to be coded in MFM.

use std::collections::HashMap;

use lorraine_floppy::{Content, Disk, TRACKS};

use super::{Cells, bits};
use crate::{MediaError, damaged, long_at};

pub const MARK: &[u8] = b"CAPS\0";
const RECORD_HEADER: usize = 12;
const BLOCK: usize = 32;

// The longwords of `IMGE`,
const CYLINDER: usize = 0;
const SIDE: usize = 1;
const DENSITY: usize = 2;
const FIRST_CELL: usize = 6;
const BLOCKS: usize = 10;
const TRACK_KEY: usize = 13;
// of `DATA`,
const DATA_BYTES: usize = 0;
const DATA_CRC: usize = 2;
const DATA_KEY: usize = 3;
// and of a block.
const GAP_CELLS: usize = 1;
const GAP_STREAMS: usize = 2;
const FLAGS: usize = 5;
const GAP_BYTE: usize = 6;
const DATA_STREAM: usize = 7;

/// The highest density that has cells of one width.
const EVEN: usize = 2;
const FORWARD_GAP: usize = 1;
const BACKWARD_GAP: usize = 2;
const SIZES_IN_BITS: usize = 4;

// The kinds of sample.
const SYNC: u8 = 1;
const RAW: u8 = 4;
const WEAK: u8 = 5;
const GAP_LENGTH: u8 = 1;

fn field(record: &[u8], index: usize) -> Result<usize, MediaError> {
    long_at(record, 4 * index).map(|long| long as usize).ok_or(MediaError::CutShort)
}

fn take<'a>(bytes: &mut &'a [u8], length: usize) -> Result<&'a [u8], MediaError> {
    bytes.split_off(..length).ok_or(MediaError::CutShort)
}

/// The disk in an image, and whether it has weak cells or some of another width.
pub fn read(mut image: &[u8]) -> Result<(Disk, bool), MediaError> {
    let (mut descriptions, mut data) = (HashMap::new(), HashMap::new());
    let mut has_flags = false;
    while image.len() >= RECORD_HEADER {
        let length = field(image, 1)?.max(RECORD_HEADER);
        let (header, record) = take(&mut image, length)?.split_at(RECORD_HEADER);
        match &header[..4] {
            // The first encoder left the blocks' flags undefined.
            b"INFO" => has_flags = field(record, 1)? != 1,
            b"IMGE" => {
                _ = descriptions.insert((field(record, CYLINDER)?, field(record, SIDE)?), record)
            }
            b"DATA" => {
                let blocks = take(&mut image, field(record, DATA_BYTES)?)?;
                if ![0, crc32fast::hash(blocks) as usize].contains(&field(record, DATA_CRC)?) {
                    return Err(damaged("a track does not match its checksum"));
                }
                data.insert(field(record, DATA_KEY)?, blocks);
            }
            _ => {}
        }
    }
    if descriptions.is_empty() {
        return Err(MediaError::CutShort);
    }
    let mut is_uneven = false;
    let track = |number: usize| {
        let Some(description) = descriptions.get(&(number / 2, number % 2)) else {
            return Ok(Content::Unformatted);
        };
        let data = data.get(&field(description, TRACK_KEY)?).ok_or(MediaError::CutShort)?;
        let mut writer = Writer { data, has_flags, samples: 0, ..Writer::default() };
        for block in 0..field(description, BLOCKS)? {
            writer.block(data.get(BLOCK * block..).ok_or(MediaError::CutShort)?)?;
        }
        is_uneven |= writer.has_weak_cells || field(description, DENSITY)? > EVEN;
        let turn = writer.cells.0.len().max(1);
        writer.cells.0.rotate_right(field(description, FIRST_CELL)? % turn);
        Ok(writer.cells.into_track())
    };
    let tracks = (0..TRACKS).map(track).collect::<Result<_, MediaError>>()?;
    Ok((Disk::from_tracks(tracks), is_uneven))
}

#[derive(Default)]
struct Writer<'a> {
    data: &'a [u8],
    has_flags: bool,
    cells: Cells,
    has_weak_cells: bool,
    /// Blocks may share their streams, so the work is counted.
    samples: usize,
}

/// One side of a gap: the bits that it begins with, and those that fill whatever is left.
#[derive(Default)]
struct GapStream {
    fixed: Cells,
    filler: Vec<bool>,
}

impl<'a> Writer<'a> {
    /// The kind and the size of the next sample of a stream, unless that has ended.
    fn next(&mut self, stream: &mut &'a [u8]) -> Result<Option<(u8, usize)>, MediaError> {
        self.samples += 1;
        if self.samples > Cells::MOST / 8 {
            return Err(damaged("a track has too many parts"));
        }
        let head = take(stream, 1)?[0];
        let size = take(stream, usize::from(head >> 5).min(4))?;
        let size = size.iter().fold(0, |size, &byte| size << 8 | usize::from(byte));
        Ok((head != 0).then_some((head & 0x1F, size.min(8 * Cells::MOST))))
    }

    fn encode(&mut self, data: impl Iterator<Item = bool>) -> Result<(), MediaError> {
        let mut last = self.cells.0.last() == Some(&true);
        self.cells.add(data.flat_map(|bit| [!(std::mem::replace(&mut last, bit) || bit), bit]))
    }

    fn block(&mut self, block: &[u8]) -> Result<(), MediaError> {
        let flags = if self.has_flags { field(block, FLAGS)? } else { 0 };
        let stream_at = |index| self.data.get(field(block, index)?..).ok_or(MediaError::CutShort);
        let (mut stream, gaps) = (stream_at(DATA_STREAM)?, stream_at(GAP_STREAMS));
        while field(block, 0)? != 0
            && let Some((kind, size)) = self.next(&mut stream)?
        {
            let size = if flags & SIZES_IN_BITS == 0 { 8 * size } else { size };
            self.has_weak_cells |= kind == WEAK;
            match kind {
                WEAK => self.encode(std::iter::repeat_n(false, size))?,
                SYNC | RAW => {
                    self.cells.add(bits(take(&mut stream, size.div_ceil(8))?).take(size))?
                }
                _ => self.encode(bits(take(&mut stream, size.div_ceil(8))?).take(size))?,
            }
        }
        self.samples += 1;
        let mut sides = [GapStream::default(), GapStream::default()];
        if flags & (FORWARD_GAP | BACKWARD_GAP) == 0 {
            sides[0].filler = bits(&[field(block, GAP_BYTE)? as u8]).collect();
        } else {
            let mut gaps = gaps?;
            for (side, flag) in sides.iter_mut().zip([FORWARD_GAP, BACKWARD_GAP]) {
                if flags & flag != 0 {
                    *side = self.gap_stream(&mut gaps, flag == BACKWARD_GAP)?;
                }
            }
        }
        self.gap(field(block, GAP_CELLS)?.min(Cells::MOST), sides)
    }

    /// A sample is repeated for the length that comes before it. One without a length is the
    /// filler, and otherwise that which is nearest to the middle of the gap.
    fn gap_stream(
        &mut self,
        stream: &mut &'a [u8],
        is_backward: bool,
    ) -> Result<GapStream, MediaError> {
        let (mut side, mut length) = (GapStream::default(), None);
        while let Some((kind, size)) = self.next(stream)? {
            if kind == GAP_LENGTH {
                length = Some(size);
                continue;
            }
            let sample = bits(take(stream, size.div_ceil(8))?).take(size);
            let repeated = length.take().unwrap_or(0);
            self.samples += (repeated + size) / 64;
            side.fixed.add(sample.clone().cycle().take(repeated))?;
            if !is_backward || side.filler.is_empty() {
                side.filler = sample.collect();
            }
        }
        Ok(side)
    }

    fn gap(&mut self, cells: usize, [forward, backward]: [GapStream; 2]) -> Result<(), MediaError> {
        let (room, fixed) = (cells / 2, [forward.fixed.0.len(), backward.fixed.0.len()]);
        // Where the two sides meet.
        let middle = match (forward.filler.is_empty(), backward.filler.is_empty()) {
            (_, true) => room.saturating_sub(fixed[1]),
            (true, _) => fixed[0].min(room),
            _ => ((room + fixed[0]).saturating_sub(fixed[1]) / 2).min(room),
        };
        let blank = || std::iter::repeat(false);
        let first = forward.fixed.0.iter().chain(forward.filler.iter().cycle());
        let last = backward.fixed.0.iter().rev().chain(backward.filler.iter().rev().cycle());
        let last: Vec<bool> = last.copied().chain(blank()).take(room - middle).collect();
        self.encode(first.copied().chain(blank()).take(middle).chain(last.into_iter().rev()))?;
        self.cells.add(blank().take(cells % 2))
    }
}
