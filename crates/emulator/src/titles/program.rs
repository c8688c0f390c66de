//! Which program is started, and how: as Workbench would, or as the shell would.

use lorraine_amigaos::built_in_rom::{self, Look};
use lorraine_amigaos::names::file_part;
use lorraine_amigaos::volume::{Object, Volume};
use lorraine_amigaos::{Job, Start, Tool};
use lorraine_media::debug_info::DebugInfo;
use lorraine_media::hunk::{self, Executable};
use lorraine_media::icon::{self, Icon};
use lorraine_media::tree::{self, fold};
use lorraine_media::{MediaError, SIZE_LIMIT, elf};

use super::choice::choose;
use super::collection::Collection;
use crate::error::Error;
use crate::extras;
use crate::host::Host;
use crate::options::{Options, ProgramOptions};
use crate::programs::{STARTUP, default_tool, icon_of, spelt, split_build, whdload};

/// AROS's libraries take more of a program's stack than those that its author knew.
const LEAST_STACK: u32 = 16 * 1024;
/// A shell command's, since there is no `Stack` command to be given first.
const SHELL_STACK: u32 = 32 * 1024;
/// Compilers ask their users for far more.
const BUILD_TOOL_STACK: u32 = 256 * 1024;
const LONGEST_ARGUMENTS: usize = 4096;

/// The program of a run.
#[derive(Clone, Debug)]
pub struct Program {
    /// What the launcher is told. The volume's name and the assigns are the caller's to fill in.
    pub job: Job,
    /// What `--program` would have to be to start it again.
    pub address: String,
    /// The tool types in its icon.
    pub tool_types: Vec<String>,
    /// The Kickstart images of which it wants one, if it is a WHDLoad slave.
    pub kickstarts: Vec<String>,
    /// A hash of its executable.
    pub checksum: u64,
    /// The look that its author saw.
    pub look: Look,
    pub debug_info: DebugInfo,
    /// Whether that is an ELF file.
    pub is_elf: bool,
}

impl Program {
    /// Chooses the program for a CPU, and gives it the icon that was asked for. `system` makes the
    /// system volume for a drawer and some Kickstart images.
    pub fn prepare(
        host: &Host,
        (files, volume): (&Collection, &mut Volume),
        system: impl FnOnce(&str, &[String]) -> Result<Volume, Error>,
        options: &Options,
        cpu: u32,
    ) -> Result<Self, Error> {
        let target = Target::find(files, volume, cpu)?;
        let (tool, executable) = match target.tool(host, volume, system, &options.program, cpu)? {
            Some((tool, file)) => (Some(tool), file),
            None => (None, target.own_executable()?),
        };
        let bytes = executable.read(0, SIZE_LIMIT as u64);
        let bytes = bytes.map_err(|error| Error::reading(&files.path, &error))?;
        let parsed = Executable::parse(&bytes).map_err(|error| {
            Error::media(&files.path, &MediaError::Inside(executable.name.clone(), error.into()))
        })?;
        let start = target.start(tool.is_some(), &bytes, options)?;
        let icon = target.show_icon(volume, start, &options.program.tool_types);

        let least_stack = match start {
            Start::Shell if options.command_folder.is_some() => BUILD_TOOL_STACK,
            Start::Shell => SHELL_STACK,
            Start::Workbench => LEAST_STACK,
        };
        let job = Job {
            volume: String::new(),
            current_volume: None,
            assigns: Vec::new(),
            path: target.path,
            tool,
            start,
            stack: icon.stack().max(least_stack).next_multiple_of(4),
            arguments: command_line(&options.program.arguments)?,
            memory: parsed.memory(),
        };
        Ok(Self {
            job,
            address: target.address,
            tool_types: icon.tool_types,
            kickstarts: target.kickstarts,
            checksum: xxhash_rust::xxh3::xxh3_64(&bytes),
            look: built_in_rom::look_for(&bytes, target.icon.as_ref().map(Icon::is_old)),
            debug_info: parsed.debug_info,
            is_elf: elf::has_header(&bytes),
        })
    }
}

/// The file that is opened: an executable, a project, a script or a slave.
struct Target<'a> {
    files: &'a Collection,
    path: String,
    address: String,
    /// The file, if it is an executable that can be run by itself.
    executable: Option<Object>,
    /// Its own icon, or the one that all its builds share.
    icon: Option<Icon>,
    kickstarts: Vec<String>,
}

impl<'a> Target<'a> {
    /// A script or a slave is given an icon that opens it.
    fn find(files: &'a Collection, volume: &mut Volume, cpu: u32) -> Result<Self, Error> {
        let mut path = choose(files, volume, cpu)?;
        let address = files.address(files, &path);
        if fold(&path) == fold(STARTUP) {
            path =
                as_project(volume, &path).map_err(|error| Error::reading(&files.path, &error))?;
        }
        let (mut kickstarts, slave) = (Vec::new(), whdload::slave_of(volume, &path));
        if let Some(slave) = &slave {
            kickstarts = whdload::kickstarts_wanted(volume, slave);
            let icon = whdload::icon_for(volume, &path, slave);
            path = spelt(volume, slave);
            volume.stand_in(&format!("{path}{}", icon::SUFFIX), &icon.to_bytes());
        }
        let has_header = |file: &Object| file.read(0, 32).is_ok_and(|it| hunk::is_loadable(&it));
        let executable = volume.find(&path).filter(|file| slave.is_none() && has_header(file));
        let icon = icon_of(volume, &path).or_else(|| icon_of(volume, split_build(&path).0));
        Ok(Self { files, path, address, executable, icon, kickstarts })
    }

    fn fault(&self, cause: &str, remedy: &str) -> Error {
        Error::about(&self.files.path, format_args!("{}: {cause}", self.path), remedy)
    }

    fn own_executable(&self) -> Result<Object, Error> {
        let remedy = "Give an executable, or a project whose icon has a default tool.";
        self.executable.clone().ok_or_else(|| self.fault("this is not a program", remedy))
    }

    /// The tool that opens it, with that tool's file, if it is a project.
    fn tool(
        &self,
        host: &Host,
        volume: &Volume,
        system: impl FnOnce(&str, &[String]) -> Result<Volume, Error>,
        options: &ProgramOptions,
        cpu: u32,
    ) -> Result<Option<(Tool, Object)>, Error> {
        let is_command = self.executable.is_some() && wants_shell(options);
        let project = self.icon.as_ref().filter(|icon| icon.is_project() && !is_command);
        let Some(name) = project.and_then(|icon| icon.default_tool.as_ref()) else {
            return Ok(None);
        };
        if let Some((path, file)) = default_tool::beside_project(volume, &self.path, name, cpu) {
            return Ok(Some((Tool { path, is_in_system: false }, file)));
        } else if self.executable.is_some() {
            // An icon such as IconX's only wraps a command in a window.
            return Ok(None);
        }
        let system = system(tree::split(&self.path).0, &self.kickstarts)?;
        let (path, file) = default_tool::in_system(&system, name).ok_or_else(|| {
            let cause = format!("its default tool {} is not there", tree::printable(name));
            let advice = extras::advice(host, file_part(name)).map(|advice| advice.to_string());
            let usual = "Put that beside it, or name your Workbench with --workbench.";
            self.fault(&cause, advice.as_deref().unwrap_or(usual))
        })?;
        match whdload::missing_part(host, &system, &self.kickstarts) {
            Some((cause, remedy)) => Err(self.fault(&cause, &remedy)),
            None => Ok(Some((Tool { path, is_in_system: true }, file))),
        }
    }

    /// Whether it starts from the shell or from Workbench, given the bytes of what is run.
    fn start(&self, has_tool: bool, bytes: &[u8], options: &Options) -> Result<Start, Error> {
        let ProgramOptions { start, tool_types, arguments, .. } = &options.program;
        let has_own_icon = self.icon.as_ref().is_some_and(Icon::is_tool)
            && !(options.has_host_console() && is_command(bytes));
        let suits_workbench = has_tool || has_own_icon || !tool_types.is_empty();
        let is_from_workbench = suits_workbench && !wants_shell(&options.program);
        let start =
            start.unwrap_or(if is_from_workbench { Start::Workbench } else { Start::Shell });
        let (cause, remedy) = match start {
            Start::Shell if has_tool => {
                ("a project opens only from Workbench", "Name its tool with --program.")
            }
            Start::Shell if !tool_types.is_empty() => {
                ("a start from the shell has no tool types", "Leave out --tooltype.")
            }
            Start::Workbench if !arguments.is_empty() => {
                ("a start from Workbench has no arguments", "Use --tooltype, or --start shell.")
            }
            _ => return Ok(start),
        };
        Err(self.fault(cause, remedy))
    }

    /// Gives its icon with further tool types, and shows the Amiga that if its own will not do.
    fn show_icon(&self, volume: &mut Volume, start: Start, tool_types: &[String]) -> Icon {
        let mut icon = self.icon.clone().unwrap_or_else(Icon::blank);
        tool_types.iter().for_each(|tool_type| icon.set_tool_type(tool_type));
        let is_own = tool_types.is_empty() && icon_of(volume, &self.path).is_some();
        if icon.is_png || start == Start::Workbench && !is_own {
            volume.stand_in(&format!("{}{}", self.path, icon::SUFFIX), &icon.to_bytes());
        }
        icon
    }
}

fn wants_shell(options: &ProgramOptions) -> bool {
    options.start.map_or(!options.arguments.is_empty(), |start| start == Start::Shell)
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

/// Whether an executable, by the names in it, has no window but a console.
fn is_command(bytes: &[u8]) -> bool {
    let has = |name: &[u8]| bytes.windows(name.len()).any(|part| part.eq_ignore_ascii_case(name));
    has(b"CON:") && !has(b"intuition.library")
}

/// Arguments as the shell would pass them, quoted where `ReadArgs` would split them.
pub fn command_line(arguments: &[String]) -> Result<String, Error> {
    let quote = |word: &String| match word.is_empty() || word.contains([' ', '\t', '\n', '"', ';'])
    {
        true => format!("\"{}\"", word.replace('*', "**").replace('"', "*\"").replace('\n', "*N")),
        false => word.clone(),
    };
    let line = arguments.iter().map(quote).collect::<Vec<_>>().join(" ") + "\n";
    if line.chars().count() > LONGEST_ARGUMENTS {
        let cause =
            format!("the program's arguments are longer than {LONGEST_ARGUMENTS} characters");
        return Err(Error::usage(cause, "Pass them in a file."));
    }
    Ok(line)
}
