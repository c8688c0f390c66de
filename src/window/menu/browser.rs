//! The page on which a file or a folder is chosen.

use std::path::{Path, PathBuf};
use std::{env, fs};

use lorraine_media::tree::printable;

use super::widget::{Look, Sheet};
use crate::window::commands::Command;
use crate::window::opening::Opening;
use crate::window::page::{Page, Purpose};
use crate::window::recent;

/// Where the user last found something.
pub fn first_folder() -> PathBuf {
    let fourfold = Opening::fourfold().unwrap_or_default();
    let latest = recent::all().into_iter().find(|opening| opening.files != fourfold.files);
    let folder = latest.and_then(|opening| Some(opening.files.first()?.parent()?.to_owned()));
    let start = || env::current_dir().ok().filter(|folder| folder.parent().is_some());
    folder.or_else(start).or_else(env::home_dir).unwrap_or_default()
}

/// What choosing a file does.
fn choose(file: PathBuf, purpose: &Purpose) -> Option<Command> {
    let machine = |title: &Opening| Command::Show(Page::Machine(title.clone()));
    Some(match purpose {
        Purpose::Run => Command::Open(Opening::of(file)),
        Purpose::Disk(drive) => Command::Insert { drive: *drive, file },
        Purpose::Library => return None,
        Purpose::Rom(title) => {
            let rom = Command::Configure(title.clone(), "rom", vec![file.display().to_string()]);
            Command::All(vec![rom, machine(title)])
        }
        Purpose::Extra(title, has_failed) => {
            let next = if *has_failed { Command::Restart(title.clone()) } else { machine(title) };
            Command::All(vec![Command::AddExtra(file), next])
        }
    })
}

pub fn folder(sheet: &mut Sheet, folder: &Path, purpose: &Purpose) {
    let browse = |folder: &Path| Command::Show(Page::Browse(folder.into(), purpose.clone()));
    let (title, back) = match purpose {
        Purpose::Run => ("Open a file".into(), Page::Open),
        Purpose::Disk(drive) => (format!("A disk for df{drive}"), Page::Disks(*drive)),
        Purpose::Library => ("A folder for the library".into(), Page::LIBRARY),
        Purpose::Rom(title) => ("A ROM".into(), Page::Machine(title.clone())),
        Purpose::Extra(title, _) => ("An extra's archive".into(), Page::Machine(title.clone())),
    };
    (sheet.title, sheet.back) = (title, Some(Command::Show(back)));
    sheet.subtitle = printable(&folder.display().to_string());
    if *purpose == Purpose::Library {
        let add = vec![Command::SetFolder(folder.into(), true), Command::Show(Page::LIBRARY)];
        sheet.entry(Look::Button, "Add this folder").does(Command::All(add));
    }
    if let Some(parent) = folder.parent() {
        sheet.entry(Look::Link, "Up to the folder above").does(browse(parent));
    } else if cfg!(windows) {
        let drives = ('A'..='Z').map(|letter| PathBuf::from(format!("{letter}:\\")));
        for drive in drives.filter(|drive| drive != folder && drive.is_dir()) {
            sheet.entry(Look::Link, drive.display().to_string()).does(browse(&drive));
        }
    }
    let mut entries: Vec<_> = match fs::read_dir(folder) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(error) => return sheet.note(&format!("This folder cannot be read: {error}.")),
    };
    entries.retain(|path| path.is_dir() || path.is_file());
    let name = |path: &Path| printable(&path.file_name().unwrap_or_default().to_string_lossy());
    let mut entries: Vec<_> =
        entries.into_iter().map(|path| (path.is_dir(), name(&path), path)).collect();
    let has_icons = entries.iter().any(|(_, name, _)| name.to_lowercase().ends_with(".info"));
    let is_litter = |name: &str| {
        name.starts_with('.')
            || [".info", ".uaem"].iter().any(|it| name.to_lowercase().ends_with(it))
    };
    entries.retain(|(_, name, _)| !is_litter(name));
    entries.sort_by(|a, b| b.0.cmp(&a.0).then_with(|| natord::compare_ignore_case(&a.1, &b.1)));
    if has_icons && *purpose == Purpose::Run {
        sheet
            .entry(Look::Row, "Run the program in this drawer")
            .does(Command::Open(Opening::of(folder.into())));
    }
    for (is_folder, name, path) in entries {
        if is_folder {
            sheet.entry(Look::Link, name).does(browse(&path));
            continue;
        }
        let size = fs::metadata(&path).map_or(0, |metadata| metadata.len().div_ceil(1024));
        sheet.entry(Look::Row, name).detail(format!("{size} K")).command = choose(path, purpose);
    }
}
