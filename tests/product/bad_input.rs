//! Whatever cannot be used ends with status 2, and a message with the file, cause and remedy.

use crate::common::Sandbox;
use crate::inputs::*;

const RUN: &str = "--headless --frames 1 --rom idle.rom";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("idle.rom", rom(256 * KIB, &[]));
    sandbox.write("good.adf", boot_disk(&[]));
    sandbox
}

#[test]
fn a_file_that_is_no_disk_is_explained() {
    let disk = boot_disk(&[]);
    let (zipped, gzipped) = (zip(&[("a.adf", &disk)]), gzip(&disk));
    let cd = iso("CD", Names::Plain, &[("GAME", &disk)]);
    let cases: &[(&[u8], &str, &str)] = &[
        (b"", "empty", "download it again"),
        (&disk[..100_000], "truncated", "download it again"),
        (b"Dear diary", "not an Amiga disk image", "Give an ADF"),
        (b"DOS is a word", "not an Amiga disk image", "Give an ADF"),
        (&zipped[..zipped.len() / 2], "damaged", "Download it again"),
        (&gzipped[..gzipped.len() / 2], "damaged", "ownload it again"),
        (&zip(&[("1.adf", &disk), ("2.adf", &disk[..9999])]), "2.adf: the disk image is", "Copy"),
        (&zip(&[("game.dms", b"DMS!....")]), "game.dms: it is damaged", "Download"),
        (b"DMS!....", "damaged", "Download"),
        (b"\x20\x00-lh5-....", "it is damaged", "Download it again"),
        (b"CAPS\0\0\0\x0C", "cut short", "download it again"),
        (b"UAE-1ADF\0\0\0\xA0", "cut short", "download it again"),
        (&zip(&[("game.ipf", b"CAPS\0")]), "game.ipf: it is damaged", "Copy or download it again"),
        (b"7z\xBC\xAF\x27\x1C", "damaged", "Copy or download it again"),
        (&hard_disk(&[("DH0", 0, b"PFS\x01")]), "DH0: this is a volume in PFS", "Copy its files"),
        (&dms_of(ENCRYPTED, &[]), "encrypted with a password", "xdms -p"),
        (b"\0\0\x03\xF3\0\0\0\0", "executable is damaged", "download it again"),
        (&disk.repeat(3), "no AmigaDOS root block", "download it again"),
        (&cd[..cd.len() - 4096], "the file is cut short", "download it again"),
    ];
    let sandbox = sandbox();
    for (bytes, cause, remedy) in cases {
        sandbox.write("bad.adf", bytes);
        for command in [RUN, "info", "saves"] {
            sandbox.run(&format!("{command} bad.adf")).ends(2, &["bad.adf: ", cause, remedy]);
        }
    }
    sandbox.run(&format!("{RUN} absent.adf")).ends(2, &["absent.adf: ", "Check the file's name"]);
    sandbox.write("text/only.zip", zip(&[("readme.txt", b"hello")]));
    for file in ["text", "text/only.zip"] {
        sandbox.run(&format!("{RUN} {file}")).ends(2, &[file, "nothing to run", "Look for"]);
    }
    sandbox.run(&format!("{RUN} --df1 idle.rom")).ends(2, &["not a disk", "--rom"]);
}

#[test]
fn a_bad_option_says_what_would_do() {
    let sandbox = sandbox();
    for (option, remedy) in [
        ("--model a1200 --cpu 68000", "AGA chips need a 68EC020"),
        ("--model c64", "a500, a500plus, a600, a1200"),
        ("--cpu 68000 --cpu-mhz 50", "7, 14 or 28 MHz"),
        ("--model a500 --chipset aga", "Use --cpu 68ec020"),
        ("--video secam", "pal, ntsc"),
        ("--model a500 --chip 2M", "with ECS or AGA 2M"),
        ("--chip lots", "such as 0, 512K or 2M"),
        ("--slow 100K", "steps of 256K"),
        ("--fast 99999999M", "128M or 256M"),
        ("--seconds -1", "number of seconds"),
        ("--seconds nan", "number of seconds"),
        ("--stepping slow", "fast, reference"),
        ("--screnshot x.png", "--screenshot"),
        ("--write-through --no-saves", "cannot be used with"),
    ] {
        sandbox.run(&format!("{RUN} {option}")).ends(2, &[remedy]);
    }
}

#[test]
fn a_bad_rom_is_explained() {
    let sandbox = sandbox();
    sandbox.run("--headless --frames 1 --rom aros").ends(2, &["lorraine rom install"]);
    sandbox.run("--headless --ext-rom idle.rom").ends(2, &["idle.rom", "--rom"]);
    sandbox.write("cut.rom", rom(100 * KIB, &[]));
    sandbox.write("text.rom", "x".repeat(512 * KIB));
    for (file, cause) in [
        ("absent.rom", "cannot read"),
        ("cut.rom", "not a whole ROM"),
        ("good.adf", "not a whole ROM"),
        ("text.rom", "not an Amiga ROM"),
    ] {
        sandbox.run(&format!("--headless --frames 1 --rom {file}")).ends(2, &[file, cause]);
    }
}

#[test]
fn an_unwritable_output_fails_before_the_run() {
    for option in ["--screenshot", "--audio", "--serial"] {
        let line = format!("--headless --rom idle.rom --seconds 99999999 {option} absent/out");
        sandbox().run(&line).ends(2, &["absent/out: cannot write", "folder that exists"]);
    }
}

#[test]
fn an_output_never_replaces_an_input_or_another_output() {
    let sandbox = sandbox();
    sandbox.run(&format!("{RUN} good.adf --audio ./good.adf")).ends(2, &["overwrite"]);
    sandbox.run(&format!("{RUN} --serial idle.rom")).ends(2, &["overwrite"]);
    assert!(sandbox.read("good.adf") == boot_disk(&[]));
    for outputs in ["--audio - --serial -", "--audio out --serial ./out"] {
        sandbox.run(&format!("{RUN} {outputs}")).ends(2, &["two outputs"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    for option in ["--screenshot", "--audio"] {
        sandbox().run(&format!("{RUN} {option} /dev/full")).ends(2, &["/dev/full", "Make room"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_remedy_is_headless() {
    let sandbox = sandbox();
    sandbox.run("--rom idle.rom good.adf --screenshot out.png").ends(2, &["Use --headless"]);
    assert!(!sandbox.path("out.png").exists());
}
