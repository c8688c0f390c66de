//! Which program is started, and how: as Workbench would, or as the shell would.

use std::fmt;

use super::choice::{choose, spelt};
use super::collection::Collection;
use super::extras::WellKnown;
use super::programs::{self, STARTUP, file_part, icon_of};
use super::survey::Survey;
use super::{Error, whdload};
use crate::hostfs::{Object, Volume};
use crate::media::built_in_rom::{self, Look};
use crate::media::hunk::{self, Executable};
use crate::media::icon::{self, Icon};
use crate::media::tree::{self, fold};
use crate::media::{MediaError, SIZE_LIMIT};

/// AROS's libraries take more of a program's stack than those that its author knew.
const LEAST_STACK: u32 = 16 * 1024;
/// A shell command's, since there is no `Stack` command to be given first.
const SHELL_STACK: u32 = 32 * 1024;
const LONGEST_ARGUMENTS: usize = 4096;

/// Where a default tool is looked for among the system's files.
const TOOL_DRAWERS: [&str; 4] = ["C", "Utilities", "Tools", "System"];
/// The default tools that show a text, for each of which `More` may stand in.
const VIEWERS: [&str; 8] =
    ["MORE", "MUCHMORE", "PPMORE", "LESS", "MOST", "MULTIVIEW", "AMIGAGUIDE", "ED"];

/// The two ways to start a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// As a command, with arguments and standard streams.
    Shell,
    /// From its icon.
    Workbench,
}

/// What the user asked of the program.
#[derive(Clone, Debug, Default)]
pub struct Wishes {
    /// Its path or name among the files.
    pub program: Option<String>,
    /// How it is started.
    pub start: Option<Start>,
    /// Tool types to add to its icon.
    pub tool_types: Vec<String>,
    /// Its arguments.
    pub arguments: Vec<String>,
}

/// A program that is ready to be started. Paths are from the root of its volume.
#[derive(Clone, Debug)]
pub struct Job {
    /// The executable, or the project that it opens.
    pub path: String,
    /// What `--program` would have to be to start it again.
    pub address: String,
    /// A project's default tool, and whether that is among the system's files.
    pub tool: Option<(String, bool)>,
    /// How it is started.
    pub start: Start,
    /// The bytes of its stack.
    pub stack: u32,
    /// The tool types in its icon.
    pub tool_types: Vec<String>,
    /// The bytes that it takes to load: in all, and of chip RAM.
    pub memory: (u64, u64),
    /// The Kickstart images of which it wants one, if it is a WHDLoad slave.
    pub kickstarts: Vec<String>,
    /// A hash of its executable.
    pub checksum: u64,
    /// The look that its author saw.
    pub look: Look,
    /// What its executable names.
    pub symbols: Vec<hunk::Symbol>,
    /// Its command line, with a line feed.
    pub(super) arguments: String,
}

impl Job {
    /// Chooses the program for a CPU, and gives it the icon that was wished for.
    pub(super) fn new(
        files: &Collection,
        volume: &mut Volume,
        system: impl FnOnce(&str, &[String]) -> Result<Volume, Error>,
        wishes: &Wishes,
        (cpu, has_host_console): (u32, bool),
    ) -> Result<Self, Error> {
        let mut path = choose(files, volume, cpu)?;
        let address = files.address(files, &path);
        if fold(&path) == fold(STARTUP) {
            path =
                as_project(volume, &path).map_err(|error| Error::reading(&files.path, &error))?;
        }
        let slave = whdload::slave_of(volume, &path);
        let kickstarts =
            slave.as_ref().map_or(Vec::new(), |it| whdload::kickstarts_wanted(volume, it));
        if let Some(slave) = &slave {
            let icon = whdload::icon_for(volume, &path, slave);
            path = spelt(volume, slave);
            volume.stand_in(&format!("{path}{}", icon::SUFFIX), &icon.to_bytes());
        }
        let fault = |cause: &str, remedy: &str| {
            Error::about(&files.path, format_args!("{path}: {cause}"), remedy)
        };
        let own_icon = icon_of(volume, &path);
        let icon = own_icon.clone().or_else(|| icon_of(volume, programs::split_build(&path).0));
        let file = volume.find(&path);
        let is_executable = slave.is_none()
            && file
                .as_ref()
                .is_some_and(|file| file.read(0, 4).is_ok_and(|s| hunk::has_header(&s)));
        let default_tool =
            icon.as_ref().filter(|icon| icon.is_project()).and_then(|i| i.default_tool.clone());

        let wants_shell = wishes.start == Some(Start::Shell)
            || wishes.start.is_none() && !wishes.arguments.is_empty();
        let tool = match default_tool.filter(|_| !(is_executable && wants_shell)) {
            Some(name) => match own_tool(volume, &path, &name, cpu) {
                Some((tool, file)) => Some((tool, false, file)),
                // An icon such as IconX's only wraps a command in a window.
                None if is_executable => None,
                None => {
                    let system = system(tree::split(&path).0, &kickstarts)?;
                    let tool = system_tool(&system, &name).ok_or_else(|| {
                        let cause =
                            format!("its default tool {} is not there", tree::printable(&name));
                        let usual = "Put that beside it, or name your Workbench with --workbench.";
                        fault(
                            &cause,
                            &WellKnown::with(file_part(&name))
                                .map_or(usual.into(), WellKnown::remedy),
                        )
                    })?;
                    whdload::lack(&system, &kickstarts)
                        .map_or(Ok(()), |(cause, remedy)| Err(fault(&cause, &remedy)))?;
                    Some(tool)
                }
            },
            None => None,
        };
        let executable = match (&tool, &file) {
            (Some((_, _, tool)), _) => tool,
            (None, Some(file)) if is_executable => file,
            (None, _) => {
                let remedy = "Give an executable, or a project whose icon has a default tool.";
                return Err(fault("this is not a program", remedy));
            }
        };
        let bytes = executable
            .read(0, SIZE_LIMIT as u64)
            .map_err(|error| Error::reading(&files.path, &error))?;
        let parsed = Executable::parse(&bytes).map_err(|error| {
            Error::media(&files.path, &MediaError::Inside(executable.name.clone(), error.into()))
        })?;

        let suits_workbench = tool.is_some()
            || icon.as_ref().is_some_and(Icon::is_tool)
                && !(has_host_console && is_command(&bytes))
            || !wishes.tool_types.is_empty();
        let start = wishes.start.unwrap_or(if suits_workbench && !wants_shell {
            Start::Workbench
        } else {
            Start::Shell
        });
        let conflict = match start {
            Start::Shell if tool.is_some() => {
                Some(("a project opens only from Workbench", "Name its tool with --program."))
            }
            Start::Shell if !wishes.tool_types.is_empty() => {
                Some(("a start from the shell has no tool types", "Leave out --tooltype."))
            }
            Start::Workbench if !wishes.arguments.is_empty() => Some((
                "a start from Workbench has no arguments",
                "Use --tooltype, or --start shell.",
            )),
            _ => None,
        };
        conflict.map_or(Ok(()), |(cause, remedy)| Err(fault(cause, remedy)))?;

        let look = built_in_rom::look_for(&bytes, icon.as_ref().map(Icon::is_old));
        let mut icon = icon.unwrap_or_else(Icon::blank);
        wishes.tool_types.iter().for_each(|tool_type| icon.set_tool_type(tool_type));
        if icon.is_png
            || start == Start::Workbench && (own_icon.is_none() || !wishes.tool_types.is_empty())
        {
            volume.stand_in(&format!("{path}{}", icon::SUFFIX), &icon.to_bytes());
        }
        let least = if start == Start::Shell { SHELL_STACK } else { LEAST_STACK };
        Ok(Self {
            stack: icon.stack().max(least).next_multiple_of(4),
            arguments: command_line(&wishes.arguments)?,
            tool: tool.map(|(path, is_systems, _)| (path, is_systems)),
            tool_types: icon.tool_types,
            path,
            address,
            start,
            look,
            kickstarts,
            checksum: xxhash_rust::xxh3::xxh3_64(&bytes),
            memory: parsed.memory(),
            symbols: parsed.symbols,
        })
    }

    /// The name that the user knows it by.
    pub fn name(&self) -> &str {
        file_part(&self.path)
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.path)?;
        self.tool.iter().try_for_each(|(tool, _)| write!(f, " with {tool}"))?;
        f.write_str(if self.start == Start::Shell { " from the shell" } else { " from Workbench" })
    }
}

/// The executable that opens a file: its default tool, if that came with it, or else itself.
pub(super) fn executable_of(volume: &Volume, path: String, cpu: u32) -> String {
    let tool = icon_of(volume, &path).filter(Icon::is_project).and_then(|icon| icon.default_tool);
    tool.and_then(|tool| own_tool(volume, &path, &tool, cpu)).map_or(path, |(tool, _)| tool)
}

/// Shows a script in the root, from where it expects to run, with an icon for IconX.
fn as_project(volume: &mut Volume, script: &str) -> std::io::Result<String> {
    let (name, file) = (file_part(script), volume.find(script).unwrap_or_default());
    volume.stand_in(name, &file.read(0, SIZE_LIMIT as u64)?);
    let mut icon = Icon::for_tool("IconX");
    icon.set_tool_type("WINDOW=CON:0/0/640/200/AmigaDOS");
    volume.stand_in(&format!("{name}{}", icon::SUFFIX), &icon.to_bytes());
    Ok(name.into())
}

/// A default tool that came with its project. Its path is from its author's disks, so whatever
/// ending of that leads somewhere, from the project's drawer or one above, will do.
fn own_tool(volume: &Volume, project: &str, tool: &str, cpu: u32) -> Option<(String, Object)> {
    let names: Vec<&str> =
        tree::names(tool.split_once(':').map_or(tool, |(_, path)| path)).collect();
    let endings = || (0..names.len()).map(|first| names[first..].join("/"));
    let drawers = std::iter::successors(Some(project), |path| {
        (!path.is_empty()).then(|| tree::split(path).0)
    });
    let near =
        drawers.skip(1).flat_map(|drawer| endings().map(move |ending| tree::join(drawer, &ending)));
    let anywhere =
        std::iter::once_with(|| programs::rank(volume, &Survey::of(volume), (&[], None), cpu));
    let anywhere = anywhere.flatten().map(|found| found.path);
    let named = anywhere.filter(|path| fold(file_part(path)) == fold(file_part(tool)));
    let mut paths = near
        .filter_map(|path| programs::build_for(volume, &spelt(volume, &path), cpu))
        .chain(named);
    paths
        .find_map(|path| volume.find(&path).map(|file| (path, file)))
        .filter(|(path, _)| fold(path) != fold(project))
}

fn system_tool(system: &Volume, tool: &str) -> Option<(String, bool, Object)> {
    let name = file_part(tool);
    let stand_in = VIEWERS.contains(&fold(name).as_str()).then_some("More");
    let paths = [name]
        .into_iter()
        .chain(stand_in)
        .flat_map(|name| TOOL_DRAWERS.map(|drawer| tree::join(drawer, name)));
    paths
        .filter_map(|path| system.find(&path).map(|file| (path, true, file)))
        .find(|(.., file)| !file.is_drawer())
}

/// Whether an executable, by the names in it, has no window but a console.
fn is_command(bytes: &[u8]) -> bool {
    let has = |name: &[u8]| bytes.windows(name.len()).any(|part| part.eq_ignore_ascii_case(name));
    has(b"CON:") && !has(b"intuition.library")
}

/// Arguments as the shell would pass them, quoted where `ReadArgs` would split them.
fn command_line(arguments: &[String]) -> Result<String, Error> {
    let quote = |word: &String| match word.is_empty() || word.contains([' ', '\t', '\n', '"', ';'])
    {
        true => format!("\"{}\"", word.replace('*', "**").replace('"', "*\"").replace('\n', "*N")),
        false => word.clone(),
    };
    let line = arguments.iter().map(quote).collect::<Vec<_>>().join(" ") + "\n";
    if line.chars().count() > LONGEST_ARGUMENTS {
        let cause =
            format!("the program's arguments are longer than {LONGEST_ARGUMENTS} characters");
        return Err(Error::new(cause, "Pass them in a file."));
    }
    Ok(line)
}
