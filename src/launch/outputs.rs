//! The files that a run writes. They are opened before it starts, and filled as it goes.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf, absolute};

use super::debugging::DebugArgs;
use super::overwriting::{OutputKind, RECORDED};
use super::state::StateFile;
use super::{Action, CommandLine, Error, files};
use crate::machine::Machine;
use crate::media::animation::Animation;
use crate::media::{png, wav};
use crate::sound::{Sample, Synthesiser};
use crate::time::Ticks;

/// Samples a second in a WAV file.
pub const WAV_RATE: u32 = 48_000;

/// The files asked for. `-` is standard output.
#[derive(Clone, Debug, Default)]
pub struct OutputPaths {
    /// For the last whole frame.
    pub screenshot: Option<PathBuf>,
    /// For the sound.
    pub audio: Option<PathBuf>,
    /// For the bytes that leave the serial port.
    pub serial: Option<PathBuf>,
    /// For printed text.
    pub printer: Option<PathBuf>,
    /// For every frame.
    pub animation: Option<PathBuf>,
    /// For a script of the user's actions.
    pub record: Option<PathBuf>,
    /// For a save state of the run's end.
    pub state: Option<PathBuf>,
    /// For a trace, a profile and their like.
    pub debug: DebugArgs,
    /// The options of the run, which that script begins with.
    pub line: CommandLine,
}

impl OutputPaths {
    fn all(&self) -> impl Iterator<Item = (&PathBuf, OutputKind)> {
        let own = [
            (&self.screenshot, OutputKind::Picture),
            (&self.audio, OutputKind::Sound),
            (&self.serial, OutputKind::Log),
            (&self.printer, OutputKind::Log),
            (&self.animation, OutputKind::Animation),
            (&self.record, OutputKind::Recording),
            (&self.state, OutputKind::State),
        ];
        let all = own.into_iter().chain(self.debug.outputs());
        all.filter_map(|(path, kind)| Some((path.as_ref()?, kind)))
    }

    /// Whether no file is asked for.
    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    /// Refuses outputs that would destroy an input, one another, or any other file.
    fn check(&self, inputs: &[PathBuf]) -> Result<(), Error> {
        let remedy = "Give each output a file of its own.";
        for (index, (path, kind)) in self.all().enumerate() {
            // A state may replace the one that the run started from.
            let is_renewed = kind == OutputKind::State && StateFile::is_one(path);
            let mut inputs = inputs.iter().map(PathBuf::as_path).chain(self.line.inputs());
            if !is_renewed && inputs.any(|input| is_same_file(input, path)) {
                return Err(Error::about(path, "an output would overwrite this input", remedy));
            }
            let is_shared = |(other, _): (&PathBuf, _)| {
                let is_new = !path.exists() && absolute(other).ok() == absolute(path).ok();
                is_new || is_same_file(other, path)
            };
            if self.all().take(index).any(is_shared) {
                return Err(Error::about(path, "two outputs would go to the same place", remedy));
            }
            kind.check(path)?;
        }
        Ok(())
    }
}

/// The open files.
#[derive(Default)]
pub struct Outputs {
    screenshot: Option<Sink>,
    audio: Option<Recording>,
    serial: Option<Sink>,
    animation: Option<(PathBuf, Animation)>,
    journal: Option<Journal>,
    state: Option<PathBuf>,
    /// A state has this too, so that a later run's sound can go on from it.
    synthesiser: Option<Synthesiser>,
    /// By how many milliseconds the run is older than the machine, which may have gone back.
    detours: i64,
}

impl Outputs {
    /// Creates the files, none of which may be one of the `inputs`.
    pub fn create(
        paths: &OutputPaths,
        inputs: &[PathBuf],
        machine: &Machine,
        synthesiser: Synthesiser,
        description: &str,
    ) -> Result<Self, Error> {
        paths.check(inputs)?;
        let create = |path: &Option<PathBuf>| path.as_deref().map(Sink::create).transpose();
        if let Some(path) = paths.state.as_ref().filter(|path| *path != Path::new("-")) {
            // An earlier state stays until the new one is whole.
            let is_new = !path.exists();
            let file = File::options().append(true).create(true).open(path);
            file.map_err(|error| Error::writing(path, &error))?;
            is_new.then(|| fs::remove_file(path));
        }
        Ok(Self {
            state: paths.state.clone(),
            synthesiser: (paths.audio.is_some() || paths.state.is_some()).then_some(synthesiser),
            detours: 0,
            screenshot: create(&paths.screenshot)?,
            audio: create(&paths.audio)?.map(Recording::start).transpose()?,
            serial: create(&paths.serial)?,
            animation: create(&paths.animation)?.map(|sink| animate(sink, machine)).transpose()?,
            journal: create(&paths.record)?
                .map(|sink| Journal::start(sink, &paths.line, description, machine.now()))
                .transpose()?,
        })
    }

    /// Writes what the machine gave out in its last step.
    pub fn record(&mut self, machine: &Machine) -> Result<(), Error> {
        if let Some(sink) = &mut self.serial {
            sink.write(machine.serial())?;
        }
        if let Some((path, animation)) = &mut self.animation {
            animation
                .add(machine.frame(), milliseconds(machine).saturating_add_signed(self.detours))
                .map_err(|e| Error::writing(path, &e))?;
        }
        if let Some(journal) = &mut self.journal {
            // The boot before a program is the same in a replay, and ends before its first step.
            journal.frames += u64::from(machine.now() > journal.start);
        }
        let Some(synthesiser) = &mut self.synthesiser else { return Ok(()) };
        let samples = synthesiser.render(machine.sound(), machine.now());
        self.audio.as_mut().map_or(Ok(()), |audio| audio.record(samples))
    }

    /// Goes on without a gap when one machine takes another's place.
    pub fn jump(&mut self, from: &Machine, to: &Machine) {
        self.detours += milliseconds(from) as i64 - milliseconds(to) as i64;
        self.synthesiser.iter_mut().for_each(|synthesiser| synthesiser.jump_to(to.now()));
    }

    pub(super) fn synthesiser(&self) -> Option<&Synthesiser> {
        self.synthesiser.as_ref()
    }

    pub(super) fn has_journal(&self) -> bool {
        self.journal.is_some()
    }

    pub(super) fn state_path(&self) -> Option<PathBuf> {
        self.state.clone()
    }

    /// Writes what the user has done since.
    pub fn note(&mut self, action: &Action) -> Result<(), Error> {
        self.journal.as_mut().map_or(Ok(()), |journal| journal.add(Some(action)))
    }

    /// Completes the files.
    pub fn finish(self, machine: &Machine) -> Result<(), Error> {
        let audio = self.audio.map_or(Ok(()), Recording::finish);
        let journal = self.journal.map_or(Ok(()), |mut journal| journal.add(None));
        let animation = self.animation.map_or(Ok(()), |(path, animation)| {
            animation
                .finish(milliseconds(machine).saturating_add_signed(self.detours))
                .map_err(|error| Error::writing(&path, &error))
        });
        if let Some(mut sink) = self.screenshot {
            let mut bytes = Vec::new();
            png::write(machine.frame(), &mut bytes).map_err(|e| Error::writing(&sink.path, &e))?;
            sink.write(&bytes)?;
        }
        audio.and(journal).and(animation)
    }
}

/// A file is replaced in one step; a pipe or a device is simply written to.
pub(super) fn write_state(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    match path == Path::new("-") || path.exists() && !path.is_file() {
        true => Sink::create(path)?.write(bytes),
        false => files::replace(&absolute(path).unwrap_or_else(|_| path.into()), bytes),
    }
}

fn milliseconds(machine: &Machine) -> u64 {
    machine.now().0 * 1000 / machine.config().video.ticks_per_second()
}

fn animate(Sink { path, file }: Sink, machine: &Machine) -> Result<(PathBuf, Animation), Error> {
    let file = file.ok_or_else(|| {
        Error::new("an animation cannot go to standard output", "Give --animation a file.")
    })?;
    let is_gif = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif"));
    let animation = Animation::start(file, is_gif, machine.frame(), milliseconds(machine));
    animation.map_err(|error| Error::writing(&path, &error)).map(|animation| (path, animation))
}

/// A script in the making. Each action is written at once, so that little is lost with the host.
struct Journal {
    sink: Sink,
    /// Frames since the last action.
    frames: u64,
    start: Ticks,
}

impl Journal {
    fn start(
        sink: Sink,
        line: &CommandLine,
        description: &str,
        start: Ticks,
    ) -> Result<Self, Error> {
        let mut journal = Self { sink, frames: 0, start };
        let head = format!("{RECORDED} {description}\n{}\n", line.step(journal.folder()));
        journal.sink.write(head.as_bytes()).map(|()| journal)
    }

    fn folder(&self) -> &Path {
        self.sink.path.parent().unwrap_or(Path::new(""))
    }

    fn add(&mut self, action: Option<&Action>) -> Result<(), Error> {
        let wait = match std::mem::take(&mut self.frames) {
            0 => String::new(),
            1 => "wait 1 frame\n".into(),
            frames => format!("wait {frames} frames\n"),
        };
        let step = action.map(|action| action.step(self.folder()) + "\n");
        self.sink.write((wait + &step.unwrap_or_default()).as_bytes())
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// A file or standard output. Nothing is held back, so that another program can follow it.
pub(super) struct Sink {
    pub path: PathBuf,
    pub file: Option<File>,
}

impl Sink {
    pub fn create(path: &Path) -> Result<Self, Error> {
        if path == Path::new("-") {
            return Ok(Self { path: "standard output".into(), file: None });
        }
        let file = File::create(path).map_err(|error| Error::writing(path, &error))?;
        Ok(Self { path: path.into(), file: Some(file) })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let result = match &mut self.file {
            Some(file) => file.write_all(bytes),
            None => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        };
        result.map_err(|error| Error::writing(&self.path, &error))
    }
}

/// A WAV file in the making.
struct Recording {
    sink: Sink,
    samples: u64,
}

impl Recording {
    fn start(mut sink: Sink) -> Result<Self, Error> {
        sink.write(&wav::header(WAV_RATE, None))?;
        Ok(Self { sink, samples: 0 })
    }

    fn record(&mut self, samples: &[Sample]) -> Result<(), Error> {
        self.samples += samples.len() as u64;
        self.sink.write(&wav::data(samples))
    }

    /// Puts the length in the header, unless that has gone down a pipe.
    fn finish(mut self) -> Result<(), Error> {
        if self.sink.file.as_mut().is_some_and(|file| file.rewind().is_ok()) {
            self.sink.write(&wav::header(WAV_RATE, Some(self.samples)))?;
        }
        Ok(())
    }
}
