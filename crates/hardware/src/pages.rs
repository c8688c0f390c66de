//! How serde stores a large array of numbers, such as RAM: as pages of little-endian bytes.
//!
//! A page that is all zeros is empty, which most of an Amiga's memory is. Pages also let rewinding
//! share whatever has not changed between two moments.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

/// The numbers in a page.
const PAGE: usize = 4096;
/// The words of the largest board of RAM.
const LONGEST: usize = 1 << 27;

/// The loops over a page are compiled here, and not by whoever stores a machine.
pub trait Number: Copy + Default {
    /// Nothing, if all are zero.
    fn bytes_of(page: &[Self]) -> Vec<u8>;
    fn fill(page: &mut [Self], bytes: &[u8]);
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            fn bytes_of(page: &[Self]) -> Vec<u8> {
                let is_blank = page.iter().fold(0, |any, number| any | number) == 0;
                let numbers = if is_blank { &[] } else { page };
                numbers.iter().map(|number| number.to_le_bytes()).collect::<Vec<_>>().into_flattened()
            }

            fn fill(page: &mut [Self], bytes: &[u8]) {
                for (number, bytes) in page.iter_mut().zip(bytes.as_chunks().0) {
                    *number = Self::from_le_bytes(*bytes);
                }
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

struct Page<'a, T>(&'a [T]);

impl<T: Number> Serialize for Page<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&T::bytes_of(self.0))
    }
}

pub fn serialize<T: Number, S: Serializer>(
    numbers: &[T],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let pages = numbers.chunks(PAGE).map(Page).collect();
    Paged { length: numbers.len(), pages }.serialize(serializer)
}

pub fn deserialize<'de, T: Number, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    deserialize_with_room(deserializer, 0)
}

/// The same, with so many zeros after the numbers.
pub fn deserialize_with_room<'de, T: Number, D: Deserializer<'de>>(
    deserializer: D,
    room: usize,
) -> Result<Vec<T>, D::Error> {
    let Paged::<ByteBuf> { length, pages } = Paged::deserialize(deserializer)?;
    if length > LONGEST || pages.len() != length.div_ceil(PAGE) {
        return Err(D::Error::custom("an array has an impossible length"));
    }
    let mut numbers = vec![T::default(); length + room];
    for (numbers, page) in numbers[..length].chunks_mut(PAGE).zip(pages) {
        T::fill(numbers, &page);
    }
    Ok(numbers)
}
