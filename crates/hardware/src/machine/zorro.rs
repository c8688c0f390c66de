//! The Zorro bus, which has all that no part of the Amiga itself answers.

use super::board::Board;
use super::expansion::{Autoconfig, ZorroBoard};
use super::memory::Region;
use crate::time::Ticks;

impl Board {
    /// In the order in which they are configured.
    fn zorro_boards(&mut self) -> impl Iterator<Item = &mut dyn ZorroBoard> {
        [&mut self.ram_board as &mut dyn ZorroBoard, &mut self.host_board].into_iter()
    }

    /// Only the first board without an address shows itself.
    fn unconfigured(&mut self) -> Option<&mut Autoconfig> {
        self.zorro_boards().map(ZorroBoard::slot).find(|slot| slot.answers())
    }

    pub fn read_expansion(&mut self, region: Region, address: u32) -> Option<u16> {
        match region {
            Region::Autoconfig => self.unconfigured()?.read_description(address),
            _ => self.zorro_boards().find_map(|board| board.read(address)),
        }
    }

    pub fn write_expansion(&mut self, region: Region, address: u32, value: u16, lanes: u16) {
        if region == Region::Autoconfig {
            self.unconfigured().into_iter().for_each(|slot| slot.configure(address, value, lanes));
            return self.memory.place_fast_ram(self.ram_board.address());
        }
        self.zorro_boards().for_each(|board| board.write(address, value, lanes));
        if self.host_board.request.is_some() {
            self.horizon = Ticks(0);
        }
    }

    /// Takes the boards' addresses away.
    pub fn reset_expansion(&mut self) {
        self.zorro_boards().for_each(ZorroBoard::reset);
        self.memory.place_fast_ram(None);
    }
}
