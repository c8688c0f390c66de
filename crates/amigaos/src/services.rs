//! What is behind the host board's doorbell: the host drive, the launcher's questions and the kit.
//!
//! A request is a service's number and its arguments. `host_interface.h` in the guest's SDK lists
//! the numbers.

use lorraine_guest::interface::*;
use lorraine_hardware::{DoorbellHandler, GuestMemory, Machine, WildPointer};
use lorraine_media::tree::{self, Date};
use serde::{Deserialize, Serialize};

use crate::diagnosis::troubles::Troubles;
use crate::diagnosis::{Crash, requests, symptoms};
use crate::dos_error::DosError;
use crate::drive::{self, Drive};
use crate::kit::{Kit, Product};
use crate::launcher::{self, Job, Stage, Start, Surroundings};
use crate::memory::{Struct, text_at};
use crate::names::{are_alike, is_volume_name};
use crate::notice::{SystemNotice, Trouble};
use crate::structures::dos::{ERROR_NOT_EXECUTABLE, RETURN_ERROR, RETURN_FAIL};
use crate::structures::exec::{ABS_EXEC_BASE, AT_DEAD_END, THIS_TASK};
use crate::system_volume::{self, ENV_ARCHIVE, EXTRAS};
use crate::volume::{NewerFile, Object};

/// How long the launcher waits for a window, once a program has returned.
const DESERTION: f64 = 2.0;

/// What a run tells its services before it starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    /// The Amiga's date at power-on, in seconds since 1970.
    pub date: i64,
    /// Whether a shell command's standard streams are the host's, rather than an Amiga window.
    pub has_host_console: bool,
    pub has_floppies: bool,
    /// A bit for each drive whose disk is to be mounted before the program starts.
    pub awaited_drives: u32,
}

/// The host's side of the host board.
pub struct Services {
    pub drive: Drive,
    /// Whether the launcher is kept waiting for its job, so that the boot can be stored.
    pub is_holding: bool,
    /// What the last request gave out, for the caller to take.
    pub product: Option<Product>,
    job: Option<Job>,
    setup: Setup,
    stage: Stage,
    alert: Option<(Crash, u32)>,
    troubles: Troubles,
    kit: Kit,
    notices: Vec<SystemNotice>,
}

/// The services in a save state. The names of the fields are a stored format.
#[derive(Serialize, Deserialize)]
pub struct StoredServices {
    pub drive: drive::Stored,
    kit: Kit,
    stage: Stage,
    date: i64,
    has_host_console: bool,
}

impl StoredServices {
    /// Whether a run could have had them.
    pub fn is_possible(&self) -> bool {
        self.drive.is_possible() && self.date.unsigned_abs() < 1 << 40
    }
}

/// What a volume's name is assigned to.
enum Drawer {
    Own,
    At(String),
}

impl Services {
    pub fn new(drive: Drive, job: Option<Job>, setup: Setup) -> Self {
        Self {
            troubles: Troubles::new(job.as_ref().map_or("", Job::name)),
            drive,
            is_holding: false,
            product: None,
            job,
            setup,
            stage: Stage::default(),
            alert: None,
            kit: Kit::default(),
            notices: Vec::new(),
        }
    }

    /// The program that is started, unless the drive only has volumes to mount.
    pub fn job(&self) -> Option<&Job> {
        self.job.as_ref()
    }

    /// How far that has got.
    pub fn stage(&self) -> Option<Stage> {
        self.job.as_ref().map(|_| self.stage)
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// The alert that the Amiga has reported, and its stack pointer then.
    pub fn alert(&self) -> Option<(Crash, u32)> {
        self.alert
    }

    /// Whether the program has asked in vain for something that another machine might have.
    pub fn lacks_hardware(&self) -> bool {
        self.troubles.lacks_hardware()
    }

    /// What there has been to tell since the last call.
    pub fn take_notices(&mut self) -> Vec<SystemNotice> {
        let own = self.notices.drain(..).chain(self.troubles.notices.drain(..));
        self.drive.take_notices().chain(own).collect()
    }

    /// The file at an AmigaDOS path, which unless it names a volume is from the program's drawer.
    pub fn file(&self, path: &str) -> Option<Object> {
        let (volume, path) = match (path.split_once(':'), &self.job) {
            (Some((volume, path)), _) if self.drive.unit_named(volume).is_some() => {
                (volume, path.into())
            }
            (Some((assign, path)), _) => match tree::fold(assign).as_str() {
                "SYS" => (system_volume::NAME, path.into()),
                "ENVARC" => (system_volume::NAME, tree::join(ENV_ARCHIVE, path)),
                "PROGDIR" => return self.file(path),
                _ => (system_volume::NAME, tree::join(assign, path)),
            },
            (None, Some(job)) => (job.volume.as_str(), tree::join(tree::split(&job.path).0, path)),
            (None, None) => return None,
        };
        self.drive.unit_named(volume)?.volume.find(&path)
    }

    /// Does what is due before a step, so many seconds after power-on.
    pub fn before_step(&mut self, seconds: f64) {
        self.drive.set_time(self.date_at(seconds));
        self.note_misses(seconds);
    }

    /// Tells what a running program has lacked for a while, unless it is up and makes no word of it.
    pub fn after_step(&mut self, machine: &Machine, seconds: f64) {
        // A command is judged by its return code, but one with a window may be asking for help.
        let is_command = self.setup.has_host_console && self.starts_from(Start::Shell);
        if self.is_under_way()
            && !is_command
            && self.troubles.has_lasting(seconds, Struct::is_idle(machine))
        {
            self.troubles.tell_lasting(symptoms::text_on_display(machine).as_deref(), seconds);
        }
    }

    /// Saves what is still open, and tells what has not been told.
    pub fn finish(&mut self, machine: &Machine) {
        self.end_open_files();
        if self.stage() == Some(Stage::Booting) {
            self.notices.push(SystemNotice::StillBooting);
        } else if self.is_under_way() {
            self.troubles.tell(self.alert.is_some(), symptoms::has_display(machine));
        }
    }

    pub fn store(&mut self) -> StoredServices {
        let Setup { date, has_host_console, .. } = self.setup;
        let (drive, kit) = (self.drive.store(), self.kit.clone());
        StoredServices { drive, kit, stage: self.stage, date, has_host_console }
    }

    /// Goes back to a moment. Gives the saves that are newer, which the Amiga may now write over.
    pub fn restore(&mut self, stored: StoredServices) -> Vec<NewerFile> {
        let StoredServices { drive, kit, stage, date, has_host_console } = stored;
        (self.kit, self.stage, self.alert) = (kit, stage, None);
        self.setup = Setup { date, has_host_console, ..self.setup };
        self.drive.restore(drive)
    }

    fn date_at(&self, seconds: f64) -> Date {
        Date::from_unix(self.setup.date as f64 + seconds)
    }

    fn starts_from(&self, start: Start) -> bool {
        self.job.as_ref().is_some_and(|job| job.start == start)
    }

    fn is_under_way(&self) -> bool {
        matches!(self.stage, Stage::Running | Stage::Detached(_))
    }

    fn note(&mut self, trouble: Option<Trouble>, seconds: f64) {
        if let Some(trouble) = trouble.filter(|_| self.is_under_way()) {
            self.troubles.note(trouble, seconds);
        }
    }

    fn note_misses(&mut self, seconds: f64) {
        for trouble in self.drive.misses.drain(..).filter_map(|path| Trouble::of_missing(&path)) {
            self.troubles.note(trouble, seconds);
        }
    }

    /// Only a program that has ended without an error is done with the files that it left open.
    fn end_open_files(&mut self) {
        let is_done =
            matches!(self.stage, Stage::Exited(..RETURN_ERROR) | Stage::Deserted(..RETURN_ERROR));
        self.drive.finish(!is_done);
    }

    fn serve(&mut self, request: u32, memory: &mut GuestMemory) -> Result<bool, WildPointer> {
        let argument = |number: u32| memory.long(request, 4 * number);
        let seconds = memory.seconds();
        match argument(0)? {
            SERVICE_RESET => {
                self.stage = Stage::Booting;
                return self.drive.serve(request, memory);
            }
            ..SERVICE_JOB => return self.drive.serve(request, memory),
            SERVICE_MISSING.. => {
                self.product = self.kit.serve(request, memory, &mut self.notices)?
            }
            SERVICE_JOB if self.is_holding => return Ok(false),
            SERVICE_JOB => self.give_job(request, memory)?,
            service @ (SERVICE_LOADING | SERVICE_LOADED | SERVICE_PLACED) => {
                if service == SERVICE_PLACED {
                    memory.set_hunks(launcher::hunks(argument(1)?, memory));
                }
                let task = memory.long(memory.long(ABS_EXEC_BASE, 0)?, THIS_TASK)?;
                self.drive.set_loading(task, service == SERVICE_LOADING);
            }
            SERVICE_AWAITED_DRIVES => memory.set_longs(request, 4, &[self.setup.awaited_drives])?,
            SERVICE_REFUSED => self.note_refusal(argument(1)?),
            SERVICE_EXITED => {
                self.note_exit(argument(1)?.cast_signed(), argument(2)? != 0, seconds)
            }
            SERVICE_DESERTED => self.note_desertion(seconds),
            SERVICE_VOLUME_WANTED => self.offer_volume(request, memory)?,
            SERVICE_TRAP => self.note_alert(argument(1)? | AT_DEAD_END, request, seconds),
            SERVICE_ALERT => self.note_alert(argument(1)?, request, seconds),
            _ => {
                let has_device = |name: &str| self.file(&format!("DEVS:{name}")).is_some();
                self.note(requests::trouble(request, memory, has_device)?, seconds);
            }
        }
        Ok(true)
    }

    fn give_job(&mut self, request: u32, memory: &mut GuestMemory) -> Result<(), WildPointer> {
        let Some(job) = &self.job else { return Ok(()) };
        let (now, has_host_console) = (self.date_at(memory.seconds()), self.setup.has_host_console);
        let has_monitors = self.file("DEVS:Monitors").is_some();
        job.write(Surroundings { now, has_host_console, has_monitors }, request, memory)?;
        self.troubles.start(memory.seconds());
        self.drive.misses.clear();
        self.drive.set_time(now);
        self.drive.console.is_in_use = has_host_console;
        self.drive.launch();
        self.stage = Stage::Running;
        Ok(())
    }

    fn note_refusal(&mut self, error: u32) {
        let (all, chip) = self.job.as_ref().map_or((0, 0), |job| job.memory);
        // The file has been checked, so AROS means the same by the second.
        let is_too_large = [DosError::NoFreeStore as u32, ERROR_NOT_EXECUTABLE].contains(&error);
        let trouble =
            if is_too_large { Trouble::TooLarge { all, chip } } else { Trouble::Unloadable(error) };
        self.troubles.refuse(trouble);
        self.stage = Stage::Deserted(RETURN_FAIL);
    }

    fn note_exit(&mut self, code: i32, has_detached: bool, seconds: f64) {
        self.stage = if has_detached { Stage::Detached(code) } else { Stage::Exited(code) };
        if !has_detached {
            self.end_open_files();
        }
        self.note_misses(seconds);
        let last_words = tree::from_latin1(&self.drive.console.last_words);
        let is_from_workbench = self.starts_from(Start::Workbench);
        self.troubles.tell_at_exit(code != 0, is_from_workbench, &last_words, seconds);
    }

    fn note_desertion(&mut self, seconds: f64) {
        let (Stage::Detached(code) | Stage::Exited(code)) = self.stage else { return };
        self.note_misses(seconds);
        if self.stage == Stage::Detached(code) {
            let is_from_workbench = self.starts_from(Start::Workbench);
            self.troubles.tell_at_exit(code != 0, is_from_workbench, "", seconds - DESERTION);
        }
        self.stage = Stage::Deserted(code);
    }

    /// The request lies on the stack.
    fn note_alert(&mut self, number: u32, stack: u32, seconds: f64) {
        if number & AT_DEAD_END == 0 {
            return self.note(Some(Trouble::Alert(number)), seconds);
        }
        self.alert.get_or_insert((Crash::Alert(number), stack));
        self.drive.finish(true);
    }

    fn offer_volume(&mut self, request: u32, memory: &mut GuestMemory) -> Result<(), WildPointer> {
        let argument = |number: u32| memory.long(request, 4 * number);
        let (name, buffer) = (text_at(memory, argument(1)?)?, argument(2)?);
        // The launcher in an older state has no buffer.
        let is_silent = buffer == 0 || argument(3)? != 0;
        let answer = match self.drawer_for(&name, is_silent, memory.seconds()) {
            Some(Drawer::Own) => 1,
            Some(Drawer::At(path)) if buffer != 0 => {
                memory.write(buffer, &tree::to_latin1(&format!("{path}\0"))).map(|()| 2)?
            }
            _ => 0,
        };
        memory.set_longs(request, 4, &[answer])
    }

    /// The drawer that is to stand for a volume which the program has asked for, if any: an extra's,
    /// the system's or its own. Only one that would otherwise wait at a requester gets its own
    /// for any name.
    fn drawer_for(&mut self, name: &str, is_silent: bool, seconds: f64) -> Option<Drawer> {
        const SYSTEMS: [&str; 5] = ["HELP", "LOCALE", "KEYMAPS", "PRINTERS", "REXX"];
        let is_own = self.job.as_ref()?.assigns.iter().any(|own| are_alike(own, name));
        let existing = |path: String| self.file(&path).map(|_| path);
        if is_volume_name(name) {
            if let Some(extra) = existing(format!("SYS:{EXTRAS}/{name}")) {
                return Some(Drawer::At(extra));
            } else if is_own {
                return Some(Drawer::Own);
            } else if SYSTEMS.contains(&tree::fold(name).as_str()) {
                return Some(Drawer::At(existing(format!("SYS:{name}")).unwrap_or("SYS:".into())));
            } else if !is_silent && !self.setup.has_floppies {
                self.notices.push(SystemNotice::VolumeGuessed(tree::printable(name)));
                return Some(Drawer::Own);
            }
        }
        self.troubles.note(Trouble::Volume(name.into()), seconds);
        None
    }
}

impl DoorbellHandler for Services {
    fn ring(&mut self, request: u32, memory: &mut GuestMemory) -> bool {
        self.serve(request, memory).unwrap_or_else(|WildPointer| {
            log::debug!("the request at {request:#x} points to where there is no memory");
            true
        })
    }
}
