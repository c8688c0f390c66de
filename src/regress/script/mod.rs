//! Scripts, read and checked. `docs/testing.md` describes the language.

mod steps;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;
use std::path::{Path, PathBuf};

use self::words::Words;
pub use self::words::unknown;
use super::compare::{Rectangle, Rules};
use super::failure::printable;
use crate::input::{Button, Key, Port};
use crate::launch::{Action, CommandLine, Error, Switches};

/// After so many faults a file is probably not a script.
const MOST_FAULTS: usize = 10;

/// An emulated time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Span {
    Seconds(f64),
    Frames(u64),
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Seconds(seconds) => write!(f, "{seconds} s"),
            Self::Frames(frames) => write!(f, "{frames} frames"),
        }
    }
}

/// A text on the screen, or in a part of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// Whether it may be a part of a longer word or number.
    pub is_part: bool,
    pub within: Option<Rectangle>,
}

impl Step {
    /// Whether it can pass only once the program has run.
    pub fn sees_the_program(&self) -> bool {
        match self {
            Self::WaitFor(event) => !matches!(event, Event::Still(..)),
            Self::Expect(expectation) => !matches!(expectation, Expectation::AllSent(..)),
            Self::Menu(_) | Self::Click(_, _, Some(Place::Label(_))) => true,
            _ => false,
        }
    }
}

/// Where the pointer is to go.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    At([i32; 2]),
    Label(Label),
}

/// What the Amiga sends bytes down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stream {
    Serial,
    /// The standard output of a program that was started from the shell.
    Output,
}

/// Something that can be waited for.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Text(Label),
    NoText(Label),
    Still(Span, Rules),
    Screen(PathBuf, Rules),
    /// A picture that may not be stored, by its checksum.
    Checksum(u32, Rules),
    Sent(Stream, Vec<u8>),
    Sound,
    /// The end of the program, with this return code if one is given.
    Exit(Option<i32>),
}

/// What a file must hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Content {
    pub size: Option<usize>,
    pub parts: Vec<Vec<u8>>,
    pub reference: Option<PathBuf>,
}

/// Something that must be so.
#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    Screen(PathBuf, Rules),
    Sent(Stream, Vec<u8>),
    /// All that was sent is a file's content.
    AllSent(Stream, PathBuf),
    /// A file of the Amiga, by its path there.
    File(String, Content),
    NoFile(String),
    /// The sound so far, or of the time to come.
    Audio {
        reference: PathBuf,
        next: Option<Span>,
        levels: u32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Sets the time-out of the steps that follow.
    Timeout(Span),
    Wait(Span),
    WaitFor(Event),
    Expect(Expectation),
    Move(Place),
    /// So many clicks, at a place or where the pointer is.
    Click(Button, u8, Option<Place>),
    Drag(Place, Place),
    Menu(Vec<String>),
    /// Chords, one after the other, each held so long.
    Keys(Vec<Vec<Key>>, Option<Span>),
    Joystick(Port, Switches, Option<Span>),
    Act(Vec<Action>),
    Screenshot(PathBuf),
}

/// A step with its place in the script.
#[derive(Debug)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub step: Step,
    pub timeout: Option<Span>,
}

#[derive(Debug)]
pub struct Script {
    pub path: PathBuf,
    /// The `run` step: its line's number and text, and its options.
    pub options: Option<(usize, String, CommandLine)>,
    pub lines: Vec<Line>,
}

/// Room for a recording of a day's play.
const LARGEST: usize = 16 << 20;

fn faulty(faults: &[String]) -> Error {
    Error::new(printable(&faults.join("\n")), "The steps are described in docs/testing.md.")
}

/// A file's text. Windows' Notepad and PowerShell may have made it UTF-16.
fn decode(bytes: &[u8], path: &Path) -> Result<String, Error> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(rest.as_chunks().0.iter().map(|pair| unit(*pair))))
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => Ok(wide(rest, u16::from_le_bytes)),
        [0xFE, 0xFF, rest @ ..] => Ok(wide(rest, u16::from_be_bytes)),
        _ => str::from_utf8(bytes).map(String::from).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
            let cause = format_args!("{}:{line}: this is not UTF-8 text", path.display());
            Error::new(cause, "Check that it is a script, and save it as UTF-8.")
        }),
    }
}

impl Script {
    pub fn load(path: &Path) -> Result<Self, Error> {
        let bytes = crate::launch::read(path)?;
        if bytes.len() > LARGEST {
            let cause =
                format!("it is larger than the limit of {} MiB for a script", LARGEST >> 20);
            return Err(Error::about(path, cause, "Split it into several."));
        }
        Self::parse(&decode(&bytes, path)?, path)
    }

    /// Reads the text of the script at `path`. The error lists every line that is wrong.
    pub fn parse(text: &str, path: &Path) -> Result<Self, Error> {
        let mut script = Self { path: path.into(), options: None, lines: Vec::new() };
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let fault = |(number, line): (usize, &str)| {
            let fault = script.add(number, line.trim()).err()?;
            Some(format!("{}:{number}: {fault}", path.display()))
        };
        let faults = (1..).zip(text.split(['\n', '\r'])).filter_map(fault).take(MOST_FAULTS);
        let faults = Vec::from_iter(faults);
        if faults.is_empty() { Ok(script) } else { Err(faulty(&faults)) }
    }

    fn add(&mut self, number: usize, text: &str) -> Result<(), String> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let mut words = Words::of(text, folder)?;
        if words.take("run") {
            if self.options.is_some() || !self.lines.is_empty() {
                return Err("`run` can only be the first step".into());
            }
            self.options = Some((number, text.into(), steps::run(&mut words, folder)?));
        } else if !words.is_empty() {
            let (step, timeout) = steps::step(&mut words)?;
            self.lines.push(Line { number, text: text.into(), step, timeout });
        }
        Ok(())
    }

    /// Fails unless the script can run as a test: by itself, and away from the user's saves.
    pub fn check_as_a_test(&self) -> Result<(), Error> {
        let fault =
            |line, fault: &str| faulty(&[format!("{}:{line}: {fault}", self.path.display())]);
        let Some((line, _, options)) = &self.options else {
            let line = self.lines.first().map_or(1, |line| line.number);
            return Err(fault(line, "a test begins with a `run` step, such as `run Game.adf`"));
        };
        if let Some(option) = ["keep-saves", "write-through"].iter().find(|it| options.has(it)) {
            return Err(fault(*line, &format!("a test cannot use --{option}: it must repeat")));
        }
        let missing = options.inputs().find(|path| !path.exists());
        missing.map_or(Ok(()), |path| Err(fault(*line, &steps::no_file(path))))
    }

    /// Whether the program's return code is the script's to judge.
    pub fn awaits_an_exit(&self) -> bool {
        self.lines.iter().any(|line| matches!(line.step, Step::WaitFor(Event::Exit(_))))
    }

    /// Whether the sound will be compared.
    pub fn needs_sound(&self) -> bool {
        self.lines.iter().any(|line| matches!(line.step, Step::Expect(Expectation::Audio { .. })))
    }

    /// How many drives the steps need.
    pub fn drives(&self) -> u8 {
        let actions = self.lines.iter().flat_map(|line| match &line.step {
            Step::Act(actions) => &actions[..],
            _ => &[],
        });
        let drives = actions.filter_map(|action| match action {
            Action::Insert(drive, _) | Action::Eject(drive) => Some(*drive as u8 + 1),
            _ => None,
        });
        drives.max().unwrap_or(1)
    }
}
