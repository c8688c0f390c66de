//! Extras, and packages for WHDLoad. The guest program `Probe` stands in for third parties' files.

use crate::common::Sandbox;
use crate::inputs::*;

fn add(sandbox: &Sandbox, archive: &str, files: Files) {
    sandbox.write(archive, lha(files));
    sandbox.run(&format!("extras add {archive}")).succeeds();
}

#[test]
fn an_extra_serves_every_program_but_only_the_scripts_that_name_it() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Probe");
    let missing = ["mui38usr.lha", "lorraine extras add"];
    sandbox.launch("Probe", "library muimaster.library").ends(10, &missing);
    let files: Files = &[("MUI/Libs/muimaster.library", b"library"), ("MUI/Docs/Read", b"doc")];
    add(&sandbox, "download.lha", files);
    sandbox.run("extras list").prints(0, &["MUI"]);
    let steps = "type LIBS:muimaster.library type MUI:Docs/Read";
    sandbox.launch("Probe", steps).prints(0, &["librarydoc"]);
    for (option, status) in [("", 1), ("--extra mui", 0)] {
        sandbox.write("a.amitest", format!("run Probe {option} -- {steps}\nwait exit 0\n"));
        sandbox.run("test a.amitest").ends(status, &[]);
    }
    sandbox.run("extras remove MUI").succeeds();
    sandbox.launch("Probe --extra MUI", "").ends(2, &missing);
}

#[test]
fn an_extra_writes_one_file_and_a_bad_one_none() {
    let sandbox = Sandbox::new();
    let whole = lha(&[("Libs/a.library", b"library")]);
    sandbox.write("cut.lha", &whole[..whole.len() - 4]);
    sandbox.run("extras add cut.lha").ends(2, &["cut.lha"]);
    sandbox.write("text.lha", lha(&[("ReadMe", b"text")]));
    sandbox.run("extras add text.lha").ends(2, &["no library"]);
    add(&sandbox, "up.lha", &[("../../Libs/a.library", b"library")]);
    let count = |folder| std::fs::read_dir(sandbox.path(folder)).unwrap().count();
    assert_eq!([count(""), count("home"), count("home/extras")], [4, 1, 1]);
}

/// A slave's header, of the version that names a Kickstart.
fn slave(kickstart: &str) -> Vec<u8> {
    let mut header = b"\x70\xFF\x4E\x75WHDLOADS\0\x10".to_vec();
    header.resize(52, 0);
    header[43] = if kickstart.is_empty() { 0 } else { 52 };
    header.extend(kickstart.bytes().chain([0, 0]));
    executable(&Vec::from_iter(header.as_chunks().0.iter().map(|word| u16::from_be_bytes(*word))))
}

#[test]
fn a_slave_is_started_by_whdload_even_with_disks_beside_it() {
    let (sandbox, disk) = (Sandbox::new(), boot_disk(&[]));
    sandbox.write("Game.lha", lha(&[("Game/Game.slave", &slave("")), ("Game/Disk.1", &disk)]));
    let phrases = ["booted without it", "WHDLoad_usr.lha", "lorraine extras add"];
    sandbox.run("Game.lha --headless --frames 1").ends(0, &phrases);
    add(&sandbox, "WHDLoad_usr.lha", &[("WHDLoad/C/WHDLoad", &probe())]);
    let show = "run Game.lha --extra WHDLoad --tooltype CUSTOM1=1\nwait exit\n";
    sandbox.write("a.amitest", show);
    sandbox.run("--headless --script a.amitest --keep-saves").ends(0, &["A1200"]);
    let saves = sandbox.saves_of("Game.lha");
    let reports = ["Game/Report", "System.lorraine/C/Report"]
        .map(|name| std::fs::read_to_string(saves.join(name)));
    let report = reports.into_iter().flatten().next().unwrap();
    assert!(report.contains("SLAVE=Game.slave") && report.contains("CUSTOM1=1"), "{report}");

    sandbox.write("Old/Old.slave", slave("34005.a500"));
    sandbox.launch("Old", "").ends(2, &["kick34005.a500", "lorraine rom list"]);
}
