//! A track: a ring of bit cells.

use serde::{Deserialize, Serialize};

/// Positions wrap round, so any number is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Track {
    /// The first cell is the highest bit of the first byte.
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

impl Track {
    /// A track of at least one byte.
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        Self { bytes }
    }

    /// Cells in one turn.
    pub fn cells(&self) -> u64 {
        8 * self.bytes.len() as u64
    }

    /// The sixteen cells from `position` on, the first of them highest.
    #[inline]
    pub fn word(&self, position: u64) -> u16 {
        let first = (position / 8 % self.bytes.len() as u64) as usize;
        let byte = |offset: usize| {
            self.bytes
                .get(first + offset)
                .unwrap_or_else(|| &self.bytes[(first + offset) % self.bytes.len()])
        };
        (u32::from_be_bytes([0, *byte(0), *byte(1), *byte(2)]) >> (8 - position % 8)) as u16
    }

    pub(super) fn set(&mut self, position: u64, value: bool) {
        let index = (position % self.cells() / 8) as usize;
        let bit = 0x80 >> (position % 8);
        self.bytes[index] = self.bytes[index] & !bit | if value { bit } else { 0 };
    }
}
