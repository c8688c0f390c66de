//! Copies of the saves that an older state, or a second run, may write over.

use std::path::PathBuf;

use crate::launch::{Error, files, home, saves};
use crate::media::checksums::sha256;
use crate::notices;

/// Why a copy is made when a state is loaded.
pub const NEWER: &str = "the saves are newer than the state";

/// Copies files, each with its relative path, to a folder of their own, and says why. The folder is
/// named for what it holds, so going back twice makes one copy.
pub fn keep(title: &str, newer: &[(String, Vec<u8>)], cause: &str) -> Result<(), Error> {
    if newer.is_empty() {
        return Ok(());
    }
    let hash = sha256(newer.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]));
    let name = format!("{}-{}", saves::portable_name(title.as_ref()), &hash[..8]);
    let folder: PathBuf = home::folder("backups")?.join(name);
    for (path, bytes) in newer.iter().filter(|(path, _)| !folder.join(path).exists()) {
        files::replace(&folder.join(path), bytes)?;
    }
    notices::warning!("{cause}; there is a copy in {}", folder.display());
    Ok(())
}
