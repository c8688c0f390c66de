//! An interval timer.
//!
//! A count takes a few cycles to travel from the input to the counter. A count that finds the
//! counter at 0 is the underflow: it reloads the counter instead, so a period is the latch plus 1.

use serde::{Deserialize, Serialize};

bitflags::bitflags! {
    /// `CRA` and `CRB`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(super) struct Control: u8 {
        /// Timer B only: writes to the time of day set the alarm.
        const ALARM = 1 << 7;
        /// Timer A only: the shift register sends.
        const SPMODE = 1 << 6;
        /// Timer B only: counts the underflows of timer A.
        const COUNT_A = 1 << 6;
        const INMODE = 1 << 5;
        const LOAD = 1 << 4;
        const RUNMODE = 1 << 3;
        const OUTMODE = 1 << 2;
        const PBON = 1 << 1;
        const START = 1;
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Timer {
    control: Control,
    latch: u16,
    counter: u16,
    /// Counts on their way: one that has just come in, one that can underflow, one that counts.
    entering: bool,
    testing: bool,
    counting: bool,
    /// Cycles until the counter is loaded from the latch, as a bit that moves down.
    loads: u8,
    /// Whether the last cycle changed nothing but the counter.
    steady: bool,
    underflowed: bool,
    toggle: bool,
}

impl Default for Timer {
    fn default() -> Self {
        Self {
            control: Control::empty(),
            latch: 0xFFFF,
            counter: 0xFFFF,
            entering: false,
            testing: false,
            counting: false,
            loads: 0,
            steady: true,
            underflowed: false,
            toggle: false,
        }
    }
}

impl Timer {
    pub fn control(&self) -> Control {
        self.control
    }

    pub fn counter(&self) -> u16 {
        self.counter
    }

    /// The level that the timer puts on its pin of port B, if it does.
    pub fn pin(&self) -> Option<bool> {
        let level =
            if self.control.contains(Control::OUTMODE) { self.toggle } else { self.underflowed };
        self.control.contains(Control::PBON).then_some(level)
    }

    pub fn write_control(&mut self, control: Control) {
        self.toggle |= (control - self.control).contains(Control::START);
        if control.contains(Control::LOAD) {
            self.loads |= 0b10;
        }
        self.control = control - Control::LOAD;
        self.steady = false;
    }

    /// The high byte also loads a stopped timer, and loads and starts a one-shot timer.
    pub fn write_latch(&mut self, byte: usize, value: u8) {
        let mut bytes = self.latch.to_le_bytes();
        bytes[byte] = value;
        self.latch = u16::from_le_bytes(bytes);
        if byte == 1 && self.control.contains(Control::RUNMODE) {
            self.write_control(self.control | Control::LOAD | Control::START);
        } else if byte == 1 && !self.control.contains(Control::START) {
            self.write_control(self.control | Control::LOAD);
        }
    }

    /// A count from outside.
    pub fn pulse(&mut self) {
        self.entering |= self.control.contains(Control::START);
        self.steady = false;
    }

    /// How many cycles [`Self::skip`] may be given.
    pub fn quiet_cycles(&self) -> u64 {
        match (self.steady, self.counting) {
            (false, _) => 0,
            (true, true) => self.counter.saturating_sub(1).into(),
            (true, false) => u64::MAX,
        }
    }

    pub fn skip(&mut self, cycles: u64) {
        if self.counting {
            self.counter -= cycles as u16;
        }
    }

    /// Runs so many cycles without another timer's pulses, and says whether it underflowed. Once two
    /// periods have left it as they found it, it leaps over all further pairs.
    pub fn run_alone(&mut self, mut cycles: u64) -> bool {
        let (mut underflows, mut earlier) = (0_u64, None);
        while cycles > 0 {
            let quiet = self.quiet_cycles().min(cycles);
            self.skip(quiet);
            cycles -= quiet.max(1);
            if quiet == 0 && self.step(!self.control.contains(Control::INMODE), false) {
                if underflows % 2 == 0
                    && let Some((timer, left)) = earlier.replace((self.clone(), cycles))
                    && timer == *self
                {
                    cycles %= left - cycles;
                }
                underflows += 1;
            }
        }
        underflows > 0
    }

    /// Runs a cycle, and says whether the timer underflowed.
    pub fn step(&mut self, counts_e_clock: bool, pulse: bool) -> bool {
        let before = (self.entering, self.testing, self.counting);
        self.counter = self.counter.wrapping_sub(self.counting.into());
        let had_underflowed = self.underflowed;
        self.underflowed = self.counter == 0 && self.testing;
        if self.underflowed {
            // With a latch of 0 they come without a gap: the pin sees one pulse, and a one-shot
            // timer outlives the underflow that falls together with its loading.
            self.toggle ^= !had_underflowed;
            let is_loading_zero = self.loads & 1 != 0 && self.latch == 0;
            if self.control.contains(Control::RUNMODE) && !is_loading_zero {
                self.control -= Control::START;
                self.entering = false;
            }
        }
        let loads = self.underflowed || self.loads & 1 != 0;
        if loads {
            self.counter = self.latch;
        }
        let started = self.control.contains(Control::START);
        self.counting = self.testing && !loads;
        self.testing = std::mem::take(&mut self.entering) || started && (counts_e_clock || pulse);
        self.loads >>= 1;
        self.steady =
            !loads && !pulse && self.loads == 0 && before == (false, self.testing, self.counting);
        self.underflowed
    }
}
