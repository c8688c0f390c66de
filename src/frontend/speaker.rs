//! The host's sound device. The run goes on without one.

use std::error::Error;
use std::sync::{Arc, Mutex, PoisonError};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, FromSample, SampleFormat, SizedSample, StreamConfig};

use super::reservoir::Reservoir;
use crate::machine::Machine;
use crate::sound::Synthesiser;

/// How many times a second the device should ask for samples.
const PORTIONS_PER_SECOND: u32 = 50;

/// A sound device, or silence.
pub struct Speaker(Option<Playing>);

struct Playing {
    _stream: cpal::Stream,
    synthesiser: Synthesiser,
    reservoir: Arc<Mutex<Reservoir>>,
}

impl Speaker {
    /// Opens the default device, or says that there is none.
    pub fn open(machine: &Machine) -> Self {
        // ALSA would print a dozen lines of its own about a missing card.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        let playing = Playing::start(machine).inspect_err(|error| {
            log::warn!("no sound device can be opened, so this run is silent");
            log::debug!("{error}");
        });
        Self(playing.ok())
    }

    /// Plays what the machine gave out in its last step.
    pub fn play(&mut self, machine: &Machine) {
        let Some(playing) = &mut self.0 else { return };
        let samples = playing.synthesiser.render(machine.sound(), machine.now());
        let mut reservoir = playing.reservoir.lock().unwrap_or_else(PoisonError::into_inner);
        let rate = reservoir.fill(samples);
        playing.synthesiser.trim_rate(rate);
        let has_stalled = reservoir.has_stalled();
        drop(reservoir);

        // A device's errors say little: ALSA's bridge to PulseAudio reports some that pass, and
        // after an underrun it can stall without one. So only a stall counts. Opening the device
        // again cures that, and finds the successor of one that was unplugged.
        if has_stalled {
            log::debug!("the sound device has stalled");
            self.0 = None;
            self.0 = Playing::start(machine).ok();
            if self.0.is_none() {
                log::warn!("the sound device has gone, so the rest of this run is silent");
            }
        }
    }
}

impl Playing {
    fn start(machine: &Machine) -> Result<Self, Box<dyn Error>> {
        let device = cpal::default_host().default_output_device().ok_or("there is no device")?;
        let usual = device.default_output_config()?;
        let build = match usual.sample_format() {
            SampleFormat::I16 => build::<i16>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::U16 => build::<u16>,
            _ => build::<f32>,
        };
        let rate = usual.sample_rate();
        let reservoir = Arc::new(Mutex::new(Reservoir::new(rate)));
        let open = |buffer_size| {
            let config = StreamConfig { buffer_size, ..usual.config() };
            build(&device, config, Arc::clone(&reservoir))
        };
        let stream = open(BufferSize::Fixed(rate / PORTIONS_PER_SECOND))
            .or_else(|_| open(BufferSize::Default))?;
        stream.play()?;
        let synthesiser = Synthesiser::new(machine.config(), rate, machine.now());
        Ok(Self { _stream: stream, synthesiser, reservoir })
    }
}

fn build<T: SizedSample + FromSample<i16>>(
    device: &cpal::Device,
    config: StreamConfig,
    reservoir: Arc<Mutex<Reservoir>>,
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
    let complain = |error| log::trace!("{error}");
    device.build_output_stream(config, supply, complain, None)
}
