//! Save states, from the command line.

use std::fs;
use std::path::PathBuf;

use crate::common::{Sandbox, digest_in, program};
use crate::inputs::*;

const MODELS: [&str; 4] = ["a500", "a500plus", "a600", "a1200"];
const WAV_HEADER: usize = 44;
const TICKS_A_SECOND: f64 = 28_375_160.0;
const WAV_BYTES_A_SECOND: f64 = 192_000.0;

/// What a run gave out. Its digest covers every frame.
#[derive(PartialEq)]
struct Results {
    digest: String,
    samples: Vec<u8>,
    output: Vec<u8>,
}

fn run(sandbox: &Sandbox, line: &str) -> Results {
    let outcome = sandbox.run(&format!("--headless --digest --audio wav --serial - {line}"));
    assert!(matches!(outcome.status, Some(0 | 124)), "{line}: {}", outcome.stderr);
    let digest = digest_in(&outcome.stderr);
    Results { digest, samples: sandbox.read("wav").split_off(WAV_HEADER), output: outcome.stdout }
}

/// Stops a run at random moments in its last seconds, and goes on from each in a new process,
/// which is given nothing but the state.
fn stopping_changes_nothing(sandbox: &Sandbox, line: &str, end: f64, last_seconds: f64) {
    for (seed, model) in MODELS.into_iter().enumerate() {
        let line = format!("--model {model} --fast 2M {line}");
        let whole = run(sandbox, &format!("--seconds {end} {line}"));
        let length = whole.samples.len() as f64 / WAV_BYTES_A_SECOND;
        // These times are whole ticks, so their differences add up.
        let mut random = fastrand::Rng::with_seed(seed as u64);
        let whole_ticks = |seconds: f64| (seconds * TICKS_A_SECOND).floor() / TICKS_A_SECOND;
        let mut stops = [(); 3].map(|()| whole_ticks(length - random.f64() * last_seconds));
        stops.sort_by(f64::total_cmp);

        let mut parts = run(sandbox, &format!("--seconds {} --save-state s {line}", stops[0]));
        for (from, to) in stops.into_iter().zip([stops[1], stops[2], end]) {
            let part =
                run(sandbox, &format!("--load-state s --save-state s --seconds {}", to - from));
            parts.digest = part.digest;
            parts.samples.extend(part.samples);
            parts.output.extend(part.output);
        }
        assert_eq!(parts.digest, whole.digest, "{model} at {stops:?}");
        assert!(parts == whole, "{model} at {stops:?}");
    }
}

fn with_program(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(name.rsplit('/').next().unwrap(), fs::read(program(name)).unwrap());
    sandbox
}

#[test]
fn a_demo_goes_on_from_a_state_with_the_same_frames_and_samples() {
    let sandbox = with_program("welcome/welcome.adz");
    stopping_changes_nothing(&sandbox, "welcome.adz", 24.0, 3.0);
    assert!(sandbox.read("wav")[WAV_HEADER..].iter().any(|byte| *byte != 0), "there is no music");
}

#[test]
fn disk_reads_and_writes_and_blits_go_on_from_a_state() {
    let sandbox = with_program("chips/floppy.rom");
    sandbox.write("blank.adf", vec![0; ADF_BYTES]);
    stopping_changes_nothing(&sandbox, "--rom floppy.rom blank.adf", 1.6, 1.3);
    let sandbox = with_program("chips/blitter_speed.rom");
    stopping_changes_nothing(&sandbox, "--rom blitter_speed.rom", 0.1, 0.09);
}

#[test]
fn writes_to_the_host_drive_go_on_from_a_state() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Game/Probe");
    sandbox.write("Game/old", "old\n");
    let steps = "delete old begin open save-much a save-much b save-much a type b type a list :";
    stopping_changes_nothing(&sandbox, &format!("Game/Probe -- {steps}"), 200.0, 1.0);
}

/// A state with one bit changed.
fn changed(state: &[u8], place: usize) -> Vec<u8> {
    let mut state = state.to_vec();
    state[place] ^= 0x40;
    state
}

#[test]
fn a_state_that_is_damaged_or_newer_or_for_other_files_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rom", rom(256 * KIB, &set(0x180, 0xF80)));
    sandbox.write("b.rom", rom(256 * KIB, &set(0x180, 0x08F)));
    sandbox.write("a.adf", vec![1; ADF_BYTES]);
    sandbox.write("b.adf", vec![2; ADF_BYTES]);
    sandbox.run("a.rom a.adf --headless --frames 3 --save-state good").succeeds();
    let good = sandbox.read("good");
    for (name, bytes, cause) in [
        ("short", good[..good.len() / 2].to_vec(), "is damaged"),
        ("flipped", changed(&good, good.len() - 9), "is damaged"),
        ("newer", changed(&good, 16), "from a newer Lorraine"),
        ("empty", Vec::new(), "not a save state"),
    ] {
        sandbox.write(name, bytes);
        sandbox.run(&format!("--headless --frames 1 --load-state {name}")).ends(2, &[name, cause]);
    }
    let load =
        |files: &str| sandbox.run(&format!("{files} --headless --frames 1 --load-state good"));
    load("b.rom").ends(2, &["good", "another ROM", "SHA-256"]);
    load("b.adf").ends(2, &["good", "other files"]);

    // The state holds its disk but not its ROM.
    fs::remove_file(sandbox.path("a.adf")).unwrap();
    fs::rename(sandbox.path("a.rom"), sandbox.path("c.rom")).unwrap();
    load("").ends(2, &["another ROM", "--rom"]);
    load("--rom c.rom").succeeds();
    sandbox.run("good c.rom --headless --frames 1").succeeds();
}

#[test]
fn a_refused_state_leaves_the_running_machine_untouched() {
    let start = |name| lorraine::Amiga::builder().option("rom", program(name)).build().unwrap();
    let [mut amiga, mut twin, mut other] =
        ["chips/copper.rom", "chips/copper.rom", "chips/cia.rom"].map(start);
    let early = amiga.save_state().unwrap();
    for amiga in [&mut amiga, &mut twin] {
        amiga.run_frames(3).unwrap();
    }
    for state in [changed(&early, 999), changed(&early, 17), other.save_state().unwrap()] {
        assert!(amiga.load_state(&state).is_err());
    }
    assert!(amiga.save_state().unwrap() == twin.save_state().unwrap());
    amiga.load_state(&early).unwrap();
    assert!(amiga.save_state().unwrap() == early);
}

/// The one file of this name among the backups.
pub fn backup(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    let folders = fs::read_dir(sandbox.path("home/backups")).unwrap();
    let folders: Vec<PathBuf> = folders.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(folders.len(), 1);
    fs::read(folders[0].join(name)).unwrap()
}

#[test]
fn an_old_state_does_not_destroy_a_disk_s_newer_save() {
    let sandbox = Sandbox::new();
    sandbox.write("tally.adf", tally_disk());
    let saved = || fs::read(sandbox.saves_of("tally.adf").join("disk1.adf")).unwrap()[TALLY];
    let play = |more: &str| sandbox.run(&format!("--headless --keep-saves {more}")).succeeds();
    play("tally.adf --frames 2 --save-state early");
    for _ in 0..2 {
        play("tally.adf --seconds 25");
    }
    play("--load-state early --frames 2");
    assert_eq!(saved(), 2);
    play("--load-state early --seconds 25").ends(0, &["newer than the state", "backups"]);
    assert_eq!((saved(), backup(&sandbox, "disk1.adf")[TALLY]), (1, 2));
}

#[test]
fn an_old_state_does_not_destroy_a_program_s_newer_files() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Game/Probe");
    let line = "Game/Probe --headless --keep-saves --save-state s --seconds 60";
    sandbox.run(&format!("{line} -- save first wait 100 save scores")).ends(124, &[]);
    sandbox.launch("Game/Probe --keep-saves", "save-much scores save-much other").succeeds();
    let saves = sandbox.saves_of("Game/Probe");
    fs::remove_file(saves.join("first")).unwrap();

    let line = "--load-state s --headless --keep-saves --seconds 200";
    sandbox.run(line).ends(0, &["newer than the state", "backups"]);
    let size = |name| fs::read(saves.join(name)).unwrap().len();
    assert_eq!(["first", "scores", "other"].map(size), [6, 6, 6000]);
    assert_eq!(backup(&sandbox, "Work/scores").len(), 6000);
}

#[test]
fn a_state_opens_a_folder_only_if_it_is_the_very_one_that_it_was_made_with() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Probe");
    sandbox.write("data/secret", "secret\n");
    let line = "Probe --mount Data=data --headless --save-state s --seconds 60";
    sandbox.run(&format!("{line} -- wait 70 type Data:secret")).ends(124, &[]);
    fs::rename(sandbox.path("data"), sandbox.path("moved")).unwrap();
    sandbox.write("data/secret", "another\n");
    sandbox.run("--load-state s --headless").ends(2, &["data", "moved or replaced", "--mount"]);
    sandbox.run("--load-state s --headless --mount Data=moved").prints(0, &["secret"]);
}
