//! Numbers and texts as they lie in a file.

/// Text from a file, with nothing left in it that a terminal would obey.
pub fn printable(text: impl Iterator<Item = char>) -> String {
    text.map(|c| if c.is_control() { '?' } else { c }).collect()
}

/// The big-endian longword at an offset, if the bytes reach that far.
pub fn long_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?))
}
