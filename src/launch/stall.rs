//! Telling that a program has come to nothing, without a crash.
//!
//! A disk may show a blank screen for long, with no other sign of life; one that has made a sound is
//! taken to run. And any program may drive AGA's registers on a machine without them.

use super::symptoms::{AgaWatch, has_sound, is_blank};
use crate::machine::Machine;
use crate::notices;

/// Seconds of a blank screen before the user is told.
const PATIENCE: u32 = 20;

/// Watches a run, and tells of each thing once.
pub(super) struct Stall {
    aga: Option<AgaWatch>,
    /// When to look next, and for how many seconds the screen has been blank.
    blank: Option<(f64, u32)>,
}

impl Stall {
    pub fn new(boots_disk: bool) -> Self {
        Self { aga: Some(AgaWatch::default()), blank: boots_disk.then(Default::default) }
    }

    /// Follows a step that has ended at `seconds`.
    pub fn watch(&mut self, machine: &Machine, seconds: f64) {
        if self.aga.take_if(|aga| aga.is_sure(machine)).is_some() {
            notices::warning!(
                "the program uses AGA's display, which this machine lacks\n  Use --model a1200."
            );
        }
        let Some((next_look, dead_seconds)) = &mut self.blank else { return };
        if machine.is_using_a_disk() || !machine.serial().is_empty() {
            *dead_seconds = 0;
        }
        if seconds >= *next_look {
            *next_look = seconds + 1.0;
            *dead_seconds = if is_blank(machine) { *dead_seconds + 1 } else { 0 };
        }
        if *dead_seconds == PATIENCE {
            notices::warning!(
                "the disk has shown no sign of life for {PATIENCE} s\n  If it is not unpacking, it \
                 may need a Kickstart (--rom). A program on it may also start with --program."
            );
        }
        self.blank.take_if(|(_, dead_seconds)| *dead_seconds == PATIENCE || has_sound(machine));
    }
}
