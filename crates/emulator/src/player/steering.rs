//! Getting the pointer to a place, as a user does: roll the mouse, look, and roll again.
//!
//! First the mouse is wiggled, to see what follows it: Intuition's pointer, whose hot spot is known
//! exactly, or else a sprite, whose top left corner stands for it. That also tells roughly how far
//! and how soon the pointer moves for a count. Each roll then corrects that estimate, so neither
//! the screen mode nor acceleration need be known.

use std::array::from_fn;
use std::cmp::Reverse;

use lorraine_media::Rectangle;

use super::failure::{Failure, Outcome};
use super::playback::Player;
use super::pointer::{Follower, Pointer, Spot};
use crate::action::Action;
use crate::script::Span;

/// Counts in a frame, few enough for a program that reads the counters in every third.
const SPEED: i32 = 40;
/// The counts of a wiggle and the frames to wait after it: for most programs, then for slower ones.
const WIGGLES: [(i32, u64); 3] = [(4, 3), (8, 6), (24, 12)];
/// A pointer that still moves after so many frames is taken as it is.
const LONGEST_GLIDE: usize = 25;
/// How many frames a busy system may take to move the pointer.
const LONGEST_LAG: usize = 15;
const MOST_ROLLS: usize = 40;
/// After so many rolls in vain the pointer is at a limit.
const MOST_STALLS: u32 = 5;

/// The steering along one axis.
struct Course {
    gain: f32,
    /// How far off a pointer with coarse steps may end.
    slack: i32,
    stalls: u32,
    /// Whether even the least roll has gone past the target.
    has_skipped: bool,
}

impl Course {
    fn counts(&self, distance: i32) -> i32 {
        if distance.abs() <= self.slack || self.stalls >= MOST_STALLS {
            return 0;
        }
        let least = 1 << self.stalls.saturating_sub(1);
        ((distance.abs() as f32 / self.gain).round() as i32).max(least) * distance.signum()
    }

    fn learn(&mut self, distance: i32, counts: i32, moved: i32) {
        if counts * moved > 0 {
            // A move that an edge has cut short says little.
            self.gain = (moved as f32 / counts as f32).max(self.gain / 2.0).clamp(0.1, 16.0);
            let was_least = counts.abs() == 1 || self.stalls > 0;
            if was_least
                && moved.abs() > distance.abs()
                && std::mem::replace(&mut self.has_skipped, true)
            {
                self.slack = moved.abs() / 2;
            }
            self.stalls = 0;
        } else if counts != 0 {
            self.stalls += 1;
        }
    }
}

/// In pixels.
const POINTER_SIZE: i32 = 32;

impl Player<'_> {
    /// Puts the pointer on a pixel, or on the nearest that it can reach in its own steps.
    pub(super) fn move_pointer(&mut self, target @ [x, y]: [i32; 2]) -> Outcome {
        self.mouse.rests_on.take_if(|(_, text)| !text.grown(POINTER_SIZE).contains(target));
        let frame = self.machine().frame();
        let (width, height) = (frame.width() as i32, frame.height() as i32);
        if x >= width || y >= height {
            return Err(Failure::unmet(format_args!(
                "{x} {y} is outside the picture of {width}x{height}"
            )));
        }
        match self.steer(target.map(Some))? {
            (_, true) => Ok(()),
            (spot, false) => Err(Failure::unmet(format_args!(
                "the pointer stops at {} {}, short of {x} {y}",
                spot.x, spot.y
            ))),
        }
    }

    /// Moves along the axes that have a target. Gives where the pointer is, and whether it arrived.
    pub(super) fn steer(&mut self, target: [Option<i32>; 2]) -> Outcome<(Spot, bool)> {
        // A wiggle would become part of a drag.
        let pointer = match self.mouse.pointer.filter(|_| self.mouse.held.contains(&true)) {
            Some(pointer) => pointer,
            None => self.find_pointer()?,
        };
        self.mouse.pointer = Some(pointer);
        // With acceleration a long roll goes further than a wiggle suggests.
        let mut courses = pointer.gain.map(|gain| Course {
            gain: 2.0 * gain,
            slack: 0,
            stalls: 0,
            has_skipped: false,
        });
        let distances = |spot: Spot| -> [i32; 2] {
            let axes = [(spot.x, spot.width), (spot.y, spot.height)];
            from_fn(|axis| {
                let (at, step) = axes[axis];
                target[axis].map_or(0, |target| (target - at).div_euclid(step) * step)
            })
        };
        let mut spot = self.settled_spot(pointer)?;
        for _ in 0..MOST_ROLLS {
            let counts = from_fn(|axis| courses[axis].counts(distances(spot)[axis]));
            if counts == [0; 2] {
                break;
            }
            self.roll(counts, pointer.lag)?;
            for _ in 0..LONGEST_LAG {
                if pointer.follower.spot(self.machine()) == Some(spot) {
                    self.wait(Span::Frames(1))?;
                }
            }
            let before = std::mem::replace(&mut spot, self.settled_spot(pointer)?);
            log::debug!("rolled {counts:?}; {:?} went from {before} to {spot}", pointer.follower);
            courses[0].learn(distances(before)[0], counts[0], spot.x - before.x);
            courses[1].learn(distances(before)[1], counts[1], spot.y - before.y);
        }
        Ok((spot, (0..2).all(|axis| distances(spot)[axis].abs() <= courses[axis].slack)))
    }

    /// Rolls in a straight line, and waits for the program to notice.
    fn roll(&mut self, counts: [i32; 2], lag: u64) -> Outcome {
        let speed = SPEED * WIGGLES[0].1 as i32 / lag as i32;
        let frames = (counts[0].abs().max(counts[1].abs()) + speed - 1) / speed;
        for frame in 0..frames {
            self.act(&Action::Roll(
                counts.map(|all| all * (frame + 1) / frames - all * frame / frames),
            ))?;
            self.wait(Span::Frames(1))?;
        }
        self.wait(Span::Frames(lag - 1))
    }

    fn settled_spot(&mut self, pointer: Pointer) -> Outcome<Spot> {
        let mut spot = pointer.follower.spot(self.machine());
        for _ in 0..LONGEST_GLIDE {
            self.wait(Span::Frames(1))?;
            let now = pointer.follower.spot(self.machine());
            if std::mem::replace(&mut spot, now) == now && now.is_some() {
                break;
            }
        }
        spot.ok_or_else(|| Failure::unmet("the pointer vanished on its way"))
    }

    fn find_pointer(&mut self) -> Outcome<Pointer> {
        let mut wiggles = WIGGLES.into_iter().cycle();
        let pointer =
            self.watch(0, |player| wiggles.next().map_or(Ok(None), |it| player.wiggle(it)))?;
        pointer.ok_or_else(|| {
            self.timed_out(
                "neither Intuition's pointer nor a sprite follows the mouse\n\
                 for a pointer that the program draws itself, use `mouse by X Y` and a bare `click`",
            )
        })
    }

    /// Rolls there and back, then the other way and back, and tells what went along.
    fn wiggle(&mut self, (counts, lag): (i32, u64)) -> Outcome<Option<Pointer>> {
        const WAYS: [i32; 4] = [1, -1, -1, 1];
        let followers: [_; 9] =
            from_fn(|index| index.checked_sub(1).map_or(Follower::Intuition, Follower::Sprite));
        let mut spots = vec![followers.map(|it| it.spot(self.machine()))];
        for way in WAYS {
            self.roll([way * counts; 2], lag + 1)?;
            spots.push(followers.map(|it| it.spot(self.machine())));
        }
        // At an edge it can go only one way, but it must never go against the mouse.
        let judge = |index: usize| {
            let moves = WAYS.iter().zip(spots.windows(2)).map(|(way, pair)| {
                let (from, to) = (pair[0][index]?, pair[1][index]?);
                Some([(to.x - from.x) * way, (to.y - from.y) * way])
                    .filter(|it| it[0] >= 0 && it[1] >= 0)
            });
            let moves: Vec<_> = moves.collect::<Option<_>>()?;
            let has_followed = |phase: usize| moves[phase] != [0; 2];
            let goes_both_ways =
                (has_followed(0) || has_followed(3)) && (has_followed(1) || has_followed(2));
            let score = moves.as_flattened().iter().filter(|pixels| **pixels > 0).count();
            let gain = from_fn(|axis| {
                moves.iter().map(|it| it[axis]).max().unwrap_or(0).max(1) as f32 / counts as f32
            });
            goes_both_ways.then_some((score, Pointer { follower: followers[index], gain, lag }))
        };
        let sprite =
            (1..followers.len()).filter_map(judge).min_by_key(|(score, _)| Reverse(*score));
        // Intuition's idea of the place holds only for a screen whose corner is the window's.
        let agrees = |intuition: &(usize, Pointer)| {
            let spot = |pointer: Pointer| pointer.follower.spot(self.machine());
            let both = sprite.and_then(|(_, sprite)| spot(sprite)).zip(spot(intuition.1));
            both.is_none_or(|(sprite, tip)| {
                Rectangle { width: 32, height: 32, ..sprite }.grown(4).contains([tip.x, tip.y])
            })
        };
        Ok(judge(0).filter(agrees).or(sprite).map(|(_, pointer)| pointer))
    }
}
