//! Choosing the machine, the ROM and the drives for what the user gave.

use std::fmt;
use std::path::PathBuf;

use super::drives::{DRIVES, Floppy};
use super::extras::{self, Extra};
use super::given::Given;
use super::hardware::{Description, Fit, Hardware, Needs};
use super::job::{Job, Wishes};
use super::roms::{self, Machines, RomFiles};
use super::session::Session;
use super::state::{Recipe, StateFile};
use super::system::{self, Mount};
use super::{Error, Saving, trial, variants};
use crate::machine::{Chipset, Config, Processor, Rom};
use crate::media::built_in_rom::{self, Look};
use crate::media::checksums::Identity;
use crate::notices;

/// The CPU as the names of a program's builds give it.
pub fn cpu_number(config: &Config) -> u32 {
    match config.processor {
        Processor::M68000 => 68000,
        Processor::M68010 => 68010,
        Processor::M68ec020 | Processor::M68020 => 68020,
    }
}

/// What the user asked for. Whatever is `None` is Lorraine's choice.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Disks for the free drives and then the swap list; or a ROM.
    pub files: Vec<PathBuf>,
    /// Disks for particular drives.
    pub drives: [Option<PathBuf>; DRIVES],
    /// The drives whose disks are write-protected.
    pub protected: Vec<usize>,
    /// The names of blank disks to add.
    pub save_disks: Vec<String>,
    /// How many drives there are at least.
    pub least_drives: u8,
    /// The main ROM.
    pub rom: Option<PathBuf>,
    /// The ROM at `$E00000`.
    pub extended_rom: Option<PathBuf>,
    /// The built-in ROM as a state has it, which comes before those two.
    pub carried_rom: Option<Rom>,
    /// The look of the built-in ROM.
    pub look: Option<Look>,
    /// Whether a script plays it or is recorded, and must give the same result on any computer.
    pub is_scripted: bool,
    /// Whether a test or a debugger runs it, so that a crash is a result.
    pub looks_for_faults: bool,
    /// The machine.
    pub hardware: Hardware,
    /// What the battery clock shows at power-on, in seconds since 1970.
    pub date: i64,
    /// What becomes of writes to disks.
    pub saving: Saving,
    /// Which program is started, and how.
    pub wishes: Wishes,
    /// Further volumes.
    pub mounts: Vec<Mount>,
    /// The extras that are named.
    pub extras: Vec<String>,
    /// The user's own Workbench.
    pub workbench: Option<PathBuf>,
    /// Whether a shell command's standard streams are the run's, rather than an Amiga window.
    pub host_console: bool,
    /// Whether the boot is emulated even if it has been cached.
    pub no_boot_cache: bool,
    /// A save state to start from. One among the files counts too.
    pub state: Option<PathBuf>,
}

impl Request {
    /// The extras of the run: those that it names, or without names all, unless it is a script's.
    pub(super) fn extras(&self) -> Result<Vec<Extra>, Error> {
        if self.extras.is_empty() && !self.is_scripted {
            return Ok(extras::installed());
        }
        self.extras.iter().map(|name| extras::named(name)).collect()
    }
}

/// Everything that a run starts from.
pub struct Plan {
    /// The machine.
    pub config: Config,
    /// What the ROM is.
    pub identity: Identity,
    /// Where the ROM came from, unless it is built in.
    pub rom_files: Option<RomFiles>,
    pub(super) rom: Rom,
    pub(super) floppies: Vec<Floppy>,
    pub(super) session: Option<Session>,
    pub(super) no_boot_cache: bool,
    /// The files that were read, which no output may replace.
    pub(super) inputs: Vec<PathBuf>,
    pub(super) saving: Saving,
    /// Whether the host board is fitted only to make AROS more like a Kickstart.
    pub(super) mends_aros: bool,
    pub(super) recipe: Recipe,
    pub(super) state: Option<StateFile>,
}

impl Plan {
    /// Reads the files and makes the choices.
    pub fn new(request: &Request) -> Result<Self, Error> {
        let mut rest = Request { state: None, ..request.clone() };
        let given = rest.files.extract_if(.., |path| StateFile::is_one(path)).last();
        match request.state.as_ref().or(given.as_ref()) {
            Some(state) => StateFile::read(state)?.plan(rest),
            None => {
                let usual = Self::from_power_on(request, Fit::Usual)?;
                match trial::best_fit(request, &usual) {
                    Fit::Usual => Ok(usual),
                    // Whatever there is to say of the files has been said.
                    fit => notices::silently(|| Self::from_power_on(request, fit)),
                }
            }
        }
    }

    pub(super) fn from_power_on(request: &Request, fit: Fit) -> Result<Self, Error> {
        // A bad size is reported whatever else is missing.
        request.hardware.configure(None, Needs::default())?;
        let Given { floppies, rom: named_rom, files, listed, names, .. } = Given::read(request)?;
        let needs = Needs::of(&names, files.as_ref(), fit);
        let is_a1200 = request.hardware.is_a1200(needs.a1200);
        let machines = if is_a1200 { Machines::A1200 } else { Machines::BeforeA1200 };
        let is_by_hand = !needs.system && !request.is_scripted && request.look.is_none();
        let (rom_files, mut rom) = match &request.carried_rom {
            Some(rom) => (None, rom.clone()),
            None => roms::choose(
                named_rom,
                request.extended_rom.clone(),
                is_by_hand.then_some(machines),
            )?,
        };
        let identity = Identity::of(&rom.main);
        let config = request.hardware.configure(Some(identity), needs)?;
        let last_drive = floppies.iter().filter_map(|floppy| floppy.home).max();
        let drives = request.least_drives.max(last_drive.unwrap_or(0) as u8 + 1);
        let config = Config { drives, battery_clock: Some(request.date), ..config };
        let mut session = system::session(files.as_ref(), request, cpu_number(&config), identity)?;
        let with_files = floppies.iter().filter(|floppy| floppy.has_files).filter_map(|it| it.home);
        let awaited = with_files.map(|drive| 1 << drive).sum();
        session.iter_mut().for_each(|session| {
            (session.awaited_drives, session.has_floppies) = (awaited, !floppies.is_empty())
        });

        let disks = request.files.iter().chain(request.drives.iter().flatten()).chain(&listed);
        let roms = rom_files.iter().flat_map(|it| [&it.main].into_iter().chain(&it.extended));
        let inputs = disks.chain(roms).cloned().collect();
        let job = session.as_ref().and_then(|session| Some(&session.program.as_ref()?.job));
        let look = job.map(|job| if is_a1200 { Look::Kickstart3_1 } else { job.look });
        if identity != Identity::Lorraine && request.look.is_some() {
            let cause = format!("{identity} has only its own look");
            return Err(Error::new(cause, "Leave out --look, or use --rom lorraine."));
        }
        if let Some(look) = request.look.or(look)
            && identity == Identity::Lorraine
            && request.carried_rom.is_none()
        {
            built_in_rom::set_look(&mut rom.main, look);
        }
        let program = files.as_ref().map(|files| files.path.as_path()).zip(job);
        Ok(Self {
            recipe: Recipe::new(request, (identity.to_string(), rom_files.as_ref()), program),
            mends_aros: matches!(identity, Identity::Aros(_))
                && request.hardware.model.is_none()
                && !floppies.is_empty(),
            saving: request.saving,
            state: None,
            config,
            identity,
            rom_files,
            rom,
            floppies,
            inputs,
            session,
            no_boot_cache: request.no_boot_cache,
        })
    }

    /// The program that is started from the host drive, if one is.
    pub fn job(&self) -> Option<&Job> {
        Some(&self.session.as_ref()?.program.as_ref()?.job)
    }

    /// What would be behind the doorbell.
    #[cfg(any(test, fuzzing))]
    pub fn into_host(self) -> Option<impl crate::machine::Host> {
        self.session
    }

    /// Tells the user what has been chosen, and what is in doubt.
    pub fn announce(&self) {
        if self.state.is_none() {
            notices::note!("{self}");
            self.job().into_iter().for_each(|job| notices::note!("starting {job}"));
            self.doubts().into_iter().for_each(|doubt| notices::warning!("{doubt}"));
        }
    }

    /// What may keep this from working.
    pub fn doubts(&self) -> Vec<String> {
        let rom = match self.identity {
            Identity::Kickstart(known) if !known.suits(self.config.chipset == Chipset::Aga) => {
                Some("this Kickstart was made for another model, and may not start on this one")
            }
            Identity::Aros(_) if self.rom.extended.is_empty() => {
                Some("AROS does not boot without its other half; name that with --ext-rom")
            }
            Identity::ArosExtended(_) => Some("this half of AROS belongs after --ext-rom"),
            _ => None,
        };
        let rom = rom.zip(self.rom_files.as_ref());
        let rom = rom.map(|(doubt, files)| format!("{}: {doubt}", files.main.display()));
        let first =
            self.floppies.iter().find(|floppy| floppy.home == Some(0) && self.job().is_none());
        let disk = first.filter(|floppy| !floppy.is_bootable).map(|floppy| {
            format!(
                "{}: the disk is not bootable, so the Amiga will wait for another; \
                 give a bootable disk before it",
                floppy.name
            )
        });
        let build = self.job().and_then(|job| {
            let needs =
                variants::cpu_of(&job.path).filter(|&needs| needs > cpu_number(&self.config))?;
            Some(format!("{}: its name says that it needs a {needs}", job.path))
        });
        rom.into_iter().chain(disk).chain(build).collect()
    }

    /// Each disk's drive, unless it is only in the swap list.
    pub fn drives(&self) -> impl Iterator<Item = Option<usize>> {
        self.floppies.iter().map(|floppy| floppy.home)
    }
}

/// The machine and its ROM, in a line.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} with {}", Description(&self.config), self.identity)
    }
}
