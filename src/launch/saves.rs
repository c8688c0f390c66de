//! Where written disks are kept. The layout is a stored format; `docs/usage.md` describes it.
//!
//! ```text
//! saves/Lemmings-1f0c9a7e5b3d2468/    the file's name, and a hash of the disks in it
//!     disk1.adf                       the whole of its first disk, as the Amiga left it
//!     original.txt                    where the file was
//! ```
//!
//! The hash keeps saves away from an original that has changed. The name keeps two copies of a
//! blank disk apart. `original.txt` lets saves follow a file that has been renamed.

use std::fs;
use std::path::{self, Path, PathBuf};

use super::{Error, files, home};
use crate::media::NamedDisk;
use crate::media::adf::Adf;
use crate::media::checksums::sha256;

const ORIGINAL: &str = "original.txt";
const HASH_DIGITS: usize = 16;
const NAME_LENGTH: usize = 40;

/// What becomes of the Amiga's writes to its disks.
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

/// The folder for the saves of a file that holds these disks. It may not exist yet.
pub fn folder(file: &Path, disks: &[NamedDisk]) -> Result<PathBuf, Error> {
    let hash = sha256(disks.iter().map(|disk| disk.adf.sectors()));
    let suffix = format!("-{}", &hash[..HASH_DIGITS]);
    let saves = home::saves()?;
    let own = saves.join(portable_name(file) + &suffix);
    if own.exists() {
        return Ok(own);
    }
    let entries = fs::read_dir(&saves).into_iter().flatten().flatten();
    let alike = entries.filter(|entry| entry.file_name().to_string_lossy().ends_with(&suffix));
    let mut claims: Vec<(bool, PathBuf)> = Vec::new();
    for folder in alike.map(|entry| entry.path()) {
        if let Ok(original) = fs::read_to_string(folder.join(ORIGINAL)) {
            let original = original.trim_end_matches(['\r', '\n']);
            let is_own = original == location(file);
            if is_own || !Path::new(original).exists() {
                claims.push((!is_own, folder));
            }
        }
    }
    Ok(claims.into_iter().min().map_or(own, |(_, folder)| folder))
}

/// A file's name up to its first dot, in characters that every file system takes.
fn portable_name(file: &Path) -> String {
    let name = file.file_prefix().unwrap_or_default().to_string_lossy();
    let keep = |c: char| {
        if c.is_alphanumeric() || c == '-' { c } else { '_' }
    };
    name.chars().take(NAME_LENGTH).map(keep).collect()
}

fn location(file: &Path) -> String {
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
        let adf = Adf::new(files::read(&self.path)?);
        adf.map(Some).map_err(|error| Error::about(&self.path, error, remedy))
    }

    /// Replaces the file, atomically.
    pub fn store(&self, sectors: &[u8]) -> Result<(), Error> {
        if let Some(original) = &self.original {
            let note = format!("{original}\n");
            files::replace(&self.path.with_file_name(ORIGINAL), note.as_bytes())?;
        }
        files::replace(&self.path, sectors)
    }
}
