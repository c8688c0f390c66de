//! Area mode. Each word takes two to four steps:
//!
//! | Step | Taken when | Uses the bus when |
//! |---|---|---|
//! | A | always | `USEA` |
//! | B | `USEB` | always |
//! | C | `USEC` | always |
//! | D | `USED`, or no C step | a result is held |
//! | Fill | filling with `USED` and no C step | never |
//!
//! The D step writes the result of the word before, so the first one is idle and the last result
//! is written after the blit. That gives the manual's table of cycle sequences.

use super::{A, B, Blitter, Bltcon0, Bltcon1, C, D, Held, Port, Stage};

impl Blitter {
    #[inline(always)]
    pub(super) fn area_a(&mut self, port: &mut impl Port) -> bool {
        let fetches = self.channels.contains(Bltcon0::USEA);
        if fetches {
            self.data[A] = port.read(self.next_address(A, self.words_left == 1));
        }
        let next =
            if self.channels.contains(Bltcon0::USEB) { Stage::AreaB } else { self.after_b() };
        self.go_to(next, fetches)
    }

    #[inline(always)]
    pub(super) fn area_b(&mut self, port: &mut impl Port) -> bool {
        let word = port.read(self.next_address(B, self.words_left == 1));
        self.load_b(word);
        self.go_to(self.after_b(), true)
    }

    #[inline(always)]
    fn after_b(&self) -> Stage {
        if self.channels.contains(Bltcon0::USEC) { Stage::AreaC } else { Stage::AreaD }
    }

    #[inline(always)]
    pub(super) fn area_c(&mut self, port: &mut impl Port) -> bool {
        self.data[C] = port.read(self.next_address(C, self.words_left == 1));
        if self.channels.contains(Bltcon0::USED) {
            self.stage = Stage::AreaD;
        } else {
            self.end_word();
        }
        true
    }

    #[inline(always)]
    pub(super) fn area_d(&mut self, port: &mut impl Port) -> bool {
        let wrote = self.write_held(port);
        let only_d =
            self.channels.contains(Bltcon0::USED) && !self.channels.contains(Bltcon0::USEC);
        if only_d && self.fills() {
            self.stage = Stage::AreaFill;
        } else {
            self.end_word();
        }
        wrote
    }

    #[inline(always)]
    pub(super) fn area_fill(&mut self) -> bool {
        self.end_word();
        false
    }

    /// Writes the result that waits, if one does.
    #[inline(always)]
    pub(super) fn write_held(&mut self, port: &mut impl Port) -> bool {
        let Some(Held { word, ends_row }) = self.held.take() else {
            return false;
        };
        if !self.channels.contains(Bltcon0::USED) {
            return false;
        }
        let address = self.next_address(D, ends_row);
        if self.mode.contains(Bltcon1::DOFF) {
            port.waste();
        } else {
            port.write(address, word);
        }
        true
    }

    /// B is shifted as it is loaded, even by the CPU, so `BLTCON1` has to be written first.
    #[inline(always)]
    pub(super) fn load_b(&mut self, word: u16) {
        self.data[B] = word;
        self.shifted_b = self.shift(self.old_b, word, self.shift_b);
        self.old_b = word;
    }

    #[inline(always)]
    fn next_address(&mut self, channel: usize, ends_row: bool) -> u32 {
        let address = self.pointers[channel].0;
        let distance = 2 + if ends_row { self.modulos[channel] } else { 0 };
        self.pointers[channel].add(if self.mode.contains(Bltcon1::DESC) {
            -distance
        } else {
            distance
        });
        address
    }

    /// The barrel shifter: to the right, or when descending to the left.
    #[inline(always)]
    fn shift(&self, old: u16, new: u16, by: u8) -> u16 {
        let by = u32::from(by % 16);
        let right = if self.mode.contains(Bltcon1::DESC) { 32 - by } else { by };
        (u32::from(old) << 16 | u32::from(new)).rotate_right(right) as u16
    }

    #[inline(always)]
    pub(super) fn fills(&self) -> bool {
        self.mode.intersects(Bltcon1::IFE | Bltcon1::EFE)
    }

    /// Fills from the right: each bit becomes the parity of itself and all before it in the row.
    #[inline(always)]
    fn fill(&mut self, word: u16) -> u16 {
        let parity = [1, 2, 4, 8].iter().fold(word, |bits, span| bits ^ bits << span);
        let inside = if self.fill_carry { !parity } else { parity };
        self.fill_carry = inside & 0x8000 != 0;
        if self.mode.contains(Bltcon1::EFE) { inside } else { inside | word }
    }

    /// Works out a word's result, and moves on to the next.
    #[inline(always)]
    fn end_word(&mut self) {
        let ends_row = self.words_left <= 1;
        let first_mask = if self.words_left == self.width { self.first_word_mask } else { !0 };
        let last_mask = if ends_row { self.last_word_mask } else { !0 };
        let a = self.data[A] & first_mask & last_mask;
        let mut word =
            self.combine(self.shift(self.old_a, a, self.shift_a), self.shifted_b, self.data[C]);
        self.old_a = a;
        if self.fills() {
            word = self.fill(word);
        }
        self.any_bit_set |= word != 0;
        self.held = self.channels.contains(Bltcon0::USED).then_some(Held { word, ends_row });
        if ends_row {
            self.words_left = self.width;
            self.fill_carry = self.mode.contains(Bltcon1::FCI);
            self.end_row(Stage::AreaA);
        } else {
            self.words_left -= 1;
            self.stage = Stage::AreaA;
        }
    }
}
