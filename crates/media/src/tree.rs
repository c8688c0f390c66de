//! Amiga files by name: what an archive or a disk holds.
//!
//! A name is a string of Latin-1 characters, and look-up ignores case. A path is names joined by
//! `/`, and the root is the empty path. There is no `..`, so no path leads out of a tree.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::Blob;
pub use super::limits::DEEPEST;

/// The longest name that fits a `FileInfoBlock`, with its length before it and a zero after.
pub const LONGEST_NAME: usize = 106;
/// The longest comment that does.
pub const LONGEST_COMMENT: usize = 79;

/// A time on the Amiga's calendar, in fiftieths of a second since the start of 1978.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Date(u64);

impl Date {
    const EPOCH: f64 = 252_460_800.0;
    const SECOND: u64 = 50;
    const MINUTE: u64 = 60 * Self::SECOND;
    const DAY: u64 = 24 * 60 * Self::MINUTE;
    /// `timer.device` counts seconds in 32 bits.
    const LAST: u64 = u32::MAX as u64 * Self::SECOND;

    /// From seconds since 1970.
    pub fn from_unix(seconds: f64) -> Self {
        Self((((seconds - Self::EPOCH) * Self::SECOND as f64).round() as u64).min(Self::LAST))
    }

    /// In seconds since 1970.
    pub fn unix(self) -> f64 {
        self.0 as f64 / Self::SECOND as f64 + Self::EPOCH
    }

    /// In whole seconds since 1978.
    pub fn seconds(self) -> u32 {
        (self.0 / Self::SECOND) as u32
    }

    /// From the days, minutes and ticks of a `DateStamp`.
    pub fn from_stamp(stamp: [u32; 3]) -> Self {
        let [days, minutes, ticks] = stamp.map(u64::from);
        Self((days * Self::DAY + minutes * Self::MINUTE + ticks).min(Self::LAST))
    }

    /// As a `DateStamp`.
    pub fn stamp(self) -> [u32; 3] {
        [self.0 / Self::DAY, self.0 % Self::DAY / Self::MINUTE, self.0 % Self::MINUTE]
            .map(|part| part as u32)
    }

    /// From a calendar date and time.
    pub fn from_calendar(time: chrono::NaiveDateTime) -> Self {
        Self::from_unix(time.and_utc().timestamp_millis() as f64 / 1000.0)
    }

    /// As a calendar date and time.
    pub fn calendar(self) -> chrono::NaiveDateTime {
        let millis = (self.unix() * 1000.0).round() as i64;
        chrono::DateTime::from_timestamp_millis(millis).unwrap_or_default().naive_utc()
    }
}

/// What AmigaDOS knows of a file or a drawer, beyond its name and content.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attributes {
    /// `HSPARWED`, of which the last four forbid when they are set.
    pub protection: u32,
    /// When it was last changed.
    pub date: Date,
    /// Its file note.
    pub comment: String,
}

/// A drawer or a file, with all that is in it.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// Its name, as it is spelt.
    pub name: String,
    /// Its protection, date and comment.
    pub attributes: Attributes,
    /// Its bytes, if it is a file.
    pub data: Option<Blob>,
    /// What is in it, by [`fold`]ed name.
    pub entries: BTreeMap<String, Box<Tree>>,
}

impl Tree {
    /// Adds a file, or without data a drawer, and the drawers that lead to it. Gives how many of
    /// those are new.
    pub fn add(&mut self, path: &str, attributes: Attributes, data: Option<Blob>) -> usize {
        let (mut node, mut new) = (self, 0);
        let mut names = names(path).filter(|name| !matches!(*name, "." | "..")).peekable();
        if names.peek().is_none() {
            return 0;
        }
        for name in names.take(DEEPEST).map(amiga_name) {
            node.data = None;
            let attributes = Attributes { date: attributes.date, ..Attributes::default() };
            node = node.entries.entry(fold(&name)).or_insert_with(|| {
                new += 1;
                Self { name, attributes, ..Self::default() }.into()
            });
        }
        if node.entries.is_empty() {
            node.data = data;
        }
        node.attributes = attributes;
        new
    }

    /// Adds a file with no attributes to speak of.
    pub fn add_file(&mut self, path: &str, data: &[u8]) {
        self.add(path, Attributes::default(), Some(data.into()));
    }

    /// What is at a path.
    pub fn find(&self, path: &str) -> Option<&Self> {
        names(path).try_fold(self, |node, name| node.entries.get(&fold(name)).map(Box::as_ref))
    }

    /// Shows `visit` every file and drawer in it, at any depth, with the path of its drawer.
    pub fn walk<'a>(&'a self, drawer: &str, visit: &mut impl FnMut(&str, &'a Self)) {
        for entry in self.entries.values() {
            visit(drawer, entry);
            if !entry.entries.is_empty() {
                entry.walk(&join(drawer, &entry.name), visit);
            }
        }
    }

    /// Every file's path and bytes.
    pub fn files(&self) -> Vec<(String, &Blob)> {
        let mut files = Vec::new();
        self.walk("", &mut |drawer, entry| {
            files.extend(entry.data.as_ref().map(|data| (join(drawer, &entry.name), data)));
        });
        files
    }
}

/// A name or a path in the one case in which they are compared.
pub fn fold(text: &str) -> String {
    let upper = |c: char| match c {
        'a'..='z' | 'à'..='ö' | 'ø'..='þ' => char::from(c as u8 - 0x20),
        _ => c,
    };
    text.chars().map(upper).collect()
}

/// The names in a path.
pub fn names(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|name| !name.is_empty())
}

/// The path of something in a drawer.
pub fn join(drawer: &str, name: &str) -> String {
    if drawer.is_empty() || name.is_empty() {
        [drawer, name].concat()
    } else {
        [drawer, name].join("/")
    }
}

/// A path's drawer, and its last name.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// Any text as a name that AmigaDOS can hold, and that a terminal will not obey. A long one
/// loses its middle, since names differ at their ends: `(Disk 2 of 3).adf`.
pub fn amiga_name(text: &str) -> String {
    let allowed =
        |c: char| if c > 'ÿ' || c.is_control() || c == ':' || c == '/' { '_' } else { c };
    let text = &if text.is_ascii() { text.into() } else { compose(text) };
    let excess = text.chars().count().saturating_sub(LONGEST_NAME);
    let middle = LONGEST_NAME / 2..LONGEST_NAME / 2 + excess;
    text.chars()
        .enumerate()
        .filter(|(at, _)| !middle.contains(at))
        .map(|(_, c)| allowed(c))
        .collect()
}

/// Joins letters and their accents, which macOS keeps apart.
pub fn compose(text: &str) -> String {
    text.nfc().collect()
}

/// Latin-1 bytes as text.
pub fn from_latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// The bytes before the first NUL, or all of them.
pub fn until_nul(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or_default()
}

/// Text as Latin-1 bytes, with `?` for what that lacks.
pub fn to_latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect()
}

/// Text that may be in either UTF-8 or Latin-1.
pub fn from_utf8_or_latin1(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| from_latin1(bytes), str::to_owned)
}

/// Text from the Amiga or from a file, with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    super::printable(text.chars())
}
