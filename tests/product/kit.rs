//! The system kit, through `test-programs/kit`. What needs a user is in that folder's scripts.

use std::fs;
use std::sync::LazyLock;

use crate::common::{Outcome, Picture, Sandbox, program};

/// The tests share one home, so that the Amiga boots once.
static HOME: LazyLock<Sandbox> = LazyLock::new(|| {
    let home = Sandbox::new();
    home.write("Exercise", fs::read(program("kit/Exercise/Exercise")).unwrap());
    home.run("Exercise --headless -- nothing").ends(20, &[]);
    home
});

/// Runs a part of Exercise in a drawer of that name, which holds these files and takes its writes.
pub fn exercise(part: &str, files: &[(&str, &[u8])], options: &str) -> Outcome {
    HOME.write(&format!("{part}/Exercise"), fs::read(program("kit/Exercise/Exercise")).unwrap());
    files.iter().for_each(|(name, bytes)| HOME.write(&format!("{part}/{name}"), bytes));
    let line =
        format!("{part}/Exercise --headless --write-through --seconds 99 {options} -- {part}");
    HOME.run(&line).succeeds()
}

pub fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_be_bytes()).collect()
}

/// A font file with the letters A and B, four lines high and three wide.
fn font_file(modulo: u32) -> Vec<u8> {
    let mut hunk = longs(&[0x70FF_4E75, 0, 0, 0, 0x0F80, 0, 0]);
    hunk.resize(78, 0);
    hunk.extend(longs(&[0x0004_0000, 0x0003_0002, 0x0001_0000]));
    hunk.extend([b"AB", &longs(&[112])[..], &(modulo as u16).to_be_bytes()].concat());
    hunk.extend(longs(&[120, 0, 0]));
    hunk.resize(112, 0);
    hunk.extend(longs(&[0xFF80_FF80, 0xFF80_FF80, 3, 3 << 16 | 3, 6 << 16 | 3]));
    let size = hunk.len() as u32 / 4;
    let header = longs(&[0x3F3, 0, 1, 0, 0, size, 0x3E9, size]);
    [header, hunk, longs(&[0x3EC, 2, 0, 92, 98, 0, 0x3F2])].concat()
}

fn font_contents(file: &str) -> Vec<u8> {
    let mut contents = [&longs(&[0x0F00_0001]), file.as_bytes()].concat();
    contents.resize(260, 0);
    [contents, longs(&[0x0004_0042])].concat()
}

#[test]
fn fonts_are_loaded_scaled_listed_and_refused_if_damaged() {
    let files: [(&str, &[u8]); 5] = [
        ("fonts/own.font", &font_contents("own/4")),
        ("fonts/own/4", &font_file(2)),
        ("fonts/ruby.font", &font_contents("own/4")),
        ("fonts/damaged.font", &font_contents("damaged/4")),
        ("fonts/damaged/4", &font_file(2000)),
    ];
    let text = exercise("fonts", &files, "").text();
    let expected = "topaz.font 8: height 8, baseline 6, AB is 16 wide
topaz.font 9: height 9, baseline 6, AB is 20 wide
topaz.font 11: height 11, baseline 8, AB is 16 wide
own.font 4: height 4, baseline 2, AB is 6 wide
own.font 7: height 4, baseline 2, AB is 6 wide
own.font 8: height 8, baseline 5, AB is 12 wide
fonts/own.font 4: height 4, baseline 2, AB is 6 wide
ruby.font 4: height 4, baseline 2, AB is 6 wide
damaged.font 4: none
absent.font 8: none
fits: 0 1
";
    assert!(text.starts_with(expected), "{text}");
    assert!(text.contains("opal.font/12 own.font/4 ruby.font/4 sapphire.font/14"), "{text}");
    assert!(text.ends_with("contents: 1, own/4\n"), "{text}");
}

#[test]
fn a_library_leaves_memory_when_that_runs_short() {
    assert_eq!(exercise("memory", &[], "").text(), "used: 1, gone: 1\n".repeat(2));
}

#[test]
fn print_arrives_as_text_and_a_dump_as_a_picture() {
    let outcome = exercise("printer", &[], "--printer paper.txt");
    assert_eq!(outcome.text(), "PRT: took 6\nPAR: took 6\ndump: 0\n");
    assert_eq!(HOME.read("paper.txt"), "White owes £5\n1. e4\n2. d4\n".as_bytes());
    let picture = Picture::from_png(&HOME.read("paper-1.png"));
    assert_eq!((picture.width, picture.height), (21, 10));
    let expected =
        |x, y| if (5..15).contains(&x) && (2..7).contains(&y) { 0xFF_8800 } else { 0xFF_FFFF };
    assert!((0..210).all(|at| picture.pixels[at] == expected(at % 21, at / 21)));

    let saves = HOME.run("saves printer/Exercise").succeeds().text();
    HOME.run("printer/Exercise --headless --keep-saves -- printer").ends(0, &["Printout-1.png"]);
    assert_eq!(HOME.read(format!("{}/Printout-1.txt", saves.trim())), HOME.read("paper.txt"));
    HOME.run("printer/Exercise --headless -- printer").ends(0, &["not kept", "--printer"]);
}

#[test]
fn the_serial_device_sends_through_paula_and_its_reads_can_be_aborted() {
    let outcome = exercise("ports", &[], "--serial wire");
    assert_eq!(outcome.text(), "baud 9600, too slow: 2\nread waits: 1, aborted: -2\nSER: took 5\n");
    // AROS also sends its own log.
    let wire = String::from_utf8_lossy(&HOME.read("wire")).into_owned();
    assert!(wire.contains("ATDT\n") && wire.contains("RING\n"), "{wire}");
}

#[test]
fn speech_is_logged_when_headless() {
    let outcome = exercise("speech", &[], "")
        .ends(0, &["says: Shall we play a game?", "says: /HEHLOW", "says: Your move."]);
    assert_eq!(outcome.text(), "short: -6, whole: 0, spoken: 0, 0\nSPEAK: took 10\n");
}

#[test]
fn locale_gives_built_in_strings_and_names_a_missing_function() {
    let outcome = exercise("locale", &[], "").ends(0, &["ParseDate of locale.library"]);
    let expected = "Quit Monday Yes
Tuesday 29 February 2000, 01:05:03 PM, day 060
Ann has 100000 of   7%
C9 1 0 0 0
";
    assert_eq!(outcome.text(), expected);
}

#[test]
fn a_programs_own_library_comes_first_and_then_the_users_workbench() {
    let kit = |name: &str| fs::read(program("../crates/guest/kit/System/Libs").join(name)).unwrap();
    let renamed = |new: &[u8; 3]| {
        let mut library = kit("locale.library");
        let at = library.windows(4).position(|bytes| bytes == b"Yes\0").unwrap();
        library[at..at + 3].copy_from_slice(new);
        library
    };
    HOME.write("first/Exercise", fs::read(program("kit/Exercise/Exercise")).unwrap());
    HOME.write("Workbench/Libs/locale.library", renamed(b"Oui"));
    let run = || HOME.run("first/Exercise --headless --workbench Workbench -- locale").text();
    assert!(run().starts_with("Quit Monday Oui"));
    HOME.write("first/libs/locale.library", renamed(b"Aye"));
    assert!(run().starts_with("Quit Monday Aye"));
}

#[test]
fn iff_files_are_written_read_and_refused_if_damaged() {
    let good = b"FORM\0\0\0\x36GAMENAME\0\0\0\x04Ann\0MOVE\0\0\0\x03e4\0\0MOVE\0\0\0\x03d5\0\0BODY\0\0\0\x06board\0";
    let mut mangled = *good;
    mangled[17] = 1;
    let files: [(&str, &[u8]); 3] =
        [("cut.iff", &good[..30]), ("mangled.iff", &mangled), ("Manual.guide", b"@database x")];
    let text = exercise("iff", &files, "").text();
    assert_eq!(HOME.read("iff/out.iff"), good);
    assert_eq!(text, "Ann d5 e4 board 6 -1\n(FORM(NAME)(MOVE)(MOVE)(BODY))\n-5\n-8\n-10\n");
}

#[test]
fn powerpacked_files_are_unpacked_and_refused_if_damaged() {
    // Backwards: the literals "cba"; a copy of 9 from 3 back; the literal "!".
    let fields = [
        (0, 1),
        (2, 2),
        (99, 8),
        (98, 8),
        (97, 8),
        (3, 2),
        (0, 1),
        (2, 7),
        (4, 3),
        (0, 3),
        (33, 8),
    ];
    let bits =
        fields.iter().flat_map(|&(value, width)| (0..width).rev().map(move |bit| value >> bit & 1));
    let stream = bits.enumerate().fold(0_u64, |stream, (place, bit)| stream | bit << place);
    let packed =
        |size| [b"PP20\x09\x0A\x0C\x0D", &stream.to_be_bytes()[..], &[0, 0, size, 0]].concat();
    let files: [(&str, &[u8]); 3] =
        [("packed", &packed(13)), ("plain", b"as it is"), ("cut", &packed(99))];
    let expected = "packed 0 !abcabcabcabc\nplain 0 as it is\ncut -6 \nabsent -1 \n";
    assert_eq!(exercise("powerpacker", &files, "").text(), expected);
}

#[test]
fn an_icons_script_runs_with_the_usual_commands() {
    let script = r#"SetPatch >NIL: QUIET
MakeDir RAM:Game RAM:Game/Sub
Assign Save: RAM:Game
Copy data/#?.(a|b) TO Save:Sub QUIET
Copy data Save:All ALL
Rename Save:Sub/one.a AS Save:Sub/first.a
Protect Save:Sub/first.a -d
Filenote Save:Sub/first.a "kept"
Delete >NIL: Save:All/~(#?.c) Save:absent
Wait 1
List >listing Save:Sub NODATES
List >>listing Save: ALL FILES LFORMAT "%s%s %l"
Assign >>listing Save: EXISTS
Join Save:Sub/#? AS joined
Delete Save:Sub Save:All ALL FORCE
Assign Save:
Assign >NIL: Save: EXISTS
If WARN
  Dir >>listing RAM:Game
  Echo >>listing "done"
EndIf
"#;
    let mut icon = longs(&[0xE310_0001, 0, 0, 0x0010_0001, 0x0004_0003, 0x0001_0000, 0x0001_0000]);
    icon.resize(48, 0);
    icon.extend(
        [&[4, 0][..], &longs(&[1, 0, 0, 0, 0, 0, 4096, 0, 0x0010_0001, 0x0001_0000])].concat(),
    );
    icon.extend([&longs(&[0x0001_0100, 0])[..], &[0xFF; 2], &longs(&[8]), b"C:IconX\0"].concat());
    let files =
        [("Play", script), ("data/one.a", "1"), ("data/two.b", "22"), ("data/three.c", "333")];
    files.iter().for_each(|(name, text)| HOME.write(&format!("script/{name}"), text));
    HOME.write("script/Play.info", icon);
    HOME.run("script/Play.info --headless --write-through --seconds 99").succeeds();
    let expected = "first.a                        1 ----rwe-
: kept
two.b                          2 ----rwed
Save:All/three.c 3
Save:Sub/first.a 1
Save:Sub/two.b 2
Save:            Ram Disk:Game
done
";
    assert_eq!(String::from_utf8_lossy(&HOME.read("script/listing")), expected);
    assert_eq!(HOME.read("script/joined"), b"122");
}
