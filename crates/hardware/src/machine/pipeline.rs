//! Agnus's pipeline. It decides on a slot well before the slot happens, so a write to one of its
//! registers takes a while to tell. Paula's two such delays travel with them.

use serde::{Deserialize, Serialize};

use super::agenda::Event;
use super::board::Board;
use super::tap::Happening;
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
    fn delay(self, revision: Chipset) -> Ticks {
        Ticks::slots(match self {
            Self::AudioInterrupt(_) => 1,
            Self::Address { .. } | Self::BlitPointer { .. } => 2,
            Self::BlitStart | Self::BlitInterrupt | Self::AudioDma(_) => 2,
            Self::Grant(_) => 3,
            Self::Sequencer { register: DIWSTRT | DIWSTOP | DIWHIGH, .. } => 6,
            Self::Sequencer { .. } | Self::BlankDdfstrt => 4,
            Self::BitplaneDma(true) if revision != Chipset::Ocs => 4,
            Self::FetchLimit { .. } | Self::BitplaneDma(_) => 5,
        })
    }
}

impl Board {
    /// Sends an effect on its way from the slot `at`.
    #[inline]
    pub fn delay(&mut self, effect: Effect, at: Ticks) {
        let due = at + effect.delay(self.agnus.revision);
        let later = self.pipeline.iter().rev().take_while(|(other, _)| *other > due).count();
        self.pipeline.insert(self.pipeline.len() - later, (due, effect));
        self.agenda.set(Event::Pipeline, self.pipeline[0].0);
    }

    /// Lets the first effect in the pipeline happen.
    pub fn run_pipeline(&mut self) {
        let first = self.pipeline.pop_front();
        self.agenda
            .set(Event::Pipeline, self.pipeline.front().map_or(Ticks::NEVER, |(due, _)| *due));
        let Some((at, effect)) = first else { return };
        match effect {
            Effect::Address { register: register @ SPR0PTH.., value } => {
                self.agnus.sprites.write_pointer(register, value, at);
            }
            Effect::Address { register, value } => {
                self.settle_bitplanes(at);
                self.agnus.bitplanes.write_address(register, value, at);
            }
            Effect::BlitStart => {
                self.agnus.blitter.start();
                self.note(at, |board| Happening::BlitStart(board.agnus.blitter.clone()));
            }
            Effect::BlitInterrupt => {
                self.paula.interrupts.request(Interrupt::BLIT, at);
                self.note(at, |_| Happening::BlitEnd);
            }
            Effect::BlitPointer { register, value, found } => {
                if self.agnus.blitter.pointer(register) == found {
                    self.agnus.blitter.write(register, value);
                }
            }
            Effect::AudioInterrupt(channels) => self.paula.interrupts.request(channels, at),
            Effect::AudioDma(dmacon) => {
                self.paula.audio.set_dma(dmacon);
                self.follow_audio(at);
            }
            Effect::Grant(dmacon) => self.agnus.granted = dmacon,
            Effect::Sequencer { register, value } | Effect::FetchLimit { register, value } => {
                self.replan(at, |agnus| {
                    agnus.bitplanes.write_control(register, value, &agnus.beam)
                });
            }
            Effect::BlankDdfstrt => self.replan(at, |agnus| agnus.bitplanes.blank_ddfstrt()),
            Effect::BitplaneDma(on) => self.replan(at, |agnus| agnus.bitplanes.set_dma(on)),
        }
    }
}
