//! What can be wrong with a file's content, and what the user can do about it.

use std::fmt::Display;
use std::io;

use super::limits::{DEEPEST, DEEPEST_NESTING, LONGEST_STORED_NAME, MOST_ENTRIES, MOST_UNPACKED};
use super::printable;
use super::{SIZE_LIMIT, Unsupported};

/// Why some bytes cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MediaError {
    /// No bytes at all.
    #[error("the file is empty")]
    Empty,
    /// No format that Lorraine knows.
    #[error("not an Amiga disk image, executable, icon or ROM, nor an archive")]
    Foreign,
    /// A known format that Lorraine does not run.
    #[error("this is {}, which Lorraine does not run", .0.name())]
    Unsupported(Unsupported),
    /// The start of a disk image, of this many bytes.
    #[error("the disk image is truncated: it has {0} bytes, and a whole ADF has 901120")]
    TruncatedDisk(usize),
    /// A ROM where a disk was expected.
    #[error("this is a ROM image, not a disk")]
    RomForDisk,
    /// An archive or an image that cannot be unpacked, and why.
    #[error("it is damaged or cannot be unpacked: {0}")]
    Damaged(String),
    /// One that ends before all that it lists.
    #[error("it is damaged: the file is cut short")]
    CutShort,
    /// A hard disk or a partition that is not formatted, or not whole.
    #[error("the hard disk has no AmigaDOS root block: it is cut short or was never formatted")]
    NoRootBlock,
    /// The host's own error in reading.
    #[error("cannot read it: {0}")]
    Unreadable(String),
    /// The host's error in writing a temporary file.
    #[error("cannot unpack it into the folder for temporary files: {0}")]
    NoRoom(String),
    /// A DMS or ZIP archive with a password.
    #[error("the archive is encrypted with a password")]
    Encrypted,
    /// Something else where a disk was expected.
    #[error("this is not an ADF disk image, nor an archive that holds one")]
    NoDisk,
    /// Files of which none is a program or a disk.
    #[error("there is nothing to run in it: no Amiga program was found")]
    NothingToRun,
    /// A disk whose files cannot be listed.
    #[error("the disk has no AmigaDOS file system")]
    NoFileSystem,
    /// A hunk file that no ROM would load, and why.
    #[error("the executable is damaged: {0}")]
    BadExecutable(&'static str),
    /// An ELF file for the 68000 that cannot become hunks, and why.
    #[error("this ELF file cannot be loaded: {0}")]
    UnloadableElf(String),
    /// A `.info` file that Workbench would not show.
    #[error("the icon is damaged")]
    BadIcon,
    /// A floppy or an executable of more than [`SIZE_LIMIT`].
    #[error("it is larger than the limit of {} MiB for a file of its kind", SIZE_LIMIT >> 20)]
    TooLargeForItsKind,
    /// Archives that unpack to too much.
    #[error("it unpacks to more than the limit of {} GiB", MOST_UNPACKED >> 30)]
    TooLarge,
    /// Too many entries.
    #[error("it holds more than the limit of {MOST_ENTRIES} files and drawers")]
    TooMany,
    /// Archives within archives, without end.
    #[error("its archives are nested more deeply than the limit of {DEEPEST_NESTING}")]
    TooDeep,
    /// Drawers within drawers, likewise.
    #[error("its drawers are nested more deeply than the limit of {DEEPEST}")]
    PathTooDeep,
    /// A name that no file system has.
    #[error("a name in it is longer than the limit of {LONGEST_STORED_NAME} characters")]
    NameTooLong,
    /// A size that no ROM has.
    #[error("not a whole ROM image: it has {0} bytes, and a ROM has 256 KiB, 512 KiB or 1 MiB")]
    RomSize(usize),
    /// The size of a ROM, without its content.
    #[error("not an Amiga ROM: it has no reset vector that points into it")]
    NotRom,
    /// An encrypted ROM without its key.
    #[error("the ROM is encrypted, and there is no rom.key beside it")]
    NoKey,
    /// An encrypted ROM with another one's key.
    #[error("the ROM is encrypted, and the rom.key beside it does not fit")]
    WrongKey,
    /// A fault of the archive's entry of this name.
    #[error("{0}: {1}")]
    Inside(String, Box<MediaError>),
}

impl MediaError {
    /// The same fault, of an entry.
    pub fn inside(self, entry: &str) -> Self {
        Self::Inside(printable(entry.chars()), self.into())
    }

    /// Whether one of the limits on a file as a whole has been passed.
    pub fn is_limit(&self) -> bool {
        use MediaError::*;
        match self {
            Inside(_, error) => error.is_limit(),
            error => matches!(error, TooLarge | TooMany | TooDeep | PathTooDeep | NameTooLong),
        }
    }

    /// What the user can do about it.
    pub fn remedy(&self) -> &'static str {
        match self {
            Self::Empty
            | Self::TruncatedDisk(_)
            | Self::CutShort
            | Self::NoRootBlock
            | Self::BadExecutable(_) => "Copy or download it again.",
            Self::UnloadableElf(_) => "Build it with -fno-pic -nostdlib -static -Wl,--emit-relocs.",
            Self::Foreign => {
                "Give an ADF file, a program, its drawer, an archive, or a CD or hard-disk image."
            }
            Self::Unsupported(format) => format.remedy(),
            Self::RomForDisk => "Unpack it if it is packed, and give it with --rom.",
            Self::Damaged(_) => "Download it again, or unpack it and give what is in it.",
            Self::Encrypted => "Unpack it with its password: for a DMS, `xdms -p PASSWORD u FILE`.",
            Self::NoDisk => {
                "Give a program, a drawer or an archive of files without --df0 to --df3."
            }
            Self::NothingToRun => "Look for a release with more than sources or data.",
            Self::NoFileSystem => "Give the disk alone, to boot it.",
            Self::BadIcon => "Give the program itself.",
            Self::Unreadable(_) => "Check that the file is still there, and that you may read it.",
            Self::NoRoom(_) => "Make room there, or name another folder in TMPDIR.",
            Self::TooLargeForItsKind => "Check that it is the file that you meant.",
            Self::TooLarge
            | Self::TooMany
            | Self::TooDeep
            | Self::PathTooDeep
            | Self::NameTooLong => "Unpack the disks or files that you want, and give those.",
            Self::RomSize(_) | Self::NotRom => {
                "Give a whole, unpacked ROM image, or get the free one with `lorraine rom install`."
            }
            Self::NoKey | Self::WrongKey => {
                "Copy rom.key from the Amiga Forever that the ROM came with into the same folder."
            }
            Self::Inside(_, error) => error.remedy(),
        }
    }
}

/// A decoder's error, unless it only passes on a fault of the bytes that it was given.
impl From<io::Error> for MediaError {
    fn from(error: io::Error) -> Self {
        match error.downcast() {
            Ok(error) => error,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Self::CutShort,
            Err(error) => damaged(error),
        }
    }
}

pub(super) fn damaged(error: impl Display) -> MediaError {
    MediaError::Damaged(printable(error.to_string().chars()))
}
