//! From the process's arguments to a command.

use std::io;
use std::process::ExitCode;

use clap::Parser;
use lorraine_emulator::Error;
use lorraine_emulator::info::{Info, save_folders};

use super::commands::{self, Cli, Command, ExtrasCommand, RomCommand};
use super::status::Status;
use super::terminal::{self, answer, report};
use super::{elf2hunk, exec, extras, rom, run, script, test};
use crate::server;
use crate::settings::Settings;

/// Runs the `lorraine` command with the process's arguments.
pub fn main() -> ExitCode {
    let is_exec = std::env::args_os().nth(1).is_some_and(|word| word == "exec");
    let code = |status: Status| if is_exec { status.code_for_exec() } else { status.code() };
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            return code(if error.use_stderr() { Status::BadInput } else { Status::Done }).into();
        }
    };
    // The notes of tests that run side by side would only confuse, and a build wants none.
    let is_quiet = matches!(cli.command, Some(Command::Test(_) | Command::Exec(_)));
    terminal::start_logging(if is_quiet { "warn" } else { "info" });
    terminal::hide_panics_of_decoders();
    let result = perform(cli.command.unwrap_or_else(|| Command::Run(Box::new(cli.run))));
    let status = result.unwrap_or_else(|error| {
        report(format_args!("lorraine: {error}"));
        Status::BadInput
    });
    code(status).into()
}

fn perform(command: Command) -> Result<Status, Error> {
    let host = &terminal::host();
    match command {
        Command::Test(args) => test::test(host, &args),
        Command::Exec(args) => exec::exec(host, &args),
        Command::Serve => server::serve(io::stdin().lock(), io::stdout()).map(|()| Status::Done),
        Command::Elf2hunk { elf, executable } => elf2hunk::convert(host, &elf, &executable),
        Command::Run(args) => {
            let given = args.0;
            let has_settings = !(given.no_settings || given.headless && given.script.is_some());
            let settings = if has_settings { Settings::read() } else { Ok(Settings::default()) };
            match given.script.clone() {
                Some(path) => script::run(host, &path, given, settings?),
                None => run::run(host, given, settings),
            }
        }
        Command::Info { file, program, json } => {
            let info = Info::of(host, &file, program.as_deref())?;
            if json { answer(format_args!("{:#}", serde_json::json!(info))) } else { answer(info) }
        }
        Command::Saves { file, program } => {
            let folders = save_folders(host, &file, program.as_deref())?;
            folders.iter().try_fold(Status::Done, |_, folder| answer(folder.display()))
        }
        Command::Rom(RomCommand::Install { from }) => rom::install(host, from),
        Command::Rom(RomCommand::Export { file }) => rom::export(&file),
        Command::Rom(RomCommand::List) => rom::list(host),
        Command::Extras(ExtrasCommand::Add { file }) => extras::add(host, &file),
        Command::Extras(ExtrasCommand::List) => extras::list(host),
        Command::Extras(ExtrasCommand::Remove { name }) => extras::remove(host, &name),
        Command::Settings => {
            // The path comes first, since wrong settings are when it is looked for.
            answer(Settings::path()?.display())?;
            Settings::read()?.introduce().map(|()| Status::Done)
        }
        Command::Completions { shell } => answer(commands::completions(shell)),
        Command::Man => answer(commands::man_page()),
    }
}
