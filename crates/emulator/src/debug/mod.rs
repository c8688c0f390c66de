//! Seeing why a program fails: GDB, traces, a profile, coverage, a picture of the DMA slots, the
//! checker, and reports of crashes and hangs.
//!
//! All of it looks at the machine between two instructions, and none of it changes the run. Only
//! the crash report is there unasked; it reads what the machine notes in any case.

mod callers;
mod check;
mod coverage;
mod dma;
mod gdb;
mod hang;
mod monitor;
mod observers;
mod profile;
mod report;
mod symbols;
mod trace;

pub use self::gdb::Visit;
pub use self::hang::whereabouts;
pub use self::observers::{Observers, ProgramFile};
pub use self::report::CrashReport;
pub use self::symbols::Symbols;
