//! The command line: parse the arguments, call the rest of the library, print.

mod commands;
mod console;
mod extras;
mod info;
mod rom;
mod run;
mod script;
mod test;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use crate::launch::settings::Settings;
use crate::launch::{Error, home};
use commands::{Cli, Command, ExtrasCommand, RomCommand};

/// How the program ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done,
    Failed,
    BadInput,
    Crashed,
    TimedOut,
    Interrupted,
    /// With an Amiga program's return code.
    Returned(i32),
}

impl Status {
    fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Failed => 1,
            Self::BadInput => 2,
            Self::Crashed => 3,
            Self::TimedOut => 124,
            Self::Interrupted => 130,
            // Its low byte alone might pass for success.
            Self::Returned(code) => code.try_into().unwrap_or(u8::MAX),
        }
    }
}

/// Runs the `lorraine` command with the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    // The notes of tests that run side by side would only confuse.
    start_logging(if matches!(cli.command, Some(Command::Test(_))) { "warn" } else { "info" });
    let result = match cli.command.unwrap_or_else(|| Command::Run(Box::new(cli.run))) {
        Command::Test(args) => test::test(&args),
        Command::Run(args) => run::run(&args),
        Command::Info { file, program, json } => info::info(&file, program, json),
        Command::Saves { file, program } => info::saves(&file, program.as_deref()),
        Command::Rom(RomCommand::Install { from }) => rom::install(from),
        Command::Rom(RomCommand::Export { file }) => rom::export(&file),
        Command::Rom(RomCommand::List) => rom::list(),
        Command::Extras(ExtrasCommand::Add { file }) => extras::add(&file),
        Command::Extras(ExtrasCommand::List) => extras::list(),
        Command::Extras(ExtrasCommand::Remove { name }) => extras::remove(&name),
        Command::Settings => settings_file(),
        Command::Completions { shell } => answer(commands::completions(shell)),
        Command::Man => answer(commands::man_page()),
    };
    let status = result.unwrap_or_else(|error| {
        report(format_args!("lorraine: {error}"));
        Status::BadInput
    });
    ExitCode::from(status.code())
}

/// Prints where the settings are, even if they are wrong, since that is when they are looked for.
fn settings_file() -> Result<Status, Error> {
    answer(home::settings()?.display())?;
    Settings::read()?.introduce().map(|()| Status::Done)
}

/// Notes and warnings go through the log, so that `RUST_LOG` can silence them or add detail.
fn start_logging(level: &str) {
    let filter = env_logger::Env::default().default_filter_or(format!("lorraine={level}"));
    env_logger::Builder::from_env(filter)
        .format(|out, record| match record.level() {
            log::Level::Info => writeln!(out, "lorraine: {}", record.args()),
            log::Level::Warn => {
                #[cfg(feature = "window")]
                crate::frontend::overhear(record.args().to_string());
                writeln!(out, "lorraine: warning: {}", record.args())
            }
            log::Level::Error => writeln!(out, "lorraine: {}", record.args()),
            level => writeln!(out, "[{level} {}] {}", record.target(), record.args()),
        })
        .init();
}

/// Prints a command's answer. Unlike `println!`, it does not panic when the reader has gone.
fn answer(text: impl Display) -> Result<Status, Error> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::writing(Path::new("standard output"), &error))
        }
        _ => Ok(Status::Done),
    }
}

/// Prints to standard error. If that fails there is nowhere left to say so.
fn report(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}
