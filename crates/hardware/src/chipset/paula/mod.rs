//! Paula: sound, the disk controller, the serial port, the pot inputs and the interrupts.
//!
//! Nothing here is clocked slot by slot. Each part says when it next has something to do, and is
//! called then. Paula has no address lines: once a line she tells Agnus which words she wants.

mod adkcon;
pub mod audio;
pub mod disk;
pub mod interrupts;
pub mod pots;
pub mod serial;

use serde::{Deserialize, Serialize};

pub use self::adkcon::Adkcon;
use self::audio::Audio;
pub use self::audio::SoundLevel;
use self::disk::DiskController;
use self::interrupts::Interrupts;
use self::pots::Pots;
use self::serial::Serial;
use crate::time::Ticks;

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

impl Paula {
    /// Whether one from a file can be run.
    pub fn is_possible(&self) -> bool {
        self.interrupts.is_possible()
            && self.audio.is_possible()
            && self.disk.is_possible()
            && self.serial.next_event() <= Ticks::NEVER
    }
}
