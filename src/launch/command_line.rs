//! The options of a run while they are still words, so that they can be moved to another folder,
//! merged with others and written down. What the options are is known to [`RunArgs`] alone.

use std::any::TypeId;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf, absolute};

use clap::parser::ValueSource;
use clap::{Args, Command, FromArgMatches};

use super::{Error, RunArgs};

/// The options that were given.
#[derive(Clone, Debug, Default)]
pub struct CommandLine(Vec<Setting>);

/// One option with its values; without a name, the files or the program's arguments.
#[derive(Clone, Debug)]
struct Setting {
    name: Option<String>,
    values: Vec<OsString>,
    is_path: bool,
    /// Whether it comes after `--`.
    is_last: bool,
    is_output: bool,
}

fn command() -> Command {
    let command = RunArgs::augment_args(Command::new("run"));
    command.no_binary_name(true).disable_help_flag(true).args_override_self(true)
}

/// Clap's message without its usage lines, which are for a terminal.
fn complaint(error: clap::Error) -> Error {
    let text = error.render().to_string();
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let cause = lines.next().unwrap_or_default().trim_start_matches("error: ");
    let tip = lines.find(|line| line.starts_with("tip: a similar") || line.starts_with('['));
    let help = "`lorraine run --help` lists the options.";
    match tip {
        Some(tip) => Error::new(format_args!("{cause}; {}", tip.trim_start_matches("tip: ")), help),
        None => Error::new(cause, help),
    }
}

impl CommandLine {
    /// Takes the words after `run`.
    pub fn parse(words: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, Error> {
        let mut command = command();
        let words = words.into_iter().map(Into::<OsString>::into);
        let matches = command.try_get_matches_from_mut(words).map_err(complaint)?;
        let given = command.get_arguments().filter(|option| {
            matches.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
        });
        let setting = |option: &clap::Arg| {
            let values = matches.get_raw(option.get_id().as_str());
            let values = values.filter(|_| option.get_action().takes_values());
            Setting {
                name: option.get_long().map(String::from),
                values: values.into_iter().flatten().map(OsString::from).collect(),
                is_path: option.get_value_parser().type_id() == TypeId::of::<PathBuf>(),
                is_last: option.is_last_set(),
                is_output: matches!(option.get_help_heading(), Some("Output" | "Debugging")),
            }
        };
        Ok(Self(given.map(setting).collect()))
    }

    /// Whether an option is there, by its name without the dashes.
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|setting| setting.name.as_deref() == Some(name))
    }

    /// The files that will be read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        let settings = self.0.iter().filter(|setting| setting.is_path && !setting.is_output);
        settings.flat_map(|setting| &setting.values).map(Path::new)
    }

    /// Replaces every path of the host.
    pub fn map_paths(mut self, change: impl Fn(&Path) -> PathBuf) -> Self {
        for setting in &mut self.0 {
            for value in &mut setting.values {
                let is_word = setting.name.as_deref() == Some("rom")
                    && super::roms::is_word(Path::new(value));
                if setting.is_path && *value != *"-" && !is_word {
                    *value = change(Path::new(value)).into();
                } else if setting.name.as_deref() == Some("mount")
                    && let Some((volume, folder)) = value.to_str().and_then(|it| it.split_once('='))
                {
                    *value = format!("{volume}={}", change(Path::new(folder)).display()).into();
                }
            }
        }
        self
    }

    /// These options but for some, by their names.
    pub fn without(mut self, names: &[&str]) -> Self {
        self.0.retain(|setting| !setting.name.as_deref().is_some_and(|name| names.contains(&name)));
        self
    }

    /// Whether nothing is given.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// These options with others, which win where both have one. A ROM's halves go together.
    pub fn overridden_by(mut self, others: &Self) -> Self {
        self.0.retain(|own| {
            let is_given =
                |other: &Setting| (&other.name, other.is_last) == (&own.name, own.is_last);
            let is_other_half = own.name.as_deref() == Some("ext-rom") && others.has("rom");
            !is_other_half && !others.0.iter().any(is_given)
        });
        self.0.extend(others.0.iter().cloned());
        self
    }

    fn words(&self) -> Vec<OsString> {
        let mut settings: Vec<_> = self.0.iter().collect();
        settings.sort_by_key(|setting| (setting.is_last, setting.name.is_some()));
        let mut words = Vec::new();
        for Setting { name, values, is_last, .. } in settings {
            let flag = name.as_ref().map(|name| OsString::from(format!("--{name}")));
            words.extend(is_last.then(|| "--".into()));
            words.extend(flag.clone().filter(|_| values.is_empty()));
            for value in values {
                let has_dash = value.as_encoded_bytes().starts_with(b"-");
                match &flag {
                    Some(flag) if has_dash => words.push([&**flag, value].join(OsStr::new("="))),
                    Some(flag) => words.extend([flag.clone(), value.clone()]),
                    None if has_dash && !is_last => words.push(Path::new(".").join(value).into()),
                    None => words.push(value.clone()),
                }
            }
        }
        words
    }

    /// The options as values.
    pub fn args(&self) -> Result<RunArgs, Error> {
        let matches = command().try_get_matches_from(self.words());
        let args = matches.and_then(|matches| RunArgs::from_arg_matches(&matches));
        let mut args = args.map_err(complaint)?;
        args.line = self.clone();
        Ok(args)
    }

    /// The `run` step that builds the same Amiga, for a script in `folder`.
    pub fn step(&self, folder: &Path) -> String {
        let mut line = self.clone().map_paths(|path| relative_to(path, folder));
        line.0.retain(|setting| {
            !setting.is_output
                && !matches!(
                    setting.name.as_deref(),
                    Some("headless" | "script" | "full-screen" | "no-settings")
                )
        });
        line.words().iter().fold("run".into(), |step, word| step + " " + &quoted(word))
    }
}

/// A path from a folder if it lies below that, and else from the root.
pub(super) fn relative_to(path: &Path, folder: &Path) -> PathBuf {
    let whole = |path: &Path| absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into());
    let path = whole(path);
    match path.strip_prefix(whole(folder)) {
        Ok(rest) if rest.as_os_str().is_empty() => ".".into(),
        Ok(rest) => rest.into(),
        Err(_) => path,
    }
}

/// A word as a script has to spell it.
pub(super) fn quoted(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=:+".contains(c)) {
        word.into()
    } else {
        format!("\"{}\"", word.replace('"', "\\\""))
    }
}
