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

/// A file of an LHA archive, unpacked, as Amiga LhA writes it at a header level. A comment follows
/// a zero in the path, and a drawer's path ends in `/`. The date is 1 January 1994.
pub fn lha_entry(level: u8, path: &[u8], protection: u8, data: &[u8]) -> Vec<u8> {
    let crc16 = |bytes: &[u8]| {
        let shift = |crc: u16, _| (crc >> 1) ^ ((crc & 1) * 0xA001);
        bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u16::from(byte), shift)).to_le_bytes()
    };
    let (drawer, name) =
        path.split_at(path.iter().rposition(|&c| c == b'/').map_or(0, |at| at + 1));
    let drawer: Vec<u8> = drawer.iter().map(|&c| if c == b'/' { 0xFF } else { c }).collect();
    let extension = |kind: u8, data: &[u8]| [&[data.len() as u8 + 3, 0, kind], data].concat();
    let (date, packed, rest): (u32, _, _) = match level {
        0 => (0x1C21_0000, 0, [&[path.len() as u8], path, &crc16(data)].concat()),
        1 => {
            let more = extension(2, &drawer);
            (
                0x1C21_0000,
                more.len(),
                [&[name.len() as u8], name, &crc16(data), b"A", &more, &[0, 0]].concat(),
            )
        }
        _ => (
            757_382_400,
            0,
            [&crc16(data)[..], b"A", &extension(1, name), &extension(2, &drawer), &[0, 0]].concat(),
        ),
    };
    let numbers = [(data.len() + packed) as u32, data.len() as u32, date].map(u32::to_le_bytes);
    let header = [b"-lh0-", numbers.as_flattened(), &[protection, level], &rest].concat();
    let summed = &header[..header.len() - packed];
    let start = match level {
        2 => [header.len() as u8 + 2, 0],
        _ => [summed.len() as u8, summed.iter().fold(0, |sum, &byte| byte.wrapping_add(sum))],
    };
    [&start, &header[..], data].concat()
}

/// A disk in the old file system that is not bootable, with small files in its root.
pub fn files_disk(volume: &str, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut image = vec![0; ADF_BYTES];
    let mut put = |block: usize, offset: usize, bytes: &[u8]| {
        image[512 * block + offset..][..bytes.len()].copy_from_slice(bytes);
    };
    let long = |value: usize| (value as u32).to_be_bytes();
    put(0, 0, b"DOS");
    let mut headers = vec![(880, volume, 1_i32)];
    for (index, (name, data)) in files.iter().enumerate() {
        let header = 2 + 80 * index;
        headers.push((header, name, -3));
        put(880, 24 + 4 * index, &long(header));
        put(header, 324, &long(data.len()));
        for (count, part) in data.chunks(488).enumerate() {
            put(header, 308 - 4 * count, &long(header + 1 + count));
            put(header + 1 + count, 24, part);
        }
    }
    for (block, name, kind) in headers {
        put(block, 0, &long(2));
        put(block, 432, &[&[name.len() as u8], name.as_bytes()].concat());
        put(block, 508, &kind.to_be_bytes());
    }
    image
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
