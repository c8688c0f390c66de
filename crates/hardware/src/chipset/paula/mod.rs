//! Paula: sound, the disk controller, the serial port, the pot inputs and the interrupts.
//!
//! Nothing here is clocked slot by slot. Each part says when it next has something to do, and is
//! called then. Paula has no address lines: once a line she tells Agnus which words she wants.

pub mod audio;
pub mod disk;
pub mod interrupts;
pub mod pots;
pub mod serial;

use serde::{Deserialize, Serialize};

use self::audio::Audio;
pub use self::audio::SoundLevel;
use self::disk::DiskController;
use self::interrupts::Interrupts;
use self::pots::Pots;
use self::serial::Serial;

bitflags::bitflags! {
    /// The modes of the disk controller and the audio channels.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Adkcon: u16 {
        const PRECOMP = 7 << 12;
        const UARTBRK = 1 << 11;
        const WORDSYNC = 1 << 10;
        const MSBSYNC = 1 << 9;
        const FAST = 1 << 8;
        const ATPER = 0xF0;
        const ATVOL = 0x0F;
    }
}

/// The chip.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Paula {
    pub adkcon: Adkcon,
    pub interrupts: Interrupts,
    pub audio: Audio,
    pub disk: DiskController,
    pub serial: Serial,
    pub pots: Pots,
}
