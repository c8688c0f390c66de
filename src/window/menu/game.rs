//! The pages about the game that is running: itself, its states and its disks.

use chrono::{DateTime, Local};
use lorraine_emulator::options::DRIVES;
use lorraine_emulator::{Config, Cover, Processor};

use super::context::Context;
use super::widget::{Look, Sheet};
use super::{browser, preferences};
use crate::settings::Preference;
use crate::window::canvas::rect;
use crate::window::commands::Command;
use crate::window::game::Game;
use crate::window::page::{Page, Purpose};
use crate::window::slot::Slot;

const SLOTS: u8 = 5;

/// The clocks that a machine's CPU can be given in MHz, and which of them is nearest its own.
pub fn cpu_clocks(config: &Config) -> (&'static [u32], usize) {
    let clocks: &[u32] =
        if config.processor < Processor::M68ec020 { &[7, 14, 28] } else { &[14, 28, 50, 100] };
    let distance =
        |place: &usize| config.cpu_hertz().abs_diff(1_000_000 * u64::from(clocks[*place]));
    (clocks, (0..clocks.len()).min_by_key(distance).unwrap_or(0))
}

/// When a state was saved, in a few words.
pub fn age(cover: &Cover) -> String {
    let time = cover.saved_at.and_then(|seconds| DateTime::from_timestamp(seconds, 0));
    let Some(time) = time.map(|time| time.with_timezone(&Local)) else { return "Saved".into() };
    let format = match (Local::now().date_naive() - time.date_naive()).num_days() {
        0 => "Today, %H:%M",
        1 => "Yesterday, %H:%M",
        _ => "%-d %B %Y",
    };
    time.format(format).to_string()
}

pub fn overview(sheet: &mut Sheet, game: &Game, context: Context) {
    (sheet.title, sheet.subtitle) = (game.opening.title(), game.run.description());
    sheet.row(Look::Row, "Continue").detail("F12").does(Command::Menu);
    if let Some(cover) = Slot::Resume.cover(&game.run).filter(|_| !game.can_undo()) {
        sheet
            .row(Look::Row, "Resume where you left off")
            .detail(age(&cover))
            .does(Command::Load(Slot::Resume));
    }
    if let Some(failure) = game.failure.clone() {
        let page = Page::Failure(game.opening.clone(), failure);
        sheet.row(Look::Link, "What has gone wrong").does(Command::Show(page));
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
    preferences::rows(sheet, &[Preference::FastLoading, Preference::Resume], context);
}

pub fn states(sheet: &mut Sheet, game: &Game) {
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

pub fn disks(sheet: &mut Sheet, game: &Game, drive: usize) {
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
    let browse = Page::Browse(browser::first_folder(), Purpose::Disk(drive));
    sheet.row(Look::Link, "Insert another disk").does(Command::Show(browse));
    (sheet.row(Look::Row, "Insert a save disk").does(Command::InsertSaveDisk(drive)))
        .help("A blank, formatted disk of this title's own. It keeps what is written to it.");
    if let Some(disk) = game.run.disks().position(|(_, place)| place == Some(drive)) {
        let is_protected = game.run.is_protected(disk);
        let tab = sheet.row(Look::Switch(is_protected), "Write-protected");
        tab.does(Command::Protect(disk, !is_protected));
        sheet.row(Look::Row, "Eject").does(Command::Put { drive, disk: None });
    }
    let drives = i32::from(game.run.config().drives);
    if drives > 1 {
        let other = |steps: i32| {
            Command::Show(Page::Disks((drive as i32 + steps).rem_euclid(drives) as usize))
        };
        sheet.row(Look::Choice, "Drive").detail(format!("df{drive}")).steps(other);
    }
    if drives < DRIVES as i32 {
        let more =
            Command::Configure(game.opening.clone(), "drives", vec![(drives + 1).to_string()]);
        let machine = Command::Show(Page::Machine(game.opening.clone()));
        (sheet.row(Look::Link, "Add a drive").does(Command::All(vec![more, machine])))
            .help("An Amiga notices a new drive only when it starts.");
    }
}
