//! The machine: a CPU on a [board](board::Board).

mod agenda;
mod amiga;
mod battery_clock;
mod board;
mod config;
mod cpu_bus;
mod digest;
mod doorbell;
mod effect;
mod events;
mod expansion;
mod fast;
mod gayle;
mod inspect;
mod late_blit;
mod lookahead;
mod memory;
mod noting;
mod panel;
mod pipeline;
mod polling;
mod probes;
mod registers;
mod round;
mod settling;
mod slots;
mod socket;
mod state;
mod still_lines;
mod tap;
#[cfg(test)]
mod tests;
mod validity;
mod wide_bus;
mod wiring;
mod zorro;

pub use self::amiga::Machine;
pub use self::config::{Config, ConfigError, Processor, Rom, Stepping};
pub use self::doorbell::{DoorbellHandler, GuestMemory, HostWrite, WildPointer};
pub use self::probes::SpriteImage;
pub use self::state::{Booted, Snapshot};
pub use self::tap::{
    Access, CpuStep, Fault, FaultProbe, Happening, Owner, Responder, SlotMap, Stamp,
};
