//! A floppy disk, as tracks of MFM cells. The file formats make one, and a drive turns it.

mod disk;
mod mfm;
mod track;

pub use self::disk::{Content, Disk, TRACKS};
pub use self::track::Track;
