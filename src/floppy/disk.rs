//! A disk: the sectors that it was made from, and the tracks that have been written since.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::mfm::{self, SECTOR};
use super::track::Track;

/// Two sides of the 84 cylinders that a head can reach.
const TRACKS: usize = 2 * 84;
/// Sectors in a track of a double-density disk.
const SECTORS: usize = 11;
/// Bytes of cells that pass the head in the 200 ms that such a disk takes to turn.
const TRACK_BYTES: usize = 12_668;

/// A floppy disk.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disk {
    /// 1 for double density, 2 for high.
    density: usize,
    sectors: Vec<u8>,
    tracks: Vec<Track>,
    written: BTreeSet<usize>,
}

impl Disk {
    /// An AmigaDOS disk with these sectors. Whatever lies beyond them is unformatted.
    ///
    /// More sectors than 84 cylinders hold make it a high-density disk.
    pub fn from_sectors(sectors: &[u8]) -> Self {
        let density = if sectors.len() / SECTOR > TRACKS * SECTORS {
            2
        } else {
            1
        };
        let mut filled = sectors.chunks(density * SECTORS * SECTOR);
        let tracks = (0..TRACKS)
            .map(|number| {
                mfm::encode(
                    number,
                    filled.next().unwrap_or_default(),
                    density * TRACK_BYTES,
                )
            })
            .collect();
        Self {
            density,
            sectors: sectors.to_vec(),
            tracks,
            written: BTreeSet::new(),
        }
    }

    /// The disk's sectors, and the numbers of written tracks that are not in AmigaDOS format.
    ///
    /// A sector that cannot be read any more keeps the contents that the disk was made with.
    pub fn to_sectors(&self) -> (Vec<u8>, Vec<usize>) {
        let size = self.density * SECTORS * SECTOR;
        let mut sectors = self.sectors.clone();
        let mut unreadable = Vec::new();
        for &number in &self.written {
            let cylinder_end = (number | 1) * size + size;
            sectors.resize(sectors.len().max(cylinder_end), 0);
            if !mfm::decode(&self.tracks[number], &mut sectors[number * size..][..size]) {
                unreadable.push(number);
            }
        }
        (sectors, unreadable)
    }

    pub(super) fn is_high_density(&self) -> bool {
        self.density == 2
    }

    pub(super) fn track(&self, number: usize) -> &Track {
        &self.tracks[number]
    }

    pub(super) fn track_mut(&mut self, number: usize) -> &mut Track {
        self.written.insert(number);
        &mut self.tracks[number]
    }
}
