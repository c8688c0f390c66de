//! Programs in archives, and on disks that do not boot.

use std::fs;

use crate::common::Sandbox;
use crate::inputs::{files_disk, lha_entry, probe, returning, zip};

fn lha(level: u8, entries: &[(&[u8], u8, &[u8])]) -> Vec<u8> {
    let entries = entries.iter().flat_map(|&(path, bits, data)| lha_entry(level, path, bits, data));
    entries.chain([0]).collect()
}

#[test]
fn an_lha_archive_keeps_its_attributes_at_every_header_level() {
    let sandbox = Sandbox::with_aros();
    for level in 0..3 {
        let entries: [(&[u8], u8, &[u8]); 4] = [
            (b"Game/Empty/", 0, b""),
            (b"Game/Caf\xE9\0a note", 0x41, b"text"),
            (b"", 0, b"nameless"),
            (b"Game/Go", 0, &probe()),
        ];
        sandbox.write("a", lha(level, &entries));
        let listing =
            sandbox.launch("a", "list PROGDIR: count Empty type /Unnamed").succeeds().stdout;
        let listing: String = listing.into_iter().map(char::from).collect();
        assert!(listing.starts_with("Café 4 41 5844 a note\nEmpty 0 00 5844 \nGo "), "{listing}");
        assert!(listing.ends_with("3 entries\n0 entries\nnameless"), "{listing}");
    }
}

#[test]
fn an_archives_saves_follow_it_but_not_a_changed_one() {
    let sandbox = Sandbox::with_aros();
    let both = |scores: &[u8]| {
        let entries = [("Go/Go", &probe()[..]), ("Go/Scores", scores)];
        [zip(&entries), lha(1, &entries.map(|(path, data)| (path.as_bytes(), 0, data)))]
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
    let sandbox = Sandbox::with_aros();
    let entries =
        [("Go", &probe()[..]), ("../a", b"a"), ("/b", b"b"), ("DH0:c", b"c"), ("..\\..\\d", b"d")];
    for archive in [zip(&entries), lha(0, &entries.map(|(path, data)| (path.as_bytes(), 0, data)))]
    {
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
    let sandbox = Sandbox::with_aros();
    let whole = lha(1, &[(b"Go", 0, &probe())]);
    let mut flipped = whole.clone();
    flipped[1000] ^= 1;
    for (bytes, cause) in [
        (&whole[..1000], "Go: the archive is damaged"),
        (&flipped, "Go: the archive is damaged"),
        (&lha(1, &[(b"Go", 0, &probe()[..1000])]), "Go: the executable is damaged"),
        (&lha(1, &[(b"go.c", 0, b"main(){}")]), "nothing to run"),
    ] {
        sandbox.write("bad.lha", bytes);
        sandbox.launch("bad.lha", "").ends(2, &["bad.lha: ", cause]);
    }
}

#[test]
fn a_disk_that_does_not_boot_offers_its_programs() {
    let sandbox = Sandbox::with_aros();
    let files = [("Probe", &probe()[..]), ("Data", b"data\n"), ("Other", &returning(5))];
    sandbox.write("pd.adf", files_disk("Fish", &files));
    sandbox.launch("pd.adf", "").ends(2, &["--program", "Other", "Probe"]);
    let steps = "type Fish:Data type DF0:Data type SYS:Data save DF0:Scores";
    assert_eq!(
        sandbox.launch("pd.adf --program Probe --keep-saves", steps).text(),
        "data\n".repeat(3)
    );
    assert_eq!(sandbox.read(sandbox.saves_of("pd.adf").join("Scores")), b"saved\n");

    sandbox.write("one.lha", lha(1, &[(b"one.adf", 0, &files_disk("One", &files[1..]))]));
    sandbox.launch("one.lha", "").ends(5, &["starting Other"]);
}
