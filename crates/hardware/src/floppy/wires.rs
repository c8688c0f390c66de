//! The wires between the CIAs and the drives.

use serde::{Deserialize, Serialize};

bitflags::bitflags! {
    /// The wires from port B of CIA B to all drives. Each is active when low.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Control: u8 {
        const MTR = 1 << 7;
        const SEL = 0xF << 3;
        const SIDE = 1 << 2;
        const DIR = 1 << 1;
        const STEP = 1;
    }

    /// The wires that a selected drive pulls low at port A of CIA A.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Status: u8 {
        const RDY = 1 << 5;
        const TK0 = 1 << 4;
        const WPRO = 1 << 3;
        const CHNG = 1 << 2;
    }
}

impl Control {
    pub fn selects(self, drive: usize) -> bool {
        self.bits() & 8 << drive == 0
    }
}
