//! Corners of the hardware on which emulators have failed, where no other test reaches them.

use lorraine_cpu::{Bus, Space};
use lorraine_media::adf::Adf;

use super::idle_machine;
use crate::chipset::registers::*;
use crate::machine::{Config, Machine};

const DATA: Space = Space { supervisor: true, program: false };
const BUFFER: u16 = 0x1000;
const SYNC: &str = "0100010010001001";

fn read(machine: &mut Machine, register: u16) -> u16 {
    machine.board.board.read_word(0xDF_F000 + u32::from(register), DATA)
}

fn as_cells(bytes: impl IntoIterator<Item = u8>) -> String {
    bytes.into_iter().map(|byte| format!("{byte:08b}")).collect()
}

/// The 256,000 cells that DMA brings from the lower side of a cylinder of an image.
fn cells_of(image: Vec<u8>, cylinder: usize) -> String {
    const WORDS: u16 = 16_000;
    let mut machine = idle_machine(Config::a500());
    machine.insert_disk(0, Adf::of_image(image).unwrap().to_disk());
    machine.board.board.write_byte(0xBF_D100, 0xFF, DATA);
    machine.board.board.write_byte(0xBF_D300, 0xFF, DATA);
    // The motor, the drive, and then steps inwards.
    for wires in [0x7D, 0x75].into_iter().chain([0x74, 0x75].repeat(cylinder)) {
        machine.board.board.write_byte(0xBF_D100, wires, DATA);
    }
    machine.board.memory.set_overlay(false);
    machine.run_frames(25);
    let length = (DSKLEN, 0x8000 | WORDS);
    machine.set(&[(DMACON, 0x8210), (ADKCON, 0x8100), (DSKPTL, BUFFER), length, length]);
    machine.run_frames(27);
    as_cells((BUFFER..BUFFER + 2 * WORDS).map(|address| machine.peek(address.into()).unwrap()))
}

#[test]
fn raw_track_of_an_odd_length_reads_bit_for_bit_round_and_round() {
    let mut random = fastrand::Rng::with_seed(1);
    let bytes: Vec<u8> = (0..12_502).map(|_| random.u8(..)).collect();
    let table = [1, 1, bytes.len() as u32, 100_003].map(u32::to_be_bytes);
    let image = [b"UAE-1ADF", table.as_flattened(), &bytes].concat();
    assert!(as_cells(bytes.clone())[..100_003].repeat(4).contains(&cells_of(image, 0)));

    // The older image counts bytes, and keeps a track's first word in its table.
    let size = (bytes.len() as u16 - 2).to_be_bytes();
    let image = [b"UAE--ADF", &bytes[..2], &size, &[0; 159 * 4], &bytes[2..]].concat();
    assert!(as_cells(bytes).repeat(4).contains(&cells_of(image, 0)));
}

#[test]
fn extra_cylinders_have_sectors_and_missing_ones_have_none() {
    for (cylinders, has_last) in [(79, false), (80, true)] {
        assert_eq!(cells_of(vec![1; cylinders * 11_264], 79).contains(SYNC), has_last);
    }
    for cylinders in 81..=84 {
        let mut image = vec![0; cylinders * 11_264];
        image[(cylinders - 1) * 11_264..].fill(0xCC);
        let sector = "0100".repeat(2048);
        assert!(cells_of(image.clone(), cylinders - 1).contains(&sector));
        assert!(!cells_of(image, cylinders - 2).contains(&sector));
    }
}

#[test]
fn high_density_disk_turns_at_half_speed() {
    const TURN: usize = 101_344;
    let repeats_after = |cells: &str, turn: usize| cells[turn..] == cells[..cells.len() - turn];
    let [double, high] = [901_120, 1_802_240].map(|size| cells_of(vec![1; size], 0));
    assert!(repeats_after(&double, TURN));
    assert!(repeats_after(&high, 2 * TURN) && !repeats_after(&high, TURN));
}

#[test]
fn byte_written_to_a_colour_fills_both_halves() {
    let mut machine = idle_machine(Config::a500());
    machine.board.board.write_byte(0xDF_F181, 0x5A, DATA);
    machine.run_frames(2);
    assert_eq!(machine.frame().row(200)[300], 0xAA_55AA);
}

#[test]
fn denise_tells_all_eight_bits_of_her_identity() {
    for (config, denise) in [(Config::a500_plus(), 0xFC), (Config::a1200(), 0xF8)] {
        assert_eq!(read(&mut idle_machine(config), DENISEID) & 0xFF, denise);
    }
}

#[test]
fn pots_count_lines() {
    let mut machine = idle_machine(Config::a500());
    machine.set(&[(POTGO, 1)]);
    machine.run_frames(1);
    let [first, other] = read(&mut machine, POT0DAT).to_be_bytes();
    machine.run_frames(1);
    // A frame has 313 lines, and the counters wrap.
    assert_eq!(
        read(&mut machine, POT0DAT).to_be_bytes(),
        [first, other].map(|n| n.wrapping_add(57))
    );
}
