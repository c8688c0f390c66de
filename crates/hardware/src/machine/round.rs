//! One round of a polling loop, as a list of what the CPU does on the bus. `polling` has the
//! argument for its use.

use super::memory::Region;
use crate::time::Ticks;

/// A read of a device, or of memory behind Agnus.
#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub address: u32,
    pub region: Region,
    pub index: usize,
    /// What lingers on the CPU's bus.
    pub floating: u16,
    /// The long word that it gave, or a device's word twice, and the bits of that which matter.
    pub value: u32,
    pub mask: u32,
    /// What it gave in the round that was last replayed, and when it ended.
    pub latest: (u32, Ticks),
}

impl Read {
    /// The chips' register, if it is one.
    #[inline(always)]
    pub fn register(&self) -> Option<u16> {
        (self.region == Region::Registers).then_some(self.address as u16 & 0x1FE)
    }
}

/// A read, or else the end of an instruction.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Ticks from the end of the read before, or from the start of the round. A 68020 can finish
    /// an instruction before its bus is free.
    pub pause: i64,
    pub read: Option<Read>,
}

impl Step {
    #[inline(always)]
    pub fn after(&self, last_end: Ticks) -> Ticks {
        Ticks(last_end.0.wrapping_add_signed(self.pause))
    }
}

/// What becomes of the CPU's reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reads {
    #[default]
    Made,
    Watched,
    /// Those of the steps from one up to another have been made already.
    Handed(usize, usize),
}

/// The round, and the search for one.
#[derive(Clone, Debug, Default)]
pub struct Round {
    pub reads: Reads,
    pub steps: Vec<Step>,
    /// While it is watched: when the last read ended, and the byte lanes that the CPU ignores.
    pub last_end: Ticks,
    pub unused_lanes: u16,
    /// For each slot, how many slots a quiet round takes that begins in it, if that is known, and
    /// the number of the plan for which it is.
    pub lengths: Vec<u8>,
    pub plan: Option<u64>,
    /// When to look for a loop again, and how long to wait if there is none then.
    pub next_try: Ticks,
    pub patience: Ticks,
}

impl Round {
    pub fn add(&mut self, at: Ticks, read: Option<Read>) {
        self.steps.push(Step { pause: at.0.wrapping_sub(self.last_end.0).cast_signed(), read });
    }
}
