//! Choosing the program among some files, or else listing those that the user can choose from.

use lorraine_amigaos::names::file_part;
use lorraine_amigaos::volume::Volume;
use lorraine_media::MediaError;
use lorraine_media::tree::fold;

use super::collection::Collection;
use crate::error::Error;
use crate::programs::{self, Candidate, icon_of, spelt};

const MOST_OFFERED: usize = 40;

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

/// The file at a path, or its build for the CPU, or a project that is nothing but an icon.
fn at_path(volume: &Volume, path: &str, cpu: u32) -> Option<String> {
    let spelt = spelt(volume, path);
    match volume.find(&spelt) {
        Some(object) => (!object.is_drawer()).then_some(spelt),
        None if icon_of(volume, &spelt).is_some_and(|icon| icon.is_project()) => Some(spelt),
        None => programs::build_for(volume, &spelt, cpu),
    }
}
