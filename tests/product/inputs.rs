//! Builders of disks, archives and ROMs.

use std::io::{Cursor, Read, Write};

use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use zip::write::SimpleFileOptions;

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

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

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
