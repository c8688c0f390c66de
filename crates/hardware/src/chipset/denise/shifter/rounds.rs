//! The words of many rounds of fetches, kept until their pixels are needed.

/// The words of some rounds, and all that decides which pixels they become.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stream {
    /// One plane after the other.
    pub(super) words: Vec<u16>,
    pub(super) shape: Shape,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shape {
    pub(super) planes: usize,
    /// Words in a fetch, and pixels in a word.
    pub(super) fetch: usize,
    pub(super) width: usize,
    /// Where the first round is latched, and where it is loaded for each playfield.
    pub(super) latch: usize,
    pub(super) loads: [usize; 2],
}

impl Stream {
    pub fn copy(&mut self, other: &Self) {
        self.words.clone_from(&other.words);
        self.shape = other.shape;
    }
}
