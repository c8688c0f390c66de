//! From a file to a [`Script`].

use std::path::{Path, PathBuf};

use super::grammar;
use super::steps::{Event, Expectation, Span, Step};
use super::words::Words;
use crate::action::Action;
use crate::error::Error;
use crate::host::Host;
use crate::options::Options;

/// After so many faults a file is probably not a script.
const MOST_FAULTS: usize = 10;

/// A step with its place in the script.
#[derive(Debug)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub step: Step,
    pub timeout: Option<Span>,
}

/// The first step, which says what is run.
#[derive(Clone, Debug, Default)]
pub struct RunStep {
    pub number: usize,
    pub text: String,
    pub options: Options,
}

#[derive(Debug)]
pub struct Script {
    pub path: PathBuf,
    pub run: Option<RunStep>,
    pub lines: Vec<Line>,
}

/// Room for a recording of a day's play.
const LARGEST: usize = 16 << 20;

fn faulty(faults: &[String]) -> Error {
    Error::usage(escape_controls(&faults.join("\n")), "The steps are described in docs/testing.md.")
}

/// A file's text. Windows' Notepad and PowerShell may have made it UTF-16.
pub(super) fn decode(bytes: &[u8], path: &Path) -> Result<String, Error> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(rest.as_chunks().0.iter().map(|pair| unit(*pair))))
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => Ok(wide(rest, u16::from_le_bytes)),
        [0xFE, 0xFF, rest @ ..] => Ok(wide(rest, u16::from_be_bytes)),
        _ => str::from_utf8(bytes).map(String::from).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
            let cause = format_args!("{}:{line}: this is not UTF-8 text", path.display());
            Error::usage(cause, "Check that it is a script, and save it as UTF-8.")
        }),
    }
}

impl Script {
    pub fn load(host: &Host, path: &Path) -> Result<Self, Error> {
        let bytes = host.read_input(path)?;
        if bytes.len() > LARGEST {
            let cause =
                format!("it is larger than the limit of {} MiB for a script", LARGEST >> 20);
            return Err(Error::about(path, cause, "Split it into several."));
        }
        Self::parse(host, &decode(&bytes, path)?, path)
    }

    /// Reads the text of the script at `path`. The error lists every line that is wrong.
    pub fn parse(host: &Host, text: &str, path: &Path) -> Result<Self, Error> {
        let mut script = Self { path: path.into(), run: None, lines: Vec::new() };
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let fault = |(number, line): (usize, &str)| {
            let fault = script.add(host, number, line.trim()).err()?;
            Some(format!("{}:{number}: {fault}", path.display()))
        };
        let faults = (1..).zip(text.split(['\n', '\r'])).filter_map(fault).take(MOST_FAULTS);
        let faults = Vec::from_iter(faults);
        if faults.is_empty() { Ok(script) } else { Err(faulty(&faults)) }
    }

    fn add(&mut self, host: &Host, number: usize, text: &str) -> Result<(), String> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let mut words = Words::of(host, text, folder)?;
        if words.take("run") {
            if self.run.is_some() || !self.lines.is_empty() {
                return Err("`run` can only be the first step".into());
            }
            self.run =
                Some(RunStep { number, text: text.into(), options: grammar::run(&mut words)? });
        } else if !words.is_empty() {
            let (step, timeout) = grammar::step(&mut words)?;
            self.lines.push(Line { number, text: text.into(), step, timeout });
        }
        Ok(())
    }

    /// Fails unless the script can run as a test: by itself, and away from the user's saves.
    pub fn check_as_a_test(&self, host: &Host) -> Result<(), Error> {
        let fault =
            |line, fault: &str| faulty(&[format!("{}:{line}: {fault}", self.path.display())]);
        let Some(RunStep { number: line, options, .. }) = &self.run else {
            let line = self.lines.first().map_or(1, |line| line.number);
            return Err(fault(line, "a test begins with a `run` step, such as `run Game.adf`"));
        };
        if options.keep_saves || options.write_through {
            let option = if options.keep_saves { "keep-saves" } else { "write-through" };
            return Err(fault(*line, &format!("a test cannot use --{option}: it must repeat")));
        }
        let missing = options.inputs().into_iter().find(|path| !host.exists(path));
        missing.map_or(Ok(()), |path| Err(fault(*line, &grammar::no_file(&path))))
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

/// Text that cannot steer a terminal, and that XML can hold.
pub fn escape_controls(text: &str) -> String {
    let is_safe = |sign: char| {
        sign == '\n' || !sign.is_control() && !('\u{FFFE}'..='\u{FFFF}').contains(&sign)
    };
    let spell = |sign: char| match sign {
        '\t' => " ".into(),
        _ if is_safe(sign) => sign.to_string(),
        _ => format!("\\x{:02X}", u32::from(sign)),
    };
    text.chars().map(spell).collect()
}
