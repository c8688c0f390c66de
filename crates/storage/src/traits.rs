//! What a host must offer.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Files and the date. A method does what its namesake in `std::fs` does, unless it says otherwise.
pub trait Storage: Send + Sync {
    fn now(&self) -> SystemTime;

    /// How many seconds the local time is ahead of UTC.
    fn utc_offset(&self) -> i64;

    /// One of Lorraine's folders, if the user has a home. It may not exist yet.
    fn own_folder(&self, folder: OwnFolder) -> Option<PathBuf>;

    /// Where other emulators keep their ROMs.
    fn foreign_rom_folders(&self) -> Vec<PathBuf>;

    /// What a path leads to, through any links.
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    fn is_link(&self, path: &Path) -> bool;

    /// Whether two paths lead to one file or folder.
    fn is_same_file(&self, a: &Path, b: &Path) -> bool;

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf>;

    /// A path from the root, whether or not it leads anywhere.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// What is in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>>;

    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn File>>;

    /// A file without a name, which is gone once it is dropped.
    fn temporary_file(&self) -> io::Result<Box<dyn File>>;

    fn standard_stream(&self, stream: StandardStream) -> Box<dyn Write + Send>;

    /// Makes one folder, where there is nothing yet.
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    fn remove_file(&self, path: &Path) -> io::Result<()>;

    /// Removes an empty folder.
    fn remove_folder(&self, path: &Path) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn set_modified(&self, file: &Path, time: SystemTime) -> io::Result<()>;

    fn copy_permissions(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Waits until no other program has a folder locked, and locks it until the result is dropped.
    fn lock_folder(&self, folder: &Path) -> io::Result<Box<dyn Send>>;
}

/// An open file.
pub trait File: Read + Write + Seek + Send {
    /// Its bytes, unless it is something like a pipe.
    fn size(&mut self) -> io::Result<Option<u64>>;

    fn set_size(&mut self, size: u64) -> io::Result<()>;

    /// Returns once what has been written would survive a power cut.
    fn sync(&mut self) -> io::Result<()>;
}

/// How a file is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    /// For writing, made or emptied.
    Create,
    /// For writing and reading, where there is nothing yet.
    CreateNew,
    /// For writing at its end, and made if need be.
    Append,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnFolder {
    /// What the user would miss: ROMs, saves, states.
    Data,
    /// What may be deleted at any time.
    Cache,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandardStream {
    Output,
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// Only an [`Entry`] is one.
    Link,
    /// A pipe, a device or the like.
    Other,
}

/// Something in a folder.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: OsString,
    pub kind: Kind,
}

/// What is known of a file or a folder. A time is `None` where the host does not keep it.
#[derive(Clone, Copy, Debug)]
pub struct Metadata {
    pub kind: Kind,
    pub size: u64,
    pub is_read_only: bool,
    pub created: Option<SystemTime>,
    pub modified: Option<SystemTime>,
    /// When it was last written or moved, which unlike `modified` no program can choose.
    pub changed: Option<SystemTime>,
    /// A number that a move keeps and a copy does not, or 0.
    pub inode: u64,
}
