//! What a player does in the real window with no terminal.

use std::fs;

use crate::builders::lha;
use crate::common::{Sandbox, program};
use crate::desktop::Desktop;
use crate::inputs::*;
use crate::window::{buttons, shows};

const STATUS_LINE: (usize, usize) = (400, 610);
const QUIT: (usize, usize) = (100, 570);

fn tab(row: usize) -> (usize, usize) {
    (100, 110 + 37 * row)
}

/// The right end of a row of a list.
fn entry(row: usize) -> (usize, usize) {
    (750, 106 + 33 * row)
}

fn settings(sandbox: &Sandbox) -> String {
    let text = String::from_utf8(sandbox.read("home/settings.toml")).unwrap();
    text.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join(" ")
}

fn fish_disk() -> Vec<u8> {
    let read = |name| fs::read(program(name)).unwrap();
    let contents = "This is disk 1.\n\nFourfold\tFour in\n\t\ta row.\n\nSpecimen\tShows text.\n";
    let rules = "\n".repeat(12) + &"#".repeat(80);
    files_disk(
        "AmigaLibDisk1",
        &[
            ("Contents", contents.as_bytes()),
            ("Fourfold/Fourfold", &read("fourfold/Fourfold/Fourfold.68000")),
            ("Fourfold/Fourfold.info", &read("fourfold/Fourfold/Fourfold.68000.info")),
            ("Fourfold/Rules", rules.as_bytes()),
            ("Specimen/Specimen", &read("specimen/Specimen")),
            ("Specimen/Specimen.info", &icon(None, 0, &[])),
        ],
    )
}

#[test]
fn by_mouse_alone_a_game_is_found_read_about_set_up_played_and_resumed() {
    let sandbox = Sandbox::new();
    sandbox.write("games/Fish.adf", fish_disk());
    sandbox.write("games/cut.lha", &lha(&[("Game", &[7; 900])])[..500]);
    let (card, star) = ((500, 200), (571, 293));
    // The second card has the blue of Fourfold's board.
    let has_picture = |it: &Desktop| {
        let picture = it.picture();
        let is_blue = |pixel: u32| pixel & 0xFF > 0xA0 && pixel >> 16 < 0x60;
        (420..580).filter(|x| (150..260).any(|y| is_blue(picture.at(*x, y)))).count() > 60
    };

    let mut desktop = Desktop::start_for_the_menu(&sandbox, "");
    desktop.wait_for_the_menu();
    desktop.click(&[tab(0), entry(0), entry(2), entry(0)]);
    desktop.wait_for_note("the library has 3 titles", 1);
    desktop.wait_until("Fourfold has its picture", has_picture);
    desktop.wait_for_note("the library has a picture of", 2);
    assert!(!sandbox.path("home/saves").exists() && !sandbox.path("home/last-run").exists());
    let index = String::from_utf8(sandbox.read("home/library/index.json")).unwrap();
    assert!(
        index.contains("\"Four in a row.\"") && index.contains("\"is_damaged\":true"),
        "{index}"
    );

    desktop.click(&[star, card]);
    desktop.wait_for_note("starting Fourfold/Fourfold", 1);
    desktop.click(&[STATUS_LINE, tab(3)]);
    desktop.wait_until("the rules fill a line", |it| {
        let picture = it.picture();
        (224..776).filter(|x| (336..350).any(|y| picture.at(*x, y) >> 16 > 0xA0)).count() > 400
    });
    // From automatic back to the last of the models.
    desktop.click(&[tab(4), (506, entry(1).1), entry(0)]);
    desktop.wait_for_note("A1200", 1);
    assert!(settings(&sandbox).ends_with("[programs.\"Fish/Fourfold\"] model = \"a1200\""));
    desktop.wait_until("the game has drawn itself", |it| buttons(&it.picture()).len() >= 3);
    desktop.wait_until("it waits for a move", |it| shows(it, &sandbox, "Your move"));
    desktop.click(&[buttons(&desktop.picture())[0]]);
    desktop.wait_until("it gives a hint", |it| shows(it, &sandbox, "Try column"));
    desktop.click(&[STATUS_LINE, QUIT]);
    desktop.finish();

    sandbox.write("games/Zoo.lha", lha(&[("Zoo", &returning(0))]));
    let desktop = Desktop::start_for_the_menu(&sandbox, "");
    desktop.wait_for_note("the library has 4 titles", 1);
    desktop.wait_until("the picture has been kept", has_picture);
    assert_eq!(desktop.notes().matches("the library reads").count(), 1, "{}", desktop.notes());
    // It is the only favourite, and so the first.
    desktop.click(&[(590, 110), (300, 200)]);
    desktop.wait_for_note("this is where you left off", 1);
    assert!(shows(&desktop, &sandbox, "Try column"));
}

#[test]
fn a_disk_of_several_programs_offers_them_and_the_library_is_searched() {
    let sandbox = Sandbox::new();
    sandbox.write("games/Fish.adf", fish_disk());
    sandbox
        .write("home/library/library.json", r#"{"version":1,"folders":["games"],"favourites":[]}"#);
    let mut desktop = Desktop::start_for_the_menu(&sandbox, "games/Fish.adf");
    desktop.wait_for_the_menu();
    desktop.click(&[(500, 190)]);
    desktop.wait_for_note("starting Specimen/Specimen", 1);
    desktop.click(&[STATUS_LINE, tab(5)]);
    desktop.wait_for_note("the library has a picture of", 2);
    desktop.click(&[(300, 110)]);
    desktop.xdotool("type rowx");
    desktop.xdotool("key BackSpace Down Return");
    desktop.wait_for_note("starting Fourfold/Fourfold", 1);
    desktop.quit();
    let recent = String::from_utf8(sandbox.read("home/states/recent.json")).unwrap();
    assert_eq!(recent.matches("\"program\"").count(), 2, "{recent}");
}

#[test]
fn a_crash_has_a_button_for_its_remedy_and_the_end_leads_to_the_menu() {
    let sandbox = Sandbox::new();
    // EXTB.L is the 68020's.
    sandbox.write("Late", executable(&[0x49C0]));
    sandbox.write("home/settings.toml", "[programs.Late]\nmodel = \"a500\"\n");
    let mut desktop = Desktop::start_for_the_menu(&sandbox, "Late");
    desktop.wait_for_the_menu();
    desktop.xdotool("key Return");
    desktop.wait_for_note("the program has ended", 1);
    assert_eq!(settings(&sandbox), "[programs.Late] model = \"a1200\" fast = \"8M\"");
    desktop.wait_for_the_menu();
    desktop.quit();
}

#[test]
fn a_missing_library_leads_to_adding_its_archive() {
    let sandbox = Sandbox::new();
    // OldOpenLibrary, and then a return with 20.
    let code = [0x2C78, 4, 0x43FA, 10, 0x4EAE, 0xFE68, 0x7014, 0x4E75];
    let name = b"muimaster.library\0".as_chunks().0.iter().map(|it| u16::from_be_bytes(*it));
    sandbox.write("games/Needy", executable(&Vec::from_iter(code.into_iter().chain(name))));
    sandbox.write("games/mui.lha", lha(&[("MUI/Libs/muimaster.library", b"library")]));
    let desktop = Desktop::start_for_the_menu(&sandbox, "games/Needy");
    desktop.wait_for_the_menu();
    desktop.xdotool("key Return m Return");
    desktop.wait_for_note("the extra MUI has been added", 1);
    desktop.wait_for_note("starting Needy", 2);
}

#[test]
fn a_bad_file_is_explained_in_the_window_and_a_dropped_one_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.adf", "nothing");
    sandbox.write("an orange.rom", rom(256 * KIB, &set(0x180, 0xF80)));
    let mut desktop = Desktop::start_for_the_menu(&sandbox, "bad.adf");
    desktop.wait_for_the_menu();
    assert_eq!(desktop.property("WM_CLASS"), b"lorraine\0Lorraine\0");
    assert_eq!(desktop.property("_NET_WM_ICON").len(), 4 * (2 + 128 * 128));
    desktop.click(&[QUIT]);
    desktop.ends_with(2);

    let mut desktop = Desktop::start_for_the_menu(&sandbox, "bad.adf");
    desktop.drop_file(&format!("file://{}an%20orange.rom", sandbox.path("").display()));
    desktop.wait_for_colour(0xFF_8800);
    desktop.quit();
}

#[test]
fn a_joystick_s_key_is_changed_and_a_second_player_has_the_other_port() {
    let sandbox = Sandbox::new();
    // For ever: COLOR00 has the low digit of JOY1DAT as blue, and that of JOY0DAT as green.
    let code = [0x3039, 0xDF, 0xF00A, 0xE948, 0x8079, 0xDF, 0xF00C, 0x33C0, 0xDF, 0xF180, 0x60EA];
    sandbox.write("sticks.rom", rom(256 * KIB, &code));
    let desktop = Desktop::start_for_the_menu(&sandbox, "sticks.rom");
    desktop.xdotool("key F12");
    desktop.wait_for_the_menu();
    desktop.click(&[tab(7), (500, 314), (500, 364), entry(3)]);
    desktop.xdotool("key l F12 keydown l");
    // The mouse has left any count in the other port.
    desktop.wait_until("the first stick is right", |it| it.colour() & 0xFF == 0x33);
    desktop.xdotool("keyup l keydown d");
    desktop.wait_until("only the second is", |it| it.colour() & 0x33FF == 0x3300);
    desktop.xdotool("keyup d");
    desktop.wait_until("neither is", |it| it.colour() & 0x33FF == 0);
    assert!(settings(&sandbox).ends_with("second-player = true right-key = \"l\""));
}

#[test]
fn a_disk_is_protected_and_a_save_disk_made_while_playing() {
    let sandbox = Sandbox::new();
    sandbox.write("tally.adf", tally_disk());
    let desktop = Desktop::start_for_the_menu(&sandbox, "tally.adf --serial -");
    desktop.wait_until("it has booted", |it| it.serial().contains('1'));
    desktop.xdotool("key F12");
    desktop.wait_for_the_menu();
    desktop.click(&[tab(2), (500, 263)]);
    desktop.wait_for_note("the disk is write-protected", 1);
    desktop.xdotool("key F12+r");
    desktop.wait_until("its write is refused", |it| it.serial() == "1?");
    desktop.xdotool("key F12");
    desktop.wait_for_the_menu();
    desktop.click(&[tab(2), (500, 213)]);
    desktop.wait_for_note("df0: Save Disk.adf", 1);
    let folder = fs::read_dir(sandbox.path("home/disks")).unwrap().next().unwrap().unwrap().path();
    let disk = folder.join("Save Disk.adf");
    sandbox.run_args(["info", disk.to_str().unwrap()]).prints(0, &["volume \"Save Disk\""]);
}
