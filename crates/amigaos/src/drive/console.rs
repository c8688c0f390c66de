//! The console of a program whose standard streams are the host's.

use std::collections::VecDeque;

use lorraine_hardware::GuestMemory;

use crate::dos_error::{Result, positive};

/// The `fh_Arg1` of every handle on the console. No file has it.
pub const CONSOLE: u32 = u32::MAX;

/// A write waits while so many bytes have yet to be taken.
pub const MOST_OUTPUT: usize = 1 << 20;
const LAST_WORDS: usize = 256;

/// Bytes on their way in and out, unchanged.
#[derive(Default)]
pub struct Console {
    /// Whether it is the program's console.
    pub is_in_use: bool,
    /// What the program has written, for the caller to take.
    pub output: Vec<u8>,
    /// What it has yet to read.
    pub input: VecDeque<u8>,
    /// Whether more input may come, so that a read waits for it. Otherwise the input has ended.
    pub is_open: bool,
    /// Whether a read is waiting.
    pub is_waiting: bool,
    /// The last that it has written, whether taken or not.
    pub last_words: Vec<u8>,
}

impl Console {
    /// Gives at most a line, as a console does, however the input was cut up on its way here.
    pub(super) fn read(
        &mut self,
        buffer: u32,
        length: u32,
        memory: &mut GuestMemory,
    ) -> Result<u32> {
        let most = self.input.len().min(positive(length)? as usize);
        let line_end = self.input.range(..most).position(|&byte| byte == b'\n');
        let count = line_end.map_or(most, |end| end + 1);
        memory.write(buffer, &self.input.make_contiguous()[..count])?;
        self.input.drain(..count);
        Ok(count as u32)
    }

    pub(super) fn write(&mut self, buffer: u32, length: u32, memory: &GuestMemory) -> Result<u32> {
        let bytes = memory.bytes(buffer, positive(length)?)?;
        self.output.extend(&bytes);
        self.last_words.extend(bytes);
        self.last_words.drain(..self.last_words.len().saturating_sub(LAST_WORDS));
        Ok(length)
    }
}
