//! The library's error.

use std::fmt;
use std::path::Path;

use lorraine_emulator::player::{Failure, FailureKind};
use lorraine_emulator::{self as emulator, ErrorKind};

/// Why something could not be done. Its text names the cause and, where there is one, the remedy.
pub struct Error(pub(crate) emulator::Error);

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self(emulator::Error::new(kind, cause, ""))
    }

    pub(crate) fn of_failure(failure: &Failure) -> Self {
        let kind = match failure.kind {
            FailureKind::Unmet | FailureKind::Interrupted => ErrorKind::Unmet,
            FailureKind::Crash => ErrorKind::Crash,
            FailureKind::BadInput => ErrorKind::BadFile,
        };
        Self::new(kind, failure)
    }

    /// What sort of thing has gone wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind()
    }

    /// The file that it is about, if it is about one.
    pub fn path(&self) -> Option<&Path> {
        self.0.path()
    }

    /// For [`ErrorKind::SeveralPrograms`], what the option `program` can be.
    pub fn choices(&self) -> &[String] {
        self.0.choices()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The same as [`Display`](fmt::Display), because that is what a failing test prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
