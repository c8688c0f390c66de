//! The host's mouse as the Amiga's.
//!
//! Under Intuition the Amiga's pointer [follows](super::follower) the host's. A game that reads the
//! counters gets the host's movement instead, and a click captures the mouse for it. Until then,
//! and where it cannot be captured, the mouse rolls on at the picture's edge, so that every corner
//! can be reached.

use lorraine_emulator::Action;
use lorraine_emulator::Button;
use lorraine_emulator::Intuition;

use super::crop::Part;
use super::follower::Follower;
use super::queue::Queue;

/// How near to the edge the mouse rolls on, in pixels of the frame.
const EDGE: i32 = 12;
/// How fast it does, in counts a frame.
const EDGE_SPEED: i32 = 6;
/// A shorter press of the right button, within so many pixels, leaves the menus open.
const TAP_FRAMES: u32 = 18;
const TAP_REACH: i32 = 12;
const REST_FRAMES: u32 = 100;

#[derive(Default)]
pub struct Mouse {
    pub follower: Follower,
    /// The pixel of the frame that the host's pointer is over, if it is in the window.
    place: Option<[i32; 2]>,
    /// The parts of a count that a captured mouse has yet to roll.
    rest: [f32; 2],
    /// The Amiga's buttons that are down.
    held: [bool; 3],
    /// How many frames ago the right button went down, and where.
    pressed: Option<(u32, Option<[i32; 2]>)>,
    /// Whether the right button is being held for the user, whose trackpad cannot drag with it.
    holds_menus: bool,
    /// Where Intuition last had its pointer, whether that follows or not.
    system_pointer: Option<[i32; 2]>,
    /// Frames since the host's pointer moved.
    rest_frames: u32,
}

impl Mouse {
    pub fn is_dragging(&self) -> bool {
        self.held.contains(&true)
    }

    /// Whether the Amiga's pointer stands in for the host's.
    pub fn is_over_the_screen(&self) -> bool {
        let both = self.follower.intuition().zip(self.place);
        both.is_some_and(|(intuition, place)| intuition.shows(place))
    }

    /// Whether Intuition has moved its pointer since the last call, and so is listening.
    pub fn sees_a_move(&mut self, system: Option<Intuition>) -> bool {
        let now = system.map(|system| system.mouse);
        std::mem::replace(&mut self.system_pointer, now).zip(now).is_some_and(|(a, b)| a != b)
    }

    /// Whether the host's pointer has been left alone for a while.
    pub fn is_resting(&self) -> bool {
        self.rest_frames > REST_FRAMES
    }

    pub fn move_to(&mut self, place: Option<[i32; 2]>, queue: &mut Queue) {
        self.rest_frames = 0;
        match (std::mem::replace(&mut self.place, place), place) {
            (_, Some(place)) if self.follower.intuition().is_some() => queue.aim(place),
            (Some(before), Some(place)) if before != place => {
                queue.push(Action::Roll([0, 1].map(|axis| place[axis] - before[axis])));
            }
            _ => {}
        }
    }

    /// Takes a captured mouse's movement, in counts. For Intuition that is a pixel of the frame.
    pub fn roll(&mut self, by: [f32; 2], queue: &mut Queue) {
        let counts = [0, 1].map(|axis| self.rest[axis] + by[axis]);
        (self.rest, self.place) = (counts.map(f32::fract), None);
        queue.target = None;
        if counts.iter().any(|counts| counts.abs() >= 1.0) {
            queue.push(Action::Roll(counts.map(|counts| counts as i32)));
        }
    }

    pub fn button(&mut self, button: Button, is_down: bool, queue: &mut Queue) {
        if self.holds_menus {
            // The next click chooses, as letting go would have.
            self.holds_menus = is_down;
            return self.set(Button::Right, is_down, queue);
        } else if button == Button::Right && is_down {
            self.pressed = Some((0, self.place));
        } else if let (Button::Right, Some((frames, Some(from))), Some(to)) =
            (button, self.pressed.take(), self.place)
            && frames < TAP_FRAMES
            && (0..2).all(|axis| (to[axis] - from[axis]).abs() <= TAP_REACH)
            && self.follower.intuition().is_some_and(|intuition| intuition.has_menus)
        {
            return self.holds_menus = true;
        }
        self.set(button, is_down, queue);
    }

    fn set(&mut self, button: Button, is_down: bool, queue: &mut Queue) {
        if std::mem::replace(&mut self.held[button as usize], is_down) != is_down {
            queue.push(Action::Button(button, is_down));
        }
    }

    pub fn release_all(&mut self, queue: &mut Queue) {
        self.holds_menus = false;
        for button in [Button::Left, Button::Right, Button::Middle] {
            self.set(button, false, queue);
        }
    }

    /// Before a frame: looks at the system, and rolls on at an edge.
    pub fn observe(&mut self, system: Option<Intuition>, shown: &Part, queue: &mut Queue) {
        self.follower.observe(system, self.is_dragging());
        self.rest_frames = self.rest_frames.saturating_add(1);
        self.pressed.iter_mut().for_each(|(frames, _)| *frames = frames.saturating_add(1));
        match (self.follower.intuition(), self.place) {
            // A screen that opens takes its pointer to the host's.
            (Some(_), Some(place)) if queue.target.is_none() => queue.aim(place),
            (Some(_), _) => {}
            (None, place) => {
                queue.target = None;
                let push = |axis: usize| {
                    let (part, at) = (&shown[axis], place?[axis]);
                    Some(
                        i32::from(at >= part.end as i32 - EDGE)
                            - i32::from(at < part.start as i32 + EDGE),
                    )
                };
                let roll = [0, 1].map(|axis| push(axis).unwrap_or(0) * EDGE_SPEED);
                if roll != [0; 2] && queue.is_empty() && !self.is_resting() {
                    queue.push(Action::Roll(roll));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The Amiga's buttons after some of the host's, in a window with menus or without.
    fn click(has_menus: bool, buttons: &[Button]) -> Vec<Action> {
        let (mut mouse, mut queue) = (Mouse::default(), Queue::default());
        mouse.follower.observe(Some(Intuition { has_menus, ..Default::default() }), false);
        mouse.move_to(Some([100, 100]), &mut queue);
        for (&button, is_down) in buttons.iter().flat_map(|it| [(it, true), (it, false)]) {
            mouse.button(button, is_down, &mut queue);
        }
        (0..20).flat_map(|_| queue.next_frame(|_| true)).collect()
    }

    #[test]
    fn a_tap_of_the_right_button_holds_the_menus_until_the_next_click() {
        let [down, up] = [true, false].map(|is_down| Action::Button(Button::Right, is_down));
        assert_eq!(click(true, &[Button::Right]), std::slice::from_ref(&down));
        assert_eq!(click(true, &[Button::Right, Button::Left]), [down.clone(), up.clone()]);
        assert_eq!(click(false, &[Button::Right]), [down, up]);
    }
}
