//! The printer's paper: a file for all the text, and one for each picture.

use std::io;
use std::path::{Path, PathBuf};

use lorraine_media::png::Image;
use lorraine_storage::{Access, MemoryStorage, Storage};

use super::sink::Sink;
use crate::error::Error;
use crate::host::Host;
use crate::notice::Notice;

const PRINTOUT: &str = "Printout";
/// What may be printed that has no other place than memory.
const SCRATCH_BYTES: u32 = 512 << 20;

pub struct Printer {
    host: Host,
    /// Printouts are called this, and a number.
    stem: Option<PathBuf>,
    text: Option<Sink>,
    /// Where they go without a stem.
    scratch: Option<MemoryStorage>,
    has_warned: bool,
}

impl Printer {
    /// Printouts go to the folder of saves, if there is one.
    pub fn new(host: &Host, saves: Option<&Path>) -> Self {
        let stem = saves.map(|saves| saves.join(PRINTOUT));
        Self { host: host.clone(), stem, text: None, scratch: None, has_warned: false }
    }

    /// Sends text to this file instead, or for `-` to standard output, and pictures beside it.
    pub fn print_to(&mut self, path: &Path) -> Result<(), Error> {
        self.text = Some(Sink::create(&self.host, path)?);
        if path != Path::new("-") {
            self.stem = Some(path.with_extension(""));
        }
        Ok(())
    }

    pub fn print_text(&mut self, text: &str) {
        let sink = self.text.take().map_or_else(|| self.new_file("txt"), Ok);
        let result = sink.and_then(|sink| self.text.insert(sink).put(text.as_bytes()));
        self.check(result);
    }

    pub fn print_picture(&mut self, picture: &Image) {
        let result = self.new_file("png").and_then(|mut sink| sink.put_image(picture));
        self.check(result);
    }

    /// The folder of the printouts that end with the run, if there are any.
    pub fn unkept(&self) -> Option<(&dyn Storage, &Path)> {
        self.scratch.as_ref().map(|storage| (storage as &dyn Storage, Path::new("/")))
    }

    /// A printout that cannot be written is a warning, since the game should go on.
    fn check(&mut self, result: Result<(), Error>) {
        if let Err(error) = result
            && !std::mem::replace(&mut self.has_warned, true)
        {
            self.host.tell(Notice::FileError(error));
        }
    }

    /// Takes the first number that is free.
    fn new_file(&mut self, extension: &str) -> Result<Sink, Error> {
        let new_scratch = || MemoryStorage::with_capacity(SCRATCH_BYTES);
        let (storage, stem): (&dyn Storage, &Path) = match &self.stem {
            Some(stem) => (&*self.host, stem),
            None => (self.scratch.get_or_insert_with(new_scratch), PRINTOUT.as_ref()),
        };
        stem.parent().map(|folder| storage.create_folders(folder));
        let mut number = 0;
        loop {
            number += 1;
            let mut path = stem.to_owned();
            path.as_mut_os_string().push(format!("-{number}.{extension}"));
            match storage.open(&path, Access::CreateNew) {
                Ok(file) => {
                    self.stem.iter().for_each(|_| self.host.tell(Notice::Printing(path.clone())));
                    return Ok(Sink::of_file(path, file));
                }
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(Error::writing(&path, &error)),
            }
        }
    }
}
