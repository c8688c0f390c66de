//! The 68020's bit fields: 1 to 32 bits, counted from the highest bit of a byte or a register.
//!
//! In a register a field wraps round. In memory its offset is signed and may be far away, and the
//! field can straddle five bytes.

use super::prelude::*;

/// The instructions, by bits 10–8 of their opcodes.
const TEST: u16 = 0;
const EXTRACT_UNSIGNED: u16 = 1;
const CHANGE: u16 = 2;
const EXTRACT_SIGNED: u16 = 3;
const CLEAR: u16 = 4;
const FIND_FIRST_ONE: u16 = 5;
const SET: u16 = 6;

struct Field {
    offset: u32,
    width: u32,
}

impl Field {
    /// Each half of the extension word is a number or names a data register.
    fn new(cpu: &Sequencer<impl Bus>, extension: u16) -> Self {
        let part =
            |bits: u16| if bits & 0x20 == 0 { u32::from(bits & 31) } else { cpu.d(bits.into()) };
        Self { offset: part(extension >> 6), width: (part(extension).wrapping_sub(1) & 31) + 1 }
    }

    /// The field's bits, at the top of a long word.
    fn mask(&self) -> u32 {
        !0 << (32 - self.width)
    }
}

/// Does the operation on a field that is at the top of `old`, and gives the bits to store, if any.
fn operate(
    cpu: &mut Sequencer<impl Bus>,
    opcode: Opcode,
    extension: u16,
    field: &Field,
    old: u32,
) -> Option<u32> {
    let (register, unused) = (usize::from(extension >> 12), 32 - field.width);
    let old = cpu.flags.test::<Long>(old & field.mask());
    *cpu.d_mut(register) = match opcode.0 >> 8 & 7 {
        TEST => return None,
        EXTRACT_UNSIGNED => old >> unused,
        EXTRACT_SIGNED => (old as i32 >> unused) as u32,
        FIND_FIRST_ONE => field.offset.wrapping_add(old.leading_zeros().min(field.width)),
        CHANGE => return Some(old ^ field.mask()),
        CLEAR => return Some(0),
        SET => return Some(field.mask()),
        _ => {
            let inserted = cpu.d(register) << unused;
            return Some(cpu.flags.test::<Long>(inserted));
        }
    };
    None
}

/// `BFTST`, `BFEXTU`, `BFEXTS`, `BFFFO`, `BFCHG`, `BFCLR`, `BFSET`, `BFINS`
pub fn bit_field<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    let extension = cpu.next_word();
    let field = Field::new(&cpu, extension);
    if M::IS_REGISTER {
        let old = cpu.d(opcode.y()).rotate_left(field.offset);
        if let Some(new) = operate(&mut cpu, opcode, extension, &field, old) {
            *cpu.d_mut(opcode.y()) = (old & !field.mask() | new).rotate_right(field.offset);
        }
        cpu.prefetch();
        return Ok(());
    }
    let base = cpu.effective_address::<M>(opcode.y());
    in_memory(cpu, opcode, extension, &field, base)
}

/// Only the bytes that the field touches are read and written: up to four at once, and a fifth.
#[inline(never)]
fn in_memory(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
    extension: u16,
    field: &Field,
    base: u32,
) -> Outcome {
    let (address, skipped) = (base.wrapping_add_signed(field.offset as i32 >> 3), field.offset & 7);
    let bytes = (skipped + field.width).div_ceil(8);
    let (head, space) = (bytes.min(4), cpu.space(false));
    let mut bits = u64::from(cpu.bus.read_sized(address, head, space)) << (64 - 8 * head);
    if bytes == 5 {
        bits |= u64::from(cpu.bus.read_sized(address.wrapping_add(4), 1, space)) << 24;
        cpu.idle_wide(1);
    }
    let new = operate(&mut cpu, opcode, extension, field, (bits << skipped >> 32) as u32);
    cpu.prefetch();
    if let Some(new) = new {
        let place = |top: u32| u64::from(top) << (32 - skipped);
        bits = bits & !place(field.mask()) | place(new);
        cpu.bus.write_sized(address, head, (bits >> (64 - 8 * head)) as u32, space);
        if bytes == 5 {
            cpu.bus.write_sized(address.wrapping_add(4), 1, (bits >> 24) as u32 & 0xFF, space);
        }
    }
    Ok(())
}
