//! What the processor sees of the machine around it.

use super::Exception;

/// The function code that the processor puts out with an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space {
    /// The processor is in supervisor mode.
    pub supervisor: bool,
    /// The access is to the program, not to data.
    pub program: bool,
}

/// The processor's pins. The bus keeps the time: every call says how much of it passes.
///
/// A read or a write is one bus cycle of four clocks, plus whatever the bus makes it wait.
/// Addresses have all 32 bits; a word's is even.
pub trait Bus {
    /// Whether this is a 68020's bus. That processor makes all its accesses with the last four
    /// methods, whose cycles are as long as the bus says, and counts its own, shorter, clocks.
    const WIDE: bool = false;

    /// Reads a word of the instruction stream.
    fn fetch(&mut self, address: u32, space: Space) -> u16;
    /// Reads a word.
    fn read_word(&mut self, address: u32, space: Space) -> u16;
    /// Reads a byte.
    fn read_byte(&mut self, address: u32, space: Space) -> u8;
    /// Writes a word.
    fn write_word(&mut self, address: u32, value: u16, space: Space);
    /// Writes a byte.
    fn write_byte(&mut self, address: u32, value: u8, space: Space);
    /// Lets clocks pass without a bus cycle.
    fn idle(&mut self, clocks: u32);

    /// Marks the bus cycle that starts now as the one in which the interrupt lines are sampled.
    fn sample_interrupts(&mut self);
    /// The level, 0 to 7, that the interrupt lines had when they were last sampled.
    fn interrupt_level(&mut self) -> u8;
    /// Runs the interrupt acknowledge cycle, and returns the vector number.
    fn acknowledge_interrupt(&mut self, level: u8) -> u8;
    /// Lets time pass for a stopped or halted processor, and samples the interrupt lines.
    ///
    /// The bus may skip as far as the next moment at which their level can change.
    fn sleep(&mut self);
    /// Pulses the reset line of the other chips. Takes no time itself.
    fn reset_devices(&mut self);

    /// Is shown each exception that an instruction causes. No pin does that, and it takes no time.
    fn note_exception(&mut self, _exception: Exception) {}

    /// Is told that the MMU has been asked to translate addresses, which it will not do.
    fn note_paging(&mut self) {}

    /// Runs the indivisible cycle of `TAS`, ten clocks long: reads a byte and writes it back with
    /// its top bit set. Returns the byte that was read.
    fn test_and_set(&mut self, address: u32, space: Space) -> u8 {
        let value = self.read_byte(address, space);
        self.idle(2);
        self.write_byte(address, value | 0x80, space);
        value
    }

    /// Spends the time of a word access to an odd address, which strobes no device.
    ///
    /// `written` is what a write would have stored.
    fn abort_cycle(&mut self, _address: u32, _written: Option<u16>, _space: Space) {
        self.idle(4);
    }

    /// Reads one to four bytes at any address, in as many cycles as that takes.
    fn read_sized(&mut self, address: u32, bytes: u32, space: Space) -> u32 {
        let addresses = (0..bytes).map(|byte| address.wrapping_add(byte));
        addresses.fold(0, |value, address| value << 8 | u32::from(self.read_byte(address, space)))
    }

    /// Writes the low one to four bytes of a value. The processor need not wait for that.
    fn write_sized(&mut self, address: u32, bytes: u32, value: u32, space: Space) {
        for byte in 0..bytes {
            self.write_byte(
                address.wrapping_add(byte),
                (value >> (8 * (bytes - 1 - byte))) as u8,
                space,
            );
        }
    }

    /// Starts to read an aligned long word of the instruction stream.
    fn fetch_long(&mut self, address: u32, space: Space) -> u32 {
        self.read_sized(address, 4, space)
    }

    /// Waits until that long word has arrived.
    fn await_fetch(&mut self) {}
}
