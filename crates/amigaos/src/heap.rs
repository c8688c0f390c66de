//! Exec's free memory. Each region has a list of free chunks, in the order of their addresses.

use std::ops::Range;

use lorraine_hardware::Machine;

use crate::memory::Struct;
use crate::structures::exec::*;

/// The addresses round this one that are all in use, unless it is free itself. Memory that Exec
/// does not manage counts as in use, and so does all that a damaged list leaves in doubt.
pub fn used_around(machine: &Machine, address: u32) -> Option<Range<u32>> {
    let block = address & !(MEM_BLOCKSIZE - 1);
    let alone = block..block.saturating_add(MEM_BLOCKSIZE);
    let bounds = |region: Struct| Some(region.long(MH_LOWER)?..region.long(MH_UPPER)?);
    let regions = Struct::exec_base(machine).into_iter().flat_map(|exec| exec.list(MEM_LIST));
    let mut regions = regions.filter_map(|region| Some((region, bounds(region)?)));
    let Some((region, mut used)) = regions.find(|(_, all)| all.contains(&address)) else {
        return Some(alone);
    };
    let mut next = region.pointer(MH_FIRST);
    while let Some(chunk) = next {
        let end = chunk.long(MC_BYTES).and_then(|bytes| chunk.address.checked_add(bytes));
        match end
            .filter(|&end| used.start <= chunk.address && chunk.address < end && end <= used.end)
        {
            None => return Some(alone),
            Some(_) if address < chunk.address => return Some(used.start..chunk.address),
            Some(end) if address < end => return None,
            Some(end) => (used.start, next) = (end, chunk.pointer(0)),
        }
    }
    Some(used)
}
