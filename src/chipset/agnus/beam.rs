//! The beam counters.
//!
//! A PAL frame has 312 lines of 227 slots, an NTSC frame 262 lines of 227 and 228 in turn. A
//! *long* frame has one line more. Frames are all long unless interlace makes them alternate.

use serde::{Deserialize, Serialize};

use super::Revision;
use crate::chipset::registers::Bplcon0;
use crate::time::{Ticks, Video};

/// Slots in a line that is not long.
pub const SHORT_LINE: usize = 227;

/// How far the position that the CPU reads is ahead of the slot in which it reads it.
const READ_AHEAD: usize = 5;

/// Where the beam is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Beam {
    revision: Revision,
    /// The standard whose lines are counted; an ECS Agnus can switch.
    pub video: Video,
    /// The number of the line.
    pub line: u16,
    /// When slot 0 of the line began.
    pub line_start: Ticks,
    pub long_frame: bool,
    long_line: bool,
    mode: Bplcon0,
    /// The line at which the counters appear to wait for an external sync that never comes.
    held_at: Option<u16>,
}

impl Beam {
    pub fn new(revision: Revision, video: Video) -> Self {
        Self {
            revision,
            video,
            line: 0,
            line_start: Ticks(0),
            long_frame: true,
            long_line: false,
            mode: Bplcon0::empty(),
            held_at: None,
        }
    }

    /// Slots in this line.
    #[inline]
    pub fn length(&self) -> usize {
        SHORT_LINE + usize::from(self.long_line)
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

    /// The last line of the vertical blank, in which the sprites fetch their first control words.
    pub fn last_blank_line(&self) -> u16 {
        match self.video {
            Video::Pal => 25,
            Video::Ntsc => 20,
        }
    }

    /// The line in which the vertical sync pulse ends.
    pub fn sync_end_line(&self) -> u16 {
        match self.video {
            Video::Pal => 5,
            Video::Ntsc => 6,
        }
    }

    pub fn is_last_line(&self) -> bool {
        let short_frame = match self.video {
            Video::Pal => 312,
            Video::Ntsc => 262,
        };
        self.line + 1 == short_frame + u16::from(self.long_frame)
    }

    pub fn is_interlaced(&self) -> bool {
        self.mode.contains(Bplcon0::LACE)
    }

    pub fn start_line(&mut self) {
        self.held_at = self.mode.contains(Bplcon0::ERSY).then(|| self.held_at.unwrap_or(self.line));
        self.line_start = self.time_of(self.length());
        self.long_line = self.video == Video::Ntsc && !self.long_line;
        if self.is_last_line() {
            self.line = 0;
            self.long_frame ^= self.is_interlaced();
        } else {
            self.line = (self.line + 1) & self.line_mask();
        }
    }

    fn line_mask(&self) -> u16 {
        match self.revision {
            Revision::Ocs => 0x1FF,
            Revision::Ecs => 0x7FF,
        }
    }

    /// The counters as a read in `slot` finds them. The line changes at position 2, not 0.
    fn as_read(&self, slot: usize) -> (Self, u16) {
        let mut beam = *self;
        let position = (slot + READ_AHEAD) % self.length();
        if position < slot && position >= 2 {
            beam.start_line();
        }
        match beam.held_at {
            Some(line) => (Self { line, ..beam }, 0),
            None => (beam, position as u16),
        }
    }

    /// `VPOSR`. The identity is that of the socket's standard, whatever is being counted.
    pub fn vposr(&self, slot: usize, built_for: Video) -> u16 {
        let (beam, _) = self.as_read(slot);
        let ntsc = if built_for == Video::Ntsc { 0x1000 } else { 0 };
        let ecs = match self.revision {
            Revision::Ocs => 0,
            Revision::Ecs => 0x2000 | u16::from(beam.long_line) << 7,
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

    /// `VHPOSW`, of which only the vertical half is emulated.
    pub fn write_vhposw(&mut self, value: u16) {
        self.line = self.line & !0xFF | value >> 8;
    }

    /// `BEAMCON0`, of which only the `PAL` bit is emulated.
    pub fn write_beamcon0(&mut self, value: u16) {
        const PAL: u16 = 1 << 5;
        if self.revision == Revision::Ecs {
            self.video = if value & PAL == 0 { Video::Ntsc } else { Video::Pal };
        }
    }

    pub fn set_mode(&mut self, mode: Bplcon0) {
        self.mode = mode;
        if !mode.contains(Bplcon0::ERSY) {
            self.held_at = None;
        }
    }
}
