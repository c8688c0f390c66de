//! Finding the programs among some files, and the main one among those.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::hostfs::{Object, Volume};
use crate::media::hunk;
use crate::media::icon::{self, Icon};
use crate::media::tree::{self, fold};

/// How far a search goes: so many drawers deep, and past so many entries.
const DEEPEST: usize = 5;
const MOST_ENTRIES: usize = 50_000;
/// Enough of a hunk file to reach its first instruction.
const START: u64 = 2048;
const LARGEST_ICON: u64 = 1 << 20;

/// Drawers of the system's own kinds of hunk file, and those files' endings.
const SYSTEM_DRAWERS: [&str; 5] = ["LIBS", "DEVS", "FONTS", "L", "CLASSES"];
const SYSTEM_ENDINGS: [&str; 8] =
    [".LIBRARY", ".DEVICE", ".DATATYPE", ".GADGET", ".IMAGE", ".CLASS", ".LIB", "-HANDLER"];
/// Programs that come with a program, by their [`plain`] names.
const HELPERS: [&str; 14] = [
    "MORE",
    "MUCHMORE",
    "PPMORE",
    "LESS",
    "MULTIVIEW",
    "AMIGAGUIDE",
    "ICONX",
    "XICON",
    "README",
    "FIXFONTS",
    "ASSIGN",
    "LHA",
    "SETPATCH",
    "RUNBACK",
];
const HELPER_BEGINNINGS: [&str; 3] = ["INSTALL", "HDINSTALL", "UNINSTALL"];
const HELPER_DRAWERS: [&str; 2] = ["C", "S"];

/// How likely something is to be the main program, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Helper,
    Project,
    Plain,
    HasIcon,
    /// Its name begins the title, or the other way round; and whether it has an icon.
    Alike(bool),
    /// It has the title's name; and how near the top it is.
    Namesake(Reverse<usize>),
}

/// Something that can be started.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Where it is.
    pub path: String,
    standing: Standing,
}

/// What can be started, the likeliest first. Of a program's builds for several CPUs, only the one
/// that suits `cpu`, a number such as 68000, is given.
pub fn find(volume: &Volume, titles: &[String], cpu: u32) -> Vec<Candidate> {
    let (mut executables, mut projects) = (Vec::new(), Vec::new());
    let (mut drawers, mut entries) = (VecDeque::from([String::new()]), 0..MOST_ENTRIES);
    while let Some(drawer) = drawers.pop_front() {
        for (object, _) in volume.list(&drawer).zip(&mut entries) {
            let (path, name) = (tree::join(&drawer, &object.name), fold(&object.name));
            if object.is_drawer() {
                let is_open = !name.starts_with('.') && !SYSTEM_DRAWERS.contains(&name.as_str());
                drawers.extend((is_open && tree::names(&path).count() <= DEEPEST).then_some(path));
            } else if is_program(&object) {
                executables.push(path);
            } else if let Some(tool) =
                icon_of(volume, &path).filter(Icon::is_project).and_then(|i| i.default_tool)
            {
                projects.push((path, tool));
            }
        }
    }
    // A project counts if it brings its own tool, or is a script.
    let tools: Vec<String> = executables.iter().map(|path| fold(tree::split(path).1)).collect();
    let projects = projects.into_iter().filter_map(|(path, tool)| {
        let tool = fold(file_part(&tool));
        let counts = tool == "ICONX" || tools.contains(&tool) && !is_helper(&tool);
        counts.then(|| Candidate {
            standing: if is_helper(&path) { Standing::Helper } else { Standing::Project },
            path,
        })
    });
    let suited = executables.into_iter().filter(|path| {
        let (stem, build) = split_build(path);
        let is_alone = build.is_none()
            && BUILDS.iter().all(|(ending, _)| volume.find(&format!("{path}{ending}")).is_none());
        is_alone || build_for(volume, stem, cpu).is_none_or(|best| fold(&best) == fold(path))
    });
    // An archive's only drawer is as good a title as the archive's own name.
    let top: Vec<Object> = volume.list("").filter(Object::is_drawer).take(2).collect();
    let mut titles = titles.to_vec();
    titles.extend(<[Object; 1]>::try_from(top).ok().map(|[only]| only.name));
    let programs =
        suited.map(|path| Candidate { standing: standing(volume, &path, &titles), path });
    let mut found: Vec<Candidate> = programs.chain(projects).collect();
    found.sort_by(|a, b| {
        b.standing.cmp(&a.standing).then_with(|| natord::compare_ignore_case(&a.path, &b.path))
    });
    found
}

/// The main program, if one stands above the rest.
pub fn main_one(found: &[Candidate]) -> Option<&Candidate> {
    found.first().filter(|first| found.get(1).is_none_or(|second| second.standing < first.standing))
}

/// Whether a file is a hunk file that does something when it is run.
pub fn is_program(file: &Object) -> bool {
    let name = fold(&file.name);
    !SYSTEM_ENDINGS.iter().any(|ending| name.ends_with(ending))
        && file
            .read(0, START)
            .is_ok_and(|start| hunk::has_header(&start) && !hunk::is_inert(&start))
}

/// A file's icon, unless it has none that can be read.
pub fn icon_of(volume: &Volume, path: &str) -> Option<Icon> {
    Icon::parse(&volume.find(&format!("{path}{}", icon::SUFFIX))?.read(0, LARGEST_ICON).ok()?).ok()
}

/// The last name of an AmigaDOS path.
pub fn file_part(path: &str) -> &str {
    path.rsplit(['/', ':']).next().unwrap_or(path)
}

/// A name with only its letters and digits, folded.
pub fn plain(name: &str) -> String {
    fold(name).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Whether one of two names begins with the other, by more than chance.
pub fn are_alike(a: &str, b: &str) -> bool {
    let (a, b) = (plain(a), plain(b));
    a.len().min(b.len()) >= 3 && (a.starts_with(&b) || b.starts_with(&a))
}

fn is_helper(path: &str) -> bool {
    let (drawer, name) = (fold(file_part(tree::split(path).0)), plain(file_part(path)));
    HELPER_DRAWERS.contains(&drawer.as_str())
        || HELPERS.contains(&name.as_str())
        || HELPER_BEGINNINGS.iter().any(|beginning| name.starts_with(beginning))
}

fn standing(volume: &Volume, path: &str, titles: &[String]) -> Standing {
    let stem = split_build(path).0;
    let name = file_part(stem);
    let has_icon = [path, stem].iter().any(|path| icon_of(volume, path).is_some());
    if titles.iter().any(|title| plain(title) == plain(name)) {
        Standing::Namesake(Reverse(tree::names(path).count()))
    } else if is_helper(path) {
        Standing::Helper
    } else if titles.iter().any(|title| are_alike(title, name)) {
        Standing::Alike(has_icon)
    } else if has_icon {
        Standing::HasIcon
    } else {
        Standing::Plain
    }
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
