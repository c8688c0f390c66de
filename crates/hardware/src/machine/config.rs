//! What a machine is built from.

use lorraine_cpu::{FpuModel, Model};
use serde::{Deserialize, Serialize};

use crate::chipset::Chipset;
use crate::time::{Ticks, Video};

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

/// The CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Processor {
    /// Every model's but the A1200's.
    #[default]
    M68000,
    /// Fits the 68000's socket.
    M68010,
    /// The A1200's 68020, with 24 address lines.
    M68ec020,
    /// With all 32.
    M68020,
    /// On an accelerator, usually at 50 MHz.
    M68030,
    /// With its own FPU, usually at 25 MHz.
    M68040,
}

impl Processor {
    /// What a program can tell it from.
    pub fn model(self) -> Model {
        match self {
            Self::M68000 => Model::M68000,
            Self::M68010 => Model::M68010,
            Self::M68ec020 | Self::M68020 => Model::M68020,
            Self::M68030 => Model::M68030,
            Self::M68040 => Model::M68040,
        }
    }

    fn usual_khz(self) -> u32 {
        match self {
            Self::M68000 | Self::M68010 => 7_000,
            Self::M68ec020 | Self::M68020 => 14_000,
            Self::M68030 => 50_000,
            Self::M68040 => 25_000,
        }
    }
}

/// The parts fitted to an Amiga. Sizes are in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Config {
    /// PAL or NTSC.
    pub video: Video,
    /// The CPU.
    pub processor: Processor,
    /// Its clock in kHz, if that is not the usual one.
    pub cpu_khz: Option<u32>,
    /// A coprocessor beside a 68020 or a 68030.
    #[serde(default)]
    pub fpu: Option<FpuModel>,
    /// The custom chips.
    pub chipset: Chipset,
    /// Whether there is a Gayle, as in the A600 and A1200.
    pub gayle: bool,
    /// Chip RAM. More than 512 KiB with OCS brings the later A500's ECS Agnus.
    pub chip_ram: u32,
    /// Trapdoor RAM at `$C00000`.
    pub slow_ram: u32,
    /// RAM on a Zorro II board, or if it is more than 8 MiB on a Zorro III board.
    pub fast_ram: u32,
    /// How many floppy drives are connected.
    pub drives: u8,
    /// Whether the second port has a CD32 pad in place of a joystick.
    #[serde(default)]
    pub cd32_pad: bool,
    /// What the battery clock shows at power-on, in seconds since 1970, if one is fitted.
    pub battery_clock: Option<i64>,
    /// Which stepper runs the chips.
    pub stepping: Stepping,
}

/// A [`Config`] that no Amiga can have.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    /// A size of chip RAM that Agnus cannot address.
    #[error("chip RAM is 512K, 1M, or with ECS or AGA 2M")]
    ChipRam,
    /// AGA's 32-bit bus with a 16-bit processor.
    #[error("the AGA chips need a 68EC020 or a later CPU")]
    NarrowCpu,
    /// A clock that the processor cannot have.
    #[error("a 68000 or 68010 runs at 7, 14 or 28 MHz, and a later CPU at 7 to 1000 MHz")]
    CpuClock,
    /// A size of slow RAM that does not fit below the battery clock.
    #[error("slow RAM comes in steps of 256K, up to 1792K, or with Gayle 1536K")]
    SlowRam,
    /// A size of fast RAM that no board has.
    #[error("fast RAM is 0, 512K, 1M, 2M, 4M, 8M, 16M, 32M, 64M, 128M or 256M")]
    FastRam,
    /// Fast RAM that the processor cannot address.
    #[error(
        "more than 8M of fast RAM needs 32 address lines, which a 68000, a 68010 and a 68EC020 lack"
    )]
    AddressLines,
    /// A coprocessor beside a processor that cannot have one.
    #[error("only a 68EC020, a 68020 or a 68030 can have a 68881 or a 68882")]
    Fpu,
    /// No drive, or more than there are select lines.
    #[error("an Amiga has one to four floppy drives")]
    Drives,
}

impl Config {
    /// A PAL Amiga 500 with the usual 512 KiB expansion in its trapdoor.
    pub fn a500() -> Self {
        Self {
            video: Video::Pal,
            processor: Processor::M68000,
            cpu_khz: None,
            fpu: None,
            chipset: Chipset::Ocs,
            gayle: false,
            chip_ram: 512 * KIB,
            slow_ram: 512 * KIB,
            fast_ram: 0,
            drives: 1,
            cd32_pad: false,
            battery_clock: None,
            stepping: Stepping::Fast,
        }
    }

    /// An Amiga 500 Plus.
    pub fn a500_plus() -> Self {
        Self { chipset: Chipset::Ecs, chip_ram: MIB, slow_ram: 0, ..Self::a500() }
    }

    /// An Amiga 600.
    pub fn a600() -> Self {
        Self { gayle: true, ..Self::a500_plus() }
    }

    /// An Amiga 1200.
    pub fn a1200() -> Self {
        Self {
            processor: Processor::M68ec020,
            chipset: Chipset::Aga,
            chip_ram: 2 * MIB,
            ..Self::a600()
        }
    }

    /// The generation of Agnus, which may be ahead of Denise's.
    pub fn agnus(&self) -> Chipset {
        self.chipset.max(if self.chip_ram > 512 * KIB { Chipset::Ecs } else { Chipset::Ocs })
    }

    /// The CPU's clock. 7, 14 and 28 MHz stand for the nearby fractions of the crystal's.
    pub fn cpu_hertz(&self) -> u64 {
        let crystal = self.video.ticks_per_second();
        match self.cpu_khz.unwrap_or(self.processor.usual_khz()) {
            7_000..7_200 => crystal / 4,
            14_000..14_400 => crystal / 2,
            28_000..28_700 => crystal,
            khz => 1000 * u64::from(khz),
        }
    }

    /// The fast RAM that lies above the first 16 MiB.
    pub(super) fn zorro_iii_ram(&self) -> u32 {
        if self.fast_ram > 8 * MIB { self.fast_ram } else { 0 }
    }

    /// The floating-point unit, be it a coprocessor or the processor's own.
    pub fn floating_point_unit(&self) -> Option<FpuModel> {
        self.fpu.or((self.processor == Processor::M68040).then_some(FpuModel::M68040))
    }

    /// The length of one of those clocks, rounded down.
    pub(super) fn cpu_clock(&self) -> Ticks {
        Ticks(self.video.ticks_per_second() / self.cpu_hertz())
    }

    /// Says what is impossible about this machine, if anything.
    pub fn check(&self) -> Result<(), ConfigError> {
        let board =
            self.fast_ram.is_power_of_two() && (512 * KIB..=256 * MIB).contains(&self.fast_ram);
        let most_chip = if self.chipset == Chipset::Ocs { MIB } else { 2 * MIB };
        let most_slow = if self.gayle { 1536 * KIB } else { 1792 * KIB };
        let (is_narrow, hertz) = (self.processor < Processor::M68ec020, self.cpu_hertz());
        let on_crystal =
            [1, 2, 4].map(|part| self.video.ticks_per_second() / part).contains(&hertz);
        if !self.chip_ram.is_power_of_two() || !(512 * KIB..=most_chip).contains(&self.chip_ram) {
            Err(ConfigError::ChipRam)
        } else if is_narrow && self.chipset == Chipset::Aga {
            Err(ConfigError::NarrowCpu)
        } else if !(7_000_000..=1_000_000_000).contains(&hertz) || is_narrow && !on_crystal {
            Err(ConfigError::CpuClock)
        } else if !self.slow_ram.is_multiple_of(256 * KIB) || self.slow_ram > most_slow {
            Err(ConfigError::SlowRam)
        } else if self.fast_ram != 0 && !board {
            Err(ConfigError::FastRam)
        } else if self.zorro_iii_ram() != 0 && self.processor < Processor::M68020 {
            Err(ConfigError::AddressLines)
        } else if self.fpu.is_some_and(|fpu| {
            is_narrow || self.processor == Processor::M68040 || fpu == FpuModel::M68040
        }) {
            Err(ConfigError::Fpu)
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
