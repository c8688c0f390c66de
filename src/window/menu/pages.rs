//! What is on each page of the menu.

use chrono::{DateTime, Local};
use lorraine_emulator::Cover;
use lorraine_emulator::Key;
use lorraine_emulator::{Config, Processor};
use lorraine_media::png::Image;

use super::widget::{Look, Sheet};
use super::{browser, keys};
use crate::settings::{Preference, Preferences, Range};
use crate::window::canvas::{Rect, rect};
use crate::window::commands::Command;
use crate::window::game::Game;
use crate::window::library::{self, Opening, Slot};
use crate::window::page::Page;

const FOURFOLD: &[u8] = include_bytes!("../../../docs/fourfold.png");
const SLOTS: u8 = 5;

/// What the pages are about.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub game: Option<&'a Game>,
    pub preferences: Preferences,
}

pub fn lay_out(page: &Page, context: Context, qualifiers: &[Key]) -> Sheet {
    let mut sheet = Sheet::default();
    tabs(&mut sheet, page, context.game.is_some());
    let preferences = |sheet: &mut Sheet, list: &[Preference]| {
        list.iter().for_each(|it| preference(sheet, *it, context.preferences));
    };
    match (page, context.game) {
        (Page::Game, Some(game)) => {
            this_game(&mut sheet, game);
            preferences(&mut sheet, &[Preference::FastLoading, Preference::Resume]);
        }
        (Page::States, Some(game)) => states(&mut sheet, game),
        (Page::Disks(drive), Some(game)) => disks(&mut sheet, game, *drive),
        (Page::Keyboard, _) => keys::keyboard(&mut sheet, qualifiers),
        (Page::Keys, _) => keys::list(&mut sheet),
        (Page::Browse { folder, drive }, _) => browser::folder(&mut sheet, folder, *drive),
        (Page::Programs(opening, programs), _) => browser::programs(&mut sheet, opening, programs),
        (Page::Controls, game) => {
            let whose = game.map_or("every program", |game| game.run.title());
            sheet.subtitle = format!("For {whose}");
            preferences(
                &mut sheet,
                &[Preference::Ports, Preference::CursorKeys, Preference::Mouse],
            );
            sheet.note("The cursor keys are the joystick. Ctrl fires, and the right Shift is the second button.");
            sheet.note(
                "A gamepad can be plugged in at any time, and a second one takes the other port.",
            );
            sheet.note(
                "To open a program's menus, tap the right button. Then click on your choice.",
            );
        }
        (Page::Picture, _) => {
            use Preference::{FullScreen, Picture, ScanLines, SmoothMotion, StatusLine};
            preferences(&mut sheet, &[FullScreen, Picture, ScanLines, SmoothMotion, StatusLine]);
        }
        (Page::Sound, _) => preferences(&mut sheet, &[Preference::Volume, Preference::StereoWidth]),
        _ => open(&mut sheet),
    }
    sheet
}

fn tabs(sheet: &mut Sheet, page: &Page, has_game: bool) {
    let own = match page {
        Page::Browse { drive: Some(_), .. } | Page::Disks(_) => &Page::Disks(0),
        Page::Browse { .. } | Page::Programs(..) => &Page::Open,
        page => page,
    };
    let tabs = [
        (Page::Game, "Game", has_game),
        (Page::States, "Save and load", has_game),
        (Page::Disks(0), "Disks", has_game),
        (Page::Open, "Open", true),
        (Page::Controls, "Controls", true),
        (Page::Picture, "Picture", true),
        (Page::Sound, "Sound", true),
        (Page::Keyboard, "Amiga keyboard", has_game),
        (Page::Keys, "Keys", true),
    ];
    let place = |row: usize| rect(24.0, 92.0 + 44.0 * row as f32, 176.0, 40.0);
    for (row, (page, name, _)) in tabs.into_iter().filter(|tab| tab.2).enumerate() {
        if page == *own {
            sheet.title = name.into();
        }
        sheet.add(place(row), Look::Tab(page == *own), name).does(Command::Show(page));
    }
    let quit =
        sheet.add(Rect { y: 510.0, ..place(0) }, Look::Tab(false), "Quit").does(Command::Quit);
    quit.help(if has_game { "You can go on from here the next time." } else { "" });
}

/// A preference's name, what it is for, and the names of its values.
fn words(preference: Preference) -> (&'static str, &'static str, &'static [&'static str]) {
    match preference {
        Preference::Picture => (
            "Border",
            "Overscan is all that the Amiga sends to a television.",
            &["Cropped", "Full overscan"],
        ),
        Preference::ScanLines => {
            ("Scan lines", "Dark gaps between the lines, as on a picture tube.", &[])
        }
        Preference::SmoothMotion => (
            "Smooth motion",
            "Blends the Amiga's 50 frames a second evenly over a 60 Hz display's.",
            &[],
        ),
        Preference::FullScreen => ("Full screen", "F11 does this too.", &[]),
        Preference::StatusLine => {
            ("Status line", "Without it, messages appear over the picture.", &[])
        }
        Preference::Volume => ("Volume", "F12+Up and F12+Down do this too.", &[]),
        Preference::StereoWidth => {
            ("Stereo width", "An Amiga has two voices hard left and two hard right.", &[])
        }
        Preference::Ports => (
            "Ports",
            "With two joysticks, the keys are in port 1 and a gamepad is in port 2.",
            &["Mouse in 1, joystick in 2", "Joystick in 1, mouse in 2", "Two joysticks"],
        ),
        Preference::CursorKeys => (
            "Cursor keys",
            "Choose one if a program takes each press twice.",
            &["Keys and joystick", "Only the joystick", "Only keys"],
        ),
        Preference::Mouse => (
            "Mouse",
            "A click captures the mouse, and F12 frees it.",
            &["Captured if a game needs it", "Always captured", "Never captured"],
        ),
        Preference::FastLoading => {
            ("Fast loading", "Fast-forwards while a floppy loads, unless sound is playing.", &[])
        }
        Preference::Resume => ("Always resume", "Starts each program where you left it.", &[]),
    }
}

fn value_name(preference: Preference, value: u8) -> String {
    words(preference).2.get(usize::from(value)).map_or(format!("{value}%"), |name| (*name).into())
}

/// A preference and its value, for the status line.
pub fn describe(preference: Preference, value: u8) -> String {
    format!("{}: {}", words(preference).0, value_name(preference, value).to_lowercase())
}

fn preference(sheet: &mut Sheet, preference: Preference, all: Preferences) {
    let ((name, help, _), value) = (words(preference), all.get(preference));
    let adjust = |steps| Command::Adjust(preference, steps);
    let row = match preference.range() {
        Range::Switch => sheet.row(Look::Switch(value != 0), name).does(adjust(1)),
        Range::Percent => sheet.row(Look::Slider(preference, value), name).steps(adjust),
        Range::Words(_) => sheet.row(Look::Choice, name).steps(adjust),
    };
    row.detail(value_name(preference, value)).help(help);
}

/// The clocks that a machine's CPU can be given in MHz, and which of them is nearest its own.
pub fn cpu_clocks(config: &Config) -> (&'static [u32], usize) {
    let clocks: &[u32] =
        if config.processor < Processor::M68ec020 { &[7, 14, 28] } else { &[14, 28, 50, 100] };
    let distance =
        |place: &usize| config.cpu_hertz().abs_diff(1_000_000 * u64::from(clocks[*place]));
    (clocks, (0..clocks.len()).min_by_key(distance).unwrap_or(0))
}

/// When a state was saved, in a few words.
fn age(cover: &Cover) -> String {
    let time = cover.saved_at.and_then(|seconds| DateTime::from_timestamp(seconds, 0));
    let Some(time) = time.map(|time| time.with_timezone(&Local)) else { return "Saved".into() };
    let format = match (Local::now().date_naive() - time.date_naive()).num_days() {
        0 => "Today, %H:%M",
        1 => "Yesterday, %H:%M",
        _ => "%-d %B %Y",
    };
    time.format(format).to_string()
}

fn this_game(sheet: &mut Sheet, game: &Game) {
    (sheet.title, sheet.subtitle) = (game.run.title().into(), game.run.description());
    sheet.row(Look::Row, "Continue").detail("F12").does(Command::Menu);
    if let Some(cover) = Slot::Resume.cover(&game.run).filter(|_| !game.can_undo()) {
        sheet
            .row(Look::Row, "Resume where you left off")
            .detail(age(&cover))
            .does(Command::Load(Slot::Resume));
    }
    let record = if game.is_recording() { "Stop recording" } else { "Record picture and sound" };
    for (label, key, command) in [
        ("Take a screenshot", "F12+C", Command::Screenshot),
        (record, "F12+A", Command::Record),
        ("Paste text", "F12+V", Command::Paste),
        ("Reset the Amiga", "F12+R", Command::Reset),
    ] {
        sheet.row(Look::Row, label).detail(key).does(command);
    }
    let megahertz = game.run.config().cpu_hertz() / 1_000_000;
    (sheet.row(Look::Choice, "Processor speed").steps(Command::Accelerate))
        .detail(format!("{megahertz} MHz"))
        .help("A faster Amiga thinks sooner in a board game, but may upset an action game.");
}

fn states(sheet: &mut Sheet, game: &Game) {
    sheet.subtitle =
        "A state is the whole Amiga at one moment. F12+S and F12+L use the first.".into();
    for (index, slot) in (1..=SLOTS).map(Slot::Numbered).chain([Slot::Resume]).enumerate() {
        let (area, cover) = (sheet.cell(index, 232.0), slot.cover(&game.run));
        let exists = slot.path(&game.run).is_ok_and(|path| path.exists());
        let name = if let Slot::Numbered(number) = slot {
            format!("State {number}")
        } else {
            "Where you left off".into()
        };
        let picture = cover.as_ref().and_then(|cover| cover.thumbnail.image());
        let detail =
            cover.as_ref().map_or(if exists { "Cannot be read" } else { "Empty" }.into(), age);
        sheet.add(area, Look::Card(picture), name).detail(detail);
        let button = |column: f32| rect(area.x + 90.0 * column, area.bottom() + 5.0, 86.0, 34.0);
        sheet.add(button(0.0), Look::Button, "Save").command =
            (slot != Slot::Resume).then_some(Command::Save(slot));
        let load = sheet.add(button(1.0), Look::Button, "Load").help("F12+U undoes a load.");
        load.command = exists.then_some(Command::Load(slot));
    }
}

/// A disk's name without its folders.
pub fn disk_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

fn disks(sheet: &mut Sheet, game: &Game, drive: usize) {
    sheet.subtitle = format!("Choose the disk for df{drive}. F12+D puts the next one into df0.");
    for (disk, (name, place)) in game.run.disks().enumerate() {
        let row = sheet.entry(Look::Row, disk_name(name));
        row.detail(place.map(|drive| format!("in df{drive}")).unwrap_or_default());
        row.does(if place == Some(drive) {
            Command::Menu
        } else {
            Command::Put { drive, disk: Some(disk) }
        });
    }
    sheet.filled += if sheet.filled > 0.0 { 16.0 } else { 0.0 };
    let browse = Page::Browse { folder: browser::first_folder(), drive: Some(drive) };
    sheet.row(Look::Link, "Insert another disk").does(Command::Show(browse));
    if game.run.disks().any(|(_, place)| place == Some(drive)) {
        sheet.row(Look::Row, "Eject").does(Command::Put { drive, disk: None });
    }
    let drives = i32::from(game.run.config().drives);
    if drives > 1 {
        let other = |steps: i32| {
            Command::Show(Page::Disks((drive as i32 + steps).rem_euclid(drives) as usize))
        };
        sheet.row(Look::Choice, "Drive").detail(format!("df{drive}")).steps(other);
    }
}

fn open(sheet: &mut Sheet) {
    sheet.subtitle = "Disk images, archives, programs and their drawers".into();
    let browse = Page::Browse { folder: browser::first_folder(), drive: None };
    sheet.row(Look::Link, "Open a file").does(Command::Show(browse));
    sheet.filled += 8.0;
    let (mut recent, fourfold) = (library::recent(), Opening::fourfold().ok());
    let is_fourfold =
        |opening: &Opening| fourfold.as_ref().is_some_and(|it| it.files == opening.files);
    if !recent.iter().any(is_fourfold) {
        recent.splice(recent.len().min(5)..recent.len().min(5), fourfold.clone());
    }
    for (index, opening) in recent.into_iter().enumerate() {
        let (picture, detail) = match opening.cover() {
            Some(cover) => (cover.thumbnail.image(), age(&cover)),
            None if is_fourfold(&opening) => {
                (Image::read(FOURFOLD).ok().map(halved), "Comes with Lorraine".into())
            }
            None => (None, String::new()),
        };
        let help = opening.files.first().map(|file| file.display().to_string());
        let card = sheet.add(sheet.cell(index, 190.0), Look::Card(picture), opening.title());
        card.detail(detail).help(help.unwrap_or_default()).does(Command::Open(opening));
    }
}

/// A picture at half its size, for a card, which would skip too many of its pixels.
fn halved(image: Image) -> Image {
    use crate::window::scaler::{WHOLE, mix};
    let (width, height) = (image.width / 2, image.height / 2);
    let rows = (0..height).flat_map(|y| image.row(2 * y).as_chunks::<2>().0);
    Image {
        width,
        height,
        pixels: rows.map(|&[a, b]| mix(a, b, WHOLE / 2)).collect(),
        notes: Vec::new(),
    }
}
