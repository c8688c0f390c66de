//! From the user's files to a running machine: the model, the ROM, the drives, where saves go.
//!
//! A [`Request`] becomes a [`Plan`], which has read everything and written nothing. A plan becomes
//! a [`Run`], which its caller advances a frame at a time.

mod actions;
pub mod aros;
mod command_line;
mod crash;
mod drives;
mod error;
mod files;
pub mod home;
mod options;
mod outputs;
mod plan;
pub mod roms;
mod run;
pub mod saves;

pub use actions::{Action, Switches};
pub use command_line::CommandLine;
pub use crash::Crash;
pub use error::Error;
pub use files::{Content, open, replace};
pub use options::{FIXED_DATE, RunArgs};
pub use outputs::{OutputPaths, WAV_RATE};
pub use plan::{Model, Plan, Request};
pub use run::{Limit, Run};
pub use saves::Saving;
