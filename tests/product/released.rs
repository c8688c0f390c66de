//! What released versions stored still opens whole. `tests/released/README.md` lists the samples.

use std::fs::{self, File};

use crate::common::{Outcome, Sandbox, aros};
use crate::inputs::*;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/0.1.0");
const AROS: &str = "--rom aros.rom --ext-rom aros-ext.rom";

/// A folder with the samples, and with AROS for the programs among them.
pub fn samples() -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in fs::read_dir(SAMPLES).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), sandbox.path(entry.file_name())).unwrap();
    }
    for (half, name) in aros().iter().zip(["aros.rom", "aros-ext.rom"]) {
        fs::copy(half, sandbox.path(name)).unwrap();
    }
    sandbox
}

/// The same with the user's files, saves, states and settings.
pub fn user() -> Sandbox {
    let sandbox = samples();
    let mut zip = zip::ZipArchive::new(File::open(sandbox.path("user.zip")).unwrap()).unwrap();
    zip.extract(sandbox.path("")).unwrap();
    sandbox
}

/// Each ROM checks the chips, and says at the end how that went.
#[test]
fn a_state_of_each_model_runs_on_to_its_verdict() {
    let sandbox = samples();
    for (state, rom, machine) in [
        ("a500", "blitter", "A500 (PAL"),
        ("a500plus", "cia", "A500 Plus"),
        ("a600", "copper", "A600 (PAL, 68010"),
        ("a1200", "cpu_68020", "A1200"),
        ("ntsc", "audio_interrupts", "A500 (NTSC"),
    ] {
        let line = format!("--headless --rom {rom}.rom --serial - --frames");
        // It goes through the present format on the way.
        let first = sandbox.run(&format!("{line} 0 --load-state {state}.state --save-state new"));
        assert_eq!(first.ends(0, &[machine, "from a state"]).text(), "");
        let rest = sandbox.run(&format!("{line} 100 --load-state new")).succeeds();
        assert_eq!(rest.text(), "passed\n", "{state}");
    }
}

#[test]
fn a_write_to_a_disk_goes_on_and_is_saved_as_that_version_saved_it() {
    let sandbox = user();
    let save = sandbox.saves_of("Blank.adf").join("disk1.adf");
    let whole = fs::read(&save).unwrap();
    fs::remove_file(&save).unwrap();
    let line = "--headless --rom floppy.rom Blank.adf --keep-saves --seconds 3 --serial -";
    let rest = sandbox.run(&format!("{line} --load-state disk-in-mid-write.state"));
    assert_eq!(rest.succeeds().text(), "passed\n");
    assert!(fs::read(save).unwrap() == whole);
}

/// `doorbell.s` has what the ROM had done by then, and what it does and checks afterwards.
#[test]
fn open_and_unsaved_files_and_the_kit_go_on() {
    let sandbox = samples();
    sandbox.write_probe("Game/Probe");
    for (name, text) in [("Game/Old", "old\n"), ("Game/Scores", "0\n"), ("Data/Note", "note\n")] {
        sandbox.write(name, text);
    }
    let line = "Game/Probe --mount Data=Data --rom doorbell.rom --load-state open-files.state";
    let options = "--headless --keep-saves --seconds 5 --serial - --printer paper.txt";
    let rest = sandbox.run(&format!("{line} {options}")).ends(124, &["the Amiga says: saved"]);
    assert_eq!((rest.text(), sandbox.read("paper.txt")), ("passed\n".into(), b"printed\n".into()));
    assert!(!rest.stderr.contains("Lorraine lacks"), "it was said before the state");
    let [game, data] = ["Game", "Data"].map(|title| sandbox.saves_of(title));
    for file in [game.join("Log"), game.join("Scores"), data.join("Log")] {
        assert_eq!(sandbox.read(file), b"saved\nsaved\n");
    }
    let seen = probe_with_saves(&sandbox, "Game", "type Closed count Drawer type Old").text();
    assert_eq!(seen, "saved\n0 entries\nerror 205\n");
}

fn probe_with_saves(sandbox: &Sandbox, title: &str, steps: &str) -> Outcome {
    sandbox.launch(&format!("{title} {AROS} --keep-saves"), steps)
}

#[test]
fn the_saves_of_each_kind_of_title_are_found() {
    let sandbox = user();
    let others = ["Archive.zip", "Files.adf", "Partitions.hdf", "Large.hdf", "Disc.iso"];
    for title in ["Game", "Game/Probe", "Downloads/Probe"].into_iter().chain(others) {
        let steps = "type Scores type S:Prefs type ENV:Level type Old";
        let seen = probe_with_saves(&sandbox, title, steps).text();
        assert_eq!(seen, "saved\nsaved\nsaved\nerror 205\n", "{title}");
    }
    assert_eq!(probe_with_saves(&sandbox, "Partitions.hdf", "type Data:Second").text(), "saved\n");
    let mounted = probe_with_saves(&sandbox, "Game --mount Data=Data", "type Data:Mounted");
    assert_eq!(mounted.text(), "saved\n");

    let line = format!("Tally.adz {AROS} --headless --keep-saves --seconds 25 --serial -");
    assert_eq!(sandbox.run(&line).succeeds().stdout.last(), Some(&b'2'));
    assert_eq!(sandbox.read(sandbox.saves_of("Tally.adz").join("disk1.adf"))[TALLY], 2);
}

#[test]
fn the_settings_are_valid_and_stay_as_they_are() {
    let sandbox = user();
    let before = sandbox.read("home/settings.toml");
    assert!(String::from_utf8_lossy(&before).contains("[programs.Slots]"));
    sandbox.run("settings").prints(0, &["settings.toml"]);
    assert_eq!(sandbox.read("home/settings.toml"), before);
}
