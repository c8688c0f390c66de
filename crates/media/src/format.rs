//! Telling formats apart by their content.

use super::Unsupported;
use super::archive::{gzip, lha};
use super::recordings::{hfe, ipf};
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
    /// The Software Preservation Society's image of a floppy.
    Ipf,
    /// SuperCard Pro's recording of one.
    Scp,
    /// HxC's.
    Hfe,
    /// One compressed file; with an ADF inside, also called ADZ.
    Gzip,
    /// A ZIP archive.
    Zip,
    /// An LHA archive.
    Lha,
    /// An LZX archive.
    Lzx,
    /// A 7-Zip archive.
    SevenZip,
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

/// Bytes that mark a format, and their offset.
const SIGNATURES: &[(usize, &[u8], Format)] = {
    use Format::Unsupported as Named;
    &[
        (0, gzip::MARK, Format::Gzip),
        (0, b"PK\x03\x04", Format::Zip),
        (0, b"PK\x05\x06", Format::Zip),
        (0, b"PK00PK\x03\x04", Format::Zip),
        (0, b"DMS!", Format::Dms),
        (0, extended_adf::OLD_MARK, Format::ExtendedAdf),
        (0, extended_adf::MARK, Format::ExtendedAdf),
        (0, b"\0\0\x03\xF3", Format::Executable),
        (0, b"\xE3\x10\0\x01", Format::Icon),
        (0, ipf::MARK, Format::Ipf),
        (0, hfe::MARK, Format::Hfe),
        (0, hfe::MARK_3, Format::Hfe),
        (0, b"7z\xBC\xAF", Format::SevenZip),
        (0, b"Rar!", Named(Unsupported::OtherArchive)),
        (0, b"\xFD7zXZ", Named(Unsupported::OtherArchive)),
        (4, b"1AY&SY", Named(Unsupported::OtherArchive)),
        (20, b"\xDC\xA7\xC4\xFD", Named(Unsupported::OtherArchive)),
        (257, b"ustar", Named(Unsupported::OtherArchive)),
        (0, b"MComprHD", Named(Unsupported::Chd)),
        (0, b"\x7FELF", Named(Unsupported::Elf)),
    ]
};

impl Format {
    /// The format of a file, of which little more than the start is read.
    pub fn of(file: &Blob) -> Result<Self, MediaError> {
        let (head, size) = (file.head(SHORT_HEAD)?, file.size().try_into().unwrap_or(usize::MAX));
        if adf::has_dos_mark(&head, size) {
            return Ok(if is_bare_hard_disk(file)? { Self::HardDisk } else { Self::Adf });
        } else if let Some(format) = Self::marked(&head) {
            return Ok(format);
        }
        // Most files are small and of odd sizes, and are spared the further reading.
        let may_be_image = size >= 1 << 20 || size % 512 == 0 || size % iso::RAW_SECTOR == 0;
        let head =
            if may_be_image && size > iso::TELLING { file.head(iso::TELLING)? } else { head };
        Ok(if iso::layout(&head).is_some() {
            Self::Cd
        } else if hard_disk::is_partitioned(&head) {
            Self::HardDisk
        } else if adf::is_whole_size(size) {
            // A game's data disk can hold anything at all, so only its size tells.
            Self::Adf
        } else if matches!(head[..], [0xEB | 0xE9 | 0x60, ..])
            && [368_640, 737_280, 1_474_560].contains(&size)
        {
            Self::Unsupported(Unsupported::PcDisk)
        } else if is_configuration(&head) {
            Self::Unsupported(Unsupported::Configuration)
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
        Some(match (head, signed) {
            _ if lha::start_in_program(head).is_some() => Self::Lha,
            // A text may begin with a few letters too, but has no control code after them.
            ([_, _, b'-', b'l', b'h' | b'z', _, b'-', ..], _) => Self::Lha,
            ([b'L', b'Z', b'X', ..b'\t', ..], _) => Self::Lzx,
            ([b'S', b'C', b'P', _, _, ..b'\t', ..], _) => Self::Scp,
            _ if crate::elf::has_header(head) => Self::Executable,
            (_, Some(&(.., format))) => format,
            _ if hard_disk::is_other_file_system(head) => {
                Self::Unsupported(Unsupported::FileSystem)
            }
            _ if rom::has_header(head) || rom::on_kickstart_disk(head).is_some() => Self::Rom,
            _ => return None,
        })
    }

    /// Whether it is one floppy.
    pub fn is_floppy(self) -> bool {
        matches!(
            self,
            Self::Adf | Self::ExtendedAdf | Self::Dms | Self::Ipf | Self::Scp | Self::Hfe
        )
    }

    /// Whether it is an archive of files.
    pub fn is_archive(self) -> bool {
        matches!(self, Self::Zip | Self::Lha | Self::Lzx | Self::SevenZip)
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
            Self::Ipf => "IPF",
            Self::Scp => "SCP",
            Self::Hfe => "HFE",
            Self::SevenZip => "7-Zip",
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

/// Whether a file that begins as a volume does is no floppy. Its root block tells: a floppy's is in
/// cylinder 40 however long the file is, and a hard disk's is in the middle.
fn is_bare_hard_disk(file: &Blob) -> Result<bool, MediaError> {
    let size = file.size().try_into().unwrap_or(usize::MAX);
    if size > adf::LARGEST || adf::is_whole_size(size) {
        return Ok(size > adf::LARGEST);
    }
    Ok(hard_disk::bare_root(file)?.is_some_and(|root| !adf::ROOT_BLOCKS.contains(&root)))
}

fn is_configuration(head: &[u8]) -> bool {
    const KEYS: [&str; 6] = [
        "config_description=",
        "floppy0=",
        "chipset=",
        "[fs-uae]",
        "amiga_model",
        "floppy_drive_0",
    ];
    let mut lines = head.split(|&byte| byte == b'\n');
    !head.contains(&0) && lines.any(|line| KEYS.iter().any(|key| line.starts_with(key.as_bytes())))
}
