//! What the user can do to the keyboard, a mouse and a joystick.

use serde::{Deserialize, Serialize};

/// One of the two controller ports, numbered as on the case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Port {
    /// Where the mouse usually is.
    One,
    /// Where the joystick usually is.
    Two,
}

/// A button of a mouse. A joystick's fire buttons are on the same wires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Button {
    /// The left button, or fire.
    Left,
    /// The right button, or the second fire button.
    Right,
    /// The middle button.
    Middle,
}

bitflags::bitflags! {
    /// The closed switches of a joystick.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Stick: u8 {
        /// Pushed away from the player.
        const UP = 1;
        /// Pulled towards the player.
        const DOWN = 2;
        /// Pushed left.
        const LEFT = 4;
        /// Pushed right.
        const RIGHT = 8;
    }
}

bitflags::bitflags! {
    /// The buttons that a CD32 pad has beside red and blue, which are a joystick's two.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct PadButtons: u8 {
        /// They are in the order in which the pad sends them.
        const YELLOW = 1;
        const GREEN = 2;
        const FORWARD = 4;
        const REVERSE = 8;
        const PLAY = 16;
    }
}

/// A key, by the code that the keyboard sends for it: `$00` to `$67`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(pub u8);

/// Something that the user does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    /// A key goes down (`true`) or up. The keyboard itself latches Caps Lock.
    Key(Key, bool),
    /// A mouse rolls right and down by so many counts. A long way takes several frames.
    Mouse(Port, i32, i32),
    /// A mouse or fire button goes down (`true`) or up.
    Button(Port, Button, bool),
    /// A joystick takes a new position.
    Stick(Port, Stick),
    /// These of a CD32 pad's further buttons are held.
    Pad(Port, PadButtons),
    /// Something comes to the serial cable's other end (`true`), or goes.
    SerialPartner(bool),
    /// It sends a byte.
    SerialByte(u8),
}
