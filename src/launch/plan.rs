//! Choosing the machine, the ROM and the drives for what the user gave.

use std::fmt;
use std::path::PathBuf;

use super::drives::{DRIVES, Floppy};
use super::given::Given;
use super::job::{Job, Wishes};
use super::roms::{self, RomFiles};
use super::session::Session;
use super::system::{self, Mount};
use super::{Error, Saving, programs};
use crate::machine::{Config, ConfigError, Rom, Stepping};
use crate::media::checksums::Identity;
use crate::time::Video;

const KIB: u32 = 1024;
const MIB: u32 = 1024 * KIB;

/// The models that Lorraine emulates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// 68000, OCS, 512K of chip and 512K of slow RAM.
    A500,
}

/// The machine for a ROM when the user names no model.
fn usual_machine(rom: Identity) -> Config {
    match rom {
        // AROS takes far more memory than a Kickstart, and programs still expect their megabyte.
        Identity::Aros(_) => {
            Config { chip_ram: MIB, slow_ram: 512 * KIB, fast_ram: 2 * MIB, ..Config::a500() }
        }
        _ => Config::a500(),
    }
}

/// A machine with the memory that a program on a hard disk may take for granted.
fn with_room_for_programs(usual: Config) -> Config {
    Config { chip_ram: usual.chip_ram.max(MIB), slow_ram: 0, fast_ram: 8 * MIB, ..usual }
}

/// The CPU as the names of a program's builds give it.
pub fn cpu_number(_: &Config) -> u32 {
    68000
}

/// What the user asked for. Whatever is `None` is Lorraine's choice.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Disks for the free drives and then the swap list; or a ROM.
    pub files: Vec<PathBuf>,
    /// Disks for particular drives.
    pub drives: [Option<PathBuf>; DRIVES],
    /// How many drives there are at least.
    pub least_drives: u8,
    /// The main ROM.
    pub rom: Option<PathBuf>,
    /// The ROM at `$E00000`.
    pub extended_rom: Option<PathBuf>,
    /// A model, with just its own memory.
    pub model: Option<Model>,
    /// Bytes of chip RAM.
    pub chip_ram: Option<u32>,
    /// Bytes of slow RAM.
    pub slow_ram: Option<u32>,
    /// Bytes of fast RAM.
    pub fast_ram: Option<u32>,
    /// PAL or NTSC.
    pub video: Video,
    /// Which stepper runs the chips.
    pub stepping: Stepping,
    /// What the battery clock shows at power-on, in seconds since 1970.
    pub date: i64,
    /// What becomes of writes to disks.
    pub saving: Saving,
    /// Which program is started, and how.
    pub wishes: Wishes,
    /// Further volumes.
    pub mounts: Vec<Mount>,
    /// The user's own Workbench.
    pub workbench: Option<PathBuf>,
    /// Whether a shell command's standard streams are the run's, rather than an Amiga window.
    pub host_console: bool,
    /// Whether the boot is emulated even if it has been cached.
    pub no_boot_cache: bool,
}

/// Everything that a run starts from.
pub struct Plan {
    /// The machine.
    pub config: Config,
    /// What the ROM is.
    pub identity: Identity,
    /// Where the ROM came from.
    pub rom_files: RomFiles,
    pub(super) rom: Rom,
    pub(super) floppies: Vec<Floppy>,
    pub(super) session: Option<Session>,
    pub(super) no_boot_cache: bool,
    /// The files that were read, which no output may replace.
    pub(super) inputs: Vec<PathBuf>,
}

impl Plan {
    /// Reads the files and makes the choices.
    pub fn new(request: &Request) -> Result<Self, Error> {
        // A bad size is reported whatever else is missing.
        configure(request, Config::a500())?;
        let Given { floppies, rom: named_rom, files } = Given::read(request)?;
        let rom_files = match (named_rom, request.extended_rom.clone()) {
            (Some(main), extended) => RomFiles { main, extended },
            (None, None) => roms::best(files.is_some())?,
            (None, Some(extended)) => {
                let cause = "an extended ROM does not run alone";
                return Err(Error::about(&extended, cause, "Name the main ROM with --rom."));
            }
        };
        let rom = roms::load(&rom_files)?;
        let identity = Identity::of(&rom.main);
        let base = match request.model {
            Some(Model::A500) => Config::a500(),
            None if files.is_some() => with_room_for_programs(usual_machine(identity)),
            None => usual_machine(identity),
        };
        let last_drive = floppies.iter().filter_map(|floppy| floppy.home).max();
        let drives = request.least_drives.max(last_drive.unwrap_or(0) as u8 + 1);
        let config = Config { drives, ..configure(request, base)? };
        let session = system::session(files.as_ref(), request, cpu_number(&config))?;

        let disks = request.files.iter().chain(request.drives.iter().flatten());
        let inputs = disks.chain([&rom_files.main]).chain(&rom_files.extended).cloned().collect();
        Ok(Self {
            config,
            identity,
            rom_files,
            rom,
            floppies,
            inputs,
            session,
            no_boot_cache: request.no_boot_cache,
        })
    }

    /// The program that is started from the host drive, if one is.
    pub fn job(&self) -> Option<&Job> {
        Some(&self.session.as_ref()?.program.as_ref()?.job)
    }

    /// What may keep this from working.
    pub fn doubts(&self) -> Vec<String> {
        let rom = match self.identity {
            Identity::Kickstart(known) if !known.suits_a500 => {
                Some("this Kickstart was made for another model, and may not start on an A500")
            }
            Identity::Aros(_) if self.rom.extended.is_empty() => {
                Some("AROS does not boot without its other half; name that with --ext-rom")
            }
            Identity::ArosExtended(_) => Some("this half of AROS belongs after --ext-rom"),
            _ => None,
        };
        let rom = rom.map(|doubt| format!("{}: {doubt}", self.rom_files.main.display()));
        let first =
            self.floppies.iter().find(|floppy| floppy.home == Some(0) && self.job().is_none());
        let disk = first.filter(|floppy| !floppy.is_bootable).map(|floppy| {
            format!(
                "{}: the disk is not bootable, so the Amiga will wait for another; \
                 give a bootable disk before it",
                floppy.name
            )
        });
        let build = self.job().and_then(|job| {
            let needs = programs::split_build(&job.path)
                .1
                .filter(|&needs| needs > cpu_number(&self.config))?;
            Some(format!("{}: its name says that it needs a {needs}", job.path))
        });
        rom.into_iter().chain(disk).chain(build).collect()
    }

    /// Each disk's drive, unless it is only in the swap list.
    pub fn drives(&self) -> impl Iterator<Item = Option<usize>> {
        self.floppies.iter().map(|floppy| floppy.home)
    }
}

/// The machine and its ROM, in a line.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let config = &self.config;
        let video = match config.video {
            Video::Pal => "PAL",
            Video::Ntsc => "NTSC",
        };
        write!(f, "A500 ({video}")?;
        let memory =
            [(config.chip_ram, "chip"), (config.slow_ram, "slow"), (config.fast_ram, "fast")];
        for (bytes, kind) in memory {
            match bytes {
                0 => {}
                _ if bytes.is_multiple_of(MIB) => write!(f, ", {}M {kind}", bytes / MIB)?,
                _ => write!(f, ", {}K {kind}", bytes / KIB)?,
            }
        }
        write!(f, ") with {}", self.identity)
    }
}

/// A machine with the user's changes.
fn configure(request: &Request, base: Config) -> Result<Config, Error> {
    let config = Config {
        video: request.video,
        chip_ram: request.chip_ram.unwrap_or(base.chip_ram),
        slow_ram: request.slow_ram.unwrap_or(base.slow_ram),
        fast_ram: request.fast_ram.unwrap_or(base.fast_ram),
        battery_clock: Some(request.date),
        stepping: request.stepping,
        ..base
    };
    config.check().map_err(impossible)?;
    Ok(config)
}

pub(super) fn impossible(error: ConfigError) -> Error {
    let remedy = match error {
        ConfigError::ChipRam => "Give --chip one of those sizes.",
        ConfigError::SlowRam => "Give --slow such a size.",
        ConfigError::FastRam => "Give --fast one of those sizes.",
        ConfigError::Drives => "Use --df0 to --df3.",
    };
    Error::new(error, remedy)
}
