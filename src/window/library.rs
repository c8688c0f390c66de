//! What the user has played: the recent files, their states, and the game that comes with Lorraine.
//!
//! ```text
//! states/recent.json                 the recent files, the latest first
//! states/Lemmings-…/1.state          the menu's slots, 1 to 5
//!                   resume.state
//! ```

use std::fs;
use std::path::{self, PathBuf};

use lorraine_emulator::file_names::title_of;
use lorraine_emulator::{Cover, Error, Host, Options, Run, StateFile, plan};
use serde::{Deserialize, Serialize};

use crate::host::this_computer;
use crate::settings::Settings;

const FOURFOLD: [(&str, &[u8]); 2] = [
    ("Fourfold", include_bytes!("../../test-programs/fourfold/Fourfold/Fourfold.68000")),
    ("Fourfold.info", include_bytes!("../../test-programs/fourfold/Fourfold/Fourfold.68000.info")),
];
const MOST_RECENT: usize = 11;

/// A place for one of a program's states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Numbered(u8),
    /// Where the user left off.
    Resume,
}

impl Slot {
    /// The one that the keys use.
    pub const QUICK: Self = Self::Numbered(1);

    pub fn path(self, run: &Run) -> Result<PathBuf, Error> {
        let name = match self {
            Self::Numbered(number) => format!("{number}.state"),
            Self::Resume => "resume.state".into(),
        };
        Ok(run.slots().folder()?.join(name))
    }

    pub fn cover(self, run: &Run) -> Option<Cover> {
        StateFile::read(run.host(), &self.path(run).ok()?).ok()?.cover().ok()
    }
}

/// Something to run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Opening {
    pub files: Vec<PathBuf>,
    /// Which of the programs in them.
    pub program: Option<String>,
    /// The state to go on from, if it is there.
    pub resume: Option<PathBuf>,
}

impl Opening {
    pub fn of(file: PathBuf) -> Self {
        Self { files: vec![file], ..Self::default() }
    }

    /// The bundled game, in a drawer that is filled when it is first played.
    pub fn fourfold() -> Result<Self, Error> {
        Ok(Self::of(this_computer().folder("programs")?.join("Fourfold")))
    }

    pub fn title(&self) -> String {
        self.files.first().map(|file| title_of(&this_computer(), file)).unwrap_or_default()
    }

    pub fn cover(&self) -> Option<Cover> {
        StateFile::read(&this_computer(), self.resume.as_ref()?).ok()?.cover().ok()
    }

    /// Switches an Amiga on for it.
    pub fn start(&self, host: &Host, settings: &Settings) -> Result<Run, Error> {
        if Self::fourfold().is_ok_and(|bundled| bundled.files == self.files) {
            for (file, bytes) in FOURFOLD.map(|(name, bytes)| (self.files[0].join(name), bytes)) {
                if fs::read(&file).ok().as_deref() != Some(bytes) {
                    host.replace_file(&file, bytes)?;
                }
            }
        }
        let mut options = Options { files: self.files.clone(), ..Options::default() };
        options.program.name.clone_from(&self.program);
        let plan = plan(host, &settings.complete(&options))?;
        plan.announce();
        Run::start(plan)
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Recent {
    version: u32,
    recent: Vec<Opening>,
}

fn recent_file() -> Result<PathBuf, Error> {
    Ok(this_computer().folder("states")?.join("recent.json"))
}

fn listed() -> Vec<Opening> {
    let bytes = recent_file().ok().and_then(|file| fs::read(file).ok()).unwrap_or_default();
    serde_json::from_slice::<Recent>(&bytes).unwrap_or_default().recent
}

/// The recent files that are still there, the latest first.
pub fn recent() -> Vec<Opening> {
    listed().into_iter().filter(|it| it.files.iter().all(|file| file.exists())).collect()
}

/// Puts a run's files first among the recent ones.
pub fn remember(mut opening: Opening, run: &Run) -> Result<(), Error> {
    if opening.files.is_empty()
        || opening.files.iter().any(|file| StateFile::is_one(run.host(), file))
    {
        return Ok(());
    }
    opening.resume = Some(Slot::Resume.path(run)?);
    for file in opening.files.iter_mut().chain(&mut opening.resume) {
        *file = path::absolute(&file).unwrap_or_else(|_| file.clone());
    }
    let mut recent = listed();
    recent.retain(|other| other.files != opening.files);
    recent.insert(0, opening);
    recent.truncate(MOST_RECENT);
    // A path that is not Unicode cannot be listed.
    let Ok(text) = serde_json::to_vec_pretty(&Recent { version: 1, recent }) else { return Ok(()) };
    run.host().replace_file(&recent_file()?, &text)
}
