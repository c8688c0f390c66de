//! Bytes that are fetched only when they are read: a file of the host, a part of one, or an entry
//! that is still packed. That is why a CD opens as fast as a floppy.

use std::fmt;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lorraine_storage::File;

use super::{MediaError, SIZE_LIMIT};

/// Where a blob's bytes come from.
pub trait Source: Send + Sync {
    /// Fills a buffer from an offset. It never reaches past the blob's size.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), MediaError>;

    /// Fills it from the start, for a caller who is unlikely to want the rest.
    fn peek(&self, buffer: &mut [u8]) -> Result<(), MediaError> {
        self.read_at(0, buffer)
    }
}

/// A run of bytes of a known size. A clone shares them.
#[derive(Clone)]
pub struct Blob {
    source: Arc<dyn Source>,
    start: u64,
    size: u64,
}

impl Blob {
    /// So many bytes of a source.
    pub fn new(source: impl Source + 'static, size: u64) -> Self {
        Self { source: Arc::new(source), start: 0, size }
    }

    /// An open file. One that cannot be read in place, such as a pipe, is read now.
    pub fn of_file(mut file: Box<dyn File>) -> io::Result<Self> {
        if let Some(size) = file.size()? {
            return Ok(Self::new(Mutex::new(file), size));
        }
        let mut bytes = Vec::new();
        match file.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes)? {
            ..=SIZE_LIMIT => Ok(bytes.into()),
            _ => Err(io::ErrorKind::FileTooLarge.into()),
        }
    }

    /// How many bytes it has.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// At most so many of its bytes, from an offset.
    pub fn slice(&self, offset: u64, length: u64) -> Self {
        let offset = offset.min(self.size);
        let size = length.min(self.size - offset);
        Self { source: self.source.clone(), start: self.start + offset, size }
    }

    /// Fills a buffer from an offset.
    pub fn fill(&self, offset: u64, buffer: &mut [u8]) -> Result<(), MediaError> {
        match self.size.checked_sub(offset) {
            _ if buffer.is_empty() => Ok(()),
            Some(left) if left >= buffer.len() as u64 => {
                self.source.read_at(self.start + offset, buffer)
            }
            _ => Err(MediaError::CutShort),
        }
    }

    /// Reads at most so many bytes, from an offset.
    pub fn read(&self, offset: u64, length: usize) -> Result<Vec<u8>, MediaError> {
        let mut bytes = vec![0; self.size.saturating_sub(offset).min(length as u64) as usize];
        self.fill(offset, &mut bytes).map(|()| bytes)
    }

    /// The same from the start, without unpacking more than that.
    pub fn head(&self, length: usize) -> Result<Vec<u8>, MediaError> {
        if self.start != 0 || self.size == 0 {
            return self.read(0, length);
        }
        let mut bytes = vec![0; self.size.min(length as u64) as usize];
        self.source.peek(&mut bytes).map(|()| bytes)
    }

    /// All its bytes, if they are within [`SIZE_LIMIT`].
    pub fn whole(&self) -> Result<Vec<u8>, MediaError> {
        if self.size > SIZE_LIMIT as u64 {
            return Err(MediaError::TooLargeForItsKind);
        }
        self.read(0, SIZE_LIMIT)
    }

    /// A stream of its bytes.
    pub fn reader(&self) -> BufReader<Reader> {
        BufReader::new(Reader { blob: self.clone(), position: 0 })
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} bytes", self.size)
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        let size = bytes.len() as u64;
        Self::new(InMemory(bytes), size)
    }
}

impl From<&[u8]> for Blob {
    fn from(bytes: &[u8]) -> Self {
        bytes.to_vec().into()
    }
}

impl From<Arc<[u8]>> for Blob {
    fn from(bytes: Arc<[u8]>) -> Self {
        let size = bytes.len() as u64;
        Self::new(InMemory(bytes), size)
    }
}

struct InMemory<T>(T);

impl<T: AsRef<[u8]> + Send + Sync> Source for InMemory<T> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), MediaError> {
        buffer.copy_from_slice(&self.0.as_ref()[offset as usize..][..buffer.len()]);
        Ok(())
    }
}

impl Source for Mutex<Box<dyn File>> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), MediaError> {
        let mut file = locked(self);
        let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(buffer));
        read.map_err(|error| MediaError::Unreadable(error.to_string()))
    }
}

/// Fills a buffer from bytes that lie in pieces of one size. `place` gives each piece's offset.
pub(super) fn fill_from_pieces(
    (blob, piece): (&Blob, u64),
    mut offset: u64,
    mut buffer: &mut [u8],
    mut place: impl FnMut(u64) -> Result<u64, MediaError>,
) -> Result<(), MediaError> {
    while !buffer.is_empty() {
        let length = buffer.len().min((piece - offset % piece) as usize);
        let (part, rest) = buffer.split_at_mut(length);
        blob.fill(place(offset / piece)? + offset % piece, part)?;
        (offset, buffer) = (offset + length as u64, rest);
    }
    Ok(())
}

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A blob as a stream. Its errors hold a [`MediaError`].
pub struct Reader {
    blob: Blob,
    position: u64,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.blob.size.saturating_sub(self.position).min(buffer.len() as u64);
        self.blob.fill(self.position, &mut buffer[..length as usize]).map_err(io::Error::other)?;
        self.position += length;
        Ok(length as usize)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.blob.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
