//! Lorraine's own code that runs inside the Amiga, as `tools/build-guest` has built it.
//!
//! | Folder | Its job |
//! |---|---|
//! | `rom` | The operating system |
//! | `hostdrive` | The host board's ROM: the host drive's handler and the launcher |
//! | `kit` | The libraries, devices and commands that a Workbench disk would have |
//! | `sdk` | The headers and the start-up code that all of those are built with |

pub mod kit;

/// The numbers that this code and the host agree on, from `sdk/host_interface.h`.
pub mod interface {
    include!(concat!(env!("OUT_DIR"), "/host_interface.rs"));
}

/// The built-in ROM.
pub static ROM: &[u8] = include_bytes!("../rom/lorraine.rom");
/// A line for each of its functions: the address in hex, and the name.
pub static ROM_SYMBOLS: &str = include_str!("../rom/lorraine.symbols");
/// The host board's ROM.
pub static BOARD_ROM: &[u8] = include_bytes!("../hostdrive/board.bin");
/// The command that calls the launcher, which is all that the boot volume's script runs.
pub static START_COMMAND: &[u8] = include_bytes!("../hostdrive/Start");
