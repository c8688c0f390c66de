//! Telling that a disk has come to nothing on AROS, without a crash.
//!
//! That shows as a blank screen, or as a system whose input task waits for a lock, for long and with
//! no other sign of life. A program that has made a sound is taken to run.

use crate::machine::{Machine, Struct};

/// Seconds of that before the user is told.
const PATIENCE: u32 = 20;

/// In a task: the signals that it waits for. A semaphore uses this one.
const TC_SIG_WAIT: u32 = 22;
const SIGF_SINGLE: u32 = 1 << 4;

/// Watches a disk that boots on AROS, until it has run or been told of.
#[derive(Default)]
pub(super) struct Stall {
    next_look: f64,
    dead_seconds: u32,
}

impl Stall {
    /// Follows a step that has ended at `seconds`, and says whether to go on watching.
    pub fn watch(&mut self, machine: &Machine, seconds: f64) -> bool {
        if machine.is_using_a_disk() || !machine.serial().is_empty() {
            self.dead_seconds = 0;
        }
        if seconds >= self.next_look {
            self.next_look = seconds + 1.0;
            let is_dead = is_blank(machine) || is_input_locked(machine);
            self.dead_seconds = if is_dead { self.dead_seconds + 1 } else { 0 };
        }
        if self.dead_seconds == PATIENCE {
            log::warn!(
                "the disk has shown no sign of life on AROS for {PATIENCE} s\n  It probably needs a \
                 Kickstart (--rom). A program on it may also start with --program."
            );
        }
        let has_sound = machine.sound().iter().any(|level| (level.left, level.right) != (0, 0));
        self.dead_seconds < PATIENCE && !has_sound
    }
}

fn is_blank(machine: &Machine) -> bool {
    let frame = machine.frame();
    // The edges may be black with the blanking.
    let (width, height) = (frame.width(), frame.height());
    let mut pixels = (height / 16..height - height / 16)
        .flat_map(|y| &frame.row(y)[width / 16..width - width / 16]);
    let first = pixels.next();
    pixels.all(|pixel| Some(pixel) == first)
}

fn is_input_locked(machine: &Machine) -> bool {
    Struct::waiting_tasks(machine).any(|task| {
        task.long(TC_SIG_WAIT) == Some(SIGF_SINGLE)
            && task.name().as_deref() == Some("input.device")
    })
}
