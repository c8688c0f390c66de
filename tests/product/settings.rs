//! The file of settings, and the help that comes from the options.

use crate::common::Sandbox;
use crate::inputs::*;

fn with_settings(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["one.rom", "two.rom", "home/roms.d/own.rom"] {
        sandbox.write(name, rom(256 * KIB, &[]));
    }
    sandbox.write("home/settings.toml", text);
    sandbox
}

#[test]
fn options_beat_a_program_s_settings_which_beat_the_general_ones() {
    let general = "model = 'a600'\nfast = '1M'\nrom = 'roms.d/own.rom'\n";
    let sandbox =
        with_settings(&format!("{general}[programs.'TWO.rom']\nmodel = 'a1200'\ncpu-mhz = 50"));
    for (options, machine) in [
        ("", "A600 (PAL, 1M chip, 1M fast)"),
        ("one.rom --fast 2M", "A600 (PAL, 1M chip, 2M fast)"),
        ("two.rom", "A1200 (PAL, 68EC020 at 50 MHz, 2M chip)"),
        ("two.rom --model a500plus", "A500 Plus (PAL, 1M chip)"),
        ("two.rom --no-settings", "A500 (PAL, 512K chip, 512K slow)"),
    ] {
        sandbox.run(&format!("--headless --frames 1 {options}")).ends(0, &[machine]);
    }
}

#[test]
fn a_wrong_setting_names_its_line_and_the_nearest_key_but_tests_ignore_it() {
    for (text, phrases) in [
        ("# Mine\n\nvolumne = 3", ["line 3", "`volumne`", "nearest is `volume`"]),
        ("[programs.Game]\nscanlines = true", ["line 2", "`scanlines`", "`scan-lines`"]),
        ("\nvolume = 300", ["line 2", "`volume`", "0 to 100"]),
        ("model = 'a4000'", ["line 1", "`model`", "a1200"]),
        ("ports = 2", ["line 1", "`ports`", "\"swapped\""]),
        ("\n\nmodel = a500", ["line 3", "settings.toml", "Mend"]),
        ("tooltype = ['X']", ["line 1", "`tooltype`", "[programs."]),
    ] {
        let sandbox = with_settings(text);
        sandbox.run("one.rom --headless --frames 1").ends(2, &phrases);
        sandbox.write("a.amitest", "run one.rom\nwait 1 frame");
        sandbox.run("test a.amitest").succeeds();
    }
}

#[test]
fn the_settings_the_completions_and_the_man_page_are_there_for_the_asking() {
    let sandbox = Sandbox::new();
    sandbox.run("settings").prints(0, &["settings.toml"]);
    assert!(sandbox.read("home/settings.toml").starts_with(b"# Lorraine's settings"));
    for shell in ["bash", "zsh", "fish"] {
        sandbox.run(&format!("completions {shell}")).prints(0, &["load-state"]);
    }
    sandbox.run("man").prints(0, &[".TH lorraine 1", "save\\-state"]);
    sandbox.run("run --help").prints(0, &["Examples:"]);
}
