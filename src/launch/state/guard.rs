//! The last defence against a state that was made to do harm.
//!
//! A state's checksum finds damage, and its sizes and clocks are checked before it is used. But the
//! chips trust their own small counters, since checking those in every slot would slow each run.
//! So a machine that came from a file is run under this guard, which turns a panic into an error.

use super::format::Fault;

/// Does something to a machine that is not to be used again if this fails.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Fault> {
    crate::guard::survive(work)
        .ok_or_else(|| Fault::damaged("its chips are in a condition that no Amiga can be in"))
}
