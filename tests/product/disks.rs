//! Disk images of every size and wrapping.

use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::inputs::*;

/// Long enough for AROS to run a boot block.
pub const BOOT: &str = "--headless --seconds 20 --serial -";

fn info(sandbox: &Sandbox, file: &str) -> Value {
    serde_json::from_slice(&sandbox.run_args(["info", "--json", file]).succeeds().stdout).unwrap()
}

/// One field of each disk.
fn column(info: &Value, field: &str) -> Value {
    info["disks"].as_array().unwrap().iter().map(|disk| disk[field].clone()).collect()
}

#[test]
fn images_of_odd_sizes_boot() {
    let sandbox = Sandbox::with_aros();
    for (size, warning) in [
        (901_121, Some("stray byte")),
        (889_856, Some("79 of 80 cylinders")),
        (946_176, None),
        (1_802_240, None),
    ] {
        let mut disk = boot_disk(&send(b'B'));
        disk.resize(size, 0);
        sandbox.write("disk.adf", disk);
        let outcome = sandbox.run(&format!("{BOOT} disk.adf")).ends(0, warning.as_slice());
        assert_eq!(outcome.stdout.last(), Some(&b'B'), "{size} bytes");
        assert_eq!(outcome.stderr.contains("warning"), warning.is_some());
    }
}

#[test]
fn a_name_has_no_say_in_what_a_file_is() {
    let sandbox = Sandbox::new();
    let disk = boot_disk(&[]);
    sandbox.write("plain.adf", &disk);
    let sums = column(&info(&sandbox, "plain.adf"), "sha256");
    for (bytes, format) in [
        (gzip(&disk), "gzip"),
        (zip(&[("no extension", &disk)]), "ZIP"),
        (zip(&[("inner.adz", &gzip(&disk))]), "ZIP"),
        (disk, "ADF"),
    ] {
        for name in ["GAME.ADF", "game", "Mes jeux préférés/game.lha"] {
            sandbox.write(name, &bytes);
            let info = info(&sandbox, name);
            assert_eq!((&info["format"], &column(&info, "sha256")), (&json!(format), &sums));
        }
    }
}

#[test]
fn the_disks_of_a_zip_fill_the_drives_in_natural_order() {
    let sandbox = Sandbox::with_aros();
    let (first, other) = (boot_disk(&send(b'1')), boot_disk(&send(b'x')));
    let entries: &[(&str, &[u8])] = &[
        ("Disk10.adf", &other),
        ("__MACOSX/._Disk1.adf", b"DOS\0 litter"),
        ("disk2.ADF", &other),
        ("readme.txt", b"Have fun"),
        ("Disk3.adf", &vec![0x55; ADF_BYTES]),
        ("Disk4\x1B.adf", &other),
        ("Disk1.adf", &first),
    ];
    sandbox.write("set.zip", zip(entries));
    let info = info(&sandbox, "set.zip");
    let order = ["Disk1.adf", "disk2.ADF", "Disk3.adf", "Disk4?.adf", "Disk10.adf"];
    assert_eq!(column(&info, "entry"), json!(order));
    assert_eq!(column(&info, "drive"), json!(["df0", "df1", "df2", "df3", null]));
    assert_eq!(column(&info, "bootable"), json!([true, true, false, true, true]));
    assert_eq!(sandbox.run(&format!("{BOOT} set.zip")).succeeds().stdout.last(), Some(&b'1'));
}

#[test]
fn a_named_drive_comes_before_the_other_disks() {
    let sandbox = Sandbox::with_aros();
    sandbox.write("a.adf", boot_disk(&send(b'a')));
    sandbox.write("b.adf", boot_disk(&send(b'b')));
    let outcome = sandbox.run(&format!("run {BOOT} a.adf --df0 b.adf")).succeeds();
    assert_eq!(outcome.stdout.last(), Some(&b'b'));
}

#[test]
fn a_disk_that_does_not_boot_is_never_a_silent_wait() {
    let sandbox = Sandbox::with_aros();
    sandbox.write("data.adf", vec![0; ADF_BYTES]);
    sandbox.run("--headless --frames 1 data.adf").ends(0, &["data.adf: the disk is not bootable"]);
    let text = sandbox.run("info data.adf").succeeds().text();
    assert!(text.contains("double density, 80 cylinders, not bootable, in df0"), "{text}");
    assert!(text.contains("Runs on  A500 (PAL"), "{text}");
}
