//! A file or a drawer, whichever layer it is in.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use lorraine_media::Blob;
use lorraine_media::tree::Attributes;
use lorraine_storage::{Access, Storage};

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
    Host(Arc<dyn Storage>, PathBuf),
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
            Some(Data::Host(storage, path)) => Blob::of_file(storage.open(path, Access::Read)?),
            None => Err(io::ErrorKind::IsADirectory.into()),
        }
    }

    /// The same file with other bytes.
    pub(crate) fn with_data(self, data: Arc<[u8]>) -> Self {
        Self { size: data.len() as u64, data: Some(Data::Blob(data.into())), ..self }
    }
}
