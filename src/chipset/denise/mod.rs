//! Denise: turns the words that reach her registers into a picture.
//!
//! She has no address lines and no vertical counter, and cannot tell DMA from the CPU. All she
//! gets is words with the time of their arrival, and a strobe for each line. Positions here are
//! hires pixels, four to a slot, so that `x` is twice the position that `DIWSTRT` would name.
//!
//! A row is made in two passes. The [`shifter`] and the [`sprites`] lay out their bits as soon as
//! they are loaded, ahead of the beam. Writes that only affect what becomes of those bits wait in
//! a queue, and the [`mixer`] paints the spans between them when somebody needs the result.

mod collisions;
mod frame;
mod mixer;
mod shifter;
mod sprites;
mod window;

use serde::{Deserialize, Serialize};

pub use self::frame::{Frame, Monitor};
use self::mixer::Mixer;
use self::shifter::Shifter;
use self::sprites::Sprites;
use self::window::Window;
use super::registers::*;
use crate::time::Ticks;

/// The slot at which the horizontal sync begins, and one row gives way to the next.
pub const SYNC_SLOT: usize = 0x12;

const PIXELS_PER_SLOT: usize = 4;
const ROW_START: usize = SYNC_SLOT * PIXELS_PER_SLOT;
/// Positions in a row, from slot 0 to the sync of the next line, rounded up.
const ROW_LENGTH: usize = 1024;
/// The positions outside the horizontal blank.
const VISIBLE: std::ops::Range<usize> = 2 * 0x5C..2 * 0x1D4;

/// Pixels from the slot that carries a write to the first pixel that it affects.
mod delay {
    pub const COLOUR: usize = 0;
    pub const MIXER: usize = 8;
    pub const WINDOW: usize = 4;
    pub const PLANE_DATA: usize = 6;
    pub const PLANE_MODE: usize = 6;
    pub const SCROLL: usize = 6;
    pub const SPRITE_POSITION: usize = 6;
    pub const SPRITE_DATA: usize = 4;
}

/// Denise's own horizontal counter, which counts lores pixels from 2 to the end of the line.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Counter {
    /// When slot 0 of the row's line began.
    origin: Ticks,
    /// Hires pixels in that line.
    period: usize,
}

impl Counter {
    #[inline]
    fn x_at(self, time: Ticks) -> usize {
        ((time - self.origin).0 * PIXELS_PER_SLOT as u64 / Ticks::COLOUR_CLOCK.0) as usize
    }

    /// Where in the row the counter equals `position`; beyond the row if it never does.
    #[inline]
    fn x_of(self, position: u16) -> usize {
        match 2 * usize::from(position) {
            x if x < 4 || x >= self.period + 4 => ROW_LENGTH,
            x if x < ROW_START => x + self.period,
            x => x,
        }
    }
}

/// A write that the mixer has not reached yet.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Change {
    x: u16,
    register: u16,
    value: u16,
}

/// The chip.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Denise {
    counter: Counter,
    shifter: Shifter,
    sprites: Sprites,
    window: Window,
    mixer: Mixer,
    /// In order of position.
    changes: Vec<Change>,
    /// The row is painted up to here.
    painted: usize,
    /// The screen that she draws on.
    pub monitor: Monitor,
}

impl Denise {
    /// The chip at power-on, in a line of `length` slots.
    pub fn new(monitor: Monitor, length: usize) -> Self {
        Self {
            counter: Counter { origin: Ticks(0), period: length * PIXELS_PER_SLOT },
            shifter: Shifter::default(),
            sprites: Sprites::default(),
            window: Window::default(),
            mixer: Mixer::default(),
            changes: Vec::new(),
            painted: ROW_START,
            monitor,
        }
    }

    /// Takes a word of a plane, counted from 0. The first plane's word sends them all on.
    #[inline]
    pub fn write_plane(&mut self, plane: usize, word: u16, at: Ticks) {
        self.shifter.hold(plane, word);
        if plane == 0 {
            self.shifter.latch(self.counter.x_at(at) + delay::PLANE_DATA);
        }
    }

    /// The count of lores pixels at which the display window opens.
    pub fn window_start(&self) -> u16 {
        self.window.start
    }

    /// The word that a plane was last given.
    pub fn plane_word(&self, plane: usize) -> u16 {
        self.shifter.held(plane)
    }

    /// Takes a word for any other register. Plane words must have been delivered up to `at`
    /// before `BPLCON0` or `BPLCON1` is; the rest do not care.
    #[inline]
    pub fn write(&mut self, register: u16, value: u16, at: Ticks) {
        let x = self.counter.x_at(at);
        match register {
            COLOR00..=COLOR31 => self.defer(x + delay::COLOUR, register, value),
            SPR0POS..=SPR7DATB => self.write_sprite(register, value, x),
            BPLCON0 => {
                self.shifter.set_mode(Bplcon0::from_bits_truncate(value), x + delay::PLANE_MODE);
                self.defer(x + delay::COLOUR, register, value);
            }
            BPLCON1 => self.shifter.set_scroll(value, x + delay::SCROLL),
            DIWSTRT | DIWSTOP => self.defer(x + delay::WINDOW, register, value),
            _ => self.defer(x + delay::MIXER, register, value),
        }
    }

    fn write_sprite(&mut self, register: u16, value: u16, x: usize) {
        let (number, kind) = unit_of(register, SPR0POS, 8);
        let delay = if kind < SPR0DATA { delay::SPRITE_POSITION } else { delay::SPRITE_DATA };
        self.sprites.write(number, kind, value, x + delay, self.counter);
        if kind == SPR0CTL && number % 2 == 1 {
            self.defer(x + delay, register, value);
        }
    }

    #[inline]
    fn defer(&mut self, x: usize, register: u16, value: u16) {
        let change = Change { x: x as u16, register, value };
        let later = self.changes.iter().rev().take_while(|other| other.x > change.x).count();
        self.changes.insert(self.changes.len() - later, change);
    }

    /// Reads and clears `CLXDAT`. Plane words must have been delivered up to `at`.
    pub fn read_collisions(&mut self, at: Ticks) -> u16 {
        self.draw_until(at);
        self.mixer.collisions.take()
    }

    /// Paints every pixel that no write from `time` on can affect.
    pub fn draw_until(&mut self, time: Ticks) {
        let end = self.counter.x_at(time);
        self.shifter.advance(end);
        self.sprites.advance(end, self.counter);
        let due = self.changes.iter().take_while(|change| usize::from(change.x) < end).count();
        for index in 0..due {
            let change = self.changes[index];
            self.paint_until(change.x.into());
            self.apply(change);
        }
        self.changes.drain(..due);
        self.paint_until(end);
    }

    #[inline]
    fn apply(&mut self, Change { x, register, value }: Change) {
        match register {
            DIWSTRT | DIWSTOP => self.window.write(register, value),
            _ => self.mixer.write(register, value, self.shifter.pixel_before(x.into())),
        }
    }

    /// Paints with the registers as they are, in spans that are all border or all picture.
    #[inline]
    fn paint_until(&mut self, end: usize) {
        while self.painted < end {
            let start = self.painted;
            let (open, until) =
                self.window.span(start, end, self.counter, self.shifter.first_word());
            self.painted = until;
            let span = start..until.min(VISIBLE.end);
            if span.is_empty() {
                continue;
            }
            let (row, planes) = (self.monitor.row(), self.shifter.pixels());
            if open {
                self.mixer.paint_picture(row, span, planes, &self.sprites);
            } else {
                self.mixer.paint_border(row, span, planes);
            }
        }
    }

    /// The horizontal sync, at [`SYNC_SLOT`] of a line that began at `origin` and has `length`
    /// slots. Plane words must have been delivered up to it.
    pub fn end_row(&mut self, origin: Ticks, length: usize) {
        self.draw_until(origin + Ticks::slots(SYNC_SLOT));
        while !self.changes.is_empty() {
            let change = self.changes.remove(0);
            self.apply(change);
        }
        self.counter = Counter { origin, period: length * PIXELS_PER_SLOT };
        self.painted = ROW_START;
        self.shifter.start_row();
        self.sprites.start_row();
        self.mixer.start_row();
    }
}
