//! The register bus: which chips take a write, and who answers a read.

use super::agenda::Event;
use super::board::Board;
use super::effect::Effect;
use crate::chipset::Chipset;
use crate::chipset::paula::Adkcon;
use crate::chipset::registers::*;
use crate::input::Button;
use crate::time::Ticks;

/// A word from the CPU or the Copper, as the wide data registers of AGA take it: twice.
fn lone_word(value: u16) -> u64 {
    u64::from(value) * 0x0001_0001_0000_0000
}

impl Board {
    /// The CPU reads a register in the slot `at`.
    #[inline]
    pub fn read_register(&mut self, register: u16, at: Ticks) -> u16 {
        match register {
            CLXDAT => {
                self.settle_bitplanes(at);
                self.denise.read_collisions(at)
            }
            DMACONR => {
                if self.lookahead.blit.steps != 0 && self.agnus.blitter.may_find_a_bit() {
                    self.settle_blit();
                }
                self.agnus.dmaconr()
            }
            DSKBYTR => {
                self.turn_disks(at);
                self.look_ahead();
                self.paula.disk.read_dskbytr(self.agnus.dmacon.runs(Dmacon::DSKEN))
            }
            _ => self
                .peek_register(register, at)
                .unwrap_or_else(|| self.read_rare_register(register, at)),
        }
    }

    /// The registers that are not changed by being read.
    #[inline]
    pub fn peek_register(&self, register: u16, at: Ticks) -> Option<u16> {
        let slot = self.agnus.beam.slot_at(at);
        Some(match register {
            DMACONR => self.agnus.dmaconr(),
            VPOSR => self.agnus.beam.vposr(slot),
            VHPOSR => self.agnus.beam.vhposr(slot),
            JOY0DAT => self.controllers[0].joydat(),
            JOY1DAT => self.controllers[1].joydat(),
            ADKCONR => self.paula.adkcon.bits(),
            POT0DAT => self.paula.pots.potdat(0),
            POT1DAT => self.paula.pots.potdat(1),
            POTGOR => self.paula.pots.potgor(self.grounded_pot_pins()),
            SERDATR => self.paula.serial.serdatr(self.paula.interrupts.requested()),
            INTENAR => self.paula.interrupts.enabled().bits(),
            INTREQR => self.paula.interrupts.intreqr(at),
            _ => return None,
        })
    }

    #[cold]
    fn read_rare_register(&mut self, register: u16, at: Ticks) -> u16 {
        self.settle_bitplanes(at);
        let value = match register {
            DENISEID => self.denise.identity(),
            COLOR00..=COLOR31 => self.denise.read_colour(register, at),
            _ => None,
        };
        value.unwrap_or_else(|| self.read_write_only_register(register, at))
    }

    /// The bus has no wire for the direction, so the register takes what lingers on the bus. The
    /// CPU gets that word too if DMA has just put it there, and otherwise all ones.
    fn read_write_only_register(&mut self, register: u16, at: Ticks) -> u16 {
        self.settle_blit();
        let (fetched_at, plane) = self.agnus.bitplanes.last_fetch;
        let words = [self.last_dma, (fetched_at, self.denise.plane_word(plane.into()))];
        let dma = words
            .into_iter()
            .find(|&(time, _)| time + Ticks::COLOUR_CLOCK == at)
            .map(|(_, word)| word);
        self.write_register(register, dma.unwrap_or(self.floating), at);
        self.look_ahead();
        dma.unwrap_or(0xFFFF)
    }

    /// A bit for each pot pin that a button pulls down.
    pub fn grounded_pot_pins(&self) -> u8 {
        let pins = self
            .controllers
            .iter()
            .flat_map(|port| [Button::Middle, Button::Right].map(|button| port.is_pressed(button)));
        pins.rev().fold(0, |bits, pressed| bits << 1 | u8::from(pressed))
    }

    /// Anyone writes a register in the slot `at`.
    pub fn write_register(&mut self, register: u16, value: u16, at: Ticks) {
        match register {
            COLOR00..=COLOR31 | BPLCON2 | BPLCON3 | BPLCON4 | CLXCON | CLXCON2 => {
                self.denise.write(register, value, at)
            }
            BPLCON0 | BPLCON1 | BPL1DAT..=BPL8DAT => {
                self.write_shifter_register(register, value, at)
            }
            FMODE if self.agnus.revision == Chipset::Aga => {
                self.agnus.sprites.fetch_mode = Fmode::from_bits_retain(value);
                self.write_shifter_register(register, value, at);
                self.delay(Effect::Sequencer { register, value }, at);
            }
            SPR0POS..=SPR7DATB => self.write_sprite_register(register, lone_word(value), at),
            DIWSTRT | DIWSTOP | DIWHIGH => {
                self.denise.write(register, value, at);
                self.delay(Effect::Sequencer { register, value }, at);
            }
            DDFSTRT => {
                self.delay(Effect::BlankDdfstrt, at);
                self.delay(Effect::FetchLimit { register, value }, at);
            }
            DDFSTOP => self.delay(Effect::FetchLimit { register, value }, at),
            BPL1PTH..=BPL8PTL | BPL1MOD | BPL2MOD | SPR0PTH..=SPR7PTL => {
                self.delay(Effect::Address { register, value }, at);
            }
            BLTCPTH..=BLTDPTL if self.agnus.blitter.is_working() => {
                self.settle_blit();
                let found = self.agnus.blitter.pointer(register);
                self.delay(Effect::BlitPointer { register, value, found }, at);
            }
            BLTCON0..=BLTADAT => {
                self.settle_blit();
                if self.agnus.blitter.write(register, value) {
                    self.delay(Effect::BlitStart, at);
                }
            }
            COPCON | COP1LCH..=COP2LCL | COPJMP1 | COPJMP2 => {
                self.agnus.copper.write(register, value)
            }
            DMACON => self.write_dmacon(value, at),
            VPOSW => self.agnus.beam.write_vposw(value),
            VHPOSW => {
                self.agnus.beam.write_vhposw(value);
                self.delay(Effect::BeamPosition(value as u8), at);
            }
            HTOTAL..=BEAMCON0 => self.agnus.beam.write(register, value),
            DSKPTH | DSKPTL => self.agnus.disk.write(register, value),
            JOYTEST => self.controllers.iter_mut().for_each(|port| port.write_joytest(value)),
            AUD0LCH..=AUD3DAT => self.write_audio_register(register, value, at),
            _ => self.write_paula_register(register, value, at),
        }
    }

    fn write_dmacon(&mut self, value: u16, at: Ticks) {
        let (old, new) = (self.agnus.dmacon, self.agnus.dmacon.written(value));
        self.agnus.dmacon = new;
        if !new.runs(Dmacon::BLTEN) {
            self.settle_blit();
        }
        if (old ^ new).intersects(Dmacon::DMAEN | Dmacon::AUDEN) {
            self.delay(Effect::AudioDma(new), at);
        }
        if (old ^ new).intersects(Dmacon::DMAEN | Dmacon::COPEN | Dmacon::SPREN) {
            self.delay(Effect::Grant(new), at);
        }
        if old.runs(Dmacon::BPLEN) != new.runs(Dmacon::BPLEN) {
            self.delay(Effect::BitplaneDma(new.runs(Dmacon::BPLEN)), at);
        }
    }

    fn write_shifter_register(&mut self, register: u16, value: u16, at: Ticks) {
        self.settle_bitplanes(at);
        match register {
            BPL1DAT..=BPL8DAT => {
                self.denise.write_plane(unit_of(register, BPL1DAT, 2).0, lone_word(value), at)
            }
            _ => self.denise.write(register, value, at),
        }
        if register == BPLCON0 {
            self.agnus.beam.set_mode(Bplcon0::from_bits_truncate(value));
            self.delay(Effect::Sequencer { register, value }, at);
        }
    }

    #[inline]
    pub fn write_sprite_register(&mut self, register: u16, words: u64, at: Ticks) {
        self.agnus.sprites.write(register, (words >> 48) as u16, &self.agnus.beam);
        self.denise.write_sprite(register, words, at);
    }

    fn write_audio_register(&mut self, register: u16, value: u16, at: Ticks) {
        self.settle_audio(at + Ticks::COLOUR_CLOCK);
        let (channel, kind) = unit_of(register, AUD0LCH, 0x10);
        let pointer = &mut self.agnus.audio[channel];
        match kind {
            AUD0LCH | AUD0LCL => pointer.location.write(kind, value),
            AUD0DAT => {
                if self.paula.audio.write_data(
                    channel,
                    value,
                    at,
                    self.paula.interrupts.requested(),
                ) {
                    pointer.current = pointer.location;
                }
                self.follow_audio(at);
            }
            _ => self.paula.audio.write(channel, kind, value),
        }
    }

    fn write_paula_register(&mut self, register: u16, value: u16, at: Ticks) {
        match register {
            INTENA => self.paula.interrupts.write_intena(value, at),
            INTREQ => self.paula.interrupts.write_intreq(value, at),
            POTGO => {
                self.paula.pots.write_potgo(value);
                self.follow_pad_pins();
            }
            SERPER => self.paula.serial.period = value,
            SERDAT => {
                self.paula.serial.write(value, at);
                self.agenda.set(Event::Serial, self.paula.serial.next_event());
            }
            ADKCON | DSKSYNC | DSKLEN => {
                self.settle_audio(at + Ticks::COLOUR_CLOCK);
                self.turn_disks(at);
                self.write_disk_register(register, value, at);
                self.turn_disks(at);
            }
            _ => {}
        }
    }

    fn write_disk_register(&mut self, register: u16, value: u16, at: Ticks) {
        let paula = &mut self.paula;
        match register {
            ADKCON => {
                paula.adkcon = Adkcon::from_bits_truncate(set_or_clear(paula.adkcon.bits(), value));
                paula.audio.set_modulation(paula.adkcon);
            }
            DSKSYNC => paula.interrupts.request(paula.disk.write_dsksync(value), at),
            _ => paula.interrupts.request(paula.disk.write_dsklen(value, paula.adkcon), at),
        }
    }
}
