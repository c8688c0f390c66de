//! Seeing why a program fails: GDB, traces, a profile, a picture of the DMA slots, crash reports.
//!
//! All of it looks at the machine between two instructions, and none of it changes the run. Only
//! the crash report is there unasked; it reads what the machine notes in any case.

mod calls;
pub mod dma;
mod gdb;
mod monitor;
mod profile;
pub mod report;
mod symbols;
mod trace;

use std::io::{self, Write};
use std::ops::RangeInclusive;

pub use self::gdb::{Elf, Server, Visit};
pub use self::profile::Profile;
pub use self::symbols::Symbols;
pub use self::trace::{Kind, Trace};
use crate::machine::{Host, Machine, SlotMap, Stepping};
use crate::time::Ticks;

/// Whoever looks on at a run.
pub struct Onlookers {
    pub symbols: Symbols,
    /// The frames that the trace, the profile and the slots are about.
    pub frames: RangeInclusive<u64>,
    pub trace: Option<Trace<Box<dyn Write + Send>>>,
    pub profile: Option<Profile>,
    pub gdb: Option<Server>,
    /// Whether the owners of the slots are noted, and those of the last whole frame that was.
    pub notes_slots: bool,
    pub slots: SlotMap,
    /// The stepper for the frames whose slots are not noted.
    stepping: Stepping,
}

impl Onlookers {
    /// Nobody, yet.
    pub fn new(symbols: Symbols, stepping: Stepping) -> Self {
        Self {
            symbols,
            frames: 0..=u64::MAX,
            trace: None,
            profile: None,
            gdb: None,
            notes_slots: false,
            slots: SlotMap::new(),
            stepping,
        }
    }

    /// Runs to the end of the frame or to the limit, and says so; or until GDB stops the machine.
    pub fn run_frame(
        &mut self,
        machine: &mut Machine,
        limit: Ticks,
        host: &mut dyn Host,
    ) -> io::Result<bool> {
        // The beam begins a frame shortly before the last one is complete.
        let frame = machine.frames();
        let is_in_range = self.frames.contains(&frame) || self.frames.contains(&(frame + 1));
        let notes_slots = self.notes_slots && is_in_range;
        machine.set_stepping(if notes_slots { Stepping::Reference } else { self.stepping });
        let looks_closely =
            self.gdb.is_some() || is_in_range && (self.trace.is_some() || self.profile.is_some());
        machine.set_tap(looks_closely || notes_slots);
        let mut is_done = true;
        if looks_closely {
            is_done = self.run_closely(machine, limit, host);
        } else {
            machine.run_frame_with(limit, host);
            machine.happenings();
        }
        machine.take_slots().into_iter().for_each(|slots| self.slots = slots);
        self.trace.as_mut().map_or(Ok(()), Trace::flush).map(|()| is_done)
    }

    fn run_closely(&mut self, machine: &mut Machine, limit: Ticks, host: &mut dyn Host) -> bool {
        let Self { symbols, frames, trace, profile, .. } = self;
        let mut look = |machine: &mut Machine, gdb: Option<&mut gdb::Debuggee>, is_end: bool| {
            let happenings = machine.happenings();
            let wanted = happenings.iter().filter(|(stamp, _)| frames.contains(&stamp.frame));
            trace.iter_mut().for_each(|trace| trace.tell(wanted.clone()));
            let goes_on = gdb.is_none_or(|gdb| gdb.watch(machine, &happenings, is_end));
            if goes_on && !is_end && frames.contains(&machine.stamp().frame) {
                trace.iter_mut().for_each(|trace| trace.step(machine, symbols));
                profile.iter_mut().for_each(|profile| profile.step(machine, symbols));
            }
            goes_on
        };
        match &mut self.gdb {
            Some(server) => {
                let debuggee = &mut server.debuggee;
                let is_done = debuggee.run_frame(machine, limit, host, |machine, debuggee| {
                    look(machine, Some(debuggee), false)
                });
                look(machine, Some(debuggee), true);
                is_done
            }
            None => {
                machine.run_frame_watched(limit, host, &mut |machine| look(machine, None, false));
                look(machine, None, true)
            }
        }
    }
}
