//! The four audio channels, each the state machine of the Hardware Reference Manual.
//!
//! A channel plays the high byte of a word and then the low one, each for one period. It does not
//! know where its words come from. With DMA it asks for the next as it starts on one, and counts
//! them; without, it interrupts instead, and stops if the last interrupt is still unanswered.

use serde::{Deserialize, Serialize};

use super::Adkcon;
use super::interrupts::Interrupt;
use crate::chipset::registers::*;
use crate::time::Ticks;

/// What Paula's two sound outputs carry from a moment on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SoundLevel {
    /// When the level begins.
    pub at: Ticks,
    /// Channels 0 and 3, each a sample times its volume: -16384 to 16256.
    pub left: i16,
    /// Channels 1 and 2.
    pub right: i16,
    /// Whether the filter that goes with the power light is switched in.
    pub led_filter: bool,
}

/// With the numbers of the manual's diagram.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum State {
    /// 000.
    #[default]
    Idle,
    /// 001: waits for a word from wherever the pointer was left, which it will not play.
    Starting,
    /// 101: waits for the first word of the sample.
    Priming,
    /// 010.
    HighByte,
    /// 011.
    LowByte,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Channel {
    state: State,
    dma_on: bool,
    length: u16,
    period: u16,
    volume: u16,
    /// `AUDxDAT`.
    data: u16,
    playing: u16,
    words_left: u16,
    period_ends: Ticks,
    wants_word: bool,
    /// The sample's last word has been fetched: interrupt as it begins to play, or else when DMA
    /// next starts.
    interrupt_due: bool,
    modulates_volume: bool,
    modulates_period: bool,
    output: i16,
}

impl Channel {
    fn is_playing(&self) -> bool {
        matches!(self.state, State::HighByte | State::LowByte)
    }

    /// Counts a fetched word, and says whether it was the sample's last.
    fn count_word(&mut self) -> bool {
        let last = self.words_left == 1;
        self.words_left = if last { self.length } else { self.words_left.wrapping_sub(1) };
        self.interrupt_due |= last;
        last
    }

    /// Asks for another word, and says whether that takes an interrupt.
    fn ask_for_word(&mut self) -> bool {
        self.wants_word |= self.dma_on;
        !self.dma_on || std::mem::take(&mut self.interrupt_due)
    }

    /// Starts a period. The volume is taken over at this moment only.
    fn play_byte(&mut self, state: State, at: Ticks) {
        self.state = state;
        self.period_ends = at + Ticks::slots(usize::from(self.period.wrapping_sub(1)) + 1);
        let [high, low] = self.playing.to_be_bytes();
        let sample = if state == State::HighByte { high } else { low } as i8;
        let silent = self.modulates_volume || self.modulates_period;
        self.output =
            if silent { 0 } else { i16::from(sample) * (self.volume & 0x7F).min(64) as i16 };
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Audio {
    channels: [Channel; 4],
    level: SoundLevel,
    #[serde(skip)]
    raised: Interrupt,
    /// The changes of level that nobody has collected yet.
    pub levels: Vec<SoundLevel>,
}

impl Audio {
    /// When a period next ends.
    #[inline]
    pub fn next_period_end(&self) -> Ticks {
        self.first_end(|_| true)
    }

    /// When one next ends that may raise an interrupt. While DMA feeds a channel, only a fetch of
    /// its sample's last word leads to that.
    #[inline]
    pub fn next_possible_interrupt(&self) -> Ticks {
        self.first_end(|channel| !channel.dma_on | channel.interrupt_due)
    }

    #[inline(always)]
    fn first_end(&self, counts: impl Fn(&Channel) -> bool) -> Ticks {
        let end =
            |it: &Channel| if it.is_playing() & counts(it) { it.period_ends } else { Ticks::NEVER };
        let [a, b, c, d] = &self.channels;
        end(a).min(end(b)).min(end(c).min(end(d)))
    }

    /// Whether no channel plays or asks for a word.
    pub fn is_at_rest(&self) -> bool {
        self.channels.iter().all(|channel| !channel.is_playing() && !channel.wants_word)
    }

    /// Whether a channel has asked for a word since the last call.
    #[inline]
    pub fn take_request(&mut self, number: usize) -> bool {
        std::mem::take(&mut self.channels[number].wants_word)
    }

    /// Stops all channels.
    pub fn reset(&mut self, at: Ticks) {
        self.channels = Default::default();
        self.mix(at);
    }

    /// Takes `AUD0LEN`, `AUD0PER` or `AUD0VOL` for any channel.
    pub fn write(&mut self, number: usize, register: u16, value: u16) {
        let channel = &mut self.channels[number];
        match register {
            AUD0LEN => channel.length = value,
            AUD0PER => channel.period = value,
            AUD0VOL => channel.volume = value,
            _ => {}
        }
    }

    pub fn set_modulation(&mut self, adkcon: Adkcon) {
        for (number, channel) in self.channels.iter_mut().enumerate() {
            channel.modulates_volume = (adkcon & Adkcon::ATVOL).bits() >> number & 1 != 0;
            channel.modulates_period = (adkcon & Adkcon::ATPER).bits() >> number & 0x10 != 0;
        }
    }

    /// Follows `DMACON`. A channel that is playing only looks at its switch between words.
    pub fn set_dma(&mut self, dmacon: Dmacon) {
        for (number, channel) in self.channels.iter_mut().enumerate() {
            channel.dma_on = dmacon.runs(Dmacon::audio(number));
            if channel.dma_on && channel.state == State::Idle {
                channel.state = State::Starting;
                channel.words_left = channel.length;
                channel.wants_word = true;
                if std::mem::take(&mut channel.interrupt_due) {
                    self.raised |= Interrupt::audio(number);
                }
            } else if !channel.dma_on && !channel.is_playing() {
                channel.state = State::Idle;
            }
        }
    }

    /// The interrupts that have been raised since the last call.
    #[inline]
    pub fn take_interrupts(&mut self) -> Interrupt {
        std::mem::take(&mut self.raised)
    }

    /// Takes `AUDxDAT`, and says whether Agnus is to put the pointer back to the sample's start.
    /// `intreq` is that register as it stands.
    pub fn write_data(&mut self, number: usize, word: u16, at: Ticks, intreq: Interrupt) -> bool {
        let channel = &mut self.channels[number];
        channel.data = word;
        match channel.state {
            State::Idle => {
                if !intreq.contains(Interrupt::audio(number)) {
                    self.raised |= Interrupt::audio(number);
                    self.start_word(number, at);
                    self.mix(at);
                }
                false
            }
            State::Starting => {
                channel.state = State::Priming;
                channel.wants_word = true;
                self.raised |= Interrupt::audio(number);
                true
            }
            State::Priming => {
                self.start_word(number, at);
                self.mix(at);
                self.channels[number].count_word()
            }
            State::HighByte | State::LowByte => channel.dma_on && channel.count_word(),
        }
    }

    /// Ends the periods that end `at`.
    pub fn run(&mut self, at: Ticks, intreq: Interrupt) {
        for number in 0..4 {
            let channel = &mut self.channels[number];
            let unanswered = intreq.contains(Interrupt::audio(number));
            match channel.state {
                _ if channel.period_ends > at => {}
                State::HighByte => self.start_low_byte(number, at),
                State::LowByte if channel.dma_on || !unanswered => self.start_word(number, at),
                State::LowByte => channel.state = State::Idle,
                _ => {}
            }
        }
        self.mix(at);
    }

    fn start_word(&mut self, number: usize, at: Ticks) {
        let channel = &mut self.channels[number];
        channel.playing = channel.data;
        channel.play_byte(State::HighByte, at);
        if (channel.modulates_volume || !channel.modulates_period) && channel.ask_for_word() {
            self.raised |= Interrupt::audio(number);
        }
        if channel.modulates_volume && number < 3 {
            self.channels[number + 1].volume = channel.data;
        }
    }

    fn start_low_byte(&mut self, number: usize, at: Ticks) {
        let channel = &mut self.channels[number];
        channel.play_byte(State::LowByte, at);
        if channel.modulates_period && channel.ask_for_word() {
            self.raised |= Interrupt::audio(number);
        }
        if channel.modulates_period && number < 3 {
            self.channels[number + 1].period = channel.data;
        }
    }

    /// Follows the power light. The filter is on the board, but its switch travels with the sound.
    pub fn set_led_filter(&mut self, led_filter: bool, at: Ticks) {
        self.emit(SoundLevel { led_filter, ..self.level }, at);
    }

    fn mix(&mut self, at: Ticks) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|number| self.channels[number].output);
        self.emit(SoundLevel { left: a + d, right: b + c, ..self.level }, at);
    }

    #[inline]
    fn emit(&mut self, level: SoundLevel, at: Ticks) {
        if level != self.level {
            self.level = SoundLevel { at: at.max(level.at), ..level };
            self.levels.push(self.level);
        }
    }

    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        let outputs = 64 * i16::from(i8::MIN)..=64 * i16::from(i8::MAX);
        self.channels.iter().all(|channel| outputs.contains(&channel.output))
    }
}
