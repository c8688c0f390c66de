//! The machine from outside: running it, and what goes in and comes out.

use lorraine_floppy::Disk;

use super::agenda::Event;
use super::board::Board;
use super::digest::Digest;
use super::polling::{self, Bounds};
use super::socket::Socket;
use super::wide_bus::WideBus;
use super::{Config, ConfigError, DoorbellHandler, Happening, Rom, Stepping};
use crate::chipset::denise::Frame;
use crate::chipset::paula::SoundLevel;
use crate::floppy::Drive;
use crate::input::{Input, Keyboard};
use crate::time::Ticks;

/// An Amiga.
#[derive(Clone)]
pub struct Machine {
    pub(super) cpu: Box<Socket>,
    pub(super) board: Box<WideBus>,
    pub(super) sound: Vec<SoundLevel>,
    pub(super) serial: Vec<u8>,
    /// What a digest starts from, if the machine was handed over already booted.
    pub(super) digest_of_boot: Option<Box<Digest>>,
}

impl Machine {
    /// Builds a machine and switches it on.
    pub fn new(config: Config, rom: &Rom) -> Result<Self, ConfigError> {
        config.check()?;
        let mut cpu = Box::new(Socket::new(&config));
        let mut board = Box::new(WideBus::new(Board::new(config, rom)));
        cpu.reset(&mut board);
        Ok(Self { cpu, board, sound: Vec::new(), serial: Vec::new(), digest_of_boot: None })
    }

    /// What the machine was built from.
    pub fn config(&self) -> &Config {
        &self.board.config
    }

    /// Runs until a frame is complete, which gives `true`, or else until `limit`.
    ///
    /// Either way it stops between two instructions, and so a little later. The host is whoever is
    /// behind the host board's doorbell.
    pub fn run_frame_with(&mut self, limit: Ticks, host: &mut dyn DoorbellHandler) -> bool {
        let frames = self.frames();
        while self.may_go_on(limit, frames, host) {
            let (cpu, bus, bounds) =
                (&mut *self.cpu, &mut *self.board, Bounds { limit, frame: frames });
            match bus.config.stepping {
                Stepping::Fast if cpu.is_asleep(bus.paula.interrupts.sampled_level()) => {
                    bus.sleep_on(bounds)
                }
                Stepping::Fast if bus.now >= bus.round.next_try && cpu.seems_to_loop() => {
                    polling::run(cpu, bus, bounds)
                }
                _ => cpu.run(bus),
            }
        }
        self.collect_outputs();
        self.frames() != frames
    }

    /// Between two instructions: lets the chips and the host catch up, and says whether the frame
    /// with this number goes on.
    #[inline]
    pub(super) fn may_go_on(
        &mut self,
        limit: Ticks,
        frame: u64,
        host: &mut dyn DoorbellHandler,
    ) -> bool {
        self.board.cross_horizon(limit);
        self.board.answer_doorbell(host) && self.board.now < limit && self.frames() == frame
    }

    pub(super) fn collect_outputs(&mut self) {
        let board = &mut self.board.board;
        board.settle_blit();
        board.settle_audio(board.slot);
        self.sound.clear();
        self.sound.append(&mut board.paula.audio.levels);
        self.serial = std::mem::take(&mut board.paula.serial.sent);
        if let Some(digest) = &mut board.digest {
            digest.add_sound(&self.sound);
        }
    }

    /// The time since power-on.
    pub fn now(&self) -> Ticks {
        // The chips are ahead of a CPU that has posted a write.
        self.board.now.max(self.board.slot)
    }

    /// How many frames have been completed.
    pub fn frames(&self) -> u64 {
        self.board.denise.monitor.frames()
    }

    /// The last whole frame.
    pub fn frame(&self) -> &Frame {
        self.board.denise.monitor.frame()
    }

    /// The changes of the sound outputs during the last `run_frame`, in order, none after `now`.
    pub fn sound(&self) -> &[SoundLevel] {
        &self.sound
    }

    /// The bytes that left the serial port during the last `run_frame`.
    pub fn serial(&self) -> &[u8] {
        &self.serial
    }

    /// Whether the serial port has a partner, and how many of its bytes have yet to arrive.
    pub fn serial_line(&self) -> (bool, usize) {
        let receiver = &self.board.paula.serial.receiver;
        (receiver.has_partner, receiver.coming.len())
    }

    /// Applies what the user does now.
    pub fn input(&mut self, input: Input) {
        self.note(Happening::Input(input));
        let board = &mut self.board.board;
        match input {
            Input::Key(key, down) => {
                board.keyboard.set_key(key, down, board.slot);
                board.agenda.set(Event::Keyboard, board.keyboard.next_event());
                board.look_ahead();
                if board.keyboard.wants_reset() {
                    self.reset();
                }
            }
            Input::Mouse(port, right, down) => board.controllers[port as usize].roll(right, down),
            Input::Button(port, button, down) => {
                board.controllers[port as usize].set_button(button, down)
            }
            Input::Pad(port, buttons) => board.controllers[port as usize].pad_buttons = buttons,
            Input::Stick(port, stick) => board.controllers[port as usize].set_stick(stick),
            Input::SerialPartner(is_there) => board.paula.serial.receiver.has_partner = is_there,
            Input::SerialByte(byte) => {
                board.paula.serial.receive(byte, board.slot);
                board.agenda.set(Event::Serial, board.paula.serial.next_event());
                board.look_ahead();
            }
        }
    }

    /// Presses Ctrl and both Amiga keys.
    pub fn reset(&mut self) {
        self.note(Happening::Upset);
        self.board.keyboard = Keyboard::new(self.now());
        self.board.reset();
        self.cpu.reset(&mut self.board);
    }

    /// Puts a disk in a drive. One that was there is returned, and the drive stays empty for 2 s.
    pub fn insert_disk(&mut self, drive: usize, disk: Disk) -> Option<Disk> {
        self.change_drive(drive, |drive, now| drive.insert(disk, now))
    }

    /// Takes the disk out of a drive.
    pub fn eject_disk(&mut self, drive: usize) -> Option<Disk> {
        self.change_drive(drive, Drive::eject)
    }

    fn change_drive(
        &mut self,
        drive: usize,
        change: impl FnOnce(&mut Drive, Ticks) -> Option<Disk>,
    ) -> Option<Disk> {
        self.note(Happening::Upset);
        let now = self.now();
        let disk =
            self.board.change_drives(now, |drives| change(drives.drives.get_mut(drive)?, now));
        self.board.look_ahead();
        disk
    }

    /// The disk in a drive.
    pub fn disk(&self, drive: usize) -> Option<&Disk> {
        self.board.drives.drives.get(drive)?.disk()
    }

    /// Whether a write to the drive's disk has ended since the last call, and none is under way.
    pub fn take_disk_written(&mut self, drive: usize) -> bool {
        !self.board.paula.disk.is_writing()
            && self.board.drives.drives.get_mut(drive).is_some_and(Drive::take_written)
    }

    /// Whether the CPU has halted on a double fault.
    pub fn is_halted(&self) -> bool {
        self.cpu.is_halted()
    }

    /// A byte of RAM or ROM, read without side effects.
    pub fn peek(&self, address: u32) -> Option<u8> {
        self.board.peek(address)
    }

    /// Starts to hash every frame and sound level from here on.
    pub fn start_digest(&mut self) {
        self.board.digest = Some(self.digest_of_boot.take().unwrap_or_default());
    }

    /// The hash of all that, memory and the clock, if one was started.
    pub fn digest(&self) -> Option<u128> {
        Some(self.board.digest.as_ref()?.finish(self.board.memory.ram(), self.board.now))
    }
}
