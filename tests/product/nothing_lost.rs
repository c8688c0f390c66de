//! Under default settings no file is destroyed, and no save is lost or given to another program.

use std::fs;
use std::process::Stdio;

use crate::builders::volume;
use crate::common::{Outcome, Sandbox};
use crate::inputs::*;

/// Runs a program that keeps its saves.
fn play(sandbox: &Sandbox, program: &str, steps: &str) -> Outcome {
    sandbox.launch(&format!("{program} --keep-saves"), steps)
}

fn rename(sandbox: &Sandbox, from: &str, to: &str) {
    fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
}

#[test]
fn an_output_replaces_only_an_earlier_one_of_its_kind() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Game/Probe");
    sandbox.write("a.adf", boot_disk(&[LOOP]));
    sandbox.write("b.adf", boot_disk(&[LOOP]));
    sandbox.write("a.amitest", "run a.adf\nscreenshot a.adf");
    sandbox.write("b.amitest", "run a.adf\nexpect screen a.adf");
    let files = ["Game/Probe", "a.adf", "a.amitest"];
    let before = files.map(|file| sandbox.read(file));
    let options = "screenshot audio serial printer animation record save-state trace-file profile dma-picture";
    for option in options.split(' ') {
        let line = |file| format!("Game --headless --seconds 2 --trace opens --{option} {file}");
        for file in files {
            sandbox.run(&line(file)).ends(2, &[file, "overwrite"]);
        }
        for _ in 0..2 {
            sandbox.run(&line(option)).succeeds();
        }
    }
    sandbox.run("b.adf --headless --frames 1 --audio screenshot").ends(2, &["overwrite"]);
    sandbox.run("test --junit a.amitest b.amitest").ends(2, &["overwrite"]);
    sandbox.run("test a.amitest").prints(2, &["overwrite"]);
    sandbox.run("test b.amitest --update").prints(2, &["overwrite"]);
    assert!(before == files.map(|file| sandbox.read(file)));
}

#[test]
fn a_save_that_is_never_closed_does_not_cost_the_last_one_that_was() {
    for start in ["begin Scores", "delete Scores begin Scores"] {
        let sandbox = Sandbox::new();
        sandbox.write_probe("Probe");
        play(&sandbox, "Probe", "save-much Scores").succeeds();
        let line = format!("Probe --keep-saves --headless --seconds 10 -- {start} wait 100");
        sandbox.run(&line).ends(124, &["the old one is kept"]);
        assert_eq!(play(&sandbox, "Probe", "type Scores").stdout.len(), 6000);
        let saves = sandbox.saves_of("Probe");
        assert_eq!(fs::read(saves.join("Scores.unfinished.lorraine")).unwrap().len(), 12);

        play(&sandbox, "Probe", start).succeeds();
        assert_eq!(play(&sandbox, "Probe", "type Scores").stdout.len(), 12);
        assert_eq!(fs::read(saves.join("Scores.closed.lorraine")).unwrap().len(), 6000);
    }
}

#[test]
fn two_programs_in_one_folder_have_their_own_saves() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Downloads/Chess");
    sandbox.write_probe("Downloads/Ludo");
    play(&sandbox, "Downloads/Chess", "save Scores").succeeds();
    play(&sandbox, "Downloads/Ludo", "type Scores").prints(10, &["error 205"]);
    play(&sandbox, "Downloads/Chess", "type Scores").prints(0, &["saved"]);
}

#[test]
fn saves_follow_their_own_drawer_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("one/Game");
    sandbox.write("other/Game", [probe(), vec![0; 4]].concat());
    play(&sandbox, "one", "save Scores").succeeds();
    fs::create_dir(sandbox.path("far")).unwrap();
    rename(&sandbox, "one", "far/moved");
    sandbox.write("far/moved/Notes", "new");
    play(&sandbox, "other", "type Scores").prints(10, &["error 205"]);
    play(&sandbox, "far/moved", "type Scores").prints(0, &["saved"]);

    // To another disk, a move is a copy.
    sandbox.write_probe("copy/Game");
    sandbox.write("copy/More", "new");
    fs::remove_dir_all(sandbox.path("far")).unwrap();
    play(&sandbox, "copy", "type Scores").prints(0, &["saved"]);
}

#[test]
fn saves_follow_an_archive_that_gets_a_comment() {
    let sandbox = Sandbox::new();
    let mut archive = zip(&[("Game", &probe())]);
    sandbox.write("Game.zip", &archive);
    play(&sandbox, "Game.zip", "save Scores").succeeds();
    archive.truncate(archive.len() - 2);
    sandbox.write("Game.zip", [&archive[..], &[4, 0], b"note"].concat());
    play(&sandbox, "Game.zip", "type Scores").prints(0, &["saved"]);
}

#[test]
fn a_file_that_the_user_changes_later_wins_and_the_save_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Game/Game");
    sandbox.write("Game/Level", "old\n");
    sandbox.write("Game/Demo", "old\n");
    play(&sandbox, "Game", "save Level delete Demo save Extra").succeeds();
    let all = "type Level type Extra type Demo";
    assert_eq!(play(&sandbox, "Game", all).text(), "saved\nsaved\nerror 205\n");
    for name in ["Level", "Demo", "Extra"] {
        sandbox.write(&format!("Game/{name}"), "new\n");
    }
    assert_eq!(play(&sandbox, "Game", all).ends(0, &["backups"]).text(), "new\nnew\nnew\n");
    assert_eq!(crate::states::backup(&sandbox, "Level"), b"saved\n");
}

#[test]
fn the_last_headless_run_s_files_are_kept_but_not_started_from() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Probe");
    let notes = sandbox.launch("Probe", "save hello.o").succeeds().stderr;
    let folder = notes.trim_end().rsplit_once("it is in ").expect(&notes).1;
    assert_eq!(fs::read(format!("{folder}/Work/hello.o")).unwrap(), b"saved\n");
    sandbox.launch("Probe", "type hello.o").prints(10, &["error 205"]);
}

#[test]
fn a_bare_executable_sees_no_hidden_file() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Probe");
    sandbox.write(".ssh/id", "secret");
    sandbox.write(".token", "secret");
    #[cfg(unix)]
    std::os::unix::fs::symlink(".ssh", sandbox.path("keys")).unwrap();
    for path in [".ssh/id", ".token", "keys/id", "SYS:.ssh/id", "/Work/.token"] {
        sandbox.launch("Probe", &format!("type {path}")).prints(10, &["error 20"]);
    }
    assert!(!sandbox.launch("Probe", "list :").text().contains(".ssh"));
}

#[test]
fn a_wrong_byte_in_an_ofs_block_is_a_read_error() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Probe");
    let mut disk = volume("Data", 0, ADF_BYTES, &[("Text", b"a sound text")]);
    sandbox.write("good.adf", &disk);
    let place = disk.windows(5).position(|bytes| bytes == b"sound").unwrap();
    disk[place] = b'r';
    sandbox.write("bad.adf", disk);
    sandbox.launch("Probe --mount D=good.adf", "type D:Text").prints(0, &["a sound text"]);
    let bad = sandbox.launch("Probe --mount D=bad.adf", "type D:Text").ends(10, &["checksum"]);
    assert!(!bad.text().contains("round"));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_run_that_waits_for_input() {
    use std::io::{BufRead, BufReader};

    let sandbox = Sandbox::new();
    sandbox.write_probe("Probe");
    let mut command = sandbox.command();
    command.args("Probe --headless --screenshot end.png -- echo ready cat -".split(' '));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let _open_input = child.stdin.take();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(200));
    std::process::Command::new("kill").arg(child.id().to_string()).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(sandbox.read("end.png").starts_with(b"\x89PNG"));
}
