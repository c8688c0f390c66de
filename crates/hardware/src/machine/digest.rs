//! A hash of all that a run has shown and sounded, and of the memory and the time that it left.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::chipset::denise::Frame;
use crate::chipset::paula::SoundLevel;
use crate::time::Ticks;

/// Each frame or sound level is hashed with the hash of those before, so that this can be stored.
/// Pictures and sound are hashed apart, so it does not matter how a run was cut into calls.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Digest {
    pictures: u128,
    sound: u128,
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
        let mut hash = Xxh3Default::new();
        hash.update(&self.pictures.to_le_bytes());
        frame.latest_lines().for_each(|line| add(&mut hash, line, u32::to_le_bytes));
        self.pictures = hash.digest128();
    }

    pub fn add_sound(&mut self, levels: &[SoundLevel]) {
        for level in levels {
            let words = [level.left, level.right, level.led_filter.into()];
            let packed = words.into_iter().fold(u128::from(level.at.0), |packed, word| {
                packed << 16 | u128::from(word.cast_unsigned())
            });
            self.sound = xxh3_128([self.sound, packed].map(u128::to_le_bytes).as_flattened());
        }
    }

    pub fn finish(&self, ram: [&[u16]; 2], now: Ticks) -> u128 {
        let mut hash = Xxh3Default::new();
        hash.update([self.pictures, self.sound].map(u128::to_le_bytes).as_flattened());
        ram.into_iter().for_each(|part| add(&mut hash, part, u16::to_le_bytes));
        hash.update(&now.0.to_le_bytes());
        hash.digest128()
    }
}
