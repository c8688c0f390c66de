//! Telling that a program is in trouble, without a crash.
//!
//! It may call what the built-in ROM lacks, or drive AGA's registers on a machine without them. And
//! a disk may show a blank screen for long, with no other sign of life; one that has made a sound is
//! taken to run.

use lorraine_hardware::Machine;

use super::crash::unwritten_call;
use super::symptoms::{AgaWatch, has_sound, is_blank};
use crate::notice::SystemNotice;

/// Seconds of a blank screen before the user is told.
const PATIENCE: u32 = 20;

/// Watches a run, and tells of each thing once.
pub struct Watchdog {
    /// The functions that the built-in ROM lacks, as far as they have been told.
    unwritten: Vec<String>,
    aga: Option<AgaWatch>,
    has_told_of_paging: bool,
    /// When to look next, and for how many seconds the screen has been blank.
    blank: Option<(f64, u32)>,
}

impl Watchdog {
    pub fn new(boots_disk: bool) -> Self {
        let blank = boots_disk.then(Default::default);
        Self {
            unwritten: Vec::new(),
            aga: Some(AgaWatch::default()),
            has_told_of_paging: false,
            blank,
        }
    }

    /// Follows a step on the built-in ROM.
    pub fn watch_rom(&mut self, machine: &Machine) -> Option<SystemNotice> {
        let name = unwritten_call(machine).filter(|name| !self.unwritten.contains(name))?;
        self.unwritten.push(name.clone());
        Some(SystemNotice::RomFunctionMissing(name))
    }

    /// Follows a step that has ended at `seconds`.
    pub fn watch_hardware(&mut self, machine: &Machine, seconds: f64) -> Vec<SystemNotice> {
        let aga = self.aga.take_if(|aga| aga.is_sure(machine)).map(|_| SystemNotice::NeedsAga);
        let paging = (machine.wants_paging() && !self.has_told_of_paging)
            .then_some(SystemNotice::NeedsPaging);
        self.has_told_of_paging |= paging.is_some();
        aga.into_iter().chain(paging).chain(self.watch_blank_screen(machine, seconds)).collect()
    }

    fn watch_blank_screen(&mut self, machine: &Machine, seconds: f64) -> Option<SystemNotice> {
        let (next_look, dead_seconds) = self.blank.as_mut()?;
        if machine.is_using_a_disk() || !machine.serial().is_empty() {
            *dead_seconds = 0;
        }
        if seconds >= *next_look {
            *next_look = seconds + 1.0;
            *dead_seconds = if is_blank(machine) { *dead_seconds + 1 } else { 0 };
        }
        let is_dead = *dead_seconds == PATIENCE;
        self.blank.take_if(|_| is_dead || has_sound(machine));
        is_dead.then_some(SystemNotice::NoSignOfLife { seconds: PATIENCE })
    }
}
