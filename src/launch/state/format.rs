//! A state as bytes. This is a stored format, which later versions will read.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 16 | `Lorraine state\n\0` |
//! | 4 | The version |
//! | 16 | The XXH3-128 of all that follows |
//! | 4, 4, … | The [`Cover`]: its length packed and unpacked, and an LZ4 block |
//! | 4, 4, … | The [`Moment`](super::Moment), cut into any number of such blocks |
//!
//! Numbers are little-endian. Both parts are MessagePack with named fields, so a later version can
//! add a field with `#[serde(default)]`, rename one with `#[serde(alias)]`, or drop one. Any other
//! change needs a new [`VERSION`] and a step in [`migration`]. `tests/released/` has states of
//! each version that has been released.

use std::thread;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::migration;
use super::recipe::Recipe;
use crate::machine::{Config, Frame};
use crate::media::png::Image;

pub const MAGIC: &[u8; 16] = b"Lorraine state\n\0";
pub const VERSION: u32 = 2;
/// The most bytes in a file, and in a part.
pub const LARGEST: usize = 256 << 20;
/// Blocks of so many bytes are packed side by side.
const BLOCK: usize = 2 << 20;
/// Deeper than any structure of ours, and shallow enough for the stack.
pub const DEEPEST: usize = 32;
const THUMBNAIL: [usize; 2] = [256, 192];

/// Why a state cannot be loaded.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("this is not a save state")]
    NotAState,
    #[error("the state is in format {0}, from a newer Lorraine; this one reads up to {VERSION}")]
    Newer(u32),
    #[error("the state is damaged: {0}")]
    Damaged(String),
    #[error("the state is for another ROM: {0}")]
    OtherRom(String),
    #[error("the state was made with {0}")]
    OtherFiles(String),
    #[error("the Amiga's files are too large for a state")]
    TooLarge,
}

impl Fault {
    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(crate::media::tree::printable(&cause.to_string()))
    }

    pub fn remedy(&self) -> &'static str {
        match self {
            Self::NotAState => "Give a file that --save-state or the window's menu wrote.",
            Self::Newer(_) => "Update Lorraine.",
            Self::Damaged(_) => "Use another copy of it, or an earlier state.",
            Self::OtherRom(_) => "Name that ROM with --rom.",
            Self::OtherFiles(_) => "Give the files and the --mount options that it was made with.",
            Self::TooLarge => "Move what is not needed out of the folder of saves.",
        }
    }
}

/// What a state is of, which can be read without the rest.
#[derive(Serialize, Deserialize)]
pub struct Cover {
    /// When it was saved, in seconds since 1970, unless the run was one that must repeat.
    pub saved_at: Option<i64>,
    /// The emulated time since power-on.
    pub seconds: f64,
    pub thumbnail: Thumbnail,
    pub(super) config: Config,
    pub(super) recipe: Recipe,
}

/// A small picture of the screen, with square pixels of three bytes.
#[derive(Serialize, Deserialize)]
pub struct Thumbnail {
    width: u16,
    #[serde(with = "serde_bytes")]
    rgb: Vec<u8>,
}

impl Thumbnail {
    pub fn of(frame: &Frame) -> Self {
        let [width, height] = THUMBNAIL;
        let mut rgb = Vec::with_capacity(3 * width * height);
        // Each pixel is the mean of four of the frame's.
        let places =
            |at: usize, from: usize, to: usize| [1, 3].map(|n| (4 * at + n) * from / (4 * to));
        for y in 0..height {
            let rows = places(y, frame.height(), height).map(|y| frame.row(y));
            for x in 0..width {
                let pixels = places(x, frame.width(), width).map(|x| rows.map(|row| row[x]));
                let sum =
                    |shift| pixels.as_flattened().iter().map(|p| p >> shift & 0xFF).sum::<u32>();
                rgb.extend([16, 8, 0].map(|shift: u32| (sum(shift) / 4) as u8));
            }
        }
        Self { width: width as u16, rgb }
    }

    pub fn image(&self) -> Option<Image> {
        let pixels =
            self.rgb.as_chunks().0.iter().map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b]));
        let width = usize::from(self.width);
        let height = pixels.len().checked_div(width).filter(|height| *height > 0)?;
        Some(Image { width, height, pixels: pixels.collect(), notes: Vec::new() })
    }
}

/// Writes one part's MessagePack.
pub fn write(value: &impl Serialize, sink: &mut impl std::io::Write) {
    // Neither the values nor the sinks, which are in memory, can fail.
    let _ = rmp_serde::encode::write_named(sink, value);
}

/// Reads one part's MessagePack.
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(DEEPEST);
    T::deserialize(&mut reader).map_err(Fault::damaged)
}

/// A whole state.
pub fn pack(cover: &Cover, moment: &impl Serialize) -> Result<Vec<u8>, Fault> {
    let (mut front, mut rest) = (Vec::new(), Vec::with_capacity(16 << 20));
    write(cover, &mut front);
    write(moment, &mut rest);
    if rest.len() > LARGEST / 2 {
        return Err(Fault::TooLarge);
    }
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &[0; 16]].concat();
    let start = bytes.len();
    let block = |plain: &[u8]| {
        let packed = lz4_flex::block::compress(plain);
        let lengths = [packed.len(), plain.len()].map(|length| (length as u32).to_le_bytes());
        [lengths.as_flattened(), &packed].concat()
    };
    thread::scope(|scope| {
        let begin =
            |plain| (plain, thread::Builder::new().spawn_scoped(scope, move || block(plain)));
        let packers: Vec<_> = rest.chunks(BLOCK).map(begin).collect();
        bytes.extend(block(&front));
        for (plain, packer) in packers {
            bytes.extend(packer.ok().and_then(|it| it.join().ok()).unwrap_or_else(|| block(plain)));
        }
    });
    let checksum = xxh3_128(&bytes[start..]).to_le_bytes();
    bytes[start - checksum.len()..start].copy_from_slice(&checksum);
    Ok(bytes)
}

/// A state whose version and checksum are in order.
pub struct Blocks<'a> {
    version: u32,
    rest: &'a [u8],
}

impl<'a> Blocks<'a> {
    pub fn of(bytes: &'a [u8]) -> Result<Self, Fault> {
        let mut blocks =
            Self { version: 0, rest: bytes.strip_prefix(MAGIC).ok_or(Fault::NotAState)? };
        blocks.version = blocks.number()? as u32;
        match blocks.version {
            0 => return Err(Fault::damaged("it has no version")),
            1..=VERSION => {}
            newer => return Err(Fault::Newer(newer)),
        }
        if blocks.take(16)? != xxh3_128(blocks.rest).to_le_bytes() {
            return Err(Fault::damaged("it has been cut short or changed, as its checksum shows"));
        }
        Ok(blocks)
    }

    pub fn cover(&mut self) -> Result<Cover, Fault> {
        let mut plain = Vec::new();
        self.unpack(&mut plain).and_then(|()| read(&plain))
    }

    /// What comes after the cover, in the present version.
    pub fn moment<T: DeserializeOwned>(&mut self) -> Result<T, Fault> {
        let mut plain = Vec::with_capacity(16 << 20);
        while !self.rest.is_empty() {
            self.unpack(&mut plain)?;
        }
        migration::migrate(self.version, &mut plain)?;
        read(&plain)
    }

    /// Adds the next block to some bytes.
    fn unpack(&mut self, bytes: &mut Vec<u8>) -> Result<(), Fault> {
        let (packed, plain, start) = (self.number()?, self.number()?, bytes.len());
        if plain > LARGEST - start {
            return Err(Fault::damaged("a part is impossibly large"));
        }
        bytes.resize(start + plain, 0);
        let length = lz4_flex::block::decompress_into(self.take(packed)?, &mut bytes[start..]);
        length.map(drop).map_err(Fault::damaged)
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        self.rest.split_off(..count).ok_or_else(|| Fault::damaged("it has been cut short"))
    }

    fn number(&mut self) -> Result<usize, Fault> {
        Ok(self.take(4)?.iter().rfold(0, |number, byte| number << 8 | usize::from(*byte)))
    }
}
