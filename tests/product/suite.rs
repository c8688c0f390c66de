//! Every script under `test-programs/`. With `LORRAINE_UPDATE=1` their references are written.

use crate::common::{Sandbox, program};

#[test]
fn every_script_of_the_test_programs_passes() {
    let sandbox = Sandbox::with_aros();
    let mut command = sandbox.command();
    command.arg("test").arg(program("")).arg("--report");
    command.arg(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("report"));
    command.args(std::env::var_os("LORRAINE_UPDATE").map(|_| "--update"));
    let outcome = crate::common::Outcome::from(command.output().unwrap());
    assert_eq!(outcome.status, Some(0), "{}{}", outcome.text(), outcome.stderr);
    assert!(!outcome.text().contains("\n0 passed"));
}
