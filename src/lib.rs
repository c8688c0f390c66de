//! Lorraine, a cycle-accurate Amiga emulator.
//!
//! An [`Amiga`] is built from the files and options of `lorraine run`. It can be run by the frame
//! and given raw input, or it can [`play`](Amiga::play) the steps of a test script:
//!
//! ```no_run
//! use lorraine::{Amiga, Picture};
//!
//! let mut amiga = Amiga::builder().file("Game.adf").option("model", "a500").build()?;
//! amiga.play(r#"click text "New game""#)?;
//! amiga.run_frames(50)?;
//! assert_eq!(amiga.screenshot(), Picture::load("tests/board.png")?);
//! # Ok::<(), lorraine::Error>(())
//! ```
//!
//! Without the default feature `window`, the crate needs no system library.

#![cfg_attr(
    not(feature = "window"),
    allow(dead_code, reason = "some of it serves only the window")
)]

mod cli;
mod host;
mod library;
mod runner;
mod server;
mod settings;
#[cfg(feature = "window")]
mod window;

pub use lorraine_emulator::windows::{Gadget, Menu, Screen, Window};
pub use lorraine_emulator::{
    ErrorKind, Finding, FindingKind, Level, Notice, ScreenText, SystemNotice, Trouble,
};

#[doc(hidden)]
pub use self::cli::main;
pub use self::library::{Amiga, Builder, Error, Joy, MouseButton, Picture};
