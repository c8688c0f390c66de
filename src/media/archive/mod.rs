//! The files in an archive, with the attributes that an Amiga's archiver gave them.
//!
//! Listing an archive reads only its headers. An entry is unpacked when it is first read.

pub mod gzip;
pub mod lha;
pub mod lzx;
pub mod zip;

use super::tree::{self, LONGEST_COMMENT, Tree};
use super::{Blob, MediaError, SIZE_LIMIT};

/// Unpacks every file of a small archive, so that damage is found now and not in the middle of a
/// game. A large one would take too long.
pub fn verify(tree: &Tree) -> Result<(), MediaError> {
    let files = tree.files();
    if files.iter().map(|(_, data)| data.size()).sum::<u64>() > SIZE_LIMIT as u64 {
        return Ok(());
    }
    let read = |(path, data): &(String, &Blob)| data.read(0, 1).map_err(|e| e.inside(path));
    files.iter().try_for_each(|file| read(file).map(drop))
}

/// A stored path with `/` between its names, and without a device before them.
fn relative(path: &str) -> String {
    path.split_once(':').map_or(path, |(_, rest)| rest).replace('\\', "/")
}

/// A stored comment as a file note.
pub(super) fn note(bytes: &[u8]) -> String {
    let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    tree::from_latin1(&text[..text.len().min(LONGEST_COMMENT)])
}

/// Whether an archive ends, from an offset, in the one byte with which a transfer by modem filled
/// its last block.
fn is_padding(archive: &Blob, offset: u64) -> bool {
    const BLOCK: usize = 1024;
    let is_filler = |rest: Vec<u8>| rest.len() <= BLOCK && rest.iter().all(|&byte| byte == rest[0]);
    archive.read(offset, BLOCK + 1).is_ok_and(is_filler)
}
