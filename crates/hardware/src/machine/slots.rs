//! One slot of the chip bus: who gets it, and what they do with it.
//!
//! [`Board::run_slot`] is the whole of the chips' behaviour. The reference stepper calls it for
//! every slot; the fast one for those in which it cannot rule out that something happens.

use super::Stepping;
use super::board::Board;
use super::effect::Effect;
use super::lookahead::{BlitterPort, display};
use super::tap::Owner;
use crate::chipset::agnus::copper::Step;
use crate::chipset::agnus::{FixedSlot, is_refresh};
use crate::chipset::registers::{AUD0DAT, Dmacon};
use crate::time::Ticks;

/// Without `BLTPRI`, the blitter gives way to a CPU that has missed so many slots in a row.
pub const CPU_PATIENCE: usize = 3;

/// A real CPU can be kept off the chip bus for good. This one gets its access after a second, which
/// is ten times the longest blit of OCS, so that the machine can always be stopped.
pub const LONGEST_WAIT: Ticks = Ticks::micros(1_000_000).next_slot();

impl Board {
    /// Runs every slot before the CPU's time.
    #[inline]
    pub fn catch_up(&mut self) {
        match self.config.stepping {
            Stepping::Fast if self.slot >= self.now => {}
            Stepping::Fast => self.leap_to(self.now.next_slot()),
            Stepping::Reference => {
                while self.slot < self.now {
                    self.run_reference_slot(false);
                }
            }
        }
    }

    /// Runs slots from the CPU's time on until one is left free for it, and says when that was.
    #[inline(never)]
    pub fn contend_for_slot(&mut self) -> Ticks {
        match self.config.stepping {
            Stepping::Fast => self.leap_to_free_slot(),
            Stepping::Reference => self.step_to_free_slot(),
        }
    }

    #[inline(never)]
    fn step_to_free_slot(&mut self) -> Ticks {
        self.catch_up();
        let mut missed = 0;
        while self.run_reference_slot(missed >= CPU_PATIENCE) && self.slot < self.now + LONGEST_WAIT
        {
            missed += 1;
        }
        self.note_owner(Some(Owner::Cpu));
        self.slot - Ticks::COLOUR_CLOCK
    }

    /// Also clocks the parts that would otherwise be left to catch up.
    fn run_reference_slot(&mut self, cpu_starves: bool) -> bool {
        self.denise.draw_until(self.slot);
        if self.slot.0.is_multiple_of(Ticks::E_CLOCK.0) {
            self.run_due_events();
            self.cias.iter_mut().for_each(|cia| cia.step_until(self.slot));
            self.follow_cia_interrupts(self.slot);
        }
        let owner = self.run_slot(cpu_starves);
        self.note_owner(owner);
        owner.is_some()
    }

    #[inline(always)]
    fn run_due_events(&mut self) {
        while let Some(event) = self.agenda.due(self.slot) {
            self.run_event(event, self.slot);
        }
    }

    /// Runs the next slot, and says who took the bus. The fast stepper takes refresh for bitplanes.
    #[inline(always)]
    pub fn run_slot(&mut self, cpu_starves: bool) -> Option<Owner> {
        let at = self.slot;
        self.run_due_events();
        let slot = self.agnus.beam.slot_at(at);
        let mut owner = match self.config.stepping {
            Stepping::Fast => self.is_planned(slot).then_some(Owner::Bitplanes),
            Stepping::Reference => self.run_bitplane_slot(slot),
        };
        if owner.is_none() && self.agnus.wanted_slots().unbounded_shr(slot as u32) & 1 != 0 {
            owner = self.run_fixed_slot(slot);
        }
        if owner.is_none() && self.run_copper_slot(slot) != Step::Idle {
            owner = Some(Owner::Copper);
        }
        let blits = self.run_blitter_slot(owner.is_some(), cpu_starves);
        self.slot += Ticks::COLOUR_CLOCK;
        owner.or(blits.then_some(Owner::Blitter))
    }

    fn run_bitplane_slot(&mut self, slot: usize) -> Option<Owner> {
        let fetch = self.agnus.bitplanes.sequencer.step(slot, self.agnus.beam.length());
        if let Some(fetch) = fetch {
            display!(self).fetch(fetch);
        }
        let refresh = is_refresh(slot, self.agnus.beam.length()).then_some(Owner::Refresh);
        refresh.or(fetch.map(|_| Owner::Bitplanes))
    }

    /// A slot that its channel wants.
    #[inline(never)]
    fn run_fixed_slot(&mut self, slot: usize) -> Option<Owner> {
        let at = self.slot;
        match FixedSlot::at(slot) {
            Some(FixedSlot::Disk(_)) => self.run_disk_slot().then_some(Owner::Disk),
            Some(FixedSlot::Audio(channel)) => {
                let address = self.agnus.audio[channel].current.next_word();
                let word = self.dma_read(address);
                self.write_register(AUD0DAT + 0x10 * channel as u16, word, at);
                Some(Owner::Audio)
            }
            Some(FixedSlot::Sprite { number, second })
                if !self.sequencer_after(slot).shuts_out_sprites(slot) =>
            {
                let (address, register) =
                    self.agnus.sprites.fetch(number, second, at, &self.agnus.beam);
                self.before_chip_read(self.memory.chip_index(address));
                let words =
                    self.memory.fetch(address, self.agnus.sprites.fetch_mode.sprite_words());
                self.last_dma = (at, (words >> 48) as u16);
                self.write_sprite_register(register, words, at);
                Some(Owner::Sprites)
            }
            _ => None,
        }
    }

    fn run_disk_slot(&mut self) -> bool {
        if self.paula.disk.slots_wanted() == 0 {
            return false;
        }
        let address = self.agnus.disk.next_word();
        if self.paula.disk.is_writing() {
            let word = self.dma_read(address);
            self.paula.disk.accept_word(word);
        } else {
            let (word, interrupt) = self.paula.disk.deliver_word();
            let index = self.memory.chip_index(address);
            self.before_chip_write(index, self.slot);
            self.memory.store(index, word, !0);
            self.last_dma = (self.slot, word);
            self.paula.interrupts.request(interrupt, self.slot);
        }
        true
    }

    #[inline]
    fn dma_read(&mut self, address: u32) -> u16 {
        let index = self.memory.chip_index(address);
        self.before_chip_read(index);
        self.last_dma = (self.slot, self.memory.word(index));
        self.last_dma.1
    }

    #[inline(always)]
    pub fn run_copper_slot(&mut self, slot: usize) -> Step {
        if !self.agnus.granted.runs(Dmacon::COPEN) {
            return Step::Idle;
        }
        self.before_chip_read(self.memory.chip_index(self.agnus.copper.counter()));
        let read = |address| {
            self.last_dma = (self.slot, self.memory.word(self.memory.chip_index(address)));
            self.last_dma.1
        };
        let step = self.agnus.copper.step(
            &self.agnus.beam,
            slot,
            self.agnus.blitter.holds_up_copper(),
            read,
        );
        if let Step::Move { register, value } = step {
            self.write_register_as(Owner::Copper, register, value, self.slot);
        }
        step
    }

    /// Says whether the blitter used the bus.
    #[inline(always)]
    pub fn run_blitter_slot(&mut self, taken: bool, cpu_starves: bool) -> bool {
        self.agnus.blitter_runs() && self.offer_slot_to_blitter(taken, cpu_starves)
    }

    #[inline(always)]
    pub fn offer_slot_to_blitter(&mut self, taken: bool, cpu_starves: bool) -> bool {
        let yields = cpu_starves && !self.agnus.dmacon.contains(Dmacon::BLTPRI);
        match self.lookahead.blit.steps {
            0 => self.step_blitter(!taken && !yields),
            _ => !taken && !yields && self.count_blit_step(self.slot),
        }
    }

    #[inline(never)]
    fn step_blitter(&mut self, is_free: bool) -> bool {
        let mut port = BlitterPort {
            display: display!(self),
            last_dma: &mut self.last_dma,
            at: self.slot,
            interrupted: false,
        };
        let used = self.agnus.blitter.run_slot(is_free, &mut port);
        if port.interrupted {
            self.delay(Effect::BlitInterrupt, self.slot);
        }
        used
    }
}
