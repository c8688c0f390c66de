//! The formats that are recognised only to be refused with a remedy.

/// The formats that Lorraine recognises and does not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsupported {
    /// A floppy in MS-DOS's format.
    PcDisk,
    /// The settings of WinUAE, FS-UAE or one of their kin.
    Configuration,
    /// A RAR, xz, bzip2, tar or Zoo archive.
    OtherArchive,
    /// MAME's packed image of a CD or a hard disk.
    Chd,
    /// A volume in a file system that no ROM has.
    FileSystem,
    /// A program for another processor or system.
    Elf,
}

impl Unsupported {
    /// The format's name, with its article.
    pub fn name(self) -> &'static str {
        match self {
            Self::PcDisk => "a floppy of a PC or an Atari ST",
            Self::Configuration => "another emulator's configuration",
            Self::OtherArchive => "a RAR, xz, bzip2, tar or Zoo archive",
            Self::Chd => "a CHD image",
            Self::FileSystem => "a volume in PFS or SFS",
            Self::Elf => "an ELF program, for AmigaOS 4, MorphOS or another system",
        }
    }

    /// How to get from this format to one that runs.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::PcDisk => {
                "Copy its files out, for instance with mtools, and give those to --mount."
            }
            Self::Configuration => "Give the disks, the hard disk or the folder that it names.",
            Self::OtherArchive => "Unpack it, and give the drawer or the ADF disk images.",
            Self::Chd => "Unpack it with MAME's `chdman`, and give the image.",
            Self::FileSystem => "Copy its files out, for instance with hst-imager, and give those.",
            Self::Elf => "Look for a release for the 68000 Amiga.",
        }
    }
}
