//! Running scripts as tests, and writing the results for programs and for people.

pub mod junit;
pub mod report;
mod start;
pub mod suite;
pub mod watch;

pub use self::start::{save_in_a_temporary_folder, start_test};
