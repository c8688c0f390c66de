//! What counts as a program, its icon, and its builds for each CPU.

use std::cmp::Reverse;

use lorraine_amigaos::volume::{Object, Volume};
use lorraine_media::hunk;
use lorraine_media::icon::{self, Icon};
use lorraine_media::tree::{self, fold};

/// Enough of a hunk file to reach its first instruction.
const START: usize = 2048;
const LARGEST_ICON: u64 = 1 << 20;

/// The endings of the system's own kinds of hunk file.
const SYSTEM_ENDINGS: [&str; 8] =
    [".LIBRARY", ".DEVICE", ".DATATYPE", ".GADGET", ".IMAGE", ".CLASS", ".LIB", "-HANDLER"];

/// Whether a file is a hunk file that does something when it is run.
pub fn is_program(file: &Object) -> bool {
    let name = fold(&file.name);
    !SYSTEM_ENDINGS.iter().any(|ending| name.ends_with(ending))
        && (file.blob().ok().and_then(|blob| blob.head(START).ok()))
            .is_some_and(|start| hunk::has_header(&start) && !hunk::is_inert(&start))
}

/// A file's icon, unless it has none that can be read.
pub fn icon_of(volume: &Volume, path: &str) -> Option<Icon> {
    Icon::parse(&volume.find(&format!("{path}{}", icon::SUFFIX))?.read(0, LARGEST_ICON).ok()?).ok()
}

/// The endings of a program's builds, and the CPU that each needs.
const BUILDS: [(&str, u32); 15] = [
    (".68000", 68000),
    ("_68000", 68000),
    (".000", 68000),
    ("_000", 68000),
    (".68010", 68010),
    (".68020", 68020),
    ("_68020", 68020),
    (".020", 68020),
    ("_020", 68020),
    (".68030", 68030),
    (".030", 68030),
    (".68040", 68040),
    (".040", 68040),
    (".68060", 68060),
    (".060", 68060),
];

/// A path without the ending that names a CPU, and that CPU.
pub fn split_build(path: &str) -> (&str, Option<u32>) {
    let split =
        BUILDS.iter().find_map(|&(ending, cpu)| Some((path.strip_suffix(ending)?, Some(cpu))));
    split.unwrap_or((path, None))
}

/// The best of a program's builds that a CPU can run, or else the least demanding.
pub fn build_for(volume: &Volume, stem: &str, cpu: u32) -> Option<String> {
    let builds = BUILDS
        .iter()
        .chain(&[("", 68000)])
        .map(|&(ending, needs)| (format!("{stem}{ending}"), needs));
    let builds = builds.filter(|(path, _)| volume.find(path).is_some_and(|file| is_program(&file)));
    builds
        .max_by_key(|&(_, needs)| (needs <= cpu, Reverse(needs.abs_diff(cpu))))
        .map(|(path, _)| path)
}

/// A path with its names spelt as they are on the volume.
pub fn spelt(volume: &Volume, path: &str) -> String {
    tree::names(path).filter(|&name| name != ".").fold(String::new(), |drawer, name| {
        let found = volume.find(&tree::join(&drawer, name));
        tree::join(&drawer, found.as_ref().map_or(name, |object| &object.name))
    })
}
