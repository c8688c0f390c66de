//! The 8520 complex interface adapter: two ports, two timers, an event counter, a shift register.
//!
//! It runs on the E clock, but only when asked to catch up, and then leaps over the cycles in
//! which a timer merely counts, or underflows with nobody to heed it.

mod timer;
mod tod;

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use self::timer::{Control, Timer};
use self::tod::TimeOfDay;
use crate::time::Ticks;

pub const PRA: u8 = 0x0;
pub const PRB: u8 = 0x1;
pub const DDRA: u8 = 0x2;
pub const DDRB: u8 = 0x3;
const TALO: u8 = 0x4;
const TBHI: u8 = 0x7;
const TODLO: u8 = 0x8;
const TODHI: u8 = 0xA;
const SDR: u8 = 0xC;
pub const ICR: u8 = 0xD;
const CRA: u8 = 0xE;
const CRB: u8 = 0xF;

bitflags! {
    /// The bits of `ICR`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    struct Source: u8 {
        const FLG = 1 << 4;
        const SP = 1 << 3;
        const ALRM = 1 << 2;
        const TB = 1 << 1;
        const TA = 1;
    }
}

/// The chip.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cia {
    /// E cycles that have been run.
    cycle: u64,
    ports: [u8; 2],
    directions: [u8; 2],
    timers: [Timer; 2],
    tod: TimeOfDay,
    occurred: Source,
    enabled: Source,
    /// The interrupt pin, which follows an enabled source at the end of a cycle, until it is read.
    interrupting: bool,
    sdr: u8,
    shifter: u8,
    /// Receiving: the bits so far. Sending: the underflows of timer A that the byte still takes.
    shift_count: u8,
    /// `SDR` holds a byte that has yet to be sent.
    sdr_loaded: bool,
    /// Cycles until a byte that is all but sent says so.
    #[serde(default)]
    sent_in: u8,
}

impl Cia {
    /// The chip after a reset at `now`.
    pub fn new(now: Ticks) -> Self {
        Self { cycle: now.0 / Ticks::E_CLOCK.0, ..Self::default() }
    }

    pub fn is_interrupting(&self) -> bool {
        self.interrupting
    }

    /// What port 0 (A) or 1 (B) puts out. Pins that are inputs float high.
    pub fn output(&self, port: usize) -> u8 {
        self.ports[port] | !self.directions[port]
    }

    /// Whether the shift register's data pin is an output, which pulls the keyboard's line low.
    pub fn drives_serial_pin(&self) -> bool {
        self.timers[0].control().contains(Control::SPMODE)
    }

    /// Whether each timer's underflow can do more than set its bit in `ICR`: raise the pin, shift a
    /// byte out, or count for the other. That only changes as a register is accessed or the pin rises.
    fn heeded_timers(&self) -> [bool; 2] {
        let is_cascaded = self.timers[1].control().contains(Control::COUNT_A);
        let raises_pin = |source| !self.interrupting && self.enabled.contains(source);
        [
            is_cascaded || self.drives_serial_pin() || raises_pin(Source::TA),
            is_cascaded || raises_pin(Source::TB),
        ]
    }

    /// Cycles in which the heeded timers only count, and nothing else happens.
    fn quiet_cycles(&self) -> u64 {
        if self.sent_in != 0 || !self.interrupting && self.occurred.intersects(self.enabled) {
            return 0;
        }
        let timers = self.timers.iter().zip(self.heeded_timers());
        timers.fold(
            u64::MAX,
            |least, (timer, is_heeded)| {
                if is_heeded { least.min(timer.quiet_cycles()) } else { least }
            },
        )
    }

    /// The next moment at which the interrupt pin may change by itself.
    pub fn next_event(&self) -> Ticks {
        let cycle = self.cycle.saturating_add(self.quiet_cycles()).saturating_add(1);
        Ticks(cycle.saturating_mul(Ticks::E_CLOCK.0)).min(Ticks::NEVER)
    }

    /// Runs every cycle that has ended by `now`.
    pub fn run_until(&mut self, now: Ticks) {
        let target = now.0 / Ticks::E_CLOCK.0;
        while self.cycle < target {
            match self.quiet_cycles().min(target - self.cycle) {
                0 => self.step(),
                cycles => {
                    for (timer, source) in self.timers.iter_mut().zip([Source::TA, Source::TB]) {
                        if cycles <= timer.quiet_cycles() {
                            timer.skip(cycles);
                        } else if timer.run_alone(cycles) {
                            self.occurred |= source;
                        }
                    }
                    self.cycle += cycles;
                }
            }
        }
    }

    /// Does the same without leaping.
    pub fn step_until(&mut self, now: Ticks) {
        while self.cycle < now.0 / Ticks::E_CLOCK.0 {
            self.step();
        }
    }

    fn step(&mut self) {
        self.cycle += 1;
        if self.sent_in == 1 {
            self.occurred |= Source::SP;
        }
        self.sent_in = self.sent_in.saturating_sub(1);
        let [a, b] = &mut self.timers;
        let a_underflows = a.step(!a.control().contains(Control::INMODE), false);
        let cascaded = b.control().contains(Control::COUNT_A);
        let on_e_clock = !cascaded && !b.control().contains(Control::INMODE);
        let b_underflows = b.step(on_e_clock, cascaded && a_underflows);
        if a_underflows {
            self.occurred |= Source::TA;
            self.shift_out();
        }
        if b_underflows {
            self.occurred |= Source::TB;
        }
        self.interrupting |= self.occurred.intersects(self.enabled);
    }

    /// Sending takes two underflows a bit, and is reported a little after the last but one.
    fn shift_out(&mut self) {
        if !self.drives_serial_pin() {
            return;
        }
        if self.shift_count == 0 && std::mem::take(&mut self.sdr_loaded) {
            self.shift_count = 16;
        }
        if self.shift_count == 2 {
            self.sent_in = 5;
        }
        self.shift_count = self.shift_count.saturating_sub(1);
    }

    /// A rising edge on `CNT`, with a level on the shift register's data pin.
    pub fn clock_in(&mut self, bit: bool) {
        for (timer, modes) in
            self.timers.iter_mut().zip([Control::INMODE, Control::INMODE | Control::COUNT_A])
        {
            if timer.control() & modes == Control::INMODE {
                timer.pulse();
            }
        }
        if !self.drives_serial_pin() {
            self.shifter = self.shifter << 1 | u8::from(bit);
            self.shift_count = (self.shift_count + 1) % 8;
            if self.shift_count == 0 {
                self.sdr = self.shifter;
                self.occurred |= Source::SP;
            }
        }
    }

    /// A falling edge on `FLAG`.
    pub fn pulse_flag(&mut self) {
        self.occurred |= Source::FLG;
    }

    /// A pulse on `TOD` at `now`, which needs no catching up first. Says whether the alarm rang.
    #[inline]
    pub fn pulse_tod(&mut self, now: Ticks) -> bool {
        let rings = self.tod.count();
        if rings {
            self.run_until(now);
            self.occurred |= Source::ALRM;
        }
        rings
    }

    /// So many pulses can certainly be counted without an alarm.
    pub fn pulses_before_alarm(&self) -> usize {
        self.tod.events_before_alarm() as usize
    }

    /// Reads a register. `pins` is what the board applies to the port that it may be.
    pub fn read(&mut self, register: u8, pins: u8) -> u8 {
        let index = usize::from(register % 2);
        match register {
            PRA => self.read_port(0, pins),
            PRB => (0..2).fold(self.read_port(1, pins), |value, timer| {
                match self.timers[timer].pin() {
                    Some(level) => value & !(0x40 << timer) | u8::from(level) << (6 + timer),
                    None => value,
                }
            }),
            DDRA | DDRB => self.directions[index],
            TALO..=TBHI => {
                self.timers[usize::from(register - TALO) / 2].counter().to_le_bytes()[index]
            }
            TODLO..=TODHI => self.tod.read(usize::from(register - TODLO)),
            SDR => self.sdr,
            ICR => {
                let interrupt = std::mem::take(&mut self.interrupting)
                    || self.occurred.intersects(self.enabled);
                u8::from(interrupt) << 7 | std::mem::take(&mut self.occurred).bits()
            }
            CRA | CRB => self.timers[index].control().bits(),
            _ => 0,
        }
    }

    fn read_port(&self, port: usize, pins: u8) -> u8 {
        self.output(port) & (pins | self.directions[port])
    }

    pub fn write(&mut self, register: u8, value: u8) {
        let index = usize::from(register % 2);
        match register {
            PRA | PRB => self.ports[index] = value,
            DDRA | DDRB => self.directions[index] = value,
            TALO..=TBHI => self.timers[usize::from(register - TALO) / 2].write_latch(index, value),
            TODLO..=TODHI => {
                let to_alarm = self.timers[1].control().contains(Control::ALARM);
                if self.tod.write(usize::from(register - TODLO), value, to_alarm) {
                    self.occurred |= Source::ALRM;
                }
            }
            SDR => (self.sdr, self.sdr_loaded) = (value, self.drives_serial_pin()),
            ICR => self.enabled.set(Source::from_bits_truncate(value), value & 0x80 != 0),
            CRA | CRB => {
                let was_sending = self.drives_serial_pin();
                self.timers[index].write_control(Control::from_bits_retain(value));
                if was_sending != self.drives_serial_pin() {
                    (self.shift_count, self.sdr_loaded) = (0, false);
                }
            }
            _ => {}
        }
    }

    /// Whether one from a file is not ahead of `now`, or behind with its work, by more than `spread`.
    pub fn is_possible(&self, now: Ticks, spread: Ticks) -> bool {
        self.cycle <= (now + spread).0 / Ticks::E_CLOCK.0
            && self.next_event() + spread > now
            && self.shift_count <= 16
            && self.tod.is_possible()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaping_gives_what_stepping_does_and_the_pin_rises_only_at_an_event() {
        for seed in 0..300 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (mut leaping, mut stepping, mut now) = (Cia::default(), Cia::default(), Ticks(0));
            for _ in 0..60 {
                now += Ticks::E_CLOCK * rng.u64(..400);
                let (event, was_interrupting) = (leaping.next_event(), leaping.is_interrupting());
                leaping.run_until(now);
                stepping.step_until(now);
                assert_eq!(leaping.is_interrupting(), stepping.is_interrupting(), "seed {seed}");
                assert!(event <= now || was_interrupting == leaping.is_interrupting());
                for register in [PRB, TALO, TALO + 2, CRA, CRB, rng.u8(..16)] {
                    assert_eq!(
                        leaping.read(register, !0),
                        stepping.read(register, !0),
                        "seed {seed}"
                    );
                }
                let (register, value) = match rng.u8(..4) {
                    0 => (TALO + 2 * rng.u8(..2), rng.u8(..12)),
                    1 => (TALO + 1 + 2 * rng.u8(..2), 0),
                    2 => (rng.u8(CRA..=CRB), rng.u8(..) & rng.u8(..) | 1),
                    _ => (rng.u8(SDR..=ICR), rng.u8(..)),
                };
                leaping.write(register, value);
                stepping.write(register, value);
            }
        }
    }
}
