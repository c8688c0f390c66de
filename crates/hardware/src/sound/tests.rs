//! Measurements of the synthesiser's output.

use std::f64::consts::{PI, TAU};

use super::*;
use crate::time::Video;

const SECOND: u64 = Video::Pal.ticks_per_second();
const PEAK: i16 = 16_000;

/// A square wave on the left channel, for two seconds.
fn square(half_period: u64, led_filter: bool) -> Vec<SoundLevel> {
    let level = |edge| SoundLevel {
        at: Ticks(edge * half_period),
        left: if edge % 2 == 0 { PEAK } else { -PEAK },
        right: 0,
        led_filter,
    };
    (0..=2 * SECOND / half_period).map(level).collect()
}

fn pitch(half_period: u64) -> f64 {
    SECOND as f64 / (2 * half_period) as f64
}

/// Two seconds of samples, made in calls that are `chunk` apart.
fn render(mut levels: &[SoundLevel], rate: u32, chunk: u64) -> Vec<Sample> {
    let mut synthesiser = Synthesiser::new(Chipset::Ocs, Video::Pal, rate, Ticks(0));
    let mut samples = Vec::new();
    for call in 1..=(2 * SECOND).div_ceil(chunk) {
        let now = Ticks((call * chunk).min(2 * SECOND));
        let due;
        (due, levels) = levels.split_at(levels.partition_point(|level| level.at <= now));
        samples.extend(synthesiser.render(due, now));
    }
    samples
}

/// The amplitude of one frequency in the left channel's last second, through a Hann window.
fn amplitude(samples: &[Sample], hertz: f64) -> f64 {
    let second = &samples[samples.len() / 2..];
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, sample) in second.iter().enumerate() {
        let turn = TAU * index as f64 / second.len() as f64;
        let value = f64::from(sample[0]) * (1.0 - turn.cos());
        real += value * (turn * hertz).cos();
        imaginary += value * (turn * hertz).sin();
    }
    2.0 * real.hypot(imaginary) / second.len() as f64
}

fn decibels(ratio: f64) -> f64 {
    20.0 * ratio.log10()
}

/// The gain in decibels that a square wave's fundamental meets.
fn gain(half_period: u64, led_filter: bool, rate: u32) -> f64 {
    let samples = render(&square(half_period, led_filter), rate, SECOND / 50);
    decibels(amplitude(&samples, pitch(half_period)) / (f64::from(PEAK) * 4.0 / PI))
}

#[test]
fn pitch_and_length_are_right_at_any_rate() {
    for rate in [8_000, 22_050, 44_100, 48_000, 192_000] {
        let samples = render(&square(32_244, false), rate, SECOND / 50);
        assert_eq!(samples.len(), 2 * rate as usize);
        let rising = samples[rate as usize..].windows(2).filter(|w| w[0][0] < 0 && w[1][0] >= 0);
        assert!(rising.count().abs_diff(440) <= 1, "at {rate} Hz");
        assert!(samples.iter().all(|sample| sample[1] == 0));
    }
}

#[test]
fn the_curves_are_those_of_the_circuits() {
    let fixed = |hertz: f64| 1.0 / 1.0_f64.hypot(TAU * hertz * 360.0 * 0.1e-6);
    let led = |hertz: f64| {
        let (w, r, c1, c2) = (TAU * hertz, 10e3, 6800e-12, 3900e-12);
        1.0 / (1.0 - w * w * r * r * c1 * c2).hypot(w * 2.0 * r * c2)
    };
    for rate in [44_100, 48_000, 96_000] {
        for hertz in [100, 1_000, 3_091, 4_421, 7_000, 10_000, 14_000] {
            let half_period = SECOND / hertz / 2;
            let hertz = pitch(half_period);
            let bright = gain(half_period, false, rate) - decibels(fixed(hertz));
            let muffled = gain(half_period, true, rate) - decibels(fixed(hertz) * led(hertz));
            assert!(bright.abs() < 0.25, "{bright} dB off at {hertz} of {rate} Hz");
            assert!(muffled.abs() < 0.5, "{muffled} dB off at {hertz} of {rate} Hz with the LED");
        }
    }
}

#[test]
fn a_steady_level_fades_with_the_coupling_capacitor() {
    let samples = render(&square(4 * SECOND, false), 48_000, SECOND / 50);
    let time_constant = (1390.0 * 22.33e-6 * 48_000.0) as usize;
    let faded = f64::from(samples[100 + time_constant][0]) / f64::from(samples[100][0]);
    assert!((faded - (-1.0_f64).exp()).abs() < 0.002, "{faded}");
    assert_eq!(samples.last(), Some(&[0, 0]));
}

#[test]
fn aliases_stay_80_db_below_the_tone() {
    for rate in [22_050, 44_100, 48_000] {
        // Paula's shortest usual period, one whose third harmonic just folds, and two low tones.
        for half_period in [124 * 8, 3 * SECOND * 100 / (101 * u64::from(rate)), 3_001, 14_011] {
            let samples = render(&square(half_period, false), rate, SECOND / 50);
            let (rate, pitch) = (f64::from(rate), pitch(half_period));
            let tone = if pitch < rate / 3.0 { amplitude(&samples, pitch) } else { PEAK.into() };
            let harmonics = (1..).step_by(2).map(|n| f64::from(n) * pitch);
            for harmonic in harmonics.filter(|hertz| *hertz > rate / 2.0).take(30) {
                let alias = (harmonic - (harmonic / rate).round() * rate).abs();
                if (alias - (alias / pitch).round() * pitch).abs() > 30.0 {
                    let level = decibels(amplitude(&samples, alias) / tone);
                    assert!(level < -80.0, "{level} dB at {alias} Hz from {pitch} of {rate} Hz");
                }
            }
        }
    }
}

#[test]
fn the_samples_do_not_depend_on_how_time_is_cut_up() {
    let mut levels = square(3_001, false);
    for (index, level) in levels.iter_mut().enumerate() {
        level.led_filter = index % 700 < 300;
        level.right = (index * 7919 % 16_000) as i16;
    }
    let whole = render(&levels, 48_000, 2 * SECOND);
    for chunk in [211, 7_777, SECOND / 50] {
        assert!(render(&levels, 48_000, chunk) == whole);
    }
}
