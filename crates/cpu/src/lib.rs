//! The 68000, exact to the bus cycle, and its successors. They know nothing of the Amiga.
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
//! | `frames` | The same on the later processors |
//! | `loop_mode` | The 68010's loops without prefetches |
//! | `cache`, `timing` | Their instruction caches, and their clocks |
//! | `undefined_flags` | What they leave in the flags that the manuals say nothing of |
//! | `fpu/` | The floating-point unit |
//! | `trail` | The last jumps, for a crash report |

mod alu;
mod bus;
mod cache;
mod disassembler;
mod encoding;
mod exceptions;
mod fpu;
mod frames;
mod instructions;
mod loop_mode;
mod opcodes;
mod operand;
mod sequencer;
mod state;
#[cfg(test)]
mod tests;
mod timing;
mod trail;
mod undefined_flags;

use std::sync::Arc;

pub use bus::{Bus, Space};
use cache::Cache;
pub use disassembler::{Disassembly, disassemble};
use encoding::Opcode;
pub use exceptions::Exception;
use fpu::Fpu;
pub use fpu::FpuModel;
use opcodes::DispatchTable;
use sequencer::Sequencer;
use serde::{Deserialize, Serialize};
use state::Activity;
pub use state::{Registers, State};

/// Which processor it is. From the 68020 on it needs a [wide](Bus::WIDE) bus, and before that one that is not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Model {
    /// The original.
    #[default]
    M68000,
    /// Adds a few instructions, other frames and a loop mode, and is a little faster.
    M68010,
    /// The 68020 or the 68EC020, which differ only in how many address lines the bus gets.
    M68020,
    /// Adds an MMU, of which only the registers are emulated.
    M68030,
    /// Has another MMU, larger caches, and an FPU of its own.
    M68040,
}

impl Model {
    /// How many of the 68020's clocks it does the work of in one of its own. It gives its pauses to
    /// the bus in the 68020's.
    pub fn pace(self) -> u32 {
        if self == Self::M68040 { 3 } else { 1 }
    }
}

/// A processor that is wired to a bus of type `B`.
#[derive(Serialize)]
#[serde(bound = "", into = "State")]
pub struct Cpu<B: Bus> {
    state: State,
    table: Arc<DispatchTable<B>>,
}

impl<B: Bus> From<State> for Cpu<B> {
    fn from(mut state: State) -> Self {
        state.update_attention_level();
        state.cache.rederive(state.model);
        Self { table: Arc::new(DispatchTable::new(state.model)), state }
    }
}

impl<B: Bus> From<Cpu<B>> for State {
    fn from(cpu: Cpu<B>) -> Self {
        cpu.state
    }
}

impl<B: Bus> Cpu<B> {
    /// A processor that has power but stays halted until it is [reset](Self::reset).
    pub fn new(model: Model) -> Self {
        debug_assert_eq!(B::WIDE, model >= Model::M68020);
        let fpu = (model == Model::M68040).then(|| Fpu::new(FpuModel::M68040).into());
        State { model, fpu, ..State::default() }.into()
    }

    /// The same with a coprocessor beside it.
    pub fn with_fpu(mut self, model: FpuModel) -> Self {
        self.state.fpu = Some(Fpu::new(model).into());
        self
    }

    /// Which floating-point unit it has.
    pub fn fpu_model(&self) -> Option<FpuModel> {
        self.state.fpu.as_ref().map(|fpu| fpu.model)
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
        self.state.instruction_pc = self.state.pc;
        if B::WIDE {
            let clocks = self.table.clocks[usize::from(opcode)];
            bus.idle(clocks.operands.into());
            self.state.clocks_due = clocks.operation;
        }
        let handler = self.table.bodies[usize::from(opcode)];
        // An instruction that was aborted has already entered its exception.
        let _ = handler(Sequencer::new(&mut self.state, bus), Opcode(opcode));
    }

    /// Whether the next step, at this interrupt level, runs the instruction at `pc`.
    pub fn is_at_instruction(&self, level: u8) -> bool {
        let state = &self.state;
        state.activity == Activity::Running && !state.owes_trace() && !state.accepts(level)
    }

    /// Whether all that it does, while the interrupt level stays this, is to [sleep](Bus::sleep).
    #[inline]
    pub fn is_asleep(&self, level: u8) -> bool {
        let state = &self.state;
        state.activity == Activity::Stopped && !state.owes_trace() && !state.accepts(level)
    }

    /// Whether its last jump was also one of the few before.
    #[inline]
    pub fn seems_to_loop(&self) -> bool {
        self.state.activity == Activity::Running && self.state.trail.repeats()
    }

    /// Whether the instruction at `pc` depends on nothing but [`Self::plain_state`] and what it
    /// reads, and changes nothing but that state and what it writes.
    pub fn is_at_plain_instruction(&self) -> bool {
        const RESET: u16 = 0x4E70;
        const STOP: u16 = 0x4E72;
        const MOVEC: [u16; 2] = [0x4E7A, 0x4E7B];
        const LINE_F: u16 = 0xF000;
        let State { ir, activity, trace, trace_flow, looped, .. } = self.state;
        activity == Activity::Running
            && looped.is_none()
            && !(trace || trace_flow || ir >= LINE_F || ir == RESET || ir == STOP)
            && !MOVEC.contains(&ir)
    }

    /// The registers, and the 68020's third stack pointer.
    pub fn plain_state(&self) -> (Registers, u32) {
        (self.registers(), self.state.spare_sp)
    }

    /// Which processor it is.
    pub fn model(&self) -> Model {
        self.state.model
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
        let (model, fpu) = (self.state.model, self.state.fpu.take());
        self.state = State { model, fpu, cache: Cache::new(model), ..State::default() };
        self.change_registers(registers);
    }

    /// The same, but the cache and the control registers stay, and so does a `STOP` at `pc`.
    pub fn change_registers(&mut self, registers: &Registers) {
        self.state.run_from(registers);
    }
}

impl<B: Bus> Clone for Cpu<B> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), table: self.table.clone() }
    }
}
