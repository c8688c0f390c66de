//! The files that a run writes. They are opened before it starts, and filled as it goes.
//!
//! | File | Its job |
//! |---|---|
//! | `files` | The screenshot, the sound, the serial port, the animation and the state |
//! | `journal`, `printer` | The recorded script; the printouts |
//! | `overwriting`, `sink` | What an output may replace; a file or a standard stream |

mod files;
mod gestures;
mod journal;
mod overwriting;
mod printer;
mod sink;

pub use self::files::{Outputs, WAV_RATE, new_synthesiser, write_state};
pub use self::journal::{Author, Journal};
pub use self::overwriting::{OutputKind, check_outputs};
pub use self::printer::Printer;
pub use self::sink::Sink;
