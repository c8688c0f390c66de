//! The Amiga's hardware: the chips, the board, the drives, the input devices and the sound.
//!
//! A [`Machine`] is a pure function of its configuration, its disks and its inputs. It knows
//! nothing of AmigaOS, reads no clock and opens no file.

pub mod chipset;
mod cia;
mod floppy;
mod input;
mod machine;
mod pages;
mod sound;
mod time;

pub use lorraine_cpu::FpuModel;

pub use self::chipset::Chipset;
pub use self::chipset::agnus::blitter::Blitter;
pub use self::chipset::denise::Frame;
pub use self::chipset::paula::SoundLevel;
pub use self::chipset::paula::interrupts::Interrupt;
pub use self::floppy::Drive;
pub use self::input::{Button, Input, Key, PadButtons, Port, Stick};
pub use self::machine::*;
pub use self::sound::{Sample, Synthesiser};
pub use self::time::{Ticks, Video};
