//! Telling what has gone wrong with a program.
//!
//! | File | Its job |
//! |---|---|
//! | `crash` | Alerts and a halted CPU, and what the machine may have lacked |
//! | `requests`, `troubles` | What a program has asked for in vain, and when that is worth telling |
//! | `symptoms`, `watchdog` | What shows from outside, and a watch on that during a run |

mod crash;
pub(crate) mod requests;
pub mod symptoms;
pub(crate) mod troubles;
mod watchdog;

pub use self::crash::{Crash, Lacking};
pub use self::watchdog::Watchdog;
