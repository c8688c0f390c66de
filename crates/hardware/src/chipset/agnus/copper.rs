//! The Copper: a coprocessor that writes chip registers in step with the beam.
//!
//! It takes one step in each even slot that the other DMA leaves free. A MOVE is two steps, both
//! fetches. A WAIT or a SKIP is four: two fetches, a pause, and the comparison, which a WAIT
//! repeats until it holds, and a SKIP finishes in the next fetch. Those last two leave the bus to
//! the blitter or the CPU.

use serde::{Deserialize, Serialize};

use super::beam::Beam;
use super::{Pointer, fixed_slots};
use crate::chipset::Chipset;
use crate::chipset::registers::*;

/// How far the position that the Copper compares is ahead of its slot.
const COMPARE_AHEAD: usize = 2;

/// Where that position wraps. If a fetch or a pause falls on a slot that is lost there, it is lost to
/// the blitter and the CPU too.
#[inline]
fn wrap_slot(beam: &Beam) -> usize {
    fixed_slots::wrap_slot(beam.length())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum State {
    /// Stopped by a forbidden MOVE, or never started.
    Halted,
    /// Has strobed one of its own `COPJMP` registers.
    Strobed(usize),
    /// Is about to load a list's address.
    Jump(usize),
    /// The same at the top of a frame, where that takes the bus.
    Restart,
    FirstWord,
    SecondWord,
    Pause {
        skip: bool,
    },
    Wait,
    Skip,
}

/// The operands of a WAIT or a SKIP.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Condition {
    position: u16,
    mask: u16,
    needs_idle_blitter: bool,
}

impl Condition {
    fn new(first: u16, second: u16) -> Self {
        // The highest vertical bit cannot be masked: its place is taken by the blitter's bit.
        let mask = second & 0x7FFE | 0x8000;
        Self { position: first & mask, mask, needs_idle_blitter: second & 0x8000 == 0 }
    }

    /// Whether the beam has reached the position, in the bits that the mask selects.
    #[inline]
    fn holds(self, beam: &Beam, slot: usize, blitter_busy: bool) -> bool {
        let horizontal = if slot < wrap_slot(beam) { slot + COMPARE_AHEAD } else { 0 };
        let reached = (beam.line << 8 | horizontal as u16) & self.mask >= self.position;
        reached && !(self.needs_idle_blitter && blitter_busy)
    }
}

/// What the Copper did with a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Left the bus free.
    Idle,
    /// Took the bus.
    Busy,
    /// Took the bus, to write a register.
    Move { register: u16, value: u16 },
}

/// The coprocessor.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Copper {
    #[serde(skip)]
    pub(super) revision: Chipset,
    lists: [Pointer; 2],
    counter: Pointer,
    state: State,
    first_word: u16,
    condition: Condition,
    skips_next_move: bool,
    /// `CDANG`: the blitter's registers may be written.
    dangerous: bool,
}

impl Copper {
    pub fn new(revision: Chipset) -> Self {
        Self {
            revision,
            lists: Default::default(),
            counter: Pointer::default(),
            state: State::Halted,
            first_word: 0,
            condition: Condition::default(),
            skips_next_move: false,
            dangerous: false,
        }
    }

    /// Restarts at list 0 or 1, whose address is read when the Copper next has a slot.
    fn jump(&mut self, list: usize) {
        self.state = State::Jump(list);
        self.skips_next_move = false;
    }

    /// Starts the first list for a new frame.
    pub fn restart(&mut self) {
        self.state = State::Restart;
        self.skips_next_move = false;
    }

    /// The address of the next word.
    pub fn counter(&self) -> u32 {
        self.counter.0
    }

    pub fn write(&mut self, register: u16, value: u16) {
        match register {
            COPCON => self.dangerous = value & 2 != 0,
            COPJMP1 => self.jump(0),
            COPJMP2 => self.jump(1),
            _ => self.lists[unit_of(register, COP1LCH, 4).0].write(register, value),
        }
    }

    /// From `slot` on, [`Self::step`] will do nothing in this line before the slot that this gives.
    #[inline(always)]
    pub fn next_slot(&self, beam: &Beam, slot: usize, blitter_busy: bool) -> Option<usize> {
        let even = if slot < wrap_slot(beam) { slot.next_multiple_of(2) } else { slot };
        match self.state {
            State::Halted => None,
            State::Wait => {
                // A masked value is never more than the value, so the search can start late.
                let Condition { position, mask, needs_idle_blitter } = self.condition;
                let line = (beam.line << 8) & mask;
                if line | 0xFF < position || needs_idle_blitter && blitter_busy {
                    return None;
                }
                let earliest =
                    usize::from(position.saturating_sub(line)).saturating_sub(COMPARE_AHEAD);
                Some(even.max(earliest))
            }
            _ => Some(even),
        }
    }

    /// It does nothing after `line` and before the line that this gives. A masked value is never more
    /// than the value.
    pub fn notable_line(&self, line: u16) -> u16 {
        match self.state {
            State::Halted => u16::MAX,
            State::Wait => (line & !0xFF | self.condition.position >> 8).max(line + 1),
            _ => line + 1,
        }
    }

    /// Offers the Copper a slot that no other DMA has taken.
    #[inline(always)]
    pub fn step(
        &mut self,
        beam: &Beam,
        slot: usize,
        blitter_busy: bool,
        read: impl FnOnce(u32) -> u16,
    ) -> Step {
        let odd_line = beam.length() % 2 == 1;
        if odd_line && slot == wrap_slot(beam) {
            let asks =
                matches!(self.state, State::FirstWord | State::SecondWord | State::Pause { .. });
            return if asks { Step::Busy } else { Step::Idle };
        }
        if !(slot.is_multiple_of(2) || odd_line && slot == wrap_slot(beam) + 1) {
            return Step::Idle;
        }
        let (state, step) = match self.state {
            State::Halted => (State::Halted, Step::Idle),
            State::Strobed(list) => (State::Jump(list), Step::Busy),
            State::Jump(list) => {
                self.counter = self.lists[list % 2];
                (State::FirstWord, Step::Idle)
            }
            State::Restart => {
                self.counter = self.lists[0];
                (State::FirstWord, Step::Busy)
            }
            State::FirstWord => {
                self.skips_next_move &= self.condition.holds(beam, slot, blitter_busy);
                self.first_word = read(self.counter.next_word());
                (State::SecondWord, Step::Busy)
            }
            State::SecondWord => {
                let second_word = read(self.counter.next_word());
                self.decode(second_word)
            }
            State::Pause { skip: false } => (State::Wait, Step::Idle),
            State::Pause { skip: true } => (State::Skip, Step::Idle),
            State::Wait if !self.condition.holds(beam, slot, blitter_busy) => {
                (State::Wait, Step::Idle)
            }
            State::Wait => (State::FirstWord, Step::Idle),
            State::Skip => {
                self.skips_next_move = true;
                (State::FirstWord, Step::Idle)
            }
        };
        self.state = state;
        step
    }

    /// A SKIP only cancels the write of a MOVE. It is still fetched, and may still be forbidden.
    #[inline]
    fn decode(&mut self, second_word: u16) -> (State, Step) {
        let skipped = std::mem::take(&mut self.skips_next_move);
        if self.first_word & 1 != 0 {
            self.condition = Condition::new(self.first_word, second_word);
            return (State::Pause { skip: second_word & 1 != 0 }, Step::Busy);
        }
        let lowest_allowed = match (self.dangerous, self.revision) {
            (false, _) => COP1LCH,
            (true, Chipset::Ocs) => BLTCON0,
            (true, _) => 0,
        };
        match self.first_word & 0x1FE {
            register if register < lowest_allowed => (State::Halted, Step::Busy),
            _ if skipped => (State::FirstWord, Step::Busy),
            COPJMP1 => (State::Strobed(0), Step::Busy),
            COPJMP2 => (State::Strobed(1), Step::Busy),
            register => (State::FirstWord, Step::Move { register, value: second_word }),
        }
    }
}
