//! The volumes of the host drive: the system that the Amiga boots from, the program's own files,
//! and the folders that the user mounts.

use std::path::{Path, PathBuf};

use lorraine_amigaos::drive::{Drive, Unit};
use lorraine_amigaos::names::{LONGEST_VOLUME_NAME, is_volume_name};
use lorraine_amigaos::system_volume::{self, ENV_ARCHIVE, boot_files, drawers, kit_files};
use lorraine_amigaos::volume::{Folder, Layer, Volume};
use lorraine_amigaos::{Job, Services, Setup};
use lorraine_media::checksums::Identity;
use lorraine_media::tree::{self, fold};

use super::command_folders::{CURRENT_VOLUME, CommandFolders};
use crate::error::Error;
use crate::extras;
use crate::host::Host;
use crate::options::{Mount, Options, Saving};
use crate::programs::own_libraries;
use crate::programs::{split_build, whdload};
use crate::state::ProgramStates;
use crate::titles::{self, Collection, Program, SavedVolumes};

const WORK: &str = "Work";
/// What other emulators call the folder that they are given, and so what its programs expect.
const FIRST_DISK: &str = "DH0";
/// Where, among a program's saves, those to the system volume go.
const SYSTEM_SAVES: &str = "System.lorraine";
const MOST_MOUNTS: usize = 16;

/// The host drive of a run, with what the run must know of it.
pub struct HostDrive {
    pub services: Services,
    /// The volumes whose changes the user cares about.
    pub user_volumes: Vec<String>,
    /// The folder of the program's saves, if they are kept.
    pub saves: Option<PathBuf>,
    pub states: Option<ProgramStates>,
    /// Whether the program was given without the files around it.
    pub is_alone: bool,
}

/// Collects the units of a host drive.
pub(super) struct HostDriveBuilder<'a> {
    host: &'a Host,
    options: &'a Options,
    setup: Setup,
    /// How many seconds the Amiga's clock is ahead of the host's.
    zone: i64,
    mounts: Vec<Unit>,
    command_folders: CommandFolders,
}

impl<'a> HostDriveBuilder<'a> {
    /// Begins with the volumes that the user mounts.
    pub fn new(host: &'a Host, options: &'a Options, setup: Setup) -> Result<Self, Error> {
        let zone = if options.is_date_fixed() { 0 } else { host.utc_offset() };
        let (mounts, command_folders) = Default::default();
        let mut builder = Self { host, options, setup, zone, mounts, command_folders };
        let current = options.command_folder.clone();
        let current = current.map(|path| Mount { name: CURRENT_VOLUME.into(), path });
        current.iter().chain(&options.mounts).try_for_each(|mount| builder.mount(mount))?;
        Ok(builder)
    }

    /// A drive with only those, if there are any.
    pub fn without_program(self) -> Option<HostDrive> {
        (!self.mounts.is_empty()).then(|| HostDrive {
            user_volumes: self.mounts.iter().map(|unit| unit.name.clone()).collect(),
            services: Services::new(Drive::new(self.mounts, None), None, self.setup),
            saves: None,
            states: None,
            is_alone: false,
        })
    }

    /// A drive that boots, and starts the program among some files that suits a CPU.
    pub fn with_program(
        mut self,
        files: &Collection,
        cpu: u32,
        rom: Identity,
    ) -> Result<(HostDrive, Program), Error> {
        self.add_partitions(files, true)?;
        let (host, options, saved) = (self.host, self.options, self.saved(files));
        let (own, mut volume) = match self.command_folders.program_alone(host, files)? {
            Some(alone) => (alone.clone(), Volume::scratch(vec![alone])),
            None => (files.layer(self.zone), saved.own()?),
        };
        let shared_layers = self.workbench_and_extras()?;
        let system = |drawer: &str, kickstarts: &[String]| {
            let mut layers: Vec<Layer> = vec![boot_files().into()];
            layers.extend(system_drawers(files, drawer).into_iter().map(|it| own.within(it)));
            layers.extend(shared_layers.iter().cloned());
            layers.extend([whdload::kickstarts(host, kickstarts), kit_files(rom)].map(Layer::from));
            saved.over(layers, SYSTEM_SAVES)
        };
        let mut program = Program::prepare(host, (files, &mut volume), system, options, cpu)?;
        program.job.volume = free_name(files, &self.mounts);
        program.job.assigns = self.assigns(&program.job, files);

        let (name, path) = (program.job.volume.clone(), program.job.path.clone());
        let drawer = tree::split(&path).0;
        self.command_folders.adapt(host, files, &options.program.arguments, &mut program.job)?;
        let mut system = system(drawer, &program.kickstarts)?;
        if cpu < 68020 {
            own_libraries::pass_over_for_68000(&mut system);
        }
        let saves = (options.saving() != Saving::Off).then(|| saved.path()).transpose()?;
        let first_disk = is_free(FIRST_DISK, &self.mounts).then(|| FIRST_DISK.into());
        let ram = Volume::scratch(vec![drawers(&["T", "Clipboards"]).into()]);
        let mut units = vec![
            Unit { name: system_volume::NAME.into(), device: None, volume: system },
            Unit { name: name.clone(), device: files.device.clone().or(first_disk), volume },
            Unit { name: "Ram Disk".into(), device: Some("RAM".into()), volume: ram },
            self.variables(saves.as_deref(), [own.within(drawer), own.clone()]),
        ];
        let mounts = self.mounts.iter().filter(|unit| !self.command_folders.has(&unit.name));
        let user_volumes = mounts.chain(&units[..2]).map(|it| it.name.clone()).collect();
        units.extend(self.mounts);
        let drive = Drive::new(units, Some(Volume::scratch(vec![boot_files().into()])));
        let host_drive = HostDrive {
            services: Services::new(drive, Some(program.job.clone()), self.setup),
            user_volumes,
            saves,
            states: Some(ProgramStates::new(files.as_original(), program.address.clone())),
            is_alone: files.named.is_some(),
        };
        Ok((host_drive, program))
    }

    fn saved<'b>(&self, files: &'b Collection) -> SavedVolumes<'b>
    where
        'a: 'b,
    {
        SavedVolumes::new(self.host, files, self.options.saving(), self.zone)
    }

    /// The layers of the system volume that are the same for every program.
    fn workbench_and_extras(&self) -> Result<Vec<Layer>, Error> {
        let workbench = self.options.workbench.iter();
        let workbench =
            workbench.map(|path| Ok(titles::open_for_mount(self.host, path)?.layer(self.zone)));
        let mut layers = workbench.collect::<Result<Vec<_>, Error>>()?;
        for extra in extras::of_run(self.host, self.options)? {
            layers.push(extra.files(self.host)?.into());
        }
        Ok(layers)
    }

    /// The names that lead to a program's drawer.
    fn assigns(&self, job: &Job, files: &Collection) -> Vec<String> {
        let drawer = tree::split(tree::split(&job.path).0).1;
        let own = [job.name(), split_build(job.name()).0, drawer].map(String::from);
        let mut assigns: Vec<String> = own.into_iter().chain(files.titles()).collect();
        assigns.retain(|name| is_free(name, &self.mounts));
        assigns.dedup();
        assigns
    }

    /// `ENV:`, with the variables that were saved, and then those that came with the program.
    fn variables(&self, saves: Option<&Path>, own: [Layer; 2]) -> Unit {
        let folder = |saves: &Path| {
            Folder::at(self.host.storage.clone(), &saves.join(SYSTEM_SAVES), self.zone)
        };
        let sources = saves.map(|saves| folder(saves).into()).into_iter().chain(own);
        let layers = sources.flat_map(|layer| [ENV_ARCHIVE, "Env"].map(|it| layer.within(it)));
        Unit { name: "ENV".into(), device: None, volume: Volume::scratch(layers.collect()) }
    }

    fn mount(&mut self, Mount { name, path }: &Mount) -> Result<(), Error> {
        if !is_free(name, &self.mounts) {
            let remedy = format!(
                "Give --mount a name of its own, of up to {LONGEST_VOLUME_NAME} Latin-1 characters \
                 without `:` or `/`."
            );
            return Err(Error::about(
                path,
                format!("`{name}` cannot be its volume's name"),
                remedy,
            ));
        }
        self.check_room(path)?;
        let files = titles::open_for_mount(self.host, path)?;
        let is_real = self.options.command_folder.is_some() && !self.options.is_date_fixed();
        let volume = match files.folder(self.zone).filter(|_| is_real) {
            Some(folder) => self.command_folders.add(self.host, (name, path), folder)?,
            None => self.saved(&files).own()?,
        };
        self.mounts.push(Unit { name: name.clone(), device: None, volume });
        self.add_partitions(&files, false)
    }

    /// Adds the other partitions of a hard disk, with their devices if it is the one that is run.
    fn add_partitions(&mut self, files: &Collection, has_devices: bool) -> Result<(), Error> {
        for partition in &files.others {
            self.check_room(&files.path)?;
            let device =
                partition.device.clone().filter(|name| has_devices && is_volume_name(name));
            let (name, volume) = (free_name(partition, &self.mounts), self.saved(partition).own()?);
            self.mounts.push(Unit { name, device, volume });
        }
        Ok(())
    }

    fn check_room(&self, path: &Path) -> Result<(), Error> {
        if self.mounts.len() < MOST_MOUNTS {
            return Ok(());
        }
        let cause = format!("only {MOST_MOUNTS} further folders and partitions can be mounted");
        Err(Error::about(path, cause, "Mount one that holds several."))
    }
}

/// The drawers in which a program's `libs`, `fonts` and the like may lie: its own, those above it,
/// and then any other that has one.
fn system_drawers<'a>(files: &'a Collection, drawer: &'a str) -> Vec<&'a str> {
    const MOST_OTHERS: usize = 8;
    let above = |path: &&'a str| (!path.is_empty()).then(|| tree::split(path).0);
    let mut drawers: Vec<&str> = std::iter::successors(Some(drawer), above).collect();
    // A folder or a CD may hold many titles, whose files are none of each other's business.
    let others = files.archive().into_iter().flat_map(|_| &files.survey().system_drawers);
    let others: Vec<&str> =
        others.map(String::as_str).filter(|it| !drawers.contains(it)).take(MOST_OTHERS).collect();
    drawers.extend(others);
    drawers
}

fn is_free(name: &str, units: &[Unit]) -> bool {
    is_volume_name(name) && units.iter().all(|unit| fold(&unit.name) != fold(name))
}

/// The name of a volume of these files: a disk's own, if it is free.
fn free_name(files: &Collection, units: &[Unit]) -> String {
    let own = files.device.as_ref().map(|_| files.title.clone());
    let others = (2..).map(|count| format!("{WORK}{count}"));
    let mut names = own.into_iter().chain([WORK.into()]).chain(others);
    names.find(|name| is_free(name, units)).unwrap_or_default()
}
