//! Putting what can be started in order, the likeliest first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use lorraine_amigaos::names::{are_alike, file_part, letters_and_digits};
use lorraine_amigaos::volume::{Object, Volume};
use lorraine_media::Format;
use lorraine_media::disk_names::{self, DiskName, MOST_DUMPS};
use lorraine_media::tree::{self, fold};

use super::executables::{icon_of, split_build};
use super::survey::Survey;
use super::variants;

/// The script that an Amiga runs when it boots from a volume.
pub const STARTUP: &str = "S/Startup-Sequence";
/// Programs that come with a program, by their [`letters_and_digits`].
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
enum Rank {
    Helper,
    /// An archive or a disk beside a program, which is likely to be its source or its manual.
    Packed,
    Project,
    Plain,
    HasIcon,
    /// What a disk would boot, whose files are in an archive.
    Script,
    /// Its name starts with the title, or is the start of it; and whether it has an icon.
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
    rank: Rank,
}

impl Candidate {
    fn new(path: &str, rank: Rank) -> Self {
        Self { path: path.into(), is_packed: false, rank }
    }

    /// Whether it only comes with a program, as a viewer or an installer does.
    pub fn is_helper(&self) -> bool {
        self.rank == Rank::Helper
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
        let rank = if is_helper(path) { Rank::Helper } else { Rank::Project };
        counts.then(|| Candidate::new(path, rank))
    });
    // On a CD or a hard disk, an archive is as much a title as a program is.
    let is_large = matches!(format, Some(Format::Cd | Format::HardDisk));
    let packed = if is_large { Rank::Plain } else { Rank::Packed };
    let containers = first_disks(containers)
        .map(|path| Candidate { is_packed: true, ..Candidate::new(path, packed) });
    // An archive of a disk's files may have a script that needs the rest of a Workbench.
    let script = if format.is_some_and(|it| it.is_archive() || it.is_floppy()) {
        Rank::Script
    } else {
        Rank::Startup
    };
    let has_script = volume.find(STARTUP).is_some_and(|file| !file.is_drawer());
    let startup = has_script.then(|| Candidate::new(STARTUP, script));
    let suited = variants::best_for(executables, cpu);
    // An archive's only drawer is as good a title as the archive's own name.
    let top: Vec<Object> = volume.list("").filter(Object::is_drawer).take(2).collect();
    let mut titles = titles.to_vec();
    titles.extend(<[Object; 1]>::try_from(top).ok().map(|[only]| only.name));
    let programs = suited.map(|path| Candidate::new(path, rank_of(volume, path, &titles)));
    let slaves = slaves.iter().map(|path| {
        let name = letters_and_digits(without_extension(file_part(path)));
        Candidate::new(
            path,
            Rank::Slave(titles.iter().any(|title| letters_and_digits(title) == name)),
        )
    });
    let mut found: Vec<Candidate> =
        programs.chain(slaves).chain(projects).chain(containers).chain(startup).collect();
    found.sort_by(|a, b| {
        b.rank.cmp(&a.rank).then_with(|| natord::compare_ignore_case(&a.path, &b.path))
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
    found.first().filter(|first| found.get(1).is_none_or(|second| second.rank < first.rank))
}

fn is_helper(path: &str) -> bool {
    let (drawer, name) =
        (fold(file_part(tree::split(path).0)), letters_and_digits(file_part(path)));
    HELPER_DRAWERS.contains(&drawer.as_str())
        || HELPERS.contains(&name.as_str())
        || HELPER_BEGINNINGS.iter().any(|beginning| name.starts_with(beginning))
}

fn rank_of(volume: &Volume, path: &str, titles: &[String]) -> Rank {
    let stem = split_build(path).0;
    let name = file_part(stem);
    let has_icon = [path, stem].iter().any(|path| icon_of(volume, path).is_some());
    if titles.iter().any(|title| letters_and_digits(title) == letters_and_digits(name)) {
        // Its settings editor may have its name too.
        let is_editor = tree::names(path).any(|name| fold(name) == "PREFS");
        Rank::Namesake(Reverse(tree::names(path).count() + usize::from(is_editor)))
    } else if is_helper(path) {
        Rank::Helper
    } else if titles.iter().any(|title| are_alike(title, name)) {
        Rank::Alike(has_icon)
    } else if has_icon {
        Rank::HasIcon
    } else {
        Rank::Plain
    }
}
