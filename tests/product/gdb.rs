//! Debian's gdb-multiarch, attached to Lorraine.

use std::io::{BufRead, BufReader, Read};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStderr, Command, Stdio};

use crate::common::{Outcome, Sandbox, digest_in, program};

/// A Lorraine that waits for GDB.
struct Waiting {
    child: Child,
    stderr: BufReader<ChildStderr>,
    address: String,
}

impl Waiting {
    fn start(sandbox: &Sandbox, line: &str) -> Self {
        let mut command = sandbox.command();
        command.args(["--headless", "--gdb", "0"]).args(line.split_whitespace());
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        let mut lines = stderr.by_ref().lines().map(Result::unwrap);
        let address = lines.find_map(|line| {
            Some(line.split_once("target remote ")?.1.split_once('\'')?.0.to_owned())
        });
        Self { child, stderr, address: address.expect("Lorraine should say where it listens") }
    }

    /// Runs GDB's commands, and asserts that each one's answer has the phrase that goes with it.
    fn debug(self, commands: &[(&str, &str)]) -> Outcome {
        let mut gdb = Command::new("gdb-multiarch");
        gdb.args(["-nx", "-batch", "-ex", "set endian big", "-ex"]);
        gdb.arg(format!("target remote {}", self.address)).args(["-ex", "sharedlibrary"]);
        for (command, _) in commands {
            gdb.args(["-ex", "echo ====\\n", "-ex", command]);
        }
        let output = Outcome::from(gdb.output().expect("tools/test installs gdb-multiarch"));
        // GDB prints what a monitor command says, and its own refusals, to standard error.
        let (text, errors) = (output.text(), output.stderr);
        assert_eq!(text.matches("====").count(), commands.len(), "{text}{errors}");
        for (answer, (command, phrase)) in text.split("====").skip(1).zip(commands) {
            let is_there = answer.contains(phrase) || errors.contains(phrase);
            assert!(is_there, "no `{phrase}` after `{command}` in:\n{text}{errors}");
        }
        self.end()
    }

    fn end(mut self) -> Outcome {
        let mut stderr = String::new();
        self.stderr.read_to_string(&mut stderr).unwrap();
        Outcome { status: self.child.wait().unwrap().code(), stdout: Vec::new(), stderr }
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

/// A sandbox with a folder's programs, built with their ELF files.
fn with_build_of(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let mut build = Command::new(program("../tools/build-guest"));
    build.arg("--debug").arg(sandbox.path("out")).arg(format!("test-programs/{folder}"));
    Outcome::from(build.output().unwrap()).succeeds();
    sandbox
}

#[test]
fn gdb_breaks_watches_and_goes_back_in_our_game_without_changing_the_run() {
    let sandbox = with_build_of("fourfold");
    sandbox.write("move.amitest", "wait text \"Your move\"\nkey 3\nwait 8s\n");
    let game = "out/Fourfold/Fourfold.68000";
    let line = format!("{game} --cpu 68000 --script move.amitest --digest");
    let debugged = Waiting::start(&sandbox, &format!("{line} --symbols {game}.elf")).debug(&[
        ("monitor where", "hunk 0+$0"),
        ("break best_move", "rules.c"),
        ("continue", "best_move (side="),
        ("print moves", "= 1"),
        ("print heights", r#""\000\000\001"#),
        ("print settings.level", "= "),
        ("delete", ""),
        ("watch moves", "Hardware watchpoint"),
        ("continue", "Old value = 1\nNew value = 2"),
        ("continue", "Old value = 2\nNew value = 3"),
        ("reverse-stepi", "Old value = 3\nNew value = 2"),
        ("reverse-continue", "Old value = 2\nNew value = 1"),
        // This is from before the key was pressed.
        ("reverse-continue", "Old value = 1\nNew value = 0"),
        ("set var moves = 9", "Cannot access memory"),
        ("continue", "Old value = 0\nNew value = 1"),
        ("delete", ""),
        ("tbreak clear_board", ""),
        ("reverse-continue", "clear_board ()"),
        ("backtrace 5", "main"),
        ("reverse-continue", "No more reverse-execution history"),
        ("tbreak load_settings", ""),
        ("continue", "load_settings ("),
        ("next", ""),
        ("finish", "main"),
        ("continue", "Program terminated"),
    ]);
    let plain = sandbox.run(&format!("--headless {line}")).succeeds();
    assert_eq!(digest_in(&debugged.succeeds().stderr), digest_in(&plain.stderr));
}

#[test]
fn gdb_stops_before_the_instruction_that_crashes_and_hears_the_return_code() {
    let sandbox = with_build_of("hostdrive");
    let start =
        |steps| Waiting::start(&sandbox, &format!("out/Probe --symbols out/Probe.elf -- {steps}"));
    let crash = [("continue", "SIGBUS"), ("backtrace 2", "stumble (number="), ("kill", "")];
    start("stumble 1").debug(&crash);
    let mended =
        [("break stumble", ""), ("continue", ""), ("return 0", ""), ("continue", "code 05")];
    start("stumble 1 exit 5").debug(&mended).ends(5, &[]);
}

#[test]
fn watchpoints_catch_the_blitter_and_the_disk_and_the_monitor_shows_the_chips() {
    let sandbox = Sandbox::new();
    sandbox.write("slots.rom", std::fs::read(program("chips/slots.rom")).unwrap());
    let line = "--rom slots.rom --frames 5 --digest";
    let debugged = Waiting::start(&sandbox, line).debug(&[
        ("x/i $pc", "lea"),
        ("stepi 6", ""),
        ("watch *(short *)0x8002", ""),
        ("continue", "New value = -1"),
        ("continue", "New value = 0"),
        ("delete", ""),
        ("watch *(short *)0x4000", ""),
        ("continue", "New value = -1"),
        ("monitor beam", "line 260, colour clock"),
        ("monitor registers diw", "DIWSTRT  2c81    DIWSTOP  f4c1"),
        ("monitor copper", "1e41 fffe  WAIT line 30, colour clock 64"),
        ("x/16hx 0xdff000", "0xdff010"),
        ("detach", ""),
    ]);
    let plain = sandbox.run(&format!("--headless {line}"));
    assert_eq!(digest_in(&debugged.succeeds().stderr), digest_in(&plain.stderr));
}

#[test]
fn port_in_use_is_refused_and_a_broken_connection_loses_no_save() {
    let sandbox = Sandbox::new();
    sandbox.write_probe("Game/Probe");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    sandbox
        .launch(&format!("Game --gdb {port}"), "")
        .ends(2, &[&format!("port {port}"), "another"]);

    let waiting = Waiting::start(&sandbox, "Game --keep-saves -- save Scores");
    drop(TcpStream::connect(&waiting.address).unwrap());
    waiting.end().ends(0, &["the connection to GDB broke"]);
    assert_eq!(sandbox.read(sandbox.saves_of("Game").join("Scores")), b"saved\n");
}

#[test]
fn tasks_are_threads_and_reads_are_watched_in_an_elf_file_that_runs_directly() {
    let sandbox = with_build_of("fourfold");
    sandbox.write("move.amitest", "wait text \"Your move\"\nkey 3\nwait 8s\n");
    let line = "out/Fourfold/Fourfold.68000.elf --console window --script move.amitest";
    Waiting::start(&sandbox, line).debug(&[
        ("tbreak make_move", "main.c"),
        ("continue", "make_move (column=2"),
        ("info threads", "(Fourfold.68000.elf runs)"),
        ("info threads", "(input.device waits for"),
        ("thread 2", "0x00f8"),
        ("x/2s 0xe90000", "0xe90000"),
        ("rwatch settings.level", "Hardware read watchpoint"),
        ("continue", "Value = 1"),
        ("delete", ""),
        ("awatch moves", "access (read/write) watchpoint"),
        ("continue", "alue = "),
        ("kill", ""),
    ]);
}

/// VS Code's extension gives GDB the commands of `launch.json`, then its breakpoints, and continues.
#[test]
fn the_launch_configuration_in_the_docs_reaches_a_breakpoint() {
    let (sandbox, docs) = (with_build_of("hostdrive"), include_str!("../../docs/debugging.md"));
    let launch = docs.split("```json").nth(1).unwrap().split("```").next().unwrap();
    let launch: serde_json::Value = serde_json::from_str(launch).unwrap();
    let waiting = Waiting::start(&sandbox, "out/Probe.elf -- stumble 2");
    let setup = launch["configurations"][0]["customLaunchSetupCommands"].as_array().unwrap().iter();
    let setup =
        setup.map(|it| it["text"].as_str().unwrap().replace("127.0.0.1:2345", &waiting.address));
    let mut commands =
        String::from_iter(setup.map(|it| format!("-interpreter-exec console \"{it}\"\n")));
    commands +=
        "-break-insert -f probe.c:76\n-exec-continue\n-thread-info\n-stack-list-frames 0 1\n";
    sandbox.write("commands", commands);
    let mut gdb = Command::new("gdb-multiarch");
    gdb.args(["-nx", "--interpreter=mi"])
        .stdin(std::fs::File::open(sandbox.path("commands")).unwrap());
    Outcome::from(gdb.output().unwrap())
        .prints(0, &["breakpoint-hit", "func=\"stumble\"", "line=\"76\""]);
}
