//! The Amiga's picture on its way to the window: the part worth showing, and the blend of its last
//! two frames.

use lorraine_emulator::Frame;
use lorraine_frontend::crop::{Crop, Part, pixel_aspect, rows_in_a_line};
use lorraine_media::png::Image;

use super::scaler::{View, WHOLE, mix};
use crate::settings::{Preference, Preferences};

#[derive(Default)]
pub struct Picture {
    latest: Image,
    before: Image,
    blended: Image,
    /// Whether the last two frames differ.
    pub is_moving: bool,
    crop: Crop,
}

impl Picture {
    /// Takes the next frame, and says whether anything looks different.
    ///
    /// An overlay, of any size, is stretched over the whole frame. Its pixels are `0xAARRGGBB`.
    /// `screen` is the part that the system says it is using.
    pub fn take(&mut self, frame: &Frame, overlay: Option<&Image>, screen: Option<Part>) -> bool {
        let size = [frame.width(), frame.height()];
        let has_same_size = size == self.size();
        let was_moving = self.is_moving;
        self.is_moving = overlay.is_some()
            || !has_same_size
            || (0..size[1]).any(|y| frame.row(y) != self.latest.row(y));
        if self.is_moving {
            std::mem::swap(&mut self.latest, &mut self.before);
            self.latest.copy(frame.rows());
            overlay.into_iter().for_each(|overlay| lay_over(&mut self.latest, overlay));
        }
        self.crop.follow(&self.latest, self.is_moving, screen) || self.is_moving || was_moving
    }

    /// The latest frame.
    pub fn latest(&self) -> &Image {
        &self.latest
    }

    fn size(&self) -> [usize; 2] {
        [self.latest.width, self.latest.height]
    }

    /// How it is to be shown in so much room.
    pub fn view(&self, room: [usize; 2], preferences: Preferences) -> View {
        let (size, crops, is_tube) =
            (self.size(), preferences.crops(), preferences.is_on(Preference::Tube));
        let has_scan_lines = is_tube || preferences.is_on(Preference::ScanLines);
        View {
            part: if crops { self.crop.part.clone() } else { size.map(|length| 0..length) },
            pixel_aspect: pixel_aspect(size),
            room,
            scan_line: has_scan_lines.then(|| rows_in_a_line(size)),
            is_tube,
            has_whole_pixels: preferences.is_on(Preference::WholePixels),
        }
    }

    /// The frame before the latest, with so much of the latest.
    pub fn blend(&mut self, share: f64) -> &Image {
        let Self { latest, before, blended, .. } = self;
        if share >= 1.0
            || !self.is_moving
            || (before.width, before.height) != (latest.width, latest.height)
        {
            return latest;
        }
        let weight = (share * f64::from(WHOLE)) as u32;
        (blended.width, blended.height) = (latest.width, latest.height);
        blended.pixels.clear();
        blended
            .pixels
            .extend(before.pixels.iter().zip(&latest.pixels).map(|(a, b)| mix(*a, *b, weight)));
        blended
    }
}

fn lay_over(frame: &mut Image, overlay: &Image) {
    let (width, height) = (frame.width, frame.height);
    for (y, row) in frame.pixels.chunks_mut(width).enumerate() {
        let over = overlay.row(y * overlay.height / height);
        for (x, pixel) in row.iter_mut().enumerate() {
            let colour = over[x * overlay.width / width];
            *pixel = mix(*pixel, colour, (colour >> 24) + (colour >> 31));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlay_is_stretched_and_seen_through() {
        let image = |width, pixels: &[u32]| Image {
            width,
            height: 1,
            pixels: pixels.into(),
            notes: vec![],
        };
        let mut frame = image(6, &[0x80; 6]);
        lay_over(&mut frame, &image(3, &[0x00FF_FFFF, 0x7F00_0000, 0xFFFF_0000]));
        assert_eq!(frame.pixels, [0x80, 0x80, 0x40, 0x40, 0xFF_0000, 0xFF_0000]);
    }
}
