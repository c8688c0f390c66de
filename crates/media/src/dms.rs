//! DMS: a floppy packed a cylinder at a time by the Disk Masher System.
//!
//! A header of 56 bytes is followed by records, each with a header of 20 bytes that numbers its
//! cylinder. Bulletin boards added banners and advertisements as further records, and a cylinder
//! may be missing or stored twice. The crate `xdms` unpacks the records in the order of the file;
//! here each is put in its place.

use std::io::{self, Write};

use super::adf::Adf;
use super::{MediaError, damaged, decoding, long_at};

const HEADER: usize = 56;
const RECORD_HEADER: usize = 20;
const CYLINDERS: usize = 80;
/// The bytes of a cylinder at double density.
const CYLINDER: usize = 22 * 512;
/// A record of no more than this is a text or a false boot block.
const LARGEST_ADVERTISEMENT: usize = 2048;
/// Enough for every cylinder to be stored several times.
const MOST_RECORDS: usize = 500;

/// The disk in an archive. Of two records for one cylinder the later counts, as it would on a disk.
pub fn unpack(bytes: &[u8]) -> Result<Adf, MediaError> {
    let records = records(bytes);
    if records.len() > MOST_RECORDS {
        return Err(damaged("it has more tracks than any disk"));
    }
    let mut unpacked = Unpacked(Vec::new());
    let result = decoding(|| xdms::DmsArchive::read(bytes)?.unpack_to(&mut unpacked))?;
    result.map_err(|error| match error {
        xdms::Error::PasswordRequired => MediaError::Encrypted,
        error => damaged(error),
    })?;

    let numbers = (records.into_iter())
        .filter(|&(number, size)| number < CYLINDERS && size > LARGEST_ADVERTISEMENT)
        .map(|(number, _)| number);
    let is_high_density = unpacked.0.iter().any(|data| data.len() == 2 * CYLINDER);
    let size = if is_high_density { 2 * CYLINDER } else { CYLINDER };
    let (mut sectors, mut is_there) = (vec![0; CYLINDERS * size], [false; CYLINDERS]);
    for (number, data) in numbers.zip(unpacked.0).filter(|(_, data)| data.len() == size) {
        sectors[number * size..][..size].copy_from_slice(&data);
        is_there[number] = true;
    }
    match is_there.iter().filter(|&&is_there| is_there).count() {
        0 => Err(damaged("it holds no cylinder of an Amiga disk")),
        CYLINDERS => Adf::new(sectors),
        count => Ok(Adf::new(sectors)?.with_warning(format!(
            "the archive has only {count} of {CYLINDERS} cylinders; the others are blank"
        ))),
    }
}

/// Each record's cylinder, and its size when unpacked.
fn records(bytes: &[u8]) -> Vec<(usize, usize)> {
    let (mut rest, mut records) = (bytes.get(HEADER..).unwrap_or_default(), Vec::new());
    while let Some(header) = rest.get(..RECORD_HEADER).filter(|header| header.starts_with(b"TR")) {
        let word = |offset| long_at(header, offset).unwrap_or(0) as usize >> 16;
        records.push((word(2), word(10)));
        rest = rest.get(RECORD_HEADER + word(6)..).unwrap_or_default();
    }
    records
}

/// The cylinders, of which `xdms` writes one at a time.
struct Unpacked(Vec<Vec<u8>>);

impl Write for Unpacked {
    fn write(&mut self, cylinder: &[u8]) -> io::Result<usize> {
        self.0.push(cylinder.to_vec());
        Ok(cylinder.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
