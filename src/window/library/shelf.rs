//! The library as the window has it: the user's folders and favourites, and the titles so far.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};

use lorraine_emulator::Error;
use serde::{Deserialize, Serialize};

use super::entry::{Entry, Favourite, own_file};
use super::worker::Worker;
use crate::host::this_computer;

const VERSION: u32 = 1;

/// What the user has chosen. This is a stored format.
#[derive(Default, Serialize, Deserialize)]
pub struct Choices {
    version: u32,
    pub folders: BTreeSet<PathBuf>,
    pub favourites: BTreeSet<Favourite>,
}

impl Choices {
    fn read() -> Result<Self, Error> {
        let file = own_file("library.json")?;
        let refusal = |cause: String| Error::about(&file, cause, "Mend it, or move it away.");
        match std::fs::read(&file).map(|bytes| serde_json::from_slice::<Self>(&bytes)) {
            Ok(Ok(choices)) if choices.version <= VERSION => Ok(choices),
            Ok(Ok(_)) => Err(refusal("a newer Lorraine has written it".into())),
            Ok(Err(error)) => Err(refusal(format!("it is damaged: {error}"))),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(Error::reading(&file, &error)),
        }
    }
}

#[derive(Default)]
pub struct Library {
    pub choices: Choices,
    pub entries: Vec<Entry>,
    /// What is still to be done, if anything is.
    pub progress: String,
    worker: Option<Worker>,
}

fn set<T: Ord>(set: &mut BTreeSet<T>, member: T, is_in: bool) {
    _ = if is_in { set.insert(member) } else { set.remove(&member) };
}

impl Library {
    /// Nothing is scanned until it is shown.
    pub fn open() -> Self {
        let choices = Choices::read().inspect_err(|error| log::debug!("{error}"));
        Self { choices: choices.unwrap_or_default(), ..Self::default() }
    }

    /// Looks for what has changed in the folders, unless the last look is still going on.
    pub fn refresh(&mut self) {
        if !self.choices.folders.is_empty() && !self.worker.as_ref().is_some_and(Worker::is_at_work)
        {
            self.worker = Some(Worker::start(self.choices.folders.iter().cloned().collect()));
            self.progress = "looking for titles".into();
        }
    }

    /// Tells the worker what is `shown`, or that a game is running. Says whether there is news.
    pub fn follow(&mut self, shown: Option<Vec<u64>>) -> bool {
        let Some(mut board) = self.worker.as_ref().map(Worker::board) else { return false };
        (board.is_paused, board.shown) = (shown.is_none(), shown.unwrap_or_default());
        board.entries.take().into_iter().for_each(|entries| self.entries = entries);
        board.progress.take().map(|progress| self.progress = progress).is_some()
    }

    pub fn set_folder(&mut self, folder: &Path, is_in: bool) -> Result<(), Error> {
        let folder = path::absolute(folder).map_err(|error| Error::reading(folder, &error))?;
        self.change(|choices| set(&mut choices.folders, folder, is_in))?;
        (self.worker, self.entries, self.progress) = Default::default();
        Ok(())
    }

    pub fn set_favourite(&mut self, title: Favourite, is_in: bool) -> Result<(), Error> {
        self.change(|choices| set(&mut choices.favourites, title, is_in))
    }

    /// Changes the file as it is now, which another window may have changed meanwhile.
    fn change(&mut self, change: impl FnOnce(&mut Choices)) -> Result<(), Error> {
        let mut choices = Choices { version: VERSION, ..Choices::read()? };
        change(&mut choices);
        let bytes = serde_json::to_vec_pretty(&choices)
            .map_err(|_| Error::usage("that folder's name is not Unicode", "Rename it."))?;
        this_computer().replace_file(&own_file("library.json")?, &bytes)?;
        self.choices = choices;
        Ok(())
    }
}
