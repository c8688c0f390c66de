//! The beam counters.
//!
//! A PAL frame has 312 lines of 227 slots, an NTSC frame 262 lines of 227 and 228 in turn. A
//! *long* frame has one line more. Frames are all long unless interlace makes them alternate.
//!
//! From ECS on, `BEAMCON0` can switch between the two, or hand the totals and the blanks to
//! registers. That is how the 31 kHz modes are made. The sync pulses' own registers only move the
//! picture on a real monitor, and are not emulated.

use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::chipset::Chipset;
use crate::chipset::registers::*;
use crate::time::{Ticks, Video};

/// Slots in a standard line that is not long.
const SHORT_LINE: usize = 227;
/// The lengths of a programmed line that are emulated: every scan rate from 15.3 to 55 kHz.
const LINE_LENGTHS: RangeInclusive<usize> = 64..=232;
pub const LONGEST_LINE: usize = *LINE_LENGTHS.end() + 1;
/// The slots outside the standard horizontal blank, which begins in the next line.
const STANDARD_SLOTS: Range<usize> = 0x2E..0xEA;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
    struct Beamcon0: u16 {
        const HARDDIS = 1 << 14;
        const VARVBEN = 1 << 12;
        const LOLDIS = 1 << 11;
        const VARBEAMEN = 1 << 7;
        const PAL = 1 << 5;
    }
}

/// What a monitor can tell of the signal.
#[derive(Clone, Debug)]
pub struct Raster {
    /// Slots in a line.
    pub length: usize,
    /// The slots and the lines that are outside the blanks.
    pub slots: Range<usize>,
    pub lines: Range<usize>,
    pub interlaced: bool,
}

/// The registers of the programmable beam.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Program {
    last_slot: u8,
    last_line: u16,
    /// Where each blank starts and stops.
    horizontal_blank: [u8; 2],
    vertical_blank: [u16; 2],
}

/// How far the position that the CPU reads is ahead of the slot in which it reads it.
const READ_AHEAD: usize = 5;

/// Where the beam is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Beam {
    #[serde(skip)]
    pub(super) revision: Chipset,
    #[serde(skip)]
    pub(super) built_for: Video,
    control: Beamcon0,
    program: Program,
    /// The number of the line.
    pub line: u16,
    /// When slot 0 of the line began.
    pub line_start: Ticks,
    pub long_frame: bool,
    /// Whether `LACE` was set as this frame began, which is the only time that it matters.
    alternates: bool,
    long_line: bool,
    length: usize,
    mode: Bplcon0,
    /// The line at which the counters appear to wait for an external sync that never comes.
    held_at: Option<u16>,
}

impl Beam {
    pub fn new(revision: Chipset, video: Video) -> Self {
        let mut beam = Self {
            revision,
            built_for: video,
            control: Beamcon0::empty(),
            program: Program::default(),
            length: SHORT_LINE,
            line: 0,
            line_start: Ticks(0),
            long_frame: true,
            alternates: false,
            long_line: false,
            mode: Bplcon0::empty(),
            held_at: None,
        };
        beam.reset();
        beam
    }

    /// Goes back to the standard that the machine was built for.
    pub fn reset(&mut self) {
        self.control = if self.built_for == Video::Pal { Beamcon0::PAL } else { Beamcon0::empty() };
    }

    /// One of two figures, for the standard whose lines are being counted.
    fn pal_or_ntsc<T>(&self, pal: T, ntsc: T) -> T {
        if self.control.contains(Beamcon0::PAL) { pal } else { ntsc }
    }

    /// Slots in this line.
    #[inline]
    pub fn length(&self) -> usize {
        self.length
    }

    /// The slot of this line that a moment falls in.
    #[inline]
    pub fn slot_at(&self, time: Ticks) -> usize {
        ((time - self.line_start).0 / Ticks::COLOUR_CLOCK.0) as usize
    }

    /// When a slot of this line begins.
    #[inline]
    pub fn time_of(&self, slot: usize) -> Ticks {
        self.line_start + Ticks::slots(slot)
    }

    /// The line in which the vertical blank begins, with its interrupt.
    pub fn first_blank_line(&self) -> u16 {
        if self.control.contains(Beamcon0::VARVBEN) { self.program.vertical_blank[0] } else { 0 }
    }

    /// The last line of the vertical blank, in which the sprites fetch their first control words.
    pub fn last_blank_line(&self) -> u16 {
        if self.control.contains(Beamcon0::VARVBEN) {
            self.program.vertical_blank[1]
        } else {
            self.pal_or_ntsc(25, 20)
        }
    }

    /// The line in which the vertical sync pulse ends.
    pub fn sync_end_line(&self) -> u16 {
        self.pal_or_ntsc(5, 6)
    }

    fn short_frame(&self) -> u16 {
        if self.control.contains(Beamcon0::VARBEAMEN) {
            self.program.last_line + 1
        } else {
            self.pal_or_ntsc(312, 262)
        }
    }

    /// Slots in a line that is not long.
    pub fn short_line(&self) -> usize {
        let programmed = (usize::from(self.program.last_slot) + 1)
            .clamp(*LINE_LENGTHS.start(), *LINE_LENGTHS.end());
        if self.control.contains(Beamcon0::VARBEAMEN) { programmed } else { SHORT_LINE }
    }

    pub fn is_last_line(&self) -> bool {
        self.line + 1 == self.short_frame() + u16::from(self.long_frame)
    }

    /// The lines at which something begins or ends.
    pub fn notable_lines(&self) -> [u16; 5] {
        let last = (self.short_frame() + u16::from(self.long_frame) - 1).max(self.line + 1);
        let (blank, end) = (self.first_blank_line(), self.line_mask().max(self.line + 1));
        [blank, self.last_blank_line(), self.sync_end_line(), last, end]
    }

    /// Whether bitplane fetches are free of the limits that a standard line sets them.
    pub fn lifts_hard_limits(&self) -> bool {
        self.control.intersects(Beamcon0::HARDDIS | Beamcon0::VARBEAMEN)
    }

    pub fn raster(&self) -> Raster {
        let length = self.short_line();
        let [starts, stops] = self.program.horizontal_blank.map(usize::from);
        let slots = match self.control.contains(Beamcon0::VARBEAMEN) {
            true => stops..if starts > stops { starts } else { starts + length },
            false => STANDARD_SLOTS,
        };
        let (first, end) = (self.last_blank_line() + 1, self.short_frame() + 1);
        let end =
            if self.first_blank_line() > first { end.min(self.first_blank_line()) } else { end };
        let lines = if first < end { first..end } else { 0..end };
        Raster {
            length,
            slots,
            lines: lines.start.into()..lines.end.into(),
            interlaced: self.alternates,
        }
    }

    pub fn start_line(&mut self) {
        self.held_at = self.mode.contains(Bplcon0::ERSY).then(|| self.held_at.unwrap_or(self.line));
        self.line_start = self.time_of(self.length());
        self.long_line =
            !self.long_line && !self.control.intersects(Beamcon0::PAL | Beamcon0::LOLDIS);
        self.length = self.short_line() + usize::from(self.long_line);
        if self.is_last_line() {
            self.line = 0;
            self.alternates = self.mode.contains(Bplcon0::LACE);
            self.long_frame ^= self.alternates;
        } else {
            self.line = (self.line + 1) & self.line_mask();
        }
    }

    fn line_mask(&self) -> u16 {
        match self.revision {
            Chipset::Ocs => 0x1FF,
            _ => 0x7FF,
        }
    }

    /// The counters as a read in `slot` finds them. The line changes at position 2, not 0.
    #[inline(always)]
    fn as_read(&self, slot: usize) -> (Self, u16) {
        let (mut beam, ahead) = (*self, slot + READ_AHEAD);
        let position = ahead.checked_sub(self.length()).unwrap_or(ahead);
        if position < slot && position >= 2 {
            beam.start_line();
        }
        match beam.held_at {
            Some(line) => (Self { line, ..beam }, 0),
            None => (beam, position as u16),
        }
    }

    /// `VPOSR`. The identity is that of the socket's standard, whatever is being counted.
    pub fn vposr(&self, slot: usize) -> u16 {
        let (beam, _) = self.as_read(slot);
        let ntsc = if self.built_for == Video::Ntsc { 0x1000 } else { 0 };
        let ecs = match self.revision {
            Chipset::Ocs => 0,
            Chipset::Ecs => 0x2000 | u16::from(beam.long_line) << 7,
            Chipset::Aga => 0x2300 | u16::from(beam.long_line) << 7,
        };
        u16::from(beam.long_frame) << 15 | ecs | ntsc | beam.line >> 8
    }

    /// `VHPOSR`.
    pub fn vhposr(&self, slot: usize) -> u16 {
        let (beam, position) = self.as_read(slot);
        beam.line << 8 | position
    }

    pub fn write_vposw(&mut self, value: u16) {
        self.long_frame = value & 0x8000 != 0;
        self.line = (value << 8 | self.line & 0xFF) & self.line_mask();
    }

    /// The vertical half of `VHPOSW`.
    pub fn write_vhposw(&mut self, value: u16) {
        self.line = self.line & !0xFF | value >> 8;
    }

    /// The slot that its horizontal half leads to. The counter is four ahead of the slots, and has
    /// counted once by then. At 0 and 1 it has yet to count the line.
    pub fn slot_after_vhposw(&self, position: u8) -> usize {
        match usize::from(position) {
            position @ ..2 => self.length() - 3 + position,
            position => position.saturating_sub(3),
        }
    }

    /// Takes `BEAMCON0` or a register of the programmable beam.
    pub fn write(&mut self, register: u16, value: u16) {
        let (slot, line) = (value as u8, value & 0x7FF);
        match register {
            _ if self.revision == Chipset::Ocs => {}
            BEAMCON0 => self.control = Beamcon0::from_bits_truncate(value),
            HTOTAL => self.program.last_slot = slot,
            VTOTAL => self.program.last_line = line,
            HBSTRT => self.program.horizontal_blank[0] = slot,
            HBSTOP => self.program.horizontal_blank[1] = slot,
            VBSTRT => self.program.vertical_blank[0] = line,
            VBSTOP => self.program.vertical_blank[1] = line,
            _ => {}
        }
    }

    pub fn set_mode(&mut self, mode: Bplcon0) {
        self.mode = mode;
        if !mode.contains(Bplcon0::ERSY) {
            self.held_at = None;
        }
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        let Program { last_line, vertical_blank: [starts, stops], .. } = self.program;
        [self.line, last_line, starts, stops].iter().all(|line| *line <= 0x7FF)
            && (*LINE_LENGTHS.start()..=LONGEST_LINE).contains(&self.length)
            && self.line_start.is_slot()
            && self.line_start < Ticks::LATEST
    }
}
