//! The kit's libraries for pictures, sounds, music, catalogs and what a program stores.

use std::fs;

use crate::common::{Sandbox, program};
use crate::kit::{exercise, longs};

fn form(kind: &[u8; 4], chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let chunk = |id: &[u8], data: &[u8]| {
        [id, &longs(&[data.len() as u32]), data, &[0][..data.len() % 2]].concat()
    };
    let chunks = chunks.iter().flat_map(|(id, data)| chunk(*id, data));
    chunk(b"FORM", &kind.iter().copied().chain(chunks).collect::<Vec<u8>>())
}

/// Two rows of 32 pixels in two planes. The first begins with four pixels of each colour.
fn picture(body_bytes: usize) -> Vec<u8> {
    let header = longs(&[32 << 16 | 2, 0, 0x0200_0100, 0x0A0B, 320 << 16 | 200]);
    let colours = [0, 0, 0x10, 0xF0, 0, 0, 0, 0xF0, 0, 0x10, 0x20, 0xF0];
    let body = [0xFD, 0x0F, 3, 0, 0xFF, 1, 2, 0xFD, 0xAA, 0xFF, 7, 0x80, 1, 8, 9];
    form(b"ILBM", &[(b"BMHD", &header), (b"CMAP", &colours), (b"BODY", &body[..body_bytes])])
}

/// Runs a part of Exercise, and gives its text and the left and right channels' sum.
fn with_sound(part: &str, files: &[(&str, &[u8])]) -> (String, Vec<i32>) {
    let folder = Sandbox::new();
    let wav = folder.path("sound.wav");
    let text = exercise(part, files, &format!("--audio {}", wav.display())).text();
    let samples = hound::WavReader::open(wav).unwrap().into_samples().map(Result::unwrap);
    (text, samples.collect::<Vec<i32>>().chunks(2).map(|pair| pair[0] + pair[1]).collect())
}

/// The sample at which each cycle of a loud tone begins.
fn cycles(sound: &[i32]) -> Vec<usize> {
    let mut is_high = false;
    let mut rises = |level: i32| match (is_high, level) {
        (false, 2000..) | (true, ..-2000) => !std::mem::replace(&mut is_high, level > 0),
        _ => false,
    };
    (0..sound.len()).filter(|&at| rises(sound[at])).collect()
}

#[test]
fn iff_library_reads_and_writes_pictures_and_refuses_damaged_ones() {
    let files: [(&str, &[u8]); 2] = [("in.ilbm", &picture(15)), ("cut.ilbm", &picture(10))];
    let good = "f0f0f0f aaaaaaaa ff0102 7070809 12f\n";
    let expected = format!("{good}{good}error 17\nerror 19\nerror 16\n");
    assert_eq!(exercise("pictures", &files, "").text().to_lowercase(), expected);
}

#[test]
fn datatypes_remaps_a_picture_measures_a_text_and_plays_a_sound() {
    let header = longs(&[4000, 0, 0, 8000 << 16 | 0x100, 0x1_0000]);
    let tone = [[100; 10], [156; 10]].concat().repeat(200);
    let files: [(&str, &[u8]); 4] = [
        ("in.ilbm", &picture(15)),
        ("cut.ilbm", &picture(10)),
        ("text", b"one\n\ttwo\nthree\n"),
        ("in.8svx", &form(b"8SVX", &[(b"VHDR", &header), (b"BODY", &tone)])),
    ];
    let (text, sound) = with_sound("datatypes", &files);
    let expected = "in.ilbm: ready 1, 32 by 2 001 f00 0f0 12f\ntext: ready 1, 88 by 24\n\
                    cut.ilbm: error 2007\nexercise: error 2000\nplayed 4000 samples\n";
    assert_eq!(text.to_lowercase(), expected);
    let cycles = cycles(&sound);
    assert_eq!(cycles.len(), 200);
    assert!((cycles[101] - cycles[1]).abs_diff(100 * 48_000 / 400) < 20);
}

/// An MMD0 module with one block and one looped square wave of 32 bytes.
fn song(lines: &[[u8; 3]]) -> Vec<u8> {
    let block = [&[1, lines.len() as u8 - 1], lines.as_flattened()].concat();
    let header = longs(&[0x4D4D_4430, 0, 52, 0, 840, 0, 844, 0, 0, 0, 0, 0, 0]);
    let mut song = [0; 788];
    song[..8].copy_from_slice(&[0, 0, 0, 16, 0, 0, 64, 0]);
    song[504..508].copy_from_slice(&[0, 1, 0, 1]);
    (song[765], song[769], song[770], song[786], song[787]) = (33, 6, 64, 64, 1);
    let sample = [&longs(&[32])[..], &[0; 2], &[100; 16], &[156; 16]].concat();
    [&header[..], &song, &longs(&[886, 848]), &sample, &block].concat()
}

#[test]
fn medplayer_plays_notes_at_their_pitch_and_tempo_and_refuses_a_damaged_module() {
    // C-2 for four lines, C-3 for four, and the command to stop.
    let mut lines = [[0; 3]; 10];
    (lines[0], lines[4], lines[8]) = ([13, 0x10, 0], [25, 0x10, 0], [0, 0x0F, 0xFE]);
    let (text, sound) = with_sound("medplayer", &[("song", &song(&lines))]);
    assert_eq!(text, "loaded 1\n");
    let lengths: Vec<usize> = cycles(&sound).windows(2).map(|pair| pair[1] - pair[0]).collect();
    // Periods of 428 and 214 give 259 and 518 Hz, and four lines take 0.48 s.
    for (length, count) in [(185, 124), (93, 249)] {
        let found = lengths.iter().filter(|it| it.abs_diff(length) <= 1).count();
        assert!(found.abs_diff(count) <= 3, "{found} of {length}");
    }
    assert_eq!(exercise("medplayer", &[("song", &song(&lines)[..900])], "").text(), "loaded 0\n");
}

#[test]
fn a_catalog_opens_for_a_program_in_another_language() {
    let catalog = |word: &[u8; 4]| {
        let strings = [&longs(&[3, 1, 0, 7, 4])[..], word].concat();
        form(b"CTLG", &[(b"FVER", b"$VER: game 2.1 (1.1.93)\0"), (b"STRS", &strings)])
    };
    let files: [(&str, &[u8]); 3] = [
        ("Catalogs/english/game.catalog", &catalog(b"Yes\0")),
        ("Catalogs/deutsch/game.catalog", &catalog(b"Ja\0\0")),
        ("Catalogs/deutsch/cut.catalog", &catalog(b"Ja\0\0")[..60]),
    ];
    let expected = "own own\nYes own\nJa own\nown own\nown own\n";
    assert_eq!(exercise("catalogs", &files, "").text(), expected);
}

#[test]
fn nonvolatile_items_are_kept_with_the_saves() {
    let sandbox = Sandbox::new();
    sandbox.write("Game/Game", fs::read(program("kit/Exercise/Exercise")).unwrap());
    let run = || sandbox.launch("Game --keep-saves", "nonvolatile").succeeds().text();
    assert_eq!(run(), "had nothing in 0 bytes\nstored 0 0 1\ndeleted 0 1\nScore 10 1\n");
    assert_eq!(run(), "had Ann 12345 in 10 bytes\n");
}

#[test]
fn the_clipboard_takes_an_iff_stream_and_asks_for_a_posted_clip() {
    let expected = "26 bytes, form of 18: e2-e4\nwaits 1, asked 1\nlater\n";
    assert_eq!(exercise("clipboard", &[], "").text(), expected);
}

#[test]
fn arexx_messages_are_made_filled_and_known() {
    assert_eq!(exercise("rexx", &[], "").text(), "1 0: move -42, 3 long\ncleared 1\n");
}
