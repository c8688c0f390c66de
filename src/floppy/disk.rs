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
    #[serde(with = "serde_bytes")]
    sectors: Vec<u8>,
    tracks: Vec<Track>,
    written: BTreeSet<usize>,
}

impl Disk {
    /// An AmigaDOS disk with these sectors. Whatever lies beyond them is unformatted.
    ///
    /// More sectors than 84 cylinders hold make it a high-density disk.
    pub fn from_sectors(sectors: &[u8]) -> Self {
        let density = if sectors.len() / SECTOR > TRACKS * SECTORS { 2 } else { 1 };
        let mut filled = sectors.chunks(density * SECTORS * SECTOR);
        let tracks = (0..TRACKS)
            .map(|number| {
                mfm::encode(number, filled.next().unwrap_or_default(), density * TRACK_BYTES)
            })
            .collect();
        Self { density, sectors: sectors.to_vec(), tracks, written: BTreeSet::new() }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn sectors(bytes: usize) -> Vec<u8> {
        let mut random = fastrand::Rng::with_seed(1);
        (0..bytes).map(|_| random.u8(..)).collect()
    }

    /// Copies a track cell by cell, starting somewhere else on the turn.
    fn copy_track(from: &Disk, to: &mut Disk, number: usize) {
        let track = from.track(number);
        (0..track.cells())
            .for_each(|cell| to.track_mut(number).set(cell + 4321, track.word(cell) & 0x8000 != 0));
    }

    #[test]
    fn written_track_is_decoded_wherever_it_begins() {
        for size in [901_120, 1_802_240] {
            let (data, track) = (sectors(size), size / 160);
            let mut disk = Disk::from_sectors(&vec![0; size]);
            copy_track(&Disk::from_sectors(&data), &mut disk, 3);
            let mut expected = vec![0; size];
            expected[3 * track..4 * track].copy_from_slice(&data[3 * track..4 * track]);
            assert!(disk.to_sectors() == (expected, vec![]));
        }
    }

    #[test]
    fn formatting_an_extra_cylinder_makes_the_image_longer() {
        let mut disk = Disk::from_sectors(&sectors(901_120));
        copy_track(&Disk::from_sectors(&sectors(912_384)), &mut disk, 160);
        assert_eq!(disk.to_sectors().0.len(), 912_384);
    }

    #[test]
    fn cells_keep_the_rules_of_mfm() {
        let disk = Disk::from_sectors(&sectors(5632));
        let track = disk.track(0);
        assert_eq!([0, 32, 48].map(|cell| track.word(cell)), [0xAAAA, 0x4489, 0x4489]);
        assert!(
            (0..track.cells())
                .map(|cell| track.word(cell))
                .all(|cells| cells & 3 != 3 && cells & 15 != 0)
        );
        assert!((0..track.cells()).all(|cell| disk.track(1).word(cell) != 0x4489));
    }
}
