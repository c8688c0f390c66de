//! The recent past of a run.
//!
//! A moment is kept as the pieces of its MessagePack: each page of memory, each track, and the
//! small fields between them. A piece is packed and stored once, however many moments have it.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::rc::Rc;

use xxhash_rust::xxh3::xxh3_128;

use crate::error::{Error, ErrorKind};
use crate::run::Run;
use crate::state::encoding;

/// Emulated seconds between two moments.
const INTERVAL: f64 = 0.5;
/// How far back it goes, and how far it still goes when memory is short.
const LONGEST: f64 = 300.0;
const SHORTEST: f64 = 62.0;
/// The bytes that the moments may take.
const BUDGET: usize = 96 << 20;
/// Whatever is written in one go and is so long is a piece of its own.
const LARGE: usize = 1024;
/// What a piece costs beyond its bytes: its counts, its place in the table, and the allocator's.
const OVERHEAD: usize = 128;

type Piece = Rc<[u8]>;

struct Past {
    seconds: f64,
    pieces: Box<[Piece]>,
}

/// Moments to go back to, the latest last.
#[derive(Default)]
pub struct Rewind {
    moments: VecDeque<Past>,
    /// By the hash of their plain bytes.
    pieces: HashMap<u128, Piece>,
}

impl Rewind {
    /// Keeps the present moment if one is due.
    pub fn follow(&mut self, run: &mut Run) {
        self.follow_within(BUDGET, run);
    }

    fn follow_within(&mut self, budget: usize, run: &mut Run) {
        let seconds = run.seconds();
        if self.moments.back().is_some_and(|last| seconds < last.seconds + INTERVAL) {
            return;
        }
        let mut cutter = Cutter { known: &mut self.pieces, pieces: Vec::new(), small: Vec::new() };
        encoding::write(&run.moment(), &mut cutter);
        cutter.end_small();
        self.moments.push_back(Past { seconds, pieces: cutter.pieces.into() });
        self.moments.pop_front_if(|first| first.seconds < seconds - LONGEST);
        self.sweep();
        while self.bytes() > budget && self.thin(seconds).is_some() {
            self.sweep();
        }
    }

    /// Takes the run back to the latest moment that is not its present. Says whether there was one.
    pub fn step_back(&mut self, run: &mut Run) -> Result<bool, Error> {
        while self.moments.len() > 1
            && self.moments.pop_back_if(|last| last.seconds >= run.seconds()).is_some()
        {}
        let Some(past) = self.moments.back().filter(|past| past.seconds < run.seconds()) else {
            return Ok(false);
        };
        let unpack = |piece: &Piece| lz4_flex::block::decompress_size_prepended(piece);
        let mut plain = Vec::with_capacity(16 << 20);
        past.pieces.iter().flat_map(unpack).for_each(|bytes| plain.extend(bytes));
        let moment = encoding::read(&plain);
        run.go_to(moment.map_err(|it| Error::new(ErrorKind::BadState, it, "Play on from here."))?);
        Ok(true)
    }

    /// How many emulated seconds lie between the first moment and the last.
    pub fn reach(&self) -> f64 {
        let ends = self.moments.front().zip(self.moments.back());
        ends.map_or(0.0, |(first, last)| last.seconds - first.seconds)
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        let lists = self.moments.iter().map(|past| size_of_val(&*past.pieces));
        self.pieces.values().map(|piece| piece.len() + OVERHEAD).chain(lists).sum()
    }

    /// Forgets the pieces that no moment has.
    fn sweep(&mut self) {
        self.pieces.retain(|_, piece| Rc::strong_count(piece) > 1);
    }

    /// Drops the oldest moment if the rest go back far enough, and else the one that is missed
    /// least: old moments may lie further apart than recent ones.
    fn thin(&mut self, now: f64) -> Option<Past> {
        let time = |index: usize| self.moments[index].seconds;
        if self.moments.get(1)?.seconds <= now - SHORTEST {
            return self.moments.pop_front();
        }
        let loss =
            |&index: &usize| (time(index + 1) - time(index - 1)) / (now - time(index) + 10.0);
        let least = (1..self.moments.len() - 1).min_by(|a, b| loss(a).total_cmp(&loss(b)))?;
        self.moments.remove(least)
    }
}

/// Cuts what is written into pieces.
struct Cutter<'a> {
    known: &'a mut HashMap<u128, Piece>,
    pieces: Vec<Piece>,
    small: Vec<u8>,
}

impl Cutter<'_> {
    fn add(&mut self, bytes: &[u8]) {
        let pack = || lz4_flex::block::compress_prepend_size(bytes).into();
        self.pieces.push(Rc::clone(self.known.entry(xxh3_128(bytes)).or_insert_with(pack)));
    }

    fn end_small(&mut self) {
        let small = std::mem::take(&mut self.small);
        self.add(&small);
    }
}

impl io::Write for Cutter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() < LARGE {
            self.small.extend(bytes);
        } else {
            self.end_small();
            self.add(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing;

    #[test]
    fn a_minute_is_kept_however_short_memory_is_and_each_moment_is_exact() {
        const SMALL: usize = 400_000;
        let host = testing::host_with(&["chips/copper.rom"]);
        let (run, mut rewind) = (&mut testing::start(&host, "--rom copper.rom"), Rewind::default());
        let fingerprint = |run: &mut Run| xxh3_128(&rmp_serde::to_vec(&run.moment()).unwrap());
        let mut fingerprints = HashMap::new();
        while run.seconds() < 65.0 {
            rewind.follow_within(SMALL, run);
            if rewind.moments.back().unwrap().seconds == run.seconds() {
                fingerprints.insert(run.frames(), fingerprint(run));
            }
            run.advance().unwrap();
        }
        assert!(rewind.bytes() <= SMALL && rewind.moments.len() < fingerprints.len() / 2);
        while rewind.step_back(run).unwrap() {
            assert_eq!(fingerprints[&run.frames()], fingerprint(run));
        }
        assert!(run.seconds() < 5.0, "{}", run.seconds());
    }
}
