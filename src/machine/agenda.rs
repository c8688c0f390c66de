//! The things that happen at a known time, and when each is next due.

use serde::{Deserialize, Serialize};

use crate::time::Ticks;

/// Events that are due in the same slot happen in this order, before the slot is given out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    LineStart,
    HorizontalSync,
    Pipeline,
    Audio,
    Disk,
    Serial,
    Keyboard,
    Cias,
}

impl Event {
    const ALL: [Self; 8] = [
        Self::LineStart,
        Self::HorizontalSync,
        Self::Pipeline,
        Self::Audio,
        Self::Disk,
        Self::Serial,
        Self::Keyboard,
        Self::Cias,
    ];
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Agenda {
    due: [Ticks; Event::ALL.len()],
    first: Ticks,
}

impl Agenda {
    pub fn new() -> Self {
        Self { due: [Ticks::NEVER; _], first: Ticks::NEVER }
    }

    /// Whether one from a file knows its first event, and has a line begin by some time.
    pub fn is_possible(&self, by: Ticks) -> bool {
        self.due[Event::LineStart as usize] < by && self.due.iter().all(|due| *due >= self.first)
    }

    /// The first slot in which anything is due.
    #[inline]
    pub fn first(&self) -> Ticks {
        self.first
    }

    /// Makes an event due in the first slot that begins at `time` or later, and no other.
    #[inline]
    pub fn set(&mut self, event: Event, time: Ticks) {
        let time = time.next_slot();
        let old = std::mem::replace(&mut self.due[event as usize], time);
        if time <= self.first {
            self.first = time;
        } else if old == self.first {
            self.first = self.due.into_iter().fold(Ticks::NEVER, Ticks::min);
        }
    }

    /// An event that is due by `now`. It stays due until it is [set](Self::set) again.
    #[inline]
    pub fn due(&self, now: Ticks) -> Option<Event> {
        if self.first > now {
            return None;
        }
        Event::ALL.into_iter().find(|&event| self.due[event as usize] <= now)
    }
}
