//! The limits on what one file may hold, and the room in which its entries are unpacked.
//!
//! An entry is charged for the size that it declares as soon as it is listed, and may never unpack
//! to more. So an archive bomb is refused before any of it is unpacked.

use std::io::{self, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, OnceLock};

use lorraine_storage::{File, MemoryStorage, Storage};

use super::blob::{Blob, Source, locked};
use super::limits::{DEEPEST_NESTING, LONGEST_STORED_NAME, MOST_ENTRIES, MOST_UNPACKED};
use super::tree::{self, Attributes, DEEPEST, Tree};
use super::{MediaError, damaged, decoding};

/// How much of what is unpacked stays in memory. The rest goes to a temporary file.
const IN_MEMORY: u64 = 128 << 20;

/// What is left of the limits for one of the user's files.
#[derive(Clone)]
pub struct Budget {
    bytes: u64,
    entries: usize,
    pub(super) nesting: usize,
    room: Arc<Room>,
}

/// One that unpacks into memory alone.
impl Default for Budget {
    fn default() -> Self {
        Self::new(Arc::new(MemoryStorage::default()))
    }
}

impl Budget {
    /// The whole of the limits. What does not stay in memory goes to a temporary file of `storage`.
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        let (memory_used, file_used, file) = Default::default();
        let room = Arc::new(Room { storage, memory_used, file_used, file });
        Self { bytes: MOST_UNPACKED, entries: MOST_ENTRIES, nesting: DEEPEST_NESTING, room }
    }

    /// Goes into an archive or an image.
    pub fn enter(&mut self) -> Result<(), MediaError> {
        self.nesting = self.nesting.checked_sub(1).ok_or(MediaError::TooDeep)?;
        Ok(())
    }

    /// Takes so many unpacked bytes.
    pub(super) fn spend(&mut self, bytes: u64) -> Result<(), MediaError> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or(MediaError::TooLarge)?;
        Ok(())
    }

    /// Takes so many entries.
    pub(super) fn count(&mut self, entries: usize) -> Result<(), MediaError> {
        self.entries = self.entries.checked_sub(entries).ok_or(MediaError::TooMany)?;
        Ok(())
    }

    /// Adds a file, or without data a drawer, to a tree.
    pub(super) fn add(
        &mut self,
        tree: &mut Tree,
        path: &str,
        attributes: Attributes,
        data: Option<Blob>,
    ) -> Result<(), MediaError> {
        if tree::names(path).count() > DEEPEST {
            return Err(MediaError::PathTooDeep);
        } else if tree::names(path).any(|name| name.chars().count() > LONGEST_STORED_NAME) {
            return Err(MediaError::NameTooLong);
        }
        // Lists of all the paths are made, so a very long one counts for more.
        self.count(tree.add(path, attributes, data).max(1) + path.len() / 256)
    }

    /// The bytes that `unpack` will write when they are first read, and which it says are so many.
    pub(super) fn packed(
        &self,
        size: u64,
        unpack: impl Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    ) -> Blob {
        let unpack =
            move |out: &mut dyn Write| decoding(|| unpack(out)).map_err(io::Error::other)?;
        Blob::new(Packed { unpack, size, room: self.room.clone(), unpacked: OnceLock::new() }, size)
    }
}

struct Packed<F> {
    unpack: F,
    size: u64,
    room: Arc<Room>,
    unpacked: OnceLock<Result<Blob, MediaError>>,
}

impl<F: Fn(&mut dyn Write) -> io::Result<()>> Packed<F> {
    fn unpack_into(&self, store: impl FnMut(u64, &[u8]) -> io::Result<()>) -> io::Result<()> {
        let mut sink = Sink { store, position: 0, size: self.size };
        (self.unpack)(&mut sink)?;
        if sink.position == self.size { Ok(()) } else { Err(wrong_size()) }
    }

    fn unpack(&self) -> io::Result<Blob> {
        if self.room.take_memory(self.size) {
            let mut bytes = Vec::with_capacity(self.size as usize);
            self.unpack_into(|_, part| bytes.write_all(part))?;
            return Ok(bytes.into());
        }
        let no_room = |error: io::Error| io::Error::other(MediaError::NoRoom(error.to_string()));
        let start = self.room.take_file(self.size);
        self.unpack_into(|offset, part| self.room.write(start + offset, part).map_err(no_room))?;
        Ok(Blob::new(self.room.clone(), start + self.size).slice(start, self.size))
    }
}

impl<F: Fn(&mut dyn Write) -> io::Result<()> + Send + Sync> Source for Packed<F> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), MediaError> {
        let unpacked = self.unpacked.get_or_init(|| self.unpack().map_err(MediaError::from));
        unpacked.as_ref().map_err(Clone::clone)?.fill(offset, buffer)
    }

    fn peek(&self, mut buffer: &mut [u8]) -> Result<(), MediaError> {
        if self.unpacked.get().is_some() {
            return self.read_at(0, buffer);
        }
        // The unpacking is stopped by the error of a full buffer.
        let result = (self.unpack)(&mut buffer);
        if buffer.is_empty() { Ok(()) } else { Err(result.err().unwrap_or_else(wrong_size).into()) }
    }
}

fn wrong_size() -> io::Error {
    io::Error::other(damaged("an entry is not of the size that it declares"))
}

/// Passes on what is written, with its offset, up to a size.
struct Sink<F> {
    store: F,
    position: u64,
    size: u64,
}

impl<F: FnMut(u64, &[u8]) -> io::Result<()>> Write for Sink<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.size - self.position {
            return Err(wrong_size());
        }
        (self.store)(self.position, bytes)?;
        self.position += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Memory, and then one temporary file without a name, which goes however Lorraine ends.
struct Room {
    storage: Arc<dyn Storage>,
    memory_used: Mutex<u64>,
    file_used: Mutex<u64>,
    file: OnceLock<Mutex<Box<dyn File>>>,
}

impl Room {
    fn take_memory(&self, size: u64) -> bool {
        let mut used = locked(&self.memory_used);
        let fits = *used + size <= IN_MEMORY;
        *used += if fits { size } else { 0 };
        fits
    }

    /// Gives the offset of so many bytes in the file.
    fn take_file(&self, size: u64) -> u64 {
        let mut used = locked(&self.file_used);
        *used += size;
        *used - size
    }

    fn write(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let mut file = locked(match self.file.get() {
            Some(file) => file,
            None => {
                self.storage.temporary_file().map(|file| self.file.get_or_init(|| file.into()))?
            }
        });
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes))
    }
}

impl Source for Arc<Room> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), MediaError> {
        self.file.get().ok_or(MediaError::CutShort)?.read_at(offset, buffer)
    }
}
