//! How large and how intricate a file may be.

/// The most bytes of a file that is read whole: a floppy image, an executable or a ROM.
pub const SIZE_LIMIT: usize = 32 << 20;
/// The most bytes that all the archives in a file may unpack to: three CDs.
pub const MOST_UNPACKED: u64 = 2 << 30;
/// The most files and drawers in them.
pub const MOST_ENTRIES: usize = 250_000;
/// How many archives or images may lie one inside another.
pub const DEEPEST_NESTING: usize = 8;
/// The longest name in one. No file system that it can have come from allows more.
pub const LONGEST_STORED_NAME: usize = 255;
/// How deeply drawers may be nested.
pub const DEEPEST: usize = 64;
