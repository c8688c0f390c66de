//! What becomes of the Amiga's writes. The tally disk reports how often it has been booted.

use std::fs;
use std::path::PathBuf;

use crate::common::Sandbox;
use crate::disks::BOOT;
use crate::inputs::*;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tally.adf", tally_disk());
    sandbox
}

#[track_caller]
fn count(sandbox: &Sandbox, arguments: &str) -> char {
    char::from(*sandbox.run(&format!("{BOOT} {arguments}")).succeeds().stdout.last().unwrap())
}

fn folder(sandbox: &Sandbox, file: &str) -> PathBuf {
    sandbox.run(&format!("saves {file}")).succeeds().text().trim_end().into()
}

fn disk_with_tally(tally: u8) -> Vec<u8> {
    let mut disk = tally_disk();
    disk[TALLY] = tally;
    disk
}

#[test]
fn writes_go_to_a_copy_that_the_next_run_starts_from() {
    let sandbox = sandbox();
    assert_eq!(count(&sandbox, "tally.adf --keep-saves"), '1');
    assert_eq!(count(&sandbox, "tally.adf --keep-saves"), '2');
    // Unasked, a headless run neither reads saves nor keeps writes, and says so.
    let plain = sandbox.run(&format!("{BOOT} tally.adf")).ends(0, &["not kept", "--keep-saves"]);
    assert_eq!(plain.stdout.last(), Some(&b'1'));

    let folder = folder(&sandbox, "tally.adf");
    assert!(sandbox.read(folder.join("disk1.adf")) == disk_with_tally(2));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
    assert!(sandbox.read("tally.adf") == tally_disk());
}

#[test]
fn a_disk_in_a_zip_keeps_its_saves_when_the_zip_is_moved_and_renamed() {
    let sandbox = sandbox();
    sandbox.write("old/set.zip", zip(&[("1", &tally_disk()), ("2", &vec![0; ADF_BYTES])]));
    assert_eq!(count(&sandbox, "old/set.zip --keep-saves"), '1');
    fs::rename(sandbox.path("old/set.zip"), sandbox.path("new.zip")).unwrap();
    assert_eq!(count(&sandbox, "new.zip --keep-saves"), '2');
    assert!(sandbox.read(folder(&sandbox, "new.zip").join("disk1.adf")) == disk_with_tally(2));
}

#[test]
fn a_changed_original_neither_gets_nor_loses_the_old_saves() {
    let sandbox = sandbox();
    assert_eq!(count(&sandbox, "tally.adf --keep-saves"), '1');
    sandbox.write("tally.adf", disk_with_tally(5));
    assert_eq!(count(&sandbox, "tally.adf --keep-saves"), '6');
    sandbox.write("tally.adf", tally_disk());
    assert_eq!(count(&sandbox, "tally.adf --keep-saves"), '2');
}

#[test]
fn the_layout_of_the_saves_folder_stays_readable() {
    let sandbox = sandbox();
    // The SHA-256 of 901,120 zeros begins with these digits.
    let kept = "home/saves/My_game-df62f37da18a38ae";
    sandbox.write("My game.v2.adf", vec![0; ADF_BYTES]);
    let answer = sandbox.run_args(["saves", "My game.v2.adf"]).succeeds().text();
    assert_eq!(PathBuf::from(answer.trim_end()), sandbox.path(kept));

    sandbox.write(&format!("{kept}/disk1.adf"), disk_with_tally(7));
    let arguments = BOOT.split(' ').chain(["--keep-saves", "My game.v2.adf"]);
    assert_eq!(sandbox.run_args(arguments).succeeds().stdout.last(), Some(&b'8'));
    // Another copy of the blank disk has saves of its own.
    sandbox.write("other.adf", vec![0; ADF_BYTES]);
    assert_ne!(folder(&sandbox, "other.adf"), sandbox.path(kept));
}

#[test]
fn write_through_changes_the_image_itself() {
    let sandbox = sandbox();
    assert_eq!(count(&sandbox, "tally.adf --write-through"), '1');
    assert!(sandbox.read("tally.adf") == disk_with_tally(1));
    assert!(!sandbox.path("home/saves").exists());
    sandbox.write("tally.adz", gzip(&tally_disk()));
    sandbox.run(&format!("{BOOT} tally.adz --write-through")).ends(2, &["tally.adz", "Unpack it"]);
}

#[test]
fn a_save_that_cannot_be_read_or_written_is_an_error() {
    let sandbox = sandbox();
    let line = format!("{BOOT} tally.adf --keep-saves");
    let saved = folder(&sandbox, "tally.adf").join("disk1.adf");
    sandbox.write(saved.to_str().unwrap(), "DOS\0");
    sandbox.run(&line).ends(2, &["disk1.adf: ", "Move it away"]);
    assert_eq!(sandbox.read(saved), b"DOS\0");

    fs::remove_dir_all(sandbox.path("home/saves")).unwrap();
    sandbox.write("home/saves", "a file is in the way");
    sandbox.run(&line).ends(2, &["cannot write"]);
}
