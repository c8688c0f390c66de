//! Where the window keeps a title's states: in one folder, whatever ROM each was made with.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::{Source, StateFile};
use crate::launch::saves::{self, Home};
use crate::launch::session::Program;
use crate::launch::{Error, Run, home};
use crate::notices;

impl Run {
    /// The folder of its states, which may not exist yet.
    pub fn states_folder(&self) -> Result<PathBuf, Error> {
        if let Some(home) = self.program_states()? {
            return Ok(home.folder.clone());
        }
        let is_rom_alone = self.drives.first_original().is_none();
        let content = if is_rom_alone { self.rom.to_string() } else { self.content() };
        let name = format!("{}-{:016x}", self.portable_title(), xxh3_64(content.as_bytes()));
        Ok(home::folder("states")?.join(name))
    }

    /// Has a program's folder of states say whose it is. Call it before one is written there.
    pub fn claim_states_folder(&self) -> Result<(), Error> {
        self.program_states()?.map_or(Ok(()), Home::write_note)
    }

    /// A program's states follow it as its saves do. A disk's go by its content.
    fn program_states(&self) -> Result<Option<&Home>, Error> {
        let Some(program) = self.program() else { return Ok(None) };
        if program.states.get().is_none() {
            let _ = program.states.set(program.original.states(&program.job.address)?);
        }
        Ok(program.states.get())
    }

    fn program(&self) -> Option<&Program> {
        self.session.as_ref()?.program.as_ref()
    }

    fn portable_title(&self) -> String {
        saves::portable_name(self.title().replace('.', "_").as_ref())
    }

    fn content(&self) -> String {
        match self.program() {
            Some(program) => program.job.address.clone(),
            None => format!("{:x?}", self.drives.first_original()),
        }
    }

    /// Moves its states out of the folders of Lorraine 0.1, which has one for each ROM. Where two
    /// have the same slot, the newer keeps it, and the other takes the first number that is free.
    pub fn gather_old_states(&self) -> Result<(), Error> {
        let prefix = self.portable_title() + "-";
        let is_old = |folder: &PathBuf| {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            name.strip_prefix(&prefix).is_some_and(|hash| hash.len() == 8)
        };
        let folders = paths_in(&home::folder("states")?).filter(is_old);
        let mut states: Vec<PathBuf> =
            folders.flat_map(|folder| paths_in(&folder)).filter(|it| self.owns(it)).collect();
        states.sort_by_key(|state| Reverse(state.metadata().and_then(|it| it.modified()).ok()));

        let folder = self.states_folder()?;
        if folder.exists() || !states.is_empty() {
            self.claim_states_folder()?;
        }
        let free = |name: OsString| Some(folder.join(name)).filter(|path| !path.exists());
        let mut displaced = Vec::new();
        for state in states {
            match state.file_name().and_then(|name| free(name.into())) {
                Some(place) => move_state(&state, &place)?,
                None => displaced.push(state),
            }
        }
        let places = (1..).filter_map(|number: u32| free(format!("{number}.state").into()));
        for (state, place) in displaced.into_iter().zip(places) {
            move_state(&state, &place)?;
            notices::note!("a state that was made with another ROM is now {}", place.display());
        }
        Ok(())
    }

    /// Whether a state in an old folder is this title's. Programs of one name shared their folder.
    fn owns(&self, state: &Path) -> bool {
        let Ok(cover) = StateFile::read(state).and_then(|file| file.cover()) else { return false };
        let hash = xxh3_64(self.content().as_bytes()) ^ xxh3_64(cover.recipe.rom_name().as_bytes());
        let files = [&cover.recipe, &self.recipe].map(|it| it.program_files().map(Source::path));
        state.with_file_name("").ends_with(format!("{}-{:08x}", self.portable_title(), hash as u32))
            && (files[0] == files[1] || files[0].is_some_and(|path| !path.exists()))
    }
}

fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Moves a state, and removes its old folder if that is then empty.
fn move_state(from: &Path, to: &Path) -> Result<(), Error> {
    let moved = fs::create_dir_all(to.with_file_name("")).and_then(|()| fs::rename(from, to));
    let _ = fs::remove_dir(from.with_file_name(""));
    moved.map_err(|error| Error::writing(to, &error))
}
