//! The ROMs that Lorraine knows, by checksum.

use sha2::{Digest, Sha256};

/// A release of Commodore's or Hyperion's ROM.
#[derive(Debug, PartialEq, Eq)]
pub struct Kickstart {
    crc32: u32,
    /// The version, and the models that it was made for.
    pub name: &'static str,
    /// Whether it runs the usual software on an A500.
    pub suits_a500: bool,
}

impl Kickstart {
    /// Whether it knows the AGA chips, and so needs a 68020.
    pub fn is_for_aga(&self) -> bool {
        ["A1200", "A4000", "CD32"].iter().any(|model| self.name.contains(model))
    }

    /// Whether it runs the usual software on an A1200, or else on the earlier models.
    pub fn suits(&self, a1200: bool) -> bool {
        if a1200 { self.name.contains("A1200") } else { self.suits_a500 }
    }
}

const fn a500(crc32: u32, name: &'static str) -> Kickstart {
    Kickstart { crc32, name, suits_a500: true }
}

const fn other(crc32: u32, name: &'static str) -> Kickstart {
    Kickstart { crc32, name, suits_a500: false }
}

/// The best for each model's disks come first. The sums are those in vAmiga's public table.
pub const KICKSTARTS: &[Kickstart] = &[
    a500(0xC4F0_F55F, "Kickstart 1.3 (34.5, A500)"),
    a500(0xA6CE_1636, "Kickstart 1.2 (33.180, A500)"),
    a500(0x9ED7_83D0, "Kickstart 1.2 (33.166, A1000)"),
    a500(0xFC24_AE0D, "Kickstart 3.1 (40.63, A500)"),
    a500(0x8813_6CA9, "Kickstart 3.1 (40.63, A500)"),
    a500(0xE1F5_0B0B, "Kickstart 3.2.3 (47.115, A500)"),
    a500(0xE445_8462, "Kickstart 3.2.2 (47.111, A500)"),
    a500(0x4F07_8456, "Kickstart 3.2.1 (47.102, A500)"),
    a500(0x8173_D7B6, "Kickstart 3.2 (47.96, A500)"),
    a500(0x568F_8786, "Kickstart 3.1.4 (46.143, A500)"),
    a500(0x43B0_DF7B, "Kickstart 2.05 (37.350, A600)"),
    a500(0x6446_6C2A, "Kickstart 2.05 (37.300, A600)"),
    a500(0x8302_8FB5, "Kickstart 2.05 (37.299, A600)"),
    a500(0xC3BD_B240, "Kickstart 2.04 (37.175, A500+)"),
    other(0x1483_A091, "Kickstart 3.1 (40.68, A1200)"),
    other(0xB18D_3B67, "Kickstart 3.2.3 (47.115, A1200)"),
    other(0x5C40_328A, "Kickstart 3.2.2 (47.111, A1200)"),
    other(0x2B65_3371, "Kickstart 3.2.1 (47.102, A1200)"),
    other(0xBD1F_F75E, "Kickstart 3.2 (47.96, A1200)"),
    other(0xF17F_A97F, "Kickstart 3.1.4 (46.143, A1200)"),
    other(0x6C9B_07D2, "Kickstart 3.0 (39.106, A1200)"),
    other(0x2997_90FF, "Kickstart 1.0 (A1000)"),
    other(0xD060_572A, "Kickstart 1.1 (NTSC A1000)"),
    other(0xEC86_DAE2, "Kickstart 1.1 (PAL A1000)"),
    other(0xE0F3_7258, "Kickstart 1.3 (34.5, A3000)"),
    other(0x234A_7233, "Kickstart 2.04 (37.175, A3000)"),
    other(0x9E6A_C152, "Kickstart 3.0 (39.106, A4000)"),
    other(0x1E62_D4A5, "Kickstart 3.1 (40.60, CD32)"),
    other(0xEFB2_39CC, "Kickstart 3.1 (40.68, A3000)"),
    other(0xD6BA_E334, "Kickstart 3.1 (40.68, A4000)"),
    other(0x7593_2C3A, "Kickstart 3.1 (40.70, A4000T)"),
];

/// A build of the free AROS ROM, which comes in two halves.
#[derive(Debug, PartialEq, Eq)]
pub struct Aros {
    /// When it was built.
    pub year: u16,
    /// Where a task's extension holds the number of its alert, as seen in a running machine.
    pub alert_offset: u32,
    main_sha256: &'static str,
    extended_sha256: &'static str,
}

/// The best comes first.
pub const AROS_BUILDS: &[Aros] = &[
    Aros {
        year: 2026,
        alert_offset: 142,
        main_sha256: "04fc0b952a070075cfec2008a0947a60ea0096d0d6bb65390745a8d915f603a0",
        extended_sha256: "5445a941d5646eb52a2b1232254fe61eb8f09d6e1629925c22f72c73edc715c4",
    },
    Aros {
        year: 2015,
        alert_offset: 130,
        main_sha256: "d44fdc6b225d4723822547b8278419baad2d63972066c70a12ff3799feabe8ee",
        extended_sha256: "4d24fc416521fda568f558ee173cb46922efd694fb15fe63bf8317f14b4ddbf6",
    },
];

/// What a ROM image is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    /// Lorraine's own, of this release or another.
    Lorraine,
    /// A known Kickstart.
    Kickstart(&'static Kickstart),
    /// The half of AROS at `$F80000`, of a known build or not.
    Aros(Option<&'static Aros>),
    /// The half of AROS at `$E00000`.
    ArosExtended(Option<&'static Aros>),
    /// Something else, with its CRC-32.
    Unknown(u32),
}

impl Identity {
    /// Whether it is the built-in ROM or AROS.
    pub fn is_free(self) -> bool {
        matches!(self, Self::Lorraine | Self::Aros(_))
    }

    /// Looks up a decoded image.
    pub fn of(image: &[u8]) -> Self {
        let build = |half: fn(&Aros) -> &str| {
            let sum = sha256([image]);
            AROS_BUILDS.iter().find(|build| half(build) == sum)
        };
        // The text that follows the version numbers in the header.
        match image.get(24..32) {
            Some(b"Lorraine") if image.len() == super::rom::SOCKET => Self::Lorraine,
            Some(b"AROS ROM") => Self::Aros(build(|build| build.main_sha256)),
            Some(b"AROS EXT") => Self::ArosExtended(build(|build| build.extended_sha256)),
            _ => {
                let crc32 = crc32fast::hash(image);
                let known = KICKSTARTS.iter().find(|known| known.crc32 == crc32);
                known.map_or(Self::Unknown(crc32), Self::Kickstart)
            }
        }
    }
}

impl std::fmt::Display for Identity {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Lorraine => f.write_str("the Lorraine ROM"),
            Self::Kickstart(known) => f.write_str(known.name),
            Self::Aros(Some(build)) => write!(f, "AROS {}", build.year),
            Self::Aros(None) => f.write_str("AROS of an unknown build"),
            Self::ArosExtended(build) => write!(f, "{}, extended half", Self::Aros(*build)),
            Self::Unknown(crc32) => write!(f, "an unknown ROM (CRC-32 {crc32:08X})"),
        }
    }
}

/// The SHA-256 of some parts laid end to end, in lower-case hex.
pub fn sha256<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Sha256::new();
    parts.into_iter().for_each(|part| hasher.update(part));
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
