//! The pages on which a file or a program is chosen.

use std::path::{Path, PathBuf};
use std::{env, fs};

use lorraine_media::tree::printable;

use super::widget::{Look, Sheet};
use crate::window::commands::Command;
use crate::window::library::{self, Opening};
use crate::window::page::Page;

/// Where the user last found something.
pub fn first_folder() -> PathBuf {
    let fourfold = Opening::fourfold().unwrap_or_default();
    let latest = library::recent().into_iter().find(|opening| opening.files != fourfold.files);
    let folder = latest.and_then(|opening| Some(opening.files.first()?.parent()?.to_owned()));
    folder.or_else(|| env::current_dir().ok()).or_else(env::home_dir).unwrap_or_default()
}

/// Lists a folder, to run something in it, or to put a disk into a drive.
pub fn folder(sheet: &mut Sheet, folder: &Path, drive: Option<usize>) {
    let browse = |folder: &Path| Command::Show(Page::Browse { folder: folder.into(), drive });
    sheet.title = drive.map_or("Open a file".into(), |drive| format!("A disk for df{drive}"));
    sheet.subtitle = printable(&folder.display().to_string());
    sheet.back = Some(Command::Show(drive.map_or(Page::Open, Page::Disks)));
    if let Some(parent) = folder.parent() {
        sheet.entry(Look::Link, "Up to the folder above").does(browse(parent));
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
    if has_icons && drive.is_none() {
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
        sheet.entry(Look::Row, name).detail(format!("{size} K")).does(match drive {
            Some(drive) => Command::Insert { drive, file: path },
            None => Command::Open(Opening::of(path)),
        });
    }
}

pub fn programs(sheet: &mut Sheet, opening: &Opening, programs: &[String]) {
    (sheet.title, sheet.subtitle) = (opening.title(), "Which of its programs?".into());
    sheet.back = Some(Command::Show(Page::Open));
    for program in programs {
        let chosen = Opening { program: Some(program.clone()), ..opening.clone() };
        sheet.entry(Look::Row, program).does(Command::Open(chosen));
    }
}
