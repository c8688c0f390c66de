//! The pages on which a title is chosen: the library, the recent files, and a file's programs.

use lorraine_emulator::catalogue::Title;
use lorraine_media::png::Image;
use lorraine_media::tree::printable;

use super::browser;
use super::game::age;
use super::widget::{Look, PAGE, Sheet};
use crate::window::canvas::Rect;
use crate::window::commands::Command;
use crate::window::library::{Entry, Library};
use crate::window::opening::Opening;
use crate::window::page::{Page, Purpose};
use crate::window::recent;

const FOURFOLD: &[u8] = include_bytes!("../../../docs/fourfold.png");

fn add_a_folder() -> Command {
    Command::Show(Page::Browse(browser::first_folder(), Purpose::Library))
}

fn file_name(entry: &Entry) -> String {
    printable(&entry.file.file_name().unwrap_or_default().to_string_lossy())
}

pub fn titles(sheet: &mut Sheet, library: &Library, only_favourites: bool, sought: &str) {
    if library.choices.folders.is_empty() {
        sheet.row(Look::Link, "Add a folder").does(add_a_folder());
        return sheet.note(
            "Lorraine finds the disks, archives and drawers in a folder, and takes a picture of \
             each title by running it unseen. Your files are only read.",
        );
    }
    let line = sheet.below(46.0, 10.0);
    let place = |x: f32, width: f32| Rect { x: PAGE.x + x, width, ..line };
    let field = sheet.add(place(0.0, 300.0), Look::Field, "Type to search");
    field.detail(sought).does(Command::Type(sought.into()));
    let other = Page::Library { only_favourites: !only_favourites };
    let label = if only_favourites { "All titles" } else { "Favourites" };
    sheet.add(place(310.0, 116.0), Look::Button, label).does(Command::Show(other));
    sheet.add(place(436.0, 116.0), Look::Button, "Folders").does(Command::Show(Page::Folders));

    let (sought, recent, mut count) = (sought.to_lowercase(), recent::all(), 0);
    for entry in &library.entries {
        let (favourite, file) = (entry.as_favourite(), file_name(entry));
        let is_favourite = library.choices.favourites.contains(&favourite);
        let text = format!("{} {file} {}", entry.name, entry.description).to_lowercase();
        if only_favourites && !is_favourite || !sought.split(' ').all(|word| text.contains(word)) {
            continue;
        }
        let mut opening =
            Opening { program: entry.program.clone(), ..Opening::of(entry.file.clone()) };
        let played =
            recent.iter().find(|it| (&it.files, &it.program) == (&opening.files, &opening.program));
        opening.resume = played.and_then(|played| played.resume.clone());
        let look = Look::Title { key: entry.key, is_favourite, is_damaged: entry.is_damaged };
        let card = sheet.add(sheet.cell(count, 190.0), look, &entry.name);
        card.detail(if entry.is_damaged { "Cannot be run".into() } else { file });
        card.help(&entry.description).does(Command::Open(opening));
        card.star = Some(Command::SetFavourite(favourite, !is_favourite));
        count += 1;
    }
    let (plural, gap) =
        (if count == 1 { "" } else { "s" }, if library.progress.is_empty() { "" } else { "; " });
    let kind = if only_favourites { "favourite" } else { "title" };
    sheet.subtitle = format!("{count} {kind}{plural}{gap}{}", library.progress);
}

pub fn folders(sheet: &mut Sheet, library: &Library) {
    (sheet.title, sheet.back) =
        ("The library's folders".into(), Some(Command::Show(Page::LIBRARY)));
    sheet.row(Look::Link, "Add a folder").does(add_a_folder());
    for folder in &library.choices.folders {
        let row = sheet.entry(Look::Row, printable(&folder.display().to_string())).detail("Remove");
        row.does(Command::SetFolder(folder.clone(), false)).help("Its files stay as they are.");
    }
}

pub fn programs(sheet: &mut Sheet, opening: &Opening, titles: &[Title]) {
    (sheet.title, sheet.subtitle) = (opening.title(), "Which of its programs?".into());
    sheet.back = Some(Command::Show(Page::Open));
    for Title { program, name, description, icon, .. } in titles {
        let (path, area) =
            (printable(program.as_deref().unwrap_or_default()), sheet.below(66.0, 4.0));
        let chosen = Opening { program: program.clone(), ..opening.clone() };
        let row = sheet.add(area, Look::Program(icon.clone()), name).does(Command::Open(chosen));
        row.detail(if description.is_empty() { &path } else { description });
        row.help(if description.is_empty() {
            String::new()
        } else {
            format!("{path}: {description}")
        });
    }
}

pub fn recent_files(sheet: &mut Sheet) {
    sheet.subtitle = "Disk images, archives, programs and their drawers".into();
    let browse = Page::Browse(browser::first_folder(), Purpose::Run);
    sheet.row(Look::Link, "Open a file").does(Command::Show(browse));
    sheet.filled += 8.0;
    let (mut recent, fourfold) = (recent::all(), Opening::fourfold().ok());
    let is_fourfold =
        |opening: &Opening| fourfold.as_ref().is_some_and(|it| it.files == opening.files);
    if !recent.iter().any(is_fourfold) {
        recent.splice(recent.len().min(5)..recent.len().min(5), fourfold.clone());
    }
    for (index, opening) in recent.into_iter().enumerate() {
        let (picture, detail) = match opening.cover() {
            Some(cover) => (cover.thumbnail.image(), age(&cover)),
            None if is_fourfold(&opening) => {
                (Image::read(FOURFOLD).ok().map(|it| it.halved()), "Comes with Lorraine".into())
            }
            None => (None, String::new()),
        };
        let help = opening.files.first().map(|file| printable(&file.display().to_string()));
        let card = sheet.add(sheet.cell(index, 190.0), Look::Card(picture), opening.title());
        card.detail(detail).help(help.unwrap_or_default()).does(Command::Open(opening));
    }
}
