//! Lorraine, a cycle-accurate Amiga emulator.

// Only the window gives the machine input, so without it that part of the interface lies idle.
#![cfg_attr(not(feature = "window"), allow(dead_code))]

mod chipset;
mod cia;
mod cli;
#[doc(hidden)]
pub mod cpu;
mod floppy;
#[cfg(feature = "window")]
mod frontend;
mod input;
mod launch;
mod machine;
mod media;
mod sound;
mod time;

#[doc(hidden)]
pub use cli::main;
