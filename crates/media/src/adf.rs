//! ADF: the sectors of a floppy in order, with no header.
//!
//! A disk has 80 cylinders of two tracks, and a track has 11 sectors of 512 bytes, or 22 at high
//! density. Images in the wild have up to 84 cylinders, lack the last few, or end in stray bytes.

use std::borrow::Cow;
use std::cmp::Ordering;

use lorraine_floppy::{Content, Disk};

use super::{MediaError, extended_adf, long_at, printable};

const SECTOR: usize = 512;
const BOOT_BLOCK: usize = 2 * SECTOR;
const TRACK: usize = 11 * SECTOR;
const CYLINDER: usize = 2 * TRACK;
const CYLINDERS: usize = 80;
const MOST_CYLINDERS: usize = 84;
/// An image that ends earlier than this is a broken download rather than a short dump.
const FEWEST_CYLINDERS: usize = 75;

/// The size of the largest image: high density, every cylinder, and some stray bytes.
pub(super) const LARGEST: usize = 2 * (MOST_CYLINDERS * CYLINDER + TRACK) - 1;

/// Where the root block is, at double and at high density.
pub(super) const ROOT_BLOCKS: [u64; 2] = [880, 1760];

/// A floppy's sectors, in whole tracks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adf {
    sectors: Vec<u8>,
    stray_bytes: usize,
    warning: Option<String>,
    /// The disk itself, if it has more than sectors.
    extended: Option<Disk>,
}

impl Adf {
    /// Takes an image of any plausible size.
    pub fn new(mut bytes: Vec<u8>) -> Result<Self, MediaError> {
        // What follows a whole disk of double density is padding, however much there is of it.
        let root =
            |number: usize| bytes.get(ROOT_BLOCKS[number] as usize * SECTOR..)?.get(..SECTOR);
        let is_padded = track_size(bytes.len()) > TRACK
            && [0, 1].map(|number| root(number).is_some_and(super::dos_disk::is_root))
                == [true, false]
            && is_too_short(bytes.len());
        if is_padded {
            let stray_bytes = bytes.split_off(CYLINDERS * CYLINDER).len();
            return Ok(Self { stray_bytes, ..Self::new(bytes)? });
        }
        let size = bytes.len();
        let track = track_size(size);
        if size > LARGEST {
            return Err(MediaError::Foreign);
        } else if is_too_short(size) {
            return Err(MediaError::TruncatedDisk(size));
        }
        let stray_bytes = size % track;
        bytes.truncate(size - stray_bytes);
        bytes.shrink_to_fit();
        Ok(Self { sectors: bytes, stray_bytes, warning: None, extended: None })
    }

    /// Takes a plain or an extended image. Sectors that cannot be read count as zeros.
    pub fn of_image(bytes: Vec<u8>) -> Result<Self, MediaError> {
        if ![extended_adf::MARK, extended_adf::OLD_MARK].iter().any(|mark| bytes.starts_with(mark))
        {
            return Self::new(bytes);
        }
        extended_adf::read(&bytes).map(Self::of_tracks)
    }

    /// Takes a disk that may have more than sectors.
    pub(super) fn of_tracks(disk: Disk) -> Self {
        Self { sectors: disk.sectors(), stray_bytes: 0, warning: None, extended: Some(disk) }
    }

    /// The disk, for a drive.
    pub fn to_disk(&self) -> Disk {
        self.extended.clone().unwrap_or_else(|| Disk::from_sectors(&self.sectors))
    }

    /// Its image: the sectors, or an extended ADF if they are not all that it has.
    pub fn image(&self) -> Cow<'_, [u8]> {
        self.extended.as_ref().map_or(Cow::Borrowed(&self.sectors), |disk| image_of(disk).into())
    }

    /// The same, with something to be said about where it came from.
    pub(super) fn with_warning(self, warning: String) -> Self {
        Self { warning: Some(warning), ..self }
    }

    /// Every sector.
    pub fn sectors(&self) -> &[u8] {
        &self.sectors
    }

    /// Whether a track has 22 sectors.
    pub fn is_high_density(&self) -> bool {
        self.track_size() > TRACK
    }

    /// How many whole cylinders there are.
    pub fn cylinders(&self) -> usize {
        self.sectors.len() / (2 * self.track_size())
    }

    /// What is odd about the image's size, if anything.
    pub fn warning(&self) -> Option<String> {
        let cylinders = self.cylinders();
        match (cylinders.cmp(&CYLINDERS), self.stray_bytes) {
            (Ordering::Less, _) => Some(format!(
                "the image has only {cylinders} of {CYLINDERS} cylinders; \
                 what is missing reads as unformatted"
            )),
            (_, 0) => self.warning.clone(),
            (_, 1) => Some("a stray byte at the end of the image is ignored".into()),
            (_, stray) => Some(format!("{stray} stray bytes at the end of the image are ignored")),
        }
    }

    /// Whether a ROM would run the boot block: it is marked, and sums to -1 with the carries.
    pub fn is_bootable(&self) -> bool {
        let (longs, _) = self.sectors[..BOOT_BLOCK].as_chunks();
        let sum = longs.iter().fold(0u32, |sum, long| {
            let (sum, carry) = sum.overflowing_add(u32::from_be_bytes(*long));
            sum + u32::from(carry)
        });
        self.sectors.starts_with(b"DOS") && sum == u32::MAX
    }

    /// Whether the boot block, if there is one, may do no more than start AmigaDOS.
    pub fn boots_into_dos(&self) -> bool {
        const NAME: &[u8] = b"dos.library";
        self.sectors[..BOOT_BLOCK].windows(NAME.len()).any(|bytes| bytes == NAME)
    }

    /// The name in the AmigaDOS root block, which lies in the middle of the disk.
    pub fn volume_name(&self) -> Option<String> {
        const T_HEADER: u32 = 2;
        const ST_ROOT: u32 = 1;
        const NAME: usize = 432;
        let root = self.sectors.get(CYLINDERS * self.track_size()..)?.get(..SECTOR)?;
        let is_root = long_at(root, 0)? == T_HEADER && long_at(root, SECTOR - 4)? == ST_ROOT;
        let name = &root[NAME + 1..][..usize::from(root[NAME]).min(30)];
        is_root.then(|| printable(name.iter().map(|&latin1| char::from(latin1))))
    }

    fn track_size(&self) -> usize {
        track_size(self.sectors.len())
    }
}

fn track_size(image_size: usize) -> usize {
    if image_size / TRACK > 2 * MOST_CYLINDERS { 2 * TRACK } else { TRACK }
}

/// A disk as a plain ADF, or as an extended one if any track is in a format of its own.
pub fn image_of(disk: &Disk) -> Vec<u8> {
    let tracks = disk.contents();
    if tracks.iter().any(|track| matches!(track, Content::Cells(_))) {
        extended_adf::write(&tracks)
    } else {
        disk.sectors()
    }
}

/// Whether a file of a size begins as a boot block does: `DOS` and the kind of file system.
pub(super) fn has_dos_mark(head: &[u8], size: usize) -> bool {
    let looks_like_text = head.get(3).is_some_and(|kind| *kind >= b' ') && !is_whole_size(size);
    head.starts_with(b"DOS") && !looks_like_text
}

/// Whether a size is that of no floppy, not even one that lacks its last cylinders.
fn is_too_short(size: usize) -> bool {
    size / track_size(size) < 2 * FEWEST_CYLINDERS
}

/// Whether a size is that of whole cylinders, give or take a stray byte.
pub(super) fn is_whole_size(size: usize) -> bool {
    let cylinder = 2 * track_size(size);
    size % cylinder <= 1 && (CYLINDERS - 1..=MOST_CYLINDERS).contains(&(size / cylinder))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn image(size: usize) -> Result<Adf, MediaError> {
        Adf::new(vec![0; size])
    }

    #[test]
    fn a_stray_byte_is_dropped_with_a_warning() {
        for whole in [901_120, 84 * CYLINDER, 1_802_240] {
            assert_eq!(image(whole).unwrap().warning(), None);
            let adf = image(whole + 1).unwrap();
            assert_eq!(adf.sectors().len(), whole);
            assert!(adf.warning().unwrap().contains("stray byte"));
        }
    }

    #[test]
    fn a_missing_cylinder_gives_a_warning() {
        let adf = image(889_856).unwrap();
        assert_eq!(adf.cylinders(), 79);
        assert!(adf.warning().unwrap().contains("79 of 80"));
    }

    #[test]
    fn extra_cylinders_are_kept_at_either_density() {
        for cylinders in 80..=84 {
            let double = image(cylinders * CYLINDER).unwrap();
            assert_eq!((double.cylinders(), double.is_high_density()), (cylinders, false));
            let high = image(cylinders * 2 * CYLINDER).unwrap();
            assert_eq!((high.cylinders(), high.is_high_density()), (cylinders, true));
        }
    }

    #[test]
    fn a_fragment_is_truncated() {
        for size in [3, 1024, 450_560, 1_200_000] {
            assert_eq!(image(size), Err(MediaError::TruncatedDisk(size)));
        }
    }

    #[test]
    fn the_boot_block_sum_wraps_its_carries() {
        let mut bytes = vec![0; 901_120];
        bytes[..4].copy_from_slice(b"DOS\0");
        bytes[12..16].copy_from_slice(&0xF000_0000_u32.to_be_bytes());
        assert!(!Adf::new(bytes.clone()).unwrap().is_bootable());
        // $444F5300 + $F0000000 is $344F5300 and a carry.
        bytes[4..8].copy_from_slice(&(!0x344F_5301_u32).to_be_bytes());
        assert!(Adf::new(bytes).unwrap().is_bootable());
    }

    #[test]
    fn the_volume_name_is_latin_1_without_control_codes() {
        let mut bytes = vec![0; 901_120];
        assert_eq!(Adf::new(bytes.clone()).unwrap().volume_name(), None);
        let root = &mut bytes[880 * SECTOR..];
        (root[3], root[511]) = (2, 1);
        root[432..438].copy_from_slice(b"\x05Caf\xE9\x1B");
        assert_eq!(Adf::new(bytes).unwrap().volume_name().unwrap(), "Café?");
    }
}
