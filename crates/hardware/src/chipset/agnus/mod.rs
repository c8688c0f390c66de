//! Agnus, and Alice of the AGA machines: the beam counters, every DMA address, the Copper and the blitter.
//!
//! A line has 227 slots on the chip bus (228 in every other NTSC line), numbered here as in the
//! Hardware Reference Manual's chart:
//!
//! | Slots | Owner |
//! |---|---|
//! | 1, 3, 5 and the last | Refresh |
//! | `$07`, `$09`, `$0B` | Disk |
//! | `$0D` to `$13`, odd | Audio |
//! | `$15` to `$33`, odd | Sprites, two slots each |
//! | From `DDFSTRT` | Bitplanes |
//!
//! What is left goes to the Copper, then the blitter, then the CPU. Agnus decides on a slot some
//! colour clocks before it happens, so its counter is four ahead of these numbers and a register
//! write takes a few slots to tell.

pub mod beam;
pub mod bitplanes;
pub mod blitter;
pub mod copper;
pub mod plan;
pub mod sprites;

use serde::{Deserialize, Serialize};

use self::beam::Beam;
use self::bitplanes::Bitplanes;
use self::blitter::Blitter;
use self::copper::Copper;
use self::sprites::Sprites;
use super::Chipset;
use super::registers::Dmacon;
use crate::time::Video;

/// The address of a word of chip RAM, written in two halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointer(pub u32);

impl Pointer {
    /// Writes the half that `register` names: high at a multiple of four, low after it.
    pub fn write(&mut self, register: u16, value: u16) {
        self.0 = if register & 2 == 0 {
            u32::from(value) << 16 | self.0 & 0xFFFF
        } else {
            self.0 & !0xFFFF | u32::from(value & !1)
        };
    }

    /// Moves by a number of bytes.
    #[inline]
    pub fn add(&mut self, bytes: i32) {
        self.0 = self.0.wrapping_add_signed(bytes);
    }

    /// Returns the address and moves on to the next word.
    #[inline]
    pub fn next_word(&mut self) -> u32 {
        self.next_words(1)
    }

    /// Returns the address and moves past so many words.
    #[inline]
    pub fn next_words(&mut self, words: usize) -> u32 {
        let address = self.0;
        self.add(2 * words as i32);
        address
    }
}

/// The value of a modulo register, which has no lowest bit.
fn modulo(value: u16) -> i32 {
    i32::from(value as i16 & !1)
}

/// A channel that has the same slots in every line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixedSlot {
    /// One of the disk's three slots.
    Disk(usize),
    /// An audio channel's slot.
    Audio(usize),
    /// A sprite's first or second slot.
    Sprite { number: usize, second: bool },
}

impl FixedSlot {
    /// The channel that may use a slot.
    #[inline]
    pub fn at(slot: usize) -> Option<Self> {
        match slot {
            _ if slot.is_multiple_of(2) => None,
            0x07..=0x0B => Some(Self::Disk((slot - 0x07) / 2)),
            0x0D..=0x13 => Some(Self::Audio((slot - 0x0D) / 2)),
            0x15..=0x33 => Some(Self::Sprite { number: (slot - 0x15) / 4, second: slot & 2 != 0 }),
            _ => None,
        }
    }

    /// This slot in a mask that has bit `n` for slot `n`.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << match self {
            Self::Disk(word) => 0x07 + 2 * word,
            Self::Audio(channel) => 0x0D + 2 * channel,
            Self::Sprite { number, second } => 0x15 + 4 * number + 2 * usize::from(second),
        }
    }
}

/// Whether a slot refreshes memory, in a line of `length` slots.
pub fn is_refresh(slot: usize, length: usize) -> bool {
    matches!(slot, 1 | 3 | 5) || slot == length - 1
}

/// Where an audio channel reads its samples.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct AudioPointer {
    /// `AUDxLC`: where it starts again when Paula says so.
    pub location: Pointer,
    /// The next word.
    pub current: Pointer,
}

/// The chip.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Agnus {
    #[serde(skip)]
    pub revision: Chipset,
    /// `DMACON` as written.
    pub dmacon: Dmacon,
    /// `DMACON` as it has reached the slots of the Copper and the sprites.
    pub granted: Dmacon,
    pub beam: Beam,
    pub bitplanes: Bitplanes,
    pub sprites: Sprites,
    pub copper: Copper,
    pub blitter: Blitter,
    pub audio: [AudioPointer; 4],
    pub disk: Pointer,
    /// The disk and audio slots that Paula asked for at the start of this line.
    pub requested: u64,
}

impl Agnus {
    /// The chip after a reset, which leaves the beam running.
    pub fn new(revision: Chipset, beam: Beam) -> Self {
        Self {
            revision,
            dmacon: Dmacon::empty(),
            granted: Dmacon::empty(),
            beam,
            bitplanes: Bitplanes::new(revision),
            sprites: Sprites::new(revision),
            copper: Copper::new(revision),
            blitter: Blitter::new(revision),
            audio: Default::default(),
            disk: Pointer::default(),
            requested: 0,
        }
    }

    /// Works out again what a state leaves out.
    pub fn rederive(&mut self, revision: Chipset, video: Video) {
        (self.revision, self.beam.revision, self.beam.built_for) = (revision, revision, video);
        (self.bitplanes.sequencer.revision, self.sprites.revision) = (revision, revision);
        (self.copper.revision, self.blitter.revision) = (revision, revision);
    }

    /// Moves every counter and comparator on to the next line.
    pub fn start_line(&mut self) {
        self.beam.start_line();
        self.bitplanes.start_line(&self.beam);
        self.sprites.start_line(&self.beam);
        if self.beam.line == 0 {
            self.copper.restart();
        }
    }

    /// `DMACONR`.
    pub fn dmaconr(&self) -> u16 {
        let mut value = self.dmacon;
        value.set(Dmacon::BBUSY, self.blitter.is_busy());
        value.set(Dmacon::BZERO, self.blitter.all_zero());
        value.bits()
    }

    /// Whether the blitter has work and is allowed to do it.
    #[inline]
    pub fn blitter_runs(&self) -> bool {
        self.blitter.is_working() && self.dmacon.runs(Dmacon::BLTEN)
    }

    /// The disk, audio and sprite slots of this line that may be used, as a mask.
    #[inline]
    pub fn wanted_slots(&self) -> u64 {
        let sprites =
            if self.granted.runs(Dmacon::SPREN) { self.sprites.wanted_slots() } else { 0 };
        self.requested | sprites
    }
}
