//! What the window system has to tell.

use lorraine_emulator::Button;
use minifb::{Key, MouseButton};

pub(super) const BUTTONS: [(MouseButton, Button); 3] = [
    (MouseButton::Left, Button::Left),
    (MouseButton::Middle, Button::Middle),
    (MouseButton::Right, Button::Right),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key goes down or repeats, and what it writes.
    KeyDown(Key, Option<char>),
    KeyUp(Key),
    /// A character from a key that minifb does not know, or from several keys.
    Text(char),
    /// The pointer is at a place in the window, or has left it.
    Pointer(Option<[f32; 2]>),
    /// The captured mouse has moved.
    Rolled([i32; 2]),
    Button(Button, bool),
    /// The wheel has turned so many notches downwards.
    Wheel(i32),
    FocusLost,
    /// The window has to be drawn again.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "other systems redraw it"))]
    Uncovered,
}
