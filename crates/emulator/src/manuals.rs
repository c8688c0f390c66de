//! Finding a title's README, doc or AmigaGuide.

use std::collections::VecDeque;

use lorraine_amigaos::names::{file_part, letters_and_digits};
use lorraine_amigaos::volume::{Object, Volume};
use lorraine_media::document::{self, Page};
use lorraine_media::tree::{self, fold};
use lorraine_media::{Budget, powerpacker, unwrapped};

use crate::host::Host;
use crate::programs::split_build;
use crate::run::Run;
use crate::titles::{self, Collection, Content};

const LARGEST: usize = 2 << 20;
const MOST_MANUALS: usize = 20;
/// So many files and drawers are looked at.
const MOST_ENTRIES: usize = 2000;

/// The likeliest to hold the rules come first.
const ENDINGS: [&str; 8] = ["GUIDE", "DOC", "DOCS", "DOK", "MAN", "HELP", "README", "TXT"];
const BEGINNINGS: [&str; 8] =
    ["RULES", "MANUAL", "INSTRUCTIONS", "ANLEITUNG", "DOC", "README", "READ", "LIESMICH"];

/// A document that came with a title.
pub struct Manual {
    /// Its path among the title's files.
    pub path: String,
    pub pages: Vec<Page>,
}

/// Those of a run: round its program, or else on its disks.
pub fn of(run: &Run) -> Vec<Manual> {
    let host = run.host().telling(drop);
    let job = run.services().and_then(|it| Some((it.job()?, &it.drive)));
    if let Some((job, drive)) = job {
        let volume = drive.unit_named(&job.volume).map(|unit| &unit.volume);
        return volume.map_or(Vec::new(), |volume| find(&host, volume, &job.path));
    }
    let mut volumes = Vec::new();
    for path in run.options().all_files() {
        if let Ok(Content::Disks(_, set)) = titles::open(&host, path) {
            let disks = set.in_order().filter_map(|disk| Collection::of_disk(path, disk).ok());
            volumes.extend(disks.map(|files| files.original()));
        }
    }
    volumes.iter().flat_map(|volume| find(&host, volume, "")).take(MOST_MANUALS).collect()
}

/// How likely a file is to be a manual, the lowest first.
fn rank(name: &str) -> Option<usize> {
    let name = fold(name);
    let name = [".PP", ".GZ"].iter().find_map(|it| name.strip_suffix(it)).unwrap_or(&name);
    let ending =
        ENDINGS.iter().position(|it| name.rsplit_once('.').is_some_and(|parts| parts.1 == *it));
    let letters = letters_and_digits(name);
    let beginning = BEGINNINGS.iter().position(|it| letters.starts_with(it));
    ending.into_iter().chain(beginning).min().filter(|_| !name.ends_with(".INFO"))
}

/// Those in and below a program's drawer, and those above it that are named after it.
fn find(host: &Host, volume: &Volume, program: &str) -> Vec<Manual> {
    let (home, own) =
        (tree::split(program).0, letters_and_digits(split_build(file_part(program)).0));
    let above = (!home.is_empty()).then(|| (tree::split(home).0.to_owned(), None));
    let mut drawers = VecDeque::from_iter([(home.to_owned(), Some(0))].into_iter().chain(above));
    let (mut found, mut budget) = (Vec::new(), 0..MOST_ENTRIES);
    while let Some((drawer, depth)) = drawers.pop_front() {
        for (entry, _) in volume.list(&drawer).zip(&mut budget) {
            let (path, name) = (tree::join(&drawer, &entry.name), letters_and_digits(&entry.name));
            let is_namesake = !own.is_empty() && name.starts_with(&own);
            match depth {
                Some(depth) if entry.is_drawer() => drawers.push_back((path, Some(depth + 1))),
                None if entry.is_drawer() && name.starts_with("DOC") => {
                    drawers.push_back((path, Some(1)))
                }
                None if !is_namesake && !drawer.is_empty() => {}
                _ => found.extend(
                    rank(&entry.name)
                        .map(|rank| ((!is_namesake, rank, depth.unwrap_or(9)), path, entry)),
                ),
            }
        }
    }
    found.sort_by_key(|(order, ..)| *order);
    let manual = |(_, path, file)| Some(Manual { path, pages: read(host, &file)? });
    found.into_iter().filter_map(manual).take(MOST_MANUALS).collect()
}

fn read(host: &Host, file: &Object) -> Option<Vec<Page>> {
    let blob = file.blob().ok().filter(|_| (1..=LARGEST as u64).contains(&file.size))?;
    let (_, blob) = unwrapped(blob, &mut Budget::new(host.storage.clone())).ok()?;
    let bytes = blob.head(LARGEST).ok()?;
    let bytes = if bytes.starts_with(b"PP20") {
        powerpacker::unpack(&bytes, LARGEST)?
    } else {
        bytes.to_vec()
    };
    Some(document::pages(&bytes)).filter(|pages| !pages.is_empty())
}
