//! 7-Zip, as the crate `sevenz-rust2` reads it. A block is one packed stream of several files.

use std::io;
use std::sync::Arc;

use sevenz_rust2::{Archive, BlockDecoder, Error, Password};

use super::relative;
use crate::tree::{Attributes, Date, Tree};
use crate::{Blob, Budget, MediaError, damaged, decoding};

/// The most memory that a decoder may take. 7-Zip's strongest preset needs a quarter of it.
const MEMORY_KIB: usize = 256 << 10;
/// Windows counts ten millionths of a second from 1601.
const SECONDS_BEFORE_1970: f64 = 11_644_473_600.0;

fn fault(error: Error) -> MediaError {
    match error {
        Error::Io(error, _) => error.into(),
        Error::UnsupportedCompressionMethod(name) if name.contains("AES") => MediaError::Encrypted,
        error => damaged(error),
    }
}

/// Lists an archive.
pub fn list(file: &Blob, budget: &mut Budget) -> Result<Tree, MediaError> {
    let read =
        || Archive::read_with_memory_limit(&mut file.reader(), &Password::empty(), MEMORY_KIB);
    let archive = Arc::new(decoding(read)?.map_err(fault)?);
    let entries = || archive.files.iter().zip(&archive.stream_map.file_block_index);
    let mut sizes = vec![0; archive.blocks.len()];
    for (entry, block) in entries() {
        budget.spend(entry.size)?;
        block
            .and_then(|block| sizes.get_mut(block))
            .into_iter()
            .for_each(|size| *size += entry.size);
    }
    let unpacked = |(index, size)| {
        let (archive, file) = (archive.clone(), file.clone());
        budget.packed(size, move |out| {
            let (password, mut reader) = (Password::empty(), file.reader());
            BlockDecoder::new_with_memory_limit(
                1,
                MEMORY_KIB,
                index,
                &archive,
                &password,
                &mut reader,
            )
            .for_each_entries(&mut |_, data| Ok(io::copy(data, out).map(|_| true)?))
            .map(drop)
            .map_err(|error| io::Error::other(fault(error)))
        })
    };
    let mut blocks: Vec<Blob> = sizes.into_iter().enumerate().map(unpacked).collect();

    let mut tree = Tree::default();
    for (entry, block) in entries().filter(|(entry, _)| !entry.is_anti_item) {
        let data = match block.and_then(|block| blocks.get_mut(block)) {
            Some(rest) => {
                std::mem::replace(rest, rest.slice(entry.size, u64::MAX)).slice(0, entry.size)
            }
            None => Vec::new().into(),
        };
        let seconds = u64::from(entry.last_modified_date) as f64 / 1e7 - SECONDS_BEFORE_1970;
        let attributes = Attributes { date: Date::from_unix(seconds), ..Attributes::default() };
        let data = (!entry.is_directory).then_some(data);
        budget.add(&mut tree, &relative(&entry.name), attributes, data)?;
    }
    Ok(tree)
}
