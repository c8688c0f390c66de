//! Where the window keeps a title's states: in one folder, whatever ROM each was made with.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use lorraine_media::checksums::Identity;
use xxhash_rust::xxh3::xxh3_64;

use super::file::StateFile;
use super::recipe::Recipe;
use crate::error::Error;
use crate::file_names::portable_name;
use crate::file_reference::FileReference;
use crate::host::Host;
use crate::notice::Notice;
use crate::saves::{Original, SaveFolder};

/// A program's states follow it as its saves do.
pub struct ProgramStates {
    /// What it came in, and the way to it there.
    original: Original,
    address: String,
    folder: OnceLock<SaveFolder>,
}

impl ProgramStates {
    pub fn new(original: Original, address: String) -> Self {
        Self { original, address, folder: OnceLock::new() }
    }

    fn folder(&self, host: &Host) -> Result<&SaveFolder, Error> {
        if let Some(folder) = self.folder.get() {
            return Ok(folder);
        }
        let folder = self.original.states(host, &self.address)?;
        Ok(self.folder.get_or_init(|| folder))
    }
}

/// What a run's states go by.
pub enum SlotOwner<'a> {
    Program(&'a ProgramStates),
    /// The hash of the first disk.
    Disk(u128),
    Rom(Identity),
}

/// The folder of a run's states.
pub struct Slots<'a> {
    pub(crate) host: &'a Host,
    pub(crate) recipe: &'a Recipe,
    pub(crate) owner: SlotOwner<'a>,
}

impl Slots<'_> {
    /// It may not exist yet.
    pub fn folder(&self) -> Result<PathBuf, Error> {
        let content = match self.owner {
            SlotOwner::Program(states) => return Ok(states.folder(self.host)?.folder.clone()),
            SlotOwner::Disk(_) => self.content(),
            SlotOwner::Rom(identity) => identity.to_string(),
        };
        let name = format!("{}-{:016x}", self.portable_title(), xxh3_64(content.as_bytes()));
        Ok(self.host.folder("states")?.join(name))
    }

    /// Has a program's folder say whose it is. Call it before a state is written there.
    pub fn claim(&self) -> Result<(), Error> {
        let SlotOwner::Program(states) = self.owner else { return Ok(()) };
        states.folder(self.host)?.write_note(self.host)
    }

    fn portable_title(&self) -> String {
        portable_name(self.recipe.title.replace('.', "_").as_ref())
    }

    /// The names of folders have a hash of this text, so its spelling is a stored format.
    fn content(&self) -> String {
        match self.owner {
            SlotOwner::Program(states) => states.address.clone(),
            SlotOwner::Disk(hash) => format!("Some({hash:x})"),
            SlotOwner::Rom(_) => "None".into(),
        }
    }

    /// Moves its states out of the folders of Lorraine 0.1, which has one for each ROM. Where two
    /// have the same slot, the newer keeps it, and the other takes the first number that is free.
    pub fn gather_old_states(&self) -> Result<(), Error> {
        let (host, prefix) = (self.host, self.portable_title() + "-");
        let is_old = |folder: &PathBuf| {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            name.strip_prefix(&prefix).is_some_and(|hash| hash.len() == 8)
        };
        let folders = host.paths_in(&host.folder("states")?).into_iter().filter(is_old);
        let mut states: Vec<PathBuf> =
            folders.flat_map(|folder| host.paths_in(&folder)).filter(|it| self.owns(it)).collect();
        states.sort_by_key(|state| Reverse(host.modified(state)));

        let folder = self.folder()?;
        if host.exists(&folder) || !states.is_empty() {
            self.claim()?;
        }
        let free = |name: OsString| Some(folder.join(name)).filter(|path| !host.exists(path));
        let mut displaced = Vec::new();
        for state in states {
            match state.file_name().and_then(|name| free(name.into())) {
                Some(place) => self.move_state(&state, &place)?,
                None => displaced.push(state),
            }
        }
        let places = (1..).filter_map(|number: u32| free(format!("{number}.state").into()));
        for (state, place) in displaced.into_iter().zip(places) {
            self.move_state(&state, &place)?;
            host.tell(Notice::StateMoved(place));
        }
        Ok(())
    }

    /// Whether a state in an old folder is this title's. Programs of one name shared their folder.
    fn owns(&self, state: &Path) -> bool {
        let cover = StateFile::read(self.host, state).and_then(|file| file.cover());
        let Ok(cover) = cover else { return false };
        let hash = xxh3_64(self.content().as_bytes()) ^ xxh3_64(cover.recipe.rom_name().as_bytes());
        let files =
            [&cover.recipe, self.recipe].map(|it| it.program_files().map(FileReference::path));
        state.with_file_name("").ends_with(format!("{}-{:08x}", self.portable_title(), hash as u32))
            && (files[0] == files[1] || files[0].is_some_and(|path| !self.host.exists(path)))
    }

    /// Moves a state, and removes its old folder if that is then empty.
    fn move_state(&self, from: &Path, to: &Path) -> Result<(), Error> {
        let host = self.host;
        let moved =
            host.create_folders(&to.with_file_name("")).and_then(|()| host.rename(from, to));
        let _ = host.remove_folder(&from.with_file_name(""));
        moved.map_err(|error| Error::writing(to, &error))
    }
}
