//! The program that the launcher in the host board's ROM is to start, and how far that has got.

use std::fmt;
use std::ops::Range;

use lorraine_guest::interface::JOB_TEXT;
use lorraine_hardware::{GuestMemory, WildPointer};
use lorraine_media::tree::{self, Date};
use serde::{Deserialize, Serialize};

use crate::names::file_part;
use crate::system_volume;

/// The two ways to start a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// As a command, with arguments and standard streams.
    Shell,
    /// From its icon.
    Workbench,
}

/// A project's default tool.
#[derive(Clone, Debug)]
pub struct Tool {
    pub path: String,
    /// Whether it is on the system volume, rather than on the project's.
    pub is_in_system: bool,
}

/// A program that is ready to be started.
#[derive(Clone, Debug)]
pub struct Job {
    /// The name of its volume.
    pub volume: String,
    /// The executable there, or the project that it opens.
    pub path: String,
    pub tool: Option<Tool>,
    pub start: Start,
    /// The bytes of its stack.
    pub stack: u32,
    /// Its command line, with a line feed.
    pub arguments: String,
    /// The volume that it starts in, if it does not start in its own drawer.
    pub current_volume: Option<String>,
    /// The names that lead to its drawer.
    pub assigns: Vec<String>,
    /// The bytes that it takes to load: in all, and of chip RAM.
    pub memory: (u64, u64),
}

/// What the launcher is told beside its job.
pub(crate) struct Surroundings {
    pub now: Date,
    pub has_host_console: bool,
    pub has_monitors: bool,
}

impl Job {
    /// The name that the user knows it by.
    pub fn name(&self) -> &str {
        file_part(&self.path)
    }

    /// Answers the launcher's request, as `job` in `launcher.c` has it.
    pub(crate) fn write(
        &self,
        surroundings: Surroundings,
        request: u32,
        memory: &mut GuestMemory,
    ) -> Result<(), WildPointer> {
        let locate = |volume: &str, path: &str| {
            let (drawer, name) = tree::split(path);
            [format!("{volume}:{drawer}"), name.into()]
        };
        let [drawer, name] = locate(&self.volume, &self.path);
        let (project, [tool_drawer, tool]) = match &self.tool {
            Some(Tool { path, is_in_system: true }) => (name, locate(system_volume::NAME, path)),
            Some(Tool { path, .. }) => (name, locate(&self.volume, path)),
            None => (String::new(), [drawer.clone(), name]),
        };
        let drawer = self.current_volume.as_ref().map_or(drawer, |volume| format!("{volume}:"));
        let assigns = self.assigns.iter().map(|name| format!("{name}\0")).collect();
        let mut fields = vec![
            (self.start == Start::Workbench).into(),
            surroundings.has_host_console.into(),
            self.stack,
            surroundings.now.seconds(),
            surroundings.has_monitors.into(),
        ];
        let (mut text, address) = (Vec::new(), request.wrapping_add(JOB_TEXT));
        for part in [drawer, project, tool_drawer, tool, self.arguments.clone(), assigns] {
            fields.push(address.wrapping_add(text.len() as u32));
            text.extend(tree::to_latin1(&part).into_iter().chain([0]));
        }
        memory.write(address, &text)?;
        memory.set_longs(request, 4, &fields)
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.path)?;
        self.tool.iter().try_for_each(|tool| write!(f, " with {}", tool.path))?;
        f.write_str(if self.start == Start::Shell { " from the shell" } else { " from Workbench" })
    }
}

/// How far the program has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// The Amiga is booting.
    #[default]
    Booting,
    /// The program is being loaded, or runs.
    Running,
    /// It has returned this code, but has left something running, or may have.
    Detached(i32),
    /// It has returned this code to the shell.
    Exited(i32),
    /// It has returned this code, and no window is left open.
    Deserted(i32),
}

/// Where a program lies, from the BCPL pointer to its list of segments. Each has its size and the
/// next one's pointer in front of it.
pub(crate) fn hunks(segments: u32, memory: &GuestMemory) -> Vec<Range<u32>> {
    const MOST_HUNKS: usize = 1000;
    let links =
        std::iter::successors(Some(segments << 2), |&at| Some(memory.long(at, 0).ok()? << 2));
    let hunks = links.take_while(|&at| at != 0).take(MOST_HUNKS).map_while(|at| {
        let start = at.checked_sub(4)?;
        Some(start.checked_add(8)?..start.checked_add(memory.long(start, 0).ok()?)?)
    });
    hunks.collect()
}
