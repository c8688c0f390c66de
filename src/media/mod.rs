//! File formats: bytes in, values out. A format is told by content, never by a file's name.

pub mod adf;
pub mod animation;
pub mod archive;
pub mod checksums;
mod dms;
pub mod dos_disk;
mod format;
pub mod hunk;
pub mod icon;
pub mod png;
pub mod rom;
pub mod tree;
pub mod uaem;
mod unpack;
pub mod wav;

pub use format::{Format, Unsupported};
pub use unpack::{NamedDisk, SIZE_LIMIT, disks, zip_entries};

/// Why some bytes cannot be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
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
    /// An archive that cannot be unpacked, with the decompressor's words.
    #[error("the archive is damaged or cannot be unpacked: {0}")]
    Damaged(String),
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
    /// A `.info` file that Workbench would not show.
    #[error("the icon is damaged")]
    BadIcon,
    /// More than [`SIZE_LIMIT`], packed or unpacked.
    #[error("it holds more than the limit of {} MiB", SIZE_LIMIT >> 20)]
    TooLarge,
    /// Archives within archives, without end.
    #[error("its archives are nested too deeply")]
    TooDeep,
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
    /// What the user can do about it.
    pub fn remedy(&self) -> &'static str {
        match self {
            Self::Empty | Self::TruncatedDisk(_) | Self::BadExecutable(_) => {
                "Copy or download it again."
            }
            Self::Foreign => "Give an ADF file, a program, its drawer, or an LHA or ZIP archive.",
            Self::Unsupported(format) => format.remedy(),
            Self::RomForDisk => "Unpack it if it is packed, and give it with --rom.",
            Self::Damaged(_) => "Download it again, or unpack it and give what is in it.",
            Self::Encrypted => "Unpack it with its password: for a DMS, `xdms -p PASSWORD u FILE`.",
            Self::NoDisk => {
                "Give a program, a drawer or an archive of files without --df0 to --df3."
            }
            Self::NothingToRun => {
                "Look for a release with more than sources or data. Name disk images one by one."
            }
            Self::NoFileSystem => "Give the disk alone, to boot it.",
            Self::BadIcon => "Give the program itself.",
            Self::TooLarge | Self::TooDeep => {
                "Unpack the disks or files that you want, and give those."
            }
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

/// Text from a file, with nothing left in it that a terminal would obey.
fn printable(text: impl Iterator<Item = char>) -> String {
    text.map(|c| if c.is_control() { '?' } else { c }).collect()
}

/// The big-endian longword at an offset, if the bytes reach that far.
fn long_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?))
}
