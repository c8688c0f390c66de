//! Reading the file, and changing it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use lorraine_emulator::file_names::title_of;
use lorraine_emulator::options::MachineOptions;
use lorraine_emulator::{Error, Options, catalogue, is_rom};
use toml_edit::{Document, DocumentMut, Item, TableLike, Value};

use super::preferences::{self, Preference, Preferences, Range};
use crate::host::{folders, this_computer};

const NEW_FILE: &str = include_str!("settings.toml");
const PROGRAMS: &str = "programs";
const SOUND_DEVICE: &str = "sound-device";
const OPTIONS: [&str; 14] = [
    "model",
    "cpu",
    "cpu-mhz",
    "fpu",
    "chipset",
    "chip",
    "slow",
    "fast",
    "drives",
    "video",
    "rom",
    "ext-rom",
    "look",
    "workbench",
];
const PROGRAM_OPTIONS: [&str; 3] = ["program", "start", "tooltype"];

/// The settings for all programs, or for one.
#[derive(Default)]
struct Layer {
    options: Options,
    preferences: Vec<(Preference, u8)>,
    sound_device: String,
}

/// What the file says. The default is to have none, and to write none.
#[derive(Default)]
pub struct Settings {
    path: Option<PathBuf>,
    /// Without a file, what would have been written to it.
    text: String,
    general: Layer,
    programs: Vec<(String, Layer)>,
}

/// A fault, at so many bytes into the file.
struct Mistake(usize, String, String);

/// Whether a table's name is a title, with or without an extension.
fn is_for(name: &str, title: &str) -> bool {
    let parts = name.rsplit_once('.').filter(|(_, extension)| !extension.contains('/'));
    [name, parts.map_or(name, |(stem, _)| stem)]
        .iter()
        .any(|name| name.to_lowercase() == title.to_lowercase())
}

/// The name of the table for a run: its file's title, and its program's if it names one.
fn table_for(options: &Options) -> String {
    let title = options.main_file().map(|file| title_of(&this_computer(), file));
    let program = options.program.name.as_deref().map(catalogue::name_of);
    Vec::from_iter(title.into_iter().chain(program)).join("/")
}

/// Options with others above them. A named model has just its own parts.
fn layered(mut below: Options, above: &Options) -> Options {
    if above.machine.model.is_some() {
        below.machine = MachineOptions { video: below.machine.video, ..MachineOptions::default() };
    }
    below.overridden_by(above.clone())
}

impl Settings {
    /// Where the user's file is.
    pub fn path() -> Result<PathBuf, Error> {
        const NAME: &str = "settings.toml";
        folders::settings().map_or_else(|| this_computer().folder(NAME), |it| Ok(it.join(NAME)))
    }

    /// Reads the user's file, if there is one.
    pub fn read() -> Result<Self, Error> {
        let Ok(path) = Self::path() else { return Ok(Self::default()) };
        let text = read_text(&path)?;
        Self::parse(&path, &text).map_err(|Mistake(at, cause, remedy)| {
            let line = 1 + text.bytes().take(at).filter(|byte| *byte == b'\n').count();
            Error::about(&path, format_args!("line {line}: {cause}"), remedy)
        })
    }

    fn parse(path: &Path, text: &str) -> Result<Self, Mistake> {
        let document = Document::parse(text).map_err(|error| {
            let remedy = "Mend that line. A setting looks like volume = 50 or model = \"a1200\".";
            Mistake(error.span().unwrap_or_default().start, error.message().into(), remedy.into())
        })?;
        let general = Layer::parse(document.as_table(), path, &[PROGRAMS])?;
        let mut programs = Vec::new();
        let as_table = |name: &str, item| {
            Item::as_table_like(item).ok_or_else(|| {
                let remedy = "Begin a program's settings with a line such as [programs.\"Game\"].";
                let at = item.span().unwrap_or_default().start;
                Mistake(at, format!("`{name}` is not a table"), remedy.into())
            })
        };
        if let Some(tables) = document.get(PROGRAMS) {
            for (name, table) in as_table(PROGRAMS, tables)?.iter() {
                let layer = Layer::parse(as_table(name, table)?, path, &PROGRAM_OPTIONS)?;
                programs.push((name.into(), layer));
            }
        }
        Ok(Self { path: Some(path.into()), text: text.into(), general, programs })
    }

    fn tables(&self, title: &str) -> impl DoubleEndedIterator<Item = &Layer> {
        self.programs.iter().filter(move |(name, _)| is_for(name, title)).map(|(_, layer)| layer)
    }

    /// The general one, that of a file, and that of a program in it.
    fn layers(&self, title: &str) -> impl Iterator<Item = &Layer> {
        let file = title.split_once('/').map(|(file, _)| self.tables(file));
        [&self.general].into_iter().chain(file.into_iter().flatten()).chain(self.tables(title))
    }

    /// The user's options with those that the file adds to them.
    pub fn complete(&self, given: &Options) -> Options {
        if given.load_state.is_some() {
            return given.clone();
        }
        let host = this_computer();
        let title = table_for(given);
        let add = |below, layer: &Layer| layered(below, &layer.options);
        let mut options = self.layers(&title).fold(Options::default(), add);
        if options.rom.is_some() && given.files.iter().any(|file| is_rom(&host, file)) {
            (options.rom, options.extended_rom) = (None, None);
        }
        layered(options, given)
    }

    pub fn preferences(&self, title: &str) -> Preferences {
        let mut all = Preferences::default();
        for &(preference, value) in self.layers(title).flat_map(|layer| &layer.preferences) {
            all.set(preference, value);
        }
        all
    }

    /// Empty for the system's choice.
    pub fn sound_device(&self) -> &str {
        &self.general.sound_device
    }

    pub fn keep_sound_device(&mut self, name: &str) -> Result<(), Error> {
        self.write(SOUND_DEVICE, Some(name.into()), None)
    }

    /// The values that a run's own table gives an option.
    pub fn own_option(&self, run: &Options, key: &str) -> Vec<String> {
        let words = self.tables(&table_for(run)).next_back().map(|layer| layer.options.get(key));
        words.iter().flatten().map(|word| word.to_string_lossy().into()).collect()
    }

    /// Changes those. Without any, the option is left to the rest.
    pub fn keep_option(&mut self, run: &Options, key: &str, words: &[String]) -> Result<(), Error> {
        let value = match words {
            [] => None,
            [word] if key != "tooltype" => Some(word.into()),
            words => Some(Value::from_iter(words)),
        };
        self.write(key, value, Some(&table_for(run)))
    }

    /// Writes a file that lists the settings, unless there is one.
    pub fn introduce(&self) -> Result<(), Error> {
        let path = self.path.as_ref().filter(|path| !path.exists());
        path.map_or(Ok(()), |path| this_computer().replace_file(path, NEW_FILE.as_bytes()))
    }

    /// Changes the file: for a program alone, if that is the preference's way or the file's.
    pub fn keep(&mut self, preference: Preference, value: u8, title: &str) -> Result<(), Error> {
        let has_it = |layer: &Layer| layer.preferences.iter().any(|it| it.0 == preference);
        let is_own = preference.is_a_program_s() || self.layers(title).skip(1).any(has_it);
        let value = match preference.range() {
            Range::Switch => Value::from(value != 0),
            Range::Percent => i64::from(value).into(),
            Range::Words(words) => words[usize::from(value)].into(),
        };
        self.write(preference.key(), Some(value), (is_own && !title.is_empty()).then_some(title))
    }

    /// Changes one key in the file as it is now, which the user may have edited meanwhile.
    fn write(&mut self, key: &str, value: Option<Value>, title: Option<&str>) -> Result<(), Error> {
        let file = self.path.clone();
        if file.is_some() {
            self.introduce()?;
            *self = Self::read()?;
        }
        let (path, mut text) = (file.clone().unwrap_or_default(), self.text.clone());
        // A default that is shown as a comment becomes the setting, in its place.
        let shown = text.replacen(&format!("\n# {key} = "), &format!("\n{key} = "), 1);
        if title.is_none() && Self::parse(&path, &shown).is_ok() {
            text = shown;
        }
        let mut document: DocumentMut = text.parse().unwrap_or_default();
        let (mut table, mut tail) = (document.as_item_mut(), String::new());
        if let Some(title) = title {
            let named = self.programs.iter().rfind(|(name, _)| is_for(name, title));
            match (named, &value) {
                (Some((name, _)), _) => table = &mut table[PROGRAMS][name.as_str()],
                // It goes after the comments, which would otherwise end up inside it.
                (None, Some(value)) => {
                    tail =
                        format!("\n[{PROGRAMS}.{}]\n{key} = {value}\n", toml_edit::Key::new(title))
                }
                (None, None) => return Ok(()),
            }
        }
        match value {
            _ if !tail.is_empty() => {}
            Some(mut value) => {
                if let Some(old) = table.get(key).and_then(Item::as_value) {
                    *value.decor_mut() = old.decor().clone();
                }
                table[key] = Item::Value(value);
            }
            None => _ = table.as_table_like_mut().map(|table| table.remove(key)),
        }
        let text = document.to_string() + &tail;
        *self = Self::parse(&path, &text).map_err(|Mistake(_, cause, _)| {
            Error::about(&path, format_args!("cannot add {key}: {cause}"), "Add it by hand.")
        })?;
        self.path = file;
        if self.path.is_none() {
            return Ok(());
        }
        this_computer().replace_file(&fs::canonicalize(&path).unwrap_or(path), text.as_bytes())
    }
}

fn read_text(path: &Path) -> Result<String, Error> {
    match fs::read_to_string(path) {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(String::new())
        }
        text => text.map_err(|error| Error::reading(path, &error)),
    }
}

impl Layer {
    /// Reads a table that may have some keys beyond the usual ones.
    fn parse(table: &dyn TableLike, file: &Path, more: &[&str]) -> Result<Self, Mistake> {
        let options = || OPTIONS.iter().chain(more).copied();
        let mut layer = Self::default();
        for (key, item) in table.iter().filter(|(key, _)| !(*key == PROGRAMS && more.contains(key)))
        {
            let at = table.key(key).and_then(|key| key.span()).unwrap_or_default().start;
            let wrong = |remedy| Mistake(at, format!("`{key}` cannot have that value"), remedy);
            if let Some(&(preference, ..)) = preferences::ALL.iter().find(|it| it.1 == key) {
                layer
                    .preferences
                    .push((preference, number(item, preference.range()).map_err(wrong)?));
            } else if key == SOUND_DEVICE && more.contains(&PROGRAMS) {
                let name = item.as_str().ok_or_else(|| wrong("Give a name in quotes.".into()))?;
                layer.sound_device = name.into();
            } else if options().any(|option| option == key) {
                let option = option(key, item, file).map_err(wrong)?;
                layer.options = layer.options.overridden_by(option);
            } else if PROGRAM_OPTIONS.contains(&key) {
                let remedy = "Put it under a line such as [programs.\"Game\"].";
                return Err(Mistake(at, format!("`{key}` is for one program"), remedy.into()));
            } else {
                let keys = options().chain(preferences::ALL.map(|it| it.1));
                let likeness = |known: &&str| (1e6 * strsim::jaro_winkler(known, key)) as u32;
                let remedy =
                    format!("The nearest is `{}`.", keys.max_by_key(likeness).unwrap_or(""));
                return Err(Mistake(
                    at,
                    format!("there is no setting `{}`", key.escape_debug()),
                    remedy,
                ));
            }
        }
        Ok(layer)
    }
}

/// A preference's value, or else what it should have been.
fn number(item: &Item, range: Range) -> Result<u8, String> {
    match range {
        Range::Switch => item.as_bool().map(u8::from).ok_or("Give true or false.".into()),
        Range::Percent => (item.as_integer().filter(|number| (0..=100).contains(number)))
            .map(|number| number as u8)
            .ok_or("Give a number from 0 to 100.".into()),
        Range::Words(words) => (words.iter().position(|word| item.as_str() == Some(word)))
            .map(|place| place as u8)
            .ok_or_else(|| format!("Give one of \"{}\".", words.join("\", \""))),
    }
}

/// An option, as the command line would take it.
fn option(key: &str, item: &Item, file: &Path) -> Result<Options, String> {
    let word = |value: &Value| match value {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        _ => None,
    };
    let words: Option<Vec<String>> = match item.as_array() {
        Some(values) if key == "tooltype" => values.iter().map(word).collect(),
        _ => item.as_value().and_then(word).map(|word| vec![word]),
    };
    let mut options = Options::default();
    for word in words.ok_or("Give a word in quotes, or a number.")? {
        options.set(key, Some(word.as_ref())).map_err(|error| error.remedy().to_owned())?;
    }
    Ok(options.map_paths(|path| match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => file.with_file_name("").join(path),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use lorraine_frontend::CursorKeys;

    #[test]
    fn a_new_file_shows_every_preference_with_its_default() {
        let mut text = NEW_FILE.replace("\n#   ", "\n");
        for (_, key, ..) in preferences::ALL {
            text = text.replace(&format!("\n# {key} = "), &format!("\n{key} = "));
        }
        let Ok(settings) = Settings::parse(Path::new("settings.toml"), &text) else {
            panic!("{text}")
        };
        assert_eq!(settings.general.preferences.len(), preferences::ALL.len());
        assert_eq!(settings.preferences("Other"), Preferences::default());
        assert_eq!(settings.preferences("game").cursor_keys(), CursorKeys::Joystick);
    }

    #[test]
    fn each_program_of_a_disk_has_its_own_machine() {
        let run = |program| Options::parse(["Fish.adf", "--program", program]).unwrap();
        let (mut settings, chess) = (Settings::default(), run("Games/Chess"));
        settings.keep_option(&chess, "model", &["a1200".into()]).unwrap();
        settings.keep_option(&chess, "tooltype", &["NTSC".into()]).unwrap();
        assert_eq!(settings.complete(&run("Chess")).get("model"), ["a1200"]);
        assert_eq!(settings.complete(&run("Go")), run("Go"));
        settings.keep_option(&chess, "model", &[]).unwrap();
        assert_eq!(settings.text, "\n[programs.\"Fish/Chess\"]\ntooltype = [\"NTSC\"]\n");
    }
}
