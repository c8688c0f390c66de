//! Line mode: Bresenham's algorithm, at four steps a pixel, or six if B fetches the texture.
//!
//! A's pointer is the error term, A's shift the pixel within the word, and B's shift the bit of
//! the texture. C reads the word and D writes it back; both go by `USEC`. Only the first write
//! uses D's own pointer.

use super::{A, B, Blitter, Bltcon0, Bltcon1, C, D, Port, Stage};

impl Blitter {
    #[inline(always)]
    pub(super) fn line_a(&mut self) -> bool {
        let next = if self.channels.contains(Bltcon0::USEB) { Stage::LineB } else { Stage::LineC };
        self.go_to(next, false)
    }

    #[inline(always)]
    pub(super) fn line_b(&mut self, port: &mut impl Port) -> bool {
        self.data[B] = port.read(self.pointers[B].0);
        self.pointers[B].add(self.modulos[B]);
        self.go_to(Stage::LineHoldB, true)
    }

    #[inline(always)]
    pub(super) fn line_c(&mut self, port: &mut impl Port) -> bool {
        let fetches = self.channels.contains(Bltcon0::USEC);
        if fetches {
            self.data[C] = port.read(self.pointers[C].0);
        }
        self.go_to(Stage::LineCombine, fetches)
    }

    #[inline(always)]
    pub(super) fn line_d(&mut self, port: &mut impl Port) -> bool {
        let dot = (self.data[A] & self.first_word_mask) >> (self.shift_a % 16);
        // The texture is the low bit of B's shifter, whose word stays there for a later area blit.
        let pair = u32::from(self.old_b) << 16 | u32::from(self.data[B]);
        (self.shifted_b, self.old_b) = ((pair >> (self.shift_b % 16)) as u16, self.data[B]);
        let texture = (self.shifted_b & 1).wrapping_neg();
        self.shift_b = self.shift_b.wrapping_sub(1) % 16;
        if self.channels.contains(Bltcon0::USEB) {
            self.shifted_b = self.data[B].rotate_right(self.shift_b.into());
        }
        let word = self.combine(dot, texture, self.data[C]);
        self.any_bit_set |= word != 0;

        let uses_bus = self.channels.contains(Bltcon0::USEC);
        if uses_bus && !(self.mode.contains(Bltcon1::SING) && self.row_has_dot) {
            port.write(self.pointers[D].0, word);
        } else if uses_bus {
            port.waste();
        }
        self.row_has_dot = true;
        self.next_pixel();
        self.pointers[D] = self.pointers[C];
        self.end_row(Stage::LineA);
        uses_bus
    }

    /// One step along the long axis always, and one along the short axis sometimes.
    #[inline(always)]
    fn next_pixel(&mut self) {
        let sometimes_vertical = self.mode.contains(Bltcon1::SUD);
        let negative = self.mode.contains(Bltcon1::SIGN);
        if !negative {
            self.move_dot(sometimes_vertical, self.mode.contains(Bltcon1::SUL));
        }
        self.move_dot(!sometimes_vertical, self.mode.contains(Bltcon1::AUL));
        if self.channels.contains(Bltcon0::USEA) {
            self.pointers[A].add(self.modulos[if negative { B } else { A }]);
        }
        self.mode.set(Bltcon1::SIGN, self.pointers[A].0 & 0x8000 != 0);
    }

    #[inline(always)]
    fn move_dot(&mut self, vertical: bool, up_or_left: bool) {
        let direction = if up_or_left { -1 } else { 1 };
        let bytes = if vertical {
            self.row_has_dot = false;
            direction * self.modulos[C]
        } else {
            let pixel = i32::from(self.shift_a) + direction;
            self.shift_a = pixel.rem_euclid(16) as u8;
            2 * pixel.div_euclid(16)
        };
        if self.channels.contains(Bltcon0::USEC) {
            self.pointers[C].add(bytes);
        }
    }
}
