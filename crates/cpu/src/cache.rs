//! The 68020's instruction cache: 64 long words, each in the one place that its address gives it.
//!
//! Writes do not reach it, so a program that changes its own code goes on running the old code
//! until it clears the cache. In front of it, a holding register keeps the long word that the
//! prefetch queue is being fed from, whether the cache is on or not.

use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;

use super::bus::{Bus, Space};

const ENTRIES: usize = 64;

/// In `CACR`.
const ENABLE: u32 = 1;
const FREEZE: u32 = 1 << 1;
const CLEAR_ENTRY: u32 = 1 << 2;
const CLEAR: u32 = 1 << 3;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Entry {
    /// The address, with a bit for supervisor space and one for being valid in its low two bits.
    tag: u32,
    words: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Cache {
    control: u32,
    /// `CAAR`: which entry to clear.
    pub address: u32,
    holding: Entry,
    #[serde(with = "BigArray")]
    entries: [Entry; ENTRIES],
}

impl Default for Cache {
    fn default() -> Self {
        Self { control: 0, address: 0, holding: Entry::default(), entries: [Entry::default(); _] }
    }
}

#[inline]
fn index(address: u32) -> usize {
    address as usize / 4 % ENTRIES
}

impl Cache {
    /// `CACR`.
    pub fn control(&self) -> u32 {
        self.control
    }

    pub fn set_control(&mut self, cacr: u32) {
        self.control = cacr & (ENABLE | FREEZE);
        if cacr & CLEAR != 0 {
            self.entries.fill(Entry::default());
        } else if cacr & CLEAR_ENTRY != 0 {
            self.entries[index(self.address)] = Entry::default();
        }
    }

    /// A jump empties the holding register.
    #[inline(always)]
    pub fn forget_holding(&mut self) {
        self.holding.tag = 0;
    }

    /// A word of the instruction stream.
    #[inline(always)]
    pub fn fetch(&mut self, bus: &mut impl Bus, address: u32, space: Space) -> u16 {
        bus.await_fetch();
        let tag = address & !3 | u32::from(space.supervisor) << 1 | 1;
        if self.holding.tag != tag {
            let entry = self.entries[index(tag)];
            if entry.tag == tag && self.control & ENABLE != 0 {
                self.holding = entry;
            } else {
                self.refill(bus, tag, space);
            }
        }
        (self.holding.words >> (16 - 8 * (address & 2))) as u16
    }

    #[inline(never)]
    fn refill(&mut self, bus: &mut impl Bus, tag: u32, space: Space) {
        self.holding = Entry { tag, words: bus.fetch_long(tag & !3, space) };
        if self.control == ENABLE {
            self.entries[index(tag)] = self.holding;
        }
    }
}
