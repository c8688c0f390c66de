//! Hard-disk files and CDs.

use serde_json::json;

use crate::common::Sandbox;
use crate::disks::{BOOT, info};
use crate::inputs::*;

const MIB: usize = 1 << 20;

#[test]
fn a_bare_hard_disk_runs_in_every_file_system_and_is_never_written() {
    let sandbox = Sandbox::new();
    // Long enough for several extension blocks.
    let text: String = (0..20_000).map(|line| format!("{line}\n")).collect();
    let files = [("Game/Go", &probe()[..]), ("Game/Text", text.as_bytes())];
    for (flavour, size, unused) in [(0, MIB, 0), (1, 4 * MIB, 0), (3, 4 * MIB, 9216), (7, MIB, 0)] {
        let image = [volume("Games", flavour, size, &files), vec![0; unused]].concat();
        sandbox.write("hd", &image);
        let outcome = sandbox.launch("hd --keep-saves", "type DH0:Game/Text save Games:Game/Text");
        assert!(outcome.succeeds().text() == text, "DOS{flavour}");
        assert_eq!(sandbox.launch("hd --keep-saves", "type Text").text(), "saved\n");
        assert!(sandbox.read("hd") == image);
    }
    sandbox.launch("hd --write-through", "").ends(2, &["hard-disk file"]);
}

#[test]
fn each_partition_is_a_volume_with_saves_of_its_own() {
    let sandbox = Sandbox::new();
    let work = volume("Work", 1, MIB, &[("Data", b"work\n"), ("Tools/Five", &returning(5))]);
    let boot = volume("Boot", 0, MIB, &[("Data", b"boot\n"), ("Probe", &probe())]);
    let image = hard_disk(&[("DH1", -10, &work), ("DH0", 0, &boot), ("DH2", 0, b"SFS\0")]);
    sandbox.write("hd.gz", gzip(&image));
    assert_eq!(info(&sandbox, "hd.gz")["programs"], json!(["DH0:Probe", "DH1:Tools/Five"]));
    let steps = "type Data type Work:Data type DH1:Data save DH1:Data type Boot:Data";
    let outcome =
        sandbox.launch("hd.gz --keep-saves", steps).ends(0, &["DH2: this is a volume in"]);
    assert_eq!(outcome.text(), "boot\nwork\nwork\nboot\n");
    assert_eq!(sandbox.read(sandbox.saves_of("hd.gz").join("partition1/Data")), b"saved\n");
    for wish in ["DH1:Tools/Five", "work:five", "DH1:"] {
        sandbox.launch(&format!("hd.gz --program {wish}"), "").ends(5, &[]);
    }
    sandbox.write_probe("game/Probe");
    let mounted =
        sandbox.launch("game --mount HD=hd.gz --keep-saves", "type HD:Data type Work:Data");
    assert_eq!(mounted.text(), "boot\nsaved\n");
}

#[test]
fn a_hard_disk_runs_its_startup_sequence() {
    let sandbox = Sandbox::new();
    let script = b"cd Game\nGo save Scores\n";
    let files = [("s/startup-sequence", &script[..]), ("Game/Go", &probe()), ("Other", &probe())];
    sandbox.write("hd", volume("Games", 1, 2 * MIB, &files));
    sandbox.launch("hd --keep-saves", "").ends(0, &["Startup-Sequence with C/IconX"]);
    assert_eq!(sandbox.read(sandbox.saves_of("hd").join("Game/Scores")), b"saved\n");
}

#[test]
fn a_large_image_that_changes_starts_afresh_and_keeps_its_old_saves() {
    let sandbox = Sandbox::new();
    let image = |scores| volume("Games", 1, 33 * MIB, &[("Go", &probe()), ("Scores", scores)]);
    for (scores, seen) in [(&b"old\n"[..], "old\n"), (b"newer\n", "newer\n"), (b"old\n", "saved\n")]
    {
        sandbox.write("hd", image(scores));
        assert_eq!(sandbox.launch("hd --keep-saves", "type Scores save Scores").text(), seen);
    }
}

#[test]
fn a_cd_is_read_with_any_kind_of_names_and_sectors() {
    let sandbox = Sandbox::new();
    let names: Vec<String> = (0..100).map(|number| format!("Game/Many/{number}")).collect();
    let (program, text) = (probe(), "text\n".repeat(1000));
    let mut files = vec![("Game/Go", &program[..]), ("Game/A_long_name.txt", text.as_bytes())];
    files.extend(names.iter().map(|name| (&name[..], &b""[..])));
    let cd = |names| iso("Mag 7", names, &files);
    for (image, attributes) in [
        (cd(Names::Plain), "00 5844 "),
        (cd(Names::Joliet), "00 5844 "),
        (cd(Names::RockRidge), "40 5844 a note"),
        (raw_sectors(&cd(Names::Plain)), "00 5844 "),
    ] {
        sandbox.write("cd", image);
        let steps = "list CD0:Game count Many locate : type a_long_name.txt";
        let seen = sandbox.launch("cd", steps).succeeds().text();
        assert!(seen.starts_with(&format!("A_long_name.txt 5000 {attributes}\n")), "{seen}");
        assert!(seen.ends_with(&format!("3 entries\n100 entries\nMag 7:\n{text}")), "{seen}");
    }
}

#[test]
fn a_title_on_a_cd_is_picked_through_its_archive_and_keeps_its_own_saves() {
    let sandbox = Sandbox::new();
    let pair = lha(&[("One", &probe()), ("Two", &returning(2))]);
    let demo = zip(&[("demo.dms", &dms(6, &boot_disk(&send(b'D'))))]);
    let files = [("Games/Pair.lha", &pair[..]), ("Demos/Demo.zip", &demo), ("Tool", &returning(9))];
    sandbox.write("cd", iso("Mag", Names::Joliet, &files));
    sandbox.launch("cd", "").ends(2, &["--program", "Demos/Demo.zip", "Games/Pair.lha", "Tool"]);
    sandbox.launch("cd --program pair", "").ends(2, &["Games/Pair.lha/One", "Games/Pair.lha/Two"]);
    for (wish, status) in [("Tool", 9), ("Games/Pair.lha/Two", 2), ("Pair/two", 2)] {
        sandbox.launch(&format!("cd --program {wish}"), "").ends(status, &[]);
    }
    let outcome = sandbox.run(&format!("{BOOT} cd --program Demos/Demo.zip")).succeeds();
    assert_eq!(outcome.stdout.last(), Some(&b'D'));

    sandbox.launch("cd --program Pair/One --keep-saves", "save Scores").succeeds();
    assert_eq!(sandbox.read(sandbox.saves_of("cd --program Pair").join("Scores")), b"saved\n");
    assert!(!sandbox.saves_of("cd").exists());
    sandbox.write_probe("game/Probe");
    assert_eq!(sandbox.launch("game --mount CD=cd", "count CD:").text(), "3 entries\n");
}
