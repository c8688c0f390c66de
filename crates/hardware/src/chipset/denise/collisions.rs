//! Collision detection, between the two playfields and the four pairs of sprites.

use serde::{Deserialize, Serialize};

use super::shifter::PLAYFIELDS;
use crate::chipset::registers::CLXCON2;

/// In `CLXDAT`: the playfields have met.
const BETWEEN_PLAYFIELDS: u16 = 1;

/// For each set of sprite pairs, the bits of `CLXDAT` that say that they have met.
const BETWEEN_PAIRS: [u16; 16] = {
    let meetings = [0b0011, 0b0101, 0b1001, 0b0110, 0b1010, 0b1100];
    let mut table = [0; 16];
    let mut entry = 0;
    while entry < 16 * 6 {
        let (pairs, meeting) = (entry / 6, entry % 6);
        if pairs & meetings[meeting] == meetings[meeting] {
            table[pairs] |= 1 << (9 + meeting);
        }
        entry += 1;
    }
    table
};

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

    /// One pixel with sprites on it. In a single playfield the odd planes only match if the even
    /// ones do too.
    #[inline]
    pub fn check_sprites(&mut self, sprites: u16, planes: u8, dual_playfield: bool) {
        let bits = sprites & (0x3333 | self.odd_sprites);
        // A bit for each group of four that has any, and then those side by side.
        let any = (bits | bits >> 1 | bits >> 2 | bits >> 3) & 0x1111;
        let pairs = any.wrapping_mul(0x1248) >> 12;
        let [odd, even] = PLAYFIELDS.map(|playfield| self.mismatch(planes) & playfield == 0);
        let odd = odd && (even || dual_playfield);
        self.seen |= BETWEEN_PAIRS[usize::from(pairs % 16)]
            | (u16::from(odd) * pairs) << 1
            | (u16::from(even) * pairs) << 5;
    }
}
