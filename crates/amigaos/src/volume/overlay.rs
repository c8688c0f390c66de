//! Reading a volume.
//!
//! From the top, a file is looked for among those being written, then those that stand in for
//! another, then in the folder that takes the writes, and then in each read-only layer. A drawer
//! holds what it has in all of them.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lorraine_media::tree::{self, Date, fold};
use lorraine_storage::{PendingFile, Storage};

use super::difference::Change;
use super::folder::Folder;
use super::layer::Layer;
use super::object::Object;
use crate::dos_error::DosError;
use crate::notice::SystemNotice;

/// A file that is being written. `drafts` describes its life.
pub(super) struct Draft {
    pub object: Object,
    pub path: String,
    pub copy: PendingFile,
    pub written_at: f64,
    /// Whether it has no older version to spare, and so is saved under its own name while open.
    pub is_new: bool,
    /// Whether it has been saved since it was last written to.
    pub is_settled: bool,
    /// A draft that could not be written whole never takes the file's place.
    pub failure: Option<DosError>,
}

/// The files of a volume. Maps are by folded path.
#[derive(Default)]
pub struct Volume {
    pub(super) drafts: BTreeMap<String, Draft>,
    pub(super) stand_ins: HashMap<String, Object>,
    /// The files that were last deleted, the latest first.
    pub(super) deleted: VecDeque<(String, Object)>,
    pub(super) upper: Folder,
    lower: Vec<Layer>,
    /// When each drawer last changed in this run. The host's own clock would not repeat.
    pub(super) touched: HashMap<String, Date>,
    /// A file to be made before anything else is written, and what it says.
    pub(super) note: Option<(PathBuf, String)>,
    /// What there is to tell, for the caller to take.
    pub(crate) notices: Vec<SystemNotice>,
    /// The kinds of error that have been told.
    pub(super) warned: HashSet<io::ErrorKind>,
    pub(super) was_written: bool,
    /// Whether a file has been completed since that was last asked.
    pub(crate) has_saved: bool,
    /// What the upper folder holds, from when a state asked until the next change.
    pub(super) changes: Option<Arc<[Change]>>,
    pub(crate) now: Date,
}

impl Volume {
    /// A volume whose changes go to a folder, above these layers, the highest first.
    pub fn new(upper: Folder, lower: Vec<Layer>) -> Self {
        Self { upper, lower, ..Self::default() }
    }

    /// One whose changes last only as long as it does.
    pub fn scratch(lower: Vec<Layer>) -> Self {
        Self::new(Folder::default(), lower)
    }

    /// Has a host file written before the first change is.
    pub fn with_note(self, note: (PathBuf, String)) -> Self {
        Self { note: Some(note), ..self }
    }

    /// Shows these bytes as a file, until the Amiga replaces that.
    pub fn stand_in(&mut self, path: &str, bytes: &[u8]) {
        let new = Object { name: tree::split(path).1.into(), ..Object::default() };
        self.stand_ins.insert(fold(path), self.find(path).unwrap_or(new).with_data(bytes.into()));
    }

    /// Where its changes go.
    pub fn folder(&self) -> (&dyn Storage, &Path) {
        (&*self.upper.storage, self.upper.root())
    }

    /// The same, unless they end with the volume.
    pub fn lasting_folder(&self) -> Option<&Path> {
        (!self.upper.is_scratch()).then(|| self.upper.root())
    }

    pub(super) fn is_written_through(&self) -> bool {
        self.lower.is_empty() && !self.upper.is_scratch()
    }

    /// Whether the Amiga has changed anything.
    pub fn was_written(&self) -> bool {
        self.was_written
    }

    /// Warns, once, that a file is damaged in its archive or image, or has gone from the host.
    pub(crate) fn warn_unreadable(&mut self, path: &str, error: &io::Error) {
        if self.warned.insert(io::ErrorKind::InvalidData) {
            let (path, cause) = (tree::printable(path), error.to_string());
            self.notices.push(SystemNotice::CannotRead { path, cause });
        }
    }

    /// What is at a path.
    pub fn find(&self, path: &str) -> Option<Object> {
        let key = fold(path);
        if let Some(object) = self.drafts.get(&key).map(|d| &d.object).or(self.stand_ins.get(&key))
        {
            return Some(object.clone());
        }
        let located = self.upper.locate(path);
        let lower = || if located.hides { None } else { self.find_below(path) };
        let mut object =
            match located.found.clone().and_then(|(n, host)| self.upper.object(n, host)) {
                // Such a drawer is there only to hold what was written in it.
                Some(upper) if upper.is_drawer() && !upper.has_record => {
                    let name = upper.name.clone();
                    Object { name, ..lower().filter(Object::is_drawer).unwrap_or(upper) }
                }
                Some(upper) => upper,
                None => lower().or_else(|| path.is_empty().then(Object::default))?,
            };
        if let (true, Some(&date)) = (object.is_drawer(), self.touched.get(&key)) {
            object.attributes.date = date;
        }
        Some(object)
    }

    pub(super) fn find_below(&self, path: &str) -> Option<Object> {
        self.lower.iter().find_map(|layer| layer.find(path))
    }

    /// Where the host has what the lower layers show at a path, unless that is in an archive.
    pub(super) fn host_path_below(&self, path: &str) -> Option<PathBuf> {
        self.lower.iter().find(|layer| layer.find(path).is_some())?.host_path(path)
    }

    /// The volume as it is without any change.
    pub(super) fn lower_layers(&self) -> Self {
        Self::scratch(self.lower.clone())
    }

    /// The next thing in a drawer after a name, which need not be there any more. The order is
    /// that of the folded names, and the first comes after the empty name.
    pub fn next_in(&self, drawer: &str, after: &str) -> Option<Object> {
        let (mut name, key) = (fold(after), fold(drawer));
        loop {
            let drafts = self.drafts.keys().map(|path| tree::split(path));
            let drafts = drafts.filter(|&(place, draft)| place == key && draft > name.as_str());
            name = (self.lower.iter().filter_map(|layer| layer.name_after(drawer, &name)))
                .chain(self.upper.name_after(drawer, &name))
                .chain(drafts.map(|(_, draft)| draft.to_owned()))
                .min()?;
            if let Some(object) = self.find(&tree::join(drawer, &name)) {
                return Some(object);
            }
        }
    }

    /// Everything in a drawer.
    pub fn list(&self, drawer: &str) -> impl Iterator<Item = Object> {
        std::iter::successors(self.next_in(drawer, ""), move |last| {
            self.next_in(drawer, &last.name)
        })
    }
}
