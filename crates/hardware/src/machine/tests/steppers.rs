//! The fast stepper against the reference stepper.
//!
//! `LORRAINE_SEEDS=1000 cargo test steppers` tries more programs than the usual run does.

use std::collections::HashSet;

use lorraine_cpu::{Bus, FpuModel, Space};
use lorraine_floppy::Disk;

use super::idle_machine;
use super::random::{self, Temper};
use crate::chipset::Chipset;
use crate::chipset::registers::*;
use crate::input::{Input, Port};
use crate::machine::{Config, Machine, Processor, Rom, Stepping};
use crate::time::{Ticks, Video};

const DATA: Space = Space { supervisor: true, program: false };
const LENGTH: Ticks = Ticks::micros(500_000);

pub fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("LORRAINE_SEEDS").map_or(48, |count| count.parse().expect("a number of seeds"))
}

pub fn start(seed: u64, rom: &Rom, stepping: Stepping) -> Machine {
    let model = match seed / 4 % 6 {
        0 => Config::a500(),
        1 => Config {
            chip_ram: 0x10_0000,
            processor: Processor::M68010,
            cpu_khz: Some(14_000),
            ..Config::a500()
        },
        2 if seed.is_multiple_of(2) => Config { chipset: Chipset::Ecs, ..Config::a500() },
        2 => Config::a600(),
        3 => Config { processor: Processor::M68020, cpu_khz: Some(33_333), ..Config::a1200() },
        4 if seed.is_multiple_of(2) => {
            Config { processor: Processor::M68030, fpu: Some(FpuModel::M68882), ..Config::a1200() }
        }
        4 => Config { processor: Processor::M68040, ..Config::a1200() },
        _ => Config::a1200(),
    };
    let video = if seed & 2 == 0 { Video::Pal } else { Video::Ntsc };
    let config = Config { video, fast_ram: 0x8_0000, battery_clock: Some(0), stepping, ..model };
    let mut machine = Machine::new(config, rom).unwrap();
    machine.insert_disk(0, Disk::from_sectors(&rom.main[..0x5800]));
    machine
}

/// Runs both, compares them after every frame, and says whether any was colourful and had sound.
fn compare(seed: u64, rom: &Rom) -> bool {
    let mut lively = false;
    let [mut fast, mut reference] =
        [Stepping::Fast, Stepping::Reference].map(|stepping| start(seed, rom, stepping));
    fast.start_digest();
    reference.start_digest();
    while fast.now() < LENGTH {
        let [ours, theirs] = [&mut fast, &mut reference].map(|machine| {
            machine.run_frame_with(LENGTH, &mut ());
            (machine.now(), machine.registers(), machine.serial().to_vec(), machine.digest())
        });
        let lines = fast.frame().latest_lines().zip(reference.frame().latest_lines());
        let differs = |(a, b): (&[u32], &[u32])| a.iter().zip(b).position(|(a, b)| a != b);
        let pixel = lines.enumerate().find_map(|(y, lines)| Some((differs(lines)?, y)));
        assert_eq!(pixel, None, "seed {seed}, frame {}", fast.frames());
        assert_eq!(ours, theirs, "seed {seed}, frame {}", fast.frames());
        // No program can bring a machine to where its state would be refused.
        assert_eq!(fast.snapshot().check(), Ok(()), "seed {seed}, frame {}", fast.frames());
        assert_eq!(reference.snapshot().check(), Ok(()), "seed {seed}");
        let colours = || fast.frame().latest_lines().flatten().collect::<HashSet<_>>().len();
        lively = lively || !fast.sound().is_empty() && colours() > 32;
    }
    lively
}

#[test]
fn agree_on_random_copper_lists_blits_and_programs() {
    let lively = seeds().filter(|&seed| compare(seed, &random::rom(seed))).count();
    assert!(lively > seeds().count() / 2, "only {lively} programs had pictures and sound");
}

#[test]
fn agree_when_a_blit_is_paused_and_its_words_are_read() {
    let [fast, reference] = [Stepping::Fast, Stepping::Reference].map(|stepping| {
        let mut machine = idle_machine(Config { stepping, ..Config::a500() });
        let board = &mut machine.board.board;
        let mut write = |register: u16, value| {
            board.write_word(0xDF_F000 + u32::from(register), value, DATA);
            board.idle(40);
        };
        write(DMACON, 0x8240);
        write(BLTCON0, 0x01FF);
        write(BLTCPTH + 14, 0x1000);
        write(BLTSIZE, 64 * 20 + 20);
        write(DMACON, 0x0040);
        (0x1000..0x1040).step_by(2).map(|at| board.read_word(at, DATA)).collect::<Vec<_>>()
    });
    assert_eq!((reference[5], reference[31]), (0xFFFF, 0));
    assert_eq!(fast, reference);
}

#[test]
fn agree_on_polling_loops_and_on_blits_that_others_run_into() {
    for seed in seeds() {
        let has_cache = seed / 4 % 6 >= 3;
        compare(seed, &random::tempered_rom(seed, Temper::Patient { has_cache }));
    }
}

#[test]
fn agree_and_survive_when_any_register_gets_any_value() {
    seeds().for_each(|seed| _ = compare(seed, &random::hostile_rom(seed)));
}

#[test]
fn agree_on_random_words_as_code() {
    seeds().take(24).for_each(|seed| _ = compare(seed, &random::garbage_rom(seed)));
}

/// Rows that come again are not painted again, and their lines are skipped. So this changes one thing
/// now and then, at any moment of a frame.
#[test]
fn agree_on_a_picture_that_stands_still_between_small_changes() {
    for seed in seeds() {
        let model = [Config::a500(), Config::a600(), Config::a1200()][seed as usize % 3].clone();
        let digests = [Stepping::Fast, Stepping::Reference].map(|stepping| {
            let mut machine = super::idle_machine(Config { stepping, ..model.clone() });
            let mut random = fastrand::Rng::with_seed(seed);
            let pointers =
                (0..16).flat_map(|half| [BPL1PTH + 2 * half, half % 2 * (0x1000 + 64 * half)]);
            let split = [random.u16(0x3000..) | 1, 0xFFFE, COLOR00 + 2 * random.u16(..40), 0x123];
            machine.store(0, &pointers.chain(split).chain([0xFFFF, 0xFFFE]).collect::<Vec<_>>());
            machine.store(0x1000, &[(); 0x1000].map(|()| random.u16(..)));
            machine.set(&[(DIWSTRT, 0x2C81), (DIWSTOP, 0x80C1), (DDFSTRT, 0x38), (DDFSTOP, 0xD0)]);
            machine.set(&[(BPLCON0, 0x4200), (DMACON, 0x8380)]);
            (0..32).for_each(|colour| machine.set(&[(COLOR00 + 2 * colour, random.u16(..))]));
            machine.start_digest();
            let mut seen = Vec::new();
            for _ in 0..6 {
                for _ in 0..6 {
                    machine.run_frames(1);
                    let now = machine.now();
                    seen.extend(
                        [CLXDAT, INTREQR, JOY0DAT].map(|it| machine.board.read_register(it, now)),
                    );
                }
                machine.run_frame_with(machine.now() + Ticks(random.u64(..500_000)), &mut ());
                let word = random.u16(..);
                match random.u8(..14) {
                    0 => machine.store(0x1400 + u32::from(word % 0x400), &[word]),
                    1 => machine.set(&[(COLOR00 + 2 * (word % 4), word)]),
                    2 => machine.set(&[(BPLCON0, word & 0xFC04 | 0x200)]),
                    3 => machine.set(&[(DIWSTRT, 0x2C80 | word & 0x3F3F)]),
                    4 => machine.set(&[(SPR0POS, word), (SPR0DATA, word)]),
                    5 => machine.set(&[(SPR0CTL, 0), (FMODE, word & 0x4003)]),
                    6 => machine.set(&[(CLXCON, word | 0xFC0)]),
                    7 => machine.set(&[(BPL1DAT, word)]),
                    8 => machine.set(&[(DMACON, 0x8020), (SPR0POS, word), (SPR0CTL, !word)]),
                    9 => machine.set(&[(BPL1MOD, word % 8), (DDFSTOP, 0xC0 + word % 32)]),
                    10 => machine.set(&[(AUD0LEN, 2), (AUD0PER, word), (DMACON, word & 0x8001)]),
                    11 => machine.input(Input::Mouse(Port::One, (word % 500).into(), 0)),
                    12 => {
                        // CIA B's alarm, and its interrupt.
                        let writes =
                            [(15, 0x80), (9, word % 64), (8, word), (15, 0), (8, 0), (13, 0x84)];
                        for (register, value) in writes {
                            machine.board.write_cias(0xBF_D000 | register << 8, value << 8);
                        }
                    }
                    _ => machine.set(&[(BPLCON1, word)]),
                }
                let now = machine.now();
                seen.push(machine.board.read_register(JOY0DAT, now));
            }
            (machine.digest(), seen)
        });
        assert_eq!(digests[0], digests[1], "seed {seed}");
    }
}

#[test]
fn run_is_the_same_however_it_is_cut_up() {
    let digests = [(1, LENGTH), (1, Ticks(9_973)), (3, LENGTH)].map(|(program, step)| {
        let mut machine = start(1, &random::rom(program), Stepping::Fast);
        machine.start_digest();
        while machine.now() < LENGTH {
            machine.run_frame_with(LENGTH.min(machine.now() + step), &mut ());
        }
        machine.digest()
    });
    assert_eq!(digests[0], digests[1]);
    assert_ne!(digests[0], digests[2]);
}

#[test]
fn cpu_is_not_kept_off_the_bus_for_more_than_a_second() {
    // The largest blit of ECS takes every slot for 38 seconds.
    let blit = [(BLTCON0, 0x0900), (BLTSIZV, 0), (DMACON, 0x8740), (BLTSIZH, 0)];
    let digests = [Stepping::Fast, Stepping::Reference].map(|stepping| {
        let mut machine = super::machine_with("echo", Config { stepping, ..Config::a600() });
        machine.run_frames(1);
        machine.start_digest();
        machine.set(&blit);
        for _ in 0..4 {
            machine.board.board.read_word(0, Space { supervisor: true, program: false });
        }
        assert!((Ticks::micros(1_000_000)..Ticks::micros(3_100_000)).contains(&machine.now()));
        machine.digest()
    });
    assert_eq!(digests[0], digests[1]);
}
