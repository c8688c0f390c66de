//! A run in the window, with what only a player needs: its past, its slots and its recording.

use std::cell::OnceCell;
use std::fs;
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::Instant;

use lorraine_emulator::file_names::portable_name;
use lorraine_emulator::manuals::{self, Manual};
use lorraine_emulator::{Action, Capture, Error, Notice, Rewind, Run, StateFile, picture_file};
use lorraine_frontend::Loading;
use lorraine_media::checksums::Identity;
use lorraine_media::dos_disk;

use super::failure::Failure;
use super::opening::Opening;
use super::page::Bookmark;
use super::slot::Slot;

/// AROS shows nothing for up to so many seconds after power-on.
const AROS_BLANK: f64 = 20.0;

pub struct Game {
    pub run: Run,
    pub opening: Opening,
    /// The last thing that has gone wrong for it.
    pub failure: Option<Failure>,
    manuals: OnceCell<Vec<Manual>>,
    pub bookmark: Bookmark,
    pub loading: Loading,
    pub is_paused: bool,
    /// Whether the user has done anything that is worth resuming.
    pub is_played: bool,
    rewind: Rewind,
    /// The run as it was before the last load.
    undo: Option<StateFile>,
    recording: Option<(PathBuf, Capture)>,
    saving: Option<JoinHandle<Result<PathBuf, Error>>>,
}

impl Game {
    pub fn new(run: Run, opening: Opening) -> Self {
        let (loading, rewind) = Default::default();
        Self {
            run,
            opening,
            failure: None,
            manuals: OnceCell::new(),
            bookmark: Bookmark::default(),
            loading,
            is_paused: false,
            is_played: false,
            rewind,
            undo: None,
            recording: None,
            saving: None,
        }
    }

    /// Runs a frame.
    pub fn advance(&mut self, is_user_busy: bool) -> Result<(), Error> {
        if !self.run.is_recording_a_script() {
            self.rewind.follow(&mut self.run);
        }
        self.run.advance()?;
        self.is_played |= is_user_busy;
        self.loading.follow(&self.run, is_user_busy);
        if let Some((_, capture)) = &mut self.recording
            && let Err(error) = capture.follow(&self.run)
        {
            self.run.host().tell(Notice::FileError(error));
            self.stop_recording();
        }
        Ok(())
    }

    pub fn manuals(&self) -> &[Manual] {
        self.manuals.get_or_init(|| manuals::of(&self.run))
    }

    /// The image stays blank. What is written to it is kept with the saves, as for any disk.
    pub fn insert_save_disk(&mut self, drive: usize) -> Result<(), Error> {
        let (host, states) = (self.run.host(), self.run.slots().folder()?);
        let title = states.file_name().unwrap_or_default();
        let file = host.folder("disks")?.join(title).join("Save Disk.adf");
        if !file.exists() {
            let serial = xxhash_rust::xxh3::xxh3_128(title.as_encoded_bytes()).to_be_bytes();
            let blank =
                dos_disk::blank("Save Disk", &serial).map_err(|it| Error::media(&file, &it))?;
            host.replace_file(&file, &blank.image())?;
        }
        self.run.act(&Action::Insert(drive, file))
    }

    /// Whether AROS has yet to look at a disk.
    pub fn is_starting(&self) -> bool {
        matches!(self.run.rom(), Identity::Aros(_))
            && self.run.seconds() < AROS_BLANK
            && self.run.program_start().is_none()
            && !self.loading.has_begun
    }

    /// Whether there is only a floppy, the ROM or a program's start to wait for.
    pub fn is_waiting(&self) -> bool {
        (self.loading.is_going_on() || self.is_starting()) && self.loading.is_quiet()
    }

    /// Refuses what a script has no step for, while one is being recorded.
    pub fn check_unscripted(&self) -> Result<(), Error> {
        let refusal = || Error::usage("a script cannot repeat that", "It is off with --record.");
        if self.run.is_recording_a_script() { Err(refusal()) } else { Ok(()) }
    }

    /// Takes a state, and has it packed and written while the game goes on.
    pub fn begin_saving(&mut self, slot: Slot) -> Result<(), Error> {
        self.finish_saving()?;
        let (host, path) = (self.run.host().clone(), slot.path(&self.run)?);
        let state = timed("state made", || self.run.take_state())?;
        self.run.slots().claim()?;
        let write = move || host.replace_file(&path, &state.pack()).map(|()| path);
        self.saving = Some(thread::spawn(|| timed("state written", write)));
        Ok(())
    }

    pub fn has_finished_saving(&self) -> bool {
        self.saving.as_ref().is_some_and(JoinHandle::is_finished)
    }

    /// Waits for that, if it has begun, and says where the state is.
    pub fn finish_saving(&mut self) -> Result<Option<PathBuf>, Error> {
        let wait = |it: JoinHandle<_>| it.join().unwrap_or_else(|panic| resume_unwind(panic));
        self.saving.take().map(wait).transpose()
    }

    pub fn load(&mut self, path: PathBuf) -> Result<(), Error> {
        self.go_to(&StateFile::read(self.run.host(), &path)?)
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
        let bytes = self.run.save_state()?;
        self.stop_recording();
        timed("state loaded", || self.run.load_state_with_its_rom(state))?;
        self.undo = Some(StateFile { path: "the state before the load".into(), bytes });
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
        let earlier = self.finish_saving();
        log::debug!("rewind holds {} bytes for {:.0} s", self.rewind.bytes(), self.rewind.reach());
        let path = Slot::Resume.path(&self.run)?;
        if self.run.has_ended() {
            // The user has quit the program, and has no wish to be back in it.
            let _ = fs::remove_file(path);
        } else if self.run.crash().is_none() && (self.is_played || !path.exists()) {
            self.begin_saving(Slot::Resume)?;
            self.finish_saving()?;
            log::info!("to resume, there is a state in {}", path.display());
        }
        earlier.map(drop)
    }

    /// A name for a new picture or recording, without its extension.
    fn capture_name(&self) -> Result<PathBuf, Error> {
        let folder = self.run.host().folder("captures")?;
        fs::create_dir_all(&folder).map_err(|error| Error::writing(&folder, &error))?;
        let title = portable_name(self.run.title().as_ref());
        let mut names = (1..).map(|number| folder.join(format!("{title}-{number}")));
        let is_free = |name: &PathBuf| {
            ["png", "gif", "wav"].iter().all(|it| !name.with_extension(it).exists())
        };
        Ok(names.find(is_free).unwrap_or(folder))
    }

    pub fn screenshot(&self) -> Result<PathBuf, Error> {
        let path = self.capture_name()?.with_extension("png");
        picture_file::save(self.run.host(), &self.run.screenshot(), &path).map(|()| path)
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Starts an animation, and a WAV file beside it.
    pub fn start_recording(&mut self) -> Result<(), Error> {
        let name = self.capture_name()?;
        let [animation, audio] = ["gif", "wav"].map(|extension| name.with_extension(extension));
        self.recording = Some((name, Capture::start(&self.run, animation, audio)?));
        Ok(())
    }

    /// Gives the name of the files, if a recording has been completed.
    pub fn stop_recording(&mut self) -> Option<PathBuf> {
        let (name, capture) = self.recording.take()?;
        capture.finish(&self.run).map_err(|it| self.run.host().tell(Notice::FileError(it))).ok()?;
        Some(name)
    }
}

/// Logs how long something takes, for `tools/bench-window`.
pub fn timed<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let (start, result) = (Instant::now(), work());
    log::debug!("{what} in {:.1} ms", start.elapsed().as_secs_f64() * 1000.0);
    result
}
