//! The core needs nothing of the host.

use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::Arc;

use lorraine_emulator::player::Player;
use lorraine_emulator::script::Script;
use lorraine_emulator::{Host, Options, Run, StateFile, plan};
use lorraine_storage::MemoryStorage;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const PROGRAM: &[u8] = include_bytes!("../../../test-programs/fourfold/Fourfold/Fourfold.68000");
const ICON: &[u8] = include_bytes!("../../../test-programs/fourfold/Fourfold/Fourfold.68000.info");

fn archive() -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("Fourfold/Fourfold", PROGRAM), ("Fourfold/Fourfold.info", ICON)] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn start(host: &Host) -> Run {
    let options = Options::parse(["Fourfold.zip", "--keep-saves", "--headless"]).unwrap();
    Run::start(plan(host, &options).unwrap()).unwrap()
}

fn play(run: &mut Run, steps: &str) {
    let script = Script::parse(run.host(), steps, Path::new("steps.amitest")).unwrap();
    Player::new(run).play(&script).unwrap_or_else(|it| panic!("{}: {}", it.step, it.cause));
}

/// How many bytes this thread has read from the system and written to it, less those of the answer.
#[cfg(target_os = "linux")]
fn traffic() -> impl FnMut() -> [usize; 2] {
    let mut own = 0;
    move || {
        let text = std::fs::read_to_string("/proc/thread-self/io").unwrap();
        let number = |line: usize| text.split_whitespace().nth(2 * line + 1).unwrap().parse();
        let [read, written]: [usize; 2] = [0, 1].map(|line| number(line).unwrap());
        own += text.len();
        [read + text.len() - own, written]
    }
}

#[test]
fn fourfold_runs_from_an_archive_and_is_saved_and_restored_without_a_file() {
    #[cfg(target_os = "linux")]
    let mut traffic = traffic();
    #[cfg(target_os = "linux")]
    let before = traffic();

    let host = Host::new(Arc::new(MemoryStorage::default()));
    host.replace_file("Fourfold.zip".as_ref(), &archive()).unwrap();
    let mut run = start(&host);
    play(
        &mut run,
        "wait text \"Level: Fair\"\nmenu Settings Level Easy\nwait text \"Level: Easy\"",
    );
    let state = StateFile { path: "easy".into(), bytes: run.save_state().unwrap() };
    let rest = "key 1\nwait 3s";
    play(&mut run, rest);
    let end = (run.frames(), run.screenshot().pixels);

    run.load_state(&state).unwrap();
    assert!(run.frames() < end.0);
    play(&mut run, rest);
    assert!(end == (run.frames(), run.screenshot().pixels));
    play(&mut run, "key ramiga+s\nwait text \"Settings saved\"");
    run.finish().unwrap();
    play(&mut start(&host), "wait text \"Level: Easy\"");

    // glibc's allocator may read one byte of /proc.
    #[cfg(target_os = "linux")]
    assert!(matches!(traffic(), [read, written] if read <= before[0] + 1 && written == before[1]));
}
