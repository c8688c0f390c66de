//! The instruction cache: 64 long words, or in the 68040 1,024, each in the one place that its
//! address gives it. The data caches are not emulated: their switches are kept, and do nothing.
//!
//! Writes do not reach it, so a program that changes its own code goes on running the old code
//! until it clears the cache. In front of it, a holding register keeps the long word that the
//! prefetch queue is being fed from, whether the cache is on or not.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Model;
use super::bus::{Bus, Space};

const ENTRIES: usize = 1024;

/// In `CACR`.
const ENABLE: u32 = 1;
const FREEZE: u32 = 1 << 1;
const CLEAR_ENTRY: u32 = 1 << 2;
const CLEAR: u32 = 1 << 3;
const ENABLE_68040: u32 = 1 << 15;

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
    #[serde(serialize_with = "store_entries", deserialize_with = "load_entries")]
    entries: [Entry; ENTRIES],
    #[serde(skip)]
    model: Model,
    /// The bits of a long word's number that choose its entry.
    #[serde(skip)]
    mask: usize,
    #[serde(skip)]
    is_enabled: bool,
    #[serde(skip)]
    is_filling: bool,
}

/// Those after the last valid one are left out.
fn store_entries<S: Serializer>(entries: &[Entry], serializer: S) -> Result<S::Ok, S::Error> {
    entries[..entries.iter().rposition(|entry| entry.tag != 0).map_or(0, |last| last + 1)]
        .serialize(serializer)
}

fn load_entries<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Entry; ENTRIES], D::Error> {
    let entries = Vec::<Entry>::deserialize(deserializer)?;
    Ok(std::array::from_fn(|index| entries.get(index).copied().unwrap_or_default()))
}

impl Default for Cache {
    fn default() -> Self {
        Self::new(Model::default())
    }
}

impl Cache {
    pub fn new(model: Model) -> Self {
        let (holding, entries) = (Entry::default(), [Entry::default(); _]);
        let (control, address, mask, is_enabled, is_filling) = Default::default();
        let mut cache =
            Self { control, address, holding, entries, model, mask, is_enabled, is_filling };
        cache.rederive(model);
        cache
    }

    /// Works out again what a state leaves out.
    pub fn rederive(&mut self, model: Model) {
        let (entries, switch) =
            if model == Model::M68040 { (ENTRIES, ENABLE_68040) } else { (64, ENABLE) };
        (self.model, self.mask, self.is_enabled) = (model, entries - 1, self.control & switch != 0);
        self.is_filling = self.is_enabled && self.control & FREEZE == 0;
    }

    #[inline(always)]
    fn index(&self, address: u32) -> usize {
        ((address as usize / 4) & self.mask) % ENTRIES
    }

    /// `CACR`.
    pub fn control(&self) -> u32 {
        self.control
    }

    pub fn set_control(&mut self, cacr: u32) {
        let (kept, commands) = match self.model {
            Model::M68040 => (0x8000_8000, 0),
            Model::M68030 => (0x3313, cacr),
            _ => (ENABLE | FREEZE, cacr),
        };
        self.control = cacr & kept;
        self.rederive(self.model);
        if commands & CLEAR != 0 {
            self.clear();
        } else if commands & CLEAR_ENTRY != 0 {
            self.entries[self.index(self.address)] = Entry::default();
        }
    }

    pub fn clear(&mut self) {
        self.entries[..=self.mask].fill(Entry::default());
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
            let entry = self.entries[self.index(tag)];
            if entry.tag == tag && self.is_enabled {
                self.holding = entry;
            } else {
                self.refill(bus, tag, space);
            }
        }
        (self.holding.words >> (16 - 8 * (address & 2))) as u16
    }

    #[inline(never)]
    fn refill(&mut self, bus: &mut impl Bus, tag: u32, space: Space) {
        let entry = Entry { tag, words: bus.fetch_long(tag & !3, space) };
        self.holding = entry;
        if self.is_filling {
            self.entries[self.index(tag)] = entry;
        }
    }
}
