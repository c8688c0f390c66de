//! A run in the window, with what only a player needs: its past, its slots and its recording.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use super::library::Slot;
use super::pace::Loading;
use crate::launch::state::{Rewind, StateFile};
use crate::launch::{self, Error, OutputPaths, Outputs, Run, home, saves};
use crate::media::checksums::Identity;
use crate::media::png;
use crate::sound::Synthesiser;

/// AROS shows nothing for up to so many seconds after power-on.
const AROS_BLANK: f64 = 20.0;

pub struct Game {
    pub run: Run,
    pub loading: Loading,
    pub is_paused: bool,
    /// Whether the user has done anything that is worth resuming.
    pub is_played: bool,
    rewind: Rewind,
    /// The run as it was before the last load.
    undo: Option<StateFile>,
    recording: Option<(PathBuf, Outputs)>,
}

impl Game {
    pub fn new(run: Run) -> Self {
        let (loading, rewind) = Default::default();
        Self {
            run,
            loading,
            is_paused: false,
            is_played: false,
            rewind,
            undo: None,
            recording: None,
        }
    }

    /// Runs a frame.
    pub fn advance(&mut self, is_user_busy: bool) -> Result<(), Error> {
        if !self.run.is_recording_a_script() {
            self.rewind.follow(&mut self.run);
        }
        self.run.advance()?;
        self.is_played |= is_user_busy;
        self.loading.follow(&self.run.machine, is_user_busy);
        if let Some((_, outputs)) = &mut self.recording
            && let Err(error) = outputs.record(&self.run.machine)
        {
            log::warn!("{error}");
            self.stop_recording();
        }
        Ok(())
    }

    /// Whether AROS has yet to look at a disk.
    pub fn is_starting(&self) -> bool {
        matches!(self.run.rom, Identity::Aros(_))
            && self.run.seconds() < AROS_BLANK
            && self.run.program_start().is_none()
            && !self.loading.has_begun
    }

    /// Whether there is only a floppy or the ROM to wait for.
    pub fn is_waiting(&self) -> bool {
        (self.loading.is_going_on() || self.is_starting()) && self.loading.is_quiet()
    }

    /// Refuses what a script has no step for, while one is being recorded.
    pub fn check_unscripted(&self) -> Result<(), Error> {
        let refusal = || Error::new("a script cannot repeat that", "It is off with --record.");
        if self.run.is_recording_a_script() { Err(refusal()) } else { Ok(()) }
    }

    pub fn save(&mut self, slot: Slot) -> Result<PathBuf, Error> {
        let path = slot.path(&self.run)?;
        let (state, start) = (self.run.save_state(None)?, Instant::now());
        self.run.claim_states_folder()?;
        launch::replace(&path, &state)?;
        log::debug!("state written in {:.1} ms", start.elapsed().as_secs_f64() * 1000.0);
        Ok(path)
    }

    pub fn load(&mut self, path: PathBuf) -> Result<(), Error> {
        self.go_to(&StateFile::read(&path)?)
    }

    /// Goes back to before the last load. Says whether there was one.
    pub fn undo_load(&mut self) -> Result<bool, Error> {
        self.undo.take().map_or(Ok(false), |state| self.go_to(&state).map(|()| true))
    }

    pub fn can_undo(&self) -> bool {
        self.undo.is_some()
    }

    fn go_to(&mut self, state: &StateFile) -> Result<(), Error> {
        self.check_unscripted()?;
        let present = (!self.run.is_broken()).then(|| self.run.save_state(None)).transpose()?;
        self.stop_recording();
        self.run.load_state_with_its_rom(state)?;
        self.undo =
            present.map(|bytes| StateFile { path: "the state before the load".into(), bytes });
        (self.rewind, self.loading, self.is_played) = (Rewind::default(), Loading::default(), true);
        Ok(())
    }

    /// Goes back a little. Says whether there was anything to go back to.
    pub fn step_back(&mut self) -> Result<bool, Error> {
        self.check_unscripted()?;
        self.stop_recording();
        self.rewind.step_back(&mut self.run)
    }

    /// Before the run is given up: keeps a state to resume from. A mere look at a program does not
    /// replace that of an evening's play.
    pub fn leave(&mut self) -> Result<(), Error> {
        self.stop_recording();
        log::debug!("rewind holds {} bytes for {:.0} s", self.rewind.bytes(), self.rewind.reach());
        let path = Slot::Resume.path(&self.run)?;
        if self.run.has_ended() {
            // The user has quit the program, and has no wish to be back in it.
            let _ = fs::remove_file(path);
        } else if !self.run.is_broken()
            && self.run.crash().is_none()
            && (self.is_played || !path.exists())
        {
            self.save(Slot::Resume)?;
            log::info!("to resume, there is a state in {}", path.display());
        }
        Ok(())
    }

    /// A name for a new picture or recording, without its extension.
    fn capture_name(&self) -> Result<PathBuf, Error> {
        let folder = home::folder("captures")?;
        fs::create_dir_all(&folder).map_err(|error| Error::writing(&folder, &error))?;
        let title = saves::portable_name(self.run.title().as_ref());
        let mut names = (1..).map(|number| folder.join(format!("{title}-{number}")));
        let is_free = |name: &PathBuf| {
            ["png", "gif", "wav"].iter().all(|it| !name.with_extension(it).exists())
        };
        Ok(names.find(is_free).unwrap_or(folder))
    }

    pub fn screenshot(&self) -> Result<PathBuf, Error> {
        let (path, mut bytes) = (self.capture_name()?.with_extension("png"), Vec::new());
        png::write(self.run.machine.frame(), &mut bytes)
            .map_err(|it| Error::writing(&path, &it))?;
        launch::replace(&path, &bytes).map(|()| path)
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Starts an animation, and a WAV file beside it.
    pub fn start_recording(&mut self) -> Result<(), Error> {
        let (name, machine) = (self.capture_name()?, &self.run.machine);
        let [animation, audio] =
            ["gif", "wav"].map(|extension| Some(name.with_extension(extension)));
        let paths = OutputPaths { animation, audio, ..OutputPaths::default() };
        let sound = Synthesiser::new(machine.config(), launch::WAV_RATE, machine.now());
        self.recording = Some((name, Outputs::create(&paths, &[], machine, sound, "")?));
        Ok(())
    }

    /// Gives the name of the files, if a recording has been completed.
    pub fn stop_recording(&mut self) -> Option<PathBuf> {
        let (name, outputs) = self.recording.take()?;
        outputs.finish(&self.run.machine).inspect_err(|error| log::warn!("{error}")).ok()?;
        Some(name)
    }
}
