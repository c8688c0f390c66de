//! Playing a script: working an Amiga as a user would, and judging what it shows.
//!
//! | File | Its job |
//! |---|---|
//! | `playback` | Does the steps: time, keys and waiting |
//! | `pointer`, `steering`, `menus` | What follows the mouse; getting it to a place; picking from a menu |
//! | `streams`, `lookups` | The serial port and the standard streams; gadgets and memory |
//! | `references` | Holds a run against stored files |
//! | `failure` | Why a script failed, with the evidence |

mod failure;
mod lookups;
mod menus;
mod playback;
mod pointer;
mod references;
mod steering;
mod streams;

pub use self::failure::{ACTUAL, DIFFERENCE, EXPECTED, Failure, FailureKind, Outcome, STATE};
pub use self::playback::{Observer, PlayedStep, Player};
