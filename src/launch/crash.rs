//! Telling that the Amiga has crashed.

use crate::machine::Machine;

/// A state that the Amiga's program does not come back from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Crash {
    /// A double fault.
    #[error("the CPU has halted, on an address error while it was handling another")]
    Halt,
}

impl Crash {
    /// The crash that the machine is in, if any.
    pub fn of(machine: &Machine) -> Option<Self> {
        machine.is_halted().then_some(Self::Halt)
    }
}
