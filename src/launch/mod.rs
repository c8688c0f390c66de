//! From the user's files to a running machine: the model, the ROM, the drives, where saves go.
//!
//! A [`Request`] becomes a [`Plan`], which has read everything and written nothing. A plan becomes
//! a [`Run`], which its caller advances a frame at a time.

mod actions;
pub mod aros;
mod boot;
mod choice;
mod collection;
mod command_line;
mod crash;
mod debugging;
mod drives;
mod error;
pub mod extras;
mod files;
mod given;
mod hardware;
pub mod home;
mod job;
mod last_run;
mod marks;
mod options;
mod outputs;
mod overwriting;
mod peripherals;
mod plan;
mod playing;
mod programs;
pub mod roms;
mod run;
pub mod saves;
mod session;
pub mod settings;
mod stall;
pub mod state;
mod survey;
mod symptoms;
mod system;
mod titles;
mod trial;
mod troubles;
mod variants;
mod whdload;

pub use actions::{Action, Switches};
pub use command_line::CommandLine;
pub use crash::Crash;
pub use error::Error;
pub use files::{read, replace};
pub use job::Start;
pub use options::{FIXED_DATE, RunArgs};
#[cfg(feature = "window")]
pub use outputs::Outputs;
pub use outputs::{OutputPaths, WAV_RATE};
pub use overwriting::OutputKind;
pub use plan::{Plan, Request, cpu_number};
pub use run::{Limit, Run};
pub use saves::Saving;
pub use titles::{Content, Search};
