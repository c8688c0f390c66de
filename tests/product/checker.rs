//! `--check`, hangs, ELF files and coverage. The programs are compiled here, as an author would.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::common::{Sandbox, digest_in, program};

const LINKED: &str = "-nostdlib -static -Wl,--emit-relocs";

/// Compiles a file of `test-programs/faults`, with others of the SDK, into `a.elf`.
fn compile(sandbox: &Sandbox, source: &str, options: &str) {
    let sdk = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/guest/sdk");
    let mut gcc = Command::new("m68k-linux-gnu-gcc");
    gcc.args("-g -Wall -Werror -m68000 -ffreestanding --param=min-pagesize=0 -I.".split(' '));
    gcc.args(["-fno-store-merging", "-Wa,--register-prefix-optional", "-Wl,-z,noexecstack"]);
    gcc.args(options.split(' ')).arg(program("faults").join(source));
    let output = gcc.arg("-o").arg(sandbox.path("a.elf")).current_dir(sdk).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn with_faults(optimisation: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let parts = "-e 0 -T hunks.ld start.c text.c system.c arithmetic.s";
    compile(&sandbox, "faults.c", &format!("{optimisation} {LINKED} {parts}"));
    sandbox
}

/// The number of the line that has a comment of this word.
fn line_of(source: &str, mark: &str) -> usize {
    let text = fs::read_to_string(program("faults").join(source)).unwrap();
    1 + text.lines().position(|line| line.ends_with(&format!("/* {mark} */"))).unwrap()
}

const FAULTS: [(&str, &str); 15] = [
    ("null", "null access: a write to $000000"),
    ("low", "null access: a write to $000100"),
    ("wild", "wild access: a write to $f00000"),
    ("overrun", "0 bytes after a block of 64"),
    ("index", "8 bytes after a block of 64"),
    ("copy", "CopyMem writes 4 bytes past the end of a block of 64"),
    ("blitter", "the blitter writes 8 bytes past the end of a block of 64"),
    ("stack", "stack overflow"),
    ("freed", "use after free: a read of"),
    ("twice", "is freed twice"),
    ("memory", "100000 bytes of memory from AllocMem are never freed"),
    ("file", "Open(\"RAM:file\", 1006) has no Close"),
    ("lock", "a lock is left open"),
    ("library", "OpenLibrary(\"layers.library\", 0) has no CloseLibrary"),
    ("window", "a window is left open"),
];

#[test]
fn each_planted_fault_is_reported_at_its_line_and_nothing_else_is() {
    for (optimisation, model) in
        [("-O0", "a1200 --fast 8M"), ("-O1", "a500"), ("-O2", "a1200 --cpu 68040")]
    {
        let (sandbox, options) =
            (with_faults(optimisation), format!("a.elf --check --model {model}"));
        sandbox.launch(&options, "none").succeeds();
        for (fault, phrase) in FAULTS {
            let report = sandbox.launch(&options, fault).ends(1, &[phrase, "has 1 finding"]).stderr;
            let place = format!("faults.c:{},", line_of("faults.c", fault));
            let first = report.lines().find(|line| line.contains("At:")).unwrap();
            assert!(
                first.contains(&place),
                "{fault} {optimisation}: {place} is not first in {report}"
            );
        }
    }
}

#[test]
fn checking_changes_nothing_and_a_finding_fails_a_test() {
    let sandbox = with_faults("-O2");
    let digest = |more: &str| {
        digest_in(&sandbox.launch(&format!("a.elf --digest {more}"), "blitter").stderr)
    };
    assert_eq!(digest(""), digest("--check"));
    assert_eq!(digest(""), digest("--check --profile profile --coverage lines"));
    sandbox.launch("a.elf --check --trace opens", "index").ends(1, &["has 1 finding"]);
    sandbox.write("a.amitest", "run a.elf --check -- file\nwait exit 0");
    sandbox.run("test").prints(1, &["a file is left open", "failure.state"]);
    sandbox.run("--headless --check --frames 1 --rom lorraine").ends(2, &["need a program"]);
}

#[test]
fn fourfold_and_the_kit_are_clean() {
    let sandbox = Sandbox::new();
    let mut arguments = vec!["test".into(), program("fourfold"), program("kit")];
    arguments.extend(["--".into(), "--check".into()]);
    sandbox.run_args(arguments).prints(0, &[" passed, 0 failed"]);
    let commands = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/guest/kit/System/C");
    sandbox.write("a", "text\n");
    for line in
        ["MakeDir d", "Copy a d/b", "List d", "Rename d/b c", "Type c", "Protect c r", "Delete d"]
    {
        let (name, arguments) = line.split_once(' ').unwrap();
        let command = ["exec".into(), "--check".into(), commands.join(name)].into_iter();
        sandbox.run_args(command.chain(arguments.split(' ').map(Into::into))).succeeds();
    }
}

#[test]
fn a_time_out_says_where_each_task_is() {
    let sandbox = with_faults("-O1");
    for model in ["a500", "a1200 --fpu"] {
        for (name, doing) in [("waits", "a.elf waits for Ctrl-C"), ("spins", "a.elf runs")] {
            let place = format!("faults.c:{},", line_of("faults.c", name));
            let line = format!("a.elf --headless --model {model} --seconds 4 -- {name}");
            sandbox.run(&line).ends(124, &[doing, &place, "input.device waits for"]);
        }
    }
    sandbox.write("a.amitest", "run a.elf -- waits\nwait exit timeout 3s");
    sandbox.run("test").prints(1, &["the tasks are:", "| a.elf waits for Ctrl-C", "From:   hang+"]);
}

#[test]
fn an_elf_file_runs_linked_or_not_and_as_an_executable() {
    let sandbox = Sandbox::new();
    for options in [format!("-O2 {LINKED}"), format!("-O0 -mpcrel {LINKED}"), "-O1 -c".into()] {
        compile(&sandbox, "hello.c", &options);
        sandbox.launch("a.elf", "").prints(15, &["Hello from ELF\n"]);
        sandbox.run("elf2hunk a.elf Hello").succeeds();
        assert!(sandbox.read("Hello").starts_with(b"\0\0\x03\xF3"));
        let traced = sandbox.launch("Hello --symbols a.elf --trace calls", "").prints(15, &["ELF"]);
        traced.ends(
            15,
            &["call      OpenLibrary(\"dos.library\", 0) from _start+", "result    Write = 5"],
        );
    }
    sandbox.run("elf2hunk a.elf a.elf").ends(2, &["would be overwritten"]);
    let whole = sandbox.read("a.elf");
    sandbox.write("a.elf", &whole[..whole.len() / 2]);
    sandbox.launch("a.elf", "").ends(2, &["damaged"]);
    for (options, cause) in
        [("-nostdlib -static", "no relocations"), ("-c -fpic", "position-independent")]
    {
        compile(&sandbox, "hello.c", options);
        sandbox.launch("a.elf", "").ends(2, &[cause, "--emit-relocs"]);
    }
}

#[test]
fn a_damaged_elf_file_never_panics() {
    let (sandbox, mut random) = (Sandbox::new(), fastrand::Rng::with_seed(1));
    for options in [LINKED, "-c"] {
        compile(&sandbox, "hello.c", options);
        let parse = |_| {
            let mut bytes = sandbox.read("a.elf");
            for _ in 0..4 {
                let near_the_end = bytes.len() - 1 - random.usize(..2500);
                let at = [random.usize(20..bytes.len()), near_the_end][random.usize(..2)];
                bytes[at] = [0, 0xFF, random.u8(..)][random.usize(..3)];
            }
            lorraine_media::hunk::Executable::parse(&bytes).is_ok()
        };
        assert!((1000..19_900).contains(&(0..20_000).map(parse).filter(|is_ok| *is_ok).count()));
    }
}

#[test]
fn coverage_counts_lines_and_a_profile_is_summed_up() {
    let sandbox = Sandbox::new();
    compile(&sandbox, "hello.c", &format!("-O0 {LINKED}"));
    sandbox
        .launch("a.elf --coverage lcov --profile folded", "")
        .ends(15, &["where the time went:", "%  "]);
    let lcov = String::from_utf8(sandbox.read("lcov")).unwrap();
    let count = |mark, count| format!("DA:{},{count}\n", line_of("hello.c", mark));
    let source = format!("SF:{}\n", program("faults/hello.c").display());
    for line in [source, count("each letter", 15), count("never", 0), "FNDA:3,say\n".into()] {
        assert!(lcov.contains(&line), "{line} is not in {lcov}");
    }
    assert!(String::from_utf8(sandbox.read("folded")).unwrap().contains("a.elf;"));
    sandbox.write_probe("Probe");
    sandbox.launch("Probe --coverage lcov", "").ends(2, &["-g"]);
}
