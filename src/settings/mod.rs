//! The file of settings: some of `run`'s options, and the window's preferences, for all programs
//! and for each. `settings.toml` here is what a new file says, and lists them all.

mod file;
mod preferences;

pub use self::file::Settings;
#[cfg(feature = "window")]
pub use self::preferences::{Capture, KEYS, Preference, Preferences, Range};
