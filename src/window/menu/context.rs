//! What the pages of the menu are about.

use crate::settings::{Preferences, Settings};
use crate::window::game::Game;
use crate::window::library::Library;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub game: Option<&'a Game>,
    pub preferences: Preferences,
    pub settings: &'a Settings,
    pub library: &'a Library,
}
