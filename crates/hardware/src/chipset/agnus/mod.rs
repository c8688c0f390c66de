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
mod fixed_slots;
pub mod plan;
mod pointer;
pub mod sprites;

use serde::{Deserialize, Serialize};

use self::beam::Beam;
use self::bitplanes::Bitplanes;
use self::blitter::Blitter;
use self::copper::Copper;
pub use self::fixed_slots::{FixedSlot, is_refresh};
pub use self::pointer::Pointer;
use self::pointer::modulo;
use self::sprites::Sprites;
use super::Chipset;
use super::registers::Dmacon;
use crate::time::Video;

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

    /// How many lines follow this one before a line that the beam, the window, a sprite or the Copper may act on.
    pub fn lines_before_a_match(&self) -> u16 {
        let beam = &self.beam;
        let lines = beam.notable_lines().into_iter().chain(self.bitplanes.notable_lines());
        let ahead = |line: u16| line.wrapping_sub(beam.line).wrapping_sub(1);
        let sprites = self.sprites.notable_lines(beam.line);
        let copper = self.granted.runs(Dmacon::COPEN).then(|| self.copper.notable_line(beam.line));
        lines.chain(sprites).chain(copper).map(ahead).min().unwrap_or(0)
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

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        self.beam.is_possible()
            && self.bitplanes.is_possible()
            && self.sprites.is_possible()
            && self.blitter.is_possible()
    }
}
