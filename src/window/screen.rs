//! Putting together what the window shows: the picture, the status line and the menu.

use lorraine_emulator::Error;

use super::canvas::Canvas;
use super::game::timed;
use super::menu::Menu;
use super::picture::Picture;
use super::scaler::Scaler;
use super::status::{self, Line};
use super::surface::Surface;
use crate::settings::{Preference, Preferences};

/// The window is drawn only when something in it has changed.
pub struct Screen {
    pub surface: Surface,
    pub picture: Picture,
    pub scaler: Scaler,
    pub is_stale: bool,
    pixels: Vec<u32>,
    size: [usize; 2],
    line: Line,
    /// Where the picture's room ends, and the status line may begin.
    room_height: usize,
}

impl Screen {
    pub fn new(surface: Surface) -> Self {
        let (picture, scaler, pixels, size, line) = Default::default();
        Self {
            surface,
            picture,
            scaler,
            is_stale: true,
            pixels,
            size,
            line,
            room_height: usize::MAX,
        }
    }

    pub fn is_on_the_status_line(&self, [_, y]: [f32; 2]) -> bool {
        y as usize >= self.room_height
    }

    /// Draws with so much of the latest frame, and the rest from the one before.
    pub fn draw(
        &mut self,
        share: f64,
        line: Line,
        menu: Option<&mut Menu>,
        preferences: Preferences,
    ) -> Result<(), Error> {
        let size @ [width, height] = self.surface.size();
        if !self.is_stale && (size, &line) == (self.size, &self.line) {
            return Ok(());
        }
        self.pixels.resize(width * height, 0);
        let scale = (height as f32 / 760.0).min(width as f32 / 640.0).clamp(0.8, 3.0);
        let line_top = height.saturating_sub((status::HEIGHT * scale) as usize).max(1);
        let has_room = preferences.is_on(Preference::StatusLine) && !self.surface.is_full_screen();
        let room = [width, if has_room { line_top } else { height }];
        self.room_height = room[1];
        if self.picture.latest().width > 0 {
            self.scaler.fit(self.picture.view(room, preferences));
        }
        match menu {
            Some(menu) => {
                timed("menu drawn", || menu.draw(&mut self.pixels[..width * room[1]], room))
            }
            None => self.scaler.draw(self.picture.blend(share), &mut self.pixels),
        }
        if has_room || line.has_news() {
            let origin = [0.0, line_top as f32];
            let mut canvas = Canvas::new(&mut self.pixels, size, scale, origin);
            line.draw(&mut canvas, width as f32 / scale);
        }
        (self.is_stale, self.size, self.line) = (share < 1.0, size, line);
        log::trace!("the window is drawn");
        self.surface.show(&self.pixels, size)
    }
}
