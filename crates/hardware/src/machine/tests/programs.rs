//! The ROMs that check the chips from the inside. What they expect is in their sources.

use lorraine_floppy::Disk;

use super::machine_with;
use crate::chipset::Chipset;
use crate::machine::{Config, Machine, Stepping};
use crate::time::Video;

fn check(mut machine: Machine) -> Machine {
    let mut verdict = Vec::new();
    while !verdict.ends_with(b"\n") && machine.frames() < 200 {
        verdict.extend(machine.run_frames(1));
    }
    assert_eq!(String::from_utf8_lossy(&verdict).trim(), "passed", "on {:?}", machine.config());
    machine
}

/// Both steppers with both standards.
fn configs() -> impl Iterator<Item = Config> {
    let both = |stepping| {
        [Video::Pal, Video::Ntsc].map(|video| Config { stepping, video, ..Config::a500() })
    };
    [Stepping::Fast, Stepping::Reference].into_iter().flat_map(both)
}

macro_rules! programs {
    ($($test:ident: $rom:literal,)*) => {$(
        #[test]
        fn $test() {
            configs().for_each(|config| drop(check(machine_with($rom, config))));
        }
    )*};
}

programs! {
    audio_channels_interrupt_as_their_state_machine_says: "audio_interrupts",
    frames_and_lines_have_their_lengths: "beam",
    blitter_shifts_masks_combines_and_fills: "blitter_area",
    blitter_draws_lines: "blitter_line",
    blitter_takes_the_slots_of_the_manuals_table: "blitter_speed",
    cia_timers_and_alarm_count: "cia",
    sprites_and_playfields_collide: "collisions",
    bitplanes_take_slots_from_the_cpu: "contention",
    copper_waits_skips_jumps_and_halts: "copper",
    interrupts_have_their_levels: "interrupts",
    memory_and_registers_repeat: "memory_map",
}

#[test]
fn drive_steps_reads_writes_and_realigns_at_each_sync_word() {
    let sectors = vec![7; 901_120];
    for config in configs() {
        let mut machine = machine_with("floppy", config);
        machine.insert_disk(0, Disk::from_sectors(&sectors));
        let mut machine = check(machine);
        assert!(machine.take_disk_written(0));
        assert!(!machine.take_disk_written(0));
        for (number, track) in machine.disk(0).unwrap().contents().iter().enumerate() {
            assert_eq!(*track == lorraine_floppy::Content::Sectors(vec![7; 5632]), number != 2);
        }
    }
}

/// Programs that are exact to the slot, and so only hold for a PAL A500.
macro_rules! exact_programs {
    ($($test:ident: $rom:literal,)*) => {$(
        #[test]
        fn $test() {
            for config in configs().filter(|config| config.video == Video::Pal) {
                for chipset in [Chipset::Ocs, Chipset::Ecs] {
                    check(machine_with($rom, Config { chipset, ..config.clone() }));
                }
            }
        }
    )*};
}

exact_programs! {
    timers_interrupts_and_blits_give_the_figures_of_a_real_a500: "measured",
    collisions_are_a_real_a500s: "measured_collisions",
    divisions_take_and_sample_as_on_a_real_a500: "measured_division",
    bitplanes_start_late_as_on_a_real_a500: "measured_late_start",
    pointer_writes_are_lost_as_on_a_real_a500: "measured_pointers",
    cpu_and_blitter_race_as_on_a_real_a500: "measured_races",
    requests_come_and_go_as_on_a_real_a500: "measured_requests",
    shift_register_sends_as_on_a_real_a500: "measured_shift_register",
    lines_leave_their_texture_as_on_a_real_a500: "measured_texture",
    timers_reload_and_toggle_as_on_a_real_a500: "measured_timers",
    vectors_number_comes_from_the_rom: "measured_vector",
    blitter_and_dma_have_their_reported_quirks: "reported_agnus",
    paula_and_the_cias_have_their_reported_quirks: "reported_paula",
}

#[test]
fn the_68020_has_its_frames_stacks_cache_and_speed() {
    for stepping in [Stepping::Fast, Stepping::Reference] {
        check(machine_with("cpu_68020", Config { stepping, ..Config::a1200() }));
    }
}

#[test]
fn chips_keep_their_speed_under_a_faster_cpu() {
    let (a500, a1200) = (Config::a500, Config::a1200);
    for (model, khz, frames) in
        [(a500(), 28_000, 100), (a1200(), 50_000, 100), (a1200(), 1_000_000, 2)]
    {
        let mut machine = machine_with("echo", Config { cpu_khz: Some(khz), ..model });
        machine.run_frames(1);
        let start = machine.now();
        machine.run_frames(frames);
        assert!((machine.now() - start).0.abs_diff(frames as u64 * 313 * 227 * 8) < 100);
    }
}
