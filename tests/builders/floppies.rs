//! DMS archives and extended ADFs.

use super::{crc16, put};

/// In a DMS archive's flags.
pub const ENCRYPTED: u8 = 2;

/// A whole disk in one mode: 0 none, 1 simple, 2 quick, 3 medium, 4 deep, 5 and 6 heavy.
pub fn dms(mode: u8, disk: &[u8]) -> Vec<u8> {
    let cylinders = disk.chunks(disk.len() / 80).zip(0..);
    dms_of(0, &Vec::from_iter(cylinders.map(|(data, number)| dms_record(number, mode, data))))
}

pub fn dms_of(flags: u8, records: &[Vec<u8>]) -> Vec<u8> {
    let mut header = [&b"DMS!"[..], &[0; 50]].concat();
    header[11] = flags;
    let sum = crc16(&header[4..]).to_be_bytes();
    [&header, &sum[..], &records.concat()].concat()
}

/// One cylinder. Every mode packs runs first, and here its own stage then codes only literals.
pub fn dms_record(number: u16, mode: u8, data: &[u8]) -> Vec<u8> {
    let runs = data.chunk_by(|a, b| a == b).flat_map(|run| {
        let [high, low] = (run.len() as u16).to_be_bytes();
        [0x90, 0xFF, run[0], high, low]
    });
    let runs: Vec<u8> = runs.collect();
    let literals = |width| runs.iter().flat_map(move |&byte| bits(0x100 | u32::from(byte), width));
    let packed = match mode {
        0 => data.to_vec(),
        1 => runs.clone(),
        2 | 3 => bytes(literals(9)),
        4 => bytes(adaptive_codes(&runs)),
        // A table of 256 codes of eight bits, and an empty one of distances.
        _ => {
            let lengths = (0..256).flat_map(|_| bits(8, 5));
            bytes(bits(256, 9).chain(lengths).chain(bits(0, 10)).chain(literals(8)))
        }
    };
    let sum = data.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()));
    let flags = if mode >= 5 { 6 } else { 0 };
    let fields = [runs.len() as u16, data.len() as u16, u16::from_be_bytes([flags, mode]), sum];
    dms_packed_record(number, fields, &packed)
}

/// The fields are the sizes after each stage, the flags and the mode, and the sum of the data.
pub fn dms_packed_record(number: u16, fields: [u16; 4], packed: &[u8]) -> Vec<u8> {
    let words = [&[0x5452, number, 0, packed.len() as u16], &fields[..], &[crc16(packed)]].concat();
    let header: Vec<u8> = words.into_iter().flat_map(u16::to_be_bytes).collect();
    [&header, &crc16(&header).to_be_bytes()[..], packed].concat()
}

fn bits(value: u32, width: u32) -> impl Iterator<Item = bool> {
    (0..width).rev().map(move |bit| value >> bit & 1 != 0)
}

fn bytes(bits: impl IntoIterator<Item = bool>) -> Vec<u8> {
    let bits: Vec<bool> = bits.into_iter().chain([false; 32]).collect();
    let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
    bits.chunks_exact(8).map(byte).collect()
}

/// Adaptive Huffman codes. The nodes stay sorted by weight, and each even one is its neighbour's
/// sibling.
fn adaptive_codes(symbols: &[u8]) -> Vec<bool> {
    #[derive(Clone, Copy, PartialEq)]
    enum Node {
        Leaf(usize),
        Above(usize),
    }
    let mut nodes: Vec<(u32, Node)> = (0..314).map(|symbol| (1, Node::Leaf(symbol))).collect();
    for first in (0..626).step_by(2) {
        nodes.push((nodes[first].0 + nodes[first + 1].0, Node::Above(first)));
    }
    let find = |nodes: &[(u32, Node)], wanted| nodes.iter().position(|&(_, node)| node == wanted);
    let mut codes = Vec::new();
    for &symbol in symbols {
        let mut next = find(&nodes, Node::Leaf(symbol.into()));
        let way_up = std::iter::successors(next, |at| find(&nodes, Node::Above(at & !1)));
        codes.extend(way_up.collect::<Vec<_>>().iter().rev().skip(1).map(|at| at & 1 != 0));
        while let Some(at) = next {
            let last_equal = nodes.iter().rposition(|node| node.0 == nodes[at].0).unwrap();
            nodes.swap(at, last_equal);
            nodes[last_equal].0 += 1;
            next = find(&nodes, Node::Above(last_equal & !1));
        }
    }
    codes
}

/// A `UAE-1ADF` of a disk's sectors, but for some tracks: their numbers, cells and counts of those.
pub fn extended_adf(disk: &[u8], raw: &[(usize, &[u8], u32)]) -> Vec<u8> {
    let mut image = [&b"UAE-1ADF\0\0\0\xA0"[..], &[0; 160 * 12]].concat();
    for (number, sectors) in disk.chunks(disk.len() / 160).enumerate() {
        let (kind, data, cells) = match raw.iter().find(|track| track.0 == number) {
            Some(&(_, data, cells)) => (1, data, cells),
            None => (0, sectors, 8 * sectors.len() as u32),
        };
        let entry = [kind, data.len() as u32, cells].map(u32::to_be_bytes);
        put(&mut image, 12 + 12 * number, entry.as_flattened());
        image.extend(data);
    }
    image
}
