//! Lorraine's own ROM. `test-programs/rom/Check` holds each library to its autodocs.

use std::fs;

use crate::common::{Picture, Sandbox, digest_in, program};
use crate::inputs::*;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("Check", fs::read(program("rom/Check")).unwrap());
    sandbox
}

#[test]
fn every_library_keeps_to_its_autodocs_on_both_machines_and_in_both_looks() {
    let sandbox = sandbox();
    for options in ["Check --look 1.3", "Check --model a1200 --fast 8M --look 3.1"] {
        let chapters = "exec dos files drawing layers display intuition devices";
        sandbox.launch(options, chapters).prints(0, &[" passed, 0 failed"]);
    }
}

#[test]
fn a_floppy_that_it_formats_and_fills_is_read_back_by_the_host() {
    for system in ["ofs", "ffs"] {
        let sandbox = sandbox();
        sandbox.write("blank.adf", vec![0; 880 * KIB]);
        let options = "Check --df0 blank.adf --write-through --cpu 68020";
        sandbox.launch(options, system).prints(0, &[" passed, 0 failed"]);
        sandbox.write_probe("Probe");
        let typed = sandbox.launch("Probe --mount Disk=blank.adf", "type Disk:Outer/File29");
        typed.prints(0, &["line 29\nrest"]);
    }
}

#[test]
fn a_boot_block_runs_within_two_seconds_with_450_kb_of_a_bare_machine() {
    // MOVEQ #0,D1; JSR AvailMem(A6); CMPI.L #450*1024,D0; BLO to itself.
    let look = [0x7200, 0x4EAE, 0xFF28, 0x0C80, 0x0007, 0x0800, 0x65FE];
    let sandbox = Sandbox::new();
    sandbox.write("intro.adf", boot_disk(&[&look[..], &send(b'@')].concat()));
    let outcome = sandbox.run("intro.adf --model a500 --slow 0 --headless --seconds 2 --serial -");
    assert_eq!(outcome.succeeds().stdout, b"@");
}

#[test]
fn each_look_has_its_own_workbench_colour() {
    let sandbox = sandbox();
    for (look, colour) in [("1.3", 0x0055AA), ("3.1", 0xAAAAAA)] {
        sandbox.launch(&format!("Check --look {look} --screenshot {look}.png"), "").succeeds();
        assert_eq!(Picture::from_png(&sandbox.read(format!("{look}.png"))).at(400, 300), colour);
    }
}

#[test]
fn an_export_is_the_same_rom_and_replaces_no_file() {
    let sandbox = Sandbox::new();
    sandbox.run("rom export own.rom").succeeds();
    let digest = |rom: &str| {
        let outcome = sandbox.run(&format!("--headless --seconds 1 --digest --rom {rom}"));
        digest_in(&outcome.ends(0, &["with the Lorraine ROM"]).stderr)
    };
    assert_eq!(digest("own.rom"), digest("lorraine"));
    sandbox.run("rom export own.rom").ends(2, &["exists already"]);
}

#[test]
fn a_state_brings_the_build_of_the_rom_that_it_was_made_with() {
    let sandbox = Sandbox::new();
    sandbox.run("rom export other.rom").succeeds();
    let mut other = sandbox.read("other.rom");
    let place = other.windows(13).position(|text| text == b"Insert a disk").unwrap();
    other[place..][..6].copy_from_slice(b"Put in");
    sandbox.write("other.rom", other);
    sandbox.run("--headless --rom other.rom --frames 1 --save-state early.state").succeeds();
    fs::remove_file(sandbox.path("other.rom")).unwrap();
    sandbox.write("a.amitest", "wait text \"Put in a disk\" timeout 5s");
    sandbox.run("--headless --load-state early.state --script a.amitest").succeeds();
}

#[test]
fn a_function_that_is_not_written_is_named() {
    // LEA name(PC),A1; MOVEQ #0,D0; JSR OpenLibrary(A6); MOVEA.L D0,A6; JSR WBInfo(A6); BRA to itself.
    let mut code = vec![0x43FA, 16, 0x7000, 0x4EAE, 0xFDD8, 0x2C40, 0x4EAE, 0xFFA6, 0x60FE];
    code.extend(b"workbench.library\0".as_chunks().0.iter().map(|it| u16::from_be_bytes(*it)));
    let sandbox = Sandbox::new();
    sandbox.write("asks.adf", boot_disk(&code));
    sandbox.run("asks.adf --headless --seconds 3").ends(0, &["called WBInfo, which the built-in"]);
}
