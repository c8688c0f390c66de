//! What can be wrong with a state.

use std::path::Path;

use crate::error::{Error, ErrorKind};

/// Why a state cannot be loaded.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("this is not a save state")]
    NotAState,
    #[error("the state is in format {found}, from a newer Lorraine; this one reads up to {known}")]
    Newer { found: u32, known: u32 },
    #[error("the state is damaged: {0}")]
    Damaged(String),
    #[error("the state is for another ROM: {0}")]
    OtherRom(String),
    #[error("the state was made with {0}")]
    OtherFiles(String),
    #[error("the Amiga's files are too large for a state")]
    TooLarge,
}

impl Fault {
    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(lorraine_media::tree::printable(&cause.to_string()))
    }

    /// As an error of a file.
    pub fn about(&self, path: &Path) -> Error {
        Error::about(path, self, self.remedy()).with_kind(ErrorKind::BadState)
    }

    pub fn remedy(&self) -> &'static str {
        match self {
            Self::NotAState => "Give a file that --save-state or the window's menu wrote.",
            Self::Newer { .. } => "Update Lorraine.",
            Self::Damaged(_) => "Use another copy of it, or an earlier state.",
            Self::OtherRom(_) => "Name that ROM with --rom.",
            Self::OtherFiles(_) => "Give the files and the --mount options that it was made with.",
            Self::TooLarge => "Move what is not needed out of the folder of saves.",
        }
    }
}
