//! The `lorraine` command, used as a user would use it.

mod accelerators;
mod archives;
mod bad_input;
#[path = "../builders/mod.rs"]
mod builders;
mod built_in_rom;
mod cable;
mod checker;
#[path = "../common/mod.rs"]
mod common;
mod debugging;
#[cfg(all(feature = "window", target_os = "linux"))]
mod desktop;
mod disks;
mod downloads;
mod durability;
mod exec;
mod extras;
mod gdb;
mod headless;
mod host_drive;
mod images;
mod inputs;
mod install;
mod kit;
mod kit_maths;
mod kit_media;
mod limits;
mod machine_choice;
mod nothing_false;
mod nothing_lost;
mod programs;
mod released;
mod roms;
mod runner;
mod saves;
mod script_steps;
mod scripts;
mod server;
mod settings;
mod sound;
mod states;
mod suite;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window_evening;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window_menu;
