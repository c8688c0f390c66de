//! The 68010's clocks and its loop mode, by the User's Manual, and its address errors, by cputest.

use super::*;

const DBF_D7: u16 = 0x51CF;
const DBNE_D7: u16 = 0x56CF;
const BACK: u16 = 0xFFFC;
const COPY: u16 = 0x32D8;

fn rig(sr: u16, program: &[u16]) -> Rig {
    let mut rig = Rig::of_model(Model::M68010, sr, program);
    rig.change(|registers| {
        (registers.a[0], registers.a[1]) = (0x4000, 0x5000);
        (registers.d[1], registers.d[7]) = (3, 3);
    });
    rig
}

/// The clocks of so many steps.
fn clocks(rig: &mut Rig, steps: usize) -> u32 {
    let mut step = || (rig.step(), rig.bus.clock).1;
    (0..steps).map(|_| step()).sum()
}

#[test]
fn instructions_take_the_manuals_clocks() {
    let cases: [(&str, &[u16], u32); 19] = [
        ("add.l d1,d0", &[0xD081], 6),
        ("addi.l #,d0", &[0x0680, 0, 1], 14),
        ("cmpi.l #,d0", &[0x0C80, 0, 1], 12),
        ("addx.l d1,d0", &[0xD181], 6),
        ("mulu d1,d0", &[0xC0C1], 40),
        ("divu d1,d0", &[0x80C1], 108),
        ("divs d1,d0", &[0x81C1], 122),
        ("beq.s, not taken", &[0x6702], 6),
        ("dbt", &[0x50C8, 2], 10),
        ("dbf, at its end", &[0x51C8, 2], 16),
        ("st d0", &[0x50C0], 4),
        ("st (a0)+", &[0x50D8], 12),
        ("clr.w (a0)", &[0x4250], 8),
        ("clr.l (a0,d0)", &[0x42B0, 0], 20),
        ("bclr d0,(a0)", &[0x0190], 14),
        ("moves.w (a0),d0", &[0x0E50, 0], 18),
        ("ori #,sr", &[0x007C, 0], 16),
        ("trap #0", &[0x4E40], 38),
        ("illegal", &[ILLEGAL], 38),
    ];
    for (name, program, expected) in cases {
        assert_eq!(clocks(&mut rig(SUPERVISOR, program), 1), expected, "{name}");
    }
}

#[test]
fn a_loop_takes_the_manuals_clocks_and_fetches_nothing() {
    for (name, opcode, round, last_round) in [
        ("move.w (a0)+,(a1)+", COPY, 14, 18),
        ("move.l -(a0),-(a1)", 0x2320, 26, 28),
        ("clr.w (a0)+", 0x4258, 10, 16),
        ("add.l d0,(a0)+", 0xD198, 24, 28),
        ("cmpm.l (a0)+,(a1)+", 0xB388, 24, 26),
        ("abcd -(a0),-(a1)", 0xC308, 24, 28),
        ("lsl.w (a0)", 0xE3D0, 18, 22),
    ] {
        let mut rig = rig(SUPERVISOR, &[opcode, DBF_D7, BACK]);
        clocks(&mut rig, 2);
        assert!(![rig.step(), rig.step()].concat().contains('p'), "{name}");
        assert_eq!([clocks(&mut rig, 2), clocks(&mut rig, 2)], [round, last_round], "{name}");
        assert_eq!((rig.cpu.pc(), rig.cpu.registers().d[7]), (PROGRAM + 6, 0xFFFF), "{name}");
    }
}

#[test]
fn every_loop_gives_the_68000s_result() {
    // `SUBA` and `ADDA` to their own pointer would soon make it odd.
    let wanders = |opcode: u16| opcode & 0xB0C0 == 0x90C0 && opcode >> 9 & 7 == opcode & 7;
    let loops = (0..=u16::MAX).filter(|it| it & 6 == 0 && crate::loop_mode::can_loop(*it));
    for opcode in loops.filter(|it| !wanders(*it)) {
        let run = |model| {
            let mut rig = Rig::of_model(model, SUPERVISOR, &[opcode, DBF_D7, BACK]);
            let words: Vec<u16> = (0..0x80).map(|it: u16| it.wrapping_mul(0x9E36)).collect();
            rig.bus.store(0x4000, &words);
            rig.change(|registers| {
                registers.a[..7].copy_from_slice(&[0x4040, 0x40C0, 0x4080, 0x60, 0x80, 0xA0, 0xC0]);
                registers.d = [0x1234_5678, 0x8765_4321, 1, 1, 1, 1, 1, 9];
            });
            clocks(&mut rig, 8);
            (rig.cpu.registers(), rig.bus.memory)
        };
        assert!(run(Model::M68010) == run(Model::M68000), "{opcode:04x}");
    }
}

#[test]
fn a_condition_ends_a_loop_and_leaves_its_counter() {
    let mut rig = rig(SUPERVISOR, &[COPY, DBNE_D7, BACK]);
    rig.bus.store(0x4000, &[0, 7]);
    clocks(&mut rig, 2);
    assert_eq!(clocks(&mut rig, 2), 20);
    assert_eq!((rig.cpu.pc(), rig.cpu.registers().d[7]), (PROGRAM + 6, 2));
}

#[test]
fn a_loop_is_interrupted_only_after_its_branch() {
    let mut rig = rig(SUPERVISOR, &[COPY, DBF_D7, BACK]);
    clocks(&mut rig, 2);
    rig.bus.lines = 3;
    rig.passes_through(&[PROGRAM + 2, PROGRAM, handler(autovector(3))]);
    assert_eq!(rig.stack(), [SUPERVISOR, 0, PROGRAM as u16]);
    assert_eq!(rig.step(), "? p");
}

#[test]
fn an_odd_address_faults_in_a_loop_that_is_entered_at_its_branch() {
    let mut rig = rig(SUPERVISOR, &[0x6002, COPY, DBF_D7, BACK]);
    rig.change(|registers| registers.a[0] = 0x4001);
    rig.passes_through(&[PROGRAM + 4, PROGRAM + 2, handler(3)]);
}

#[test]
fn a_write_that_faults_leaves_the_flags_and_the_register() {
    for (name, opcode, address) in [
        ("clr.w (a0)+", 0x4258, 0x4001),
        ("clr.l -(a0)", 0x42A0, 0x3FFF),
        ("move.w d0,(a0)", 0x3080, 0x4001),
    ] {
        let mut rig = rig(SUPERVISOR, &[opcode]);
        rig.change(|registers| registers.a[0] = 0x4001);
        rig.step();
        let frame = [SUPERVISOR, 0, PROGRAM as u16 + 4, 0x800C, 5, 0, address];
        assert_eq!((rig.stack(), rig.cpu.registers().a[0]), (frame, 0x4001), "{name}");
    }
}
