//! The options of a run. Whatever is `None` or empty is Lorraine's choice. `table` describes each.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use lorraine_amigaos::Start;
use lorraine_amigaos::built_in_rom::Look;
use lorraine_hardware::{Chipset, FpuModel, Processor, Stepping, Video};

use crate::error::Error;

/// As many as there are select lines.
pub const DRIVES: usize = 4;
/// What the battery clock shows when a run that must repeat starts: midnight on 1 January 1993.
pub const FIXED_DATE: i64 = 725_846_400;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Disks for the free drives and then the swap list; a program's files; a ROM; a state.
    pub files: Vec<PathBuf>,
    pub machine: MachineOptions,
    pub rom: Option<RomChoice>,
    pub extended_rom: Option<PathBuf>,
    pub look: Option<Look>,

    pub drives: [Option<PathBuf>; DRIVES],
    pub drive_count: Option<DriveCount>,
    pub protected: Vec<DriveNumber>,
    pub save_disks: Vec<String>,
    pub keep_saves: bool,
    pub no_saves: bool,
    pub write_through: bool,

    pub program: ProgramOptions,
    pub mounts: Vec<Mount>,
    pub console: Option<Console>,
    pub workbench: Option<PathBuf>,
    pub extras: Vec<String>,
    pub no_boot_cache: bool,

    pub headless: bool,
    pub full_screen: bool,
    pub no_settings: bool,
    pub limit: Limit,
    pub script: Option<PathBuf>,
    pub load_state: Option<PathBuf>,
    /// `[HOST:]PORT`.
    pub cable: Option<String>,

    pub outputs: OutputOptions,
    pub debug: DebugOptions,

    // These have no words. The caller sets them.
    /// How many drives are connected at least.
    pub least_drives: u8,
    /// Whether a test runs it, from `lorraine test` or through the library. That is headless.
    pub is_test: bool,
    /// Whether the date is fixed even if the run need not repeat.
    pub has_fixed_date: bool,
    /// For `lorraine exec`: the host's folder that the program starts in. That and the mounted
    /// folders are really written, unless the date is fixed.
    pub command_folder: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MachineOptions {
    pub model: Option<Model>,
    pub processor: Option<Processor>,
    pub cpu_clock: Option<Kilohertz>,
    pub fpu: Option<FpuModel>,
    pub chipset: Option<Chipset>,
    pub chip_ram: Option<Bytes>,
    pub slow_ram: Option<Bytes>,
    pub fast_ram: Option<Bytes>,
    pub video: Option<Video>,
    pub cd32_pad: bool,
    pub stepping: Option<Stepping>,
}

/// Which program is started, and how.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProgramOptions {
    /// Its path or name among the files.
    pub name: Option<String>,
    pub start: Option<Start>,
    pub tool_types: Vec<String>,
    pub arguments: Vec<String>,
}

/// When a run ends by itself: at the earlier of the two, counted from power-on or from the state
/// that it starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limit {
    pub seconds: Option<Seconds>,
    pub frames: Option<u64>,
}

/// What a run gives out. The path `-` is standard output.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OutputOptions {
    pub screenshot: Option<PathBuf>,
    pub audio: Option<PathBuf>,
    pub serial: Option<PathBuf>,
    pub printer: Option<PathBuf>,
    pub animation: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub records_exactly: bool,
    pub state: Option<PathBuf>,
    pub digest: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DebugOptions {
    pub check: bool,
    pub gdb: Option<u16>,
    pub symbols: Option<PathBuf>,
    pub trace: Vec<TraceKind>,
    pub trace_file: Option<PathBuf>,
    pub profile: Option<PathBuf>,
    pub coverage: Option<PathBuf>,
    pub dma_picture: Option<PathBuf>,
    pub frames: Option<RangeInclusive<u64>>,
}

/// The models that Lorraine emulates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// 68000, OCS, 512K of chip and 512K of slow RAM.
    A500,
    /// 68000, ECS, 1M of chip RAM.
    A500Plus,
    /// The same with Gayle.
    A600,
    /// 68EC020, AGA, 2M of chip RAM.
    A1200,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RomChoice {
    BuiltIn,
    /// The best build that is installed.
    Aros,
    File(PathBuf),
    /// The built-in ROM as a state has it.
    FromState(Vec<u8>),
}

/// Where a shell command's standard streams lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Console {
    Host,
    Window,
}

/// A host folder, an archive or a disk, to be a volume.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mount {
    /// The volume's name.
    pub name: String,
    /// Its files.
    pub path: PathBuf,
}

/// What becomes of the Amiga's writes to its disks and drawers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saving {
    /// They last until the run ends, and earlier saves are not read.
    Off,
    /// They go to a copy in the saves folder, which the next run starts from.
    Copy,
    /// They go to the image itself.
    WriteThrough,
}

/// What can be traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceKind {
    Instructions,
    Registers,
    Blits,
    Interrupts,
    Opens,
    Calls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kilohertz(pub u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seconds(pub f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DriveCount(pub u8);

/// 0 is `df0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DriveNumber(pub usize);

impl Options {
    /// Refuses options that do not go together.
    pub fn check(&self) -> Result<(), Error> {
        let savings = [
            (self.keep_saves, "--keep-saves"),
            (self.no_saves, "--no-saves"),
            (self.write_through, "--write-through"),
        ];
        let savings =
            Vec::from_iter(savings.into_iter().filter_map(|(is, name)| is.then_some(name)));
        let needs = |option, other| Error::usage(format!("{option} needs {other}"), "Give both.");
        match (&savings[..], &self.debug) {
            ([one, other, ..], _) => {
                Err(Error::usage(format!("{one} cannot be used with {other}"), "Give only one."))
            }
            _ if self.cable.is_some() && self.outputs.record.is_some() => {
                Err(Error::usage("a script cannot repeat what comes by --cable", "Give only one."))
            }
            _ if self.outputs.records_exactly && self.outputs.record.is_none() => {
                Err(needs("--record-exactly", "--record"))
            }
            (_, DebugOptions { trace_file: Some(_), trace, .. }) if trace.is_empty() => {
                Err(needs("--trace-file", "--trace"))
            }
            _ => Ok(()),
        }
    }

    /// Whether a script plays the run or is recorded, so that it must be the same on any computer.
    pub fn is_scripted(&self) -> bool {
        self.is_test || self.script.is_some() || self.outputs.record.is_some()
    }

    /// Whether it must be the same each time, and so has a fixed date and no saves.
    pub fn must_repeat(&self) -> bool {
        self.headless || self.is_scripted()
    }

    /// Whether the battery clock starts at [`FIXED_DATE`], rather than at the host's local time.
    pub fn is_date_fixed(&self) -> bool {
        self.has_fixed_date || self.must_repeat() && self.command_folder.is_none()
    }

    /// Whether a test or a debugger runs it, so that a crash is a result.
    pub fn looks_for_faults(&self) -> bool {
        self.is_test || self.debug.gdb.is_some() || self.debug.check
    }

    pub fn saving(&self) -> Saving {
        if self.write_through {
            Saving::WriteThrough
        } else if self.keep_saves || !(self.must_repeat() || self.no_saves) {
            Saving::Copy
        } else {
            Saving::Off
        }
    }

    /// Whether a shell command's standard streams are the run's, rather than an Amiga window.
    pub fn has_host_console(&self) -> bool {
        let usual = self.headless || self.is_test || self.script.is_some();
        self.console.map_or(usual, |console| console == Console::Host)
    }

    /// The files, and then the disks that were given a drive.
    pub fn all_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain(self.drives.iter().flatten())
    }

    /// The file that the run is known by.
    pub fn main_file(&self) -> Option<&Path> {
        let rom = self.rom.as_ref().and_then(|rom| match rom {
            RomChoice::File(path) => Some(path),
            _ => None,
        });
        self.drives[0].iter().chain(&self.files).chain(rom).next().map(PathBuf::as_path)
    }
}
