//! Crash reports, traces, profiles and the picture of the DMA slots.

use std::collections::BTreeSet;

use crate::common::{Picture, Sandbox, digest_in, program};

fn with_slots_rom() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("slots.rom", std::fs::read(program("chips/slots.rom")).unwrap());
    sandbox
}

#[test]
fn crash_report_names_the_function_its_caller_and_the_last_instructions() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Probe");
    let phrases = [
        "an address error",
        "Task:   Probe",
        "At:     stumble+$",
        ", hunk 0, offset $",
        "Access: $",
    ];
    let report = sandbox.launch("Probe --cpu 68000", "stumble 1").ends(3, &phrases).stderr;
    assert!(report.contains("From:   main+$") && report.contains("D0-D7:"), "{report}");
    let last: Vec<&str> = report.lines().filter(|line| line.starts_with("    $")).collect();
    assert!(last.iter().any(|line| line.contains("jsr") && line.contains("main+$")), "{report}");
    assert!(last.len() == 8 && last[7].contains("stumble+$"), "{report}");
    let report = sandbox.launch("Probe", "crash now").ends(3, &["an illegal", "illegal  "]).stderr;
    assert!(!report.contains("--model"), "ILLEGAL is no later CPU's instruction: {report}");
}

#[test]
fn dma_picture_matches_the_manuals_diagram() {
    let sandbox = with_slots_rom();
    sandbox.run("--headless --rom slots.rom --frames 4 --dma-picture dma.png").succeeds();
    let picture = Picture::from_png(&sandbox.read("dma.png"));
    let legend = |row: usize| picture.at(40 + 4 * 227 + 20, 24 + 22 * row + 5);
    let slots = |row: usize, lines: std::ops::Range<usize>| -> Vec<usize> {
        let places = lines.flat_map(|line| (0..227).map(move |slot| (line, slot)));
        let used =
            places.filter(|(line, slot)| picture.at(40 + 4 * slot, 24 + 2 * line) == legend(row));
        used.map(|(_, slot)| slot).collect::<BTreeSet<_>>().into_iter().collect()
    };
    let odd = |first: usize, last: usize| Vec::from_iter((first..=last).step_by(2));
    assert_eq!(slots(0, 0..313), [1, 3, 5, 226], "refresh");
    assert_eq!(slots(1, 0..313), odd(0x07, 0x0B), "disk");
    assert_eq!(slots(2, 0..313), odd(0x0D, 0x13), "audio");
    assert_eq!(slots(3, 100..101), odd(0x15, 0x33), "sprites");
    // Six lores planes leave the first and the fifth of every eight slots.
    let planes = Vec::from_iter((0x38..0xD8).filter(|slot| slot % 4 != 0));
    assert_eq!(slots(4, 100..101), planes, "bitplanes");
    assert!([slots(4, 0..44), slots(4, 244..313), slots(6, 0..260)].concat().is_empty());
    assert!(slots(5, 30..31).iter().all(|slot| slot % 2 == 0) && slots(5, 30..31).len() == 4);
    assert!(slots(6, 260..261).len() > 50 && slots(7, 100..101).len() > 5);
}

#[test]
fn trace_stamps_register_writes_blits_and_interrupts_within_its_frames() {
    let line = "--headless --rom slots.rom --frames 5 --trace-file - --debug-frames 2 --trace";
    let sandbox = with_slots_rom();
    let phrases = [
        "2  30  66 register  COLOR00 = $0f80 by copper",
        "blit      20 words by 20 rows, minterm $ff, D $004000+0",
        "blit      done",
        "interrupt level 3: VERTB",
        "register  INTREQ = $0020 by cpu",
    ];
    let trace = sandbox.run(&format!("{line} registers,blits,interrupts")).prints(0, &phrases);
    assert!(trace.text().lines().all(|line| line.starts_with("2 ")));
    sandbox.run(&format!("{line} instructions")).prints(0, &["cpu       $f8", "rte"]);
    sandbox.run(&format!("{line} sprites")).ends(2, &["registers"]);
    sandbox
        .run("--rom slots.rom --headless --frames 1 --profile slots.rom")
        .ends(2, &["overwrite"]);
}

#[test]
fn opens_calls_and_profile_are_told_in_symbols_and_leave_the_digest_alone() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Probe");
    let steps = "save RAM:x type RAM:x library no.library";
    let digest = |options: &str| {
        let outcome = sandbox.launch(&format!("Probe --digest {options}"), steps).ends(10, &[]);
        digest_in(&outcome.stderr)
    };
    let all = "--trace opens,calls --trace-file trace --profile folded --dma-picture dma.png";
    assert_eq!(digest(""), digest(all));

    let trace = String::from_utf8(sandbox.read("trace")).unwrap();
    for phrase in [
        "open      Open(\"RAM:x\", 1006)",
        "call      Write($",
        "result    Write = 6",
        "open      OpenDevice(\"timer.device\", 1)",
        "failed    OpenLibrary(\"no.library\", 0)",
    ] {
        assert!(trace.contains(phrase), "no `{phrase}` in {trace}");
    }
    assert!(!trace.contains("failed    Open(\"RAM:x\""));
    let folded = String::from_utf8(sandbox.read("folded")).unwrap();
    let clocks = |part: &str| -> u64 {
        let lines = folded.lines().map(|line| line.rsplit_once(' ').unwrap());
        lines.filter(|line| line.0.contains(part)).map(|line| line.1.parse::<u64>().unwrap()).sum()
    };
    assert!(clocks(";main") > clocks(";fill") && clocks(";fill") > clocks("fill;Write"));
    assert!(clocks("fill;Write") > 1000, "{folded}");
}
