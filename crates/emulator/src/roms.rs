//! Loading the ROM that the user names, or choosing one.

use std::path::{Path, PathBuf};

use lorraine_amigaos::built_in_rom;
use lorraine_hardware::Rom;
use lorraine_media::checksums::{AROS_BUILDS, Identity, KICKSTARTS};
use lorraine_media::rom;
use lorraine_storage::Kind;

use crate::error::Error;
use crate::host::Host;
use crate::options::RomChoice;

/// How many levels of folders are searched below each of the [`folders`].
const SEARCH_DEPTH: usize = 2;

/// The models that one Kickstart serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Machines {
    BeforeA1200,
    A1200,
}

/// The files of a ROM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RomFiles {
    /// The image at `$F80000`, or one of 1 MiB for both sockets.
    pub main: PathBuf,
    /// The image at `$E00000`.
    pub extended: Option<PathBuf>,
}

/// A ROM that lies in one of the usual folders.
#[derive(Debug)]
pub struct Found {
    /// What it is.
    pub identity: Identity,
    /// Where it is.
    pub files: RomFiles,
    /// Its place in the order of preference, unless it is never picked unasked.
    pub rank: Option<usize>,
}

/// Reads a ROM's images.
fn load(host: &Host, files: &RomFiles) -> Result<Rom, Error> {
    let main = &files.main;
    let [image, extended] =
        rom::fit(read(host, main)?).map_err(|error| Error::media(main, &error))?;
    let mut rom = Rom { main: image, extended };
    if let Some(path) = &files.extended {
        let image = read(host, path)?;
        if image.len() > rom::SOCKET || !rom.extended.is_empty() {
            let whole = if rom.extended.is_empty() { path } else { main };
            let cause = "an image of 1 MiB fills both ROM sockets";
            return Err(Error::about(whole, cause, "Give it alone, with --rom."));
        }
        rom.extended = image;
    }
    Ok(rom)
}

/// Reads one image, with the key beside it if it needs one.
pub fn read(host: &Host, path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = host.read_input(path)?;
    let key = rom::is_encrypted(&bytes).then(|| host.read_input(&path.with_file_name("rom.key")));
    let key = key.and_then(Result::ok);
    rom::decode(bytes, key.as_deref()).map_err(|error| Error::media(path, &error))
}

/// A ROM that is ready for the sockets.
#[derive(Clone)]
pub struct LoadedRom {
    pub images: Rom,
    pub identity: Identity,
    /// Where it came from, unless it is built in.
    pub files: Option<RomFiles>,
}

impl LoadedRom {
    pub(crate) fn built_in(main: Vec<u8>) -> Self {
        let identity = Identity::of(&main);
        Self { images: Rom { main, extended: Vec::new() }, identity, files: None }
    }

    pub fn of_files(host: &Host, files: RomFiles) -> Result<Self, Error> {
        let images = load(host, &files)?;
        Ok(Self { identity: Identity::of(&images.main), images, files: Some(files) })
    }
}

/// The ROM that the user names, or else that suits the run.
///
/// Only a disk that is booted by hand gets the user's own Kickstart, so that programs and scripts
/// give the same results on every computer.
pub(crate) fn choose(
    host: &Host,
    named: Option<RomChoice>,
    extended: Option<PathBuf>,
    kickstart_for: Option<Machines>,
) -> Result<LoadedRom, Error> {
    let files = match (named, extended) {
        (Some(RomChoice::FromState(image)), _) => return Ok(LoadedRom::built_in(image)),
        (Some(RomChoice::BuiltIn), _) => None,
        (Some(RomChoice::Aros), _) => {
            let remedy = "Install it with `lorraine rom install`.";
            Some(installed_aros(host).ok_or(Error::usage("AROS is not installed", remedy))?.files)
        }
        (Some(RomChoice::File(main)), extended) => Some(RomFiles { main, extended }),
        (None, Some(extended)) => {
            let cause = "an extended ROM does not run alone";
            return Err(Error::about(&extended, cause, "Name the main ROM with --rom."));
        }
        (None, None) => kickstart_for.and_then(|it| own_kickstart(host, it)).map(|it| it.files),
    };
    match files {
        Some(files) => LoadedRom::of_files(host, files),
        None => Ok(LoadedRom::built_in(built_in_rom::image(None))),
    }
}

/// The built-in ROM, as `rom export` writes it.
pub fn built_in_image() -> Vec<u8> {
    built_in_rom::image(None)
}

/// The best of the user's Kickstarts for those machines.
pub fn own_kickstart(host: &Host, machines: Machines) -> Option<Found> {
    let a1200 = machines == Machines::A1200;
    search(host)
        .into_iter()
        .find(|it| matches!(it.identity, Identity::Kickstart(known) if known.suits(a1200)))
}

/// The best build of AROS that has both its halves.
pub fn installed_aros(host: &Host) -> Option<Found> {
    search(host)
        .into_iter()
        .find(|it| matches!(it.identity, Identity::Aros(_)) && it.rank.is_some())
}

/// Every ROM in the usual folders, the best first.
pub fn search(host: &Host) -> Vec<Found> {
    let mut paths = Vec::new();
    for folder in folders(host) {
        candidates(host, &folder, SEARCH_DEPTH, &mut paths);
    }
    let (mut found, mut halves) = (Vec::new(), Vec::new());
    for main in paths {
        let files = RomFiles { main, extended: None };
        match load(host, &files) {
            Ok(rom) => match Identity::of(&rom.main) {
                Identity::ArosExtended(build) => halves.push((build, files.main)),
                identity => found.push((identity, files, Identity::of(&rom.extended))),
            },
            Err(error) => log::debug!("passing over {error}"),
        }
    }

    let complete = |(identity, mut files, mut extended): (Identity, RomFiles, Identity)| {
        if let Identity::Aros(build @ Some(_)) = identity
            && extended != Identity::ArosExtended(build)
            && let Some((_, path)) = halves.iter().find(|half| half.0 == build)
        {
            (files.extended, extended) = (Some(path.clone()), Identity::ArosExtended(build));
        }
        Found { identity, files, rank: rank(identity, extended) }
    };
    let mut found: Vec<Found> = found.into_iter().map(complete).collect();
    found.sort_by_key(|found| found.rank.unwrap_or(usize::MAX));
    found
}

fn rank(main: Identity, extended: Identity) -> Option<usize> {
    match main {
        Identity::Kickstart(known) if known.suits(false) || known.suits(true) => {
            KICKSTARTS.iter().position(|other| other == known)
        }
        Identity::Aros(Some(build)) if extended == Identity::ArosExtended(Some(build)) => {
            Some(KICKSTARTS.len() + AROS_BUILDS.iter().position(|other| other == build)?)
        }
        _ => None,
    }
}

/// Collects the files below a folder that have the size of a ROM, in a stable order.
pub fn candidates(host: &Host, folder: &Path, depth: usize, found: &mut Vec<PathBuf>) {
    let mut paths = host.paths_in(folder);
    paths.sort();
    for path in paths {
        match host.metadata(&path).map(|it| (it.kind, it.size)) {
            Ok((Kind::Folder, _)) if depth > 0 => candidates(host, &path, depth - 1, found),
            Ok((Kind::File, size)) if rom::is_usual_size(size) => found.push(path),
            _ => {}
        }
    }
}

/// Lorraine's own ROM folder, then those of other Amiga emulators.
fn folders(host: &Host) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = Vec::new();
    for folder in host.folder("roms").into_iter().chain(host.foreign_rom_folders()) {
        if host.is_folder(&folder) && !folders.iter().any(|it| host.is_same_file(it, &folder)) {
            folders.push(folder);
        }
    }
    folders
}
