//! A [`Run`]: the one way to a running Amiga, for the command line, the window, scripts and the
//! library.
//!
//! | File | Its job |
//! |---|---|
//! | `running` | The run itself |
//! | `boot` | Booting from the host drive, and the cache of that |
//! | `schedule` | When a step and the run end |
//! | `doorbell` | What is behind the host board, as a run uses it |
//! | `cable` | The serial cable to another Lorraine |
//! | `transcript` | All that has come out so far |

mod boot;
mod cable;
mod doorbell;
mod running;
mod schedule;
mod transcript;

pub use self::running::{Panel, Run};
pub use self::transcript::Transcript;
