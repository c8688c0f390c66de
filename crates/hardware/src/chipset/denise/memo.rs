//! Rows that have not changed.
//!
//! A row in which no register is written and no sprite shows is a function of its planes' words
//! and of the registers as they stand. Each row of a field remembers those, and if they come again
//! when its buffer does, the pixels are there already. Everything is compared, and nothing hashed.
//! All that painting would leave behind besides is the window's flip-flop and a collision bit.
//! Such a row without words is all border, and remembers only its colour.

use std::collections::VecDeque;

use super::mixer::Mixer;
use super::shifter::Stream;
use super::window::Window;
use crate::time::Ticks;

/// How many states of the mixer are told apart. A frame of several screens needs one for each.
const LOOKS: usize = 6;

/// What a row was painted from.
#[derive(Clone, Debug, Default)]
pub(super) struct Recipe {
    pub(super) stream: Stream,
    /// This is only filled in once the words have come twice, so moving pictures hardly pay.
    pub(super) rest: Option<(Setting, Traces)>,
    /// Its colour, if it was all border.
    pub(super) border: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Setting {
    pub(super) look: u64,
    pub(super) window: Window,
    pub(super) period: Ticks,
}

#[derive(Clone, Debug)]
pub(super) struct Traces {
    pub(super) window: Window,
    /// Whether the playfields had met by the end of the row, perhaps in an earlier one.
    pub(super) have_met: bool,
}

/// What a row was that did not have to be painted, and how long it took.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kept {
    Border(Ticks),
    Stream(Ticks),
}

impl Recipe {
    /// What painting its words in a setting would leave behind, if their pixels are there already.
    #[inline]
    pub fn traces_after(&self, setting: &Setting, have_met: bool) -> Option<&Traces> {
        let (old, traces) = self.rest.as_ref()?;
        (old == setting && (have_met || !traces.have_met)).then_some(traces)
    }

    pub fn forget(&mut self) {
        (self.rest, self.border) = (None, None);
    }
}

/// Numbers for the states of the mixer, equal only for equal states.
#[derive(Clone, Debug, Default)]
pub(super) struct Looks {
    recent: VecDeque<(u64, Mixer)>,
    count: u64,
    /// That of the mixer as it is, if it has not been written since.
    pub current: Option<u64>,
}

impl Looks {
    #[inline]
    pub(super) fn number(&mut self, mixer: &Mixer) -> u64 {
        self.current.unwrap_or_else(|| self.find_number(mixer))
    }

    #[inline(never)]
    fn find_number(&mut self, mixer: &Mixer) -> u64 {
        *self.current.insert({
            let mut look = mixer.clone();
            look.collisions.take();
            let known = self.recent.iter().find(|(_, other)| *other == look);
            known.map(|(number, _)| *number).unwrap_or_else(|| {
                self.count += 1;
                self.recent.truncate(LOOKS - 1);
                self.recent.push_front((self.count, look));
                self.count
            })
        })
    }
}
