//! Finding the programs on a volume, and the main one among those.
//!
//! | File | Its job |
//! |---|---|
//! | `executables` | What counts as a program; its icon; its builds for each CPU |
//! | `survey` | A look through all the files |
//! | `variants`, `ranking` | One form of each program; the likeliest first |
//! | `default_tool`, `whdload` | What opens a project; WHDLoad's packages |

pub mod default_tool;
mod executables;
pub mod own_libraries;
mod ranking;
mod survey;
pub mod variants;
pub mod whdload;

pub use self::executables::{build_for, icon_of, is_program, spelt, split_build};
pub use self::ranking::{Candidate, STARTUP, main_one, rank, without_extension};
pub use self::survey::Survey;
