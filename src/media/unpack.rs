//! Finding the disks in a file, through gzip, ZIP and LHA, within limits that defuse archive bombs.

use std::fmt::Display;
use std::io::{Cursor, Read};

use flate2::bufread::GzDecoder;
use zip::ZipArchive;

use super::adf::Adf;
use super::{Format, MediaError, archive, dms, printable};

/// The most bytes that a file may have, and the most that may come out of it: 36 disks.
pub const SIZE_LIMIT: usize = 32 << 20;
/// Enough for an ADZ in a ZIP in a ZIP.
const DEPTH_LIMIT: usize = 3;

/// A disk that a file holds.
#[derive(Debug)]
pub struct NamedDisk {
    /// Its name in an archive, if it came from one.
    pub entry: Option<String>,
    /// Its sectors.
    pub adf: Adf,
}

/// The disks in a file, at least one, in the natural order of their names: 2 before 10.
pub fn disks(bytes: Vec<u8>) -> Result<Vec<NamedDisk>, MediaError> {
    unpack(bytes, 0, &mut Budget(SIZE_LIMIT))
}

/// The contents of those files in a ZIP archive that have one size.
pub fn zip_entries(bytes: &[u8], size: usize) -> Result<Vec<Vec<u8>>, MediaError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut found, mut budget) = (Vec::new(), Budget(SIZE_LIMIT));
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        if entry.size() == size as u64 {
            found.push(budget.read(entry)?);
        }
    }
    Ok(found)
}

/// How many more bytes may be unpacked. The sizes that an archive declares are not believed.
pub(super) struct Budget(pub usize);

impl Budget {
    pub fn spend(&mut self, bytes: usize) -> Result<(), MediaError> {
        self.0 = self.0.checked_sub(bytes).ok_or(MediaError::TooLarge)?;
        Ok(())
    }

    pub fn read(&mut self, packed: impl Read) -> Result<Vec<u8>, MediaError> {
        let mut bytes = Vec::new();
        let mut packed = packed.take(self.0 as u64 + 1);
        packed.read_to_end(&mut bytes).map_err(damaged)?;
        self.spend(bytes.len()).map(|()| bytes)
    }
}

fn unpack(bytes: Vec<u8>, depth: usize, budget: &mut Budget) -> Result<Vec<NamedDisk>, MediaError> {
    match Format::of(&bytes) {
        Format::Unsupported(format) => Err(MediaError::Unsupported(format)),
        Format::Foreign if bytes.is_empty() => Err(MediaError::Empty),
        Format::Foreign => Err(MediaError::Foreign),
        Format::Rom => Err(MediaError::RomForDisk),
        Format::Executable | Format::Icon => Err(MediaError::NoDisk),
        Format::Adf => Ok(vec![NamedDisk { entry: None, adf: Adf::new(bytes)? }]),
        Format::Dms => Ok(vec![NamedDisk { entry: None, adf: dms::unpack(&bytes)? }]),
        _ if bytes.len() > SIZE_LIMIT => Err(MediaError::TooLarge),
        _ if depth == DEPTH_LIMIT => Err(MediaError::TooDeep),
        Format::Gzip => unpack(budget.read(GzDecoder::new(&bytes[..]))?, depth + 1, budget),
        Format::Lha => in_tree(&archive::lha(&bytes)?, depth + 1, budget),
        Format::Lzx => in_tree(&archive::lzx(&bytes)?, depth + 1, budget),
        Format::Zip => unzip(&bytes, depth + 1, budget),
    }
}

fn unzip(bytes: &[u8], depth: usize, budget: &mut Budget) -> Result<Vec<NamedDisk>, MediaError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut entries = Vec::new();
    for (index, name) in archive.file_names().enumerate() {
        let name = printable(name.map_err(damaged)?.chars());
        if !name.ends_with('/') && !name.split('/').any(|part| part == "__MACOSX") {
            entries.push((name, index));
        }
    }
    among(entries, depth, budget, |index, budget| {
        budget.read(archive.by_index(index).map_err(damaged)?)
    })
}

fn in_tree(
    tree: &super::tree::Tree,
    depth: usize,
    budget: &mut Budget,
) -> Result<Vec<NamedDisk>, MediaError> {
    let files = tree.files().into_iter();
    let entries = files.map(|file| (file.name.clone(), file.data.as_deref().unwrap_or_default()));
    among(entries.collect(), depth, budget, |data, budget| budget.read(data))
}

/// The disks among an archive's named entries.
fn among<T>(
    mut entries: Vec<(String, T)>,
    depth: usize,
    budget: &mut Budget,
    mut read: impl FnMut(T, &mut Budget) -> Result<Vec<u8>, MediaError>,
) -> Result<Vec<NamedDisk>, MediaError> {
    entries.sort_by(|a, b| natord::compare_ignore_case(&a.0, &b.0));

    let mut disks = Vec::new();
    let mut excuse = MediaError::NoDisk;
    for (name, entry) in entries {
        let inside = |error| MediaError::Inside(name.clone(), Box::new(error));
        let found = read(entry, budget).and_then(|bytes| unpack(bytes, depth, budget));
        match found {
            Ok(found) => disks.extend(found.into_iter().map(|disk| NamedDisk {
                entry: disk.entry.or_else(|| Some(name.clone())),
                adf: disk.adf,
            })),
            Err(error) => match innermost(&error) {
                MediaError::Empty | MediaError::Foreign | MediaError::NoDisk => {}
                MediaError::Unsupported(_) | MediaError::RomForDisk => {
                    if excuse == MediaError::NoDisk {
                        excuse = inside(error);
                    }
                }
                // A set with a broken disk would only fail later, in the middle of a game.
                _ => return Err(inside(error)),
            },
        }
    }
    if disks.is_empty() { Err(excuse) } else { Ok(disks) }
}

fn innermost(error: &MediaError) -> &MediaError {
    match error {
        MediaError::Inside(_, inner) => innermost(inner),
        _ => error,
    }
}

pub(super) fn damaged(error: impl Display) -> MediaError {
    MediaError::Damaged(printable(error.to_string().chars()))
}
