//! Seeded random programs, as bare ROMs whose pictures end up standing still.
//!
//! A case is a list of steps, any of which can be left out. Those of the display are Copper
//! instructions. The others are run once by the CPU, from an exact beam position, and what they
//! read and blit is then shown as a bitplane. So a picture also compares memory and timing.

use fastrand::Rng;

/// What a case exercises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    Copper,
    Window,
    Sprites,
    Blitter,
    Cia,
    Audio,
}

// Registers, by their offsets.
const DMACONR: u16 = 0x002;
const VHPOSR: u16 = 0x006;
const INTREQR: u16 = 0x01E;
const BLTCON0: u16 = 0x040;
const BLTAFWM: u16 = 0x044;
const BLTCPTH: u16 = 0x048;
const BLTSIZE: u16 = 0x058;
const BLTCMOD: u16 = 0x060;
const BLTCDAT: u16 = 0x070;
const COP1LCL: u16 = 0x082;
const DIWSTRT: u16 = 0x08E;
const DIWSTOP: u16 = 0x090;
const DDFSTRT: u16 = 0x092;
const DDFSTOP: u16 = 0x094;
const DMACON: u16 = 0x096;
const INTREQ: u16 = 0x09C;
const AUD0LEN: u16 = 0x0A4;
const BPL1PTH: u16 = 0x0E0;
const BPLCON0: u16 = 0x100;
const BPLCON1: u16 = 0x102;
const BPLCON2: u16 = 0x104;
const BPL1MOD: u16 = 0x108;
const SPR0PTH: u16 = 0x120;
const SPR0POS: u16 = 0x140;
const COLOR00: u16 = 0x180;

// The first 64 KiB of chip RAM, which are copied from the ROM. The rest of them is random.
const FIRST_LIST: u16 = 0x0400;
const LAST_LIST: u16 = 0x2C00;
const SPRITES: u16 = 0x3000;
const LOG: u16 = 0x4000;
const ARENA: u16 = 0x5000;

const END: [u16; 2] = [0xFFFF, 0xFFFE];
const NOP: u16 = 0x4E71;
/// The line on which bitplanes hold the CPU up, and so bring it to an exact position.
const SYNC_LINE: u16 = 0x40;

fn wait(line: u16, slot: u16) -> [u16; 2] {
    [line << 8 | slot & 0xFE | 1, 0xFFFE]
}

/// `MOVE.W #value,register(A6)`.
fn write(register: u16, value: u16) -> [u16; 3] {
    [0x3D7C, value, register]
}

/// `MOVE.W register(A6),(A5)+`.
fn log(register: u16) -> [u16; 2] {
    [0x3AEE, register]
}

/// `MOVE.B #value` to a register of CIA B.
fn write_cia(register: u16, value: u8) -> [u16; 4] {
    [0x13FC, value.into(), 0xBF, 0xD000 | register << 8]
}

/// `CMPI.B #line,VHPOSR(A6)`, until that is so.
fn await_line(line: u16) -> [u16; 4] {
    [0x0C2E, line, VHPOSR, 0x66F8]
}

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
    /// Each is some words for the Copper, or for the CPU.
    pub steps: Vec<Vec<u16>>,
}

struct Dice(Rng);

impl Dice {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }

    fn mode(&mut self) -> u16 {
        let modes = [0x0200, 0x1200, 0x3200, 0x4200, 0x5200, 0x6200, 0x6600, 0x6A00, 0x4600];
        if self.0.u8(..4) == 0 { self.pick(&[0x9200, 0xA200, 0xC200]) } else { self.pick(&modes) }
    }

    fn copper_step(&mut self, line: u16) -> Vec<u16> {
        let mut step = wait(line, self.0.u16(..0xE2)).to_vec();
        for _ in 0..self.0.u8(1..12) {
            let position = wait(line, self.0.u16(..0xE2))[0];
            step.extend(match self.0.u8(..8) {
                0 => [position, self.pick(&[0xFFFE, 0x80FE, 0xFF1E])],
                1 => [position, 0xFFFF],
                _ => [COLOR00 + 2 * self.0.u16(..4), self.0.u16(..0x1000)],
            });
        }
        step
    }

    /// Changes the display in the blank after a line.
    fn window_step(&mut self, line: u16) -> Vec<u16> {
        let change = match self.0.u8(..8) {
            0 => [BPLCON0, self.mode()],
            1 => [BPLCON1, self.0.u16(..0x100)],
            2 => [DDFSTRT, self.0.u16(0x28..0x80) & !3],
            3 => [DDFSTOP, self.0.u16(0x90..0xD4) & !3],
            4 => [DIWSTRT, 0x2C00 | self.0.u16(0x60..0xC0)],
            5 => [DIWSTOP, 0xF400 | self.0.u16(0x60..0xD0)],
            6 => [BPL1MOD + 2 * self.0.u16(..2), self.0.i16(-40..8) as u16],
            _ => [BPLCON2, self.0.u16(..0x80)],
        };
        [wait(line, self.0.u16(..0x10)), change].concat()
    }

    fn sprite_step(&mut self, line: u16) -> Vec<u16> {
        let (register, word) = (SPR0POS + 2 * self.0.u16(..32), self.0.u16(..));
        let change = match self.0.u8(..6) {
            0 => [BPLCON2, self.0.u16(..2) << 6 | self.0.u16(..5) << 3 | self.0.u16(..5)],
            _ if register & 4 == 0 => [register, word & 0x00F9],
            _ => [register, word],
        };
        [wait(line, self.0.u16(0x38..0xD8)), change].concat()
    }

    fn blit(&mut self) -> Vec<u16> {
        let is_line = self.0.u8(..5) == 0;
        let (control, mode) = match is_line {
            true => (self.0.u16(..) & 0xF0FF | 0x0B00, self.0.u16(..) & 0xF05E | 1),
            false => (self.0.u16(..), self.0.u16(..) & self.pick(&[0xF002, 0xF01E])),
        };
        let mut writes = vec![(DMACON, self.pick(&[0x8400, 0x0400]))];
        writes.extend([(BLTCON0, control), (BLTCON0 + 2, mode)]);
        writes.extend([BLTAFWM, BLTAFWM + 2].map(|register| (register, self.0.u16(..))));
        // B twice, since vAmiga lacks what a line leaves in its shifter.
        writes.extend([0, 2, 2, 4].map(|channel| (BLTCDAT + channel, self.0.u16(..))));
        for channel in 0..4 {
            let pointer = BLTCPTH + 4 * channel;
            writes.extend([(pointer, 0), (pointer + 2, ARENA + 0x300 + 2 * self.0.u16(..0x400))]);
            writes.push((BLTCMOD + 2 * channel, (2 * self.0.i16(-4..5)) as u16));
        }
        writes
            .push((BLTSIZE, self.0.u16(1..12) << 6 | if is_line { 2 } else { self.0.u16(1..12) }));
        let mut code: Vec<u16> =
            writes.into_iter().flat_map(|(to, value)| write(to, value)).collect();
        code.extend([log(VHPOSR), log(DMACONR), log(VHPOSR)].concat());
        // BCLR #5,-4(A5): the two differ on how soon BZERO follows a word.
        code.extend([0x08AD, 5, 0xFFFC]);
        // BTST #6,DMACONR(A6), until that is clear.
        code.extend([0x082E, 6, DMACONR, 0x66F8]);
        code.extend([log(VHPOSR), log(DMACONR)].concat());
        code
    }

    /// The chip bus is kept out of it, since the E clock's phase to the beam is anybody's choice.
    fn timers(&mut self) -> Vec<u16> {
        let mut code = [write_cia(14, 0), write_cia(15, 0)].concat();
        for register in [4, 6] {
            code.extend(
                [write_cia(register, self.0.u8(2..30)), write_cia(register + 1, 0)].concat(),
            );
        }
        // TST.B of the ICR.
        code.extend([0x4A39, 0xBF, 0xDD00]);
        code.extend(write_cia(15, self.pick(&[0x11, 0x19, 0x51, 0x10])));
        code.extend(write_cia(14, self.pick(&[0x11, 0x19, 0x01])));
        for _ in 0..4 {
            code.extend(vec![NOP; self.0.usize(..20)]);
            // LSL.L #8,D2; MOVE.B register,D2.
            code.extend([0xE18A, 0x1439, 0xBF, 0xD000 | self.pick(&[4, 6, 13, 14, 15]) << 8]);
        }
        // MOVE.L D2,(A5)+.
        code.push(0x2AC2);
        code
    }

    fn sound(&mut self) -> Vec<u16> {
        let channel = self.0.u16(..4);
        let (length, request) = (AUD0LEN + 0x10 * channel, 0x80 << channel);
        let mut code =
            [write(length, self.0.u16(1..5)), write(length + 2, self.0.u16(130..400))].concat();
        code.extend(write(DMACON, self.pick(&[0x8000, 0x8000, 0]) | 1 << channel));
        for _ in 0..2 {
            code.extend(write(INTREQ, request));
            // MOVEQ #99,D0; MOVE.W INTREQR(A6),D1; ANDI.W #request,D1; DBNE D0 back.
            code.extend([0x7063, 0x322E, INTREQR, 0x0241, request, 0x56C8, 0xFFF6]);
            code.extend(log(VHPOSR));
        }
        code
    }
}

impl Case {
    pub fn new(kind: Kind, seed: u64) -> Self {
        let mut dice = Dice(Rng::with_seed(seed));
        let step = |number: u16| match kind {
            Kind::Copper => dice.copper_step(0x30 + 8 * number),
            Kind::Window => dice.window_step(0x30 + 8 * number),
            Kind::Sprites => dice.sprite_step(0x30 + 8 * number),
            Kind::Blitter => dice.blit(),
            Kind::Cia => dice.timers(),
            Kind::Audio => dice.sound(),
        };
        Self { kind, seed, steps: (0..20).map(step).collect() }
    }

    pub fn rom(&self) -> Vec<u8> {
        let mut dice = Dice(Rng::with_seed(!self.seed));
        let mut image: Vec<u16> = (0..0x8000).map(|_| dice.0.u16(..)).collect();
        let mut put = |at: u16, words: &[u16]| {
            image[usize::from(at / 2)..][..words.len()].copy_from_slice(words);
        };
        for sprite in 0..8 {
            let (top, place) = (dice.0.u16(0x2C..0xC0), dice.0.u16(0x30..0xE0));
            let head = [top << 8 | place, (top + 30) << 8 | dice.0.u16(..) & 0x81];
            put(SPRITES + 0x100 * sprite, if self.kind == Kind::Sprites { &head } else { &[0; 2] });
            put(SPRITES + 0x100 * sprite + 4 * 31, &[0; 2]);
        }
        let (mode, steps) = (dice.mode(), self.steps.concat());
        let colours = (0..32).map(|_| dice.0.u16(..0x1000));
        let mut program = Vec::new();
        if matches!(self.kind, Kind::Copper | Kind::Window | Kind::Sprites) {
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
            &await_line(0xF8),
            &write(DMACON, 0x82C0),
            &program,
            // STOP #$2700.
            &[0x4E72, 0x2700],
        ]
        .concat();
        words.resize(0x2_0000, 0);
        words.extend(image);
        words.resize(0x4_0000, 0);
        words.into_iter().flat_map(u16::to_be_bytes).collect()
    }
}
