//! How long the 68020 takes, from the "cache case" of the tables in its User's Manual.
//!
//! The manual counts three clocks for each bus cycle. Here the bus charges what a cycle really
//! takes, so the figures below are the manual's less the cycles: a read holds the processor up for
//! two of its three clocks, and a write is posted and holds up only the next access. What is left
//! is split into finding the operands, before they are read, and the operation, before the result
//! is written. That order and the overlaps were checked against loops timed on a real A1200.
//!
//! Where the time depends on more than the opcode, the instruction's body adds the rest.

use super::encoding::{Opcode, Operand, Row, Width};
use super::operand::Mode;

/// Clocks before an instruction's first access, and before its last prefetch.
#[derive(Clone, Copy, Default)]
pub struct Clocks {
    pub operands: u8,
    pub operation: u8,
}

/// The manual's "fetch effective address".
fn fetch(mode: Mode, is_long: bool) -> u8 {
    match mode {
        Mode::DataRegister | Mode::AddressRegister => 0,
        Mode::Predecrement | Mode::Displaced | Mode::PcDisplaced => 3,
        Mode::Indexed | Mode::PcIndexed => 5,
        Mode::Immediate if is_long => 4,
        _ => 2,
    }
}

/// Its "calculate effective address".
fn calculate(mode: Mode) -> u8 {
    match mode {
        Mode::DataRegister | Mode::AddressRegister => 0,
        Mode::AbsoluteLong | Mode::Indexed | Mode::PcIndexed => 4,
        _ => 2,
    }
}

/// Its "jump effective address".
fn jump(mode: Mode) -> u8 {
    match mode {
        Mode::Displaced | Mode::PcDisplaced => 4,
        Mode::Indexed | Mode::PcIndexed => 6,
        _ => 2,
    }
}

/// The rest of a `MOVE`, which can find its destination while it reads its source.
fn move_to(destination: Mode, from_memory: bool) -> u8 {
    match (destination, from_memory) {
        (Mode::DataRegister, _) => 2,
        (Mode::Indexed, _) => 4 - u8::from(from_memory),
        (Mode::AbsoluteLong, _) => 3 - u8::from(from_memory),
        (_, true) => 0,
        (Mode::Predecrement | Mode::Displaced, false) => 2,
        (_, false) => 1,
    }
}

/// An instruction's column in the list of opcodes: how it finds its operand, and the clocks of its
/// operation on a register and on memory.
#[derive(Clone, Copy)]
pub enum Timing {
    /// It has no effective address.
    Plain(u8),
    /// It fetches the operand.
    Fetch(u8, u8),
    /// It only calculates the address.
    Address(u8, u8),
    Jump(u8, u8),
    /// Finding the operand is a part of the operation.
    BitField(u8, u8),
    /// It fetches its source, and the rest depends on its destination.
    Move(),
}

impl Timing {
    pub fn clocks(self, row: &Row, opcode: Opcode) -> Clocks {
        let is_long = row.width(opcode) == Some(Width::Long);
        let mode = opcode.mode().unwrap_or(Mode::DataRegister);
        let in_memory =
            !matches!(mode, Mode::DataRegister | Mode::AddressRegister | Mode::Immediate);
        let either = |on_register, on_memory| if in_memory { on_memory } else { on_register };
        let (mut operands, operation) = match self {
            Self::Plain(clocks) => (0, clocks),
            Self::Fetch(register, memory) => (fetch(mode, is_long), either(register, memory)),
            Self::Address(register, memory) => (calculate(mode), either(register, memory)),
            Self::Jump(register, memory) => (jump(mode), either(register, memory)),
            Self::BitField(register, memory) => (0, either(register, memory)),
            Self::Move() => {
                let destination = opcode.destination_mode().unwrap_or(Mode::DataRegister);
                (fetch(mode, is_long), move_to(destination, in_memory))
            }
        };
        if let [Operand::Data, Operand::Ea] = row.operands {
            // The immediate word is taken while a simple address is worked out.
            let hidden = matches!(mode, Mode::Indirect | Mode::Predecrement | Mode::Displaced);
            operands += fetch(Mode::Immediate, is_long) - if hidden { 2 } else { 0 };
        }
        Clocks { operands, operation }
    }
}
