//! All that the emulator knows of its host: files and the date.
//!
//! [`Storage`] is the few things that a host must offer. [`MemoryStorage`] offers them without one.

mod helpers;
mod memory;
mod pending;
mod traits;

pub use self::memory::MemoryStorage;
pub use self::pending::{OWN_SUFFIX, PendingFile, replace_file, replace_folder};
pub use self::traits::{Access, Entry, File, Kind, Metadata, OwnFolder, StandardStream, Storage};
