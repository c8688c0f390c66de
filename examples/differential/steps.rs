//! The random steps of each kind of case.

use fastrand::Rng;

use crate::rival::Maker;
use crate::words::*;

/// What a case exercises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    Copper,
    Window,
    Midline,
    Sprites,
    CopperBlits,
    Blitter,
    Interrupts,
    Cia,
    Audio,
}

pub struct Dice {
    rng: Rng,
    kind: Kind,
    /// Keeps clear of this rival's known differences, and otherwise gives the same steps.
    spared: Option<Maker>,
}

impl Dice {
    pub fn new(kind: Kind, seed: u64, spared: Option<Maker>) -> Self {
        Self { rng: Rng::with_seed(seed), kind, spared }
    }

    fn spares(&self, maker: Maker) -> bool {
        self.spared == Some(maker)
    }

    /// The step with this number.
    pub fn step(&mut self, number: u16) -> Vec<u16> {
        let line = 0x30 + 8 * number;
        match self.kind {
            Kind::Copper => self.copper_step(line),
            Kind::Window => self.window_step(line),
            Kind::Midline => self.midline_step(line),
            Kind::Sprites => self.sprite_step(line),
            Kind::CopperBlits => self.copper_blit(line),
            Kind::Blitter => self.blit(),
            Kind::Interrupts => self.interruption(),
            Kind::Cia => self.timers(),
            Kind::Audio => self.sound(),
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// A value for `BPLCON0`. Within a word, vAmiga differs on a change of resolution, and both
    /// differ on what is left of planes 5 and 6, and on when a new mode begins.
    pub fn mode(&mut self) -> u16 {
        let lores =
            [0x0200, 0x1200, 0x3200, 0x4200, 0x5200, 0x6200, 0x6600, 0x6A00, 0x4600, 0x7200];
        let is_hires = self.rng.u8(..4) == 0;
        let mode =
            if is_hires { self.pick(&[0x9200, 0xA200, 0xC200, 0xD200]) } else { self.pick(&lores) };
        match self.spared.filter(|_| self.kind == Kind::Midline) {
            Some(Maker::VAmiga) if mode & 0xE000 == 0x6000 => 0x5200 | mode & 0x400,
            Some(Maker::VAmiga) => mode & 0x7FFF,
            Some(Maker::WinUae) => mode & 0x8200 | (mode & 0x7000).min(0x4000),
            None => mode,
        }
    }

    fn copper_step(&mut self, line: u16) -> Vec<u16> {
        let mut step = wait(line, self.rng.u16(..0xE2)).to_vec();
        for _ in 0..self.rng.u8(1..12) {
            let position = wait(line, self.rng.u16(..0xE2))[0];
            step.extend(match self.rng.u8(..8) {
                0 => [position, self.pick(&[0xFFFE, 0x80FE, 0xFF1E])],
                1 => [position, 0xFFFF],
                _ => [COLOR00 + 2 * self.rng.u16(..4), self.rng.u16(..0x1000)],
            });
        }
        step
    }

    /// Changes the display in the blank after a line.
    fn window_step(&mut self, line: u16) -> Vec<u16> {
        // Off this grid, a missed stop lets the last fetch meet refresh, whose pointer is anybody's guess.
        let grid = if self.spared.is_some() && self.kind == Kind::Midline { !7 } else { !3 };
        let change = match self.rng.u8(..8) {
            0 => [BPLCON0, self.mode()],
            1 => [BPLCON1, self.rng.u16(..0x100)],
            2 => [DDFSTRT, self.rng.u16(0x28..0x80) & grid],
            3 => [DDFSTOP, self.rng.u16(0x90..0xD4) & !3],
            4 => [DIWSTRT, 0x2C00 | self.rng.u16(0x60..0xC0)],
            5 => [DIWSTOP, 0xF400 | self.rng.u16(0x60..0xD0)],
            6 => [BPL1MOD + 2 * self.rng.u16(..2), self.rng.i16(-40..8) as u16],
            // WinUAE has other pictures for the invalid priority codes.
            _ if self.spares(Maker::WinUae) => [BPLCON2, self.rng.u16(..0x80) & 0x5B],
            _ => [BPLCON2, self.rng.u16(..0x80)],
        };
        [wait(line, self.rng.u16(..0x10)), change].concat()
    }

    /// Changes it while it is being fetched and shown. vAmiga differs on a fetch that is cut off, and
    /// WinUAE on when `BPLCON2` tells.
    fn midline_step(&mut self, line: u16) -> Vec<u16> {
        let slot = self.rng.u16(0x20..0xD0);
        let cut = wait(line, if self.spares(Maker::VAmiga) { 0 } else { slot });
        let change = match self.rng.u8(..8) {
            0 => vec![BPLCON0, self.mode()],
            1 => vec![BPL1PTH + 2 + 4 * self.rng.u16(..6), LOG + 2 * self.rng.u16(..0x1000)],
            2 => {
                let mut pause = [BPL1MOD, 0].repeat(self.rng.usize(..8));
                if self.spares(Maker::VAmiga) {
                    pause.extend(wait(line + 1, 0));
                }
                return [&cut[..], &[DMACON, 0x100], &pause, &[DMACON, 0x8100]].concat();
            }
            3 if line >= 0x80 => {
                let close = [DIWSTOP, line << 8 | 0xC1];
                let reopen = [DIWSTRT, (line + 2) << 8 | 0x81, DIWSTOP, 0xF4C1];
                return [&cut[..], &close, &reopen, &wait(line + 4, 0), &[DIWSTRT, 0x2C81]]
                    .concat();
            }
            _ => self.window_step(line).split_off(2),
        };
        let is_early = change[0] == BPLCON2 && self.spares(Maker::WinUae);
        [&wait(line, if is_early { 0 } else { slot })[..], &change].concat()
    }

    /// Waits for the blitter, and shows when that was by a change of colour.
    fn copper_blit(&mut self, line: u16) -> Vec<u16> {
        let mut step = wait(line, self.rng.u16(..0xE0)).to_vec();
        let (control, mode, size) = self.blit_shape(5);
        step.extend([BLTCON0, control, BLTCON0 + 2, mode]);
        step.extend((0..4).flat_map(|channel| [BLTCPTH + 2 + 4 * channel, UNSEEN]));
        step.extend([BLTSIZE, size]);
        step.extend([COLOR00, 0x0F0].repeat(self.rng.usize(..4)));
        step.extend([0x0001, 0x0000, COLOR00, self.rng.u16(..0x1000)]);
        step
    }

    fn sprite_step(&mut self, line: u16) -> Vec<u16> {
        let (register, word) = (SPR0POS + 2 * self.rng.u16(..32), self.rng.u16(..));
        let change = match self.rng.u8(..6) {
            0 => [BPLCON2, self.rng.u16(..2) << 6 | self.rng.u16(..5) << 3 | self.rng.u16(..5)],
            _ if register & 4 == 0 => [register, word & 0x00F9],
            _ => [register, word],
        };
        [wait(line, self.rng.u16(0x38..0xD8)), change].concat()
    }

    /// `BLTCON0`, `BLTCON1` and `BLTSIZE`. vAmiga does not fill the last word of a blit with all four
    /// channels, and leaves `BZERO` set after one with none.
    fn blit_shape(&mut self, longest: u16) -> (u16, u16, u16) {
        let is_line = self.rng.u8(..5) == 0;
        let (control, mode) = match is_line {
            true => (self.rng.u16(..) & 0xF0FF | 0x0B00, self.rng.u16(..) & 0xF05E | 1),
            false => (self.rng.u16(..), self.rng.u16(..) & self.pick(&[0xF002, 0xF01E])),
        };
        let size = self.rng.u16(1..longest) << 6 | if is_line { 2 } else { self.rng.u16(1..12) };
        match control & 0x0F00 {
            0x0F00 if self.spares(Maker::VAmiga) && !is_line => (control, mode & !0x18, size),
            0x0000 if self.spares(Maker::VAmiga) => (control | 0x0100, mode, size),
            _ => (control, mode, size),
        }
    }

    fn blit(&mut self) -> Vec<u16> {
        let (control, mode, size) = self.blit_shape(12);
        let mut writes = vec![(DMACON, self.pick(&[0x8400, 0x0400]))];
        writes.extend([(BLTCON0, control), (BLTCON0 + 2, mode)]);
        writes.extend([BLTAFWM, BLTAFWM + 2].map(|register| (register, self.rng.u16(..))));
        // B twice, since vAmiga lacks what a line leaves in its shifter.
        writes.extend([0, 2, 2, 4].map(|channel| (BLTCDAT + channel, self.rng.u16(..))));
        for channel in 0..4 {
            let pointer = BLTCPTH + 4 * channel;
            writes.extend([(pointer, 0), (pointer + 2, ARENA + 0x300 + 2 * self.rng.u16(..0x400))]);
            writes.push((BLTCMOD + 2 * channel, (2 * self.rng.i16(-4..5)) as u16));
        }
        writes.push((BLTSIZE, size));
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

    /// A blit, a channel or the serial port interrupts some instructions. The handler logs where, and when.
    fn interruption(&mut self) -> Vec<u16> {
        // NOP; EXG D2,D3; MOVE.W (A4),D2; MOVE.L D2,(A4); ADD.L D2,(A4); MOVE.L (A4),4(A4);
        // LSL.W #5,D2; MULU D3,D2; BRA.W to the next; MOVEM.W (A4),D2-D3; CLR.W (A4); PEA and a pop.
        let instructions: [&[u16]; 12] = [
            &[NOP],
            &[0xC543],
            &[0x3414],
            &[0x2882],
            &[0xD594],
            &[0x2954, 4],
            &[0xEB4A],
            &[0xC4C3],
            &[0x6000, 2],
            &[0x4C94, 0x000C],
            &[0x4254],
            &[0x4854, 0x241F],
        ];
        let (source, cause) = match self.rng.u8(..4) {
            0 => (0x80, write(AUD0LEN + 6, 0)),
            1 => (0x01, write(SERDAT, 0x100)),
            _ => (0x40, write(BLTSIZE, 0x40 | self.rng.u16(1..40))),
        };
        let setup = [(AUD0LEN + 2, 20), (SERPER, 2), (BLTCON0, 0x0800), (INTREQ, 0x7FFF)];
        let mut code = setup.map(|(register, value)| write(register, value)).concat();
        code.extend(write(INTENA, 0xC000 | source));
        // LEA UNSEEN/2,A4; MOVEQ #0,D2; MOVEQ #n,D3; MOVE #$2000,SR.
        code.extend([0x49F8, UNSEEN / 2, 0x7400, 0x7600 | self.rng.u16(..0x100), 0x46FC, 0x2000]);
        code.extend(cause);
        for _ in 0..40 {
            code.extend(self.pick(&instructions));
        }
        code.into_iter().chain(log(VHPOSR)).collect()
    }

    /// The chip bus is kept out of it, since the E clock's phase to the beam is anybody's choice.
    fn timers(&mut self) -> Vec<u16> {
        let mut code = [write_cia(14, 0), write_cia(15, 0)].concat();
        for register in [4, 6] {
            code.extend(
                [write_cia(register, self.rng.u8(2..30)), write_cia(register + 1, 0)].concat(),
            );
        }
        // TST.B of the ICR.
        code.extend([0x4A39, 0xBF, 0xDD00]);
        code.extend(write_cia(15, self.pick(&[0x11, 0x19, 0x51, 0x10])));
        code.extend(write_cia(14, self.pick(&[0x11, 0x19, 0x01])));
        for _ in 0..4 {
            code.extend(vec![NOP; self.rng.usize(..20)]);
            // LSL.L #8,D2; MOVE.B register,D2.
            code.extend([0xE18A, 0x1439, 0xBF, 0xD000 | self.pick(&[4, 6, 13, 14, 15]) << 8]);
        }
        // MOVE.L D2,(A5)+.
        code.push(0x2AC2);
        code
    }

    fn sound(&mut self) -> Vec<u16> {
        let channel = self.rng.u16(..4);
        let (length, request) = (AUD0LEN + 0x10 * channel, 0x80 << channel);
        let mut code =
            [write(length, self.rng.u16(1..5)), write(length + 2, self.rng.u16(130..400))].concat();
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
