//! The emulator's table of options, as clap's arguments.

use std::ffi::OsString;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};
use lorraine_emulator::options::{Arity, OPTION_GROUPS, OptionSpec};
use lorraine_emulator::{Error, Options};

const FILES: &str = "files";
const ARGUMENTS: &str = "arguments";
const FILES_HELP: &str = "A program, its icon, its drawer, its archive (LHA, LZX, ZIP or 7z), a \
    hard-disk file or a CD image; disks (ADF, ADZ, DMS, IPF, SCP, HFE or an M3U list); a ROM. Disks \
    fill the drives, then the swap list";

/// The options of `lorraine run`.
pub struct RunArgs(pub Options);

impl Args for RunArgs {
    fn augment_args(command: Command) -> Command {
        let list = |id, name| {
            Arg::new(id)
                .value_name(name)
                .action(ArgAction::Append)
                .value_parser(value_parser!(OsString))
        };
        let named = OPTION_GROUPS.iter().flat_map(|(heading, specs)| {
            specs.iter().map(|spec| argument(spec).help_heading(*heading))
        });
        command
            .args_override_self(true)
            .arg(list(FILES, "FILE").value_hint(ValueHint::AnyPath).help(FILES_HELP))
            .arg(list(ARGUMENTS, "ARGUMENT").last(true).help("Arguments for the Amiga program"))
            .args(named)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

fn argument(spec: &OptionSpec) -> Arg {
    let flag = Arg::new(spec.name).long(spec.name).help(spec.help);
    let action = match spec.arity() {
        Arity::Flag => return flag.action(ArgAction::SetTrue),
        Arity::One => ArgAction::Set,
        Arity::Many => ArgAction::Append,
    };
    let option = flag.action(action).value_name(spec.value_name).allow_negative_numbers(true);
    if let Some(implied) = spec.implied_value() {
        let option = option.value_name(spec.value_name.trim_matches(['[', ']'])).num_args(0..=1);
        return option.default_missing_value(implied).value_parser(value_parser!(OsString));
    }
    if spec.choices().is_empty() {
        let hint = if spec.takes_a_path() { ValueHint::AnyPath } else { ValueHint::Other };
        return option.value_parser(value_parser!(OsString)).value_hint(hint);
    }
    let choices = spec.choices().iter().map(|&(word, help)| match help {
        "" => PossibleValue::new(word),
        _ => PossibleValue::new(word).help(help),
    });
    let comma = (spec.arity() == Arity::Many).then_some(',');
    option.value_parser(PossibleValuesParser::new(choices)).ignore_case(true).value_delimiter(comma)
}

impl FromArgMatches for RunArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let refusal = |error| clap::Error::raw(clap::error::ErrorKind::ValueValidation, error);
        options(matches).map(Self).map_err(refusal)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|args| *self = args)
    }
}

fn options(matches: &ArgMatches) -> Result<Options, Error> {
    let values = |id| matches.get_raw(id).into_iter().flatten();
    let mut options =
        Options { files: values(FILES).map(Into::into).collect(), ..Options::default() };
    values(ARGUMENTS).try_for_each(|argument| options.add_argument(argument))?;
    for spec in OPTION_GROUPS.iter().flat_map(|(_, specs)| *specs) {
        match spec.arity() {
            Arity::Flag if matches.get_flag(spec.name) => options.set(spec.name, None)?,
            Arity::Flag => {}
            // clap gives the next word to an option that can do without, though it may be a file.
            _ if let Some(file) = values(spec.name).find(|word| !spec.takes(word)) => {
                let indices = matches.indices_of(FILES).into_iter().flatten();
                let before = indices.filter(|index| Some(*index) < matches.index_of(spec.name));
                options.files.insert(before.count(), file.into());
                options.set(spec.name, None)?;
            }
            _ => values(spec.name).try_for_each(|value| options.set(spec.name, Some(value)))?,
        }
    }
    options.check().map(|()| options)
}
