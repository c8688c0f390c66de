//! Many steps at once. In the middle of a blit the steps repeat a rhythm that does not depend on the
//! words, so their slots can be counted first and the steps be taken later.

use std::ops::Range;

use super::{A, B, Blitter, Bltcon0, Bltcon1, C, D, Held, Port, Stage};

/// No line has room for more steps.
const MOST_STEPS: usize = 240;
/// Every rhythm repeats after so many.
const BAR: u32 = 12;

/// Which of the coming steps use the bus, the next one lowest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rhythm(u32);

impl Rhythm {
    /// Moves on by a step, and says whether that one used the bus.
    #[inline(always)]
    pub fn beat(&mut self) -> bool {
        let uses_bus = self.0 & 1;
        self.0 = self.0 >> 1 | uses_bus << (BAR - 1);
        uses_bus != 0
    }

    /// Moves on by so many steps.
    #[inline(always)]
    pub fn skip(&mut self, steps: usize) {
        self.0 = (self.0 << BAR | self.0) >> (steps as u32 % BAR) & ((1 << BAR) - 1);
    }

    /// Whether every step uses the bus.
    #[inline(always)]
    pub fn has_no_gap(self) -> bool {
        self.0 == (1 << BAR) - 1
    }
}

/// What is known of the coming steps.
pub struct Forecast {
    pub rhythm: Rhythm,
    /// For how many it holds. The blit does not end in them.
    pub steps: usize,
    /// The addresses that C, B, A and D can reach in them. They may wrap round.
    pub reaches: [Option<Range<u32>>; 4],
}

impl Blitter {
    /// Whether a word or a pixel is about to begin, and will be like the ones after it.
    #[inline(always)]
    pub fn is_in_rhythm(&self) -> bool {
        match self.stage {
            Stage::AreaA => self.held.is_some() || !self.channels.contains(Bltcon0::USED),
            Stage::LineA => self.pointers[D] == self.pointers[C],
            _ => false,
        }
    }

    /// Whether `BZERO` can change in the middle of this blit.
    #[inline]
    pub fn may_find_a_bit(&self) -> bool {
        !self.any_bit_set && (self.minterm.0 != [0; 8] || self.fills())
    }

    /// Which steps of a word or a pixel use the bus, the first lowest, and how many it has.
    #[inline(always)]
    fn beats(&self, is_line: bool) -> (u32, usize) {
        let [a, b, c, d] = [Bltcon0::USEA, Bltcon0::USEB, Bltcon0::USEC, Bltcon0::USED]
            .map(|channel| self.channels.contains(channel));
        let steps = match is_line {
            true => [(true, false), (b, true), (b, true), (true, c), (true, false), (true, c)],
            false => {
                let fills = d && !c && self.fills();
                [(true, a), (b, true), (c, true), (d || !c, d), (fills, false), (false, false)]
            }
        };
        let taken = steps.into_iter().filter(|(is_taken, _)| *is_taken);
        taken.fold((0, 0), |(bits, count), (_, uses)| (bits | u32::from(uses) << count, count + 1))
    }

    /// For one that [is in rhythm](Self::is_in_rhythm).
    #[inline]
    pub fn forecast(&self) -> Forecast {
        let is_line = self.stage == Stage::LineA;
        let (bits, period) = self.beats(is_line);
        let (width, rows) = (usize::from(self.width.max(1)), self.rows_left.saturating_sub(1));
        let all_but_last = match is_line {
            true => usize::from(rows),
            false => usize::from(rows) * width + usize::from(self.words_left.saturating_sub(1)),
        };
        let units = all_but_last.min(MOST_STEPS / period);
        let (words, ends) = (units as i32 + 1, (units / width) as i32 + 2);
        let reach = |channel: usize, bit: Bltcon0| {
            let modulo = self.modulos[channel];
            let [back, forth] = match is_line {
                true => [words * (modulo.abs() + 2); 2],
                false => {
                    let distances = [ends * (-modulo).max(0), 2 * words + ends * modulo.max(0)];
                    let is_descending = self.mode.contains(Bltcon1::DESC);
                    if is_descending { [distances[1], distances[0]] } else { distances }
                }
            };
            let address = self.pointers[channel].0;
            let reach = address.wrapping_add_signed(-back)..address.wrapping_add_signed(forth + 2);
            self.channels.contains(bit).then_some(reach)
        };
        let (c, b) = (reach(C, Bltcon0::USEC), reach(B, Bltcon0::USEB));
        Forecast {
            rhythm: Rhythm(bits * (((1 << BAR) - 1) / ((1 << period) - 1))),
            steps: units * period,
            reaches: match is_line {
                true => [None, b, None, c],
                false => [c, b, reach(A, Bltcon0::USEA), reach(D, Bltcon0::USED)],
            },
        }
    }

    /// Takes so many of the steps that were forecast.
    pub fn run_steps<P: Port>(&mut self, steps: usize, port: &mut P) {
        let is_line = self.stage == Stage::LineA;
        let (_, period) = self.beats(is_line);
        macro_rules! for_each_choice_of_channels {
            ($($bits:literal)*) => { [$(Self::run_words::<$bits, P>),*] };
        }
        let run = for_each_choice_of_channels!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        match is_line {
            true => self.run_pixels(steps / period, port),
            false => run[usize::from(self.channels.bits() >> 8) % 16](self, steps / period, port),
        }
        (0..steps % period).for_each(|_| _ = self.step(port));
    }

    /// These are the usual steps. On a copy of which it knows the channels, and whether a word is in
    /// the middle of its row, the compiler drops all that is not used.
    fn run_words<const CHANNELS: u16, P: Port>(&mut self, mut words: usize, port: &mut P) {
        let mut it = Self { channels: Bltcon0::from_bits_retain(CHANNELS << 8), ..*self };
        while words > 0 {
            let Self { width, words_left, .. } = it;
            let middle = words.min(words_left.saturating_sub(1).into());
            if middle == 0 || words_left >= width || it.held.is_some_and(|held| held.ends_row) {
                it.run_word(port);
                words -= 1;
                continue;
            }
            for _ in 0..middle {
                let word = it.held.map_or(0, |held| held.word);
                (it.width, it.words_left, it.held) = (3, 2, Some(Held { word, ends_row: false }));
                it.run_word(port);
            }
            (it.width, it.words_left) = (width, words_left - middle as u16);
            words -= middle;
        }
        *self = it;
    }

    #[inline(always)]
    fn run_word(&mut self, port: &mut impl Port) {
        self.area_a(port);
        if self.stage == Stage::AreaB {
            self.area_b(port);
        }
        if self.stage == Stage::AreaC {
            self.area_c(port);
        }
        if self.stage == Stage::AreaD {
            self.area_d(port);
        }
        if self.stage == Stage::AreaFill {
            self.area_fill();
        }
    }

    fn run_pixels(&mut self, pixels: usize, port: &mut impl Port) {
        let mut it = Self { ..*self };
        for _ in 0..pixels {
            if it.channels.contains(Bltcon0::USEB) {
                it.line_b(port);
                port.waste();
            }
            it.line_c(port);
            it.line_d(port);
        }
        *self = it;
    }
}
