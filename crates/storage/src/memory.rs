//! A storage in memory, for what is to end with a run, and for hosts that have no disk.
//!
//! It has no links and no permissions, and its working folder is the root. Its clock stands still,
//! but for a nanosecond at each change, so that the times of its files tell their order.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::traits::{Access, Entry, File, Kind, Metadata, OwnFolder, StandardStream, Storage};

/// What a file or a folder counts for beside its bytes, so that empty ones fill the storage too.
const NODE_BYTES: u64 = 512;

/// Files and folders in memory. Lorraine's own folder is `/lorraine`.
pub struct MemoryStorage {
    /// By their paths from the root, so all that is in a folder comes right after it.
    nodes: Mutex<Nodes>,
    shared: Arc<Shared>,
    utc_offset: i64,
}

type Nodes = BTreeMap<PathBuf, Arc<Node>>;

struct Shared {
    /// Since 1970.
    nanoseconds: AtomicU64,
    free_bytes: AtomicU64,
}

struct Node {
    content: Mutex<Content>,
    shared: Arc<Shared>,
}

struct Content {
    metadata: Metadata,
    bytes: Vec<u8>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn tick(&self) -> Option<SystemTime> {
        Some(UNIX_EPOCH + Duration::from_nanos(self.nanoseconds.fetch_add(1, Relaxed) + 1))
    }

    /// Lets something of one size have another.
    fn exchange(&self, old: u64, new: u64) -> io::Result<()> {
        let left = |free: u64| (free + old).checked_sub(new);
        let taken = self.free_bytes.fetch_update(Relaxed, Relaxed, left);
        taken.map(drop).map_err(|_| ErrorKind::StorageFull.into())
    }
}

impl Node {
    fn new(kind: Kind, shared: &Arc<Shared>) -> io::Result<Arc<Self>> {
        shared.exchange(0, NODE_BYTES)?;
        let created @ modified @ changed = shared.tick();
        let metadata =
            Metadata { kind, size: 0, is_read_only: false, created, modified, changed, inode: 0 };
        let content = Content { metadata, bytes: Vec::new() }.into();
        Ok(Arc::new(Self { content, shared: shared.clone() }))
    }

    fn kind(&self) -> Kind {
        locked(&self.content).metadata.kind
    }

    /// Notes a change, after which it has the size that `size` makes of its old one.
    fn change(&self, size: impl FnOnce(u64) -> u64) -> io::Result<MutexGuard<'_, Content>> {
        let mut content = locked(&self.content);
        let Content { metadata, bytes } = &mut *content;
        let size = size(metadata.size);
        self.shared.exchange(metadata.size, size)?;
        bytes.resize(size as usize, 0);
        if bytes.capacity() / 4 > bytes.len() {
            bytes.shrink_to_fit();
        }
        let now = self.shared.tick();
        (metadata.size, metadata.modified, metadata.changed) = (size, now, now);
        Ok(content)
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        self.shared.free_bytes.fetch_add(NODE_BYTES + locked(&self.content).metadata.size, Relaxed);
    }
}

/// One that holds 2 GiB.
impl Default for MemoryStorage {
    fn default() -> Self {
        Self::with_capacity(i32::MAX as u32)
    }
}

impl MemoryStorage {
    /// An empty one that holds so many bytes, and whose clock is at the start of 1970.
    pub fn with_capacity(bytes: u32) -> Self {
        let free_bytes = (u64::from(bytes) + NODE_BYTES).into();
        let shared = Arc::new(Shared { nanoseconds: 0.into(), free_bytes });
        let root = Node::new(Kind::Folder, &shared).map(|root| (PathBuf::from("/"), root));
        Self { nodes: Nodes::from_iter(root).into(), shared, utc_offset: 0 }
    }

    /// The same in a zone that is so many seconds ahead of UTC.
    pub fn in_time_zone(self, utc_offset: i64) -> Self {
        Self { utc_offset, ..self }
    }

    /// Moves the clock on, to so long after the start of 1970.
    pub fn set_time(&self, since_1970: Duration) {
        self.shared.nanoseconds.fetch_max(since_1970.as_nanos() as u64, Relaxed);
    }

    fn node(&self, path: &Path) -> io::Result<Arc<Node>> {
        let node = locked(&self.nodes).get(&self.absolute(path)).cloned();
        node.filter(|_| !path.as_os_str().is_empty()).ok_or(ErrorKind::NotFound.into())
    }

    /// Notes a change in the folder that a path is in, which must be there.
    fn change_folder_of(&self, path: &Path) -> io::Result<()> {
        let folder = self.node(self.absolute(path).parent().ok_or(ErrorKind::PermissionDenied)?)?;
        match folder.kind() {
            Kind::Folder => folder.change(|size| size).map(drop),
            _ => Err(ErrorKind::NotADirectory.into()),
        }
    }

    fn create(&self, path: &Path, kind: Kind) -> io::Result<Arc<Node>> {
        if self.node(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.change_folder_of(path)?;
        let node = Node::new(kind, &self.shared)?;
        locked(&self.nodes).insert(self.absolute(path), node.clone());
        Ok(node)
    }

    fn remove(&self, path: &Path, kind: Kind) -> io::Result<()> {
        match (self.node(path)?.kind(), kind) {
            (Kind::Folder, Kind::File) => Err(ErrorKind::IsADirectory.into()),
            (Kind::File, Kind::Folder) => Err(ErrorKind::NotADirectory.into()),
            _ if self.tree(path).len() > 1 => Err(ErrorKind::DirectoryNotEmpty.into()),
            _ => self.change_folder_of(path).map(|()| {
                locked(&self.nodes).remove(&self.absolute(path));
            }),
        }
    }

    /// What is at a path and all that is in it, by their paths from there.
    fn tree(&self, path: &Path) -> Vec<(PathBuf, Arc<Node>)> {
        let (top, nodes) = (self.absolute(path), locked(&self.nodes));
        let inside = |(path, node): (&PathBuf, &Arc<Node>)| {
            Some((path.strip_prefix(&top).ok()?.into(), node.clone()))
        };
        nodes.range(top.clone()..).map_while(inside).collect()
    }
}

impl Storage for MemoryStorage {
    fn now(&self) -> SystemTime {
        UNIX_EPOCH + Duration::from_nanos(self.shared.nanoseconds.load(Relaxed))
    }

    fn utc_offset(&self) -> i64 {
        self.utc_offset
    }

    fn own_folder(&self, folder: OwnFolder) -> Option<PathBuf> {
        Some(if folder == OwnFolder::Data { "/lorraine" } else { "/lorraine/cache" }.into())
    }

    fn foreign_rom_folders(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.node(path).map(|node| locked(&node.content).metadata)
    }

    fn is_link(&self, _: &Path) -> bool {
        false
    }

    fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        self.node(a).is_ok() && self.absolute(a) == self.absolute(b)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.node(path).map(|_| self.absolute(path))
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        let mut whole = PathBuf::from("/");
        for component in path.components() {
            match component {
                Component::Normal(name) => whole.push(name),
                Component::ParentDir => _ = whole.pop(),
                _ => {}
            }
        }
        whole
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        if self.node(folder)?.kind() != Kind::Folder {
            return Err(ErrorKind::NotADirectory.into());
        }
        let own = self.tree(folder).into_iter().filter(|(path, _)| path.iter().count() == 1);
        Ok(own.map(|(path, node)| Entry { name: path.into(), kind: node.kind() }).collect())
    }

    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn File>> {
        let node = match (self.node(path), access) {
            (_, Access::CreateNew) | (Err(_), Access::Create | Access::Append) => {
                self.create(path, Kind::File)?
            }
            (node, _) => node?,
        };
        if node.kind() == Kind::Folder {
            return Err(ErrorKind::IsADirectory.into());
        }
        let mut file = MemoryFile { node, position: 0 };
        match access {
            Access::Create => file.set_size(0)?,
            Access::Append => _ = file.seek(SeekFrom::End(0))?,
            Access::Read | Access::CreateNew => {}
        }
        Ok(Box::new(file))
    }

    fn temporary_file(&self) -> io::Result<Box<dyn File>> {
        Ok(Box::new(MemoryFile { node: Node::new(Kind::File, &self.shared)?, position: 0 }))
    }

    fn standard_stream(&self, _: StandardStream) -> Box<dyn Write + Send> {
        Box::new(io::sink())
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.create(path, Kind::Folder).map(drop)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.remove(path, Kind::File)
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        self.remove(path, Kind::Folder)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let (kind, from, to) = (self.node(from)?.kind(), self.absolute(from), self.absolute(to));
        if to.starts_with(&from) {
            return if to == from { Ok(()) } else { Err(ErrorKind::InvalidInput.into()) };
        } else if self.node(&to).is_ok() {
            self.remove(&to, kind)?;
        }
        self.change_folder_of(&to).and_then(|()| self.change_folder_of(&from))?;
        for (inside, node) in self.tree(&from) {
            let mut nodes = locked(&self.nodes);
            nodes.remove(&from.join(&inside));
            nodes.insert(self.absolute(&to.join(inside)), node);
        }
        Ok(())
    }

    fn set_modified(&self, file: &Path, time: SystemTime) -> io::Result<()> {
        self.node(file)?.change(|size| size).map(|mut it| it.metadata.modified = Some(time))
    }

    fn copy_permissions(&self, _: &Path, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn lock_folder(&self, _: &Path) -> io::Result<Box<dyn Send>> {
        Ok(Box::new(()))
    }
}

struct MemoryFile {
    node: Arc<Node>,
    position: u64,
}

impl Read for MemoryFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let content = locked(&self.node.content);
        let mut rest = &content.bytes[self.position.min(content.metadata.size) as usize..];
        rest.read(buffer).inspect(|&count| self.position += count as u64)
    }
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let end = self.position.saturating_add(bytes.len() as u64);
        let mut content = self.node.change(|size| size.max(end))?;
        content.bytes[self.position as usize..end as usize].copy_from_slice(bytes);
        self.position = end;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for MemoryFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.size()?.and_then(|size| size.checked_add_signed(offset)),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl File for MemoryFile {
    fn size(&mut self) -> io::Result<Option<u64>> {
        Ok(Some(locked(&self.node.content).metadata.size))
    }

    fn set_size(&mut self, size: u64) -> io::Result<()> {
        self.node.change(|_| size).map(drop)
    }

    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(storage: &dyn Storage, folder: &str) -> Vec<PathBuf> {
        storage.paths_in(folder.as_ref())
    }

    #[test]
    fn a_folder_moves_with_all_that_is_in_it_and_leaves_its_neighbours() {
        let storage: &dyn Storage = &MemoryStorage::default();
        for folder in ["a/b", "a b", "a.c"] {
            storage.create_folders(folder.as_ref()).unwrap();
        }
        storage.write("a/b/file".as_ref(), b"text").unwrap();
        storage.rename("./a".as_ref(), "/a.c/../z".as_ref()).unwrap();
        assert_eq!(names(storage, "/"), ["/a b", "/a.c", "/z"].map(PathBuf::from));
        assert_eq!(storage.read("z/b/file".as_ref()).unwrap(), b"text");
        let refusal = storage.remove_folder("z".as_ref()).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::DirectoryNotEmpty);
    }

    #[test]
    fn a_full_storage_refuses_and_a_removed_file_gives_its_room_back() {
        let storage: &dyn Storage = &MemoryStorage::with_capacity(10_000);
        let write = |name: &str| storage.write(name.as_ref(), &[1; 6000]).map_err(|it| it.kind());
        assert_eq!([write("a"), write("b")], [Ok(()), Err(ErrorKind::StorageFull)]);
        storage.remove_file("a".as_ref()).unwrap();
        assert_eq!(write("b"), Ok(()));
    }
}
