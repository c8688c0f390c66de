//! Programs in archives, and on disks that do not boot.

use std::fs;

use crate::common::Sandbox;
use crate::inputs::*;

fn lha_at(level: u8, entries: &[(&[u8], u8, &[u8])]) -> Vec<u8> {
    let entries = entries.iter().flat_map(|&(path, bits, data)| lha_entry(level, path, bits, data));
    entries.chain([0]).collect()
}

#[test]
fn an_lha_archive_keeps_its_attributes_at_every_header_level() {
    let sandbox = Sandbox::new();
    for level in 0..3 {
        let entries: [(&[u8], u8, &[u8]); 4] = [
            (b"Game/Empty/", 0, b""),
            (b"Game/Caf\xE9\0a note", 0x41, b"text"),
            (b"", 0, b"nameless"),
            (b"Game/Go", 0, &probe()),
        ];
        sandbox.write("a", lha_at(level, &entries));
        let listing =
            sandbox.launch("a", "list PROGDIR: count Empty type /Unnamed").succeeds().stdout;
        let listing: String = listing.into_iter().map(char::from).collect();
        assert!(listing.starts_with("Café 4 41 5844 a note\nEmpty 0 00 5844 \nGo "), "{listing}");
        assert!(listing.ends_with("3 entries\n0 entries\nnameless"), "{listing}");
    }
}

#[test]
fn an_archives_saves_follow_it_but_not_a_changed_one() {
    let sandbox = Sandbox::new();
    let both = |scores: &[u8]| {
        let entries = [("Go/Go", &probe()[..]), ("Go/Scores", scores)];
        [zip(&entries), lha(&entries), lzx(&entries)]
    };
    for (archive, changed) in both(b"old\n").into_iter().zip(both(b"new\n")) {
        sandbox.write("Go.lha", &archive);
        sandbox.launch("Go.lha --keep-saves", "save Scores").succeeds();
        let save = sandbox.saves_of("Go.lha").join("Go/Scores");
        assert_eq!(sandbox.read("Go.lha"), archive);
        fs::rename(sandbox.path("Go.lha"), sandbox.path("other")).unwrap();
        assert_eq!(sandbox.launch("other --keep-saves", "type Go:Scores").text(), "saved\n");
        sandbox.write("Go.lha", changed);
        assert_eq!(sandbox.launch("Go.lha --keep-saves", "type Scores").text(), "new\n");
        assert_eq!(sandbox.read(save), b"saved\n");
        sandbox.launch("Go.lha --write-through", "").ends(2, &["cannot write into an archive"]);
    }
}

#[test]
fn no_entry_leads_out_of_its_archive() {
    let entries =
        [("Go", &probe()[..]), ("../a", b"a"), ("/b", b"b"), ("DH0:c", b"c"), ("..\\..\\d", b"d")];
    for archive in [zip(&entries), lha(&entries), lzx(&entries)] {
        let sandbox = Sandbox::new();
        sandbox.write("in/Go", archive);
        let outcome =
            sandbox.launch("in/Go --keep-saves", "type a type b type c type d save a count :");
        assert_eq!(outcome.text(), "abcd5 entries\n");
        assert_eq!(sandbox.read(sandbox.saves_of("in/Go").join("a")), b"saved\n");
        assert!(!sandbox.path("a").exists() && !sandbox.path("home/saves/a").exists());
    }
}

#[test]
fn a_damaged_archive_or_program_in_one_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    let whole = lha_at(1, &[(b"Go", 0, &probe())]);
    let mut flipped = whole.clone();
    flipped[1000] ^= 1;
    for (bytes, cause) in [
        (&whole[..1000], "Go: it is damaged"),
        (&flipped, "Go: it is damaged"),
        (&lha_at(1, &[(b"Go", 0, &probe()[..1000])]), "Go: the executable is damaged"),
        (&lha_at(1, &[(b"go.c", 0, b"main(){}")]), "nothing to run"),
    ] {
        sandbox.write("bad.lha", bytes);
        sandbox.launch("bad.lha", "").ends(2, &["bad.lha: ", cause]);
    }
}

#[test]
fn a_disk_that_does_not_boot_offers_its_programs() {
    let sandbox = Sandbox::new();
    let files = [("Probe", &probe()[..]), ("Data", b"data\n"), ("Other", &returning(5))];
    sandbox.write("pd.adf", files_disk("Fish", &files));
    sandbox.launch("pd.adf", "").ends(2, &["--program", "Other", "Probe"]);
    let steps = "type Fish:Data type DF0:Data type SYS:Data save DF0:Scores";
    assert_eq!(
        sandbox.launch("pd.adf --program Probe --keep-saves", steps).text(),
        "data\n".repeat(3)
    );
    assert_eq!(sandbox.read(sandbox.saves_of("pd.adf").join("Scores")), b"saved\n");

    sandbox.write("one.lha", lha_at(1, &[(b"one.adf", 0, &files_disk("One", &files[1..]))]));
    sandbox.launch("one.lha", "").ends(5, &["starting Other"]);
}

#[test]
fn merged_lzx_entries_share_a_stream_and_keep_their_attributes() {
    let (text, program) = (b"some text\n".repeat(50), probe());
    let whole = lzx(&[("x", &[&text[..], &program].concat())]);
    let stream = &whole[LZX_START.len() + 32..];
    let header = |name, data: &[u8], packed: usize| {
        lzx_header(name, [data.len() as u32, packed as u32, crc32fast::hash(data)])
    };
    let headers = [header("Go/Text", &text, 0), header("Go/Go", &program, stream.len())];
    let mut archive = [LZX_START, &headers.concat(), stream].concat();
    let sandbox = Sandbox::new();
    sandbox.write("a", &archive);
    let listing = sandbox.launch("a", "list PROGDIR: type Text").succeeds().text();
    assert!(listing.contains("\nText 500 41 5844 a note\n2 entries\n"), "{listing}");
    assert!(listing.as_bytes().ends_with(&text));

    archive[2000] ^= 1;
    sandbox.write("a", &archive);
    sandbox.launch("a", "").ends(2, &["a: Go/", "damaged"]);
}

#[test]
fn the_padding_of_a_transfer_by_modem_is_ignored() {
    let sandbox = Sandbox::new();
    let (program, disk) = (returning(5), files_disk("Disk", &[("Go", &returning(5))]));
    let files = [("Go", &program[..])];
    let unended = lha_entry(0, b"Go", 0, &program);
    for bytes in [lha(&files), unended, lzx(&files), zip(&files), gzip(&disk), dms(1, &disk)] {
        sandbox.write("padded", [bytes, vec![0x1A; 100]].concat());
        sandbox.launch("padded", "").ends(5, &["starting Go"]);
    }
}

#[test]
fn a_container_is_entered_when_it_is_all_that_there_is_to_run() {
    let sandbox = Sandbox::new();
    let inner = lzx(&[("Go", &returning(5))]);
    let cd = iso("Mag", Names::Plain, &[("GAMES/GO.LHA", &lha(&[("go.lzx", &inner)]))]);
    sandbox.write("a", zip(&[("mag.iso.gz", &gzip(&cd)), ("file_id.diz", b"text")]));
    sandbox.launch("a", "").ends(5, &["starting Go"]);
    sandbox.launch("a --program go", "").ends(5, &["starting Go"]);
    sandbox.write("Go.gz", gzip(&returning(6)));
    sandbox.launch("Go.gz", "").ends(6, &["starting Go"]);
    // Beside a program it is only its source.
    sandbox.write("b", lha(&[("Run", &returning(7)), ("src.lzx", &inner)]));
    sandbox.launch("b", "").ends(7, &["starting Run"]);
    sandbox.launch("b --program src.lzx", "").ends(5, &["starting Go"]);
}

#[test]
fn no_name_in_an_archive_commands_the_terminal() {
    let sandbox = Sandbox::new();
    let (name, program) = ("\x1B]0;x\x07\u{9B}2J", returning(0));
    let (other, info) = (format!("b{name}"), format!("{name}.info"));
    let project = icon(Some(name), 0, &[name]);
    for bytes in [
        zip(&[(name, &program), (&other, &program)]),
        lha(&[(name, &program), (&info, &icon(None, 0, &[name]))]),
        lha(&[(name, b"text"), (&info, &project)]),
        lha(&[(name, &program[..30])]),
        zip(&[(name, b"CAPS\0")]),
        zip(&[(name, &files_disk(name, &[(name, &program)]))]),
        iso(name, Names::RockRidge, &[(name, &program)]),
        hard_disk(&[
            (name, 0, b"PFS\x01"),
            (&other, 0, &volume(name, 1, 1 << 16, &[(name, &program)])),
        ]),
    ] {
        sandbox.write("a", bytes);
        for outcome in [sandbox.run("info a"), sandbox.launch("a", "")] {
            let text = outcome.text() + &outcome.stderr;
            assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
        }
    }
}
