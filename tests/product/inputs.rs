//! Builders of boot disks, programs and ROMs. Those of containers are in `tests/builders`.

use std::io::Read;

use flate2::read::GzDecoder;

pub use crate::builders::*;
use crate::common::program;

pub const ADF_BYTES: usize = 901_120;
pub const KIB: usize = 1024;

/// `move.w #30,SERPER`
pub const SET_BAUD: [u16; 4] = [0x33FC, 30, 0x00DF, 0xF032];
/// `bra.s *`
pub const LOOP: u16 = 0x60FE;

/// `move.w #value,REGISTER`
pub fn set(register: u16, value: u16) -> [u16; 4] {
    [0x33FC, value, 0x00DF, 0xF000 + register]
}

/// Code that sends one byte to the serial port.
pub fn send(byte: u8) -> Vec<u16> {
    [SET_BAUD, set(0x030, 0x100 | u16::from(byte))].concat()
}

fn bytes_of(code: &[u16]) -> impl Iterator<Item = u8> {
    code.iter().chain(&[LOOP]).flat_map(|word| word.to_be_bytes())
}

/// An image with a Kickstart's header, which runs some code and then idles.
pub fn rom(size: usize, code: &[u16]) -> Vec<u8> {
    let mut image = vec![0x11, 0x11, 0x4E, 0xF9, 0x00, 0xF8, 0x00, 0x08];
    image.extend(bytes_of(code));
    image.resize(size, 0xFF);
    image
}

/// A disk whose boot block runs some code and then idles.
pub fn boot_disk(code: &[u16]) -> Vec<u8> {
    let mut image = b"DOS\0\0\0\0\0\0\0\x03\x70".to_vec();
    image.extend(bytes_of(code));
    image.resize(ADF_BYTES, 0);
    let longs = image[..KIB].as_chunks().0.iter();
    let sum: u64 = longs.map(|long| u64::from(u32::from_be_bytes(*long))).sum();
    image[4..8].copy_from_slice(&(!(sum % 0xFFFF_FFFF) as u32).to_be_bytes());
    image
}

/// The disk that counts its boots in the byte at [`TALLY`].
pub fn tally_disk() -> Vec<u8> {
    let packed = std::fs::File::open(program("tally/tally.adz")).unwrap();
    let mut image = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut image).unwrap();
    image
}

pub const TALLY: usize = 2 * 22 * 512;

/// Sets the last four bytes so that the whole has a CRC-32: a stand-in for a ROM of that sum.
pub fn with_crc32(mut image: Vec<u8>, crc32: u32) -> Vec<u8> {
    let undo = |crc: u32, _| {
        if crc >> 31 == 1 { (crc ^ 0xEDB8_8320) << 1 | 1 } else { crc << 1 }
    };
    image.truncate(image.len() - 4);
    let patch = (0..32).fold(!crc32, undo) ^ !crc32fast::hash(&image);
    image.extend(patch.to_le_bytes());
    image
}

/// A disk in the old file system that is not bootable.
pub fn files_disk(name: &str, files: Files) -> Vec<u8> {
    volume(name, 0, ADF_BYTES, files)
}

/// A tool's icon, or with a default tool a project's.
pub fn icon(default_tool: Option<&str>, stack: u32, tool_types: &[&str]) -> Vec<u8> {
    let mut bytes = vec![0; 78];
    bytes[..4].copy_from_slice(b"\xE3\x10\0\x01");
    (bytes[25], bytes[48], bytes[53], bytes[57]) =
        (1, 3 + u8::from(default_tool.is_some()), default_tool.is_some().into(), 1);
    bytes[74..].copy_from_slice(&stack.to_be_bytes());
    bytes.extend([0, 0, 0, 0, 0, 16, 0, 1, 0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0xFF, 0xFF]);
    let text =
        |text: &str| [&(text.len() as u32 + 1).to_be_bytes(), text.as_bytes(), &[0]].concat();
    bytes.extend(default_tool.into_iter().flat_map(text));
    bytes.extend((4 * tool_types.len() as u32 + 4).to_be_bytes());
    bytes.extend(tool_types.iter().flat_map(|tool_type| text(tool_type)));
    bytes
}

/// A hunk file, or anything else, of these longwords.
pub fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_be_bytes()).collect()
}

/// An executable that returns a small number.
pub fn returning(code: u8) -> Vec<u8> {
    longs(&[0x3F3, 0, 1, 0, 0, 2, 0x3E9, 2, 0x4E71_7000 | u32::from(code), 0x4E75_0000, 0x3F2])
}

/// The guest program `Probe`.
pub fn probe() -> Vec<u8> {
    std::fs::read(program("hostdrive/Probe")).unwrap()
}

/// A program that runs some code, pauses for the serial port, and returns 0.
pub fn executable(code: &[u16]) -> Vec<u8> {
    let mut words = [code, &[0x303C, 2000, 0x51C8, 0xFFFE, 0x7000, 0x4E75]].concat();
    words.resize(words.len().next_multiple_of(2), 0);
    let size = words.len() as u32 / 2;
    let code = words.iter().flat_map(|word| word.to_be_bytes()).collect();
    [longs(&[0x3F3, 0, 1, 0, 0, size, 0x3E9, size]), code, longs(&[0x3F2])].concat()
}
