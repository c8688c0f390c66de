//! The fast stepper against the reference stepper.
//!
//! `LORRAINE_SEEDS=1000 cargo test steppers` tries more programs than the usual run does.

use std::collections::HashSet;

use super::random;
use crate::floppy::Disk;
use crate::machine::{Config, Machine, Rom, Stepping};
use crate::time::{Ticks, Video};

const LENGTH: Ticks = Ticks::micros(500_000);

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("LORRAINE_SEEDS").map_or(48, |count| count.parse().expect("a number of seeds"))
}

fn start(seed: u64, rom: &Rom, stepping: Stepping) -> Machine {
    let config = Config {
        video: if seed & 2 == 0 { Video::Pal } else { Video::Ntsc },
        chip_ram: if seed & 4 == 0 { 0x8_0000 } else { 0x10_0000 },
        fast_ram: 0x8_0000,
        battery_clock: Some(0),
        stepping,
        ..Config::a500()
    };
    let mut machine = Machine::new(config, rom).unwrap();
    machine.insert_disk(0, Disk::from_sectors(&rom.main[..0x5800]));
    machine.start_digest();
    machine
}

/// Runs both, compares them after every frame, and gives the fast one.
fn compare(seed: u64, rom: &Rom) -> Machine {
    let [mut fast, mut reference] =
        [Stepping::Fast, Stepping::Reference].map(|stepping| start(seed, rom, stepping));
    while fast.now() < LENGTH {
        let [ours, theirs] = [&mut fast, &mut reference].map(|machine| {
            machine.run_frame(LENGTH);
            (machine.now(), machine.cpu.pc(), machine.serial().to_vec(), machine.digest())
        });
        assert_eq!(ours, theirs, "seed {seed}, frame {}", fast.frames());
    }
    fast
}

#[test]
fn agree_on_random_copper_lists_blits_and_programs() {
    let mut lively = 0;
    for seed in seeds() {
        let machine = compare(seed, &random::rom(seed));
        let colours: HashSet<_> = machine.frame().latest_lines().flatten().collect();
        lively +=
            usize::from(colours.len() > 32 && !machine.sound().is_empty() && !machine.is_halted());
    }
    assert!(lively > seeds().count() / 2, "only {lively} programs still had pictures and sound");
}

#[test]
fn agree_and_survive_when_any_register_gets_any_value() {
    seeds().for_each(|seed| drop(compare(seed, &random::hostile_rom(seed))));
}

#[test]
fn run_is_the_same_however_it_is_cut_up() {
    let rom = random::rom(1);
    let digests = [LENGTH, Ticks(9_973)].map(|step| {
        let mut machine = start(1, &rom, Stepping::Fast);
        while machine.now() < LENGTH {
            machine.run_frame(LENGTH.min(machine.now() + step));
        }
        machine.digest()
    });
    assert_eq!(digests[0], digests[1]);
    assert_ne!(digests[0], compare(1, &random::rom(3)).digest());
}
