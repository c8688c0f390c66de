//! The program behind `tools/cpu-vectors DIR`.

#[path = "../tests/cpu_vectors/runner.rs"]
mod runner;

use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [folder] = &arguments[..] else {
        eprintln!("usage: tools/cpu-vectors DIR");
        return ExitCode::from(2);
    };
    let tally = runner::run_folder(folder);
    for error in &tally.errors {
        eprintln!("error: {error}");
    }
    if tally.disputed > 0 {
        let count = tally.disputed;
        println!("{count} have an address error of MAME's, and were corrected to a real 68000's");
    }
    println!("{} passed, {} failed", tally.passed, tally.failed);
    match tally {
        _ if !tally.errors.is_empty() => ExitCode::from(2),
        _ if tally.failed > 0 => ExitCode::FAILURE,
        _ => ExitCode::SUCCESS,
    }
}
