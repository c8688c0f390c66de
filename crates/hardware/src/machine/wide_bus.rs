//! The board as a 68020 or a later processor sees it.
//!
//! The processor's bus unit works beside the rest of it. A write is *posted*: the processor goes
//! on, and only its next access has to wait. An instruction fetch is begun a word before it is
//! needed. Fast RAM and, with AGA, the ROM and chip RAM are 32 bits wide; all else takes a cycle
//! for each word.
//!
//! The chip bus keeps its own time however fast the processor is. An access begins with a slot,
//! a read's data comes six A1200 clocks later, and the next access can have the slot after next.
//! Those figures follow from loops of reads and writes that were timed on a real A1200.

use std::ops::{Deref, DerefMut};

use lorraine_cpu::{Bus, Exception, Space};
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::cpu_bus::half_of;
use super::memory::Region;
use super::round::Reads;
use super::{Processor, Rom};
use crate::chipset::Chipset;
use crate::time::Ticks;

/// From the start of a slot to a read's data, and to the first slot of the next access.
const CHIP_READ: Ticks = Ticks(12);
const CHIP_CYCLE: Ticks = Ticks::slots(2);
/// A chip's register takes an A1200 clock longer to answer than its RAM.
const REGISTER_DETOUR: Ticks = Ticks(2);
/// Clocks in a cycle of ROM or fast RAM, with its wait state. A read's last one is overlapped.
const LOCAL_CYCLE: u32 = 4;

/// Clocks are counted in this fraction of a tick.
const FRACTION_BITS: u32 = 16;

/// The board, and the state of the processor's bus unit.
#[derive(Clone, Serialize, Deserialize)]
pub struct WideBus {
    pub board: Board,
    /// The length of a processor clock.
    #[serde(skip)]
    clock: u64,
    /// From the start of a cycle of ROM or fast RAM to a read's data, and to its end.
    #[serde(skip)]
    local_times: [Ticks; 2],
    /// What has passed of the current tick.
    fraction: u64,
    /// When the bus unit can begin another cycle.
    free_at: Ticks,
    /// When the instruction fetch that was last begun is complete.
    fetched_at: Ticks,
    /// The address lines above the Amiga's 24, at which only Zorro III answers.
    #[serde(skip)]
    high_lines: u32,
    #[serde(skip)]
    has_wide_chip_bus: bool,
}

/// What the CPU's side of the bus is doing between two instructions, whatever the slot. Two are only
/// equal if no instruction has been fetched into the cache in between.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Phase {
    tick: u64,
    fraction: u64,
    busy_for: Ticks,
    fetched_at: Ticks,
    pub is_fetching: bool,
    floating: u16,
}

impl Deref for WideBus {
    type Target = Board;

    #[inline(always)]
    fn deref(&self) -> &Board {
        &self.board
    }
}

impl DerefMut for WideBus {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Board {
        &mut self.board
    }
}

impl WideBus {
    /// Whether one from a file is done by some time.
    pub fn is_possible(&self, by: Ticks) -> bool {
        self.fraction >> FRACTION_BITS == 0 && self.free_at.max(self.fetched_at) < by
    }

    /// Itself with all that a state leaves out.
    pub fn rederived(self, rom: &Rom) -> Self {
        let Self { mut board, fraction, free_at, fetched_at, .. } = self;
        board.rederive(rom);
        Self { fraction, free_at, fetched_at, ..Self::new(board) }
    }

    pub fn new(board: Board) -> Self {
        let config = &board.config;
        let clock = (config.video.ticks_per_second() << FRACTION_BITS)
            / (config.cpu_hertz() * u64::from(config.processor.model().pace()));
        Self {
            clock,
            local_times: [LOCAL_CYCLE - 1, LOCAL_CYCLE]
                .map(|clocks| Ticks((clock * u64::from(clocks)) >> FRACTION_BITS)),
            fraction: 0,
            free_at: Ticks(0),
            fetched_at: Ticks(0),
            high_lines: if config.processor >= Processor::M68020 { 0xFF00_0000 } else { 0 },
            has_wide_chip_bus: config.chipset == Chipset::Aga,
            board,
        }
    }

    #[inline(always)]
    fn decode(&self, address: u32) -> (Region, usize) {
        if address & self.high_lines == 0 {
            self.memory.decode(address)
        } else {
            self.memory.decode_high(address)
        }
    }

    /// The bytes that a region moves in a cycle.
    #[inline(always)]
    fn width(&self, region: Region) -> u32 {
        match region {
            Region::Fast | Region::Untouched => 4,
            Region::Chip | Region::Rom if self.has_wide_chip_bus => 4,
            _ => 2,
        }
    }

    /// Waits for the bus unit, and runs a cycle of ROM or fast RAM. Says when a read has its data.
    #[inline(always)]
    fn local_cycle(&mut self) -> Ticks {
        let start = self.now.max(self.free_at);
        self.board.now = start;
        let [data, end] = self.local_times;
        self.free_at = start + end;
        start + data
    }

    /// Waits for the bus unit, lets `access` run a cycle as a 68000 would from then, and says when
    /// a read has its data. A 68000's cycle on the chip bus ends as the next access can begin.
    #[inline(always)]
    fn board_cycle<T>(&mut self, access: impl FnOnce(&mut Board) -> T) -> (T, Ticks) {
        let start = self.now.max(self.free_at);
        self.board.now = start;
        let result = access(&mut self.board);
        self.free_at = std::mem::replace(&mut self.board.now, start);
        (result, self.free_at - (CHIP_CYCLE - CHIP_READ))
    }

    /// One cycle, which reads the aligned long word or word round an address. A word comes twice.
    #[inline(always)]
    fn read_cycle(&mut self, address: u32, region: Region, index: usize) -> (u32, Ticks) {
        let detour = match region {
            Region::Fast | Region::Rom | Region::Overlay => {
                return (self.memory.long(index), self.local_cycle());
            }
            Region::Untouched => return (0, self.local_cycle()),
            Region::Chip | Region::Slow => Ticks(0),
            _ => REGISTER_DETOUR,
        };
        let (long, ready) = self.board_cycle(|board| match board.round.reads {
            Reads::Made => board.read_cycle(region, index, address),
            _ => board.read_in_round(region, index, address),
        });
        (long, ready + detour)
    }

    #[inline(never)]
    fn read_any(&mut self, address: u32, bytes: u32) -> (u32, Ticks) {
        let (region, index) = self.decode(address);
        let count = bytes.min(self.width(region) - (address & (self.width(region) - 1)));
        let (long, ready) = self.read_cycle(address, region, index);
        let part = part_of(long, address, count);
        if count == bytes {
            return (part, ready);
        }
        let (rest, ready) = self.read_any(address.wrapping_add(count), bytes - count);
        (part << (8 * (bytes - count)) | rest, ready)
    }

    /// One cycle, which writes as many of the first bytes as fit, and says how many those were.
    #[inline(always)]
    fn write_cycle(&mut self, address: u32, bytes: u32, value: u32) -> u32 {
        if address & self.high_lines != 0 {
            self.memory.touch(address);
        }
        let (region, index) = self.decode(address);
        let count = bytes.min(self.width(region) - (address & (self.width(region) - 1)));
        let (long, lanes) = (in_place(value, address, bytes), in_place(!0, address, count));
        match region {
            Region::Fast => {
                self.local_cycle();
                self.memory.store_long(index, long, lanes);
            }
            Region::Chip | Region::Slow => {
                let (at, _) = self.board_cycle(Board::chip_bus_cycle);
                self.board.before_chip_write(index | 1, at);
                self.memory.store_long(index, long, lanes);
            }
            _ => {
                let half = |long| half_of(long, address);
                let byte = (value >> (8 * (bytes - 1))) as u8;
                let word = if count == 1 { u16::from_be_bytes([byte; 2]) } else { half(long) };
                self.board_cycle(|board| board.write_device(region, address, word, half(lanes)));
            }
        }
        count
    }

    /// The commonest access, one cycle of fast RAM, is kept apart so that it stays short.
    #[inline(always)]
    fn in_fast_ram(&self, address: u32, bytes: u32) -> Option<usize> {
        let (region, index) = self.decode(address);
        (region == Region::Fast && address.is_multiple_of(bytes)).then_some(index)
    }

    /// The value of a byte, a word or a long word, if it is such an access.
    #[inline(always)]
    fn get_fast(&self, address: u32, bytes: u32) -> Option<u32> {
        let index = self.in_fast_ram(address, bytes)?;
        Some(match bytes {
            1 => self.memory.get(index)?.to_be_bytes()[address as usize % 2].into(),
            2 => self.memory.get(index)?.into(),
            _ => self.memory.get_pair(index)?,
        })
    }

    pub fn phase(&self) -> Phase {
        Phase {
            tick: self.now.0 % Ticks::COLOUR_CLOCK.0,
            fraction: self.fraction,
            busy_for: self.next_access() - self.now,
            fetched_at: self.fetched_at,
            is_fetching: self.fetched_at > self.now,
            floating: self.floating,
        }
    }

    /// Takes the CPU's side back to a moment at which it was in a phase.
    pub fn go_back(&mut self, to: Ticks, phase: Phase) {
        (self.now, self.free_at, self.floating) = (to, to + phase.busy_for, phase.floating);
    }

    /// When the next access can begin.
    pub fn next_access(&self) -> Ticks {
        self.now.max(self.free_at)
    }
}

/// So many bytes of a long word, from the one at an address on.
#[inline(always)]
fn part_of(long: u32, address: u32, bytes: u32) -> u32 {
    long << (8 * (address & 3)) >> (32 - 8 * bytes)
}

/// The low bytes of a value, moved to that place.
#[inline(always)]
fn in_place(value: u32, address: u32, bytes: u32) -> u32 {
    value << (32 - 8 * bytes) >> (8 * (address & 3))
}

/// Accesses to data and to instructions. The short way calls nothing, and so needs no registers saved.
impl WideBus {
    #[inline(never)]
    fn read_data<const BYTES: u32>(&mut self, address: u32) -> u32 {
        let Some(value) = self.get_fast(address, BYTES).filter(|_| !self.notes_steps) else {
            return self.read_data_from_board::<BYTES>(address);
        };
        self.board.now = self.local_cycle();
        value
    }

    #[inline(never)]
    fn read_data_from_board<const BYTES: u32>(&mut self, address: u32) -> u32 {
        let is_plain = !self.notes_steps && address.is_multiple_of(BYTES);
        let Some((long, ready)) = is_plain.then(|| self.read_wide_chip_ram(address)).flatten()
        else {
            return self.read_data_slowly(address, BYTES);
        };
        self.board.now = ready;
        part_of(long, address, BYTES)
    }

    /// The next commonest cycle, one of AGA's chip RAM, if it is that.
    #[inline(always)]
    fn read_wide_chip_ram(&mut self, address: u32) -> Option<(u32, Ticks)> {
        let (region, index) = self.decode(address);
        if region != Region::Chip || !self.has_wide_chip_bus || self.round.reads != Reads::Made {
            return None;
        }
        Some(self.board_cycle(|board| board.read_cycle(Region::Chip, index, address)))
    }

    #[inline(never)]
    fn read_data_slowly(&mut self, address: u32, bytes: u32) -> u32 {
        if self.notes_steps {
            self.note_access(address, bytes, false);
        }
        self.round.unused_lanes = if bytes == 1 { 0xFF << (8 * (address % 2)) } else { 0 };
        let (value, ready) = self.read_any(address, bytes);
        self.board.now = ready.max(self.now);
        value
    }

    #[inline(never)]
    fn write_data<const BYTES: u32>(&mut self, address: u32, value: u32) {
        let index = self.in_fast_ram(address, BYTES).filter(|_| !self.notes_steps);
        let words = index.and_then(|it| self.memory.get_mut(it, BYTES.div_ceil(2) as usize));
        match (words, BYTES) {
            (Some([word]), 1) => {
                let mut bytes = word.to_be_bytes();
                bytes[address as usize % 2] = value as u8;
                *word = u16::from_be_bytes(bytes);
            }
            (Some([word]), _) => *word = value as u16,
            (Some([high, low]), _) => (*high, *low) = ((value >> 16) as u16, value as u16),
            _ => return self.write_data_slowly(address, BYTES, value),
        }
        self.local_cycle();
    }

    #[inline(never)]
    fn write_data_slowly(&mut self, mut address: u32, mut bytes: u32, value: u32) {
        if self.notes_steps {
            self.note_access(address, bytes, true);
        }
        while bytes > 0 {
            let count = self.write_cycle(address, bytes, value);
            (address, bytes) = (address.wrapping_add(count), bytes - count);
        }
    }

    #[inline(never)]
    fn fetch_long_slowly(&mut self, address: u32) -> u32 {
        let long;
        (long, self.fetched_at) =
            self.read_wide_chip_ram(address).unwrap_or_else(|| self.read_any(address, 4));
        long
    }
}

impl Bus for WideBus {
    const WIDE: bool = true;

    #[inline(always)]
    fn read_sized(&mut self, address: u32, bytes: u32, _: Space) -> u32 {
        match bytes {
            1 => self.read_data::<1>(address),
            2 => self.read_data::<2>(address),
            4 => self.read_data::<4>(address),
            _ => self.read_data_slowly(address, bytes),
        }
    }

    #[inline(always)]
    fn write_sized(&mut self, address: u32, bytes: u32, value: u32, _: Space) {
        match bytes {
            1 => self.write_data::<1>(address, value),
            2 => self.write_data::<2>(address, value),
            4 => self.write_data::<4>(address, value),
            _ => self.write_data_slowly(address, bytes, value),
        }
    }

    #[inline(always)]
    fn fetch_long(&mut self, address: u32, _: Space) -> u32 {
        let Some(long) = self.get_fast(address, 4) else { return self.fetch_long_slowly(address) };
        self.fetched_at = self.local_cycle();
        long
    }

    #[inline(always)]
    fn await_fetch(&mut self) {
        self.board.now = self.now.max(self.fetched_at);
    }

    #[inline(always)]
    fn idle(&mut self, clocks: u32) {
        let passed = self.fraction + self.clock * u64::from(clocks);
        self.board.now += Ticks(passed >> FRACTION_BITS);
        self.fraction = passed & ((1 << FRACTION_BITS) - 1);
    }

    fn fetch(&mut self, address: u32, space: Space) -> u16 {
        self.read_word(address, space)
    }

    fn read_word(&mut self, address: u32, space: Space) -> u16 {
        self.read_sized(address, 2, space) as u16
    }

    fn read_byte(&mut self, address: u32, space: Space) -> u8 {
        self.read_sized(address, 1, space) as u8
    }

    fn write_word(&mut self, address: u32, value: u16, space: Space) {
        self.write_sized(address, 2, value.into(), space);
    }

    fn write_byte(&mut self, address: u32, value: u8, space: Space) {
        self.write_sized(address, 1, value.into(), space);
    }

    #[inline(always)]
    fn sample_interrupts(&mut self) {
        self.board.sample_interrupts();
    }

    #[inline(always)]
    fn interrupt_level(&mut self) -> u8 {
        self.board.interrupt_level()
    }

    fn acknowledge_interrupt(&mut self, level: u8) -> u8 {
        self.board.acknowledge_interrupt(level)
    }

    fn sleep(&mut self) {
        self.board.sleep();
    }

    fn reset_devices(&mut self) {
        self.board.reset_devices();
    }

    fn note_paging(&mut self) {
        self.board.wants_paging = true;
    }

    fn note_exception(&mut self, exception: Exception) {
        self.board.note_fault(exception);
    }
}
