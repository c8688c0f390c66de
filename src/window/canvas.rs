//! Drawing Lorraine's own shapes and text, smoothly, at any size.
//!
//! Lengths are in *units*, of which a pixel may be any fraction. A colour is `0xAARRGGBB`.

use std::ops::Range;

use lorraine_media::png::Image;

use super::lettering::{Face, measure, shortened};
use super::scaler::mix;

/// The colours of the menu and the status line.
pub mod ink {
    pub const TEXT: u32 = 0xFFF4_F6FB;
    pub const FAINT: u32 = 0xFF9F_A9C2;
    pub const ACCENT: u32 = 0xFFFF_9A2E;
    pub const DARK: u32 = 0xFF10_131E;
    pub const PANEL: u32 = 0x14FF_FFFF;
    pub const RAISED: u32 = 0x30FF_FFFF;
    pub const RED: u32 = 0xFFFF_5548;
    pub const GREEN: u32 = 0xFF5C_E070;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

pub const fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect { x, y, width, height }
}

impl Rect {
    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn centre(self) -> [f32; 2] {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    pub fn contains(self, [x, y]: [f32; 2]) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// Itself with so much taken off each side.
    pub fn inset(self, across: f32, down: f32) -> Self {
        rect(self.x + across, self.y + down, self.width - 2.0 * across, self.height - 2.0 * down)
    }
}

/// Where text goes in its rectangle: how much of the spare room is on its left.
#[derive(Clone, Copy)]
pub enum Align {
    Left = 0,
    Centre = 1,
    Right = 2,
}

/// Pixels to draw on.
pub struct Canvas<'a> {
    pub pixels: &'a mut [u32],
    pub size: [usize; 2],
    /// Pixels in a unit, and the pixel at which both are 0.
    pub scale: f32,
    pub origin: [f32; 2],
    /// The rows that may be drawn on.
    rows: Range<usize>,
}

impl<'a> Canvas<'a> {
    pub fn new(pixels: &'a mut [u32], size: [usize; 2], scale: f32, origin: [f32; 2]) -> Self {
        Self { pixels, size, scale, origin, rows: 0..size[1] }
    }

    /// Draws with nothing above or below an area.
    pub fn between(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let area = self.to_pixels(area);
        self.rows = area.y as usize..(area.bottom() as usize).min(self.size[1]);
        draw(self);
        self.rows = 0..self.size[1];
    }

    fn to_pixels(&self, area: Rect) -> Rect {
        let place = |at: f32, axis: usize| (self.origin[axis] + at * self.scale).round();
        let (x, y) = (place(area.x, 0), place(area.y, 1));
        rect(x, y, place(area.right(), 0) - x, place(area.bottom(), 1) - y)
    }

    fn blend(&mut self, [x, y]: [usize; 2], colour: u32, cover: f32) {
        if x < self.size[0] && self.rows.contains(&y) && cover > 0.0 {
            let pixel = &mut self.pixels[y * self.size[0] + x];
            *pixel = mix(*pixel, colour, ((colour >> 24) as f32 * cover.min(1.0) * 1.004) as u32);
        }
    }

    /// Gives each pixel of an area a colour and a cover, by where its middle is.
    fn shade(&mut self, area: Rect, shader: impl Fn([f32; 2]) -> (u32, f32)) {
        for y in (area.y as usize).max(self.rows.start)..(area.bottom() as usize).min(self.rows.end)
        {
            for x in area.x as usize..(area.right() as usize).min(self.size[0]) {
                let (colour, cover) = shader([x as f32 + 0.5, y as f32 + 0.5]);
                self.blend([x, y], colour, cover);
            }
        }
    }

    /// A rectangle with round corners.
    pub fn fill(&mut self, area: Rect, radius: f32, colour: u32) {
        let (area, radius) = (self.to_pixels(area), radius * self.scale);
        if colour != 0 {
            self.shade(area, |at| (colour, depth(area, radius, at) + 0.5));
        }
    }

    /// The inner edge of one.
    pub fn outline(&mut self, area: Rect, radius: f32, colour: u32) {
        let (area, radius, width) = (self.to_pixels(area), radius * self.scale, 1.8 * self.scale);
        self.shade(area, |at| {
            let depth = depth(area, radius, at);
            (colour, depth.min(width - depth) + 0.5)
        });
    }

    /// An arrowhead at a place, which points right, or left if its size is negative.
    pub fn chevron(&mut self, [x, y]: [f32; 2], size: f32, colour: u32) {
        let area = self.to_pixels(rect(x, y, 0.0, 0.0).inset(-size.abs() - 1.0, -size.abs() - 1.0));
        let ([x, y], scale) = (area.centre(), self.scale);
        self.shade(area, |at| {
            let (across, down) = ((at[0] - x) * size.signum(), (at[1] - y).abs());
            let reach = size.abs() * scale;
            let off = (across + down - reach / 2.0).abs().max(down - across - 1.5 * reach);
            (colour, scale - 0.7 * off + 0.4)
        });
    }

    /// A star with five points round a place.
    pub fn star(&mut self, [x, y]: [f32; 2], radius: f32, colour: u32) {
        const FIFTH: f32 = std::f32::consts::TAU / 5.0;
        let area = self.to_pixels(rect(x, y, 0.0, 0.0).inset(-radius, -radius));
        let ([x, y], radius) = (area.centre(), radius * self.scale);
        self.shade(area, |at| {
            let (across, up) = (at[0] - x, y - at[1]);
            // In the frame of the nearest point, how far it is inside that point's edge.
            let turn = (across.atan2(up) + FIFTH / 2.0).rem_euclid(FIFTH) - FIFTH / 2.0;
            let (aside, along) = turn.abs().sin_cos();
            let distance = across.hypot(up);
            (colour, 0.4 * (radius - distance * along) - 0.92 * distance * aside + 0.5)
        });
    }

    /// A picture, stretched smoothly, with round corners.
    pub fn picture(&mut self, area: Rect, radius: f32, image: &Image) {
        let (area, radius) = (self.to_pixels(area), radius * self.scale);
        let source = |at: f32, length: f32, count: usize| {
            let at = (at / length * count as f32 - 0.5).clamp(0.0, count as f32 - 1.0);
            (at as usize, (at as usize + 1).min(count - 1), (at.fract() * 256.0) as u32)
        };
        self.shade(area, |at| {
            let (left, right, across) = source(at[0] - area.x, area.width, image.width);
            let (top, bottom, down) = source(at[1] - area.y, area.height, image.height);
            let [top, bottom] =
                [top, bottom].map(|y| mix(image.row(y)[left], image.row(y)[right], across));
            (0xFF00_0000 | mix(top, bottom, down), depth(area, radius, at) + 0.5)
        });
    }

    /// A line of text, halfway down a rectangle.
    pub fn text(&mut self, area: Rect, align: Align, size: f32, colour: u32, text: &str) {
        let text = shortened(text, size, area.width);
        let spare = (area.width - measure(&text, size)) * f32::from(align as u8) / 2.0;
        let start = [area.x + spare, area.centre()[1]];
        self.letters(Face::Usual, start, size, colour, &text);
    }

    /// The same from a place on, however long it is.
    pub fn letters(&mut self, face: Face, [x, y]: [f32; 2], size: f32, colour: u32, text: &str) {
        let start = self.to_pixels(rect(x, y + 0.3 * size, 0.0, 0.0));
        face.draw(text, size * self.scale, |[x, y], cover| {
            let place = [start.x as isize + x, start.y as isize + y];
            self.blend([place[0] as usize, place[1] as usize], colour, cover);
        });
    }
}

/// How far a point is inside a rectangle with round corners.
fn depth(area: Rect, radius: f32, [x, y]: [f32; 2]) -> f32 {
    let radius = radius.min(area.width / 2.0).min(area.height / 2.0);
    let across = radius - (x - area.x).min(area.right() - x);
    let down = radius - (y - area.y).min(area.bottom() - y);
    radius - if across > 0.0 && down > 0.0 { across.hypot(down) } else { across.max(down) }
}
