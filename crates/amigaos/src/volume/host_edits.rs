//! A file that the user edits or adds on the host, after the Amiga has written or deleted it.
//!
//! The newer of the two wins. A save's date is the Amiga's, and copying a drawer makes all in it
//! look new, so each save notes a hash of the original that it hides. Only where there is none do
//! the host's own times decide.

use std::io;
use std::path::{Path, PathBuf};

use lorraine_media::host_names::{self as names, BASE_SUFFIX, DELETED_SUFFIX};
use lorraine_media::{tree, uaem};
use lorraine_storage::{Entry, Kind, Storage};
use xxhash_rust::xxh3::Xxh3;

use super::folder::with_suffix;
use super::overlay::Volume;

/// Which of an original's times shows that it is newer than a save without a hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dating {
    /// When it arrived or was last changed.
    Arrival,
    /// When it was last written.
    Writing,
    /// Neither: it may have been copied since.
    Unknown,
}

/// A saved file, or the mark of a deletion.
pub struct Saved {
    /// Its path on the volume.
    path: String,
    /// Where the file is, or would be.
    host: PathBuf,
    is_deletion: bool,
}

impl Saved {
    fn file(&self) -> PathBuf {
        with_suffix(&self.host, if self.is_deletion { DELETED_SUFFIX } else { "" })
    }

    /// Its path on the volume as the host spells it, and its bytes, unless it is a deletion.
    pub fn content(&self, storage: &dyn Storage) -> Option<io::Result<(String, Vec<u8>)>> {
        let path = tree::names(&self.path).map(names::to_host).collect::<Vec<_>>().join("/");
        (!self.is_deletion).then(|| storage.read(&self.host).map(|bytes| (path, bytes)))
    }

    /// Lets the original show again.
    pub fn remove(&self, storage: &dyn Storage) -> io::Result<()> {
        let side_files = [uaem::SUFFIX, BASE_SUFFIX].map(|suffix| with_suffix(&self.host, suffix));
        storage.remove_if_there(&self.file())?;
        side_files.iter().try_for_each(|file| storage.remove_if_there(file))
    }
}

impl Volume {
    /// A hash of the user's own file or folder at a path, if there is one that lasting saves hide.
    pub(super) fn original_hash(&self, path: &str) -> Option<String> {
        self.host_path_below(path).filter(|_| !self.upper.is_scratch())?;
        let (original, mut hash) = (self.lower_layers(), Xxh3::new());
        let mut paths = vec![path.to_owned()];
        while let Some(next) = paths.pop() {
            hash.update(&next.as_bytes()[path.len()..]);
            let object = original.find(&next)?;
            if !object.is_drawer() {
                io::copy(&mut object.blob().ok()?.reader(), &mut hash).ok()?;
            } else if tree::names(&next).count() < tree::DEEPEST {
                paths.extend(original.list(&next).map(|entry| tree::join(&next, &entry.name)));
            }
        }
        Some(format!("{:032x}\n", hash.digest128()))
    }

    /// Notes what a save hides, given the save's place on the host.
    pub(super) fn note_original(&self, path: &str, host: &Path) -> io::Result<()> {
        let Some(hash) = self.original_hash(path) else { return Ok(()) };
        let (folder, base) = (host.with_file_name(""), with_suffix(host, BASE_SUFFIX));
        if self.storage().read_to_string(&base).is_ok_and(|noted| noted == hash) {
            return Ok(());
        }
        self.upper.change(&folder, |_| self.write_whole(&base, hash.as_bytes()))
    }

    /// The saves that hide something newer. Each of the others has its hash afterwards.
    pub fn outdated_saves(&self, dating: Dating) -> Vec<Saved> {
        let is_outdated = |saved: &Saved| {
            let hash = self.original_hash(&saved.path)?;
            if let Ok(noted) = self.storage().read_to_string(&with_suffix(&saved.host, BASE_SUFFIX))
            {
                return Some(noted != hash);
            }
            let original = self.storage().metadata(&self.host_path_below(&saved.path)?).ok()?;
            let time = match dating {
                Dating::Arrival => original.changed,
                Dating::Writing => original.modified,
                Dating::Unknown => None,
            };
            Some(time > Some(self.storage().metadata(&saved.file()).ok()?.changed?))
        };
        let (outdated, others): (Vec<_>, Vec<_>) =
            self.all_saved().into_iter().partition(|saved| is_outdated(saved) == Some(true));
        for saved in
            others.iter().filter(|it| !self.storage().exists(&with_suffix(&it.host, BASE_SUFFIX)))
        {
            // Without it, the times decide again.
            let _ = self.note_original(&saved.path, &saved.host);
        }
        outdated
    }

    fn all_saved(&self) -> Vec<Saved> {
        let root = (String::new(), self.upper.root().to_owned());
        let (mut all, mut drawers) = (Vec::new(), vec![root]);
        while let Some((drawer, folder)) = drawers.pop() {
            for Entry { name: host, kind } in self.storage().list(&folder).unwrap_or_default() {
                let whole = host.to_string_lossy().into_owned();
                let name = whole.strip_suffix(DELETED_SUFFIX).unwrap_or(&whole);
                let path = tree::join(&drawer, &names::from_host(name.as_ref()));
                if names::is_hidden(name) {
                    continue;
                } else if kind == Kind::Folder {
                    drawers.push((path, folder.join(&host)));
                } else {
                    all.push(Saved { path, host: folder.join(name), is_deletion: name != whole });
                }
            }
        }
        all
    }
}
