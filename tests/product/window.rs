//! The real window.

use std::time::{Duration, Instant};

use crate::common::{Picture, Sandbox, digest_in, program};
use crate::desktop::Desktop;
use crate::inputs::*;

/// The share of the frame's lit pixels that a window shows in their places, when the picture fills
/// its height and is `width` wide.
fn likeness(frame: &Picture, window: &Picture, width: usize) -> f64 {
    let places = (0..frame.height).flat_map(|y| (0..frame.width).map(move |x| (x, y)));
    let lit: Vec<_> = places.filter(|&(x, y)| frame.at(x, y) != frame.at(0, y)).collect();
    assert!(lit.len() > 20_000, "the frame is nearly empty");
    let shown = lit.iter().filter(|&&(x, y)| {
        let across = (window.width - width) / 2 + (2 * x + 1) * width / (2 * frame.width);
        let down = (2 * y + 1) * window.height / (2 * frame.height);
        window.at(across, down) == frame.at(x, y)
    });
    shown.count() as f64 / lit.len() as f64
}

/// Where the welcome disk has seen clicks.
fn clicks(desktop: &Desktop) -> Vec<(i32, i32)> {
    let place = |line: &str| {
        let (x, y) = line.strip_prefix("click ")?.strip_suffix('\n')?.split_once(' ')?;
        Some((x.parse().ok()?, y.parse().ok()?))
    };
    desktop.serial().split_inclusive('\n').filter_map(place).collect()
}

#[test]
fn the_window_shows_the_welcome_disk_and_takes_a_key_and_clicks() {
    let sandbox = Sandbox::new();
    sandbox.write("welcome.adz", std::fs::read(program("welcome/welcome.adz")).unwrap());
    sandbox.write("home/settings.toml", "picture = 'overscan'\nstatus-line = false");
    let mut desktop = Desktop::start(&sandbox, "welcome.adz --serial - --screenshot last.png");
    desktop.xdotool("windowsize WINDOW 782 574 mousemove --window WINDOW 400 400");
    desktop.wait_until("the disk is ready", |it| it.serial().contains("ready\n"));

    desktop.xdotool("key space");
    desktop.wait_until("the key arrives", |it| it.serial().contains("key 40\n"));
    // A press and its release come at once here, as from a trackpad.
    desktop.xdotool("mousemove_relative 0 -300 click --repeat 2 --delay 1 1");
    desktop.wait_for_note("F12 frees it", 1);
    desktop.xdotool("mousemove_relative -- -104 0 click 1");
    desktop.wait_until("three clicks arrive", |it| clicks(it).len() == 3);
    let clicks = clicks(&desktop);
    assert_eq!(clicks[0], clicks[1]);
    assert!(clicks[2].0 < clicks[1].0 && clicks[2].1 == clicks[1].1, "{clicks:?}");

    let usual = desktop.picture();
    desktop.xdotool("windowmove WINDOW 0 0 windowsize WINDOW 1200 700");
    desktop.wait_until("the picture is centred", |it| {
        let picture = it.picture();
        picture.at(100, 350) == 0 && picture.at(1000, 200) != 0
    });
    let resized = desktop.picture();
    desktop.quit();

    // The logo and the scroller have moved between the pictures, and edges are blended.
    let frame = Picture::from_png(&sandbox.read("last.png"));
    assert_eq!((usual.width, usual.height), (782, 574));
    for likeness in [likeness(&frame, &usual, 782), likeness(&frame, &resized, 953)] {
        assert!(likeness > 0.7, "{likeness}");
    }
}

#[test]
fn the_cursor_keys_are_a_joystick_that_lets_go_with_the_focus() {
    let sandbox = Sandbox::new();
    // Copies JOY1DAT to COLOR00 for ever. Right is 3 in that register.
    sandbox.write("stick.rom", rom(256 * KIB, &[0x33F9, 0xDF, 0xF00C, 0xDF, 0xF180, 0x60F4]));
    let desktop = Desktop::start(&sandbox, "stick.rom");
    desktop.xdotool("keydown Right");
    desktop.wait_for_colour(0x33);
    desktop.xdotool("windowfocus ROOT");
    desktop.wait_for_colour(0);
}

#[test]
fn play_in_the_window_is_recorded_as_a_script_with_the_same_digest() {
    let sandbox = Sandbox::new();
    // Shows the mouse, the joystick, the buttons and the keyboard in turn, for ever.
    let show = |high, low| [0x33F9, high, low, 0xDF, 0xF180];
    let inputs = [show(0xDF, 0xF00A), show(0xDF, 0xF00C), show(0xBF, 0xE000), show(0xBF, 0xEC00)];
    sandbox.write("é.rom", rom(256 * KIB, &[inputs.as_flattened(), &[0x60D6]].concat()));
    let mut desktop = Desktop::start(&sandbox, "é.rom --record play.amitest --digest");
    let script = || String::from_utf8(sandbox.read("play.amitest")).unwrap();
    desktop.xdotool("mousemove --window WINDOW 400 400 click 1");
    desktop.xdotool("mousemove_relative 30 -20 key a Right Control_R");
    desktop.wait_until("all is recorded", |_| script().contains("hold fire"));
    desktop.xdotool("key F12+r");
    desktop.wait_until("the reset is recorded", |_| script().contains("reset"));
    desktop.quit();

    for step in ["mouse down left", "mouse by ", "key down a", "joy 2 hold right"] {
        assert!(script().contains(step), "{}", script());
    }
    let digest = digest_in(&desktop.notes());
    sandbox.run("--script play.amitest --headless --digest").ends(0, &[&digest]);
    let mut replay = Desktop::start(&sandbox, "--script play.amitest");
    replay.wait_until("the script is over, and keys are taken", |it| {
        it.xdotool("key F12+c");
        it.notes().contains("screenshot saved")
    });
    replay.quit();
}

#[test]
fn a_key_and_the_menu_swap_disks_and_writes_are_saved_while_playing() {
    let sandbox = Sandbox::new();
    let (first, blank) = (boot_disk(&[]), vec![0; ADF_BYTES]);
    sandbox.write("blanks.zip", zip(&[("1", &first), ("2", &blank), ("3", &blank), ("4", &blank)]));
    sandbox.write("tally.adf", tally_disk());
    let saves = sandbox.run("saves tally.adf").text();
    let saved = || Some(std::fs::read(format!("{}/disk1.adf", saves.trim_end())).ok()?[TALLY]);

    let desktop = Desktop::start(&sandbox, "blanks.zip tally.adf");
    desktop.xdotool("key F12+d");
    desktop.wait_for_note("df0: 2", 1);
    // Down the tabs to the disks, and on that page to the one whose name begins with T.
    desktop.xdotool("key F12 Tab Down Down Return t Return");
    desktop.wait_for_note("df0: tally.adf", 1);
    desktop.xdotool("key F12+r");
    desktop.wait_until("the fifth disk boots and is saved", |_| saved() == Some(1));
    desktop.xdotool("key F12+r keydown F12 keydown Right");
    desktop.wait_until("it boots again", |_| saved() == Some(2));
    assert!(sandbox.read("tally.adf") == tally_disk());
}

#[test]
fn the_window_keeps_real_time_without_a_sound_device_and_writes_the_same_files() {
    let sandbox = Sandbox::new();
    sandbox.write("orange.rom", rom(256 * KIB, &[&set(0x180, 0xF80), &send(b'K')[..]].concat()));
    let line = "orange.rom --seconds 2 --screenshot png --audio wav --serial txt";
    let outputs = || ["png", "wav", "txt"].map(|name| sandbox.read(name));

    let start = Instant::now();
    let mut desktop = Desktop::start(&sandbox, line);
    desktop.finish();
    assert!(start.elapsed() >= Duration::from_secs(2));
    let notes = desktop.notes();
    assert!(notes.contains("this run is silent"), "{notes}");
    assert!(notes.lines().all(|line| line.starts_with("lorraine: ")), "{notes}");

    let from_window = outputs();
    sandbox.run(&format!("{line} --headless")).succeeds();
    assert!(from_window == outputs());
}

/// Whether the screen shows a text. A state is saved, and a script reads its screen.
pub fn shows(desktop: &Desktop, sandbox: &Sandbox, text: &str) -> bool {
    let saves = || desktop.notes().matches("state saved in ").count();
    let before = saves();
    desktop.xdotool("key F12+s");
    desktop.wait_until("a state is saved", |_| saves() > before);
    let notes = desktop.notes();
    let state = notes.rsplit("state saved in ").next().unwrap().lines().next().unwrap();
    sandbox.write("look.amitest", format!("wait text \"{text}\" timeout 0s"));
    sandbox.run(&format!("--headless --script look.amitest --load-state {state}")).status == Some(0)
}

/// The middles of Fourfold's buttons in the window, from the lowest up, found by their colour.
pub fn buttons(window: &Picture) -> Vec<(usize, usize)> {
    let is_button = |x, y| window.at(x, y) == 0x44_4466;
    let lower_half = window.height / 2..window.height;
    let right = (0..window.width).rfind(|&x| lower_half.clone().any(|y| is_button(x, y)));
    let x = right.unwrap_or(20).saturating_sub(window.width / 50);
    let rows: Vec<usize> = lower_half.rev().filter(|&y| is_button(x, y)).collect();
    rows.chunk_by(|below, above| below - above == 1).map(|run| (x, run[run.len() / 2])).collect()
}

#[test]
fn lorraine_alone_offers_its_game_whose_gadgets_are_hit_at_three_window_sizes() {
    let sandbox = Sandbox::new();
    let mut desktop = Desktop::start(&sandbox, "");
    desktop.xdotool("windowmove WINDOW 0 0 key Down Return");
    desktop.wait_until("the game has drawn itself", |it| buttons(&it.picture()).len() >= 3);
    let (hint, new_game) = ((0, "Try column"), (2, "Your move"));
    for (size, (button, answer)) in
        [((800, 640), hint), ((1270, 790), new_game), ((500, 700), hint)]
    {
        desktop.xdotool(&format!("windowsize WINDOW {} {}", size.0, size.1));
        // The window has been drawn at its new size by the time that it has answered a key.
        assert!(!shows(&desktop, &sandbox, answer));
        desktop.wait_until("the buttons are seen", |it| buttons(&it.picture()).len() >= 3);
        let (x, y) = buttons(&desktop.picture())[button];
        desktop.xdotool(&format!("mousemove --window WINDOW {x} {y} click 1"));
        desktop.wait_until(answer, |it| shows(it, &sandbox, answer));
    }
    assert!(!desktop.notes().contains("F12 frees it"), "the mouse was captured");
    desktop.quit();
}

#[test]
fn text_arrives_as_it_is_typed_on_a_german_keyboard_or_pasted() {
    let sandbox = Sandbox::new();
    sandbox.write("Specimen", std::fs::read(program("specimen/Specimen")).unwrap());
    sandbox.write("clipboard", "é!");
    let desktop = Desktop::start(&sandbox, "Specimen");
    desktop.wait_until("the program is ready", |it| shows(it, &sandbox, "Lores"));
    desktop.tool("setxkbmap", ["de"]);
    desktop.tool("xclip", ["-selection", "clipboard", sandbox.path("clipboard").to_str().unwrap()]);
    desktop.xdotool("type z/ö@");
    desktop.xdotool("key Caps_Lock key 38 Caps_Lock key 38 F12+v");
    desktop.wait_until("all arrives", |it| shows(it, &sandbox, "typed z/ö@Aaé!"));
}

#[test]
fn a_31_khz_picture_has_the_shape_of_a_monitor() {
    let sandbox = Sandbox::new();
    // 114 slots a line and 525 lines, whose blanks leave 640 by 480.
    let beam =
        [(0x1C0, 113), (0x1C6, 0x21), (0x1C4, 0x71), (0x1C8, 523), (0x1CE, 43), (0x1CC, 524)];
    let writes = beam.into_iter().chain([(0x1DC, 0x1B88), (0x180, 0xF80)]);
    let code: Vec<u16> = writes.flat_map(|(register, value)| set(register, value)).collect();
    sandbox.write("vga.rom", rom(256 * KIB, &code));
    let desktop = Desktop::start(&sandbox, "vga.rom --model a1200 --full-screen");
    desktop.wait_until("the picture is 4:3 and fills the screen's height", |it| {
        let picture = it.picture();
        let lit = |x, y| picture.at(x, y) == 0xFF_8800;
        let width = (0..picture.width).filter(|&x| lit(x, 300)).count();
        width.abs_diff(800 * 4 / 3) <= 1 && lit(640, 0) && lit(640, 770)
    });
}

#[test]
fn fast_loading_ends_although_the_motor_stays_on() {
    let sandbox = Sandbox::new();
    let to_drives = |value| [0x13FC, value, 0xBF, 0xD100];
    let motor = [to_drives(0xFF), [0x13FC, 0xFF, 0xBF, 0xD300], to_drives(0x7F), to_drives(0x77)];
    let read = [set(0x96, 0x8210), set(0x24, 0x8100), set(0x24, 0x8100)];
    sandbox
        .write("motor.rom", rom(256 * KIB, &[motor.as_flattened(), read.as_flattened()].concat()));
    sandbox.write("blank.adf", vec![0; ADF_BYTES]);
    let mut desktop = Desktop::start(&sandbox, "motor.rom blank.adf --seconds 3");
    let start = Instant::now();
    desktop.finish();
    assert!(start.elapsed() >= Duration::from_secs(1));
}

#[test]
fn the_dma_slots_are_laid_over_the_picture_by_a_key() {
    let sandbox = Sandbox::new();
    sandbox.write("slots.rom", std::fs::read(program("chips/slots.rom")).unwrap());
    let mut desktop = Desktop::start(&sandbox, "--rom slots.rom");
    // The picture is orange, and bitplanes are blue.
    let is_blue = |pixel: &&u32| *pixel & 0xFF > 0x60 && *pixel & 0xFF > *pixel >> 16;
    let blue = |it: &Desktop| it.picture().pixels.iter().filter(is_blue).count();
    desktop.wait_until("the picture shows", |it| it.picture().pixels.contains(&0xFF_8800));
    desktop.xdotool("key F12+o");
    desktop.wait_until("the slots show", |it| blue(it) > 100_000);
    desktop.xdotool("key F12+o");
    desktop.wait_until("they are gone", |it| blue(it) < 20_000);
    desktop.quit();
}

#[test]
fn a_command_in_the_window_has_the_hosts_streams_if_asked() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Probe");
    let mut desktop = Desktop::start(&sandbox, "Probe --console host -- echo ready cat -");
    desktop.wait_until("it has printed", |it| it.serial() == "ready\n");
    desktop.send("one\ntwo\n");
    desktop.finish();
    assert_eq!(desktop.serial(), "ready\none\ntwo\n");
}

/// Xlib still ends the process if the server dies in the middle of a call, so there are a few tries.
#[test]
fn a_display_that_goes_away_leaves_a_state_and_whole_outputs() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Probe");
    let ends_in_good_order = |_| {
        let mut desktop = Desktop::start(&sandbox, "Probe --screenshot end.png -- wait 1000");
        desktop.wait_for_colour(0xAAAAAA);
        desktop.kill_server();
        desktop.notes().contains("to resume, there is a state")
    };
    assert!((0..5).any(ends_in_good_order));
    assert!(sandbox.read("end.png").starts_with(b"\x89PNG"));
}
