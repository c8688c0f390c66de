//! The last stage: from the bits of planes and sprites to a colour.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::collisions::Collisions;
use super::palette::{HALF_BRIGHT, Palette};
use super::shifter::{PLAYFIELDS, Shifter};
use super::sprites::Sprites;
use crate::chipset::Chipset;
use crate::chipset::registers::*;

/// The largest valid priority code: behind all four pairs of sprites.
const LOWEST_PRIORITY: u16 = 4;

/// In `BPLCON2`.
const PF2PRI: u16 = 1 << 6;
const RDRAM: u16 = 1 << 8;
const KILLEHB: u16 = 1 << 9;
/// In `BPLCON3`, and only while `ECSENA` is set.
const BRDSPRT: u16 = 1 << 1;
const BRDRBLNK: u16 = 1 << 5;

/// How the planes' bits become the number of a colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Selection {
    /// They are that number.
    #[default]
    Plain,
    /// Lisa with six planes: the sixth halves the brightness. Denise's always does, by her palette.
    HalfBright,
    /// Denise with `KILLEHB`, or with an invalid priority code, by which plane 5 hides planes 1 to 4.
    Masked { plane_6_counts: bool, plane_5_hides: bool },
    /// Each playfield has its own colours. Before AGA, an invalid priority code blanks it.
    Dual { second_in_front: bool, second_colours: u16, blanked: [bool; 2] },
}

impl Selection {
    /// Which playfield is seen. Only that one's priority counts against the sprites.
    #[inline]
    fn front_playfield(self, planes: u8) -> usize {
        let Self::Dual { second_in_front, .. } = self else { return 1 };
        let front = usize::from(second_in_front);
        if planes & PLAYFIELDS[front] == 0 { 1 - front } else { front }
    }

    fn select(self, planes: u8) -> u16 {
        let bits = u16::from(planes);
        match self {
            Self::Plain => bits,
            Self::HalfBright if bits & 0x20 != 0 => HALF_BRIGHT | bits & 0x1F,
            Self::HalfBright => bits,
            Self::Masked { plane_6_counts, plane_5_hides } => {
                let bits = if plane_5_hides && bits & 0x10 != 0 { bits & 0x30 } else { bits };
                if plane_6_counts { bits } else { bits & 0x1F }
            }
            Self::Dual { second_colours, blanked, .. } => {
                let shown = self.front_playfield(planes);
                let colour = (0..4).map(|bit| bits >> (shown + bit) & 1 << bit).sum::<u16>();
                if colour == 0 || blanked[shown] {
                    0
                } else {
                    (colour + shown as u16 * second_colours) % 256
                }
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Mixer {
    #[serde(skip)]
    chipset: Chipset,
    pub palette: Palette,
    pub collisions: Collisions,
    mode: Bplcon0,
    bplcon2: u16,
    bplcon3: u16,
    /// Lisa's `BPLAM`: the bits of the planes' colour numbers that are inverted.
    inverted: u8,
    /// Where the colours of the even and the odd sprites begin.
    sprite_colours: [u16; 2],
    #[serde(skip)]
    selection: Selection,
    /// What the last selection that was not plain gives for each combination of planes.
    #[serde(skip)]
    tabled: Selection,
    #[serde(skip, default = "empty_table")]
    table: [u16; 256],
    /// The colour that hold-and-modify holds.
    held: u32,
    /// For each pair of sprites, whether it makes one sprite of fifteen colours.
    attached: [bool; 4],
}

fn empty_table() -> [u16; 256] {
    [0; _]
}

impl Mixer {
    pub fn new(chipset: Chipset) -> Self {
        Self {
            chipset,
            palette: Palette::new(chipset),
            collisions: Collisions::default(),
            mode: Bplcon0::empty(),
            bplcon2: 0,
            bplcon3: 0x0C00,
            inverted: 0,
            sprite_colours: [16; 2],
            selection: Selection::Plain,
            tabled: Selection::Plain,
            table: empty_table(),
            held: 0,
            attached: [false; 4],
        }
    }

    pub fn rederive(&mut self, chipset: Chipset) {
        self.chipset = chipset;
        self.palette.rederive(chipset);
        self.follow_mode();
    }

    pub fn start_row(&mut self) {
        self.held = self.palette.colour(0_u8);
    }

    /// Takes a write, just after a pixel with the bits `last_pixel`.
    #[inline]
    pub fn write(&mut self, register: u16, value: u16, last_pixel: u8) {
        const ATT: u16 = 1 << 7;
        match register {
            COLOR00..=COLOR31 => self.palette.write(register, value),
            SPR0POS..=SPR7DATB => {
                self.attached[unit_of(register, SPR0POS, 16).0] = value & ATT != 0
            }
            CLXCON | CLXCON2 => self.collisions.write(register, value),
            BPLCON4 => {
                self.inverted = (value >> 8) as u8;
                self.sprite_colours = [value & 0xF0, value << 4 & 0xF0];
            }
            _ => self.write_mode(register, value, last_pixel),
        }
    }

    fn write_mode(&mut self, register: u16, value: u16, last_pixel: u8) {
        if !self.mode.contains(Bplcon0::HOMOD) {
            self.held = self.colour_of(last_pixel);
        }
        match (register, self.chipset) {
            (BPLCON0, _) => self.mode = Bplcon0::from_bits_retain(value),
            (BPLCON2, chipset) => {
                self.bplcon2 = if chipset == Chipset::Ocs { value & !KILLEHB } else { value };
                self.palette.readable = chipset == Chipset::Aga && value & RDRAM != 0;
            }
            (_, Chipset::Aga) => {
                self.bplcon3 = value;
                self.palette.choose_bank(value);
            }
            _ => self.bplcon3 = self.bplcon3 & !BRDRBLNK | value & BRDRBLNK,
        }
        self.follow_mode();
    }

    #[inline]
    fn follow_mode(&mut self) {
        self.selection = self.choose_selection();
        if self.selection != Selection::Plain && self.selection != self.tabled {
            self.tabled = self.selection;
            let combinations = if self.chipset == Chipset::Aga { u8::MAX } else { 63 };
            (0..=combinations)
                .for_each(|planes| self.table[usize::from(planes)] = self.tabled.select(planes));
        }
    }

    /// How many pairs of sprites are in front of a playfield.
    #[inline]
    fn priority(&self, playfield: usize) -> u16 {
        self.bplcon2 >> (3 * playfield) & 7
    }

    fn choose_selection(&self) -> Selection {
        let is_aga = self.chipset == Chipset::Aga;
        let invalid = [0, 1].map(|playfield| !is_aga && self.priority(playfield) > LOWEST_PRIORITY);
        if self.mode.contains(Bplcon0::DBLPF) {
            let second_colours = 1 << (self.bplcon3 >> 10 & 7) & !1;
            return Selection::Dual {
                second_in_front: self.bplcon2 & PF2PRI != 0,
                second_colours,
                blanked: invalid,
            };
        }
        let plane_6_counts = self.bplcon2 & KILLEHB == 0;
        if is_aga && plane_6_counts && self.mode.planes() == 6 {
            Selection::HalfBright
        } else if !is_aga && (!plane_6_counts || invalid[1]) {
            Selection::Masked { plane_6_counts, plane_5_hides: invalid[1] }
        } else {
            Selection::Plain
        }
    }

    #[inline]
    fn colour_of(&self, planes: u8) -> u32 {
        match self.selection {
            Selection::Plain => self.palette.colour(planes ^ self.inverted),
            _ => self.palette.colour(self.table[usize::from(planes)] ^ u16::from(self.inverted)),
        }
    }

    #[inline]
    fn border_bits(&self) -> u16 {
        if self.mode.contains(Bplcon0::ECSENA) { self.bplcon3 } else { 0 }
    }

    #[inline]
    pub fn border_colour(&self) -> u32 {
        if self.border_bits() & BRDRBLNK == 0 { self.palette.colour(0_u8) } else { 0 }
    }

    /// The border hides the planes from hold-and-modify, which so begins again with the background.
    #[inline]
    pub fn paint_border(
        &mut self,
        row: &mut [u32],
        span: Range<usize>,
        blank_ends: usize,
        sprites: &Sprites,
    ) {
        self.held = self.palette.colour(0_u8);
        let colour = self.border_colour();
        row[span.start.max(blank_ends).min(span.end)..span.end].fill(colour);
        if self.border_bits() & (BRDSPRT | BRDRBLNK) == BRDSPRT {
            for (part, bits) in sprites.parts_of(span) {
                for (pixel, &bits) in row[part].iter_mut().zip(bits).filter(|(_, it)| **it != 0) {
                    *pixel = self.sprite_colour(bits, 0).unwrap_or(colour);
                }
            }
        }
    }

    #[inline]
    pub fn paint_picture(
        &mut self,
        row: &mut [u32],
        span: Range<usize>,
        shifter: &Shifter,
        sprites: &Sprites,
    ) {
        let planes = shifter.pixels();
        let (colours, bits) = (&mut row[span.clone()], &planes[span.clone()]);
        let is_paired = self.chipset == Chipset::Ecs && self.mode.contains(Bplcon0::SHRES);
        if is_paired {
            let pair = |x: usize| planes[x & !1] & 3 | (planes[x | 1] & 3) << 2;
            span.clone()
                .zip(colours)
                .for_each(|(x, colour)| *colour = half_of(self.palette.colour(pair(x)), x));
        } else if self.mode.contains(Bplcon0::HOMOD) {
            self.hold_and_modify(colours, bits);
        } else {
            let pairs_from = shifter.is_doubled().then_some(span.start % 2);
            match self.selection {
                Selection::Plain if self.inverted == 0 => {
                    look_up(colours, bits, pairs_from, |planes| self.palette.colour(planes));
                }
                _ => look_up(colours, bits, pairs_from, |planes| self.colour_of(planes)),
            }
        }
        self.collisions.check_playfields(bits);
        for (part, bits) in sprites.parts_of(span) {
            self.paint_sprites(&mut row[part.clone()], bits, &planes[part], is_paired);
        }
    }

    #[inline(never)]
    fn paint_sprites(&mut self, colours: &mut [u32], bits: &[u16], planes: &[u8], is_paired: bool) {
        self.collisions.check_sprites(bits, planes, self.mode.contains(Bplcon0::DBLPF));
        // Most pixels are like the one before, which has given the colour.
        let (mut last, mut colour) = (0, None);
        for ((pixel, &bits), &planes) in colours.iter_mut().zip(bits).zip(planes) {
            if bits == 0 {
                continue;
            }
            let both = u32::from(bits) << 8 | u32::from(planes);
            if std::mem::replace(&mut last, both) != both {
                colour = self.sprite_colour(bits, planes);
                colour = colour.map(|colour| if is_paired { half_of(colour, 0) } else { colour });
            }
            *pixel = colour.unwrap_or(*pixel);
        }
    }

    /// Two planes say what the others replace: the whole colour, or its blue, red or green. With
    /// six planes they are the highest two, and with eight the lowest.
    fn hold_and_modify(&mut self, colours: &mut [u32], bits: &[u8]) {
        const REPLACED: [u32; 4] = [0xFF_FFFF, 0x00_00FF, 0xFF_0000, 0x00_FF00];
        let eight_planes = self.chipset == Chipset::Aga && self.mode.planes() > 6;
        let mut held = self.held;
        for (colour, &planes) in colours.iter_mut().zip(bits) {
            let bits = planes ^ self.inverted;
            let (control, whole, level, reach) = if eight_planes {
                (bits & 3, self.palette.colour(bits >> 2), u32::from(bits) * 0x01_0101, 0xFC_FCFC)
            } else {
                (bits >> 4 & 3, self.colour_of(planes), u32::from(bits & 15) * 0x11_1111, 0xFF_FFFF)
            };
            let replaced = REPLACED[usize::from(control)] & reach;
            held = if control == 0 { whole } else { held & !replaced | level & replaced };
            *colour = held;
        }
        self.held = held;
    }

    /// The colour of the foremost sprite, unless a playfield hides it.
    #[inline]
    fn sprite_colour(&self, sprites: u16, planes: u8) -> Option<u32> {
        let pair = sprites.trailing_zeros() as u16 / 4 % 4;
        let hidden = planes != 0 && self.priority(self.selection.front_playfield(planes)) <= pair;
        let bits = sprites >> (4 * pair) & 15;
        let [even, odd] = self.sprite_colours;
        let number = match bits & 3 {
            _ if self.attached[usize::from(pair)] => odd + bits,
            0 => odd + 4 * pair + (bits >> 2),
            colour => even + 4 * pair + colour,
        };
        (!hidden).then(|| self.palette.colour(number))
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        self.sprite_colours.iter().all(|first| *first < 256) && self.palette.is_possible()
    }
}

/// Colours some pixels. If they come in equal pairs from one on, only half are looked up.
#[inline(always)]
fn look_up(
    colours: &mut [u32],
    bits: &[u8],
    pairs_from: Option<usize>,
    colour: impl Fn(u8) -> u32,
) {
    let singly = |colours: &mut [u32], bits: &[u8]| {
        colours.iter_mut().zip(bits).for_each(|(pixel, &bits)| *pixel = colour(bits));
    };
    let Some(first) = pairs_from else { return singly(colours, bits) };
    singly(&mut colours[..first], bits);
    let (blocks, last) = colours[first..].as_chunks_mut::<16>();
    let (blocks_of_bits, last_bits) = bits[first..].as_chunks::<16>();
    for (block, bits) in blocks.iter_mut().zip(blocks_of_bits) {
        let pairs = block.as_chunks_mut::<2>().0;
        (0..8).for_each(|pair| pairs[pair] = [colour(bits[2 * pair]); 2]);
    }
    singly(last, last_bits);
}

/// The ECS Denise cannot look up a colour every 35 ns. She looks up one for each pair of pixels,
/// and gives the high two bits of each component to the first and the low two to the second.
fn half_of(colour: u32, x: usize) -> u32 {
    (colour >> if x.is_multiple_of(2) { 2 } else { 0 } & 0x03_0303) * 0x55
}
