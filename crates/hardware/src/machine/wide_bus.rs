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
use super::memory::Region;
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
        let ready = match region {
            Region::Fast | Region::Rom | Region::Overlay => self.local_cycle(),
            Region::Untouched => return (0, self.local_cycle()),
            Region::Chip | Region::Slow => self.board_cycle(Board::chip_bus_cycle).1,
            _ => {
                let (word, ready) = self.board_cycle(|board| board.read_device(region, address));
                return (u32::from(word) * 0x1_0001, ready + REGISTER_DETOUR);
            }
        };
        (self.memory.long(index), ready)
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
        let (rest, ready) = self.read(address.wrapping_add(count), bytes - count);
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
                let half = |long: u32| (long >> (16 - 8 * (address & 2))) as u16;
                let byte = (value >> (8 * (bytes - 1))) as u8;
                let word = if count == 1 { u16::from_be_bytes([byte; 2]) } else { half(long) };
                self.board_cycle(|board| board.write_device(region, address, word, half(lanes)));
            }
        }
        count
    }

    #[inline(never)]
    fn write_any(&mut self, mut address: u32, mut bytes: u32, value: u32) {
        while bytes > 0 {
            let count = self.write_cycle(address, bytes, value);
            (address, bytes) = (address.wrapping_add(count), bytes - count);
        }
    }

    /// The commonest access, one cycle of fast RAM, is kept apart so that it stays short.
    #[inline(always)]
    fn in_fast_ram(&self, address: u32, bytes: u32) -> Option<usize> {
        let (region, index) = self.decode(address);
        (region == Region::Fast && (address & 3) + bytes <= 4).then_some(index)
    }

    /// Reads an operand, and says when it has arrived.
    #[inline(always)]
    fn read(&mut self, address: u32, bytes: u32) -> (u32, Ticks) {
        match self.in_fast_ram(address, bytes) {
            Some(index) => (part_of(self.memory.long(index), address, bytes), self.local_cycle()),
            None => self.read_any(address, bytes),
        }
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

/// Accesses to data, plain and with a note.
impl WideBus {
    #[inline(always)]
    fn read_data(&mut self, address: u32, bytes: u32) -> u32 {
        let (value, ready) = self.read(address, bytes);
        self.board.now = ready.max(self.now);
        value
    }

    #[inline(always)]
    fn write_data(&mut self, address: u32, bytes: u32, value: u32) {
        let Some(index) = self.in_fast_ram(address, bytes) else {
            return self.write_any(address, bytes, value);
        };
        self.local_cycle();
        let [value, lanes] = [value, !0].map(|long| in_place(long, address, bytes));
        self.memory.store_long(index, value, lanes);
    }

    #[cold]
    #[inline(never)]
    fn read_noted(&mut self, address: u32, bytes: u32) -> u32 {
        self.note_access(address, bytes, false);
        self.read_data(address, bytes)
    }

    #[cold]
    #[inline(never)]
    fn write_noted(&mut self, address: u32, bytes: u32, value: u32) {
        self.note_access(address, bytes, true);
        self.write_data(address, bytes, value);
    }
}

impl Bus for WideBus {
    const WIDE: bool = true;

    #[inline(never)]
    fn read_sized(&mut self, address: u32, bytes: u32, _: Space) -> u32 {
        if self.notes_steps {
            return self.read_noted(address, bytes);
        }
        self.read_data(address, bytes)
    }

    #[inline(never)]
    fn write_sized(&mut self, address: u32, bytes: u32, value: u32, _: Space) {
        if self.notes_steps {
            return self.write_noted(address, bytes, value);
        }
        self.write_data(address, bytes, value);
    }

    #[inline]
    fn fetch_long(&mut self, address: u32, _: Space) -> u32 {
        let long;
        (long, self.fetched_at) = self.read(address, 4);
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
