//! Files that are being written.
//!
//! Such a file is a *draft*: a hidden copy that takes the file's place in one step when it is
//! closed. However the host stops, each file is wholly the old one or the new.
//!
//! A draft that is not closed may be half of a save, so it never costs the last version that was:
//!
//! | It is still open when | The file is | Beside that is |
//! |---|---|---|
//! | The program pauses, crashes or is stopped | The old one | The draft, as `.unfinished.lorraine` |
//! | The program ends, or renames it | The draft | The old one, as `.closed.lorraine` |

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::changes::{Place, remove_if_there, temporary_file};
use super::error::{DosError, Result};
use super::folder::with_suffix;
use super::names::{CLOSED_SUFFIX, UNFINISHED_SUFFIX};
use super::volume::{Data, Object, Volume};
use crate::media::tree::{self, Attributes, fold};
use crate::notices;

const FIBF_ARCHIVE: u32 = 0x10;
/// Offsets are signed longwords.
const LARGEST_FILE: u64 = i32::MAX as u64;
/// How many seconds a file that stays open is left alone before it is saved as it is.
const SETTLING: f64 = 2.0;
/// How many deleted files are remembered, and up to which size.
const MOST_DELETED: usize = 8;
const LARGEST_DELETED: u64 = 4 << 20;

/// A file that is being written.
pub(super) struct Draft {
    pub object: Object,
    pub path: String,
    file: NamedTempFile,
    pub written_at: f64,
    /// Whether it has no older version to spare, and so is saved under its own name while open.
    pub is_new: bool,
    /// Whether it has been saved since it was last written to.
    pub is_settled: bool,
    /// A draft that could not be written whole never takes the file's place.
    pub failure: Option<DosError>,
}

impl Volume {
    /// Starts a draft of a file, from its old self or from nothing.
    pub(super) fn draft(&mut self, path: &str, old: Option<Object>) -> Result<()> {
        if old.is_none() {
            self.undelete(path);
        }
        let draft = self.new_draft(path, old);
        let draft = self.checked(path, draft)?;
        self.drafts.insert(fold(path), draft);
        Ok(())
    }

    fn new_draft(&mut self, path: &str, old: Option<Object>) -> io::Result<Draft> {
        let Place { folder, entry } = self.place(path)?;
        let mut file = self.upper.change(&folder, |_| temporary_file(&folder))?;
        if let Ok(replaced) = fs::metadata(folder.join(&entry.host)) {
            if replaced.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            file.as_file().set_permissions(replaced.permissions())?;
        }
        let is_new = self.find(path).is_none_or(|file| file.size == 0);
        let (size, attributes) = match old {
            Some(old) => {
                (io::copy(&mut old.blob()?.reader(), file.as_file_mut())?, old.attributes.clone())
            }
            None => (0, Attributes { date: self.now, ..Attributes::default() }),
        };
        let data = Some(Data::Host(file.path().into()));
        let object = Object { name: entry.name, attributes, size, has_record: true, data };
        Ok(Draft {
            object,
            path: path.into(),
            file,
            written_at: self.now.unix(),
            is_new,
            is_settled: false,
            failure: None,
        })
    }

    /// Changes a file's draft, which will then have the size that `size` makes of its old one.
    fn edit(
        &mut self,
        path: &str,
        size: impl FnOnce(u64) -> u64,
        change: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<()> {
        let key = fold(path);
        if !self.drafts.contains_key(&key) {
            self.draft(path, Some(self.find(path).ok_or(DosError::ObjectNotFound)?))?;
        }
        let mut draft = self.drafts.remove(&key).ok_or(DosError::ObjectNotFound)?;
        let size = size(draft.object.size);
        let result = match draft.failure {
            Some(failure) => Err(failure),
            None if size > LARGEST_FILE => Err(DosError::DiskFull),
            None => self.checked(path, change(draft.file.as_file_mut())),
        };
        if result.is_ok() {
            draft.object.size = size;
            draft.object.attributes.date = self.now;
            draft.object.attributes.protection &= !FIBF_ARCHIVE;
        }
        (draft.written_at, draft.failure) = (self.now.unix(), result.err());
        draft.is_settled = false;
        self.drafts.insert(key, draft);
        result
    }

    pub(super) fn write(&mut self, path: &str, offset: u64, bytes: &[u8]) -> Result<()> {
        let size = |old: u64| old.max(offset + bytes.len() as u64);
        self.edit(path, size, |file| {
            file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes))
        })
    }

    pub(super) fn resize(&mut self, path: &str, size: u64) -> Result<()> {
        self.edit(path, |_| size, |file| file.set_len(size))
    }

    /// Has the draft of a file that has been closed, if it has one, take its place.
    pub(super) fn commit(&mut self, path: &str) -> Result<()> {
        self.commit_after(path, |_| Ok(()), &[UNFINISHED_SUFFIX, CLOSED_SUFFIX])
    }

    /// The same for a file that is still open.
    pub(super) fn commit_unclosed(&mut self, path: &str) -> Result<()> {
        let is_new = self.drafts.get(&fold(path)).is_none_or(|draft| draft.is_new);
        let spare_the_old = |place: &Place| {
            let (old, spare) = (place.path(), with_suffix(&place.path(), CLOSED_SUFFIX));
            // If there is a spare already, the old file was not closed either.
            if !is_new && old.is_file() && !spare.exists() {
                let copy = copy_beside(place, &old)?;
                copy.as_file().sync_all()?;
                copy.persist(spare)?;
            }
            Ok(())
        };
        self.commit_after(path, spare_the_old, &[UNFINISHED_SUFFIX])
    }

    fn commit_after(
        &mut self,
        path: &str,
        prepare: impl FnOnce(&Place) -> io::Result<()>,
        obsolete_suffixes: &[&str],
    ) -> Result<()> {
        let Some(Draft { object, path, file, failure, .. }) = self.drafts.remove(&fold(path))
        else {
            return Ok(());
        };
        failure.map_or(Ok(()), Err)?;
        let result = self.place(&path).and_then(|place| {
            self.upper.change(&place.folder, |_| prepare(&place))?;
            self.install(&path, &place, &object, file)?;
            let mut obsolete = obsolete_suffixes.iter().map(|it| with_suffix(&place.path(), it));
            self.upper.change(&place.folder, |_| obsolete.try_for_each(|it| remove_if_there(&it)))
        });
        self.checked(&path, result)
    }

    /// Puts a hidden file in its place.
    fn install(
        &mut self,
        path: &str,
        place: &Place,
        object: &Object,
        file: NamedTempFile,
    ) -> io::Result<()> {
        file.as_file().set_modified(self.upper.host_time(object.attributes.date))?;
        self.sync(&file)?;
        self.add(place, |host| Ok(file.persist(host).map(drop)?))?;
        self.stand_ins.remove(&fold(path));
        self.has_saved = true;
        self.record(place, &object.attributes, false)?;
        self.note_original(path, &place.path())
    }

    fn sync(&self, file: &NamedTempFile) -> io::Result<()> {
        if self.upper.is_scratch() { Ok(()) } else { file.as_file().sync_all() }
    }

    /// Saves a copy of a draft, and gives its path if that is beside the file. A failure has been
    /// warned of, and nobody else is there to tell.
    fn save_copy(&mut self, draft: &Draft) -> Option<PathBuf> {
        let result = self.place(&draft.path).and_then(|place| {
            let copy =
                self.upper.change(&place.folder, |_| copy_beside(&place, draft.file.path()))?;
            if draft.is_new {
                return self.install(&draft.path, &place, &draft.object, copy).map(|()| None);
            }
            let aside = with_suffix(&place.path(), UNFINISHED_SUFFIX);
            self.sync(&copy)?;
            self.upper.change(&place.folder, |_| Ok(copy.persist(&aside)?))?;
            Ok(Some(aside))
        });
        self.checked(&draft.path, result).ok().flatten()
    }

    /// Saves the drafts that have been left alone for a while, or all of them. They stay open.
    pub(super) fn settle(&mut self, all: bool) {
        let now = self.now.unix();
        let is_due = |_: &String, draft: &mut Draft| {
            let has_paused = all || draft.written_at + SETTLING <= now;
            has_paused && !draft.is_settled && draft.failure.is_none()
        };
        for (key, draft) in self.drafts.extract_if(.., is_due).collect::<Vec<_>>() {
            self.save_copy(&draft);
            self.drafts.insert(key, Draft { is_settled: true, ..draft });
        }
    }

    /// Ends the drafts along with their program, which may not have come to its end by itself.
    pub(super) fn finish(&mut self, is_cut_short: bool) {
        for (key, draft) in std::mem::take(&mut self.drafts) {
            if !is_cut_short || draft.is_new {
                self.drafts.insert(key.clone(), draft);
                // It has been warned of, and nobody else is there to tell.
                let _ = self.commit_unclosed(&key);
            } else if draft.failure.is_none() {
                let aside = self.save_copy(&draft).filter(|_| !self.upper.is_scratch());
                let aside = aside.map(|it| format!(", and the new one is {}", it.display()));
                notices::warning!(
                    "{} was still being written; the old one is kept{}",
                    tree::printable(&draft.path),
                    aside.unwrap_or_default()
                );
            }
        }
    }

    /// Takes note of a file that is about to be deleted. Many programs begin a save that way.
    pub(super) fn remember_deleted(&mut self, path: &str) {
        let file = (!self.upper.is_scratch()).then(|| self.find(path)).flatten();
        if let Some(file) = file.filter(|file| file.size <= LARGEST_DELETED)
            && let Ok(bytes) = file.read(0, file.size)
        {
            self.deleted.push_front((fold(path), file.with_data(bytes.into())));
            self.deleted.truncate(MOST_DELETED);
        }
    }

    /// Brings back a deleted file that is about to be written anew, as its older version. The draft
    /// hides it from the Amiga.
    fn undelete(&mut self, path: &str) {
        let place = self.deleted.iter().position(|(deleted, _)| *deleted == fold(path));
        if let Some((_, file)) = place.and_then(|place| self.deleted.remove(place))
            && self.find(path).is_none()
        {
            let _ = self.draft(path, Some(file)).and_then(|()| self.commit(path));
        }
    }
}

/// A hidden copy of a file.
fn copy_beside(place: &Place, file: &Path) -> io::Result<NamedTempFile> {
    let copy = temporary_file(&place.folder)?;
    fs::copy(file, copy.path()).map(|_| copy)
}
