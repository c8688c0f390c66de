//! The five address errors in which a real 68000 is not MAME's model, as changes to a vector.
//! `src/exceptions.rs` has the table.

use lorraine_cpu::{Model, disassemble};

use super::format::{ADDRESS_PINS, Cycle, Kind, Vector};

// The words of an address error's frame, in bytes from the stack pointer.
const STATUS: u32 = 0;
const ADDRESS: u32 = 2;
const OPCODE: u32 = 6;
const PC: u32 = 10;

const NOT_AN_INSTRUCTION: u16 = 1 << 3;
const SUPERVISOR: u16 = 1 << 13;

/// What a real 68000 does instead, if that is something else.
pub fn on_a_real_68000(vector: &Vector) -> Option<Vector> {
    let is_write = vector.trace.0.iter().find_map(|cycle| match cycle {
        Cycle::Access { kind: Kind::AbortedRead, .. } => Some(false),
        Cycle::Access { kind: Kind::AbortedWrite, .. } => Some(true),
        _ => None,
    })?;
    let (mut real, before) = (vector.clone(), vector.before.registers);
    let ([opcode, extension], is_supervisor) = (before.prefetch, before.sr & SUPERVISOR != 0);
    let (mode, register) = (opcode >> 3 & 7, usize::from(opcode & 7));
    let is_indexed = mode == 6 || (mode, register) == (7, 3);
    let is_displaced = is_indexed || mode == 5 || (mode, register) == (7, 2);
    let [is_dbcc, is_jsr, is_movem, is_cmpm, is_move_down] =
        [(0xF0F8, 0x50C8), (0xFFC0, 0x4E80), (0xFF80, 0x4C80), (0xF138, 0xB108), (0xF1C0, 0x3100)]
            .map(|(mask, bits)| opcode & mask == bits);

    if is_dbcc {
        real.stack_pc(4 + i32::from(extension.cast_signed()));
    } else if is_jsr && is_displaced {
        real.stack_pc(2);
    } else if is_movem && is_indexed {
        real.stack_pc(4);
    } else if is_move_down && is_write && is_refused(real.stacked(OPCODE), is_supervisor) {
        real.stack(STATUS, real.stacked(STATUS) | NOT_AN_INSTRUCTION);
    } else if (mode == 3 && !is_movem || is_cmpm) && !is_write {
        let address = u32::from(real.stacked(ADDRESS)) << 16 | u32::from(real.stacked(ADDRESS + 2));
        let after = &mut real.after.registers;
        let is_user_stack = register == 7 && !is_supervisor;
        let stepped = if is_user_stack { &mut after.other_sp } else { &mut after.a[register] };
        if *stepped == address.wrapping_add(2) {
            *stepped = address;
        }
    }
    (real.trace != vector.trace || real.after.registers != vector.after.registers).then_some(real)
}

/// Whether an opcode is no instruction, or one that needs a privilege that is lacking.
fn is_refused(opcode: u16, is_supervisor: bool) -> bool {
    let text = disassemble(Model::M68000, 0, |_| opcode).text;
    let has = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
    has(&["dc.w", "illegal"]) || !is_supervisor && has(&[",sr", "usp", "reset", "stop", "rte"])
}

impl Vector {
    fn in_frame(&self, offset: u32) -> u32 {
        self.after.registers.a[7].wrapping_add(offset) & ADDRESS_PINS
    }

    fn stacked(&self, offset: u32) -> u16 {
        self.after.memory.get(&self.in_frame(offset)).copied().unwrap_or(0)
    }

    /// Changes a word of the frame, and the cycle that writes it.
    fn stack(&mut self, offset: u32, word: u16) {
        let place = self.in_frame(offset);
        self.after.memory.insert(place, word);
        for cycle in &mut self.trace.0 {
            if let Cycle::Access { kind: Kind::Write, address, data, .. } = cycle
                && *address == place
            {
                *data = word.into();
            }
        }
    }

    /// Has the frame hold an address so far from the instruction's.
    fn stack_pc(&mut self, distance: i32) {
        let pc = self.before.registers.pc.wrapping_add_signed(distance);
        self.stack(PC, (pc >> 16) as u16);
        self.stack(PC + 2, pc as u16);
    }
}
