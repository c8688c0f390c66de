//! Handing the user's actions to the Amiga, in order, and slowly enough to be noticed.
//!
//! A program looks at its controls once a frame, or every other frame. It would miss a tap that is
//! over sooner, and it would see a click before the pointer had got there.

use std::collections::VecDeque;

use crate::input::{Input, Port};

/// For how many frames a switch stays as it is.
const HOLD_FRAMES: u64 = 2;
/// How far the mouse rolls in a frame. Beyond 127 its counters would seem to run backwards.
const MOST_COUNTS: i32 = 120;

/// The actions that the Amiga has yet to see.
#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<Input>,
    /// What was handed over lately, and how many frames ago.
    recent: Vec<(Input, u64)>,
}

impl Queue {
    pub fn push(&mut self, input: Input) {
        match (self.waiting.back_mut(), input) {
            (Some(Input::Mouse(_, x, y)), Input::Mouse(_, right, down)) => {
                (*x, *y) = (*x + right, *y + down);
            }
            _ => self.waiting.push_back(input),
        }
    }

    /// The actions for the coming frame.
    pub fn next_frame(&mut self) -> Vec<Input> {
        self.recent.iter_mut().for_each(|(_, age)| *age += 1);
        self.recent.retain(|(_, age)| *age < HOLD_FRAMES);
        let mut due = Vec::new();
        while let Some(mut input) = self.waiting.pop_front_if(|next| {
            !self.recent.iter().any(|&(earlier, age)| must_wait(*next, earlier, age))
        }) {
            if let Input::Mouse(port, x, y) = input {
                let [right, down] = [x, y].map(|counts| counts.clamp(-MOST_COUNTS, MOST_COUNTS));
                if (right, down) != (x, y) {
                    self.waiting.push_front(Input::Mouse(port, x - right, y - down));
                }
                input = Input::Mouse(port, right, down);
            }
            self.recent.push((input, 0));
            due.push(input);
        }
        due
    }
}

/// Whether an action would hide one that came `age` frames before it.
fn must_wait(next: Input, earlier: Input, age: u64) -> bool {
    use Input::{Button, Key, Mouse, Stick};
    match (earlier, next) {
        (Key(a, _), Key(b, _)) => a == b,
        (Button(port_a, a, _), Button(port_b, b, _)) => (port_a, a) == (port_b, b),
        (Mouse(..), Button(Port::One, ..)) => true,
        (Button(Port::One, ..) | Mouse(..), Mouse(..)) => age == 0,
        (Stick(_, before), Stick(_, after)) => !after.contains(before),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Button;

    const DOWN: Input = Input::Button(Port::One, Button::Left, true);
    const UP: Input = Input::Button(Port::One, Button::Left, false);

    /// Each action with the frame in which the Amiga gets it.
    fn schedule(inputs: &[Input]) -> Vec<(usize, Input)> {
        let mut queue = Queue::default();
        inputs.iter().for_each(|input| queue.push(*input));
        let frames = (0..20).map(|frame| (frame, queue.next_frame()));
        frames.flat_map(|(frame, due)| due.into_iter().map(move |input| (frame, input))).collect()
    }

    #[test]
    fn two_taps_within_a_frame_become_a_double_click() {
        assert_eq!(schedule(&[DOWN, UP, DOWN, UP]), [(0, DOWN), (2, UP), (4, DOWN), (6, UP)]);
    }

    #[test]
    fn a_click_waits_for_the_mouse_to_arrive() {
        let roll = |right, down| Input::Mouse(Port::One, right, down);
        assert_eq!(
            schedule(&[roll(200, -5), roll(50, 0), DOWN, roll(1, 1)]),
            [(0, roll(120, -5)), (1, roll(120, 0)), (2, roll(10, 0)), (4, DOWN), (5, roll(1, 1))]
        );
    }
}
