//! What an output may replace: an earlier output of its own kind, and nothing else.

use std::path::{Path, PathBuf};

use lorraine_media::Format;
use lorraine_storage::Kind;

use crate::error::Error;
use crate::host::Host;
use crate::options::Options;
use crate::state::StateFile;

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
    pub fn check(self, host: &Host, path: &Path) -> Result<(), Error> {
        if path == Path::new("-")
            || !host.metadata(path).is_ok_and(|it| it.kind == Kind::File && it.size > 0)
        {
            return Ok(());
        }
        let file = host.open_blob(path)?;
        let head = file.head(64).map_err(|error| Error::media(path, &error))?;
        let is = |kind: Self| kind.marks().iter().any(|mark| head.starts_with(mark));
        let is_own = match self {
            Self::State => StateFile::is_one(host, path),
            Self::Log => {
                let is_script =
                    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("amitest"));
                matches!(Format::of(&file), Ok(Format::Foreign))
                    && !(is_script || head.starts_with(b"FORM") || StateFile::is_one(host, path))
                    && ![Self::Animation, Self::Sound, Self::Recording].into_iter().any(is)
            }
            kind => is(kind),
        };
        let cause = "an output would overwrite this file, which is no earlier output of its kind";
        let refusal = || Error::about(path, cause, "Name another file, or delete this one.");
        is_own.then_some(()).ok_or_else(refusal)
    }
}

impl Options {
    /// Each file that the run is to write.
    pub fn output_files(&self) -> impl Iterator<Item = (&PathBuf, OutputKind)> {
        let all = [
            (&self.outputs.screenshot, OutputKind::Picture),
            (&self.outputs.audio, OutputKind::Sound),
            (&self.outputs.serial, OutputKind::Log),
            (&self.outputs.printer, OutputKind::Log),
            (&self.outputs.animation, OutputKind::Animation),
            (&self.outputs.record, OutputKind::Recording),
            (&self.outputs.state, OutputKind::State),
            (&self.debug.trace_file, OutputKind::Log),
            (&self.debug.profile, OutputKind::Log),
            (&self.debug.coverage, OutputKind::Log),
            (&self.debug.dma_picture, OutputKind::Picture),
        ];
        all.into_iter().filter_map(|(path, kind)| Some((path.as_ref()?, kind)))
    }
}

/// Refuses outputs that would destroy an input, one another, or any other file.
pub fn check_outputs(host: &Host, options: &Options, files_read: &[PathBuf]) -> Result<(), Error> {
    let remedy = "Give each output a file of its own.";
    let is_same_file =
        |a: &Path, b: &Path| host.is_file(a) && host.is_file(b) && host.is_same_file(a, b);
    let inputs = [files_read, &options.inputs()].concat();
    for (index, (path, kind)) in options.output_files().enumerate() {
        // A state may replace the one that the run started from.
        let is_renewed = kind == OutputKind::State && StateFile::is_one(host, path);
        if !is_renewed && inputs.iter().any(|input| is_same_file(input, path)) {
            return Err(Error::about(path, "an output would overwrite this input", remedy));
        }
        let is_shared = |(other, _): (&PathBuf, _)| {
            let is_new = !host.exists(path) && host.absolute(other) == host.absolute(path);
            is_new || is_same_file(other, path)
        };
        if options.output_files().take(index).any(is_shared) {
            return Err(Error::about(path, "two outputs would go to the same place", remedy));
        }
        kind.check(host, path)?;
    }
    Ok(())
}
