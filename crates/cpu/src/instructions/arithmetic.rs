//! Addition, subtraction, comparison and logic, in binary and in decimal.
//!
//! The ALU is 16 bits wide. The upper half of a long result in a register costs idle clocks after
//! the last prefetch; in memory its time hides behind the writes.

use super::prelude::*;
use crate::alu::Compare;

const fn if_long<S: Size>(clocks: u32) -> u32 {
    if S::IS_LONG { clocks } else { 0 }
}

/// What the upper half costs when no operand is in memory.
#[inline(always)]
fn long_clocks(cpu: &Sequencer<impl Bus>) -> u32 {
    if cpu.is_68010() { 2 } else { 4 }
}

/// `ADD`, `SUB`, `AND`, `OR <ea>,Dn`
pub fn into_register<O: Operation, S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let source = cpu.operand::<S, M>(opcode.y())?;
    let destination = cpu.d(opcode.x()) & S::MASK;
    let result = O::apply::<S>(&mut cpu.flags, destination, source);
    cpu.set_d::<S>(opcode.x(), result);
    cpu.prefetch();
    cpu.idle_either(if_long::<S>(if M::IS_MEMORY { 2 } else { 4 }), if_long::<S>(2));
    Ok(())
}

/// `ADD`, `SUB`, `AND`, `OR`, `EOR Dn,<ea>`
pub fn from_register<O: Operation, S: Size, M: Addressing>(
    cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let source = cpu.d(opcode.x()) & S::MASK;
    let clocks = long_clocks(&cpu);
    apply_to::<O, S, M>(cpu, opcode.y(), source, clocks)
}

/// `ADDI`, `SUBI`, `ANDI`, `ORI`, `EORI`
pub fn immediate<O: Operation, S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let source = cpu.immediate::<S>();
    let clocks = long_clocks(&cpu);
    apply_to::<O, S, M>(cpu, opcode.y(), source, clocks)
}

/// `ADDQ`, `SUBQ`
pub fn quick<O: Operation, S: Size, M: Addressing>(
    cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    if M::MODE == Mode::AddressRegister {
        return apply_to_address::<O>(cpu, opcode.y(), opcode.quick(), 4);
    }
    apply_to::<O, S, M>(cpu, opcode.y(), opcode.quick(), 4)
}

/// `ADDA`, `SUBA`
pub fn into_address<O: Operation, S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let source = S::sign_extend(cpu.operand::<S, M>(opcode.y())?);
    let clocks = if S::IS_LONG && (M::IS_MEMORY || cpu.is_68010()) { 2 } else { 4 };
    apply_to_address::<O>(cpu, opcode.x(), source, clocks)
}

#[inline(always)]
fn apply_to<O: Operation, S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    register: usize,
    source: u32,
    long_clocks: u32,
) -> Outcome {
    cpu.modify::<S, M>(register, if_long::<S>(long_clocks), |flags, value| {
        O::apply::<S>(flags, value, source)
    })
}

/// An address register changes as a whole, and the flags not at all.
#[inline(always)]
fn apply_to_address<O: Operation>(
    mut cpu: Sequencer<impl Bus>,
    register: usize,
    source: u32,
    clocks: u32,
) -> Outcome {
    let result = O::apply::<Long>(&mut Flags::default(), cpu.a(register), source);
    cpu.set_a(register, result);
    cpu.prefetch();
    cpu.idle(clocks);
    Ok(())
}

/// `ADDX`, `SUBX`, `ABCD`, `SBCD Dy,Dx`
pub fn extended<O: Operation, S: Size>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let (source, destination) = (cpu.d(opcode.y()) & S::MASK, cpu.d(opcode.x()) & S::MASK);
    let before = cpu.flags;
    let result = O::apply::<S>(&mut cpu.flags, destination, source);
    settle::<O>(&mut cpu, before);
    cpu.set_d::<S>(opcode.x(), result);
    cpu.prefetch();
    cpu.idle(if O::IS_DECIMAL { 2 } else { if_long::<S>(long_clocks(&cpu)) });
    Ok(())
}

/// `ADDX`, `SUBX`, `ABCD`, `SBCD -(Ay),-(Ax)`. The prefetch splits the write of a long word.
pub fn extended_memory<O: Operation, S: Size>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    cpu.idle(2);
    let (_, source) = read_downwards::<S>(&mut cpu, opcode.y())?;
    if !S::IS_LONG {
        cpu.bus.sample_interrupts();
    }
    let (place, destination) = read_downwards::<S>(&mut cpu, opcode.x())?;
    let before = cpu.flags;
    let result = O::apply::<S>(&mut cpu.flags, destination, source);
    settle::<O>(&mut cpu, before);
    if S::IS_LONG {
        cpu.write_and_sample::<Word>(place.offset(2), result)?;
        cpu.prefetch_without_sampling();
        return cpu.write::<Word>(place, result >> 16);
    }
    cpu.prefetch_without_sampling();
    cpu.write::<S>(place, result)
}

/// Reads `-(An)` with no pause, and with a long word's low half first.
#[inline(always)]
fn read_downwards<S: Size>(
    cpu: &mut Sequencer<impl Bus>,
    register: usize,
) -> Outcome<(Place, u32)> {
    let top = cpu.a(register);
    let place = Place::data(top.wrapping_sub(S::stride(register)), 4);
    if S::IS_LONG {
        let low = cpu.read::<Word>(place.offset(2))?;
        cpu.set_a(register, place.address);
        return Ok((place, cpu.read::<Word>(place)? << 16 | low));
    }
    cpu.set_a(register, place.address);
    Ok((place, cpu.read::<S>(place)?))
}

/// `NEG`, `NEGX`, `NBCD`: a subtraction from zero.
pub fn negate<O: Operation, S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let clocks = if O::IS_DECIMAL { 2 } else { if_long::<S>(2) };
    let before = cpu.flags;
    cpu.modify::<S, M>(opcode.y(), clocks, |flags, value| O::apply::<S>(flags, 0, value))?;
    settle::<O>(&mut cpu, before);
    Ok(())
}

/// The later processors differ in the flags that a decimal operation leaves undefined.
#[inline(always)]
fn settle<O: Operation>(cpu: &mut Sequencer<impl Bus>, before: Flags) {
    if O::IS_DECIMAL && cpu.is_wide() {
        cpu.settle_decimal_flags(before);
    }
}

/// `NOT`
pub fn not<S: Size, M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    cpu.modify::<S, M>(opcode.y(), if_long::<S>(2), |flags, value| flags.test::<S>(!value))
}

/// `CLR`
pub fn clear<S: Size, M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    if M::IS_REGISTER {
        return cpu.modify::<S, M>(opcode.y(), if_long::<S>(2), |flags, _| flags.test::<S>(0));
    }
    if cpu.is_68010() {
        return clear_unread::<S, M>(cpu, opcode.y());
    }
    cpu.overwrite::<S, M>(opcode.y(), 0, |flags| flags.test::<S>(0))
}

/// The 68010 does not read. With no extension word it writes first, and then prefetches and sets the flags.
#[cold]
fn clear_unread<S: Size, M: Addressing>(mut cpu: Sequencer<impl Bus>, register: usize) -> Outcome {
    let (before, place) = (cpu.a(register), cpu.locate::<S, M>(register));
    let place = Place { pc_lead: 4, ..place };
    if !S::IS_BYTE && place.is_odd() {
        cpu.set_a(register, before);
    }
    match M::MODE {
        Mode::Indirect | Mode::Postincrement => cpu.write::<S>(place, 0)?,
        Mode::Predecrement => cpu.write_downwards::<S>(place, 0)?,
        _ => {
            cpu.idle(if M::IS_INDEXED { 2 } else { 0 });
            cpu.flags.test::<S>(0);
            cpu.prefetch();
            return cpu.write_downwards::<S>(Place { pc_lead: 2, ..place }, 0);
        }
    }
    cpu.flags.test::<S>(0);
    cpu.prefetch();
    Ok(())
}

/// `EXT`, from size `F` to size `S`.
pub fn sign_extend<F: Size, S: Size>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let value = F::sign_extend(cpu.d(opcode.y()));
    cpu.flags.test::<S>(value);
    cpu.set_d::<S>(opcode.y(), value);
    cpu.prefetch();
    Ok(())
}

/// `TST`
pub fn test<S: Size, M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let value = cpu.operand::<S, M>(opcode.y())?;
    cpu.flags.test::<S>(value);
    cpu.prefetch();
    Ok(())
}

/// `CMP`
pub fn compare<S: Size, M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let source = cpu.operand::<S, M>(opcode.y())?;
    let destination = cpu.d(opcode.x());
    finish_compare::<S>(cpu, destination, source, if_long::<S>(2))
}

/// `CMPA`
pub fn compare_address<S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let source = S::sign_extend(cpu.operand::<S, M>(opcode.y())?);
    let destination = cpu.a(opcode.x());
    finish_compare::<Long>(cpu, destination, source, 2)
}

/// `CMPI`
pub fn compare_immediate<S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let source = cpu.immediate::<S>();
    let destination = cpu.operand::<S, M>(opcode.y())?;
    let clocks = if M::IS_REGISTER && !cpu.is_68010() { if_long::<S>(2) } else { 0 };
    finish_compare::<S>(cpu, destination, source, clocks)
}

/// `CMPM`
pub fn compare_memory<S: Size>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let (x, y) = (opcode.x(), opcode.y());
    let place = Place::data(cpu.a(y), 4);
    let source = cpu.read::<S>(place)?;
    cpu.set_a(y, place.address.wrapping_add(S::stride(y)));
    let place = Place::data(cpu.a(x), 4);
    cpu.bus.sample_interrupts();
    let destination = cpu.read::<S>(place)?;
    cpu.set_a(x, place.address.wrapping_add(S::stride(x)));
    Compare::apply::<S>(&mut cpu.flags, destination, source);
    cpu.prefetch_without_sampling();
    Ok(())
}

#[inline(always)]
fn finish_compare<S: Size>(
    mut cpu: Sequencer<impl Bus>,
    destination: u32,
    source: u32,
    clocks: u32,
) -> Outcome {
    Compare::apply::<S>(&mut cpu.flags, destination, source);
    cpu.prefetch();
    cpu.idle(clocks);
    Ok(())
}
