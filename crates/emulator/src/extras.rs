//! Extras: archives of third parties' libraries, fonts and commands, which every program can use.
//!
//! An archive is kept as it came, in the folder `extras`, so nothing in it chooses a path on the
//! host. At each start its files are sorted into a layer of the system volume.

use std::path::{Path, PathBuf};

pub use lorraine_amigaos::system_volume::EXTRAS;
use lorraine_media::tree::{self, Tree, fold};
use lorraine_media::{self as media, Blob, Budget, Format, MediaError, archive, dos_disk, hunk};

use crate::error::Error;
use crate::file_names::portable_name;
use crate::host::Host;
use crate::options::Options;
use crate::well_known::{ExtraAdvice, WELL_KNOWN, WellKnown};

/// The system's drawers, by the names that they have in archives.
const DRAWERS: [(&str, &str); 8] = [
    ("LIBS", "Libs"),
    ("CLASSES", "Libs"),
    ("DEVS", "Devs"),
    ("KICKSTARTS", "Devs/Kickstarts"),
    ("FONTS", "Fonts"),
    ("L", "L"),
    ("C", "C"),
    ("CATALOGS", "Locale/Catalogs"),
];
/// And for what lies loose in an archive, by its ending.
const ENDINGS: [(&str, &str); 8] = [
    (".LIBRARY", "Libs"),
    (".CLASS", "Libs"),
    (".MCC", "Libs/MUI"),
    (".MCP", "Libs/MUI"),
    (".GADGET", "Libs/Gadgets"),
    (".IMAGE", "Libs/Images"),
    (".DEVICE", "Devs"),
    ("-HANDLER", "L"),
];

/// An extra that has been added.
#[derive(Clone, Debug)]
pub struct Extra {
    pub name: String,
    pub path: PathBuf,
}

/// All of them, by name.
pub fn installed(host: &Host) -> Vec<Extra> {
    let paths = host.folder("extras").map(|folder| host.paths_in(&folder)).unwrap_or_default();
    let extra = |path: PathBuf| {
        let name = path.file_name()?.to_str()?.strip_suffix(".extra")?.to_owned();
        Some(Extra { name, path })
    };
    let mut all: Vec<Extra> = paths.into_iter().filter_map(extra).collect();
    all.sort_by_key(|extra| fold(&extra.name));
    all
}

/// The one of a name, in any case.
pub fn named(host: &Host, name: &str) -> Result<Extra, Error> {
    let remedy = || match WELL_KNOWN.iter().find(|known| fold(known.name) == fold(name)) {
        Some(extra) => ExtraAdvice { extra, is_added: false }.to_string(),
        None => "`lorraine extras list` shows those that there are.".into(),
    };
    let found = installed(host).into_iter().find(|extra| fold(&extra.name) == fold(name));
    found.ok_or_else(|| Error::usage(format_args!("there is no extra {name}"), remedy()))
}

/// The extras of a run: those that it names, or without names all, unless it is a script's.
pub(crate) fn of_run(host: &Host, options: &Options) -> Result<Vec<Extra>, Error> {
    if options.extras.is_empty() && !options.is_scripted() {
        return Ok(installed(host));
    }
    options.extras.iter().map(|name| named(host, name)).collect()
}

/// What to do about a missing file, if a well-known extra has one of its name.
pub(crate) fn advice(host: &Host, file_name: &str) -> Option<ExtraAdvice> {
    let extra = WellKnown::with(file_name)?;
    Some(ExtraAdvice { extra, is_added: installed(host).iter().any(|it| it.name == extra.name) })
}

/// Keeps a copy of an archive, in place of any extra of the same name.
pub fn add(host: &Host, path: &Path) -> Result<Extra, Error> {
    let whole = contents(host, path)?;
    archive::verify(&whole).map_err(|error| Error::media(path, &error))?;
    let sorted = sorted(&whole);
    if sorted.entries.is_empty() {
        let cause = "it has no library, class, device, font or command";
        return Err(Error::about(path, cause, "Give the archive as its authors publish it."));
    }
    let known = WELL_KNOWN.iter().find(|known| sorted.find(known.file).is_some());
    let name = known.map_or_else(|| portable_name(path), |known| known.name.into());
    let folder = host.folder("extras")?;
    let extra =
        named(host, &name).unwrap_or(Extra { path: folder.join(format!("{name}.extra")), name });
    let bytes = host.read_input(path)?;
    if bytes.len() > media::SIZE_LIMIT {
        return Err(Error::media(path, &MediaError::TooLargeForItsKind));
    }
    host.replace_file(&extra.path, &bytes).map(|()| extra)
}

impl Extra {
    pub fn remove(&self, host: &Host) -> Result<(), Error> {
        host.remove_file(&self.path).map_err(|error| Error::writing(&self.path, &error))
    }

    /// Its files as they lie on the system volume.
    pub fn files(&self, host: &Host) -> Result<Tree, Error> {
        let whole = contents(host, &self.path)?;
        let mut tree = sorted(&whole);
        let drawers: Vec<_> = whole.entries.values().filter(|entry| entry.data.is_none()).collect();
        let top = if let [only] = drawers[..] { &**only } else { &whole };
        top.walk(&tree::join(EXTRAS, &self.name), &mut |drawer, entry| {
            tree.add(
                &tree::join(drawer, &entry.name),
                entry.attributes.clone(),
                entry.data.clone(),
            );
        });
        Ok(tree)
    }
}

/// The files in an archive or on a floppy.
fn contents(host: &Host, path: &Path) -> Result<Tree, Error> {
    let file = host.open_blob(path)?;
    let mut budget = Budget::new(host.storage.clone());
    let (format, file) =
        media::unwrapped(file, &mut budget).map_err(|it| Error::media(path, &it))?;
    let tree = match format {
        _ if format.is_archive() => {
            media::volumes(format, &file, &mut budget).map(|mut all| all.partitions.remove(0).tree)
        }
        Format::Executable | Format::Rom | Format::Icon | Format::Cd | Format::HardDisk => {
            return Err(Error::about(
                path,
                "this is not an archive",
                "Give an LHA, LZX, ZIP or 7z archive, or a floppy.",
            ));
        }
        _ => media::floppy(format, &file).and_then(|adf| dos_disk::on_floppy(&adf)),
    };
    tree.map_err(|error| Error::media(path, &error))
}

/// What an archive has for the system's drawers. Of two files for one place, the one nearer the top
/// is taken.
fn sorted(whole: &Tree) -> Tree {
    let mut files = whole.files();
    files.sort_by_key(|(path, _)| std::cmp::Reverse(tree::names(path).count()));
    let mut tree = Tree::default();
    for (path, data) in files {
        if let Some(place) = place_of(&path, data) {
            let attributes = whole.find(&path).map(|file| file.attributes.clone());
            tree.add(&place, attributes.unwrap_or_default(), Some(data.clone()));
        }
    }
    tree
}

fn place_of(path: &str, data: &Blob) -> Option<String> {
    let names: Vec<&str> = tree::names(path).collect();
    let (name, drawers) = names.split_last()?;
    let in_drawer = drawers.iter().enumerate().find_map(|(at, drawer)| {
        let (_, place) = DRAWERS.iter().find(|(own, _)| *own == fold(drawer))?;
        Some(tree::join(place, &names[at + 1..].join("/")))
    });
    let loose = || {
        let (_, place) = ENDINGS.iter().find(|(ending, _)| fold(name).ends_with(ending))?;
        Some(tree::join(place, name))
    };
    // A drawer `c` may as well hold sources.
    let is_command = || data.head(4).is_ok_and(|head| hunk::has_header(&head));
    in_drawer.filter(|place| !place.starts_with("C/") || is_command()).or_else(loose)
}
