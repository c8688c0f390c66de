//! Finding the folder that has an original's saves or states, wherever the original is now.

use std::fs;
use std::path::{Path, PathBuf};

use super::note::{NOTE, Note, program_key};
use super::{HASH_DIGITS, portable_name};
use crate::hostfs::{Dating, Folder, Layer, Volume};
use crate::launch::{Error, files, home};
use crate::media::checksums::sha256;

/// The files of a drawer, an archive or an image, as the user gave them.
#[derive(Clone)]
pub struct Original {
    /// The drawer, or the file.
    pub path: PathBuf,
    /// The file's hash.
    pub sha256: Option<String>,
    /// The files, if they tell it again: in a drawer or an archive they do.
    pub files: Option<Layer>,
}

impl Original {
    fn note(&self, program: Option<&str>) -> Note {
        let note = match &self.sha256 {
            Some(hash) => Note::of_file(&self.path, hash),
            None => Note::of_drawer(&self.path, program),
        };
        let Some(files) = self.files.clone() else { return note };
        let volume = Volume::new(Folder::default(), vec![files]);
        note.sampling(&volume, program.filter(|_| self.sha256.is_none()))
    }

    /// The folder of saves for all of it, or for one program, which may have it to itself.
    pub fn saves(&self, owner: Option<(String, bool)>) -> Result<Home, Error> {
        let (program, is_sole) = owner.map_or((None, true), |(path, is)| (Some(path), is));
        let mut note = self.note(program.as_deref());
        note.program = program.as_deref().map(program_key);
        let name = program.as_deref().filter(|_| !is_sole).map_or(&*self.path, Path::new);
        Ok(Home::find(&home::saves()?, name, note, is_sole))
    }

    /// The folder for the states of the program at an address.
    pub fn states(&self, address: &str) -> Result<Home, Error> {
        let mut note = self.note(Some(address));
        note.program = Some(address.into());
        Ok(Home::find(&home::folder("states")?, address.as_ref(), note, false))
    }
}

/// A folder of saves or states. It may not exist yet.
#[derive(Clone)]
pub struct Home {
    pub folder: PathBuf,
    /// How its saves are told to be older than the original's files.
    pub dating: Dating,
    note: Note,
    /// A folder that all programs of the drawer have written to, which this one starts as a copy of.
    shared: Option<(PathBuf, Note)>,
}

impl Home {
    /// The folder that a note's original has the best claim to, or else a new one with a name.
    pub(super) fn find(root: &Path, name: &Path, note: Note, is_sole: bool) -> Self {
        let own = free_folder(root, name, &note, is_sole);
        let home = |folder, note| Self { folder, note, dating: Dating::Arrival, shared: None };
        let Some((folder, stored)) = best_claim(root, &own, &note) else { return home(own, note) };
        let dating = match (stored.is_old, stored.place == note.place) {
            (false, _) => Dating::Arrival,
            (true, true) => Dating::Writing,
            (true, false) => Dating::Unknown,
        };
        match (&note.program, &stored.program) {
            (Some(_), None) if !is_sole => {
                let shared = Some((folder, stored.moved_to(&note)));
                Self { shared, dating: Dating::Unknown, ..home(own, note) }
            }
            (None, Some(_)) => home(folder, stored.moved_to(&note)),
            _ => {
                let mut note = note;
                note.copied_for = stored.copied_for;
                Self { dating, ..home(folder, note) }
            }
        }
    }

    /// Where the saves are until the folder has been [opened](Self::open).
    pub fn present_folder(&self) -> &Path {
        let shared = self.shared.as_ref().filter(|_| !self.folder.exists());
        shared.map_or(&self.folder, |(folder, _)| folder)
    }

    /// The path and the text of its note.
    pub fn note(&self) -> (PathBuf, String) {
        (self.folder.join(NOTE), self.note.text())
    }

    /// Gets it ready for a run. If it has nothing in it yet, it is not made.
    pub fn open(&self) -> Result<(), Error> {
        if let Some((shared, mut note)) = self.shared.clone().filter(|_| !self.folder.exists()) {
            files::replace_folder(&self.folder, |copy| {
                files::copy_folder(&shared, copy)?;
                fs::write(copy.join(NOTE), self.note.text())
            })?;
            note.copied_for.extend(self.note.program.clone());
            files::replace(&shared.join(NOTE), note.text().as_bytes())?;
        }
        // The original may have moved or changed. The saves can do without the note of that.
        let _ = self.folder.is_dir().then(|| self.write_note());
        Ok(())
    }

    /// Makes the folder, with its note.
    pub fn write_note(&self) -> Result<(), Error> {
        let (path, text) = self.note();
        let is_written = fs::read_to_string(&path).is_ok_and(|old| old == text);
        if is_written { Ok(()) } else { files::replace(&path, text.as_bytes()) }
    }
}

/// The folder that is named for an original. A drawer's is passed over if another has it.
fn free_folder(root: &Path, name: &Path, note: &Note, is_sole: bool) -> PathBuf {
    let program = note.program.as_deref().filter(|_| !is_sole).unwrap_or_default();
    let named = |hash: &str| root.join(format!("{}-{}", portable_name(name), &hash[..HASH_DIGITS]));
    let mut hash = match &note.sha256 {
        Some(hash) if is_sole => return named(hash),
        Some(hash) => return named(&sha256([hash.as_bytes(), program.as_bytes()])),
        None => sha256([note.place.as_bytes(), program.as_bytes()]),
    };
    while Note::read(&named(&hash)).is_some() {
        hash = sha256([hash.as_bytes()]);
    }
    named(&hash)
}

/// The folder with a note that an original has the best claim to.
fn best_claim(root: &Path, own: &Path, note: &Note) -> Option<(PathBuf, Note)> {
    if own.exists() {
        return Some((own.into(), Note::read(own)?));
    }
    let folders = fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path());
    let claims = folders.filter_map(|folder| {
        let stored = Note::read(&folder)?;
        let has_had_its_copy =
            note.program.as_ref().is_some_and(|it| stored.copied_for.contains(it));
        let claim = note.claim_to(&stored).filter(|_| !has_had_its_copy)?;
        let made_at = folder.metadata().and_then(|folder| folder.created()).ok();
        Some(((stored.program.is_some() != note.program.is_some(), claim, made_at, folder), stored))
    });
    claims.min_by(|a, b| a.0.cmp(&b.0)).map(|((.., folder), stored)| (folder, stored))
}
