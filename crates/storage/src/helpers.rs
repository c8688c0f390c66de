//! What follows from a [`Storage`]'s own methods.

use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::traits::{Access, Kind, Storage};

impl dyn Storage + '_ {
    pub fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_ok()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.metadata(path).is_ok_and(|it| it.kind == Kind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.metadata(path).is_ok_and(|it| it.kind == Kind::Folder)
    }

    pub fn modified(&self, path: &Path) -> Option<SystemTime> {
        self.metadata(path).ok()?.modified
    }

    /// The paths in a folder, in any order. One that cannot be listed has none.
    pub fn paths_in(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = self.list(folder).unwrap_or_default();
        entries.into_iter().map(|entry| folder.join(entry.name)).collect()
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_at_most(path, usize::MAX)
    }

    /// The start of a file.
    pub fn read_at_most(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (self.open(path, Access::Read)?, Vec::new());
        bytes.try_reserve(file.size()?.unwrap_or(0).min(limit as u64) as usize)?;
        file.take(limit as u64).read_to_end(&mut bytes).map(|_| bytes)
    }

    pub fn read_to_string(&self, path: &Path) -> io::Result<String> {
        io::read_to_string(self.open(path, Access::Read)?)
    }

    /// Writes a file in place. [`replace_file`](crate::replace_file) is safer.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.open(path, Access::Create)?.write_all(bytes)
    }

    /// Makes a folder and those that lead to it, unless they are there.
    pub fn create_folders(&self, path: &Path) -> io::Result<()> {
        let mut made = if path.as_os_str().is_empty() { Ok(()) } else { self.create_folder(path) };
        if made.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound)
            && let Some(parent) = path.parent()
        {
            made = self.create_folders(parent).and_then(|()| self.create_folder(path));
        }
        made.or_else(|error| if self.is_folder(path) { Ok(()) } else { Err(error) })
    }

    pub fn remove_if_there(&self, file: &Path) -> io::Result<()> {
        match self.remove_file(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            result => result,
        }
    }

    /// Removes a folder with all that is in it. No link is followed.
    pub fn remove_tree(&self, folder: &Path) -> io::Result<()> {
        if self.is_link(folder) {
            return self.remove_file(folder);
        }
        for entry in self.list(folder)? {
            match entry.kind {
                Kind::Folder => self.remove_tree(&folder.join(entry.name))?,
                _ => self.remove_file(&folder.join(entry.name))?,
            }
        }
        self.remove_folder(folder)
    }

    /// Copies all that is in a folder of any storage to one of this, with the files' dates.
    pub fn copy_folder(&self, source: &dyn Storage, from: &Path, to: &Path) -> io::Result<()> {
        self.create_folders(to)?;
        for entry in source.list(from)? {
            let (original, copy) = (from.join(&entry.name), to.join(&entry.name));
            if entry.kind == Kind::Folder {
                self.copy_folder(source, &original, &copy)?;
            } else {
                let mut file = source.open(&original, Access::Read)?;
                io::copy(&mut file, &mut self.open(&copy, Access::Create)?)?;
                // Storage in memory may never have been told the date.
                let is_known = |time: &SystemTime| *time > UNIX_EPOCH + Duration::from_secs(1);
                let time = source.modified(&original).filter(is_known);
                time.map_or(Ok(()), |time| self.set_modified(&copy, time))?;
            }
        }
        Ok(())
    }
}
