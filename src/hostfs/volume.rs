//! A volume: layers of files seen as one. This is the reading half; `changes` is the other.
//!
//! From the top, a file is looked for among those being written, then those that stand in for
//! another, then in the folder that takes the writes, and then in each read-only layer. A drawer
//! holds what it has in all of them.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::drafts::Draft;
use super::folder::{Folder, key_after};
use super::stored::Change;
use crate::media::Blob;
use crate::media::tree::{self, Attributes, Date, Tree, fold};
use crate::notices;

/// Files that are only read: a drawer of a tree or of a folder.
#[derive(Clone)]
pub struct Layer {
    source: Source,
    drawer: String,
}

#[derive(Clone)]
enum Source {
    Tree(Arc<Tree>),
    Folder(Arc<Folder>),
}

impl From<Tree> for Layer {
    fn from(tree: Tree) -> Self {
        Arc::new(tree).into()
    }
}

impl From<Arc<Tree>> for Layer {
    fn from(tree: Arc<Tree>) -> Self {
        Self { source: Source::Tree(tree), drawer: String::new() }
    }
}

impl From<Folder> for Layer {
    fn from(folder: Folder) -> Self {
        Self { source: Source::Folder(folder.into()), drawer: String::new() }
    }
}

impl Layer {
    /// What is in one of its drawers.
    pub fn within(&self, drawer: &str) -> Self {
        Self { source: self.source.clone(), drawer: tree::join(&self.drawer, drawer) }
    }

    fn find(&self, path: &str) -> Option<Object> {
        let path = tree::join(&self.drawer, path);
        match &self.source {
            Source::Tree(tree) => tree.find(&path).map(|node| Object {
                name: node.name.clone(),
                attributes: node.attributes.clone(),
                has_record: true,
                size: node.data.as_ref().map_or(0, Blob::size),
                data: node.data.clone().map(Data::Blob),
            }),
            Source::Folder(folder) => {
                folder.locate(&path).found.and_then(|(name, host)| folder.object(name, host))
            }
        }
    }

    fn name_after(&self, drawer: &str, name: &str) -> Option<String> {
        let drawer = tree::join(&self.drawer, drawer);
        match &self.source {
            Source::Tree(tree) => key_after(&tree.find(&drawer)?.entries, name),
            Source::Folder(folder) => folder.name_after(&drawer, name),
        }
    }
}

/// A file or a drawer.
#[derive(Clone, Default)]
pub struct Object {
    /// Its name, as it is spelt.
    pub name: String,
    /// Its protection, date and comment.
    pub attributes: Attributes,
    /// Its size in bytes.
    pub size: u64,
    /// Whether its attributes were stored for it, rather than made up.
    pub(super) has_record: bool,
    /// A drawer has none.
    pub(super) data: Option<Data>,
}

/// Where a file's bytes are.
#[derive(Clone)]
pub(super) enum Data {
    Blob(Blob),
    Host(PathBuf),
}

impl Object {
    /// Whether it is not a file.
    pub fn is_drawer(&self) -> bool {
        self.data.is_none()
    }

    /// At most so many of a file's bytes, from an offset.
    pub fn read(&self, offset: u64, length: u64) -> io::Result<Vec<u8>> {
        self.blob()?.read(offset, length.try_into().unwrap_or(usize::MAX)).map_err(io::Error::other)
    }

    /// Its bytes, of which none has been read yet.
    pub fn blob(&self) -> io::Result<Blob> {
        match &self.data {
            Some(Data::Blob(blob)) => Ok(blob.clone()),
            Some(Data::Host(path)) => Blob::of_file(File::open(path)?),
            None => Err(io::ErrorKind::IsADirectory.into()),
        }
    }

    /// The same file with other bytes.
    pub(super) fn with_data(self, data: Arc<[u8]>) -> Self {
        Self { size: data.len() as u64, data: Some(Data::Blob(data.into())), ..self }
    }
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
    /// The warnings that have been given.
    pub(super) warned: HashSet<io::ErrorKind>,
    pub(super) was_written: bool,
    /// Whether a file has been completed since that was last asked.
    pub(super) has_saved: bool,
    /// What the upper folder holds, from when a state asked until the next change.
    pub(super) changes: Option<Arc<[Change]>>,
    pub(super) now: Date,
}

impl Volume {
    /// A volume whose changes go to a folder, above these layers, the highest first.
    pub fn new(upper: Folder, lower: Vec<Layer>) -> Self {
        Self { upper, lower, ..Self::default() }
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
    pub fn folder(&self) -> Option<&Path> {
        self.upper.root()
    }

    pub(super) fn is_written_through(&self) -> bool {
        self.lower.is_empty() && !self.upper.is_scratch()
    }

    /// Whether the Amiga has changed anything.
    pub fn was_written(&self) -> bool {
        self.was_written
    }

    /// Warns, once, that a file is damaged in its archive or image, or has gone from the host.
    pub(super) fn warn_unreadable(&mut self, path: &str, error: &io::Error) {
        if self.warned.insert(io::ErrorKind::InvalidData) {
            notices::warning!("the Amiga cannot read {}: {error}", tree::printable(path));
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
        let layer = self.lower.iter().find(|layer| layer.find(path).is_some())?;
        let Source::Folder(folder) = &layer.source else { return None };
        folder.locate(&tree::join(&layer.drawer, path)).found.map(|(_, host)| host)
    }

    /// The volume as it is without any change.
    pub(super) fn lower_layers(&self) -> Self {
        Self::new(Folder::default(), self.lower.clone())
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
