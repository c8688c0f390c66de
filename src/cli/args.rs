//! The commands and their options. The comments here are the text of `--help`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use crate::launch::Model;
use crate::launch::aros::{PINNED_URL, Source};
use crate::machine::Stepping;
use crate::time::Video;

const EXAMPLES: &str = "\
Examples:
  lorraine rom install
  lorraine Game.adf
  lorraine Disk1.adf Disk2.adf --model a500 --rom kick13.rom
  lorraine Demo.zip --headless --seconds 30 --screenshot demo.png --audio demo.wav";

/// A cycle-accurate Amiga emulator
#[derive(Parser)]
#[command(name = "lorraine", version, args_conflicts_with_subcommands = true)]
#[command(after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run disks or a ROM; the word `run` can be left out
    Run(Box<RunArgs>),
    /// Say what a file is, what it holds and how it would be run
    Info {
        /// A disk image, an archive or a ROM
        file: PathBuf,
        /// Answer in JSON
        #[arg(long)]
        json: bool,
    },
    /// Install or list ROMs
    #[command(subcommand)]
    Rom(RomCommand),
    /// Print the folder that holds a file's saves
    Saves {
        /// A disk image or an archive
        file: PathBuf,
    },
}

#[derive(Subcommand)]
pub enum RomCommand {
    /// Install the free AROS ROM
    Install {
        /// `apt`, `url`, a file or folder, or the address of a mirror [default: apt where it
        /// exists, else url]
        #[arg(long, value_name = "SOURCE")]
        #[arg(value_parser = clap::builder::PathBufValueParser::new().map(source))]
        from: Option<Source>,
    },
    /// List the ROMs found, and mark the one that is used
    List,
}

#[derive(Args)]
#[command(args_override_self = true)]
pub struct RunArgs {
    /// Disk images (ADF, plain or in gzip or ZIP), or a ROM. Disks fill the drives, then the swap
    /// list
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// A model with just its own memory: a500 [default: an A500 with enough memory for the ROM]
    #[arg(long, value_parser = model, help_heading = "Machine")]
    pub model: Option<Model>,
    /// The processor: 68000
    #[arg(long, value_parser = cpu, help_heading = "Machine")]
    cpu: Option<String>,
    /// The custom chips: ocs
    #[arg(long, value_parser = chipset, help_heading = "Machine")]
    chipset: Option<String>,
    /// The television standard
    #[arg(long, default_value = "pal", ignore_case = true, help_heading = "Machine")]
    #[arg(value_parser = either([("pal", Video::Pal), ("ntsc", Video::Ntsc)]))]
    pub video: Video,
    /// Chip RAM: 512K or 1M
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Machine")]
    pub chip: Option<u32>,
    /// Slow RAM: 0 to 1792K, in steps of 256K
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Machine")]
    pub slow: Option<u32>,
    /// Fast RAM: 0, 512K, 1M, 2M, 4M or 8M
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Machine")]
    pub fast: Option<u32>,
    /// The ROM image [default: the best that `lorraine rom list` finds]
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    pub rom: Option<PathBuf>,
    /// The ROM image at $E00000
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    pub ext_rom: Option<PathBuf>,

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
    /// Start from the saved copies of the disks, and keep writes there [default in the window]
    #[arg(long, group = "saving", help_heading = "Disks")]
    pub keep_saves: bool,
    /// Start from the originals, and keep no writes [default when headless]
    #[arg(long, group = "saving", help_heading = "Disks")]
    pub no_saves: bool,
    /// Write to the given images themselves
    #[arg(long, group = "saving", help_heading = "Disks")]
    pub write_through: bool,

    /// No window, sound device or pacing; a fixed date; no files but those asked for
    #[arg(long, help_heading = "Running")]
    pub headless: bool,
    /// Stop after this much emulated time
    #[arg(long, value_name = "S", value_parser = seconds, help_heading = "Running")]
    #[arg(allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Stop after this many frames
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "Running")]
    pub frames: Option<u64>,
    /// How the chips are moved through time; the results are identical
    #[arg(long, default_value = "fast", ignore_case = true, help_heading = "Running")]
    #[arg(value_parser = either([("fast", Stepping::Fast), ("reference", Stepping::Reference)]))]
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
    /// Print a hash of every frame and sample, memory and the clock to standard error
    #[arg(long, help_heading = "Output")]
    pub digest: bool,
}

/// A choice between two named values.
fn either<T: Copy + Send + Sync + 'static>(
    [first, second]: [(&'static str, T); 2],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new([first.0, second.0])
        .map(move |word| if word.eq_ignore_ascii_case(first.0) { first.1 } else { second.1 })
}

/// Accepts the one kind of a part that is emulated, and tells real `others` from slips.
fn only(word: &str, emulated: &str, others: &[&str]) -> Result<String, String> {
    let word = word.to_ascii_lowercase();
    if word == emulated {
        Ok(word)
    } else if others.contains(&word.as_str()) {
        Err(format!("Lorraine does not emulate that yet. Use {emulated}, or leave the option out."))
    } else {
        Err(format!("Lorraine does not know that name. Use {emulated}, or leave the option out."))
    }
}

fn model(word: &str) -> Result<Model, String> {
    only(word, "a500", &["a500plus", "a600", "a1200"]).map(|_| Model::A500)
}

fn cpu(word: &str) -> Result<String, String> {
    only(word, "68000", &["68010", "68ec020", "68020"])
}

fn chipset(word: &str) -> Result<String, String> {
    only(word, "ocs", &["ecs", "aga"])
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

fn source(word: PathBuf) -> Source {
    match word.to_str() {
        Some("apt") => Source::Apt,
        Some("url") => Source::Url(PINNED_URL.into()),
        Some(url) if url.starts_with("https://") || url.starts_with("http://") => {
            Source::Url(url.into())
        }
        _ => Source::File(word),
    }
}
