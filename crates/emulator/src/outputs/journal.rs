//! A script in the making. Each action is written at once, so that little is lost with the host.

use std::path::{Path, PathBuf};

use lorraine_hardware::Ticks;

use super::overwriting::RECORDED;
use super::sink::Sink;
use crate::action::Action;
use crate::error::Error;
use crate::file_names::relative_to;
use crate::host::Host;
use crate::options::Options;
use crate::script::{action_step, run_step};

pub struct Journal {
    host: Host,
    sink: Sink,
    /// Frames since the last action.
    frames: u64,
    start: Ticks,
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
        let mut journal = Self { host: host.clone(), sink, frames: 0, start };
        let step = run_step(&options.clone().map_paths(|path| journal.relative(path)));
        journal.sink.put(format!("{RECORDED} {description}\n{step}\n").as_bytes()).map(|()| journal)
    }

    /// Counts a frame that has ended at `now`. The boot before a program is the same in a replay,
    /// and ends before its first step.
    pub fn count_frame(&mut self, now: Ticks) {
        self.frames += u64::from(now > self.start);
    }

    /// Writes the wait so far, and then an action if there is one.
    pub fn add(&mut self, action: Option<&Action>) -> Result<(), Error> {
        let wait = match std::mem::take(&mut self.frames) {
            0 => String::new(),
            1 => "wait 1 frame\n".into(),
            frames => format!("wait {frames} frames\n"),
        };
        let step = action.map(|action| action_step(action, |path| self.relative(path)) + "\n");
        self.sink.put((wait + &step.unwrap_or_default()).as_bytes())
    }

    fn relative(&self, path: &Path) -> PathBuf {
        relative_to(&self.host, path, self.sink.path.parent().unwrap_or(Path::new("")))
    }
}
