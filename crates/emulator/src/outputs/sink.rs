//! A file or a standard stream. Nothing is held back, so that another program can follow it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lorraine_storage::{Access, File, StandardStream};

use crate::error::Error;
use crate::host::Host;

pub struct Sink {
    /// What it is called in an error.
    pub path: PathBuf,
    writer: Writer,
}

enum Writer {
    File(Box<dyn File>),
    Stream(Box<dyn Write + Send>),
}

impl Sink {
    /// The path `-` is standard output.
    pub fn create(host: &Host, path: &Path) -> Result<Self, Error> {
        if path == Path::new("-") {
            let writer = Writer::Stream(host.standard_stream(StandardStream::Output));
            return Ok(Self { path: "standard output".into(), writer });
        }
        let file = host.open(path, Access::Create).map_err(|error| Error::writing(path, &error))?;
        Ok(Self::of_file(path.into(), file))
    }

    /// The same, if there is a path.
    pub fn create_if(host: &Host, path: &Option<PathBuf>) -> Result<Option<Self>, Error> {
        path.as_deref().map(|path| Self::create(host, path)).transpose()
    }

    pub fn of_file(path: PathBuf, file: Box<dyn File>) -> Self {
        Self { path, writer: Writer::File(file) }
    }

    pub fn standard_error(host: &Host) -> Self {
        let writer = Writer::Stream(host.standard_stream(StandardStream::Error));
        Self { path: "standard error".into(), writer }
    }

    pub fn into_file(self) -> Option<Box<dyn File>> {
        if let Writer::File(file) = self.writer { Some(file) } else { None }
    }

    /// Goes back to the start, unless that has gone down a pipe.
    pub fn rewind(&mut self) -> bool {
        if let Writer::File(file) = &mut self.writer { file.rewind().is_ok() } else { false }
    }

    pub fn put(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let written = self.write_all(bytes).and_then(|()| self.flush());
        written.map_err(|error| Error::writing(&self.path, &error))
    }

    /// Writes a PNG.
    pub fn put_image(&mut self, image: &lorraine_media::png::Image) -> Result<(), Error> {
        let mut bytes = Vec::new();
        image.write(&mut bytes).map_err(|error| Error::writing(&self.path, &error))?;
        self.put(&bytes)
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.writer {
            Writer::File(file) => file,
            Writer::Stream(stream) => stream,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
