//! The status register, privileged instructions and traps.
//!
//! A write to the status register may change the address space from which the program is read, so
//! the instructions that make one fetch the whole prefetch queue again. They do so even when they
//! write only the condition codes. Size `Byte` stands for CCR here, and `Word` for SR.

use super::prelude::*;
use crate::alu::Compare;
use crate::state::Activity;

#[inline(always)]
pub fn require_supervisor(cpu: &mut Sequencer<impl Bus>) -> Outcome {
    if cpu.supervisor { Ok(()) } else { refuse(cpu.reborrow(), Vector::PRIVILEGE_VIOLATION) }
}

fn refuse(cpu: Sequencer<impl Bus>, vector: Vector) -> Outcome {
    let instruction = cpu.pc;
    Err(cpu.refuse(vector, instruction))
}

fn write_status<S: Size>(mut cpu: Sequencer<impl Bus>, value: u32, clocks: u32) -> Outcome {
    cpu.idle(clocks);
    if S::IS_BYTE {
        cpu.flags = Flags::from_bits(value as u16);
    } else {
        cpu.set_sr(value as u16);
    }
    cpu.jump(cpu.next_pc(), cpu.next_pc())
}

/// `ANDI`, `ORI`, `EORI` to CCR or SR
pub fn change_status<O: Operation, S: Size>(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    if !S::IS_BYTE {
        require_supervisor(&mut cpu)?;
    }
    let source = cpu.immediate::<S>();
    let value = O::apply::<S>(&mut Flags::default(), cpu.sr().into(), source);
    let clocks = if cpu.is_68010() { 4 } else { 8 };
    write_status::<S>(cpu, value, clocks)
}

/// `MOVE` to CCR or SR. Both read a word.
pub fn move_to_status<S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    if !S::IS_BYTE {
        require_supervisor(&mut cpu)?;
    }
    let value = cpu.operand::<Word, M>(opcode.y())?;
    write_status::<S>(cpu, value, 4)
}

/// `MOVE SR,<ea>`, which only the 68000 allows in user mode.
pub fn move_from_status<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    if cpu.model != Model::M68000 {
        require_supervisor(&mut cpu)?;
    }
    let sr = cpu.sr();
    cpu.overwrite::<Word, M>(opcode.y(), 2, |_| sr.into())
}

/// `MOVE An,USP`
pub fn move_to_user_stack(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    require_supervisor(&mut cpu)?;
    cpu.synchronise();
    cpu.other_sp = cpu.a(opcode.y());
    cpu.idle_68010(2);
    cpu.prefetch();
    Ok(())
}

/// `MOVE USP,An`
pub fn move_from_user_stack(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    require_supervisor(&mut cpu)?;
    let user_stack = cpu.other_sp;
    cpu.set_a(opcode.y(), user_stack);
    cpu.idle_68010(2);
    cpu.prefetch();
    Ok(())
}

/// `RTE`
pub fn return_from_exception(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    require_supervisor(&mut cpu)?;
    if cpu.model != Model::M68000 {
        return cpu.formatted_return();
    }
    let sr = cpu.pop::<Word>()?;
    let target = cpu.pop::<Long>()?;
    cpu.set_sr(sr as u16);
    cpu.jump(target, cpu.next_pc())
}

/// `RESET` holds the reset line of the other chips for 124 clocks, or on the 68020 for 512.
pub fn reset(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    require_supervisor(&mut cpu)?;
    cpu.idle_either(4, 2);
    cpu.bus.reset_devices();
    cpu.idle(124);
    cpu.idle_wide(516);
    cpu.prefetch();
    Ok(())
}

/// `STOP` runs no bus cycle: its operand is in the queue already, and only an exception ends it.
pub fn stop(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    require_supervisor(&mut cpu)?;
    let sr = cpu.irc;
    cpu.set_sr(sr);
    cpu.set_activity(Activity::Stopping);
    cpu.idle(4);
    Ok(())
}

/// `TRAP`
pub fn trap(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    cpu.idle(4);
    let next = cpu.next_pc();
    cpu.trap(Vector(Vector::TRAP_0.0 + opcode.trap_number()), next)
}

/// `TRAPV` prefetches in either case; if it traps, already as the supervisor.
pub fn trap_on_overflow(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    if !cpu.flags.v {
        cpu.prefetch();
        return Ok(());
    }
    if cpu.is_68040() {
        let next = cpu.next_pc();
        return cpu.trap(Vector::TRAPV, next);
    }
    cpu.tell_of(Vector::TRAPV, None);
    let sr = cpu.enter_supervisor_mode();
    cpu.next_word();
    cpu.stack_and_vector(Vector::TRAPV, sr, cpu.pc)
}

/// `CHK` tests the upper bound first. The sign test costs two clocks more, unless the comparison
/// with the bound has overflowed and so sent the microcode to the trap already.
pub fn check_bounds<S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let bound = cpu.operand::<S, M>(opcode.y())?;
    let value = cpu.d(opcode.x());
    if cpu.is_wide() {
        if cpu.check_against::<S>(value, bound) {
            let next = cpu.next_pc();
            return cpu.trap(Vector::CHK, next);
        }
        cpu.prefetch();
        return Ok(());
    }
    let mut comparison = Flags::default();
    Compare::apply::<S>(&mut comparison, bound, value);
    cpu.flags.test::<S>(value);
    let fails_at_once = comparison.n || comparison.v;
    if !fails_at_once && !cpu.flags.n {
        cpu.idle_either(6, 4);
        cpu.prefetch();
        return Ok(());
    }
    cpu.idle(if fails_at_once { 8 } else { 10 });
    let next = cpu.next_pc();
    cpu.trap(Vector::CHK, next)
}

/// `ILLEGAL`, and every word that is no instruction. Lines A and F have vectors of their own.
pub fn illegal(cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let vector = match opcode.0 >> 12 {
        0xA => Vector::LINE_A,
        0xF => Vector::LINE_F,
        _ => Vector::ILLEGAL_INSTRUCTION,
    };
    refuse(cpu, vector)
}
