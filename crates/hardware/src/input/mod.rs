//! The keyboard, the mouse and the joystick, as devices on wires.

pub use self::events::{Button, Input, Key, PadButtons, Port, Stick};

mod controller;
mod events;
mod keyboard;
mod names;

pub(crate) use self::controller::Controller;
pub(crate) use self::keyboard::Keyboard;
