//! The files on an AmigaDOS floppy, in the old or the fast file system.
//!
//! A drawer's block holds a hash table of chains of its entries. A file's holds the numbers of its
//! data blocks, last first, and continues in extension blocks.

use std::collections::HashSet;

use super::adf::Adf;
use super::tree::{self, Attributes, DEEPEST, Date, Tree};
use super::{MediaError, long_at};

const BLOCK: usize = 512;
// In a header block.
const TABLE: usize = 24;
const PROTECTION: usize = 320;
const SIZE: usize = 324;
const COMMENT: usize = 328;
const DATE: usize = 420;
const NAME: usize = 432;
const HASH_CHAIN: usize = 496;
const EXTENSION: usize = 504;
const KIND: usize = 508;

const T_HEADER: u32 = 2;
const ST_ROOT: i32 = 1;
const ST_USERDIR: i32 = 2;
const ST_FILE: i32 = -3;

/// The old file system begins each data block with a header of this size.
const OFS_HEADER: usize = 24;

/// A disk's files. The tree has the volume's name. Entries that are damaged are left out.
pub fn files(adf: &Adf) -> Result<Tree, MediaError> {
    let sectors = adf.sectors();
    let mut disk = Reader { sectors, seen: HashSet::new(), tree: Tree::default() };
    let root = disk.block(if adf.is_high_density() { 1760 } else { 880 });
    let root = root.filter(|root| sectors.starts_with(b"DOS") && kind(root) == Some(ST_ROOT));
    let root = root.ok_or(MediaError::NoFileSystem)?;
    disk.read_drawer(root, "", 0);
    disk.tree.name = tree::amiga_name(&text(root, NAME, 30));
    disk.tree.attributes.date = date(root);
    Ok(disk.tree)
}

struct Reader<'a> {
    sectors: &'a [u8],
    /// No block belongs to two things, so a loop ends where it closes.
    seen: HashSet<u32>,
    tree: Tree,
}

impl<'a> Reader<'a> {
    fn block(&mut self, number: u32) -> Option<&'a [u8]> {
        let block = self.sectors.chunks_exact(BLOCK).nth(number as usize)?;
        (number >= 2 && self.seen.insert(number)).then_some(block)
    }

    fn read_drawer(&mut self, drawer: &[u8], path: &str, depth: usize) {
        for mut next in table(drawer) {
            while let Some(entry) = self.block(next) {
                next = long(entry, HASH_CHAIN);
                let path = tree::join(path, &tree::amiga_name(&text(entry, NAME, 30)));
                let attributes = Attributes {
                    protection: long(entry, PROTECTION) & 0xFF,
                    date: date(entry),
                    comment: text(entry, COMMENT, tree::LONGEST_COMMENT),
                };
                match kind(entry) {
                    Some(ST_USERDIR) if depth < DEEPEST => {
                        self.tree.add(&path, attributes, None);
                        self.read_drawer(entry, &path, depth + 1);
                    }
                    Some(ST_FILE) => match self.read_file(entry) {
                        Some(data) => self.tree.add(&path, attributes, Some(data.into())),
                        None => log::debug!("{path} is damaged on the disk"),
                    },
                    _ => {}
                }
            }
        }
    }

    fn read_file(&mut self, mut header: &'a [u8]) -> Option<Vec<u8>> {
        let skip = if self.sectors[3] & 1 == 0 { OFS_HEADER } else { 0 };
        let (size, mut data) = (long(header, SIZE) as usize, Vec::new());
        loop {
            for number in table(header).rev() {
                if data.len() < size {
                    data.extend(&self.block(number)?[skip..]);
                }
            }
            if data.len() >= size {
                data.truncate(size);
                return Some(data);
            }
            header = self.block(long(header, EXTENSION))?;
        }
    }
}

fn long(block: &[u8], offset: usize) -> u32 {
    long_at(block, offset).unwrap_or(0)
}

fn kind(block: &[u8]) -> Option<i32> {
    (long(block, 0) == T_HEADER).then(|| long(block, KIND).cast_signed())
}

fn table(block: &[u8]) -> impl DoubleEndedIterator<Item = u32> {
    (0..72).map(|index| long(block, TABLE + 4 * index))
}

fn date(block: &[u8]) -> Date {
    Date::from_stamp([0, 4, 8].map(|field| long(block, DATE + field)))
}

fn text(block: &[u8], offset: usize, longest: usize) -> String {
    tree::from_latin1(&block[offset + 1..][..longest.min(block[offset].into())])
}
