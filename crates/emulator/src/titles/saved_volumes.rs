//! A collection as the Amiga gets it: with its saves on top.
//!
//! A drawer that is named after one of its programs is that program's, so its editor and its setup
//! program write to the same saves. In any other, such as Downloads, each program has its own.

use std::cell::OnceCell;
use std::path::PathBuf;

use lorraine_amigaos::names::letters_and_digits;
use lorraine_amigaos::volume::{Folder, Layer, Volume};

use super::choice::choose;
use super::collection::Collection;
use crate::error::Error;
use crate::host::Host;
use crate::notice::BackupReason;
use crate::options::Saving;
use crate::programs::default_tool::executable_of;
use crate::programs::{is_program, split_build};
use crate::saves::{SaveFolder, backup, program_key};

/// So many files at the top of a drawer are looked at.
const MOST_ENTRIES: usize = 5000;
/// All builds of a program have the same saves, so any CPU will do.
const CPU: u32 = 68000;

/// Makes the volumes whose changes belong to a collection.
pub struct SavedVolumes<'a> {
    host: &'a Host,
    files: &'a Collection,
    saving: Saving,
    /// How many seconds the Amiga's clock is ahead of the host's.
    zone: i64,
    folder: OnceCell<SaveFolder>,
}

impl<'a> SavedVolumes<'a> {
    pub fn new(host: &'a Host, files: &'a Collection, saving: Saving, zone: i64) -> Self {
        Self { host, files, saving, zone, folder: OnceCell::new() }
    }

    /// The folder for its saves, which may not exist yet.
    pub fn path(&self) -> Result<PathBuf, Error> {
        Ok(self.folder()?.present_folder(self.host).into())
    }

    /// The volume of the collection's own files.
    pub fn own(&self) -> Result<Volume, Error> {
        if self.saving != Saving::WriteThrough {
            let subfolder = self.files.partition().map(|number| format!("partition{number}"));
            return self.over(vec![self.files.layer(self.zone)], &subfolder.unwrap_or_default());
        }
        let cause = "--write-through cannot write into an archive, a CD, a hard-disk file, or a \
                     disk that is not booted";
        let refusal =
            || Error::about(&self.files.path, cause, "Unpack it, or leave the option out.");
        Ok(Volume::new(self.files.folder(self.zone).ok_or_else(refusal)?, Vec::new()))
    }

    /// A volume of these layers, whose changes are kept in a subfolder of the saves.
    pub fn over(&self, layers: Vec<Layer>, subfolder: &str) -> Result<Volume, Error> {
        if self.saving == Saving::Off {
            return Ok(Volume::scratch(layers));
        }
        let (host, saves) = (self.host, self.folder()?);
        saves.open(host)?;
        let folder = saves.folder.join(subfolder).components().collect::<PathBuf>();
        let volume =
            || Volume::new(Folder::at(host.storage.clone(), &folder, self.zone), layers.clone());
        let outdated = volume().outdated_saves(saves.dating);
        let files = outdated.iter().filter_map(|saved| saved.content(&**host));
        let files =
            files.collect::<Result<Vec<_>, _>>().map_err(|it| Error::reading(&folder, &it))?;
        backup::keep(host, &self.files.title, &files, BackupReason::NewerOriginal)?;
        let removed = outdated.iter().try_for_each(|saved| saved.remove(&**host));
        removed.map_err(|error| Error::writing(&folder, &error))?;
        Ok(volume().with_note(saves.note()))
    }

    fn folder(&self) -> Result<&SaveFolder, Error> {
        if let Some(folder) = self.folder.get() {
            return Ok(folder);
        }
        let has_owner = self.files.folder(0).is_some() && !self.files.is_mounted;
        let owner = has_owner.then(|| self.owner()).flatten();
        let folder = self.files.as_original().saves(self.host, owner)?;
        Ok(self.folder.get_or_init(|| folder))
    }

    /// The path of the program that a drawer's saves belong to, and whether the drawer is its own.
    fn owner(&self) -> Option<(String, bool)> {
        let volume = self.files.original();
        let programs = volume.list("").take(MOST_ENTRIES).filter(is_program);
        let programs: Vec<String> = programs.map(|file| file.name).collect();
        if let Some(namesake) = programs.iter().find(|name| is_named_after(&self.files.title, name))
        {
            return Some((namesake.clone(), true));
        }
        let started = executable_of(&volume, choose(self.files, &volume, CPU).ok()?, CPU);
        let is_alone = programs.iter().all(|other| program_key(other) == program_key(&started));
        Some((started, is_alone && !programs.is_empty()))
    }
}

/// Whether a drawer's name is a program's, perhaps with a version.
fn is_named_after(drawer: &str, program: &str) -> bool {
    let is_version =
        |rest: &str| rest.trim_start_matches('V').chars().all(|sign| sign.is_ascii_digit());
    let program = letters_and_digits(split_build(program).0);
    !program.is_empty() && letters_and_digits(drawer).strip_prefix(&program).is_some_and(is_version)
}
