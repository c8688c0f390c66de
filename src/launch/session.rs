//! What is behind the host board's doorbell: the host drive, and the launcher's questions.
//!
//! A request is a service's number and its arguments. The drive's services come first, then the
//! launcher's, then those of the patches that watch the program, and from `0x100` the system kit's.

use std::path::Path;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::crash::ROMS;
use super::job::{Job, Start};
use super::peripherals::Peripherals;
use super::saves::{Home, Original};
use super::system::{self, SYSTEM};
use super::troubles::{Trouble, Troubles};
use super::{Crash, Request, Saving, extras, programs, symptoms};
use crate::hostfs::{Drive, Object, SERVICE_RESET};
use crate::kit::{self, Kit};
use crate::machine::{GuestMemory, Host, Machine, Struct, WildPointer};
use crate::media::tree::{self, Date};
use crate::notices;

/// The host board's ROM.
pub(super) const BOARD_ROM: &[u8] = include_bytes!("../guest/hostdrive/board.bin");

// As in `src/guest/hostdrive/board.h` and `entry.s`.
const SERVICE_JOB: u32 = 0x10;
const SERVICE_LOADING: u32 = 0x11;
const SERVICE_LOADED: u32 = 0x12;
const SERVICE_REFUSED: u32 = 0x13;
const SERVICE_EXITED: u32 = 0x14;
const SERVICE_DESERTED: u32 = 0x15;
const SERVICE_VOLUME_WANTED: u32 = 0x16;
const SERVICE_PLACED: u32 = 0x17;
const SERVICE_AWAITED_DRIVES: u32 = 0x18;
const SERVICE_NO_LIBRARY: u32 = 0x20;
const SERVICE_NO_DEVICE: u32 = 0x21;
const SERVICE_NO_MEMORY: u32 = 0x22;
const SERVICE_ALERT: u32 = 0x23;
const SERVICE_TRAP: u32 = 0x24;
const SERVICE_NO_SCREEN: u32 = 0x25;

/// Where the texts begin in the launcher's `job`.
const JOB_TEXT: u32 = 48;
const EXEC_BASE: u32 = 4;
const THIS_TASK: u32 = 276;
const AT_DEAD_END: u32 = 0x8000_0000;
const MEMF_CHIP: u32 = 2;
const ERROR_NO_FREE_STORE: u32 = 103;
const ERROR_NOT_EXECUTABLE: u32 = 305;
const RETURN_ERROR: i32 = 10;
const RETURN_FAIL: i32 = 20;
const ROM_DEVICES: [&str; 7] = [
    "audio.device",
    "console.device",
    "gameport.device",
    "input.device",
    "keyboard.device",
    "timer.device",
    "trackdisk.device",
];
/// How long the launcher waits for a window, once a program has returned.
const DESERTION: f64 = 2.0;

/// The program of a run.
pub struct Program {
    /// Which it is, and how it is started.
    pub job: Job,
    /// The name of its volume.
    pub(super) volume: String,
    /// The names that lead to its drawer.
    pub(super) assigns: Vec<String>,
    /// What it came in, and the folder of its states once that has been asked for.
    pub(super) original: Original,
    pub(super) states: OnceLock<Home>,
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

/// What a volume's name is assigned to.
enum Drawer {
    Own,
    At(String),
}

/// The host's side of a run.
pub struct Session {
    pub(super) drive: Drive,
    pub(super) program: Option<Program>,
    pub(super) stage: Stage,
    /// The alert that the Amiga has reported, and its stack pointer then.
    pub(super) crash: Option<(Crash, u32)>,
    /// Whether the launcher is kept waiting for its job, so that the boot can be stored.
    pub(super) is_holding: bool,
    /// The Amiga's date at power-on, in seconds since 1970.
    pub(super) date: i64,
    /// A bit for each drive whose disk is to be mounted before the program starts.
    pub(super) awaited_drives: u32,
    pub(super) has_floppies: bool,
    pub(super) troubles: Troubles,
    pub(super) kit: Kit,
    pub(super) peripherals: Peripherals,
    /// The volumes whose changes the user cares about.
    homes: Vec<String>,
    saving: Saving,
    pub(super) has_host_console: bool,
}

impl Session {
    pub(super) fn new(
        drive: Drive,
        program: Option<Program>,
        homes: Vec<String>,
        request: &Request,
    ) -> Self {
        Self {
            troubles: Troubles::new(program.as_ref().map_or("", |program| program.job.name())),
            kit: Kit::default(),
            peripherals: Peripherals::default(),
            drive,
            program,
            stage: Stage::default(),
            crash: None,
            is_holding: false,
            awaited_drives: 0,
            has_floppies: false,
            date: request.date,
            homes,
            saving: request.saving,
            has_host_console: request.host_console,
        }
    }

    /// Does what is due, so many seconds after power-on.
    pub(super) fn tick(&mut self, seconds: f64) {
        self.drive.set_time(Date::from_unix(self.date as f64 + seconds));
        self.note_misses(seconds);
    }

    /// Tells what a running program has lacked for a while, unless it is up and makes no word of it.
    pub(super) fn tell_troubles(&mut self, machine: &Machine, seconds: f64) {
        // A command is judged by its return code, but one with a window may be asking for help.
        let is_command = self.has_host_console && self.start() == Some(Start::Shell);
        if self.is_under_way()
            && !is_command
            && self.troubles.has_lasting(seconds, Struct::is_idle(machine))
        {
            self.troubles.tell_lasting(symptoms::text_on_display(machine).as_deref(), seconds);
        }
    }

    fn is_under_way(&self) -> bool {
        matches!(self.stage, Stage::Running | Stage::Detached(_))
    }

    /// The drawer that is to stand for a volume which the program has asked for, if any: an extra's,
    /// the system's or its own. Only one that would otherwise wait at a requester gets its own
    /// for any name.
    fn drawer_for(&mut self, name: &str, is_silent: bool, seconds: f64) -> Option<Drawer> {
        const SYSTEMS: [&str; 5] = ["HELP", "LOCALE", "KEYMAPS", "PRINTERS", "REXX"];
        let extra = format!("SYS:{}/{name}", extras::DRAWER);
        let is_own =
            self.program.as_ref()?.assigns.iter().any(|own| programs::are_alike(own, name));
        if system::is_volume_name(name) {
            if self.file(&extra).is_some() {
                return Some(Drawer::At(extra));
            } else if is_own {
                return Some(Drawer::Own);
            } else if SYSTEMS.contains(&tree::fold(name).as_str()) {
                let own = format!("SYS:{name}");
                return Some(Drawer::At(if self.file(&own).is_some() {
                    own
                } else {
                    "SYS:".into()
                }));
            } else if !is_silent && !self.has_floppies {
                notices::note!(
                    "{0}: leads to the program's drawer; --mount \"{0}=FOLDER\" would give it another",
                    tree::printable(name)
                );
                return Some(Drawer::Own);
            }
        }
        self.troubles.note(Trouble::Volume(name.into()), seconds);
        None
    }

    fn note_misses(&mut self, seconds: f64) {
        for path in self.drive.misses.drain(..) {
            Trouble::of_missing(&path)
                .into_iter()
                .for_each(|trouble| self.troubles.note(trouble, seconds));
        }
    }

    pub(super) fn start(&self) -> Option<Start> {
        self.program.as_ref().map(|program| program.job.start)
    }

    /// The file at an AmigaDOS path, which unless it names a volume is from the program's drawer.
    pub(super) fn file(&self, path: &str) -> Option<Object> {
        let (volume, path) = match (path.split_once(':'), &self.program) {
            (Some((volume, path)), _) if self.drive.unit_named(volume).is_some() => {
                (volume, path.into())
            }
            (Some((assign, path)), _) => match tree::fold(assign).as_str() {
                "SYS" => (SYSTEM, path.into()),
                "ENVARC" => (SYSTEM, tree::join(system::ENV_ARCHIVE, path)),
                "PROGDIR" => return self.file(path),
                _ => (SYSTEM, tree::join(assign, path)),
            },
            (None, Some(own)) => {
                (own.volume.as_str(), tree::join(tree::split(&own.job.path).0, path))
            }
            (None, None) => return None,
        };
        self.drive.unit_named(volume)?.volume.find(&path)
    }

    /// Saves what is still open, and says what became of the run's changes.
    pub(super) fn finish(&mut self, machine: &Machine) {
        self.end_open_files();
        match self.stage {
            Stage::Booting if self.program.is_some() => {
                notices::warning!(
                    "the run ended while the Amiga was still booting; allow it more time"
                );
            }
            Stage::Running | Stage::Detached(_) => {
                self.troubles.tell(self.crash.is_some(), symptoms::has_display(machine))
            }
            _ => {}
        }
        for (name, folder) in self.written().filter(|_| self.has_saves()) {
            notices::note!("{name}: saved in {}", folder.display());
        }
    }

    pub(super) fn has_saves(&self) -> bool {
        self.saving != Saving::Off
    }

    /// Only a program that has ended without an error is done with the files that it left open.
    fn end_open_files(&mut self) {
        let is_done =
            matches!(self.stage, Stage::Exited(..RETURN_ERROR) | Stage::Deserted(..RETURN_ERROR));
        self.drive.finish(!is_done);
    }

    /// The name of each of the user's volumes that the Amiga has changed, and the folder with that.
    pub(super) fn written(&self) -> impl Iterator<Item = (&str, &Path)> {
        let homes = self.homes.iter().filter_map(|name| self.drive.unit_named(name));
        let written = homes.filter(|unit| unit.volume.was_written());
        written.filter_map(|unit| Some((unit.name.as_str(), unit.volume.folder()?)))
    }

    fn serve(&mut self, request: u32, memory: &mut GuestMemory) -> Result<bool, WildPointer> {
        let service = memory.long(request, 0)?;
        let argument = |number: u32| memory.long(request, 4 * number);
        let seconds = memory.seconds();
        let trouble = match service {
            SERVICE_RESET => {
                self.stage = Stage::Booting;
                return self.drive.serve(request, memory);
            }
            ..SERVICE_JOB => return self.drive.serve(request, memory),
            kit::FIRST_SERVICE.. => {
                self.kit
                    .serve(request, memory)?
                    .into_iter()
                    .for_each(|product| self.peripherals.take(product));
                None
            }
            SERVICE_JOB if self.is_holding => return Ok(false),
            SERVICE_JOB => return self.give_job(request, memory).map(|()| true),
            SERVICE_LOADING | SERVICE_LOADED | SERVICE_PLACED => {
                if service == SERVICE_PLACED {
                    memory.note_program(memory.long(request, 4)?);
                }
                let task = memory.long(memory.long(EXEC_BASE, 0)?, THIS_TASK)?;
                self.drive.set_loading(task, service == SERVICE_LOADING);
                None
            }
            SERVICE_AWAITED_DRIVES => {
                memory.set_longs(request, 4, &[self.awaited_drives])?;
                None
            }
            SERVICE_REFUSED => {
                let (all, chip) =
                    self.program.as_ref().map_or((0, 0), |program| program.job.memory);
                self.troubles.refuse(match argument(1)? {
                    // The file has been checked, so AROS means the same by the second.
                    ERROR_NO_FREE_STORE | ERROR_NOT_EXECUTABLE => Trouble::TooLarge { all, chip },
                    error => Trouble::Unloadable(error),
                });
                self.stage = Stage::Deserted(RETURN_FAIL);
                None
            }
            SERVICE_EXITED => {
                let (code, has_detached) = (argument(1)?.cast_signed(), argument(2)? != 0);
                self.stage = if has_detached { Stage::Detached(code) } else { Stage::Exited(code) };
                if !has_detached {
                    self.end_open_files();
                }
                self.note_misses(seconds);
                let has_failed = code != 0;
                let is_from_workbench = self.start() == Some(Start::Workbench);
                let last_words = tree::from_latin1(&self.drive.console.last_words);
                self.troubles.tell_at_exit(has_failed, is_from_workbench, &last_words, seconds);
                None
            }
            SERVICE_DESERTED => {
                if let Stage::Detached(code) | Stage::Exited(code) = self.stage {
                    self.note_misses(seconds);
                    if self.stage == Stage::Detached(code) {
                        self.troubles.tell_at_exit(
                            code != 0,
                            self.start() == Some(Start::Workbench),
                            "",
                            seconds - DESERTION,
                        );
                    }
                    self.stage = Stage::Deserted(code);
                }
                None
            }
            SERVICE_VOLUME_WANTED => {
                let (name, buffer) = (memory.string(argument(1)?)?, argument(2)?);
                // The launcher in an older state has no buffer.
                let is_silent = buffer == 0 || argument(3)? != 0;
                let answer = match self.drawer_for(&name, is_silent, seconds) {
                    Some(Drawer::Own) => 1,
                    Some(Drawer::At(path)) if buffer != 0 => {
                        memory.write(buffer, &tree::to_latin1(&format!("{path}\0"))).map(|()| 2)?
                    }
                    _ => 0,
                };
                memory.set_longs(request, 4, &[answer])?;
                None
            }
            // The arguments are D0, D1, A0 and A1, and then comes the caller's address. What the
            // system itself fails to open is its own affair.
            SERVICE_NO_LIBRARY if !ROMS.contains(&argument(5)?) => {
                Some(Trouble::Library(memory.string(argument(4)?)?, argument(1)?))
            }
            SERVICE_NO_DEVICE if !ROMS.contains(&argument(5)?) => {
                // One that the ROM or the kit has lacks only the unit that was asked for.
                let name = memory.string(argument(3)?)?;
                let is_there =
                    ROM_DEVICES.contains(&&*name) || self.file(&format!("DEVS:{name}")).is_some();
                (!is_there).then_some(Trouble::Device(name))
            }
            SERVICE_NO_SCREEN if !ROMS.contains(&argument(5)?) => {
                display_mode(argument(4)?, memory).map(Trouble::ScreenMode)
            }
            // Asking for nothing fails, and asking for everything is a way to flush libraries.
            SERVICE_NO_MEMORY => Some(argument(1)?)
                .filter(|bytes| (1..1 << 28).contains(bytes))
                .map(|bytes| Trouble::Memory {
                    bytes,
                    is_chip: argument(2).is_ok_and(|kind| kind & MEMF_CHIP != 0),
                }),
            SERVICE_ALERT | SERVICE_TRAP => {
                let number = argument(1)? | if service == SERVICE_TRAP { AT_DEAD_END } else { 0 };
                if number & AT_DEAD_END != 0 {
                    // The request lies on the stack.
                    self.crash.get_or_insert((Crash::Alert(number), request));
                    self.drive.finish(true);
                }
                (number & AT_DEAD_END == 0).then_some(Trouble::Alert(number))
            }
            _ => None,
        };
        if let Some(trouble) = trouble.filter(|_| self.is_under_way()) {
            self.troubles.note(trouble, seconds);
        }
        Ok(true)
    }

    fn give_job(&mut self, request: u32, memory: &mut GuestMemory) -> Result<(), WildPointer> {
        let Some(Program { job, volume, assigns, .. }) = &self.program else {
            return Ok(());
        };
        let place = |volume: &str, path: &str| {
            let (drawer, name) = tree::split(path);
            [format!("{volume}:{drawer}"), name.into()]
        };
        let [drawer, name] = place(volume, &job.path);
        let (project, [tool_drawer, tool]) = match &job.tool {
            Some((tool, is_systems)) => {
                (name, place(if *is_systems { SYSTEM } else { volume }, tool))
            }
            None => (String::new(), [drawer.clone(), name]),
        };
        let assigns = assigns.iter().map(|name| format!("{name}\0")).collect();
        let now = Date::from_unix(self.date as f64 + memory.seconds());
        let mut fields = vec![
            (job.start == Start::Workbench).into(),
            self.has_host_console.into(),
            job.stack,
            now.seconds(),
            self.file("DEVS:Monitors").is_some().into(),
        ];
        let (mut text, address) = (Vec::new(), request.wrapping_add(JOB_TEXT));
        for part in [drawer, project, tool_drawer, tool, job.arguments.clone(), assigns] {
            fields.push(address.wrapping_add(text.len() as u32));
            text.extend(tree::to_latin1(&part).into_iter().chain([0]));
        }
        memory.write(address, &text)?;
        memory.set_longs(request, 4, &fields)?;
        self.troubles.start(memory.seconds());
        self.drive.misses.clear();
        self.drive.set_time(now);
        self.drive.console.is_in_use = self.has_host_console;
        self.drive.launch();
        self.stage = Stage::Running;
        Ok(())
    }
}

/// The `SA_DisplayID` in a plain list of tags.
fn display_mode(tags: u32, memory: &GuestMemory) -> Option<u32> {
    const SA_DISPLAY_ID: u32 = 0x8000_0032;
    const MOST_TAGS: u32 = 64;
    let tag = |index: u32| {
        Some([memory.long(tags, 8 * index).ok()?, memory.long(tags, 8 * index + 4).ok()?])
    };
    let mut list = (0..MOST_TAGS).map_while(tag).take_while(|[tag, _]| *tag != 0);
    list.find(|[tag, _]| *tag == SA_DISPLAY_ID).map(|[_, mode]| mode)
}

impl Host for Session {
    fn ring(&mut self, request: u32, memory: &mut GuestMemory) -> bool {
        self.serve(request, memory).unwrap_or_else(|WildPointer| {
            log::debug!("the request at {request:#x} points to where there is no memory");
            true
        })
    }
}
