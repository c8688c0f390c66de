//! The last defence against a state that was made to do harm.
//!
//! A state's checksum finds damage, and its sizes and clocks are checked before it is used. But the
//! chips trust their own small counters, since checking those in every slot would slow each run.
//! So a machine that came from a file is run under this guard, which turns a panic into an error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::format::Fault;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Does something to a machine that is not to be used again if this fails.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Fault> {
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
    result.map_err(|_| Fault::damaged("its chips are in a condition that no Amiga can be in"))
}
