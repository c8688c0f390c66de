//! Disk images of every size and wrapping.

use serde_json::{Value, json};

use crate::common::{Sandbox, program};
use crate::inputs::*;

/// Long enough for even AROS to run a boot block.
pub const BOOT: &str = "--headless --seconds 20 --serial -";

pub fn info(sandbox: &Sandbox, file: &str) -> Value {
    serde_json::from_slice(&sandbox.run_args(["info", "--json", file]).succeeds().stdout).unwrap()
}

/// One field of each disk.
fn column(info: &Value, field: &str) -> Value {
    info["disks"].as_array().unwrap().iter().map(|disk| disk[field].clone()).collect()
}

#[test]
fn images_of_odd_sizes_boot() {
    let sandbox = Sandbox::new();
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
        (dms(5, &disk), "DMS"),
        (lzx(&[("inner", &dms(0, &disk))]), "LZX"),
        (lha(&[("inner", &zip(&[("disk", &disk)]))]), "LHA"),
        (extended_adf(&disk, &[]), "extended ADF"),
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
    let sandbox = Sandbox::new();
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
    let order = ["Disk1.adf", "disk2.ADF", "Disk3.adf", "Disk4_.adf", "Disk10.adf"];
    assert_eq!(column(&info, "entry"), json!(order));
    assert_eq!(column(&info, "drive"), json!(["df0", "df1", "df2", "df3", null]));
    assert_eq!(column(&info, "bootable"), json!([true, true, false, true, true]));
    assert_eq!(sandbox.run(&format!("{BOOT} set.zip")).succeeds().stdout.last(), Some(&b'1'));
}

#[test]
fn a_named_drive_comes_before_the_other_disks() {
    let sandbox = Sandbox::new();
    sandbox.write("a.adf", boot_disk(&send(b'a')));
    sandbox.write("b.adf", boot_disk(&send(b'b')));
    let outcome = sandbox.run(&format!("run {BOOT} a.adf --df0 b.adf")).succeeds();
    assert_eq!(outcome.stdout.last(), Some(&b'b'));
}

#[test]
fn a_disk_that_does_not_boot_is_never_a_silent_wait() {
    let sandbox = Sandbox::new();
    sandbox.write("data.adf", vec![0; ADF_BYTES]);
    sandbox.run("--headless --frames 1 data.adf").ends(0, &["data.adf: the disk is not bootable"]);
    let text = sandbox.run("info data.adf").succeeds().text();
    assert!(text.contains("double density, 80 cylinders, not bootable, in df0"), "{text}");
    assert!(text.contains("Runs on  A500 (PAL"), "{text}");
}

/// The hash of the one disk in some bytes.
fn sum_of(sandbox: &Sandbox, bytes: &[u8]) -> Value {
    sandbox.write("disk", bytes);
    column(&info(sandbox, "disk"), "sha256")
}

/// A disk on which each sector is filled with a byte of its own.
fn striped(size: usize) -> Vec<u8> {
    (0..size).map(|at| (at / 512 % 251) as u8).collect()
}

#[test]
fn a_dms_in_any_mode_equals_its_adf() {
    let sandbox = Sandbox::new();
    for disk in [striped(ADF_BYTES), striped(2 * ADF_BYTES)] {
        let sum = sum_of(&sandbox, &disk);
        for mode in 0..7 {
            assert_eq!(sum_of(&sandbox, &dms(mode, &disk)), sum, "mode {mode}");
        }
    }
}

#[test]
fn a_dms_banner_is_no_track_and_each_cylinder_goes_to_its_place() {
    let sandbox = Sandbox::new();
    let disk = striped(ADF_BYTES);
    let record =
        |number: u16| dms_record(number, 1, &disk[11_264 * usize::from(number)..][..11_264]);
    let mut records = vec![dms_record(0xFFFF, 0, &[b'!'; 4000]), dms_record(7, 1, &[1; 11_264])];
    records.extend((0..80).rev().map(record));
    records.extend([dms_record(0, 0, &[2; 1024]), dms_record(80, 0, b"FILE_ID.DIZ")]);
    assert_eq!(sum_of(&sandbox, &dms_of(0, &records)), sum_of(&sandbox, &disk));

    let mut half = disk.clone();
    half[..ADF_BYTES / 2].fill(0);
    let sum = sum_of(&sandbox, &half);
    assert_eq!(sum_of(&sandbox, &dms_of(0, &Vec::from_iter((40..80).map(record)))), sum);
    sandbox.run("--headless --frames 1 disk").ends(0, &["only 40 of 80 cylinders"]);
}

#[test]
fn a_list_gives_the_disks_and_their_order() {
    let sandbox = Sandbox::new();
    let (boot, other) = (boot_disk(&send(b'1')), boot_disk(&send(b'x')));
    let list = "\u{FEFF}# Two disks\r\nsub\\Z.ADF|The first\r\n\r\na\r\n";
    sandbox.write("set/sub/z.adf", &boot);
    sandbox.write("set/a", gzip(&other));
    sandbox.write("set/list", list);
    sandbox
        .write("set.zip", zip(&[("a", &other), ("sub/z.adf", &boot), ("list", list.as_bytes())]));
    for file in ["set/list", "set.zip"] {
        assert_eq!(column(&info(&sandbox, file), "drive"), json!(["df0", "df1"]));
        assert_eq!(sandbox.run(&format!("{BOOT} {file}")).succeeds().stdout.last(), Some(&b'1'));
    }
    sandbox.run("--headless --frames 1 set/list --audio set/a").ends(2, &["overwrite"]);
    for (list, cause) in [("gone.adf", "gone.adf: cannot read"), ("list", "a list in a list")] {
        sandbox.write("list", list);
        sandbox.run("--headless --frames 1 list").ends(2, &[cause]);
    }
}

#[test]
fn a_title_is_picked_from_many_disks_and_brings_its_others() {
    let sandbox = Sandbox::new();
    let (first, other) = (dms(1, &boot_disk(&send(b'1'))), dms(1, &boot_disk(&send(b'x'))));
    let long = "Quest ".repeat(20);
    let mut names: Vec<String> = (0..40).map(|number| format!("Demo{number}.dms")).collect();
    names.extend([2, 1].map(|number| format!("{long}(Disk {number} of 2).dms")));
    let disk = |name: &String| if name.contains("Disk 1") { &first[..] } else { &other };
    sandbox
        .write("all.zip", zip(&Vec::from_iter(names.iter().map(|name| (&name[..], disk(name))))));
    sandbox.run(&format!("{BOOT} all.zip")).ends(2, &["--program", "Demo0.dms"]);
    let titles = info(&sandbox, "all.zip")["programs"].clone();
    assert_eq!(titles.as_array().unwrap().len(), 41);

    let quest = ["all.zip", "--program", titles[40].as_str().unwrap()];
    sandbox.run_args(["info"].iter().chain(&quest)).prints(0, &["(Disk 2 of 2).dms: ", "in df1"]);
    assert_eq!(
        sandbox.run_args(BOOT.split(' ').chain(quest)).succeeds().stdout.last(),
        Some(&b'1')
    );
    let outcome = sandbox.run(&format!("{BOOT} all.zip --program demo7")).succeeds();
    assert_eq!(outcome.stdout.last(), Some(&b'x'));
}

#[test]
fn aros_is_lent_a_stack_and_a_dead_disk_is_told_of() {
    let sandbox = Sandbox::with_aros();
    sandbox.write("cramped.adz", std::fs::read(program("cramped/cramped.adz")).unwrap());
    let mended = sandbox.run(&format!("{BOOT} cramped.adz --rom aros")).succeeds();
    assert!(mended.stdout.ends_with(b"kept") && !mended.stderr.contains("Kickstart"));
    let plain =
        sandbox.run("--headless --seconds 45 --serial - --model a500 cramped.adz --rom aros");
    assert!(sandbox.run(&format!("{BOOT} --model a500 cramped.adz")).stdout.ends_with(b"kept"));
    assert!(plain.ends(0, &["no sign of life", "may need a Kickstart"]).stdout.ends_with(b"lost"));
}
