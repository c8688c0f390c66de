//! Sprite DMA.
//!
//! Agnus keeps the vertical half of each sprite's control words. From the start line it fetches
//! two data words a line; in the stop line it fetches two new control words instead. The end of
//! the vertical blank counts as everybody's stop line, which is how a frame's first ones arrive.
//!
//! On AGA each of those fetches may be two or four words wide, and scan doubling lets a sprite
//! show each of its lines twice.

use serde::{Deserialize, Serialize};

use super::beam::Beam;
use super::{FixedSlot, Pointer};
use crate::chipset::Chipset;
use crate::chipset::registers::*;
use crate::time::Ticks;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Channel {
    pointer: Pointer,
    start_line: u16,
    stop_line: u16,
    showing: bool,
    /// The highest bit of the horizontal position, which scan doubling takes as its switch.
    doubled: bool,
    fetched_at: Ticks,
    /// Where the control words that were fetched first in a frame came from, and when.
    head: (u32, Ticks),
}

/// The eight sprite channels.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sprites {
    #[serde(skip)]
    pub(super) revision: Chipset,
    channels: [Channel; 8],
    pub fetch_mode: Fmode,
    wanted_slots: u64,
}

#[inline]
fn both_slots(number: usize) -> u64 {
    FixedSlot::Sprite { number, second: false }.bit()
        | FixedSlot::Sprite { number, second: true }.bit()
}

impl Sprites {
    pub fn new(revision: Chipset) -> Self {
        Self { revision, ..Self::default() }
    }

    /// The slots of this line that have something to fetch, as a mask.
    #[inline]
    pub fn wanted_slots(&self) -> u64 {
        self.wanted_slots
    }

    /// Where a channel's list began, and when it was read there.
    pub fn head(&self, number: usize) -> (u32, Ticks) {
        self.channels[number].head
    }

    /// The lines on which a sprite starts or stops, and the next after `line` if one is showing.
    pub fn notable_lines(&self, line: u16) -> impl Iterator<Item = u16> {
        self.channels
            .iter()
            .flat_map(move |it| [if it.showing { line + 1 } else { it.start_line }, it.stop_line])
    }

    pub fn start_line(&mut self, beam: &Beam) {
        self.wanted_slots = 0;
        if beam.line < beam.last_blank_line() || beam.is_last_line() {
            return;
        }
        let is_first = beam.line == beam.last_blank_line();
        for number in 0..8 {
            let Channel { showing, start_line, stop_line, .. } = self.channels[number];
            if showing | is_first | (beam.line == start_line) | (beam.line == stop_line) {
                self.compare_line(number, beam);
            }
        }
    }

    #[inline]
    fn compare_line(&mut self, number: usize, beam: &Beam) {
        let channel = &mut self.channels[number];
        let stops = beam.line == channel.stop_line || beam.line == beam.last_blank_line();
        let starts = beam.line == channel.start_line;
        channel.showing = (channel.showing || starts) && !stops;
        self.wanted_slots &= !both_slots(number);
        let repeats = channel.doubled
            && self.fetch_mode.contains(Fmode::SSCAN2)
            && (beam.line ^ channel.start_line) & 1 != 0;
        if channel.showing && !repeats || stops {
            self.wanted_slots |= both_slots(number);
        }
    }

    /// For a wanted slot that happens `at`: the address to read, and the register that it is for.
    pub fn fetch(&mut self, number: usize, second: bool, at: Ticks, beam: &Beam) -> (u32, u16) {
        let channel = &mut self.channels[number];
        channel.fetched_at = at;
        if !second && beam.line == beam.last_blank_line() {
            channel.head = (channel.pointer.0, at);
        }
        let first = if channel.showing { SPR0DATA } else { SPR0POS };
        (
            channel.pointer.next_words(self.fetch_mode.sprite_words()),
            first + 8 * number as u16 + 2 * u16::from(second),
        )
    }

    /// A write to a pointer, taking effect `at`. A fetch in the slot before undoes it.
    pub fn write_pointer(&mut self, register: u16, value: u16, at: Ticks) {
        let channel = &mut self.channels[unit_of(register, SPR0PTH, 4).0];
        if channel.fetched_at + Ticks::COLOUR_CLOCK != at {
            channel.pointer.write(register, value);
        }
    }

    /// A write to any of a sprite's four registers, from whichever source.
    pub fn write(&mut self, register: u16, value: u16, beam: &Beam) {
        let (number, register) = unit_of(register, SPR0POS, 8);
        let channel = &mut self.channels[number];
        match register {
            SPR0POS => {
                channel.start_line = channel.start_line & !0xFF | value >> 8;
                channel.doubled = value & 0x80 != 0;
            }
            SPR0CTL => {
                let tenth_bits = if self.revision == Chipset::Ocs { 0 } else { value };
                channel.start_line =
                    channel.start_line & 0xFF | (value & 4) << 6 | (tenth_bits & 0x40) << 3;
                channel.stop_line = value >> 8 | (value & 2) << 7 | (tenth_bits & 0x20) << 4;
            }
            _ => return,
        }
        if beam.line >= beam.last_blank_line() && !beam.is_last_line() {
            self.compare_line(number, beam);
        }
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        self.channels.iter().all(|channel| channel.fetched_at.max(channel.head.1) < Ticks::LATEST)
    }
}
