//! What the user is told along the way. The terminal, the window, a report and the library each
//! show it in their own manner.

mod finding;
mod kinds;
mod system;

pub use self::finding::{Finding, FindingKind};
pub use self::kinds::{BackupReason, Level, Notice};
