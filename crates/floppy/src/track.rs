//! A track: a ring of bit cells.

use serde::{Deserialize, Serialize};

/// The most cells of a track: two and a half turns of a high-density disk.
const MOST_CELLS: u32 = 1 << 19;

/// Positions wrap round, so any number is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Track {
    /// The first cell is the highest bit of the first byte.
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    cells: u32,
}

/// A track as it comes from a file, before it has been checked.
#[derive(Deserialize)]
struct Stored {
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    cells: u32,
}

impl TryFrom<Stored> for Track {
    type Error = &'static str;

    fn try_from(Stored { bytes, cells }: Stored) -> Result<Self, Self::Error> {
        Self::of_cells(bytes, cells).ok_or("a track has an impossible length")
    }
}

impl Track {
    /// A track of at least one byte.
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        Self { cells: 8 * bytes.len() as u32, bytes }
    }

    /// A track of the first so many cells in some bytes, if they have that many.
    pub fn of_cells(mut bytes: Vec<u8>, cells: u32) -> Option<Self> {
        let length = cells.div_ceil(8) as usize;
        bytes.truncate(length);
        ((1..=MOST_CELLS).contains(&cells) && bytes.len() == length)
            .then_some(Self { bytes, cells })
    }

    /// Cells in one turn.
    pub fn cells(&self) -> u64 {
        self.cells.into()
    }

    /// The cells, eight to a byte.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The sixteen cells from `position` on, the first of them highest.
    #[inline]
    pub fn word(&self, position: u64) -> u16 {
        let first = position % self.cells();
        match self.bytes[(first / 8) as usize..] {
            [a, b, c, _, ..] => (u32::from_be_bytes([0, a, b, c]) >> (8 - first % 8)) as u16,
            _ => (first..first + 16).fold(0, |word, cell| word << 1 | u16::from(self.get(cell))),
        }
    }

    fn get(&self, position: u64) -> bool {
        let cell = position % self.cells();
        self.bytes[(cell / 8) as usize] & 0x80 >> (cell % 8) != 0
    }

    pub fn set(&mut self, position: u64, value: bool) {
        let cell = position % self.cells();
        let (byte, bit) = (&mut self.bytes[(cell / 8) as usize], 0x80 >> (cell % 8));
        *byte = *byte & !bit | if value { bit } else { 0 };
    }
}
