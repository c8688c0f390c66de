//! ZIP, as the crate `zip` reads it, with the attributes of an Amiga's Zip.

use std::io;
use std::sync::{Arc, Mutex};

use zip::ZipArchive;

use super::{note, relative};
use crate::blob::locked;
use crate::limits::MOST_ENTRIES;
use crate::tree::{self, Attributes, Date, Tree};
use crate::{Blob, Budget, MediaError, damaged};

/// Lists an archive.
pub fn list(blob: &Blob, budget: &mut Budget) -> Result<Tree, MediaError> {
    check_count(blob)?;
    let archive = ZipArchive::new(blob.reader()).map_err(damaged)?;
    let (directory, archive) = (archive.metadata(), Arc::new(Mutex::new(archive)));
    let mut tree = Tree::default();
    for index in 0..directory.len() {
        let entry = directory.entry(index).map_err(damaged)?;
        let header = blob.read(entry.central_header_start(), CENTRAL_HEADER)?;
        let is_in_code_page = header.get(SYSTEM).is_some_and(|it| PC_SYSTEMS.contains(it));
        let path = match entry.name() {
            Ok(name) if is_in_code_page && str::from_utf8(entry.name_raw()).is_err() => {
                relative(&name)
            }
            _ => relative(&tree::from_utf8_or_latin1(entry.name_raw())),
        };
        if entry.is_symlink() {
            continue;
        } else if entry.encrypted() {
            return Err(MediaError::Encrypted);
        }
        budget.spend(entry.size())?;
        let archive = archive.clone();
        let data = budget.packed(entry.size(), move |out| {
            io::copy(&mut locked(&archive).by_index(index)?, out).map(drop)
        });
        let stamp =
            entry.last_modified().map(|t| u32::from(t.datepart()) << 16 | u32::from(t.timepart()));
        let date = stamp.and_then(delharc::header::parse_msdos_datetime);
        let attributes = Attributes {
            protection: protection(&header),
            date: date.map(Date::from_calendar).unwrap_or_default(),
            comment: note(&tree::to_latin1(&tree::from_utf8_or_latin1(entry.comment_raw()))),
        };
        budget.add(&mut tree, &path, attributes, (!path.ends_with('/')).then_some(data))?;
    }
    Ok(tree)
}

/// Refuses too many entries before their directory is read. More than 65,535 are counted in the
/// ZIP64 record, which lies shortly before the archive's comment.
fn check_count(blob: &Blob) -> Result<(), MediaError> {
    const TAIL: usize = (1 << 16) + 256;
    const COUNT: std::ops::Range<usize> = 32..40;
    let tail = blob.read(blob.size().saturating_sub(TAIL as u64), TAIL)?;
    let record = tail.windows(COUNT.end).rfind(|record| record.starts_with(b"PK\x06\x06"));
    let count = record.and_then(|record| record[COUNT].try_into().ok()).map(u64::from_le_bytes);
    if count > Some(MOST_ENTRIES as u64) { Err(MediaError::TooMany) } else { Ok(()) }
}

const CENTRAL_HEADER: usize = 46;
/// Where that says which system made the entry. MS-DOS, OS/2 and Windows use code page 437.
const SYSTEM: usize = 5;
const PC_SYSTEMS: [u8; 5] = [0, 6, 10, 11, 14];

/// An Amiga's Zip stores `HSPARWED` in the central header, with `RWED` set where they allow.
fn protection(header: &[u8]) -> u32 {
    const AMIGA: u8 = 1;
    const BITS: usize = 40;
    match (header.get(SYSTEM), header.get(BITS)) {
        (Some(&AMIGA), Some(&bits @ 1..)) => u32::from(bits ^ 0x0F),
        _ => 0,
    }
}
