//! A hash of all that a run has shown and sounded, and of the memory and the time that it left.

use xxhash_rust::xxh3::Xxh3Default;

use super::{Frame, SoundLevel};
use crate::time::Ticks;

/// Pictures and sound are hashed apart, so it does not matter how a run was cut into calls.
#[derive(Clone, Default)]
pub struct Digest {
    pictures: Xxh3Default,
    sound: Xxh3Default,
}

/// Hashes numbers as their little-endian bytes.
fn add<T: Copy, const N: usize>(
    hash: &mut Xxh3Default,
    numbers: &[T],
    to_bytes: impl Fn(T) -> [u8; N],
) {
    let mut buffer = [[0; N]; 1024];
    for chunk in numbers.chunks(buffer.len()) {
        buffer.iter_mut().zip(chunk).for_each(|(bytes, &number)| *bytes = to_bytes(number));
        hash.update(buffer[..chunk.len()].as_flattened());
    }
}

impl Digest {
    pub fn add_frame(&mut self, frame: &Frame) {
        frame.latest_lines().for_each(|line| add(&mut self.pictures, line, u32::to_le_bytes));
    }

    pub fn add_sound(&mut self, levels: &[SoundLevel]) {
        for level in levels {
            self.sound.update(&level.at.0.to_le_bytes());
            self.sound.update(
                [level.left, level.right, level.led_filter.into()]
                    .map(i16::to_le_bytes)
                    .as_flattened(),
            );
        }
    }

    pub fn finish(&self, ram: &[u16], now: Ticks) -> u128 {
        let mut hash = self.pictures.clone();
        hash.update(&self.sound.digest128().to_le_bytes());
        add(&mut hash, ram, u16::to_le_bytes);
        hash.update(&now.0.to_le_bytes());
        hash.digest128()
    }
}
