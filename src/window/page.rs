//! The pages of the menu.

use std::path::PathBuf;

use super::library::Opening;

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Game,
    Open,
    /// A folder, with something to run or a disk for a drive.
    Browse {
        folder: PathBuf,
        drive: Option<usize>,
    },
    /// The programs of which one has to be chosen.
    Programs(Opening, Vec<String>),
    States,
    /// The disks for a drive.
    Disks(usize),
    Controls,
    Picture,
    Sound,
    Keyboard,
    Keys,
}
