//! A headless run's limits, outputs and exit status.

use std::io::Cursor;

use crate::common::{Picture, Sandbox};
use crate::inputs::*;

const ILLEGAL: u16 = 0x4AFC;

/// A sandbox with `orange.rom`, which sets the background and sends `K`.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("orange.rom", rom(256 * KIB, &[&set(0x180, 0xF80), &send(b'K')[..]].concat()));
    sandbox
}

#[test]
fn the_outputs_hold_the_picture_the_sound_and_the_serial_bytes() {
    let sandbox = sandbox();
    for (video, height) in [("pal", 574), ("ntsc", 484)] {
        let outputs = "--screenshot out.png --audio out.wav --serial out.txt";
        let line = format!("orange.rom --headless --seconds 0.25 --video {video} {outputs}");
        assert!(sandbox.run(&line).succeeds().stdout.is_empty());

        let picture = Picture::from_png(&sandbox.read("out.png"));
        assert_eq!((picture.width, picture.height, picture.at(300, 200)), (752, height, 0xFF8800));
        assert_eq!(sandbox.read("out.txt"), b"K");
        let wav = hound::WavReader::new(Cursor::new(sandbox.read("out.wav"))).unwrap();
        let spec = wav.spec();
        assert_eq!((spec.channels, spec.sample_rate, spec.bits_per_sample), (2, 48_000, 16));
        assert_eq!(wav.duration(), 12_000);
        assert_eq!(wav.into_samples::<i16>().map(Result::unwrap).count(), 24_000);
    }
}

#[test]
fn a_dash_is_standard_output() {
    let sandbox = sandbox();
    // A WAV's header has no length when it goes down a pipe.
    for (option, header) in [("--screenshot", 0), ("--serial", 0), ("--audio", 44)] {
        let line = format!("orange.rom --headless --frames 3 {option}");
        let file = &option[2..];
        sandbox.run(&format!("{line} {file}")).succeeds();
        let piped = sandbox.run(&format!("{line} -")).succeeds().stdout;
        assert!(piped[header..] == sandbox.read(file)[header..], "{option}");
    }
}

#[test]
fn the_earlier_limit_ends_the_run() {
    let sandbox = sandbox();
    for (limits, milliseconds) in
        [("--frames 5 --seconds 9", 100), ("--frames 99 --seconds 1", 1000)]
    {
        let wav = sandbox.run(&format!("orange.rom --headless --audio - {limits}")).succeeds();
        assert!((wav.stdout.len() / 4 / 48).abs_diff(milliseconds) <= 2, "{limits}");
    }
}

#[test]
fn equal_inputs_give_equal_outputs_and_nothing_else_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("tally.adf", tally_disk());
    let run = |seconds| {
        let outputs = "--screenshot - --audio out.wav --serial out.txt --digest";
        let outcome = sandbox.run(&format!("tally.adf --headless --seconds {seconds} {outputs}"));
        let digest = outcome.stderr.lines().find_map(|line| line.strip_prefix("digest "));
        let digest = u128::from_str_radix(digest.unwrap(), 16).unwrap();
        (digest, outcome.succeeds().stdout, sandbox.read("out.wav"), sandbox.read("out.txt"))
    };
    let first = run(20);
    assert!(first == run(20) && first.3.ends_with(b"1"));
    assert_ne!(first.0, run(1).0);
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 4);
    let kept = std::fs::read_dir(sandbox.path("home")).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(Vec::from_iter(kept.filter(|name| name != "cache")), ["last-run"]);
}

#[test]
fn a_halted_cpu_is_a_crash_that_still_leaves_its_screenshot() {
    let sandbox = sandbox();
    // The header leaves the stack pointer odd, so the exception cannot be stacked.
    sandbox.write("halt.rom", rom(256 * KIB, &[ILLEGAL]));
    sandbox
        .run("halt.rom --headless --seconds 9 --screenshot out.png")
        .ends(3, &["CPU has halted"]);
    assert_eq!(Picture::from_png(&sandbox.read("out.png")).width, 752);
}

#[test]
fn a_dead_end_alert_is_a_crash_and_a_recoverable_one_is_not() {
    // move.l #number,d7; move.l 4.w,a6; jsr Alert(a6)
    let alert = |high| vec![0x2E3C, high, 0, 0x2C78, 4, 0x4EAE, 0xFF94];
    // move.l 4.w,a6; lea *+8(pc),a5; jsr Supervisor(a6); illegal
    let in_supervisor = vec![0x2C78, 4, 0x4BFA, 6, 0x4EAE, 0xFFE2, ILLEGAL];
    let sandbox = Sandbox::with_aros();
    for (code, status, message) in [
        (vec![ILLEGAL], 3, "alert 80000004, an illegal instruction"),
        (in_supervisor, 3, "alert 80000004, an illegal instruction"),
        (alert(0x8001), 3, "alert 80010000, not enough memory"),
        (alert(0x0001), 0, "A500"),
    ] {
        sandbox.write("crash.adf", boot_disk(&code));
        sandbox.run("crash.adf --headless --seconds 3").ends(status, &[message]);
        sandbox.run("crash.adf --headless --seconds 25 --rom aros").ends(status, &[message]);
    }
}

#[test]
fn rust_log_silences_the_notes() {
    let sandbox = sandbox();
    let mut command = sandbox.command();
    command.args(["orange.rom", "--headless", "--frames", "1"]);
    assert!(!command.output().unwrap().stderr.is_empty());
    assert!(command.env("RUST_LOG", "error").output().unwrap().stderr.is_empty());
}

#[cfg(unix)]
#[test]
fn an_interrupt_completes_the_files() {
    use std::io::Read;
    use std::process::{Command, Stdio};

    let sandbox = sandbox();
    let line = "orange.rom --headless --serial - --audio out.wav --screenshot out.png";
    let mut command = sandbox.command();
    command.args(line.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let started = child.stdout.as_mut().unwrap().read_exact(&mut [0]);
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!((child.wait().unwrap().code(), started.is_ok()), (Some(130), true));

    let bytes = sandbox.read("out.wav");
    let samples = hound::WavReader::new(&bytes[..]).unwrap().duration() as usize;
    assert_eq!(bytes.len(), 44 + 4 * samples);
    assert_eq!(Picture::from_png(&sandbox.read("out.png")).width, 752);
}
