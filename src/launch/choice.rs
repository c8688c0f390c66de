//! Choosing the program among some files, or else listing those that the user can choose from.

use super::Error;
use super::collection::{self, Collection};
use super::programs::{self, Candidate, file_part, icon_of};
use crate::hostfs::Volume;
use crate::media::MediaError;
use crate::media::tree::{self, fold};

const MOST_OFFERED: usize = 40;

impl Collection {
    /// The names that the whole goes by.
    pub(super) fn titles(&self) -> Vec<String> {
        let file = self.named.is_none().then(|| collection::stem(&self.path));
        let file = file.filter(|_| self.within.is_empty());
        [self.title.clone()].into_iter().chain(file).collect()
    }

    /// What can be started on a CPU, the likeliest first.
    pub fn programs(&self, cpu: u32) -> Vec<Candidate> {
        programs::rank(&self.original(), self.survey(), (&self.titles(), self.format), cpu)
    }

    /// All that can be started, here and on the other partitions, as `--program` would name it.
    pub fn choices(&self, cpu: u32) -> Vec<String> {
        let partitions = [self].into_iter().chain(&self.others);
        partitions.flat_map(|files| self.offer(files, files.programs(cpu))).collect()
    }

    fn offer(&self, partition: &Self, found: Vec<Candidate>) -> Vec<String> {
        found.iter().map(|candidate| self.address(partition, &candidate.path)).collect()
    }

    /// The way to a path on one of the partitions, from the user's file.
    pub(super) fn address(&self, partition: &Self, path: &str) -> String {
        let device = partition.device.as_ref().filter(|_| !self.others.is_empty());
        let device = device.map(|name| format!("{name}:")).unwrap_or_default();
        tree::join(&self.within, &(device + path))
    }
}

/// The path of the program that was asked for, or else of the main one.
pub(super) fn choose(files: &Collection, volume: &Volume, cpu: u32) -> Result<String, Error> {
    let wish = files.wish.as_deref().or(files.named.as_deref());
    if let Some(path) = wish.and_then(|wish| at_path(volume, wish, cpu)) {
        return Ok(path);
    }
    if let Some(name) = wish.filter(|_| wish == files.named.as_deref()) {
        return Err(Error::about(
            &files.path,
            format_args!("there is no {name} for this icon"),
            "Give the program, or its drawer.",
        ));
    }
    let mut found = files.programs(cpu);
    let mut is_narrowed = false;
    let mut cause = "it holds several programs".to_owned();
    if let Some(wish) = wish {
        let is_meant = |candidate: &Candidate| {
            let name = file_part(&candidate.path);
            [name, programs::split_build(name).0].iter().any(|name| fold(name) == fold(wish))
        };
        match found.iter().filter(|candidate| is_meant(candidate)).count() {
            0 => cause = format!("it holds no program {wish}"),
            1 => return Ok(found.into_iter().filter(is_meant).map(|only| only.path).collect()),
            _ => {
                found.retain(is_meant);
                is_narrowed = true;
            }
        }
    } else if let Some(main) = programs::main_one(&found) {
        return Ok(main.path.clone());
    }
    let paths = if is_narrowed { files.offer(files, found) } else { files.choices(cpu) };
    if paths.is_empty() {
        return Err(Error::media(&files.path, &MediaError::NothingToRun));
    }
    let list: String =
        paths.iter().take(MOST_OFFERED).map(|path| format!("\n    {path}")).collect();
    let more =
        if paths.len() > MOST_OFFERED { "\n    and more, which `lorraine info` lists" } else { "" };
    Err(Error::about(&files.path, cause, format_args!("Choose one with --program:{list}{more}"))
        .offering(paths))
}

/// A path with its names spelt as they are on the volume.
pub(super) fn spelt(volume: &Volume, path: &str) -> String {
    tree::names(path).filter(|&name| name != ".").fold(String::new(), |drawer, name| {
        let found = volume.find(&tree::join(&drawer, name));
        tree::join(&drawer, found.as_ref().map_or(name, |object| &object.name))
    })
}

/// The file at a path, or its build for the CPU, or a project that is nothing but an icon.
fn at_path(volume: &Volume, path: &str, cpu: u32) -> Option<String> {
    let spelt = spelt(volume, path);
    match volume.find(&spelt) {
        Some(object) => (!object.is_drawer()).then_some(spelt),
        None if icon_of(volume, &spelt).is_some_and(|icon| icon.is_project()) => Some(spelt),
        None => programs::build_for(volume, &spelt, cpu),
    }
}
