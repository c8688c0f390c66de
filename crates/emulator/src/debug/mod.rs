//! Seeing why a program fails: GDB, traces, a profile, a picture of the DMA slots, crash reports.
//!
//! All of it looks at the machine between two instructions, and none of it changes the run. Only
//! the crash report is there unasked; it reads what the machine notes in any case.

mod dma;
mod gdb;
mod monitor;
mod observers;
mod profile;
mod report;
mod symbols;
mod trace;

pub use self::gdb::Visit;
pub use self::observers::Observers;
pub use self::report::CrashReport;
pub use self::symbols::Symbols;
