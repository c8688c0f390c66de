//! The things that happen at a known time, and when each is next due.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::time::Ticks;

/// Events that are due in the same slot happen in this order, before the slot is given out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

/// A state has only the events that are due, by name, so that a later version can add others.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Event, Ticks>", into = "BTreeMap<Event, Ticks>")]
pub struct Agenda {
    due: [Ticks; Event::ALL.len()],
    first: Ticks,
}

impl From<BTreeMap<Event, Ticks>> for Agenda {
    fn from(times: BTreeMap<Event, Ticks>) -> Self {
        let due = Event::ALL.map(|event| times.get(&event).copied().unwrap_or(Ticks::NEVER));
        Self { due, first: due.into_iter().fold(Ticks::NEVER, Ticks::min) }
    }
}

impl From<Agenda> for BTreeMap<Event, Ticks> {
    fn from(agenda: Agenda) -> Self {
        Event::ALL.into_iter().zip(agenda.due).filter(|(_, due)| *due < Ticks::NEVER).collect()
    }
}

impl Agenda {
    pub fn new() -> Self {
        Self { due: [Ticks::NEVER; _], first: Ticks::NEVER }
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        self.due.iter().all(|due| due.is_slot() || *due == Ticks::NEVER)
    }

    /// When an event is due, or else `NEVER`.
    pub fn time_of(&self, event: Event) -> Ticks {
        self.due[event as usize].min(Ticks::NEVER)
    }

    /// The first slot in which anything is due.
    #[inline]
    pub fn first(&self) -> Ticks {
        self.first
    }

    /// The same without one event.
    pub fn first_but(&self, event: Event) -> Ticks {
        let others = Event::ALL.into_iter().filter(|other| *other != event);
        others.fold(Ticks::NEVER, |first, other| first.min(self.time_of(other)))
    }

    /// Makes an event due in the first slot that begins at `time` or later, and no other.
    #[inline]
    pub fn set(&mut self, event: Event, time: Ticks) {
        let time = time.next_slot();
        let old = std::mem::replace(&mut self.due[event as usize], time);
        if time <= self.first {
            self.first = time;
        } else if old == self.first {
            let [a, b, c, d, e, f, g, h] = self.due.map(|due| due.0);
            self.first = Ticks(a.min(b).min(c.min(d)).min(e.min(f).min(g.min(h))));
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
