//! Scripts on whole programs: through `run --script`, and through the library.

use std::time::Duration;

use lorraine::{Amiga, Builder, Joy, MouseButton, Picture};

use crate::common::{Sandbox, digest_in, program};
use crate::inputs::*;
use crate::runner::sandbox;

fn uncached() -> Builder {
    Amiga::builder().flag("no-boot-cache")
}

#[test]
fn a_script_s_run_step_gives_way_to_the_command_line() {
    let sandbox = sandbox("expect serial \"<\"\nscreenshot a.png");
    sandbox.run("run --script a.amitest --headless --video ntsc").ends(0, &["NTSC"]);
    assert_eq!(Picture::load(sandbox.path("a.png")).unwrap().height(), 484);
    sandbox.run("--script a.amitest --headless --frames 2").ends(1, &["a.amitest:2", "time limit"]);
    sandbox.run("--script a.amitest --headless --record a.amitest").ends(2, &["overwrite"]);
}

#[test]
fn a_recording_of_a_program_replays_to_the_same_digest() {
    let sandbox = Sandbox::new();
    sandbox.write("my games/Specimen", std::fs::read(program("specimen/Specimen")).unwrap());
    sandbox.write(
        "steps",
        "click text OK\ntype \"'\\\\\"\njoy 2 up+fire\nmenu Project Quit\nwait exit",
    );
    let line = [
        "my games/Specimen",
        "--headless",
        "--digest",
        "--script",
        "steps",
        "--record",
        "a.amitest",
    ];
    let first = sandbox.run_args(line).prints(0, &["Goodbye\n"]).stderr;
    let digest = digest_in(&first);
    sandbox.run("--script a.amitest --headless --digest --no-boot-cache").ends(5, &[&digest]);
}

#[test]
fn a_disk_that_comes_back_has_what_was_written_and_the_saves_are_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("tally.adf", tally_disk());
    sandbox.write("crash.adf", boot_disk(&[0x4AFC]));
    let steps = "run tally.adf\nwait serial 1\ninsert df1 crash.adf\neject df0\ninsert df0 tally.adf\n\
                 wait 3s\n\
                 reset\nwait serial 2\ninsert df0 crash.adf\nreset\nwait 60s";
    sandbox.write("a.amitest", steps);
    sandbox.run("test").prints(1, &["a.amitest:11", "alert 80000004, an illegal instruction"]);
    assert!(sandbox.read("tally.adf") == tally_disk() && !sandbox.path("home/saves").exists());
}

#[test]
fn failures_tell_what_was_on_the_screen_and_in_the_menus() {
    let mut amiga = uncached().file(program("specimen/Specimen")).build().unwrap();
    amiga.play("wait text Lores").unwrap();
    assert_eq!(
        amiga.text()[1..5],
        ["Plain £5 café", "Bold jumpy Wq", "Underlined gypsy", "Both <at> & once"]
    );

    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("a.png").display().to_string();
    amiga
        .play(&format!("move 600 100\nwait 2 frames\nscreenshot '{picture}'\nmove 300 300"))
        .unwrap();
    amiga.play(&format!("expect screen '{picture}' ignore pointer")).unwrap();
    for (step, phrase) in [
        (&format!("expect screen '{picture}'")[..], "pixels differ, within 30"),
        ("wait text Missing", "| Bold jumpy Wq"),
        ("menu Project Svae", "did you mean `Save`?"),
        ("menu Project Print", "`Print` is disabled"),
        ("menu Screen Mode", "has a submenu"),
        ("click 10 300 timeout 9s", "the pointer stops at 74 300"),
        ("click 752 0", "outside the picture"),
        ("expect file Specimen size 1 timeout 0s", "bytes, not 1"),
        ("menu Project Quit timeout 9s\nwait exit 0 timeout 9s", "return code 5"),
    ] {
        let error = amiga.play(&format!("timeout 1 frame\n{step}")).unwrap_err().to_string();
        assert!(error.contains(phrase), "{error}");
        let evidence = error.lines().find_map(|line| line.strip_prefix("  see ")).unwrap();
        std::fs::remove_dir_all(std::path::Path::new(evidence).parent().unwrap()).unwrap();
    }
    assert_eq!((amiga.exit_code(), amiga.take_output().unwrap()), (Some(5), b"Goodbye\n".to_vec()));
}

#[test]
fn the_library_gives_input_and_reads_the_picture_the_sound_and_memory() {
    let sandbox = sandbox("");
    let mut amiga = Amiga::builder().file(sandbox.path("orange.rom")).build().unwrap();
    amiga.run_for(Duration::from_millis(100)).unwrap();
    assert_eq!(amiga.screenshot().pixel(9, 9), Some([0xFF, 0x88, 0]));
    assert_eq!(amiga.read_memory(0, 4).unwrap(), [0x7F, 0x7F, 0x80, 0x80]);
    assert_eq!(amiga.read_memory(0xDF_F000, 2), None);
    assert_eq!(amiga.take_serial().unwrap(), b"<");
    let samples = amiga.take_samples().unwrap();
    assert!(samples.len().abs_diff(4800) < 20 && samples.iter().any(|[left, _]| *left > 1000));
    assert!(amiga.take_samples().unwrap().is_empty());

    // Adds JOY0DAT, JOY1DAT and the left buttons' bits into COLOR00, for ever.
    let code = [
        0x3039, 0xDF, 0xF00A, 0xD079, 0xDF, 0xF00C, 0x1239, 0xBF, 0xE001, 0x0241, 0xC0, 0xD041,
        0x33C0, 0xDF, 0xF180, 0x60E0,
    ];
    sandbox.write("ports.rom", rom(256 * KIB, &code));
    let mut amiga = Amiga::builder().file(sandbox.path("ports.rom")).build().unwrap();
    amiga.roll_mouse(4, 2).unwrap();
    amiga.set_mouse_button(MouseButton::Left, true).unwrap();
    amiga.set_joystick(2, &[Joy::Right]).unwrap();
    amiga.run_frames(2).unwrap();
    assert_eq!(amiga.screenshot().pixel(9, 9), Some([0x22, 0x88, 0x77]));
    assert!(amiga.set_key("hyper", true).is_err() && amiga.eject_disk(1).is_err());
    assert!(
        Amiga::builder()
            .option("modle", "a500")
            .build()
            .unwrap_err()
            .to_string()
            .contains("--model")
    );
}
