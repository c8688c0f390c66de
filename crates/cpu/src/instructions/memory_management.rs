//! What the 68030 and the 68040 add: their MMUs' registers, the 68040's control of its caches, and
//! `MOVE16`.
//!
//! No address is ever translated. The registers keep what is written, so a program can probe for the
//! MMU and set up transparent translation. The bus is told if one turns paging on.

use super::prelude::*;
use super::system::require_supervisor;
use crate::encoding::Modes;
use crate::state::Mmu;

/// In the 68030's `TC`.
const PAGING_68030: u32 = 1 << 31;

/// Whether the 68030's fields for the parts of an address add up, with pages of 256 bytes or more.
fn is_consistent(tc: u32) -> bool {
    let (page, shift) = (tc >> 20 & 15, tc >> 16 & 15);
    let tables = [12, 8, 4, 0].into_iter().map(|at| tc >> at & 15).take_while(|bits| *bits != 0);
    page >= 8 && page + shift + tables.sum::<u32>() == 32
}

/// The 68030's `PMOVE`, `PFLUSH`, `PLOAD` and `PTEST`.
pub fn paged_memory(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    const TO_MEMORY: u16 = 1 << 9;
    const STATUS: u16 = 0b011_000;
    if cpu.model != Model::M68030 {
        return Err(cpu.refuse_line_f());
    }
    require_supervisor(&mut cpu)?;
    let (command, y) = (cpu.irc, opcode.y());
    // `PFLUSH` may have no address.
    if matches!(command >> 10, 0b001_001 | 0b001_100) {
        cpu.next_word();
        cpu.prefetch();
        return Ok(());
    }
    let mode = cpu.require_mode(opcode, Modes::CONTROL_ALTERABLE)?;
    let mut mmu = cpu.mmu.clone();
    let Mmu { control, transparent, roots, status } = &mut mmu;
    let register: &mut [u32] = match command >> 10 {
        0b000_010 => &mut transparent[..1],
        0b000_011 => &mut transparent[1..2],
        0b010_000 => std::slice::from_mut(control),
        0b010_010 => &mut roots[0],
        0b010_011 => &mut roots[1],
        STATUS | 0b001_000 | 0b001_110 | 0b100_000..=0b100_111 => &mut [],
        _ => return Err(cpu.refuse_line_f()),
    };
    cpu.next_word();
    let is_root = register.len() == 2;
    match (command >> 10, command & TO_MEMORY != 0) {
        (STATUS, true) => cpu.write_any::<Word>(mode, y, *status)?,
        (STATUS, false) => *status = cpu.read_any::<Word>(mode, y)? & 0xEE47,
        (0b100_000.., _) => (_, *status) = (cpu.locate_bytes(mode, y, 0), 0),
        (_, true) => cpu.write_longs(mode, y, register)?,
        (_, false) => cpu.read_longs(mode, y, register)?,
    }
    let is_invalid_root = is_root && command & TO_MEMORY == 0 && register[0] & 3 == 0;
    let is_invalid_control = mmu.control & PAGING_68030 != 0 && !is_consistent(mmu.control);
    mmu.control &= if is_invalid_control { !PAGING_68030 } else { !0 };
    if mmu.control & !cpu.mmu.control & PAGING_68030 != 0 {
        cpu.bus.note_paging();
    }
    cpu.mmu = mmu;
    if is_invalid_root || is_invalid_control {
        let next = cpu.next_pc();
        return cpu.trap(Vector::MMU_CONFIGURATION, next);
    }
    cpu.prefetch();
    Ok(())
}

/// The 68040's `PFLUSH`, which finds nothing to flush.
pub fn flush_pages(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    require_supervisor(&mut cpu)?;
    cpu.prefetch();
    Ok(())
}

/// Its `PTEST`, which finds every page resident at its own address.
pub fn test_page(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    const RESIDENT: u32 = 1;
    require_supervisor(&mut cpu)?;
    cpu.mmu.status = cpu.a(opcode.y()) & !0xFFF | RESIDENT;
    cpu.prefetch();
    Ok(())
}

/// `CINV`, `CPUSH`. A line or a page takes the whole cache with it.
pub fn clear_caches(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    const INSTRUCTIONS: u16 = 1 << 7;
    const SCOPE: u16 = 3 << 3;
    if opcode.0 & SCOPE == 0 {
        return Err(cpu.refuse_line_f());
    }
    require_supervisor(&mut cpu)?;
    if opcode.0 & INSTRUCTIONS != 0 {
        cpu.cache.clear();
    }
    cpu.prefetch();
    Ok(())
}

/// `MOVE16`, which copies the aligned line of sixteen bytes that each address is in.
pub fn move_line(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    const TWO_REGISTERS: u16 = 1 << 5;
    const STAYS: u16 = 1 << 4;
    const FROM_ABSOLUTE: u16 = 1 << 3;
    let (y, own) = (opcode.y(), cpu.a(opcode.y()));
    let other = if opcode.0 & TWO_REGISTERS != 0 {
        let x = usize::from(cpu.next_word() >> 12);
        let address = cpu.a(x);
        cpu.set_a(x, address.wrapping_add(16));
        address
    } else {
        cpu.next_long()
    };
    if opcode.0 & STAYS == 0 {
        cpu.set_a(y, own.wrapping_add(16));
    }
    let ends = if opcode.0 & FROM_ABSOLUTE != 0 { [other, own] } else { [own, other] };
    let [from, to] = ends.map(|address| Place::data(address & !15, 0));
    for offset in [0, 4, 8, 12] {
        let long = cpu.read::<Long>(from.offset(offset))?;
        cpu.write::<Long>(to.offset(offset), long)?;
    }
    cpu.prefetch();
    Ok(())
}
