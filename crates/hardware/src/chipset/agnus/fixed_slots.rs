//! The slots that have the same owner in every line.

/// A channel that has the same slots in every line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixedSlot {
    /// One of the disk's three slots.
    Disk(usize),
    /// An audio channel's slot.
    Audio(usize),
    /// A sprite's first or second slot.
    Sprite { number: usize, second: bool },
}

impl FixedSlot {
    /// The channel that may use a slot.
    #[inline]
    pub fn at(slot: usize) -> Option<Self> {
        match slot {
            _ if slot.is_multiple_of(2) => None,
            0x07..=0x0B => Some(Self::Disk((slot - 0x07) / 2)),
            0x0D..=0x13 => Some(Self::Audio((slot - 0x0D) / 2)),
            0x15..=0x33 => Some(Self::Sprite { number: (slot - 0x15) / 4, second: slot & 2 != 0 }),
            _ => None,
        }
    }

    /// This slot in a mask that has bit `n` for slot `n`.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << match self {
            Self::Disk(word) => 0x07 + 2 * word,
            Self::Audio(channel) => 0x0D + 2 * channel,
            Self::Sprite { number, second } => 0x15 + 4 * number + 2 * usize::from(second),
        }
    }
}

/// The even slot in which Agnus's own counter wraps: `$E0` in a PAL line. In a line of odd length that
/// counter is even twice running, so the Copper and the bitplanes lose this slot and go on in the next.
#[inline]
pub fn wrap_slot(length: usize) -> usize {
    (length - 2) & !1
}

/// Whether a slot refreshes memory, in a line of `length` slots.
pub fn is_refresh(slot: usize, length: usize) -> bool {
    matches!(slot, 1 | 3 | 5) || slot == length - 1
}
