//! Changing a volume. Only its upper folder is ever written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lorraine_media::tree::{self, Attributes, DEEPEST, fold};
use lorraine_media::{host_names as names, uaem};
use lorraine_storage::{PendingFile, Storage};

use super::folder::{Entry, with_suffix};
use super::object::Object;
use super::overlay::Volume;
use crate::dos_error::{DosError, Result};
use crate::notice::SystemNotice;

/// Where something is, or would be, in the upper folder.
pub(super) struct Destination {
    pub folder: PathBuf,
    pub entry: Entry,
}

impl Destination {
    pub fn path(&self) -> PathBuf {
        self.folder.join(&self.entry.host)
    }
}

impl Volume {
    /// Gives the Amiga's error for one of the host's, and warns of each kind once.
    pub(super) fn checked<T>(&mut self, path: &str, result: io::Result<T>) -> Result<T> {
        result.map_err(|error| {
            let answer = DosError::of_writing(&error);
            if self.warned.insert(error.kind()) {
                self.notices.push(SystemNotice::CannotSave {
                    path: tree::printable(path),
                    folder: self.lasting_folder().map(Into::into),
                    cause: error.to_string(),
                    is_full: answer == DosError::DiskFull,
                });
            }
            answer
        })
    }

    pub(super) fn storage(&self) -> &dyn Storage {
        &*self.upper.storage
    }

    /// Writes one of Lorraine's own small files, in one step.
    pub(super) fn write_whole(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut pending = PendingFile::new(&self.upper.storage, &path.with_file_name(""))?;
        pending.file.write_all(bytes)?;
        pending.install(path)
    }

    /// Makes the folders that lead to a path.
    pub(super) fn place(&mut self, path: &str) -> io::Result<Destination> {
        // What the Amiga cannot see, it must not replace.
        if self.upper.conceals(names::to_host(tree::split(path).1).as_ref()) {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
        if let Some((note, text)) = &self.note {
            self.storage().create_folders(&note.with_file_name(""))?;
            self.write_whole(note, text.as_bytes())?;
        }
        (self.note, self.changes, self.was_written) = (None, None, true);
        let (drawer, name) = tree::split(path);
        self.touched.insert(fold(drawer), self.now);
        let folder = self.raise_drawer(drawer)?;
        let old =
            self.upper.change(&folder, |index| Ok(index.entries.get(&fold(name)).cloned()))?;
        // A link that leads outside is not seen, and is not replaced either.
        if old.is_some() && self.upper.locate(path).found.is_none() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        let new = || Entry { name: name.into(), host: names::to_host(name).into(), is_link: false };
        Ok(Destination { folder, entry: old.unwrap_or_else(new) })
    }

    /// The upper folder's part of a drawer, made if need be.
    fn raise_drawer(&mut self, path: &str) -> io::Result<PathBuf> {
        if path.is_empty() {
            return self.upper.make_root();
        } else if let Some((_, host)) = self.upper.locate(path).found {
            return Ok(host);
        }
        let place = self.place(path)?;
        self.add(&place, |host| self.storage().create_folder(host))?;
        Ok(place.path())
    }

    /// Has `make` put something in its place.
    pub(super) fn add(
        &self,
        place: &Destination,
        make: impl FnOnce(&Path) -> io::Result<()>,
    ) -> io::Result<()> {
        self.upper.change(&place.folder, |index| {
            make(&place.path())?;
            index.entries.insert(fold(&place.entry.name), place.entry.clone());
            Ok(())
        })
    }

    /// Stores attributes. A file with none but its date needs no side file.
    pub(super) fn record(
        &self,
        place: &Destination,
        attributes: &Attributes,
        is_drawer: bool,
    ) -> io::Result<()> {
        let side_file = with_suffix(&place.path(), uaem::SUFFIX);
        let is_plain = !is_drawer && attributes.protection == 0 && attributes.comment.is_empty();
        self.upper.change(&place.folder, |_| match is_plain || self.upper.is_native {
            true => self.storage().remove_if_there(&side_file),
            false => self.write_whole(&side_file, uaem::format(attributes).as_bytes()),
        })
    }

    pub(crate) fn make_drawer(&mut self, path: &str) -> Result<()> {
        let made = self.raise_drawer(path);
        self.touched.insert(fold(path), self.now);
        self.checked(path, made).map(drop)
    }

    pub(crate) fn set_attributes(&mut self, path: &str, object: Object) -> Result<()> {
        if let Some(draft) = self.drafts.get_mut(&fold(path)) {
            draft.object.attributes = object.attributes;
            return Ok(());
        } else if !object.is_drawer() && self.upper.locate(path).found.is_none() {
            return self.draft(path, Some(object)).and_then(|()| self.commit(path));
        }
        let result = self.place(path).and_then(|place| {
            if object.is_drawer() {
                self.raise_drawer(path)?;
            } else {
                // A file that only gets a protection bit keeps its time to the nanosecond.
                let old = self.find(path).map(|file| file.attributes.date.stamp());
                if old != Some(object.attributes.date.stamp()) || !self.upper.is_native {
                    let time = self.upper.host_time(object.attributes.date);
                    self.storage().set_modified(&place.path(), time)?;
                }
            }
            self.record(&place, &object.attributes, object.is_drawer())
        });
        self.touched.remove(&fold(path));
        self.checked(path, result)
    }

    /// Deletes a file, or a drawer in which the Amiga sees nothing.
    pub(crate) fn delete(&mut self, path: &str) -> Result<()> {
        self.remember_deleted(path);
        let result = self.place(path).and_then(|place| {
            self.hide_below(path, &place)?;
            self.upper.change(&place.folder, |index| {
                let host = place.path();
                match place.entry.is_link || !self.storage().is_folder(&host) {
                    true => self.storage().remove_if_there(&host)?,
                    false => remove_folder(self.storage(), &host)?,
                }
                index.entries.remove(&fold(&place.entry.name));
                self.storage().remove_if_there(&with_suffix(&host, uaem::SUFFIX))
            })
        });
        self.checked(path, result)
    }

    fn hide_below(&mut self, path: &str, place: &Destination) -> io::Result<()> {
        self.stand_ins.remove(&fold(path));
        if self.find_below(path).is_none() {
            return Ok(());
        }
        self.upper.change(&place.folder, |index| {
            self.write_whole(&with_suffix(&place.path(), names::DELETED_SUFFIX), &[])?;
            index.deleted.insert(fold(&place.entry.name));
            Ok(())
        })?;
        self.note_original(path, &place.path())
    }

    /// Copies whatever of a file or a drawer is still in a lower layer into the upper folder.
    fn raise(&mut self, path: &str, object: Object) -> Result<()> {
        let located = self.upper.locate(path);
        if located.hides || self.find_below(path).is_none() {
            return Ok(());
        } else if tree::names(path).count() > DEEPEST {
            return Err(DosError::TooManyLevels);
        }
        for entry in self.list(path).collect::<Vec<_>>() {
            self.raise(&tree::join(path, &entry.name), entry)?;
        }
        match located.found {
            Some(_) if !object.is_drawer() => Ok(()),
            _ => self.set_attributes(path, object),
        }
    }

    /// Moves something to a path where there is nothing, or that differs only in case.
    pub(crate) fn rename(&mut self, from: &str, object: Object, to: &str) -> Result<()> {
        // Other files that are being written stay drafts, since they may be half done.
        let (key, inside) = (fold(from), fold(from) + "/");
        let moved = self.drafts.keys().filter(|path| **path == key || path.starts_with(&inside));
        moved
            .cloned()
            .collect::<Vec<_>>()
            .iter()
            .try_for_each(|path| self.commit_unclosed(path))?;
        self.raise(from, object)?;
        let mut rename = || {
            let (old, mut new) = (self.place(from)?, self.place(to)?);
            let name = tree::split(to).1;
            new.entry =
                Entry { name: name.into(), host: names::to_host(name).into(), ..old.entry.clone() };
            self.add(&new, |host| self.storage().rename(&old.path(), host))?;
            let [side_file, moved] =
                [&old, &new].map(|place| with_suffix(&place.path(), uaem::SUFFIX));
            if self.storage().exists(&side_file) {
                self.upper.change(&new.folder, |_| self.storage().rename(&side_file, &moved))?;
            }
            if fold(from) != fold(to) {
                self.upper.change(&old.folder, |index| {
                    Ok(index.entries.remove(&fold(&old.entry.name)))
                })?;
            }
            if self.storage().is_folder(&new.path()) {
                self.upper.forget();
            } else {
                self.note_original(to, &new.path())?;
            }
            self.hide_below(from, &old)
        };
        let result = rename();
        self.checked(from, result)
    }
}

/// Removes a folder that holds nothing but Lorraine's own hidden files.
fn remove_folder(storage: &dyn Storage, folder: &Path) -> io::Result<()> {
    let entries = storage.list(folder)?;
    if entries.iter().all(|entry| names::is_hidden(&entry.name.to_string_lossy())) {
        entries.iter().try_for_each(|entry| storage.remove_file(&folder.join(&entry.name)))?;
    }
    storage.remove_folder(folder)
}
