//! AmigaDOS volumes, partition tables and CDs.

use std::collections::BTreeMap;

use super::{Files, put};

/// What is directly in a drawer of some files: a file's bytes, or the files of a drawer.
enum Entry<'a> {
    File(&'a [u8]),
    Drawer(Vec<(&'a str, &'a [u8])>),
}

fn entries<'a>(files: &[(&'a str, &'a [u8])]) -> BTreeMap<&'a str, Entry<'a>> {
    let mut entries = BTreeMap::new();
    for &(path, data) in files {
        let Some((name, rest)) = path.split_once('/') else {
            entries.insert(path, Entry::File(data));
            continue;
        };
        if let Entry::Drawer(files) = entries.entry(name).or_insert(Entry::Drawer(Vec::new())) {
            files.push((rest, data));
        }
    }
    entries
}

fn counted(text: &str) -> Vec<u8> {
    [&[text.len() as u8], text.as_bytes()].concat()
}

/// A volume of a size in the file system `DOS` and a number. It has all that it takes to list and
/// read its files, but no bitmap.
pub fn volume(name: &str, flavour: u8, size: usize, files: Files) -> Vec<u8> {
    let root = (size / 512).div_ceil(2);
    let mut volume = Volume { image: vec![0; size], flavour, root, last: 1, summed: Vec::new() };
    put(&mut volume.image, 0, &[b'D', b'O', b'S', flavour]);
    volume.header(root, name, 1);
    volume.set(root, 12, 72);
    volume.fill_drawer(root, files);
    for block in std::mem::take(&mut volume.summed) {
        volume.set_checksum(block);
    }
    volume.image
}

struct Volume {
    image: Vec<u8>,
    flavour: u8,
    root: usize,
    last: usize,
    /// The blocks that have a checksum.
    summed: Vec<usize>,
}

impl Volume {
    fn set(&mut self, block: usize, offset: usize, long: usize) {
        put(&mut self.image, 512 * block + offset, &(long as u32).to_be_bytes());
    }

    fn set_checksum(&mut self, block: usize) {
        let longs = self.image[512 * block..][..512].as_chunks().0.iter();
        let sum = longs.fold(0u32, |sum, long| sum.wrapping_sub(u32::from_be_bytes(*long)));
        self.set(block, 20, sum as usize);
    }

    fn allocate(&mut self) -> usize {
        self.last += if self.last + 1 == self.root { 2 } else { 1 };
        self.last
    }

    fn header(&mut self, block: usize, name: &str, kind: i32) {
        let has_long_name = self.flavour >= 6 && block != self.root;
        put(&mut self.image, 512 * block + if has_long_name { 328 } else { 432 }, &counted(name));
        self.set(block, 0, 2);
        self.summed.push(block);
        self.set(block, 508, kind as usize);
    }

    fn fill_drawer(&mut self, drawer: usize, files: Files) {
        let mut chains = BTreeMap::new();
        for (name, entry) in entries(files) {
            let block = self.allocate();
            let letters = name.bytes().map(|letter| usize::from(letter.to_ascii_uppercase()));
            let slot = letters.fold(name.len(), |hash, letter| (13 * hash + letter) & 0x7FF) % 72;
            self.set(drawer, 24 + 4 * slot, block);
            self.set(block, 496, chains.insert(slot, block).unwrap_or(0));
            self.set(block, 4, block);
            self.set(block, 500, drawer);
            self.header(block, name, if let Entry::File(_) = entry { -3 } else { 2 });
            match entry {
                Entry::File(data) => self.fill_file(block, data),
                Entry::Drawer(files) => self.fill_drawer(block, &files),
            }
        }
    }

    fn fill_file(&mut self, mut list: usize, data: &[u8]) {
        self.set(list, 324, data.len());
        let skip = if self.flavour & 1 == 0 { 24 } else { 0 };
        for (index, part) in data.chunks(512 - skip).enumerate() {
            if index > 0 && index % 72 == 0 {
                let extension = self.allocate();
                self.set(std::mem::replace(&mut list, extension), 504, extension);
                self.summed.push(extension);
            }
            let block = self.allocate();
            self.set(list, 8, index % 72 + 1);
            self.set(list, 308 - 4 * (index % 72), block);
            put(&mut self.image, 512 * block + skip, part);
            self.summed.extend((skip > 0).then_some(block));
        }
    }
}

/// A hard disk with a partition table in its second block. A partition is its device, its boot
/// priority and its bytes. A cylinder has eight blocks.
pub fn hard_disk(partitions: &[(&str, i32, &[u8])]) -> Vec<u8> {
    const CYLINDER: usize = 4096;
    let mut image = vec![0; CYLINDER];
    put(&mut image, 512, b"RDSK\0\0\0\x40\0\0\0\0\0\0\0\0\0\0\x02\0\0\0\0\0\0\0\0\0\0\0\0\x02");
    for (&(device, priority, bytes), block) in partitions.iter().zip(2..) {
        let low = (image.len() / CYLINDER) as i32;
        image.extend(bytes);
        image.resize(image.len().next_multiple_of(CYLINDER), 0);
        let high = (image.len() / CYLINDER) as i32 - 1;
        let next = if block == partitions.len() + 1 { -1 } else { block as i32 + 1 };
        let environment = [16, 128, 0, 2, 1, 4, 2, 0, 0, low, high, 30, 0, 0, 0, priority];
        let own = &mut image[512 * block..];
        put(own, 0, b"PART");
        put(own, 16, [next, 1].map(i32::to_be_bytes).as_flattened());
        put(own, 36, &counted(device));
        put(own, 128, environment.map(i32::to_be_bytes).as_flattened());
    }
    image
}

/// Where a CD keeps its names.
#[derive(Clone, Copy, PartialEq)]
pub enum Names {
    Plain,
    Joliet,
    /// With the script bit and a comment on everything.
    RockRidge,
}

const SECTOR: usize = 2048;

/// An ISO 9660 image without path tables, dated 1 January 1994.
pub fn iso(name: &str, names: Names, files: Files) -> Vec<u8> {
    let mut image = vec![0; 19 * SECTOR];
    let root = directory(&mut image, names, files);
    let plain =
        if names == Names::Joliet { directory(&mut image, Names::Plain, &[]) } else { root };
    let second = if names == Names::Joliet { 2 } else { 255 };
    for (sector, kind, root) in [(16, 1, plain), (17, second, root), (18, 255, root)] {
        let descriptor = &mut image[sector * SECTOR..];
        put(descriptor, 0, &[&[kind], &b"CD001\x01"[..]].concat());
        put(descriptor, 40, format!("{name:32}").as_bytes());
        put(descriptor, 88, b"%/E");
        put(descriptor, 156, &record(root, 2, &[0], &[]));
    }
    image
}

/// The same in whole sectors of mode 1, as a `.bin` file has them.
pub fn raw_sectors(iso: &[u8]) -> Vec<u8> {
    iso.chunks(SECTOR).flat_map(|data| [&[0xFF; 16], data, &[0xEE; 288]].concat()).collect()
}

/// Adds bytes, and gives their sector and size.
fn extent(image: &mut Vec<u8>, bytes: &[u8]) -> [usize; 2] {
    let sector = image.len() / SECTOR;
    image.extend(bytes);
    image.resize(image.len().next_multiple_of(SECTOR), 0);
    [sector, bytes.len()]
}

fn directory(image: &mut Vec<u8>, names: Names, files: Files) -> [usize; 2] {
    let mark = if names == Names::RockRidge { &b"SP\x07\x01\xBE\xEF\0"[..] } else { &[] };
    let mut records = record([0; 2], 2, &[0], mark);
    for (name, entry) in entries(files) {
        let (place, flags, version) = match entry {
            Entry::File(data) => (extent(image, data), 0, ";1"),
            Entry::Drawer(files) => (directory(image, names, &files), 2, ""),
        };
        let full = format!("{name}{version}");
        let wide: Vec<u8> = full.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let fields = [b"NM", &[name.len() as u8 + 5, 1, 0][..], name.as_bytes()].concat();
        let fields = [&fields[..], b"AS\x10\x01\x03\0\0\0\x40\x07a note"].concat();
        let record = match names {
            Names::Plain => record(place, flags, full.as_bytes(), &[]),
            Names::Joliet => record(place, flags, &wide, &[]),
            Names::RockRidge => record(place, flags, b"X", &fields),
        };
        if records.len() % SECTOR + record.len() > SECTOR {
            records.resize(records.len().next_multiple_of(SECTOR), 0);
        }
        records.extend(record);
    }
    extent(image, &records)
}

fn record(place: [usize; 2], flags: u8, name: &[u8], fields: &[u8]) -> Vec<u8> {
    let both =
        place.map(|long| [(long as u32).to_le_bytes(), (long as u32).to_be_bytes()].concat());
    let rest = [94, 1, 1, 0, 0, 0, 0, flags, 0, 0, 1, 0, 0, 1, name.len() as u8];
    let padding = &[0][..1 - name.len() % 2];
    let mut record = [&[0, 0], &both.concat()[..], &rest, name, padding, fields].concat();
    record[0] = record.len() as u8;
    record
}
