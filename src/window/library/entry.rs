//! One title of the library.

use std::path::PathBuf;

use lorraine_emulator::Error;
use serde::{Deserialize, Serialize};

use crate::host::this_computer;

/// Where one of the library's own files is.
pub fn own_file(name: &str) -> Result<PathBuf, Error> {
    Ok(this_computer().folder("library")?.join(name))
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    /// What its pictures go by. It changes with its file.
    pub key: u64,
    #[serde(skip)]
    pub file: PathBuf,
    pub program: Option<String>,
    pub name: String,
    /// For a file that cannot be run, the cause.
    pub description: String,
    pub is_damaged: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Favourite {
    file: String,
    program: Option<String>,
}

impl Entry {
    pub fn as_favourite(&self) -> Favourite {
        Favourite { file: self.file.display().to_string(), program: self.program.clone() }
    }
}
