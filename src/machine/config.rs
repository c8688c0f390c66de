//! What a machine is built from.

use serde::{Deserialize, Serialize};

use crate::time::Video;

const KIB: u32 = 1024;
const MIB: u32 = 1024 * KIB;

/// How the chips are moved through time. The results are identical.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stepping {
    /// Skips and batches whatever nothing can observe.
    #[default]
    Fast,
    /// Visits every colour clock.
    Reference,
}

/// The parts fitted to an Amiga 500. Sizes are in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Config {
    /// PAL or NTSC.
    pub video: Video,
    /// Chip RAM. More than 512 KiB brings the later A500's 1 MB Agnus.
    pub chip_ram: u32,
    /// Trapdoor RAM at `$C00000`.
    pub slow_ram: u32,
    /// RAM on a Zorro II board.
    pub fast_ram: u32,
    /// How many floppy drives are connected.
    pub drives: u8,
    /// What the battery clock shows at power-on, in seconds since 1970, if one is fitted.
    pub battery_clock: Option<i64>,
    /// Which stepper runs the chips.
    pub stepping: Stepping,
}

/// A [`Config`] that no Amiga 500 can have.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    /// A size of chip RAM that Agnus cannot address.
    #[error("an A500 takes 512K or 1M of chip RAM")]
    ChipRam,
    /// A size of slow RAM that does not fit below the battery clock.
    #[error("slow RAM comes in steps of 256K, up to 1792K")]
    SlowRam,
    /// A size of fast RAM that no Zorro II board has.
    #[error("fast RAM is 0, 512K, 1M, 2M, 4M or 8M")]
    FastRam,
    /// No drive, or more than there are select lines.
    #[error("an Amiga has one to four floppy drives")]
    Drives,
}

impl Config {
    /// A PAL Amiga 500 with the usual 512 KiB expansion in its trapdoor.
    pub fn a500() -> Self {
        Self {
            video: Video::Pal,
            chip_ram: 512 * KIB,
            slow_ram: 512 * KIB,
            fast_ram: 0,
            drives: 1,
            battery_clock: None,
            stepping: Stepping::Fast,
        }
    }

    /// Says what is impossible about this machine, if anything.
    pub fn check(&self) -> Result<(), ConfigError> {
        let board =
            self.fast_ram.is_power_of_two() && (512 * KIB..=8 * MIB).contains(&self.fast_ram);
        if ![512 * KIB, MIB].contains(&self.chip_ram) {
            Err(ConfigError::ChipRam)
        } else if !self.slow_ram.is_multiple_of(256 * KIB) || self.slow_ram > 1792 * KIB {
            Err(ConfigError::SlowRam)
        } else if self.fast_ram != 0 && !board {
            Err(ConfigError::FastRam)
        } else if !(1..=4).contains(&self.drives) {
            Err(ConfigError::Drives)
        } else {
            Ok(())
        }
    }
}

/// The contents of the ROM sockets. An image shorter than 512 KiB repeats to fill its space.
#[derive(Clone, Debug, Default)]
pub struct Rom {
    /// The image at `$F80000`.
    pub main: Vec<u8>,
    /// The image at `$E00000`; empty if there is none.
    pub extended: Vec<u8>,
}
