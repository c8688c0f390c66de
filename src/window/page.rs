//! The pages of the menu.

use std::path::PathBuf;

use lorraine_emulator::catalogue::Title;

use super::failure::Failure;
use super::opening::Opening;
use crate::settings::Preference;

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Game,
    States,
    /// The disks for a drive.
    Disks(usize),
    Manual(Bookmark),
    Machine(Opening),
    /// With those that its icon has.
    ToolTypes(Opening, Vec<String>),
    Cable,
    Library {
        only_favourites: bool,
    },
    /// The library's folders.
    Folders,
    Open,
    Browse(PathBuf, Purpose),
    /// The programs of which one has to be chosen.
    Programs(Opening, Vec<Title>),
    Failure(Opening, Failure),
    Controls,
    JoystickKeys,
    /// Waits for the key that a preference is to have.
    NewKey(Preference),
    Gamepad,
    Picture,
    Sound,
    Keyboard,
    Keys,
}

impl Page {
    pub const LIBRARY: Self = Self::Library { only_favourites: false };
}

/// What a file or a folder is looked for as.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Run,
    Disk(usize),
    Library,
    /// These two are for a title. An extra may be what it has failed for.
    Rom(Opening),
    Extra(Opening, bool),
}

/// A place in a title's manuals.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bookmark {
    pub manual: usize,
    pub page: usize,
    pub scroll: f32,
}
