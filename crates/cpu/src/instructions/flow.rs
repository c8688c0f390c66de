//! Branches, jumps and subroutines.
//!
//! A jump throws the prefetch queue away, so it uses its last extension word straight from IRC,
//! without fetching the word that follows. `C` is the number of a condition.

use super::prelude::*;

/// The target of a branch whose displacement has size `S`, and the instruction after the branch.
#[inline(always)]
fn branch_target<S: Size>(cpu: &mut Sequencer<impl Bus>, opcode: Opcode) -> (u32, u32) {
    let base = cpu.next_pc();
    let displacement = match S::BYTES {
        1 => opcode.signed_byte(),
        2 => Word::sign_extend(cpu.irc.into()),
        _ => join(cpu.next_word(), cpu.irc),
    };
    (base.wrapping_add(displacement), base.wrapping_add(S::BYTES & !1))
}

/// A 68020 takes a clock more over a branch that begins a long word, as a real A1200 shows.
#[inline(always)]
fn refill_clocks(cpu: &Sequencer<impl Bus>) -> u32 {
    u32::from(cpu.instruction_pc & 2 == 0)
}

/// The 68040 faults on an odd target before it does anything else, even if it would not go there.
/// It stacks an address so far after its own.
#[inline(always)]
fn check_early(cpu: &mut Sequencer<impl Bus>, target: u32, lead: u32) -> Outcome {
    if cpu.is_wide() && target & 1 != 0 && cpu.is_68040() {
        return cpu.begin_jump(target, cpu.instruction_pc.wrapping_add(lead));
    }
    Ok(())
}

/// `Bcc`, `BRA`
pub fn branch<const C: u16, S: Size>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let (target, _) = branch_target::<S>(&mut cpu, opcode);
    if cpu.flags.satisfy(C) {
        cpu.idle(2);
        cpu.idle_wide(refill_clocks(&cpu) + if S::IS_BYTE { 2 } else { 0 });
        return cpu.jump(target, cpu.or_own_pc(cpu.next_pc()));
    }
    check_early(&mut cpu, target, 0)?;
    cpu.idle_either(4, 2);
    if !S::IS_BYTE {
        cpu.next_word();
    }
    cpu.prefetch();
    Ok(())
}

/// `BSR`
pub fn branch_to_subroutine<S: Size>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let (target, after) = branch_target::<S>(&mut cpu, opcode);
    cpu.idle(2);
    check_early(&mut cpu, target, 0)?;
    if cpu.faults_at(cpu.a(SP)) && cpu.is_68010() {
        return Err(cpu.misaligned(Place::data(target, 2), Some(0)));
    }
    cpu.push_long(after, cpu.next_pc())?;
    cpu.jump(target, cpu.or_own_pc(target))
}

/// `DBcc` fetches from its target before it knows whether the counter has run out.
pub fn decrement_and_branch<const C: u16>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let (target, after) = branch_target::<Word>(&mut cpu, opcode);
    check_early(&mut cpu, target, 0)?;
    if cpu.flags.satisfy(C) {
        cpu.idle_either(4, 2);
        return cpu.jump(after, after);
    }
    cpu.idle(2);
    let counter = cpu.d(opcode.y()) & Word::MASK;
    if cpu.is_wide() {
        cpu.set_d::<Word>(opcode.y(), counter.wrapping_sub(1));
        cpu.begin_jump(target, target)?;
    } else {
        cpu.begin_jump(target, target.wrapping_add(2))?;
        cpu.set_d::<Word>(opcode.y(), counter.wrapping_sub(1));
    }
    if counter == 0 {
        cpu.idle_wide(4);
        cpu.idle_68010(2);
        return cpu.jump(after, after);
    }
    cpu.idle_wide(refill_clocks(&cpu));
    cpu.prefetch();
    if cpu.is_68010() && target == after.wrapping_sub(6) {
        cpu.offer_loop_mode();
    }
    Ok(())
}

/// `Scc`
pub fn set_on_condition<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let (value, clocks) = if cpu.flags.satisfy(opcode.condition()) { (0xFF, 2) } else { (0, 0) };
    cpu.overwrite::<Byte, M>(opcode.y(), clocks, |_| value)
}

/// Returns the target of a `JMP` or `JSR`, and the address of the instruction after it.
#[inline(always)]
fn jump_target<M: Addressing, B: Bus>(cpu: &mut Sequencer<B>, register: usize) -> (u32, u32) {
    if B::WIDE && M::IS_INDEXED {
        return (cpu.effective_address::<M>(register), cpu.next_pc());
    }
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
    let (target, after) = jump_target::<M, _>(&mut cpu, opcode.y());
    cpu.jump(
        target,
        if cpu.is_wide() && M::IS_INDEXED { after.wrapping_add(2) } else { stacked_pc },
    )
}

/// `JSR` pushes between the two fetches from its target.
pub fn jump_to_subroutine<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let (target, after) = jump_target::<M, _>(&mut cpu, opcode.y());
    if cpu.is_wide() && target & 1 != 0 {
        if !cpu.is_68040() {
            cpu.push_long(after, after)?;
        }
        return cpu.jump(target, target);
    }
    let is_absolute = matches!(M::MODE, Mode::AbsoluteShort | Mode::AbsoluteLong);
    let stacked_pc =
        if is_absolute && !cpu.is_68010() { after } else { cpu.instruction_pc.wrapping_add(2) };
    cpu.begin_jump(target, stacked_pc)?;
    cpu.push_long(after, after)?;
    cpu.prefetch();
    Ok(())
}

/// `RTS`
pub fn return_from_subroutine(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    let target = cpu.pop::<Long>()?;
    take_back(&mut cpu, target, 4);
    cpu.jump(target, cpu.or_own_pc(cpu.next_pc()))
}

/// The 68040 leaves an odd return address on the stack.
#[inline(always)]
pub fn take_back(cpu: &mut Sequencer<impl Bus>, target: u32, bytes: u32) {
    if cpu.is_wide() && target & 1 != 0 && cpu.is_68040() {
        let top = cpu.a(SP).wrapping_sub(bytes);
        cpu.set_a(SP, top);
    }
}

/// `RTR`
pub fn return_and_restore(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    let flags = cpu.pop::<Word>()?;
    let target = cpu.pop::<Long>()?;
    cpu.flags = Flags::from_bits(flags as u16);
    take_back(&mut cpu, target, 6);
    cpu.jump(target, if cpu.is_68040() { cpu.pc } else { cpu.next_pc() })
}

/// `NOP`
pub fn no_operation(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    cpu.synchronise();
    cpu.prefetch();
    Ok(())
}
