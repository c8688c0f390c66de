//! Finding the folder that has an original's saves or states, wherever the original is now.

use std::path::{Path, PathBuf};

use lorraine_amigaos::volume::{Dating, Layer, Volume};
use lorraine_media::checksums::sha256;

use super::note::{HASH_DIGITS, NOTE, Note, program_key};
use crate::error::Error;
use crate::file_names::portable_name;
use crate::host::Host;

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
    fn note(&self, host: &Host, program: Option<&str>) -> Note {
        let note = match &self.sha256 {
            Some(hash) => Note::of_file(host, &self.path, hash),
            None => Note::of_drawer(host, &self.path, program),
        };
        let Some(files) = self.files.clone() else { return note };
        let volume = Volume::scratch(vec![files]);
        note.sampling(&volume, program.filter(|_| self.sha256.is_none()))
    }

    /// The folder of saves for all of it, or for one program, which may have it to itself.
    pub fn saves(&self, host: &Host, owner: Option<(String, bool)>) -> Result<SaveFolder, Error> {
        let (program, is_sole) = owner.map_or((None, true), |(path, is)| (Some(path), is));
        let mut note = self.note(host, program.as_deref());
        note.program = program.as_deref().map(program_key);
        let name = program.as_deref().filter(|_| !is_sole).map_or(&*self.path, Path::new);
        Ok(SaveFolder::find(host, &host.folder("saves")?, name, note, is_sole))
    }

    /// The folder for the states of the program at an address.
    pub fn states(&self, host: &Host, address: &str) -> Result<SaveFolder, Error> {
        let mut note = self.note(host, Some(address));
        note.program = Some(address.into());
        Ok(SaveFolder::find(host, &host.folder("states")?, address.as_ref(), note, false))
    }
}

/// A folder of saves or states. It may not exist yet.
#[derive(Clone)]
pub struct SaveFolder {
    pub folder: PathBuf,
    /// How its saves are told to be older than the original's files.
    pub dating: Dating,
    note: Note,
    /// A folder that all programs of the drawer have written to, which this one starts as a copy of.
    shared: Option<(PathBuf, Note)>,
}

impl SaveFolder {
    /// The folder that a note's original has the best claim to, or else a new one with a name.
    pub(super) fn find(host: &Host, root: &Path, name: &Path, note: Note, is_sole: bool) -> Self {
        let own = free_folder(host, root, name, &note, is_sole);
        let home = |folder, note| Self { folder, note, dating: Dating::Arrival, shared: None };
        let Some((folder, stored)) = best_claim(host, root, &own, &note) else {
            return home(own, note);
        };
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
    pub fn present_folder(&self, host: &Host) -> &Path {
        let shared = self.shared.as_ref().filter(|_| !host.exists(&self.folder));
        shared.map_or(&self.folder, |(folder, _)| folder)
    }

    /// The path and the text of its note.
    pub fn note(&self) -> (PathBuf, String) {
        (self.folder.join(NOTE), self.note.text())
    }

    /// Gets it ready for a run. If it has nothing in it yet, it is not made.
    pub fn open(&self, host: &Host) -> Result<(), Error> {
        if let Some((shared, mut note)) = self.shared.clone().filter(|_| !host.exists(&self.folder))
        {
            host.replace_folder(&self.folder, |copy| {
                host.copy_folder(&**host, &shared, copy)?;
                host.write(&copy.join(NOTE), self.note.text().as_bytes())
            })?;
            note.copied_for.extend(self.note.program.clone());
            host.replace_file(&shared.join(NOTE), note.text().as_bytes())?;
        }
        // The original may have moved or changed. The saves can do without the note of that.
        let _ = host.is_folder(&self.folder).then(|| self.write_note(host));
        Ok(())
    }

    /// Makes the folder, with its note.
    pub fn write_note(&self, host: &Host) -> Result<(), Error> {
        let (path, text) = self.note();
        let is_written = host.read_to_string(&path).is_ok_and(|old| old == text);
        if is_written { Ok(()) } else { host.replace_file(&path, text.as_bytes()) }
    }
}

/// The folder that is named for an original. A drawer's is passed over if another has it.
fn free_folder(host: &Host, root: &Path, name: &Path, note: &Note, is_sole: bool) -> PathBuf {
    let program = note.program.as_deref().filter(|_| !is_sole).unwrap_or_default();
    let named = |hash: &str| root.join(format!("{}-{}", portable_name(name), &hash[..HASH_DIGITS]));
    let mut hash = match &note.sha256 {
        Some(hash) if is_sole => return named(hash),
        Some(hash) => return named(&sha256([hash.as_bytes(), program.as_bytes()])),
        None => sha256([note.place.as_bytes(), program.as_bytes()]),
    };
    while Note::read(host, &named(&hash)).is_some() {
        hash = sha256([hash.as_bytes()]);
    }
    named(&hash)
}

/// The folder with a note that an original has the best claim to.
fn best_claim(host: &Host, root: &Path, own: &Path, note: &Note) -> Option<(PathBuf, Note)> {
    if host.exists(own) {
        return Some((own.into(), Note::read(host, own)?));
    }
    let claims = host.paths_in(root).into_iter().filter_map(|folder| {
        let stored = Note::read(host, &folder)?;
        let has_had_its_copy =
            note.program.as_ref().is_some_and(|it| stored.copied_for.contains(it));
        let claim = note.claim_to(host, &stored).filter(|_| !has_had_its_copy)?;
        let made_at = host.metadata(&folder).ok().and_then(|folder| folder.created);
        Some(((stored.program.is_some() != note.program.is_some(), claim, made_at, folder), stored))
    });
    claims.min_by(|a, b| a.0.cmp(&b.0)).map(|((.., folder), stored)| (folder, stored))
}
