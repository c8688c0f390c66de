//! The `lorraine` command, used as a user would use it.

mod bad_input;
#[path = "../common/mod.rs"]
mod common;
#[cfg(all(feature = "window", target_os = "linux"))]
mod desktop;
mod disks;
mod headless;
mod inputs;
mod install;
mod roms;
mod saves;
mod suite;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
