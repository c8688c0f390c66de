//! How far a page has been moved up, in units. It glides to where it is sent.

use super::widget::PAGE;
use crate::window::canvas::{Rect, rect};

/// Where the mouse takes hold of the knob.
pub const GUTTER: Rect = rect(PAGE.x + PAGE.width + 2.0, PAGE.y, 22.0, PAGE.height);
/// The share of the way that is gone in each of the display's frames.
const GLIDE: f32 = 0.35;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Scroll {
    pub shown: f32,
    pub goal: f32,
    /// How much of the page does not fit.
    excess: f32,
}

impl Scroll {
    pub fn at(place: f32) -> Self {
        Self { shown: place, goal: place, excess: place }
    }

    /// Takes note of where the page ends.
    pub fn fit(&mut self, end: f32) {
        self.excess = (end - PAGE.bottom()).max(0.0);
        (self.shown, self.goal) = (self.shown.min(self.excess), self.goal.min(self.excess));
    }

    pub fn send_to(&mut self, goal: f32) {
        self.goal = goal.clamp(0.0, self.excess);
    }

    /// Says whether it has moved.
    pub fn glide(&mut self) -> bool {
        let way = self.goal - self.shown;
        let is_gliding = (1.0..4.0 * PAGE.height).contains(&way.abs());
        self.shown = if is_gliding { self.shown + GLIDE * way } else { self.goal };
        way != 0.0
    }

    pub fn knob(self) -> Option<Rect> {
        let height = (PAGE.height * PAGE.height / (PAGE.height + self.excess)).max(32.0);
        let top = PAGE.y + (PAGE.height - height) * self.shown / self.excess;
        (self.excess > 0.5).then(|| rect(GUTTER.x + 6.0, top, 6.0, height))
    }

    /// Puts the knob's middle at a height.
    pub fn drag_to(&mut self, y: f32) {
        let Some(knob) = self.knob() else { return };
        self.send_to((y - PAGE.y - knob.height / 2.0) / (PAGE.height - knob.height) * self.excess);
        self.shown = self.goal;
    }
}
