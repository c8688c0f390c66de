//! A server for GDB.
//!
//! | File | Its job |
//! |---|---|
//! | `server` | The connection, and taking turns with the run |
//! | `protocol` | GDB's requests, through the `gdbstub` crate |
//! | `debuggee` | When the machine stops, going forward or back |
//! | `elf` | Telling GDB where the sections of the program's ELF file lie |
//! | `history` | Snapshots, and replaying from them |

mod debuggee;
mod elf;
mod history;
mod protocol;
mod server;
mod threads;

pub use self::debuggee::Debuggee;
pub use self::elf::Elf;
pub use self::server::{Server, Visit};
