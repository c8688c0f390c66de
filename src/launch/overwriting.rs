//! What an output may replace: an earlier output of its own kind, and nothing else.

use std::fs::File;
use std::path::Path;

use super::Error;
use super::state::StateFile;
use crate::media::{Blob, Format};

/// How a recorded script begins.
pub(super) const RECORDED: &str = "# Recorded on";

/// What Lorraine writes to a file that the user names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// A PNG.
    Picture,
    /// A PNG or a GIF.
    Animation,
    /// A WAV.
    Sound,
    /// A save state.
    State,
    /// A script of the user's actions.
    Recording,
    /// JUnit XML.
    Results,
    /// An HTML page.
    Report,
    /// Text or bytes that have no mark, so that they may be whatever is nothing else.
    Log,
}

impl OutputKind {
    fn marks(self) -> &'static [&'static [u8]] {
        const PNG: &[u8] = b"\x89PNG";
        match self {
            Self::Picture => &[PNG],
            Self::Animation => &[PNG, b"GIF8"],
            Self::Sound => &[b"RIFF"],
            Self::Recording => const { &[RECORDED.as_bytes()] },
            Self::Results => &[b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites"],
            Self::Report => &[b"<!doctype html>"],
            Self::State | Self::Log => &[],
        }
    }

    /// Refuses a path that holds something else. An empty file, a pipe or a device holds nothing.
    pub fn check(self, path: &Path) -> Result<(), Error> {
        if path == Path::new("-") || !path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
            return Ok(());
        }
        let file = File::open(path).and_then(Blob::of_file);
        let file = file.map_err(|error| Error::reading(path, &error))?;
        let head = file.head(64).map_err(|error| Error::media(path, &error))?;
        let is = |kind: Self| kind.marks().iter().any(|mark| head.starts_with(mark));
        let is_own = match self {
            Self::State => StateFile::is_one(path),
            Self::Log => {
                let is_script =
                    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("amitest"));
                matches!(Format::of(&file), Ok(Format::Foreign))
                    && !(is_script || head.starts_with(b"FORM") || StateFile::is_one(path))
                    && ![Self::Animation, Self::Sound, Self::Recording].into_iter().any(is)
            }
            kind => is(kind),
        };
        let cause = "an output would overwrite this file, which is no earlier output of its kind";
        let refusal = || Error::about(path, cause, "Name another file, or delete this one.");
        is_own.then_some(()).ok_or_else(refusal)
    }
}
