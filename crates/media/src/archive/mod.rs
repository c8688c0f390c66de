//! The files in an archive, with the attributes that an Amiga's archiver gave them.
//!
//! Listing an archive reads only its headers. An entry is unpacked when it is first read.

pub mod gzip;
pub mod lha;
pub mod lzx;
pub mod sevenz;
pub mod zip;

use super::tree::{self, LONGEST_COMMENT, Tree};
use super::{Blob, MediaError, SIZE_LIMIT, host_names, uaem};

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

/// Gives the files their Amiga's names and attributes, if they were packed from the folder of another
/// emulator. Its side files disappear, and so do those of macOS.
pub(super) fn restore_names(drawer: &mut Tree) -> Result<(), MediaError> {
    let mut entries = std::mem::take(&mut drawer.entries);
    entries.remove("__MACOSX");
    let database = entries.remove(host_names::UAE_DATABASE).and_then(|file| file.data);
    let database = database.map(|data| data.head(host_names::LARGEST_DATABASE)).transpose()?;
    let renamed = host_names::in_uae_database(&database.unwrap_or_default());
    let suffix = tree::fold(uaem::SUFFIX);
    for key in entries.keys().filter(|key| key.ends_with(&suffix)).cloned().collect::<Vec<_>>() {
        let text = entries[&key].data.as_ref().map(|data| data.head(uaem::LARGEST)).transpose()?;
        if let Some(attributes) = text.as_deref().and_then(uaem::parse) {
            entries.remove(&key);
            let owner = entries.get_mut(&key[..key.len() - suffix.len()]);
            owner.into_iter().for_each(|owner| owner.attributes = attributes.clone());
        }
    }
    let names: Vec<String> = entries.keys().cloned().collect();
    for (key, mut entry) in entries {
        let name = renamed.get(&entry.name).cloned();
        let name = name.unwrap_or_else(|| host_names::from_host(entry.name.as_ref()));
        let new_key = tree::fold(&name);
        restore_names(&mut entry)?;
        // No file takes the place of another.
        if new_key == key
            || names.binary_search(&new_key).is_ok()
            || drawer.entries.contains_key(&new_key)
        {
            drawer.entries.insert(key, entry);
        } else {
            drawer.entries.insert(new_key, Tree { name, ..*entry }.into());
        }
    }
    Ok(())
}

/// A stored path with `/` between its names, and without a device before them.
fn relative(path: &str) -> String {
    path.split_once(':').map_or(path, |(_, rest)| rest).replace('\\', "/")
}

/// A stored comment as a file note.
pub(super) fn note(bytes: &[u8]) -> String {
    let text = tree::until_nul(bytes);
    tree::from_latin1(&text[..text.len().min(LONGEST_COMMENT)])
}

/// Whether an archive ends, from an offset, in the one byte with which a transfer by modem filled
/// its last block.
fn is_padding(archive: &Blob, offset: u64) -> bool {
    const BLOCK: usize = 1024;
    let is_filler = |rest: Vec<u8>| rest.len() <= BLOCK && rest.iter().all(|&byte| byte == rest[0]);
    archive.read(offset, BLOCK + 1).is_ok_and(is_filler)
}
