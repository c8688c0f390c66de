//! Keeping Intuition's pointer under the host's, by rolling the mouse.
//!
//! Intuition's structures say where its pointer is, a few frames after each roll. So what has been
//! rolled but not yet seen is allowed for, and how far a count goes is learnt from what is seen.
//! Neither the screen mode nor the system's acceleration need be known.

use std::collections::VecDeque;

use lorraine_emulator::Intuition;

use super::queue::MOST_COUNTS;

/// A roll that has not shown after so many frames is not going to.
const LAG: u32 = 4;
/// Unless the system is busy. It is waited for up to so many frames, and then taken to be gone.
const LONGEST_LAG: u32 = 32;
/// After so many nudges the pointer is as near as its steps allow.
const MOST_NUDGES: u32 = 6;
/// A click waits no longer than so many frames for the pointer.
const LONGEST_JOURNEY: u32 = 30;

/// The steering along one axis, in pixels of the screen.
struct Axis {
    /// The pixels that each recent roll has yet to show, its counts, and its age in frames.
    on_the_way: VecDeque<(f32, i32, u32)>,
    /// The pixels and the counts of late. At first they assume acceleration, so as to fall short.
    seen: f32,
    rolled: f32,
    /// For how many frames the pointer has not moved.
    stillness: u32,
    nudges: u32,
}

impl Default for Axis {
    fn default() -> Self {
        Self { on_the_way: VecDeque::new(), seen: 16.0, rolled: 8.0, stillness: 0, nudges: 0 }
    }
}

impl Axis {
    /// Takes note of a frame. Says whether a long roll has come to nothing.
    fn observe(&mut self, moved: i32, patience: u32) -> bool {
        self.stillness = if moved == 0 { self.stillness + 1 } else { 0 };
        let mut unexplained = moved as f32;
        for (pixels, _, age) in &mut self.on_the_way {
            let shown = unexplained.clamp(pixels.min(0.0), pixels.max(0.0));
            (*pixels, unexplained, *age) = (*pixels - shown, unexplained - shown, *age + 1);
        }
        if !self.on_the_way.is_empty() {
            self.seen += moved.abs() as f32;
        }
        let stillness = self.stillness;
        let is_over = |(_, counts, age): &mut (f32, i32, u32)| {
            *age >= if stillness >= *age && counts.abs() > 4 { patience } else { LAG }
        };
        let mut was_ignored = false;
        while let Some((_, counts, age)) = self.on_the_way.pop_front_if(is_over) {
            was_ignored |= stillness >= age && counts.abs() > 4;
            self.rolled += if stillness < age { counts.abs() as f32 } else { 0.0 };
        }
        // What was learnt long ago fades.
        let fading = (400.0 / self.rolled).min(1.0);
        (self.seen, self.rolled) = (self.seen * fading, self.rolled * fading);
        was_ignored
    }

    fn steer(&mut self, distance: i32) -> i32 {
        let left = distance as f32 - self.on_the_way.iter().map(|roll| roll.0).sum::<f32>();
        let gain = (self.seen / self.rolled).clamp(0.125, 4.0);
        let mut counts = ((left / gain) as i32).clamp(-MOST_COUNTS, MOST_COUNTS);
        if counts.abs() <= 1 && self.on_the_way.is_empty() && distance != 0 {
            self.nudges += 1;
            counts = distance.signum();
        }
        if counts == 0 || self.nudges > MOST_NUDGES && distance.abs() <= 2 {
            return 0;
        }
        self.on_the_way.push_back((counts as f32 * gain, counts, 0));
        counts
    }
}

#[derive(Default)]
pub struct Follower {
    axes: [Axis; 2],
    last: Option<Intuition>,
    target: [i32; 2],
    /// Frames since the target was set.
    journey: u32,
    /// How many rolls in a row the system has ignored.
    ignored: u32,
}

impl Follower {
    /// Looks at the system after a frame. While a button is down it may hold the pointer back.
    pub fn observe(&mut self, now: Option<Intuition>, is_dragging: bool) {
        let before = std::mem::replace(&mut self.last, now);
        self.journey += 1;
        let Some((before, now)) = before.zip(now).filter(|(a, b)| a.step == b.step) else {
            self.axes.iter_mut().for_each(|axis| axis.on_the_way.clear());
            return self.ignored = 0;
        };
        let (mut was_ignored, patience) = (false, self.patience());
        for (index, axis) in self.axes.iter_mut().enumerate() {
            was_ignored |=
                axis.observe((now.mouse[index] - before.mouse[index]).clamp(-999, 999), patience);
        }
        if now.mouse != before.mouse {
            self.ignored = 0;
        } else if was_ignored
            && !is_dragging
            && self.axes.iter().all(|axis| axis.stillness >= patience)
        {
            self.ignored += 1;
        }
    }

    fn patience(&self) -> u32 {
        (2 * LAG) << self.ignored.min(4)
    }

    /// The system, if its pointer follows the mouse. A game may have stopped it and left it there.
    pub fn intuition(&self) -> Option<Intuition> {
        self.last.filter(|_| self.patience() <= LONGEST_LAG)
    }

    /// The roll for the coming frame, towards a pixel of the frame.
    pub fn steer(&mut self, target: [i32; 2]) -> [i32; 2] {
        let Some(intuition) = self.intuition() else { return [0; 2] };
        if std::mem::replace(&mut self.target, target) != target {
            self.journey = 0;
            self.axes.iter_mut().for_each(|axis| axis.nudges = 0);
        }
        let distance = intuition.distance_to(target);
        [0, 1].map(|axis| self.axes[axis].steer(distance[axis]))
    }

    /// Whether a click now would be at a target, or as near as it is going to be.
    pub fn has_reached(&self, target: [i32; 2]) -> bool {
        self.intuition().is_none_or(|intuition| {
            let is_there = |(axis, distance): (&Axis, i32)| {
                let is_settled =
                    axis.on_the_way.iter().all(|roll| roll.0.abs() < 1.0 || roll.2 >= LAG - 1);
                is_settled && distance.abs() <= 1
            };
            self.axes.iter().zip(intuition.distance_to(target)).all(is_there)
                || target == self.target && self.journey >= LONGEST_JOURNEY
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Steers a system that answers so many frames late. Gives how far off it is after each frame.
    fn chase(lag: usize, answer: fn(i32) -> i32, targets: &[[i32; 2]]) -> (Follower, Vec<i32>) {
        let mut system =
            Intuition { corner: [74, 36], step: [1, 2], size: [640, 256], ..Default::default() };
        let (mut follower, mut rolls) = (Follower::default(), VecDeque::from(vec![[0; 2]; lag]));
        follower.observe(Some(system), false);
        let mut frame = |target: &[i32; 2]| {
            rolls.push_back(follower.steer(*target));
            let roll = rolls.pop_front().unwrap();
            system.mouse = [0, 1]
                .map(|it| (system.mouse[it] + answer(roll[it])).clamp(0, system.size[it] - 1));
            follower.observe(Some(system), false);
            system.distance_to(*target).map(i32::abs).into_iter().max().unwrap()
        };
        let misses = targets.iter().map(&mut frame).collect();
        (follower, misses)
    }

    #[test]
    fn the_pointer_arrives_and_stays_with_any_lag_and_acceleration() {
        let plain: fn(i32) -> i32 = |counts| counts;
        let accelerated = |counts: i32| if counts.abs() > 2 { 2 * counts } else { counts };
        for (lag, answer) in [(0, plain), (2, plain), (1, accelerated), (3, accelerated)] {
            let targets = [[[600, 400]; 50], [[900, -20]; 50], [[300, 200]; 50]].concat();
            let (_, misses) = chase(lag, answer, &targets);
            assert!(
                misses[35..50].iter().chain(&misses[120..]).all(|miss| *miss == 0),
                "{misses:?}"
            );
        }
    }

    #[test]
    fn a_system_that_a_game_has_stopped_is_given_up() {
        assert!(chase(0, |_| 0, &[[300, 200]; 25]).0.intuition().is_some());
        assert!(chase(0, |_| 0, &[[300, 200]; 100]).0.intuition().is_none());
    }
}
