//! The computer that a run is on: its files and its date, and whoever is told the notices.

use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use lorraine_media::{Blob, SIZE_LIMIT};
use lorraine_storage::{self as storage, Access, OwnFolder, Storage};

use crate::error::{Error, ErrorKind};
use crate::notice::Notice;

/// A port on which GDB is waited for.
pub trait GdbPort: Send {
    /// As GDB is to be given it.
    fn address(&self) -> String;

    /// A new connection, if one has come. If `waits`, it may take a hundredth of a second.
    fn accept(&mut self, waits: bool) -> io::Result<Option<Box<dyn GdbConnection>>>;
}

pub trait GdbConnection: Send {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// What has come. If `waits`, it may take a hundredth of a second.
    fn receive(&mut self, waits: bool) -> io::Result<Vec<u8>>;
}

/// Opens the port of a number.
pub type GdbPortOpener = fn(u16) -> io::Result<Box<dyn GdbPort>>;

/// This end of a serial cable. None of this waits.
pub trait CableEnd: Send {
    /// Where the two ends meet.
    fn address(&self) -> String;

    fn has_partner(&self) -> bool;

    /// Without a partner the bytes are lost.
    fn send(&mut self, bytes: &[u8]);

    /// Some of what has come.
    fn receive(&mut self) -> Vec<u8>;
}

/// Opens one at `[HOST:]PORT`.
pub type CableOpener = fn(&str) -> io::Result<Box<dyn CableEnd>>;

/// A shared handle on a [`Storage`], with the rest of what a run needs from outside.
#[derive(Clone)]
pub struct Host {
    pub storage: Arc<dyn Storage>,
    listener: Arc<dyn Fn(Notice) + Send + Sync>,
    pub(crate) open_gdb_port: GdbPortOpener,
    pub(crate) open_cable: CableOpener,
}

impl Deref for Host {
    type Target = dyn Storage;

    fn deref(&self) -> &Self::Target {
        &*self.storage
    }
}

impl Host {
    /// One on which nobody is told anything, and nothing can connect.
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        let open_gdb_port = |_| Err(io::ErrorKind::Unsupported.into());
        let open_cable: CableOpener = |_| Err(io::ErrorKind::Unsupported.into());
        Self { storage, listener: Arc::new(drop), open_gdb_port, open_cable }
    }

    /// The same, with another listener for the notices.
    pub fn telling(&self, listener: impl Fn(Notice) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), ..self.clone() }
    }

    pub fn with_gdb(self, open_gdb_port: GdbPortOpener) -> Self {
        Self { open_gdb_port, ..self }
    }

    pub fn with_cable(self, open_cable: CableOpener) -> Self {
        Self { open_cable, ..self }
    }

    pub fn tell(&self, notice: Notice) {
        (self.listener)(notice);
    }

    /// The seconds since 1970, in UTC.
    pub(crate) fn unix_time(&self) -> i64 {
        self.now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() as i64
    }

    /// A folder of what the user would miss, such as `roms`, `saves` or `states`.
    pub fn folder(&self, name: &str) -> Result<PathBuf, Error> {
        let remedy = "Set LORRAINE_HOME to a folder for Lorraine's ROMs and saves.";
        let homeless = || Error::new(ErrorKind::Host, "this user has no home folder", remedy);
        self.own_folder(OwnFolder::Data).map(|data| data.join(name)).ok_or_else(homeless)
    }

    /// One of the user's files, of which nothing is read yet.
    pub fn open_blob(&self, path: &Path) -> Result<Blob, Error> {
        let blob = self.open(path, Access::Read).and_then(Blob::of_file);
        blob.map_err(|error| Error::reading(path, &error))
    }

    /// A file's bytes, cut off just beyond the size that any format may have.
    pub fn read_input(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.read_at_most(path, SIZE_LIMIT + 1).map_err(|error| Error::reading(path, &error))
    }

    /// Writes a file so that, whenever the host stops, it is wholly the old one or wholly the new.
    pub fn replace_file(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        storage::replace_file(&self.storage, path, bytes).map_err(|it| Error::writing(path, &it))
    }

    /// The same for a folder of Lorraine's own, which `fill` is given to complete.
    pub(crate) fn replace_folder(
        &self,
        path: &Path,
        fill: impl FnOnce(&Path) -> io::Result<()>,
    ) -> Result<(), Error> {
        storage::replace_folder(&**self, path, fill).map_err(|it| Error::writing(path, &it))
    }
}
