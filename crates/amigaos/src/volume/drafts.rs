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

use std::io::{self, SeekFrom};
use std::path::{Path, PathBuf};

use lorraine_media::host_names::{CLOSED_SUFFIX, UNFINISHED_SUFFIX};
use lorraine_media::tree::{self, Attributes, fold};
use lorraine_storage::{Access, File, PendingFile};

use super::changes::Destination;
use super::folder::with_suffix;
use super::object::{Data, Object};
use super::overlay::{Draft, Volume};
use crate::dos_error::{DosError, Result};
use crate::notice::SystemNotice;
use crate::structures::dos::FIBF_ARCHIVE;

/// Offsets are signed longwords.
const LARGEST_FILE: u64 = i32::MAX as u64;
/// How many seconds a file that stays open is left alone before it is saved as it is.
const SETTLING: f64 = 2.0;
/// How many deleted files are remembered, and up to which size.
const MOST_DELETED: usize = 8;
const LARGEST_DELETED: u64 = 4 << 20;

impl Volume {
    /// Starts a draft of a file, from its old self or from nothing.
    pub(crate) fn draft(&mut self, path: &str, old: Option<Object>) -> Result<()> {
        if old.is_none() {
            self.undelete(path);
        }
        let draft = self.new_draft(path, old);
        let draft = self.checked(path, draft)?;
        self.drafts.insert(fold(path), draft);
        Ok(())
    }

    fn new_draft(&mut self, path: &str, old: Option<Object>) -> io::Result<Draft> {
        let Destination { folder, entry } = self.place(path)?;
        let mut copy =
            self.upper.change(&folder, |_| PendingFile::new(&self.upper.storage, &folder))?;
        let replaced = folder.join(&entry.host);
        if let Ok(metadata) = self.storage().metadata(&replaced) {
            if metadata.is_read_only {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            self.storage().copy_permissions(&replaced, copy.path())?;
        }
        let is_new = self.find(path).is_none_or(|file| file.size == 0);
        let (size, attributes) = match old {
            Some(old) => {
                (io::copy(&mut old.blob()?.reader(), &mut copy.file)?, old.attributes.clone())
            }
            None => (0, Attributes { date: self.now, ..Attributes::default() }),
        };
        let data = Some(Data::Host(self.upper.storage.clone(), copy.path().into()));
        let object = Object { name: entry.name, attributes, size, has_record: true, data };
        Ok(Draft {
            object,
            path: path.into(),
            copy,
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
        change: impl FnOnce(&mut dyn File) -> io::Result<()>,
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
            None => self.checked(path, change(&mut *draft.copy.file)),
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

    pub(crate) fn write(&mut self, path: &str, offset: u64, bytes: &[u8]) -> Result<()> {
        let size = |old: u64| old.max(offset + bytes.len() as u64);
        self.edit(path, size, |file| {
            file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes))
        })
    }

    pub(crate) fn resize(&mut self, path: &str, size: u64) -> Result<()> {
        self.edit(path, |_| size, |file| file.set_size(size))
    }

    /// Has the draft of a file that has been closed, if it has one, take its place.
    pub(crate) fn commit(&mut self, path: &str) -> Result<()> {
        self.commit_after(path, |_, _| Ok(()), &[UNFINISHED_SUFFIX, CLOSED_SUFFIX])
    }

    /// The same for a file that is still open.
    pub(super) fn commit_unclosed(&mut self, path: &str) -> Result<()> {
        let is_new = self.drafts.get(&fold(path)).is_none_or(|draft| draft.is_new);
        let spare_the_old = |volume: &Self, place: &Destination| {
            let (old, spare) = (place.path(), with_suffix(&place.path(), CLOSED_SUFFIX));
            // If there is a spare already, the old file was not closed either.
            if !is_new && volume.storage().is_file(&old) && !volume.storage().exists(&spare) {
                let mut copy = volume.copy_beside(place, &old)?;
                copy.file.sync()?;
                copy.install(&spare)?;
            }
            Ok(())
        };
        self.commit_after(path, spare_the_old, &[UNFINISHED_SUFFIX])
    }

    fn commit_after(
        &mut self,
        path: &str,
        prepare: impl FnOnce(&Self, &Destination) -> io::Result<()>,
        obsolete_suffixes: &[&str],
    ) -> Result<()> {
        let Some(Draft { object, path, copy, failure, .. }) = self.drafts.remove(&fold(path))
        else {
            return Ok(());
        };
        failure.map_or(Ok(()), Err)?;
        let result = self.place(&path).and_then(|place| {
            self.upper.change(&place.folder, |_| prepare(self, &place))?;
            self.install(&path, &place, &object, copy)?;
            let mut obsolete = obsolete_suffixes.iter().map(|it| with_suffix(&place.path(), it));
            self.upper.change(&place.folder, |_| {
                obsolete.try_for_each(|it| self.storage().remove_if_there(&it))
            })
        });
        self.checked(&path, result)
    }

    /// Puts a hidden file in its place.
    fn install(
        &mut self,
        path: &str,
        place: &Destination,
        object: &Object,
        mut copy: PendingFile,
    ) -> io::Result<()> {
        if !self.upper.is_native {
            let time = self.upper.host_time(object.attributes.date);
            self.storage().set_modified(copy.path(), time)?;
        }
        copy.file.sync()?;
        self.add(place, |host| copy.install(host))?;
        self.stand_ins.remove(&fold(path));
        self.has_saved = true;
        self.record(place, &object.attributes, false)?;
        self.note_original(path, &place.path())
    }

    /// A hidden copy of a file.
    fn copy_beside(&self, place: &Destination, file: &Path) -> io::Result<PendingFile> {
        let mut copy = PendingFile::new(&self.upper.storage, &place.folder)?;
        io::copy(&mut self.storage().open(file, Access::Read)?, &mut copy.file)?;
        self.storage().copy_permissions(file, copy.path()).map(|()| copy)
    }

    /// Saves a copy of a draft, and gives its path if that is beside the file. A failure has been
    /// warned of, and nobody else is there to tell.
    fn save_copy(&mut self, draft: &Draft) -> Option<PathBuf> {
        let result = self.place(&draft.path).and_then(|place| {
            let mut copy = self
                .upper
                .change(&place.folder, |_| self.copy_beside(&place, draft.copy.path()))?;
            if draft.is_new {
                return self.install(&draft.path, &place, &draft.object, copy).map(|()| None);
            }
            let aside = with_suffix(&place.path(), UNFINISHED_SUFFIX);
            copy.file.sync()?;
            self.upper.change(&place.folder, |_| copy.install(&aside))?;
            Ok(Some(aside))
        });
        self.checked(&draft.path, result).ok().flatten()
    }

    /// Saves the drafts that have been left alone for a while, or all of them. They stay open.
    pub(crate) fn settle(&mut self, all: bool) {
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
    pub(crate) fn finish(&mut self, is_cut_short: bool) {
        for (key, draft) in std::mem::take(&mut self.drafts) {
            if !is_cut_short || draft.is_new {
                self.drafts.insert(key.clone(), draft);
                // It has been warned of, and nobody else is there to tell.
                let _ = self.commit_unclosed(&key);
            } else if draft.failure.is_none() {
                let copy = self.save_copy(&draft).filter(|_| !self.upper.is_scratch());
                let path = tree::printable(&draft.path);
                self.notices.push(SystemNotice::UnfinishedFile { path, copy });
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
