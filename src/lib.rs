//! Lorraine, a cycle-accurate Amiga emulator.

mod chipset;
mod cli;
mod cpu;
mod floppy;
mod input;
mod launch;
mod machine;
mod media;
mod sound;
mod time;

#[doc(hidden)]
pub use cli::main;
