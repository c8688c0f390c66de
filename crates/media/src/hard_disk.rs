//! Hard-disk files: one bare file system, or a Rigid Disk Block with a list of partitions.

use std::collections::HashSet;

use super::blob::Source;
use super::dos_disk::{self, BLOCK};
use super::tree::{self, Tree};
use super::{Blob, Budget, MediaError, Unsupported, damaged, long_at};

/// The Rigid Disk Block is in one of the first sixteen blocks.
const TABLE_AREA: usize = 16 * BLOCK;
/// More than a run has volumes for.
const MOST_PARTITIONS: usize = 64;
const END_OF_LIST: u32 = u32::MAX;

// In the Rigid Disk Block.
const BLOCK_BYTES: usize = 16;
const PARTITION_LIST: usize = 28;
// In a partition's block, whose second half is a `DosEnvec`.
const NEXT: usize = 16;
const FLAGS: usize = 20;
const DRIVE_NAME: usize = 36;
const SIZE_BLOCK: usize = 132;
const SURFACES: usize = 140;
const SECTORS_PER_BLOCK: usize = 144;
const BLOCKS_PER_TRACK: usize = 148;
const RESERVED: usize = 152;
const LOW_CYLINDER: usize = 164;
const HIGH_CYLINDER: usize = 168;
const BOOT_PRIORITY: usize = 188;
const BOOTABLE: u32 = 1;

/// The files of one volume in an image or an archive.
pub struct Partition {
    /// Its place in a partition table, from 1.
    pub number: Option<usize>,
    /// The device that leads to it on an Amiga.
    pub device: Option<String>,
    /// Its files, with its name if it has one.
    pub tree: Tree,
}

/// The Rigid Disk Block among a file's first bytes.
fn table(head: &[u8]) -> Option<&[u8]> {
    head.chunks_exact(BLOCK).take(TABLE_AREA / BLOCK).find(|block| block.starts_with(b"RDSK\0"))
}

/// Where the Amiga's part begins on a card with a PC's partition table, as Amithlon and PiStorm have.
fn start_on_card(head: &[u8]) -> Option<u64> {
    const ENTRIES: std::ops::Range<usize> = 446..510;
    const AMIGA_KINDS: [u8; 2] = [0x76, 0x30];
    head.get(ENTRIES.end..).filter(|rest| rest.starts_with(&[0x55, 0xAA]))?;
    let entry = head[ENTRIES].chunks(16).find(|entry| AMIGA_KINDS.contains(&entry[4]))?;
    Some(u64::from(long(entry, 8).swap_bytes()) * BLOCK as u64)
}

/// A PC reads an Amiga's IDE disk with the two bytes of each word exchanged.
fn is_swapped(head: &[u8]) -> bool {
    head.chunks_exact(BLOCK).take(TABLE_AREA / BLOCK).any(|block| block.starts_with(b"DRKS\0"))
}

/// Whether these are the first bytes of a hard disk with partitions.
pub(super) fn is_partitioned(head: &[u8]) -> bool {
    table(head).is_some() || is_swapped(head) || start_on_card(head).is_some()
}

struct Swapped(Blob);

impl Source for Swapped {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), MediaError> {
        let skipped = (offset % 2) as usize;
        let mut words = vec![0; (skipped + buffer.len()).next_multiple_of(2)];
        self.0.fill(offset & !1, &mut words)?;
        words.chunks_exact_mut(2).for_each(|word| word.swap(0, 1));
        buffer.copy_from_slice(&words[skipped..][..buffer.len()]);
        Ok(())
    }
}

/// The disk as an Amiga sees it.
fn plain(image: &Blob) -> Result<Blob, MediaError> {
    let head = image.head(TABLE_AREA)?;
    Ok(match start_on_card(&head) {
        _ if head.starts_with(b"DOS") || table(&head).is_some() => image.clone(),
        Some(start) => image.slice(start, u64::MAX),
        None => Blob::new(Swapped(image.clone()), image.size() & !1),
    })
}

/// Where the root block of a bare file system is. It belongs in the middle, but the geometry that
/// the disk was formatted with may leave some blocks at the end unused.
pub(super) fn bare_root(image: &Blob) -> Result<Option<u64>, MediaError> {
    const FARTHEST: u64 = 2048;
    let middle = (image.size() / BLOCK as u64).div_ceil(2);
    for number in (middle.saturating_sub(FARTHEST)..=middle).rev() {
        if dos_disk::is_root(&image.read(number * BLOCK as u64, BLOCK)?) {
            return Ok(Some(number));
        }
    }
    Ok(None)
}

/// The volumes in an archive or an image.
pub struct Volumes {
    /// Those that can be read: at least one, and first the one that an Amiga would boot.
    pub partitions: Vec<Partition>,
    /// What is wrong with each of the others.
    pub left_out: Vec<MediaError>,
}

impl Volumes {
    /// A lone volume, and the device that would lead to it.
    pub fn single(device: Option<&str>, tree: Tree) -> Self {
        let partition = Partition { number: None, device: device.map(Into::into), tree };
        Self { partitions: vec![partition], left_out: Vec::new() }
    }
}

/// The volumes of a hard disk.
pub fn partitions(image: &Blob, budget: &mut Budget) -> Result<Volumes, MediaError> {
    let image = &plain(image)?;
    let head = image.head(TABLE_AREA)?;
    let Some(table) = table(&head).filter(|_| !head.starts_with(b"DOS")) else {
        let root = bare_root(image)?.ok_or(MediaError::NoRootBlock)?;
        let tree = dos_disk::files(image, BLOCK, root, budget)?;
        return Ok(Volumes::single(Some("DH0"), tree));
    };
    let block_bytes = u64::from(long(table, BLOCK_BYTES));
    let (mut next, mut seen) = (long(table, PARTITION_LIST), HashSet::new());
    let (mut found, mut faults) = (Vec::new(), Vec::new());
    while next != END_OF_LIST && seen.len() < MOST_PARTITIONS && seen.insert(next) {
        let block = image.read(u64::from(next) * block_bytes, BLOCK)?;
        if block.len() < BLOCK || !block.starts_with(b"PART") {
            return Err(damaged("its list of partitions is broken"));
        }
        next = long(&block, NEXT);
        let device = tree::amiga_name(&dos_disk::text(&block[DRIVE_NAME..], 30));
        let is_bootable = long(&block, FLAGS) & BOOTABLE != 0;
        let rank = (is_bootable, long(&block, BOOT_PRIORITY).cast_signed());
        match files(image, &block, budget) {
            Ok(tree) => {
                found.push((
                    rank,
                    Partition { number: Some(seen.len()), device: Some(device), tree },
                ));
            }
            Err(error) if error.is_limit() => return Err(error),
            Err(error) => faults.push(error.inside(&device)),
        }
    }
    if found.is_empty() {
        return Err(faults.into_iter().next().unwrap_or_else(|| damaged("it has no partitions")));
    }
    found.sort_by_key(|&(rank, _)| std::cmp::Reverse(rank));
    let partitions = found.into_iter().map(|(_, partition)| partition).collect();
    Ok(Volumes { partitions, left_out: faults })
}

/// The files of the partition that a block describes.
fn files(image: &Blob, block: &[u8], budget: &mut Budget) -> Result<Tree, MediaError> {
    let field = |offset| u64::from(long(block, offset));
    let sector = 4 * field(SIZE_BLOCK);
    let cylinder = (field(SURFACES) * field(BLOCKS_PER_TRACK)).saturating_mul(sector);
    let cylinders = (field(HIGH_CYLINDER) + 1).saturating_sub(field(LOW_CYLINDER));
    let size = cylinders.saturating_mul(cylinder);
    let partition = image.slice(field(LOW_CYLINDER).saturating_mul(cylinder), size);
    let head = partition.read(0, 4)?;
    if is_other_file_system(&head) {
        return Err(MediaError::Unsupported(Unsupported::FileSystem));
    } else if !head.starts_with(b"DOS") {
        return Err(if head.is_empty() { MediaError::CutShort } else { MediaError::NoRootBlock });
    }
    let block_size = sector.saturating_mul(field(SECTORS_PER_BLOCK).max(1));
    if !block_size.is_power_of_two() || !(BLOCK as u64..=32_768).contains(&block_size) {
        return Err(damaged("its blocks are of no usual size"));
    }
    let root = (size / block_size + field(RESERVED)).saturating_sub(1) / 2;
    dos_disk::files(&partition, block_size as usize, root, budget)
}

/// Whether a volume begins as one of the Professional or the Smart File System does.
pub(super) fn is_other_file_system(head: &[u8]) -> bool {
    matches!(head, [b'P', b'F' | b'D', b'S', ..4, ..] | [b'S', b'F', b'S', ..4, ..])
}

fn long(block: &[u8], offset: usize) -> u32 {
    long_at(block, offset).unwrap_or(0)
}
