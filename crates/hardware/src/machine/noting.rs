//! How the board takes its notes for somebody who looks on.

use lorraine_cpu::Exception;

use super::board::Board;
use super::memory::Region;
use super::tap::{Access, Fault, Happening, Owner, Stamp, Tap};
use crate::chipset::denise::SYNC_SLOT;
use crate::time::Ticks;

impl Board {
    pub fn stamp(&self, at: Ticks) -> Stamp {
        let beam = &self.agnus.beam;
        let slot = beam.slot_at(at.max(beam.line_start));
        // The beam begins a frame a few slots before the monitor has completed the last.
        let monitor = &self.denise.monitor;
        let is_early = beam.line == 0 && slot <= SYNC_SLOT && !monitor.is_at_top();
        Stamp { frame: monitor.frames() + u64::from(is_early), line: beam.line, slot }
    }

    #[inline(always)]
    pub fn note(&mut self, at: Ticks, happening: impl FnOnce(&Self) -> Happening) {
        if self.tap.is_some() {
            self.add_note(at, happening(self));
        }
    }

    #[cold]
    fn add_note(&mut self, at: Ticks, happening: Happening) {
        let stamp = self.stamp(at);
        self.tap.iter_mut().for_each(|tap| tap.happenings.push((stamp, happening.clone())));
    }

    pub fn note_access(&mut self, address: u32, bytes: u32, is_write: bool) {
        self.last_step.accesses.push(Access { address, bytes, is_write });
    }

    /// The CPU or the Copper writes a register in the slot `at`.
    #[inline(always)]
    pub fn write_register_as(&mut self, by: Owner, register: u16, value: u16, at: Ticks) {
        self.written.0[usize::from(register / 2) % 256] = value;
        self.note(at, |_| Happening::Write { by, register, value });
        self.write_register(register, value, at);
    }

    /// The CPU acknowledges an interrupt.
    pub fn note_interrupt(&mut self, level: u8) {
        if self.tap.is_some() {
            self.catch_up();
            let sources = self.paula.interrupts.requested() & self.paula.interrupts.enabled();
            self.add_note(self.now, Happening::Interrupt(level, sources.bits()));
        }
    }

    /// Notes who had the slot that was last run.
    #[inline]
    pub fn note_owner(&mut self, owner: Option<Owner>) {
        if self.tap.is_some() {
            self.add_owner(owner);
        }
    }

    fn add_owner(&mut self, owner: Option<Owner>) {
        let Stamp { line, slot, .. } = self.stamp(self.slot - Ticks::COLOUR_CLOCK);
        let Some(Tap { running_frame: running, whole_frame, .. }) = self.tap.as_deref_mut() else {
            return;
        };
        let line = usize::from(line);
        if line == 0 && slot == 0 && running.len() > 1 {
            *whole_frame = Some(std::mem::take(running)).filter(|frame| !frame[0].is_empty());
        }
        running.resize(running.len().max(line + 1), Vec::new());
        running[line].resize(slot, None);
        running[line].push(owner);
    }

    /// The system enters supervisor mode by violating its privilege, and finds out about the CPU by
    /// trying instructions, all in its ROM.
    pub fn note_fault(&mut self, exception: Exception) {
        let is_in_rom = self.memory.decode_any(exception.registers.pc).0 == Region::Rom;
        if !(is_in_rom && exception.is_privilege_violation()) {
            let context = self.fault_probe.and_then(|probe| probe(&|at| self.memory.peek(at)));
            self.fault = Some(Fault { exception, context });
            self.note(self.now, |_| Happening::Fault);
        }
    }
}
