//! Denise.

/// A whole picture, overscan included: a pixel is one hires pixel wide and half a line high.
#[derive(Clone, Debug)]
pub struct Frame(Vec<u32>);

impl Frame {
    pub(crate) fn new() -> Self {
        Self(vec![0; 752])
    }
    /// Pixels in a row: 752.
    pub fn width(&self) -> usize {
        self.0.len()
    }
    /// Rows: 574 for PAL, 484 for NTSC.
    pub fn height(&self) -> usize {
        574
    }
    /// A row's pixels, each `0x00RRGGBB`.
    pub fn row(&self, _y: usize) -> &[u32] {
        &self.0
    }
}
