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
//!
//! A unit that runs over the end of the line meets refresh. Both channels then drive the address
//! bus, and both pointers are spoilt. That, and what is left of a fetch that is cut off, follow
//! WinUAE's change log and were compared with its pictures.

use serde::{Deserialize, Serialize};

use super::beam::Beam;
use super::fixed_slots::{is_refresh, wrap_slot};
use super::{Pointer, modulo};
use crate::chipset::Chipset;
use crate::chipset::registers::*;
use crate::time::Ticks;

/// No fetch starts before this slot.
const HARD_START: usize = 0x18;
/// A stop is forced at this slot.
const HARD_STOP: usize = 0xD8;

/// The sequencer runs on for so many slots after it has lost its DMA, or its vertical window.
const RUN_ON_WITHOUT_DMA: u8 = 3;
const RUN_ON_WITHOUT_WINDOW: u8 = 2;

/// The planes, counted from 1, in the order of their fetches. One row each for when two, four
/// and eight of them fit.
const ORDERS: [[u8; 8]; 3] =
    [[2, 1, 2, 1, 2, 1, 2, 1], [4, 2, 3, 1, 4, 2, 3, 1], [8, 4, 6, 2, 7, 3, 5, 1]];

/// One fetch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fetch {
    pub slot: u8,
    /// Counted from 0.
    pub plane: u8,
    pub adds_modulo: bool,
    pub meets_refresh: bool,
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
    /// It is being cut off, and ends after so many more slots.
    #[serde(default)]
    runs_on: u8,
    /// All that an ECS Agnus needs for a start held at the last comparison. Only a change starts it.
    #[serde(default)]
    could_start: bool,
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

    /// Runs one slot of a line of `length`.
    #[inline]
    pub fn step(&mut self, slot: usize, length: usize) -> Option<Fetch> {
        let was_running = self.running;
        if slot.is_multiple_of(2) {
            self.compare(slot);
        }
        if !self.is_allowed() && self.runs_on == 0 && self.running {
            self.cut_off();
        }
        self.runs_on = self.runs_on.saturating_sub(1);
        let is_lost = length % 2 == 1 && slot == wrap_slot(length);
        if !self.running || is_lost {
            return None;
        }
        let (plane, adds_modulo) = self.step_unit(was_running)?;
        let meets_refresh = is_refresh(slot, length);
        // Only the window of an ECS Agnus lets the last slots fetch.
        (self.dma_on && (self.in_vertical_window || self.revision != Chipset::Ocs))
            .then_some(Fetch { slot: slot as u8, plane, adds_modulo, meets_refresh })
    }

    fn is_allowed(&self) -> bool {
        self.dma_on && self.in_vertical_window
    }

    /// Lets a sequencer that is about to lose its DMA or its window run on.
    fn run_on(&mut self, slots: u8) {
        if self.running && self.is_allowed() {
            self.runs_on = slots;
        }
    }

    /// A stop that is under way waits for the next start, which it cuts short. An ECS Agnus takes
    /// being cut off for such a stop.
    fn cut_off(&mut self) {
        if self.revision != Chipset::Ocs && self.stop == Stop::NotYet {
            self.stop = Stop::Requested;
        }
        if self.phase.is_multiple_of(self.round().max(8)) && self.stop == Stop::Requested {
            self.stop = Stop::LastUnit;
        }
        (self.running, self.phase) = (false, 0);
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
        let can_start = self.between_limits && self.past_hard_start && self.is_allowed();
        self.running |= can_start && !self.could_start;
        self.could_start = can_start && self.revision != Chipset::Ocs;
        let must_stop = stops && was_running || slot == HARD_STOP && self.running && is_limited;
        if must_stop && self.stop == Stop::NotYet {
            self.stop = Stop::Requested;
        }
    }

    /// The slots in which each plane is fetched once.
    fn round(&self) -> u8 {
        (8 * self.words) >> self.mode.resolution() as u8
    }

    /// The plane that is due, counted from 0, and whether it adds its modulo.
    fn step_unit(&mut self, was_running: bool) -> Option<(u8, bool)> {
        let (phase, fitting) = (self.phase % self.round().max(8), self.round().min(8));
        let is_ocs = self.revision == Chipset::Ocs;
        if phase == 0 && self.stop == Stop::Requested && (was_running || is_ocs) {
            self.stop = Stop::LastUnit;
        }
        let last_unit = self.stop == Stop::LastUnit;
        self.phase = phase + 1;
        if last_unit && phase >= 7 {
            (self.running, self.phase, self.stop) = (false, 0, Stop::NotYet);
            self.past_hard_start &= !is_ocs;
        }
        let planes = match self.mode.planes() {
            planes if planes > fitting => 0,
            7 if self.revision != Chipset::Aga => 4,
            planes => planes,
        };
        let plane = *ORDERS[usize::from(fitting / 4)].get(usize::from(phase))?;
        (plane <= planes).then_some((plane - 1, last_unit && phase >= 8 - fitting))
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
    /// The refresh pointer, less the steps that it has taken since the power came on.
    #[serde(default)]
    refresh_origin: u32,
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
            self.sequencer.run_on(RUN_ON_WITHOUT_WINDOW);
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
            self.pointers[plane].add(self.modulo(plane));
        }
        address
    }

    #[inline]
    fn modulo(&self, plane: usize) -> i32 {
        self.modulos[usize::from(if self.doubles_scan { self.odd_line } else { plane % 2 == 1 })]
    }

    /// The same for a fetch that meets refresh. The two addresses are ORed, and so are the steps, and
    /// both pointers take the result. The refresh pointer is taken to count evenly through time.
    #[cold]
    pub fn address_in_conflict(&mut self, fetch: Fetch, at: Ticks) -> u32 {
        const REFRESH_PERIOD: Ticks = Ticks(Ticks::slots(227).0 / 4);
        let step = [2, 0x200, 0][self.sequencer.revision as usize];
        let counted = ((at.0 / REFRESH_PERIOD.0) as u32).wrapping_mul(step);
        let plane = usize::from(fetch.plane % 8);
        let address = self.pointers[plane].0 | self.refresh_origin.wrapping_add(counted) & !1;
        let modulo = if fetch.adds_modulo { self.modulo(plane) } else { 0 };
        self.pointers[plane] = Pointer(address.wrapping_add(modulo as u32 | step));
        self.refresh_origin = self.pointers[plane].0.wrapping_sub(counted);
        self.last_fetch = (at, fetch.plane);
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
        if !on {
            self.sequencer.run_on(RUN_ON_WITHOUT_DMA);
        }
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
        let planes =
            (0..0x60).filter_map(|slot| sequencer.step(slot, 227)).map(|fetch| fetch.plane + 1);
        assert!(planes.take(16).eq([8, 4, 6, 2, 7, 3, 5, 1].repeat(2)));
    }
}
