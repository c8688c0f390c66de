//! The user's disks: which is in which drive, and keeping what the Amiga writes to them.

mod drives;
mod floppy;
mod stored;

pub use self::drives::Drives;
pub use self::floppy::Floppy;
pub use self::stored::StoredFloppy;
