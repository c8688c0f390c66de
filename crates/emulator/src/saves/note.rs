//! The note in a folder of saves or states, which says whose they are.
//!
//! Its first line is the original's path, and the rest is JSON. Lorraine 0.1 wrote only the path,
//! and for a drawer a second line with a hash of the names in it.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;
use std::time::UNIX_EPOCH;

use lorraine_amigaos::volume::{Object, Volume};
use lorraine_media::checksums::sha256;
use lorraine_media::tree::{self, fold};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::file_names::location;
use crate::host::Host;
use crate::programs::{is_program, split_build};

/// Its name, by which the Amiga does not see it.
pub const NOTE: &str = "original.lorraine";
/// Its name beside the copy of a disk, where it has only the path.
pub const ORIGINAL: &str = "original.txt";
/// How much of a hash goes into a note and into the name of a folder.
pub const HASH_DIGITS: usize = 16;

/// How many of an original's files and drawers are looked at, and how many bytes of each.
const MOST_SAMPLES: usize = 200;
const PROGRAM_SAMPLE: u64 = 4 << 20;
const DATA_SAMPLE: u64 = 64 << 10;

/// Hashes of files, by their paths.
type Samples = BTreeMap<String, String>;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    #[serde(skip)]
    pub place: String,
    /// Whether Lorraine 0.1 wrote it.
    #[serde(skip)]
    pub is_old: bool,
    /// A hash of the names in a drawer, which is all that such a note knows of it.
    #[serde(skip)]
    names: Option<String>,
    /// The hash of an original that is a file.
    pub sha256: Option<String>,
    /// The program whose folder it is, unless it is for all.
    pub program: Option<String>,
    /// What tells the drawer, and the program's file, after a move within one disk.
    drawer_id: Option<String>,
    program_id: Option<String>,
    /// What tells them after any other move.
    programs: Samples,
    data: Samples,
    /// The programs that have had their copy of a folder that is for all.
    pub copied_for: Vec<String>,
}

/// Why a folder is an original's, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    SameDrawer,
    SamePlace,
    Moved,
}

impl Note {
    /// For an image or an archive with a hash.
    pub fn of_file(host: &Host, file: &Path, sha256: &str) -> Self {
        Self {
            place: location(host, file),
            sha256: Some(sha256[..HASH_DIGITS].into()),
            ..Self::default()
        }
    }

    /// For a drawer, and perhaps one program in it.
    pub fn of_drawer(host: &Host, drawer: &Path, program: Option<&str>) -> Self {
        let entries = host.list(drawer).into_iter().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.name).collect();
        names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
        names.sort();
        Self {
            place: location(host, drawer),
            names: Some(sha256(names.iter().flat_map(|name| [name.as_encoded_bytes(), b"/"]))),
            drawer_id: file_id(host, drawer),
            program_id: program.and_then(|program| file_id(host, &drawer.join(program))),
            ..Self::default()
        }
    }

    /// Adds hashes of the files nearest the top. Given a program, it leaves the others out.
    pub fn sampling(mut self, volume: &Volume, program: Option<&str>) -> Self {
        let (mut drawers, mut budget) = (VecDeque::from([String::new()]), 0..MOST_SAMPLES);
        while let Some(drawer) = drawers.pop_front() {
            let entries = volume.list(&drawer).filter(|entry| !entry.name.starts_with('.'));
            for (entry, _) in entries.zip(&mut budget) {
                let path = tree::join(&drawer, &entry.name);
                if entry.is_drawer() {
                    drawers.push_back(path);
                } else if !is_program(&entry) {
                    self.data.insert(path, sample(&entry, DATA_SAMPLE));
                } else if program.is_none_or(|own| program_key(own) == program_key(&path)) {
                    self.programs.insert(path, sample(&entry, PROGRAM_SAMPLE));
                }
            }
        }
        let own = program.and_then(|path| Some((path.into(), volume.find(path)?)));
        self.programs.extend(own.map(|(path, file)| (path, sample(&file, PROGRAM_SAMPLE))));
        self
    }

    pub fn read(host: &Host, folder: &Path) -> Option<Self> {
        let text =
            [NOTE, ORIGINAL].iter().find_map(|it| host.read_to_string(&folder.join(it)).ok())?;
        let (place, rest) = text.split_once('\n').unwrap_or((&text, ""));
        let old = || {
            let names = rest.lines().next().map(String::from);
            let hash = folder.to_string_lossy().rsplit('-').next().map(String::from);
            Self {
                is_old: true,
                sha256: hash.filter(|_| names.is_none()),
                names,
                ..Self::default()
            }
        };
        Some(Self { place: place.into(), ..serde_json::from_str(rest).unwrap_or_else(|_| old()) })
    }

    pub fn text(&self) -> String {
        format!("{}\n{}\n", self.place, serde_json::to_string_pretty(self).unwrap_or_default())
    }

    /// The same owner, at the place of another note.
    pub fn moved_to(self, other: &Self) -> Self {
        Self { place: other.place.clone(), drawer_id: other.drawer_id.clone(), ..self }
    }

    /// The claim of this note's original to the folder that has another.
    pub fn claim_to(&self, host: &Host, stored: &Self) -> Option<Claim> {
        let is_here = stored.place == self.place;
        let is_for_program =
            self.program.is_none() || stored.program.is_none() || self.program == stored.program;
        if self.sha256.is_some() || stored.sha256.is_some() {
            let is_repacked = self.sha256.is_some()
                && stored.sha256.is_some()
                && self.has_files_of(stored)
                && self.has_most_of(&stored.data);
            let is_it = is_for_program && (self.sha256 == stored.sha256 || is_repacked);
            let claim = if is_here { Claim::SamePlace } else { Claim::Moved };
            return (is_it && (is_here || !host.exists(stored.place.as_ref()))).then_some(claim);
        }
        let is_same_drawer = self.drawer_id.is_some() && self.drawer_id == stored.drawer_id;
        let is_same_file = self.program_id.is_some() && self.program_id == stored.program_id;
        if is_for_program && is_same_drawer {
            Some(Claim::SameDrawer)
        } else if is_for_program && is_here {
            (self.has_files_of(stored) || !stored.is_renamed(host)).then_some(Claim::SamePlace)
        } else if !stored.is_gone(host) {
            None
        } else if stored.is_old {
            (self.names == stored.names).then_some(Claim::Moved)
        } else {
            let is_copied =
                || !is_same_drawer && self.has_files_of(stored) && !stored.is_renamed(host);
            (is_same_file || is_copied()).then_some(Claim::Moved)
        }
    }

    /// Whether it has a program of another note, and no file that differs from its namesake there.
    fn has_files_of(&self, stored: &Self) -> bool {
        let agree = |own: &Samples, other: &Samples| {
            own.iter().all(|(path, hash)| other.get(path).is_none_or(|other| other == hash))
        };
        let has_program = match stored.programs.is_empty() {
            true => !stored.data.is_empty() && self.has_most_of(&stored.data),
            false => self.programs.values().any(|own| stored.programs.values().any(|it| it == own)),
        };
        has_program && agree(&self.programs, &stored.programs) && agree(&self.data, &stored.data)
    }

    fn has_most_of(&self, data: &Samples) -> bool {
        2 * data.keys().filter(|path| self.data.contains_key(*path)).count() >= data.len()
    }

    /// Whether the drawer, or the program in it, is no longer at its place.
    fn is_gone(&self, host: &Host) -> bool {
        let drawer = Path::new(&self.place);
        !host.exists(drawer)
            || self.program.is_some()
                && !self.programs.keys().any(|it| host.exists(&drawer.join(it)))
    }

    /// Whether the drawer is still beside its place under another name, and so is no other.
    fn is_renamed(&self, host: &Host) -> bool {
        let place = Path::new(&self.place);
        let beside = host.paths_in(&place.with_file_name("")).into_iter();
        let mut others = beside.filter(|path| path != place);
        self.drawer_id.is_some() && others.any(|path| file_id(host, &path) == self.drawer_id)
    }
}

/// What all builds of a program have in common.
pub fn program_key(path: &str) -> String {
    fold(split_build(path).0)
}

fn sample(file: &Object, length: u64) -> String {
    let start = file.blob().ok().and_then(|blob| blob.head(length as usize).ok());
    format!("{:016x}", xxh3_64_with_seed(&start.unwrap_or_default(), file.size))
}

/// When a file was made, with its inode where it has one. A move keeps both, and a copy neither.
fn file_id(host: &Host, path: &Path) -> Option<String> {
    let file = host.metadata(path).ok()?;
    let made_at = file.created?.duration_since(UNIX_EPOCH).ok()?.as_nanos();
    Some(format!("{made_at}-{}", file.inode))
}
