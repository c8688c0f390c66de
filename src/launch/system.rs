//! The volumes of the host drive: the system that the Amiga boots from, the program's own files,
//! and the folders that the user mounts.

use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::collection::{Collection, Keeping};
use super::extras::Extra;
use super::job::Job;
use super::peripherals::Peripherals;
use super::session::{Program, Session};
use super::{Error, Request, Saving, programs, whdload};
use crate::hostfs::{Drive, Folder, LONGEST_VOLUME_NAME, Layer, Unit, Volume};
use crate::kit;
use crate::media::checksums::Identity;
use crate::media::tree::{self, Attributes, Tree, fold};

const START: &[u8] = include_bytes!("../guest/hostdrive/Start");

pub(super) const SYSTEM: &str = "System";
const WORK: &str = "Work";
/// What other emulators call the folder that they are given, and so what its programs expect.
const FIRST_DISK: &str = "DH0";
/// Where, among a program's saves, those to the system volume go.
const SYSTEM_SAVES: &str = "System.lorraine";
pub(super) const ENV_ARCHIVE: &str = "Prefs/Env-Archive";

/// Names that the system has given to something else.
const RESERVED: [&str; 35] = [
    "SYS", "SYSTEM", "HOST", "C", "S", "L", "T", "LIBS", "DEVS", "FONTS", "ENV", "ENVARC", "CLIPS",
    "PROGDIR", "CONSOLE", "RAM", "RAM DISK", "CON", "RAW", "NIL", "PRT", "SER", "PAR", "PIPE",
    "SPEAK", "DF0", "DF1", "DF2", "DF3", "IN", "OUT", "ERR", "STDIN", "STDOUT", "STDERR",
];
const MOST_MOUNTS: usize = 16;

/// A host folder, an archive or a disk, to be a volume.
#[derive(Clone, Debug)]
pub struct Mount {
    /// The volume's name.
    pub name: String,
    /// Its files.
    pub path: PathBuf,
}

/// The host's side of a run, unless it has neither a program nor a mount.
pub(super) fn session(
    files: Option<&Collection>,
    request: &Request,
    cpu: u32,
    rom: Identity,
) -> Result<Option<Session>, Error> {
    let keeping = Keeping { saving: request.saving, zone: zone(request.date) };
    let mut mounts = mounts(request, keeping)?;
    if let Some(files) = files {
        add_partitions(&mut mounts, files, true, keeping)?;
    }
    let mut homes: Vec<String> = mounts.iter().map(|unit| unit.name.clone()).collect();
    let Some(files) = files else {
        return Ok((!mounts.is_empty())
            .then(|| Session::new(Drive::new(mounts, None), None, homes, request)));
    };
    let (own, mut volume) = (files.layer(keeping.zone), files.volume(keeping)?);
    let workbench = request.workbench.as_deref().map(Collection::open).transpose()?;
    let extras = request.extras()?.iter().map(Extra::files).collect::<Result<Vec<_>, _>>()?;
    let extras: Vec<Layer> = extras.into_iter().map(Layer::from).collect();
    let system = |drawer: &str, kickstarts: &[String]| {
        let mut layers: Vec<Layer> = vec![boot_files().into()];
        layers.extend(system_drawers(files, drawer).into_iter().map(|drawer| own.within(drawer)));
        layers.extend(workbench.as_ref().map(|workbench| workbench.layer(keeping.zone)));
        layers.extend(extras.iter().cloned());
        layers.extend([whdload::kickstarts(kickstarts), built_in_files(rom)].map(Layer::from));
        files.saved_in(SYSTEM_SAVES, layers, keeping)
    };
    let job = Job::new(files, &mut volume, system, &request.wishes, (cpu, request.host_console))?;
    let drawer = tree::split(&job.path).0;

    let name = free_name(files, &mounts);
    let own_names =
        [job.name(), programs::split_build(job.name()).0, tree::split(drawer).1].map(String::from);
    let mut assigns: Vec<String> = own_names.into_iter().chain(files.titles()).collect();
    assigns.retain(|name| is_free(name, &mounts));
    assigns.dedup();

    let system = system(drawer, &job.kickstarts)?;
    let saves = (keeping.saving != Saving::Off).then(|| files.saves()).transpose()?;
    let saved = saves.as_ref().map(|it| Folder::at(&it.join(SYSTEM_SAVES), keeping.zone).into());
    let sources = saved.into_iter().chain([own.within(drawer), own.clone()]);
    let variables =
        sources.flat_map(|layer| [ENV_ARCHIVE, "Env"].map(|drawer| layer.within(drawer)));
    let is_taken = |device: &str| !is_free(device, &mounts);
    let device =
        files.device.clone().or_else(|| (!is_taken(FIRST_DISK)).then(|| FIRST_DISK.into()));
    let scratch = |layers| Volume::new(Folder::default(), layers);
    let mut units = vec![
        Unit { name: SYSTEM.into(), device: None, volume: system },
        Unit { name: name.clone(), device, volume },
        Unit {
            name: "Ram Disk".into(),
            device: Some("RAM".into()),
            volume: scratch(vec![drawers(&["T", "Clipboards"]).into()]),
        },
        Unit { name: "ENV".into(), device: None, volume: scratch(variables.collect()) },
    ];
    units.extend(mounts);
    homes.extend([SYSTEM.into(), name.clone()]);
    let drive = Drive::new(units, Some(scratch(vec![boot_files().into()])));
    let (original, states) = (files.as_original(), Default::default());
    let program = Program { job, volume: name, assigns, original, states };
    let mut session = Session::new(drive, Some(program), homes, request);
    session.troubles.is_alone = files.named.is_some();
    session.peripherals = Peripherals::new(saves, !request.host_console);
    Ok(Some(session))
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

/// Adds the other partitions of a hard disk, with their devices if it is the one that is run.
fn add_partitions(
    units: &mut Vec<Unit>,
    files: &Collection,
    has_devices: bool,
    keeping: Keeping,
) -> Result<(), Error> {
    for partition in &files.others {
        check_room(units, &files.path)?;
        let device = partition.device.clone().filter(|name| has_devices && is_volume_name(name));
        let (name, volume) = (free_name(partition, units), partition.volume(keeping)?);
        units.push(Unit { name, device, volume });
    }
    Ok(())
}

fn check_room(units: &[Unit], path: &Path) -> Result<(), Error> {
    if units.len() < MOST_MOUNTS {
        return Ok(());
    }
    let cause = format!("only {MOST_MOUNTS} further folders and partitions can be mounted");
    Err(Error::about(path, cause, "Mount one that holds several."))
}

/// The user's volumes.
fn mounts(request: &Request, keeping: Keeping) -> Result<Vec<Unit>, Error> {
    let mut units = Vec::new();
    for Mount { name, path } in &request.mounts {
        if !is_free(name, &units) {
            let remedy = format!(
                "Give --mount a name of its own, of up to {LONGEST_VOLUME_NAME} Latin-1 characters \
                 without `:` or `/`."
            );
            return Err(Error::about(
                path,
                format_args!("`{name}` cannot be its volume's name"),
                remedy,
            ));
        }
        check_room(&units, path)?;
        let files = Collection::open(path)?;
        units.push(Unit { name: name.clone(), device: None, volume: files.volume(keeping)? });
        add_partitions(&mut units, &files, false, keeping)?;
    }
    Ok(units)
}

pub(super) fn is_volume_name(name: &str) -> bool {
    (1..=LONGEST_VOLUME_NAME).contains(&name.chars().count())
        && tree::amiga_name(name) == name
        && !RESERVED.contains(&fold(name).as_str())
}

/// How far a date is ahead of the host's clock, if it is the local time.
fn zone(date: i64) -> i64 {
    const QUARTER: f64 = 900.0;
    let ahead = date as f64
        - SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
    if ahead.abs() < 86_400.0 { ((ahead / QUARTER).round() * QUARTER) as i64 } else { 0 }
}

fn drawers(paths: &[&str]) -> Tree {
    let mut tree = Tree::default();
    paths.iter().for_each(|path| _ = tree.add(path, Attributes::default(), None));
    tree
}

/// All that the Amiga sees while it boots. AmigaDOS makes its assigns to these drawers.
fn boot_files() -> Tree {
    let mut tree = drawers(&["C", "Devs", "Fonts", "L", "Libs", "S", ENV_ARCHIVE]);
    tree.add_file("C/Lorraine", START);
    tree.add_file("S/Startup-Sequence", b"C:Lorraine\n");
    tree
}

/// The lowest layer of the system volume.
fn built_in_files(rom: Identity) -> Tree {
    let mut tree = Tree::default();
    let lacking = if rom.is_free() { &[] } else { kit::FOR_KICKSTARTS };
    for (paths, bytes) in kit::FILES.iter().chain(lacking) {
        paths.iter().for_each(|path| tree.add_file(path, bytes));
    }
    tree
}
