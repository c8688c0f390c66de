//! gzip: one packed file, whose size is in the last four bytes. With an ADF inside it is an ADZ.

use std::io::{self, Read};

use flate2::bufread::GzDecoder;

use crate::media::{Blob, Budget, MediaError};

/// Up to this size, which is more than any floppy's, the last bytes are not consulted: transfers
/// by modem padded them.
const SMALL: u64 = 5 << 20;

/// The file inside.
pub fn unpack(packed: &Blob, budget: &mut Budget) -> Result<Blob, MediaError> {
    let start = start(packed, SMALL + 1)?;
    if start.len() as u64 <= SMALL {
        budget.spend(start.len() as u64)?;
        return Ok(start.into());
    }
    let mut size = [0; 4];
    packed.fill(packed.size().saturating_sub(4), &mut size)?;
    let (size, packed) = (u32::from_le_bytes(size).into(), packed.clone());
    budget.spend(size)?;
    Ok(budget
        .packed(size, move |out| io::copy(&mut GzDecoder::new(packed.reader()), out).map(drop)))
}

/// At most so many of its first bytes.
pub fn start(packed: &Blob, length: u64) -> Result<Vec<u8>, MediaError> {
    let mut bytes = Vec::new();
    GzDecoder::new(packed.reader()).take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}
