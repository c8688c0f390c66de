//! What the host knows of Lorraine's own ROM: its look, and the names of its functions.

use lorraine_guest::{ROM as IMAGE, ROM_SYMBOLS};
use lorraine_media::debug_info::Symbol;

/// The byte of the header that overrides the ROM's own choice of look.
const CHOSEN_LOOK: usize = 0x28;
/// How far from the end the long word is that makes the whole sum to -1.
const CHECKSUM: usize = 24;

/// The Kickstart whose colours and borders the ROM imitates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Blue, white, black and orange, with flat borders.
    Kickstart1_3 = 1,
    /// Grey, black, white and blue, with raised borders.
    Kickstart3_1,
}

/// The image, which with no look goes by the age of the disk that it boots.
pub fn image(look: Option<Look>) -> Vec<u8> {
    let mut image = IMAGE.to_vec();
    look.into_iter().for_each(|look| set_look(&mut image, look));
    image
}

/// Fixes the look of any build of the ROM.
pub fn set_look(image: &mut [u8], look: Look) {
    let checksum = image.len() - CHECKSUM;
    image[CHOSEN_LOOK] = look as u8;
    image[checksum..][..4].fill(0);
    let sum = image.as_chunks().0.iter().fold(0u32, |sum, long| {
        let (sum, carry) = sum.overflowing_add(u32::from_be_bytes(*long));
        sum + u32::from(carry)
    });
    image[checksum..][..4].copy_from_slice(&(!sum).to_be_bytes());
}

/// The functions of an image by their addresses, if it is this build in either look.
pub fn symbols(image: &[u8]) -> Vec<Symbol> {
    let code = CHOSEN_LOOK + 1..IMAGE.len() - CHECKSUM;
    let symbol = |line: &str| {
        let (address, name) = line.split_once(' ')?;
        Some(Symbol { hunk: 0, offset: u32::from_str_radix(address, 16).ok()?, name: name.into() })
    };
    if image.get(code.clone()) == IMAGE.get(code) {
        ROM_SYMBOLS.lines().filter_map(symbol).collect()
    } else {
        Vec::new()
    }
}

/// The look that a program's author saw: by the age of its icon, and by whether its code names
/// anything that came after Kickstart 1.3.
pub fn look_for(executable: &[u8], icon_is_old: Option<bool>) -> Look {
    const LATER_NAMES: [&str; 7] =
        ["gadtools.l", "utility.l", "asl.library", "iffparse.l", "locale.l", "PROGDIR:", "$VER:"];
    // `JSR` or `JMP` by A6 to OpenWindowTagList, OpenScreenTagList and LockPubScreen.
    let is_later_call = |code: &[u8]| {
        matches!(code, [0x4E, 0xAE | 0xEE, 0xFD, 0xA2 | 0x9C] | [0x4E, 0xAE | 0xEE, 0xFE, 0x02])
    };
    let has = |text: &str| executable.windows(text.len()).any(|part| part == text.as_bytes());
    let is_later =
        LATER_NAMES.into_iter().any(has) || executable.windows(4).step_by(2).any(is_later_call);
    if !is_later && icon_is_old.unwrap_or_else(|| has("intuition.library")) {
        Look::Kickstart1_3
    } else {
        Look::Kickstart3_1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_look_keeps_the_checksum_and_the_symbols() {
        for look in [None, Some(Look::Kickstart1_3), Some(Look::Kickstart3_1)] {
            let image = image(look);
            let sum: u64 =
                image.as_chunks().0.iter().map(|l| u64::from(u32::from_be_bytes(*l))).sum();
            assert_eq!(sum % 0xFFFF_FFFF, 0);
            assert!(symbols(&image).iter().any(|symbol| symbol.name == "OpenWindowTagList"));
        }
        assert!(symbols(&vec![0; IMAGE.len()]).is_empty());
    }

    #[test]
    fn the_look_goes_by_the_code_and_then_by_the_icon() {
        let (old, new) = (Look::Kickstart1_3, Look::Kickstart3_1);
        assert_eq!(look_for(b"intuition.library\0", None), old);
        assert_eq!(look_for(b"intuition.library\0", Some(false)), new);
        assert_eq!(look_for(b"intuition.library\0gadtools.library", Some(true)), new);
        assert_eq!(look_for(b"\x4E\xAE\xFD\xA2", Some(true)), new);
        assert_eq!((look_for(b"crunched", Some(true)), look_for(b"crunched", None)), (old, new));
    }
}
