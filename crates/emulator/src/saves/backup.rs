//! Copies of the saves that an older state, or a second run, may write over.

use lorraine_media::checksums::sha256;

use crate::error::Error;
use crate::file_names::portable_name;
use crate::host::Host;
use crate::notice::{BackupReason, Notice};

/// Copies files, each with its relative path, to a folder of their own, and says why. The folder is
/// named for what it holds, so going back twice makes one copy.
pub fn keep(
    host: &Host,
    title: &str,
    newer: &[(String, Vec<u8>)],
    reason: BackupReason,
) -> Result<(), Error> {
    if newer.is_empty() {
        return Ok(());
    }
    let hash = sha256(newer.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]));
    let name = format!("{}-{}", portable_name(title.as_ref()), &hash[..8]);
    let folder = host.folder("backups")?.join(name);
    for (path, bytes) in newer.iter().filter(|(path, _)| !host.exists(&folder.join(path))) {
        host.replace_file(&folder.join(path), bytes)?;
    }
    host.tell(Notice::BackedUp { reason, folder });
    Ok(())
}
