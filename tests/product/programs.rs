//! Starting programs from the host drive: which, how, and why not.

use std::fs::{self, File};

use crate::common::{Outcome, Sandbox, program};
use crate::inputs::{boot_disk, icon, longs, returning, send};

#[test]
fn a_command_has_the_hosts_arguments_streams_and_exit_status() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Probe");
    assert_eq!(sandbox.launch("Probe", "echo hello exit 5").ends(5, &[]).text(), "hello\n");
    let small = sandbox.launch("Probe --model a500", "echo fits exit 256");
    assert_eq!(small.ends(255, &[]).text(), "fits\n");
    let words = ["Probe", "--headless", "--", "line", "K=V", "two words", "", "say\"*"];
    assert_eq!(sandbox.run_args(words).text(), "K=V \"two words\" \"\" \"say*\"**\"\n");

    let bytes: Vec<u8> = (0..=255).cycle().take(3000).collect();
    sandbox.write("input", &bytes);
    let mut command = sandbox.command();
    command
        .args(["Probe", "--headless", "--", "cat", "-"])
        .stdin(File::open(sandbox.path("input")).unwrap());
    assert_eq!(Outcome::from(command.output().unwrap()).succeeds().stdout, bytes);

    let late = sandbox.run("Probe --headless --seconds 30 -- buffered begun wait 1000");
    assert_eq!(late.ends(124, &["time ran out"]).text(), "begun\n");
    sandbox.run("Probe --headless --frames 2").ends(124, &["still booting"]);
}

#[test]
fn the_usual_assigns_exist_and_include_the_drawers_own() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Big Box/bin/Chess");
    for drawer in ["libs", "Fonts", "devs", "c", "S"] {
        sandbox.write(&format!("Big Box/bin/{drawer}/own"), "own ");
        sandbox.write(&format!("wb/{drawer}/own"), "hidden ");
    }
    sandbox.write("Big Box/Libs/outer", "outer ");
    sandbox.write("wb/libs/extra", "extra\n");
    let steps = "type LIBS:own type FONTS:own type DEVS:own type C:own type S:own type LIBS:outer \
        type LIBS:extra save RAM:a save T:b save ENV:c locate PROGDIR: locate libs locate chess: \
        locate BigBox_Disk1: locate Other:";
    let words =
        ["Big Box", "--headless", "--workbench", "wb", "--"].into_iter().chain(steps.split(' '));
    let outcome = sandbox.run_args(words).ends(10, &["asked for a volume Other:", "--mount"]);
    let places = "Work:bin\nWork:bin/libs\nWork:bin\nWork:bin\n";
    assert_eq!(outcome.text(), format!("own own own own own outer extra\n{places}error 218\n"));
}

#[test]
fn an_icon_gives_a_workbench_start_with_its_tool_types_and_stack() {
    let sandbox = Sandbox::new();
    let report = |options: &str| {
        sandbox.launch(&format!("{options} --write-through"), "").ends(0, &["from Workbench"]);
        let text = String::from_utf8(sandbox.read("game/Report")).unwrap();
        fs::remove_file(sandbox.path("game/Report")).unwrap();
        let (stack, rest) = text.strip_prefix("stack ").unwrap().split_once('\n').unwrap();
        (stack.parse::<u32>().unwrap() / 10_000, rest.to_owned())
    };
    sandbox.write_probe("game/Go");
    assert_eq!(report("game --start workbench").1, "Go in Work:\n");
    let original = icon(None, 50_100, &["LEVEL=1", "QUIET"]);
    sandbox.write("game/Go.info", &original);
    assert_eq!(report("game"), (5, "Go in Work:\n  LEVEL=1\n  QUIET\n".into()));
    let changed = report("game/Go.info --tooltype level=9 --tooltype NTSC");
    assert_eq!(changed.1, "Go in Work:\n  NTSC\n  level=9\n  QUIET\n");
    assert_eq!(sandbox.read("game/Go.info"), original);
    sandbox.launch("game", "exit 7").ends(7, &["from the shell"]);
    sandbox.launch("game --start workbench", "exit 7").ends(2, &["no arguments", "--tooltype"]);

    sandbox.write("game/saved/Match", "");
    sandbox.write("game/saved/Match.info", icon(Some("Authors:Disk/go"), 70_100, &["MOVE=3"]));
    let project = "Go in Work:\n  LEVEL=1\n  QUIET\nMatch in Work:saved\n  MOVE=3\n";
    assert_eq!(report("game --program saved/match"), (7, project.into()));
    sandbox
        .launch("game/saved/Match.info", "")
        .ends(2, &["default tool Authors:Disk/go is not there"]);
}

#[test]
fn the_main_program_is_found_and_otherwise_the_choice_is_offered() {
    let sandbox = Sandbox::new();
    let inert = longs(&[0x3F3, 0, 1, 0, 0, 1, 0x3E9, 1, 0x70FF_4E75, 0x3F2]);
    sandbox.write("box/a/stray", &inert);
    for helper in ["libs/x", "a/x.library", "fonts/y/8"] {
        sandbox.write(&format!("box/{helper}"), returning(9));
    }
    sandbox.launch("box", "").ends(2, &["nothing to run"]);
    for (name, code) in [("Install", 9), ("c/Wait", 9), ("Score4.68020", 20), ("Score4.68000", 10)]
    {
        sandbox.write(&format!("box/{name}"), returning(code));
    }
    sandbox.launch("box", "").ends(20, &["A1200", "Score4.68020"]);
    sandbox.launch("box --cpu 68000", "").ends(10, &["Score4.68000"]);
    sandbox.launch("box/Score4.68020 --cpu 68000", "").ends(20, &["needs a 68020"]);

    sandbox.write("box/a/Editor", returning(5));
    sandbox.launch("box", "").ends(2, &["several", "--program", "a/Editor", "Score4.68020"]);
    sandbox.launch("box --program editor", "").ends(5, &[]);
    sandbox.launch("box --program score4", "").ends(20, &[]);
    sandbox.launch("box --program Chess", "").ends(2, &["no program Chess", "a/Editor"]);
    fs::rename(sandbox.path("box"), sandbox.path("Score4_v1")).unwrap();
    let info: serde_json::Value =
        serde_json::from_slice(&sandbox.run("info --json Score4_v1").stdout).unwrap();
    assert_eq!(
        info["programs"],
        serde_json::json!(["Score4.68020", "a/Editor", "c/Wait", "Install"])
    );
    assert_eq!(
        (&info["start"]["program"], &info["start"]["from"]),
        (&"Score4.68020".into(), &"shell".into())
    );
}

#[test]
fn an_executable_with_every_oddity_that_a_kickstart_forgives_is_loaded() {
    let sandbox = Sandbox::new();
    // `move.l (second hunk + 4).l,d0`, `add.l (second hunk).l,d0`, `rts`: 0 beyond the data, and 7.
    let code = [0x3E9, 4, 0x2039_0000, 0x0004_D0B9, 0, 0x4E75_0000];
    let relocations = [0x3F7, 0x1_0001, 0x2_0000, 0x3FC, 0x1_0001, 0x8_0000];
    let parts: [&[u32]; 5] = [
        &[0x3F3, 0, 2, 0, 1, 4, 9],
        &[0x3E8, 1, 0x6F64_6400],
        &code,
        &relocations,
        &[0x3EA, 1, 7, 0x3F2, 0x3F2],
    ];
    let odd = [longs(&parts.concat()), b"\x1A\x1A\x1A".to_vec()].concat();
    sandbox.write("odd", &odd);
    sandbox.launch("odd", "").ends(7, &[]);
    sandbox.write_probe("Probe");
    assert_eq!(sandbox.launch("Probe", "load odd type odd").succeeds().stdout, odd);
    sandbox.write("cut", &odd[..60]);
    sandbox.launch("cut", "").ends(2, &["cut: ", "damaged", "cut short"]);
}

#[test]
fn what_kept_a_program_from_starting_is_told_with_the_remedy() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Probe");
    for (steps, status, phrases) in [
        ("library absent.library", 10, ["Probe could not open absent.library", "`libs`"]),
        ("device absent.device", 10, ["Probe could not open absent.device", "`devs`"]),
        ("type FONTS:absent.font", 10, ["Probe could not find absent.font", "`fonts`"]),
        ("type levels/1", 10, ["Probe could not find Work:levels/1", "whole drawer"]),
        ("chip 4096000", 10, ["4000 KiB of chip RAM", "--chip"]),
        ("crash -", 3, ["an illegal instruction", "At:"]),
    ] {
        sandbox.launch("Probe", steps).ends(status, &phrases);
    }
    assert!(!sandbox.launch("Probe", "echo well").succeeds().stderr.contains("warning"));
    sandbox.write("huge", longs(&[0x3F3, 0, 1, 0, 0, 0x4008_0000, 0x3E9, 1, 0x4E71_4E75, 0x3F2]));
    sandbox.launch("huge", "").ends(20, &["huge needs 2048 KiB", "--chip"]);
}

#[test]
fn a_workbenchs_monitor_drivers_are_started_before_the_program() {
    let sending = |letter| {
        let code: Vec<u8> =
            send(letter).iter().chain(&[0x4E75; 2]).flat_map(|w| w.to_be_bytes()).collect();
        let length = code.len() / 4;
        let head = longs(&[0x3F3, 0, 1, 0, 0, length as u32, 0x3E9, length as u32]);
        [head, code[..4 * length].to_vec(), longs(&[0x3F2])].concat()
    };
    let sandbox = Sandbox::new();
    sandbox.write("Game/Game", sending(b'G'));
    for (name, letter) in [("Multiscan", b'M'), ("VGAOnly", b'V'), ("Multiscan.info", b'!')] {
        sandbox.write(&format!("wb/Devs/Monitors/{name}"), sending(letter));
    }
    let options = "Game --workbench wb --serial - --console window";
    assert!(sandbox.launch(options, "").stdout.ends_with(b"VMG"));
}

#[test]
fn a_boot_disk_finds_graphics_two_links_from_exec_as_on_a_kickstart() {
    // MOVEA.L 4.W,A0; MOVEA.L (A0),A0 twice; MOVEA.L 10(A0),A0; CMPI.B #'g',(A0); BNE to itself.
    let look = [0x2078, 4, 0x2050, 0x2050, 0x2068, 10, 0x0C10, b'g'.into(), 0x66FE];
    let sandbox = Sandbox::with_aros();
    sandbox.write("intro.adf", boot_disk(&[&look[..], &send(b'@')].concat()));
    let found = |options| {
        let line = format!("intro.adf --headless --seconds 35 --serial - {options}");
        sandbox.run(&line).stdout.ends_with(b"@")
    };
    assert!(found("") && found("--rom aros") && !found("--rom aros --model a500"));
}

#[test]
fn no_task_is_lost_to_an_interrupt_during_a_switch() {
    let sandbox = Sandbox::with_aros();
    sandbox.write("Racer", std::fs::read(program("hostdrive/Racer")).unwrap());
    for rom in ["lorraine", "aros"] {
        sandbox.run(&format!("--headless --seconds 60 Racer --rom {rom}")).prints(0, &["woken in"]);
    }
}
