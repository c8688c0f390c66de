//! This computer, as the emulator knows it: its disk, its clock, a port for GDB and a serial cable.

mod cable;
mod disk;
pub mod folders;
mod gdb_port;

use std::sync::Arc;

use lorraine_emulator::Host;

/// Nobody is told the notices yet.
pub fn this_computer() -> Host {
    Host::new(Arc::new(disk::DiskStorage)).with_gdb(gdb_port::open).with_cable(cable::open)
}
