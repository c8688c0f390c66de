//! What can be on its way through Agnus's pipeline, and how long each takes.

use serde::{Deserialize, Serialize};

use crate::chipset::Chipset;
use crate::chipset::agnus::Pointer;
use crate::chipset::paula::interrupts::Interrupt;
use crate::chipset::registers::*;
use crate::time::Ticks;

/// Something that is on its way through the pipeline.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Effect {
    /// A write to a pointer or a modulo of the bitplanes or the sprites.
    Address {
        register: u16,
        value: u16,
    },
    BlitStart,
    BlitInterrupt,
    /// `DMACON`, as it concerns the Copper and the sprites.
    Grant(Dmacon),
    /// A write to `BPLCON0` or the display window.
    Sequencer {
        register: u16,
        value: u16,
    },
    /// While `DDFSTRT` is being written, neither its old value matches nor its new one.
    BlankDdfstrt,
    /// A write to `DDFSTRT` or `DDFSTOP`.
    FetchLimit {
        register: u16,
        value: u16,
    },
    BitplaneDma(bool),
    /// The horizontal half of `VHPOSW`.
    BeamPosition(u8),
    /// A write to a pointer of a working blitter, and what it found there. If the pointer is used
    /// meanwhile, the address that is stored back undoes the write.
    BlitPointer {
        register: u16,
        value: u16,
        found: Pointer,
    },
    AudioInterrupt(Interrupt),
    /// `DMACON`, as it concerns the audio channels.
    AudioDma(Dmacon),
}

impl Effect {
    /// From the slot of the cause to the first slot that is affected.
    pub fn delay(self, revision: Chipset) -> Ticks {
        Ticks::slots(match self {
            Self::AudioInterrupt(_) => 1,
            Self::Address { .. } | Self::BlitPointer { .. } => 2,
            Self::BlitStart | Self::BlitInterrupt | Self::AudioDma(_) => 2,
            Self::Grant(_) | Self::BitplaneDma(false) | Self::BeamPosition(_) => 3,
            Self::Sequencer { .. } | Self::BlankDdfstrt => 4,
            Self::BitplaneDma(true) if revision != Chipset::Ocs => 4,
            Self::FetchLimit { .. } | Self::BitplaneDma(true) => 5,
        })
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        match *self {
            Self::Address { register, .. } => {
                matches!(register, BPL1PTH..=BPL8PTL | BPL1MOD | BPL2MOD | SPR0PTH..=SPR7PTL)
            }
            Self::BlitPointer { register, .. } => matches!(register, BLTCPTH..=BLTDPTL),
            _ => true,
        }
    }
}
