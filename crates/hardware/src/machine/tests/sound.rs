//! The levels that Paula puts out.

use super::idle_machine;
use crate::chipset::registers::*;
use crate::machine::Config;
use crate::time::Ticks;

const SAMPLE: u16 = 0x1000;
const VOLUMES: u16 = 0x2000;

fn channel(number: u16, location: u16, words: u16, period: u16, volume: u16) -> [(u16, u16); 4] {
    [(AUD0LCL, location), (AUD0LEN, words), (AUD0PER, period), (AUD0VOL, volume)]
        .map(|(register, value)| (register + 0x10 * number, value))
}

/// The levels of the first frame: left, right, and the colour clocks until the next.
fn play(writes: &[(u16, u16)]) -> Vec<(i16, i16, u64)> {
    let mut machine = idle_machine(Config::a500());
    machine.store(SAMPLE.into(), &[0x7F80, 0x0102]);
    machine.store(VOLUMES.into(), &[64, 32]);
    machine.set(writes);
    machine.run_frames(1);
    let lasts = |from: Ticks, to: Ticks| (to - from).0 / Ticks::COLOUR_CLOCK.0;
    machine
        .sound()
        .windows(2)
        .map(|pair| (pair[0].left, pair[0].right, lasts(pair[0].at, pair[1].at)))
        .collect()
}

#[test]
fn sample_loops_at_its_period_and_volume_on_its_side() {
    for (number, left, right) in [(0, 1, 0), (1, 0, 1), (2, 0, 1), (3, 1, 0)] {
        let levels = play(
            &[&channel(number, SAMPLE, 2, 300, 10)[..], &[(DMACON, 0x8200 | 1 << number)]].concat(),
        );
        let expected = [1270, -1280, 10, 20, 1270].map(|level| (level * left, level * right, 300));
        assert_eq!(levels[..5], expected);
    }
}

#[test]
fn volume_above_64_is_full() {
    let levels = play(&[&channel(0, SAMPLE, 1, 300, 0x55)[..], &[(DMACON, 0x8201)]].concat());
    assert_eq!(levels[..2], [(127 * 64, 0, 300), (-128 * 64, 0, 300)]);
}

#[test]
fn modulator_is_silent_and_sets_the_next_channels_volume() {
    let both = [channel(0, VOLUMES, 2, 3000, 64), channel(1, SAMPLE, 1, 300, 0)].concat();
    let levels = play(&[&both[..], &[(ADKCON, 0x8001), (DMACON, 0x8203)]].concat());
    assert!(levels.iter().all(|level| level.0 == 0));
    // A word of the modulator lasts for twenty samples.
    assert_eq!([0, 18, 20, 38, 40].map(|sample| levels[sample].1 / 127), [64, 64, 32, 32, 64]);
}
