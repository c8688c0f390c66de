//! Telling formats apart by their content.

use super::{adf, rom};

/// What a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The sectors of a floppy, perhaps not all of them.
    Adf,
    /// One compressed file; with an ADF inside, also called ADZ.
    Gzip,
    /// A ZIP archive.
    Zip,
    /// An LHA archive.
    Lha,
    /// An LZX archive.
    Lzx,
    /// A disk packed by the Disk Masher System.
    Dms,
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
    /// UAE's image of raw tracks.
    ExtendedAdf,
    /// The Software Preservation Society's image.
    Ipf,
    /// A SuperCard Pro or HxC recording.
    Flux,
    /// A 7-Zip, RAR or xz archive.
    HostArchive,
    /// A hard disk, with or without a partition table.
    HardDisk,
    /// An ISO 9660 image.
    Cd,
}

/// Bytes that mark a format, and their offset.
const SIGNATURES: &[(usize, &[u8], Format)] = {
    use Format::Unsupported as Named;
    &[
        (0, b"\x1F\x8B\x08", Format::Gzip),
        (0, b"PK\x03\x04", Format::Zip),
        (0, b"PK\x05\x06", Format::Zip),
        (0, b"DMS!", Format::Dms),
        (0, b"UAE--ADF", Named(Unsupported::ExtendedAdf)),
        (0, b"UAE-1ADF", Named(Unsupported::ExtendedAdf)),
        (0, b"CAPS", Named(Unsupported::Ipf)),
        (0, b"SCP", Named(Unsupported::Flux)),
        (0, b"HXCPICFE", Named(Unsupported::Flux)),
        (2, b"-lh", Format::Lha),
        (2, b"-lz", Format::Lha),
        (0, b"LZX", Format::Lzx),
        (0, b"7z\xBC\xAF", Named(Unsupported::HostArchive)),
        (0, b"Rar!", Named(Unsupported::HostArchive)),
        (0, b"\xFD7zXZ", Named(Unsupported::HostArchive)),
        (0, b"\0\0\x03\xF3", Format::Executable),
        (0, b"\xE3\x10\0\x01", Format::Icon),
        (0, b"RDSK", Named(Unsupported::HardDisk)),
        (0x8001, b"CD001", Named(Unsupported::Cd)),
    ]
};

impl Format {
    /// The format of these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        let signed = SIGNATURES.iter().find(|(offset, signature, _)| {
            (bytes.get(*offset..)).is_some_and(|rest| rest.starts_with(signature))
        });
        if adf::has_dos_mark(bytes) {
            if bytes.len() > adf::LARGEST {
                Self::Unsupported(Unsupported::HardDisk)
            } else {
                Self::Adf
            }
        } else if let Some(&(_, _, format)) = signed {
            format
        } else if rom::has_header(bytes) {
            Self::Rom
        } else if adf::is_whole_size(bytes.len()) {
            // A game's data disk can hold anything at all, so only its size tells.
            Self::Adf
        } else {
            Self::Foreign
        }
    }
}

impl Unsupported {
    /// The format's name, with its article.
    pub fn name(self) -> &'static str {
        match self {
            Self::ExtendedAdf => "an extended ADF",
            Self::Ipf => "an IPF disk image",
            Self::Flux => "a flux image (SCP or HFE)",
            Self::HostArchive => "a 7-Zip, RAR or xz archive",
            Self::HardDisk => "a hard-disk image",
            Self::Cd => "a CD image",
        }
    }

    /// How to get from this format to one that runs.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::HostArchive => "Unpack it, and give the drawer or the ADF disk images.",
            Self::ExtendedAdf | Self::Ipf | Self::Flux | Self::HardDisk | Self::Cd => {
                "Look for a release of the program as a plain ADF disk image."
            }
        }
    }
}
