//! A look through some files, at the first bytes of each, for whatever can be started.

use std::collections::{BTreeSet, VecDeque};

use lorraine_amigaos::volume::{Object, Volume};
use lorraine_media::icon::Icon;
use lorraine_media::tree::{self, fold};
use lorraine_media::{Format, Unsupported};

use super::executables::{icon_of, is_program};
use super::whdload;

/// How far it goes: so many drawers deep, and past so many entries.
const DEEPEST: usize = 5;
const MOST_ENTRIES: usize = 50_000;
/// Drawers of the system's own kinds of hunk file.
const SYSTEM_DRAWERS: [&str; 5] = ["LIBS", "DEVS", "FONTS", "L", "CLASSES"];
/// What begins as a floppy does and is smaller than this is a boot block in a file.
const SMALLEST_FLOPPY: u64 = 800 << 10;

/// The paths of what was found.
#[derive(Default)]
pub struct Survey {
    pub executables: Vec<String>,
    /// Those that WHDLoad runs.
    pub slaves: Vec<String>,
    /// Each with its default tool.
    pub projects: Vec<(String, String)>,
    /// Archives and images.
    pub containers: Vec<String>,
    /// The drawers that have a `libs`, a `fonts` or the like in them.
    pub system_drawers: BTreeSet<String>,
    /// The first file that Lorraine can only name.
    pub unsupported: Option<(String, Unsupported)>,
}

impl Survey {
    pub fn of(volume: &Volume) -> Self {
        let mut survey = Self::default();
        let (mut drawers, mut entries) = (VecDeque::from([String::new()]), 0..MOST_ENTRIES);
        while let Some(drawer) = drawers.pop_front() {
            for (object, _) in volume.list(&drawer).zip(&mut entries) {
                let (path, name) = (tree::join(&drawer, &object.name), fold(&object.name));
                if !object.is_drawer() {
                    survey.add(volume, path, &object);
                } else if SYSTEM_DRAWERS.contains(&name.as_str()) {
                    survey.system_drawers.insert(drawer.clone());
                } else if !name.starts_with('.') {
                    drawers.extend((tree::names(&path).count() <= DEEPEST).then_some(path));
                }
            }
        }
        survey
    }

    fn add(&mut self, volume: &Volume, path: String, file: &Object) {
        let format = file.blob().ok().and_then(|blob| match Format::of(&blob).ok()? {
            Format::Adf if file.size < SMALLEST_FLOPPY => None,
            Format::Gzip => Format::inside_gzip(&blob).ok().filter(|inner| inner.is_container()),
            format => Some(format),
        });
        match format {
            Some(Format::Executable) if is_program(file) => self.executables.push(path),
            Some(Format::Executable)
                if whdload::slave_of(volume, &path).as_ref() == Some(&path) =>
            {
                self.slaves.push(path)
            }
            Some(format) if format.is_container() => self.containers.push(path),
            Some(Format::Unsupported(format)) if format != Unsupported::Configuration => {
                self.unsupported.get_or_insert((path, format));
            }
            _ => {
                let icon = icon_of(volume, &path).filter(Icon::is_project);
                self.projects.extend(icon.and_then(|icon| Some((path, icon.default_tool?))));
            }
        }
    }

    /// Whether there is an executable that does something when it is run.
    pub fn has_programs(&self) -> bool {
        !self.executables.is_empty()
    }
}
