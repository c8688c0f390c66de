//! Choosing the machine, the ROM and the drives for what the user gave.

use std::path::PathBuf;

use lorraine_amigaos::Setup;
use lorraine_amigaos::built_in_rom::{self, Look};
use lorraine_hardware::Processor;
use lorraine_hardware::{Chipset, Config};
use lorraine_media::checksums::Identity;

use super::host_drive::{HostDrive, HostDriveBuilder};
use super::inputs::Inputs;
use crate::error::Error;
use crate::floppies::Floppy;
use crate::host::Host;
use crate::machines::{self, Needs, cpu_number};
use crate::notice::Notice;
use crate::options::{FIXED_DATE, Options, RomChoice};
use crate::programs::variants;
use crate::roms::{self, LoadedRom, Machines};
use crate::state::{Recipe, StateFile};
use crate::titles::{Program, marks};

/// The machines that a program is tried on, where the options leave that open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MachineVariant {
    /// The one that its names point to.
    Usual,
    A1200,
    A500,
    /// An A500 without fast RAM.
    Bare,
    /// An A1200 with this processor, an FPU and 32-bit memory.
    Accelerated(Processor),
}

/// Everything that a run starts from.
pub struct Plan {
    pub(crate) host: Host,
    /// As the caller gave them.
    pub(crate) options: Options,
    pub(crate) config: Config,
    pub(crate) rom: LoadedRom,
    pub(crate) floppies: Vec<Floppy>,
    pub(crate) host_drive: Option<HostDrive>,
    pub(crate) program: Option<Program>,
    /// The files that were read, which no output may replace.
    pub(crate) inputs: Vec<PathBuf>,
    pub(crate) recipe: Recipe,
    pub(crate) state: Option<StateFile>,
}

impl Plan {
    /// One for a run that starts by switching on.
    pub(crate) fn from_power_on(
        host: &Host,
        options: &Options,
        variant: MachineVariant,
    ) -> Result<Self, Error> {
        // A bad size is reported whatever else is missing.
        options.machine.configure(None, Needs::default())?;
        let inputs = Inputs::read(host, options)?;
        let needs = needs(&inputs, variant);
        let Inputs { floppies, rom, files, listed, .. } = inputs;

        let is_a1200 = options.machine.is_a1200(needs.a1200);
        let machines = if is_a1200 { Machines::A1200 } else { Machines::BeforeA1200 };
        let is_by_hand = !needs.system && !options.is_scripted() && options.look.is_none();
        let extended = options.extended_rom.clone();
        let mut rom = roms::choose(host, rom, extended, is_by_hand.then_some(machines))?;

        let setup = setup(host, options, &floppies);
        let last_drive = floppies.iter().filter_map(|floppy| floppy.home).max();
        let config = Config {
            drives: (options.least_drives.max(options.drive_count.map_or(0, |count| count.0)))
                .max(last_drive.unwrap_or(0) as u8 + 1),
            battery_clock: Some(setup.date),
            ..options.machine.configure(Some(rom.identity), needs)?
        };

        let builder = HostDriveBuilder::new(host, options, setup)?;
        let (host_drive, program) = match &files {
            Some(files) => {
                Some(builder.with_program(files, cpu_number(&config), rom.identity)?).unzip()
            }
            None => (builder.without_program(), None),
        };
        let look = program.as_ref().map(|it| if is_a1200 { Look::Kickstart3_1 } else { it.look });
        set_look(&mut rom, options, look)?;

        let rom_files = rom.files.iter().flat_map(|it| [&it.main].into_iter().chain(&it.extended));
        let program_files = files.as_ref().map(|files| files.path.as_path());
        Ok(Self {
            host: host.clone(),
            options: options.clone(),
            inputs: options.all_files().chain(&listed).chain(rom_files).cloned().collect(),
            recipe: Recipe::new(host, options, &rom, program_files.zip(program.as_ref())),
            state: None,
            config,
            rom,
            floppies,
            host_drive,
            program,
        })
    }

    /// One for a run that starts from a state. `options` does not have that among its files.
    pub(crate) fn from_state(
        host: &Host,
        options: Options,
        state: StateFile,
    ) -> Result<Self, Error> {
        let (cover, has_files) = (state.cover()?, options.all_files().next().is_some());
        let options = cover.complete(host, options).map_err(|fault| fault.about(&state.path))?;
        let mut plan = Self::from_power_on(host, &options, MachineVariant::Usual)?;
        if !has_files {
            plan.recipe.title = lorraine_media::tree::printable(&cover.recipe.title);
        }
        plan.inputs.push(state.path.clone());
        Ok(Self { state: Some(state), ..plan })
    }

    /// The machine and its ROM, in a line.
    pub fn description(&self) -> String {
        machines::describe(&self.config, self.rom.identity)
    }

    /// Tells the host what has been chosen, and what is in doubt. A state tells that itself.
    pub fn announce(&self) {
        if self.state.is_none() {
            let program = self.program.as_ref().map(|it| Notice::Starting(it.job.to_string()));
            let notices = [Notice::Machine(self.description())].into_iter().chain(program);
            notices.chain(self.doubts()).for_each(|notice| self.host.tell(notice));
        }
    }

    /// What may keep this from working.
    pub(crate) fn doubts(&self) -> Vec<Notice> {
        let rom = self.rom.files.as_ref().map(|files| files.main.clone());
        let rom = match self.rom.identity {
            Identity::Kickstart(known) if !known.suits(self.config.chipset == Chipset::Aga) => {
                rom.map(Notice::RomForOtherModel)
            }
            Identity::Aros(_) if self.rom.images.extended.is_empty() => {
                rom.map(Notice::RomHalfMissing)
            }
            Identity::ArosExtended(_) => rom.map(Notice::RomHalfMisplaced),
            _ => None,
        };
        let first = self.floppies.iter().find(|it| it.home == Some(0) && self.program.is_none());
        let disk =
            first.filter(|it| !it.is_bootable).map(|it| Notice::NotBootable(it.name.clone()));
        let build = self.program.as_ref().and_then(|Program { job, .. }| {
            let cpu = variants::cpu_of(&job.path).filter(|&it| it > cpu_number(&self.config))?;
            Some(Notice::NeedsCpu { program: job.path.clone(), cpu })
        });
        [rom, disk, build].into_iter().flatten().collect()
    }

    /// Whether the host board is fitted: for a host drive, or to make AROS more like a Kickstart.
    pub(crate) fn needs_host_board(&self) -> bool {
        let is_on_aros = matches!(self.rom.identity, Identity::Aros(_));
        let patches_aros =
            is_on_aros && self.options.machine.model.is_none() && !self.floppies.is_empty();
        self.host_drive.is_some() || patches_aros
    }
}

/// What the names of the files say, and the programs among them.
fn needs(Inputs { names, files, .. }: &Inputs, variant: MachineVariant) -> Needs {
    let is_marked = || {
        names.iter().any(|name| marks::wants_a1200(name))
            || files.as_ref().is_some_and(marks::programs_know_the_a1200)
    };
    let accelerator = match variant {
        MachineVariant::Accelerated(processor) => Some(processor),
        _ => None,
    };
    Needs {
        accelerator,
        system: files.is_some(),
        a1200: accelerator.is_some()
            || variant == MachineVariant::A1200
            || variant == MachineVariant::Usual && is_marked(),
        ntsc: names.iter().any(|name| marks::wants_ntsc(name)),
        bare: variant == MachineVariant::Bare,
    }
}

fn setup(host: &Host, options: &Options, floppies: &[Floppy]) -> Setup {
    let with_files = floppies.iter().filter(|floppy| floppy.has_files).filter_map(|it| it.home);
    // An Amiga knows no time zones.
    let local_time = || host.unix_time() + host.utc_offset();
    Setup {
        date: if options.is_date_fixed() { FIXED_DATE } else { local_time() },
        has_host_console: options.has_host_console(),
        has_floppies: !floppies.is_empty(),
        awaited_drives: with_files.map(|drive| 1 << drive).sum(),
    }
}

/// Gives the built-in ROM the look that was asked for, or else the program's.
fn set_look(rom: &mut LoadedRom, options: &Options, usual: Option<Look>) -> Result<(), Error> {
    if rom.identity != Identity::Lorraine && options.look.is_some() {
        let cause = format!("{} has only its own look", rom.identity);
        return Err(Error::usage(cause, "Leave out --look, or use --rom lorraine."));
    }
    if let Some(look) = options.look.or(usual)
        && rom.identity == Identity::Lorraine
        && !matches!(options.rom, Some(RomChoice::FromState(_)))
    {
        built_in_rom::set_look(&mut rom.images.main, look);
    }
    Ok(())
}
