//! Fitting the frame into the window, in the shape that it has on a television.
//!
//! A window pixel takes the colour of the frame pixel under it, and mixes two only where it lies
//! across their border. That keeps the picture sharp and its strokes even at any size.

use crate::time::Video;

/// A whole weight in a mix.
const WHOLE: u32 = 256;

/// Where a window pixel comes from: a frame pixel, the next, and the weight of the next.
#[derive(Clone, Copy)]
struct Source(usize, usize, u32);

/// Draws frames at a window's size. Pairs are across, then down.
pub struct Scaler {
    /// A frame pixel's width over its height.
    pixel_aspect: f64,
    frame: [usize; 2],
    window: [usize; 2],
    sources: [Vec<Source>; 2],
    /// The frame's rows at the picture's width.
    widened: Vec<u32>,
    pixels: Vec<u32>,
}

impl Scaler {
    /// A scaler for the smallest window that loses none of the frame's pixels.
    pub fn new(frame: [usize; 2], video: Video) -> Self {
        // The pixel clocks at which the television standards have square pixels.
        let square = match video {
            Video::Pal => 14_750_000.0,
            Video::Ntsc => 12_272_727.0,
        };
        let pixel_aspect = square / (video.ticks_per_second() as f64 / 2.0);
        let mut scaler = Self {
            pixel_aspect,
            frame,
            window: [0; 2],
            sources: Default::default(),
            widened: Vec::new(),
            pixels: Vec::new(),
        };
        let width = frame[0] as f64 * pixel_aspect.max(1.0);
        let height = frame[1] as f64 / pixel_aspect.min(1.0);
        scaler.fit(frame, [width.round() as usize, height.round() as usize]);
        scaler
    }

    pub fn frame_size(&self) -> [usize; 2] {
        self.frame
    }

    pub fn window_size(&self) -> [usize; 2] {
        self.window
    }

    /// Makes the picture as large as a window allows.
    pub fn fit(&mut self, frame: [usize; 2], window: [usize; 2]) {
        if (frame, window) == (self.frame, self.window) {
            return;
        }
        let shape = frame[0] as f64 * self.pixel_aspect / frame[1] as f64;
        let largest = [window[1] as f64 * shape, window[0] as f64 / shape];
        let size = [0, 1].map(|axis| (largest[axis].round() as usize).max(1).min(window[axis]));
        (self.frame, self.window) = (frame, window);
        self.sources = [0, 1].map(|axis| sources(frame[axis], size[axis]));
        self.widened = vec![0; size[0] * frame[1]];
        self.pixels = vec![0; window[0] * window[1]];
    }

    /// The window's pixels for a frame with these rows.
    pub fn draw<'a>(&mut self, row: impl Fn(usize) -> &'a [u32]) -> &[u32] {
        let [left, top] = [0, 1].map(|axis| self.margin(axis));
        let [across, down] = &self.sources;
        let width = across.len();
        for y in 0..self.frame[1] {
            let from = row(y);
            if y > 0 && from == row(y - 1) {
                self.widened.copy_within((y - 1) * width..y * width, y * width);
                continue;
            }
            for (pixel, &Source(a, b, weight)) in self.widened[y * width..].iter_mut().zip(across) {
                *pixel = mix(from[a], from[b], weight);
            }
        }
        let rows = self.pixels.chunks_exact_mut(self.window[0]).skip(top);
        for (pixels, &Source(a, b, weight)) in rows.zip(down) {
            let [a, b] = [a, b].map(|y| &self.widened[y * width..][..width]);
            let pixels = &mut pixels[left..][..width];
            if weight == 0 || a == b {
                pixels.copy_from_slice(a);
            } else {
                for (pixel, (a, b)) in pixels.iter_mut().zip(a.iter().zip(b)) {
                    *pixel = mix(*a, *b, weight);
                }
            }
        }
        &self.pixels
    }

    /// The frame pixel at a position in the window. It may lie beyond the frame.
    pub fn locate(&self, position: [f32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| {
            let scale = self.frame[axis] as f32 / self.sources[axis].len() as f32;
            ((position[axis] - self.margin(axis) as f32) * scale).floor() as i32
        })
    }

    fn margin(&self, axis: usize) -> usize {
        (self.window[axis] - self.sources[axis].len()) / 2
    }
}

/// The sources for stretching `from` pixels over `to`.
fn sources(from: usize, to: usize) -> Vec<Source> {
    let source = |pixel: usize| {
        let first = pixel * from / to;
        let overhang = ((pixel + 1) * from).saturating_sub((first + 1) * to);
        Source(first, (first + 1).min(from - 1), (overhang * WHOLE as usize / from) as u32)
    };
    (0..to).map(source).collect()
}

fn mix(a: u32, b: u32, weight: u32) -> u32 {
    // Red and blue are far enough apart to share a multiplication.
    let part = |mask: u32| (((a & mask) * (WHOLE - weight) + (b & mask) * weight) / WHOLE) & mask;
    part(0xFF_00FF) | part(0x00_FF00)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAL: [usize; 2] = [752, 574];

    #[test]
    fn pal_pixels_are_a_little_wide_and_ntsc_pixels_are_tall() {
        assert_eq!(Scaler::new(PAL, Video::Pal).window_size(), [782, 574]);
        assert_eq!(Scaler::new([752, 484], Video::Ntsc).window_size(), [752, 565]);
    }

    #[test]
    fn a_wide_window_gets_black_bars_that_the_pointer_allows_for() {
        let mut scaler = Scaler::new(PAL, Video::Pal);
        scaler.fit(PAL, [2000, 1148]);
        let row = [0xFF_8001; 752];
        let expected = [vec![0; 218], vec![0xFF_8001; 1564], vec![0; 218]].concat();
        assert!(scaler.draw(|_| &row).chunks(2000).all(|drawn| drawn == expected));
        assert_eq!(scaler.locate([218.0, 0.0]), [0, 0]);
        assert_eq!(scaler.locate([1781.0, 1147.0]), [751, 573]);
    }

    #[test]
    fn every_stroke_keeps_its_weight() {
        let mut scaler = Scaler::new(PAL, Video::Pal);
        for x in 0..30 {
            let mut row = [0; 752];
            row[x] = 0xFF;
            let light: u32 = scaler.draw(|_| &row)[..782].iter().sum();
            assert!(light.abs_diff(255 * 782 / 752) <= 2, "{light} at {x}");
        }
    }

    #[test]
    fn a_window_of_any_shape_is_filled() {
        let mut scaler = Scaler::new(PAL, Video::Pal);
        for window in [[1, 1], [1, 900], [900, 1], [333, 777]] {
            scaler.fit(PAL, window);
            let pixels = scaler.draw(|_| &[7; 752]);
            assert!(pixels.len() == window[0] * window[1] && pixels.contains(&7));
        }
    }
}
