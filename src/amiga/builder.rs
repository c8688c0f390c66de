//! Describing an Amiga with the options of `lorraine run`.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::{Amiga, Error};
use crate::launch::{self, CommandLine, FIXED_DATE, Plan, Run};

/// The files and options of an [`Amiga`]. They are those of `lorraine run --headless`, so the date
/// is fixed and the user's saves are left alone.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    words: Vec<OsString>,
    arguments: Vec<OsString>,
    drives: u8,
}

impl Builder {
    /// Adds a file to run: whatever `lorraine FILE` takes.
    pub fn file(mut self, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let has_dash = path.as_os_str().as_encoded_bytes().starts_with(b"-");
        self.words.push(if has_dash { Path::new(".").join(path).into() } else { path.into() });
        self
    }

    /// Adds an option with a value, named without its dashes: `.option("model", "a500")`.
    pub fn option(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.words.push([OsStr::new(&format!("--{name}=")), value.as_ref()].into_iter().collect());
        self
    }

    /// Adds an option that has no value, named without its dashes.
    pub fn flag(mut self, name: &str) -> Self {
        self.words.push(format!("--{name}").into());
        self
    }

    /// Adds an argument for the Amiga's program.
    pub fn argument(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.arguments.push(argument.as_ref().into());
        self
    }

    /// Connects at least so many floppy drives. Otherwise there are those that hold a disk, or one.
    pub fn drives(mut self, count: u8) -> Self {
        self.drives = count;
        self
    }

    /// Reads the files and switches the Amiga on. For a program that is not on a bootable disk,
    /// the system has booted when this returns.
    pub fn build(mut self) -> Result<Amiga, Error> {
        self.words.push("--".into());
        let line = CommandLine::parse(self.words.into_iter().chain(self.arguments));
        let line = line.map_err(Error::of)?;
        if line.has("script") {
            return Err(Error::of("`script` is not an option here; give the steps to `play`"));
        }
        Amiga::start(&line, self.drives, true).map_err(Error::of)
    }
}

impl Amiga {
    /// Starts a headless run that has at least so many drives.
    pub(crate) fn start(
        line: &CommandLine,
        drives: u8,
        wants_sound: bool,
    ) -> Result<Self, launch::Error> {
        let mut args = line.args()?;
        (args.headless, args.is_scripted, args.least_drives) = (true, true, drives);
        let mut run = Run::start(Plan::new(&args.request(FIXED_DATE))?, args.limit())?;
        run.write_to(&args.outputs())?;
        Self::new(run, wants_sound)
    }
}
