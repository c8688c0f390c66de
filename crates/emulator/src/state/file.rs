//! A state in a file.

use std::path::{Path, PathBuf};

use super::cover::Cover;
use super::format::{self, Blocks};
use crate::error::{Error, ErrorKind};
use crate::host::Host;

/// A state's bytes, and what to call them in an error.
pub struct StateFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl StateFile {
    pub fn read(host: &Host, path: &Path) -> Result<Self, Error> {
        if host.metadata(path).is_ok_and(|file| file.size > format::LARGEST as u64) {
            let cause =
                format!("it is larger than the limit of {} MiB for a state", format::LARGEST >> 20);
            return Err(
                Error::about(path, cause, "Use another state.").with_kind(ErrorKind::BadState)
            );
        }
        let bytes = host.read_at_most(path, format::LARGEST);
        Ok(Self { path: path.into(), bytes: bytes.map_err(|error| Error::reading(path, &error))? })
    }

    /// Whether a file begins as a state does.
    pub fn is_one(host: &Host, path: &Path) -> bool {
        let start = || host.read_at_most(path, format::MAGIC.len());
        host.is_file(path) && start().is_ok_and(|start| start == format::MAGIC)
    }

    pub fn cover(&self) -> Result<Cover, Error> {
        let cover = Blocks::of(&self.bytes).and_then(|mut blocks| blocks.cover());
        cover.map_err(|fault| fault.about(&self.path))
    }
}
