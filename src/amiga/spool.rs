//! All that an Amiga has sent down one wire. It moves to a temporary file when it gets long, so
//! that memory does not grow with a run.

use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use crate::launch::Error;

const BLOCK: usize = 64 * 1024;

/// Bytes, with a mark up to which they have been taken.
pub struct Spool {
    file: SpooledTempFile,
    length: u64,
    mark: u64,
}

fn failed(error: io::Error) -> Error {
    Error::writing(&std::env::temp_dir(), &error)
}

impl Spool {
    pub fn new() -> Self {
        Self { file: SpooledTempFile::new(BLOCK), length: 0, mark: 0 }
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
            self.file
                .seek(SeekFrom::End(0))
                .and_then(|_| self.file.write_all(bytes))
                .map_err(failed)?;
            self.length += bytes.len() as u64;
        }
        Ok(())
    }

    /// The bytes from an offset on.
    pub fn from(&mut self, offset: u64) -> Result<impl Read, Error> {
        self.file.seek(SeekFrom::Start(offset)).map_err(failed)?;
        Ok(&mut self.file)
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
    fn a_text_is_found_across_blocks_and_after_the_move_to_a_file() {
        let mut spool = Spool::new();
        for part in [&vec![b'.'; BLOCK - 1][..], b"O", b"K..OK"] {
            spool.append(part).unwrap();
        }
        let end = BLOCK as u64 + 1;
        assert_eq!(spool.find(b"OK", 0).unwrap(), Some(end));
        assert_eq!(spool.find(b"OK", end).unwrap(), Some(end + 4));
        assert_eq!(spool.find(b"OK", end + 4).unwrap(), None);
    }
}
