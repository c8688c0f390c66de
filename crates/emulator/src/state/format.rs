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

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_128;

use super::cover::Cover;
use super::encoding::{read, write};
use super::fault::Fault;
use super::migration::{self, VERSION};

pub const MAGIC: &[u8; 16] = b"Lorraine state\n\0";
/// The most bytes in a file, and in a part.
pub const LARGEST: usize = 512 << 20;
/// The most in a state that is made. A machine with all its memory filled fits, packed or not.
const LARGEST_MADE: usize = 384 << 20;
/// The most bytes that are packed into one block.
const BLOCK: usize = 2 << 20;

/// A state that has been taken from its run. Packing it takes longer, and can be done elsewhere.
pub struct UnpackedState {
    cover: Vec<u8>,
    moment: Vec<u8>,
}

impl UnpackedState {
    pub(crate) fn of(cover: &Cover, moment: &impl Serialize) -> Result<Self, Fault> {
        let mut state = Self { cover: Vec::new(), moment: Vec::with_capacity(16 << 20) };
        write(cover, &mut state.cover);
        write(moment, &mut state.moment);
        if state.moment.len() > LARGEST_MADE { Err(Fault::TooLarge) } else { Ok(state) }
    }

    /// The bytes of its file.
    pub fn pack(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &[0; 16]].concat();
        let start = bytes.len();
        for plain in [&self.cover[..]].into_iter().chain(self.moment.chunks(BLOCK)) {
            let packed = lz4_flex::block::compress(plain);
            let lengths = [packed.len(), plain.len()].map(|length| (length as u32).to_le_bytes());
            bytes.extend_from_slice(lengths.as_flattened());
            bytes.extend_from_slice(&packed);
        }
        let checksum = xxh3_128(&bytes[start..]).to_le_bytes();
        bytes[start - checksum.len()..start].copy_from_slice(&checksum);
        bytes
    }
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
            found => return Err(Fault::Newer { found, known: VERSION }),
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
