//! Save states: a run at one moment, to be taken up again in this process or another.
//!
//! | File | Its job |
//! |---|---|
//! | `format` | The bytes |
//! | `migration` | From the earlier versions of those to the present one |
//! | `recipe` | The ROM and the originals that a state needs |
//! | `backup` | Keeping the saves that are newer than a state |
//! | `guard` | Running a machine that a stranger may have made |
//! | `slots` | Where the window keeps a title's states |
//! | `rewind` | The last minutes, in memory |

pub(super) mod backup;
pub(crate) mod format;
mod guard;
mod migration;
mod recipe;
mod rewind;
mod slots;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use self::format::{Blocks, Thumbnail};
pub use self::format::{Cover, Fault};
pub(super) use self::guard::guarded;
pub(super) use self::recipe::{Recipe, Source};
#[cfg_attr(not(feature = "window"), allow(unused_imports))]
pub use self::rewind::Rewind;
use super::drives::StoredFloppy;
use super::hardware::Fit;
use super::session::{Session, Stage};
use super::{Error, FIXED_DATE, Plan, Request, Run, WAV_RATE};
use crate::hostfs;
use crate::kit::Kit;
use crate::machine::Snapshot;
use crate::media::checksums::Identity;
use crate::notices;
use crate::sound::Synthesiser;
use crate::time::Ticks;

/// All of a run that changes.
#[derive(Serialize, Deserialize)]
struct Moment<'a> {
    machine: Snapshot<'a>,
    floppies: Vec<StoredFloppy<'a>>,
    host: Option<Host>,
    /// With it, a WAV file goes on with the very samples that it would have had.
    synthesiser: Option<Synthesiser>,
    /// How far the machine had gone beyond the time at which it was to stop, if that stopped it.
    overrun: Option<u16>,
}

/// What is behind the doorbell.
#[derive(Serialize, Deserialize)]
struct Host {
    drive: hostfs::Stored,
    kit: Kit,
    stage: Stage,
    date: i64,
    has_host_console: bool,
}

/// A state's file, read.
pub struct StateFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl StateFile {
    pub fn read(path: &Path) -> Result<Self, Error> {
        if path.metadata().is_ok_and(|file| file.len() > format::LARGEST as u64) {
            let cause =
                format!("it is larger than the limit of {} MiB for a state", format::LARGEST >> 20);
            return Err(Error::about(path, cause, "Use another state."));
        }
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| {
            bytes.reserve(file.metadata()?.len().min(format::LARGEST as u64) as usize);
            file.take(format::LARGEST as u64).read_to_end(&mut bytes)
        });
        read.map_err(|error| Error::reading(path, &error))?;
        Ok(Self { path: path.into(), bytes })
    }

    /// Whether a file begins as a state does.
    pub fn is_one(path: &Path) -> bool {
        let mut start = [0; format::MAGIC.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *format::MAGIC
    }

    pub fn cover(&self) -> Result<Cover, Error> {
        Blocks::of(&self.bytes).and_then(|mut blocks| blocks.cover()).map_err(|f| self.refusal(&f))
    }

    /// The plan for a run that starts from it.
    pub(super) fn plan(self, request: Request) -> Result<Plan, Error> {
        let cover = self.cover()?;
        let has_files = request.files.iter().chain(request.drives.iter().flatten()).count() > 0;
        let request = cover.complete(request).map_err(|fault| self.refusal(&fault))?;
        let mut plan = Plan::from_power_on(&request, Fit::Usual)?;
        if !has_files {
            plan.recipe.title = crate::media::tree::printable(&cover.recipe.title);
        }
        plan.inputs.push(self.path.clone());
        plan.state = Some(self);
        Ok(plan)
    }

    fn refusal(&self, fault: &Fault) -> Error {
        fault.about(&self.path)
    }
}

impl Fault {
    pub(super) fn about(&self, path: &Path) -> Error {
        Error::about(path, self, self.remedy())
    }
}

impl Run {
    /// The whole run as the bytes of a state. A caller that makes samples gives its synthesiser.
    pub fn save_state(&mut self, sound: Option<Synthesiser>) -> Result<Vec<u8>, Error> {
        let (start, config) = (Instant::now(), self.machine.config().clone());
        let cover = Cover {
            saved_at: (self.date != FIXED_DATE).then(|| chrono::Utc::now().timestamp()),
            seconds: self.seconds(),
            thumbnail: Thumbnail::of(self.machine.frame()),
            config,
            recipe: self.recipe.completed(&self.rom_images).clone(),
        };
        let sound = sound.or_else(|| self.outputs.synthesiser().cloned());
        let state =
            self.guard(|run| format::pack(&cover, &Moment { synthesiser: sound, ..run.moment() }))?;
        log::debug!("state made in {:.1} ms", start.elapsed().as_secs_f64() * 1000.0);
        state.map_err(|fault| Error::new(&fault, fault.remedy()))
    }

    /// Goes to a state. If that is refused, the run is as it was.
    pub fn load_state(&mut self, file: &StateFile) -> Result<(), Error> {
        if self.rom == Identity::Lorraine && file.cover()?.recipe.carries_its_rom() {
            self.load_state_with_its_rom(file)
        } else {
            self.load_state_on_this_rom(file)
        }
    }

    fn load_state_on_this_rom(&mut self, file: &StateFile) -> Result<(), Error> {
        let start = Instant::now();
        let mut load = || {
            let mut blocks = Blocks::of(&file.bytes)?;
            let Cover { recipe, .. } = blocks.cover()?;
            recipe.check(self.recipe.completed(&self.rom_images))?;
            let moment: Moment = guarded(|| blocks.moment())??;
            moment.check()?;
            let own_volumes = self.session.iter().flat_map(|session| session.drive.volumes());
            let volumes = moment.host.iter().flat_map(|host| host.drive.volumes());
            if !own_volumes.eq(volumes) || self.drives.are_strangers_to(&moment.floppies) {
                return Err(recipe.other_files());
            }
            self.go_to(moment)
        };
        load().map_err(|fault| file.refusal(&fault))?;
        self.loaded_from = Some(file.path.clone());
        log::debug!("state loaded in {:.1} ms", start.elapsed().as_secs_f64() * 1000.0);
        Ok(())
    }

    /// Goes to a state, and one that was made with another ROM brings that ROM, if it can be found.
    pub fn load_state_with_its_rom(&mut self, file: &StateFile) -> Result<(), Error> {
        let Cover { recipe, .. } = file.cover()?;
        if recipe.has_rom_of(self.recipe.completed(&self.rom_images)) {
            return self.load_state_on_this_rom(file);
        }
        let (files, mut images) = recipe.find_rom().map_err(|fault| file.refusal(&fault))?;
        let mut identity = Identity::of(&images.main);
        let mut recipe = self.recipe.with_rom(identity.to_string(), files.as_ref());
        let mut exchange = |run: &mut Self| {
            std::mem::swap(&mut run.rom_images, &mut images);
            std::mem::swap(&mut run.rom, &mut identity);
            std::mem::swap(&mut run.recipe, &mut recipe);
        };
        exchange(self);
        self.load_state_on_this_rom(file).inspect_err(|_| exchange(self))
    }

    fn moment(&mut self) -> Moment<'_> {
        let host = self.session.as_mut().map(|session| Host {
            drive: session.drive.store(),
            kit: session.kit.clone(),
            stage: session.stage,
            date: session.date,
            has_host_console: session.has_host_console,
        });
        Moment {
            floppies: self.drives.stored(),
            host,
            synthesiser: None,
            overrun: self.overrun.and_then(|ticks| ticks.0.try_into().ok()),
            machine: self.machine.snapshot(),
        }
    }

    fn go_to(&mut self, moment: Moment) -> Result<(), Fault> {
        let Moment { machine, floppies, host, synthesiser, overrun } = moment;
        let stepping = self.machine.config().stepping;
        let mut machine = guarded(|| machine.resume(&self.rom_images, stepping))?;
        if !StoredFloppy::suit(&floppies, &machine) {
            return Err(Fault::damaged("its disks are not where its drives have them"));
        }

        // Nothing is refused from here on.
        if self.machine.digest().is_some() {
            machine.start_digest();
        }
        let mut left = std::mem::replace(&mut self.machine, machine);
        self.outputs.jump(&left, &self.machine);
        self.drives.restore(floppies, &mut left, self.machine.now());
        if let (Some(session), Some(host)) = (&mut self.session, host) {
            host.restore(session, &self.recipe.title);
        }
        self.first_synthesiser = synthesiser.and_then(|it| it.rederived(&self.machine, WAV_RATE));
        self.overrun = overrun.map(|ticks| Ticks(ticks.into()));
        self.describe_anew();
        (self.crash, self.is_broken, self.unfinished_step) = (None, false, None);
        Ok(())
    }
}

impl Moment<'_> {
    fn check(&self) -> Result<(), Fault> {
        let is_possible =
            |host: &Host| host.drive.is_possible() && host.date.unsigned_abs() < 1 << 40;
        let host = self.host.as_ref().is_none_or(is_possible).then_some(()).ok_or("host drive");
        let checked = self.machine.check().and(host);
        checked.map_err(|part| Fault::damaged(format_args!("no Amiga can have its {part}")))
    }
}

impl Host {
    fn restore(self, session: &mut Session, title: &str) {
        (session.kit, session.stage, session.crash) = (self.kit, self.stage, None);
        (session.date, session.has_host_console) = (self.date, self.has_host_console);
        if let Err(error) = backup::keep(title, &session.drive.restore(self.drive), backup::NEWER) {
            notices::warning!("the saves are newer than the state, and have no copy: {error}");
        }
    }
}
