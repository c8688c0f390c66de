//! Replacing a file or a folder so that, whenever the host stops, it is wholly the old one or
//! wholly the new.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::UNIX_EPOCH;

use crate::traits::{Access, File, Storage};

/// Ends the name of every host file that is Lorraine's own. The Amiga sees none of them.
pub const OWN_SUFFIX: &str = ".lorraine";

/// A hidden file that is to take another's place in one step. If it is dropped first, it is removed.
pub struct PendingFile {
    pub file: Box<dyn File>,
    storage: Arc<dyn Storage>,
    path: PathBuf,
    is_installed: bool,
}

impl PendingFile {
    /// An empty one in a folder.
    pub fn new(storage: &Arc<dyn Storage>, folder: &Path) -> io::Result<Self> {
        let create = |path: &Path| storage.open(path, Access::CreateNew);
        let (path, file) = with_free_name(&**storage, folder, create)?;
        Ok(Self { file, storage: storage.clone(), path, is_installed: false })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Moves it to a path, in place of any file there.
    pub fn install(mut self, path: &Path) -> io::Result<()> {
        self.storage.rename(&self.path, path).map(|()| self.is_installed = true)
    }
}

impl Drop for PendingFile {
    fn drop(&mut self) {
        if !self.is_installed {
            // One that stays is only litter.
            let _ = self.storage.remove_file(&self.path);
        }
    }
}

/// Makes something under a hidden name that nothing in a folder has.
fn with_free_name<T>(
    storage: &dyn Storage,
    folder: &Path,
    create: impl Fn(&Path) -> io::Result<T>,
) -> io::Result<(PathBuf, T)> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    loop {
        let time = storage.now().duration_since(UNIX_EPOCH).unwrap_or_default().subsec_nanos();
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        let path = folder.join(format!(".tmp{time:x}-{count:x}{OWN_SUFFIX}"));
        match create(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return result.map(|made| (path, made)),
        }
    }
}

/// Writes a file, and makes its folder if need be. It keeps the permissions of an old one.
pub fn replace_file(storage: &Arc<dyn Storage>, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    storage.create_folders(folder)?;
    let mut pending = PendingFile::new(storage, folder)?;
    if storage.exists(path) {
        storage.copy_permissions(path, pending.path())?;
    }
    pending.file.write_all(bytes)?;
    pending.file.sync()?;
    pending.install(path)
}

/// Replaces a folder of Lorraine's own with one that `fill` has completed.
pub fn replace_folder(
    storage: &dyn Storage,
    path: &Path,
    fill: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    let parent = path.with_file_name("");
    storage.create_folders(&parent)?;
    let (work, ()) = with_free_name(storage, &parent, |path| storage.create_folder(path))?;
    let new = work.join("new");
    let result = storage.create_folder(&new).and_then(|()| fill(&new)).and_then(|()| {
        // There may be no old one. If there is, it goes with `work`.
        let _ = storage.rename(path, &work.join("old"));
        storage.rename(&new, path)
    });
    let _ = storage.remove_tree(&work);
    result
}
