//! Where saves are kept. The layout is a stored format; `docs/files.md` describes it.
//!
//! ```text
//! saves/Lemmings-1f0c9a7e5b3d2468/    the file's name, and a hash of the disks in it
//!     disk1.adf                       the whole of its first disk, as the Amiga left it
//!     original.txt                    where the file was
//! saves/Score4-77d01e5c9a3b8f42/      an archive's or a drawer's
//!     Score4/Scores                   each file that the Amiga wrote
//!     original.lorraine
//! ```
//!
//! The hash keeps saves away from an original that has changed. The name keeps two copies of a
//! blank disk apart. The note on the original lets saves follow it when it is moved or renamed.

pub mod backup;
mod disks;
pub mod last_run;
mod lookup;
mod note;

pub use self::disks::{DiskSave, disk_folder};
pub use self::lookup::{Original, SaveFolder};
pub use self::note::program_key;
