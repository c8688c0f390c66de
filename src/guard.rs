//! Surviving a panic quietly, in code that trusts what it is given: another crate's decoder, or the
//! chips after a state has been loaded.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// The result of some work, unless that panics. What it was working on is then not to be used again.
pub fn survive<T>(work: impl FnOnce() -> T) -> Option<T> {
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match IS_GUARDED.get() {
            true => log::debug!("{panic}"),
            false => usual(panic),
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    result.ok()
}
