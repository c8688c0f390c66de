//! `lorraine rom install`. `tools/test` itself takes the usual way, through apt.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::{fs, thread};

use crate::common::{Sandbox, aros};
use crate::inputs::zip;

fn halves() -> [Vec<u8>; 2] {
    aros().map(|path| fs::read(path).unwrap())
}

/// Serves the two halves on the loopback interface, in the folder `aros`. Gives the address.
fn serve([main, extended]: [Vec<u8>; 2]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            let (status, body) = match request[0].split(' ').nth(1) {
                Some("/aros/aros-amiga-m68k-rom.bin") => ("200 OK", &main[..]),
                Some("/aros/aros-amiga-m68k-ext.bin") => ("200 OK", &extended[..]),
                _ => ("404 Not Found", &[][..]),
            };
            let head = format!("HTTP/1.0 {status}\r\nContent-Length: {}\r\n\r\n", body.len());
            stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        }
    });
    address
}

#[track_caller]
fn assert_installs(sandbox: &Sandbox, source: &str) {
    let answer = sandbox.run(&format!("rom install --from {source}")).succeeds().text();
    let installed: Vec<Vec<u8>> = answer.lines().skip(1).map(|p| sandbox.read(p.trim())).collect();
    assert!(installed == halves(), "{answer}");
    sandbox.run("--headless --frames 1 --rom aros").ends(0, &["with AROS"]);
    assert!(sandbox.run("rom install").succeeds().text().contains("already installed"));
    fs::remove_dir_all(sandbox.path("home")).unwrap();
}

#[test]
fn a_web_server_can_be_the_source() {
    assert_installs(&Sandbox::new(), &format!("{}/aros", serve(halves())));
}

#[test]
fn a_download_that_is_changed_or_absent_installs_nothing() {
    let sandbox = Sandbox::new();
    let mut changed = halves();
    changed[1][400_000] ^= 1;
    let server = serve(changed);
    sandbox.run(&format!("rom install --from {server}/aros")).ends(2, &["SHA-256", "--from"]);
    sandbox.run(&format!("rom install --from {server}/other")).ends(2, &["404", "network"]);
    assert!(!sandbox.path("home").exists());
    assert!(!sandbox.run("rom list").succeeds().text().contains("AROS"));
}

#[test]
fn a_file_or_a_folder_can_be_the_source() {
    let sandbox = Sandbox::new();
    let [main, extended] = halves();
    sandbox.write("pair/a.bin", &main);
    sandbox.write("pair/b.bin", &extended);
    sandbox.write("fs-uae.dat", zip(&[("x/a", &main), ("x/font", b"other"), ("x/b", &extended)]));
    sandbox.write("whole.rom", [extended, main].concat());
    for source in ["pair", "pair/a.bin", "fs-uae.dat", "whole.rom"] {
        assert_installs(&sandbox, source);
    }
    sandbox.write("other", "text");
    sandbox.run("rom install --from other").ends(2, &["other: ", "nothing was installed"]);
}

/// A stand-in for apt-get on a fresh machine: it knows no package until it has made lists of its
/// own, and it may not touch the system's.
#[cfg(target_os = "linux")]
#[test]
fn apt_needs_neither_package_lists_nor_root() {
    use crate::common::Outcome;
    use std::process::Command;

    const APT_GET: &str = r#"#!/bin/sh
        lists=${1#-oDir::State::Lists=}
        [ "$lists" != "$1" ] || { echo "E: Unable to locate package fs-uae" >&2; exit 100; }
        case $3 in
        update) touch "$lists/partial/done" ;;
        download) [ -f "$lists/partial/done" ] && dpkg-deb -Znone --build "$HOME/package" . ;;
        esac"#;
    const CONTROL: &str =
        "Package: fs-uae\nVersion: 1\nArchitecture: all\nMaintainer: nobody\nDescription: mock\n";

    let sandbox = Sandbox::new();
    let [main, extended] = halves();
    sandbox.write("package/usr/share/fs-uae/fs-uae.dat", zip(&[("a", &main), ("b", &extended)]));
    sandbox.write("package/DEBIAN/control", CONTROL);
    sandbox.write("script", APT_GET);
    // Copied by another process: a file that this one has had open may still be busy at exec.
    let prepare = "mkdir bin && cp script bin/apt-get && chmod -R 755 bin package";
    Command::new("sh").args(["-c", prepare]).current_dir(sandbox.path("")).status().unwrap();

    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = sandbox.command();
    command.args(["rom", "install", "--from", "apt"]).env("PATH", path);
    assert!(Outcome::from(command.output().unwrap()).succeeds().text().contains("Installed AROS"));
}
