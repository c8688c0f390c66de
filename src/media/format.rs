//! Telling formats apart by their content.

use super::archive::gzip;
use super::{Blob, MediaError, adf, extended_adf, hard_disk, iso, rom};

/// Enough of a file for every mark but those of a CD and a partition table.
const SHORT_HEAD: usize = 2048;

/// What a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The sectors of a floppy, perhaps not all of them.
    Adf,
    /// UAE's image of a floppy with raw tracks.
    ExtendedAdf,
    /// A floppy packed by the Disk Masher System.
    Dms,
    /// One compressed file; with an ADF inside, also called ADZ.
    Gzip,
    /// A ZIP archive.
    Zip,
    /// An LHA archive.
    Lha,
    /// An LZX archive.
    Lzx,
    /// A hard disk, with or without a partition table.
    HardDisk,
    /// An ISO 9660 image.
    Cd,
    /// A hunk file.
    Executable,
    /// A `.info` file.
    Icon,
    /// A ROM image.
    Rom,
    /// Something that Lorraine can only name.
    Unsupported(Unsupported),
    /// None of these.
    Foreign,
}

/// The formats that Lorraine recognises and does not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsupported {
    /// The Software Preservation Society's image.
    Ipf,
    /// A SuperCard Pro or HxC recording.
    Flux,
    /// The loader of a game that was installed for WHDLoad.
    Slave,
    /// A 7-Zip, RAR, xz, bzip2, tar or Zoo archive.
    OtherArchive,
    /// MAME's packed image of a CD or a hard disk.
    Chd,
    /// A volume in a file system that no ROM has.
    FileSystem,
    /// A program for another processor or system.
    Elf,
}

/// Bytes that mark a format, and their offset.
const SIGNATURES: &[(usize, &[u8], Format)] = {
    use Format::Unsupported as Named;
    &[
        (0, b"\x1F\x8B\x08", Format::Gzip),
        (0, b"PK\x03\x04", Format::Zip),
        (0, b"PK\x05\x06", Format::Zip),
        (0, b"PK00PK\x03\x04", Format::Zip),
        (0, b"DMS!", Format::Dms),
        (0, extended_adf::OLD_MARK, Format::ExtendedAdf),
        (0, extended_adf::MARK, Format::ExtendedAdf),
        (0, b"\0\0\x03\xF3", Format::Executable),
        (0, b"\xE3\x10\0\x01", Format::Icon),
        (0, b"CAPS\0", Named(Unsupported::Ipf)),
        (0, b"HXCPICFE", Named(Unsupported::Flux)),
        (0, b"HXCHFEV3", Named(Unsupported::Flux)),
        (0, b"7z\xBC\xAF", Named(Unsupported::OtherArchive)),
        (0, b"Rar!", Named(Unsupported::OtherArchive)),
        (0, b"\xFD7zXZ", Named(Unsupported::OtherArchive)),
        (4, b"1AY&SY", Named(Unsupported::OtherArchive)),
        (20, b"\xDC\xA7\xC4\xFD", Named(Unsupported::OtherArchive)),
        (257, b"ustar", Named(Unsupported::OtherArchive)),
        (0, b"MComprHD", Named(Unsupported::Chd)),
        (0, b"\x7FELF", Named(Unsupported::Elf)),
    ]
};

/// The code with which a slave begins, and its mark.
const SLAVE: &[u8] = b"\x70\xFF\x4E\x75WHDLOADS";

impl Format {
    /// The format of a file, of which little more than the start is read.
    pub fn of(file: &Blob) -> Result<Self, MediaError> {
        let (head, size) = (file.head(SHORT_HEAD)?, file.size().try_into().unwrap_or(usize::MAX));
        if adf::has_dos_mark(&head, size) {
            let is_hard_disk =
                size > adf::LARGEST || adf::is_too_short(size) && is_small_hard_disk(file)?;
            return Ok(if is_hard_disk { Self::HardDisk } else { Self::Adf });
        } else if let Some(format) = Self::marked(&head) {
            return Ok(format);
        }
        // Most files are small and of odd sizes, and are spared the further reading.
        let may_be_image = size >= 1 << 20 || size % 512 == 0 || size % iso::RAW_SECTOR == 0;
        let head =
            if may_be_image && size > iso::TELLING { file.head(iso::TELLING)? } else { head };
        Ok(if iso::layout(&head).is_some() {
            Self::Cd
        } else if hard_disk::table(&head).is_some() {
            Self::HardDisk
        } else if adf::is_whole_size(size) {
            // A game's data disk can hold anything at all, so only its size tells.
            Self::Adf
        } else {
            Self::Foreign
        })
    }

    /// The format that the start of a gzip file's content has.
    pub fn inside_gzip(file: &Blob) -> Result<Self, MediaError> {
        Self::of(&gzip::start(file, iso::TELLING.next_multiple_of(512) as u64)?.into())
    }

    fn marked(head: &[u8]) -> Option<Self> {
        let signed = SIGNATURES.iter().find(|(offset, signature, _)| {
            (head.get(*offset..)).is_some_and(|rest| rest.starts_with(signature))
        });
        let is_slave = || head.windows(SLAVE.len()).any(|bytes| bytes == SLAVE);
        Some(match (head, signed) {
            (_, Some((.., Self::Executable))) if is_slave() => {
                Self::Unsupported(Unsupported::Slave)
            }
            // A text may begin with a few letters too, but has no control code after them.
            ([_, _, b'-', b'l', b'h' | b'z', _, b'-', ..], _) => Self::Lha,
            ([b'L', b'Z', b'X', ..b'\t', ..], _) => Self::Lzx,
            ([b'S', b'C', b'P', _, _, ..b'\t', ..], _) => Self::Unsupported(Unsupported::Flux),
            (_, Some(&(.., format))) => format,
            _ if hard_disk::is_other_file_system(head) => {
                Self::Unsupported(Unsupported::FileSystem)
            }
            _ if rom::has_header(head) => Self::Rom,
            _ => return None,
        })
    }

    /// Whether it is one floppy.
    pub fn is_floppy(self) -> bool {
        matches!(self, Self::Adf | Self::ExtendedAdf | Self::Dms)
    }

    /// Whether it is an archive of files.
    pub fn is_archive(self) -> bool {
        matches!(self, Self::Zip | Self::Lha | Self::Lzx)
    }

    /// Whether it is a floppy, an archive or a larger image: something with a title inside.
    pub fn is_container(self) -> bool {
        self.is_floppy() || self.is_archive() || matches!(self, Self::HardDisk | Self::Cd)
    }

    /// What `lorraine info` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Adf => "ADF",
            Self::ExtendedAdf => "extended ADF",
            Self::Dms => "DMS",
            Self::Gzip => "gzip",
            Self::Zip => "ZIP",
            Self::Lha => "LHA",
            Self::Lzx => "LZX",
            Self::HardDisk => "hard disk",
            Self::Cd => "CD",
            Self::Executable => "executable",
            Self::Icon => "icon",
            Self::Rom => "ROM",
            Self::Unsupported(_) | Self::Foreign => "unknown",
        }
    }
}

/// Whether a file that is too short for a floppy is whole nonetheless. A floppy that was cut short
/// may still have its root block, but not in the middle.
fn is_small_hard_disk(file: &Blob) -> Result<bool, MediaError> {
    const BLOCK: u64 = super::dos_disk::BLOCK as u64;
    let middle = (file.size() / BLOCK).div_ceil(2);
    Ok(super::dos_disk::is_root(&file.read(middle * BLOCK, BLOCK as usize)?))
}

impl Unsupported {
    /// The format's name, with its article.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ipf => "an IPF disk image",
            Self::Flux => "a flux image (SCP or HFE)",
            Self::Slave => "a WHDLoad slave",
            Self::OtherArchive => "a 7-Zip, RAR, xz, bzip2, tar or Zoo archive",
            Self::Chd => "a CHD image",
            Self::FileSystem => "a volume in PFS or SFS",
            Self::Elf => "an ELF program, for AmigaOS 4, MorphOS or another system",
        }
    }

    /// How to get from this format to one that runs.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::Ipf | Self::Flux => {
                "Look for a release of the program as a plain ADF disk image."
            }
            Self::Slave => "Give the game's own disks, as ADF images.",
            Self::OtherArchive => "Unpack it, and give the drawer or the ADF disk images.",
            Self::Chd => "Unpack it with MAME's `chdman`, and give the image.",
            Self::FileSystem => "Copy its files out, for instance with hst-imager, and give those.",
            Self::Elf => "Look for a release for the 68000 Amiga.",
        }
    }
}
