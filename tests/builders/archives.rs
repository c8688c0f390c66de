//! Archives of files.

use std::io::{Cursor, Read, Write};

use flate2::Compression;
use flate2::read::GzEncoder;
use zip::write::SimpleFileOptions;

use super::{Files, crc16};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

pub fn zip(entries: Files) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn lzx(entries: Files) -> Vec<u8> {
    let mut archive = amiga_lzx::ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    for (name, bytes) in entries {
        let mut entry = archive.add_entry(amiga_lzx::EntryBuilder::new(*name)).unwrap();
        entry.write_all(bytes).unwrap();
        entry.finish().unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The header of a packed and merged LZX entry of 1 January 1994, with a comment and the script bit.
pub fn lzx_header(name: &str, [size, packed_size, crc]: [u32; 3]) -> Vec<u8> {
    let mut header = [&[0; 31], name.as_bytes(), b"a note"].concat();
    (header[0], header[11], header[12], header[14], header[30]) = (0x4B, 2, 1, 6, name.len() as u8);
    header[18..20].copy_from_slice(&[0x08, 0x30]);
    for (at, long) in [(2, size), (6, packed_size), (22, crc)] {
        header[at..at + 4].copy_from_slice(&long.to_le_bytes());
    }
    let sum = crc32fast::hash(&header);
    header[26..30].copy_from_slice(&sum.to_le_bytes());
    header
}

pub const LZX_START: &[u8] = b"LZX\0\x0C\0\x0A\x04\0\0";

pub fn lha(entries: Files) -> Vec<u8> {
    let entries = entries.iter().flat_map(|(path, data)| lha_entry(1, path.as_bytes(), 0, data));
    entries.chain([0]).collect()
}

/// An LHA archive of one entry of a method, which claims to unpack to a size.
pub fn lha_claiming(method: u8, size: u32, packed: &[u8]) -> Vec<u8> {
    let mut entry = lha_entry(2, b"File", 0, packed);
    entry[5] = method;
    entry[11..15].copy_from_slice(&size.to_le_bytes());
    entry
}

/// A file of an LHA archive, unpacked, as Amiga LhA writes it at a header level. A comment follows
/// a zero in the path, and a drawer's path ends in `/`. The date is 1 January 1994.
pub fn lha_entry(level: u8, path: &[u8], protection: u8, data: &[u8]) -> Vec<u8> {
    let crc = crc16(data).to_le_bytes();
    let (drawer, name) =
        path.split_at(path.iter().rposition(|&c| c == b'/').map_or(0, |at| at + 1));
    let drawer: Vec<u8> = drawer.iter().map(|&c| if c == b'/' { 0xFF } else { c }).collect();
    let extension = |kind: u8, data: &[u8]| [&[data.len() as u8 + 3, 0, kind], data].concat();
    let (date, packed, rest): (u32, _, _) = match level {
        0 => (0x1C21_0000, 0, [&[path.len() as u8], path, &crc].concat()),
        1 => {
            let more = extension(2, &drawer);
            (
                0x1C21_0000,
                more.len(),
                [&[name.len() as u8], name, &crc, b"A", &more, &[0, 0]].concat(),
            )
        }
        _ => (
            757_382_400,
            0,
            [&crc[..], b"A", &extension(1, name), &extension(2, &drawer), &[0, 0]].concat(),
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

/// A 7z archive of one file under 16 KiB, which is stored as it is.
pub fn seven_zip(name: &str, data: &[u8]) -> Vec<u8> {
    let size = [0x80 | (data.len() >> 8) as u8, data.len() as u8];
    let name: Vec<u8> = name.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect();
    let parts: [&[u8]; 9] = [
        b"\x01\x04\x06\0\x01\x09",
        &size,
        b"\0\x07\x0B\x01\0\x01\x01\0\x0C",
        &size,
        b"\0\x08\0\0\x05\x01\x11",
        &[name.len() as u8 + 1],
        b"\0",
        &name,
        b"\0\0",
    ];
    seven_zip_of(data, &parts.concat())
}

/// The same from its packed streams and its header.
pub fn seven_zip_of(streams: &[u8], header: &[u8]) -> Vec<u8> {
    let sizes = [streams.len() as u64, header.len() as u64].map(u64::to_le_bytes);
    let start = [sizes.as_flattened(), &crc32fast::hash(header).to_le_bytes()].concat();
    let crc = crc32fast::hash(&start).to_le_bytes();
    [b"7z\xBC\xAF\x27\x1C\0\x04", &crc[..], &start, streams, header].concat()
}
