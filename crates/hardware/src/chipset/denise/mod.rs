//! Denise, and Lisa of the AGA machines: turns the words that reach her registers into a picture.
//!
//! She has no address lines and no vertical counter, and cannot tell DMA from the CPU. All she
//! gets is words with the time of their arrival, and a strobe for each line. A *position* is a
//! count of 35 ns pixels, four times what `DIWSTRT` would name. An *x* is a pixel of the row being
//! drawn, which is twice as wide unless the frame needs the [fine scale](Scale).
//!
//! A row is made in two passes. The [`shifter`] and the [`sprites`] lay out their bits as soon as
//! they are loaded, ahead of the beam. Writes that only affect what becomes of those bits wait in
//! a queue, and the [`mixer`] paints the spans between them when somebody needs the result.

mod collisions;
mod counter;
mod frame;
mod memo;
mod mixer;
mod palette;
mod plain_rows;
mod shifter;
mod sprites;
mod window;

use serde::{Deserialize, Serialize};

pub use self::counter::SYNC_SLOT;
use self::counter::{Counter, ROW_END, ROW_LENGTH, ROW_START, Scale};
pub use self::frame::{Frame, Monitor};
use self::memo::{Kept, Looks};
use self::mixer::Mixer;
use self::shifter::Shifter;
use self::sprites::Sprites;
use self::window::Window;
use super::Chipset;
use super::agnus::beam::{Beam, LONGEST_LINE};
use super::registers::*;
use crate::time::Ticks;

/// From the slot that carries a write to the first pixel that it affects.
mod delay {
    use super::Ticks;

    pub const COLOUR: Ticks = Ticks(0);
    pub const WINDOW: Ticks = Ticks(8);
    pub const SPRITE_DATA: Ticks = Ticks(8);
    pub const SPRITE_POSITION: Ticks = Ticks(12);
    pub const SHIFTER: Ticks = Ticks(12);
    pub const MIXER: Ticks = Ticks(16);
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
    #[serde(skip)]
    chipset: Chipset,
    counter: Counter,
    shifter: Shifter,
    sprites: Sprites,
    window: Window,
    mixer: Mixer,
    /// In order of position.
    changes: Vec<Change>,
    /// The row is painted up to here.
    painted: usize,
    /// The beam has been moved since the row began.
    #[serde(default)]
    is_out_of_step: bool,
    #[serde(skip)]
    looks: Looks,
    /// What the last row was, if it was in the buffer already.
    #[serde(skip)]
    kept: Option<Kept>,
    /// The screen that she draws on.
    pub monitor: Monitor,
}

impl Denise {
    /// The chip at power-on.
    pub fn new(chipset: Chipset, beam: &Beam) -> Self {
        let mut denise = Self {
            chipset,
            counter: Counter::new(beam, Scale::Hires),
            shifter: Shifter::new(chipset),
            sprites: Sprites::new(chipset),
            window: Window::default(),
            mixer: Mixer::new(chipset),
            changes: Vec::new(),
            painted: 0,
            is_out_of_step: false,
            looks: Looks::default(),
            kept: None,
            monitor: Monitor::new(&beam.raster()),
        };
        denise.start_row(beam);
        denise
    }

    /// Works out again what a state leaves out.
    pub fn rederive(&mut self, chipset: Chipset) {
        (self.chipset, self.shifter.chipset) = (chipset, chipset);
        self.sprites.rederive(chipset);
        self.mixer.rederive(chipset);
    }

    /// `DENISEID`, which the first Denise does not have.
    pub fn identity(&self) -> Option<u16> {
        [None, Some(0xFFFC), Some(0x00F8)][self.chipset as usize]
    }

    /// Takes a fetch for a plane, counted from 0, with its first word highest. The first plane's
    /// sends them all on.
    #[inline]
    pub fn write_plane(&mut self, plane: usize, words: u64, at: Ticks) {
        self.shifter.hold(plane, words);
        if plane == 0 {
            self.shifter.latch(self.counter.x_at(at + delay::SHIFTER));
        }
    }

    /// Whether she can take whole rounds of fetches, the first of which ends `at`, as a stream.
    #[inline]
    pub fn takes_stream(&self, planes: usize, words: usize, period: Ticks, at: Ticks) -> bool {
        let period = self.counter.scale.of_fine(period.0 as usize);
        let x = self.counter.x_at(at + delay::SHIFTER);
        !self.is_out_of_step && self.shifter.takes_stream(planes, words, period, x)
    }

    /// Takes those, as the words of each plane.
    #[inline]
    pub fn write_stream<'a>(&mut self, planes: impl Iterator<Item = &'a [u16]>, at: Ticks) {
        self.shifter.take_stream(planes, self.counter.x_at(at + delay::SHIFTER));
    }

    /// Is told that the beam jumps, which leaves the row's length open.
    pub fn lose_step(&mut self) {
        (self.is_out_of_step, self.kept) = (true, None);
    }

    /// Whether the row has lasted for several lines.
    pub fn is_row_overdue(&self, now: Ticks) -> bool {
        now > self.counter.origin + Ticks::slots(4 * LONGEST_LINE)
    }

    /// Leaves nothing that only the fast stepper knows of.
    pub fn settle(&mut self) {
        self.shifter.lay_out_stream();
    }

    /// The first word that a plane was last given.
    pub fn plane_word(&self, plane: usize) -> u16 {
        (self.shifter.held(plane) >> 48) as u16
    }

    /// The position at which the display window opens.
    pub fn window_start(&self) -> u16 {
        self.window.start
    }

    /// The width of a sprite's pixel, in 35 ns pixels.
    pub fn sprite_pixel(&self) -> u16 {
        4 >> self.sprites.resolution() as u16
    }

    /// Takes a word for any register but a plane's or a sprite's. Plane words must have been
    /// delivered up to `at` before `BPLCON0`, `BPLCON1` or `FMODE` is; the rest do not care.
    #[inline]
    pub fn write(&mut self, register: u16, value: u16, at: Ticks) {
        self.kept = None;
        let counter = self.counter;
        let x = |delay: Ticks| counter.x_at(at + delay);
        match register {
            COLOR00..=COLOR31 => self.defer(x(delay::COLOUR), register, value),
            BPLCON3 | DIWHIGH if self.chipset == Chipset::Ocs => {}
            BPLCON4 | CLXCON2 | FMODE if self.chipset != Chipset::Aga => {}
            BPLCON0 => {
                let mode = Bplcon0::new(value, self.chipset);
                self.shifter.set_mode(mode, x(delay::SHIFTER));
                self.sprites.write_control(register, mode.bits(), x(delay::SHIFTER), counter);
                self.defer(x(delay::COLOUR), register, mode.bits());
            }
            BPLCON1 => self.shifter.set_scroll(value, x(delay::SHIFTER)),
            FMODE => {
                self.shifter.set_fetch_mode(Fmode::from_bits_retain(value), x(delay::SHIFTER));
                self.sprites.write_control(register, value, x(delay::SHIFTER), counter);
            }
            BPLCON3 => {
                self.sprites.write_control(register, value, x(delay::SHIFTER), counter);
                self.defer(x(delay::COLOUR), register, value);
            }
            BPLCON4 => self.defer(x(delay::COLOUR), register, value),
            DIWSTRT | DIWSTOP | DIWHIGH => self.defer(x(delay::WINDOW), register, value),
            _ => self.defer(x(delay::MIXER), register, value),
        }
    }

    /// Takes a fetch for one of a sprite's four registers, with its first word highest.
    pub fn write_sprite(&mut self, register: u16, words: u64, at: Ticks) {
        let (number, kind) = unit_of(register, SPR0POS, 8);
        let delay = if kind < SPR0DATA { delay::SPRITE_POSITION } else { delay::SPRITE_DATA };
        let x = self.counter.x_at(at + delay);
        self.sprites.write(number, kind, words, x, self.counter);
        if kind == SPR0CTL && number % 2 == 1 {
            self.defer(x, register, (words >> 48) as u16);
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

    /// Reads a colour register, which Lisa allows while `RDRAM` is set. The same holds for planes.
    pub fn read_colour(&mut self, register: u16, at: Ticks) -> Option<u16> {
        self.draw_until(at);
        self.mixer.palette.read(register)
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
            DIWSTRT | DIWSTOP | DIWHIGH => self.window.write(register, value, self.chipset),
            _ => {
                self.mixer.write(register, value, self.shifter.pixel_before(x.into()));
                self.looks.current = None;
            }
        }
    }

    /// Paints with the registers as they are, in spans that are all border or all picture.
    #[inline]
    fn paint_until(&mut self, end: usize) {
        while self.painted < end {
            let (start, columns) = (self.painted, self.monitor.columns());
            let (open, until) =
                self.window.span(start, end, self.counter, self.shifter.first_word());
            self.painted = until;
            let span = start..until.min(columns.end);
            if span.is_empty() {
                continue;
            }
            let (row, planes) = (self.monitor.row(), self.shifter.pixels());
            if open {
                self.mixer.paint_picture(row, span, &self.shifter, &self.sprites);
            } else {
                // The playfields are compared from a lores pixel before the window.
                let opens = self.counter.x_of(self.window.start);
                let first =
                    opens.saturating_sub(self.counter.scale.of(2)).max(self.shifter.first_word());
                if let Some(early) = planes.get(span.start.max(first)..span.end.min(opens)) {
                    self.mixer.collisions.check_playfields(early);
                }
                self.mixer.paint_border(row, span, columns.start, &self.sprites);
            }
        }
    }

    /// The horizontal sync, at [`SYNC_SLOT`] of the beam's line. Says whether it ended a frame.
    /// Plane words must have been delivered up to it.
    pub fn end_row(&mut self, beam: &Beam) -> bool {
        let sync = beam.time_of(SYNC_SLOT);
        let end = self.counter.x_at(sync);
        self.sprites.advance(end, self.counter);
        self.kept = None;
        let is_plain = self.changes.is_empty()
            && !self.is_out_of_step
            && self.sprites.is_empty()
            && self.painted == self.counter.scale.of(ROW_START);
        if is_plain && self.shifter.has_lone_stream() {
            self.shifter.load_latched(end);
            self.paint_plain_row(end);
        } else if is_plain && self.shifter.first_word() == ROW_END {
            self.paint_empty_row(end);
        } else {
            self.monitor.recipe().into_iter().for_each(|recipe| recipe.forget());
        }
        self.draw_until(sync);
        while !self.changes.is_empty() {
            let change = self.changes.remove(0);
            self.apply(change);
        }
        let ends_frame = self.monitor.next_line(beam.line == 0);
        if ends_frame {
            self.monitor.next_field(
                &beam.raster(),
                beam.long_frame,
                self.shifter.take_superhires(),
            );
        }
        self.start_row(beam);
        ends_frame
    }

    /// Begins the row of the beam's line.
    #[inline]
    pub fn start_row(&mut self, beam: &Beam) {
        let scale = self.monitor.scale();
        self.counter = Counter::new(beam, scale);
        (self.painted, self.is_out_of_step) = (scale.of(ROW_START), false);
        self.shifter.start_row(scale);
        self.sprites.start_row(scale);
        self.mixer.start_row();
    }

    /// Whether one from a file can be run, and is drawing the row that the beam is in.
    pub fn is_possible(&self, beam: &Beam, now: Ticks) -> bool {
        let Counter { origin, period, scale } = self.counter;
        let is_in_step = match now > beam.time_of(SYNC_SLOT) {
            _ if self.is_out_of_step => period <= Ticks::slots(LONGEST_LINE) && origin <= now,
            true => (origin, period) == (beam.line_start, Ticks::slots(beam.length())),
            false => {
                period <= Ticks::slots(LONGEST_LINE)
                    && beam.line_start.0.checked_sub(period.0) == Some(origin.0)
            }
        };
        is_in_step
            && self.monitor.is_possible()
            && self.monitor.scale() == scale
            && self.shifter.is_possible(scale)
            && self.mixer.is_possible()
            && self.changes.len() <= ROW_END
    }
}
