//! The `lorraine` command, used as a user would use it.

mod bad_input;
#[path = "../common/mod.rs"]
mod common;
mod disks;
mod headless;
mod inputs;
mod install;
mod roms;
mod saves;
