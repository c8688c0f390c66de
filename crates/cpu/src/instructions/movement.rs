//! Moving data and addresses.
//!
//! `MOVE` has its own microcode for each destination, because it writes without reading first.
//! Those routines differ in when they prefetch and in when they set the flags, which an address
//! error lays bare.

use super::prelude::*;

/// `MOVE` from mode `M` to mode `D`.
pub fn move_to<D: Addressing, S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let value = cpu.operand::<S, M>(opcode.y())?;
    match D::MODE {
        Mode::DataRegister => {
            cpu.flags.test::<S>(value);
            cpu.set_d::<S>(opcode.x(), value);
        }
        Mode::Predecrement => {
            cpu.idle_68010(if S::IS_LONG && M::IS_REGISTER { 2 } else { 0 });
            return move_to_predecrement::<S>(cpu, opcode.x(), value);
        }
        // After a read from memory, the write does not wait for the queue to be refilled.
        Mode::AbsoluteLong if M::IS_MEMORY => {
            let place = Place::data(join(cpu.next_word(), cpu.irc), 2);
            test_for_write::<D, S, M>(&mut cpu, place, value);
            cpu.write::<S>(place, value)?;
            cpu.next_word();
        }
        _ => return move_to_memory::<D, S, M>(cpu, opcode.x(), value),
    }
    cpu.prefetch();
    Ok(())
}

/// The usual end of a `MOVE`: the address, the write, the prefetch.
#[inline(always)]
fn move_to_memory<D: Addressing, S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    register: usize,
    value: u32,
) -> Outcome {
    let (pc_lead, samples_in_write) = match D::MODE {
        Mode::Postincrement => (4, true),
        Mode::Indirect => (4, S::IS_LONG && !M::IS_MEMORY),
        Mode::Displaced | Mode::Indexed => (2, S::IS_LONG && !M::IS_MEMORY),
        _ => (2, false),
    };
    let place = Place::data(cpu.effective_address::<D>(register), pc_lead);
    test_for_write::<D, S, M>(&mut cpu, place, value);
    if samples_in_write {
        cpu.write_and_sample::<S>(place, value)?;
    } else {
        cpu.write::<S>(place, value)?;
        cpu.bus.sample_interrupts();
    }
    if D::MODE == Mode::Postincrement {
        cpu.set_a(register, place.address.wrapping_add(S::stride(register)));
    }
    cpu.prefetch_without_sampling();
    Ok(())
}

/// Sets the flags of a `MOVE`. A long word is tested in halves, and an address error may come between.
#[inline(always)]
fn test_for_write<D: Addressing, S: Size, M: Addressing>(
    cpu: &mut Sequencer<impl Bus>,
    place: Place,
    value: u32,
) {
    let faults = !S::IS_BYTE && cpu.faults_at(place.address) && (S::IS_LONG || cpu.is_68010());
    let flags = &mut cpu.flags;
    match (faults, D::MODE, M::IS_MEMORY) {
        (true, Mode::Indirect | Mode::Postincrement, false) => {}
        (true, Mode::Indirect | Mode::Postincrement | Mode::AbsoluteLong, true) => {
            flags.test::<Word>(value);
        }
        (true, Mode::Displaced | Mode::Indexed, false) if S::IS_LONG => {
            flags.n = Long::is_negative(value);
            flags.z &= value >> 16 == 0;
        }
        _ => {
            flags.test::<S>(value);
        }
    }
}

/// `MOVE <ea>,-(An)` prefetches first, and so has no pause for the decrement.
#[inline(always)]
fn move_to_predecrement<S: Size>(
    mut cpu: Sequencer<impl Bus>,
    register: usize,
    value: u32,
) -> Outcome {
    let place = Place::data(cpu.a(register).wrapping_sub(S::stride(register)), 2);
    cpu.flags.test::<S>(value);
    if S::IS_LONG {
        cpu.prefetch_before_long_write(place.address);
        cpu.write_downwards::<S>(place, value)?;
        cpu.set_a(register, place.address);
        return Ok(());
    }
    cpu.prefetch();
    cpu.set_a(register, place.address);
    if !S::IS_BYTE && cpu.faults_at(place.address) {
        return Err(cpu.misaligned_at_end(place, value as u16));
    }
    cpu.write::<S>(place, value)
}

/// `MOVEA`
pub fn move_address<S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let value = cpu.operand::<S, M>(opcode.y())?;
    cpu.set_a(opcode.x(), S::sign_extend(value));
    cpu.prefetch();
    Ok(())
}

/// `MOVEQ`
pub fn move_quick(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    *cpu.d_mut(opcode.x()) = cpu.flags.test::<Long>(opcode.signed_byte());
    cpu.prefetch();
    Ok(())
}

/// The numbers of the set bits, from the lowest.
#[inline(always)]
fn set_bits(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then_some(mask.trailing_zeros() as usize % 16);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// `MOVEM list,<ea>`. With `-(An)` the mask is reversed, and An is stored as it was at the start;
/// or by a 68020, one step lower.
pub fn store_multiple<S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let mask = cpu.next_word();
    let mut place = Place::data(cpu.effective_address::<M>(opcode.y()), 4);
    if M::MODE == Mode::Predecrement {
        if cpu.is_wide() {
            cpu.set_a(opcode.y(), place.address.wrapping_sub(S::BYTES));
        }
        for bit in set_bits(mask) {
            place = place.offset(-(S::BYTES as i32));
            cpu.write_downwards::<S>(place, cpu.r[15 - bit])?;
        }
        cpu.set_a(opcode.y(), place.address);
    } else {
        for bit in set_bits(mask) {
            cpu.write::<S>(place, cpu.r[bit])?;
            place = place.offset(S::BYTES as i32);
        }
    }
    cpu.prefetch();
    Ok(())
}

/// `MOVEM <ea>,list` reads one word too many, except on the 68020.
pub fn load_multiple<S: Size, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let mask = cpu.next_word();
    let address = cpu.effective_address::<M>(opcode.y());
    let pc_lead = if M::IS_INDEXED { 0 } else { 4 };
    let mut place = Place { address, in_program: M::IS_PC_RELATIVE, pc_lead };
    for bit in set_bits(mask) {
        cpu.r[bit] = S::sign_extend(cpu.read::<S>(place)?);
        place = place.offset(S::BYTES as i32);
    }
    if cpu.is_wide() {
        cpu.idle_wide(mask.count_ones());
    } else {
        cpu.read::<Word>(place)?;
    }
    if M::MODE == Mode::Postincrement {
        cpu.set_a(opcode.y(), place.address);
    }
    cpu.prefetch();
    Ok(())
}

/// `MOVEP Dx,d16(Ay)` writes every other byte, for a chip on one half of the data bus.
pub fn store_peripheral<S: Size>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let mut place = Place::data(displace(cpu.a(opcode.y()), cpu.next_word()), 0);
    for byte in (0..S::BYTES).rev() {
        cpu.write::<Byte>(place, cpu.d(opcode.x()) >> (8 * byte))?;
        place = place.offset(2);
    }
    cpu.prefetch();
    Ok(())
}

/// `MOVEP d16(Ay),Dx`
pub fn load_peripheral<S: Size>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let mut place = Place::data(displace(cpu.a(opcode.y()), cpu.next_word()), 0);
    let mut value = 0;
    for byte in (0..S::BYTES).rev() {
        if byte == 0 {
            cpu.bus.sample_interrupts();
        }
        value = value << 8 | cpu.read::<Byte>(place)?;
        place = place.offset(2);
    }
    cpu.set_d::<S>(opcode.x(), value);
    cpu.prefetch_without_sampling();
    Ok(())
}

/// `EXG`, between registers of the kinds `X` and `Y`.
pub fn exchange<X: Addressing, Y: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let bank = |mode| if mode == Mode::AddressRegister { 8 } else { 0 };
    cpu.r.swap(bank(X::MODE) + opcode.x(), bank(Y::MODE) + opcode.y());
    cpu.prefetch();
    cpu.idle(2);
    Ok(())
}

/// With no operand to read meanwhile, adding an index takes two clocks more.
#[inline(always)]
fn bare_address<M: Addressing>(cpu: &mut Sequencer<impl Bus>, register: usize) -> u32 {
    let address = cpu.effective_address::<M>(register);
    cpu.idle(if M::IS_INDEXED { 2 } else { 0 });
    address
}

/// `LEA`
pub fn load_address<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let address = bare_address::<M>(&mut cpu, opcode.y());
    cpu.set_a(opcode.x(), address);
    cpu.prefetch();
    Ok(())
}

/// `PEA`
pub fn push_address<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let address = bare_address::<M>(&mut cpu, opcode.y());
    let own_end = cpu.is_68010().then_some(cpu.instruction_pc.wrapping_add(2));
    if matches!(M::MODE, Mode::AbsoluteShort | Mode::AbsoluteLong) {
        cpu.push_long(address, own_end.unwrap_or(cpu.next_pc()))?;
        cpu.prefetch();
        return Ok(());
    }
    cpu.prefetch_before_long_write(cpu.a(SP));
    cpu.push_long(address, own_end.unwrap_or(cpu.next_pc()))
}

/// `LINK`
pub fn link<S: Size>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let displacement = S::sign_extend(cpu.immediate::<S>());
    let frame = cpu.a(SP).wrapping_sub(4);
    // With A7 as the frame pointer, only the 68040 stacks the value that it has just lowered.
    let outer_frame = if opcode.y() == SP && cpu.is_68040() { frame } else { cpu.a(opcode.y()) };
    cpu.set_a(opcode.y(), frame);
    cpu.bus.sample_interrupts();
    cpu.write::<Long>(Place::data(frame, 4), outer_frame)?;
    cpu.set_a(SP, frame.wrapping_add(displacement));
    cpu.prefetch_without_sampling();
    Ok(())
}

/// `UNLK`
pub fn unlink(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let frame = Place::data(cpu.a(opcode.y()), 4);
    let outer_frame = cpu.read_long_and_sample(frame)?;
    cpu.set_a(SP, frame.offset(4).address);
    cpu.set_a(opcode.y(), outer_frame);
    cpu.prefetch_without_sampling();
    Ok(())
}
