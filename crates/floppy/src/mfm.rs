//! The AmigaDOS track format.
//!
//! MFM puts a clock cell before each data bit, which is 1 only between two zeros. The Amiga
//! stores a block's odd bits first and then its even bits, so that the blitter can merge them.
//! A sector is two zero bytes, two sync words, and five such blocks:
//!
//! | Block | Bytes |
//! |---|---|
//! | `$FF`, track, sector, sectors until the gap | 4 |
//! | Label | 16 |
//! | Checksum of those two | 4 |
//! | Checksum of the data | 4 |
//! | Data | 512 |

use super::track::Track;

pub const SECTOR: usize = 512;

/// A byte whose clock is missing one cell, so that no data can look like it.
const SYNC: u16 = 0x4489;
/// The data cells of an encoded byte.
const DATA_CELLS: u8 = 0x55;

/// The parity of a block's bits, taken in long words, with odd and even bits folded together.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    let parity =
        bytes.as_chunks().0.iter().fold(0, |parity, long| parity ^ u32::from_be_bytes(*long));
    ((parity ^ parity >> 1) & 0x5555_5555).to_be_bytes()
}

#[derive(Default)]
struct Encoder(Vec<u8>);

impl Encoder {
    /// Adds the four data bits in `bits`, and their clocks.
    fn push(&mut self, bits: u8) {
        let data = bits & DATA_CELLS;
        let before = self.0.last().map_or(0, |last| last << 7);
        self.0.push(data | !(data << 1 | data >> 1 | before) & !DATA_CELLS);
    }

    fn block(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.push(byte >> 1));
        bytes.iter().for_each(|byte| self.push(*byte));
    }
}

/// Formats track `number` with whole `sectors`, and pads it with a gap to `length` bytes.
pub fn encode(number: usize, sectors: &[u8], length: usize) -> Track {
    let mut track = Encoder::default();
    let count = sectors.len() / SECTOR;
    for (sector, data) in sectors.chunks_exact(SECTOR).enumerate() {
        let header = [0xFF, number as u8, sector as u8, (count - sector) as u8];
        track.block(&[0; 2]);
        track.0.extend([SYNC.to_be_bytes(); 2].as_flattened());
        for block in [&header[..], &[0; 16], &checksum(&header), &checksum(data), data] {
            track.block(block);
        }
    }
    while track.0.len() < length {
        track.push(0);
    }
    Track::new(track.0)
}

struct Decoder<'a> {
    track: &'a Track,
    position: u64,
}

impl Decoder<'_> {
    fn block<const N: usize>(&mut self) -> [u8; N] {
        let start = self.position;
        self.position += 16 * N as u64;
        let bits = |byte: usize| (self.track.word(start + 8 * byte as u64) >> 8) as u8 & DATA_CELLS;
        std::array::from_fn(|byte| bits(byte) << 1 | bits(N + byte))
    }

    /// The header, the label and the data of the sector that begins here, if both its checksums hold.
    fn sector(&mut self) -> Option<([u8; 4], [u8; 16], [u8; SECTOR])> {
        let (header, label) = (self.block::<4>(), self.block::<16>());
        if self.block() != checksum(&[&header[..], &label].concat()) {
            return None;
        }
        let (sum, data) = (self.block(), self.block());
        (sum == checksum(&data)).then_some((header, label, data))
    }
}

/// Copies every sound sector of track `number` to its place in `sectors`. Says whether those tell
/// all: none is missing, none is left over, and none has a label or another track's number.
pub fn decode(track: &Track, number: usize, sectors: &mut [u8]) -> bool {
    let sectors = sectors.as_chunks_mut::<SECTOR>().0;
    let (mut found, mut is_plain) = (vec![false; sectors.len()], true);
    let mut position = 0;
    while position < track.cells() {
        let mut decoder = Decoder { track, position: position + 16 };
        let is_after_sync = track.word(position) == SYNC && track.word(position + 16) != SYNC;
        position += 1;
        if is_after_sync && let Some(([format, own, sector, _], label, data)) = decoder.sector() {
            let sector = usize::from(sector);
            is_plain &= (format, own.into(), label) == (0xFF, number, [0; 16]);
            is_plain &= sector < sectors.len();
            if sector < sectors.len() {
                (sectors[sector], found[sector]) = (data, true);
            }
            position = decoder.position;
        }
    }
    is_plain && found.iter().all(|&found| found)
}
