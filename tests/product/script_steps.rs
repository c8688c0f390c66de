//! Includes, repeats, patterns, gadgets, memory, standard input and states in scripts; `--watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::{Sandbox, digest_in, program};

fn fourfold() -> String {
    format!("run '{}'\n", program("fourfold/Fourfold").display())
}

#[test]
fn steps_are_included_repeated_and_look_into_the_program() {
    let sandbox = Sandbox::new();
    sandbox.write("parts/start.txt", fourfold() + "wait text matching \"^Level: (Easy|Fair)$\"");
    let steps = "include parts/start.txt\nsave state empty.state\n\
        repeat 2 times\n  repeat 1\n    key 1\n  end\n  wait 8s\nend\n\
        expect memory moves long 4\nexpect memory moves+2 byte 0 $4\n\
        click gadget undo\nwait memory moves long 2\n\
        load state empty.state\nexpect memory moves long 0\nexpect memory 0xF80000 word 0x1114";
    sandbox.write("a.amitest", steps);
    sandbox.run("test --report report").prints(0, &["1 passed"]);
    let report = String::from_utf8(sandbox.read("report/index.html")).unwrap();
    assert_eq!(report.matches("\"><code>key 1</code>").count(), 2);

    for (step, status, cause) in [
        ("expect memory moves long 1", 1, "holds $00000000, not $00000001"),
        ("expect memory movs long 1", 2, "did you mean `moves`"),
        ("click gadget Hnit timeout 1s", 1, "did you mean `Hint`"),
        ("input \"text\"", 2, "use `type`"),
    ] {
        sandbox.write("parts/step.txt", format!("\n{step}"));
        sandbox.write("a.amitest", "include parts/start.txt\ninclude parts/step.txt");
        sandbox.run("test").prints(status, &["parts/step.txt:2:", cause]);
    }
}

#[test]
fn a_failure_keeps_a_state_that_opens_there() {
    let sandbox = Sandbox::new();
    sandbox.write("a.amitest", fourfold() + "click text Hint\nwait 3s\nexpect text Nowhere");
    let text = sandbox.run("test").prints(1, &[]).text();
    let state = text.split_whitespace().find(|word| word.ends_with("failure.state")).unwrap();
    sandbox.write("look", "expect text \"Try column\"");
    sandbox.run(&format!("{state} --headless --script look")).succeeds();
}

#[test]
fn faulty_structure_is_refused_before_anything_runs() {
    let sandbox = Sandbox::new();
    for (steps, cause) in [
        ("repeat 2\nkey a", "a.amitest:2: a `repeat` lacks its `end`"),
        ("end", "there is no `repeat`"),
        ("repeat 100000\nrepeat 100000\nswap\nend\nend", "more than 10000000 steps"),
        ("include a.amitest\ninclude a.amitest", "without end"),
        ("include b", "there is no file b"),
        ("wait text matching \"(\"", "is not a pattern"),
        ("expect memory 4 byte 256", "is not a byte"),
    ] {
        sandbox.write("a.amitest", steps);
        sandbox.run("test").ends(2, &[cause]);
    }
}

#[test]
fn a_command_is_talked_to_through_its_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Probe");
    sandbox.write("lines.txt", "sum 42\n");
    let talk = "run Probe -- echo Name? cat -\nwait output Name?\nwait 5s\ninput \"Ann\\n\"\n\
        wait output Ann\ninput file lines.txt\nwait output matching \"^sum \\d+$\"\n";
    sandbox.write("a.amitest", format!("{talk}input end\nwait exit 0"));
    sandbox.run("test").succeeds();
    sandbox.run("--headless --script a.amitest").prints(0, &["Name?\nAnn\nsum 42\n"]);
    for step in ["wait exit", "wait still", "wait text Never", "click 10 10"] {
        sandbox.write("a.amitest", format!("{talk}wait 1s\n{step}"));
        sandbox.run("test").prints(1, &["waits for its standard input"]);
    }
}

#[test]
fn a_recording_of_a_script_keeps_its_clicks_and_menus_and_has_relative_paths() {
    let sandbox = Sandbox::new();
    let game = std::fs::read(program("fourfold/Fourfold/Fourfold.68000")).unwrap();
    sandbox.write("games/Fourfold", game);
    sandbox.write("tests/a.txt", "click text \"Hint\"\nkey 2\nwait 5s\nmenu Settings Level Easy\n");
    let line = format!(
        "{} --headless --digest --script tests/a.txt",
        sandbox.path("games/Fourfold").display()
    );
    for (option, step) in [("", "click text \"Hint\"\n"), ("--record-exactly", "mouse by ")] {
        let played = sandbox.run(&format!("{line} --record tests/b.amitest {option}")).succeeds();
        let script = String::from_utf8(sandbox.read("tests/b.amitest")).unwrap();
        assert!(script.contains("run ../games/Fourfold\n") && script.contains(step), "{script}");
        let replayed = sandbox.run("--headless --digest --script tests/b.amitest").succeeds();
        assert_eq!(digest_in(&played.stderr), digest_in(&replayed.stderr));
    }
}

#[test]
fn watching_runs_only_the_tests_whose_files_change() {
    let sandbox = Sandbox::new();
    for name in ["a", "b"] {
        sandbox.write_probe(&format!("{name}/Probe"));
        sandbox.write(&format!("{name}.amitest"), format!("run {name}/Probe\nwait exit 0"));
    }
    let mut child =
        sandbox.command().args(["test", "--watch"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut round =
        || String::from_iter(lines.by_ref().take_while(|line| !line.contains("watching")));
    let first = round();
    sandbox.write("b/Probe", "no program");
    let second = round();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first.ends_with("2 passed, 0 failed"), "{first}");
    assert!(
        second.starts_with("FAIL  b.amitest") && second.ends_with("0 passed, 1 failed"),
        "{second}"
    );
}

#[test]
fn a_users_mouse_is_recorded_as_clicks_and_menus() {
    use lorraine::MouseButton::{Left, Right};
    let (sandbox, game) = (Sandbox::new(), program("fourfold/Fourfold"));
    let builder = lorraine::Amiga::builder().file(game).flag("no-boot-cache");
    let mut amiga = builder.option("record", sandbox.path("a.amitest")).build().unwrap();
    // From the screen's corner, a count at a time, as a hand would.
    let point = |amiga: &mut lorraine::Amiga, text: &str| {
        let texts = amiga.texts();
        let (found, at) = texts
            .iter()
            .find_map(|it| Some((it.place, it.text.find(text)?)))
            .unwrap_or_else(|| panic!("no {text} in {texts:?}"));
        let [x, y] = [found.x + 8 * at as i32 + 8, found.centre()[1]];
        let [left, top, ..] = amiga.screens()[0].windows[0].area.unwrap();
        [x - left, y - top + 22]
    };
    let mut at = [0, 0];
    let mut go = |amiga: &mut lorraine::Amiga, text: &str| {
        let goal = point(amiga, text);
        while at != goal {
            // Across first, so as not to leave a submenu's parent.
            let step = [0, 1].map(|axis| (goal[axis] - at[axis]).signum());
            let step = if text == "rd" && step[0] != 0 { [step[0], 0] } else { step };
            amiga.roll_mouse(step[0], step[1]).and_then(|()| amiga.run_frames(1)).unwrap();
            at = [at[0] + step[0], at[1] + step[1]];
        }
        amiga.run_frames(40).unwrap();
    };
    let button = |amiga: &mut lorraine::Amiga, button, is_down| {
        amiga.set_mouse_button(button, is_down).and_then(|()| amiga.run_frames(30)).unwrap();
    };
    amiga.run_frames(200).and_then(|()| amiga.roll_mouse(-900, -900)).unwrap();
    amiga.run_frames(20).unwrap();
    go(&mut amiga, "Hint");
    [true, false].into_iter().for_each(|is_down| button(&mut amiga, Left, is_down));
    amiga.run_frames(200).unwrap();
    button(&mut amiga, Right, true);
    // The pointer hides the first letters of what is below it.
    for text in ["Settings", "vel", "rd"] {
        go(&mut amiga, text);
    }
    button(&mut amiga, Right, false);
    amiga.finish().unwrap();

    let script = String::from_utf8(sandbox.read("a.amitest")).unwrap();
    let steps = Vec::from_iter(script.lines().skip(2).filter(|line| !line.starts_with("wait")));
    assert_eq!(steps, ["click text \"Hint\"", "menu \"Settings\" \"Level\" \"Hard\""]);
    sandbox.write(
        "a.amitest",
        script + "expect text \"Level: Hard\"\n" + &"click text \"Hint\"\n".repeat(2),
    );
    sandbox.run("test").succeeds();
}
