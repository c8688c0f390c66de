//! Saying why a program did not start.
//!
//! A program that lacks something usually quits without a word. But healthy ones too try for
//! things that they can do without, so a failure is told only when it may have mattered.

use std::fmt;

use super::programs::file_part;
use crate::media::tree::{fold, printable};

/// Something that a program keeps running without is told after so many seconds.
const PATIENCE: f64 = 3.0;
/// A program from Workbench has no return code, but one that ends so soon has given up.
const SHORT_RUN: f64 = 10.0;
const MOST_TROUBLES: usize = 50;
/// Of the files that were not found, only the last are likely to be the cause.
const MOST_FILES_TOLD: usize = 3;

/// Something that the program asked for in vain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// A library, and the least version.
    Library(String, u32),
    Device(String),
    Font(String),
    Volume(String),
    File(String),
    /// The `DisplayID` of a screen that did not open.
    ScreenMode(u32),
    Memory {
        bytes: u32,
        is_chip: bool,
    },
    /// The bytes that it takes to load the program.
    TooLarge {
        all: u64,
        chip: u64,
    },
    /// The error with which the program was not loaded.
    Unloadable(u32),
}

impl Trouble {
    /// What it means that a file was not found, unless the system only searched for it.
    pub fn of_missing(path: &str) -> Option<Self> {
        let folded = fold(path);
        let is_searched =
            [".LIBRARY", ".DEVICE", ".INFO", ".CATALOG"].iter().any(|end| folded.ends_with(end));
        if folded.ends_with(".FONT") {
            let name = file_part(path);
            (!crate::kit::has_font(name)).then(|| Self::Font(name.into()))
        } else {
            (!is_searched && !folded.starts_with("ENV:") && !folded.contains("ENV-ARCHIVE/"))
                .then(|| Self::File(path.into()))
        }
    }

    /// Whether programs commonly carry on without it.
    fn is_everyday(&self) -> bool {
        matches!(self, Self::File(_) | Self::ScreenMode(_) | Self::Memory { .. })
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const WORKBENCH: &str =
            "beside the program, or name a Workbench that has it with --workbench.";
        match self {
            Self::Library(name, version) => {
                write!(f, "could not open {}", printable(name))?;
                if *version != 0 {
                    write!(f, " of version {version} or later")?;
                }
                write!(f, "\n  Put it in a drawer `libs` {WORKBENCH}")
            }
            Self::Device(name) => write!(
                f,
                "could not open {}\n  Put it in a drawer `devs` {WORKBENCH}",
                printable(name)
            ),
            Self::Font(name) => write!(
                f,
                "could not find {}\n  Put it in a drawer `fonts` {WORKBENCH}",
                printable(name)
            ),
            Self::Volume(name) => {
                write!(
                    f,
                    "asked for a volume {0}:\n  Give it a folder with --mount \"{0}=FOLDER\".",
                    printable(name)
                )
            }
            Self::File(path) => write!(
                f,
                "could not find {}\n  Give the whole drawer or archive that it came in.",
                printable(path)
            ),
            Self::ScreenMode(mode) => write!(
                f,
                "could not open a screen in mode {mode:#x}\n  Choose another with its tool types \
                 (`lorraine info` lists them), or try --model a1200."
            ),
            Self::Memory { bytes, is_chip } => {
                let (kind, option) =
                    if *is_chip { ("chip RAM", "--chip") } else { ("memory", "--fast") };
                write!(
                    f,
                    "could not get {} KiB of {kind}\n  Give the Amiga more with {option}.",
                    bytes.div_ceil(1024)
                )
            }
            Self::TooLarge { all, chip } => write!(
                f,
                "needs {} KiB of memory to load, {} KiB of it chip RAM, and there is not enough\n  \
                 Give the Amiga more with --fast or --chip.",
                all.div_ceil(1024),
                chip.div_ceil(1024)
            ),
            Self::Unloadable(error) => write!(
                f,
                "was not loaded: AmigaDOS gave error {error}\n  Check that it may be read."
            ),
        }
    }
}

/// The troubles of one program.
pub struct Troubles {
    program: String,
    started_at: f64,
    /// Each with its time, until it has been told.
    noted: Vec<(Trouble, Option<f64>)>,
}

impl Troubles {
    pub fn new(program: &str) -> Self {
        Self { program: program.into(), started_at: 0.0, noted: Vec::new() }
    }

    pub fn start(&mut self, seconds: f64) {
        self.started_at = seconds;
        self.noted.clear();
    }

    pub fn note(&mut self, trouble: Trouble, seconds: f64) {
        // A program that is refused memory often asks for less, and less again.
        let is_memory = |trouble: &Trouble| matches!(trouble, Trouble::Memory { .. });
        self.noted.retain(|(old, _)| !(is_memory(old) && is_memory(&trouble)));
        if self.noted.len() == MOST_TROUBLES {
            let oldest = self.noted.iter().position(|(old, _)| old.is_everyday());
            oldest.into_iter().for_each(|index| _ = self.noted.remove(index));
        }
        if self.noted.len() < MOST_TROUBLES && self.noted.iter().all(|(old, _)| *old != trouble) {
            self.noted.push((trouble, Some(seconds)));
        }
    }

    /// Tells why the program never ran.
    pub fn refuse(&self, trouble: Trouble) {
        log::error!("{} {trouble}", self.program);
    }

    /// Tells what a running program has lacked for a while.
    pub fn tell_lasting(&mut self, seconds: f64) {
        self.tell_those(|trouble, at| !trouble.is_everyday() && at + PATIENCE <= seconds);
    }

    /// Tells what may have ended the program, given the last that it printed to the host.
    pub fn tell_at_exit(
        &mut self,
        has_failed: bool,
        is_from_workbench: bool,
        last_words: &str,
        seconds: f64,
    ) {
        let is_early = seconds < self.started_at + SHORT_RUN;
        if has_failed || is_from_workbench && is_early {
            return self.tell(true);
        }
        // Old programs give up with a return code of 0, too: at once, or after saying why.
        self.tell_those(|trouble, at| match trouble {
            Trouble::Library(name, _) | Trouble::Device(name) if last_words.contains(name) => true,
            _ => last_words.is_empty() && is_early && !trouble.is_everyday() && seconds < at + 0.5,
        });
    }

    /// Tells what has not been told. If the program has failed, that includes everyday things.
    pub fn tell(&mut self, has_failed: bool) {
        let is_file = |trouble: &Trouble| matches!(trouble, Trouble::File(_));
        let mut files = self.noted.iter().filter(|(trouble, _)| is_file(trouble)).count();
        self.tell_those(|trouble, _| {
            files -= usize::from(is_file(trouble));
            match trouble {
                Trouble::File(_) => has_failed && files < MOST_FILES_TOLD,
                Trouble::ScreenMode(_) => has_failed,
                _ => true,
            }
        });
    }

    fn tell_those(&mut self, mut is_due: impl FnMut(&Trouble, f64) -> bool) {
        for (trouble, at) in &mut self.noted {
            if at.take_if(|at| is_due(trouble, *at)).is_some() {
                log::warn!("{} {trouble}", self.program);
            }
        }
    }
}
