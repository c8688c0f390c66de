//! Whoever looks on at a run, with their files.

use std::ops::RangeInclusive;
use std::path::Path;

use lorraine_hardware::{DoorbellHandler, Machine, SlotMap, Stepping, Ticks};
use lorraine_media::png::Image;

use super::dma;
use super::gdb::{Debuggee, Elf, Server, Visit};
use super::profile::Profile;
use super::symbols::Symbols;
use super::trace::Trace;
use crate::error::{Error, ErrorKind};
use crate::host::Host;
use crate::options::DebugOptions;
use crate::outputs::Sink;

pub struct Observers {
    pub symbols: Symbols,
    /// The frames that the trace, the profile and the slots are about.
    frames: RangeInclusive<u64>,
    trace: Option<Trace>,
    profile: Option<(Profile, Sink)>,
    gdb: Option<Server>,
    /// The owners of the slots in the last whole frame for which they were noted, and who wants them.
    slots: SlotMap,
    dma_picture: Option<Sink>,
    shows_slots: bool,
    /// The stepper for the frames whose slots are not noted.
    stepping: Stepping,
}

impl Observers {
    /// Nobody, yet.
    pub fn new(symbols: Symbols, stepping: Stepping) -> Self {
        let (trace, profile, gdb, slots, dma_picture, shows_slots) = Default::default();
        let frames = 0..=u64::MAX;
        Self { symbols, frames, trace, profile, gdb, slots, dma_picture, shows_slots, stepping }
    }

    /// Creates the files and opens the port.
    pub fn start(
        &mut self,
        host: &Host,
        options: &DebugOptions,
        machine: &Machine,
        has_program: bool,
    ) -> Result<(), Error> {
        if let Some(port) = options.gdb {
            let elf = options.symbols.as_deref().map(|path| read_elf(host, path)).transpose()?;
            let port = (host.open_gdb_port)(port).map_err(|error| {
                let cause = format!("cannot wait for GDB on port {port}: {error}");
                Error::new(
                    ErrorKind::Host,
                    cause,
                    "Give --gdb another port, or 0 for any that is free.",
                )
            })?;
            let debuggee = Debuggee::new(host, machine, has_program, self.symbols.clone(), elf);
            self.gdb = Some(Server::new(port, debuggee));
        }
        self.frames = options.frames.clone().unwrap_or(0..=u64::MAX);
        self.profile = Sink::create_if(host, &options.profile)?.map(|it| (Profile::default(), it));
        self.dma_picture = Sink::create_if(host, &options.dma_picture)?;
        if !options.trace.is_empty() {
            let sink = Sink::create_if(host, &options.trace_file)?;
            let sink = sink.unwrap_or_else(|| Sink::standard_error(host));
            self.trace = Some(Trace::new(options.trace.clone(), sink));
        }
        Ok(())
    }

    /// Switches the overlay of DMA slots on or off, and says which.
    pub fn toggle_overlay(&mut self) -> bool {
        self.shows_slots ^= true;
        self.shows_slots
    }

    pub fn overlay(&self, machine: &Machine) -> Option<Image> {
        self.shows_slots.then(|| dma::overlay(&self.slots, machine))
    }

    /// Answers GDB, if it is there.
    pub fn visit(&mut self, machine: &mut Machine) -> Visit {
        self.gdb.as_mut().map_or(Visit::Run, |server| server.visit(machine))
    }

    /// Completes the files, and tells GDB the program's return code.
    pub fn finish(self, machine: &Machine, code: Option<i32>) -> Result<(), Error> {
        self.gdb.into_iter().for_each(|mut server| server.finish(code));
        if let Some((profile, mut sink)) = self.profile {
            sink.put(profile.folded(machine).as_bytes())?;
        }
        let Some(mut sink) = self.dma_picture else { return Ok(()) };
        if self.slots.is_empty() {
            let remedy = "Let it run longer, or give --debug-frames that it reaches.";
            return Err(Error::about(&sink.path, "the run had no whole frame to show", remedy));
        }
        sink.put_image(&dma::picture(&self.slots))
    }

    /// Runs to the end of the frame or to the limit, and says so; or until GDB stops the machine.
    pub fn run_frame(
        &mut self,
        machine: &mut Machine,
        limit: Ticks,
        host: &mut dyn DoorbellHandler,
    ) -> Result<bool, Error> {
        // The beam begins a frame shortly before the last one is complete.
        let frame = machine.frames();
        let is_in_range = self.frames.contains(&frame) || self.frames.contains(&(frame + 1));
        let notes_slots = (self.shows_slots || self.dma_picture.is_some()) && is_in_range;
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

    fn run_closely(
        &mut self,
        machine: &mut Machine,
        limit: Ticks,
        host: &mut dyn DoorbellHandler,
    ) -> bool {
        let Self { symbols, frames, trace, profile, .. } = self;
        let mut look = |machine: &mut Machine, gdb: Option<&mut Debuggee>, is_end: bool| {
            let happenings = machine.happenings();
            let wanted = happenings.iter().filter(|(stamp, _)| frames.contains(&stamp.frame));
            trace.iter_mut().for_each(|trace| trace.tell(wanted.clone()));
            let goes_on = gdb.is_none_or(|gdb| gdb.watch(machine, &happenings, is_end));
            if goes_on && !is_end && frames.contains(&machine.stamp().frame) {
                trace.iter_mut().for_each(|trace| trace.step(machine, symbols));
                profile.iter_mut().for_each(|(profile, _)| profile.step(machine, symbols));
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

fn read_elf(host: &Host, path: &Path) -> Result<Elf, Error> {
    let bytes = host.read(path).map_err(|error| Error::reading(path, &error))?;
    let remedy = "Give the linker's output, from before it was turned into hunks.";
    // GDB may run in another folder.
    let elf = Elf::new(host.absolute(path), &bytes);
    elf.ok_or_else(|| Error::about(path, "this is not an ELF file", remedy))
}
