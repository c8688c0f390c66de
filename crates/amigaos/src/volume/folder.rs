//! A folder of the host, seen as Amiga drawers.
//!
//! Each subfolder's names are read when it is first looked into, and again if it has changed. No
//! name from the Amiga is ever joined to a host path to find something: it is looked up among
//! those that were read. A symbolic link counts only while it leads to somewhere inside.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::io;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use lorraine_media::tree::{self, Attributes, Date, fold};
use lorraine_media::{host_names as names, uaem};
use lorraine_storage::{Kind, MemoryStorage, Storage};

use super::object::{Data, Object};

/// What a scratch folder holds: as much as every volume says that it has free.
const SCRATCH_BYTES: u32 = 512 << 20;

/// A folder, which need not exist until it is written to.
pub struct Folder {
    pub(super) storage: Arc<dyn Storage>,
    root: PathBuf,
    is_scratch: bool,
    /// Whether files get the host's own times and no side files, as a host command would leave them.
    pub(super) is_native: bool,
    /// How many seconds the Amiga's clock is ahead of the host's.
    zone: f64,
    /// The one file that the user gave, if the rest only came along. Those that are hidden did not.
    given: Option<OsString>,
    indexes: Mutex<HashMap<PathBuf, Index>>,
}

/// The names in one subfolder, by their folded Amiga names.
#[derive(Default)]
pub(super) struct Index {
    modified: Option<SystemTime>,
    pub entries: BTreeMap<String, Entry>,
    /// Those that were deleted, and so hide their namesakes in lower layers.
    pub deleted: HashSet<String>,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub name: String,
    pub host: OsString,
    pub is_link: bool,
}

/// What a folder has at a path.
#[derive(Default)]
pub(super) struct Located {
    /// Its Amiga name, and where it is.
    pub found: Option<(String, PathBuf)>,
    /// Whether it, or a drawer that it is in, was once deleted.
    pub hides: bool,
}

/// A scratch folder: an empty one in memory.
impl Default for Folder {
    fn default() -> Self {
        let storage = Arc::new(MemoryStorage::with_capacity(SCRATCH_BYTES));
        Self { is_scratch: true, ..Self::at(storage, Path::new("/"), 0) }
    }
}

impl Folder {
    /// The folder at a path, whose files' times are shown so many seconds later.
    pub fn at(storage: Arc<dyn Storage>, path: &Path, zone: i64) -> Self {
        let (root, zone, indexes) = (path.into(), zone as f64, Mutex::default());
        Self { storage, root, is_scratch: false, is_native: false, zone, given: None, indexes }
    }

    /// The same folder, written as a command of the host would write it.
    pub fn native(self) -> Self {
        Self { is_native: true, ..self }
    }

    /// The folder around a file, without the hidden files and folders, such as `.ssh`.
    pub fn around(storage: Arc<dyn Storage>, file: &Path, zone: i64) -> Self {
        let given = file.file_name().map(Into::into);
        Self { given, ..Self::at(storage, &file.with_file_name(""), zone) }
    }

    /// Whether a name is kept from the Amiga for being hidden.
    pub(super) fn conceals(&self, name: &OsStr) -> bool {
        let is_hidden = name.as_encoded_bytes().starts_with(b".");
        is_hidden && self.given.as_ref().is_some_and(|given| given != name)
    }

    /// Whether a link leads to somewhere inside that is not concealed. One to a folder that it is
    /// itself in would make drawers without end.
    fn may_follow(&self, link: &Path) -> bool {
        let [target, root, folder] = [link, &self.root, &link.with_file_name("")]
            .map(|path| self.storage.canonicalize(path));
        let (Ok(target), Ok(root), Ok(folder)) = (target, root, folder) else { return false };
        let is_shown = |inside: &Path| !inside.iter().any(|name| self.conceals(name));
        target.strip_prefix(root).is_ok_and(is_shown) && !folder.starts_with(&target)
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    /// The Amiga's name for a file that lies directly in it.
    pub fn name_of(&self, file: &Path) -> Option<String> {
        self.with_index(&self.root, |index| {
            let entry = index.entries.values().find(|entry| Some(&*entry.host) == file.file_name());
            entry.map(|entry| entry.name.clone())
        })
    }

    /// The Amiga's path for something at or below it, which need not exist.
    pub fn path_of(&self, file: &Path) -> Option<String> {
        let (mut folder, mut path) = (self.root.clone(), String::new());
        for name in file.strip_prefix(&self.root).ok()? {
            let known = self.with_index(&folder, |index| {
                index.entries.values().find(|it| it.host == name).map(|it| it.name.clone())
            });
            path = tree::join(&path, &known.unwrap_or_else(|| names::from_host(name)));
            folder.push(name);
        }
        Some(path)
    }

    pub(super) fn is_scratch(&self) -> bool {
        self.is_scratch
    }

    pub(super) fn make_root(&self) -> io::Result<PathBuf> {
        self.storage.create_folders(&self.root).map(|()| self.root.clone())
    }

    pub(super) fn locate(&self, path: &str) -> Located {
        let (mut found, mut hides) = ((String::new(), self.root.clone()), false);
        for name in tree::names(path).map(fold) {
            let entry = self.with_index(&found.1, |index| {
                hides |= index.deleted.contains(&name);
                index.entries.get(&name).cloned()
            });
            match entry.map(|entry| (found.1.join(&entry.host), entry)) {
                Some((host, entry)) if !entry.is_link || self.may_follow(&host) => {
                    found = (entry.name, host);
                }
                _ => return Located { found: None, hides },
            }
        }
        Located { found: Some(found), hides }
    }

    /// What is at a place that was located, if that is a plain file or a folder.
    pub(super) fn object(&self, name: String, host: PathBuf) -> Option<Object> {
        let metadata = self.storage.metadata(&host).ok().filter(|it| it.kind != Kind::Other)?;
        let is_file = metadata.kind == Kind::File;
        let since_1970 = metadata.modified.and_then(|at| at.duration_since(UNIX_EPOCH).ok());
        let date = Date::from_unix(since_1970.unwrap_or_default().as_secs_f64() + self.zone);
        let record = if name.is_empty() { None } else { self.side_file(&host) };
        Some(Object {
            name,
            has_record: record.is_some(),
            attributes: record.unwrap_or(Attributes { date, ..Attributes::default() }),
            size: if is_file { metadata.size } else { 0 },
            data: is_file.then(|| Data::Host(self.storage.clone(), host)),
        })
    }

    fn side_file(&self, owner: &Path) -> Option<Attributes> {
        let path = with_suffix(owner, uaem::SUFFIX);
        uaem::parse(&small_file(&*self.storage, &path, uaem::LARGEST)?)
    }

    /// The host's time for a date.
    pub(super) fn host_time(&self, date: Date) -> SystemTime {
        UNIX_EPOCH + Duration::from_secs_f64((date.unix() - self.zone).max(0.0))
    }

    /// The first folded name in a drawer that comes after this one.
    pub(super) fn name_after(&self, drawer: &str, name: &str) -> Option<String> {
        let (_, host) = self.locate(drawer).found?;
        self.with_index(&host, |index| key_after(&index.entries, name))
    }

    /// The folded names in a drawer that were once deleted, in order.
    pub(super) fn deleted_in(&self, drawer: &str) -> BTreeSet<String> {
        let deleted = |index: &mut Index| index.deleted.iter().cloned().collect();
        self.locate(drawer)
            .found
            .map(|(_, host)| self.with_index(&host, deleted))
            .unwrap_or_default()
    }

    fn with_index<T>(&self, folder: &Path, use_it: impl FnOnce(&mut Index) -> T) -> T {
        let mut indexes = self.indexes.lock().unwrap_or_else(PoisonError::into_inner);
        let index = indexes.entry(folder.into()).or_default();
        let modified = self.storage.modified(folder);
        if index.modified != modified {
            *index = Index { modified, ..Index::read(&*self.storage, folder) };
            index.entries.retain(|_, entry| !self.conceals(&entry.host));
        }
        use_it(index)
    }

    /// Changes a subfolder and its index together, so that it need not be read again.
    pub(super) fn change<T>(
        &self,
        folder: &Path,
        change: impl FnOnce(&mut Index) -> io::Result<T>,
    ) -> io::Result<T> {
        self.with_index(folder, |index| {
            let result = change(index);
            index.modified = self.storage.modified(folder).or(index.modified);
            result
        })
    }

    /// Has everything read again.
    pub(super) fn forget(&self) {
        self.indexes.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }
}

impl Index {
    fn read(storage: &dyn Storage, folder: &Path) -> Self {
        let mut index = Self::default();
        let mut entries = Vec::new();
        let database =
            small_file(storage, &folder.join(names::UAE_DATABASE), names::LARGEST_DATABASE);
        let renamed = names::in_uae_database(&database.unwrap_or_default());
        for lorraine_storage::Entry { name: host, kind } in storage.list(folder).unwrap_or_default()
        {
            let text = host.to_string_lossy();
            if let Some(name) = text.strip_suffix(names::DELETED_SUFFIX) {
                index.deleted.insert(fold(&names::from_host(name.as_ref())));
            } else if !names::is_hidden(&text) {
                let is_link = kind == Kind::Link;
                let name = renamed.get(&*text).cloned().unwrap_or_else(|| names::from_host(&host));
                entries.push(Entry { name, host, is_link });
            }
        }
        // Namesakes are numbered in a fixed order, once every name that is taken is known.
        entries.sort_by(|a, b| a.host.cmp(&b.host));
        let mut namesakes = Vec::new();
        for entry in entries {
            match index.entries.entry(fold(&entry.name)) {
                std::collections::btree_map::Entry::Vacant(place) => _ = place.insert(entry),
                _ => namesakes.push(entry),
            }
        }
        let mut counts: HashMap<String, usize> = HashMap::new();
        for entry in namesakes {
            let count = counts.entry(fold(&entry.name)).or_insert(1);
            let mut name = entry.name.clone();
            while index.entries.contains_key(&fold(&name)) {
                *count += 1;
                name = names::numbered(&entry.name, *count);
            }
            index.entries.insert(fold(&name), Entry { name, ..entry });
        }
        index
    }
}

/// The first key of a map that comes after this one.
pub(super) fn key_after<T>(map: &BTreeMap<String, T>, key: &str) -> Option<String> {
    map.range::<str, _>((Bound::Excluded(key), Bound::Unbounded)).next().map(|(key, _)| key.clone())
}

/// A host path with something added to its last name.
pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// The bytes of a plain file of at most so many. A link might lead outside.
fn small_file(storage: &dyn Storage, path: &Path, largest: usize) -> Option<Vec<u8>> {
    let metadata = storage.metadata(path).ok().filter(|_| !storage.is_link(path))?;
    (metadata.kind == Kind::File && metadata.size <= largest as u64)
        .then(|| storage.read(path).ok())?
}
