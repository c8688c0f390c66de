//! Finding the programs among some files, and the main one among those.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::survey::Survey;
use super::variants;
use crate::hostfs::{Object, Volume};
use crate::media::disk_names::{self, DiskName, MOST_DUMPS};
use crate::media::icon::{self, Icon};
use crate::media::tree::{self, fold};
use crate::media::{Format, hunk};

/// The script that an Amiga runs when it boots from a volume.
pub const STARTUP: &str = "S/Startup-Sequence";
/// Enough of a hunk file to reach its first instruction.
const START: usize = 2048;
const LARGEST_ICON: u64 = 1 << 20;

/// The endings of the system's own kinds of hunk file.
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
const HELPER_DRAWERS: [&str; 4] = ["C", "S", "MODULES", "PLUGINS"];

/// How likely something is to be the main program, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Helper,
    /// An archive or a disk beside a program, which is likely to be its source or its manual.
    Packed,
    Project,
    Plain,
    HasIcon,
    /// What a disk would boot, whose files are in an archive.
    Script,
    /// Its name begins the title, or the other way round; and whether it has an icon.
    Alike(bool),
    /// It has the title's name; and how near the top it is.
    Namesake(Reverse<usize>),
    /// A WHDLoad slave; and whether it has the title's name.
    Slave(bool),
    /// What a hard disk, a CD or a folder boots.
    Startup,
}

/// Something that can be started.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Where it is.
    pub path: String,
    /// Whether it is an archive or an image, with the title itself inside.
    pub is_packed: bool,
    standing: Standing,
}

impl Candidate {
    fn new(path: &str, standing: Standing) -> Self {
        Self { path: path.into(), is_packed: false, standing }
    }
}

/// What can be started, the likeliest first. Of a program's several forms, only the one
/// that suits `cpu`, a number such as 68000, is given.
pub fn rank(
    volume: &Volume,
    survey: &Survey,
    (titles, format): (&[String], Option<Format>),
    cpu: u32,
) -> Vec<Candidate> {
    let Survey { executables, slaves, projects, containers, .. } = survey;
    // A project counts if it brings its own tool, or is a script.
    let tools: HashSet<String> = executables.iter().map(|path| fold(tree::split(path).1)).collect();
    let projects = projects.iter().filter_map(|(path, tool)| {
        let tool = fold(file_part(tool));
        let counts = tool == "ICONX" || tools.contains(&tool) && !is_helper(&tool);
        let standing = if is_helper(path) { Standing::Helper } else { Standing::Project };
        counts.then(|| Candidate::new(path, standing))
    });
    // On a CD or a hard disk, an archive is as much a title as a program is.
    let is_large = matches!(format, Some(Format::Cd | Format::HardDisk));
    let packed = if is_large { Standing::Plain } else { Standing::Packed };
    let containers = first_disks(containers)
        .map(|path| Candidate { is_packed: true, ..Candidate::new(path, packed) });
    // An archive of a disk's files may have a script that needs the rest of a Workbench.
    let script = if format.is_some_and(|it| it.is_archive() || it.is_floppy()) {
        Standing::Script
    } else {
        Standing::Startup
    };
    let has_script = volume.find(STARTUP).is_some_and(|file| !file.is_drawer());
    let startup = has_script.then(|| Candidate::new(STARTUP, script));
    let suited = variants::best_for(executables, cpu);
    // An archive's only drawer is as good a title as the archive's own name.
    let top: Vec<Object> = volume.list("").filter(Object::is_drawer).take(2).collect();
    let mut titles = titles.to_vec();
    titles.extend(<[Object; 1]>::try_from(top).ok().map(|[only]| only.name));
    let programs = suited.map(|path| Candidate::new(path, standing(volume, path, &titles)));
    let slaves = slaves.iter().map(|path| {
        let name = plain(without_extension(file_part(path)));
        Candidate::new(path, Standing::Slave(titles.iter().any(|title| plain(title) == name)))
    });
    let mut found: Vec<Candidate> =
        programs.chain(slaves).chain(projects).chain(containers).chain(startup).collect();
    found.sort_by(|a, b| {
        b.standing.cmp(&a.standing).then_with(|| natord::compare_ignore_case(&a.path, &b.path))
    });
    found
}

/// These paths, but of a title's disks and their dumps only the one to begin with.
fn first_disks(paths: &[String]) -> impl Iterator<Item = &String> {
    let mut titles: BTreeMap<String, Vec<(&String, DiskName)>> = BTreeMap::new();
    for path in paths {
        let name = DiskName::of(path);
        let title = format!(
            "{}{}",
            name.title,
            name.number.map_or(fold(without_flags(path)), |_| String::new())
        );
        titles.entry(title).or_default().push((path, name));
    }
    titles.into_values().flat_map(|disks| {
        let (paths, names): (Vec<_>, Vec<_>) = disks.into_iter().unzip();
        let is_set = names.len() <= MOST_DUMPS;
        if is_set { vec![paths[disk_names::order(&names, None)[0]]] } else { paths }
    })
}

fn without_flags(path: &str) -> &str {
    let path = without_extension(path);
    path.split('[').next().unwrap_or(path).trim_end()
}

/// A name up to its last dot.
pub fn without_extension(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The main program, if one stands above the rest.
pub fn main_one(found: &[Candidate]) -> Option<&Candidate> {
    found.first().filter(|first| found.get(1).is_none_or(|second| second.standing < first.standing))
}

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
        // Its settings editor may have its name too.
        let is_editor = tree::names(path).any(|name| fold(name) == "PREFS");
        Standing::Namesake(Reverse(tree::names(path).count() + usize::from(is_editor)))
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
