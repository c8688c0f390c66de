//! Floppies as bit cells: AmigaDOS's tracks, and the IPF, SCP and HFE images that hold them.

use super::put;

/// A track's cells, eight to a byte.
pub type Cells = Vec<u8>;

/// The odd bits of some longwords and then their even bits, without clocks.
fn split(bytes: &[u8]) -> Vec<u8> {
    [1, 0].iter().flat_map(|shift| bytes.iter().map(move |byte| byte >> shift & 0x55)).collect()
}

fn checksum(split: &[u8]) -> [u8; 4] {
    let longs = split.as_chunks().0.iter();
    longs.fold(0, |sum, long| sum ^ u32::from_be_bytes(*long)).to_be_bytes()
}

/// The tracks of a double-density disk, each of so many bytes of cells. A usual one has 12,500.
pub fn mfm_tracks(disk: &[u8], length: usize) -> Vec<Cells> {
    let track = |(number, sectors): (usize, &[u8])| {
        let mut cells = vec![0; 128];
        for (data, sector) in sectors.chunks(512).zip(0..) {
            let head = [split(&[0xFF, number as u8, sector, 11 - sector]), vec![0; 32]].concat();
            let data = split(data);
            let sums = [split(&checksum(&head)), split(&checksum(&data))].concat();
            cells.extend([&b"\0\0\0\0\x44\x89\x44\x89"[..], &head, &sums, &data].concat());
        }
        cells.resize(length, 0);
        let mut last = 0;
        for byte in &mut cells {
            let is_sync = *byte == 0x89;
            *byte |= if is_sync { 0 } else { !(*byte << 1 | *byte >> 1 | last << 7) & 0xAA };
            last = *byte & 1;
        }
        // The clocks have been filled in around the first half of each sync word too.
        for at in 1..length {
            if cells[at] == 0x89 {
                cells[at - 1] = 0x44;
            }
        }
        cells
    };
    disk.chunks(11 * 512).enumerate().map(track).collect()
}

pub fn hfe(tracks: &[Cells]) -> Vec<u8> {
    let mut image = vec![0; 1024];
    put(&mut image, 0, &[b"HXCPICFE\0", &[tracks.len() as u8 / 2, 2, 1][..]].concat());
    image[18] = 1;
    for (cylinder, sides) in tracks.chunks(2).enumerate() {
        let entry = [image.len() / 512, 2 * sides[0].len()].map(|it| (it as u16).to_le_bytes());
        put(&mut image, 512 + 4 * cylinder, entry.as_flattened());
        for (lower, upper) in sides[0].chunks(256).zip(sides[1].chunks(256)) {
            for run in [lower, upper] {
                image.extend(run.iter().map(|byte| byte.reverse_bits()));
                image.resize(image.len().next_multiple_of(256), 0);
            }
        }
    }
    image
}

/// One turn of each track, with a drive's wobble.
pub fn scp(tracks: &[Cells]) -> Vec<u8> {
    const TURN: usize = 8_000_000;
    let mut image = [&b"SCP\x19\x04\x01\0\xA7"[..], &[0; 8 + 4 * 168]].concat();
    for (number, cells) in tracks.iter().enumerate() {
        let set = (0..8 * cells.len()).filter(|at| cells[at / 8] << (at % 8) & 0x80 != 0);
        let (mut times, mut last) = (Vec::new(), 0);
        for time in set.map(|at| (at + 1) * TURN / (8 * cells.len()) + at * 7 % 11) {
            times.extend(((time - std::mem::replace(&mut last, time)) as u16).to_be_bytes());
        }
        let start = image.len() as u32;
        put(&mut image, 16 + 4 * number, &start.to_le_bytes());
        let turn = [TURN, times.len() / 2, 16].map(|long| (long as u32).to_le_bytes());
        image.extend([b"TRK", &[number as u8][..], turn.as_flattened(), &times].concat());
    }
    image
}

/// Each track is one block of raw cells, and then a gap of 64 cells from two streams.
pub fn ipf(tracks: &[Cells]) -> Vec<u8> {
    let longs = |longs: &[usize]| -> Vec<u8> {
        longs.iter().flat_map(|&long| (long as u32).to_be_bytes()).collect()
    };
    let record = |mark: &[u8], fields: &[usize]| {
        [mark, &longs(&[12 + 4 * fields.len(), 0]), &longs(fields)].concat()
    };
    let mut image = [record(b"CAPS", &[]), record(b"INFO", &[1, 2, 1])].concat();
    for (number, cells) in tracks.iter().enumerate() {
        let gaps = b"\x21\x08\x22\x08\0\0\x22\x08\0\0";
        let size = (cells.len() as u16).to_be_bytes();
        let block = longs(&[8 * cells.len(), 64, 32, 1, 1, 3, 0, 32 + gaps.len()]);
        let data = [&block[..], gaps, b"\x44", &size, cells, b"\0"].concat();
        let (cylinder, side) = (number / 2, number % 2);
        image.extend(record(b"IMGE", &[cylinder, side, 2, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, number]));
        image.extend([record(b"DATA", &[data.len(), 8 * data.len(), 0, number]), data].concat());
    }
    image
}
