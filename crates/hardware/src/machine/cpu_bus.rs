//! The board as a 68000 sees it.
//!
//! ROM and fast RAM answer at once, and the chips need not know. Chip RAM, slow RAM and the
//! chips' registers are behind Agnus and have to wait for a free slot. The CIAs are 6800-style
//! parts and have to wait for the E clock.

use lorraine_cpu::{Bus, Exception, Space};

use super::Stepping;
use super::board::Board;
use super::memory::Region;
use super::round::{Read, Reads};
use super::tap::Owner;
use crate::time::Ticks;

/// A bus cycle without wait states at the usual clock, which the chip bus always keeps to.
pub const BUS_CYCLE: Ticks = Ticks::slots(2);

/// A cycle with a CIA takes at least this long, and ends with an E cycle.
const SHORTEST_CIA_CYCLE: Ticks = Ticks::E_CLOCK;

const BOTH_BYTES: u16 = 0xFFFF;

/// The word at an address, of the long word that it is in.
#[inline(always)]
pub fn half_of(long: u32, address: u32) -> u16 {
    (long >> (16 - 8 * (address & 2))) as u16
}

impl Board {
    /// Runs a bus cycle on the chip bus, and says when its slot was.
    #[inline(always)]
    pub fn chip_bus_cycle(&mut self) -> Ticks {
        self.now = self.now.next_slot();
        let slot = self.take_quiet_slot().unwrap_or_else(|| self.contend_for_slot());
        self.now = slot + BUS_CYCLE;
        slot
    }

    /// Runs a bus cycle with the CIAs, and brings everything up to its end.
    fn cia_cycle(&mut self) {
        self.now = Ticks((self.now + SHORTEST_CIA_CYCLE).0.next_multiple_of(Ticks::E_CLOCK.0));
        self.catch_up();
    }

    /// The commonest reads call nothing, and so need no registers saved: those of memory that is
    /// free, or that only the line's plan has a claim on.
    #[inline(always)]
    fn read_quietly(&mut self, address: u32) -> Option<u16> {
        let (region, index) = self.memory.decode(address);
        let word = self.memory.get(index)?;
        match region {
            Region::Chip | Region::Slow => {
                self.now = self.now.next_slot();
                self.now = self.take_quiet_slot()? + BUS_CYCLE;
            }
            Region::Fast | Region::Rom | Region::Overlay => self.idle(4),
            _ => return None,
        }
        Some(word)
    }

    #[inline(never)]
    fn fetch_slowly(&mut self, address: u32) -> u16 {
        self.floating = self.read(address);
        self.floating
    }

    #[inline(never)]
    fn read_slowly(&mut self, address: u32) -> u16 {
        self.read(address)
    }

    #[cold]
    #[inline(never)]
    fn read_noted(&mut self, address: u32) -> u16 {
        self.note_access(address, 1, false);
        self.read_quietly(address).unwrap_or_else(|| self.read_slowly(address))
    }

    #[cold]
    #[inline(never)]
    fn write_noted(&mut self, address: u32, value: u16, lanes: u16) {
        self.note_access(address, lanes.count_ones() / 8, true);
        self.write(address, value, lanes);
    }

    #[inline(always)]
    fn write_data(&mut self, address: u32, value: u16, lanes: u16) {
        if self.notes_steps {
            return self.write_noted(address, value, lanes);
        }
        self.write(address, value, lanes);
    }

    /// Any read that [`Self::read_quietly`] has turned down.
    #[inline(always)]
    fn read(&mut self, address: u32) -> u16 {
        let (region, index) = self.memory.decode(address);
        if self.round.reads != Reads::Made {
            return half_of(self.read_in_round(region, index, address), address);
        }
        if !matches!(region, Region::Chip | Region::Slow) {
            return self.read_device(region, address);
        }
        self.now = self.contend_for_slot() + BUS_CYCLE;
        self.before_chip_read(index);
        self.memory.word(index)
    }

    /// A cycle that reads the long word round an address behind Agnus, or a device's word twice.
    #[inline(always)]
    pub fn read_cycle(&mut self, region: Region, index: usize, address: u32) -> u32 {
        if !matches!(region, Region::Chip | Region::Slow) {
            return u32::from(self.read_device(region, address)) * 0x1_0001;
        }
        self.now = self.now.next_slot();
        let slot = self.take_quiet_slot().unwrap_or_else(|| {
            let slot = self.contend_for_slot();
            self.before_chip_read(index);
            slot
        });
        self.now = slot + BUS_CYCLE;
        self.memory.long(index)
    }

    /// The same in a round of a polling loop that is watched, or that has been replayed in part.
    #[inline(never)]
    pub fn read_in_round(&mut self, region: Region, index: usize, address: u32) -> u32 {
        if let Reads::Handed(next, end) = self.round.reads {
            let made = (next..end).find_map(|it| Some((it, self.round.steps[it].read?.latest)));
            let Some((number, (value, ended))) = made else {
                return self.read_cycle(region, index, address);
            };
            (self.round.reads, self.now) = (Reads::Handed(number + 1, end), ended);
            return value;
        }
        let (asked, floating) = (self.now, self.floating);
        let value = self.read_cycle(region, index, address);
        let mask = u32::from(!self.round.unused_lanes) * 0x1_0001;
        let latest = (value, self.now);
        self.round.add(asked, Some(Read { address, region, index, floating, value, mask, latest }));
        (self.round.last_end, self.lookahead.uncontended_until) = (self.now, Ticks(0));
        value
    }

    #[cold]
    #[inline(never)]
    fn read_noted_byte(&mut self, address: u32) -> u8 {
        self.round.unused_lanes = 0xFF << (8 * (address % 2));
        let word = self.read_noted(address);
        self.round.unused_lanes = 0;
        word.to_be_bytes()[address as usize % 2]
    }

    /// The 68000 puts a byte on both halves of the bus. Only memory heeds which half is meant.
    #[inline(always)]
    fn write(&mut self, address: u32, value: u16, lanes: u16) {
        let (region, index) = self.memory.decode(address);
        match region {
            Region::Chip | Region::Slow => {
                let at = self.chip_bus_cycle();
                if self.memory.dma_reaches(index) {
                    self.before_chip_write(index, at);
                }
            }
            Region::Fast => self.idle(4),
            _ => return self.write_device(region, address, value, lanes),
        }
        self.memory.store(index, value, lanes);
    }

    #[inline(never)]
    pub fn read_device(&mut self, region: Region, address: u32) -> u16 {
        match region {
            Region::Registers => {
                let at = self.chip_bus_cycle();
                return self.read_register(address as u16 & 0x1FE, at);
            }
            Region::Cia => {
                self.cia_cycle();
                return self.read_cias(address);
            }
            _ => self.now += BUS_CYCLE,
        }
        match region {
            Region::BatteryClock => self.battery_clock.read(address, self.seconds_since_power_on()),
            Region::Gayle => self.gayle.read(address),
            _ => self.read_expansion(region, address).unwrap_or(self.floating),
        }
    }

    #[inline(never)]
    pub fn write_device(&mut self, region: Region, address: u32, value: u16, lanes: u16) {
        match region {
            Region::Registers => {
                let at = self.chip_bus_cycle();
                self.write_register_as(Owner::Cpu, address as u16 & 0x1FE, value, at);
                return self.look_ahead();
            }
            Region::Cia => {
                self.cia_cycle();
                return self.write_cias(address, value);
            }
            Region::Overlay => {
                let (at, index) = (self.chip_bus_cycle(), self.memory.chip_index(address));
                self.before_chip_write(index, at);
                return self.memory.store(index, value, lanes);
            }
            _ => self.now += BUS_CYCLE,
        }
        match region {
            Region::BatteryClock => {
                self.battery_clock.write(address, value, self.seconds_since_power_on())
            }
            Region::Gayle => self.gayle.write(
                address,
                value,
                self.config.chipset == crate::chipset::Chipset::Aga,
            ),
            _ => self.write_expansion(region, address, value, lanes),
        }
    }

    fn seconds_since_power_on(&self) -> u64 {
        self.now.0 / self.config.video.ticks_per_second()
    }

    /// Between two instructions, once the horizon is reached: lets the chips catch up, gives the
    /// CPU the interrupt level that it sampled, and finds the next horizon, `limit` at most.
    pub fn cross_horizon(&mut self, limit: Ticks) {
        self.catch_up();
        self.paula.interrupts.sample(self.sampled_at);
        self.horizon = match self.config.stepping {
            Stepping::Fast => self.next_possible_interrupt().min(limit),
            Stepping::Reference => self.now,
        };
    }
}

impl Bus for Board {
    #[inline(never)]
    fn fetch(&mut self, address: u32, _: Space) -> u16 {
        let Some(word) = self.read_quietly(address) else { return self.fetch_slowly(address) };
        self.floating = word;
        word
    }

    #[inline(never)]
    fn read_word(&mut self, address: u32, _: Space) -> u16 {
        if self.notes_steps {
            return self.read_noted(address);
        }
        self.read_quietly(address).unwrap_or_else(|| self.read_slowly(address))
    }

    #[inline(always)]
    fn read_byte(&mut self, address: u32, space: Space) -> u8 {
        if self.notes_steps {
            return self.read_noted_byte(address);
        }
        self.read_word(address, space).to_be_bytes()[address as usize % 2]
    }

    #[inline(never)]
    fn write_word(&mut self, address: u32, value: u16, _: Space) {
        self.write_data(address, value, BOTH_BYTES);
    }

    #[inline(never)]
    fn write_byte(&mut self, address: u32, value: u8, _: Space) {
        self.write_data(address, u16::from_be_bytes([value; 2]), 0xFF00 >> (8 * (address % 2)));
    }

    #[inline(always)]
    fn idle(&mut self, clocks: u32) {
        self.now += self.cpu_clock * clocks.into();
    }

    #[inline(always)]
    fn sample_interrupts(&mut self) {
        self.sampled_at = self.now;
    }

    #[inline(always)]
    fn interrupt_level(&mut self) -> u8 {
        self.paula.interrupts.sampled_level()
    }

    /// The Amiga answers from the last words of the ROM, where a Kickstart has the autovectors'
    /// numbers. A ROM that was only ever tried on emulators may have none there, and gets its own.
    fn acknowledge_interrupt(&mut self, level: u8) -> u8 {
        self.note_interrupt(level);
        self.now += BUS_CYCLE;
        let (_, index) = self.memory.decode(0xFF_FFF0 + 2 * u32::from(level));
        match self.memory.word(index) {
            number @ 24..32 => number as u8,
            _ => 24 + level,
        }
    }

    /// A stopped 68000 goes round every four clocks, and samples its lines as each round begins.
    fn sleep(&mut self) {
        let cycles = self.horizon.0.saturating_sub(self.now.0).div_ceil(BUS_CYCLE.0).max(1);
        self.sampled_at = self.now + BUS_CYCLE * (cycles - 1);
        self.now = self.sampled_at + BUS_CYCLE;
    }

    fn reset_devices(&mut self) {
        self.reset();
    }

    fn note_exception(&mut self, exception: Exception) {
        self.note_fault(exception);
    }
}
