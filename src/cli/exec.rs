//! `lorraine exec`.

use std::ffi::OsString;

use clap::Args;
use lorraine_emulator::options::{Arity, OPTION_GROUPS};
use lorraine_emulator::{Error, Host, Options, Start};

use super::run;
use super::status::Status;

pub const STATUSES: &str = "\
Exit status:
  0 to 119  the program's return code
  120       it returned a larger or a negative one
  122       --check found something
  123       the Amiga crashed
  124       --seconds or --frames ran out
  125       Lorraine could not run it
  130       Ctrl-C";

#[derive(Args)]
pub struct ExecArgs {
    /// Options of `run`, then the program, and then its own arguments
    #[arg(value_name = "[OPTIONS] PROGRAM [ARGS]", required = true)]
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

/// Where the program is among the words: after the options and their values.
fn place_of_program(words: &[OsString]) -> usize {
    let mut place = 0;
    while let Some(name) = words.get(place).and_then(|word| word.to_str()?.strip_prefix("--")) {
        let spec = OPTION_GROUPS.iter().flat_map(|(_, specs)| *specs).find(|it| it.name == name);
        let value = spec.filter(|spec| spec.arity() != Arity::Flag).zip(words.get(place + 1));
        place += 1 + usize::from(value.is_some_and(|(spec, word)| spec.takes(word)));
    }
    place
}

pub fn exec(host: &Host, ExecArgs { words }: &ExecArgs) -> Result<Status, Error> {
    let (own, rest) = words.split_at(place_of_program(words));
    let Some((program, arguments)) = rest.split_first() else {
        return Err(Error::usage("there is no program after the options", "Name an executable."));
    };
    let mut options = Options::parse(own)?;
    if options.keep_saves || options.write_through || options.no_saves || options.script.is_some() {
        let cause = "`exec` writes to the folders themselves, and has neither saves nor a script";
        return Err(Error::usage(cause, "Leave that option out, or use `run`."));
    }
    arguments.iter().try_for_each(|argument| options.add_argument(argument))?;
    options.program.start = Some(Start::Shell);
    let folder = std::env::current_dir().map_err(|error| Error::reading(".".as_ref(), &error))?;
    let (files, command_folder) = (vec![program.into()], Some(folder));
    run::headless(
        host,
        &Options { files, command_folder, headless: true, no_saves: true, ..options },
    )
}
