//! A machine with its disks, saves and output files, advanced a frame at a time.

use std::path::PathBuf;

use super::crash::Crash;
use super::drives::Drives;
use super::outputs::Outputs;
use super::{Error, OutputPaths, Plan, plan};
use crate::machine::Machine;
use crate::media::checksums::Identity;
use crate::time::Ticks;

/// The longest step, for a program that keeps the beam from ever finishing a frame.
const LONGEST_STEP: Ticks = Ticks::micros(100_000);

/// When a run ends by itself: at the earlier of the two, counted from power-on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limit {
    /// Emulated seconds.
    pub seconds: Option<f64>,
    /// Whole frames.
    pub frames: Option<u64>,
}

/// What the window and the headless run have in common.
pub struct Run {
    /// The Amiga. Time and disks are the run's to move; the rest is the caller's.
    pub machine: Machine,
    /// What its ROM is.
    pub rom: Identity,
    crash: Option<(Crash, f64)>,
    drives: Drives,
    inputs: Vec<PathBuf>,
    outputs: Outputs,
    end: Ticks,
    last_frame: u64,
}

impl Run {
    /// Switches the machine on, with its disks in their drives.
    pub fn start(plan: Plan, limit: Limit) -> Result<Self, Error> {
        let second = plan.config.video.ticks_per_second() as f64;
        let mut machine = Machine::new(plan.config, &plan.rom).map_err(plan::impossible)?;
        let end = limit.seconds.map(|seconds| Ticks((seconds * second).round() as u64));
        Ok(Self {
            drives: Drives::load(plan.floppies, &mut machine),
            machine,
            rom: plan.identity,
            crash: None,
            inputs: plan.inputs,
            outputs: Outputs::default(),
            end: end.unwrap_or(Ticks::NEVER),
            last_frame: limit.frames.unwrap_or(u64::MAX),
        })
    }

    /// Creates the output files, so that one that cannot be written fails now and not at the end.
    pub fn write_to(&mut self, paths: &OutputPaths) -> Result<(), Error> {
        self.outputs = Outputs::create(paths, &self.inputs, &self.machine)?;
        Ok(())
    }

    /// The emulated time since power-on.
    pub fn seconds(&self) -> f64 {
        self.machine.now().0 as f64 / self.machine.config().video.ticks_per_second() as f64
    }

    /// Puts the next disk of the swap list into `df0`, and gives its name, if there is one.
    pub fn next_disk(&mut self) -> Option<&str> {
        self.drives.next_disk(&mut self.machine)
    }

    /// Whether the limit has been reached.
    pub fn is_over(&self) -> bool {
        self.machine.now() >= self.end || self.machine.frames() >= self.last_frame
    }

    /// Runs to the end of the frame, or to the limit if that comes first.
    pub fn advance(&mut self) -> Result<(), Error> {
        self.machine.run_frame(self.end.min(self.machine.now() + LONGEST_STEP));
        self.drives.keep_writes(&mut self.machine);
        if self.crash.is_none() {
            self.crash = Crash::of(&self.machine, self.rom).map(|crash| (crash, self.seconds()));
        }
        self.outputs.record(&self.machine)
    }

    /// The first crash of the run, and its time in seconds.
    pub fn crash(&self) -> Option<(Crash, f64)> {
        self.crash
    }

    /// Saves the disks and completes the output files. Call it however the run ended.
    pub fn finish(mut self) -> Result<(), Error> {
        let saved = self.drives.finish();
        saved.and(self.outputs.finish(&self.machine))
    }
}
