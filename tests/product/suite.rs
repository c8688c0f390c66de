//! Every script under `test-programs/`. With `LORRAINE_UPDATE=1` their references are written.

use std::fs;
use std::path::Path;

use crate::common::{Outcome, Sandbox, program};

#[test]
fn every_script_of_the_test_programs_passes() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command();
    command.arg("test").arg(program("")).arg("--report");
    command.arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("report"));
    command.args(std::env::var_os("LORRAINE_UPDATE").map(|_| "--update"));
    Outcome::from(command.output().unwrap()).prints(0, &[" passed, 0 failed"]);
}

/// The references are in each program's own look, so those steps are left out.
#[test]
fn the_needs_of_board_games_are_met_in_both_looks() {
    for look in ["1.3", "3.1"] {
        let sandbox = Sandbox::new();
        for folder in ["fourfold", "kit", "needs"].map(program) {
            for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.extension().is_some_and(|it| it == "amitest") {
                    let script = in_look(&fs::read_to_string(&path).unwrap(), &folder, look);
                    sandbox.write(path.file_name().unwrap().to_str().unwrap(), script);
                }
            }
        }
        sandbox.run("test").prints(0, &["14 passed, 0 failed"]);
    }
}

fn in_look(script: &str, folder: &Path, look: &str) -> String {
    let steps = script.lines().filter(|step| !step.starts_with("expect screen"));
    let rewrite = |step: &str| match step.strip_prefix("run ") {
        Some(rest) => {
            let (file, options) = rest.split_once(' ').unwrap_or((rest, ""));
            format!("run '{}' --look {look} {options}\n", folder.join(file).display())
        }
        None => format!("{step}\n"),
    };
    steps.map(rewrite).collect()
}
