//! The tabs, and which page is which.

use std::mem::discriminant;

use lorraine_emulator::Key;

use super::context::Context;
use super::widget::{Look, Sheet};
use super::{browser, game, keys, library, machine, manual, preferences};
use crate::window::canvas::{Rect, rect};
use crate::window::commands::Command;
use crate::window::game::Game;
use crate::window::page::{Page, Purpose};

/// `qualifiers` are held on the Amiga's keyboard, and `typed` is in the page's field.
pub fn lay_out(page: &Page, context: Context, qualifiers: &[Key], typed: &str) -> Sheet {
    let mut whole = Sheet::default();
    let sheet = &mut whole;
    tabs(sheet, page, context.game);
    match (page, context.game) {
        (Page::Game, Some(running)) => game::overview(sheet, running, context),
        (Page::States, Some(running)) => game::states(sheet, running),
        (Page::Disks(drive), Some(running)) => game::disks(sheet, running, *drive),
        (Page::Manual(place), Some(running)) => manual::page(sheet, running.manuals(), *place),
        (Page::Cable, Some(running)) => machine::cable(sheet, running, typed),
        (Page::Machine(title), _) => machine::parts(sheet, title, context),
        (Page::ToolTypes(title, own), _) => machine::tool_types(sheet, title, own, typed, context),
        (Page::Failure(title, failure), _) => machine::failure(sheet, title, failure, context),
        (Page::Library { only_favourites }, _) => {
            library::titles(sheet, context.library, *only_favourites, typed)
        }
        (Page::Folders, _) => library::folders(sheet, context.library),
        (Page::Browse(folder, purpose), _) => browser::folder(sheet, folder, purpose),
        (Page::Programs(opening, titles), _) => library::programs(sheet, opening, titles),
        (Page::Controls, _) => preferences::controls(sheet, context),
        (Page::JoystickKeys, _) => preferences::joystick_keys(sheet, context),
        (Page::NewKey(preference), _) => preferences::new_key(sheet, *preference),
        (Page::Gamepad, _) => preferences::gamepad(sheet, context),
        (Page::Picture, _) => preferences::picture(sheet, context),
        (Page::Sound, _) => preferences::sound(sheet, context),
        (Page::Keyboard, _) => keys::keyboard(sheet, qualifiers),
        (Page::Keys, _) => keys::list(sheet),
        _ => library::recent_files(sheet),
    }
    whole
}

fn tabs(sheet: &mut Sheet, page: &Page, game: Option<&Game>) {
    let own = match page {
        Page::Browse(_, Purpose::Disk(_)) => Page::Disks(0),
        Page::Browse(_, Purpose::Library) | Page::Folders => Page::LIBRARY,
        Page::Browse(_, Purpose::Run) | Page::Programs(..) | Page::Failure(..) => Page::Open,
        Page::Browse(..) | Page::ToolTypes(..) | Page::Cable => Page::Machine(Default::default()),
        Page::JoystickKeys | Page::NewKey(_) | Page::Gamepad => Page::Controls,
        page => page.clone(),
    };
    let of_game = game.into_iter().flat_map(|game| {
        [
            (Page::Game, "Game"),
            (Page::States, "Save and load"),
            (Page::Disks(0), "Disks"),
            (Page::Manual(game.bookmark), "Manual"),
            (Page::Machine(game.opening.clone()), "Machine"),
        ]
    });
    let general = [
        (Page::LIBRARY, "Library"),
        (Page::Open, "Open"),
        (Page::Controls, "Controls"),
        (Page::Picture, "Picture"),
        (Page::Sound, "Sound"),
    ];
    let keys = game.map(|_| (Page::Keyboard, "Amiga keyboard")).into_iter();
    let place = |row: usize| rect(24.0, 92.0 + 37.0 * row as f32, 176.0, 34.0);
    let all = of_game.chain(general).chain(keys).chain([(Page::Keys, "Keys")]);
    for (row, (page, name)) in all.enumerate() {
        let is_own = discriminant(&page) == discriminant(&own);
        if is_own {
            sheet.title = name.into();
        }
        sheet.add(place(row), Look::Tab(is_own), name).does(Command::Show(page));
    }
    let quit =
        sheet.add(Rect { y: 552.0, ..place(0) }, Look::Tab(false), "Quit").does(Command::Quit);
    quit.help(if game.is_some() { "You can go on from here the next time." } else { "" });
}
