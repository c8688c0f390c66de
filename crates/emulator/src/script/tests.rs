use std::path::Path;

use lorraine_hardware::{Button, Key, Port};

use super::reading::decode;
use super::*;
use crate::options::RomChoice;
use crate::testing::host_with;
use crate::{Action, Switches};

fn steps(text: &str) -> Vec<Step> {
    let script = Script::parse(&host_with(&[]), text, Path::new("suite/a.amitest")).unwrap();
    script.lines.into_iter().map(|line| line.step).collect()
}

fn fault(text: &str) -> String {
    Script::parse(&host_with(&[]), text, Path::new("a.amitest")).unwrap_err().to_string()
}

#[test]
fn editors_habits_do_not_change_a_script() {
    let plain = "wait text \"H vs C\"\nkey ramiga+q\nscreenshot \"é/a b.png\"\n";
    let expected = steps(plain);
    assert_eq!(expected[2], Step::Screenshot("suite/é/a b.png".into()));
    for text in [
        format!("\u{FEFF}{}", plain.replace('\n', "\r\n")),
        plain.replace('\n', " # \"a comment\r"),
        "\tWAIT\tText  “H vs C”\n\nKey RAmiga+Q\nScreenshot\u{A0}'é\\a b.png'".into(),
    ] {
        assert_eq!(steps(&text), expected, "{text:?}");
    }
    let wide: Vec<u8> =
        format!("\u{FEFF}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(decode(&wide, Path::new("")).unwrap(), plain);
}

#[test]
fn a_fault_names_its_line_and_the_nearest_word() {
    for (line, phrase) in [
        ("clik 1 2", "did you mean `click`?"),
        ("doubleclick 1 2", "did you mean `double-click`?"),
        ("wait txet \"a\"", "did you mean `text`?"),
        ("wait text \"a\" timout 2s", "did you mean `timeout`?"),
        ("wait 10 farmes", "did you mean `frames`?"),
        ("wait 5", "write 5s or 5 frames"),
        ("wait -1s", "is not a time"),
        ("expect screen a.png ingore 0 0 1 1", "did you mean `ignore`?"),
        ("expect screen a.png ignore 0 0 1", "height is missing"),
        ("key ramgia+q", "did you mean `ramiga`?"),
        ("joy 2 up+frie", "did you mean `fire`?"),
        ("joy 3 up", "from 1 to 2"),
        ("type \"a", "closing \" is missing"),
        ("type \"€\"", "Latin-1"),
        ("screenshot a b.png", "needs quotes"),
        ("insert df0 none.adf", "there is no file none.adf"),
        ("run a.adf --modle a500", "--model"),
        ("menu \"Project\"", "a title, an item"),
    ] {
        let fault = fault(&format!("# first\r\n\r\n{line}"));
        assert!(fault.starts_with("a.amitest:3: ") && fault.contains(phrase), "{fault}");
    }
    assert!(fault("wait 1s\nrun a.adf\nfoo").contains("first step\na.amitest:3: "));
}

#[test]
fn up_and_down_are_cursor_keys_unless_a_key_follows() {
    let (down, one) = (Key(0x4D), Key(0x01));
    assert_eq!(
        steps("key down\nkey down 1 frame\nkey down 1\nkey up down"),
        [
            Step::Keys(vec![vec![down]], None),
            Step::Keys(vec![vec![down]], Some(Span::Frames(1))),
            Step::Act(vec![Action::Key(one, true)]),
            Step::Act(vec![Action::Key(down, false)]),
        ]
    );
}

#[test]
fn every_recorded_action_reads_back_as_itself() {
    let keys = (0..0x80).map(|code| Action::Key(Key(code), code % 2 == 0));
    let sticks =
        (0..0x800).map(|bits| Action::Joystick(Port::Two, Switches::from_bits_retain(bits)));
    let others = [Action::Roll([-3, 120]), Action::Button(Button::Middle, true), Action::Eject(3)];
    for action in keys.chain(sticks).chain(others).chain([Action::Swap, Action::Reset]) {
        assert_eq!(steps(&action_step(&action, Path::to_owned)), [Step::Act(vec![action])]);
    }
}

#[test]
fn the_paths_of_a_run_step_start_from_the_script() {
    let text = "run \"My game.adf\" --rom ../kick.rom --serial - --video ntsc";
    let script = Script::parse(&host_with(&[]), text, Path::new("suite/a.amitest")).unwrap();
    let options = script.run.unwrap().options;
    assert_eq!(options.files, [Path::new("suite/My game.adf")]);
    assert_eq!(options.rom, Some(RomChoice::File("suite/../kick.rom".into())));
    assert_eq!(options.outputs.serial, Some("-".into()));
}
