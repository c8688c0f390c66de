//! Every script under `test-programs/`. With `LORRAINE_UPDATE=1` their references are written.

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
