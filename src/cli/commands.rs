//! The commands. The comments here are the text of `--help`.

use std::path::PathBuf;

use clap::builder::TypedValueParser;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use super::aros::{PINNED_URL, Source};
use super::exec::ExecArgs;
use super::run_args::RunArgs;
use super::test::TestArgs;

const EXAMPLES: &str = "\
Examples:
  lorraine
  lorraine Game.lha
  lorraine Game.adf
  lorraine ./unit-test --headless --seconds 60 -- VERBOSE
  lorraine Disk1.adf Disk2.adf --model a500 --rom kick13.rom
  lorraine Demo.zip --headless --seconds 30 --screenshot demo.png --audio demo.wav
  lorraine Game.adf --headless --seconds 60 --save-state title.state
  lorraine --load-state title.state --full-screen
  lorraine test tests --report report
  lorraine exec vasmm68k_mot -Fhunkexe -o hello hello.s
  lorraine hello --headless --check
  lorraine completions bash > ~/.local/share/bash-completion/completions/lorraine";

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
    /// Run a program, disks or a ROM; the word `run` can be left out
    #[command(after_help = EXAMPLES)]
    Run(Box<RunArgs>),
    /// Run the *.amitest scripts in some folders
    Test(TestArgs),
    /// Run an Amiga command as a command of this computer, in the current folder
    #[command(after_help = super::exec::STATUSES)]
    Exec(ExecArgs),
    /// Be controlled by JSON-RPC on standard input and output
    Serve,
    /// Write an ELF file for the 68000 as an Amiga executable
    Elf2hunk {
        /// The linker's output, with --emit-relocs
        elf: PathBuf,
        /// The executable to write
        executable: PathBuf,
    },
    /// Say what a file is, what it holds and how it would be run
    Info {
        /// A program, an icon, a drawer, an archive, a disk image or a ROM
        file: PathBuf,
        /// The title, in a file that holds several
        #[arg(long, value_name = "PATH")]
        program: Option<String>,
        /// Answer in JSON
        #[arg(long)]
        json: bool,
    },
    /// List, install or export ROMs
    #[command(subcommand)]
    Rom(RomCommand),
    /// Add, list or remove third parties' libraries, fonts and commands, such as MUI and WHDLoad
    #[command(subcommand)]
    Extras(ExtrasCommand),
    /// Print the folder that holds a file's saves
    Saves {
        /// A program, a drawer, an archive or a disk image
        file: PathBuf,
        /// The title, in a file that holds several
        #[arg(long, value_name = "PATH")]
        program: Option<String>,
    },
    /// Print where the file of settings is, and check it; a missing one is made
    Settings,
    /// Print a shell's completions
    Completions { shell: Shell },
    /// Print the man page
    Man,
}

pub fn completions(shell: Shell) -> String {
    let mut text = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "lorraine", &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

pub fn man_page() -> String {
    let mut text = Vec::new();
    // Writing to memory cannot fail.
    let _ = clap_mangen::Man::new(Cli::command()).render(&mut text);
    String::from_utf8_lossy(&text).into_owned()
}

#[derive(Subcommand)]
pub enum RomCommand {
    /// Install the free AROS ROM, for --rom aros
    Install {
        /// `apt`, `url`, a file or folder, or the address of a mirror [default: url, and apt
        /// if that fails]
        #[arg(long, value_name = "SOURCE")]
        #[arg(value_parser = clap::builder::PathBufValueParser::new().map(source))]
        from: Option<Source>,
    },
    /// List the ROMs, and say when each is used
    List,
    /// Write the built-in ROM to a file, for another emulator or a real Amiga
    Export {
        /// A file that does not exist yet
        file: PathBuf,
    },
}

#[derive(Subcommand)]
pub enum ExtrasCommand {
    /// Make what is in an archive available to every program
    Add {
        /// The archive, as its authors publish it
        file: PathBuf,
    },
    /// List the extras
    List,
    /// Remove an extra
    Remove {
        /// Its name in the list
        name: String,
    },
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
