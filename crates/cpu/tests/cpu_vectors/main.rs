//! The runner behind `tools/cpu-vectors`, on vectors that are written here. `.ci/run` gives it
//! SingleStepTests/m68000, which was recorded from a model of the 68000's microcode.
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

use std::io::Write;

use runner::run_folder;

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn block(tag: u32, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [longs(&[8 + body.len() as u32, tag]), body].concat()
}

/// A `NOP` at an address, as Motorola's manual has it: four clocks, in which a word is prefetched.
fn nop(pc: u32) -> Vec<u8> {
    let state = |pc_now: u32, [ir, irc]: [u32; 2]| {
        let registers = longs(&[&[0; 17][..], &[0x2700, pc_now + 4, ir, irc]].concat());
        block(0x0123_4567, &[registers, longs(&[1, pc + 4]), vec![0x22, 0x22]])
    };
    let name = block(0x89AB_CDEF, &[longs(&[3]), b"NOP".into()]);
    let trace =
        block(0x4567_89AB, &[longs(&[4, 1]), vec![2], longs(&[4, 6, pc + 4, 0x2222, 1, 1])]);
    block(0xABC1_2367, &[name, state(pc, [0x4E71, 0x1111]), state(pc + 2, [0x1111, 0x2222]), trace])
}

fn nop_file() -> Vec<u8> {
    [longs(&[0x1A3F_5D71, 2]), nop(0x1000), nop(0x2000)].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(bytes).and_then(|()| gzip.finish()).unwrap()
}

fn run_file(bytes: &[u8]) -> runner::Tally {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("NOP.json.bin"), bytes).unwrap();
    run_folder(folder.path())
}

#[test]
fn right_vectors_pass_plain_or_packed() {
    for bytes in [nop_file(), packed(&nop_file())] {
        assert_eq!(run_file(&bytes), runner::Tally { passed: 2, ..Default::default() });
    }
}

#[test]
fn a_change_to_any_field_of_a_bus_cycle_fails_its_vector() {
    let original = nop_file();
    // The file ends with a prefetch: clocks, function code, address, data and two strobes.
    for field in 1..=6 {
        let mut bytes = original.clone();
        bytes[original.len() - 4 * field] ^= 1;
        let tally = run_file(&bytes);
        assert_eq!((tally.passed, tally.failed), (1, 1), "field {field} from the end");
    }
}

#[test]
fn damaged_files_and_empty_folders_are_errors() {
    let whole = nop_file();
    let packed = packed(&whole);
    for (bytes, cause) in [
        (&whole[..whole.len() - 1], "in test 1, the file ends too early"),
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
