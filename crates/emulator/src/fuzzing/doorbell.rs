//! The target for the doorbell: an Amiga program that asks for anything, with any pointers.
//!
//! An input is a list of steps: to write to memory, to ring with any request, or to send a DOS
//! packet. An argument is a wild number, or one that means something: a name, a buffer, a lock.

use std::path::Path;

use lorraine_hardware::Ticks;
use lorraine_hardware::{Config, DoorbellHandler, GuestMemory, Machine, Rom};

use super::target::{Choices, Target};
use crate::{Options, launch, testing};

/// Switches the overlay off, puts the host board at `$E90000`, rings, and stops.
const ROM: [u16; 32] = [
    0, 0x400, 0xF8, 8, 0x13FC, 3, 0xBF, 0xE201, 0x4239, 0xBF, 0xE001, 0x13FC, 0x90, 0xE8, 0x4A,
    0x13FC, 0xE9, 0xE8, 0x48, 0x23FC, 0, 0, 0xE9, 0x8000, 0x4E72, 0x2700, 0, 0, 0, 0, 0, 0,
];

// Places in the Amiga's memory.
const REQUEST: u32 = 0x1000;
const MESSAGE: u32 = 0x3000;
const PACKET: u32 = 0x3100;
const PORTS: u32 = 0x3200;
const BUFFER: u32 = 0x4000;
const NAMES: u32 = 0x5000;
const STOCK: u32 = 0x1_0000;

const PATHS: [&str; 12] =
    ["Go", "A", "A/Text", "New", "A/New", "", "/", ":", "/outside", "..", "*", "a\\..\\b"];
const ACTIONS: [u32; 36] = [
    1005, 1006, 1004, 82, 87, 1008, 1022, 1007, 8, 23, 24, 15, 22, 17, 16, 21, 28, 34, 4097, 4098,
    19, 29, 40, 25, 26, 27, 7, 1026, 1028, 1030, 1031, 1034, 1027, 20, 18, 0,
];
const ACTION_SET_FILE_SIZE: u32 = 1022;

pub fn target() -> Target {
    let host = testing::host_with(&[]);
    let rom = Rom { main: ROM.map(u16::to_be_bytes).concat(), extended: Vec::new() };
    let program = lorraine_guest::START_COMMAND;
    let files =
        [("rom", &rom.main[..]), ("outside", b"x"), ("game/Go", program), ("game/A/Text", b"y")];
    let files = files.map(|(path, bytes)| (Path::new("home").join(path), bytes.to_vec()));
    files.iter().for_each(|(path, bytes)| host.replace_file(path, bytes).unwrap());
    let options =
        Options::parse("home/game --rom home/rom --model a500 --headless".split(' ')).unwrap();

    let run = move |input: &[u8]| {
        let services = launch::plan(&host, &options).unwrap().host_drive.unwrap().services;
        let mut program =
            Program { host: services, steps: Choices(input), results: vec![0], has_run: false };
        let mut machine = Machine::new(Config::a500(), &rom).unwrap();
        machine.fit_host_board(&[]);
        machine.run_frame_with(Ticks::micros(200), &mut program);
        assert!(program.has_run);
        assert!(files.iter().all(|(path, bytes)| host.read(path).unwrap() == *bytes));
        assert_eq!(host.paths_in("home".as_ref()).len(), 3);
    };
    Target { seeds: seeds(), run: Box::new(run) }
}

/// Each packet, after a file has been opened and a drawer locked; and each other service.
fn seeds() -> Vec<Vec<u8>> {
    let (zero, buffer, block, ten) = ([0, 0], [2, 0], [3, 0], [0, 10]);
    let (name, result) = (|index| [1, index], |index| [4, index]);
    let packet = |action, args: [[u8; 2]; 4]| [&[2, 1, action], args.as_flattened()].concat();
    let start = [packet(2, [block, zero, name(2), zero]), packet(8, [zero, name(1), zero, zero])];
    let shapes = [
        [result(1), buffer, ten, zero],
        [result(2), block, zero, zero],
        [zero, name(2), result(2), name(3)],
        [block, zero, name(4), buffer],
    ];
    let packets = (0..ACTIONS.len() as u8).map(|action| shapes.map(|args| packet(action, args)));
    let packets = packets.map(|packets| [&start[..], &packets].concat().concat());
    let services = (0..0x30).map(|service| {
        let text = [&[0, 0, 0, 12][..], b"topaz.font\0\0"].concat();
        [&text[..], &[1, service], [buffer, ten, ten, buffer, ten, ten].as_flattened()].concat()
    });
    packets.chain(services).collect()
}

struct Program<'a, H> {
    host: H,
    steps: Choices<'a>,
    /// The locks and the open files that it has been given.
    results: Vec<u32>,
    has_run: bool,
}

impl<H: DoorbellHandler> DoorbellHandler for Program<'_, H> {
    fn ring(&mut self, _: u32, memory: &mut GuestMemory) -> bool {
        for (path, address) in PATHS.iter().zip((NAMES..).step_by(16)) {
            memory.write(address, &[&[path.len() as u8], path.as_bytes()].concat()).unwrap();
        }
        // A reset, the handler's start, and the launcher's question.
        [[1, 0], [2, 40], [0x10, 0]].iter().for_each(|request| self.ask(request, memory));
        self.obey(memory);
        while !self.steps.0.is_empty() {
            self.step(memory);
        }
        self.has_run = true;
        true
    }
}

impl<H: DoorbellHandler> Program<'_, H> {
    fn ask(&mut self, request: &[u32], memory: &mut GuestMemory) {
        memory.set_longs(REQUEST, 0, request).unwrap();
        self.host.ring(REQUEST, memory);
    }

    /// Does as the handler does with its orders.
    fn obey(&mut self, memory: &mut GuestMemory) {
        for count in 0..8 {
            self.ask(&[4, 0], memory);
            match memory.long(REQUEST, 4).unwrap() {
                0 => return,
                3 => self.ask(&[6, STOCK + 0x800 * self.results.len() as u32], memory),
                4 => self.ask(&[5, PORTS + 64 * count, PORTS], memory),
                _ => {}
            }
        }
    }

    fn argument(&mut self) -> u32 {
        let kind = self.steps.byte() % 8;
        match (kind, u32::from(self.steps.byte())) {
            (0, small) => small,
            (1, name) => (NAMES + 16 * (name % PATHS.len() as u32)) >> 2,
            (2, offset) => BUFFER + offset,
            (3, offset) => (BUFFER >> 2) + offset,
            (4, index) => self.results[index as usize % self.results.len()],
            (5, small) => !small,
            (6, high) => high << 24 | self.steps.number(3) as u32,
            (_, bank) => bank << 16 | 0xFFFC,
        }
    }

    fn step(&mut self, memory: &mut GuestMemory) {
        match self.steps.byte() % 4 {
            0 => {
                let (offset, length) = (self.steps.number(2) % 0x1100, self.steps.byte());
                memory.write(BUFFER + offset as u32, self.steps.bytes(length.into())).unwrap();
            }
            1 => {
                let service = u32::from(self.steps.byte() % 0x30);
                let service = if service >= 0x28 { service - 0x28 + 0x100 } else { service };
                let arguments = [(); 6].map(|()| self.argument());
                self.ask(&[&[service], &arguments[..]].concat(), memory);
            }
            2 => self.send_packet(memory),
            _ => {
                let request = self.argument();
                self.host.ring(request, memory);
            }
        }
    }

    fn send_packet(&mut self, memory: &mut GuestMemory) {
        let port = PORTS + 64 * u32::from(self.steps.byte() % 4);
        let action = self.steps.one_of(&ACTIONS);
        let [a, mut b, c, d] = [(); 4].map(|()| self.argument());
        if action == ACTION_SET_FILE_SIZE {
            // A file of 512 MiB is allowed, and only slow.
            b = (b.cast_signed() % (1 << 20)).cast_unsigned();
        }
        memory.set_longs(MESSAGE, 10, &[PACKET]).unwrap();
        memory.set_longs(PACKET, 0, &[MESSAGE, PORTS, action, 0, 0, a, b, c, d]).unwrap();
        self.ask(&[3, port, MESSAGE], memory);
        let result = match memory.long(PACKET, 12).unwrap() {
            u32::MAX => memory.long(a << 2, 36).unwrap_or(0),
            lock => lock,
        };
        self.results.extend((result != 0).then_some(result));
        self.obey(memory);
    }
}
