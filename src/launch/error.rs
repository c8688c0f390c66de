//! What is wrong with a file or an argument, and what to do about it.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::media::MediaError;
use crate::media::tree::printable;

/// Something that the user must put right.
#[derive(Debug, thiserror::Error)]
#[error("{cause}\n  {remedy}")]
pub struct Error {
    cause: String,
    remedy: String,
    choices: Vec<String>,
}

impl Error {
    /// A cause, as a clause, and its remedy, as a sentence.
    pub fn new(cause: impl Display, remedy: impl Display) -> Self {
        // Either may quote a file, which must not get to command the terminal.
        let clean = |text: String| text.split('\n').map(printable).collect::<Vec<_>>().join("\n");
        Self {
            cause: clean(cause.to_string()),
            remedy: clean(remedy.to_string()),
            choices: Vec::new(),
        }
    }

    /// The same, for want of a choice between these programs.
    pub(crate) fn offering(self, choices: Vec<String>) -> Self {
        Self { choices, ..self }
    }

    /// What is wrong, without the remedy.
    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    /// The programs of which one has to be named, if that is all that is wrong.
    pub(crate) fn choices(&self) -> &[String] {
        &self.choices
    }

    /// A fault of one file.
    pub fn about(path: &Path, cause: impl Display, remedy: impl Display) -> Self {
        Self::new(format_args!("{}: {cause}", path.display()), remedy)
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
    }

    /// A file that cannot be written.
    pub fn writing(path: &Path, error: &io::Error) -> Self {
        let remedy = match error.kind() {
            io::ErrorKind::StorageFull => "Make room on the disk.",
            io::ErrorKind::BrokenPipe => "Let the program that reads it run to the end.",
            _ => "Use a file in a folder that exists and that you may write to.",
        };
        Self::about(path, format_args!("cannot write it: {error}"), remedy)
    }
}
