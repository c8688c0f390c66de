//! Writers of every container that Lorraine reads, for the tests and as the fuzzer's seeds.

#![allow(dead_code, reason = "each user takes its own part of this")]

mod archives;
mod floppies;
mod recordings;
mod volumes;

pub use self::{archives::*, floppies::*, recordings::*, volumes::*};

/// Paths and their bytes.
pub type Files<'a> = &'a [(&'a str, &'a [u8])];

/// The checksum of LHA and DMS.
fn crc16(bytes: &[u8]) -> u16 {
    let shift = |crc: u16, _| (crc >> 1) ^ ((crc & 1) * 0xA001);
    bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte), shift))
}

/// Overwrites bytes at an offset.
fn put(bytes: &mut [u8], offset: usize, new: &[u8]) {
    bytes[offset..][..new.len()].copy_from_slice(new);
}
