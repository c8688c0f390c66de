//! Seeded random programs, as bare ROMs whose pictures end up standing still.
//!
//! A case is a list of steps, any of which can be left out. Those of the display are Copper
//! instructions. The others are run once by the CPU, from an exact beam position, and what they
//! read and blit is then shown as a bitplane. So a picture also compares memory and timing.

use fastrand::Rng;

use crate::rival::Maker;
use crate::steps::{Dice, Kind};
use crate::words::*;

/// A standard screen, from the top of a frame.
fn screen(bplcon0: u16, planes_at: u16, colours: impl Iterator<Item = u16>) -> Vec<u16> {
    let mut list = vec![DMACON, 0x8120, BPLCON0, bplcon0, BPLCON1, 0, BPLCON2, 0x24];
    list.extend([DIWSTRT, 0x2C81, DIWSTOP, 0xF4C1, DDFSTRT, 0x38, DDFSTOP, 0xD0]);
    list.extend([BPL1MOD, 0, BPL1MOD + 2, 0]);
    for unit in 0..8 {
        let (plane, sprite) = (BPL1PTH + 4 * unit.min(5), SPR0PTH + 4 * unit);
        list.extend([plane, 0, plane + 2, planes_at + 0x400 * unit]);
        list.extend([sprite, 0, sprite + 2, SPRITES + 0x100 * unit]);
    }
    list.extend((COLOR00..).step_by(2).zip(colours).flat_map(<[u16; 2]>::from));
    list
}

#[derive(Clone)]
pub struct Case {
    kind: Kind,
    seed: u64,
    mode: u16,
    /// Each is some words for the Copper, or for the CPU.
    pub steps: Vec<Vec<u16>>,
}

impl Case {
    /// It can keep clear of what a rival is known to do differently.
    pub fn new(kind: Kind, seed: u64, spared: Option<Maker>) -> Self {
        let mut dice = Dice::new(kind, seed, spared);
        let steps = (0..20).map(|number| dice.step(number)).collect();
        Self { kind, seed, mode: dice.mode(), steps }
    }

    pub fn rom(&self) -> Vec<u8> {
        let mut rng = Rng::with_seed(!self.seed);
        let mut image: Vec<u16> = (0..0x8000).map(|_| rng.u16(..)).collect();
        let mut put = |at: u16, words: &[u16]| {
            image[usize::from(at / 2)..][..words.len()].copy_from_slice(words);
        };
        for sprite in 0..8 {
            let (top, place) = (rng.u16(0x2C..0xC0), rng.u16(0x30..0xE0));
            let head = [top << 8 | place, (top + 30) << 8 | rng.u16(..) & 0x81];
            put(SPRITES + 0x100 * sprite, if self.kind == Kind::Sprites { &head } else { &[0; 2] });
            put(SPRITES + 0x100 * sprite + 4 * 31, &[0; 2]);
        }
        let (mode, steps) = (self.mode, self.steps.concat());
        let colours = (0..32).map(|_| rng.u16(..0x1000));
        let mut program = Vec::new();
        if !matches!(self.kind, Kind::Blitter | Kind::Interrupts | Kind::Cia | Kind::Audio) {
            let mut list = [screen(mode, LOG, colours), steps].concat();
            list.extend(wait(0xF4, 0x40));
            list.extend((0..8).flat_map(|sprite| [SPR0POS + 8 * sprite + 2, 0]).chain(END));
            put(FIRST_LIST, &list);
        } else {
            let hold_up = [wait(SYNC_LINE, 0), [BPLCON0, 0xC200], wait(SYNC_LINE + 1, 0)].concat();
            let first =
                [screen(0x200, LOG, [].into_iter()), hold_up, vec![BPLCON0, mode], END.into()];
            put(FIRST_LIST, &first.concat());
            put(LAST_LIST, &[screen(0x1200, LOG, [0, 0xFFF].into_iter()), END.into()].concat());
            put(VECTORS, &[0, HANDLER].repeat(7));
            // MOVE.W 4(A7),(A5)+; and RTE.
            put(
                HANDLER,
                &[&log(VHPOSR)[..], &[0x3AEF, 4], &write(INTENA, 0x7FFF), &[0x4E73]].concat(),
            );
            put(LOG, &[0; (ARENA - LOG) as usize / 2]);
            program = [0x50, SYNC_LINE - 1, SYNC_LINE].map(await_line).concat();
            program.extend([NOP; 40].into_iter().chain(log(VHPOSR)).chain(steps));
            program.extend(write(COP1LCL, LAST_LIST));
        }
        let mut words = [
            // A ROM's mark, which jumps to the next word; then LEA $1000,A7, and the overlay off.
            &[0x1114, 0x4EF9, 0x00F8, 0x0008, 0x4FF8, 0x1000, 0x13FC, 3, 0xBF, 0xE201][..],
            // The image is copied: LEA $FC0000,A0; SUBA.L A1,A1; MOVE.W #$3FFF,D0; a loop of MOVE.L.
            &[0x41F9, 0xFC, 0, 0x93C9, 0x303C, 0x3FFF, 0x22D8, 0x51C8, 0xFFFC],
            // LEA $DFF000,A6; LEA LOG,A5.
            &[0x4DF9, 0xDF, 0xF000, 0x4BF8, LOG],
            &write(COP1LCL - 2, 0),
            &write(COP1LCL, FIRST_LIST),
            &write(COPCON, 2),
            &await_line(0xF8),
            &write(DMACON, 0x82C0),
            &program,
            // STOP #$2700.
            &[0x4E72, 0x2700],
        ]
        .concat();
        words.resize(0x2_0000, 0);
        words.extend(image);
        // WinUAE reads the numbers of the autovectors from a ROM's end.
        words.resize(0x4_0000 - 8, 0);
        words.extend(24..32);
        words.into_iter().flat_map(u16::to_be_bytes).collect()
    }
}
