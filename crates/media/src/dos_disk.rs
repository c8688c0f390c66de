//! The files of an AmigaDOS volume, in the old or the fast file system: `DOS\0` to `DOS\7`.
//!
//! A drawer's block holds a hash table of chains of its entries. A file's holds the numbers of its
//! data blocks, last first, and continues in extension blocks. The table grows with the size of a
//! block, so the fields after it are counted from the block's end.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use super::adf::{self, Adf};
use super::blob::{Source, fill_from_pieces, locked};
use super::tree::{self, Attributes, Date, LONGEST_COMMENT, LONGEST_NAME, Tree};
use super::{Blob, Budget, MediaError, damaged, long_at};

/// The usual size of a block.
pub(super) const BLOCK: usize = 512;
const TABLE: usize = 24;
// Before the end of a header block.
const TABLE_END: usize = 200;
const PROTECTION: usize = 192;
const SIZE: usize = 188;
const COMMENT: usize = 184;
const DATE: usize = 92;
const NAME: usize = 80;
const REAL_ENTRY: usize = 44;
const HASH_CHAIN: usize = 16;
const EXTENSION: usize = 8;
const KIND: usize = 4;
/// With long names, the name and then the comment lie between [`COMMENT`] and here.
const LONG_NAME_END: usize = 72;
const LONG_NAME_DATE: usize = 60;

const T_HEADER: u32 = 2;
const ST_ROOT: i32 = 1;
const ST_USERDIR: i32 = 2;
const ST_SOFTLINK: i32 = 3;
const ST_LINKDIR: i32 = 4;
const ST_FILE: i32 = -3;
const ST_LINKFILE: i32 = -4;

/// The old file system begins each data block with a header of this size.
const OFS_HEADER: u64 = 24;

/// A floppy's files.
pub fn on_floppy(adf: &Adf) -> Result<Tree, MediaError> {
    let root = adf::ROOT_BLOCKS[usize::from(adf.is_high_density())];
    files(&adf.sectors().into(), BLOCK, root, &mut Budget::default())
        .map_err(|error| if error.is_limit() { error } else { MediaError::NoFileSystem })
}

/// The files of a volume with blocks of a size. The tree has the volume's name. Entries whose
/// headers are damaged are left out; a link is a copy of what it leads to.
pub(super) fn files(
    image: &Blob,
    block_size: usize,
    root: u64,
    budget: &mut Budget,
) -> Result<Tree, MediaError> {
    let [b'D', b'O', b'S', flavour] = image.read(0, 4)?[..] else {
        return Err(MediaError::NoRootBlock);
    };
    let volume = Volume { image: image.clone(), block_size, flavour };
    let root = volume.block(root).ok().filter(|root| kind(root) == Some(ST_ROOT));
    let root = root.ok_or(MediaError::NoRootBlock)?;
    let (seen, drawers, links, tree) = Default::default();
    let mut reader = Reader { volume, seen, drawers, links, tree, budget };
    reader.read_drawer(&root, "")?;
    reader.copy_links()?;
    reader.tree.name = tree::amiga_name(&text(tail(&root, NAME), 30));
    reader.tree.attributes.date = date(&root, DATE);
    Ok(reader.tree)
}

/// Whether a block of the usual size is a root block, checksum and all.
pub(super) fn is_root(block: &[u8]) -> bool {
    block.len() == BLOCK && kind(block) == Some(ST_ROOT) && has_right_checksum(block)
}

fn has_right_checksum(block: &[u8]) -> bool {
    sum(block) == 0
}

fn sum(block: &[u8]) -> u32 {
    let longs = block.as_chunks().0.iter().map(|long| u32::from_be_bytes(*long));
    longs.fold(0, u32::wrapping_add)
}

#[derive(Clone)]
struct Volume {
    image: Blob,
    block_size: usize,
    /// The byte after `DOS`.
    flavour: u8,
}

impl Volume {
    fn place(&self, number: u64) -> Result<u64, MediaError> {
        match number.checked_mul(self.block_size as u64) {
            Some(offset) if number >= 2 && offset < self.image.size() => Ok(offset),
            _ => Err(damaged("a file leads to a block that is not on the disk")),
        }
    }

    fn block(&self, number: u64) -> Result<Vec<u8>, MediaError> {
        let mut block = vec![0; self.block_size];
        self.image.fill(self.place(number)?, &mut block).map(|()| block)
    }

    /// A block of a kind that has a checksum.
    fn checked_block(&self, number: u32) -> Result<Vec<u8>, MediaError> {
        let block = Some(self.block(number.into())?).filter(|block| has_right_checksum(block));
        block.ok_or_else(|| damaged("a block of a file has a wrong checksum"))
    }

    /// An entry's name and attributes.
    fn describe(&self, entry: &[u8]) -> (String, Attributes) {
        let (name, comment, date_field) = if self.flavour & !1 == 6 {
            let both = &tail(entry, COMMENT)[..COMMENT - LONG_NAME_END];
            let rest = both.get(1 + usize::from(both[0])..).unwrap_or_default();
            (text(both, LONGEST_NAME), rest, LONG_NAME_DATE)
        } else {
            (text(tail(entry, NAME), 30), tail(entry, COMMENT), DATE)
        };
        let attributes = Attributes {
            protection: long(entry, PROTECTION) & 0xFF,
            date: date(entry, date_field),
            comment: text(comment, LONGEST_COMMENT),
        };
        (tree::amiga_name(&name), attributes)
    }

    /// The file whose header is in a block.
    fn file(&self, number: u32, header: &[u8]) -> Option<Blob> {
        let size = long(header, SIZE).into();
        let file = File { volume: self.clone(), known: Mutex::new((Vec::new(), number)) };
        (kind(header) == Some(ST_FILE) && size <= self.image.size()).then(|| Blob::new(file, size))
    }
}

struct Reader<'a> {
    volume: Volume,
    /// No header belongs to two drawers, so a loop ends where it closes.
    seen: HashSet<u32>,
    /// The path of the drawer in each block, and the path and the header of each link.
    drawers: HashMap<u32, String>,
    links: Vec<(String, Vec<u8>)>,
    tree: Tree,
    budget: &'a mut Budget,
}

impl Reader<'_> {
    fn read_drawer(&mut self, drawer: &[u8], path: &str) -> Result<(), MediaError> {
        for mut next in table(drawer).filter(|&first| first != 0) {
            while self.seen.insert(next)
                && let Ok(entry) = self.volume.block(next.into())
            {
                self.read_entry(next, &entry, path)?;
                next = long(&entry, HASH_CHAIN);
            }
        }
        Ok(())
    }

    /// The copies have no links in them, so a link that leads above itself makes no loop.
    fn copy_links(&mut self) -> Result<(), MediaError> {
        let plain = if self.links.is_empty() { Tree::default() } else { self.tree.clone() };
        for (path, link) in std::mem::take(&mut self.links) {
            let target = match kind(&link) {
                Some(ST_LINKDIR) => self.drawers.get(&long(&link, REAL_ENTRY)).cloned(),
                _ => Some(soft_target(tree::split(&path).0, &link[TABLE..link.len() - TABLE_END])),
            };
            let Some(original) = target.and_then(|target| plain.find(&target)) else { continue };
            let mut copies = vec![(path.clone(), original)];
            original.walk(&path, &mut |drawer, entry| {
                copies.push((tree::join(drawer, &entry.name), entry))
            });
            for (path, entry) in copies {
                self.budget.add(
                    &mut self.tree,
                    &path,
                    entry.attributes.clone(),
                    entry.data.clone(),
                )?;
            }
        }
        Ok(())
    }

    fn read_entry(&mut self, number: u32, entry: &[u8], drawer: &str) -> Result<(), MediaError> {
        let (name, attributes) = self.volume.describe(entry);
        let path = tree::join(drawer, &name);
        let data = match kind(entry) {
            _ if name.is_empty() => None,
            Some(ST_USERDIR) => {
                self.budget.add(&mut self.tree, &path, attributes, None)?;
                self.drawers.insert(number, path.clone());
                return self.read_drawer(entry, &path);
            }
            Some(ST_LINKDIR | ST_SOFTLINK) => {
                self.links.push((path, entry.to_vec()));
                return self.budget.count(1 + entry.len() / BLOCK);
            }
            Some(ST_LINKFILE) => {
                let real = long(entry, REAL_ENTRY);
                self.volume.block(real.into()).ok().and_then(|file| self.volume.file(real, &file))
            }
            _ => self.volume.file(number, entry),
        };
        if data.is_none() {
            log::debug!("{path} is damaged on the disk");
            return self.budget.count(1);
        }
        self.budget.add(&mut self.tree, &path, attributes, data)
    }
}

/// Where a soft link in a drawer leads, if that is on its own volume. Each leading `/` goes up.
fn soft_target(drawer: &str, stored: &[u8]) -> String {
    let text = tree::from_latin1(tree::until_nul(stored));
    let (drawer, path) = text.split_once(':').map_or((drawer, &*text), |(_, path)| ("", path));
    let rest = path.trim_start_matches('/');
    tree::join((rest.len()..path.len()).fold(drawer, |drawer, _| tree::split(drawer).0), rest)
}

/// An empty floppy in the old file system. `serial` tells it from others of its name.
pub fn blank(name: &str, serial: &[u8]) -> Result<Adf, MediaError> {
    const BLOCKS: usize = 1760;
    const ROOT: usize = BLOCKS / 2;
    let mut disk = vec![0; BLOCKS * BLOCK];
    let (boot, rest) = disk.split_at_mut(ROOT * BLOCK);
    boot[..3].copy_from_slice(b"DOS");
    boot[12..][..serial.len()].copy_from_slice(serial);
    let (root, bitmap) = rest[..2 * BLOCK].split_at_mut(BLOCK);
    let put = |block: &mut [u8], at: usize, long: u32| {
        block[at..][..4].copy_from_slice(&long.to_be_bytes())
    };
    let (table_size, bitmap_is_valid) = ((BLOCK - TABLE - TABLE_END) as u32 / 4, u32::MAX);
    for (at, long) in [
        (0, T_HEADER),
        (12, table_size),
        (BLOCK - TABLE_END, bitmap_is_valid),
        (BLOCK - TABLE_END + 4, ROOT as u32 + 1),
        (BLOCK - KIND, ST_ROOT as u32),
    ] {
        put(root, at, long);
    }
    let name: Vec<u8> = tree::to_latin1(&tree::amiga_name(name)).into_iter().take(30).collect();
    root[BLOCK - NAME] = name.len() as u8;
    root[BLOCK - NAME + 1..][..name.len()].copy_from_slice(&name);
    // A set bit is a free block, from block 2 on.
    for block in (2..BLOCKS).filter(|block| !(ROOT..=ROOT + 1).contains(block)) {
        let bit = block - 2;
        bitmap[4 + bit / 32 * 4 + 3 - bit % 32 / 8] |= 1 << (bit % 8);
    }
    for (block, checksum) in [(root, 20), (bitmap, 0)] {
        put(block, checksum, sum(block).wrapping_neg());
    }
    Adf::new(disk)
}

/// A file, whose list of blocks is followed as far as it is read.
struct File {
    volume: Volume,
    /// Its first data blocks, and the header or extension block that lists the next ones.
    known: Mutex<(Vec<u32>, u32)>,
}

impl Source for File {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), MediaError> {
        let (volume, (blocks, list)) = (&self.volume, &mut *locked(&self.known));
        let header = if volume.flavour & 1 == 0 { OFS_HEADER } else { 0 };
        let place = |index: u64| {
            while blocks.len() as u64 <= index {
                let block = volume.checked_block(*list)?;
                blocks.extend(table(&block).rev());
                *list = long(&block, EXTENSION);
            }
            let number = blocks[index as usize];
            if header > 0 {
                volume.checked_block(number)?;
            }
            Ok(volume.place(number.into())? + header)
        };
        fill_from_pieces((&volume.image, volume.block_size as u64 - header), offset, buffer, place)
    }
}

fn tail(block: &[u8], from_end: usize) -> &[u8] {
    &block[block.len() - from_end..]
}

fn long(block: &[u8], from_end: usize) -> u32 {
    long_at(tail(block, from_end), 0).unwrap_or(0)
}

fn kind(block: &[u8]) -> Option<i32> {
    (long_at(block, 0) == Some(T_HEADER)).then(|| long(block, KIND).cast_signed())
}

fn table(block: &[u8]) -> impl DoubleEndedIterator<Item = u32> {
    let (longs, _) = block[TABLE..block.len() - TABLE_END].as_chunks();
    longs.iter().map(|long| u32::from_be_bytes(*long))
}

fn date(block: &[u8], from_end: usize) -> Date {
    Date::from_stamp([0, 4, 8].map(|field| long(block, from_end - field)))
}

/// The text after a byte that gives its length.
pub(super) fn text(bytes: &[u8], longest: usize) -> String {
    let Some((&length, text)) = bytes.split_first() else {
        return String::new();
    };
    tree::from_latin1(&text[..text.len().min(longest).min(length.into())])
}
