//! The last stage: from the bits of planes and sprites to a colour.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;

use super::VISIBLE;
use super::collisions::Collisions;
use super::shifter::PLAYFIELDS;
use super::sprites::Sprites;
use crate::chipset::registers::*;

/// Where the sprites' colours begin.
const SPRITE_COLOURS: usize = 16;
/// Where the colours of playfield 2 begin.
const PLAYFIELD_2_COLOURS: u8 = 8;
/// Where the half-bright copies of the colours begin, which a sixth plane selects.
const HALF_BRIGHT: usize = 32;
/// The largest valid priority code: behind all four pairs of sprites.
const LOWEST_PRIORITY: u16 = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Mixer {
    /// As `0x00RRGGBB`.
    #[serde(with = "BigArray")]
    palette: [u32; 256],
    mode: Bplcon0,
    /// For each playfield, how many pairs of sprites are in front of it.
    priorities: [u16; 2],
    playfield_2_in_front: bool,
    /// The colour that each combination of planes selects, unless `is_plain`.
    #[serde(with = "BigArray")]
    selection: [u8; 256],
    /// The planes' bits are simply the number of the colour.
    is_plain: bool,
    /// The colour that hold-and-modify holds.
    held: u32,
    /// For each pair of sprites, whether it makes one sprite of fifteen colours.
    attached: [bool; 4],
    pub collisions: Collisions,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            palette: [0; _],
            mode: Bplcon0::empty(),
            priorities: [0; 2],
            playfield_2_in_front: false,
            selection: [0; _],
            is_plain: true,
            held: 0,
            attached: [false; 4],
            collisions: Collisions::default(),
        }
    }
}

/// Widens `0xRGB` to eight bits a component.
fn widen(colour: u16) -> u32 {
    let colour = u32::from(colour);
    ((colour & 0xF00) << 8 | (colour & 0xF0) << 4 | colour & 0xF) * 0x11
}

impl Mixer {
    pub fn start_row(&mut self) {
        self.held = self.palette[0];
    }

    /// Takes a write, just after a pixel with the bits `last_pixel`.
    #[inline]
    pub fn write(&mut self, register: u16, value: u16, last_pixel: u8) {
        match register {
            COLOR00..=COLOR31 => {
                let (number, _) = unit_of(register, COLOR00, 2);
                self.palette[number % HALF_BRIGHT] = widen(value);
                self.palette[number % HALF_BRIGHT + HALF_BRIGHT] = widen(value >> 1 & 0x777);
            }
            BPLCON0 => self.set_mode(Bplcon0::from_bits_truncate(value), last_pixel),
            BPLCON2 => self.set_priorities(value),
            CLXCON => self.collisions.write_clxcon(value),
            _ => {
                const ATT: u16 = 1 << 7;
                self.attached[unit_of(register, SPR0POS, 16).0] = value & ATT != 0;
            }
        }
    }

    fn set_mode(&mut self, mode: Bplcon0, last_pixel: u8) {
        if !self.mode.contains(Bplcon0::HOMOD) {
            self.held = self.colour_of(last_pixel);
        }
        let changed = std::mem::replace(&mut self.mode, mode) ^ mode;
        if changed.contains(Bplcon0::DBLPF) {
            self.rebuild_selection();
        }
    }

    fn set_priorities(&mut self, bplcon2: u16) {
        const PF2PRI: u16 = 1 << 6;
        let new = ([bplcon2 & 7, bplcon2 >> 3 & 7], bplcon2 & PF2PRI != 0);
        if new != (self.priorities, self.playfield_2_in_front) {
            (self.priorities, self.playfield_2_in_front) = new;
            self.rebuild_selection();
        }
    }

    fn rebuild_selection(&mut self) {
        self.is_plain =
            !self.mode.contains(Bplcon0::DBLPF) && self.priorities[1] <= LOWEST_PRIORITY;
        if !self.is_plain {
            (0..64).for_each(|planes| self.selection[usize::from(planes)] = self.select(planes));
        }
    }

    /// An invalid priority code has side effects that games use: it makes a dual playfield show
    /// the background colour, and makes plane 5 of a single one hide the other planes.
    fn select(&self, planes: u8) -> u8 {
        if !self.mode.contains(Bplcon0::DBLPF) {
            return if planes & 0x10 == 0 { planes } else { planes & 0x30 };
        }
        let colours = [planes, planes >> 1].map(|bits| bits & 1 | bits >> 1 & 2 | bits >> 2 & 4);
        let shown = self.front_playfield(planes);
        if colours[shown] == 0 || self.priorities[shown] > LOWEST_PRIORITY {
            0
        } else {
            colours[shown] + shown as u8 * PLAYFIELD_2_COLOURS
        }
    }

    /// Which of two playfields is seen. Only that one's priority counts against the sprites.
    #[inline]
    fn front_playfield(&self, planes: u8) -> usize {
        let front = usize::from(self.playfield_2_in_front);
        if planes & PLAYFIELDS[front] == 0 { 1 - front } else { front }
    }

    #[inline]
    fn colour_of(&self, planes: u8) -> u32 {
        let number = if self.is_plain { planes } else { self.selection[usize::from(planes)] };
        self.palette[usize::from(number)]
    }

    /// Hold-and-modify goes on behind the border, so a picture can be scrolled under it.
    #[inline]
    pub fn paint_border(&mut self, row: &mut [u32], span: Range<usize>, planes: &[u8]) {
        if self.mode.contains(Bplcon0::HOMOD) {
            self.hold_and_modify(&mut row[span.clone()], &planes[span.clone()]);
        }
        row[span.start.max(VISIBLE.start).min(span.end)..span.end].fill(self.palette[0]);
    }

    #[inline]
    pub fn paint_picture(
        &mut self,
        row: &mut [u32],
        span: Range<usize>,
        planes: &[u8],
        sprites: &Sprites,
    ) {
        let (colours, bits) = (&mut row[span.clone()], &planes[span.clone()]);
        if self.mode.contains(Bplcon0::HOMOD) {
            self.hold_and_modify(colours, bits);
        } else {
            colours.iter_mut().zip(bits).for_each(|(colour, &bits)| *colour = self.colour_of(bits));
        }
        self.collisions.check_playfields(bits);
        let dual_playfield = self.mode.contains(Bplcon0::DBLPF);
        sprites.for_each_pixel(span, |x, sprite_bits| {
            self.collisions.check_sprites(sprite_bits, planes[x], dual_playfield);
            if let Some(colour) = self.sprite_colour(sprite_bits, planes[x]) {
                row[x] = colour;
            }
        });
    }

    fn hold_and_modify(&mut self, colours: &mut [u32], bits: &[u8]) {
        /// What planes 5 and 6 replace: everything, blue, red or green.
        const REPLACED: [u32; 4] = [0xFF_FFFF, 0x00_00FF, 0xFF_0000, 0x00_FF00];
        let mut held = self.held;
        for (colour, &planes) in colours.iter_mut().zip(bits) {
            let control = usize::from(planes >> 4 & 3);
            let new = if control == 0 {
                self.colour_of(planes)
            } else {
                u32::from(planes & 15) * 0x11_1111
            };
            held = held & !REPLACED[control] | new & REPLACED[control];
            *colour = held;
        }
        self.held = held;
    }

    /// The colour of the foremost sprite, unless a playfield hides it.
    #[inline]
    fn sprite_colour(&self, sprites: u16, planes: u8) -> Option<u32> {
        let pair = sprites.trailing_zeros() as u16 / 4 % 4;
        let playfield =
            if self.mode.contains(Bplcon0::DBLPF) { self.front_playfield(planes) } else { 1 };
        let hidden = planes != 0 && self.priorities[playfield] <= pair;
        let bits = sprites >> (4 * pair) & 15;
        let number = match bits & 3 {
            _ if self.attached[usize::from(pair)] => bits,
            0 => 4 * pair + (bits >> 2),
            even => 4 * pair + even,
        };
        (!hidden).then(|| self.palette[SPRITE_COLOURS + usize::from(number)])
    }
}
