//! The machine is found without `--model`.

use crate::common::Sandbox;
use crate::inputs::*;

/// `extb.l d0`, which the 68020 brought.
const LATER_INSTRUCTION: u16 = 0x49C0;
/// `move.w 1.w,d0`
const ODD_READ: [u16; 2] = [0x3038, 1];

#[test]
fn names_count_wherever_they_are() {
    let (sandbox, disk) = (Sandbox::new(), boot_disk(&[]));
    sandbox.write("Quest.zip", zip(&[("Quest (1993)(AGA).adf", &disk)]));
    for name in ["Quest (US)(NTSC).adf", "Drawer (AGA)/Quest.adf", "Fish 020.adf"] {
        sandbox.write(name, &disk);
    }
    for (file, machine) in [
        ("Quest (US)(NTSC).adf", "A500 (NTSC"),
        ("Quest.zip", "A1200 (PAL"),
        ("Drawer (AGA)", "A1200 (PAL"),
        ("Fish 020.adf", "A500 (PAL"),
    ] {
        sandbox.run_args([file, "--headless", "--frames", "1"]).ends(0, &[machine]);
    }
}

#[test]
fn a_program_gets_an_a1200_only_if_it_gets_further_there() {
    // A loop that ends when DENISEID is AGA's.
    let await_aga = [0x0C39, 0xF8, 0xDF, 0xF07D, 0x66F6];
    let wide_fetches = [&set(0x1FC, 3)[..], &set(0x100, 0x0211)].concat();
    let sandbox = Sandbox::new();
    for (code, machine) in [
        (&[LATER_INSTRUCTION][..], "A1200"),
        (&ODD_READ, "A1200"),
        (&wide_fetches, "A1200"),
        (&await_aga, "A1200"),
        (&set(0x1FC, 0), "A500"),
    ] {
        // It says so once, shows a picture of two colours, and stays.
        let bars = [0x33F9, 0xDF, 0xF006, 0xDF, 0xF180, 0x60F4];
        sandbox.write("game.adf", boot_disk(&[code, &send(b'G'), &bars].concat()));
        let run = || sandbox.run("game.adf --headless --seconds 3 --serial -").ends(0, &[machine]);
        let (first, remembered) = (run(), run());
        assert_eq!((&*first.text(), &first.stderr), ("G", &remembered.stderr));
        assert!(!first.stderr.contains("crash"), "{}", first.stderr);
    }
}

#[test]
fn an_abandoned_try_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Game/Game");
    let run = sandbox.launch("Game --write-through", "list : save Score echo once stumble 1");
    let text = run.ends(0, &["A1200"]).text();
    assert!(text.matches("once").count() == 1 && !text.contains("Score"), "{text}");
    sandbox.launch("Game", "chip 1500000").ends(0, &["A1200"]);
}

#[test]
fn a_test_is_not_moved_away_from_a_crash_but_to_the_cpu_that_it_was_built_for() {
    let sandbox = Sandbox::new();
    sandbox.write("game.amitest", "run Game\nwait exit\n");
    sandbox.write("Game", executable(&ODD_READ));
    sandbox.run("test game.amitest").prints(1, &["address error"]);
    sandbox.write("Game", executable(&[LATER_INSTRUCTION]));
    sandbox.run("test game.amitest").succeeds();
    sandbox.launch("Game --model a500", "").ends(3, &["--model a1200"]);
}
