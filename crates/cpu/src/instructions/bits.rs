//! Shifts, rotations and operations on single bits.
//!
//! The 68000 has no barrel shifter: a register moves by one place every two clocks. In memory only
//! words shift, and only by one place. A bit number counts modulo 32 in a register and modulo 8 in
//! memory.

use super::prelude::*;
use crate::operand::DataRegister;

/// `ASL`, `ASR`, `LSL`, `LSR`, `ROL`, `ROR`, `ROXL`, `ROXR #n,Dy`
pub fn shift_quick<O: Operation, S: Size>(cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    shift_by::<O, S>(cpu, opcode.y(), opcode.quick())
}

/// The same by `Dx` places.
pub fn shift<O: Operation, S: Size>(cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let count = cpu.d(opcode.x()) % 64;
    shift_by::<O, S>(cpu, opcode.y(), count)
}

#[inline(always)]
fn shift_by<O: Operation, S: Size>(
    mut cpu: Sequencer<impl Bus>,
    register: usize,
    count: u32,
) -> Outcome {
    let clocks = 2 * count + if S::IS_LONG { 4 } else { 2 };
    cpu.modify::<S, DataRegister>(register, clocks, |flags, value| {
        O::apply::<S>(flags, value, count)
    })
}

/// The same in memory.
pub fn shift_memory<O: Operation, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    cpu.modify::<Word, M>(opcode.y(), 0, |flags, value| O::apply::<Word>(flags, value, 1))
}

/// `SWAP`
pub fn swap(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    cpu.modify::<Long, DataRegister>(opcode.y(), 0, |flags, value| {
        flags.test::<Long>(value.rotate_left(16))
    })
}

/// What `BCHG`, `BCLR` or `BSET` does to the bit that it has tested.
pub trait BitChange {
    /// The idle clocks for a bit in the low word of a register.
    const CLOCKS: u32 = 2;

    fn apply(value: u32, bit: u32) -> u32;
}

pub struct Flip;
pub struct Clear;
pub struct Set;

impl BitChange for Flip {
    fn apply(value: u32, bit: u32) -> u32 {
        value ^ bit
    }
}

impl BitChange for Clear {
    const CLOCKS: u32 = 4;

    fn apply(value: u32, bit: u32) -> u32 {
        value & !bit
    }
}

impl BitChange for Set {
    fn apply(value: u32, bit: u32) -> u32 {
        value | bit
    }
}

/// The mask of the bit whose number is in `Dx` or is immediate, as `N` says.
#[inline(always)]
fn chosen_bit<N: Addressing, M: Addressing>(
    cpu: &mut Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome<u32> {
    let number = cpu.operand::<Byte, N>(opcode.x())?;
    Ok(1 << (number % if M::IS_REGISTER { 32 } else { 8 }))
}

/// `BTST`
pub fn test_bit<N: Addressing, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let bit = chosen_bit::<N, M>(&mut cpu, opcode)?;
    let value =
        if M::IS_REGISTER { cpu.d(opcode.y()) } else { cpu.operand::<Byte, M>(opcode.y())? };
    cpu.flags.z = value & bit == 0;
    cpu.prefetch();
    cpu.idle(if M::IS_MEMORY { 0 } else { 2 });
    Ok(())
}

/// `BCHG`, `BCLR`, `BSET`. The high word of a register takes two clocks more.
pub fn change_bit<C: BitChange, N: Addressing, M: Addressing>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    let bit = chosen_bit::<N, M>(&mut cpu, opcode)?;
    let change = |flags: &mut Flags, value| {
        flags.z = value & bit == 0;
        C::apply(value, bit)
    };
    if M::IS_REGISTER {
        cpu.modify::<Long, M>(opcode.y(), C::CLOCKS + if bit > Word::MASK { 2 } else { 0 }, change)
    } else {
        cpu.idle_68010(C::CLOCKS - 2);
        cpu.modify::<Byte, M>(opcode.y(), 0, change)
    }
}

/// `TAS`, which holds the bus from its read to its write.
pub fn test_and_set<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    if M::IS_REGISTER {
        return cpu
            .modify::<Byte, M>(opcode.y(), 0, |flags, value| flags.test::<Byte>(value) | 0x80);
    }
    let place = cpu.locate_unread::<Byte, M>(opcode.y());
    let value = cpu.bus.test_and_set(place.address, cpu.space(false));
    cpu.flags.test::<Byte>(value.into());
    cpu.prefetch();
    Ok(())
}
