//! Whoever looks on at a run, with their files.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use lorraine_hardware::{DoorbellHandler, Happening, Machine, SlotMap, Stamp, Stepping, Ticks};
use lorraine_media::elf::ElfProgram;
use lorraine_media::png::Image;
use xxhash_rust::xxh3::xxh3_64;

use super::check::Checker;
use super::coverage::Coverage;
use super::dma;
use super::gdb::{Debuggee, Elf, Server, Visit};
use super::profile::Profile;
use super::symbols::Symbols;
use super::trace::Trace;
use crate::error::{Error, ErrorKind};
use crate::host::Host;
use crate::notice::{Finding, Notice};
use crate::options::DebugOptions;
use crate::outputs::Sink;

/// The file of the program that is run.
pub struct ProgramFile {
    /// A hash of its bytes.
    pub checksum: u64,
    /// Where it is on the host, if it is an ELF file there.
    pub elf: Option<PathBuf>,
}

pub struct Observers {
    pub symbols: Symbols,
    /// The frames that the trace, the profile and the slots are about.
    frames: RangeInclusive<u64>,
    trace: Option<Trace>,
    profile: Option<(Profile, Sink)>,
    gdb: Option<Server>,
    followers: Followers,
    /// What the checker has found.
    pub findings: Vec<Finding>,
    /// The owners of the slots in the last whole frame for which they were noted, and who wants them.
    slots: SlotMap,
    dma_picture: Option<Sink>,
    shows_slots: bool,
    /// The stepper for the frames whose slots are not noted.
    stepping: Stepping,
}

/// Those who only need to see each step of the CPU once it is over.
#[derive(Default)]
struct Followers {
    checker: Option<Box<Checker>>,
    coverage: Option<(Coverage, Sink)>,
    /// Whether the program's end has been seen.
    has_ended: bool,
}

impl Followers {
    fn are_there(&self) -> bool {
        self.checker.is_some() || self.coverage.is_some()
    }

    #[inline]
    fn after_step(&mut self, machine: &Machine) {
        self.checker.iter_mut().for_each(|checker| checker.after_step(machine));
        self.coverage.iter_mut().for_each(|(coverage, _)| coverage.count(machine));
    }

    fn tell(&mut self, machine: &Machine, happenings: &[(Stamp, Happening)]) {
        for (_, happening) in happenings {
            if let (Some(checker), Happening::BlitStart(blitter)) = (&mut self.checker, happening) {
                checker.check_blit(machine, blitter);
            }
        }
    }
}

impl Observers {
    /// Nobody, yet.
    pub fn new(symbols: Symbols, stepping: Stepping) -> Self {
        Self {
            symbols,
            frames: 0..=u64::MAX,
            trace: None,
            profile: None,
            gdb: None,
            followers: Followers::default(),
            findings: Vec::new(),
            slots: SlotMap::new(),
            dma_picture: None,
            shows_slots: false,
            stepping,
        }
    }

    /// Creates the files and opens the port. `program` is the file that the program's hunks come from.
    pub fn start(
        &mut self,
        host: &Host,
        options: &DebugOptions,
        machine: &Machine,
        program: Option<&ProgramFile>,
    ) -> Result<(), Error> {
        let has_program = program.is_some();
        if (options.check || options.coverage.is_some()) && !has_program {
            let remedy = "For a disk that boots, name its program with --program.";
            return Err(Error::usage("--check and --coverage need a program to look at", remedy));
        }
        let path = options.symbols.as_ref().or(program.and_then(|it| it.elf.as_ref()));
        let elf = path.map(|path| Ok((path, read_elf(host, path, program)?))).transpose()?;
        elf.iter().for_each(|(_, elf)| self.symbols.set_program(elf.debug_info()));
        if options.coverage.is_some() && self.symbols.program().lines.is_empty() {
            let remedy = "Compile it with -g, and run its ELF file or name that with --symbols.";
            return Err(Error::usage("--coverage needs to know the program's lines", remedy));
        }
        self.followers.checker = options.check.then(Box::default);
        self.followers.coverage =
            Sink::create_if(host, &options.coverage)?.map(|sink| (Coverage::default(), sink));
        if let Some(port) = options.gdb {
            // GDB may run in another folder.
            let elf = elf.map(|(path, elf)| Elf::new(host.absolute(path), &elf));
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

    /// Tells what the checker has found in a step, after which the program may have ended.
    pub fn after_step(&mut self, host: &Host, machine: &Machine, has_ended: bool) {
        let Some(checker) = &mut self.followers.checker else { return };
        if has_ended && !std::mem::replace(&mut self.followers.has_ended, true) {
            checker.look_for_leaks(machine);
        }
        for finding in checker.take_findings(machine, &self.symbols) {
            host.tell(Notice::Finding(finding.clone()));
            self.findings.push(finding);
        }
    }

    /// After a reset or a jump in time, what the checker knows no longer holds.
    pub fn forget(&mut self) {
        self.followers.has_ended = false;
        self.followers.checker.iter_mut().for_each(|checker| **checker = Checker::default());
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
    pub fn finish(self, host: &Host, machine: &Machine, code: Option<i32>) -> Result<(), Error> {
        self.gdb.into_iter().for_each(|mut server| server.finish(code));
        if let Some((profile, mut sink)) = self.profile {
            sink.put(profile.folded(machine).as_bytes())?;
            host.tell(Notice::Profile(profile.summary()));
        }
        if let Some((coverage, mut sink)) = self.followers.coverage {
            sink.put(coverage.lcov(&self.symbols).as_bytes())?;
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
        machine.set_tap(looks_closely || notes_slots || self.followers.checker.is_some());
        machine.set_noting_steps(self.gdb.is_some() || self.followers.are_there());
        let (had_program, mut is_done) = (!machine.hunks().is_empty(), true);
        if looks_closely {
            is_done = self.run_closely(machine, limit, host);
        } else if self.followers.are_there() {
            machine.run_frame_followed(limit, host, &mut |machine| {
                self.followers.after_step(machine);
                if machine.has_happenings() {
                    let happenings = machine.happenings();
                    self.followers.tell(machine, &happenings);
                }
            });
        } else {
            machine.run_frame_with(limit, host);
            machine.happenings();
        }
        if had_program && machine.hunks().is_empty() {
            self.forget();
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
        let Self { symbols, frames, trace, profile, followers, .. } = self;
        let mut look = |machine: &mut Machine, gdb: Option<&mut Debuggee>, is_end: bool| {
            let happenings = machine.happenings();
            followers.after_step(machine);
            followers.tell(machine, &happenings);
            let wanted = happenings.iter().filter(|(stamp, _)| frames.contains(&stamp.frame));
            trace.iter_mut().for_each(|trace| trace.tell(wanted.clone()));
            let goes_on = gdb.is_none_or(|gdb| gdb.watch(machine, &happenings, is_end));
            if goes_on && !is_end && frames.contains(&machine.stamp().frame) {
                trace.iter_mut().for_each(|trace| trace.step(machine, symbols));
                profile.iter_mut().for_each(|(profile, _)| profile.step(machine, symbols));
            }
            machine.forget_last_step();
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

/// An ELF file, laid out as the program that is run: as Lorraine converts it, if that gives the same
/// bytes, or else with a hunk for each section.
fn read_elf(host: &Host, path: &Path, program: Option<&ProgramFile>) -> Result<ElfProgram, Error> {
    let bytes = host.read_input(path)?;
    let is_run = |bytes: &[u8]| program.is_some_and(|it| it.checksum == xxh3_64(bytes));
    let converted = ElfProgram::parse(&bytes).and_then(ElfProgram::for_loading).ok();
    let converted = converted.filter(|elf| is_run(&bytes) || is_run(&elf.to_hunks()));
    converted.or_else(|| ElfProgram::parse(&bytes).ok()).ok_or_else(|| {
        let remedy = "Give the linker's output, from before it was turned into hunks.";
        Error::about(path, "this is not an ELF file", remedy)
    })
}
