//! What each file has been found to hold, so that only those that change are read again.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use lorraine_emulator::{Error, ErrorKind, catalogue};
use lorraine_media::tree::printable;
use lorraine_media::{Format, hunk};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::entry::{Entry, own_file};
use super::pictures;
use crate::host::this_computer;

/// A file with one of these is meant to be run, even if it does not look like it.
const ENDINGS: [&str; 11] =
    ["adf", "adz", "dms", "ipf", "lha", "lzh", "lzx", "zip", "7z", "hdf", "rp9"];
/// Hunk files that are no programs.
const SYSTEM_ENDINGS: [&str; 4] = ["library", "device", "font", "slave"];

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sort {
    Program,
    /// A disk, an archive or an image.
    Container,
    Other,
}

/// All goes by a *key*: a hash of a file's path, size and time.
#[derive(Default, Serialize, Deserialize)]
pub struct Index {
    /// Another version may find other titles.
    version: String,
    sorts: HashMap<u64, Sort>,
    titles: HashMap<u64, Vec<Entry>>,
    #[serde(skip)]
    has_changed: bool,
}

impl Index {
    pub fn read() -> Self {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        let bytes = own_file("index.json").ok().and_then(|file| fs::read(file).ok());
        let index = bytes.and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok());
        index
            .filter(|index| index.version == version)
            .unwrap_or(Self { version, ..Self::default() })
    }

    pub fn write(&mut self) {
        if std::mem::take(&mut self.has_changed) {
            let bytes = serde_json::to_vec(self).unwrap_or_default();
            let written =
                own_file("index.json").and_then(|it| this_computer().replace_file(&it, &bytes));
            written.unwrap_or_else(|error| log::debug!("{error}"));
        }
    }

    /// Forgets the files that are no longer there.
    pub fn retain(&mut self, is_there: impl Fn(u64) -> bool) {
        let count = self.sorts.len() + self.titles.len();
        self.sorts.retain(|key, _| is_there(*key));
        self.titles.retain(|key, _| is_there(*key));
        self.has_changed |= count != self.sorts.len() + self.titles.len();
    }

    pub fn sort(&mut self, key: u64, file: &Path) -> Sort {
        *self.sorts.entry(key).or_insert_with(|| {
            self.has_changed = true;
            sort_of(file)
        })
    }

    pub fn knows(&self, key: u64) -> bool {
        self.titles.contains_key(&key)
    }

    /// The titles of a file or a drawer, which is read unless it is known.
    pub fn titles(&mut self, key: u64, file: &Path) -> Vec<Entry> {
        let mut entries = match self.titles.get(&key) {
            Some(entries) => entries.clone(),
            None => {
                let found = read(key, file);
                // A file that may not be read now is tried again the next time.
                let may_pass =
                    found.as_ref().is_err_and(|it| matches!(it.kind(), ErrorKind::Reading(_)));
                let entries = found.unwrap_or_else(|error| vec![damaged(key, file, &error)]);
                self.titles.extend((!may_pass).then(|| (key, entries.clone())));
                self.has_changed = true;
                entries
            }
        };
        entries.iter_mut().for_each(|entry| entry.file = file.into());
        entries
    }
}

fn sort_of(file: &Path) -> Sort {
    let ends_in = |endings: &[&str]| {
        file.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
    };
    let blob = this_computer().open_blob(file).ok();
    let is_program = || {
        let head = blob.as_ref().and_then(|blob| blob.head(4096).ok());
        !ends_in(&SYSTEM_ENDINGS) && head.is_some_and(|head| !hunk::is_inert(&head))
    };
    let is_packed_container = || {
        blob.as_ref().and_then(|it| Format::inside_gzip(it).ok()).is_some_and(Format::is_container)
    };
    match blob.as_ref().and_then(|blob| Format::of(blob).ok()) {
        Some(Format::Executable) if is_program() => Sort::Program,
        Some(format) if format.is_container() => Sort::Container,
        Some(Format::Gzip) if is_packed_container() => Sort::Container,
        _ if ends_in(&ENDINGS) => Sort::Container,
        _ => Sort::Other,
    }
}

fn read(key: u64, file: &Path) -> Result<Vec<Entry>, Error> {
    log::debug!("the library reads {}", file.display());
    let entry = |title: catalogue::Title| {
        let key = key ^ xxh3_64(title.program.as_deref().unwrap_or_default().as_bytes());
        title.icon.as_ref().inspect(|icon| pictures::keep_icon(key, icon));
        let catalogue::Title { program, name, description, .. } = title;
        Entry { key, program, name, description, ..Entry::default() }
    };
    Ok(catalogue::titles_in(&this_computer(), file)?.into_iter().map(entry).collect())
}

fn damaged(key: u64, file: &Path, error: &Error) -> Entry {
    let name = printable(&file.file_name().unwrap_or_default().to_string_lossy());
    let cause = error.cause();
    let description = cause.strip_prefix(&format!("{}: ", file.display())).unwrap_or(cause).into();
    Entry { key, name, description, is_damaged: true, ..Entry::default() }
}
