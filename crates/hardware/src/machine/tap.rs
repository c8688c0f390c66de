//! What the board notes for somebody who looks on. None of it bears on what the machine does.

use lorraine_cpu::Exception;
use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;

use crate::chipset::agnus::blitter::Blitter;
use crate::input::Input;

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
    pub running_frame: SlotMap,
    pub whole_frame: Option<SlotMap>,
}

/// A read or a write of data by the CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub address: u32,
    /// A 68000's bus does not tell how much is read of a word, so that counts as one byte.
    pub bytes: u32,
    pub is_write: bool,
}

/// What the CPU did in its last step.
#[derive(Clone, Debug, Default)]
pub struct CpuStep {
    /// The address of the instruction, unless it took an exception or waited.
    pub instruction: Option<u32>,
    pub accesses: Vec<Access>,
}

/// What answers at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Responder {
    Ram,
    Rom,
    Device,
    /// Nothing does, or only because an address line is ignored.
    Nothing,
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
