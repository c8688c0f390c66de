//! The portable core of Lorraine: from options to a running Amiga, its saves, its states, its
//! scripts and its debugger. It knows the host only as a [`Host`].
//!
//! ```text
//! Options ─ plan() ─▶ Plan ─ Run::start() ─▶ Run ─▶ frames, sound, bytes, notices
//! ```

mod action;
mod capture;
pub mod catalogue;
mod compare;
mod debug;
mod error;
pub mod extras;
pub mod file_names;
mod file_reference;
mod floppies;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod host;
pub mod info;
mod launch;
mod machines;
pub mod manuals;
mod notice;
pub mod options;
mod outputs;
pub mod picture_file;
mod plan;
pub mod player;
mod programs;
mod rewind;
pub mod roms;
mod run;
mod saves;
pub mod script;
mod spool;
mod state;
#[cfg(any(test, fuzzing))]
mod testing;
mod titles;
mod trial;
mod well_known;

pub use lorraine_amigaos::diagnosis::{Crash, Lacking};
pub use lorraine_amigaos::{
    Intuition, Lack, ScreenText, Start, SystemNotice, Trouble, Utterance, windows,
};
pub use lorraine_hardware::{
    Button, Config, Frame, Key, Port, Processor, Sample, Synthesiser, Ticks,
};

pub use self::action::{Action, Switches};
pub use self::capture::Capture;
pub use self::debug::CrashReport;
pub use self::error::{Error, ErrorKind};
pub use self::host::{CableEnd, GdbConnection, GdbPort, Host};
pub use self::launch::plan;
pub use self::notice::{BackupReason, Finding, FindingKind, Level, Notice};
pub use self::options::Options;
pub use self::outputs::OutputKind;
pub use self::plan::Plan;
pub use self::rewind::Rewind;
pub use self::run::{Panel, Run, Transcript};
pub use self::state::format::UnpackedState;
pub use self::state::{Cover, Slots, StateFile};
pub use self::titles::is_rom;
