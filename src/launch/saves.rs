//! Where saves are kept. The layout is a stored format; `docs/files.md` describes it.
//!
//! ```text
//! saves/Lemmings-1f0c9a7e5b3d2468/    the file's name, and a hash of the disks in it
//!     disk1.adf                       the whole of its first disk, as the Amiga left it
//!     original.txt                    where the file was
//! saves/Score4-77d01e5c9a3b8f42/      an archive's or a drawer's
//!     Score4/Scores                   each file that the Amiga wrote
//!     original.lorraine
//! ```
//!
//! The hash keeps saves away from an original that has changed. The name keeps two copies of a
//! blank disk apart. The note on the original lets saves follow it when it is moved or renamed.

mod lookup;
mod note;
mod owner;

use std::fs;
use std::path::{self, Path, PathBuf};

pub(super) use self::lookup::{Home, Original};
use self::note::Note;
use super::{Error, files, home};
use crate::media::NamedDisk;
use crate::media::adf::Adf;
use crate::media::checksums::sha256;

const ORIGINAL: &str = "original.txt";
const HASH_DIGITS: usize = 16;
const NAME_LENGTH: usize = 40;

/// What becomes of the Amiga's writes to its disks and drawers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Saving {
    /// They last until the run ends, and earlier saves are not read.
    #[default]
    Off,
    /// They go to a copy in the saves folder, which the next run starts from.
    Copy,
    /// They go to the image itself.
    WriteThrough,
}

/// The folder for the saves of one of the disks in a file. It may not exist yet.
pub fn folder(file: &Path, disks: &[NamedDisk], disk: &NamedDisk) -> Result<PathBuf, Error> {
    let fellows = disks.iter().filter(|other| other.saved_with == disk.saved_with);
    let images: Vec<_> = fellows.map(|disk| disk.adf.image()).collect();
    let note = Note::of_file(file, &sha256(images.iter().map(AsRef::as_ref)));
    Ok(Home::find(&home::saves()?, file, note, true).folder)
}

/// A file's name up to its first dot, in characters that every file system takes.
pub fn portable_name(file: &Path) -> String {
    let name = file.file_prefix().unwrap_or_default().to_string_lossy();
    let keep = |c: char| {
        if c.is_alphanumeric() || c == '-' { c } else { '_' }
    };
    name.chars().take(NAME_LENGTH).map(keep).collect()
}

pub(super) fn location(file: &Path) -> String {
    let path = fs::canonicalize(file).or_else(|_| path::absolute(file));
    path.as_deref().unwrap_or(file).display().to_string()
}

/// The file that takes one disk's writes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Save {
    pub path: PathBuf,
    /// Where the original is, unless `path` is the original.
    original: Option<String>,
}

impl Save {
    /// The copy of one of a file's disks, which are counted from 0.
    pub fn copy(folder: &Path, file: &Path, disk: usize) -> Self {
        let path = folder.join(format!("disk{}.adf", disk + 1));
        Self { path, original: Some(location(file)) }
    }

    /// The image itself, if it can be replaced.
    pub fn write_through(file: &Path) -> Result<Self, Error> {
        let check = || {
            let path = fs::canonicalize(file)?;
            fs::File::options().append(true).open(&path)?;
            tempfile::tempfile_in(path.with_file_name(""))?;
            Ok(Self { path, original: None })
        };
        check().map_err(|error| Error::writing(file, &error))
    }

    /// The disk as an earlier run left it, if one wrote to it.
    pub fn load(&self) -> Result<Option<Adf>, Error> {
        if self.original.is_none() || !self.path.exists() {
            return Ok(None);
        }
        let remedy = "This is the saved copy of a disk. Move it away to start from the original.";
        let adf = Adf::of_image(files::read(&self.path)?);
        adf.map(Some).map_err(|error| Error::about(&self.path, error, remedy))
    }

    /// Keeps other runs from saving in its folder until the result is dropped. Where a folder
    /// cannot be locked, two saves in the same instant are still each whole.
    pub fn wait_for_turn(&self) -> Option<fs::File> {
        let folder = self.path.parent()?;
        let folder = fs::create_dir_all(folder).and_then(|()| fs::File::open(folder)).ok()?;
        folder.lock().ok().map(|()| folder)
    }

    /// Replaces the file, atomically.
    pub fn store(&self, image: &[u8]) -> Result<(), Error> {
        if let Some(original) = &self.original {
            let note = format!("{original}\n");
            files::replace(&self.path.with_file_name(ORIGINAL), note.as_bytes())?;
        }
        files::replace(&self.path, image)
    }
}
