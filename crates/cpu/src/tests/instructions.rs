//! Corners of single instructions that random vectors are unlikely to hit.

use super::*;
use crate::disassemble;

/// `divu.w d1,d0` and `divs.w d1,d0`
const DIVU: u16 = 0x80C1;
const DIVS: u16 = 0x81C1;
const OVERFLOW: u16 = 0x02;

fn divide(opcode: u16, dividend: u32, divisor: u32) -> Rig {
    let mut rig = Rig::new(USER, &[opcode]);
    rig.change(|registers| (registers.d[0], registers.d[1]) = (dividend, divisor));
    rig.step();
    rig
}

#[test]
fn an_overflowing_division_leaves_its_register_alone() {
    for (opcode, dividend, divisor) in [
        (DIVU, 0xFF70_0FDF, 0xACDF),
        (DIVS, 0x8000_0000, 0xFFFF),
        (DIVS, 0x8000_0000, 0x8000),
        (DIVS, 0x0000_8000, 1),
    ] {
        let rig = divide(opcode, dividend, divisor);
        assert_eq!((rig.cpu.registers().d[0], rig.sr() & OVERFLOW), (dividend, OVERFLOW));
    }
}

#[test]
fn the_most_negative_quotient_is_no_overflow() {
    let rig = divide(DIVS, 0x0000_8000, 0xFFFF);
    assert_eq!((rig.cpu.registers().d[0], rig.sr() & OVERFLOW), (0x8000, 0));
}

#[test]
fn a_division_by_zero_traps_in_38_clocks() {
    for opcode in [DIVU, DIVS] {
        let mut rig = divide(opcode, 1234, 0x1_0000);
        assert_eq!((rig.cpu.pc(), rig.bus.clock), (handler(5), 38));
        assert_eq!(rig.stack::<3>()[1..], [0, PROGRAM as u16 + 2]);
        assert_eq!(rig.cpu.registers().d[0], 1234);
    }
}

#[test]
fn an_expired_loop_still_fetches_from_its_target() {
    let mut rig = Rig::new(USER, &[0x51C8, 0xFFFE]); // dbf d0,*
    rig.change(|registers| registers.d[0] = 0x1234_0001);
    assert_eq!([rig.step(), rig.step()], ["n2 p ? p", "n2 p p ? p"]);
    assert_eq!((rig.cpu.pc(), rig.cpu.registers().d[0]), (PROGRAM + 4, 0x1234_FFFF));
}

#[test]
fn an_overwritten_next_instruction_runs_as_it_was_prefetched() {
    let mut rig = Rig::new(USER, &[0x3080, 0x7201]); // move.w d0,(a0); moveq #1,d1
    rig.change(|registers| (registers.d[0], registers.a[0]) = (0x7202, PROGRAM + 2));
    rig.passes_through(&[PROGRAM + 2, PROGRAM + 4]);
    assert_eq!((*rig.bus.word(PROGRAM + 2), rig.cpu.registers().d[1]), (0x7202, 1));
}

#[test]
fn decimal_arithmetic_is_right_for_all_decimal_operands() {
    let bcd = |number: i32| (number / 10 * 16 + number % 10) as u32;
    let mut rig = Rig::new(USER, &[]);
    // abcd d1,d0 and sbcd d1,d0
    for (opcode, sign) in [(0xC101, 1), (0x8101, -1)] {
        for (a, b, x) in (0..20_000).map(|n| (n / 200, n / 2 % 100, n % 2)) {
            rig.change(|registers| {
                (registers.pc, registers.prefetch[0]) = (PROGRAM, opcode);
                (registers.d[0], registers.d[1], registers.sr) = (bcd(a), bcd(b), 16 * x as u16);
            });
            rig.step();
            let exact = a + sign * (b + x);
            let expected = (bcd(exact.rem_euclid(100)), !(0..100).contains(&exact));
            assert_eq!((rig.cpu.registers().d[0], rig.sr() & 1 != 0), expected);
        }
    }
}

/// Runs every opcode on extreme values, where arithmetic that does not wrap would panic.
#[test]
fn every_opcode_takes_time_and_never_panics() {
    let mut rig = Rig::new(USER, &[]);
    for value in [0, 1, 0x7FFF_FFFF, 0x8000_0000, 0xFFFF_FFFE, 0xFFFF_FFFF] {
        for opcode in 0..=u16::MAX {
            rig.cpu.set_registers(&Registers {
                d: [value; 8],
                a: [value; 8],
                other_sp: value,
                sr: SUPERVISOR | value as u16,
                pc: value,
                prefetch: [opcode, value as u16],
            });
            rig.step();
            assert!(rig.bus.clock >= 4, "{opcode:04x} with {value:#x}");
        }
    }
}

#[test]
fn the_processor_and_the_disassembler_agree_on_every_opcode() {
    let mut rig = Rig::new(SUPERVISOR, &[]);
    let (start, memory) = (rig.cpu.registers(), rig.bus.memory.clone());
    let is_jump = |text: &str| {
        ["bra", "bsr", "db", "jmp", "jsr", "rt", "stop"].iter().any(|name| text.starts_with(name))
            || text.starts_with('b') && text.contains('.')
    };
    for opcode in 0..=u16::MAX {
        // Where an earlier opcode may have written over the vectors.
        rig.bus.memory[..128].copy_from_slice(&memory[..128]);
        rig.bus.store(PROGRAM, &[opcode, 0x400, 0x400, 0x400, 0x400]);
        let listing = disassemble(Model::M68000, PROGRAM, |address| *rig.bus.word(address));
        rig.cpu.set_registers(&Registers { prefetch: [opcode, 0x400], ..start });
        let cycles = rig.step();
        let pc = rig.cpu.pc();
        let is_refused = [4, 10, 11].map(handler).contains(&pc);
        assert_eq!(
            is_refused,
            listing.text.starts_with("dc.w") || opcode == ILLEGAL,
            "{listing:?}"
        );
        if pc < handler(0) && !is_jump(&listing.text) {
            assert_eq!(pc, PROGRAM + listing.length, "{listing:?}");
            assert_eq!(cycles.matches('?').count(), 1, "{listing:?} must sample interrupts once");
        }
    }
}
