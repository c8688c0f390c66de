//! The 68000 against SingleStepTests/m68000, which was recorded from a model of its microcode.
//!
//! The authors of the set distrust two of its files. Both agree with Motorola's manual, so they are
//! compared in full like the others, with nothing left out:
//!
//! - `TAS`: the manual has one indivisible cycle of ten clocks. The file spells those ten as a read,
//!   a pause of two and a write. It does not record that the address strobe stays asserted.
//! - `TRAPV`: four clocks if V is clear, and a trap of 34 if it is set.
//!
//! One field is uncompared in every file: the data of a read that an address error aborts. No
//! device drives the bus then, and the files hold a random word that is in none of their states.

mod runner;

use std::path::{Path, PathBuf};

use runner::run_folder;

fn vectors() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/cpu-vectors/68000")
}

/// The unpacked file of `NOP` vectors.
fn nop_file() -> Vec<u8> {
    let packed = std::fs::File::open(vectors().join("NOP.json.bin.gz")).expect("the vectors");
    let mut bytes = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(packed), &mut bytes).unwrap();
    bytes
}

fn run_file(bytes: &[u8]) -> runner::Tally {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("NOP.json.bin"), bytes).unwrap();
    run_folder(folder.path())
}

#[test]
fn every_vector_passes() {
    let tally = run_folder(&vectors());
    assert_eq!(tally.errors, [""; 0]);
    assert_eq!(tally.failed, 0);
    assert!(tally.passed >= 254_000, "only {} vectors ran", tally.passed);
}

#[test]
fn a_change_to_any_field_of_a_bus_cycle_fails_its_vector() {
    let original = nop_file();
    // The file ends with a prefetch: clocks, function code, address, data and two strobes.
    for field in 1..=6 {
        let mut bytes = original.clone();
        bytes[original.len() - 4 * field] ^= 1;
        let tally = run_file(&bytes);
        assert_eq!((tally.passed, tally.failed), (1999, 1), "field {field} from the end");
    }
}

#[test]
fn damaged_files_and_empty_folders_are_errors() {
    let whole = nop_file();
    let packed = std::fs::read(vectors().join("NOP.json.bin.gz")).unwrap();
    for (bytes, cause) in [
        (&whole[..whole.len() - 1], "in test 1999, the file ends too early"),
        (&packed[..packed.len() / 2], "gzip stream is damaged"),
        (&[&whole[..], &[0]].concat(), "follow its last test"),
        (b"some other file", "not a file of 68000 test vectors"),
        (b"", "not a file of 68000 test vectors"),
    ] {
        let errors = run_file(bytes).errors;
        assert!(errors[0].contains("NOP.json.bin") && errors[0].contains(cause), "{errors:?}");
    }
    let empty = tempfile::tempdir().unwrap();
    assert!(run_folder(empty.path()).errors[0].contains("holds no *.json.bin"));
}
