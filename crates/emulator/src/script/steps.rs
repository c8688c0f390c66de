//! The steps that a script can have.

use std::fmt;
use std::path::PathBuf;

use lorraine_hardware::{Button, Key, Port};
use lorraine_media::Rectangle;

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
            Self::Menu(_) | Self::Click(_, _, Some(Target::Label(_))) => true,
            _ => false,
        }
    }
}

/// Where the pointer is to go.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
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
}
