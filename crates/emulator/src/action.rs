//! All that a user can do to a running Amiga.

use std::path::PathBuf;

use lorraine_hardware::{Button, Input, Key, PadButtons, Port, Stick};

bitflags::bitflags! {
    /// The closed switches of a joystick, with its buttons. A script has the names in lower case.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Switches: u16 {
        const UP = Stick::UP.bits() as u16;
        const DOWN = Stick::DOWN.bits() as u16;
        const LEFT = Stick::LEFT.bits() as u16;
        const RIGHT = Stick::RIGHT.bits() as u16;
        const FIRE = 0x10;
        const FIRE2 = 0x20;
        // Only a CD32 pad has the rest. Its red and blue are the two above.
        const YELLOW = (PadButtons::YELLOW.bits() as u16) << 6;
        const GREEN = (PadButtons::GREEN.bits() as u16) << 6;
        const FORWARD = (PadButtons::FORWARD.bits() as u16) << 6;
        const REVERSE = (PadButtons::REVERSE.bits() as u16) << 6;
        const PLAY = (PadButtons::PLAY.bits() as u16) << 6;
    }
}

impl Switches {
    /// The pairs of directions that a real stick cannot close together.
    pub const AXES: [Self; 2] = [Self::UP.union(Self::DOWN), Self::LEFT.union(Self::RIGHT)];

    /// The inputs that put a joystick in this state.
    pub fn inputs(self, port: Port) -> [Input; 4] {
        [
            Input::Stick(port, Stick::from_bits_truncate(self.bits() as u8)),
            Input::Pad(port, PadButtons::from_bits_truncate((self.bits() >> 6) as u8)),
            Input::Button(port, Button::Left, self.contains(Self::FIRE)),
            Input::Button(port, Button::Right, self.contains(Self::FIRE2)),
        ]
    }
}

/// Something that is done between two frames, and takes no time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// A key goes down (`true`) or up.
    Key(Key, bool),
    /// The mouse rolls right and down by so many counts.
    Roll([i32; 2]),
    /// A button of the mouse goes down (`true`) or up.
    Button(Button, bool),
    Joystick(Port, Switches),
    /// A file's disk goes into a drive.
    Insert(usize, PathBuf),
    Eject(usize),
    /// The next disk of the swap list goes into `df0`.
    Swap,
    Reset,
}
