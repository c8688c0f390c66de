//! The machine as a debugger sees it. Looking has no side effect; only the two setters change it.

use std::ops::Range;

use lorraine_cpu::{Disassembly, Registers, disassemble};

use super::expansion::ZorroBoard;
use super::memory::{Memory, Region};
use super::tap::{CpuStep, Fault, FaultProbe, Happening, Responder, SlotMap, Stamp};
use super::{DoorbellHandler, GuestMemory, Machine, Stepping, WildPointer};
use crate::chipset::registers::*;
use crate::time::Ticks;

impl Machine {
    /// Like [`Self::run_frame_with`], but shows the machine to `watch` before each step of the CPU,
    /// with the chips up to date, and stops short if that gives `false`. Says whether it did not.
    /// Sound and serial bytes are held back until then.
    pub fn run_frame_watched(
        &mut self,
        limit: Ticks,
        host: &mut dyn DoorbellHandler,
        watch: &mut dyn FnMut(&mut Self) -> bool,
    ) -> bool {
        let frames = self.frames();
        while self.may_go_on(limit, frames, host) {
            self.board.settle_blit();
            if !watch(self) {
                return false;
            }
            self.step();
        }
        self.collect_outputs();
        true
    }

    /// Like [`Self::run_frame_with`], but shows the machine to `follow` after each step of the CPU.
    /// The chips may lag behind then, which makes this much faster than being watched.
    pub fn run_frame_followed(
        &mut self,
        limit: Ticks,
        host: &mut dyn DoorbellHandler,
        follow: &mut dyn FnMut(&mut Self),
    ) {
        let frames = self.frames();
        while self.may_go_on(limit, frames, host) {
            loop {
                self.step();
                follow(self);
                if self.board.now >= self.board.horizon {
                    break;
                }
            }
        }
        self.collect_outputs();
    }

    #[inline(never)]
    fn step(&mut self) {
        if self.board.notes_steps {
            self.board.last_step.instruction = self.is_at_instruction().then(|| self.cpu.pc());
            self.board.last_step.accesses.clear();
        }
        self.cpu.step(&mut self.board);
    }

    /// Starts or stops the noting of [`Self::last_step`], for a run that is watched or followed.
    pub fn set_noting_steps(&mut self, is_on: bool) {
        self.board.notes_steps = is_on;
    }

    #[inline]
    pub fn last_step(&self) -> &CpuStep {
        &self.board.last_step
    }

    /// Keeps a step from being seen twice, by one who may look more than once between two.
    pub fn forget_last_step(&mut self) {
        self.board.last_step.instruction = None;
        self.board.last_step.accesses.clear();
    }

    pub fn responder(&self, address: u32) -> Responder {
        let memory = &self.board.memory;
        let decode = if address >> 24 == 0 { Memory::decode } else { Memory::decode_high };
        match (decode(memory, address).0, address) {
            (Region::Chip, _) if address >= self.config().chip_ram => Responder::Nothing,
            (Region::Chip | Region::Slow | Region::Fast | Region::Untouched, _) => Responder::Ram,
            (Region::Rom | Region::Overlay, _) => Responder::Rom,
            (Region::Cia, 0xBF_D000..0xBF_F000) | (Region::Registers, 0xDF_F000..0xDF_F200) => {
                Responder::Device
            }
            (Region::BatteryClock | Region::Gayle | Region::Autoconfig, _) => Responder::Device,
            (_, ..0x100_0000) if self.board.host_board.read(address).is_some() => Responder::Device,
            _ => Responder::Nothing,
        }
    }

    /// Makes it as though the last step had given out nothing.
    pub fn clear_outputs(&mut self) {
        self.sound.clear();
        self.serial.clear();
    }

    /// Whether the CPU's next step is the instruction at its program counter, and neither an
    /// exception nor a wait.
    pub fn is_at_instruction(&self) -> bool {
        self.cpu.is_at_instruction(self.board.paula.interrupts.sampled_level())
    }

    /// Whether the CPU waits for an interrupt.
    pub fn is_stopped(&self) -> bool {
        self.cpu.is_stopped()
    }

    #[inline]
    pub fn registers(&self) -> Registers {
        self.cpu.registers()
    }

    /// Replaces the CPU's registers, and refills its queue.
    pub fn set_registers(&mut self, mut registers: Registers) {
        registers.prefetch = [0, 2].map(|ahead| self.peek_word(registers.pc.wrapping_add(ahead)));
        self.cpu.change_registers(&registers);
        self.note(Happening::Upset);
    }

    /// Writes all the bytes to RAM, or none.
    pub fn poke(&mut self, address: u32, bytes: &[u8]) -> Result<(), WildPointer> {
        let slot = self.board.slot;
        self.board.settle_bitplanes(slot);
        GuestMemory::new(&mut self.board).write(address, bytes)?;
        self.note(Happening::Upset);
        Ok(())
    }

    /// A word of memory, and all ones where there is none.
    pub fn peek_word(&self, address: u32) -> u16 {
        let byte = |address| self.peek(address).unwrap_or(0xFF);
        u16::from_be_bytes([byte(address), byte(address | 1)])
    }

    pub fn disassemble(&self, address: u32) -> Disassembly {
        disassemble(self.cpu.model(), address, |address| self.peek_word(address))
    }

    /// What a chip register would read as, or else the last word that was written to it.
    pub fn peek_register(&self, register: u16) -> u16 {
        let shown = match register {
            DMACON => DMACONR,
            INTENA => INTENAR,
            INTREQ => INTREQR,
            ADKCON => ADKCONR,
            other => other,
        };
        let read = self.board.peek_register(shown, self.board.slot);
        read.unwrap_or(self.board.written.0[usize::from(register / 2) % 256])
    }

    /// The address of the Copper's next word.
    pub fn copper_counter(&self) -> u32 {
        self.board.agnus.copper.counter()
    }

    /// Where the beam is.
    pub fn stamp(&self) -> Stamp {
        self.board.stamp(self.board.slot)
    }

    /// Where the hunks of the program that the launcher started lie.
    #[inline]
    pub fn hunks(&self) -> &[Range<u32>] {
        &self.board.host_board.hunks
    }

    pub fn last_fault(&self) -> Option<&Fault> {
        self.board.fault.as_ref()
    }

    pub fn set_fault_probe(&mut self, probe: FaultProbe) {
        self.board.fault_probe = Some(probe);
    }

    pub(super) fn note(&mut self, happening: Happening) {
        let slot = self.board.slot;
        self.board.note(slot, |_| happening);
    }

    /// Starts or stops the taking of notes.
    pub fn set_tap(&mut self, is_on: bool) {
        self.board.tap = is_on.then(|| self.board.tap.take().unwrap_or_default());
    }

    #[inline]
    pub fn has_happenings(&self) -> bool {
        self.board.tap.as_ref().is_some_and(|tap| !tap.happenings.is_empty())
    }

    /// What has been noted since the last call.
    pub fn happenings(&mut self) -> Vec<(Stamp, Happening)> {
        self.board.tap.as_mut().map_or(Vec::new(), |tap| std::mem::take(&mut tap.happenings))
    }

    /// Who had each slot, if the reference stepper has run a whole frame since the last call.
    pub fn take_slots(&mut self) -> Option<SlotMap> {
        self.board.tap.as_mut()?.whole_frame.take()
    }

    /// Changes steppers in the middle of a run.
    pub fn set_stepping(&mut self, stepping: Stepping) {
        if stepping != self.board.config.stepping {
            self.board.change_stepper(stepping);
        }
    }

    /// Whether a program has asked the MMU to translate addresses, which is not emulated.
    pub fn wants_paging(&self) -> bool {
        self.board.wants_paging
    }

    /// Whether an address is the ROM's.
    pub fn is_rom(&self, address: u32) -> bool {
        self.board.memory.decode_any(address).0 == Region::Rom
    }
}
