//! The board. So far this is the outline that the front ends are written against.

mod config;

pub use config::{Config, ConfigError, Rom, Stepping};

pub use crate::chipset::denise::Frame;
pub use crate::chipset::paula::SoundLevel;
use crate::floppy::Disk;
use crate::input::Input;
use crate::time::Ticks;

/// An Amiga.
pub struct Machine {
    config: Config,
    now: Ticks,
    frames: u64,
    frame: Frame,
}

impl Machine {
    /// Builds a machine and switches it on.
    pub fn new(config: Config, _rom: &Rom) -> Result<Self, ConfigError> {
        config.check()?;
        Ok(Self {
            config,
            now: Ticks(0),
            frames: 0,
            frame: Frame::new(),
        })
    }
    /// What the machine was built from.
    pub fn config(&self) -> &Config {
        &self.config
    }
    /// Runs until a frame is complete, which gives `true`, or else until `limit`.
    pub fn run_frame(&mut self, limit: Ticks) -> bool {
        let end = Ticks((self.frames + 1) * 313 * 227 * 8);
        self.now = end.min(limit);
        self.frames += u64::from(end <= limit);
        end <= limit
    }
    /// The time since power-on.
    pub fn now(&self) -> Ticks {
        self.now
    }
    /// How many frames have been completed.
    pub fn frames(&self) -> u64 {
        self.frames
    }
    /// The last whole frame.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }
    /// The changes of the sound outputs during the last `run_frame`, in order, none after `now`.
    pub fn sound(&self) -> &[SoundLevel] {
        &[]
    }
    /// The bytes that left the serial port during the last `run_frame`.
    pub fn serial(&self) -> &[u8] {
        &[]
    }
    /// Applies what the user does now.
    pub fn input(&mut self, _input: Input) {}
    /// Presses Ctrl and both Amiga keys.
    pub fn reset(&mut self) {}
    /// Puts a disk in a drive. One that was there is returned, and the drive stays empty for 2 s.
    pub fn insert_disk(&mut self, _drive: usize, _disk: Disk) -> Option<Disk> {
        None
    }
    /// Takes the disk out of a drive.
    pub fn eject_disk(&mut self, _drive: usize) -> Option<Disk> {
        None
    }
    /// The disk in a drive.
    pub fn disk(&self, _drive: usize) -> Option<&Disk> {
        None
    }
    /// Whether a write to the drive's disk has ended since the last call, and none is under way.
    pub fn take_disk_written(&mut self, _drive: usize) -> bool {
        false
    }
    /// Whether the CPU has halted on a double fault.
    pub fn is_halted(&self) -> bool {
        false
    }
    /// A byte of RAM or ROM, read without side effects.
    pub fn peek(&self, _address: u32) -> Option<u8> {
        None
    }
    /// Starts to hash every frame and sound level from here on.
    pub fn start_digest(&mut self) {}
    /// The hash of all that, memory and the clock, if one was started.
    pub fn digest(&self) -> Option<u128> {
        None
    }
}
