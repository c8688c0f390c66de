//! Interrupts and `STOP`.

use super::*;

#[test]
fn an_interrupt_takes_44_clocks_and_raises_the_mask() {
    let mut rig = Rig::new(USER | 0x0215, &[NOP]);
    rig.bus.lines = 3;
    rig.step();
    assert_eq!(rig.step(), "n6 w iack n4 w w r r p n2 ? p");
    assert_eq!(rig.bus.clock, 44);
    assert_eq!(rig.cpu.pc(), handler(autovector(3)));
    assert_eq!(rig.sr(), SUPERVISOR | 0x0315);
    assert_eq!(rig.stack(), [0x0215, 0, PROGRAM as u16 + 2]);
    assert_eq!(rig.cpu.registers().other_sp, USER_STACK);
}

#[test]
fn only_a_level_above_the_mask_or_level_7_interrupts() {
    for (mask, level) in (0..8).flat_map(|mask| (0..8).map(move |level| (mask, level))) {
        let mut rig = Rig::new(SUPERVISOR | u16::from(mask) << 8, &[]);
        rig.bus.lines = level;
        let is_taken = level > mask || level == 7;
        let next = if is_taken { handler(autovector(level)) } else { PROGRAM + 4 };
        rig.passes_through(&[PROGRAM + 2, next]);
    }
}

#[test]
fn level_7_interrupts_once_for_each_edge() {
    let nmi = handler(autovector(7));
    let mut rig = Rig::new(SUPERVISOR | 0x0700, &[]);
    rig.bus.lines = 7;
    rig.passes_through(&[PROGRAM + 2, nmi, nmi + 2, nmi + 4]);
    rig.bus.lines = 6;
    rig.passes_through(&[nmi + 6]);
    rig.bus.lines = 7;
    rig.passes_through(&[nmi + 8, nmi, nmi + 2]);
}

#[test]
fn a_held_level_7_interrupts_again_when_the_mask_drops() {
    let nmi = handler(autovector(7));
    let mut rig = Rig::new(SUPERVISOR | 0x0700, &[]);
    rig.bus.store(nmi, &[MOVE_TO_SR, SUPERVISOR | 0x0600]);
    rig.bus.lines = 7;
    rig.passes_through(&[PROGRAM + 2, nmi, nmi + 4, nmi]);
}

#[test]
fn lowering_the_mask_admits_a_waiting_interrupt_at_once() {
    let mut rig = Rig::new(SUPERVISOR | 0x0700, &[MOVE_TO_SR, SUPERVISOR]);
    rig.bus.lines = 1;
    rig.passes_through(&[PROGRAM + 4, handler(autovector(1))]);
}

#[test]
fn a_higher_level_interrupts_before_the_handlers_first_instruction() {
    let mut rig = Rig::new(SUPERVISOR, &[]);
    rig.bus.lines = 2;
    rig.step();
    rig.bus.lines = 6;
    rig.passes_through(&[handler(autovector(2)), handler(autovector(6))]);
    assert_eq!(rig.stack(), [SUPERVISOR | 0x0200, 0, handler(autovector(2)) as u16]);
}

#[test]
fn the_lines_are_sampled_where_the_microcode_does() {
    for (program, cycles) in [
        (&[0xD150][..], "r ? p w"),   // add.w d0,(a0)
        (&[0x3080], "w ? p"),         // move.w d0,(a0)
        (&[0x30C0], "? w p"),         // move.w d0,(a0)+
        (&[0x2080], "w ? w p"),       // move.l d0,(a0)
        (&[0xB348], "r ? r p"),       // cmpm.w (a0)+,(a1)+
        (&[0x4E50, 0], "p ? w w p"),  // link a0,#0
        (&[0x4E58], "r ? r p"),       // unlk a0
        (&[0xD081], "? p n4"),        // add.l d1,d0
        (&[0xC0C1], "? p n34"),       // mulu.w d1,d0
        (&[0x80FC, 1], "p n132 ? p"), // divu.w #1,d0
        (&[0x6002], "n2 p ? p"),      // bra.s
    ] {
        assert_eq!(Rig::new(SUPERVISOR, program).step(), cycles, "{program:04x?}");
    }
}

#[test]
fn stop_sleeps_until_a_level_above_its_mask() {
    let mut rig = Rig::new(SUPERVISOR | 0x0700, &[STOP, SUPERVISOR | 0x0204]);
    rig.bus.lines = 2;
    assert_eq!([(); 4].map(|()| rig.step()), ["n4", "? n4", "sleep", "sleep"]);
    assert!(rig.cpu.is_stopped());
    rig.bus.lines = 3;
    rig.passes_through(&[PROGRAM, handler(autovector(3))]);
    assert!(!rig.cpu.is_stopped());
    assert_eq!(rig.stack(), [SUPERVISOR | 0x0204, 0, PROGRAM as u16 + 4]);
}

#[test]
fn stop_with_an_interrupt_waiting_lasts_eight_clocks() {
    let mut rig = Rig::new(SUPERVISOR | 0x0700, &[STOP, SUPERVISOR]);
    rig.bus.lines = 3;
    assert_eq!([rig.step(), rig.step()], ["n4", "? n4"]);
    rig.passes_through(&[handler(autovector(3))]);
}

#[test]
fn stop_into_user_mode_violates_privilege() {
    let mut rig = Rig::new(SUPERVISOR, &[STOP, USER]);
    rig.passes_through(&[PROGRAM, handler(8)]);
    assert_eq!(rig.stack(), [USER, 0, PROGRAM as u16 + 4]);
}

#[test]
fn a_traced_stop_does_not_wait() {
    let mut rig = Rig::new(SUPERVISOR | TRACE, &[STOP, SUPERVISOR]);
    rig.passes_through(&[PROGRAM, handler(9), handler(9) + 2]);
    assert_eq!(rig.stack(), [SUPERVISOR, 0, PROGRAM as u16 + 4]);
}

#[test]
fn a_stop_that_sets_the_trace_bit_waits() {
    let mut rig = Rig::new(SUPERVISOR, &[STOP, SUPERVISOR | TRACE]);
    assert_eq!([(); 3].map(|()| rig.step()), ["n4", "? n4", "sleep"]);
}

#[test]
fn a_saved_state_resumes_in_the_midst_of_stop() {
    let mut rig = Rig::new(SUPERVISOR, &[STOP, SUPERVISOR]);
    rig.step();
    let stored = serde_json::to_string(&rig.cpu).unwrap();
    rig.cpu = serde_json::from_str::<crate::State>(&stored).unwrap().into();
    rig.bus.lines = 1;
    rig.passes_through(&[PROGRAM, handler(autovector(1)), handler(autovector(1)) + 2]);
}
