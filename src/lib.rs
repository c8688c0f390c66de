//! Lorraine, a cycle-accurate Amiga emulator.

mod chipset;
mod cli;
#[doc(hidden)]
pub mod cpu;
mod floppy;
mod input;
mod launch;
mod machine;
mod media;
mod sound;
mod time;

#[doc(hidden)]
pub use cli::main;
