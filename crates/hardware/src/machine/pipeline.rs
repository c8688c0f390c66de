//! Agnus's pipeline. It decides on a slot well before the slot happens, so a write to one of its
//! registers takes a while to tell. Paula's two such delays travel with them.

use super::agenda::Event;
use super::board::Board;
use super::effect::Effect;
use super::tap::Happening;
use crate::chipset::paula::interrupts::Interrupt;
use crate::chipset::registers::*;
use crate::time::Ticks;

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
                self.settle_blit();
                self.settle_bitplanes(at);
                self.agnus.bitplanes.write_address(register, value, at);
            }
            Effect::BlitStart => {
                self.settle_blit();
                self.agnus.blitter.start();
                self.note(at, |board| Happening::BlitStart(board.agnus.blitter.clone()));
            }
            Effect::BlitInterrupt => {
                self.paula.interrupts.request(Interrupt::BLIT, at);
                self.note(at, |_| Happening::BlitEnd);
            }
            Effect::BlitPointer { register, value, found } => {
                self.settle_blit();
                if self.agnus.blitter.pointer(register) == found {
                    self.agnus.blitter.write(register, value);
                }
            }
            Effect::AudioInterrupt(channels) => self.paula.interrupts.request(channels, at),
            Effect::AudioDma(dmacon) => {
                self.settle_audio(at);
                self.paula.audio.set_dma(dmacon);
                self.follow_audio(at);
            }
            Effect::Grant(dmacon) => self.agnus.granted = dmacon,
            Effect::Sequencer { register, value } | Effect::FetchLimit { register, value } => {
                self.replan(at, |agnus| {
                    agnus.bitplanes.write_control(register, value, &agnus.beam)
                });
            }
            Effect::BeamPosition(position) => {
                self.move_beam(self.agnus.beam.slot_after_vhposw(position), at);
            }
            Effect::BlankDdfstrt => self.replan(at, |agnus| agnus.bitplanes.blank_ddfstrt()),
            Effect::BitplaneDma(on) => self.replan(at, |agnus| agnus.bitplanes.set_dma(on)),
        }
    }
}
