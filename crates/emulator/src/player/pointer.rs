//! What is known of the mouse and of the pointer that follows it.

use lorraine_amigaos::Intuition;
use lorraine_hardware::Machine;
use lorraine_media::Rectangle;

/// What may follow the mouse.
#[derive(Clone, Copy, Debug)]
pub enum Follower {
    Intuition,
    Sprite(usize),
}

/// Where a pointer is, and the size of its steps.
pub type Spot = Rectangle;

impl Follower {
    pub fn spot(self, machine: &Machine) -> Option<Spot> {
        let ([x, y], [width, height]) = match self {
            Self::Sprite(number) => machine.sprite(number).map(|it| (it.corner, it.pixel))?,
            Self::Intuition => Intuition::of(machine).map(|it| (it.pointer(), it.step))?,
        };
        Some([x, y, width, height].into())
    }
}

/// What is known of the pointer.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub follower: Follower,
    /// Pixels for a count.
    pub gain: [f32; 2],
    /// Frames until it has moved.
    pub lag: u64,
}

#[derive(Default)]
pub struct Mouse {
    /// The buttons that are down.
    pub held: [bool; 3],
    pub pointer: Option<Pointer>,
    /// The text that the pointer was last put on, and where that was.
    pub rests_on: Option<(String, Rectangle)>,
}
