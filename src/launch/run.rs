//! A machine with its disks, saves and output files, advanced a frame at a time.

use std::path::PathBuf;

use super::crash::Crash;
use super::drives::Drives;
use super::outputs::Outputs;
use super::{Action, Error, OutputPaths, Plan, plan};
use crate::input::{Input, Port};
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
    /// The model and the ROM, in a line.
    pub description: String,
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
        let description = plan.to_string();
        let second = plan.config.video.ticks_per_second() as f64;
        let mut machine = Machine::new(plan.config, &plan.rom).map_err(plan::impossible)?;
        let end = limit.seconds.map(|seconds| Ticks((seconds * second).round() as u64));
        Ok(Self {
            drives: Drives::load(plan.floppies, &mut machine),
            machine,
            rom: plan.identity,
            description,
            crash: None,
            inputs: plan.inputs,
            outputs: Outputs::default(),
            end: end.unwrap_or(Ticks::NEVER),
            last_frame: limit.frames.unwrap_or(u64::MAX),
        })
    }

    /// Creates the output files, so that one that cannot be written fails now and not at the end.
    pub fn write_to(&mut self, paths: &OutputPaths) -> Result<(), Error> {
        self.outputs = Outputs::create(paths, &self.inputs, &self.machine, &self.description)?;
        Ok(())
    }

    /// The emulated time since power-on.
    pub fn seconds(&self) -> f64 {
        self.machine.now().0 as f64 / self.machine.config().video.ticks_per_second() as f64
    }

    /// Does what a user does, and records it if that was asked for.
    pub fn act(&mut self, action: &Action) -> Result<(), Error> {
        let machine = &mut self.machine;
        match *action {
            Action::Key(key, is_down) => machine.input(Input::Key(key, is_down)),
            Action::Roll([right, down]) => machine.input(Input::Mouse(Port::One, right, down)),
            Action::Button(button, is_down) => {
                machine.input(Input::Button(Port::One, button, is_down))
            }
            Action::Joystick(port, switches) => {
                switches.inputs(port).into_iter().for_each(|input| machine.input(input))
            }
            Action::Insert(drive, ref path) => self.drives.change(drive, Some(path), machine)?,
            Action::Eject(drive) => self.drives.change(drive, None, machine)?,
            Action::Swap => _ = self.drives.next_disk(machine),
            Action::Reset => machine.reset(),
        }
        self.outputs.note(action)
    }

    /// What the user knows the disk in `df0` as.
    pub fn first_disk(&self) -> Option<&str> {
        self.drives.name_in(0)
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
