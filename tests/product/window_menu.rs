//! States, rewinding and settings in the real window.

use std::fs;

use crate::common::Sandbox;
use crate::desktop::Desktop;
use crate::inputs::*;

/// The colours of a ROM that turns from black to blue for good once the joystick has gone right.
const BEFORE: u32 = 0;
const AFTER: u32 = 0x33;

fn with_latch() -> Sandbox {
    let sandbox = Sandbox::new();
    // moveq #0,d0; then for ever: or.w JOY1DAT,d0; move.w d0,COLOR00
    let code = [0x7000, 0x8079, 0xDF, 0xF00C, 0x33C0, 0xDF, 0xF180, 0x60F2];
    sandbox.write("latch.rom", rom(256 * KIB, &code));
    sandbox
}

fn go_right(desktop: &Desktop) {
    desktop.xdotool("key Right");
    desktop.wait_for_colour(AFTER);
}

#[test]
fn a_state_is_saved_and_loaded_with_the_mouse_and_a_damaged_one_changes_nothing() {
    let sandbox = with_latch();
    let desktop = Desktop::start(&sandbox, "latch.rom");
    let click =
        |place: &str| desktop.xdotool(&format!("mousemove --window WINDOW {place} click 1"));
    // The menu knows its size once it has been drawn.
    let open_states = || {
        desktop.xdotool("key F12");
        desktop.wait_until("the menu is open", |it| ![BEFORE, AFTER].contains(&it.colour()));
        click("100 150");
    };
    open_states();
    click("455 302");
    desktop.wait_for_note("2.state", 1);
    desktop.xdotool("key Escape");
    go_right(&desktop);
    open_states();
    click("545 302");
    desktop.wait_for_colour(BEFORE);
    desktop.xdotool("key F12+u");
    desktop.wait_for_colour(AFTER);

    let folder = fs::read_dir(sandbox.path("home/states")).unwrap().map(|it| it.unwrap().path());
    let folder = folder.into_iter().find(|path| path.is_dir()).unwrap();
    fs::write(folder.join("1.state"), &fs::read(folder.join("2.state")).unwrap()[..999]).unwrap();
    desktop.xdotool("key F12+l");
    desktop.wait_for_note("1.state: the state is damaged", 1);
    desktop.xdotool("key F12+c");
    desktop.wait_for_note("screenshot saved in", 1);
    assert_eq!(desktop.colour(), AFTER);
}

#[test]
fn rewinding_undoes_a_move_and_closing_leaves_a_state_to_resume() {
    let sandbox = with_latch();
    let mut desktop = Desktop::start(&sandbox, "latch.rom");
    desktop.wait_until("the power light is drawn", |it| it.picture().at(18, 630) >> 16 > 0x30);
    go_right(&desktop);
    desktop.xdotool("keydown F12 keydown Left");
    desktop.wait_for_colour(BEFORE);
    desktop.xdotool("keyup Left keyup F12");
    go_right(&desktop);
    desktop.quit();

    let desktop = Desktop::start(&sandbox, "latch.rom");
    desktop.wait_for_note("choose Resume", 1);
    assert_eq!(desktop.colour(), BEFORE);
    desktop.xdotool("key F12 Down Return");
    desktop.wait_for_colour(AFTER);
}

#[test]
fn changes_go_into_the_settings_beside_the_user_s_comments() {
    let sandbox = with_latch();
    sandbox.write("home/settings.toml", "# Mine\nvolume = 20 # at night\n");
    let mut desktop = Desktop::start(&sandbox, "latch.rom");
    desktop.xdotool("key F12+Up F12+j F12+j F12+w");
    desktop.quit();
    let own = "[programs.latch]\ncursor-keys = \"keys\"\nports = \"swapped\"\n";
    let expected = format!("# Mine\nvolume = 30 # at night\n\n{own}");
    assert_eq!(String::from_utf8(sandbox.read("home/settings.toml")).unwrap(), expected);

    // The mouse is now in the port that the ROM reads.
    let desktop = Desktop::start(&sandbox, "latch.rom");
    desktop.xdotool("mousemove --window WINDOW 300 300 mousemove_relative 60 0");
    desktop.wait_until("the mouse turns it blue", |it| it.colour() != BEFORE);
}

#[test]
fn states_that_were_made_with_another_rom_stay_in_the_slots_and_bring_that_rom() {
    let sandbox = Sandbox::new();
    sandbox.write("old.rom", rom(256 * KIB, &set(0x180, 0xF80)));
    sandbox.write("new.rom", rom(256 * KIB, &set(0x180, 0x08F)));
    sandbox.write("game.adf", vec![1; ADF_BYTES]);
    let mut desktop = Desktop::start(&sandbox, "game.adf --rom old.rom");
    desktop.wait_for_colour(0xFF_8800);
    desktop.xdotool("key F12+s");
    desktop.quit();

    let desktop = Desktop::start(&sandbox, "game.adf --rom new.rom");
    desktop.wait_for_note("choose Resume", 1);
    desktop.wait_for_colour(0x00_88FF);
    // After a reset, the colour is the ROM's doing and not the state's.
    desktop.xdotool("key F12+l F12+r");
    desktop.wait_for_note("reset", 1);
    desktop.wait_for_colour(0xFF_8800);
    desktop.xdotool("key F12+u");
    desktop.wait_for_colour(0x00_88FF);
}

#[test]
fn the_released_versions_slots_for_two_roms_all_reach_the_menu() {
    let sandbox = crate::released::user();
    sandbox.write("third.rom", rom(256 * KIB, &set(0x180, 0x0F0)));
    let states = || {
        let folders = fs::read_dir(sandbox.path("home/states")).unwrap().flatten();
        let files = folders.flat_map(|folder| fs::read_dir(folder.path())).flatten().flatten();
        files.map(|file| (fs::read(file.path()).unwrap(), file.path())).collect::<Vec<_>>()
    };
    let before = states();
    let desktop = Desktop::start(&sandbox, "Slots.adf --rom third.rom");
    desktop.wait_for_note("choose Resume", 1);
    let (after, folder) = (states(), states()[0].1.with_file_name(""));
    for name in ["1", "2", "3", "resume"] {
        assert!(folder.join(name).with_extension("state").exists(), "{name}");
    }
    assert!(before.iter().all(|(old, _)| after.iter().any(|(new, _)| new == old)));

    for name in ["orange.rom", "blue.rom"] {
        sandbox.write(&format!("home/roms/{name}"), sandbox.read(name));
    }
    desktop.xdotool("key F12+l");
    desktop.wait_until("the state shows", |it| [0xFF_8800, 0x00_88FF].contains(&it.colour()));
}

#[test]
fn two_versions_of_a_program_have_their_own_slots() {
    let sandbox = Sandbox::new();
    for version in ["v1", "v2"] {
        let program = format!("{version}/Game/Game");
        let file = if version == "v1" { "needs/Needs" } else { "specimen/Specimen" };
        sandbox.write(&program, fs::read(crate::common::program(file)).unwrap());
        let mut desktop = Desktop::start(&sandbox, &program);
        desktop.xdotool("key F12+s");
        desktop.wait_for_note("1.state", 1);
        desktop.quit();
    }
    let folders = fs::read_dir(sandbox.path("home/states")).unwrap().flatten();
    assert_eq!(folders.filter(|folder| folder.path().join("1.state").exists()).count(), 2);
}
