//! Reading the user's files, and replacing files safely.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::Error;
use super::collection::Collection;
use crate::media::hunk::Executable;
use crate::media::icon::Icon;
use crate::media::{self, Format, MediaError, NamedDisk, SIZE_LIMIT};

/// What a file has to run.
pub enum Content {
    /// One disk or more, and the format of the file itself.
    Disks(Format, Vec<NamedDisk>),
    /// Files for the host drive.
    Files(Collection),
    /// A ROM, which [`super::roms::load`] reads.
    Rom,
}

/// Reads a file and tells what it holds.
pub fn open(path: &Path) -> Result<Content, Error> {
    if path.is_dir() {
        return Collection::of_folder(path).map(Content::Files);
    }
    let bytes = read(path)?;
    let faulty = |error| Error::media(path, &error);
    match Format::of(&bytes) {
        Format::Rom => Ok(Content::Rom),
        format @ Format::Executable => {
            Executable::parse(&bytes).map_err(faulty)?;
            Collection::around(path, format).map(Content::Files)
        }
        format @ Format::Icon => {
            Icon::parse(&bytes).map_err(faulty)?;
            Collection::around(path, format).map(Content::Files)
        }
        format @ (Format::Lha | Format::Lzx | Format::Zip) => match media::disks(bytes.clone()) {
            Ok(disks) => Ok(Content::Disks(format, disks)),
            Err(MediaError::NoDisk) => {
                Collection::of_archive(path, format, &bytes).map(Content::Files).map_err(faulty)
            }
            // What looked like a bad disk may be a program's data.
            Err(error) => (Collection::of_archive(path, format, &bytes).ok())
                .filter(|files| !files.programs(0).is_empty())
                .map(Content::Files)
                .ok_or_else(|| faulty(error)),
        },
        format => media::disks(bytes).map(|disks| Content::Disks(format, disks)).map_err(faulty),
    }
}

/// A file's bytes, cut off just beyond the size that any format may have.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::reading(path, &error))?;
    Ok(bytes)
}

/// Writes a file so that, whenever the host stops, it is wholly the old one or wholly the new.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Opened as any new file is, because a temporary file would be private to its owner.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| Error::writing(path, &error))
}
