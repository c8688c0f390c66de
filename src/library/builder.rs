//! Describing an Amiga with the options of `lorraine run`.

use std::ffi::OsStr;
use std::path::Path;

use lorraine_emulator::{self as emulator, ErrorKind, Options};

use super::amiga::Amiga;
use super::error::Error;

/// The files and options of an [`Amiga`]. They are those of `lorraine run --headless`, so the date
/// is fixed and the user's saves are left alone.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    options: Options,
    /// What was wrong with the first option that was refused.
    refusal: Option<emulator::Error>,
}

impl Amiga {
    /// Begins to describe an Amiga.
    pub fn builder() -> Builder {
        Builder::default()
    }
}

impl Builder {
    /// Adds a file to run: whatever `lorraine FILE` takes.
    pub fn file(mut self, path: impl AsRef<Path>) -> Self {
        self.options.files.push(path.as_ref().into());
        self
    }

    /// Adds an option with a value, named without its dashes: `.option("model", "a500")`.
    pub fn option(self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.change(|options| options.set(name, Some(value.as_ref())))
    }

    /// Adds an option that has no value, named without its dashes.
    pub fn flag(self, name: &str) -> Self {
        self.change(|options| options.set(name, None))
    }

    /// Adds an argument for the Amiga's program.
    pub fn argument(self, argument: impl AsRef<OsStr>) -> Self {
        self.change(|options| options.add_argument(argument.as_ref()))
    }

    /// Connects at least so many floppy drives. Otherwise there are those that hold a disk, or one.
    pub fn drives(mut self, count: u8) -> Self {
        self.options.least_drives = count;
        self
    }

    /// Reads the files and switches the Amiga on. For a program that is not on a bootable disk,
    /// the system has booted when this returns.
    pub fn build(self) -> Result<Amiga, Error> {
        self.refusal.map_or(Ok(()), |refusal| Err(Error(refusal)))?;
        if self.options.script.is_some() {
            let cause = "`script` is not an option here; give the steps to `play`";
            return Err(Error::new(ErrorKind::Usage, cause));
        }
        Amiga::start(self.options)
    }

    fn change(mut self, change: impl FnOnce(&mut Options) -> Result<(), emulator::Error>) -> Self {
        self.refusal = self.refusal.or(change(&mut self.options).err());
        self
    }
}
