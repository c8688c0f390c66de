//! A script in the making. Each step is written as soon as it is known, so that little is lost with
//! the host.
//!
//! A script that is being played has its pointer's steps copied. A user's mouse under Intuition
//! becomes [gestures](super::gestures). All else is written action by action.

use std::path::{Path, PathBuf};

use lorraine_amigaos::Intuition;
use lorraine_hardware::{Machine, Ticks};

use super::gestures::{DOUBLE_CLICK_FRAMES, Gestures};
use super::overwriting::RECORDED;
use super::sink::Sink;
use crate::action::Action;
use crate::error::Error;
use crate::file_names::relative_to;
use crate::host::Host;
use crate::options::Options;
use crate::script::{action_step, run_step};

/// Who is at the controls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Author {
    User,
    Script,
    /// A step that has been copied, and so stands for its actions and its frames.
    CopiedStep,
}

pub struct Journal {
    host: Host,
    sink: Sink,
    /// Frames since the last step.
    frames: u64,
    start: Ticks,
    pub author: Author,
    /// Unless the recording is to be exact.
    gestures: Option<Gestures>,
    /// The rolls that a gesture may yet stand for, each after so many of those frames.
    rolls: Vec<(u64, Action)>,
    /// A click that may yet become a double-click.
    click: Option<String>,
}

impl Journal {
    /// Begins with the `run` step of a machine that is described so, and whose time is `start`.
    pub fn start(
        host: &Host,
        sink: Sink,
        options: &Options,
        description: &str,
        start: Ticks,
    ) -> Result<Self, Error> {
        let gestures = (!options.outputs.records_exactly).then(Gestures::default);
        let (host, author, rolls) = (host.clone(), Author::User, Vec::new());
        let mut journal =
            Self { host, sink, frames: 0, start, author, gestures, rolls, click: None };
        let step = run_step(&options.clone().map_paths(|path| journal.relative(path)));
        journal.sink.put(format!("{RECORDED} {description}\n{step}\n").as_bytes()).map(|()| journal)
    }

    /// Counts a frame that has ended at `now`. The boot before a program is the same in a replay,
    /// and ends before its first step.
    pub fn count_frame(&mut self, now: Ticks) {
        self.frames += u64::from(now > self.start && self.author != Author::CopiedStep);
    }

    /// Copies a step that is about to be played, unless the recording is to be exact.
    pub fn copy_step(&mut self, step: &str) -> Result<(), Error> {
        if self.gestures.is_none() {
            return Ok(());
        }
        self.author = Author::CopiedStep;
        self.write(step)
    }

    /// Records an action that has just been done.
    pub fn add(&mut self, action: &Action, machine: &Machine) -> Result<(), Error> {
        match (self.author, &mut self.gestures, action) {
            (Author::CopiedStep, ..) => return Ok(()),
            (Author::User, Some(gestures), Action::Roll(_))
                if Intuition::in_charge_of(machine).is_some() =>
            {
                gestures.roll(machine);
                self.rolls.push((self.frames, action.clone()));
                return Ok(());
            }
            // Rolls that have not moved the pointer were read by a game that has stopped Intuition.
            (Author::User, Some(gestures), _)
                if self.rolls.is_empty()
                    || gestures.has_moved(machine)
                    || gestures.is_under_way() =>
            {
                if let Some(step) = gestures.take(action, machine) {
                    return step.map_or(Ok(()), |step| self.write_gesture(step));
                }
            }
            _ => {}
        }
        self.settle(machine)?;
        self.write_action(action)
    }

    /// Writes what is still held back, and the last wait.
    pub fn finish(mut self, machine: &Machine) -> Result<(), Error> {
        self.settle(machine).and_then(|()| self.write(""))
    }

    fn write_gesture(&mut self, step: String) -> Result<(), Error> {
        self.rolls.clear();
        if self.click.as_ref() == Some(&step) && self.frames <= DOUBLE_CLICK_FRAMES {
            (self.click, self.frames) = (None, 0);
            self.write(&format!("double-{step}"))
        } else if step.starts_with("click") {
            self.write("").map(|()| self.click = Some(step))
        } else {
            self.write(&step)
        }
    }

    /// Writes what the mouse has done since the last step.
    fn settle(&mut self, machine: &Machine) -> Result<(), Error> {
        let (rolls, end) = (std::mem::take(&mut self.rolls), self.frames);
        let steps = self.gestures.as_mut().map_or(Vec::new(), |gestures| gestures.settle(machine));
        if !steps.is_empty() {
            return self.write(&steps.join("\n"));
        }
        let mut written = 0;
        for (frames, roll) in rolls {
            self.frames = frames - std::mem::replace(&mut written, frames);
            self.write_action(&roll)?;
        }
        self.frames = end - written;
        Ok(())
    }

    fn write_action(&mut self, action: &Action) -> Result<(), Error> {
        self.write(&action_step(action, |path| self.relative(path)))
    }

    /// Writes the click that was held back, the wait so far, and then some steps.
    fn write(&mut self, steps: &str) -> Result<(), Error> {
        let wait = match std::mem::take(&mut self.frames) {
            0 => String::new(),
            1 => "wait 1 frame".into(),
            frames => format!("wait {frames} frames"),
        };
        let lines = [self.click.take().unwrap_or_default(), wait, steps.into()];
        let text = lines.into_iter().filter(|line| !line.is_empty()).map(|line| line + "\n");
        self.sink.put(String::from_iter(text).as_bytes())
    }

    fn relative(&self, path: &Path) -> PathBuf {
        relative_to(&self.host, path, self.sink.path.parent().unwrap_or(Path::new("")))
    }
}
