//! Handing the user's actions to the Amiga, in order, and slowly enough to be noticed.
//!
//! A program looks at its controls once a frame, or every other frame. It would miss a tap that is
//! over sooner, and it would see a click before the pointer had got there.

use std::collections::VecDeque;

use lorraine_emulator::Key;
use lorraine_emulator::{Action, Switches};

/// For how many frames a switch stays as it is.
const HOLD_FRAMES: u64 = 2;
/// How far the mouse rolls in a frame. Beyond 127 its counters would seem to run backwards.
pub const MOST_COUNTS: i32 = 100;

enum Step {
    Act(Action),
    /// The Amiga's pointer is to go to a pixel of the frame. A button waits until it is there.
    Aim([i32; 2]),
}

/// The actions that the Amiga has yet to see.
#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<Step>,
    /// What was handed over lately, and how many frames ago. For a joystick, what changed.
    recent: Vec<(Action, u64)>,
    joysticks: [Switches; 2],
    /// Where the pointer is to be.
    pub target: Option<[i32; 2]>,
}

impl Queue {
    pub fn push(&mut self, action: Action) {
        match (self.waiting.back_mut(), action) {
            (Some(Step::Act(Action::Roll(counts))), Action::Roll(more)) => {
                *counts = [0, 1].map(|axis| counts[axis] + more[axis]);
            }
            (_, action) => self.waiting.push_back(Step::Act(action)),
        }
    }

    pub fn aim(&mut self, target: [i32; 2]) {
        self.waiting.pop_back_if(|last| matches!(last, Step::Aim(_)));
        self.waiting.push_back(Step::Aim(target));
    }

    /// Presses some keys together, and lets them go.
    pub fn strike(&mut self, chord: &[Key]) {
        chord.iter().for_each(|key| self.push(Action::Key(*key, true)));
        chord.iter().rev().for_each(|key| self.push(Action::Key(*key, false)));
    }

    /// Whether no key, button or joystick has anything left to do.
    pub fn is_empty(&self) -> bool {
        self.waiting.iter().all(|step| matches!(step, Step::Aim(_) | Step::Act(Action::Roll(_))))
    }

    /// The actions for the coming frame, given whether the pointer has reached a target.
    pub fn next_frame(&mut self, has_reached: impl Fn([i32; 2]) -> bool) -> Vec<Action> {
        self.recent.iter_mut().for_each(|(_, age)| *age += 1);
        self.recent.retain(|(_, age)| *age < HOLD_FRAMES);
        let mut due = Vec::new();
        while let Some(step) = self.waiting.front_mut() {
            let mut action = match step {
                // The pointer stays until a click has been seen.
                Step::Aim(_) if self.recent.iter().any(|it| matches!(it.0, Action::Button(..))) => {
                    break;
                }
                Step::Aim(target) => {
                    self.target = Some(*target);
                    self.waiting.pop_front();
                    continue;
                }
                Step::Act(Action::Button(..)) if !self.target.is_none_or(&has_reached) => break,
                Step::Act(action) => action.clone(),
            };
            let mut change = action.clone();
            if let Action::Joystick(port, switches) = &mut change {
                *switches ^= self.joysticks[*port as usize];
            }
            if self.recent.iter().any(|(earlier, age)| must_wait(&change, earlier, *age)) {
                break;
            }
            self.waiting.pop_front();
            match &mut action {
                Action::Roll(counts) => {
                    let all = std::mem::replace(
                        counts,
                        counts.map(|it| it.clamp(-MOST_COUNTS, MOST_COUNTS)),
                    );
                    if all != *counts {
                        let rest = [0, 1].map(|axis| all[axis] - counts[axis]);
                        self.waiting.push_front(Step::Act(Action::Roll(rest)));
                    }
                }
                Action::Joystick(port, switches) => self.joysticks[*port as usize] = *switches,
                _ => {}
            }
            self.recent.push((change, 0));
            due.push(action);
        }
        due
    }
}

/// Whether an action would hide one that came `age` frames before it.
fn must_wait(next: &Action, earlier: &Action, age: u64) -> bool {
    use Action::{Button, Joystick, Key, Roll};
    match (earlier, next) {
        (Key(a, _), Key(b, _)) => a == b,
        (Button(a, _), Button(b, _)) => a == b,
        (Roll(_), Button(..)) => true,
        (Button(..) | Roll(_), Roll(_)) => age == 0,
        (Joystick(port_a, a), Joystick(port_b, b)) => port_a == port_b && a.intersects(*b),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use lorraine_emulator::{Button, Port};

    const DOWN: Action = Action::Button(Button::Left, true);
    const UP: Action = Action::Button(Button::Left, false);

    /// Each action with the frame in which the Amiga gets it. The pointer takes three to arrive.
    fn schedule(mut queue: Queue, actions: &[Action]) -> Vec<(usize, Action)> {
        actions.iter().for_each(|action| queue.push(action.clone()));
        let frames = (0..20).map(|frame| (frame, queue.next_frame(|_| frame >= 3)));
        frames.flat_map(|(frame, due)| due.into_iter().map(move |it| (frame, it))).collect()
    }

    #[test]
    fn two_taps_within_a_frame_become_a_double_click() {
        let taps = schedule(Queue::default(), &[DOWN, UP, DOWN, UP]);
        assert_eq!(taps, [(0, DOWN), (2, UP), (4, DOWN), (6, UP)]);
    }

    #[test]
    fn a_click_waits_for_the_mouse_to_arrive() {
        let roll = |right, down| Action::Roll([right, down]);
        assert_eq!(
            schedule(Queue::default(), &[roll(200, -5), roll(10, 0), DOWN, roll(1, 1)]),
            [(0, roll(100, -5)), (1, roll(100, 0)), (2, roll(10, 0)), (4, DOWN), (5, roll(1, 1))]
        );
        let mut aimed = Queue::default();
        aimed.aim([300, 200]);
        assert_eq!(schedule(aimed, &[DOWN, UP]), [(3, DOWN), (5, UP)]);
    }

    #[test]
    fn a_tap_on_fire_lasts_without_holding_up_the_stick() {
        let [fire, both, left] = [Switches::FIRE, Switches::FIRE | Switches::LEFT, Switches::LEFT]
            .map(|switches| Action::Joystick(Port::Two, switches));
        let times = schedule(Queue::default(), &[fire.clone(), both.clone(), left.clone()]);
        assert_eq!(times, [(0, fire), (0, both), (2, left)]);
    }
}
