//! The limits of `docs/files.md`. Every run here has 512 MB of address space.

#![cfg(target_os = "linux")]

use std::fs::File;

use crate::common::{Outcome, Sandbox};
use crate::inputs::*;

fn capped(sandbox: &Sandbox, line: &str) -> Outcome {
    sandbox.run_after("ulimit -v 500000", line)
}

/// Adds a hole to a file.
fn lengthen(sandbox: &Sandbox, name: &str, size: u64) {
    File::options().write(true).open(sandbox.path(name)).unwrap().set_len(size).unwrap();
}

/// The end of a ZIP archive that claims so many entries.
fn zip64_claiming(count: u64) -> Vec<u8> {
    [&b"PK\x03\x04PK\x06\x06"[..], &[0; 28], &count.to_le_bytes(), &[0; 60]].concat()
}

#[test]
fn a_file_past_a_limit_is_refused_with_that_limit() {
    let sandbox = Sandbox::new();
    // A block of 65,535 zeros.
    let large = lha_claiming(b'5', 900 << 20, b"\xFF\xFF\0\0\0\0\0\0\0\0");
    let mut long_gzip = gzip(&vec![0; 6 << 20]);
    *long_gzip.last_mut().unwrap() = 0xF0;
    let entry = |number| lha_entry(0, format!("{number}/{}", "x/".repeat(60)).as_bytes(), 0, b"");
    let cases = [
        (lha_claiming(b'5', u32::MAX, &[0; 100]), "2 GiB"),
        ([LZX_START, &lzx_header("a", [u32::MAX, 4, 0]), &[0; 4]].concat(), "2 GiB"),
        (zip(&["a", "b", "c"].map(|name| (name, &large[..]))), "2 GiB"),
        (long_gzip, "2 GiB"),
        (zip64_claiming(1 << 24), "250000 files"),
        ((0..5000).flat_map(entry).collect(), "250000 files"),
        ((0..9).fold(boot_disk(&[]), |bytes, _| gzip(&bytes)), "limit of 8"),
        ((0..9).fold(returning(0), |bytes, _| zip(&[("a", &bytes)])), "limit of 8"),
        (zip(&[(&"a/".repeat(65), b"")]), "limit of 64"),
        (zip(&[(&"a".repeat(256), b"")]), "255 characters"),
    ];
    for (bytes, limit) in cases {
        sandbox.write("bomb", bytes);
        capped(&sandbox, "--headless bomb").ends(2, &["bomb: ", limit, "Unpack"]);
    }
    sandbox.write("huge", returning(0));
    lengthen(&sandbox, "huge", 1 << 32);
    capped(&sandbox, "--headless huge").ends(2, &["huge: ", "32 MiB"]);
    capped(&sandbox, "test huge").ends(2, &["huge: ", "MiB"]);
    capped(&sandbox, "--headless --load-state huge").ends(2, &["huge: ", "512 MiB"]);
}

#[test]
fn an_entry_never_unpacks_to_more_than_it_declares() {
    let sandbox = Sandbox::new();
    let mut archive = zip(&[("Go", &returning(0)), ("Data", &vec![0; 1 << 20])]);
    let header = archive.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    archive[header + 24..][..4].copy_from_slice(&9999_u32.to_le_bytes());
    sandbox.write("a", archive);
    capped(&sandbox, "--headless a").ends(2, &["a: Data: it is damaged"]);
}

#[test]
fn an_entry_too_large_for_memory_is_unpacked_into_a_temporary_file() {
    let sandbox = Sandbox::new();
    let image = volume("Large", 1, 130 << 20, &[("Go", &returning(5))]);
    sandbox.write("hd.gz", gzip(&image));
    sandbox.run_after("ulimit -v 120000", "info hd.gz").prints(0, &["Starts   Go"]);
    sandbox.run_after("export TMPDIR=absent", "info hd.gz").ends(2, &["hd.gz: ", "TMPDIR"]);
}

/// A terabyte could not be read or copied in the time of a test.
#[test]
fn neither_a_cd_nor_the_drawer_around_a_program_is_read_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("game/Go", returning(5));
    sandbox.write("game/Film", "");
    sandbox.write("cd", iso("Mag", Names::Plain, &[("GO", &returning(5))]));
    for name in ["cd", "game/Film"] {
        lengthen(&sandbox, name, 1 << 40);
    }
    for file in ["cd", "game", "game/Go"] {
        capped(&sandbox, &format!("--headless --keep-saves {file}")).ends(5, &[]);
    }
}
