//! The later CPUs, the FPU and 32-bit memory.

use crate::common::{Sandbox, digest_in, program};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("Test", std::fs::read(program("accelerated/Accelerated")).unwrap());
    sandbox
}

#[test]
fn the_rom_finds_each_processor_and_keeps_the_tasks_fpu_registers_apart() {
    let sandbox = sandbox();
    for (line, found) in [
        ("--fpu Test", "flags 33, 8 MB\n5 passed"),
        ("--fpu 68881 Test --model a1200", "flags 13, 0 MB\n5 passed"),
        ("Test --fast 16M", "flags 7, 16 MB\n5 passed"),
        ("Test --cpu 68020 --fast 32M", "flags 3, 32 MB\n5 passed"),
        ("Test --cpu 68030 --fpu --fast 64M", "flags 37, 64 MB\n8 passed"),
        ("Test --cpu 68040 --fast 256M --fpu", "flags 7F, 256 MB\n9 passed"),
    ] {
        sandbox.run(&format!("--headless --seconds 20 {line}")).prints(0, &[found]);
    }
}

#[test]
fn a_program_gets_the_accelerator_whose_instructions_it_has() {
    let sandbox = sandbox();
    sandbox.run("Test --headless --seconds 20 -- fpu").ends(0, &["68030, 68882", "64M fast"]);
    sandbox.run("Test --headless --seconds 20 -- move16").ends(0, &["68040"]);
    sandbox.run("Test --headless --seconds 20 --model a1200 -- fpu").ends(3, &["an FPU (--fpu)"]);
    sandbox.run("Test --headless --seconds 20 --cpu 68030 -- move16").ends(3, &["--cpu 68040"]);
}

#[test]
fn a_program_that_turns_paging_on_is_told_of() {
    sandbox()
        .run("Test --headless --seconds 20 --cpu 68030 -- mmu")
        .ends(0, &["translates no addresses"]);
}

#[test]
fn a_state_has_the_fpu_and_only_the_memory_that_was_touched() {
    let sandbox = sandbox();
    let line = "Test --headless --cpu 68040 --fast 256M --digest";
    let whole = sandbox.run(&format!("{line} --seconds 20")).succeeds();
    sandbox.run(&format!("{line} --seconds 1.5 --save-state busy.state")).ends(124, &[]);
    assert!(sandbox.read("busy.state").len() < 500_000);
    let rest = "--headless --digest --seconds 20 --load-state busy.state";
    let [first, second] = [(); 2].map(|()| sandbox.run(rest).succeeds());
    assert_eq!(first.text(), whole.text());
    assert_eq!(digest_in(&first.stderr), digest_in(&second.stderr));
}

#[test]
fn an_impossible_machine_is_refused_with_the_reason() {
    let sandbox = sandbox();
    for (options, reason) in [
        ("--cpu 68000 --fpu", "can have a 68881 or a 68882"),
        ("--cpu 68ec020 --fast 16M", "32 address lines"),
        ("--fast 512M", "128M or 256M"),
        ("--fast 24M", "128M or 256M"),
    ] {
        sandbox.run(&format!("Test --headless {options}")).ends(2, &[reason]);
    }
}
