//! The files in memory, and starting a game from them.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, UNIX_EPOCH};

use lorraine_emulator::{Error, Host, Level, Notice, Options, Run, StateFile, extras, plan, roms};
use lorraine_media::checksums::Identity;
use lorraine_storage::{Access, MemoryStorage};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::game::Game;
use super::mirror::Mirror;

const MOST_NOTICES: usize = 100;

#[wasm_bindgen]
pub struct Computer {
    storage: Arc<MemoryStorage>,
    host: Host,
    notices: Receiver<Notice>,
    mirror: Mirror,
    choices: Vec<String>,
}

fn since_1970(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

#[wasm_bindgen]
impl Computer {
    /// One with no files, whose local time is so many seconds ahead of UTC.
    #[wasm_bindgen(constructor)]
    pub fn new(utc_offset: i32) -> Self {
        let storage = Arc::new(MemoryStorage::default().in_time_zone(utc_offset.into()));
        let (sender, notices) = sync_channel(MOST_NOTICES);
        let host = Host::new(storage.clone()).telling(move |notice| _ = sender.try_send(notice));
        Self { storage, host, notices, mirror: Mirror::default(), choices: Vec::new() }
    }

    pub fn set_time(&self, milliseconds: f64) {
        self.storage.set_time(since_1970(milliseconds));
    }

    /// Adds to a file, which is made if need be. A path that ends in a slash is a folder's.
    pub fn append(&self, path: &str, bytes: &[u8], modified: f64) -> Result<(), JsError> {
        let (host, file) = (&self.host, Path::new(path));
        let write = || match path.ends_with('/') {
            true => host.create_folders(file),
            false => {
                host.create_folders(&file.with_file_name(""))?;
                host.open(file, Access::Append)?.write_all(bytes)?;
                host.set_modified(file, UNIX_EPOCH + since_1970(modified))
            }
        };
        Ok(write().map_err(|error| Error::writing(file, &error))?)
    }

    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.host.read(path.as_ref()).ok()
    }

    /// JSON: what has changed in Lorraine's folder since the last call.
    pub fn changes(&mut self) -> String {
        json!(self.mirror.changes(&self.host)).to_string()
    }

    /// The warnings since the last call.
    pub fn warnings(&self) -> Vec<String> {
        self.notices
            .try_iter()
            .filter(|it| it.level() > Level::Note)
            .map(|it| it.to_string())
            .collect()
    }

    /// Starts some files. If they hold several programs, `choices` then lists those.
    pub fn start(&mut self, files: Vec<String>, program: Option<String>) -> Result<Game, JsError> {
        let mut options =
            Options { files: files.into_iter().map(PathBuf::from).collect(), ..Options::default() };
        options.program.name = program;
        let run = plan(&self.host, &options).and_then(Run::start);
        self.choices = run.as_ref().err().map_or(Vec::new(), |error| error.choices().into());
        Ok(Game::new(run?))
    }

    pub fn choices(&self) -> Vec<String> {
        self.choices.clone()
    }

    pub fn is_a_state(&self, path: &str) -> bool {
        StateFile::is_one(&self.host, path.as_ref())
    }

    /// Keeps a Kickstart, and the key beside it if there is one. Gives its name.
    pub fn add_kickstart(&self, path: &str) -> Result<String, JsError> {
        let (host, path) = (&self.host, Path::new(path));
        let image = roms::read(host, path)?;
        let identity @ Identity::Kickstart(_) = Identity::of(&image) else {
            return Err(Error::about(path, "this is no Kickstart that Lorraine knows", "").into());
        };
        host.replace_file(
            &host.folder("roms")?.join(format!("{identity}.rom").replace('/', "-")),
            &image,
        )?;
        Ok(identity.to_string())
    }

    /// Adds an archive such as MUI's or WHDLoad's. Gives its name.
    pub fn add_extra(&self, path: &str) -> Result<String, JsError> {
        Ok(extras::add(&self.host, path.as_ref())?.name)
    }

    /// Runs to the limit with the words of `lorraine run`, and gives the digest.
    pub fn run_headless(&self, words: Vec<String>) -> Result<String, JsError> {
        let mut options = Options { headless: true, ..Options::parse(words)? };
        options.limit.frames =
            options.limit.frames.or(options.limit.seconds.is_none().then_some(0));
        let mut run = Run::start(plan(&self.host, &options)?)?;
        run.open_outputs()?;
        while !run.is_over() && !run.has_ended() {
            run.advance()?;
        }
        Ok(run.digest().map(|digest| format!("{digest:032x}")).unwrap_or_default())
    }
}
