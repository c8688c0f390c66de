//! Options by their names: reading them, laying one set over another, and writing them in a script.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::model::{DebugOptions, Options, OutputOptions};
use super::syntax::{Arity, Field};
use super::table::{OPTION_GROUPS, OptionSpec};
use crate::error::Error;

const HELP: &str = "`lorraine run --help` lists the options.";

fn specs() -> impl Iterator<Item = &'static OptionSpec> {
    OPTION_GROUPS.iter().flat_map(|(_, specs)| *specs)
}

fn spec(name: &str) -> Result<&'static OptionSpec, Error> {
    specs().find(|spec| spec.name == name).ok_or_else(|| {
        let likeness = |spec: &&OptionSpec| (1e6 * strsim::jaro_winkler(spec.name, name)) as u32;
        let nearest = specs().max_by_key(likeness).map_or("", |spec| spec.name);
        Error::usage(format_args!("there is no option --{name}; the nearest is --{nearest}"), HELP)
    })
}

impl Options {
    /// Reads the words after `run`.
    pub fn parse(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self, Error> {
        let mut words = words.into_iter().map(|word| word.as_ref().to_owned()).peekable();
        let is_option = |word: &OsString| word.len() > 1 && word.as_encoded_bytes()[0] == b'-';
        let mut options = Self::default();
        while let Some(word) = words.next_if(|word| word != "--") {
            if !is_option(&word) {
                options.files.push(word.into());
                continue;
            }
            let unknown = || Error::usage(format!("there is no option {}", word.display()), HELP);
            let option = word.to_str().and_then(|it| it.strip_prefix("--")).ok_or_else(unknown)?;
            match option.split_once('=') {
                Some((name, value)) => options.set(name, Some(value.as_ref()))?,
                None if spec(option)?.arity() == Arity::Flag => options.set(option, None)?,
                None => {
                    let spec = spec(option)?;
                    options.set(
                        option,
                        words.next_if(|it| !is_option(it) && spec.takes(it)).as_deref(),
                    )?
                }
            }
        }
        words.skip(1).try_for_each(|argument| options.add_argument(&argument))?;
        options.check().map(|()| options)
    }

    /// Gives an option a value, or with none sets a flag. The name has no dashes before it.
    pub fn set(&mut self, name: &str, value: Option<&OsStr>) -> Result<(), Error> {
        let (field, implied) = ((spec(name)?.field)(self), spec(name)?.implied_value());
        match (field.arity() == Arity::Flag, value.or(implied.map(OsStr::new))) {
            (true, Some(_)) => Err(Error::usage(format!("--{name} takes no value"), HELP)),
            (false, None) => Err(Error::usage(format!("--{name} needs a value"), HELP)),
            (_, value) => add(field, &format!("--{name}"), value.unwrap_or_default()),
        }
    }

    /// The words that give an option the values that it has.
    pub fn get(&self, name: &str) -> Vec<OsString> {
        spec(name).map(|spec| (spec.field)(&mut self.clone()).words()).unwrap_or_default()
    }

    /// Adds an argument for the Amiga's program.
    pub fn add_argument(&mut self, argument: &OsStr) -> Result<(), Error> {
        add(&mut self.program.arguments, "an argument", argument)
    }

    /// These options with others, which win where both have one. A ROM's halves go together.
    pub fn overridden_by(mut self, mut others: Self) -> Self {
        if others.rom.is_some() {
            self.extended_rom = None;
        }
        for spec in specs() {
            if !(spec.field)(&mut others).words().is_empty() {
                (spec.copy)(&mut self, &others);
            }
        }
        if !others.files.is_empty() {
            self.files = others.files;
        }
        if !others.program.arguments.is_empty() {
            self.program.arguments = others.program.arguments;
        }
        self
    }

    /// Replaces every path of the host.
    pub fn map_paths(mut self, mut change: impl FnMut(&Path) -> PathBuf) -> Self {
        let mut map = |field: &mut dyn Field| {
            field.paths().into_iter().for_each(|path| *path = change(path));
        };
        map(&mut self.files);
        specs().for_each(|spec| map((spec.field)(&mut self)));
        self
    }

    /// These options without what is only given out or looked at.
    fn without_outputs(&self) -> Self {
        Self { outputs: OutputOptions::default(), debug: DebugOptions::default(), ..self.clone() }
    }

    /// The files and folders that will be read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = Vec::from_iter(self.debug.symbols.clone());
        self.without_outputs().map_paths(|path| inputs.push_mut(path.into()).clone());
        inputs
    }

    /// The words of a `run` step that builds the same Amiga.
    pub(crate) fn step_words(&self) -> Vec<OsString> {
        let (headless, full_screen, no_settings, script) = Default::default();
        let mut options =
            Self { headless, full_screen, no_settings, script, ..self.without_outputs() };
        let has_dash = |word: &OsStr| word.as_encoded_bytes().starts_with(b"-");
        let file =
            |path: &PathBuf| Path::new(if has_dash(path.as_ref()) { "." } else { "" }).join(path);
        let mut words = Vec::from_iter(options.files.iter().map(|path| file(path).into()));
        for spec in specs() {
            let flag = OsString::from(format!("--{}", spec.name));
            for value in (spec.field)(&mut options).words() {
                match spec.arity() {
                    Arity::Flag => words.push(flag.clone()),
                    _ if has_dash(&value) => words.push([&*flag, &value].join(OsStr::new("="))),
                    _ => words.extend([flag.clone(), value]),
                }
            }
        }
        let arguments = options.program.arguments.words();
        words.extend((!arguments.is_empty()).then(|| "--".into()).into_iter().chain(arguments));
        words
    }
}

fn add(field: &mut dyn Field, what: &str, word: &OsStr) -> Result<(), Error> {
    let refusal = |remedy| Error::usage(format!("{what} cannot be `{}`", word.display()), remedy);
    field.add(word).map_err(refusal)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::RomChoice;

    fn options(line: &str) -> Options {
        Options::parse(line.split(' ')).unwrap()
    }

    #[test]
    fn a_recorded_step_gives_the_same_options_without_the_outputs() {
        let line = "a.adf --model A600 --cpu-mhz 14.5 --slow 1.5M --fast=0 --rom ./aros --df2 b.adf \
                    --protect df0 --protect df2 --tooltype=-x --mount Data:=d --no-saves -- -v --";
        let all = options(&format!("--headless --audio - --trace blits,opens {line}"));
        assert_eq!(Options::parse(all.step_words()), Ok(options(line)));
    }

    #[test]
    fn the_upper_options_win_and_a_rom_takes_its_other_half_along() {
        let lower = options("a.adf --rom one --ext-rom two --tooltype A --fast 2M -- x");
        let merged = lower.overridden_by(options("--rom aros --tooltype B"));
        assert_eq!(merged, options("a.adf --rom aros --tooltype B --fast 2M -- x"));
    }

    #[test]
    fn only_paths_are_moved_and_only_those_that_are_read_are_inputs() {
        let given = options("a --rom lorraine --mount D=b --program c --audio - --serial d");
        let moved = given.map_paths(|path| Path::new("x").join(path));
        assert_eq!(moved.inputs(), [Path::new("x/a"), Path::new("x/b")]);
        assert_eq!((moved.rom, moved.outputs.audio), (Some(RomChoice::BuiltIn), Some("-".into())));
    }

    #[test]
    fn a_refusal_says_what_would_do() {
        for (line, phrase) in [
            ("--modle a500", "the nearest is --model"),
            ("--model c64", "a500, a500plus, a600, a1200"),
            ("--model --headless", "needs a value"),
            ("--headless=yes", "takes no value"),
            ("-x", "no option -x"),
            ("--no-saves --keep-saves", "cannot be used with"),
            ("--trace-file a", "needs --trace"),
        ] {
            let error = Options::parse(line.split(' ')).unwrap_err().to_string();
            assert!(error.contains(phrase), "{error}");
        }
    }
}
