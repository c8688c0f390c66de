//! From a file to a [`Script`].

use std::path::{Path, PathBuf};
use std::sync::Arc;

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
    /// The script, or one that it includes.
    pub file: Arc<Path>,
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
    /// The scripts that it includes.
    pub included: Vec<PathBuf>,
}

/// Room for a recording of a day's play.
const LARGEST: usize = 16 << 20;

const DEEPEST_INCLUDE: usize = 16;
/// With all repeats.
const MOST_STEPS: u64 = 10_000_000;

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

fn read(host: &Host, path: &Path) -> Result<String, Error> {
    let bytes = host.read_input(path)?;
    if bytes.len() > LARGEST {
        let cause = format!("it is larger than the limit of {} MiB for a script", LARGEST >> 20);
        return Err(Error::about(path, cause, "Split it into several."));
    }
    decode(&bytes, path)
}

/// A script while it is being read.
struct Reading<'a> {
    host: &'a Host,
    script: Script,
    faults: Vec<String>,
    /// The bytes of all its files so far.
    size: usize,
    /// How often the next step will be played, and the same for each `repeat` that it is in.
    rounds: Vec<u64>,
    /// How many steps will be played in all.
    played: u64,
}

impl Reading<'_> {
    /// Adds the steps of a file that is so many includes deep.
    fn add_file(&mut self, text: &str, file: &Arc<Path>, depth: usize) {
        let (text, outer) =
            (text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n"), self.rounds.len());
        let mut last = 1;
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            if self.faults.len() >= MOST_FAULTS {
                return;
            }
            let mut result = self.add(file, number, line.trim(), depth);
            if self.rounds.len() < outer {
                self.rounds.resize(outer, 1);
                result = Err("there is no `repeat` for this `end`".into());
            }
            last = if line.trim().is_empty() { last } else { number };
            self.faults.extend(result.err().map(|it| format!("{}:{number}: {it}", file.display())));
        }
        if self.rounds.drain(outer..).count() > 0 {
            self.faults.push(format!("{}:{last}: a `repeat` lacks its `end`", file.display()));
        }
    }

    fn add(
        &mut self,
        file: &Arc<Path>,
        number: usize,
        text: &str,
        depth: usize,
    ) -> Result<(), String> {
        let mut words = Words::of(self.host, text, file.parent().unwrap_or(Path::new("")))?;
        if words.take("run") {
            if self.script.run.is_some() || !self.script.lines.is_empty() {
                return Err("`run` can only be the first step".into());
            }
            let options = grammar::run(&mut words)?;
            self.script.run = Some(RunStep { number, text: text.into(), options });
        } else if words.take("include") {
            let path = words.path()?;
            words.end()?;
            self.include(path, depth + 1)?;
        } else if !words.is_empty() {
            let (step, timeout) = grammar::step(&mut words)?;
            let rounds = self.rounds.last().copied().unwrap_or(1);
            match step {
                Step::Repeat(count) => self.rounds.push(rounds.saturating_mul(count.into())),
                Step::End => _ = self.rounds.pop(),
                _ => {}
            }
            self.played = self.played.saturating_add(rounds);
            if self.played > MOST_STEPS {
                self.played = 0;
                return Err(format!("that makes more than {MOST_STEPS} steps"));
            }
            self.script.lines.push(Line {
                file: file.clone(),
                number,
                text: text.into(),
                step,
                timeout,
            });
        }
        Ok(())
    }

    fn include(&mut self, path: PathBuf, depth: usize) -> Result<(), String> {
        if !self.host.exists(&path) {
            return Err(grammar::no_file(&path));
        } else if depth > DEEPEST_INCLUDE {
            return Err("scripts include one another without end".into());
        }
        let text = read(self.host, &path).map_err(|error| error.cause().to_owned())?;
        self.size += text.len().max(1024);
        if self.size > LARGEST {
            return Err(format!("with this the script is larger than {} MiB", LARGEST >> 20));
        }
        self.add_file(&text, &path.as_path().into(), depth);
        self.script.included.push(path);
        Ok(())
    }
}

impl Script {
    pub fn load(host: &Host, path: &Path) -> Result<Self, Error> {
        Self::parse(host, &read(host, path)?, path)
    }

    /// Reads the text of the script at `path`. The error lists every line that is wrong.
    pub fn parse(host: &Host, text: &str, path: &Path) -> Result<Self, Error> {
        let script = Self { path: path.into(), run: None, lines: Vec::new(), included: Vec::new() };
        let mut reading = Reading {
            host,
            script,
            faults: Vec::new(),
            size: text.len(),
            rounds: vec![1],
            played: 0,
        };
        reading.add_file(text, &path.into(), 0);
        if reading.faults.is_empty() { Ok(reading.script) } else { Err(faulty(&reading.faults)) }
    }

    /// Every file and folder that it or its run reads, itself included.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let of_steps = self.lines.iter().flat_map(|line| line.step.inputs()).map(Into::into);
        let of_run = self.run.iter().flat_map(|run| run.options.inputs());
        let scripts = [&self.path].into_iter().chain(&self.included).cloned();
        scripts.chain(of_run).chain(of_steps).collect()
    }

    /// Whether the program's standard input is the script's to give.
    pub fn gives_input(&self) -> bool {
        self.lines.iter().any(|line| matches!(line.step, Step::Input(_)))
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
