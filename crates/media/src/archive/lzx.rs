//! LZX: each entry has a header of 31 bytes, then its name and its comment.
//!
//! Small files are *merged*: their headers come first, and the last one is followed by one packed
//! stream that holds them all, end to end. The crate `amiga-lzx` decodes the streams.

use std::io::{self, BufRead, Read, Seek};

use amiga_lzx::DateTime;
use amiga_lzx::decoder::Decoder;
use chrono::NaiveDate;

use super::{is_padding, note, relative};
use crate::tree::{self, Attributes, Date, Tree};
use crate::{Blob, Budget, MediaError, damaged};

const ARCHIVE_HEADER: i64 = 10;
const HEADER: usize = 31;
// In an entry's header.
const SIZE: usize = 2;
const PACKED_SIZE: usize = 6;
const METHOD: usize = 11;
const COMMENT_LENGTH: usize = 14;
const DATE: usize = 18;
const DATA_CRC: usize = 22;
const HEADER_CRC: usize = 26;
const NAME_LENGTH: usize = 30;

const STORED: u8 = 0;
/// For each stored protection bit from the lowest, `RWDEAHSP`, its place in `HSPARWED`.
const PROTECTION_BITS: [u32; 8] = [3, 2, 0, 1, 4, 7, 6, 5];
const CHUNK: u64 = 1 << 16;

struct Entry {
    path: String,
    attributes: Attributes,
    size: u64,
    packed_size: u64,
    method: u8,
    crc: u32,
}

/// Lists an archive.
pub fn list(archive: &Blob, budget: &mut Budget) -> Result<Tree, MediaError> {
    let (mut tree, mut reader, mut merged) = (Tree::default(), archive.reader(), Vec::new());
    reader.seek_relative(ARCHIVE_HEADER)?;
    while !reader.fill_buf()?.is_empty() {
        let start = reader.stream_position()?;
        let entry = match Entry::read(&mut reader) {
            Err(_) if is_padding(archive, start) => break,
            entry => entry?,
        };
        budget.spend(entry.size)?;
        let (packed_size, method) = (entry.packed_size, entry.method);
        if entry.size == 0 {
            let data = (!entry.path.ends_with('/')).then(|| Vec::new().into());
            budget.add(&mut tree, &entry.path, entry.attributes, data)?;
        } else {
            // It is counted while it waits for its stream.
            budget.count((packed_size == 0).into())?;
            merged.push(entry);
        }
        if packed_size == 0 {
            continue;
        }
        let packed = archive.slice(reader.stream_position()?, packed_size);
        if packed.size() < packed_size {
            return Err(MediaError::CutShort);
        }
        let size = merged.iter().map(|entry| entry.size).sum();
        let stream = if method == STORED { packed } else { decoded(packed, size, budget) };
        let mut offset = 0;
        for entry in merged.drain(..) {
            let data = checked(stream.slice(offset, entry.size), &entry, budget);
            offset += entry.size;
            budget.add(&mut tree, &entry.path, entry.attributes, Some(data))?;
        }
        reader.seek_relative(packed_size.cast_signed())?;
    }
    if merged.is_empty() { Ok(tree) } else { Err(MediaError::CutShort) }
}

impl Entry {
    fn read(reader: &mut impl Read) -> Result<Self, MediaError> {
        let mut header = vec![0; HEADER];
        reader.read_exact(&mut header)?;
        let [name, comment] = [NAME_LENGTH, COMMENT_LENGTH].map(|at| usize::from(header[at]));
        header.resize(HEADER + name + comment, 0);
        reader.read_exact(&mut header[HEADER..])?;

        let field = |at: usize| -> [u8; 4] { std::array::from_fn(|byte| header[at + byte]) };
        let long = |at| u32::from_le_bytes(field(at));
        let summed = [&header[..HEADER_CRC], &[0; 4], &header[NAME_LENGTH..]].concat();
        if crc32fast::hash(&summed) != long(HEADER_CRC) {
            return Err(damaged("a header does not match its checksum"));
        }
        let bits = PROTECTION_BITS.iter().enumerate();
        let shown: u32 = bits.map(|(bit, place)| u32::from(header[0] >> bit & 1) << place).sum();
        let attributes = Attributes {
            protection: shown ^ 0x0F,
            date: date(DateTime::unpack(field(DATE))).unwrap_or_default(),
            comment: note(&header[HEADER + name..]),
        };
        Ok(Self {
            path: relative(&tree::from_latin1(&header[HEADER..][..name])),
            attributes,
            size: long(SIZE).into(),
            packed_size: long(PACKED_SIZE).into(),
            method: header[METHOD],
            crc: long(DATA_CRC),
        })
    }
}

fn date(DateTime { year, month, day, hour, minute, second }: DateTime) -> Option<Date> {
    let day = NaiveDate::from_ymd_opt(year.into(), month.into(), day.into())?;
    day.and_hms_opt(hour.into(), minute.into(), second.into()).map(Date::from_calendar)
}

fn decoded(packed: Blob, size: u64, budget: &Budget) -> Blob {
    budget.packed(size, move |out| {
        let (mut decoder, mut chunk) = (Decoder::new(packed.reader()), Vec::new());
        (0..size).step_by(CHUNK as usize).try_for_each(|done| {
            chunk.clear();
            let length = CHUNK.min(size - done) as usize;
            decoder.decode_into(&mut chunk, length).map_err(io::Error::other)?;
            out.write_all(&chunk)
        })
    })
}

/// An entry's part of a stream, if it matches its checksum.
fn checked(data: Blob, &Entry { size, crc, .. }: &Entry, budget: &Budget) -> Blob {
    budget.packed(size, move |out| {
        let mut reader = flate2::CrcReader::new(data.reader());
        io::copy(&mut reader, out)?;
        let is_sound = reader.crc().sum() == crc;
        is_sound.then_some(()).ok_or_else(|| io::Error::other("it does not match its checksum"))
    })
}
