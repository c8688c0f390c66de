//! Seeded random programs that keep every chip busy at once, and make no sense at all.

use fastrand::Rng;

use crate::chipset::registers::*;
use crate::machine::Rom;

/// The ROM's upper half is copied to the start of chip RAM. It holds these, amid random words.
const IMAGE_WORDS: usize = 0x2_0000;
const HANDLER: usize = 0x400;
const COPPER_LIST: usize = 0x2_0000;
/// Bitplanes, sprites, blits and the CPU all work here, so that they run into each other.
const ARENA: u16 = 0x0003;
/// What the program reads is stored from here on, where the digest finds it.
const LOG: u32 = 0x7_0000;
const PROGRAM: usize = 0x1000;
/// Counts the interrupts.
const TICK: u16 = 0x800;

/// `MOVE.W #value,register(A6)`.
fn write(register: u16, value: u16) -> [u16; 3] {
    [0x3D7C, value, register]
}

/// `MOVE.B #value,address`.
fn write_byte(address: u32, value: u8) -> [u16; 4] {
    [0x13FC, value.into(), (address >> 16) as u16, address as u16]
}

/// `LEA address,An`.
fn lea(address: u32, register: u16) -> [u16; 3] {
    [0x41F9 | register << 9, (address >> 16) as u16, address as u16]
}

/// What a program is like.
#[derive(Clone, Copy, PartialEq)]
pub enum Temper {
    /// It leaves the chips no rest.
    Restless,
    /// It waits in loops and for long blits, under a short Copper list. A 68020's needs its cache.
    Patient { has_cache: bool },
}

struct Generator(Rng, Temper);

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }

    fn pointer(&mut self, high: u16) -> Vec<(u16, u16)> {
        let size = if self.1 == Temper::Restless { 0x800 } else { self.pick(&[0x800, 0x8000]) };
        vec![(high, ARENA), (high + 2, self.0.u16(..size))]
    }

    fn blit(&mut self) -> Vec<(u16, u16)> {
        let mut writes = vec![(BLTCON0, self.0.u16(..)), (BLTCON1, self.0.u16(..))];
        for channel in 0..4 {
            writes.extend(self.pointer(BLTCPTH + 4 * channel));
            writes.push((BLTCMOD + 2 * channel, self.0.i16(-8..8) as u16));
        }
        writes.push((BLTSIZE, self.0.u16(1..30) << 6 | self.0.u16(1..20)));
        writes
    }

    /// A few register writes that belong together.
    fn writes(&mut self) -> Vec<(u16, u16)> {
        let (word, unit) = (self.0.u16(..), self.0.u16(..8));
        let write = match self.0.u8(..27) {
            0..3 => (COLOR00 + 2 * self.0.u16(..32), word),
            3 => (BPLCON0, word & self.pick(&[0xFC05, 0xFC05, 0xFC45, 0x0C55])),
            4 => (
                self.pick(&[BPLCON1, BPLCON2, CLXCON, BLTAFWM, BLTALWM, BLTBDAT, BLTCON0, BLTCON1]),
                word,
            ),
            5 => (DDFSTRT, self.pick(&[0x38, 0x30, 0x3C, word & 0x7F, word])),
            6 => (DDFSTOP, self.pick(&[0xD0, 0xD8, word | 0x80, word])),
            7 => (DIWSTRT, word & 0x7FFF),
            8 => (self.pick(&[DIWSTOP, DIWSTOP, DIWHIGH]), self.pick(&[0x2CC1, word])),
            9 => (self.pick(&[BPL1MOD, BPL2MOD]), self.pick(&[-40, -42, -80, 0]) as u16),
            10..13 => return self.pointer(BPL1PTH + 4 * unit),
            13 => return self.pointer(SPR0PTH + 4 * unit),
            14..16 => (SPR0POS + 2 * self.0.u16(..32), word),
            16 => (BPL1DAT + 2 * unit, word),
            17 => (DMACON, word & 0x057F & self.0.u16(..)),
            18 => (DMACON, word | 0x82C0),
            19 => return self.blit(),
            20 => (AUD0LEN + 0x10 * (unit % 4) + 2 * self.0.u16(..4), word % 300),
            21 => (self.pick(&[INTREQ, INTREQ, ADKCON, POTGO, SERDAT, DSKSYNC]), word),
            26 if self.0.u8(..8) == 0 => (DSKSYNC, self.pick(&[0x4489, 0x4489, 0x2AA5, 0xAAAA])),
            22 => return [self.pointer(DSKPTH), vec![(DSKLEN, word & 0xC01F); 2]].concat(),
            23 => (self.pick(&[FMODE, BPLCON3, BPLCON4, CLXCON2]), word),
            24 if self.0.u8(..32) == 0 => {
                let (slots, lines) = (self.0.u16(100..240), self.0.u16(200..600));
                let blanks = [(HBSTRT, unit), (HBSTOP, 0x1E), (VBSTRT, 0), (VBSTOP, 30)];
                return [&blanks[..], &[(HTOTAL, slots), (VTOTAL, lines), (BEAMCON0, word)]]
                    .concat();
            }
            25 if self.0.u8(..16) == 0 => (VHPOSW, word),
            _ => (INTENA, word | 0xC000),
        };
        vec![write]
    }

    fn copper_list(&mut self) -> Vec<u16> {
        let mut list = Vec::new();
        let mut line = 0;
        while line < 300 && list.len() < 6000 {
            match self.0.u8(..8) {
                0..2 => {
                    line += self.0.u16(..if self.1 == Temper::Restless { 3 } else { 40 });
                    let mask = self.pick(&[0xFFFE, 0xFFFE, 0x7FFE, 0xFF1E, 0xFFFF, 0x7FFF]);
                    list.push((line << 8 | self.0.u16(..0xE4) | 1, mask));
                }
                _ => list
                    .extend(self.writes().into_iter().filter(|&(register, _)| register >= BLTCON0)),
            }
        }
        list.into_iter().chain([(0xFFFF, 0xFFFE)]).flat_map(<[u16; 2]>::from).collect()
    }

    fn instructions(&mut self) -> Vec<u16> {
        let cia = self.pick(&[0xBF_E001, 0xBF_D000]);
        match self.0.u8(..16) {
            0..2 => self
                .writes()
                .into_iter()
                .flat_map(|(register, value)| write(register, value))
                .collect(),
            // MOVE.W register(A6),(A5)+; a colour is write-only.
            2..5 => vec![
                0x3AEE,
                self.pick(&[
                    DMACONR, VHPOSR, VHPOSR, CLXDAT, INTREQR, DSKBYTR, SERDATR, POT0DAT, COLOR00,
                ]),
            ],
            // ADD.W D1,offset(A4) and ADD.W offset(A4),D1.
            5..9 => vec![self.pick(&[0xD36C, 0xD26C]), self.0.u16(..0x800) & !1],
            9 => write_byte(
                cia + 0x100 * self.pick(&[4, 5, 6, 7, 8, 12, 13, 14, 15]),
                self.pick(&[0, 1, 9, 0x11, 0x41, 0x83, 30]),
            )
            .into(),
            // MOVE.B register,(A5)+, and ADDQ.L #1,A5.
            10 => vec![0x1AF9, (cia >> 16) as u16, cia as u16 + 0x100 * self.0.u16(..16), 0x528D],
            11 => write_byte(0xBF_D100, self.pick(&[0x77, 0x77, 0x74, 0x73, 0xFF])).into(),
            // STOP #$2000, which the vertical blank ends at the latest.
            12 if self.0.u8(..8) == 0 => vec![0x4E72, 0x2000],
            // MULU D1,D2; LSL.W D1,D2; NOP; MOVE #$2000,SR; MOVE #$2400,SR.
            _ => self
                .pick(&[&[0xC4C1][..], &[0xE36A], &[0x4E71], &[0x46FC, 0x2000], &[0x46FC, 0x2400]])
                .into(),
        }
    }

    /// A loop that ends at the next interrupt, or sooner when something else changes.
    fn polling_loop(&mut self) -> Vec<u16> {
        let (place, bits) = (self.0.u16(..0x800) & !1, self.0.u16(..));
        // MOVE.W to D3, and CMP.W with it; or the same with a byte.
        let words =
            |mode: u16, rest: &[u16]| [0x3600, 0xB640].map(|it| [&[it | mode], rest].concat());
        let bytes =
            |mode: u16, rest: &[u16]| [0x1600, 0xB600].map(|it| [&[it | mode], rest].concat());
        let mut setup = Vec::new();
        let [first, again] = match self.0.u8(..12) {
            // The last word of a blit, which inverts it.
            8 | 9 => {
                let size = self.0.u16(20..64);
                let pointers = [BLTCPTH + 8, BLTCPTH + 12].map(|it| [(it, ARENA), (it + 2, place)]);
                let rest =
                    [(BLTCON0, 0x090F), (BLTCON1, 0), (DMACON, 0x0400), (BLTSIZE, 64 + size)];
                let writes = pointers.into_iter().flatten().chain(rest);
                setup.extend(writes.flat_map(|(register, value)| write(register, value)));
                words(0x2C, &[place + 2 * size - 2])
            }
            // The end of any blit, or a word that it may miss.
            10 | 11 => {
                let writes = self.blit().into_iter().chain([(DMACON, bits & 0x8000 | 0x0400)]);
                setup.extend(writes.flat_map(|(register, value)| write(register, value)));
                if bits & 3 == 0 { words(0x2C, &[place]) } else { bytes(0x2E, &[DMACONR]) }
            }
            0 => words(0x2C, &[place]),
            1 => words(0x2E, &[self.pick(&[VPOSR, INTREQR, DSKBYTR, CLXDAT, COLOR00])]),
            2 | 3 => {
                bytes(0x2E, &[self.pick(&[DMACONR, DMACONR, VHPOSR, VHPOSR + 1, INTREQR + 1])])
            }
            4 => bytes(0x39, &[0xBF, self.pick(&[0xE001, 0xD800, 0xE501, 0xED01])]),
            // MOVE.L VPOSR(A6),D0; AND.L #mask or D5,D0; and then MOVE.L D0,D3 or CMP.L D0,D3.
            5 | 6 => {
                let mask = self.pick(&[0xFF00, 0xFC00, 0xFE80, bits]);
                setup.extend([0x2A3C, 1, mask]);
                let and =
                    self.pick(&[&[0xC0BC, 1, mask][..], &[0x0280, 1, mask], &[0xC085]]).to_vec();
                [0x2600, 0xB680].map(|last| [&[0x202E, VPOSR], &and[..], &[last]].concat())
            }
            // MOVEQ #0,D3, and then TST.B D3; or ADD.B #$40,D3, which comes round to 0 again.
            _ => [vec![0x7600], self.pick(&[&[0x4A03][..], &[0x0603, 0x40, 0xB000]]).into()],
        };
        // MOVE #$2000,SR; MOVE.W TICK.W,D4; and in the loop BNE out, CMP.W TICK.W,D4, BEQ again.
        let back = 0x6700 | (-2 * again.len() as i16 - 8) as u16 & 0xFF;
        let end = [0x6606, 0xB878, TICK, back, 0x3AEE, VHPOSR];
        [&[0x46FC, 0x2000, 0x3838, TICK], &setup[..], &first[..], &again, &end].concat()
    }

    /// A blit, and a few accesses that may run into it.
    fn blit_and_meddling(&mut self) -> Vec<u16> {
        let mut writes = self.blit();
        writes[1].1 &= self.pick(&[0xF002, 0xF01E, 0xF05F, 0xFFFF]);
        writes[0].1 &= self.pick(&[0xFFFF, 0xFFFF, 0xFF00]);
        let places: Vec<u16> = [3, 6, 9, 12].map(|low_half| writes[low_half].1).into();
        let mut code: Vec<u16> =
            writes.into_iter().flat_map(|(it, value)| write(it, value)).collect();
        for _ in 0..self.0.u8(..40) {
            let place = self.pick(&places).wrapping_add(self.0.u16(..200)) & 0x7FFE;
            // ADD.W D1,place(A4); ADD.W place(A4),D1; MOVE.W of a register to (A5)+.
            let choices = [[0xD36C, place], [0xD26C, place], [0x3AEE, DMACONR], [0x3AEE, COLOR00]];
            code.extend(self.pick(&choices));
        }
        code
    }

    /// Goes round for ever, from wherever it is put.
    fn program(&mut self) -> Vec<u16> {
        let mut code = [&lea(LOG, 5)[..], &lea(0x8_0000, 7)].concat();
        if self.1 == (Temper::Patient { has_cache: true }) {
            // MOVE.L #both,D0; MOVEC D0,CACR.
            code.extend([0x203C, 0, 0x8001, 0x4E7B, 0x0002]);
        }
        while code.len() < 3000 {
            code.extend(match self.0.u8(..if self.1 == Temper::Restless { 1 } else { 16 }) {
                12..15 => self.polling_loop(),
                15 => self.blit_and_meddling(),
                _ => self.instructions(),
            });
        }
        code.extend([0x6000, (-2 * code.len() as i16 - 2) as u16]);
        code
    }
}

/// A ROM whose program runs in the ROM for odd seeds, and in chip RAM for even ones.
pub fn rom(seed: u64) -> Rom {
    tempered_rom(seed, Temper::Restless)
}

pub fn tempered_rom(seed: u64, temper: Temper) -> Rom {
    let mut generator = Generator(Rng::with_seed(seed), temper);
    let mut image: Vec<u16> = (0..IMAGE_WORDS).map(|_| generator.0.u16(..)).collect();
    let mut put =
        |address: usize, words: &[u16]| image[address / 2..][..words.len()].copy_from_slice(words);
    put(0, &[0, HANDLER as u16].repeat(64));
    // ADD.W VHPOSR(A6),D1; TST.B of each ICR; clear the requests; ADDQ.W #1,TICK.W; RTE.
    let quieten = [0xD26E, VHPOSR, 0x4A39, 0xBF, 0xED01, 0x4A39, 0xBF, 0xDD00];
    put(HANDLER, &[&quieten[..], &write(INTREQ, 0x7FFF), &[0x5278, TICK, 0x4E73]].concat());
    put(PROGRAM, &generator.program());
    put(COPPER_LIST, &generator.copper_list());

    let start = PROGRAM as u32 + if seed % 2 == 1 { 0xFC_0000 } else { 0 };
    let mut words = [
        &[0, 0, 0x00F8, 8][..],
        &write_byte(0xBF_E201, 3),
        &write_byte(0xBF_D300, 0xFF),
        &lea(0xFC_0000, 0),
        &lea(0, 1),
        // MOVEQ #-1,D0; then MOVE.L (A0)+,(A1)+ and DBRA D0 back to that.
        &[0x70FF, 0x22D8, 0x51C8, 0xFFFC],
        &lea(u32::from(ARENA) << 16, 4),
        &lea(0xDF_F000, 6),
        &write(COP1LCH, (COPPER_LIST >> 16) as u16),
        &write(COPCON, 2),
        &write(DIWSTRT, 0x2C81),
        &write(DIWSTOP, 0x2CC1),
        &write(INTENA, 0xC020),
        &write(DMACON, 0x83F0),
        &[0x4EF9, (start >> 16) as u16, start as u16],
    ]
    .concat();
    words.resize(IMAGE_WORDS, 0);
    words.extend(image);
    Rom { main: words.into_iter().flat_map(u16::to_be_bytes).collect(), extended: Vec::new() }
}

/// A ROM that writes any value to any register, and reads any address.
pub fn hostile_rom(seed: u64) -> Rom {
    let mut random = Rng::with_seed(seed);
    let mut words = [&[0, 0, 0x00F8, 8][..], &lea(0xDF_F000, 6)].concat();
    let start = words.len();
    while words.len() < 0x3000 {
        let value = random.u16(..) >> random.choice([0, 0, 0, 8, 14]).unwrap_or(0);
        let bank = random
            .choice([0x00, 0xBF, 0xBF, 0xDC, 0xDF, 0xE8, random.clone().u16(..)])
            .unwrap_or(0);
        match random.u8(..4) {
            0 => words.extend([0x4A39, bank, random.u16(..)]),
            1 => words
                .extend(write_byte(u32::from(bank) << 16 | random.u32(..0x1_0000), value as u8)),
            _ => words.extend(write(2 * random.u16(..0x100), value)),
        }
    }
    words.extend([0x6000, (-2 * (words.len() - start) as i16 - 2) as u16]);
    Rom { main: words.into_iter().flat_map(u16::to_be_bytes).collect(), extended: Vec::new() }
}

/// A ROM of random words, which are run as code. Every exception points the address registers at
/// the chips and at RAM again, and goes on somewhere else.
pub fn garbage_rom(seed: u64) -> Rom {
    const RESTART: u16 = 0x100;
    let mut random = Rng::with_seed(seed);
    let mut words = [
        &[0, 0, 0x00F8, 8][..],
        &write_byte(0xBF_E201, 3),
        // SUBA.L A0,A0; MOVEQ #63,D0; MOVE.L #restart,(A0)+, and DBRA D0 back to that.
        &[0x91C8, 0x703F, 0x20FC, 0xF8, RESTART, 0x51C8, 0xFFF8],
    ]
    .concat();
    words.resize(usize::from(RESTART / 2), 0x4E71);
    let places =
        [0xDF_F000, 0xDF_F040, 0xDF_F090, 0xDF_F100, 0xBF_D000, 0x1_0000, 0xC1_0000, 0x7_0000];
    words.extend((0..).zip(places).flat_map(|(register, place)| lea(place, register)));
    // ADDI.W #step,$FFC.W; MOVE.W $FFC.W,D7; JMP to the middle of the words, and as far as D7 says.
    words.extend([0x0678, 4 * random.u16(..0x4000) + 2, 0xFFC, 0x3E38, 0xFFC]);
    words.extend([&lea(0xF9_0000, 5)[..], &[0x4EF5, 0x7000]].concat());
    words.resize_with(0x1_0000, || random.u16(..));
    Rom { main: words.into_iter().flat_map(u16::to_be_bytes).collect(), extended: Vec::new() }
}
