//! Exceptions from the 68010 on.
//!
//! Their vectors are wherever `VBR` points, and their frames have a fourth word that gives the
//! vector and the *format*, so that `RTE` knows how much more there is.
//!
//! | Format | Words | For |
//! |---|---|---|
//! | 0 | 4 | Most exceptions |
//! | 1 | 4 | From the 68020: left on the interrupt stack by an interrupt that came in on the master stack |
//! | 2 | 6 | From the 68020: traces, and traps that are an instruction's result; adds its address. 68040: address errors. |
//! | 3, 9 | 6, 10 | An exception of the FPU in a store, on the 68040 and before it |
//! | 7 | 30 | 68040: bus errors, which an Amiga does not have |
//! | 8 | 29 | 68010: address errors |
//! | A, B | 16, 46 | 68020, 68030: address errors, which only an odd program counter can cause |
//!
//! The long frames hold the microcode's state, which is not emulated: apart from the access that
//! failed they are filled with zeros, and returning from one goes to the stacked program counter.

use super::Model;
use super::bus::Bus;
use super::exceptions::{Fault, Vector};
use super::operand::{Long, Word};
use super::sequencer::{Aborted, Outcome, Place, Sequencer};
use super::state::{Activity, NON_MASKABLE, SP, SR_SUPERVISOR};

const THROWAWAY: u16 = 1;
const WITH_ADDRESS: u16 = 2;

/// In the 68010's special status word.
const INSTRUCTION_READ: u16 = 0x2100;
const DATA_READ: u16 = 0x1100;

const JSR_ABSOLUTE_LONG: u16 = 0x4EB9;
const MOVES: std::ops::Range<u16> = 0x0E00..0x0EC0;

/// The words in a frame of some format, if the processor has such frames.
fn frame_words(format: u16, model: Model) -> Option<u32> {
    use Model::*;
    match (format, model) {
        (0, _) | (THROWAWAY, M68020 | M68030 | M68040) => Some(4),
        (WITH_ADDRESS, M68020 | M68030 | M68040) | (3, M68040) => Some(6),
        (7, M68040) => Some(30),
        (8, M68010) => Some(29),
        (9, M68020 | M68030) => Some(10),
        (0xA, M68020 | M68030) => Some(16),
        (0xB, M68020 | M68030) => Some(46),
        _ => None,
    }
}

impl<B: Bus> Sequencer<'_, B> {
    /// Stacks a frame, with an `address` at some offset in it if its format has one.
    fn stack_frame(
        &mut self,
        format: u16,
        vector: Vector,
        sr: u16,
        pc: u32,
        address: Option<(i32, u32)>,
    ) -> Outcome {
        let bytes = 2 * frame_words(format, self.model).unwrap_or(4);
        let frame = Place::data(self.a(SP).wrapping_sub(bytes), 0);
        if self.faults_at(frame.address) {
            self.set_activity(Activity::Halted);
            return Err(Aborted);
        }
        self.set_a(SP, frame.address);
        if format > WITH_ADDRESS {
            (8..bytes as i32)
                .step_by(2)
                .try_for_each(|offset| self.write::<Word>(frame.offset(offset), 0))?;
        }
        if let Some((offset, address)) = address {
            self.write::<Long>(frame.offset(offset), address)?;
        }
        self.write::<Word>(frame.offset(6), u32::from(format) << 12 | vector.offset())?;
        self.write::<Long>(frame.offset(2), pc)?;
        self.write::<Word>(frame, sr.into())
    }

    fn enter_handler(&mut self, vector: Vector, stacked_pc: u32) -> Outcome {
        self.idle_wide(6);
        let handler = self.read::<Long>(Place::data(self.vbr.wrapping_add(vector.offset()), 0))?;
        if handler & 1 != 0 && vector == Vector::ADDRESS_ERROR {
            self.set_activity(Activity::Halted);
            return Err(Aborted);
        }
        if self.faults_at(handler) {
            // The 68010's buffers show the frame's last word and the vector's.
            self.irc = handler as u16;
            let fault = Fault::fetch(handler, stacked_pc);
            return Err(self.reborrow().enter_address_error(fault, vector.offset() as u16));
        }
        self.begin_jump(handler, stacked_pc)?;
        self.idle(2);
        self.prefetch();
        Ok(())
    }

    /// The part of an exception that follows the change to supervisor mode.
    pub(super) fn formatted_trap(&mut self, vector: Vector, sr: u16, stacked_pc: u32) -> Outcome {
        let has_address = B::WIDE
            && matches!(
                vector,
                Vector::ZERO_DIVIDE
                    | Vector::CHK
                    | Vector::TRAPV
                    | Vector::TRACE
                    | Vector::MMU_CONFIGURATION
            );
        let address = has_address.then_some((8, self.instruction_pc));
        self.stack_frame(
            if has_address { WITH_ADDRESS } else { 0 },
            vector,
            sr,
            stacked_pc,
            address,
        )?;
        self.enter_handler(vector, stacked_pc)
    }

    /// Takes the exception that the FPU has met while it stored a number.
    pub(super) fn trap_after_store(mut self, vector: Vector, stacked_pc: u32) -> Outcome {
        self.tell_of(vector, None);
        let (sr, format) =
            (self.enter_supervisor_mode(), if self.model == Model::M68040 { 3 } else { 9 });
        self.stack_frame(format, vector, sr, stacked_pc, Some((8, self.instruction_pc)))?;
        self.enter_handler(vector, stacked_pc)
    }

    pub(super) fn formatted_interrupt(mut self, level: u8, stacked_pc: u32) -> Outcome {
        let sr = self.enter_supervisor_mode();
        self.interrupt_mask = level.min(NON_MASKABLE);
        self.update_attention_level();
        self.idle(8);
        let vector = Vector(self.bus.acknowledge_interrupt(level));
        self.stack_frame(0, vector, sr, stacked_pc, None)?;
        if self.master {
            self.set_master(false);
            self.stack_frame(THROWAWAY, vector, sr | SR_SUPERVISOR, stacked_pc, None)?;
        }
        self.enter_handler(vector, stacked_pc)
    }

    pub(super) fn formatted_address_error(self, fault: Fault) -> Aborted {
        let output = fault.written.unwrap_or(self.last_written);
        self.enter_address_error(fault, output)
    }

    fn enter_address_error(mut self, fault: Fault, output: u16) -> Aborted {
        let Fault { address, stacked_pc, .. } = fault;
        let space = self.space(fault.in_program);
        self.trace_pending = false;
        self.watches_flow = false;
        let sr = self.enter_supervisor_mode();
        let (format, place) = match self.model {
            Model::M68040 => (WITH_ADDRESS, (8, address & !1)),
            Model::M68010 => (8, (0x0A, address)),
            _ => (0xB, (0x24, address)),
        };
        let mut stacked =
            self.stack_frame(format, Vector::ADDRESS_ERROR, sr, stacked_pc, Some(place));
        if stacked.is_ok() && self.is_68010() {
            let function_code =
                u16::from(space.supervisor) << 2 | if space.program { 2 } else { 1 };
            let (kind, input) = match fault.written {
                Some(_) => (0, self.irc),
                None if fault.is_fetch => (INSTRUCTION_READ, self.irc),
                None => (DATA_READ, self.bus.read_word(address & !1, space)),
            };
            let frame = Place::data(self.a(SP), 0);
            // For two instructions cputest finds another word in the instruction buffer.
            let queued = match self.ir {
                JSR_ABSOLUTE_LONG if fault.is_fetch => self.bus.read_word(address & !1, space),
                opcode if MOVES.contains(&opcode) && fault.written.is_some() => {
                    self.bus.read_word(self.instruction_pc.wrapping_add(2), space)
                }
                _ => self.irc,
            };
            let words =
                [(0x08, kind | function_code), (0x10, output), (0x14, input), (0x18, queued)];
            stacked = words
                .into_iter()
                .try_for_each(|(at, word)| self.write::<Word>(frame.offset(at), word.into()));
        }
        let _ = stacked.and_then(|()| self.enter_handler(Vector::ADDRESS_ERROR, stacked_pc));
        Aborted
    }

    /// `RTE`. A throwaway frame only says on which stack the real one is.
    pub(super) fn formatted_return(mut self) -> Outcome {
        let frame = Place::data(self.a(SP), 2);
        let sr = self.read::<Word>(frame)? as u16;
        let target = self.read::<Long>(frame.offset(2))?;
        let format = self.read::<Word>(frame.offset(6))? as u16 >> 12;
        let Some(words) = frame_words(format, self.model) else {
            let instruction = self.pc;
            return Err(self.refuse(Vector::FORMAT_ERROR, instruction));
        };
        self.set_a(SP, frame.address.wrapping_add(2 * words));
        self.set_sr(sr);
        // Running the instruction again keeps a chain of throwaway frames from hanging the host.
        self.jump(
            if format == THROWAWAY { self.pc } else { target },
            self.or_own_pc(self.next_pc()),
        )
    }
}
