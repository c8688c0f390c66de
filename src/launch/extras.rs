//! Extras: archives of third parties' libraries, fonts and commands, which every program can use.
//!
//! An archive is kept as it came, in the folder `extras`, so nothing in it chooses a path on the
//! host. At each start its files are sorted into a layer of the system volume.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::saves::portable_name;
use super::{Error, files, home};
use crate::media::tree::{self, Tree, fold};
use crate::media::{self, Blob, Budget, Format, MediaError, archive, dos_disk, hunk};

/// Where each extra is whole on the system volume, for the assign of its name.
pub const DRAWER: &str = "Extras";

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

/// An extra that many programs need.
pub struct WellKnown {
    pub name: &'static str,
    /// Its place on the system volume.
    file: &'static str,
    /// The archive, and where its authors offer it.
    source: &'static str,
}

#[rustfmt::skip]
const WELL_KNOWN: [WellKnown; 12] = [
    known("MUI", "Libs/muimaster.library", "mui38usr.lha from Aminet's util/libs"),
    known("WHDLoad", "C/WHDLoad", "WHDLoad_usr.lha from whdload.de"),
    known("SKick", "Devs/Kickstarts/kick34005.A500.RTB", "skick346.lha from Aminet's util/boot"),
    known("AMOS", "Libs/AMOS.library", "AMOS Professional, which its author offers at github.com/AOZ-Studio"),
    known("ClassAct", "Libs/window.class", "ClassAct2Demo.lha from Aminet's dev/gui"),
    known("XPK", "Libs/xpkmaster.library", "xpk_User.lha from Aminet's util/pack"),
    known("XFD", "Libs/xfdmaster.library", "xfdmaster.lha from Aminet's util/pack"),
    known("Imploder", "Libs/explode.library", "imploder-4.0.lzh from Aminet's util/pack"),
    known("PTReplay", "Libs/ptreplay.library", "ptreplay66.lha from Aminet's mus/play"),
    known("BGUI", "Libs/bgui.library", "bgui.lha from Aminet's dev/gui"),
    known("Triton", "Libs/triton.library", "Triton from Aminet's dev/gui"),
    known("ixemul", "Libs/ixemul.library", "ixemul-48.0.lha from Aminet's util/libs"),
];

const fn known(name: &'static str, file: &'static str, source: &'static str) -> WellKnown {
    WellKnown { name, file, source }
}

impl WellKnown {
    /// The one that has a file of this name.
    pub fn with(name: &str) -> Option<&'static Self> {
        WELL_KNOWN.iter().find(|known| fold(tree::split(known.file).1) == fold(name))
    }

    pub fn remedy(&self) -> String {
        match (installed().iter().any(|extra| extra.name == self.name), self) {
            (true, Self { name, .. }) => {
                format!("The extra {name} has one; a script names it with --extra {name}.")
            }
            (false, Self { source, .. }) => {
                format!("Get {source}, and add it with `lorraine extras add FILE`.")
            }
        }
    }
}

/// An extra that has been added.
#[derive(Clone, Debug)]
pub struct Extra {
    pub name: String,
    pub path: PathBuf,
}

/// All of them, by name.
pub fn installed() -> Vec<Extra> {
    let entries = home::folder("extras").ok().and_then(|folder| fs::read_dir(folder).ok());
    let extra = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?.strip_suffix(".extra")?.to_owned();
        Some(Extra { name, path: entry.path() })
    };
    let mut all: Vec<Extra> = entries.into_iter().flatten().flatten().filter_map(extra).collect();
    all.sort_by_key(|extra| fold(&extra.name));
    all
}

/// The one of a name, in any case.
pub fn named(name: &str) -> Result<Extra, Error> {
    let remedy = || match WELL_KNOWN.iter().find(|known| fold(known.name) == fold(name)) {
        Some(known) => known.remedy(),
        None => "`lorraine extras list` shows those that there are.".into(),
    };
    let found = installed().into_iter().find(|extra| fold(&extra.name) == fold(name));
    found.ok_or_else(|| Error::new(format_args!("there is no extra {name}"), remedy()))
}

/// Keeps a copy of an archive, in place of any extra of the same name.
pub fn add(path: &Path) -> Result<Extra, Error> {
    let whole = contents(path)?;
    archive::verify(&whole).map_err(|error| Error::media(path, &error))?;
    let sorted = sorted(&whole);
    if sorted.entries.is_empty() {
        let cause = "it has no library, class, device, font or command";
        return Err(Error::about(path, cause, "Give the archive as its authors publish it."));
    }
    let known = WELL_KNOWN.iter().find(|known| sorted.find(known.file).is_some());
    let name = known.map_or_else(|| portable_name(path), |known| known.name.into());
    let folder = home::folder("extras")?;
    let extra = named(&name).unwrap_or(Extra { path: folder.join(format!("{name}.extra")), name });
    let bytes = files::read(path)?;
    if bytes.len() > media::SIZE_LIMIT {
        return Err(Error::media(path, &MediaError::TooLargeForItsKind));
    }
    files::replace(&extra.path, &bytes).map(|()| extra)
}

impl Extra {
    pub fn remove(&self) -> Result<(), Error> {
        fs::remove_file(&self.path).map_err(|error| Error::writing(&self.path, &error))
    }

    /// Its files as they lie on the system volume.
    pub fn files(&self) -> Result<Tree, Error> {
        let whole = contents(&self.path)?;
        let mut tree = sorted(&whole);
        let drawers: Vec<_> = whole.entries.values().filter(|entry| entry.data.is_none()).collect();
        let top = if let [only] = drawers[..] { &**only } else { &whole };
        top.walk(&tree::join(DRAWER, &self.name), &mut |drawer, entry| {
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
fn contents(path: &Path) -> Result<Tree, Error> {
    let file = File::open(path).and_then(Blob::of_file).map_err(|it| Error::reading(path, &it))?;
    let mut budget = Budget::default();
    let (format, file) =
        media::unwrapped(file, &mut budget).map_err(|it| Error::media(path, &it))?;
    let tree = match format {
        _ if format.is_archive() => {
            media::volumes(format, &file, &mut budget).map(|mut all| all.remove(0).tree)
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
