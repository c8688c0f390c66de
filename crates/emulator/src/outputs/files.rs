//! The outputs that follow the machine frame by frame, or show it at the end.

use std::path::{Path, PathBuf};

use lorraine_hardware::{Machine, Sample, Synthesiser, Ticks};
use lorraine_media::animation::Animation;
use lorraine_media::png::Image;
use lorraine_media::wav;
use lorraine_storage::Access;

use super::sink::Sink;
use crate::error::Error;
use crate::host::Host;
use crate::options::OutputOptions;

/// Samples a second in a WAV file.
pub const WAV_RATE: u32 = 48_000;

/// What makes a machine's samples, from silence at a moment on.
pub fn new_synthesiser(machine: &Machine, rate: u32, start: Ticks) -> Synthesiser {
    Synthesiser::new(machine.config().chipset, machine.config().video, rate, start)
}

/// The open files.
#[derive(Default)]
pub struct Outputs {
    screenshot: Option<Sink>,
    audio: Option<WavFile>,
    serial: Option<Sink>,
    animation: Option<(PathBuf, Animation)>,
    /// Where the state is to go.
    pub state: Option<PathBuf>,
    /// A state has this too, so that a later run's sound can go on from it.
    pub synthesiser: Option<Synthesiser>,
    /// By how many milliseconds the run is older than the machine, which may have gone back.
    detours: i64,
}

impl Outputs {
    /// Creates the files.
    pub fn create(
        host: &Host,
        paths: &OutputOptions,
        machine: &Machine,
        synthesiser: Synthesiser,
    ) -> Result<Self, Error> {
        let create = |path| Sink::create_if(host, path);
        if let Some(path) = paths.state.as_ref().filter(|path| *path != Path::new("-")) {
            // An earlier state stays until the new one is whole.
            let is_new = !host.exists(path);
            host.open(path, Access::Append).map_err(|error| Error::writing(path, &error))?;
            is_new.then(|| host.remove_file(path));
        }
        Ok(Self {
            state: paths.state.clone(),
            synthesiser: (paths.audio.is_some() || paths.state.is_some()).then_some(synthesiser),
            detours: 0,
            screenshot: create(&paths.screenshot)?,
            audio: create(&paths.audio)?.map(WavFile::start).transpose()?,
            serial: create(&paths.serial)?,
            animation: create(&paths.animation)?.map(|sink| animate(sink, machine)).transpose()?,
        })
    }

    /// Writes what the machine gave out in its last step.
    pub fn record(&mut self, machine: &Machine) -> Result<(), Error> {
        if let Some(sink) = &mut self.serial {
            sink.put(machine.serial())?;
        }
        if let Some((path, animation)) = &mut self.animation {
            let now = milliseconds(machine).saturating_add_signed(self.detours);
            animation.add(machine.frame().rows(), now).map_err(|it| Error::writing(path, &it))?;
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

    /// Completes the files.
    pub fn finish(self, machine: &Machine) -> Result<(), Error> {
        let audio = self.audio.map_or(Ok(()), WavFile::finish);
        let animation = self.animation.map_or(Ok(()), |(path, animation)| {
            let now = milliseconds(machine).saturating_add_signed(self.detours);
            animation.finish(now).map_err(|error| Error::writing(&path, &error))
        });
        if let Some(mut sink) = self.screenshot {
            sink.put_image(&Image::of(machine.frame().rows()))?;
        }
        audio.and(animation)
    }
}

/// A file is replaced in one step; a pipe or a device is simply written to.
pub fn write_state(host: &Host, path: &Path, bytes: &[u8]) -> Result<(), Error> {
    match path == Path::new("-") || host.exists(path) && !host.is_file(path) {
        true => Sink::create(host, path)?.put(bytes),
        false => host.replace_file(&host.absolute(path), bytes),
    }
}

fn milliseconds(machine: &Machine) -> u64 {
    machine.now().0 * 1000 / machine.config().video.ticks_per_second()
}

fn animate(sink: Sink, machine: &Machine) -> Result<(PathBuf, Animation), Error> {
    let path = sink.path.clone();
    let file = sink.into_file().ok_or_else(|| {
        Error::usage("an animation cannot go to standard output", "Give --animation a file.")
    })?;
    let is_gif = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif"));
    let first = Image::of(machine.frame().rows());
    let animation = Animation::start(file, is_gif, first, milliseconds(machine));
    animation.map_err(|error| Error::writing(&path, &error)).map(|animation| (path, animation))
}

/// A WAV file in the making.
struct WavFile {
    sink: Sink,
    samples: u64,
}

impl WavFile {
    fn start(mut sink: Sink) -> Result<Self, Error> {
        sink.put(&wav::header(WAV_RATE, None)).map(|()| Self { sink, samples: 0 })
    }

    fn record(&mut self, samples: &[Sample]) -> Result<(), Error> {
        self.samples += samples.len() as u64;
        self.sink.put(&wav::data(samples))
    }

    /// Puts the length in the header, if that can be reached.
    fn finish(mut self) -> Result<(), Error> {
        let header = wav::header(WAV_RATE, Some(self.samples));
        if self.sink.rewind() { self.sink.put(&header) } else { Ok(()) }
    }
}
