//! What there is to tell of the Amiga's system and its program. The wording is the caller's.

use std::fmt;
use std::path::PathBuf;

/// Something that has happened in the system. Paths that are text are the Amiga's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SystemNotice {
    /// A file cannot be written to its folder, or with none to memory.
    CannotSave { path: String, folder: Option<PathBuf>, cause: String, is_full: bool },
    /// A file is damaged in its archive or image, or has gone from the host.
    CannotRead { path: String, cause: String },
    /// The program was stopped while it wrote a file. What it had written is in `copy`.
    UnfinishedFile { path: String, copy: Option<PathBuf> },
    /// The kit has been asked for something that it lacks.
    KitLacks(Lack),
    /// A function was called that the built-in ROM lacks.
    RomFunctionMissing(String),
    /// The program asked for a volume of this name, and got its own drawer.
    VolumeGuessed(String),
    /// The run has ended before its program was started.
    StillBooting,
    /// A program could not be loaded.
    NotLoaded { program: String, trouble: Trouble },
    /// A program has lacked something that may have mattered.
    Trouble { program: String, trouble: Trouble },
    /// A program drives AGA's registers on older chips.
    NeedsAga,
    /// The program has turned the MMU on.
    NeedsPaging,
    /// A disk has shown a blank screen for so long.
    NoSignOfLife { seconds: u32 },
}

/// Something that the program asked for in vain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// A library, and the least version.
    Library(String, u32),
    Device(String),
    Font(String),
    Volume(String),
    File(String),
    /// The `DisplayID` of a screen that did not open.
    ScreenMode(u32),
    Memory {
        bytes: u32,
        is_chip: bool,
    },
    /// The bytes that it takes to load the program.
    TooLarge {
        all: u64,
        chip: u64,
    },
    /// An alert that the program goes on from.
    Alert(u32),
    /// The error with which the program was not loaded.
    Unloadable(u32),
}

/// Something that the kit does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lack {
    /// A command that a script has.
    Command(String),
    /// A function of a library or a device.
    Function { module: String, function: String },
}

/// A state has those that have been told in this form.
impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Command(name) => write!(f, "the command {name}, so it was skipped"),
            Self::Function { module, function } => {
                write!(f, "{function} of {module}, so the call failed")
            }
        }
    }
}
