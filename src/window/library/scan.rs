//! Finding the files and drawers that hold titles.

use std::collections::{HashMap, HashSet};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use lorraine_media::LARGEST_SET;
use lorraine_media::disk_names::DiskName;
use xxhash_rust::xxh3::xxh3_64;

use super::index::{Index, Sort};

const DEEPEST: usize = 12;

/// What a walk through the folders has found.
#[derive(Default)]
pub struct Scan {
    /// Each with its key.
    pub holders: Vec<(u64, PathBuf)>,
    /// The keys of all that was seen.
    pub seen: HashSet<u64>,
}

fn key_of(path: &Path, file: &Metadata) -> u64 {
    xxh3_64(format!("{path:?} {} {:?}", file.len(), file.modified().ok()).as_bytes())
}

impl Scan {
    /// Links to folders are not followed. It ends early unless `goes_on`.
    pub fn walk(
        &mut self,
        folder: &Path,
        depth: usize,
        index: &mut Index,
        goes_on: &dyn Fn() -> bool,
    ) {
        let (mut files, mut folders) = (Vec::new(), Vec::new());
        for entry in fs::read_dir(folder).into_iter().flatten().flatten().take_while(|_| goes_on())
        {
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if let Some(file) = fs::metadata(&path).ok().filter(Metadata::is_file) {
                let key = key_of(&path, &file);
                files.push((key, index.sort(key, &path), path));
            }
        }
        // Folders may lie one inside another.
        files.retain(|(key, ..)| self.seen.insert(*key));
        let count = |sort| files.iter().filter(|file| file.1 == sort).count();
        // A drawer has a program with its data. Among many archives, a program is only one more title.
        if depth > 0
            && count(Sort::Program) > 0
            && count(Sort::Container) <= 2 * count(Sort::Program)
        {
            let key = files.iter().fold(1_u64, |all, (key, ..)| all.wrapping_add(*key));
            self.seen.insert(key);
            return self.holders.push((key, folder.into()));
        }
        files.retain(|file| file.1 != Sort::Other);
        let name =
            |path: &Path| DiskName::of(&path.file_name().unwrap_or_default().to_string_lossy());
        let names = Vec::from_iter(files.iter().map(|file| name(&file.2)));
        let mut numbers = HashMap::<&str, [u32; 2]>::new();
        for (title, number) in names.iter().filter_map(|name| Some((&name.title, name.number?))) {
            let [lowest, highest] = numbers.entry(title).or_insert([number; 2]);
            (*lowest, *highest) = (number.min(*lowest), number.max(*highest));
        }
        for ((key, _, path), name) in files.into_iter().zip(&names) {
            // A game's first disk brings the others. A long series is no game.
            let is_brought = name.number.zip(numbers.get(&*name.title)).is_some_and(
                |(own, &[lowest, highest])| {
                    own > lowest && lowest <= 1 && highest as usize <= LARGEST_SET
                },
            );
            if !is_brought {
                self.holders.push((key, path));
            }
        }
        for folder in folders.iter().filter(|_| depth < DEEPEST) {
            self.walk(folder, depth + 1, index, goes_on);
        }
    }
}
