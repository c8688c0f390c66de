//! What the menu is drawn on, and its place in the window.

use lorraine_media::png::Image;

use crate::window::canvas::{Canvas, rect};
use crate::window::scaler::mix;

pub const SIZE: [f32; 2] = [800.0, 600.0];

/// What is behind the menu: the game's picture, blurred and dimmed.
pub struct Backdrop {
    blurred: Image,
    /// That at the window's size.
    pixels: Vec<u32>,
    size: [usize; 2],
}

impl Backdrop {
    pub fn of(picture: Option<&Image>) -> Self {
        const WIDTH: usize = 16;
        const HEIGHT: usize = 12;
        let colour = |place: usize| {
            let (x, y) = (place % WIDTH, place / WIDTH);
            let night = mix(0x1B_2446, 0x0C_0F1C, (7 * x + 12 * y) as u32);
            let Some(picture) = picture else { return night };
            // The mean of a patch three cells wide.
            let sample = |n: usize| {
                let along = |cell: usize, n: usize, cells: usize, length: usize| {
                    ((4 * cell + n).saturating_sub(4) * length / (4 * cells)).min(length - 1)
                };
                picture.row(along(y, n / 12, HEIGHT, picture.height))
                    [along(x, n % 12, WIDTH, picture.width)]
            };
            let mean = |shift: u32| {
                ((0..144).map(|n| sample(n) >> shift & 0xFF).sum::<u32>() / 144) << shift
            };
            mix(night, mean(16) | mean(8) | mean(0), 40)
        };
        let pixels = (0..WIDTH * HEIGHT).map(colour).collect();
        let blurred = Image { width: WIDTH, height: HEIGHT, pixels, notes: Vec::new() };
        Self { blurred, pixels: Vec::new(), size: [1; 2] }
    }

    /// The pixels in a unit, and the corner of the menu.
    fn layout(&self) -> (f32, [f32; 2]) {
        let size = self.size.map(|length| length as f32);
        let scale = (size[0] / SIZE[0]).min(size[1] / SIZE[1]);
        (scale, [0, 1].map(|axis| (size[axis] - SIZE[axis] * scale) / 2.0))
    }

    pub fn to_units(&self, place: [f32; 2]) -> [f32; 2] {
        let (scale, origin) = self.layout();
        [0, 1].map(|axis| (place[axis] - origin[axis]) / scale)
    }

    /// Fills the window, and gives a canvas on it.
    pub fn paint<'a>(&mut self, pixels: &'a mut [u32], size: [usize; 2]) -> Canvas<'a> {
        if (self.size, self.pixels.len()) != (size, pixels.len()) {
            (self.size, self.pixels) = (size, vec![0; pixels.len()]);
            let mut canvas = Canvas::new(&mut self.pixels, size, 1.0, [0.0; 2]);
            canvas.picture(rect(0.0, 0.0, size[0] as f32, size[1] as f32), 0.0, &self.blurred);
        }
        pixels.copy_from_slice(&self.pixels);
        let (scale, origin) = self.layout();
        Canvas::new(pixels, size, scale, origin)
    }
}
