//! The places for a title's states.
//!
//! ```text
//! states/Lemmings-…/1.state          the menu's slots, 1 to 5
//!                   resume.state
//! ```

use std::path::PathBuf;

use lorraine_emulator::{Cover, Error, Run, StateFile};

/// A place for one of a program's states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Numbered(u8),
    /// Where the user left off.
    Resume,
}

impl Slot {
    /// The one that the keys use.
    pub const QUICK: Self = Self::Numbered(1);

    pub fn path(self, run: &Run) -> Result<PathBuf, Error> {
        let name = match self {
            Self::Numbered(number) => format!("{number}.state"),
            Self::Resume => "resume.state".into(),
        };
        Ok(run.slots().folder()?.join(name))
    }

    pub fn cover(self, run: &Run) -> Option<Cover> {
        StateFile::read(run.host(), &self.path(run).ok()?).ok()?.cover().ok()
    }
}
