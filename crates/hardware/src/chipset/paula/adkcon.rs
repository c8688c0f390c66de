//! The register that the disk controller and the audio channels share.

use serde::{Deserialize, Serialize};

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
