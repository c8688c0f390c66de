//! Ctrl-C, which ends a run in good order.

use std::sync::atomic::{AtomicBool, Ordering};

use super::status::Status;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn catch_interrupts() {
    let caught = ctrlc::set_handler(|| {
        // A second one ends a run that is stuck, for instance on a full pipe.
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(Status::Interrupted.code().into());
        }
    });
    if let Err(error) = caught {
        log::debug!("Ctrl-C will end the run at once: {error}");
    }
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
