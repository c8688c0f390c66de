//! A file or a folder that a state was made with.
//!
//! A state from a stranger must not be able to open whatever it likes. So a path is followed only
//! if it comes with the nanosecond at which the file was made, which a stranger does not know.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use lorraine_storage::Kind;
use serde::{Deserialize, Serialize};

use crate::host::Host;

#[derive(Clone, Serialize, Deserialize)]
pub struct FileReference {
    path: String,
    made_at: Option<u128>,
}

impl FileReference {
    pub fn of(host: &Host, path: &Path) -> Self {
        let path = host.canonicalize(path).unwrap_or_else(|_| path.into());
        Self { made_at: made_at(host, &path), path: path.display().to_string() }
    }

    /// Where it was. This is for comparing, not for opening.
    pub fn path(&self) -> &Path {
        Path::new(&self.path)
    }

    /// Its path, if that still leads to it.
    pub fn find(&self, host: &Host) -> Option<PathBuf> {
        let path = PathBuf::from(&self.path);
        (self.made_at.is_some() && made_at(host, &path) == self.made_at).then_some(path)
    }
}

fn made_at(host: &Host, path: &Path) -> Option<u128> {
    let metadata = host.metadata(path).ok().filter(|it| it.kind != Kind::Other)?;
    let time = metadata.created.or(metadata.modified)?;
    Some(time.duration_since(UNIX_EPOCH).ok()?.as_nanos()).filter(|time| *time != 0)
}
