//! Lorraine, a cycle-accurate Amiga emulator.

mod chipset;
mod cpu;
mod floppy;
mod input;
mod machine;
mod time;
