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

/// Each library's name, and the header with a `CALL` for each of its functions.
pub static CALL_HEADERS: &[(&str, &str)] = &[
    ("battclock.resource", include_str!("../sdk/amiga/calls/battclock.h")),
    ("console.device", include_str!("../sdk/amiga/calls/console.h")),
    ("disk.resource", include_str!("../sdk/amiga/calls/disk.h")),
    ("dos.library", include_str!("../sdk/amiga/calls/dos.h")),
    ("exec.library", include_str!("../sdk/amiga/calls/exec.h")),
    ("expansion.library", include_str!("../sdk/amiga/calls/expansion.h")),
    ("gadtools.library", include_str!("../sdk/amiga/calls/gadtools.h")),
    ("graphics.library", include_str!("../sdk/amiga/calls/graphics.h")),
    ("icon.library", include_str!("../sdk/amiga/calls/icon.h")),
    ("input.device", include_str!("../sdk/amiga/calls/input.h")),
    ("intuition.library", include_str!("../sdk/amiga/calls/intuition.h")),
    ("keymap.library", include_str!("../sdk/amiga/calls/keymap.h")),
    ("layers.library", include_str!("../sdk/amiga/calls/layers.h")),
    ("misc.resource", include_str!("../sdk/amiga/calls/misc.h")),
    ("potgo.resource", include_str!("../sdk/amiga/calls/potgo.h")),
    ("timer.device", include_str!("../sdk/amiga/calls/timer.h")),
    ("utility.library", include_str!("../sdk/amiga/calls/utility.h")),
    ("workbench.library", include_str!("../sdk/amiga/calls/workbench.h")),
    ("diskfont.library", include_str!("../sdk/amiga/diskfont.h")),
    ("iffparse.library", include_str!("../sdk/amiga/iffparse.h")),
];
