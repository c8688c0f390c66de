//! The display modes of ECS and AGA, against what their descriptions say that they show.

use lorraine_cpu::{Bus, Space};

use super::idle_machine;
use crate::chipset::registers::*;
use crate::machine::{Config, Machine, Stepping};

const LIST: u16 = 0x1000;
const SPRITE: u16 = 0x3000;
const PLANES: u16 = 0x4000;
const PLANE_BYTES: u16 = 0x1000;
/// The corner of the standard window in a standard frame.
const LEFT: usize = 74;
const TOP: usize = 36;

const EIGHT_PLANES: u16 = Bplcon0::BPU3.bits();
const ECSENA: u16 = Bplcon0::ECSENA.bits();
const SHRES: u16 = Bplcon0::SHRES.bits();
const HIRES: u16 = Bplcon0::HIRES.bits();
const LOCT: u16 = 1 << 9;

/// With AGA, colour `n` is `0x0000nn`.
fn show(config: &Config, pixels: &[u8], sprite: &[u16], writes: &[(u16, u16)]) -> Machine {
    let mut list = vec![
        (DIWSTRT, 0x2C81),
        (DIWSTOP, 0xF4C1),
        (DDFSTRT, 0x38),
        (DDFSTOP, 0xD0),
        (BPLCON2, 0x24),
    ];
    for (half, shift) in [(0, 4), (LOCT, 0)] {
        for colour in 0..256 {
            list.extend((colour % 32 == 0).then_some((BPLCON3, colour << 8 | half)));
            list.push((COLOR00 + 2 * (colour % 32), colour >> shift & 15));
        }
    }
    list.push((BPLCON3, 0x0C00));
    for unit in 0..8 {
        list.extend([
            (BPL1PTH + 4 * unit, 0),
            (BPL1PTH + 4 * unit + 2, PLANES + unit * PLANE_BYTES),
        ]);
        list.extend([
            (SPR0PTH + 4 * unit, 0),
            (SPR0PTH + 4 * unit + 2, if unit == 0 { SPRITE } else { 0 }),
        ]);
    }
    list.extend(writes.iter().chain(&[(0xFFFF, 0xFFFE)]));
    let [fast, reference] = [Stepping::Fast, Stepping::Reference].map(|stepping| {
        let mut machine = idle_machine(Config { stepping, ..config.clone() });
        for plane in 0..8 {
            let word = |pixels: &[u8]| {
                (0..).zip(pixels).map(|(x, bits)| u16::from(bits >> plane & 1) << (15 - x)).sum()
            };
            machine.store(
                (PLANES + plane * PLANE_BYTES).into(),
                &pixels.chunks(16).map(word).collect::<Vec<u16>>(),
            );
        }
        machine.store(SPRITE.into(), sprite);
        machine.store(
            LIST.into(),
            &list.iter().copied().flat_map(<[u16; 2]>::from).collect::<Vec<_>>(),
        );
        machine.set(&[(COP1LCH + 2, LIST), (DMACON, 0x83A0)]);
        machine.run_frames(6);
        machine
    });
    assert!(fast.frame().latest_lines().eq(reference.frame().latest_lines()));
    fast
}

/// The first line of the standard window on an A1200.
fn aga_line(pixels: &[u8], sprite: &[u16], writes: &[(u16, u16)]) -> Vec<u32> {
    show(&Config::a1200(), pixels, sprite, writes).frame().row(TOP)[LEFT..].into()
}

fn lores(line: &[u32], count: usize) -> Vec<u32> {
    line.iter().copied().step_by(2).take(count).collect()
}

fn ramp(count: usize, colours: usize) -> (Vec<u8>, Vec<u32>) {
    (0..count)
        .map(|x| ((x * 7 + 1) % colours) as u8)
        .map(|colour| (colour, u32::from(colour)))
        .unzip()
}

#[test]
fn eight_planes_show_alike_in_every_fetch_mode() {
    let (pixels, colours) = ramp(640, 256);
    for fmode in 0..4 {
        let line = aga_line(&pixels, &[], &[(FMODE, fmode), (BPLCON0, EIGHT_PLANES)]);
        assert_eq!(lores(&line, 320), colours[..320], "lores, FMODE {fmode}");
    }
    for fmode in 1..4 {
        let line = aga_line(&pixels, &[], &[(FMODE, fmode), (BPLCON0, HIRES | EIGHT_PLANES)]);
        assert_eq!(line[..640], colours, "hires, FMODE {fmode}");
    }
}

#[test]
fn ham8_keeps_the_low_two_bits_of_a_component() {
    let mode = EIGHT_PLANES | Bplcon0::HOMOD.bits();
    let line = aga_line(&[3 << 2, 0xFC | 2, 0x40 | 3, 0x80 | 1], &[], &[(BPLCON0, mode)]);
    assert_eq!(lores(&line, 4), [0x00_0003, 0xFC_0003, 0xFC_4003, 0xFC_4083]);
}

#[test]
fn bplcon4_inverts_colour_numbers_and_banks_the_sprites() {
    let sprite = [0x2C41, 0x2D00, 0x8000, 0];
    let line = aga_line(&[1], &sprite, &[(BPLCON0, 0x1000), (BPLCON4, 0xA052)]);
    assert_eq!(lores(&line, 3), [0xA1, 0xA0, 0x51]);
}

#[test]
fn dual_playfields_have_sixteen_colours_and_an_offset() {
    let mode = EIGHT_PLANES | Bplcon0::DBLPF.bits();
    let line = aga_line(&[0x55, 0x82], &[], &[(BPLCON0, mode), (BPLCON3, 5 << 10)]);
    assert_eq!(lores(&line, 2), [15, 32 + 9]);
}

#[test]
fn scrolling_has_hires_steps_and_reaches_63_pixels() {
    let line = aga_line(&[1], &[], &[(FMODE, 3), (BPLCON0, 0x1000), (BPLCON1, 0x0E0F)]);
    assert_eq!(line.iter().position(|&colour| colour == 1), Some(2 * 63 + 1));
}

#[test]
fn sprites_can_be_64_pixels_wide_and_hires() {
    let sprite = [[0x2C40, 0, 0, 0], [0x2D00, 0, 0, 0], [0x8000, 0, 0, 1], [0, 0, 0, 3]].concat();
    let line = aga_line(&[], &sprite, &[(FMODE, 0xC), (BPLCON0, 0x1000), (BPLCON3, 2 << 6)]);
    assert_eq!(line[..65], [&[17][..], &[0; 61], &[18, 19, 0]].concat());
}

#[test]
fn scan_doubling_shows_each_line_twice() {
    let pixels = [[1; 320], [2; 320]].concat();
    let writes = [(FMODE, Fmode::BSCAN2.bits()), (BPLCON0, 0x2000), (BPL1MOD, -40_i16 as u16)];
    let machine = show(&Config::a1200(), &pixels, &[], &writes);
    assert_eq!([0, 2, 4, 6, 8].map(|y| machine.frame().row(TOP + y)[LEFT]), [1, 1, 2, 2, 0]);
}

#[test]
fn border_can_be_blanked_and_the_window_made_narrow() {
    let writes = [
        (BPLCON0, 0x1000 | ECSENA),
        (BPLCON3, 1 << 5),
        (COLOR00, 0xF00),
        (DIWSTOP, 0xF484),
        (DIWHIGH, 0),
    ];
    let machine = show(&Config::a600(), &[], &[], &writes);
    assert_eq!(
        machine.frame().row(TOP)[LEFT - 1..][..8],
        [&[0][..], &[0xFF_0000; 6], &[0]].concat()
    );
}

#[test]
fn super_hires_doubles_the_frame() {
    let (pixels, colours) = ramp(1280, 256);
    let machine =
        show(&Config::a1200(), &pixels, &[], &[(FMODE, 3), (BPLCON0, SHRES | EIGHT_PLANES)]);
    assert_eq!((machine.frame().width(), machine.frame().height()), (1504, 1148));
    assert_eq!(machine.frame().row(2 * TOP)[2 * LEFT..][..1280], colours);
}

#[test]
fn beamcon0_switches_a_pal_machine_to_ntsc() {
    let machine = show(&Config::a600(), &[], &[], &[(0x8001, 0xFFFE), (BEAMCON0, 0)]);
    assert_eq!(machine.frame().height(), 484);
}

/// VGA's 640 × 480 as the Amiga makes it: 114 slots a line, 525 lines, and 35 ns pixels. The
/// blanks are set so that they leave just the picture.
fn vga(config: &Config, pixels: &[u8], writes: &[(u16, u16)]) -> Machine {
    const PROGRAMMED: u16 = 0x1B88;
    let beam = [
        (HTOTAL, 113),
        (HBSTOP, 0x20),
        (HBSTRT, 0x71),
        (VTOTAL, 523),
        (VBSTOP, 43),
        (VBSTRT, 524),
        (BEAMCON0, PROGRAMMED),
    ];
    let window = [(DIWSTRT, 0x2C41), (DIWSTOP, 0x0CE1), (DIWHIGH, 0x0200)];
    show(config, pixels, &[], &[&beam[..], &window, writes].concat())
}

#[test]
fn multiscan_has_a_row_for_each_line_at_60_hertz() {
    let (pixels, colours) = ramp(640, 256);
    let writes = [
        (FMODE, 3),
        (BPLCON0, SHRES | EIGHT_PLANES),
        (DDFSTRT, 0x18),
        (DDFSTOP, 0x60),
        (BPL1MOD, -80_i16 as u16),
        (BPL2MOD, -80_i16 as u16),
    ];
    let mut machine = vga(&Config::a1200(), &pixels, &writes);
    assert_eq!((machine.frame().width(), machine.frame().height()), (648, 480));
    assert!([0, 479].iter().all(|&y| machine.frame().row(y)[4..644] == colours));
    let start = machine.now();
    machine.run_frames(10);
    assert_eq!((machine.now() - start).0.div_ceil(800), (10 * 525 * 114_u64).div_ceil(100));
}

#[test]
fn productivity_on_ecs_takes_two_pixels_from_each_colour_register() {
    // Colour a + 4b has the levels of pixel values a and b in its high and low two bits.
    let palette = (0..16).map(|pair| (COLOR00 + 2 * pair, (pair % 4) << 2 | (pair / 4)));
    let writes: Vec<_> =
        palette.chain([(BPLCON0, SHRES | 0x2000), (DDFSTRT, 0x1E), (DDFSTOP, 0x66)]).collect();
    let machine = vga(&Config::a600(), &[1, 2, 3, 0, 3, 1], &writes);
    assert_eq!(machine.frame().row(0)[4..10], [0x55, 0xAA, 0xFF, 0, 0xFF, 0x55]);
}

#[test]
fn chips_tell_their_identities() {
    let space = Space { supervisor: true, program: false };
    for (config, agnus, denise) in
        [(Config::a500_plus(), 0x20, 0xFC), (Config::a1200(), 0x23, 0xF8)]
    {
        let board = &mut idle_machine(config).board.board;
        assert_eq!(
            [0xDF_F004, 0xDF_F07D].map(|address| board.read_byte(address, space) & 0x7F),
            [agnus, denise & 0x7F]
        );
    }
    let board = &mut idle_machine(Config::a600()).board.board;
    board.write_byte(0xDE_1000, 0, space);
    assert_eq!((0..8).fold(0, |bits, _| bits << 1 | board.read_byte(0xDE_1000, space) >> 7), 0xD0);
}
