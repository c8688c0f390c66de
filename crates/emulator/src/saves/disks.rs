//! The saved copy of a disk.

use std::path::{Path, PathBuf};

use lorraine_media::NamedDisk;
use lorraine_media::adf::Adf;
use lorraine_media::checksums::sha256;
use lorraine_storage::{Access, PendingFile};

use super::lookup::SaveFolder;
use super::note::{Note, ORIGINAL};
use crate::error::Error;
use crate::file_names::location;
use crate::host::Host;

/// The folder for the saves of one of the disks in a file. It may not exist yet.
pub fn disk_folder(
    host: &Host,
    file: &Path,
    disks: &[NamedDisk],
    disk: &NamedDisk,
) -> Result<PathBuf, Error> {
    let siblings = disks.iter().filter(|other| other.saved_with == disk.saved_with);
    let images: Vec<_> = siblings.map(|disk| disk.adf.image()).collect();
    let note = Note::of_file(host, file, &sha256(images.iter().map(AsRef::as_ref)));
    Ok(SaveFolder::find(host, &host.folder("saves")?, file, note, true).folder)
}

/// The file that takes one disk's writes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiskSave {
    pub path: PathBuf,
    /// Where the original is, unless `path` is the original.
    original: Option<String>,
}

impl DiskSave {
    /// The copy of one of a file's disks, which are counted from 0.
    pub fn copy(host: &Host, folder: &Path, file: &Path, disk: usize) -> Self {
        let path = folder.join(format!("disk{}.adf", disk + 1));
        Self { path, original: Some(location(host, file)) }
    }

    /// The image itself, if it can be replaced.
    pub fn write_through(host: &Host, file: &Path) -> Result<Self, Error> {
        let check = || {
            let path = host.canonicalize(file)?;
            host.open(&path, Access::Append)?;
            PendingFile::new(&host.storage, &path.with_file_name(""))?;
            Ok(Self { path, original: None })
        };
        check().map_err(|error| Error::writing(file, &error))
    }

    /// The disk as an earlier run left it, if one wrote to it.
    pub fn load(&self, host: &Host) -> Result<Option<Adf>, Error> {
        if self.original.is_none() || !host.exists(&self.path) {
            return Ok(None);
        }
        let remedy = "This is the saved copy of a disk. Move it away to start from the original.";
        let adf = Adf::of_image(host.read_input(&self.path)?);
        adf.map(Some).map_err(|error| Error::about(&self.path, error, remedy))
    }

    /// Keeps other runs from saving in its folder until the result is dropped. Where a folder
    /// cannot be locked, two saves in the same instant are still each whole.
    pub fn wait_for_turn(&self, host: &Host) -> Option<Box<dyn Send>> {
        let folder = self.path.parent()?;
        host.create_folders(folder).and_then(|()| host.lock_folder(folder)).ok()
    }

    /// Replaces the file, atomically.
    pub fn store(&self, host: &Host, image: &[u8]) -> Result<(), Error> {
        if let Some(original) = &self.original {
            let note = format!("{original}\n");
            host.replace_file(&self.path.with_file_name(ORIGINAL), note.as_bytes())?;
        }
        host.replace_file(&self.path, image)
    }
}
