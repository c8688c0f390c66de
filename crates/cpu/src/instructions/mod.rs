//! What each instruction does, grouped as in Motorola's Programmer's Reference Manual.
//!
//! A body lists its instruction's bus cycles and pauses in their real order. Its type parameters
//! are the operation `O`, the size `S` and the addressing mode `M`, which `opcodes` fills in.

pub mod arithmetic;
pub mod bit_fields;
pub mod bits;
pub mod control;
pub mod flow;
pub mod memory_management;
pub mod movement;
pub mod multiply;
pub mod system;
pub mod wide;

/// The vocabulary that all bodies share.
mod prelude {
    pub use crate::Model;
    pub use crate::alu::Operation;
    pub use crate::bus::Bus;
    pub use crate::encoding::Opcode;
    pub use crate::exceptions::Vector;
    pub use crate::operand::{Addressing, Byte, Long, Mode, Size, Word, displace};
    pub use crate::sequencer::{Outcome, Place, Sequencer, join};
    pub use crate::state::{Flags, SP};
}
