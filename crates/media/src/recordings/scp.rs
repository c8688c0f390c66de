//! SuperCard Pro's SCP: for each track, the times between its reversals of flux, for a few turns.
//!
//! The first turn is taken, and a clock that follows the disk's speed turns its times into cells.

use std::iter::repeat_n;

use lorraine_floppy::{Content, Disk, TRACKS};

use super::{Cells, number_at};
use crate::{Blob, MediaError, damaged};

const TABLE: usize = 16;
/// A track's mark, and then for its first turn the length, and the count and place of the times.
const TRACK_HEADER: usize = 16;
/// Cells in one turn at double density.
const USUAL_CELLS: f64 = 100_000.0;
/// A turn at double density has at most one reversal in two cells, even if the track is a long one.
const MOST_AT_DOUBLE_DENSITY: usize = 62_000;
/// How far the clock may stray, and how much of each error it takes up.
const TOLERANCE: f64 = 0.15;
const AGILITY: f64 = 0.05;

/// The disk in an image.
pub fn read(image: &Blob) -> Result<Disk, MediaError> {
    let header = image.read(0, TABLE + 4 * TRACKS)?;
    let track = |number: usize| match number_at(&header, TABLE + 4 * number, 4)? {
        0 => Ok(Content::Unformatted),
        start => track_at(image, start as u64),
    };
    (0..TRACKS).map(track).collect::<Result<_, _>>().map(Disk::from_tracks)
}

fn track_at(image: &Blob, start: u64) -> Result<Content, MediaError> {
    let header = image.read(start, TRACK_HEADER)?;
    let (count, offset) = (number_at(&header, 8, 4)?, number_at(&header, 12, 4)?);
    if !header.starts_with(b"TRK") || count > Cells::MOST {
        return Err(damaged("a track's header makes no sense"));
    }
    let mut words = vec![0; 2 * count];
    image.fill(start + offset as u64, &mut words)?;
    // A word of 0 carries 65,536 into the next.
    let words = words.as_chunks().0.iter().map(|word| u16::from_be_bytes(*word));
    let times = words.map(|word| if word == 0 { (65_536.0, false) } else { (word.into(), true) });
    let density = if count > MOST_AT_DOUBLE_DENSITY { 2.0 } else { 1.0 };
    let usual = times.clone().map(|(time, _)| time).sum::<f64>() / (USUAL_CELLS * density);

    let (mut cells, mut clock, mut waited) = (Cells::default(), usual, 0.0);
    for (time, is_reversal) in times {
        waited += time;
        let count = (waited / clock).round();
        if is_reversal && count >= 1.0 {
            cells.add(repeat_n(false, count as usize - 1).chain([true]))?;
            clock += (waited / count - clock) * AGILITY;
            clock = clock.clamp(usual * (1.0 - TOLERANCE), usual * (1.0 + TOLERANCE));
            waited = 0.0;
        }
    }
    Ok(cells.into_track())
}
