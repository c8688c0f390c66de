//! The options for looking into a run, and the files that they lead to.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;

use super::Error;
use super::OutputKind;
use super::outputs::Sink;
use crate::debug::{Elf, Kind, Onlookers, Profile, Server, Symbols, Trace, Visit, dma};
use crate::machine::{Host, Machine};
use crate::media::png::Image;
use crate::time::Ticks;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Debugging")]
pub struct DebugArgs {
    /// Stop at the program's first instruction, and wait for GDB on this port of 127.0.0.1
    #[arg(long, value_name = "PORT")]
    pub(super) gdb: Option<u16>,
    /// The ELF file that the program was made from, for GDB to read
    #[arg(long, value_name = "ELF", requires = "gdb")]
    symbols: Option<PathBuf>,
    /// Print a line for each thing of these kinds that happens
    #[arg(long, value_name = "KINDS", value_delimiter = ',', ignore_case = true)]
    trace: Vec<Kind>,
    /// Where those lines go; `-` is standard output [default: standard error]
    #[arg(long, value_name = "FILE", requires = "trace")]
    trace_file: Option<PathBuf>,
    /// Write the CPU's clocks by function, as folded stacks for a flame graph
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Write a PNG of who used each DMA slot in the last frame
    #[arg(long, value_name = "FILE")]
    dma_picture: Option<PathBuf>,
    /// The frames that those three look at: 100-120, 100- or 100 [default: all]
    #[arg(long, value_name = "FIRST-LAST", value_parser = frames)]
    debug_frames: Option<RangeInclusive<u64>>,
}

fn frames(word: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    let last = if last.is_empty() { Ok(u64::MAX) } else { last.parse() };
    let range = first.parse().and_then(|first| Ok(first..=last?)).ok();
    range.filter(|range| !range.is_empty()).ok_or("Give frames such as 100-120, 100- or 100.")
}

impl DebugArgs {
    pub(super) fn outputs(&self) -> [(&Option<PathBuf>, OutputKind); 3] {
        use OutputKind::{Log, Picture};
        [(&self.trace_file, Log), (&self.profile, Log), (&self.dma_picture, Picture)]
    }
}

/// The onlookers of a run, with their files.
pub struct Debugging {
    pub(super) onlookers: Onlookers,
    trace_path: PathBuf,
    profile: Option<Sink>,
    dma_picture: Option<Sink>,
    shows_slots: bool,
}

impl Debugging {
    pub fn new(symbols: Symbols, machine: &Machine) -> Self {
        let onlookers = Onlookers::new(symbols, machine.config().stepping);
        Self {
            onlookers,
            trace_path: "standard error".into(),
            profile: None,
            dma_picture: None,
            shows_slots: false,
        }
    }

    /// Creates the files and opens the port.
    pub fn start(
        &mut self,
        args: &DebugArgs,
        machine: &Machine,
        has_program: bool,
    ) -> Result<(), Error> {
        let onlookers = &mut self.onlookers;
        if let Some(port) = args.gdb {
            let elf = args.symbols.as_deref().map(read_elf).transpose()?;
            let server = Server::new(port, machine, has_program, (onlookers.symbols.clone(), elf));
            onlookers.gdb = Some(server.map_err(|error| {
                let remedy = "Give --gdb another port, or 0 for any that is free.";
                Error::new(format_args!("cannot wait for GDB on port {port}: {error}"), remedy)
            })?);
        }
        onlookers.frames = args.debug_frames.clone().unwrap_or(0..=u64::MAX);
        let [trace, profile, picture] =
            args.outputs().map(|(path, _)| path.as_deref().map(Sink::create));
        (self.profile, self.dma_picture) = (profile.transpose()?, picture.transpose()?);
        onlookers.profile = self.profile.as_ref().map(|_| Profile::default());
        onlookers.notes_slots = self.dma_picture.is_some();
        let sink: Box<dyn Write + Send> = match trace.transpose()? {
            Some(Sink { path, file }) => {
                self.trace_path = path;
                file.map_or(Box::new(io::stdout()), |file| Box::new(file))
            }
            None => Box::new(io::stderr()),
        };
        onlookers.trace = (!args.trace.is_empty()).then(|| Trace::new(args.trace.clone(), sink));
        Ok(())
    }

    /// Switches the overlay of DMA slots on or off, and says which.
    pub fn toggle_overlay(&mut self) -> bool {
        self.shows_slots ^= true;
        self.onlookers.notes_slots = self.shows_slots || self.dma_picture.is_some();
        self.shows_slots
    }

    pub fn overlay(&self, machine: &Machine) -> Option<Image> {
        self.shows_slots.then(|| dma::overlay(&self.onlookers.slots, machine))
    }

    /// Answers GDB, if it is there.
    pub fn visit(&mut self, machine: &mut Machine) -> Visit {
        self.onlookers.gdb.as_mut().map_or(Visit::Run, |server| server.visit(machine))
    }

    pub fn run_frame(
        &mut self,
        machine: &mut Machine,
        limit: Ticks,
        host: &mut dyn Host,
    ) -> Result<bool, Error> {
        let result = self.onlookers.run_frame(machine, limit, host);
        result.map_err(|error| Error::writing(&self.trace_path, &error))
    }

    /// Completes the files, and tells GDB the program's return code.
    pub fn finish(self, machine: &Machine, code: Option<i32>) -> Result<(), Error> {
        let Onlookers { gdb, profile, slots, .. } = self.onlookers;
        gdb.into_iter().for_each(|mut server| server.finish(code));
        if let Some((mut sink, profile)) = self.profile.zip(profile) {
            sink.write(profile.folded(machine).as_bytes())?;
        }
        let Some(mut sink) = self.dma_picture else { return Ok(()) };
        if slots.is_empty() {
            let remedy = "Let it run longer, or give --debug-frames that it reaches.";
            return Err(Error::about(&sink.path, "the run had no whole frame to show", remedy));
        }
        let mut bytes = Vec::new();
        dma::picture(&slots).write(&mut bytes).map_err(|e| Error::writing(&sink.path, &e))?;
        sink.write(&bytes)
    }
}

fn read_elf(path: &Path) -> Result<Elf, Error> {
    // GDB may run in another folder.
    let read = std::path::absolute(path).and_then(|whole| Ok((std::fs::read(&whole)?, whole)));
    let (bytes, whole) = read.map_err(|error| Error::reading(path, &error))?;
    let remedy = "Give the linker's output, from before it was turned into hunks.";
    Elf::new(whole, &bytes).ok_or_else(|| Error::about(path, "this is not an ELF file", remedy))
}
