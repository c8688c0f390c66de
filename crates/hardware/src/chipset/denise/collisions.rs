//! Collision detection, between the two playfields and the four pairs of sprites.

use serde::{Deserialize, Serialize};

use super::shifter::PLAYFIELDS;
use crate::chipset::registers::CLXCON2;

/// In `CLXDAT`: the playfields have met.
const BETWEEN_PLAYFIELDS: u16 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Collisions {
    /// `ENBP`: the planes that are compared. A playfield with none collides everywhere.
    compared: u8,
    /// `MVBP`: the bits that they must have.
    wanted: u8,
    /// The bits of the odd sprites that `ENSP` includes. Even sprites always count.
    odd_sprites: u16,
    seen: u16,
}

impl Collisions {
    /// Takes `CLXCON`, or Lisa's `CLXCON2` for planes 7 and 8, which the first one clears.
    pub fn write(&mut self, register: u16, value: u16) {
        if register == CLXCON2 {
            self.wanted = self.wanted & 0x3F | (value as u8) << 6;
            self.compared = self.compared & 0x3F | value as u8 & 0xC0;
            return;
        }
        self.wanted = value as u8 & 0x3F;
        self.compared = (value >> 6) as u8 & 0x3F;
        self.odd_sprites =
            (0..4).map(|pair| (value >> (12 + pair) & 1) * (0b1100 << (4 * pair))).sum();
    }

    /// Reads `CLXDAT`, which clears it. Its unused highest bit reads as 1.
    pub fn take(&mut self) -> u16 {
        std::mem::take(&mut self.seen) | 0x8000
    }

    pub fn playfields_have_met(&self) -> bool {
        self.seen & BETWEEN_PLAYFIELDS != 0
    }

    #[inline]
    fn mismatch(&self, planes: u8) -> u8 {
        (planes ^ self.wanted) & self.compared
    }

    #[inline]
    pub fn check_playfields(&mut self, pixels: &[u8]) {
        if !self.playfields_have_met() {
            let met = pixels.iter().fold(false, |met, &planes| met | (self.mismatch(planes) == 0));
            self.seen |= u16::from(met) * BETWEEN_PLAYFIELDS;
        }
    }

    /// Some pixels with sprites on them. In a single playfield the odd planes only match if the even
    /// ones do too. The loop has no branch, so that the compiler does many pixels at once.
    #[inline]
    pub fn check_sprites(&mut self, sprites: &[u16], planes: &[u8], dual_playfield: bool) {
        let odd_planes = if dual_playfield { PLAYFIELDS[0] } else { !0 };
        // Each pair of sprites has the lowest of its four bits in `present` and in these.
        let (mut on_playfields, mut on_later_pairs) = (0, 0);
        for (bits, &planes) in sprites.iter().zip(planes) {
            let bits = bits & (0x3333 | self.odd_sprites);
            let present = (bits | bits >> 1 | bits >> 2 | bits >> 3) & 0x1111;
            let on = |playfield: u8| {
                present & u16::from(self.mismatch(planes) & playfield == 0).wrapping_neg()
            };
            on_playfields |= on(odd_planes) | on(PLAYFIELDS[1]) << 1;
            on_later_pairs |= present & present >> 4
                | (present & present >> 8) << 1
                | (present & present >> 12) << 2;
        }
        let side_by_side = |bits: u16| (bits & 0x1111).wrapping_mul(0x1248) >> 12;
        let between_pairs =
            on_later_pairs & 7 | on_later_pairs >> 1 & 0x18 | on_later_pairs >> 3 & 0x20;
        self.seen |= side_by_side(on_playfields) << 1
            | side_by_side(on_playfields >> 1) << 5
            | between_pairs << 9;
    }
}
