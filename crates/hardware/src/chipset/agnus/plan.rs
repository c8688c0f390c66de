//! The plan of a line: what the bitplane sequencer will do until a register changes its mind.
//!
//! A plan is made by running the sequencer itself ahead of the beam, so it cannot disagree with
//! it. Most lines are like one seen shortly before, and reuse its plan.

use std::ops::Range;

use super::bitplanes::{Fetch, Sequencer};
use super::is_refresh;

/// How many plans are remembered: enough for a line that changes its mode several times.
const REMEMBERED: usize = 16;

/// All that a plan depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Premise {
    sequencer: Sequencer,
    from: usize,
    length: usize,
}

/// Fetches that go round the planes at an even pace, ending each round with the first plane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rounds {
    /// The number of the first of them among the plan's, and of the one after the last.
    pub first: usize,
    pub end: usize,
    pub planes: usize,
    /// Slots from one round to the next.
    pub period: usize,
}

impl Rounds {
    /// The first rounds among some fetches. Only the last of them may add modulos.
    fn find(fetches: &[Fetch]) -> Self {
        let mut rounds = fetches.split_inclusive(|fetch| fetch.plane == 0).peekable();
        // A plan that begins in the middle of a line may begin in the middle of a round.
        let whole = rounds.clone().nth(1).map_or(0, <[Fetch]>::len);
        let first = rounds.next_if(|round| round.len() < whole).map_or(0, <[Fetch]>::len);
        let (Some(model), Some(second)) = (rounds.next(), rounds.clone().next()) else {
            return Self::default();
        };
        let period = usize::from(second[0].slot - model[0].slot);
        let planes = model.iter().fold(0_u16, |planes, fetch| planes | 1 << fetch.plane);
        let mut last = model;
        let alike = rounds.take_while(|round| {
            let before = std::mem::replace(&mut last, round);
            let follows = |(old, new): (&Fetch, &Fetch)| {
                old.plane == new.plane
                    && !old.adds_modulo
                    && usize::from(new.slot - old.slot) == period
            };
            before.len() == round.len() && before.iter().zip(*round).all(follows)
        });
        match u32::from(planes) + 1 == 1 << model.len().min(31) {
            true => Self {
                first,
                end: first + (1 + alike.count()) * model.len(),
                planes: model.len(),
                period,
            },
            false => Self::default(),
        }
    }
}

/// The rest of a line.
#[derive(Clone, Debug)]
pub struct Plan {
    premise: Premise,
    /// Tells it from every other plan that these [`Plans`] have had.
    pub number: u64,
    /// The sequencer before each slot, and after the last.
    states: Vec<Sequencer>,
    /// The fetches, in order.
    pub fetches: Vec<Fetch>,
    pub rounds: Rounds,
    /// No later plane than so many is fetched.
    pub planes: usize,
    /// Whether some fetch follows a modulo or meets refresh, and so reads far from where its pointer is now.
    pub reads_afar: bool,
    /// For each slot, how many slots refresh and bitplanes take before one is free.
    waits: [u8; 256],
    /// For each slot, how many from there to the line's end are free.
    free: [u8; 256],
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            premise: Premise::default(),
            number: 0,
            states: Vec::new(),
            fetches: Vec::new(),
            rounds: Rounds::default(),
            planes: 0,
            reads_afar: false,
            waits: [0; 256],
            free: [0; 256],
        }
    }
}

impl Plan {
    fn rebuild(&mut self, premise: Premise) {
        let Premise { mut sequencer, from, length } = premise;
        self.premise = premise;
        self.states.clear();
        self.fetches.clear();
        self.reads_afar = false;
        (self.waits, self.free) = ([0; 256], [0; 256]);
        let mut ended_planes = 0u8;
        for slot in from..length {
            self.states.push(sequencer);
            let fetch = sequencer.step(slot, length);
            self.waits[slot] = u8::from(fetch.is_some() || is_refresh(slot, length));
            if let Some(fetch) = fetch {
                self.fetches.push(fetch);
                self.reads_afar |= fetch.meets_refresh || ended_planes >> fetch.plane & 1 != 0;
                ended_planes |= u8::from(fetch.adds_modulo) << fetch.plane;
            }
        }
        self.states.push(sequencer);
        let clean = self.fetches.split(|fetch| fetch.meets_refresh).next().unwrap_or_default();
        self.rounds = Rounds::find(clean);
        self.planes = self.fetches.iter().map(|it| usize::from(it.plane) + 1).max().unwrap_or(0);
        for slot in (from..length).rev() {
            self.waits[slot] *= self.waits[slot + 1] + 1;
            self.free[slot] = self.free[slot + 1] + u8::from(self.waits[slot] == 0);
        }
    }

    /// Whether it is that of a line of `length` slots, whose slot `from` finds `sequencer`.
    #[inline(always)]
    pub fn is_for(&self, sequencer: &Sequencer, from: usize, length: usize) -> bool {
        let premise = &self.premise;
        (premise.from, premise.length) == (from, length) && premise.sequencer == *sequencer
    }

    /// The sequencer as it is just before `slot`.
    pub fn sequencer_before(&self, slot: usize) -> Sequencer {
        self.states[slot - self.premise.from]
    }

    /// How many of some slots are free.
    #[inline(always)]
    pub fn free_among(&self, slots: Range<usize>) -> usize {
        (self.free[slots.start % 256] - self.free[slots.end % 256]).into()
    }

    /// How many slots from `slot` on are taken before one is free or the line ends.
    #[inline(always)]
    pub fn wait(&self, slot: usize) -> usize {
        self.waits[slot % 256].into()
    }
}

/// The plan in force, and those that were lately.
#[derive(Clone, Debug, Default)]
pub struct Plans {
    pub current: Box<Plan>,
    /// The most recent first.
    earlier: std::collections::VecDeque<Box<Plan>>,
    made: u64,
}

impl Plans {
    /// Makes `current` the plan of a line of `length` slots, whose slot `from` finds `sequencer`.
    #[inline]
    pub fn adopt(&mut self, sequencer: &Sequencer, from: usize, length: usize) {
        if !self.current.is_for(sequencer, from, length) {
            self.change_to(Premise { sequencer: *sequencer, from, length });
        }
    }

    #[inline(never)]
    fn change_to(&mut self, premise: Premise) {
        let known = self.earlier.iter().position(|plan| plan.premise == premise);
        let mut plan = self.earlier.remove(known.unwrap_or(REMEMBERED)).unwrap_or_default();
        if known.is_none() {
            plan.rebuild(premise);
            self.made += 1;
            plan.number = self.made;
        }
        self.earlier.push_front(std::mem::replace(&mut self.current, plan));
    }
}
