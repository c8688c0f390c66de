//! File formats: bytes in, values out. A format is told by content, never by a file's name.

pub mod adf;
pub mod animation;
pub mod archive;
mod blob;
mod budget;
pub mod checksums;
pub mod disk_names;
mod dms;
pub mod dos_disk;
mod error;
mod extended_adf;
mod format;
mod hard_disk;
pub mod host_names;
pub mod hunk;
pub mod icon;
mod iso;
mod panics;
pub mod playlist;
pub mod png;
mod recordings;
mod rectangle;
pub mod rom;
pub mod slave;
pub mod tree;
pub mod uaem;
mod unpack;
pub mod wav;

pub use blob::Blob;
pub use budget::Budget;
pub use error::MediaError;
use error::damaged;
pub use format::{Format, Unsupported};
pub use hard_disk::{Partition, Volumes};
use panics::decoding;
pub use panics::is_decoding;
pub use rectangle::Rectangle;
pub use unpack::{
    DiskSet, LARGEST_SET, NamedDisk, disk_set, floppy, unwrapped, volumes, zip_entries,
};

/// The most bytes of a file that is read whole: a floppy image, an executable or a ROM.
pub const SIZE_LIMIT: usize = 32 << 20;

/// Text from a file, with nothing left in it that a terminal would obey.
fn printable(text: impl Iterator<Item = char>) -> String {
    text.map(|c| if c.is_control() { '?' } else { c }).collect()
}

/// The big-endian longword at an offset, if the bytes reach that far.
fn long_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?))
}
