//! The FPU's instructions that compute or decide.
//!
//! The word after the opcode is the *command*. Its top three bits say what kind it is; then come a
//! source register or a format, a destination register, and the operation.
//!
//! An enabled exception is not taken by the instruction that causes it, but before the next one that
//! computes or decides. Only a store takes its own at once. The processor waits for each
//! instruction, where a real one could go on beside it.

use super::formats::{Extended, Number, Precision};
use super::moves::{self, Format};
use super::operations::Operation;
use super::rounding::{BSUN, DZ, OPERR, SNAN};
use crate::bus::Bus;
use crate::encoding::Opcode;
use crate::exceptions::Vector;
use crate::operand::{Byte, Mode, Size, Word, displace};
use crate::sequencer::{Outcome, Place, Sequencer};

/// Any instruction with a command word.
pub fn general(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let is_68040 = cpu.require_fpu()?.is_68040();
    let command = cpu.irc;
    match command >> 13 {
        0..=2 if command >> 10 == 0b010_111 => load_constant(&mut cpu, command),
        0..=2 => match Operation::decode(command, is_68040) {
            Some(operation) => compute(&mut cpu, opcode, command, operation),
            None => Err(cpu.refuse_line_f()),
        },
        3 => moves::store(&mut cpu, opcode, command),
        4 | 5 => moves::move_control_registers(&mut cpu, opcode, command),
        _ => moves::move_data_registers(&mut cpu, opcode, command),
    }?;
    cpu.prefetch();
    Ok(())
}

/// `FMOVECR`
fn load_constant(cpu: &mut Sequencer<impl Bus>, command: u16) -> Outcome {
    if command & 0x40 != 0 {
        return Err(cpu.refuse_line_f());
    }
    let mut rounding = cpu.begin_arithmetic()?;
    let result = rounding.constant(command & 0x3F);
    let fpu = cpu.require_fpu()?;
    fpu.data[usize::from(command >> 7 & 7)] = result.into();
    fpu.set_conditions(result);
    fpu.end(rounding.exceptions);
    cpu.wait_for_fpu([32, 100])
}

fn compute(
    cpu: &mut Sequencer<impl Bus>,
    opcode: Opcode,
    command: u16,
    (operation, precision): (Operation, Option<Precision>),
) -> Outcome {
    let format = (command & 0x4000 != 0).then(|| Format::of(command));
    let mut rounding = cpu.begin_arithmetic()?;
    let mode = format.map(|format| moves::source_mode(cpu, opcode, format)).transpose()?;
    rounding.precision = precision.unwrap_or(rounding.precision);
    let source = match format.zip(mode) {
        Some((format, mode)) => moves::load(cpu, (mode, opcode.y()), format, &mut rounding)?,
        None => cpu.require_fpu()?.data[usize::from(command >> 10 & 7)].into(),
    };

    let (fpu, register) = (cpu.require_fpu()?, usize::from(command >> 7 & 7));
    let cosine = (operation == Operation::SineAndCosine)
        .then(|| rounding.operate(Operation::Cosine, source, source).0);
    let (result, quotient) = rounding.operate(operation, fpu.data[register].into(), source);
    fpu.set_conditions(match result {
        Number::Nan(_) if operation == Operation::Compare && !fpu.is_68040() => {
            Extended::NAN.into()
        }
        _ => result,
    });
    quotient.inspect(|byte| fpu.set_quotient(*byte));
    let is_withheld = rounding.exceptions & fpu.enabled() & (SNAN | OPERR | DZ) != 0;
    if !(is_withheld || matches!(operation, Operation::Compare | Operation::Test)) {
        cosine.inspect(|cosine| fpu.data[usize::from(command & 7)] = (*cosine).into());
        fpu.data[register] = rounding.to_register(result);
    }
    fpu.end(rounding.exceptions);
    cpu.wait_for_fpu(operation.clocks())
}

/// Whether a predicate holds. Those from 16 on expect the last result to be a number.
fn decide(cpu: &mut Sequencer<impl Bus>, predicate: u16) -> Outcome<bool> {
    cpu.take_pending_fpu_exception()?;
    let address = cpu.instruction_pc;
    let fpu = cpu.require_fpu()?;
    let holds = fpu.satisfies(predicate);
    if predicate & 16 != 0 && fpu.is_unordered() {
        fpu.accrue(BSUN);
        if fpu.enabled() & BSUN != 0 {
            fpu.instruction_address = address;
            return Err(cpu.reborrow().refuse(Vector::UNORDERED, address));
        }
    }
    cpu.wait_for_fpu([18, 3]).map(|()| holds)
}

/// `FBcc`, `FNOP`
pub fn branch<S: Size>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let is_taken = decide(&mut cpu, opcode.0)?;
    let base = cpu.next_pc();
    let target = base.wrapping_add(S::sign_extend(cpu.immediate::<S>()));
    if is_taken {
        return cpu.jump(target, target);
    }
    cpu.prefetch();
    Ok(())
}

/// `FDBcc`
pub fn decrement_and_branch(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let predicate = cpu.next_word();
    let holds = decide(&mut cpu, predicate)?;
    let target = displace(cpu.next_pc(), cpu.next_word());
    if !holds {
        let counter = cpu.d(opcode.y()) as u16;
        cpu.set_d::<Word>(opcode.y(), counter.wrapping_sub(1).into());
        if counter != 0 {
            return cpu.jump(target, target);
        }
    }
    cpu.prefetch();
    Ok(())
}

/// `FTRAPcc`, with so many words of operand.
pub fn trap_on_condition<const WORDS: u32>(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    let predicate = cpu.next_word();
    let holds = decide(&mut cpu, predicate)?;
    (0..WORDS).for_each(|_| _ = cpu.next_word());
    if holds {
        let next = cpu.next_pc();
        return cpu.trap(Vector::TRAPV, next);
    }
    cpu.prefetch();
    Ok(())
}

/// `FScc`
pub fn set_on_condition(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let predicate = cpu.next_word();
    let value = if decide(&mut cpu, predicate)? { 0xFF } else { 0 };
    match opcode.mode() {
        Some(mode) if mode != Mode::DataRegister => {
            let address = cpu.locate_bytes(mode, opcode.y(), 1);
            cpu.write::<Byte>(Place::data(address, 0), value)?;
        }
        _ => cpu.set_d::<Byte>(opcode.y(), value),
    }
    cpu.prefetch();
    Ok(())
}
