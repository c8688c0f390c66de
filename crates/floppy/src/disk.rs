//! A disk: its tracks as cells, and as the sectors that can be read from them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_big_array::Array;

use super::mfm::{self, SECTOR};
use super::track::Track;

/// Two sides of the 84 cylinders that a head can reach.
pub const TRACKS: usize = 2 * 84;
/// Those of the 80 cylinders that AmigaDOS uses.
const USUAL_TRACKS: usize = 2 * 80;
/// Sectors in a track of a double-density disk.
const SECTORS: usize = 11;
/// Bytes of cells that pass the head in the 200 ms that such a disk takes to turn.
const TRACK_BYTES: usize = 12_668;

/// What is on a track, in the least that describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// Nothing was ever written.
    Unformatted,
    /// AmigaDOS sectors, and nothing else.
    Sectors(Vec<u8>),
    /// Anything.
    Cells(Track),
}

/// A floppy disk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Disk {
    is_high_density: bool,
    #[serde(default)]
    is_protected: bool,
    tracks: Box<Array<Side, TRACKS>>,
}

/// One side of a cylinder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Side {
    /// Copies of a disk share a track until it is written to.
    track: Arc<Track>,
    origin: Origin,
}

/// Where a track's cells came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Origin {
    Unformatted,
    /// They were made from sectors, or written by the Amiga.
    Formatted,
    /// An image gave them as they are. Their length or their gaps may be a protection.
    Raw,
}

impl Disk {
    /// An AmigaDOS disk with these sectors. Whatever lies beyond them is unformatted.
    ///
    /// More sectors than 84 cylinders hold make it a high-density disk.
    pub fn from_sectors(sectors: &[u8]) -> Self {
        let density = if sectors.len() / SECTOR > TRACKS * SECTORS { 2 } else { 1 };
        let tracks = sectors.chunks(density * SECTORS * SECTOR);
        Self::from_tracks(tracks.map(|sectors| Content::Sectors(sectors.to_vec())).collect())
    }

    /// A disk with these tracks, and unformatted beyond them. Most of them tell its density.
    pub fn from_tracks(tracks: Vec<Content>) -> Self {
        let are_long = tracks.iter().filter_map(|track| match track {
            Content::Unformatted => None,
            Content::Sectors(sectors) => Some(sectors.len() >= 2 * SECTORS * SECTOR),
            Content::Cells(track) => Some(track.bytes().len() > TRACK_BYTES * 3 / 2),
        });
        let is_high_density = are_long.map(|is_long| if is_long { 1 } else { -1 }).sum::<i32>() > 0;
        let (density, mut tracks) = (1 + usize::from(is_high_density), tracks.into_iter());
        let format = |number, sectors: &[u8]| {
            let most = (density * (SECTORS + 1) * SECTOR).min(sectors.len());
            Arc::new(mfm::encode(number, &sectors[..most], density * TRACK_BYTES))
        };
        let blank = format(0, &[]);
        let side = |number| {
            let (track, origin) = match tracks.next() {
                None | Some(Content::Unformatted) => (blank.clone(), Origin::Unformatted),
                Some(Content::Sectors(sectors)) => (format(number, &sectors), Origin::Formatted),
                Some(Content::Cells(track)) => (track.into(), Origin::Raw),
            };
            Side { track, origin }
        };
        Self {
            is_high_density,
            is_protected: false,
            tracks: Array(std::array::from_fn(side)).into(),
        }
    }

    /// The same, with its tab open or shut.
    pub fn with_protection(self, is_protected: bool) -> Self {
        Self { is_protected, ..self }
    }

    pub fn is_protected(&self) -> bool {
        self.is_protected
    }

    /// What is on each track, up to the last cylinder in use.
    pub fn contents(&self) -> Vec<Content> {
        let content = |number: usize| {
            let (side, mut sectors) = (&self.tracks[number], vec![0; self.sector_bytes()]);
            match side.origin {
                Origin::Unformatted => Content::Unformatted,
                Origin::Formatted if mfm::decode(&side.track, number, &mut sectors) => {
                    Content::Sectors(sectors)
                }
                _ => Content::Cells(Track::clone(&side.track)),
            }
        };
        (0..self.tracks_in_use()).map(content).collect()
    }

    /// The sectors of those tracks. One that cannot be read is zeros.
    pub fn sectors(&self) -> Vec<u8> {
        let mut sectors = vec![0; self.tracks_in_use() * self.sector_bytes()];
        for (number, track) in sectors.chunks_mut(self.sector_bytes()).enumerate() {
            if self.tracks[number].origin != Origin::Unformatted {
                mfm::decode(self.track(number), number, track);
            }
        }
        sectors
    }

    fn tracks_in_use(&self) -> usize {
        let last = self.tracks.iter().rposition(|side| side.origin != Origin::Unformatted);
        last.map_or(0, |last| (last | 1) + 1).max(USUAL_TRACKS)
    }

    fn density(&self) -> usize {
        1 + usize::from(self.is_high_density)
    }

    fn sector_bytes(&self) -> usize {
        self.density() * SECTORS * SECTOR
    }

    pub fn is_high_density(&self) -> bool {
        self.is_high_density
    }

    pub fn track(&self, number: usize) -> &Track {
        &self.tracks[number].track
    }

    /// A track to write to. An image may hold less than a turn of it, but a head writes on all.
    pub fn track_mut(&mut self, number: usize) -> &mut Track {
        let turn = self.density() * TRACK_BYTES;
        let side = &mut self.tracks[number];
        if side.track.bytes().len() < turn * 31 / 32 {
            let gap = std::iter::repeat(0xAA);
            let bytes = side.track.bytes().iter().copied().chain(gap).take(turn);
            side.track = Track::new(bytes.collect()).into();
        }
        side.origin = Origin::Formatted;
        Arc::make_mut(&mut side.track)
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
            assert!(disk.sectors() == expected);
        }
    }

    #[test]
    fn formatting_an_extra_cylinder_makes_the_image_longer() {
        let mut disk = Disk::from_sectors(&sectors(901_120));
        copy_track(&Disk::from_sectors(&sectors(912_384)), &mut disk, 160);
        assert_eq!(disk.sectors().len(), 912_384);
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
