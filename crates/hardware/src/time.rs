//! The machine's one clock, and the television standards that set its rate.

use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};

/// A moment since power-on, or a span of time, in periods of the 28 MHz crystal (35 ns).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticks(pub u64);

impl Ticks {
    /// One colour clock, which is one slot of the chip bus.
    pub const COLOUR_CLOCK: Self = Self(8);
    /// One period of the E clock, which drives the CIAs.
    pub const E_CLOCK: Self = Self(40);
    /// Later than any moment that a run reaches, with room to add a delay to it.
    pub const NEVER: Self = Self(u64::MAX / 2);

    /// Ten years, which no machine in a file has run for. Sums of such times cannot overflow.
    pub(crate) const LATEST: Self = Self(1 << 53);

    /// The length of so many colour clocks.
    #[inline]
    pub const fn slots(count: usize) -> Self {
        Self(count as u64 * Self::COLOUR_CLOCK.0)
    }

    /// The start of the first colour clock that begins at this moment or later.
    #[inline]
    pub const fn next_slot(self) -> Self {
        Self((self.0 + Self::COLOUR_CLOCK.0 - 1) & !(Self::COLOUR_CLOCK.0 - 1))
    }

    /// A span for a device with its own clock, where PAL and NTSC's 1% does not matter.
    pub const fn micros(micros: u64) -> Self {
        Self(micros * Video::Pal.ticks_per_second() / 1_000_000)
    }

    /// Whether a colour clock begins at this moment.
    pub(crate) fn is_slot(self) -> bool {
        self.0.is_multiple_of(Self::COLOUR_CLOCK.0)
    }
}

impl Add for Ticks {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Ticks {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Ticks {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<u64> for Ticks {
    type Output = Self;
    #[inline]
    fn mul(self, times: u64) -> Self {
        Self(self.0 * times)
    }
}

/// The television standard, which sets the crystal and the size of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Video {
    /// 313 lines, 50 frames a second.
    #[default]
    Pal,
    /// 263 lines, 60 frames a second.
    Ntsc,
}

impl Video {
    /// The frequency of the crystal.
    pub const fn ticks_per_second(self) -> u64 {
        match self {
            Self::Pal => 28_375_160,
            Self::Ntsc => 28_636_360,
        }
    }

    /// A time in seconds.
    pub fn seconds(self, time: Ticks) -> f64 {
        time.0 as f64 / self.ticks_per_second() as f64
    }
}
