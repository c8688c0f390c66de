//! What the user has played lately: `states/recent.json`, the latest first.

use std::fs;
use std::path::{self, PathBuf};

use lorraine_emulator::{Error, Run, StateFile};
use serde::{Deserialize, Serialize};

use super::opening::Opening;
use super::slot::Slot;
use crate::host::this_computer;

const MOST_RECENT: usize = 11;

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
pub fn all() -> Vec<Opening> {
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
    // A program that is started unasked has the same states as when it is named.
    let is_same =
        |other: &Opening| other.program == opening.program || other.resume == opening.resume;
    recent.retain(|other| !(other.files == opening.files && is_same(other)));
    recent.insert(0, opening);
    recent.truncate(MOST_RECENT);
    // A path that is not Unicode cannot be listed.
    let Ok(text) = serde_json::to_vec_pretty(&Recent { version: 1, recent }) else { return Ok(()) };
    run.host().replace_file(&recent_file()?, &text)
}
