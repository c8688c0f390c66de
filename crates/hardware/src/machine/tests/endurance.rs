//! Nothing that a program does may panic or hang the host.
//!
//! `LORRAINE_SEEDS=10000 cargo test endurance` runs a million frames of each kind.

use super::random;
use super::steppers::{seeds, start};
use crate::machine::{Rom, Stepping};
use crate::time::Ticks;

/// A hundred frames of PAL.
const LENGTH: Ticks = Ticks::slots(100 * 313 * 227);

/// Runs a program for each seed, and counts those that end with their CPU still at work.
fn endure(rom: fn(u64) -> Rom) -> usize {
    let is_busy_at_end = |&seed: &u64| {
        let mut machine = start(seed, &rom(seed), Stepping::Fast);
        while machine.now() < LENGTH {
            let before = machine.now();
            machine.run_frame_with(LENGTH, &mut ());
            assert!(machine.now() > before, "time stands still with seed {seed}");
            if machine.is_halted() || machine.is_stopped() {
                machine.reset();
            }
        }
        machine.run_frame_with(LENGTH + Ticks::micros(100), &mut ());
        !machine.is_halted() && !machine.is_stopped()
    };
    seeds().filter(is_busy_at_end).count()
}

#[test]
fn any_value_in_any_register() {
    assert_eq!(endure(random::hostile_rom), seeds().count());
}

#[test]
fn any_words_as_code() {
    assert!(endure(random::garbage_rom) > seeds().count() / 2);
}
