//! The host's sound device. The run goes on without one.

use std::error::Error;
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};
use lorraine_emulator::Run;
use lorraine_emulator::Ticks;
use lorraine_emulator::{Sample, Synthesiser};

use super::drive_sound::DriveSound;
use super::reservoir::Reservoir;
use super::warnings::Warnings;
use crate::settings::{Preference, Preferences};

/// How many times a second the device should ask for samples. One that cannot keep that up is asked
/// for half as many, and then half again: late sound is better than broken sound.
pub const PORTIONS_PER_SECOND: u32 = 200;
const FEWEST_PORTIONS: u32 = 50;
/// That is after so many underruns, of which one is forgiven in every so many frames.
const MOST_UNDERRUNS: u32 = 3;
const FORGIVING_FRAMES: u64 = 1500;
/// Every so many frames, a device that has gone is looked for again.
const RETRY_FRAMES: u32 = 250;

/// A sound device, or silence.
pub struct Speaker {
    warnings: Warnings,
    /// The name of the device that is wanted, or nothing for the system's choice.
    device: String,
    playing: Option<Playing>,
    drives: DriveSound,
    portions: u32,
    synthesiser: Option<Synthesiser>,
    /// The machine's time at the end of the last frame that was played.
    heard: Ticks,
    /// For how many frames a device that there was has been gone.
    gone_for: Option<u32>,
}

struct Playing {
    _stream: cpal::Stream,
    rate: u32,
    underruns: Arc<AtomicU32>,
    reservoir: Arc<Mutex<Reservoir>>,
}

impl Speaker {
    /// Opens the device of a name, or else the default one, or says that there is none.
    pub fn open(warnings: Warnings, device: &str) -> Self {
        // ALSA would print a dozen lines of its own about a missing card.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        let playing = Playing::start(device, PORTIONS_PER_SECOND).inspect_err(|error| {
            warnings.warn("no sound device can be opened, so this run is silent");
            log::debug!("{error}");
        });
        Self {
            device: device.into(),
            playing: playing.ok(),
            drives: DriveSound::default(),
            portions: PORTIONS_PER_SECOND,
            synthesiser: None,
            heard: Ticks(0),
            gone_for: None,
            warnings,
        }
    }

    /// Goes on to the device that is so many steps further in the list, and gives its name.
    pub fn change_device(&mut self, steps: i32) -> &str {
        // A device that is open may not be listed.
        self.playing = None;
        let mut names = vec![String::new()];
        for (name, _) in devices() {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let place = names.iter().position(|name| *name == self.device).unwrap_or(0) as i32;
        self.device = names.swap_remove((place + steps).rem_euclid(names.len() as i32) as usize);
        self.reopen();
        if self.playing.is_none() {
            self.warnings.warn("that sound device cannot be opened");
        }
        &self.device
    }

    /// Starts afresh with another machine.
    pub fn forget(&mut self) {
        self.synthesiser = None;
    }

    /// Plays what the machine gave out in its last step.
    pub fn play(&mut self, run: &Run, preferences: Preferences) {
        if let Some(frames) = &mut self.gone_for {
            *frames += 1;
            if frames.is_multiple_of(RETRY_FRAMES) {
                self.reopen();
            }
        }
        let Some(playing) = &mut self.playing else { return };
        let Range { start, end } = run.last_step();
        let synthesiser = self.synthesiser.get_or_insert_with(|| run.new_synthesiser(playing.rate));
        if std::mem::replace(&mut self.heard, end) != start {
            synthesiser.jump_to(start);
        }
        let mut samples = synthesiser.render(run.sound(), end).to_vec();
        if preferences.is_on(Preference::DriveSounds) {
            self.drives.add(&mut samples, playing.rate, &run.panel().drives);
        }
        let mut reservoir = playing.reservoir.lock().unwrap_or_else(PoisonError::into_inner);
        let rate = reservoir.fill(samples.iter().map(mixer(preferences)));
        synthesiser.trim_rate(rate);
        let has_stalled = reservoir.has_stalled();
        drop(reservoir);
        let underruns = playing.underruns.load(Relaxed);
        if underruns > 0 && run.frames().is_multiple_of(FORGIVING_FRAMES) {
            playing.underruns.fetch_sub(1, Relaxed);
        }
        let is_strained = underruns >= MOST_UNDERRUNS && self.portions > FEWEST_PORTIONS;

        // A device's errors say little: ALSA's bridge to PulseAudio reports some that pass, and
        // after an underrun it can stall without one. Opening the device
        // again cures that, and finds the successor of one that was unplugged.
        if has_stalled || is_strained {
            self.portions = (self.portions / 2).max(FEWEST_PORTIONS);
            log::debug!("the sound device falters; now {} portions a second", self.portions);
            self.reopen();
            if self.playing.is_none() {
                self.warnings
                    .warn("the sound device has gone, so the run is silent until there is another");
            }
        }
    }

    fn reopen(&mut self) {
        (self.playing, self.synthesiser) = (None, None);
        self.playing = Playing::start(&self.device, self.portions).ok();
        self.gone_for = self.playing.is_none().then_some(0);
    }
}

/// What the volume and the stereo width make of a sample. Paula's two voices on a side use half
/// of its range, so full volume doubles it.
fn mixer(preferences: Preferences) -> impl Fn(&Sample) -> Sample {
    let [volume, width] = [Preference::Volume, Preference::StereoWidth]
        .map(|it| f32::from(preferences.get(it)) / 100.0);
    move |sample| {
        let [left, right] = sample.map(f32::from);
        let (middle, side) = (left + right, (left - right) * width);
        [middle + side, middle - side].map(|level| (level * volume * volume) as i16)
    }
}

fn devices() -> impl Iterator<Item = (String, cpal::Device)> {
    let all = cpal::default_host().output_devices().into_iter().flatten();
    all.filter_map(|device| Some((device.description().ok()?.name().to_owned(), device)))
}

impl Playing {
    fn start(name: &str, portions: u32) -> Result<Self, Box<dyn Error>> {
        let named = (!name.is_empty()).then(|| devices().find(|it| it.0 == name)).flatten();
        let device = named.map(|it| it.1).or_else(|| cpal::default_host().default_output_device());
        let device = device.ok_or("there is no device")?;
        let usual = device.default_output_config()?;
        let build = match usual.sample_format() {
            SampleFormat::I16 => build::<i16>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::U16 => build::<u16>,
            _ => build::<f32>,
        };
        let rate = usual.sample_rate();
        let reservoir = Arc::new(Mutex::new(Reservoir::new(rate)));
        let underruns = Arc::new(AtomicU32::new(0));
        let open = |buffer_size| {
            let config = StreamConfig { buffer_size, ..usual.config() };
            build(&device, config, Arc::clone(&reservoir), Arc::clone(&underruns))
        };
        let stream = open(BufferSize::Fixed(rate / portions))
            .or_else(|_| open(BufferSize::Fixed(rate / 100)))
            .or_else(|_| open(BufferSize::Default))?;
        stream.play()?;
        Ok(Self { _stream: stream, rate, underruns, reservoir })
    }
}

fn build<T: SizedSample + FromSample<i16>>(
    device: &cpal::Device,
    config: StreamConfig,
    reservoir: Arc<Mutex<Reservoir>>,
    underruns: Arc<AtomicU32>,
) -> Result<cpal::Stream, cpal::Error> {
    let channels = usize::from(config.channels).max(1);
    let supply = move |output: &mut [T], _: &cpal::OutputCallbackInfo| {
        let mut reservoir = reservoir.lock().unwrap_or_else(PoisonError::into_inner);
        let samples = reservoir.take(output.len() / channels);
        for (slots, [left, right]) in output.chunks_mut(channels).zip(samples) {
            let values = if channels == 1 { [left.midpoint(right), 0] } else { [left, right] };
            for (channel, slot) in slots.iter_mut().enumerate() {
                *slot = T::from_sample(values.get(channel).copied().unwrap_or(0));
            }
        }
    };
    let complain = move |error: cpal::Error| {
        underruns.fetch_add((error.kind() == ErrorKind::Xrun).into(), Relaxed);
        log::trace!("{error}");
    };
    device.build_output_stream(config, supply, complain, None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_width_mixes_the_sides_and_the_volume_scales_them() {
        for (volume, width, heard) in
            [(100, 100, [2000, 0]), (100, 0, [1000; 2]), (50, 50, [375, 125])]
        {
            let mut preferences = Preferences::default();
            preferences.set(Preference::Volume, volume);
            preferences.set(Preference::StereoWidth, width);
            assert_eq!(mixer(preferences)(&[1000, 0]), heard);
        }
    }
}
