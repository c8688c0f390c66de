//! gzip: one packed file, in one member or several. With an ADF inside it is an ADZ.

use std::io::{self, BufRead, Read, Write};

use flate2::bufread::GzDecoder;

use crate::limits::MOST_UNPACKED;
use crate::{Blob, Budget, MediaError};

pub const MARK: &[u8] = b"\x1F\x8B\x08";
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
    // A member ends with its own size, so that of several is known only by unpacking them.
    let mut last = [0; 4];
    packed.fill(packed.size().saturating_sub(4), &mut last)?;
    let mut size = u32::from_le_bytes(last).into();
    if size <= MOST_UNPACKED && may_have_several_members(packed)? {
        size = copy(packed, MOST_UNPACKED + 1, &mut io::sink())?;
    }
    budget.spend(size)?;
    let packed = packed.clone();
    Ok(budget.packed(size, move |out| copy(&packed, u64::MAX, out).map(drop)))
}

/// At most so many of its first bytes.
pub fn start(packed: &Blob, length: u64) -> Result<Vec<u8>, MediaError> {
    let mut bytes = Vec::new();
    copy(packed, length, &mut bytes)?;
    Ok(bytes)
}

/// Unpacks up to so many bytes, and gives their number. Whatever follows the members is padding.
fn copy(packed: &Blob, most: u64, out: &mut dyn Write) -> io::Result<u64> {
    let (mut reader, mut done) = (packed.reader(), 0);
    loop {
        done += io::copy(&mut GzDecoder::new(&mut reader).take(most - done), out)?;
        if done == most || reader.fill_buf()?.first() != MARK.first() {
            return Ok(done);
        }
    }
}

fn may_have_several_members(packed: &Blob) -> Result<bool, MediaError> {
    const PART: usize = 1 << 20;
    for offset in (1..packed.size()).step_by(PART) {
        if packed.read(offset, PART + MARK.len())?.windows(MARK.len()).any(|bytes| bytes == MARK) {
            return Ok(true);
        }
    }
    Ok(false)
}
