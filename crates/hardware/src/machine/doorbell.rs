//! The host's side of the host board: who answers its doorbell, and the memory that they may use.

use std::ops::Range;

use super::board::Board;
use super::expansion::ZorroBoard;
use super::memory::Region;

/// No stretch of RAM, and no gap between two, has fewer bytes.
const SMALLEST_AREA: usize = 0x2000;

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

impl Board {
    /// A byte of RAM or ROM, those on the host board included.
    pub fn peek(&self, address: u32) -> Option<u8> {
        let on_board = || Some(self.host_board.read(address)?.to_be_bytes()[address as usize % 2]);
        self.memory.peek(address).or_else(on_board)
    }

    /// Between two instructions, once the chips have caught up: has the host serve a request, if
    /// there is one. Says whether the machine may go on.
    #[inline]
    pub fn answer_doorbell(&mut self, host: &mut dyn DoorbellHandler) -> bool {
        if let Some(request) = self.host_board.request {
            // The host may use memory that a blit or the bitplanes have a claim on.
            self.settle_blit();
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
        self.board.peek(address).ok_or(WildPointer)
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
        let is_ram = |address| match self.board.memory.decode_any(address).0 {
            Region::Chip | Region::Slow | Region::Fast | Region::Untouched => true,
            _ => self.board.host_board.is_ram(address),
        };
        let mut all = address..address.checked_add(length).ok_or(WildPointer)?;
        let is_whole =
            all.clone().step_by(SMALLEST_AREA).all(is_ram) && all.next_back().is_none_or(is_ram);
        is_whole.then_some(()).ok_or(WildPointer)
    }

    /// Writes all the bytes to RAM, or none.
    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), WildPointer> {
        self.check_ram(address, bytes.len().try_into().map_err(|_| WildPointer)?)?;
        self.log.iter_mut().for_each(|log| log.push((address, bytes.to_vec())));
        for (&byte, address) in bytes.iter().zip(address..=u32::MAX) {
            let (value, lanes) = (u16::from_be_bytes([byte; 2]), 0xFF00 >> (8 * (address % 2)));
            self.board.memory.touch(address);
            match self.board.memory.decode_any(address) {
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
