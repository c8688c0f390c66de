//! The latest warnings, which a user who has no terminal would never see.

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};

use lorraine_emulator::{Host, Level, Notice};

use super::failure::Failure;

/// So many wait for the status line. A further one takes the place of the last.
const MOST_WAITING: usize = 4;

/// A clone shares them.
#[derive(Clone)]
pub struct Warnings {
    /// The host for the window's runs, whose warnings come here.
    pub host: Host,
    waiting: Arc<Mutex<VecDeque<String>>>,
    failure: Arc<Mutex<Option<Failure>>>,
}

impl Warnings {
    /// The host's own listener is still told every notice.
    pub fn listening_to(host: &Host) -> Self {
        let inner = Self { host: host.clone(), waiting: Arc::default(), failure: Arc::default() };
        let outer = inner.clone();
        let host = host.telling(move |notice| {
            if notice.level() >= Level::Warning || matches!(notice, Notice::CablePartner(_)) {
                inner.push(notice.to_string());
            }
            if let Some(failure) = Failure::of_notice(&notice) {
                *inner.failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(failure);
            }
            inner.host.tell(notice);
        });
        Self { host, ..outer }
    }

    /// What the program has lacked since the last call.
    pub fn take_failure(&self) -> Option<Failure> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// Gives a warning of the window's own, on the terminal too.
    pub fn warn(&self, warning: impl Display) {
        log::warn!("{warning}");
        self.push(warning.to_string());
    }

    pub fn next(&self) -> Option<String> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner).pop_front()
    }

    fn push(&self, warning: String) {
        let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.truncate(MOST_WAITING - 1);
        waiting.push_back(warning);
    }
}
