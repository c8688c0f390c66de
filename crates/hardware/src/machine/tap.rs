//! What the board notes for somebody who looks on. None of it bears on what the machine does.

use lorraine_cpu::Exception;
use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;

use super::board::Board;
use super::memory::Region;
use crate::chipset::agnus::blitter::Blitter;
use crate::chipset::denise::SYNC_SLOT;
use crate::input::Input;
use crate::time::Ticks;

/// Where the beam is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// Counted from 0 at power-on.
    pub frame: u64,
    pub line: u16,
    pub slot: usize,
}

/// Who has a slot of the chip bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Refresh,
    Disk,
    Audio,
    Sprites,
    Bitplanes,
    Copper,
    Blitter,
    Cpu,
}

/// For each line of a frame, the owner of each slot.
pub type SlotMap = Vec<Vec<Option<Owner>>>;

/// Something that is over by the end of the instruction in which it happens.
#[derive(Clone, Debug)]
pub enum Happening {
    Write {
        by: Owner,
        register: u16,
        value: u16,
    },
    BlitStart(Blitter),
    BlitEnd,
    /// The CPU takes an interrupt of this level, with these sources requested and enabled.
    Interrupt(u8, u16),
    /// The CPU takes an exception that [`Fault`] tells of.
    Fault,
    Input(Input),
    /// A reset, a change of disks, or a debugger's write: what cannot be replayed.
    Upset,
}

/// The notes that are only taken on request.
#[derive(Clone, Default)]
pub struct Tap {
    pub happenings: Vec<(Stamp, Happening)>,
    /// Only the reference stepper fills these.
    running_frame: SlotMap,
    pub whole_frame: Option<SlotMap>,
}

/// The last exception that a program may not have meant.
#[derive(Clone, Debug)]
pub struct Fault {
    pub exception: Exception,
    /// What the [`FaultProbe`] found at that moment.
    pub context: Option<u32>,
}

/// Reads something from memory at the moment of a fault, such as which task is running. It is given
/// a way to read a byte.
pub type FaultProbe = fn(&dyn Fn(u32) -> Option<u8>) -> Option<u32>;

/// The last word that was written to each register.
#[derive(Clone, Serialize, Deserialize)]
pub struct Written(#[serde(with = "BigArray")] pub [u16; 256]);

impl Default for Written {
    fn default() -> Self {
        Self([0; _])
    }
}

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
        let is_in_rom = self.memory.decode(exception.registers.pc).0 == Region::Rom;
        if !(is_in_rom && exception.is_privilege_violation()) {
            let context = self.fault_probe.and_then(|probe| probe(&|at| self.memory.peek(at)));
            self.fault = Some(Fault { exception, context });
            self.note(self.now, |_| Happening::Fault);
        }
    }
}
