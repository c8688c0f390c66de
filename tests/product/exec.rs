//! `lorraine exec`.

use std::fs;
use std::time::{Duration, SystemTime};

use crate::common::{Outcome, Sandbox};

/// Runs `exec` in the folder `project`, with `Probe` in `tools` beside that.
fn exec(sandbox: &Sandbox, line: &str) -> Outcome {
    sandbox.write_probe("tools/Probe");
    fs::create_dir_all(sandbox.path("project")).unwrap();
    let mut command = sandbox.command();
    command.current_dir(sandbox.path("project")).arg("exec").args(line.split_whitespace());
    command.output().unwrap().into()
}

#[test]
fn a_command_reads_and_writes_the_current_folder_and_mounts_with_real_dates() {
    let sandbox = Sandbox::new();
    sandbox.write("project/src/a.txt", "source\n");
    sandbox.write("include/b.txt", "header\n");
    let (before, whole) =
        (SystemTime::now() - Duration::from_secs(1), sandbox.path("project/src/a.txt"));
    let steps = format!(
        "type ./src/a.txt type {} type ../include/b.txt wait 30 save out save Inc:c",
        whole.display()
    );
    let outcome =
        exec(&sandbox, &format!("--mount Inc=../include ../tools/Probe {steps}")).succeeds();
    assert_eq!((&*outcome.text(), &*outcome.stderr), ("source\nsource\nheader\n", ""));
    for file in ["project/out", "include/c"] {
        assert_eq!(sandbox.read(file), b"saved\n");
        assert!(
            (before..SystemTime::now())
                .contains(&fs::metadata(sandbox.path(file)).unwrap().modified().unwrap())
        );
    }
    assert_eq!(fs::read_dir(sandbox.path("project")).unwrap().count(), 2);
    assert!(!sandbox.path("home/saves").exists());
    exec(&sandbox, "../tools/Probe line --help --model -x").prints(0, &["--help --model -x"]);

    sandbox.write_probe("project/bin/Probe");
    exec(&sandbox, "bin/Probe save PROGDIR:own delete out").succeeds();
    assert!(sandbox.path("project/bin/own").exists() && !sandbox.path("project/out").exists());
}

#[test]
fn nothing_outside_is_reached() {
    let sandbox = Sandbox::new();
    for file in ["secret", "tools/secret", "project/a"] {
        sandbox.write(file, "hidden");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(sandbox.path("secret"), sandbox.path("project/link")).unwrap();
    let whole = sandbox.path("secret").display().to_string();
    for path in [
        "/secret",
        "../secret",
        "./../secret",
        "PROGDIR:secret",
        "Work:secret",
        "SYS:secret",
        "link",
        &whole,
    ] {
        assert!(
            !exec(&sandbox, &format!("../tools/Probe type {path}"))
                .ends(10, &[])
                .text()
                .contains("hidden")
        );
        exec(&sandbox, &format!("../tools/Probe save {path}"));
    }
    assert_eq!([sandbox.read("secret"), sandbox.read("tools/secret")], [b"hidden"; 2]);
}

#[test]
fn lorraines_own_statuses_are_no_return_codes() {
    let sandbox = Sandbox::new();
    for (line, status) in [
        ("../tools/Probe exit 2", 2),
        ("../tools/Probe exit 3", 3),
        ("../tools/Probe exit 125", 120),
        ("../tools/Probe exit -1", 120),
        ("--check ../tools/Probe chip 100", 122),
        ("../tools/Probe crash now", 123),
        ("--seconds 3 ../tools/Probe wait 9", 124),
        ("missing", 125),
        ("--modle a500 ../tools/Probe", 125),
        ("", 125),
    ] {
        exec(&sandbox, line).ends(status, &[]);
    }
}
