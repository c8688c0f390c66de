//! The host drive as a file system: its packets, its names, its saves and its limits.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use crate::common::{Sandbox, digest_in, program};

/// One with `Probe` in the drawer `game`.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_probe("game/Probe");
    sandbox
}

fn names_in(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn every_packet_gives_what_the_manual_says_wherever_writes_go() {
    // The drawer is named after one of the two programs, so they have the same saves.
    let sandbox = Sandbox::new();
    sandbox.write_probe("Packets/Probe");
    sandbox.write("Packets/Packets", fs::read(program("hostdrive/Packets")).unwrap());
    sandbox.write("Packets/Given", "given");
    sandbox.write("Packets/Old/Inner", "inner");
    for saving in ["--no-saves", "--keep-saves --model a1200", "--write-through"] {
        assert_eq!(names_in(&sandbox.path("Packets")), ["Given", "Old", "Packets", "Probe"]);
        assert_eq!(sandbox.read("Packets/Given"), b"given");
        let outcome = sandbox.launch(&format!("Packets/Packets {saving}"), "");
        assert_eq!(outcome.text(), "375 checks, 0 failed\n", "{saving}: {}", outcome.stderr);
        if saving == "--no-saves" {
            assert!(!sandbox.path("home/saves").exists());
            continue;
        }
        let options = format!("Packets/Probe {saving}");
        let later =
            sandbox.launch(&options, "type Given type Drawer/Moved/Inner list : locate Old");
        let text: String = later.stdout.iter().copied().map(char::from).collect();
        assert!(text.starts_with("Given moreinnerDrawer 0 00 "), "{text}");
        assert!(text.contains("\nGiven 10 20 5479 \n"), "{text}");
        assert!(text.ends_with("\nÉté? 1 4D 5000 50% £\n5 entries\nerror 205\n"), "{text}");
    }
    assert_eq!(sandbox.read("Packets/Été%3f"), b"x");
}

#[test]
fn saves_are_ordinary_files_that_follow_a_drawer_when_it_moves() {
    let sandbox = sandbox();
    sandbox.write("game/Scores", "original\n");
    sandbox
        .launch("game --keep-saves", "save Scores save S:Prefs save ENVARC:Level")
        .ends(0, &["saved in"]);
    assert_eq!(sandbox.saves_of("game"), sandbox.saves_of("game/Probe"));
    assert_eq!(sandbox.read(sandbox.saves_of("game").join("Scores")), b"saved\n");
    assert_eq!(sandbox.launch("game", "type Scores").text(), "original\n");

    fs::rename(sandbox.path("game"), sandbox.path("moved")).unwrap();
    let later =
        sandbox.launch("moved --keep-saves", "type Scores type S:Prefs type ENV:Level count :");
    assert_eq!(later.text(), "saved\nsaved\nsaved\n2 entries\n");
}

#[test]
fn a_kill_a_crash_or_quitting_leaves_each_save_whole() {
    let sandbox = sandbox();
    sandbox.launch("game --keep-saves", "save Old").succeeds();
    // The program stops at `cat`, for want of input, with `Old` half written.
    let line = "--headless --keep-saves game -- save New begin Old echo ready cat -";
    let mut command = sandbox.command();
    command
        .args(line.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(),
        "ready"
    );
    child.kill().unwrap();
    child.wait().unwrap();
    sandbox
        .launch("game --keep-saves", "save Third begin New crash -")
        .ends(3, &["illegal instruction"]);
    // The run ends with its script, in the middle of the save.
    sandbox.write("quit.amitest", "wait output \"ready\"\n");
    let script =
        "--headless --keep-saves --script quit.amitest game -- begin Third echo ready wait 9";
    sandbox.run(script).ends(0, &["Third was still being written"]);
    let later = sandbox.launch("game --keep-saves", "type Old type New type Third count :");
    assert_eq!(later.text(), "saved\nsaved\nsaved\n4 entries\n");

    // A file that is merely never closed is kept.
    sandbox.launch("game --keep-saves", "begin Log").succeeds();
    assert_eq!(sandbox.read(sandbox.saves_of("game").join("Log")), b"saved\nsaved\n");
}

#[cfg(unix)]
#[test]
fn a_full_or_unwritable_host_disk_is_a_dos_error_and_keeps_the_old_save() {
    let sandbox = sandbox();
    sandbox.write("home/saves", "not a folder");
    let outcome =
        sandbox.launch("game --keep-saves", "save Scores").ends(10, &["cannot save Scores"]);
    assert_eq!(outcome.text(), "error 214\n");

    fs::remove_file(sandbox.path("home/saves")).unwrap();
    sandbox.launch("game --keep-saves", "save Scores").succeeds();
    let line = "--headless --keep-saves game -- save-much Scores";
    let outcome = sandbox.run_after("trap '' XFSZ; ulimit -f 2", line);
    assert_eq!(outcome.ends(10, &["cannot save Scores", "make room"]).text(), "error 221\n");
    assert_eq!(names_in(&sandbox.saves_of("game")), ["Scores", "original.lorraine"]);
    assert_eq!(sandbox.read(sandbox.saves_of("game").join("Scores")), b"saved\n");
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_drawer_is_reached() {
    let sandbox = sandbox();
    sandbox.write("outside/secret", "secret");
    sandbox.write("game/inside", "inside\n");
    let links =
        [("../outside", "door"), ("../outside/secret", "hole"), ("inside", "alias"), (".", "loop")];
    for (target, link) in links {
        std::os::unix::fs::symlink(target, sandbox.path("game").join(link)).unwrap();
    }
    assert_eq!(sandbox.launch("game", "type alias count :").text(), "inside\n3 entries\n");
    for step in [
        "type door/secret",
        "type hole",
        "type /outside/secret",
        "save ../outside/x",
        "save door/x",
        "save hole",
        "delete hole",
    ] {
        sandbox.launch("game --write-through", step).ends(10, &[]);
    }
    sandbox.launch("game --write-through", "save .. save a\\..\\b").succeeds();
    assert_eq!(names_in(&sandbox.path("outside")), ["secret"]);
    assert_eq!(sandbox.read("outside/secret"), b"secret");
    assert_eq!(sandbox.read("game/.%2e"), b"saved\n");
}

#[cfg(target_os = "linux")]
#[test]
fn every_host_name_is_reachable_and_side_files_are_honoured() {
    let sandbox = sandbox();
    let names = [
        ("Twin", "TWIN"),
        ("twin", "twin~2"),
        ("Café", "CAFÉ"),
        ("50%", "50%"),
        ("a%3f", "a?"),
        ("end.", "END."),
        ("日本", "__"),
    ];
    for (host, _) in names {
        sandbox.write(&format!("data/{host}"), host);
    }
    sandbox.write("data/Twin.uaem", "-s--r-e- 1978-01-11 00:00:00.00 a note\n");
    let steps = names.map(|(_, amiga)| format!("type Data:{amiga}")).join(" ");
    let text =
        sandbox.launch("game --mount Data=data", &format!("{steps} list Data:")).succeeds().text();
    assert!(text.starts_with(&names.map(|(host, _)| host).concat()), "{text}");
    assert!(
        text.contains("\nTwin 4 45 10 a note\ntwin~2 4 00 ") && text.ends_with("7 entries\n"),
        "{text}"
    );
    assert_eq!(sandbox.launch("game --mount Data=data", "delete Data:Twin").text(), "error 222\n");
    for mount in ["Data=absent", "LIBS=data", "a/b=data", "data"] {
        sandbox
            .launch(&format!("game --mount {mount}"), "")
            .ends(2, &[mount.split('=').next_back().unwrap()]);
    }
}

#[test]
fn a_drawer_of_ten_thousand_files_is_listed() {
    let sandbox = sandbox();
    (0..10_000).for_each(|number| sandbox.write(&format!("game/many/{number}"), ""));
    let outcome = sandbox.launch("game/Probe", "save many/new delete many/5 count many");
    assert_eq!(outcome.text(), "10000 entries\n");
}

#[test]
fn a_cached_boot_is_the_same_as_an_emulated_one() {
    let sandbox = sandbox();
    let run = |options: &str| {
        let mut command = sandbox.command();
        let outputs = "--digest --audio a.wav --serial s.txt";
        let line =
            format!("game --headless --cpu 68000 {outputs} {options} -- save x list : wait 1");
        let outcome = crate::common::Outcome::from(
            command.args(line.split_whitespace()).env("RUST_LOG", "debug").output().unwrap(),
        );
        let digest = digest_in(&outcome.stderr);
        let was_cached = outcome.stderr.contains("from the cached boot");
        (was_cached, (digest, outcome.stdout, sandbox.read("a.wav"), sandbox.read("s.txt")))
    };
    let (_, emulated) = run("--no-boot-cache");
    assert!(emulated.1.ends_with(b"2 entries\n") && !sandbox.path("home/cache").exists());
    assert!(run("") == (false, emulated.clone()));
    assert!(run("") == (true, emulated.clone()));
    assert!(run("--stepping reference") == (false, emulated.clone()));
    assert!(run("--frames 20").1.0 == run("--frames 20 --no-boot-cache").1.0);

    for name in names_in(&sandbox.path("home/cache")) {
        let mut bytes = sandbox.read(format!("home/cache/{name}"));
        bytes[100_000] ^= 1;
        sandbox.write(&format!("home/cache/{name}"), bytes);
    }
    assert!(run("") == (false, emulated.clone()));
    assert!(run("") == (true, emulated));
}
