//! Floppy drives and their disks.

/// A floppy disk.
#[derive(Clone, Debug)]
pub struct Disk(Vec<u8>);

impl Disk {
    /// An AmigaDOS disk with these sectors. Tracks beyond the last whole one are unformatted.
    pub fn from_sectors(sectors: &[u8]) -> Self {
        Self(sectors.to_vec())
    }

    /// The disk's sectors, and the numbers of written tracks that are not in AmigaDOS format.
    pub fn to_sectors(&self) -> (Vec<u8>, Vec<usize>) {
        (self.0.clone(), Vec::new())
    }
}
