//! The 68020's further arithmetic: long products and quotients, bounds, swaps and packed digits.

use super::prelude::*;
use crate::alu::Compare;
use crate::undefined_flags::Failure;

/// In the extension word of a multiplication or a division.
const SIGNED: u16 = 1 << 11;
const SIXTY_FOUR_BITS: u16 = 1 << 10;

/// `MULU.L`, `MULS.L`
pub fn multiply_long<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let extension = cpu.next_word();
    let (low, high) = (usize::from(extension >> 12), usize::from(extension));
    let widen =
        |value: u32| if extension & SIGNED == 0 { u64::from(value) } else { value as i32 as u64 };
    let product = widen(cpu.operand::<Long, M>(opcode.y())?).wrapping_mul(widen(cpu.d(low)));
    *cpu.d_mut(low) = cpu.flags.test::<Long>(product as u32);
    if extension & SIXTY_FOUR_BITS == 0 {
        cpu.flags.v = product != widen(product as u32);
    } else {
        *cpu.d_mut(high) = cpu.flags.test::<Long>((product >> 32) as u32);
        cpu.flags.z = product == 0;
        // If both are one register, the 68040 leaves the low half in it.
        if cpu.is_68040() {
            *cpu.d_mut(low) = product as u32;
        }
    }
    cpu.prefetch();
    Ok(())
}

/// `DIVU.L`, `DIVS.L`, `DIVUL.L`, `DIVSL.L`
pub fn divide_long<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let extension = cpu.next_word();
    let divisor = cpu.operand::<Long, M>(opcode.y())?;
    finish_division(cpu, extension, divisor)
}

#[inline(never)]
fn finish_division(mut cpu: Sequencer<impl Bus>, extension: u16, divisor: u32) -> Outcome {
    let (low, high) = (usize::from(extension >> 12), usize::from(extension));
    let widen = |value: u32| {
        if extension & SIGNED == 0 { i128::from(value) } else { (value as i32).into() }
    };
    let dividend = match extension & SIXTY_FOUR_BITS {
        0 => widen(cpu.d(low)),
        _ => widen(cpu.d(high)) << 32 | i128::from(cpu.d(low)),
    };
    let is_signed = extension & SIGNED != 0;
    let Some(quotient) = dividend.checked_div(widen(divisor)) else {
        cpu.fail_long_division(Failure::ByZero, dividend, 0, is_signed);
        let next = cpu.next_pc();
        return cpu.trap(Vector::ZERO_DIVIDE, next);
    };
    if quotient == widen(quotient as u32) {
        *cpu.d_mut(high) = (dividend - quotient * widen(divisor)) as u32;
        *cpu.d_mut(low) = cpu.flags.test::<Long>(quotient as u32);
    } else {
        cpu.fail_long_division(Failure::Overflow, dividend, widen(divisor), is_signed);
    }
    cpu.idle_wide(if extension & SIGNED == 0 { 0 } else { 12 });
    cpu.prefetch();
    Ok(())
}

/// `CMP2`, `CHK2`. The range goes up from the first bound, round if need be, to the second; so the
/// bounds may be signed or unsigned.
pub fn compare_with_bounds<S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    const TRAPS: u16 = 1 << 11;
    let extension = cpu.next_word();
    let place = cpu.locate::<S, M>(opcode.y());
    let lower = S::sign_extend(cpu.read::<S>(place)?);
    let upper = S::sign_extend(cpu.read::<S>(place.offset(S::BYTES as i32))?);
    let register = usize::from(extension >> 12);
    let value = if register < 8 { S::sign_extend(cpu.r[register]) } else { cpu.r[register] };
    cpu.flags.z = value == lower || value == upper;
    cpu.flags.c = value.wrapping_sub(lower) > upper.wrapping_sub(lower);
    if cpu.flags.c && extension & TRAPS != 0 {
        let next = cpu.next_pc();
        return cpu.trap(Vector::CHK, next);
    }
    cpu.prefetch();
    Ok(())
}

/// Compares `value` with the register in the low bits of an extension word.
fn equals<S: Size>(cpu: &mut Sequencer<impl Bus>, extension: u16, value: u32) -> bool {
    let expected = cpu.d(extension.into()) & S::MASK;
    Compare::apply::<S>(&mut cpu.flags, value, expected);
    cpu.flags.z
}

/// `CAS`
pub fn compare_and_swap<S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let extension = cpu.next_word();
    let place = cpu.locate::<S, M>(opcode.y());
    let value = cpu.read::<S>(place)?;
    if equals::<S>(&mut cpu, extension, value) {
        cpu.write::<S>(place, cpu.d(usize::from(extension >> 6)))?;
    } else {
        cpu.set_d::<S>(extension.into(), value);
    }
    cpu.prefetch();
    Ok(())
}

/// `CAS2`
pub fn compare_and_swap_two<S: Size>(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    cpu.synchronise();
    let extensions = [cpu.next_word(), cpu.next_word()];
    let places = extensions.map(|extension| Place::data(cpu.r[usize::from(extension >> 12)], 0));
    let values = [cpu.read::<S>(places[0])?, cpu.read::<S>(places[1])?];
    let equal = (0..2).all(|operand| equals::<S>(&mut cpu, extensions[operand], values[operand]));
    for operand in [1, 0] {
        if equal {
            cpu.write::<S>(places[operand], cpu.d(usize::from(extensions[operand] >> 6)))?;
        } else {
            cpu.set_d::<S>(extensions[operand].into(), values[operand]);
        }
    }
    cpu.prefetch();
    Ok(())
}

/// `PACK`, with both operands in mode `M`.
pub fn pack<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let digits = u32::from(cpu.next_word()) + cpu.operand::<Word, M>(opcode.y())?;
    cpu.overwrite::<Byte, M>(opcode.x(), 0, |_| digits >> 4 & 0xF0 | digits & 0xF)
}

/// `UNPK`
pub fn unpack<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let adjustment = u32::from(cpu.next_word());
    let packed = cpu.operand::<Byte, M>(opcode.y())?;
    cpu.overwrite::<Word, M>(opcode.x(), 0, |_| (packed << 4 & 0xF00 | packed & 0xF) + adjustment)
}
