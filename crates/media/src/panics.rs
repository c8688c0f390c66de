//! Other crates' decoders may panic on data that no packer would write. Here that is an error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use crate::error::{MediaError, damaged};

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread would now become an error. A program's panic hook may ask, to
/// keep quiet about it.
pub fn is_decoding() -> bool {
    IS_DECODING.get()
}

/// Runs a decoder.
pub(crate) fn decoding<T>(decode: impl FnOnce() -> T) -> Result<T, MediaError> {
    let was_decoding = IS_DECODING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(was_decoding);
    result.map_err(|_| damaged("its packed data makes no sense"))
}
