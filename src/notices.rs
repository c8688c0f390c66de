//! What the user is told along the way. It goes to the log, unless it comes from a run that nobody
//! is to see.

use std::cell::Cell;

thread_local! {
    static IS_SILENT: Cell<bool> = const { Cell::new(false) };
}

/// Does some work without a word.
pub fn silently<T>(work: impl FnOnce() -> T) -> T {
    let was_silent = IS_SILENT.replace(true);
    let result = work();
    IS_SILENT.set(was_silent);
    result
}

/// The level at which to log something of this one.
pub fn level(wanted: log::Level) -> log::Level {
    if IS_SILENT.get() { log::Level::Trace } else { wanted }
}

macro_rules! note {
    ($($text:tt)*) => { log::log!($crate::notices::level(log::Level::Info), $($text)*) };
}

macro_rules! warning {
    ($($text:tt)*) => { log::log!($crate::notices::level(log::Level::Warn), $($text)*) };
}

macro_rules! failure {
    ($($text:tt)*) => { log::log!($crate::notices::level(log::Level::Error), $($text)*) };
}

pub(crate) use {failure, note, warning};
