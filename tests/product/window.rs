//! The real window.

use std::time::{Duration, Instant};

use crate::common::{Picture, Sandbox, program};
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
    let sandbox = Sandbox::with_aros();
    sandbox.write("welcome.adz", std::fs::read(program("welcome/welcome.adz")).unwrap());
    let mut desktop = Desktop::start(&sandbox, "welcome.adz --serial - --screenshot last.png");
    desktop.xdotool("windowfocus WINDOW mousemove --window WINDOW 400 400");
    desktop.wait_until("the disk is ready", |it| it.serial().contains("ready\n"));

    desktop.xdotool("key space");
    desktop.wait_until("the key arrives", |it| it.serial().contains("key 40\n"));
    // A press and its release come at once here, as from a trackpad.
    desktop.xdotool("mousemove_relative 0 -300 click --repeat 2 --delay 1 1");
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
    desktop.xdotool("key F12+q");
    desktop.finish();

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
    desktop.xdotool("windowfocus WINDOW keydown Right");
    desktop.wait_until("the stick points right", |it| it.picture().at(400, 300) == 0x33);
    desktop.xdotool("windowfocus ROOT");
    desktop.wait_until("the stick is centred", |it| it.picture().at(400, 300) == 0);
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
    desktop.xdotool("windowfocus WINDOW mousemove --window WINDOW 400 400 click 1");
    desktop.xdotool("mousemove_relative 30 -20 key a Right Control_R");
    desktop.wait_until("all is recorded", |_| script().contains("hold fire"));
    desktop.xdotool("key F12+r");
    desktop.wait_until("the reset is recorded", |_| script().contains("reset"));
    desktop.xdotool("key F12+q");
    desktop.finish();

    for step in ["mouse down left", "mouse by ", "key down a", "joy 2 hold right"] {
        assert!(script().contains(step), "{}", script());
    }
    let digest = desktop.notes().lines().find(|it| it.starts_with("digest ")).unwrap().to_owned();
    sandbox.run("--script play.amitest --headless --digest").ends(0, &[&digest]);
    let mut replay = Desktop::start(&sandbox, "--script play.amitest");
    replay.xdotool("windowfocus WINDOW key F12+q");
    replay.finish();
}

#[test]
fn keys_swap_disks_and_reset_and_writes_are_saved_while_playing() {
    let sandbox = Sandbox::with_aros();
    let blank = vec![0; ADF_BYTES];
    sandbox.write("blanks.zip", zip(&["1", "2", "3", "4"].map(|name| (name, &blank[..]))));
    sandbox.write("tally.adf", tally_disk());
    let saves = sandbox.run("saves tally.adf").text();
    let saved = || Some(std::fs::read(format!("{}/disk1.adf", saves.trim_end())).ok()?[TALLY]);

    let desktop = Desktop::start(&sandbox, "blanks.zip tally.adf");
    desktop.xdotool("windowfocus WINDOW key F12+d F12+d F12+d F12+d");
    desktop.wait_until("the fifth disk boots and is saved", |_| saved() == Some(1));
    assert!(desktop.notes().contains("df0: tally.adf"));
    desktop.xdotool("key F12+r");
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
