//! The host board: a Zorro II board through which the Amiga calls the host.
//!
//! | Offset | What is there |
//! |---|---|
//! | `$0000` | Its ROM, with the `DiagArea` at `$10` |
//! | `$4000` | RAM for the ROM's variables, cleared by a reset |
//! | `$8000` | The doorbell, a longword |
//!
//! Writing an address to the doorbell has the host serve the request at that address before the
//! next instruction. That takes no emulated time, so runs repeat.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::autoconfig::{Autoconfig, ZorroBoard};

const DIAG_AREA: u8 = 0x10;
// In words.
const RAM: usize = 0x2000;
const DOORBELL_HIGH: usize = 0x4000;
const DOORBELL_LOW: usize = 0x4001;

/// The default is an empty slot.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HostBoard {
    slot: Autoconfig,
    /// The request that has not been served yet.
    pub request: Option<u32>,
    /// Where the launcher has put the hunks of its program.
    pub hunks: Vec<Range<u32>>,
    #[serde(with = "crate::pages")]
    words: Vec<u16>,
}

impl HostBoard {
    pub fn new(rom: &[u8]) -> Self {
        let mut words: Vec<u16> =
            rom.as_chunks().0.iter().map(|w| u16::from_be_bytes(*w)).collect();
        words.resize(DOORBELL_LOW + 1, 0);
        Self { slot: Autoconfig::host(DIAG_AREA), words, ..Self::default() }
    }

    fn index(&self, address: u32) -> Option<usize> {
        let index = usize::from(address as u16 / 2);
        (self.slot.address() == Some(address & 0xFF_0000) && index < self.words.len())
            .then_some(index)
    }

    pub fn is_ram(&self, address: u32) -> bool {
        matches!(self.index(address), Some(RAM..DOORBELL_HIGH))
    }
}

impl ZorroBoard for HostBoard {
    fn slot(&mut self) -> &mut Autoconfig {
        &mut self.slot
    }

    fn reset(&mut self) {
        if let Some(ram) = self.words.get_mut(RAM..) {
            ram.fill(0);
            self.hunks.clear();
            (self.slot, self.request) = (Autoconfig::host(DIAG_AREA), None);
        }
    }

    fn read(&self, address: u32) -> Option<u16> {
        self.index(address).map(|index| self.words[index])
    }

    fn write(&mut self, address: u32, value: u16, lanes: u16) {
        if let Some(index @ RAM..) = self.index(address) {
            self.words[index] = self.words[index] & !lanes | value & lanes;
            if index == DOORBELL_LOW {
                self.request = Some(u32::from(self.words[DOORBELL_HIGH]) << 16 | u32::from(value));
            }
        }
    }
}
