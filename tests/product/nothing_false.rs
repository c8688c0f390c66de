//! Tests that must not pass.

use crate::common::{Outcome, Sandbox};

/// Runs a test of `Probe` in a window, with its arguments and the further steps.
fn test(sandbox: &Sandbox, arguments: &str, steps: &str, options: &str) -> Outcome {
    sandbox.write_probe("Probe");
    let run = format!("run Probe --console window -- {arguments}");
    sandbox.write("a.amitest", format!("{run}\ntimeout 5s\n{steps}"));
    sandbox.run(&format!("test {options}"))
}

#[test]
fn a_text_is_whole_words_and_numbers_unless_a_part_is_asked_for() {
    let shown = "echo - echo Score:100 echo incorrect wait 100";
    for (steps, status) in [
        ("wait text Score:100\nexpect text incorrect\nexpect text Score\nexpect text 100", 0),
        ("wait text Score:10", 1),
        ("wait text correct", 1),
        ("wait text Score:10 partly\nexpect text correct partly", 0),
        ("expect no text correct", 1),
    ] {
        test(&Sandbox::new(), shown, steps, "").prints(status, &[]);
    }
}

#[test]
fn nothing_is_absent_before_the_program_has_run() {
    let late = "wait 2 echo - echo Error save Core wait 100";
    test(&Sandbox::new(), late, "expect no text Error", "").prints(1, &["still on the screen"]);
    test(&Sandbox::new(), late, "expect no file Core", "").prints(1, &["has a file Core"]);
    test(&Sandbox::new(), late, "expect no text Warning", "").prints(0, &[]);
}

#[test]
fn a_crash_just_after_the_last_step_fails_the_test() {
    let outcome = test(&Sandbox::new(), "echo - echo Done wait 1 crash -", "wait text Done", "");
    outcome.prints(1, &["an illegal instruction"]);
}

#[test]
fn rules_that_leave_nothing_to_compare_fail() {
    let sandbox = Sandbox::new();
    for step in ["expect screen a.png", "wait screen a.png", "wait checksum 00000000", "wait still"]
    {
        for rule in ["only 2000 0 10 10", "ignore 0 0 2000 2000"] {
            let steps = format!("screenshot a.png\n{step} {rule}");
            test(&sandbox, "wait 100", &steps, "").prints(1, &["leave none"]);
        }
    }
}

#[test]
fn an_update_keeps_the_old_reference_of_a_test_that_fails() {
    let sandbox = Sandbox::new();
    let steps = "wait 2s\nexpect screen a.png\nexpect text Good";
    test(&sandbox, "echo - echo Good wait 100", steps, "--update").prints(0, &["created"]);
    let good = sandbox.read("a.png");
    test(&sandbox, "echo - echo Bad wait 100", steps, "--update").prints(1, &["a.amitest:5"]);
    assert!(sandbox.read("a.png") == good);
}
