//! The options of a run, as the command line, scripts and the library take them. The comments on
//! the fields are the text of `--help`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::debugging::DebugArgs;
use super::hardware::{Hardware, Model};
use super::job::Wishes;
use super::system::Mount;
use super::{CommandLine, Limit, OutputPaths, Request, Saving, Start};
use crate::machine::{Chipset, Processor, Stepping};
use crate::media::built_in_rom::Look;
use crate::time::Video;

/// What the battery clock shows when a run that must repeat starts: midnight on 1 January 1993.
pub const FIXED_DATE: i64 = 725_846_400;

#[derive(Args)]
#[command(args_override_self = true)]
pub struct RunArgs {
    /// A program, its icon, its drawer, its archive (LHA, LZX, ZIP or 7z), a hard-disk file or a CD
    /// image; disks (ADF, ADZ, DMS, IPF, SCP, HFE or an M3U list); a ROM. Disks fill the drives, then
    /// the swap list
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Arguments for the Amiga program
    #[arg(value_name = "ARGUMENT", last = true)]
    pub arguments: Vec<String>,

    /// A model with just its own memory [default: a machine that suits the file and the ROM]
    #[arg(long, ignore_case = true, help_heading = "Machine", value_parser = one_of([
        ("a500", Model::A500), ("a500plus", Model::A500Plus), ("a600", Model::A600), ("a1200", Model::A1200),
    ]))]
    pub model: Option<Model>,
    /// The processor
    #[arg(long, ignore_case = true, help_heading = "Machine", value_parser = one_of([
        ("68000", Processor::M68000), ("68010", Processor::M68010),
        ("68ec020", Processor::M68ec020), ("68020", Processor::M68020),
    ]))]
    cpu: Option<Processor>,
    /// The processor's clock; the chips keep theirs
    #[arg(long, value_name = "MHZ", value_parser = kilohertz, help_heading = "Machine")]
    cpu_mhz: Option<u32>,
    /// The custom chips
    #[arg(long, ignore_case = true, help_heading = "Machine", value_parser = one_of([
        ("ocs", Chipset::Ocs), ("ecs", Chipset::Ecs), ("aga", Chipset::Aga),
    ]))]
    chipset: Option<Chipset>,
    /// The television standard [default: pal, unless the file's name says NTSC]
    #[arg(long, ignore_case = true, help_heading = "Machine")]
    #[arg(value_parser = one_of([("pal", Video::Pal), ("ntsc", Video::Ntsc)]))]
    pub video: Option<Video>,
    /// Chip RAM: 512K, 1M or 2M
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Machine")]
    pub chip: Option<u32>,
    /// Slow RAM: 0 to 1792K, in steps of 256K
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Machine")]
    pub slow: Option<u32>,
    /// Fast RAM: 0, 512K, 1M, 2M, 4M or 8M
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Machine")]
    pub fast: Option<u32>,
    /// A ROM image, `lorraine` for the built-in ROM, or `aros` [default: the built-in ROM; for a
    /// boot disk without a script, your own Kickstart if there is one]
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    pub rom: Option<PathBuf>,
    /// The ROM image at $E00000
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    pub ext_rom: Option<PathBuf>,
    /// The colours and borders of the built-in ROM [default: by the program's age]
    #[arg(long, help_heading = "Machine")]
    #[arg(value_parser = one_of([("1.3", Look::Kickstart1_3), ("3.1", Look::Kickstart3_1)]))]
    pub look: Option<Look>,
    /// Whether the caller plays it as a script would.
    #[arg(skip)]
    pub is_scripted: bool,

    /// The disk in the internal drive
    #[arg(long, value_name = "FILE", help_heading = "Disks")]
    pub df0: Option<PathBuf>,
    /// The disk in the first external drive
    #[arg(long, value_name = "FILE", help_heading = "Disks")]
    pub df1: Option<PathBuf>,
    /// The disk in the second external drive
    #[arg(long, value_name = "FILE", help_heading = "Disks")]
    pub df2: Option<PathBuf>,
    /// The disk in the third external drive
    #[arg(long, value_name = "FILE", help_heading = "Disks")]
    pub df3: Option<PathBuf>,
    /// Write-protect the disk that starts in this drive
    #[arg(long, value_name = "DRIVE", ignore_case = true, help_heading = "Disks")]
    #[arg(value_parser = one_of([("df0", 0_usize), ("df1", 1), ("df2", 2), ("df3", 3)]))]
    pub protect: Vec<usize>,
    /// Add a blank, formatted disk with this name, which is kept with the saves
    #[arg(long, value_name = "NAME", help_heading = "Disks")]
    pub save_disk: Vec<String>,
    /// Start from the earlier saves, and keep writes there [default in the window]
    #[arg(long, group = "saving", help_heading = "Disks")]
    pub keep_saves: bool,
    /// Start from the originals, and keep no writes [default when headless]
    #[arg(long, group = "saving", help_heading = "Disks")]
    pub no_saves: bool,
    /// Write to the given images and folders themselves
    #[arg(long, group = "saving", help_heading = "Disks")]
    pub write_through: bool,

    /// Which program in a drawer, an archive or a disk [default: the main one]
    #[arg(long, value_name = "PATH", help_heading = "Programs")]
    pub program: Option<String>,
    /// How the program starts [default: workbench if it has an icon and no arguments]
    #[arg(long, ignore_case = true, help_heading = "Programs")]
    #[arg(value_parser = one_of([("shell", Start::Shell), ("workbench", Start::Workbench)]))]
    pub start: Option<Start>,
    /// A tool type for the program's icon, in place of any of that name
    #[arg(long, value_name = "K[=V]", help_heading = "Programs")]
    pub tooltype: Vec<String>,
    /// A folder, an archive or a disk's files as the volume NAME:
    #[arg(long, value_name = "NAME=DIR", value_parser = mount, help_heading = "Programs")]
    pub mount: Vec<Mount>,
    /// Where a program that starts from the shell reads and writes [default: host when headless
    /// or with --script, else window]
    #[arg(long, ignore_case = true, help_heading = "Programs")]
    #[arg(value_parser = one_of([("host", true), ("window", false)]))]
    console: Option<bool>,
    /// A Workbench of your own, for the libraries, fonts and commands that a program lacks
    #[arg(long, value_name = "DISK|DIR", help_heading = "Programs")]
    pub workbench: Option<PathBuf>,
    /// Use only this extra, and any others so named [default: all; in a script, none]
    #[arg(long, value_name = "NAME", help_heading = "Programs")]
    pub extra: Vec<String>,
    /// Emulate the boot, and neither read nor write the cache of boots and machines
    #[arg(long, help_heading = "Programs")]
    pub no_boot_cache: bool,

    /// No window, sound device or pacing; a fixed date; no saves are read or changed
    #[arg(long, help_heading = "Running")]
    pub headless: bool,
    /// Fill the screen; F11 goes back to a window
    #[arg(long, help_heading = "Running")]
    pub full_screen: bool,
    /// Neither read nor write the file of settings
    #[arg(long, help_heading = "Running")]
    pub no_settings: bool,
    /// Stop after this much emulated time
    #[arg(long, value_name = "S", value_parser = seconds, help_heading = "Running")]
    #[arg(allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Stop after this many frames
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "Running")]
    pub frames: Option<u64>,
    /// Play a script; its `run` step gives the options that are not given here
    #[arg(long, value_name = "FILE", help_heading = "Running")]
    pub script: Option<PathBuf>,
    /// Start from a save state, which brings its machine and its disks; --seconds and --frames
    /// then count from there
    #[arg(long, value_name = "FILE", help_heading = "Running")]
    pub load_state: Option<PathBuf>,
    /// How the chips are moved through time; the results are identical
    #[arg(long, default_value = "fast", ignore_case = true, help_heading = "Running")]
    #[arg(value_parser = one_of([("fast", Stepping::Fast), ("reference", Stepping::Reference)]))]
    pub stepping: Stepping,

    /// Write the last whole frame as a PNG; `-` is standard output
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub screenshot: Option<PathBuf>,
    /// Write the sound as a WAV; `-` is standard output
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub audio: Option<PathBuf>,
    /// Write the bytes sent to the serial port; `-` is standard output
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub serial: Option<PathBuf>,
    /// Write printed text, and printed pictures beside it; `-` is standard output
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub printer: Option<PathBuf>,
    /// Write the run as an animated PNG, or as a GIF if the name ends in .gif
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub animation: Option<PathBuf>,
    /// Write the inputs of the run as a script that repeats it
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub record: Option<PathBuf>,
    /// Write a save state on stopping; `-` is standard output
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub save_state: Option<PathBuf>,
    /// Print a hash of every frame and sample, memory and the clock to standard error
    #[arg(long, help_heading = "Output")]
    pub digest: bool,

    #[command(flatten)]
    debug: DebugArgs,

    /// The same options as words, where they were parsed through those.
    #[arg(skip)]
    pub line: CommandLine,
    /// How many drives a script needs.
    #[arg(skip)]
    pub least_drives: u8,
}

impl RunArgs {
    /// Whether the run must be the same each time, and so has a fixed date and no saves.
    pub fn must_repeat(&self) -> bool {
        self.headless || self.script.is_some() || self.record.is_some()
    }

    /// What to run, with this date on the battery clock.
    pub fn request(&self, date: i64) -> Request {
        let saving = if self.write_through {
            Saving::WriteThrough
        } else if self.keep_saves || !(self.must_repeat() || self.no_saves) {
            Saving::Copy
        } else {
            Saving::Off
        };
        Request {
            files: self.files.clone(),
            drives: [&self.df0, &self.df1, &self.df2, &self.df3].map(Clone::clone),
            protected: self.protect.clone(),
            save_disks: self.save_disk.clone(),
            least_drives: self.least_drives,
            rom: self.rom.clone(),
            extended_rom: self.ext_rom.clone(),
            carried_rom: None,
            look: self.look,
            is_scripted: self.is_scripted || self.script.is_some() || self.record.is_some(),
            looks_for_faults: self.is_scripted || self.debug.gdb.is_some(),
            hardware: Hardware {
                model: self.model,
                processor: self.cpu,
                cpu_khz: self.cpu_mhz,
                chipset: self.chipset,
                chip_ram: self.chip,
                slow_ram: self.slow,
                fast_ram: self.fast,
                video: self.video,
                stepping: self.stepping,
            },
            date,
            saving,
            wishes: Wishes {
                program: self.program.clone(),
                start: self.start,
                tool_types: self.tooltype.clone(),
                arguments: self.arguments.clone(),
            },
            mounts: self.mount.clone(),
            extras: self.extra.clone(),
            workbench: self.workbench.clone(),
            host_console: self.console.unwrap_or(self.headless || self.script.is_some()),
            no_boot_cache: self.no_boot_cache,
            state: self.load_state.clone(),
        }
    }

    /// When to stop.
    pub fn limit(&self) -> Limit {
        Limit { seconds: self.seconds, frames: self.frames }
    }

    /// The files to write.
    pub fn outputs(&self) -> OutputPaths {
        OutputPaths {
            screenshot: self.screenshot.clone(),
            audio: self.audio.clone(),
            serial: self.serial.clone(),
            printer: self.printer.clone(),
            animation: self.animation.clone(),
            record: self.record.clone(),
            state: self.save_state.clone(),
            debug: self.debug.clone(),
            line: self.line.clone(),
        }
    }
}

/// A choice between named values.
fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(move |word| {
        let choice = choices.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
        choice.map(|(_, value)| value).ok_or("not one of the choices")
    })
}

fn kilohertz(megahertz: &str) -> Result<u32, &'static str> {
    let megahertz = megahertz.parse::<f64>().map_err(|_| "Give a number, such as 28 or 50.")?;
    Ok((megahertz * 1000.0).round() as u32)
}

fn mount(word: &str) -> Result<Mount, &'static str> {
    let (name, path) =
        word.split_once('=').ok_or("Give a name and a folder, as in Data=./data.")?;
    Ok(Mount { name: name.trim_end_matches(':').into(), path: path.into() })
}

fn size(word: &str) -> Result<u32, &'static str> {
    let word = word.to_ascii_uppercase();
    let (number, unit) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
    let bytes = match (number.parse::<f64>(), unit) {
        (Ok(count), "K" | "KB" | "KIB") => count * 1024.0,
        (Ok(count), "M" | "MB" | "MIB") => count * 1024.0 * 1024.0,
        (Ok(0.0), "") => 0.0,
        _ => f64::NAN,
    };
    if bytes >= 0.0 && bytes.fract() == 0.0 {
        Ok(bytes as u32)
    } else {
        Err("Give a size such as 0, 512K or 2M.")
    }
}

fn seconds(word: &str) -> Result<f64, &'static str> {
    let seconds = word.parse().ok().filter(|seconds| (0.0..1e9).contains(seconds));
    seconds.ok_or("Give a number of seconds, such as 30 or 0.5.")
}
