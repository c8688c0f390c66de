//! File formats: bytes in, values out. A format is told by content, never by a file's name.

pub mod adf;
pub mod animation;
pub mod archive;
mod blob;
mod budget;
pub mod checksums;
pub mod debug_info;
pub mod disk_names;
mod dms;
pub mod document;
pub mod dos_disk;
pub mod elf;
mod error;
mod extended_adf;
mod fields;
mod format;
mod hard_disk;
pub mod host_names;
pub mod hunk;
mod hunk_types;
pub mod icon;
mod iso;
mod limits;
mod panics;
pub mod playlist;
pub mod png;
pub mod powerpacker;
mod recordings;
mod rectangle;
pub mod rom;
pub mod slave;
pub mod tree;
pub mod uaem;
mod unpack;
mod unsupported;
pub mod wav;

pub use blob::Blob;
pub use budget::Budget;
pub use error::MediaError;
use error::damaged;
use fields::{long_at, printable};
pub use format::Format;
pub use hard_disk::{Partition, Volumes};
pub use limits::SIZE_LIMIT;
use panics::decoding;
pub use panics::is_decoding;
pub use rectangle::Rectangle;
pub use unpack::{
    DiskSet, LARGEST_SET, NamedDisk, disk_set, floppy, unwrapped, volumes, zip_entries,
};
pub use unsupported::Unsupported;
