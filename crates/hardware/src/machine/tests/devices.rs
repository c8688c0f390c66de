//! The keyboard, the ports, the drives and the expansions, as a program sees them.

use lorraine_cpu::{Bus, Space};
use lorraine_floppy::Disk;

use super::{idle_machine, machine_with};
use crate::input::{Button, Input, Key, Port, Stick};
use crate::machine::{Config, Machine};
use crate::time::Video;

const DATA: Space = Space { supervisor: true, program: false };
const SPACE_BAR: Key = Key(0x40);

fn press(machine: &mut Machine, key: Key) {
    machine.input(Input::Key(key, true));
    machine.input(Input::Key(key, false));
}

fn echo() -> Machine {
    let mut machine = machine_with("echo", Config::a500());
    // Eight single bits make the first byte, and the program's handshake ends them.
    assert_eq!(machine.run_frames(120), [0xFF, 0xFD, 0xFE]);
    machine
}

/// `JOY0DAT`, `JOY1DAT`, the high byte of `POTGOR`, and the two fire buttons.
fn ports(machine: &mut Machine) -> (u16, u16, u8, u8) {
    press(machine, SPACE_BAR);
    let [0x40, a, b, c, d, pots, port, 0xC0] = machine.run_frames(2)[..] else {
        panic!("no report")
    };
    (u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d]), pots, port >> 6)
}

#[test]
fn keys_arrive_in_order_and_caps_lock_latches() {
    let mut machine = echo();
    [0x20, 0x62, 0x45, 0x62].into_iter().for_each(|code| press(&mut machine, Key(code)));
    assert_eq!(machine.run_frames(2), [0x20, 0xA0, 0x62, 0x45, 0xC5, 0xE2]);
}

#[test]
fn ctrl_and_both_amiga_keys_reset() {
    let mut machine = echo();
    [0x63, 0x66, 0x67].into_iter().for_each(|code| machine.input(Input::Key(Key(code), true)));
    assert_eq!(machine.run_frames(120), [0xFF, 0xFD, 0xFE]);
}

#[test]
fn joystick_and_buttons_work_in_either_port() {
    let mut machine = echo();
    assert_eq!(ports(&mut machine), (0, 0, 0x55, 0b11));
    machine.input(Input::Stick(Port::One, Stick::UP | Stick::RIGHT));
    machine.input(Input::Stick(Port::Two, Stick::DOWN | Stick::LEFT));
    machine.input(Input::Button(Port::Two, Button::Left, true));
    machine.input(Input::Button(Port::One, Button::Right, true));
    assert_eq!(ports(&mut machine), (0x0103, 0x0301, 0x51, 0b01));
}

#[test]
fn fast_mouse_is_spread_over_frames_and_loses_nothing() {
    let mut machine = echo();
    machine.input(Input::Mouse(Port::Two, 250, -3));
    machine.run_frames(1);
    assert!((1..=127).contains(&(machine.board.controllers[1].joydat() & 0xFF)));
    machine.run_frames(2);
    assert_eq!(ports(&mut machine).1, 0xFDFA);
}

#[test]
fn agnus_tells_its_revision_and_standard() {
    for (chip_ram, video, identity) in [
        (0x8_0000, Video::Pal, 0x00),
        (0x8_0000, Video::Ntsc, 0x10),
        (0x10_0000, Video::Pal, 0x20),
        (0x10_0000, Video::Ntsc, 0x30),
    ] {
        let mut machine = idle_machine(Config { chip_ram, video, ..Config::a500() });
        assert_eq!(machine.board.board.read_byte(0xDF_F004, DATA) & 0x7F, identity);
    }
}

#[test]
fn fast_ram_appears_where_autoconfig_puts_it() {
    let board = &mut idle_machine(Config { fast_ram: 2 << 20, ..Config::a500() }).board.board;
    assert_eq!([0xE8_0000, 0xE8_0002].map(|address| board.read_byte(address, DATA) >> 4), [0xE, 6]);
    assert_eq!(board.memory.peek(0x40_0000), None);
    board.write_byte(0xE8_004A, 0x00, DATA);
    board.write_byte(0xE8_0048, 0x40, DATA);
    board.write_word(0x5F_FFFE, 0x1234, DATA);
    assert_eq!(
        [0x5F_FFFF, 0x60_0000].map(|address| board.memory.peek(address)),
        [Some(0x34), None]
    );
    board.reset_devices();
    assert_eq!(board.memory.peek(0x40_0000), None);
}

#[test]
fn battery_clock_runs_into_a_leap_day() {
    let last_second_of_28_february_1992 = 699_321_599;
    let mut machine = idle_machine(Config {
        battery_clock: Some(last_second_of_28_february_1992),
        ..Config::a500()
    });
    let digits = |machine: &mut Machine| -> String {
        let registers = (0..13)
            .rev()
            .map(|register| machine.board.board.read_byte(0xDC_0003 + 4 * register, DATA));
        registers.map(|digit| digit.to_string()).collect()
    };
    assert_eq!(digits(&mut machine), "5920228235959");
    machine.run_frames(50);
    assert_eq!(digits(&mut machine), "6920229000000");
}

/// Selects a drive with its motor off, steps it, and reads the drives' wires.
fn poll_drive(machine: &mut Machine, drive: u8) -> u8 {
    let selected = 0xFF - (8 << drive);
    machine.board.board.write_byte(0xBF_D100, 0xFF, DATA);
    machine.board.board.write_byte(0xBF_D300, 0xFF, DATA);
    [selected, selected - 1, selected]
        .into_iter()
        .for_each(|wires| machine.board.board.write_byte(0xBF_D100, wires, DATA));
    machine.board.board.read_byte(0xBF_E001, DATA)
}

#[test]
fn drive_stays_empty_for_two_seconds_in_a_swap() {
    let has_disk = |machine: &mut Machine| poll_drive(machine, 0) & 4 != 0;
    let mut machine = idle_machine(Config::a500());
    assert!(!has_disk(&mut machine));
    assert!(machine.insert_disk(0, Disk::from_sectors(&[])).is_none());
    assert!(has_disk(&mut machine));
    assert!(machine.insert_disk(0, Disk::from_sectors(&[])).is_some());
    machine.run_frames(95);
    assert!(!has_disk(&mut machine));
    machine.run_frames(10);
    assert!(has_disk(&mut machine));
}

#[test]
fn drives_spell_out_their_kind() {
    let mut machine = idle_machine(Config { drives: 3, ..Config::a500() });
    machine.insert_disk(2, Disk::from_sectors(&vec![0; 1_802_240]));
    let mut identity = |drive: u8| {
        // Switching the motor on and off again starts the identity.
        for wires in [0x7F, 0x7F - (8 << drive), 0xFF, 0xFF - (8 << drive)] {
            machine.board.board.write_byte(0xBF_D300, 0xFF, DATA);
            machine.board.board.write_byte(0xBF_D100, wires, DATA);
        }
        (0..32).fold(0_u32, |bits, _| {
            bits << 1 | u32::from(poll_drive(&mut machine, drive) & 0x20 != 0)
        })
    };
    // DRT_AMIGA, DRT_150RPM and DRT_EMPTY of resources/disk.h.
    assert_eq!([identity(1), identity(2), identity(3)], [0, 0xAAAA_AAAA, 0xFFFF_FFFF]);
}
