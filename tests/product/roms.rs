//! Loading, recognising and finding ROMs. Stand-ins with the right CRC-32 play the Kickstarts.

use crate::common::{Sandbox, aros};
use crate::inputs::*;

const RUN: &str = "--headless --frames 2 --serial -";
const KICKSTART_1_3: u32 = 0xC4F0_F55F;
const KICKSTART_2_04: u32 = 0xC3BD_B240;
const KICKSTART_3_1_A1200: u32 = 0x1483_A091;

fn kickstart(crc32: u32, byte: u8) -> Vec<u8> {
    with_crc32(rom(256 * KIB, &send(byte)), crc32)
}

fn encrypted(image: &[u8], key: &[u8]) -> Vec<u8> {
    let body = image.iter().zip(key.iter().cycle()).map(|(byte, key)| byte ^ key);
    b"AMIROMTYPE1".iter().copied().chain(body).collect()
}

#[test]
fn a_kickstart_runs_and_is_recognised_in_every_disguise() {
    let sandbox = Sandbox::new();
    let plain = kickstart(KICKSTART_1_3, b'K');
    let swapped: Vec<u8> = plain.chunks(2).flat_map(|word| [word[1], word[0]]).collect();
    sandbox.write("rom.key", "a secret");
    for image in [swapped, plain.repeat(2), plain.repeat(4), encrypted(&plain, b"a secret"), plain]
    {
        sandbox.write("kick", image);
        let outcome = sandbox.run(&format!("{RUN} --rom kick"));
        assert_eq!(outcome.ends(0, &["512K chip, 512K slow) with Kickstart 1.3"]).stdout, b"K");
    }
}

#[test]
fn an_encrypted_rom_without_its_key_names_the_key() {
    let sandbox = Sandbox::new();
    sandbox.write("kick", encrypted(&kickstart(KICKSTART_1_3, 0), b"a secret"));
    sandbox.run(&format!("{RUN} --rom kick")).ends(2, &["kick: ", "no rom.key", "Amiga Forever"]);
}

#[test]
fn an_unknown_rom_runs_with_a_note_and_its_extension_at_e00000() {
    // move.w $E00000,SERDAT
    let main = rom(512 * KIB, &[&SET_BAUD[..], &[0x33F9, 0x00E0, 0, 0x00DF, 0xF030]].concat());
    let extended = [1, b'E'].repeat(256 * KIB);
    let sandbox = Sandbox::with_aros();
    sandbox.write("main", &main);
    sandbox.write("ext", &extended);
    sandbox.write("both", [extended, main].concat());
    for roms in ["--rom main --ext-rom ext", "--rom both"] {
        assert_eq!(sandbox.run(&format!("{RUN} {roms}")).ends(0, &["unknown ROM"]).stdout, b"E");
    }
}

#[test]
fn the_best_rom_for_an_a500_is_found_in_other_emulators_folders() {
    let sandbox = Sandbox::with_aros();
    for (path, crc32, chosen) in [
        ("home/roms/kick31.rom", KICKSTART_3_1_A1200, "with the Lorraine ROM"),
        ("RetroPie/BIOS/amiga/kick20.rom", KICKSTART_2_04, "with Kickstart 2.04"),
        ("Documents/FS-UAE/Kickstarts/anything", KICKSTART_1_3, "with Kickstart 1.3"),
    ] {
        sandbox.write(path, kickstart(crc32, 0));
        sandbox.run(RUN).ends(0, &[chosen]);
    }
    let list = sandbox.run("rom list").succeeds().text();
    let names: Vec<&str> = list.lines().filter(|line| !line.starts_with(' ')).collect();
    assert_eq!(names.len(), 6, "{list}");
    assert_eq!(names[1], "Kickstart 1.3 (34.5, A500): used for boot disks");
    assert_eq!(names[3], "Kickstart 3.1 (40.68, A1200): used for boot disks on an A1200");

    // Programs and scripts give the same results whatever ROMs a computer has.
    sandbox.write_probe("Probe");
    sandbox.write("a.amitest", "wait 1 frames");
    for options in ["Probe", "--script a.amitest", "--rom lorraine"] {
        let stderr = sandbox.run(&format!("{RUN} {options}")).stderr;
        assert!(stderr.contains("with the Lorraine ROM"), "{stderr}");
    }
    sandbox.run(&format!("{RUN} --rom aros --look 1.3")).ends(2, &["only its own look"]);
}

#[test]
fn a_free_rom_gets_more_memory_unless_a_model_is_named() {
    let sandbox = Sandbox::with_aros();
    sandbox.run(RUN).ends(0, &["1M chip", "M fast) with the Lorraine ROM"]);
    sandbox.run(&format!("{RUN} --rom aros")).ends(0, &["1M chip", "M fast) with AROS"]);
    sandbox.run(&format!("{RUN} --model a500")).ends(0, &["(PAL, 512K chip, 512K slow) with"]);
    let custom = "--model A500 --cpu 68000 --chipset ocs --chip 1m --slow 0 --fast 8M";
    sandbox.run(&format!("{RUN} {custom}")).ends(0, &["(PAL, 1M chip, 8M fast)"]);
}

#[test]
fn half_of_aros_is_not_picked_and_runs_alone_only_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("home/roms/rom", std::fs::read(&aros()[0]).unwrap());
    sandbox.run(&format!("{RUN} --rom aros")).ends(2, &["not installed", "rom install"]);
    assert!(sandbox.run("rom list").succeeds().text().contains("extended half is missing"));
    assert!(sandbox.run(&format!("{RUN} --rom home/roms/rom")).stderr.contains("--ext-rom"));
}
