//! Loading the ROM that the user names, or choosing one.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Error, files, home};
use crate::machine::Rom;
use crate::media::checksums::{AROS_BUILDS, Identity, KICKSTARTS};
use crate::media::{built_in_rom, rom};

/// How many levels of folders are searched below each of the [`folders`].
const SEARCH_DEPTH: usize = 2;

/// What `--rom` takes besides a file.
const BUILT_IN: &str = "lorraine";
const AROS: &str = "aros";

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
pub fn load(files: &RomFiles) -> Result<Rom, Error> {
    let main = &files.main;
    let mut rom = rom::fit(read(main)?).map_err(|error| Error::media(main, &error))?;
    if let Some(path) = &files.extended {
        let image = read(path)?;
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
pub(super) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = files::read(path)?;
    let key = rom::is_encrypted(&bytes).then(|| files::read(&path.with_file_name("rom.key")));
    let key = key.and_then(Result::ok);
    rom::decode(bytes, key.as_deref()).map_err(|error| Error::media(path, &error))
}

/// The ROM that the user names, or else that suits the run, and its files unless it is built in.
///
/// Only a disk that is booted by hand gets the user's own Kickstart, so that programs and scripts
/// give the same results on every computer.
pub fn choose(
    named: Option<PathBuf>,
    extended: Option<PathBuf>,
    kickstart_for: Option<Machines>,
) -> Result<(Option<RomFiles>, Rom), Error> {
    let is_named = |word: &str| named.as_ref().is_some_and(|it| it.as_os_str() == word);
    let files = if is_named(AROS) {
        Some(installed_aros().map(|found| found.files).ok_or_else(|| {
            Error::new("AROS is not installed", "Install it with `lorraine rom install`.")
        })?)
    } else if is_named(BUILT_IN) {
        None
    } else if let Some(main) = named {
        Some(RomFiles { main, extended })
    } else if let Some(extended) = extended {
        let cause = "an extended ROM does not run alone";
        return Err(Error::about(&extended, cause, "Name the main ROM with --rom."));
    } else {
        kickstart_for.and_then(own_kickstart).map(|found| found.files)
    };
    let rom = match &files {
        Some(files) => load(files)?,
        None => Rom { main: built_in_rom::image(None), extended: Vec::new() },
    };
    Ok((files, rom))
}

/// Whether a value of `--rom` is one of its two words rather than a path.
pub fn is_word(value: &Path) -> bool {
    [BUILT_IN, AROS].into_iter().any(|word| value.as_os_str() == word)
}

/// The best of the user's Kickstarts for those machines.
pub fn own_kickstart(machines: Machines) -> Option<Found> {
    let a1200 = machines == Machines::A1200;
    search()
        .into_iter()
        .find(|it| matches!(it.identity, Identity::Kickstart(known) if known.suits(a1200)))
}

/// The best build of AROS that has both its halves.
pub fn installed_aros() -> Option<Found> {
    search().into_iter().find(|it| matches!(it.identity, Identity::Aros(_)) && it.rank.is_some())
}

/// Every ROM in the usual folders, the best first.
pub fn search() -> Vec<Found> {
    let mut paths = Vec::new();
    for folder in folders() {
        candidates(&folder, SEARCH_DEPTH, &mut paths);
    }
    let (mut found, mut halves) = (Vec::new(), Vec::new());
    for main in paths {
        let files = RomFiles { main, extended: None };
        match load(&files) {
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
pub(super) fn candidates(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    for path in paths {
        match fs::metadata(&path) {
            Ok(meta) if meta.is_dir() && depth > 0 => candidates(&path, depth - 1, found),
            Ok(meta) if meta.is_file() && rom::is_usual_size(meta.len()) => found.push(path),
            _ => {}
        }
    }
}

/// Lorraine's own ROM folder, then those of other Amiga emulators.
fn folders() -> Vec<PathBuf> {
    let user = env::home_dir();
    let documents = directories::UserDirs::new()
        .and_then(|folders| folders.document_dir().map(Path::to_owned))
        .or_else(|| Some(user.as_ref()?.join("Documents")));
    let settings = directories::BaseDirs::new().map(|folders| folders.config_dir().to_owned());
    let shared = home::variable("PUBLIC").map(|public| public.join("Documents"));
    let amiga_forever = home::variable("AMIGAFOREVERDATA");
    let elsewhere = [
        (&documents, "FS-UAE/Kickstarts"),
        (&user, "FS-UAE/Kickstarts"),
        (&amiga_forever, "Shared/rom"),
        (&shared, "Amiga Files/Shared/rom"),
        (&documents, "Amiga Files/Shared/rom"),
        (&user, ".wine/drive_c/users/Public/Documents/Amiga Files/Shared/rom"),
        (&shared, "Amiga Files/WinUAE"),
        (&user, "Amiberry/roms"),
        (&user, "Amiberry/ROMs"),
        (&user, "Amiberry/kickstarts"),
        (&documents, "Amiberry/Roms"),
        (&settings, "retroarch/system"),
        (&documents, "RetroArch/system"),
        (&user, ".var/app/org.libretro.RetroArch/config/retroarch/system"),
        (&user, "RetroPie/BIOS"),
    ];
    let elsewhere =
        elsewhere.into_iter().filter_map(|(base, path)| Some(base.as_ref()?.join(path)));

    let mut folders: Vec<PathBuf> = Vec::new();
    for folder in home::roms().into_iter().chain(elsewhere) {
        let is_same = |other| same_file::is_same_file(other, &folder).unwrap_or(false);
        if folder.is_dir() && !folders.iter().any(is_same) {
            folders.push(folder);
        }
    }
    folders
}
