//! Branches, jumps and subroutines.
//!
//! A jump throws the prefetch queue away, so it uses its last extension word straight from IRC,
//! without fetching the word that follows. `C` is the number of a condition.

use super::prelude::*;

/// The target of a branch whose displacement has size `S`.
#[inline(always)]
fn branch_target<S: Size>(cpu: &Sequencer<impl Bus>, opcode: Opcode) -> u32 {
    if S::IS_BYTE {
        cpu.next_pc().wrapping_add(opcode.signed_byte())
    } else {
        displace(cpu.next_pc(), cpu.irc)
    }
}

/// `Bcc`, `BRA`
pub fn branch<const C: u16, S: Size>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    if cpu.flags.satisfy(C) {
        cpu.idle(2);
        return cpu.jump(branch_target::<S>(&cpu, opcode), cpu.next_pc());
    }
    cpu.idle(4);
    if !S::IS_BYTE {
        cpu.next_word();
    }
    cpu.prefetch();
    Ok(())
}

/// `BSR`
pub fn branch_to_subroutine<S: Size>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let target = branch_target::<S>(&cpu, opcode);
    cpu.idle(2);
    let after = cpu.pc.wrapping_add(if S::IS_BYTE { 2 } else { 4 });
    cpu.push_long(after, cpu.next_pc())?;
    cpu.jump(target, target)
}

/// `DBcc` fetches from its target before it knows whether the counter has run out.
pub fn decrement_and_branch<const C: u16>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let after = cpu.pc.wrapping_add(4);
    if cpu.flags.satisfy(C) {
        cpu.idle(4);
        return cpu.jump(after, after);
    }
    cpu.idle(2);
    cpu.begin_jump(branch_target::<Word>(&cpu, opcode), after)?;
    let counter = cpu.d(opcode.y()) & Word::MASK;
    cpu.set_d::<Word>(opcode.y(), counter.wrapping_sub(1));
    if counter == 0 {
        return cpu.jump(after, after);
    }
    cpu.prefetch();
    Ok(())
}

/// `Scc`, which reads its operand before it writes it.
pub fn set_on_condition<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let (value, clocks) = if cpu.flags.satisfy(opcode.condition()) { (0xFF, 2) } else { (0, 0) };
    cpu.modify::<Byte, M>(opcode.y(), clocks, |_, _| value)
}

/// Returns the target of a `JMP` or `JSR`, and the address of the instruction after it.
#[inline(always)]
fn jump_target<M: Addressing>(cpu: &mut Sequencer<impl Bus>, register: usize) -> (u32, u32) {
    let base = if M::IS_PC_RELATIVE { cpu.next_pc() } else { cpu.a(register) };
    let (target, clocks) = match M::MODE {
        Mode::Indirect => return (base, cpu.next_pc()),
        Mode::AbsoluteShort => (displace(0, cpu.irc), 2),
        Mode::AbsoluteLong => (join(cpu.next_word(), cpu.irc), 0),
        Mode::Indexed | Mode::PcIndexed => (cpu.index(base, cpu.irc), 6),
        _ => (displace(base, cpu.irc), 2),
    };
    cpu.idle(clocks);
    (target, cpu.pc.wrapping_add(4))
}

/// `JMP`
pub fn jump<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let stacked_pc = cpu.next_pc();
    let (target, _) = jump_target::<M>(&mut cpu, opcode.y());
    cpu.jump(target, stacked_pc)
}

/// `JSR` pushes between the two fetches from its target.
pub fn jump_to_subroutine<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let (target, after) = jump_target::<M>(&mut cpu, opcode.y());
    cpu.begin_jump(target, after)?;
    cpu.push_long(after, after)?;
    cpu.prefetch();
    Ok(())
}

/// `RTS`
pub fn return_from_subroutine(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    let target = cpu.pop::<Long>()?;
    cpu.jump(target, cpu.next_pc())
}

/// `RTR`
pub fn return_and_restore(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    let flags = cpu.pop::<Word>()?;
    let target = cpu.pop::<Long>()?;
    cpu.flags = Flags::from_bits(flags as u16);
    cpu.jump(target, cpu.next_pc())
}

/// `NOP`
pub fn no_operation(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    cpu.prefetch();
    Ok(())
}
