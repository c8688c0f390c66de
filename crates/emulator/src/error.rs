//! What is wrong with a file or an argument, and what to do about it.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use lorraine_media::MediaError;
use lorraine_media::tree::printable;

/// What sort of thing has gone wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option, an argument or a step cannot be used as it is.
    Usage,
    /// A file's content cannot be used.
    BadFile,
    /// A file cannot be read.
    Reading(io::ErrorKind),
    /// A file cannot be written.
    Writing(io::ErrorKind),
    /// The files hold several programs, and one has to be named.
    SeveralPrograms,
    /// A save state is damaged, too new or another Amiga's.
    BadState,
    /// The host lacks something, such as a home folder, a display or a free port.
    Host,
    /// The Amiga has crashed.
    Crash,
    /// The run has reached its limit of seconds or frames.
    TimeLimit,
    /// The Amiga did not do what a step expects.
    Unmet,
}

/// Something that the user must put right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    path: Option<PathBuf>,
    cause: String,
    remedy: String,
    choices: Vec<String>,
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let gap = if self.remedy.is_empty() { "" } else { "\n  " };
        write!(f, "{}{gap}{}", self.cause, self.remedy)
    }
}

impl std::error::Error for Error {}

impl Error {
    /// A cause, as a clause, and its remedy, as a sentence or nothing.
    pub fn new(kind: ErrorKind, cause: impl Display, remedy: impl Display) -> Self {
        // Either may quote a file, which must not get to command the terminal.
        let clean = |text: String| text.split('\n').map(printable).collect::<Vec<_>>().join("\n");
        let (cause, remedy) = (clean(cause.to_string()), clean(remedy.to_string()));
        Self { kind, path: None, cause, remedy, choices: Vec::new() }
    }

    /// A fault in what the user asked for.
    pub fn usage(cause: impl Display, remedy: impl Display) -> Self {
        Self::new(ErrorKind::Usage, cause, remedy)
    }

    /// A fault of one file.
    pub fn about(path: &Path, cause: impl Display, remedy: impl Display) -> Self {
        let cause = format_args!("{}: {cause}", path.display());
        Self { path: Some(path.into()), ..Self::new(ErrorKind::BadFile, cause, remedy) }
    }

    pub fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// The same, for want of a choice between these programs.
    pub(crate) fn offering(self, choices: Vec<String>) -> Self {
        Self { choices, ..self.with_kind(ErrorKind::SeveralPrograms) }
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file that it is about, if it is about one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What is wrong, without the remedy.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    pub fn remedy(&self) -> &str {
        &self.remedy
    }

    /// The programs of which one has to be named, if that is all that is wrong.
    pub fn choices(&self) -> &[String] {
        &self.choices
    }

    /// A fault in a file's content.
    pub fn media(path: &Path, error: &MediaError) -> Self {
        Self::about(path, error, error.remedy())
    }

    /// A file that cannot be read.
    pub fn reading(path: &Path, error: &io::Error) -> Self {
        let remedy = match error.kind() {
            io::ErrorKind::NotFound => "Check the file's name and folder.",
            _ => "Check that it is a file, and that you may read it.",
        };
        Self::about(path, format_args!("cannot read it: {error}"), remedy)
            .with_kind(ErrorKind::Reading(error.kind()))
    }

    /// A file that cannot be written.
    pub fn writing(path: &Path, error: &io::Error) -> Self {
        let remedy = match error.kind() {
            io::ErrorKind::StorageFull => "Make room on the disk.",
            io::ErrorKind::BrokenPipe => "Let the program that reads it run to the end.",
            _ => "Use a file in a folder that exists and that you may write to.",
        };
        Self::about(path, format_args!("cannot write it: {error}"), remedy)
            .with_kind(ErrorKind::Writing(error.kind()))
    }
}
