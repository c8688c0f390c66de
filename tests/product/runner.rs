//! `lorraine test`: references, failures, reports and shards, on ROMs that start at once.

use std::collections::BTreeSet;
use std::io::Cursor;

use crate::common::{Picture, Sandbox};
use crate::inputs::*;

const ORANGE: u32 = 0xFF8800;

/// A sandbox with `orange.rom`, which sets the background, sends `<` and hums, and with the script
/// `a.amitest`, which runs that and has these further steps.
pub fn sandbox(steps: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    // The first audio channel plays the exception vectors' place, where two words are put.
    let wave = [0x13FC, 3, 0xBF, 0xE201, 0x13FC, 0, 0xBF, 0xE001, 0x21FC, 0x7F7F, 0x8080, 0];
    let hum = [set(0xA4, 2), set(0xA6, 2000), set(0xA8, 64), set(0x96, 0x8201)];
    let code = [&set(0x180, 0xF80), &send(b'<')[..], &wave, hum.as_flattened()].concat();
    sandbox.write("orange.rom", rom(256 * KIB, &code));
    sandbox.write("a.amitest", format!("run orange.rom\nwait 3 frames\n{steps}"));
    sandbox
}

fn encode(picture: &Picture, colour: png::ColorType, depth: png::BitDepth) -> Vec<u8> {
    use png::{BitDepth::*, ColorType::*};
    let samples = |pixel: &u32| match (colour, depth, pixel.to_be_bytes()) {
        (Indexed, ..) => vec![0],
        (Rgba, Sixteen, [_, r, g, b]) => vec![r, r, g, g, b, b, 255, 255],
        (Rgba, _, [_, r, g, b]) => vec![r, g, b, 255],
        (.., [_, r, g, b]) => vec![r, g, b],
    };
    let mut data: Vec<u8> = picture.pixels.iter().flat_map(samples).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == Indexed {
        encoder.set_palette(picture.pixels[0].to_be_bytes()[1..].to_vec());
        data.truncate(data.len() / 8);
    }
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    bytes
}

/// Makes `a.png` the orange screen with one pixel a little off.
fn spoil_a_pixel(sandbox: &Sandbox) {
    let mut picture = Picture { width: 752, height: 574, pixels: vec![ORANGE; 752 * 574] };
    picture.pixels[200 * 752 + 301] += 2;
    sandbox.write("a.png", encode(&picture, png::ColorType::Rgb, png::BitDepth::Eight));
}

#[test]
fn a_missing_reference_fails_until_an_update_makes_it() {
    let steps =
        "wait screen r/a.png timeout 2 frames\nexpect audio a.wav\nexpect serial equals a.txt";
    let sandbox = sandbox(steps);
    sandbox
        .run("test")
        .prints(1, &["a.amitest:3: wait screen", "no reference r/a.png", "--update"]);
    sandbox.run("test --update").prints(0, &["created r/a.png", "created a.wav", "created a.txt"]);
    assert_eq!(sandbox.read("a.txt"), b"<");
    assert!(
        sandbox.run("test --update").succeeds().text().ends_with("emulated)\n1 passed, 0 failed\n")
    );

    sandbox.write("a.txt", "x");
    sandbox
        .run("test")
        .prints(1, &["in line 1 the Amiga sent \"<\", not \"x\"", "0 passed, 1 failed"]);
    assert!(!sandbox.run("test --update").prints(0, &["updated a.txt"]).text().contains("a.wav"));

    let mut sound = sandbox.read("a.wav");
    assert!(
        hound::WavReader::new(&sound[..]).unwrap().samples::<i16>().any(|it| it.unwrap() > 1000)
    );
    sound[44 + 4 * 960] ^= 1;
    sandbox.write("a.wav", sound);
    sandbox
        .run("test")
        .prints(1, &["from 0.020 s into the sound, by up to 1 levels", "actual.wav"]);
    sandbox
        .run("test -- --video ntsc")
        .prints(1, &["752x484", "made on another machine: A500 (PAL"]);
}

#[test]
fn one_pixel_fails_and_is_marked_unless_the_script_allows_it() {
    let sandbox = sandbox("expect screen a.png");
    spoil_a_pixel(&sandbox);
    let cause = "1 pixel differs: 301 200 is #FF8800, not #FF8802";
    let text = sandbox.run("test").prints(1, &[cause, "expected.png", "actual.png"]).text();
    let path = text.lines().find(|line| line.ends_with("difference.png")).unwrap();
    let difference = Picture::from_png(&sandbox.read(path.trim_start_matches("  see ")));
    assert_eq!(difference.at(301, 200), 0xFF0000);
    assert_eq!(difference.pixels.iter().filter(|pixel| **pixel == 0xFF0000).count(), 1);

    for (options, status) in [
        ("ignore 0 0 9 9 ignore 301 200 1 1", 0),
        ("ignore 0 0 301 574 302 0 450 574", 1),
        ("only 0 0 752 200", 0),
        ("only 0 0 752 201", 1),
        ("tolerance 1 pixel", 0),
        ("tolerance 0.001%", 0),
        ("tolerance 2 levels", 0),
        ("tolerance 1 level", 1),
    ] {
        sandbox.write(
            "a.amitest",
            format!("run orange.rom\nwait 3 frames\nexpect screen a.png {options}"),
        );
        assert_eq!(sandbox.run("test").status, Some(status), "{options}");
    }
}

#[test]
fn a_reference_that_an_optimiser_has_rewritten_still_matches() {
    use png::{BitDepth::*, ColorType::*};
    let sandbox = sandbox("expect screen a.png");
    let picture = Picture { width: 752, height: 574, pixels: vec![ORANGE; 752 * 574] };
    for (colour, depth) in [(Indexed, One), (Rgba, Eight), (Rgba, Sixteen)] {
        sandbox.write("a.png", encode(&picture, colour, depth));
        sandbox.run("test").prints(0, &["1 passed"]);
    }
    sandbox.write("a.png", "version https://git-lfs.github.com/spec/v1");
    sandbox.run("test").prints(2, &["a.png: not a readable PNG", "git lfs pull"]);
}

#[test]
fn a_checksum_is_the_crc_of_the_pixels() {
    let sum = crc32fast::hash(&[0x00, 0x88, 0xFF, 0, 0, 0, 0, 0]);
    let step = |sum| format!("wait checksum {sum:08X} only 5 5 2 1 ignore 6 0 9 9 timeout 0s");
    sandbox(&step(sum)).run("test").prints(0, &[]);
    sandbox(&step(1)).run("test").prints(1, &[&format!("the checksum is {sum:08X}")]);
}

#[test]
fn one_faulty_script_keeps_all_from_running() {
    let sandbox = sandbox("screenshot ran.png");
    sandbox.write("b.amitest", "run orange.rom\n\nclik 1 2");
    sandbox.write("c.amitest", "wait 1s");
    sandbox.write("d.amitest", "run gone.adf");
    sandbox.write("e.amitest", "run orange.rom --write-through");
    let faults =
        ["b.amitest:3: `clik`", "`click`", "c.amitest:1", "no file gone.adf", "e.amitest:1"];
    sandbox.run("test").ends(2, &faults);
    assert!(!sandbox.path("ran.png").exists());
    Sandbox::new().run("test").ends(2, &["no *.amitest"]);
}

#[test]
fn a_test_that_hangs_or_crashes_fails_and_the_others_go_on() {
    let sandbox = sandbox("wait serial \"never\" timeout 0.2s");
    sandbox.write("halt.rom", rom(256 * KIB, &[0x4AFC]));
    sandbox.write("b.amitest", "run halt.rom\nwait 9s");
    sandbox.write("c.amitest", "run orange.rom --frames 5\nwait 9999s");
    sandbox.write("d.amitest", "run orange.rom\nclick 5 5 timeout 0.1s");
    sandbox.write("e é.amitest", "run orange.rom\nwait sound\nwait still 5 frames timeout 1s");
    let causes =
        ["timed out after 0.2 s", "| <", "CPU has halted", "time limit", "nor a sprite follows"];
    assert!(sandbox.run("test").prints(1, &causes).text().ends_with("\n1 passed, 4 failed\n"));
}

#[test]
fn markup_from_a_script_or_the_amiga_stays_text_in_the_reports() {
    let sandbox = sandbox("wait 30 frames\nexpect screen a.png # <script>&\x07\"");
    spoil_a_pixel(&sandbox);
    sandbox.write("b&c.amitest", "run orange.rom\nexpect serial \"]]>\" timeout 2 frames");
    sandbox.run("test --junit out/junit.xml --report out").prints(1, &["out/index.html"]);
    let [xml, html] =
        ["out/junit.xml", "out/index.html"].map(|it| String::from_utf8(sandbox.read(it)).unwrap());
    for text in [&xml, &html] {
        for escaped in ["&lt;script&gt;&amp;\\x07&quot;", "b&amp;c", "]]&gt;", "| &lt;"] {
            assert!(text.contains(escaped), "{escaped}");
        }
    }
    assert!(xml.contains(r#"tests="2" failures="2" errors="0""#) && xml.contains(r#"line="4""#));
    // Expected, actual, difference and two before for one test, and the screen for the other;
    // and one for each of the four steps.
    assert_eq!(html.matches("src=\"data:image/png").count(), 10);
    assert_eq!(html.matches("src=").count(), 10);
}

#[test]
fn shards_split_a_suite_and_keep_their_tests_when_it_grows() {
    let sandbox = sandbox("");
    let add = |number| {
        sandbox.write(&format!("more/{number}.amitest"), "run ../orange.rom\nwait 1 frame")
    };
    let shard = |index| {
        let list = sandbox.run(&format!("test --list --shard {index}/3")).succeeds().text();
        list.lines().map(String::from).collect::<BTreeSet<_>>()
    };
    (0..14).for_each(add);
    let before = [1, 2, 3].map(shard);
    assert_eq!(before.iter().map(BTreeSet::len).sum::<usize>(), 15);
    assert_eq!(before.iter().flatten().collect::<BTreeSet<_>>().len(), 15);
    (14..20).for_each(add);
    assert!(before.iter().zip([1, 2, 3].map(shard)).all(|(old, new)| old.is_subset(&new)));
    sandbox.run("test --shard 2/3").prints(0, &[&format!("\n{} passed", shard(2).len())]);
    sandbox.run("test --shard 0/3").ends(2, &["1/N"]);
    assert_eq!(sandbox.run("test --jobs 1").text(), sandbox.run("test --jobs 4").text());
}

#[test]
fn an_animation_holds_each_picture_for_as_long_as_it_showed() {
    let sandbox = sandbox("");
    sandbox.run("orange.rom --headless --seconds 1 --animation a.png").succeeds();
    let mut reader = png::Decoder::new(Cursor::new(sandbox.read("a.png"))).read_info().unwrap();
    let (mut rgb, mut milliseconds) = (vec![0; reader.output_buffer_size().unwrap()], Vec::new());
    for _ in 0..reader.info().animation_control.unwrap().num_frames {
        reader.next_frame(&mut rgb).unwrap();
        milliseconds.push(reader.info().frame_control.unwrap().delay_num);
    }
    assert_eq!((&milliseconds[..], &rgb[..3]), (&[20, 980][..], &[0xFF, 0x88, 0][..]));

    sandbox.run("orange.rom --headless --seconds 1 --animation a.GIF").succeeds();
    let decoder = gif::Decoder::new(Cursor::new(sandbox.read("a.GIF"))).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.iter().map(|frame| frame.delay).collect::<Vec<_>>(), [2, 98]);
    assert_eq!(frames[1].palette.as_ref().unwrap()[..3], [0xFF, 0x88, 0]);
}
