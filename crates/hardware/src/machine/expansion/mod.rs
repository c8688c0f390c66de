//! The boards that can be in the Zorro II slots.

mod autoconfig;
mod host_board;

pub use self::autoconfig::{Autoconfig, ZorroBoard};
pub use self::host_board::HostBoard;
