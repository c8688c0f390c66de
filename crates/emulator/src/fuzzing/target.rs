//! What a target is, and how it reads its input.

/// Something to fuzz.
pub struct Target {
    /// Inputs that get far.
    pub seeds: Vec<Vec<u8>>,
    /// Tries an input.
    pub run: Trial,
}

pub type Trial = Box<dyn FnMut(&[u8])>;

/// An input as a source of choices. After its end it gives zeros.
pub struct Choices<'a>(pub &'a [u8]);

impl<'a> Choices<'a> {
    pub fn bytes(&mut self, count: usize) -> &'a [u8] {
        self.0.split_off(..count.min(self.0.len())).unwrap_or_default()
    }

    /// A big-endian number of so many bytes.
    pub fn number(&mut self, bytes: usize) -> u64 {
        self.bytes(bytes).iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    pub fn byte(&mut self) -> u8 {
        self.number(1) as u8
    }

    pub fn one_of<T: Copy>(&mut self, all: &[T]) -> T {
        all[usize::from(self.byte()) % all.len()]
    }
}
