//! The `lorraine` command.

use std::process::ExitCode;

/// As much as other systems give a main thread. Reading a state takes more than Windows does.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    if cfg!(windows) {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(lorraine::main);
        return thread.ok().and_then(|thread| thread.join().ok()).unwrap_or(ExitCode::FAILURE);
    }
    lorraine::main()
}
