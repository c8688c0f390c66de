//! ROM images, as dumps and Amiga Forever deliver them.
//!
//! A Kickstart begins with `$1111` (256 KiB) or `$1114` (512 KiB) and a `JMP` whose operand is
//! also the 68000's reset vector.

use super::{MediaError, long_at};

/// The space of one ROM socket.
pub const SOCKET: usize = 512 * 1024;
/// The size of Kickstart 1.x.
const SMALL: usize = SOCKET / 2;
/// What a transfer by modem or a dumping program may have added.
const MOST_STRAY_BYTES: usize = 1024;
/// What Amiga Forever puts before an image that is XORed with its `rom.key`.
const ENCRYPTED: &[u8] = b"AMIROMTYPE1";

/// Whether a file of this size could hold a Kickstart or AROS.
pub fn is_usual_size(size: u64) -> bool {
    let mut sizes = [SMALL, SOCKET, 2 * SOCKET].into_iter();
    sizes.any(|plain| (plain as u64..=(plain + MOST_STRAY_BYTES) as u64).contains(&size))
}

/// Whether [`decode`] needs a key for these bytes.
pub fn is_encrypted(bytes: &[u8]) -> bool {
    bytes.starts_with(ENCRYPTED)
}

/// Whether the bytes begin as a Kickstart does, in any of its disguises.
pub(super) fn has_header(bytes: &[u8]) -> bool {
    is_encrypted(bytes) || is_swapped(bytes) || matches!(bytes, [0x11, _, 0x4E, 0xF9, ..])
}

/// The start of the ROM on an Amiga 1000's Kickstart disk, if these bytes begin as one does.
pub(super) fn on_kickstart_disk(bytes: &[u8]) -> Option<&[u8]> {
    bytes.get(512..).filter(|rom| bytes.starts_with(b"KICK") && has_header(rom))
}

/// An EPROM programmer reads each word with its low byte first.
fn is_swapped(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 0x11, 0xF9, 0x4E, ..])
}

/// The image as the CPU sees it: decrypted, in the right byte order, and not doubled.
pub fn decode(mut bytes: Vec<u8>, key: Option<&[u8]>) -> Result<Vec<u8>, MediaError> {
    if bytes.is_empty() {
        return Err(MediaError::Empty);
    }
    if is_encrypted(&bytes) {
        let key = key.ok_or(MediaError::NoKey)?;
        bytes.drain(..ENCRYPTED.len());
        for (byte, key) in bytes.iter_mut().zip(key.iter().cycle()) {
            *byte ^= key;
        }
        if !has_header(&bytes) {
            return Err(MediaError::WrongKey);
        }
    }
    if let Some(rom) = on_kickstart_disk(&bytes) {
        bytes = rom[..rom.len().min(SMALL)].to_vec();
    }
    let stray_bytes = bytes.len() % SMALL;
    if has_header(&bytes) && bytes.len() >= SMALL && stray_bytes <= MOST_STRAY_BYTES {
        bytes.truncate(bytes.len() - stray_bytes);
    }
    // A home-made ROM may be small, but then it does not claim to be a Kickstart.
    let least = if has_header(&bytes) { SMALL } else { 8 };
    if !bytes.len().is_power_of_two() || !(least..=2 * SOCKET).contains(&bytes.len()) {
        return Err(MediaError::RomSize(bytes.len()));
    }
    if is_swapped(&bytes) {
        bytes.chunks_exact_mut(2).for_each(|word| word.swap(0, 1));
    }
    while bytes.len() > SMALL && bytes[..bytes.len() / 2] == bytes[bytes.len() / 2..] {
        bytes.truncate(bytes.len() / 2);
    }
    Ok(bytes)
}

/// Splits a decoded image into those for the main and the extended socket. One of 1 MiB fills both.
pub fn fit(mut image: Vec<u8>) -> Result<[Vec<u8>; 2], MediaError> {
    let mut extended = Vec::new();
    if image.len() > SOCKET {
        // The usual order is that of the addresses, but `cat rom ext` gives the other.
        extended = image.split_off(SOCKET);
        if can_start(&extended) && !defers_to_main(&extended) {
            std::mem::swap(&mut image, &mut extended);
        }
    }
    if can_start(&image) { Ok([image, extended]) } else { Err(MediaError::NotRom) }
}

/// Whether the reset vector points into the ROM, or into its overlay at address 0.
fn can_start(image: &[u8]) -> bool {
    long_at(image, 4).is_some_and(|start| {
        matches!(start, 0xF8_0000..=0xFF_FFFF | 0xFFF8_0000..)
            || (8..image.len()).contains(&(start as usize))
    })
}

/// An extended ROM starts by jumping to the main ROM's own `JMP`.
fn defers_to_main(image: &[u8]) -> bool {
    long_at(image, 4) == Some(0xF8_0002)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn image(size: usize, start: u32) -> Vec<u8> {
        let mut bytes: Vec<u8> = (0..size).map(|i| (i % 251) as u8).collect();
        bytes[..4].copy_from_slice(&[0x11, 0x14, 0x4E, 0xF9]);
        bytes[4..8].copy_from_slice(&start.to_be_bytes());
        bytes
    }

    #[test]
    fn swapped_and_doubled_dumps_decode_to_the_plain_image() {
        let plain = image(SMALL, 0xFC_00D2);
        let swapped: Vec<u8> = plain.chunks(2).flat_map(|word| [word[1], word[0]]).collect();
        for dump in [plain.clone(), plain.repeat(2), plain.repeat(4), swapped.repeat(2), swapped] {
            assert!(decode(dump, None).unwrap() == plain);
        }
    }

    #[test]
    fn an_encrypted_image_needs_its_own_key() {
        let (plain, key) = (image(SOCKET, 0xF8_00D2), b"seven b");
        let body = plain.iter().enumerate().map(|(i, byte)| byte ^ key[i % 7]);
        let file: Vec<u8> = ENCRYPTED.iter().copied().chain(body).collect();
        assert!(decode(file.clone(), Some(key)).unwrap() == plain);
        assert_eq!(decode(file.clone(), None), Err(MediaError::NoKey));
        assert_eq!(decode(file.clone(), Some(b"other")), Err(MediaError::WrongKey));
        assert_eq!(decode(file, Some(b"")), Err(MediaError::WrongKey));
    }

    #[test]
    fn a_1_mib_image_fills_both_sockets_in_either_order() {
        let (main, extended) = (image(SOCKET, 0xF8_00D2), image(SOCKET, 0xF8_0002));
        for halves in [[&extended[..], &main], [&main, &extended]] {
            let rom = fit(decode(halves.concat(), None).unwrap()).unwrap();
            assert!(rom[0] == main && rom[1] == extended);
        }
    }

    #[test]
    fn a_cut_or_foreign_image_is_refused() {
        for size in [65_536, 300_000] {
            assert_eq!(decode(image(size, 0xF8_00D2), None), Err(MediaError::RomSize(size)));
        }
        for filler in [0, b'x'] {
            assert_eq!(fit(vec![filler; SOCKET]).err(), Some(MediaError::NotRom));
        }
    }
}
