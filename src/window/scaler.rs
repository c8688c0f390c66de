//! Fitting a part of the frame into the window, in the shape that it has on a screen.
//!
//! A window pixel takes the colour of the frame pixel under it, and mixes two only where it lies
//! across their border. That keeps the picture sharp and its strokes even at any size.

use std::f64::consts::PI;
use std::ops::Range;

use lorraine_media::png::Image;

use super::tube;

/// A whole weight in a mix.
pub const WHOLE: u32 = 256;
/// How dark it is between two scan lines.
const GAP: f64 = 0.5;

/// Where a window pixel comes from: a frame pixel, the next, and the weight of the next.
#[derive(Clone, Copy)]
struct Source(usize, usize, u32);

/// What is to be shown where. Pairs are across, then down.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// The part of the frame.
    pub part: [Range<usize>; 2],
    /// A frame pixel's width over its height.
    pub pixel_aspect: f64,
    /// The room in the window, from its top left corner.
    pub room: [usize; 2],
    /// The frame's rows in a scan line, if those are to be seen.
    pub scan_line: Option<usize>,
    pub is_tube: bool,
    /// Whether each of the frame's pixels is to be a whole number of the window's, if there is room.
    pub has_whole_pixels: bool,
}

#[derive(Default)]
pub struct Scaler {
    view: View,
    sources: [Vec<Source>; 2],
    /// How far each of the picture's rows is darkened.
    shades: Vec<u32>,
    /// The part's rows at the picture's width.
    widened: Vec<u32>,
}

impl Scaler {
    /// Makes the picture as large as the room allows.
    pub fn fit(&mut self, view: View) {
        if view == self.view {
            return;
        }
        let (part, room) = (view.part.clone().map(|part| part.len()), view.room);
        let shape = part[0] as f64 * view.pixel_aspect / part[1] as f64;
        let largest = [room[1] as f64 * shape, room[0] as f64 / shape];
        let size = [0, 1].map(|axis| (largest[axis].round() as usize).clamp(1, room[axis]));
        let size = whole_multiple(&view).unwrap_or(size);
        let across = if view.is_tube { soft_sources } else { sources };
        self.sources = [across(part[0], size[0]), sources(part[1], size[1])];
        self.widened = vec![0; size[0] * part[1]];
        // The mean of a wave over each row, so that lines which are too fine fade and do not beat.
        let shade = |y: usize| {
            let line = view.scan_line? as f64;
            let height = part[1] as f64 / size[1] as f64 / line;
            let middle = view.part[1].start as f64 / line + (y as f64 + 0.5) * height;
            let wave = (2.0 * PI * (middle - 0.75)).cos() * (PI * height).sin() / (PI * height);
            Some((f64::from(WHOLE) * GAP * (1.0 + wave) / 2.0) as u32)
        };
        self.shades = (0..size[1]).map(|y| shade(y).unwrap_or(0)).collect();
        self.view = view;
    }

    /// Fills the room. The bars beside the picture are black.
    pub fn draw(&mut self, frame: &Image, pixels: &mut [u32]) {
        let [left, top] = [0, 1].map(|axis| self.margin(axis));
        let ([across, down], [columns, rows]) = (&self.sources, &self.view.part);
        let width = across.len();
        let row = |y: usize| &frame.row(rows.start + y)[columns.clone()];
        for y in 0..rows.len() {
            let from = row(y);
            if y > 0 && from == row(y - 1) {
                self.widened.copy_within((y - 1) * width..y * width, y * width);
                continue;
            }
            for (pixel, &Source(a, b, weight)) in self.widened[y * width..].iter_mut().zip(across) {
                *pixel = mix(from[a], from[b], weight);
            }
            if self.view.is_tube {
                tube::put_behind_a_grille(&mut self.widened[y * width..][..width]);
            }
        }
        for (y, pixels) in pixels.chunks_mut(self.view.room[0]).take(self.view.room[1]).enumerate()
        {
            let Some(&Source(a, b, weight)) = down.get(y.wrapping_sub(top)) else {
                pixels.fill(0);
                continue;
            };
            pixels[..left].fill(0);
            pixels[left + width..].fill(0);
            let [a, b] = [a, b].map(|y| &self.widened[y * width..][..width]);
            let pixels = &mut pixels[left..][..width];
            if weight == 0 || a == b {
                pixels.copy_from_slice(a);
            } else {
                for (pixel, (a, b)) in pixels.iter_mut().zip(a.iter().zip(b)) {
                    *pixel = mix(*a, *b, weight);
                }
            }
            if self.view.is_tube {
                tube::shade(pixels, self.shades[y - top]);
            } else if let shade @ 1.. = self.shades[y - top] {
                pixels.iter_mut().for_each(|pixel| *pixel = mix(*pixel, 0, shade));
            }
        }
    }

    /// The frame pixel at a position in the window. It may lie beyond the frame.
    pub fn locate(&self, position: [f32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| {
            let along = (position[axis] + 0.5 - self.margin(axis) as f32) * self.shrinkage(axis);
            self.view.part[axis].start as i32 + along.floor() as i32
        })
    }

    /// Frame pixels in one of the window's.
    pub fn shrinkage(&self, axis: usize) -> f32 {
        self.view.part[axis].len() as f32 / self.sources[axis].len().max(1) as f32
    }

    /// The part of the frame that is shown.
    pub fn part(&self) -> &[Range<usize>; 2] {
        &self.view.part
    }

    fn margin(&self, axis: usize) -> usize {
        (self.view.room[axis] - self.sources[axis].len()) / 2
    }
}

/// The largest size in whole pixels that is nearest to the picture's shape, if that is wanted.
fn whole_multiple(view: &View) -> Option<[usize; 2]> {
    let [width, height] = view.part.clone().map(|part| part.len().max(1));
    let size = |times: usize| {
        let across = (times as f64 * view.pixel_aspect).round().max(1.0) as usize;
        [across * width, times * height]
    };
    let mut sizes = (1..=view.room[1] / height).rev().map(size);
    sizes.find(|size| view.has_whole_pixels && size[0] <= view.room[0])
}

/// Sources by which each pixel fades into the next, as a beam does.
fn soft_sources(from: usize, to: usize) -> Vec<Source> {
    let source = |pixel: usize| {
        let at = ((pixel as f64 + 0.5) * from as f64 / to as f64 - 0.5).max(0.0);
        Source(at as usize, (at as usize + 1).min(from - 1), (at.fract() * f64::from(WHOLE)) as u32)
    };
    (0..to).map(source).collect()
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

/// One colour with so much of another.
#[inline]
pub fn mix(a: u32, b: u32, weight: u32) -> u32 {
    // Red and blue are far enough apart to share a multiplication.
    let part = |mask: u32| {
        let sum = (a & mask).wrapping_mul(WHOLE.wrapping_sub(weight));
        (sum.wrapping_add((b & mask).wrapping_mul(weight)) / WHOLE) & mask
    };
    part(0xFF_00FF) | part(0x00_FF00)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole_frame(room: [usize; 2]) -> View {
        View { part: [0..752, 0..574], pixel_aspect: 782.0 / 752.0, room, ..View::default() }
    }

    #[test]
    fn integer_scaling_takes_the_largest_multiple_that_fits() {
        let size = |room| whole_multiple(&View { has_whole_pixels: true, ..whole_frame(room) });
        assert_eq!(size([2560, 1440]), Some([1504, 1148]));
        assert_eq!(size([1500, 1440]), Some([752, 574]));
        assert_eq!(size([640, 480]), None);
    }

    fn draw(row: &[u32], room: [usize; 2], scan_line: Option<usize>) -> (Scaler, Vec<u32>) {
        let frame = Image { width: 752, height: 574, pixels: row.repeat(574), notes: Vec::new() };
        let (mut scaler, mut pixels) = (Scaler::default(), vec![1; room[0] * room[1]]);
        scaler.fit(View { scan_line, ..whole_frame(room) });
        scaler.draw(&frame, &mut pixels);
        (scaler, pixels)
    }

    #[test]
    fn a_wide_window_gets_black_bars_that_the_pointer_allows_for() {
        let (scaler, pixels) = draw(&[0xFF_8001; 752], [2000, 1148], None);
        let expected = [vec![0; 218], vec![0xFF_8001; 1564], vec![0; 218]].concat();
        assert!(pixels.chunks(2000).all(|drawn| drawn == expected));
        assert_eq!(scaler.locate([218.0, 0.0]), [0, 0]);
        assert_eq!(scaler.locate([1781.0, 1147.0]), [751, 573]);
    }

    #[test]
    fn every_stroke_keeps_its_weight() {
        for x in 0..30 {
            let mut row = [0; 752];
            row[x] = 0xFF;
            let light: u32 = draw(&row, [782, 574], None).1[..782].iter().sum();
            assert!(light.abs_diff(255 * 782 / 752) <= 2, "{light} at {x}");
        }
    }

    #[test]
    fn scan_lines_darken_every_other_row() {
        let (_, pixels) = draw(&[0xFF; 752], [782, 574], Some(2));
        let rows: Vec<u32> = pixels.into_iter().step_by(782).collect();
        assert!(rows.chunks(2).all(|pair| pair[0] > 0xE0 && pair[1] < 0xA0), "{:?}", &rows[..4]);
    }

    #[test]
    fn a_window_of_any_shape_is_filled() {
        for room in [[1, 1], [1, 900], [900, 1], [333, 777]] {
            let (_, pixels) = draw(&[7; 752], room, None);
            assert!(pixels.contains(&7) && !pixels.contains(&1));
        }
    }
}
