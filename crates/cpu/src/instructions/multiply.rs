//! Multiplication and division.
//!
//! Both are microcode loops over the 16-bit ALU, one bit a round, and a round that has to add or
//! to restore takes longer. So their time depends on the operands: 38 to 70 clocks for a product,
//! and up to 156 for a quotient. A multiplication prefetches first, a division last.
//!
//! The 68010 adds and restores for free. Only its `DIVU` is known to vary; the others take the
//! manual's longest times.

use super::prelude::*;
use crate::undefined_flags::Failure;

/// `MULU` adds once for each set bit of the source.
pub fn multiply_unsigned<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let source = cpu.operand::<Word, M>(opcode.y())?;
    let product = source * (cpu.d(opcode.x()) & Word::MASK);
    finish_product(cpu, opcode.x(), product, source.count_ones(), 36)
}

/// `MULS` adds or subtracts wherever a bit of the source differs from the one below (Booth's method).
pub fn multiply_signed<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let source = cpu.operand::<Word, M>(opcode.y())?;
    let product = Word::sign_extend(source).wrapping_mul(Word::sign_extend(cpu.d(opcode.x())));
    finish_product(cpu, opcode.x(), product, ((source ^ source << 1) & Word::MASK).count_ones(), 38)
}

#[inline(always)]
fn finish_product(
    mut cpu: Sequencer<impl Bus>,
    register: usize,
    product: u32,
    additions: u32,
    on_68010: u32,
) -> Outcome {
    *cpu.d_mut(register) = cpu.flags.test::<Long>(product);
    cpu.prefetch();
    cpu.idle_either(34 + 2 * additions, on_68010);
    Ok(())
}

/// What a division yields.
struct Division {
    /// The remainder above the quotient, unless the quotient does not fit 16 bits.
    result: Option<u32>,
    /// The idle clocks before the interrupt lines are sampled, and from then to the prefetch.
    clocks: [u32; 2],
}

/// `DIVU`
pub fn divide_unsigned<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let divisor = cpu.operand::<Word, M>(opcode.y())?;
    let dividend = cpu.d(opcode.x());
    if divisor == 0 {
        match cpu.is_wide() {
            true => cpu.fail_unsigned_division(Failure::ByZero, dividend),
            false => _ = cpu.flags.test::<Word>(dividend >> 16),
        }
        return divide_by_zero(cpu);
    }
    let division = unsigned_division(dividend, divisor, cpu.is_68010());
    if cpu.is_wide() && division.result.is_none() {
        cpu.fail_unsigned_division(Failure::Overflow, dividend);
    }
    finish_division(cpu, opcode.x(), division)
}

/// `DIVS`
pub fn divide_signed<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let divisor = cpu.operand::<Word, M>(opcode.y())? as i16;
    let dividend = cpu.d(opcode.x()) as i32;
    if divisor == 0 {
        match cpu.is_wide() {
            true => cpu.fail_signed_division(Failure::ByZero, dividend, 0),
            false => _ = cpu.flags.test::<Word>(0),
        }
        return divide_by_zero(cpu);
    }
    let mut division = signed_division(dividend, divisor.into());
    if cpu.is_68010() {
        division.clocks = [division.clocks[0].min(118), 0];
    }
    if cpu.is_wide() && division.result.is_none() {
        cpu.fail_signed_division(Failure::Overflow, dividend, divisor.into());
    }
    finish_division(cpu, opcode.x(), division)
}

fn divide_by_zero(mut cpu: Sequencer<impl Bus>) -> Outcome {
    cpu.idle(8);
    let next = cpu.next_pc();
    cpu.trap(Vector::ZERO_DIVIDE, next)
}

/// An overflow leaves the register as it was.
fn finish_division(mut cpu: Sequencer<impl Bus>, register: usize, division: Division) -> Outcome {
    if let Some(result) = division.result {
        cpu.flags.test::<Word>(result);
        *cpu.d_mut(register) = result;
    } else if !cpu.is_wide() {
        cpu.flags = Flags { n: true, z: false, v: true, c: false, ..cpu.flags };
    }
    cpu.idle(division.clocks[0]);
    cpu.bus.sample_interrupts();
    cpu.idle(division.clocks[1]);
    cpu.prefetch_without_sampling();
    Ok(())
}

/// Each of the first fifteen rounds shifts the remainder and tries to subtract the divisor. It takes
/// 4 clocks if a bit was shifted out, else 6 if the subtraction succeeds, and 8 if it must be undone.
fn unsigned_division(dividend: u32, divisor: u32, is_68010: bool) -> Division {
    if dividend >> 16 >= divisor {
        return Division { result: None, clocks: [6, 0] };
    }
    let quotient = dividend / divisor;
    let (ends, successes) = if is_68010 { (14, u32::MAX) } else { (12, quotient) };
    let round = |bit: u32| {
        let remainder = (dividend >> (bit + 1)) - (quotient >> (bit + 1)) * divisor;
        if Word::is_negative(remainder) { 4 } else { 8 - 2 * (successes >> bit & 1) }
    };
    let result = join((dividend % divisor) as u16, quotient as u16);
    Division { result: Some(result), clocks: [ends + (1..16).map(round).sum::<u32>(), 0] }
}

/// The chip divides the magnitudes and then mends the signs. Each clear bit among the upper fifteen
/// of the quotient costs two clocks. An overflow of just the sign shows only at the end.
fn signed_division(dividend: i32, divisor: i32) -> Division {
    let preparation = if dividend < 0 { 14 } else { 12 };
    if dividend.unsigned_abs() >> 16 >= divisor.unsigned_abs() {
        return Division { result: None, clocks: [preparation, 0] };
    }
    let (quotient, remainder) = (dividend / divisor, dividend % divisor);
    let clear_bits = 15 - (quotient.unsigned_abs() >> 1).count_ones();
    let [signs, late] = match (dividend < 0, divisor < 0) {
        (false, false) => [0, 0],
        (false, true) => [0, 2],
        (true, true) => [2, 0],
        (true, false) => [4, 0],
    };
    let result =
        i16::try_from(quotient).ok().map(|quotient| join(remainder as u16, quotient as u16));
    Division { result, clocks: [preparation + 104 + 2 * clear_bits + signs, late] }
}
