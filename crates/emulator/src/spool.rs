//! All that an Amiga has sent down one wire. It is kept in a temporary file, so that memory does
//! not grow with a run.

use std::io::{self, Read, SeekFrom};
use std::path::Path;

use lorraine_storage::File;

use crate::error::Error;
use crate::host::Host;

const BLOCK: usize = 64 * 1024;

/// Bytes, with a mark up to which they have been taken.
pub struct Spool {
    host: Host,
    /// There is none until the first byte.
    file: Option<Box<dyn File>>,
    length: u64,
    mark: u64,
}

fn failed(error: io::Error) -> Error {
    Error::writing(Path::new("a temporary file"), &error)
}

impl Spool {
    pub fn new(host: &Host) -> Self {
        Self { host: host.clone(), file: None, length: 0, mark: 0 }
    }

    /// One with all that a reader has.
    pub fn of(host: &Host, mut content: impl Read) -> Result<Self, Error> {
        let mut spool = Self::new(host);
        spool.length = io::copy(&mut content, spool.from(0)?).map_err(failed)?;
        Ok(spool)
    }

    pub fn len(&self) -> u64 {
        self.length
    }

    pub fn mark(&self) -> u64 {
        self.mark
    }

    pub fn set_mark(&mut self, mark: u64) {
        self.mark = mark;
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        if !bytes.is_empty() {
            self.from(self.length)?.write_all(bytes).map_err(failed)?;
            self.length += bytes.len() as u64;
        }
        Ok(())
    }

    /// The bytes from an offset on.
    pub fn from(&mut self, offset: u64) -> Result<&mut Box<dyn File>, Error> {
        let file = self.file.take().map_or_else(|| self.host.temporary_file(), Ok);
        let file = self.file.insert(file.map_err(failed)?);
        file.seek(SeekFrom::Start(offset)).map_err(failed).map(|_| file)
    }

    /// Up to `count` bytes from an offset on.
    pub fn read(&mut self, offset: u64, count: u64) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.from(offset)?.take(count).read_to_end(&mut bytes).map_err(failed)?;
        Ok(bytes)
    }

    /// The bytes after the mark, which moves to the end.
    pub fn take(&mut self) -> Result<Vec<u8>, Error> {
        let mark = std::mem::replace(&mut self.mark, self.length);
        self.read(mark, u64::MAX)
    }

    /// Where the first `needle` that begins at or after an offset ends. It must not be empty.
    pub fn find(&mut self, needle: &[u8], offset: u64) -> Result<Option<u64>, Error> {
        for start in (offset..self.length).step_by(BLOCK) {
            let block = self.read(start, (BLOCK + needle.len()) as u64)?;
            if let Some(at) = block.windows(needle.len()).position(|bytes| bytes == needle) {
                return Ok(Some(start + (at + needle.len()) as u64));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_found_across_blocks() {
        let mut spool = Spool::new(&crate::testing::host_with(&[]));
        for part in [&vec![b'.'; BLOCK - 1][..], b"O", b"K..OK"] {
            spool.append(part).unwrap();
        }
        let end = BLOCK as u64 + 1;
        assert_eq!(spool.find(b"OK", 0).unwrap(), Some(end));
        assert_eq!(spool.find(b"OK", end).unwrap(), Some(end + 4));
        assert_eq!(spool.find(b"OK", end + 4).unwrap(), None);
    }
}
