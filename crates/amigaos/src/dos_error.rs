//! AmigaDOS's error codes, and which of them a fault of the host becomes.

use std::io;

use lorraine_hardware::WildPointer;

/// A packet's second result, as `dos/dos.h` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DosError {
    NoFreeStore = 103,
    BadNumber = 115,
    ObjectInUse = 202,
    ObjectExists = 203,
    ObjectNotFound = 205,
    ActionNotKnown = 209,
    InvalidComponentName = 210,
    InvalidLock = 211,
    ObjectWrongType = 212,
    DiskWriteProtected = 214,
    RenameAcrossDevices = 215,
    DirectoryNotEmpty = 216,
    TooManyLevels = 217,
    SeekError = 219,
    CommentTooBig = 220,
    DiskFull = 221,
    DeleteProtected = 222,
    WriteProtected = 223,
    ReadProtected = 224,
    NoMoreEntries = 232,
}

pub type Result<T> = std::result::Result<T, DosError>;

impl From<WildPointer> for DosError {
    fn from(_: WildPointer) -> Self {
        Self::BadNumber
    }
}

impl DosError {
    /// What a failure to write on the host is to the Amiga.
    pub fn of_writing(error: &io::Error) -> Self {
        use io::ErrorKind::*;
        match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => Self::DiskFull,
            AlreadyExists => Self::ObjectExists,
            DirectoryNotEmpty => Self::DirectoryNotEmpty,
            InvalidFilename | InvalidInput => Self::InvalidComponentName,
            _ => Self::DiskWriteProtected,
        }
    }
}

/// A length from a packet.
pub fn positive(length: u32) -> Result<u32> {
    if length.cast_signed() < 0 { Err(DosError::BadNumber) } else { Ok(length) }
}
