//! What each instruction does, grouped as in Motorola's Programmer's Reference Manual.
//!
//! A body lists its instruction's bus cycles and pauses in their real order. Its type parameters
//! are the operation `O`, the size `S` and the addressing mode `M`, which `opcodes` fills in.

pub mod arithmetic;
pub mod bit_fields;
pub mod bits;
pub mod control;
pub mod flow;
pub mod movement;
pub mod multiply;
pub mod system;
pub mod wide;

/// The vocabulary that all bodies share.
mod prelude {
    pub use crate::cpu::Model;
    pub use crate::cpu::alu::Operation;
    pub use crate::cpu::bus::Bus;
    pub use crate::cpu::encoding::Opcode;
    pub use crate::cpu::exceptions::Vector;
    pub use crate::cpu::operand::{Addressing, Byte, Long, Mode, Size, Word, displace};
    pub use crate::cpu::sequencer::{Outcome, Place, Sequencer, join};
    pub use crate::cpu::state::{Flags, SP};
}
