//! Sound from the program to the WAV file, against the manual's figures and the circuits' parts.

use std::f64::consts::{PI, TAU};
use std::io::Cursor;

use crate::common::Sandbox;
use crate::inputs::*;

const PAL_CLOCK: f64 = 3_546_895.0;
const NTSC_CLOCK: f64 = 3_579_545.0;

/// Where the program puts a square wave, two volumes and a period.
const SQUARE: u16 = 0x1000;
const VOLUMES: u16 = 0x1002;
const PERIOD: u16 = 0x1006;
const WORDS: [u16; 4] = [0x649C, 64, 0, 400];
/// The fundamental of that wave, which goes from 100 to -100, at a volume of 1.
const FUNDAMENTAL: f64 = 100.0 * 4.0 / PI;

fn channel(number: u16, location: u16, words: u16, period: u16, volume: u16) -> Vec<u16> {
    let values = [location, words, period, volume];
    (0..4).flat_map(|it| set(0x0A2 + 0x10 * number + 2 * it, values[usize::from(it)])).collect()
}

/// Half a second of the right side, from when the sound has settled.
struct Recording {
    samples: Vec<f64>,
    rate: f64,
}

impl Recording {
    /// Plays channels 0 and 1 as they have been set up.
    fn of(options: &str, has_led: bool, channels: &[u16]) -> Self {
        // MOVE.B #3 to DDRA, and a value to PRA; then MOVE.W of each word.
        let mut code =
            vec![0x13FC, 3, 0xBF, 0xE201, 0x13FC, u16::from(!has_led) << 1, 0xBF, 0xE001];
        code.extend((SQUARE..).step_by(2).zip(WORDS).flat_map(|(to, word)| [0x31FC, word, to]));
        code.extend(channels.iter().chain(&set(0x096, 0x8203)));
        let sandbox = Sandbox::new();
        sandbox.write("tone.rom", rom(256 * KIB, &code));
        sandbox
            .run(&format!("--headless --rom tone.rom --seconds 0.7 --audio out.wav {options}"))
            .succeeds();
        let wav = hound::WavReader::new(Cursor::new(sandbox.read("out.wav"))).unwrap();
        let rate = wav.spec().sample_rate as usize;
        let right = wav.into_samples::<i16>().skip(1).step_by(2).skip(rate / 5);
        Self { samples: right.map(|sample| sample.unwrap().into()).collect(), rate: rate as f64 }
    }

    /// The amplitude of one frequency, through a Hann window.
    fn amplitude(&self, hertz: f64) -> f64 {
        let length = self.samples.len() as f64;
        let (mut real, mut imaginary) = (0.0, 0.0);
        for (index, sample) in (0..).map(f64::from).zip(&self.samples) {
            let value = sample * (1.0 - (TAU * index / length).cos());
            real += value * (TAU * hertz * index / self.rate).cos();
            imaginary += value * (TAU * hertz * index / self.rate).sin();
        }
        2.0 * real.hypot(imaginary) / length
    }

    fn assert_level(&self, hertz: f64, wanted: f64, decibels: f64) {
        let error = 20.0 * (self.amplitude(hertz) / wanted).log10();
        assert!(error.abs() < decibels, "{error} dB off at {hertz} Hz");
    }
}

fn pitch(period: u16) -> f64 {
    PAL_CLOCK / f64::from(2 * period)
}

fn tone(options: &str, has_led: bool, period: u16, volume: u16) -> Recording {
    Recording::of(options, has_led, &channel(1, SQUARE, 1, period, volume))
}

/// An error of half a hertz would cost more than is allowed here.
#[test]
fn pitch_is_the_colour_clock_over_the_period() {
    for (video, clock) in [("pal", PAL_CLOCK), ("ntsc", NTSC_CLOCK)] {
        for period in [1_000, 4_031, 14_000] {
            let recording = tone(&format!("--model a1200 --video {video}"), false, period, 64);
            recording.assert_level(clock / f64::from(2 * period), 64.0 * FUNDAMENTAL, 0.1);
        }
    }
}

#[test]
fn volume_is_linear_up_to_64() {
    for volume in [1, 2, 3, 8, 16, 31, 32, 48, 63, 64, 127] {
        let wanted = f64::from(volume.min(64)) * FUNDAMENTAL;
        tone("--model a1200", false, 4_000, volume).assert_level(pitch(4_000), wanted, 0.1);
    }
}

#[test]
fn each_model_has_the_curves_of_its_circuits() {
    for (model, ohms, farads) in [("a500", 360.0, 0.1e-6), ("a1200", 680.0, 6800e-12)] {
        for period in [8_000, 1_800, 574, 401, 250, 180, 127] {
            let (w, r, c1, c2) = (TAU * pitch(period), 10e3, 6800e-12, 3900e-12);
            let bright = 64.0 * FUNDAMENTAL / 1.0_f64.hypot(w * ohms * farads);
            let muffled = bright / (1.0 - w * w * r * r * c1 * c2).hypot(w * 2.0 * r * c2);
            for (has_led, wanted) in [(false, bright), (true, muffled)] {
                let recording = tone(&format!("--model {model}"), has_led, period, 64);
                recording.assert_level(pitch(period), wanted, 0.5);
            }
        }
    }
}

#[test]
fn a_channel_modulates_the_volume_or_the_period_of_the_next() {
    let modulated = |adkcon: u16, modulator: Vec<u16>| {
        let channels = [modulator, channel(1, SQUARE, 1, 500, 64), set(0x09E, adkcon).into()];
        Recording::of("--model a1200", false, &channels.concat())
    };
    // Switched on and off, half of the carrier is left, and each side band has a part in pi.
    let (recording, full) =
        (modulated(0x8001, channel(0, VOLUMES, 2, 10_000, 0)), 64.0 * FUNDAMENTAL);
    recording.assert_level(pitch(500), full / 2.0, 0.25);
    for side in [-1.0, 1.0] {
        recording.assert_level(pitch(500) + side * pitch(20_000), full / PI, 0.5);
    }
    modulated(0x8010, channel(0, PERIOD, 1, 1_000, 0)).assert_level(pitch(WORDS[3]), full, 0.25);
}

#[test]
fn aliases_are_80_db_below_the_tone() {
    for period in [124, 218, 375, 1_751] {
        let recording = tone("--model a1200", false, period, 64);
        let (rate, pitch) = (recording.rate, pitch(period));
        let harmonics = (1..).step_by(2).map(|number| f64::from(number) * pitch);
        for harmonic in harmonics.filter(|hertz| *hertz > rate / 2.0).take(30) {
            let alias = (harmonic - (harmonic / rate).round() * rate).abs();
            // Near a true harmonic, the window's skirts would be measured instead.
            if (alias - (alias / pitch).round() * pitch).abs() > 60.0 {
                let level =
                    20.0 * (recording.amplitude(alias) / recording.amplitude(pitch)).log10();
                assert!(level < -80.0, "{level} dB at {alias} Hz from {pitch} Hz");
            }
        }
    }
}
