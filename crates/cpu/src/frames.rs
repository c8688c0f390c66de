//! Exceptions on the 68010 and 68020.
//!
//! Their vectors are wherever `VBR` points, and their frames have a fourth word that gives the
//! vector and the *format*, so that `RTE` knows how much more there is.
//!
//! | Format | Words | For |
//! |---|---|---|
//! | 0 | 4 | Most exceptions |
//! | 1 | 4 | 68020: left on the interrupt stack by an interrupt that came in on the master stack |
//! | 2 | 6 | 68020: traces, and traps that are an instruction's result; adds its address |
//! | 8 | 29 | 68010: address errors |
//! | A, B | 16, 46 | 68020: address errors, which only an odd program counter can cause |
//!
//! The long frames hold the microcode's state, which is not emulated: here they are filled with
//! zeros, and returning from one goes to the stacked program counter.

use super::Model;
use super::bus::Bus;
use super::exceptions::Vector;
use super::operand::{Long, Word};
use super::sequencer::{Aborted, Outcome, Place, Sequencer};
use super::state::{Activity, NON_MASKABLE, SP, SR_SUPERVISOR};

const THROWAWAY: u16 = 1;
const WITH_ADDRESS: u16 = 2;

/// The words in a frame of some format, if the processor has such frames.
fn frame_words(format: u16, model: Model) -> Option<u32> {
    match (format, model) {
        (0, _) | (THROWAWAY, Model::M68020) => Some(4),
        (WITH_ADDRESS, Model::M68020) => Some(6),
        (8, Model::M68010) => Some(29),
        (0xA, Model::M68020) => Some(16),
        (0xB, Model::M68020) => Some(46),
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

    fn enter_handler(&mut self, vector: Vector) -> Outcome {
        self.idle_wide(6);
        let handler = self.read::<Long>(Place::data(self.vbr.wrapping_add(vector.offset()), 0))?;
        if handler & 1 != 0 && vector == Vector::ADDRESS_ERROR {
            self.set_activity(Activity::Halted);
            return Err(Aborted);
        }
        self.jump(handler, self.pc)
    }

    /// The part of an exception that follows the change to supervisor mode.
    pub(super) fn formatted_trap(&mut self, vector: Vector, sr: u16, stacked_pc: u32) -> Outcome {
        let has_address = B::WIDE
            && matches!(vector, Vector::ZERO_DIVIDE | Vector::CHK | Vector::TRAPV | Vector::TRACE);
        let address = has_address.then_some((8, self.instruction_pc));
        self.stack_frame(
            if has_address { WITH_ADDRESS } else { 0 },
            vector,
            sr,
            stacked_pc,
            address,
        )?;
        self.enter_handler(vector)
    }

    pub(super) fn formatted_interrupt(mut self, level: u8, stacked_pc: u32) -> Outcome {
        let sr = self.enter_supervisor_mode();
        self.interrupt_mask = level.min(NON_MASKABLE);
        self.update_attention_level();
        self.idle(12);
        let vector = Vector(self.bus.acknowledge_interrupt(level));
        self.stack_frame(0, vector, sr, stacked_pc, None)?;
        if self.master {
            self.set_master(false);
            self.stack_frame(THROWAWAY, vector, sr | SR_SUPERVISOR, stacked_pc, None)?;
        }
        self.enter_handler(vector)
    }

    pub(super) fn formatted_address_error(mut self, address: u32, stacked_pc: u32) -> Aborted {
        self.trace_pending = false;
        let sr = self.enter_supervisor_mode();
        let (format, offset, pc) =
            if B::WIDE { (0xA, 0x10, self.instruction_pc) } else { (8, 0x0A, stacked_pc) };
        let stacked =
            self.stack_frame(format, Vector::ADDRESS_ERROR, sr, pc, Some((offset, address)));
        let _ = stacked.and_then(|()| self.enter_handler(Vector::ADDRESS_ERROR));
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
        self.jump(if format == THROWAWAY { self.pc } else { target }, self.next_pc())
    }
}
