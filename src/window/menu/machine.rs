//! The pages about what a title runs on: its machine, its tool types, the cable, and a failure.

use std::path::Path;
use std::sync::LazyLock;

use lorraine_emulator::{extras, roms};
use lorraine_media::checksums::Identity;
use lorraine_media::tree::printable;

use super::browser;
use super::context::Context;
use super::widget::{Look, Sheet};
use crate::host::this_computer;
use crate::window::commands::Command;
use crate::window::failure::{Failure, Remedy};
use crate::window::game::Game;
use crate::window::opening::Opening;
use crate::window::page::{Page, Purpose};

const USUAL_PORT: &str = "6800";

/// Each option with its name on the page, and the values that are offered.
const PARTS: [(&str, &str, &[&str]); 8] = [
    ("model", "Model", &["a500", "a500plus", "a600", "a1200"]),
    ("cpu", "Processor", &["68000", "68010", "68020", "68030", "68040"]),
    ("fpu", "FPU", &["68882"]),
    ("chip", "Chip RAM", &["512K", "1M", "2M"]),
    ("fast", "Fast RAM", &["0M", "2M", "8M", "64M", "256M"]),
    ("video", "Television", &["pal", "ntsc"]),
    ("look", "Look", &["1.3", "3.1"]),
    ("drives", "Drives", &["1", "2", "3", "4"]),
];

/// The ROMs that there are, as the option names them.
static ROMS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let host = this_computer();
    let others =
        roms::search(&host).into_iter().filter(|it| matches!(it.identity, Identity::Kickstart(_)));
    let names = ["lorraine"].into_iter().chain(roms::installed_aros(&host).map(|_| "aros"));
    names.map(String::from).chain(others.map(|it| it.files.main.display().to_string())).collect()
});

fn is_running(title: &Opening, context: Context) -> bool {
    context.game.is_some_and(|game| game.opening == *title)
}

pub fn parts(sheet: &mut Sheet, title: &Opening, context: Context) {
    sheet.title = format!("The machine for {}", title.title());
    if title.files.is_empty() {
        sheet.title = "Machine".into();
        return sheet.note("A machine is remembered for a title. Open one first.");
    }
    let game = context.game.filter(|_| is_running(title, context));
    sheet.subtitle =
        game.map(|game| format!("Now: {}", game.run.description())).unwrap_or_default();
    (sheet.entry(Look::Row, "Start with this machine").does(Command::Restart(title.clone())))
        .help("The title starts afresh. Its saves stay.");
    let (given, roms) = (title.options(), Vec::from_iter(ROMS.iter().map(String::as_str)));
    let all = context.settings.complete(&given);
    for (key, name, values) in PARTS.into_iter().chain([("rom", "ROM", &roms[..])]) {
        let own = context.settings.own_option(&given, key).pop();
        let place =
            values.iter().position(|it| Some(*it) == own.as_deref()).unwrap_or(values.len());
        let step = |steps: i32| {
            let next =
                values.get((place as i32 + steps).rem_euclid(values.len() as i32 + 1) as usize);
            Command::Configure(title.clone(), key, Vec::from_iter(next.map(|it| it.to_string())))
        };
        let value = all.get(key).pop().map_or("Automatic".into(), |value| {
            let name =
                printable(&Path::new(&value).file_name().unwrap_or_default().to_string_lossy());
            if key == "rom" { name } else { name.to_uppercase().replace("PLUS", " Plus") }
        });
        let help = "Lorraine chooses what is left automatic. A model brings only its own memory.";
        sheet.entry(Look::Choice, name).steps(step).detail(value).help(help);
    }
    let browse = |purpose| Command::Show(Page::Browse(browser::first_folder(), purpose));
    sheet.entry(Look::Link, "Choose a ROM file").does(browse(Purpose::Rom(title.clone())));
    let added = Vec::from_iter(extras::installed(&this_computer()).into_iter().map(|it| it.name));
    (sheet.entry(Look::Link, "Add an extra").does(browse(Purpose::Extra(title.clone(), false))))
        .help(match added.join(", ") {
            names if names.is_empty() => {
                "An archive such as MUI's or WHDLoad's, for all titles.".into()
            }
            names => format!("There are {names}."),
        });
    if game.is_none_or(|game| game.run.program_start().is_some()) {
        sheet.entry(Look::Link, "Tool types").does(Command::ShowToolTypes(title.clone()));
    }
    if game.is_some() {
        sheet.entry(Look::Link, "Serial cable").does(Command::Show(Page::Cable));
    }
}

/// `of_icon` are those that the program's icon has.
pub fn tool_types(
    sheet: &mut Sheet,
    title: &Opening,
    of_icon: &[String],
    typed: &str,
    context: Context,
) {
    sheet.title = format!("The tool types for {}", title.title());
    sheet.subtitle =
        "Each takes the place of the icon's of that name, from the next start on.".into();
    let back = Command::Show(Page::Machine(title.clone()));
    let own = context.settings.own_option(&title.options(), "tooltype");
    let name = |text: &str| text.split('=').next().unwrap_or_default().to_uppercase();
    let change = |old: &str, new: Option<&str>| {
        let others = own.iter().map(String::as_str).filter(|text| name(text) != name(old));
        Command::Configure(title.clone(), "tooltype", others.chain(new).map(String::from).collect())
    };
    let text = Some(typed.trim()).filter(|text| !text.is_empty());
    let add =
        text.map(|text| Command::All(vec![change(text, Some(text)), Command::Type(String::new())]));
    let field = sheet.row(Look::Field, "Type NAME or NAME=VALUE").detail(typed);
    field.does(add.clone().unwrap_or(Command::Type(String::new())));
    sheet.entry(Look::Button, "Add it").command = add;
    sheet.entry(Look::Link, "Back to the machine").does(back.clone());
    sheet.back = Some(back);
    for text in &own {
        sheet.entry(Look::Row, printable(text)).detail("Remove").does(change(text, None));
    }
    if !of_icon.is_empty() {
        sheet.note("The icon has these. One in brackets is switched off.");
    }
    for text in of_icon {
        let bare = text.trim().trim_start_matches('(').trim_end_matches(')');
        sheet.entry(Look::Row, text).detail("Copy").does(Command::Type(bare.into()));
    }
}

pub fn cable(sheet: &mut Sheet, game: &Game, typed: &str) {
    sheet.title = "Serial cable".into();
    sheet.back = Some(Command::Show(Page::Machine(game.opening.clone())));
    if let Some(address) = game.run.cable() {
        sheet.subtitle = format!("It leads to {address}.");
        sheet.row(Look::Row, "Continue").does(Command::Menu);
        sheet.row(Look::Row, "Pull it out").does(Command::Cable(None));
    } else {
        let address = Some(typed.trim()).filter(|it| !it.is_empty()).unwrap_or(USUAL_PORT);
        let plug_in = Command::Cable(Some(address.into()));
        sheet.row(Look::Field, USUAL_PORT).detail(typed).does(plug_in.clone());
        sheet.row(Look::Row, "Plug it in").does(plug_in);
    }
    sheet.note("Give both Lorraines the same address. A port alone stays within this computer.");
    sheet.note(
        "For two computers, give both the address of one of them, such as 192.168.1.5:6800. \
         Any Lorraine that can reach it can then plug in.",
    );
}

pub fn failure(sheet: &mut Sheet, title: &Opening, failure: &Failure, context: Context) {
    let name = Some(title.title()).filter(|name| !name.is_empty());
    sheet.title = format!("{} did not work", name.as_deref().unwrap_or("That"));
    for paragraph in &failure.text {
        sheet.note(paragraph);
    }
    let restart = Command::Restart(title.clone());
    match failure.remedy {
        Some(Remedy::AddExtra) => {
            let browse = Page::Browse(browser::first_folder(), Purpose::Extra(title.clone(), true));
            sheet.row(Look::Link, "Add the archive that has it").does(Command::Show(browse));
        }
        Some(Remedy::Machine(label, changes)) => {
            let change = |&(key, value): &(_, Option<&str>)| {
                Command::Configure(title.clone(), key, Vec::from_iter(value.map(String::from)))
            };
            let all = changes.iter().map(change).chain([restart.clone()]);
            sheet.row(Look::Row, label).does(Command::All(all.collect()));
        }
        None => {}
    }
    if let Some(game) = context.game {
        sheet.row(Look::Row, format!("Back to {}", game.opening.title())).does(Command::Menu);
    }
    if name.is_some() {
        sheet.row(Look::Row, "Start it again").does(restart);
        sheet
            .row(Look::Link, "Change its machine")
            .does(Command::Show(Page::Machine(title.clone())));
    }
    sheet.row(Look::Link, "Open something else").does(Command::Show(Page::Open));
}
