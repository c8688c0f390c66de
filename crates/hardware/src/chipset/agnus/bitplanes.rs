//! Bitplane DMA.
//!
//! `DDFSTRT` and `DDFSTOP` are not a range. Each is compared for equality with the beam and flips
//! a latch, so a position that is missed has no effect and the latches outlive the line. While
//! the sequencer runs it repeats a *unit* of eight slots. After a stop it runs one more unit, in
//! which each plane's last fetch adds the modulo.
//!
//! Each plane is fetched once in the time that it takes to show what a fetch brings. In lores that
//! is a unit; finer pixels shorten it, so that fewer planes fit, and AGA's wider fetches lengthen
//! it, and the unit with it.

use serde::{Deserialize, Serialize};

use super::beam::Beam;
use super::{Pointer, modulo};
use crate::chipset::Chipset;
use crate::chipset::registers::*;
use crate::time::Ticks;

/// No fetch starts before this slot.
const HARD_START: usize = 0x18;
/// A stop is forced at this slot.
const HARD_STOP: usize = 0xD8;

/// The planes, counted from 1, in the order of their fetches. One row each for when two, four
/// and eight of them fit.
const ORDERS: [[u8; 8]; 3] =
    [[2, 1, 2, 1, 2, 1, 2, 1], [4, 2, 3, 1, 4, 2, 3, 1], [8, 4, 6, 2, 7, 3, 5, 1]];

/// One fetch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fetch {
    pub slot: u8,
    /// Counted from 0.
    pub plane: u8,
    pub adds_modulo: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stop {
    #[default]
    NotYet,
    Requested,
    LastUnit,
}

/// Everything that decides which slots fetch which planes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sequencer {
    #[serde(skip)]
    pub(super) revision: Chipset,
    ddfstrt: u8,
    ddfstop: u8,
    mode: Bplcon0,
    /// Words in a fetch.
    words: u8,
    no_hard_limits: bool,
    dma_on: bool,
    in_vertical_window: bool,
    past_hard_start: bool,
    /// Between `DDFSTRT` and `DDFSTOP`. Only an ECS Agnus remembers this, and so can start late,
    /// or at the hard start of the next line if it missed the stop.
    between_limits: bool,
    running: bool,
    stop: Stop,
    /// The slot within the unit.
    phase: u8,
}

impl Sequencer {
    /// Whether the `slot` that has just been run is closed to the sprites. They give way to any
    /// unit that is under way, and on an OCS Agnus to one that is about to start.
    pub fn shuts_out_sprites(mut self, slot: usize) -> bool {
        if !self.running && self.revision == Chipset::Ocs {
            self.compare(slot + 1);
        }
        self.running
    }

    /// Runs one slot.
    #[inline]
    pub fn step(&mut self, slot: usize) -> Option<Fetch> {
        if slot.is_multiple_of(2) {
            self.compare(slot);
        }
        if !(self.dma_on && self.in_vertical_window) {
            self.running = false;
            self.phase = 0;
        }
        if self.running { self.step_unit(slot) } else { None }
    }

    fn compare(&mut self, slot: usize) {
        let (starts, stops) =
            (slot == usize::from(self.ddfstrt), slot == usize::from(self.ddfstop));
        let is_limited = !self.no_hard_limits && !self.mode.contains(Bplcon0::SHRES);
        self.past_hard_start |= slot == HARD_START || slot == 0 && !is_limited;
        let was_running = self.running;
        self.between_limits = match self.revision {
            Chipset::Ocs => starts,
            _ => starts || self.between_limits && !stops,
        };
        self.running |=
            self.between_limits && self.past_hard_start && self.dma_on && self.in_vertical_window;
        let must_stop = stops && was_running || slot == HARD_STOP && self.running && is_limited;
        if must_stop && self.stop == Stop::NotYet {
            self.stop = Stop::Requested;
        }
    }

    fn step_unit(&mut self, slot: usize) -> Option<Fetch> {
        let round = (8 * self.words) >> self.mode.resolution() as u8;
        let (phase, fitting) = (self.phase % round.max(8), round.min(8));
        if phase == 0 && self.stop == Stop::Requested {
            self.stop = Stop::LastUnit;
        }
        let last_unit = self.stop == Stop::LastUnit;
        self.phase = phase + 1;
        if last_unit && phase >= 7 {
            self.running = false;
            self.phase = 0;
            self.past_hard_start &= self.revision != Chipset::Ocs && slot < HARD_STOP;
            self.stop = Stop::NotYet;
        }
        let planes = match self.mode.planes() {
            planes if planes > fitting => 0,
            7 if self.revision != Chipset::Aga => 4,
            planes => planes,
        };
        let plane = *ORDERS[usize::from(fitting / 4)].get(usize::from(phase))?;
        let adds_modulo = last_unit && phase >= 8 - fitting;
        (plane <= planes).then_some(Fetch { slot: slot as u8, plane: plane - 1, adds_modulo })
    }
}

/// The bitplane channels.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bitplanes {
    pub sequencer: Sequencer,
    pub pointers: [Pointer; 8],
    /// For the odd and the even planes.
    modulos: [i32; 2],
    /// With scan doubling the modulos go by the line instead, so that one can undo a line.
    doubles_scan: bool,
    odd_line: bool,
    first_line: u16,
    stop_line: u16,
    /// When the latest fetch happened, and for which plane.
    pub last_fetch: (Ticks, u8),
}

impl Bitplanes {
    pub fn new(revision: Chipset) -> Self {
        Self {
            sequencer: Sequencer { revision, words: 1, ..Sequencer::default() },
            ..Self::default()
        }
    }

    /// The line on which the display window opens.
    pub fn first_line(&self) -> u16 {
        self.first_line
    }

    /// Those on which it opens and closes.
    pub fn notable_lines(&self) -> [u16; 2] {
        [self.first_line, self.stop_line]
    }

    pub fn doubles_scan(&self) -> bool {
        self.doubles_scan
    }

    pub fn start_line(&mut self, beam: &Beam) {
        self.sequencer.past_hard_start &= self.sequencer.revision == Chipset::Ocs;
        self.sequencer.no_hard_limits = beam.lifts_hard_limits();
        self.odd_line = (beam.line ^ self.first_line) & 1 != 0;
        self.compare_line(beam);
    }

    fn compare_line(&mut self, beam: &Beam) {
        if beam.line == self.stop_line || beam.is_last_line() {
            self.sequencer.in_vertical_window = false;
        } else if beam.line == self.first_line {
            self.sequencer.in_vertical_window = true;
        }
    }

    /// Words in a fetch.
    #[inline]
    pub fn words(&self) -> usize {
        self.sequencer.words.into()
    }

    /// The address for a fetch that happens `at`; the pointer moves on.
    #[inline]
    pub fn address(&mut self, fetch: Fetch, at: Ticks) -> u32 {
        let plane = usize::from(fetch.plane % 8);
        self.last_fetch = (at, fetch.plane);
        let address = self.pointers[plane].next_words(self.sequencer.words.into());
        if fetch.adds_modulo {
            let second = if self.doubles_scan { self.odd_line } else { plane % 2 == 1 };
            self.pointers[plane].add(self.modulos[usize::from(second)]);
        }
        address
    }

    /// Moves the first planes' pointers past so many words.
    #[inline]
    pub fn skip(&mut self, planes: usize, words: usize) {
        self.pointers.iter_mut().take(planes).for_each(|pointer| _ = pointer.next_words(words));
    }

    /// Makes `DDFSTRT` match nowhere.
    pub fn blank_ddfstrt(&mut self) {
        self.sequencer.ddfstrt = u8::MAX;
    }

    pub fn set_dma(&mut self, on: bool) {
        self.sequencer.dma_on = on;
    }

    /// A write to a pointer or a modulo, taking effect `at`.
    ///
    /// A fetch in the slot before stores its own address over the written one.
    pub fn write_address(&mut self, register: u16, value: u16, at: Ticks) {
        match register {
            BPL1MOD => self.modulos[0] = modulo(value),
            BPL2MOD => self.modulos[1] = modulo(value),
            _ => {
                let (plane, _) = unit_of(register, BPL1PTH, 4);
                if self.last_fetch != (at - Ticks::COLOUR_CLOCK, plane as u8) {
                    self.pointers[plane].write(register, value);
                }
            }
        }
    }

    /// A write to a register that shapes the sequence.
    pub fn write_control(&mut self, register: u16, value: u16, beam: &Beam) {
        let ecs = self.sequencer.revision != Chipset::Ocs;
        let position = value as u8 & if ecs { 0xFE } else { 0xFC };
        match register {
            BPLCON0 => {
                let shaping = Bplcon0::BPU | Bplcon0::BPU3 | Bplcon0::HIRES | Bplcon0::SHRES;
                return self.sequencer.mode =
                    Bplcon0::new(value, self.sequencer.revision) & shaping;
            }
            FMODE => {
                let mode = Fmode::from_bits_retain(value);
                self.doubles_scan = mode.contains(Fmode::BSCAN2);
                return self.sequencer.words = mode.plane_words() as u8;
            }
            DDFSTRT => return self.sequencer.ddfstrt = position,
            DDFSTOP => return self.sequencer.ddfstop = position,
            DIWSTRT => self.first_line = value >> 8,
            // The ninth bit of the stop is the complement of its eighth.
            DIWSTOP => self.stop_line = value >> 8 | !value >> 7 & 0x100,
            DIWHIGH if ecs => {
                self.first_line = self.first_line & 0xFF | (value & 7) << 8;
                self.stop_line = self.stop_line & 0xFF | value & 0x700;
            }
            _ => return,
        }
        self.compare_line(beam);
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        matches!(self.sequencer.words, 1 | 2 | 4) && self.last_fetch.0 < Ticks::LATEST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_lores_planes_are_fetched_in_their_order() {
        let mut sequencer = Sequencer {
            revision: Chipset::Aga,
            ddfstrt: 0x38,
            ddfstop: 0xD0,
            mode: Bplcon0::from_bits_retain(0x0010),
            words: 1,
            dma_on: true,
            in_vertical_window: true,
            ..Sequencer::default()
        };
        let planes = (0..0x60).filter_map(|slot| sequencer.step(slot)).map(|fetch| fetch.plane + 1);
        assert!(planes.take(16).eq([8, 4, 6, 2, 7, 3, 5, 1].repeat(2)));
    }
}
