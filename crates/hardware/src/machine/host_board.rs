//! The host board: a Zorro II board through which the Amiga calls the host.
//!
//! | Offset | What is there |
//! |---|---|
//! | `$0000` | Its ROM, with the `DiagArea` at `$10` |
//! | `$4000` | RAM for the ROM's variables, cleared by a reset |
//! | `$8000` | The doorbell, a longword |
//!
//! Writing an address to the doorbell has the [`DoorbellHandler`] serve the request at that address before
//! the next instruction. That takes no emulated time, so runs repeat.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::memory::Region;
use super::zorro::Autoconfig;

const DIAG_AREA: u8 = 0x10;
// In words.
const RAM: usize = 0x2000;
const DOORBELL_HIGH: usize = 0x4000;
const DOORBELL_LOW: usize = 0x4001;

/// What is behind the doorbell.
pub trait DoorbellHandler {
    /// Serves the request at an address. If it gives `false`, the machine stops short, and rings
    /// again as soon as it is run.
    fn ring(&mut self, request: u32, memory: &mut GuestMemory) -> bool;
}

/// Nobody is at home.
impl DoorbellHandler for () {
    fn ring(&mut self, _: u32, _: &mut GuestMemory) -> bool {
        true
    }
}

/// The default is an empty slot.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HostBoard {
    pub slot: Autoconfig,
    /// The request that has not been served yet.
    pub request: Option<u32>,
    /// Where the launcher has put the hunks of its program.
    pub hunks: Vec<Range<u32>>,
    #[serde(with = "crate::pages")]
    words: Vec<u16>,
}

impl HostBoard {
    pub fn new(rom: &[u8]) -> Self {
        let mut words: Vec<u16> =
            rom.as_chunks().0.iter().map(|w| u16::from_be_bytes(*w)).collect();
        words.resize(DOORBELL_LOW + 1, 0);
        Self { slot: Autoconfig::host(DIAG_AREA), words, ..Self::default() }
    }

    pub fn reset(&mut self) {
        if let Some(ram) = self.words.get_mut(RAM..) {
            ram.fill(0);
            self.hunks.clear();
            (self.slot, self.request) = (Autoconfig::host(DIAG_AREA), None);
        }
    }

    fn index(&self, address: u32) -> Option<usize> {
        let index = usize::from(address as u16 / 2);
        (self.slot.bank() == Some((address >> 16) as u8) && index < self.words.len())
            .then_some(index)
    }

    pub fn read(&self, address: u32) -> Option<u16> {
        self.index(address).map(|index| self.words[index])
    }

    pub fn write(&mut self, address: u32, value: u16, lanes: u16) {
        if let Some(index @ RAM..) = self.index(address) {
            self.words[index] = self.words[index] & !lanes | value & lanes;
            if index == DOORBELL_LOW {
                self.request = Some(u32::from(self.words[DOORBELL_HIGH]) << 16 | u32::from(value));
            }
        }
    }
}

impl Board {
    /// Between two instructions, once the chips have caught up: has the host serve a request, if
    /// there is one. Says whether the machine may go on.
    #[inline]
    pub fn answer_doorbell(&mut self, host: &mut dyn DoorbellHandler) -> bool {
        if let Some(request) = self.host_board.request {
            // The host may write to memory that bitplanes have been fetched from.
            self.settle_bitplanes(self.slot);
            if !host.ring(request, &mut GuestMemory::new(self)) {
                return false;
            }
            self.host_board.request = None;
        }
        true
    }
}

/// An address where there is no memory, or none that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WildPointer;

/// The Amiga's memory while the host serves a request. Nothing in it is to be trusted.
pub struct GuestMemory<'a> {
    board: &'a mut Board,
    /// Collects the writes, if it is there.
    pub log: Option<Vec<HostWrite>>,
}

/// An address, and the bytes that were put there.
pub type HostWrite = (u32, Vec<u8>);

impl<'a> GuestMemory<'a> {
    pub(super) fn new(board: &'a mut Board) -> Self {
        Self { board, log: None }
    }

    /// Notes where the program lies. The board keeps that, so that it goes along with a state.
    pub fn set_hunks(&mut self, hunks: Vec<Range<u32>>) {
        self.board.host_board.hunks = hunks;
    }

    /// The emulated time since power-on.
    pub fn seconds(&self) -> f64 {
        self.board.config.video.seconds(self.board.now)
    }

    /// A byte of RAM or ROM.
    pub fn byte(&self, address: u32) -> Result<u8, WildPointer> {
        let on_board =
            || Some(self.board.host_board.read(address)?.to_be_bytes()[address as usize % 2]);
        self.board.memory.peek(address).or_else(on_board).ok_or(WildPointer)
    }

    /// So many bytes.
    pub fn bytes(&self, address: u32, length: u32) -> Result<Vec<u8>, WildPointer> {
        let end = address.checked_add(length).ok_or(WildPointer)?;
        (address..end).map(|address| self.byte(address)).collect()
    }

    /// The longword at an offset in a structure.
    pub fn long(&self, base: u32, offset: u32) -> Result<u32, WildPointer> {
        (offset..offset + 4)
            .try_fold(0, |long, at| Ok(long << 8 | u32::from(self.byte(base.wrapping_add(at))?)))
    }

    /// The bytes up to a zero, but at most 1,024.
    pub fn until_nul(&self, address: u32) -> Result<Vec<u8>, WildPointer> {
        let bytes = (0..1024).map(|offset| self.byte(address.wrapping_add(offset)));
        bytes.take_while(|byte| *byte != Ok(0)).collect()
    }

    /// Checks that so many bytes can be written.
    pub fn check_ram(&self, address: u32, length: u32) -> Result<(), WildPointer> {
        let is_ram = |address| match self.board.memory.decode(address).0 {
            Region::Chip | Region::Slow | Region::Fast => true,
            _ => matches!(self.board.host_board.index(address), Some(RAM..DOORBELL_HIGH)),
        };
        let mut all = address..address.checked_add(length).ok_or(WildPointer)?;
        let is_whole = all.clone().step_by(RAM).all(is_ram) && all.next_back().is_none_or(is_ram);
        is_whole.then_some(()).ok_or(WildPointer)
    }

    /// Writes all the bytes to RAM, or none.
    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), WildPointer> {
        self.check_ram(address, bytes.len().try_into().map_err(|_| WildPointer)?)?;
        self.log.iter_mut().for_each(|log| log.push((address, bytes.to_vec())));
        for (&byte, address) in bytes.iter().zip(address..=u32::MAX) {
            let (value, lanes) = (u16::from_be_bytes([byte; 2]), 0xFF00 >> (8 * (address % 2)));
            match self.board.memory.decode(address) {
                (Region::Chip | Region::Slow | Region::Fast, index) => {
                    self.board.memory.store(index, value, lanes);
                }
                _ => self.board.host_board.write(address, value, lanes),
            }
        }
        Ok(())
    }

    /// Writes longwords from an offset in a structure.
    pub fn set_longs(&mut self, base: u32, offset: u32, longs: &[u32]) -> Result<(), WildPointer> {
        let bytes: Vec<u8> = longs.iter().flat_map(|long| long.to_be_bytes()).collect();
        self.write(base.wrapping_add(offset), &bytes)
    }
}
