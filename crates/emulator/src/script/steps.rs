//! The steps that a script can have.

use std::fmt;
use std::path::{Path, PathBuf};

use lorraine_hardware::{Button, Key, Port};
use lorraine_media::Rectangle;
use regex_lite::Regex;

use crate::action::{Action, Switches};
use crate::compare::Rules;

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

/// A regular expression.
#[derive(Clone, Debug)]
pub struct Pattern(pub Regex);

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_str() == other.0.as_str()
    }
}

/// A text on the screen, or in a part of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// The same, if it is a pattern.
    pub pattern: Option<Pattern>,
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
            Self::Menu(_) | Self::Click(_, _, Some(Target::Label(_) | Target::Gadget(_))) => true,
            _ => false,
        }
    }

    /// Whether it steers the pointer, or sets how long that may take.
    pub fn uses_the_pointer(&self) -> bool {
        matches!(
            self,
            Self::Move(_) | Self::Click(..) | Self::Drag(..) | Self::Menu(_) | Self::Timeout(_)
        )
    }

    /// The files that it reads.
    pub fn inputs(&self) -> Vec<&Path> {
        match self {
            Self::WaitFor(Event::Screen(path, _))
            | Self::LoadState(path)
            | Self::Input(Input::File(path))
            | Self::Expect(
                Expectation::Screen(path, _)
                | Expectation::AllSent(_, path)
                | Expectation::Audio { reference: path, .. }
                | Expectation::File(_, Content { reference: Some(path), .. }),
            ) => vec![path],
            Self::Act(actions) => {
                Vec::from_iter(actions.iter().filter_map(|action| match action {
                    Action::Insert(_, path) => Some(path.as_path()),
                    _ => None,
                }))
            }
            _ => Vec::new(),
        }
    }
}

/// Where the pointer is to go.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    At([i32; 2]),
    Label(Label),
    /// A gadget of Intuition, by its label, its kind or its number.
    Gadget(String),
}

/// What a stream must have.
#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    Bytes(Vec<u8>),
    /// Within a line.
    Match(Pattern),
}

/// A place in memory: so many bytes after a symbol, or after address 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub symbol: Option<String>,
    pub offset: u32,
}

/// What is done to the program's standard input.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Bytes(Vec<u8>),
    File(PathBuf),
    End,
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
    Sent(Stream, Wanted),
    /// These bytes at a place.
    Memory(Address, Vec<u8>),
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
    Sent(Stream, Wanted),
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
    Move(Target),
    /// So many clicks, at a place or where the pointer is.
    Click(Button, u8, Option<Target>),
    Drag(Target, Target),
    Menu(Vec<String>),
    /// Chords, one after the other, each held so long.
    Keys(Vec<Vec<Key>>, Option<Span>),
    Joystick(Port, Switches, Option<Span>),
    Act(Vec<Action>),
    Screenshot(PathBuf),
    Input(Input),
    SaveState(PathBuf),
    LoadState(PathBuf),
    /// The steps up to the matching `End` are done so many times.
    Repeat(u32),
    End,
}
