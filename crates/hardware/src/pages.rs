//! How serde stores a large array of numbers, such as RAM: as pages of little-endian bytes.
//!
//! A page that is all zeros is empty, which most of an Amiga's memory is. Pages also let rewinding
//! share whatever has not changed between two moments.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::{ByteBuf, Bytes};

/// The numbers in a page.
const PAGE: usize = 4096;
/// The words of the largest board of RAM.
const LONGEST: usize = 1 << 27;

/// A number of `N` bytes.
pub trait Number<const N: usize>: Copy + Default + Eq {
    fn to_bytes(self) -> [u8; N];
    fn from_bytes(bytes: [u8; N]) -> Self;
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Number<{ size_of::<$type>() }> for $type {
            fn to_bytes(self) -> [u8; size_of::<$type>()] {
                self.to_le_bytes()
            }

            fn from_bytes(bytes: [u8; size_of::<$type>()]) -> Self {
                Self::from_le_bytes(bytes)
            }
        }
    )*};
}

numbers!(u16, u32);

#[derive(Serialize, Deserialize)]
struct Paged<P> {
    length: usize,
    pages: Vec<P>,
}

struct Page<'a, T, const N: usize>(&'a [T]);

impl<T: Number<N>, const N: usize> Serialize for Page<'_, T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_blank = self.0.iter().fold(true, |all, number| all & (*number == T::default()));
        let numbers = if is_blank { &[] } else { self.0 };
        let bytes: Vec<[u8; N]> = numbers.iter().map(|number| number.to_bytes()).collect();
        Bytes::new(bytes.as_flattened()).serialize(serializer)
    }
}

pub fn serialize<T: Number<N>, S: Serializer, const N: usize>(
    numbers: &[T],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let pages = numbers.chunks(PAGE).map(Page).collect();
    Paged { length: numbers.len(), pages }.serialize(serializer)
}

pub fn deserialize<'de, T: Number<N>, D: Deserializer<'de>, const N: usize>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    deserialize_with_room(deserializer, 0)
}

/// The same, with so many zeros after the numbers.
pub fn deserialize_with_room<'de, T: Number<N>, D: Deserializer<'de>, const N: usize>(
    deserializer: D,
    room: usize,
) -> Result<Vec<T>, D::Error> {
    let Paged::<ByteBuf> { length, pages } = Paged::deserialize(deserializer)?;
    if length > LONGEST || pages.len() != length.div_ceil(PAGE) {
        return Err(D::Error::custom("an array has an impossible length"));
    }
    let mut numbers = vec![T::default(); length + room];
    for (numbers, page) in numbers[..length].chunks_mut(PAGE).zip(pages) {
        for (number, bytes) in numbers.iter_mut().zip(page.as_chunks().0) {
            *number = T::from_bytes(*bytes);
        }
    }
    Ok(numbers)
}
