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
    /// Whether it has so many words, and its first round is latched at `x`.
    pub fn is_of(&self, words: usize, x: usize) -> bool {
        (self.words.len(), self.shape.latch) == (words, x)
    }

    /// Whether it has the shape of another, and these words of each plane.
    #[inline]
    pub fn is_like<'a>(
        &self,
        other: &Self,
        planes: impl Iterator<Item = Option<&'a [u16]>>,
    ) -> bool {
        let mut rest = Some(&self.words[..]).filter(|_| self.shape == other.shape);
        planes.for_each(|plane| {
            rest = rest.zip(plane).and_then(|(it, plane)| it.strip_prefix(plane))
        });
        rest.is_some_and(<[u16]>::is_empty)
    }

    pub fn copy(&mut self, other: &Self) {
        self.words.clone_from(&other.words);
        self.shape = other.shape;
    }
}
