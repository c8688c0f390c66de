//! Choosing the machine: from the options where they say, else from the ROM and the file.

use std::fmt;

use lorraine_hardware::{Chipset, Config, ConfigError, FpuModel, Processor, Video};
use lorraine_media::checksums::Identity;

use crate::error::Error;
use crate::options::{Bytes, MachineOptions, Model};

const KIB: u32 = 1024;
const MIB: u32 = 1024 * KIB;

impl Model {
    fn config(self) -> Config {
        match self {
            Self::A500 => Config::a500(),
            Self::A500Plus => Config::a500_plus(),
            Self::A600 => Config::a600(),
            Self::A1200 => Config::a1200(),
        }
    }

    /// The model that a machine is a variation of.
    pub(crate) fn of(config: &Config) -> Self {
        match (config.chipset, config.gayle) {
            (Chipset::Aga, _) => Self::A1200,
            (_, true) => Self::A600,
            (Chipset::Ecs, false) => Self::A500Plus,
            (Chipset::Ocs, false) => Self::A500,
        }
    }
}

/// What the user's files ask of the machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// A program is started from the host drive, and takes a hard disk's memory for granted.
    pub system: bool,
    /// They are for AGA or a 68020.
    pub a1200: bool,
    /// They are for this processor, with an FPU and plenty of memory.
    pub accelerator: Option<Processor>,
    pub ntsc: bool,
    /// They take all memory to be where an A500 has it.
    pub bare: bool,
}

impl MachineOptions {
    /// Whether the model is left to Lorraine.
    pub(crate) fn is_open(&self) -> bool {
        self.model.is_none() && self.processor.is_none() && self.chipset.is_none()
    }

    /// Whether the options and the file call for an A1200, whatever the ROM.
    pub(crate) fn is_a1200(&self, file_wants_a1200: bool) -> bool {
        let allows =
            self.chipset.is_none() && self.processor.is_none_or(|cpu| cpu >= Processor::M68ec020);
        match self.model {
            Some(model) => model == Model::A1200,
            None => self.chipset == Some(Chipset::Aga) || allows && file_wants_a1200,
        }
    }

    /// The machine when the user names no model.
    fn usual_machine(&self, rom: Option<Identity>, needs: Needs) -> Config {
        let rom_wants_a1200 = matches!(rom, Some(Identity::Kickstart(known)) if known.is_for_aga());
        // A Kickstart of the user's own stands for one model. With a free ROM, any disk should fit.
        let is_free = rom.is_some_and(Identity::is_free);
        let chipset =
            if self.chip_ram.map(|it| it.0) > Some(MIB) { Chipset::Ecs } else { Chipset::Ocs };
        let a500 = Config { chipset, ..Config::a500() };
        if let Some(processor) = needs.accelerator {
            return Config {
                processor,
                fpu: Some(FpuModel::M68882),
                fast_ram: 64 * MIB,
                ..Config::a1200()
            };
        }
        match (self.is_a1200(needs.a1200 || rom_wants_a1200), needs.system) {
            (true, false) if !is_free => Config::a1200(),
            (true, _) => Config { fast_ram: 8 * MIB, ..Config::a1200() },
            (false, true) if needs.bare => Config { chip_ram: MIB, slow_ram: 0, ..a500 },
            (false, true) => Config { chip_ram: MIB, slow_ram: 0, fast_ram: 8 * MIB, ..a500 },
            (false, false) if is_free && !needs.bare => {
                Config { chip_ram: MIB, fast_ram: 2 * MIB, ..a500 }
            }
            (false, false) => a500,
        }
    }

    /// The machine for a ROM, if that is known yet, and a file.
    pub(crate) fn configure(&self, rom: Option<Identity>, needs: Needs) -> Result<Config, Error> {
        let base = self.model.map_or_else(|| self.usual_machine(rom, needs), Model::config);
        let size = |given: Option<Bytes>, usual| given.map_or(usual, |it| it.0);
        let mut config = Config {
            video: self.video.unwrap_or(if needs.ntsc { Video::Ntsc } else { Video::Pal }),
            processor: self.processor.unwrap_or(base.processor),
            cpu_khz: self.cpu_clock.map(|it| it.0),
            fpu: self.fpu.or(base.fpu),
            cd32_pad: self.cd32_pad,
            chipset: self.chipset.unwrap_or(base.chipset),
            chip_ram: size(self.chip_ram, base.chip_ram),
            slow_ram: size(self.slow_ram, base.slow_ram),
            fast_ram: size(self.fast_ram, base.fast_ram),
            stepping: self.stepping.unwrap_or_default(),
            ..base
        };
        // What the processor cannot have asks for an accelerator.
        while self.processor.is_none() {
            config.processor = match config.check() {
                Err(ConfigError::CpuClock | ConfigError::Fpu)
                    if config.processor < Processor::M68ec020 =>
                {
                    Processor::M68ec020
                }
                Err(ConfigError::AddressLines) => Processor::M68030,
                _ => break,
            };
        }
        // The 68040 has its own.
        config.fpu.take_if(|_| config.processor == Processor::M68040);
        config.check().map_err(impossible)?;
        Ok(config)
    }
}

/// The CPU as the names of a program's builds give it.
pub fn cpu_number(config: &Config) -> u32 {
    match config.processor {
        Processor::M68000 => 68000,
        Processor::M68010 => 68010,
        Processor::M68ec020 | Processor::M68020 => 68020,
        Processor::M68030 => 68030,
        Processor::M68040 => 68040,
    }
}

pub fn impossible(error: ConfigError) -> Error {
    let remedy = match error {
        ConfigError::ChipRam => "Give --chip one of those sizes.",
        ConfigError::NarrowCpu => "Use --cpu 68ec020, or --chipset ecs.",
        ConfigError::CpuClock => "Give --cpu-mhz such a clock, or leave --cpu out.",
        ConfigError::SlowRam => "Give --slow such a size.",
        ConfigError::FastRam => "Give --fast one of those sizes.",
        ConfigError::AddressLines => "Give --fast 8M, or leave --cpu out.",
        ConfigError::Fpu => "Leave --fpu or --cpu out.",
        ConfigError::Drives => "Use --df0 to --df3.",
    };
    Error::usage(error, remedy)
}

/// A machine in a few words: its model, and then its memory and whatever is not as in that model.
struct Description<'a>(pub &'a Config);

/// A machine and its ROM, in a line.
pub fn describe(config: &Config, rom: Identity) -> String {
    format!("{} with {rom}", Description(config))
}

impl fmt::Display for Description<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (config, model) = (self.0, Model::of(self.0));
        let name = ["A500", "A500 Plus", "A600", "A1200"][model as usize];
        write!(f, "{name} ({}", ["PAL", "NTSC"][config.video as usize])?;
        if config.chipset != model.config().chipset {
            write!(f, ", OCS")?;
        }
        if config.processor != model.config().processor || config.cpu_khz.is_some() {
            write!(
                f,
                ", {}",
                ["68000", "68010", "68EC020", "68020", "68030", "68040"][config.processor as usize]
            )?;
        }
        if let Some(khz) = config.cpu_khz {
            write!(f, " at {} MHz", f64::from(khz) / 1000.0)?;
        }
        if let Some(fpu) = config.fpu {
            write!(f, ", {}", if fpu == FpuModel::M68881 { 68881 } else { 68882 })?;
        }
        for (bytes, kind) in
            [(config.chip_ram, "chip"), (config.slow_ram, "slow"), (config.fast_ram, "fast")]
        {
            match bytes {
                0 => {}
                _ if bytes.is_multiple_of(MIB) => write!(f, ", {}M {kind}", bytes / MIB)?,
                _ => write!(f, ", {}K {kind}", bytes / KIB)?,
            }
        }
        write!(f, ")")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use lorraine_media::checksums::KICKSTARTS;

    fn describe(
        hardware: &MachineOptions,
        rom: Option<Identity>,
        file_wants_a1200: bool,
    ) -> String {
        Description(
            &hardware
                .configure(rom, Needs { a1200: file_wants_a1200, ..Needs::default() })
                .unwrap(),
        )
        .to_string()
    }

    #[test]
    fn machine_follows_the_options_then_the_file_and_the_rom() {
        let (any, aros) = (MachineOptions::default(), Some(Identity::Aros(None)));
        let a1200_rom = KICKSTARTS.iter().find(|rom| rom.is_for_aga()).map(Identity::Kickstart);
        assert_eq!(describe(&any, aros, false), "A500 (PAL, 1M chip, 512K slow, 2M fast)");
        assert_eq!(describe(&any, aros, true), "A1200 (PAL, 2M chip, 8M fast)");
        assert_eq!(describe(&any, a1200_rom, false), "A1200 (PAL, 2M chip)");
        let a600 = MachineOptions { model: Some(Model::A600), ..any.clone() };
        assert_eq!(describe(&a600, aros, true), "A600 (PAL, 1M chip)");
        let fast = MachineOptions { cpu_clock: Some(crate::options::Kilohertz(50_000)), ..a600 };
        assert_eq!(describe(&fast, aros, false), "A600 (PAL, 68EC020 at 50 MHz, 1M chip)");
        assert!(
            MachineOptions { processor: Some(Processor::M68000), ..fast }
                .configure(aros, Needs::default())
                .is_err()
        );
    }
}
