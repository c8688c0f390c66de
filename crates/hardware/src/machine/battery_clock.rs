//! The battery clock, an OKI MSM6242B: sixteen registers of four bits, one every four bytes.
//!
//! Twelve are the decimal digits of the second, minute, hour, day, month and year, units first.
//! Then come the day of the week and three control registers.

use serde::{Deserialize, Serialize};

/// Where each pair of digits begins.
const SECOND: usize = 0;
const MINUTE: usize = 2;
const HOUR: usize = 4;
const DAY: usize = 6;
const MONTH: usize = 8;
const YEAR: usize = 10;
const WEEKDAY: usize = 12;
const CONTROL_D: usize = 13;
const CONTROL_F: usize = 15;

/// In control register D. The chip is never caught in the middle of a carry.
const HOLD: u8 = 1;
/// In control register F. Only the 24-hour mode is emulated, which is the one that AmigaOS sets.
const STOP: u8 = 1 << 1;
const TWENTY_FOUR_HOURS: u8 = 1 << 2;

const SECONDS_PER_DAY: i64 = 24 * 60 * 60;
/// From 1970 to the end of 2099, after which every fourth year is no longer a leap year.
const LAST_DAY: i64 = 47_481;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BatteryClock {
    registers: [u8; 16],
    /// The seconds since power-on that have been counted.
    counted: u64,
}

impl BatteryClock {
    /// A clock that shows so many seconds after the start of 1970.
    pub fn new(seconds: i64) -> Self {
        const THURSDAY: u8 = 4;
        let mut clock = Self { registers: [0; 16], counted: 0 };
        clock.registers[CONTROL_F] = TWENTY_FOUR_HOURS;
        clock.registers[WEEKDAY] = THURSDAY;
        [(DAY, 1), (MONTH, 1), (YEAR, 70)]
            .into_iter()
            .for_each(|(field, value)| clock.set(field, value));
        (0..(seconds / SECONDS_PER_DAY).min(LAST_DAY)).for_each(|_| clock.count_day());
        (0..seconds % SECONDS_PER_DAY).for_each(|_| clock.count_second());
        clock
    }

    fn get(&self, field: usize) -> u8 {
        self.registers[field] + 10 * self.registers[field + 1]
    }

    fn set(&mut self, field: usize, value: u8) {
        (self.registers[field], self.registers[field + 1]) = (value % 10, value / 10);
    }

    /// Counts a field up, and says whether it went round.
    fn count(&mut self, field: usize, first: u8, last: u8) -> bool {
        let carries = self.get(field) >= last;
        self.set(field, if carries { first } else { self.get(field) + 1 });
        carries
    }

    fn count_second(&mut self) {
        if self.count(SECOND, 0, 59) && self.count(MINUTE, 0, 59) && self.count(HOUR, 0, 23) {
            self.count_day();
        }
    }

    fn count_day(&mut self) {
        self.registers[WEEKDAY] = (self.registers[WEEKDAY] + 1) % 7;
        let days = match self.get(MONTH) {
            2 => 28 + u8::from(self.get(YEAR).is_multiple_of(4)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if self.count(DAY, 1, days) && self.count(MONTH, 1, 12) {
            self.count(YEAR, 0, 99);
        }
    }

    /// A held clock keeps its digits still, and makes up for it afterwards.
    fn run_until(&mut self, seconds: u64) {
        while self.counted < seconds && self.registers[CONTROL_D] & HOLD == 0 {
            self.counted += 1;
            if self.registers[CONTROL_F] & STOP == 0 {
                self.count_second();
            }
        }
    }

    /// Reads a register, so many `seconds` after power-on.
    pub fn read(&mut self, address: u32, seconds: u64) -> u16 {
        self.run_until(seconds);
        self.registers[address as usize / 4 % 16].into()
    }

    pub fn write(&mut self, address: u32, value: u16, seconds: u64) {
        self.run_until(seconds);
        let register = address as usize / 4 % 16;
        self.registers[register] = value as u8 & if register == CONTROL_D { HOLD } else { 15 };
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        self.registers.iter().all(|nibble| *nibble < 16)
    }
}
