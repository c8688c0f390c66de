//! What minifb leaves out, and each system supplies in its own way.

use std::path::PathBuf;

use super::event::Event;

/// The display that the window opens on.
#[derive(Clone, Copy)]
pub struct Display {
    pub height: usize,
    pub hertz: f64,
}

/// A request that fails gives `None`, and the window does without.
pub trait Extras {
    fn display(&self) -> Option<Display>;

    /// Takes charge of the window, which has just been opened.
    fn attach(&mut self, window: &mut minifb::Window) -> Option<()>;

    /// Whether the window system still answers.
    fn is_connected(&self) -> bool {
        true
    }

    /// Whether its events include the pointer and the buttons, which otherwise have to be polled.
    fn tells_of_the_mouse(&self) -> bool {
        false
    }

    /// What has happened in a window of a size since the last call.
    fn events(&mut self, size: [usize; 2]) -> Vec<Event>;

    /// The files that have been dropped on it since the last call.
    fn take_dropped(&mut self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn capture(&mut self, wanted: bool) -> Option<()>;

    fn fill_screen(&mut self, wanted: bool) -> Option<()>;
}
