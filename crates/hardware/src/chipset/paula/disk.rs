//! The disk controller: a shift register between the drive's bit cells and a queue of three words.
//!
//! It knows nothing of sectors. It compares the last sixteen cells with `DSKSYNC`, and with
//! `WORDSYNC` set it starts a read at a match and begins a new word at every later one.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Adkcon;
use super::interrupts::Interrupt;

/// Words that the queue holds, which is also the disk's share of a line's slots.
const QUEUE: usize = 3;

/// In `DSKLEN`.
const DMAEN: u16 = 1 << 15;
const WRITE: u16 = 1 << 14;
const LENGTH: u16 = 0x3FFF;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Transfer {
    #[default]
    Off,
    AwaitingSync,
    Reading,
    Writing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DiskController {
    dsklen: u16,
    sync: u16,
    transfer: Transfer,
    /// Words that still have to cross the chip bus.
    words_left: u16,
    queue: VecDeque<u16>,
    shifter: u16,
    /// Cells of the current word that have passed.
    cells: u8,
    last_byte: u8,
    byte_ready: bool,
}

impl Default for DiskController {
    fn default() -> Self {
        Self {
            dsklen: 0,
            sync: 0x4489,
            transfer: Transfer::Off,
            words_left: 0,
            queue: VecDeque::new(),
            shifter: 0,
            cells: 0,
            last_byte: 0,
            byte_ready: false,
        }
    }
}

impl DiskController {
    pub fn is_idle(&self) -> bool {
        self.transfer == Transfer::Off
    }

    pub fn is_writing(&self) -> bool {
        self.transfer == Transfer::Writing
    }

    /// `DSKLEN`. As a guard against accidents, a transfer starts at the second write in a row
    /// that has `DMAEN` set.
    pub fn write_dsklen(&mut self, value: u16, adkcon: Adkcon) -> Interrupt {
        let armed = std::mem::replace(&mut self.dsklen, value) & DMAEN != 0;
        self.words_left = value & LENGTH;
        if value & DMAEN == 0 {
            self.transfer = Transfer::Off;
        } else if armed && self.is_idle() {
            self.queue.clear();
            self.transfer = if value & WRITE != 0 {
                self.cells = 0;
                Transfer::Writing
            } else if adkcon.contains(Adkcon::WORDSYNC) {
                Transfer::AwaitingSync
            } else {
                Transfer::Reading
            };
        }
        self.finish_read()
    }

    /// `DSKSYNC`. The interrupt comes whenever the two words become equal, whichever has changed.
    pub fn write_dsksync(&mut self, value: u16) -> Interrupt {
        let was_equal = std::mem::replace(&mut self.sync, value) == self.shifter;
        let becomes_equal = !was_equal && value == self.shifter && !self.is_writing();
        if becomes_equal { Interrupt::DSKSYN } else { Interrupt::empty() }
    }

    /// `DSKBYTR`.
    pub fn read_dskbytr(&mut self, dma_on: bool) -> u16 {
        u16::from(std::mem::take(&mut self.byte_ready)) << 15
            | u16::from(dma_on && self.dsklen & DMAEN != 0) << 14
            | u16::from(self.dsklen & WRITE != 0) << 13
            | u16::from(self.shifter == self.sync) << 12
            | u16::from(self.last_byte)
    }

    /// How many of a line's disk slots the controller could use.
    pub fn slots_wanted(&self) -> usize {
        let room = match self.transfer {
            Transfer::Reading => self.queue.len(),
            Transfer::Writing => QUEUE.saturating_sub(self.queue.len()),
            _ => 0,
        };
        room.min(self.words_left.into())
    }

    /// A slot in a write: takes a word from memory.
    pub fn accept_word(&mut self, word: u16) {
        self.queue.push_back(word);
        self.words_left = self.words_left.saturating_sub(1);
    }

    /// A slot in a read: gives a word for memory.
    pub fn deliver_word(&mut self) -> (u16, Interrupt) {
        self.words_left = self.words_left.saturating_sub(1);
        (self.queue.pop_front().unwrap_or(0), self.finish_read())
    }

    fn finish_read(&mut self) -> Interrupt {
        if self.transfer == Transfer::Reading && self.words_left == 0 {
            self.finish()
        } else {
            Interrupt::empty()
        }
    }

    fn finish(&mut self) -> Interrupt {
        self.transfer = Transfer::Off;
        self.dsklen &= !DMAEN;
        Interrupt::DSKBLK
    }

    /// How many cells can pass, at most, before one has an effect that cannot wait to be asked
    /// for. `upcoming` is the next sixteen, the first of them highest.
    pub fn cells_to_next_event(&self, upcoming: u16) -> usize {
        let to_word = 16 - usize::from(self.cells % 16);
        if self.is_writing() {
            return if self.cells == 0 { 1 } else { to_word };
        }
        to_word.min(self.sync_places(self.shifter, upcoming).leading_zeros() as usize + 1)
    }

    /// A bit for each of sixteen cells that completes the sync word, after a word of earlier ones.
    #[inline]
    fn sync_places(&self, earlier: u16, cells: u16) -> u16 {
        let stream = u32::from(earlier) << 16 | u32::from(cells);
        let matches_at =
            |bit: u32| (stream ^ (u32::from(self.sync) >> bit & 1).wrapping_sub(1)) >> bit;
        let half = |bits: std::ops::Range<u32>| bits.fold(0xFFFF, |all, bit| all & matches_at(bit));
        match half(0..8) {
            0 => 0,
            some => (some & half(8..16)) as u16,
        }
    }

    /// Whether it moves no words, so that only a sync word can have an effect.
    pub fn only_listens(&self) -> bool {
        matches!(self.transfer, Transfer::Off | Transfer::AwaitingSync)
    }

    /// How many of the coming words pass before one completes the sync word.
    #[inline]
    pub fn words_before_sync(&self, words: impl Iterator<Item = u16>) -> usize {
        let mut earlier = self.shifter;
        words
            .take_while(|&word| self.sync_places(std::mem::replace(&mut earlier, word), word) == 0)
            .count()
    }

    /// Lets such words pass unread, up to this one.
    pub fn skip_words(&mut self, last: u16) {
        self.shifter = last;
    }

    /// Takes one to sixteen cells from the drive, the first of them highest. Before the next event a
    /// cell only shifts the register, and may complete a byte.
    #[inline]
    pub fn read_cells(&mut self, mut upcoming: u16, mut count: usize, adkcon: Adkcon) -> Interrupt {
        let mut interrupts = Interrupt::empty();
        while count > 0 {
            let quiet = self.cells_to_next_event(upcoming).min(count) - 1;
            let stream = u32::from(self.shifter) << 16 | u32::from(upcoming);
            if let Some(to_byte @ 1..) = 8_usize.checked_sub(self.cells.into())
                && to_byte <= quiet
            {
                (self.last_byte, self.byte_ready) = ((stream >> (16 - to_byte)) as u8, true);
            }
            (self.shifter, self.cells) =
                ((stream >> (16 - quiet)) as u16, self.cells + quiet as u8);
            interrupts |= self.read_cell(upcoming << quiet & 0x8000 != 0, adkcon);
            (upcoming, count) = (upcoming << quiet << 1, count - quiet - 1);
        }
        interrupts
    }

    #[inline]
    fn read_cell(&mut self, cell: bool, adkcon: Adkcon) -> Interrupt {
        let was_equal = self.shifter == self.sync;
        self.shifter = self.shifter << 1 | u16::from(cell);
        self.cells = (self.cells + 1) % 16;
        if self.cells.is_multiple_of(8) {
            (self.last_byte, self.byte_ready) = (self.shifter as u8, true);
        }
        if self.cells == 0 && self.transfer == Transfer::Reading && self.queue.len() < QUEUE {
            self.queue.push_back(self.shifter);
        }
        if self.shifter != self.sync {
            return Interrupt::empty();
        }
        if adkcon.contains(Adkcon::WORDSYNC) {
            self.cells = 0;
        }
        if self.transfer == Transfer::AwaitingSync {
            self.transfer = Transfer::Reading;
        }
        self.finish_read() | if was_equal { Interrupt::empty() } else { Interrupt::DSKSYN }
    }

    /// Gives one cell for the drive, unless the queue has run dry.
    pub fn write_cell(&mut self) -> (Option<bool>, Interrupt) {
        if self.cells == 0 {
            match self.queue.pop_front() {
                Some(word) => self.shifter = word,
                None if self.words_left == 0 => return (None, self.finish()),
                None => return (None, Interrupt::empty()),
            }
        }
        self.cells = (self.cells + 1) % 16;
        self.shifter = self.shifter.rotate_left(1);
        (Some(self.shifter & 1 != 0), Interrupt::empty())
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        self.queue.len() <= QUEUE && self.cells < 16
    }
}
