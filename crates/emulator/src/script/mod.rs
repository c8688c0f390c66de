//! Scripts, read and checked. `docs/testing.md` describes the language.

mod grammar;
mod reading;
mod steps;
#[cfg(test)]
mod tests;
mod words;
mod writing;

pub use self::reading::{Line, RunStep, Script, escape_controls};
pub use self::steps::*;
pub use self::words::unknown;
pub use self::writing::{action_step, quoted_text, run_step};
