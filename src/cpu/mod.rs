//! The 68000, exact to the bus cycle. It knows nothing of the Amiga.
//!
//! The processor drives: an instruction calls the [`Bus`] for each of its accesses and pauses, in
//! the order of the real chip's microcode, and the bus keeps the time.
//!
//! | File | Its job |
//! |---|---|
//! | `state` | Registers and flags, as plain data |
//! | `opcodes` | The one list of instructions, behind both the dispatch table and the disassembler |
//! | `encoding` | The fields of an opcode, and what a row of that list means |
//! | `instructions/` | What each instruction does |
//! | `alu` | The arithmetic, and the flags that it sets |
//! | `operand` | Sizes and addressing modes |
//! | `sequencer` | The prefetch queue, and accesses to memory and the stack |
//! | `exceptions` | Traps, interrupts, address errors and reset |

mod alu;
mod bus;
mod disassembler;
mod encoding;
mod exceptions;
mod instructions;
mod opcodes;
mod operand;
mod sequencer;
mod state;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use bus::{Bus, Space};
pub use disassembler::{Disassembly, disassemble};
pub use state::Registers;

use encoding::Opcode;
use opcodes::DispatchTable;
use sequencer::Sequencer;
use state::{Activity, State};

/// A 68000 that is wired to a bus of type `B`.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Cpu<B: Bus> {
    state: State,
    #[serde(skip, default = "opcodes::dispatch_table")]
    table: DispatchTable<B>,
}

impl<B: Bus> Cpu<B> {
    /// A processor that has power but stays halted until it is [reset](Self::reset).
    pub fn new() -> Self {
        Self { state: State::default(), table: opcodes::dispatch_table() }
    }

    /// Reads the stack pointer and the program counter from address 0, and fills the prefetch queue.
    pub fn reset(&mut self, bus: &mut B) {
        Sequencer::new(&mut self.state, bus).reset();
    }

    /// Runs one instruction, enters one exception, or sleeps once if stopped or halted.
    #[inline]
    pub fn step(&mut self, bus: &mut B) {
        let level = bus.interrupt_level();
        if level >= self.state.attention_level
            && !Sequencer::new(&mut self.state, bus).attend(level)
        {
            return;
        }
        let opcode = self.state.ir;
        let handler = self.table[usize::from(opcode)];
        // An instruction that was aborted has already entered its exception.
        let _ = handler(Sequencer::new(&mut self.state, bus), Opcode(opcode));
    }

    /// Whether a double fault has stopped the processor until the next reset.
    pub fn is_halted(&self) -> bool {
        self.state.activity == Activity::Halted
    }

    /// Whether the processor waits in `STOP` for an interrupt.
    pub fn is_stopped(&self) -> bool {
        matches!(self.state.activity, Activity::Stopping | Activity::Stopped)
    }

    /// The address of the instruction that runs next, or of the `STOP` that is waiting.
    pub fn pc(&self) -> u32 {
        self.state.pc
    }

    /// The registers between two instructions.
    pub fn registers(&self) -> Registers {
        self.state.registers()
    }

    /// Replaces the registers, and lets the processor run on from them. `pc` is made even.
    pub fn set_registers(&mut self, registers: &Registers) {
        self.state = State::running_from(registers);
    }
}

impl<B: Bus> Default for Cpu<B> {
    fn default() -> Self {
        Self::new()
    }
}

impl<B: Bus> Clone for Cpu<B> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), table: self.table.clone() }
    }
}
