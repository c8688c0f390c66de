//! Changing a volume. Only its upper folder is ever written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::{DosError, Result};
use super::folder::{Entry, with_suffix};
use super::names;
use super::volume::{Object, Volume};
use crate::media::tree::{self, Attributes, DEEPEST, fold};
use crate::media::uaem;
use crate::notices;

/// Where something is, or would be, in the upper folder.
pub(super) struct Place {
    pub folder: PathBuf,
    pub entry: Entry,
}

impl Place {
    pub fn path(&self) -> PathBuf {
        self.folder.join(&self.entry.host)
    }
}

impl Volume {
    /// Gives the Amiga's error for one of the host's, and warns of each kind once.
    pub(super) fn checked<T>(&mut self, path: &str, result: io::Result<T>) -> Result<T> {
        result.map_err(|error| {
            let answer = DosError::of_writing(&error);
            let remedy = match answer {
                DosError::DiskFull => "make room on the disk",
                _ => "check that you may write there",
            };
            if self.warned.insert(error.kind()) {
                let root = self.upper.root().map_or_else(std::env::temp_dir, Path::to_owned);
                let (root, path) = (root.display(), tree::printable(path));
                notices::warning!(
                    "cannot save {path} in {root}: {error}; what was there is kept; {remedy}"
                );
            }
            answer
        })
    }

    /// Makes the folders that lead to a path.
    pub(super) fn place(&mut self, path: &str) -> io::Result<Place> {
        // What the Amiga cannot see, it must not replace.
        if self.upper.conceals(names::to_host(tree::split(path).1).as_ref()) {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
        if let Some((note, text)) = &self.note {
            let folder = note.with_file_name("");
            fs::create_dir_all(&folder)?;
            write_whole(&folder, note, text.as_bytes())?;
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
        Ok(Place { folder, entry: old.unwrap_or_else(new) })
    }

    /// The upper folder's part of a drawer, made if need be.
    fn raise_drawer(&mut self, path: &str) -> io::Result<PathBuf> {
        if path.is_empty() {
            return self.upper.make_root();
        } else if let Some((_, host)) = self.upper.locate(path).found {
            return Ok(host);
        }
        let place = self.place(path)?;
        self.add(&place, |host| fs::create_dir(host))?;
        Ok(place.path())
    }

    /// Has `make` put something in its place.
    pub(super) fn add(
        &self,
        place: &Place,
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
        place: &Place,
        attributes: &Attributes,
        is_drawer: bool,
    ) -> io::Result<()> {
        let side_file = with_suffix(&place.path(), uaem::SUFFIX);
        let is_plain = !is_drawer && attributes.protection == 0 && attributes.comment.is_empty();
        self.upper.change(&place.folder, |_| match is_plain {
            true => remove_if_there(&side_file),
            false => write_whole(&place.folder, &side_file, uaem::format(attributes).as_bytes()),
        })
    }

    pub(super) fn make_drawer(&mut self, path: &str) -> Result<()> {
        let made = self.raise_drawer(path);
        self.touched.insert(fold(path), self.now);
        self.checked(path, made).map(drop)
    }

    pub(super) fn set_attributes(&mut self, path: &str, object: Object) -> Result<()> {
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
                let file = File::options().write(true).open(place.path())?;
                file.set_modified(self.upper.host_time(object.attributes.date))?;
            }
            self.record(&place, &object.attributes, object.is_drawer())
        });
        self.touched.remove(&fold(path));
        self.checked(path, result)
    }

    /// Deletes a file, or a drawer in which the Amiga sees nothing.
    pub(super) fn delete(&mut self, path: &str) -> Result<()> {
        self.remember_deleted(path);
        let result = self.place(path).and_then(|place| {
            self.hide_below(path, &place)?;
            self.upper.change(&place.folder, |index| {
                let host = place.path();
                match place.entry.is_link || !host.is_dir() {
                    true => remove_if_there(&host)?,
                    false => remove_folder(&host)?,
                }
                index.entries.remove(&fold(&place.entry.name));
                remove_if_there(&with_suffix(&host, uaem::SUFFIX))
            })
        });
        self.checked(path, result)
    }

    fn hide_below(&mut self, path: &str, place: &Place) -> io::Result<()> {
        self.stand_ins.remove(&fold(path));
        if self.find_below(path).is_none() {
            return Ok(());
        }
        self.upper.change(&place.folder, |index| {
            write_whole(&place.folder, &with_suffix(&place.path(), names::DELETED_SUFFIX), &[])?;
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
    pub(super) fn rename(&mut self, from: &str, object: Object, to: &str) -> Result<()> {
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
            self.add(&new, |host| fs::rename(old.path(), host))?;
            let [side_file, moved] =
                [&old, &new].map(|place| with_suffix(&place.path(), uaem::SUFFIX));
            if fs::symlink_metadata(&side_file).is_ok() {
                self.upper.change(&new.folder, |_| fs::rename(side_file, moved))?;
            }
            if fold(from) != fold(to) {
                self.upper.change(&old.folder, |index| {
                    Ok(index.entries.remove(&fold(&old.entry.name)))
                })?;
            }
            if new.path().is_dir() {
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

/// A hidden file, opened as any new one is: a usual temporary file is private to its owner.
pub(super) fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().suffix(names::OWN_SUFFIX).make_in(folder, create)
}

pub(super) fn write_whole(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = temporary_file(folder)?;
    file.write_all(bytes)?;
    Ok(file.persist(path).map(drop)?)
}

pub(super) fn remove_if_there(file: &Path) -> io::Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// Removes a folder that holds nothing but Lorraine's own hidden files.
fn remove_folder(folder: &Path) -> io::Result<()> {
    let entries: Vec<_> = fs::read_dir(folder)?.collect::<io::Result<_>>()?;
    if entries.iter().all(|entry| names::is_hidden(&entry.file_name().to_string_lossy())) {
        entries.iter().try_for_each(|entry| fs::remove_file(entry.path()))?;
    }
    fs::remove_dir(folder)
}
