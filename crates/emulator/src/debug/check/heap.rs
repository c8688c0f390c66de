//! The blocks that the program has allocated, and which memory is free.
//!
//! Exec's own lists decide what is free, so the checker needs to have seen neither the boot nor
//! every allocation. What they have said is remembered for every eight bytes, until those are freed.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use lorraine_amigaos::heap::used_around;
use lorraine_amigaos::structures::exec::MEM_BLOCKSIZE;
use lorraine_hardware::Machine;

use super::findings::Site;

const PAGE: u32 = 1 << 16;
/// So many blocks are remembered after they have been freed.
const MOST_FREED: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Unknown,
    /// By the system, or as the program's code or stack.
    Other,
    Block,
}

#[derive(Clone, Debug)]
pub struct Block {
    /// Just what was asked for.
    pub bytes: Range<u32>,
    /// The function that gave it, and where that was called.
    pub function: &'static str,
    pub site: Site,
    /// Whether the program itself did that, and not a library from a disk.
    pub is_own: bool,
}

impl Block {
    /// With what Exec has added to make it whole.
    pub fn rounded(&self) -> Range<u32> {
        self.bytes.start..round_up(self.bytes.end)
    }
}

pub fn round_up(address: u32) -> u32 {
    address.saturating_add(MEM_BLOCKSIZE - 1) & !(MEM_BLOCKSIZE - 1)
}

type Page = [Use; (PAGE / MEM_BLOCKSIZE) as usize];

pub struct Heap {
    pages: Vec<Option<Box<Page>>>,
    /// By their starts.
    blocks: BTreeMap<u32, Block>,
    /// The bytes of the block that was last looked up.
    latest: Range<u32>,
    freed: VecDeque<(Block, Site)>,
}

impl Default for Heap {
    fn default() -> Self {
        let (blocks, latest, freed) = Default::default();
        Self { pages: vec![None; 1 << 16], blocks, latest, freed }
    }
}

impl Heap {
    #[inline]
    fn use_of(&self, address: u32) -> Use {
        let page = self.pages[(address / PAGE) as usize].as_ref();
        page.map_or(Use::Unknown, |page| page[(address % PAGE / MEM_BLOCKSIZE) as usize])
    }

    fn mark(&mut self, bytes: Range<u32>, change: impl Fn(Use) -> Use) {
        let cells = bytes.start / MEM_BLOCKSIZE..round_up(bytes.end) / MEM_BLOCKSIZE;
        let per_page = PAGE / MEM_BLOCKSIZE;
        for number in cells.start / per_page..cells.end.div_ceil(per_page) {
            let page = &mut self.pages[number as usize];
            if page.is_some() || change(Use::Unknown) != Use::Unknown {
                let [start, end] = [cells.start, cells.end]
                    .map(|cell| cell.saturating_sub(number * per_page).min(per_page) as usize);
                let page = page.get_or_insert_with(|| Box::new([Use::Unknown; _]));
                page[start..end.max(start)].iter_mut().for_each(|cell| *cell = change(*cell));
            }
        }
    }

    /// Whether an address is known to be in use, which is quick to tell.
    #[inline]
    pub fn is_known(&self, address: u32) -> bool {
        self.use_of(address) != Use::Unknown
    }

    /// Whether an address of RAM is free.
    pub fn is_free(&mut self, machine: &Machine, address: u32) -> bool {
        if self.is_known(address) {
            return false;
        }
        let Some(used) = used_around(machine, address) else { return true };
        let page = address & !(PAGE - 1);
        let near = used.start.max(page)..used.end.min(page.saturating_add(PAGE));
        self.mark(near, |old| if old == Use::Unknown { Use::Other } else { old });
        false
    }

    /// The bytes of the block that an address is in, or that was rounded up to it.
    #[inline]
    pub fn bounds(&mut self, address: u32) -> Option<Range<u32>> {
        if !self.latest.contains(&address) {
            self.latest = self.block_at(address)?.bytes.clone();
        }
        Some(self.latest.clone())
    }

    #[inline]
    pub fn block_at(&self, address: u32) -> Option<&Block> {
        (self.use_of(address) == Use::Block).then_some(())?;
        let (_, block) = self.blocks.range(..=address).next_back()?;
        block.rounded().contains(&address).then_some(block)
    }

    /// The block that an address was last in, and where that was freed.
    pub fn freed_at(&self, address: u32) -> Option<&(Block, Site)> {
        self.freed.iter().rev().find(|(block, _)| block.rounded().contains(&address))
    }

    pub fn add(&mut self, block: Block) {
        // Whatever was there has been freed unseen.
        self.release(block.rounded(), block.site);
        self.mark(block.rounded(), |_| Use::Block);
        self.blocks.insert(block.bytes.start, block);
    }

    /// Ends the blocks in some bytes. One that begins before them keeps that part.
    pub fn release(&mut self, bytes: Range<u32>, site: Site) {
        let before = self.blocks.range_mut(..bytes.start).next_back();
        before
            .into_iter()
            .for_each(|(_, block)| block.bytes.end = block.bytes.end.min(bytes.start));
        while let Some((&start, _)) = self.blocks.range(bytes.clone()).next() {
            self.freed.drain(..self.freed.len().saturating_sub(MOST_FREED));
            self.freed.extend(self.blocks.remove(&start).map(|block| (block, site)));
        }
        self.latest = 0..0;
    }

    /// Has Exec asked again about some bytes.
    pub fn forget(&mut self, bytes: Range<u32>) {
        self.mark(bytes, |_| Use::Unknown);
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.values()
    }
}
