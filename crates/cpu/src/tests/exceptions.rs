//! Reset, tracing, address errors and the double fault.

use super::*;

/// `move.w (a0),d0`
const READ_THROUGH_A0: u16 = 0x3010;
const TRAP_5: u16 = 0x4E45;

#[test]
fn reset_takes_40_clocks_and_masks_interrupts() {
    let mut rig = Rig::new(USER | TRACE, &[0x1234, 0x5678]);
    rig.change(|registers| registers.other_sp = 0);
    rig.bus.clock = 0;
    rig.cpu.reset(&mut rig.bus);
    let registers = rig.cpu.registers();
    assert_eq!(rig.bus.clock, 40);
    assert_eq!((registers.sr, registers.a[7]), (0x2700, SUPERVISOR_STACK));
    assert_eq!((registers.pc, registers.prefetch), (PROGRAM, [0x1234, 0x5678]));
}

#[test]
fn the_reset_instruction_resets_only_the_other_chips() {
    let mut rig = Rig::new(SUPERVISOR, &[0x4E70]);
    assert_eq!(rig.step(), "n4 reset n124 ? p");
    assert_eq!(rig.cpu.pc(), PROGRAM + 2);
}

#[test]
fn a_trace_follows_each_instruction_that_began_with_the_bit_set() {
    let mut rig = Rig::new(SUPERVISOR, &[MOVE_TO_SR, SUPERVISOR | TRACE, MOVE_TO_SR, SUPERVISOR]);
    rig.passes_through(&[PROGRAM + 4, PROGRAM + 8, handler(9)]);
    assert_eq!(rig.bus.clock, 34);
    assert_eq!(rig.stack(), [SUPERVISOR, 0, PROGRAM as u16 + 8]);
    rig.passes_through(&[handler(9) + 2, handler(9) + 4]);
}

#[test]
fn a_trap_then_its_trace_then_an_interrupt_are_stacked_in_that_order() {
    let mut rig = Rig::new(USER | TRACE, &[TRAP_5]);
    rig.bus.lines = 4;
    rig.passes_through(&[handler(37), handler(9), handler(autovector(4))]);
    let frames = [(SUPERVISOR, handler(9)), (SUPERVISOR, handler(37)), (TRACE, PROGRAM + 2)];
    assert_eq!(rig.stack::<9>(), frames.map(|(sr, pc)| [sr, 0, pc as u16]).as_flattened());
}

#[test]
fn an_instruction_that_is_refused_or_aborted_is_not_traced() {
    for (opcode, vector) in
        [(ILLEGAL, 4), (STOP, 8), (0xA000, 10), (0xF000, 11), (READ_THROUGH_A0, 3)]
    {
        let mut rig = Rig::new(USER | TRACE, &[opcode]);
        rig.change(|registers| registers.a[0] = 1);
        rig.passes_through(&[handler(vector), handler(vector) + 2]);
    }
}

#[test]
fn an_illegal_instruction_stacks_its_own_address() {
    // The last three are MOVEC, EXTB.L and TST.W An, which came with later processors.
    for opcode in [ILLEGAL, 0x4E7A, 0x49C0, 0x4A48] {
        let mut rig = Rig::new(USER, &[opcode]);
        rig.passes_through(&[handler(4)]);
        assert_eq!(rig.bus.clock, 34);
        assert_eq!(rig.stack(), [USER, 0, PROGRAM as u16]);
    }
}

#[test]
fn address_errors_are_a_real_chips_where_mame_differs() {
    const ODD: u32 = 0x4001;
    let cases: [(&[u16], u32); 6] = [
        // TST.W (A0)+; CMPM.W (A0)+,(A1)+; CMPM.L (A0)+,(A1)+.
        (&[0x4A58], PROGRAM + 2),
        (&[0xB348], PROGRAM + 4),
        (&[0xB388], PROGRAM + 4),
        // JSR 0(A0); DBRA D0,*+3; MOVEM.W 0(A0,A0.W),D0 with a displacement of 1.
        (&[0x4EA8, 0], PROGRAM + 2),
        (&[0x51C8, 1], PROGRAM + 5),
        (&[0x4CB0, 1, 0x8001], PROGRAM + 4),
    ];
    for (program, stacked_pc) in cases {
        let mut rig = Rig::new(USER, program);
        rig.change(|registers| registers.a[0] = ODD);
        rig.passes_through(&[handler(3)]);
        let found = (rig.cpu.registers().a[0], u32::from(rig.stack::<7>()[6]));
        assert_eq!(found, (ODD, stacked_pc), "{program:04x?}");
    }
}

#[test]
fn a_late_write_that_faults_knows_whether_an_instruction_follows() {
    const NOT_INSTRUCTION: u16 = 1 << 3;
    for (sr, next, wanted) in [
        (USER, NOP, 0),
        (SUPERVISOR, STOP, 0),
        (USER, STOP, NOT_INSTRUCTION),
        (USER, ILLEGAL, NOT_INSTRUCTION),
        (USER | TRACE, NOP, 0),
    ] {
        // MOVE.W D0,-(A0).
        let mut rig = Rig::new(sr, &[0x3100, next]);
        rig.change(|registers| registers.a[0] = 0x4001);
        rig.passes_through(&[handler(3)]);
        assert_eq!(rig.stack::<7>()[0] & NOT_INSTRUCTION, wanted, "{sr:04x} {next:04x}");
    }
}

#[test]
fn an_address_error_stacks_seven_words() {
    let mut rig = Rig::new(USER, &[READ_THROUGH_A0]);
    rig.change(|registers| registers.a[0] = 0x1234_5679);
    rig.passes_through(&[handler(3)]);
    let read_of_user_data = 0x3000 | 0x11;
    let frame = [read_of_user_data, 0x1234, 0x5679, READ_THROUGH_A0, USER, 0, PROGRAM as u16 + 2];
    assert_eq!(rig.stack(), frame);
    assert_eq!(rig.cpu.registers().a[7], SUPERVISOR_STACK - 14);
}

#[test]
fn an_odd_vector_is_an_address_error() {
    let mut rig = Rig::new(USER, &[ILLEGAL]);
    rig.bus.set_vector(4, 0x4321);
    rig.passes_through(&[handler(3)]);
    let [status, _, address] = rig.stack();
    // A read, outside an instruction, of the supervisor's program.
    assert_eq!((status & 0x1F, address), (0x1E, 0x4321));
    assert_eq!(rig.cpu.registers().a[7], SUPERVISOR_STACK - 6 - 14);
}

/// The values are those that Toni Wilen's CPU tester expects.
#[test]
fn a_push_onto_an_odd_user_stack_stops_each_instruction_at_its_own_step() {
    const ODD: u32 = USER_STACK + 1;
    for (program, stacked_pc, user_stack, a0) in [
        (&[0x4E90][..], 2, ODD - 4, 0x400), // jsr (a0)
        (&[0x6102], 2, ODD - 4, 0x400),     // bsr.s
        (&[0x4850], 4, ODD - 4, 0x400),     // pea (a0)
        (&[0x4878, 0], 4, ODD - 4, 0x400),  // pea 0.w
        (&[0x4E50, 0], 6, ODD, ODD - 4),    // link a0,#0
    ] {
        let mut rig = Rig::new(USER, program);
        rig.change(|registers| (registers.a[0], registers.a[7]) = (0x400, ODD));
        rig.passes_through(&[handler(3)]);
        let [_, _, address, opcode, _, _, pc] = rig.stack().map(u32::from);
        assert_eq!((address, opcode, pc), (ODD - 4, program[0].into(), PROGRAM + stacked_pc));
        let registers = rig.cpu.registers();
        assert_eq!((registers.other_sp, registers.a[0]), (user_stack, a0));
    }
}

#[test]
fn an_odd_interrupt_vector_stacks_its_number_for_the_opcode() {
    let mut rig = Rig::new(USER, &[]);
    rig.bus.set_vector(25, 0x123);
    rig.bus.lines = 1;
    rig.passes_through(&[PROGRAM + 2, handler(3)]);
    assert_eq!(rig.stack(), [0x1E, 0, 0x123, 25, 0x2100, 0, 4 * 25]);
}

#[test]
fn an_odd_supervisor_stack_halts_until_reset() {
    for opcode in [READ_THROUGH_A0, TRAP_5, ILLEGAL] {
        let mut rig = Rig::new(SUPERVISOR, &[opcode]);
        rig.change(|registers| (registers.a[0], registers.a[7]) = (1, 0x7FFF));
        assert!(!rig.step().contains('w'));
        rig.bus.lines = 7;
        assert_eq!([rig.step(), rig.step()], ["sleep"; 2]);
        assert!(rig.cpu.is_halted());
        rig.cpu.reset(&mut rig.bus);
        assert!(!rig.cpu.is_halted());
    }
}

#[test]
fn an_odd_address_error_vector_halts() {
    let mut rig = Rig::new(SUPERVISOR, &[READ_THROUGH_A0]);
    rig.change(|registers| registers.a[0] = 1);
    rig.bus.set_vector(3, 0x4321);
    rig.step();
    assert!(rig.cpu.is_halted());
}

#[test]
fn an_odd_reset_vector_halts() {
    let mut rig = Rig::new(SUPERVISOR, &[]);
    rig.bus.set_vector(1, PROGRAM + 1);
    rig.cpu.reset(&mut rig.bus);
    assert!(rig.cpu.is_halted());
}
