//! The blitter: combines three sources into a destination, fills, and draws lines.
//!
//! It takes one step in each slot that the other DMA leaves free. A step that moves no word needs
//! a free slot too, but leaves the bus to the CPU. A blit begins with two such steps, and ends
//! three times: `BBUSY` clears with the last word's last step; two slots later the interrupt is
//! requested; and in the first free slot from then on the last word is written, unless D has been
//! switched off, line mode on, or another blit started.

mod area;
pub mod bulk;
mod line;

use std::fmt;
use std::ops::Range;

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use super::{Pointer, modulo};
use crate::chipset::Chipset;
use crate::chipset::registers::*;

/// The channels, in the order of their registers.
const C: usize = 0;
const B: usize = 1;
const A: usize = 2;
const D: usize = 3;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
    struct Bltcon0: u16 {
        const USEA = 1 << 11;
        const USEB = 1 << 10;
        const USEC = 1 << 9;
        const USED = 1 << 8;
    }

    /// Its middle bits mean one thing for areas and another for lines.
    #[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
    struct Bltcon1: u16 {
        const DOFF = 1 << 7;
        const EFE = 1 << 4;
        const IFE = 1 << 3;
        const FCI = 1 << 2;
        const DESC = 1 << 1;
        const SIGN = 1 << 6;
        const SUD = 1 << 4;
        const SUL = 1 << 3;
        const AUL = 1 << 2;
        const SING = 1 << 1;
        const LINE = 1;
    }
}

/// Chip RAM as the blitter reaches it.
pub trait Port {
    fn read(&mut self, address: u32) -> u16;
    fn write(&mut self, address: u32, value: u16);
    /// Takes the bus and moves no word.
    fn waste(&mut self) {}
    /// Requests the interrupt that tells of the end of a blit.
    fn interrupt(&mut self);
}

/// The next step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Idle,
    Start,
    Prepare,
    AreaA,
    AreaB,
    AreaC,
    AreaD,
    AreaFill,
    LineA,
    LineB,
    LineHoldB,
    LineC,
    LineCombine,
    LineD,
    /// The last result passes through the logic, whoever has the bus.
    Drain,
    LastWrite,
}

/// A result that waits for channel D's next slot.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Held {
    word: u16,
    ends_row: bool,
}

/// The low byte of `BLTCON0`, with each bit spread over a word.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
struct Minterm([u16; 8]);

impl From<u8> for Minterm {
    fn from(byte: u8) -> Self {
        Self(std::array::from_fn(|bit| u16::from(byte >> bit & 1).wrapping_neg()))
    }
}

impl From<Minterm> for u8 {
    fn from(minterm: Minterm) -> Self {
        minterm.0.iter().rfold(0, |byte, word| byte << 1 | u8::from(*word != 0))
    }
}

/// The coprocessor.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Blitter {
    #[serde(skip)]
    pub(super) revision: Chipset,
    channels: Bltcon0,
    mode: Bltcon1,
    minterm: Minterm,
    shift_a: u8,
    shift_b: u8,
    first_word_mask: u16,
    last_word_mask: u16,
    pointers: [Pointer; 4],
    modulos: [i32; 4],
    /// The data registers of C, B and A.
    data: [u16; 3],
    /// The previous words, whose bits the shifters bring in.
    old_a: u16,
    old_b: u16,
    shifted_b: u16,
    held: Option<Held>,
    width: u16,
    height: u16,
    words_left: u16,
    rows_left: u16,
    fill_carry: bool,
    /// In line mode: a dot has been drawn in this row.
    row_has_dot: bool,
    any_bit_set: bool,
    busy: bool,
    stage: Stage,
}

impl Blitter {
    pub fn new(revision: Chipset) -> Self {
        Self { revision, ..Self::default() }
    }

    /// `BBUSY`.
    pub fn is_busy(&self) -> bool {
        self.busy
    }

    /// `BZERO`.
    pub fn all_zero(&self) -> bool {
        !self.any_bit_set
    }

    /// Whether any step is still to come.
    #[inline]
    pub fn is_working(&self) -> bool {
        self.stage != Stage::Idle
    }

    /// Whether only the interrupt or the last write is still to come.
    #[inline]
    pub fn is_ending(&self) -> bool {
        matches!(self.stage, Stage::Drain | Stage::LastWrite)
    }

    /// Whether a Copper that waits for the blitter has to go on waiting.
    #[inline]
    pub fn holds_up_copper(&self) -> bool {
        self.busy || self.stage == Stage::Drain
    }

    /// A number of slots that will certainly pass before the interrupt is requested.
    pub fn slots_left_at_least(&self) -> usize {
        let per_row =
            if matches!(self.stage, Stage::AreaA | Stage::AreaB | Stage::AreaC | Stage::AreaD) {
                usize::from(self.width)
            } else {
                1
            };
        2 * per_row * usize::from(self.rows_left.saturating_sub(1))
    }

    /// The pointer that a register is a half of.
    pub fn pointer(&self, register: u16) -> Pointer {
        self.pointers[unit_of(register, BLTCPTH, 4).0]
    }

    /// Writes a register. If it is a size, `true` says that [`Self::start`] is to follow.
    pub fn write(&mut self, register: u16, value: u16) -> bool {
        let ecs = self.revision != Chipset::Ocs;
        match register {
            BLTCON0 => {
                self.shift_a = (value >> 12) as u8;
                self.channels = Bltcon0::from_bits_truncate(value);
                self.set_minterm(value);
            }
            BLTCON0L if ecs => self.set_minterm(value),
            BLTCON1 => {
                self.shift_b = (value >> 12) as u8;
                self.mode = Bltcon1::from_bits_truncate(value);
                self.mode.set(Bltcon1::DOFF, ecs && self.mode.contains(Bltcon1::DOFF));
            }
            BLTAFWM => self.first_word_mask = value,
            BLTALWM => self.last_word_mask = value,
            BLTCPTH..=BLTDPTL => {
                self.pointers[unit_of(register, BLTCPTH, 4).0].write(register, value)
            }
            BLTCMOD..=BLTDMOD => self.modulos[unit_of(register, BLTCMOD, 2).0] = modulo(value),
            BLTCDAT => self.data[C] = value,
            BLTBDAT => self.load_b(value),
            BLTADAT => self.data[A] = value,
            BLTSIZV if ecs => self.height = count(value, 15),
            BLTSIZE => (self.height, self.width) = (count(value >> 6, 10), count(value, 6)),
            BLTSIZH if ecs => self.width = count(value, 11),
            _ => {}
        }
        let starts = register == BLTSIZE || register == BLTSIZH && ecs;
        self.busy |= starts;
        starts
    }

    /// Begins the blit whose size was written.
    pub fn start(&mut self) {
        self.stage = Stage::Start;
        self.busy = true;
        self.words_left = self.width;
        self.rows_left = self.height.max(1);
        self.held = None;
    }

    fn set_minterm(&mut self, value: u16) {
        self.minterm = (value as u8).into();
    }

    /// The logic function of three words.
    #[inline(always)]
    fn combine(&self, a: u16, b: u16, c: u16) -> u16 {
        let choose = |by: u16, if_clear: u16, if_set: u16| if_clear ^ (by & (if_clear ^ if_set));
        let by_c = |pair: usize| choose(c, self.minterm.0[pair], self.minterm.0[pair + 1]);
        choose(a, choose(b, by_c(0), by_c(2)), choose(b, by_c(4), by_c(6)))
    }

    /// Runs a slot, which may be `free` for the blitter, and says whether it used the bus.
    #[inline(always)]
    pub fn run_slot(&mut self, free: bool, port: &mut impl Port) -> bool {
        if free {
            return self.step(port);
        }
        self.stage == Stage::Drain && self.drain(port)
    }

    #[inline(always)]
    fn drain(&mut self, port: &mut impl Port) -> bool {
        port.interrupt();
        self.go_to(if self.held.is_some() { Stage::LastWrite } else { Stage::Idle }, false)
    }

    #[inline(always)]
    fn step(&mut self, port: &mut impl Port) -> bool {
        match self.stage {
            Stage::AreaA => self.area_a(port),
            Stage::AreaB => self.area_b(port),
            Stage::AreaC => self.area_c(port),
            Stage::AreaD => self.area_d(port),
            Stage::AreaFill => self.area_fill(),
            Stage::LineA => self.line_a(),
            Stage::LineB => self.line_b(port),
            Stage::LineHoldB => {
                port.waste();
                self.go_to(Stage::LineC, true)
            }
            Stage::LineC => self.line_c(port),
            Stage::LineCombine => self.go_to(Stage::LineD, false),
            Stage::LineD => self.line_d(port),
            Stage::Idle => false,
            Stage::Start => self.go_to(Stage::Prepare, false),
            Stage::Prepare => self.prepare(),
            Stage::Drain => self.drain(port),
            Stage::LastWrite => {
                self.stage = Stage::Idle;
                !self.mode.contains(Bltcon1::LINE) && self.write_held(port)
            }
        }
    }

    #[inline(always)]
    fn go_to(&mut self, stage: Stage, used_bus: bool) -> bool {
        self.stage = stage;
        used_bus
    }

    fn prepare(&mut self) -> bool {
        (self.old_a, self.old_b) = (0, 0);
        self.any_bit_set = false;
        self.row_has_dot = false;
        self.fill_carry = self.mode.contains(Bltcon1::FCI);
        let first = if self.mode.contains(Bltcon1::LINE) { Stage::LineA } else { Stage::AreaA };
        self.go_to(first, false)
    }

    /// Counts a row, and goes on with `next` unless it was the last.
    #[inline(always)]
    fn end_row(&mut self, next: Stage) {
        self.rows_left = self.rows_left.saturating_sub(1);
        self.stage = next;
        if self.rows_left == 0 {
            self.busy = false;
            self.stage = Stage::Drain;
        }
    }

    /// Where a blit that has just started will write: its first word's address, and the bytes from
    /// the lowest word to the highest.
    pub fn destination(&self) -> Option<(u32, Range<u32>)> {
        /// Enough for a blit through all of chip RAM.
        const MOST_SLOTS: usize = 5 << 20;
        struct Footprint(Option<(u32, Range<u32>)>);
        impl Port for Footprint {
            fn read(&mut self, _: u32) -> u16 {
                0
            }

            fn write(&mut self, address: u32, _: u16) {
                let address = address & 0x1F_FFFE;
                let (_, all) = self.0.get_or_insert((address, address..address));
                *all = all.start.min(address)..all.end.max(address + 2);
            }

            fn interrupt(&mut self) {}
        }
        let (mut copy, mut footprint, mut slots) = (self.clone(), Footprint(None), 0..MOST_SLOTS);
        while copy.is_working() && slots.next().is_some() {
            copy.step(&mut footprint);
        }
        footprint.0
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        self.modulos.iter().all(|modulo| i16::try_from(*modulo).is_ok())
            && self.width <= count(0, 11)
            && self.height.max(self.rows_left) <= count(0, 15)
    }
}

/// The blit that is set up, in a line.
impl fmt::Display for Blitter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.mode.contains(Bltcon1::LINE) {
            write!(f, "line of {} pixels", self.height)?;
        } else {
            write!(f, "{} words by {} rows", self.width, self.height)?;
            let modes = self.mode & (Bltcon1::EFE | Bltcon1::IFE | Bltcon1::DESC);
            modes.iter_names().try_for_each(|(name, _)| write!(f, ", {name}"))?;
        }
        write!(f, ", minterm ${:02x}", u8::from(self.minterm))?;
        let channels = [("A", A), ("B", B), ("C", C), ("D", D)].into_iter();
        let mut used = channels.zip(Bltcon0::all()).filter(|(_, bit)| self.channels.contains(*bit));
        used.try_for_each(|((name, channel), _)| {
            write!(f, ", {name} ${:06x}{:+}", self.pointers[channel].0, self.modulos[channel])
        })
    }
}

/// A size field of so many bits, in which 0 stands for the largest size.
fn count(value: u16, bits: u32) -> u16 {
    (value.wrapping_sub(1) & ((1 << bits) - 1)) + 1
}
