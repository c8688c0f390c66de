//! Exceptions: traps, interrupts, tracing, address errors and reset.
//!
//! For each, the 68000 enters supervisor mode, stops tracing, stacks the program counter and the
//! old status register, and jumps through a vector in the first kilobyte. An address error stacks
//! four more words that describe the access. If it meets another address error on the way to its
//! handler, the processor halts.
//!
//! Address errors are as Toni Wilen's CPU tester finds them on a real 68000. MAME's model of the
//! microcode, from which the SingleStepTests vectors come, differs in five ways:
//!
//! | At an odd address | A real 68000 | MAME |
//! |---|---|---|
//! | A word through `(An)+`; `CMPM`'s source | Leaves An | Adds 2 |
//! | `JSR` with a displacement | Stacks its own address + 2 | + 4 |
//! | `DBcc` | Stacks the target + 2 | Its own address + 4 |
//! | An indexed `MOVEM` from memory | Stacks its own address + 4 | + 8 |
//! | `MOVE.W` to `-(An)`, before an opcode that is refused | Says "not an instruction" | Does not |
//!
//! The later processors stack other [frames](super::frames).
//!
//! Between two instructions a trace comes before an interrupt. Its handler has then not run a
//! single instruction, so the interrupt is in fact served first.

use super::Model;
use super::bus::Bus;
use super::cache::Cache;
use super::encoding::Opcode;
use super::fpu::Fpu;
use super::opcodes;
use super::sequencer::{Aborted, Outcome, Place, Sequencer, join};
use super::state::{Activity, Mmu, NON_MASKABLE, Registers, SP};
use super::trail::Trail;

/// The number of an exception vector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Vector(pub u8);

impl Vector {
    const RESET_SP: Self = Self(0);
    const RESET_PC: Self = Self(1);
    pub const ADDRESS_ERROR: Self = Self(3);
    pub const ILLEGAL_INSTRUCTION: Self = Self(4);
    pub const ZERO_DIVIDE: Self = Self(5);
    pub const CHK: Self = Self(6);
    pub const TRAPV: Self = Self(7);
    pub const PRIVILEGE_VIOLATION: Self = Self(8);
    pub const TRACE: Self = Self(9);
    pub const LINE_A: Self = Self(10);
    pub const LINE_F: Self = Self(11);
    pub const FORMAT_ERROR: Self = Self(14);
    pub const TRAP_0: Self = Self(32);
    pub const UNORDERED: Self = Self(48);
    pub const MMU_CONFIGURATION: Self = Self(56);

    /// Its place in the table of vectors.
    pub fn offset(self) -> u32 {
        4 * u32::from(self.0)
    }

    /// Whether it is taken as a part of an instruction, not between two.
    fn belongs_to_instruction(self) -> bool {
        matches!(self.0, 5..=7 | 32..=47)
    }
}

/// An exception that an instruction has caused, as a crash report wants it.
#[derive(Clone, Debug)]
pub struct Exception {
    /// The number of its vector.
    pub vector: u8,
    /// As the instruction has left them, but with its own address.
    pub registers: Registers,
    /// The odd address of an address error.
    pub address: Option<u32>,
    /// How the processor got there.
    pub trail: Trail,
}

impl Exception {
    /// Whether user mode tried what only the supervisor may do.
    pub fn is_privilege_violation(&self) -> bool {
        Vector(self.vector) == Vector::PRIVILEGE_VIOLATION
    }
}

/// A word access to an odd address.
#[derive(Clone, Copy)]
pub struct Fault {
    pub address: u32,
    /// The word, if it was a write.
    pub written: Option<u16>,
    pub in_program: bool,
    in_instruction: bool,
    pub stacked_pc: u32,
    /// Whether it is the instruction stream that was to be read.
    pub is_fetch: bool,
}

impl Fault {
    #[inline(always)]
    pub fn fetch(address: u32, stacked_pc: u32) -> Self {
        Self {
            address,
            written: None,
            in_program: true,
            in_instruction: true,
            stacked_pc,
            is_fetch: true,
        }
    }

    /// The first word of the frame. The opcode shows through the bits that have no meaning.
    fn status_word(self, opcode: u16, supervisor: bool) -> u16 {
        let function_code = u16::from(supervisor) << 2 | if self.in_program { 2 } else { 1 };
        let is_read = u16::from(self.written.is_none());
        opcode & !0x1F | is_read << 4 | u16::from(!self.in_instruction) << 3 | function_code
    }
}

/// The length of `STOP`, which waits with the program counter on its opcode.
const STOP_BYTES: u32 = 4;

impl<B: Bus> Sequencer<'_, B> {
    pub fn reset(mut self) {
        self.enter_supervisor_mode();
        self.set_master(false);
        self.interrupt_mask = NON_MASKABLE;
        (self.vbr, self.cache, self.mmu) = (0, Cache::new(self.model), Mmu::default());
        self.fpu.iter_mut().for_each(|fpu| **fpu = Fpu::new(fpu.model));
        self.idle(14);
        let stack = self.read_vector(Vector::RESET_SP, true);
        self.set_a(SP, stack);
        let start = self.read_vector(Vector::RESET_PC, true);
        self.start_or_halt(start);
    }

    /// Deals with whatever is due between two instructions. Returns whether the next may run.
    #[cold]
    pub fn attend(mut self, level: u8) -> bool {
        let resume_at = match self.activity {
            Activity::Running => self.pc,
            Activity::Stopping | Activity::Stopped => self.pc.wrapping_add(STOP_BYTES),
            Activity::Halted => {
                self.bus.sleep();
                return false;
            }
        };
        if self.owes_trace() {
            self.refuse(Vector::TRACE, resume_at);
            return false;
        }
        self.watches_flow = false;
        if self.activity == Activity::Stopping {
            self.look_around_in_stop(resume_at);
            return false;
        }

        let is_accepted = self.accepts(level);
        self.non_maskable_seen = level == NON_MASKABLE;
        if is_accepted {
            let _ = self.interrupt(level, resume_at);
            return false;
        }
        if self.activity == Activity::Stopped {
            self.bus.sleep();
            return false;
        }
        if let Some(looped) = self.looped
            && self.step_in_loop(looped)
        {
            return false;
        }
        self.trace_pending = self.trace;
        (self.watches_flow, self.jumped) = (self.trace_flow, false);
        self.update_attention_level();
        true
    }

    /// The second round of `STOP`, the first under its new status register.
    ///
    /// So it lasts at least eight clocks, and one that leaves supervisor mode violates its own
    /// privilege. Both were measured by Toni Wilen.
    fn look_around_in_stop(mut self, resume_at: u32) {
        if self.supervisor {
            self.bus.sample_interrupts();
            self.idle(4);
            self.set_activity(Activity::Stopped);
        } else {
            self.refuse(Vector::PRIVILEGE_VIOLATION, resume_at);
        }
    }

    /// Takes an exception in place of an instruction, which is therefore not traced.
    #[cold]
    pub fn refuse(mut self, vector: Vector, stacked_pc: u32) -> Aborted {
        (self.trace_pending, self.watches_flow) = (false, false);
        self.idle(4);
        let _ = self.trap(vector, stacked_pc);
        Aborted
    }

    /// Takes an exception that an instruction raises as its result.
    pub fn trap(mut self, vector: Vector, stacked_pc: u32) -> Outcome {
        if vector != Vector::TRACE {
            self.tell_of(vector, None);
        }
        // On the 68040 no trace follows a trap.
        if self.is_68040() {
            (self.trace_pending, self.watches_flow) = (false, false);
        }
        let sr = self.enter_supervisor_mode();
        self.stack_and_vector(vector, sr, stacked_pc)
    }

    /// Shows the bus an exception that is about to be taken.
    pub fn tell_of(&mut self, vector: Vector, address: Option<u32>) {
        let registers = Registers { pc: self.instruction_pc, ..self.registers() };
        let trail = self.trail;
        self.bus.note_exception(Exception { vector: vector.0, registers, address, trail });
    }

    /// The part of an exception that follows the change to supervisor mode.
    pub fn stack_and_vector(&mut self, vector: Vector, sr: u16, stacked_pc: u32) -> Outcome {
        if self.model != Model::M68000 {
            return self.formatted_trap(vector, sr, stacked_pc);
        }
        self.begin_frame(stacked_pc)?;
        self.finish_frame(sr, stacked_pc);
        self.jump_through(vector)
    }

    /// The acknowledge cycle comes in the midst of stacking.
    fn interrupt(mut self, level: u8, stacked_pc: u32) -> Outcome {
        if self.model != Model::M68000 {
            return self.formatted_interrupt(level, stacked_pc);
        }
        let sr = self.enter_supervisor_mode();
        self.interrupt_mask = level.min(NON_MASKABLE);
        self.update_attention_level();
        self.idle(6);
        self.begin_frame(stacked_pc)?;
        let vector = Vector(self.bus.acknowledge_interrupt(level));
        // The number takes the opcode's place, as the frame of an odd vector shows.
        self.ir = vector.0.into();
        self.idle(4);
        self.finish_frame(sr, stacked_pc);
        self.jump_through(vector)
    }

    #[cold]
    pub fn misaligned(self, place: Place, written: Option<u16>) -> Aborted {
        let Place { address, in_program, pc_lead } = place;
        let stacked_pc = self.pc.wrapping_add(pc_lead);
        self.address_error(Fault {
            address,
            written,
            in_program,
            in_instruction: true,
            stacked_pc,
            is_fetch: false,
        })
    }

    /// The same for a write that follows the last prefetch, when the processor has already seen
    /// whether the next opcode is an instruction.
    #[cold]
    pub fn misaligned_at_end(self, place: Place, written: u16) -> Aborted {
        let is_refused = opcodes::is_refused(Opcode(self.ir), self.supervisor);
        let fault = Fault {
            address: place.address,
            written: Some(written),
            in_program: false,
            is_fetch: false,
            in_instruction: !is_refused,
            stacked_pc: self.pc.wrapping_add(place.pc_lead),
        };
        self.address_error(fault)
    }

    #[cold]
    pub fn address_error(mut self, fault: Fault) -> Aborted {
        self.tell_of(Vector::ADDRESS_ERROR, Some(fault.address));
        if self.model != Model::M68000 {
            return self.formatted_address_error(fault);
        }
        let space = self.space(fault.in_program);
        self.bus.abort_cycle(fault.address, fault.written, space);
        self.idle(8);
        self.trace_pending = false;
        let sr = self.enter_supervisor_mode();
        if self.a(SP) & 1 != 0 {
            self.set_activity(Activity::Halted);
            return Aborted;
        }

        self.stack_word(2, fault.stacked_pc as u16);
        self.finish_frame(sr, fault.stacked_pc);
        self.stack_word(2, self.ir);
        self.stack_word(4, fault.address as u16);
        self.stack_word(8, fault.status_word(self.ir, space.supervisor));
        self.stack_word(6, (fault.address >> 16) as u16);
        self.lower_stack(8);

        let handler = self.read_vector(Vector::ADDRESS_ERROR, false);
        self.start_or_halt(handler);
        Aborted
    }

    /// Returns the status register as it was.
    pub fn enter_supervisor_mode(&mut self) -> u16 {
        let sr = self.sr();
        (self.trace, self.trace_flow, self.looped) = (false, false, None);
        self.set_supervisor(true);
        self.set_activity(Activity::Running);
        sr
    }

    /// Stacks the low half of the program counter. An odd stack is a double fault.
    fn begin_frame(&mut self, stacked_pc: u32) -> Outcome {
        let place = Place::data(self.a(SP).wrapping_sub(2), 0);
        if place.is_odd() {
            return Err(self.reborrow().misaligned(place, Some(stacked_pc as u16)));
        }
        self.stack_word(2, stacked_pc as u16);
        Ok(())
    }

    /// Stacks the status register, and only then the high half of the program counter above it.
    fn finish_frame(&mut self, sr: u16, stacked_pc: u32) {
        self.stack_word(6, sr);
        self.stack_word(4, (stacked_pc >> 16) as u16);
        self.lower_stack(6);
    }

    fn stack_word(&mut self, below_sp: u32, value: u16) {
        self.bus.write_word(self.a(SP).wrapping_sub(below_sp), value, self.space(false));
    }

    fn lower_stack(&mut self, bytes: u32) {
        let top = self.a(SP).wrapping_sub(bytes);
        self.set_a(SP, top);
    }

    fn read_vector(&mut self, vector: Vector, in_program: bool) -> u32 {
        let space = self.space(in_program);
        if B::WIDE {
            return self.bus.read_sized(vector.offset(), 4, space);
        }
        let high = self.bus.read_word(vector.offset(), space);
        join(high, self.bus.read_word(vector.offset() + 2, space))
    }

    fn jump_through(&mut self, vector: Vector) -> Outcome {
        let handler = self.read_vector(vector, false);
        if handler & 1 != 0 {
            let in_instruction = vector.belongs_to_instruction();
            let fault = Fault { in_instruction, ..Fault::fetch(handler, vector.offset()) };
            return Err(self.reborrow().address_error(fault));
        }
        self.start_at(handler);
        Ok(())
    }

    fn start_or_halt(&mut self, handler: u32) {
        self.trace_pending = false;
        if handler & 1 == 0 {
            self.set_activity(Activity::Running);
            self.start_at(handler);
        } else {
            self.set_activity(Activity::Halted);
        }
    }

    fn start_at(&mut self, handler: u32) {
        self.move_pc(handler);
        self.irc = self.fetch(handler);
        self.idle(2);
        self.prefetch();
    }
}
