//! Files as they are downloaded: the right program starts, with its disks.

use std::io::Cursor;

use crate::common::Sandbox;
use crate::inputs::*;

const BOOT: &str = "--headless --seconds 3 --serial -";

/// What a file sends to the serial port.
#[track_caller]
fn sent(sandbox: &Sandbox, file: &str, options: &str) -> String {
    let words = BOOT.split(' ').chain([file]).chain(options.split_whitespace());
    sandbox.run_args(words).succeeds().text()
}

#[test]
fn a_cd_and_a_folder_run_their_startup_sequence_and_a_cue_sheet_leads_to_its_track() {
    let (game, editor) = (executable(&send(b'G')), executable(&send(b'E')));
    let files: Files = &[("S/STARTUP-SEQUENCE", b"C/MAIN\n"), ("C/MAIN", &game), ("EDIT", &editor)];
    let sandbox = Sandbox::new();
    sandbox.write("game.bin", raw_sectors(&iso("DISC", Names::Plain, files)));
    sandbox.write("game.cue", "FILE \"game.bin\" BINARY\r\n  TRACK 01 MODE1/2352\r\n");
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("hd0/{name}"), bytes));
    for file in ["game.bin", "game.cue", "hd0"] {
        assert_eq!(sent(&sandbox, file, ""), "G", "{file}");
    }
    assert_eq!(sent(&sandbox, "hd0", "--program EDIT"), "E");
}

#[test]
fn names_from_other_systems_are_the_amigas_again() {
    let (sandbox, probe) = (Sandbox::new(), probe());
    let with = |name| zip(&[("Game", &probe), (name, b"found")]);
    let mut windows = with("Men~.txt");
    while let Some(at) = windows.windows(8).position(|name| name == b"Men~.txt") {
        windows[at + 3] = 0x81;
    }
    while let Some(at) =
        windows.windows(6).position(|head| head[..4] == *b"PK\x01\x02" && head[5] != 0)
    {
        windows[at + 5] = 0;
    }
    sandbox.write("windows.zip", windows);
    sandbox.write("mac.zip", with("Menu\u{308}.txt"));
    sandbox.write("escaped.zip", with("%3fBest"));
    let field = |text: &str, size| [text.as_bytes(), &vec![0; size - text.len()]].concat();
    let record = [field("\x01", 5), field("con", 257), field("__uae___con", 257 + 81)].concat();
    sandbox.write_probe("Game/Game");
    sandbox.write("Game/__uae___con", "found");
    sandbox.write("Game/_UAEFSDB.___", record);
    for (file, name) in [
        ("windows.zip", "Menü.txt"),
        ("mac.zip", "Menü.txt"),
        ("escaped.zip", "?Best"),
        ("Game", "con"),
        ("Game", "DH0:con"),
    ] {
        sandbox.launch(file, &format!("type {name}")).prints(0, &["found"]);
    }
}

#[test]
fn a_link_to_a_drawer_leads_to_its_files() {
    let files: Files = &[("Game", &probe()), ("Data/Level", b"found"), ("Link", b"")];
    let mut disk = volume("Disk", 1, 2 << 20, files);
    let block = |name: &[u8]| disk.chunks(512).position(|it| it[432..].starts_with(name)).unwrap();
    let (link, drawer) = (512 * block(b"\x04Link"), block(b"\x04Data") as u32);
    // The target and the kind of a hard link to a drawer, and the checksum made up for them.
    let sum = u32::from_be_bytes(disk[link + 20..][..4].try_into().unwrap());
    for (offset, long) in [(468, drawer), (508, 4), (20, sum.wrapping_sub(drawer + 7))] {
        disk[link + offset..][..4].copy_from_slice(&long.to_be_bytes());
    }
    let sandbox = Sandbox::new();
    sandbox.write("game.hdf", disk);
    sandbox.launch("game.hdf", "type Link/Level").prints(0, &["found"]);
}

#[test]
fn floppies_of_either_density_are_mounted_before_a_program_starts() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("one/Game");
    sandbox.write("program.adf", volume("Game", 1, ADF_BYTES, &[("Game", &probe())]));
    for size in [ADF_BYTES, 2 * ADF_BYTES] {
        sandbox.write("data.adf", volume("Levels", 1, size, &[("Level", b"found")]));
        sandbox.launch("one/Game --df1 data.adf", "type DF1:Level").prints(0, &["found"]);
        sandbox.launch("program.adf data.adf", "type Levels:Level").prints(0, &["found"]);
    }
}

#[test]
fn the_named_dump_of_a_set_boots_and_brings_the_other_disks() {
    let name = |disk, flag| format!("Quest (1992)(Soft)(Disk {disk} of 2){flag}.adf");
    let set = [(1, "[b]", b'B'), (1, "[cr X]", b'C'), (1, "", b'P'), (2, "", b'2')]
        .map(|(disk, flag, letter)| (name(disk, flag), boot_disk(&send(letter))));
    let sandbox = Sandbox::new();
    set.iter().for_each(|(name, disk)| sandbox.write(&format!("set/{name}"), disk));
    sandbox.write("set.zip", zip(&set.each_ref().map(|(name, disk)| (&**name, &disk[..]))));
    for file in ["set", "set.zip"] {
        assert_eq!(sent(&sandbox, file, ""), "P");
        let words = BOOT.split(' ').chain([file, "--program", &set[1].0]);
        assert_eq!(sandbox.run_args(words).succeeds().text(), "C");
    }
    sandbox.write("swap.amitest", "wait serial \"C\"\nswap\nwait 4s\nreset\nwait serial \"2\"\n");
    let first = format!("set/{}", set[1].0);
    sandbox.run_args([&first, "--headless", "--script", "swap.amitest"]).succeeds();

    sandbox.write("data.zip", zip(&[("a.adf", &vec![0; ADF_BYTES]), ("b.adf", &set[2].1)]));
    assert_eq!(sent(&sandbox, "data.zip", ""), "P");
}

#[test]
fn lists_and_manifests_name_the_disks() {
    let (sandbox, start) = (Sandbox::new(), boot_disk(&send(b'S')));
    let manifest = "<rp9 xmlns=\"http://www.retroplatform.com\"><application><configuration>\
        <system>a-1200</system></configuration><media><floppy priority=\"1\">start.adf</floppy>\
        <floppy priority=\"2\">levels.adf</floppy></media></application></rp9>";
    let levels = boot_disk(&send(b'L'));
    let files: Files = &[
        ("rp9-manifest.xml", manifest.as_bytes()),
        ("levels.adf", &levels),
        ("start.adf", &start),
    ];
    sandbox.write("Quest.rp9", zip(files));
    assert_eq!(sandbox.run(&format!("{BOOT} Quest.rp9")).ends(0, &["A1200"]).text(), "S");
    sandbox.write("disks.zip", zip(&files[1..]));
    sandbox.write("inside.m3u", "disks.zip#start.adf\n");
    assert_eq!(sent(&sandbox, "inside.m3u", ""), "S");

    sandbox.write_probe("Game");
    sandbox.write("save.m3u", "Game\n#SAVEDISK:QuestSave\n");
    for options in ["save.m3u", "Game --save-disk QuestSave"] {
        let options = format!("{options} --keep-saves");
        sandbox.launch(&options, "save QuestSave:Score wait 300").succeeds();
        sandbox.launch(&options, "type QuestSave:Score").prints(0, &["saved"]);
    }
}

#[test]
fn a_settings_editor_of_the_same_name_is_not_the_program() {
    let (sandbox, game, editor) =
        (Sandbox::new(), executable(&send(b'G')), executable(&send(b'E')));
    sandbox.write("Game.lha", lha(&[("Prefs/Game", &editor), ("Game/Game", &game)]));
    assert_eq!(sent(&sandbox, "Game.lha", ""), "G");
}

#[test]
fn a_disk_can_be_protected() {
    // Selects df1, and returns the wire that is low when its disk is protected.
    let check = [0x13FC, 0xEF, 0xBF, 0xD100, 0x7008, 0xC039, 0xBF, 0xE001, 0x4E75];
    let sandbox = Sandbox::new();
    sandbox.write("Check", executable(&check));
    sandbox.write("data.adf", volume("Data", 0, ADF_BYTES, &[]));
    sandbox.launch("Check --df1 data.adf", "").ends(8, &[]);
    sandbox.launch("Check --df1 data.adf --protect df1", "").succeeds();
}

#[test]
fn a_png_icon_marks_the_program_and_an_overlay_may_lack_a_hunk() {
    let sandbox = Sandbox::new();
    let mut icon = Vec::new();
    let mut writer = png::Encoder::new(&mut icon, 1, 1).write_header().unwrap();
    writer.write_image_data(&[0]).unwrap();
    writer.write_chunk(png::chunk::ChunkType(*b"icOn"), &longs(&[0x8000_1009, 65536])).unwrap();
    drop(writer);
    sandbox.write("Pack/Play.info", icon);
    sandbox.write("Pack/Play", executable(&send(b'P')));
    sandbox.write("Pack/Convert", executable(&send(b'C')));
    assert_eq!([sent(&sandbox, "Pack", ""), sent(&sandbox, "Pack/Play.info", "")], ["P", "P"]);

    let code = [0x6000_001A, 0xABCD, 0, 0, 0, 0, 0, 0x7007_4E75];
    let hunks = [&[0x3F3, 0, 2, 0, 1, 8, 0, 0x3E9, 8][..], &code, &[0x3F2, 0x3F5, 0, 0x3F6, 0, 9]];
    sandbox.write("overlaid", longs(&hunks.concat()));
    sandbox.launch("overlaid", "").ends(7, &[]);
}

#[test]
fn wrapped_images_run_and_the_others_are_named() {
    let (sandbox, game) = (Sandbox::new(), executable(&send(b'G')));
    let disk = hard_disk(&[("DH0", 0, &volume("Work", 1, 2 << 20, &[("Game", &game)]))]);
    let mut card = vec![0; 1 << 20];
    card[450] = 0x76;
    card[454..462]
        .copy_from_slice([2048, disk.len() as u32 / 512].map(u32::to_le_bytes).as_flattened());
    card[510..512].copy_from_slice(b"\x55\xAA");
    sandbox.write("card.img", [&card[..], &disk].concat());
    sandbox.write("swapped.hdf", Vec::from_iter(disk.chunks(2).flat_map(|it| [it[1], it[0]])));
    let floppy = boot_disk(&send(b'G'));
    sandbox.write("members.adz", [gzip(&floppy[..600]), gzip(&floppy[600..])].concat());
    sandbox.write("stored.7z", seven_zip("Game", &game));
    let mut packer = sevenz_rust2::ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    let entry = sevenz_rust2::ArchiveEntry::new_file("Game.adf");
    packer.push_archive_entry(entry, Some(&floppy[..])).unwrap();
    sandbox.write("packed.7z", packer.finish().unwrap().into_inner());
    let padded = [rom(256 * KIB, &send(b'G')).repeat(2), vec![0x1A; 5]].concat();
    sandbox.write("padded.rom", padded);
    for file in ["card.img", "swapped.hdf", "members.adz", "stored.7z", "packed.7z", "padded.rom"] {
        assert_eq!(sent(&sandbox, file, ""), "G", "{file}");
    }

    let mut pc = b"\xEB\x3C\x90MSDOS5.0\0\x02\x02\x01\0\x02\x70\0\xA0\x05\xF9".to_vec();
    pc.resize(737_280, 0);
    pc[510..512].copy_from_slice(b"\x55\xAA");
    sandbox.write("pc.img", pc);
    sandbox.run(&format!("{BOOT} pc.img")).ends(2, &["PC"]);
    sandbox.write("game.uae", "chipset=ocs\nfloppy0=game.adf\n");
    sandbox.run(&format!("{BOOT} game.uae")).ends(2, &["another emulator's configuration"]);
}

#[test]
fn recordings_of_usual_and_long_tracks_read_as_their_sectors() {
    let data: Vec<u8> =
        (0..800_000_u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
    let (sandbox, boot) = (Sandbox::new(), boot_disk(&send(b'B')));
    let disk = volume("Disk", 1, ADF_BYTES, &[("Data", &data)]);
    sandbox.write_probe("Probe");
    for (image, length) in
        [(ipf as fn(&[Cells]) -> _, 13_800), (scp, 12_500), (scp, 13_800), (hfe, 12_668)]
    {
        sandbox.write("disk", image(&mfm_tracks(&disk, length)));
        assert!(sandbox.launch("Probe --mount D=disk", "type D:Data").succeeds().stdout == data);
        sandbox.write("disk", image(&mfm_tracks(&boot, length)));
        assert_eq!(sent(&sandbox, "disk", ""), "B");
    }
}
