//! Rows that have not changed.
//!
//! A row in which no register is written and no sprite shows is a function of its planes' words
//! and of the registers as they stand. Each row of a field remembers those, and if they come again
//! when its buffer does, the pixels are there already. Everything is compared, and nothing hashed.
//! All that painting would leave behind besides is the window's flip-flop and a collision bit.

use std::collections::VecDeque;

use super::Denise;
use super::mixer::Mixer;
use super::shifter::Stream;
use super::window::Window;
use crate::time::Ticks;

/// How many states of the mixer are told apart. A frame of several screens needs one for each.
const LOOKS: usize = 6;

/// What a row was painted from.
#[derive(Clone, Debug, Default)]
pub(super) struct Recipe {
    stream: Stream,
    /// This is only filled in once the words have come twice, so moving pictures hardly pay.
    rest: Option<(Setting, Traces)>,
}

#[derive(Clone, Debug, PartialEq)]
struct Setting {
    look: u64,
    window: Window,
    period: Ticks,
}

#[derive(Clone, Debug)]
struct Traces {
    window: Window,
    /// Whether the playfields had met by the end of the row, perhaps in an earlier one.
    have_met: bool,
}

impl Recipe {
    pub fn forget(&mut self) {
        self.rest = None;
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
    fn number(&mut self, mixer: &Mixer) -> u64 {
        *self.current.get_or_insert_with(|| {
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

impl Denise {
    /// Paints a whole row, up to `end`, in which nothing has happened but one stream of words.
    pub(super) fn paint_plain_row(&mut self, end: usize) {
        let Some(recipe) = self.monitor.recipe() else { return };
        if recipe.stream != *self.shifter.stream() {
            recipe.stream.copy(self.shifter.stream());
            return recipe.forget();
        }
        let look = self.looks.number(&self.mixer);
        let setting = Setting { look, window: self.window.clone(), period: self.counter.period };
        let have_met = self.mixer.collisions.playfields_have_met();
        match &recipe.rest {
            Some((old, traces)) if *old == setting && (have_met || !traces.have_met) => {
                (self.window, self.painted) = (traces.window.clone(), end);
                self.shifter.drop_stream();
            }
            _ => {
                self.shifter.lay_out_stream();
                self.paint_until(end);
                let have_met = self.mixer.collisions.playfields_have_met();
                let traces = Traces { window: self.window.clone(), have_met };
                self.monitor
                    .recipe()
                    .into_iter()
                    .for_each(|it| it.rest = Some((setting.clone(), traces.clone())));
            }
        }
    }
}
