//! A machine with its disks, saves and output files, advanced a frame at a time.

use std::path::PathBuf;

use super::crash::{Crash, Lacking};
use super::debugging::Debugging;
use super::drives::Drives;
use super::outputs::{Outputs, write_state};
use super::session::{BOARD_ROM, Session, Stage};
use super::stall::Stall;
use super::state::{Recipe, guarded};
use super::{Action, Error, FIXED_DATE, OutputPaths, Plan, Start, WAV_RATE, boot, hardware};
use crate::debug::{Symbols, Visit};
use crate::input::{Input, Port};
use crate::machine::{Host, Machine, Rom};
use crate::media::checksums::Identity;
use crate::notices;
use crate::sound::Synthesiser;
use crate::time::Ticks;

/// The longest step, for a program that keeps the beam from ever finishing a frame.
const LONGEST_STEP: Ticks = Ticks::micros(100_000);

/// When a run ends by itself: at the earlier of the two, counted from power-on or from the
/// state that it starts from.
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
    /// Whether the user asked for the digest, which a state may need as well.
    pub prints_digest: bool,
    /// Whether what the Amiga writes without saves is left for the user to fetch.
    pub keeps_last_run: bool,
    pub(super) crash: Option<(Crash, f64)>,
    crash_details: String,
    /// What the crash shows the machine to lack.
    pub lacking: Option<Lacking>,
    /// The functions that the built-in ROM lacks, as far as the user has been told.
    unwritten: Vec<String>,
    stall: Stall,
    /// Whoever looks on.
    pub debugging: Debugging,
    /// Whether a step returns at once while GDB holds the machine, and is taken up by the next.
    pub yields_to_gdb: bool,
    /// The limit of such a step.
    pub(super) unfinished_step: Option<Ticks>,
    pub(super) mouse_port: Port,
    pub(super) drives: Drives,
    pub(super) session: Option<Session>,
    output: Vec<u8>,
    pub(super) inputs: Vec<PathBuf>,
    pub(super) outputs: Outputs,
    end: Ticks,
    last_frame: u64,
    /// How far the machine has gone beyond `end`, if that has cut a frame short.
    pub(super) overrun: Option<Ticks>,
    /// The battery clock at power-on.
    pub(super) date: i64,
    pub(super) rom_images: Rom,
    pub(super) recipe: Recipe,
    /// The state that was last loaded, and the sound as it was in that.
    pub(super) loaded_from: Option<PathBuf>,
    pub(super) first_synthesiser: Option<Synthesiser>,
    /// Whether that state has turned out to be impossible.
    pub(super) is_broken: bool,
}

impl Run {
    /// Switches the machine on, with its disks in their drives. For a program on the host drive it
    /// also boots, which counts as the run's first step.
    pub fn start(mut plan: Plan, limit: Limit) -> Result<Self, Error> {
        let description = plan.to_string();
        let symbols = Symbols::new(plan.job().map_or(Vec::new(), |job| job.symbols.clone()));
        let symbols = symbols.with_rom(crate::media::built_in_rom::symbols(&plan.rom.main));
        let second = plan.config.video.ticks_per_second() as f64;
        let end = limit.seconds.map(|seconds| Ticks((seconds * second).round() as u64));
        let (end, last_frame) = (end.unwrap_or(Ticks::NEVER), limit.frames.unwrap_or(u64::MAX));
        let date = plan.config.battery_clock.unwrap_or(FIXED_DATE);
        let boots_disk = plan.job().is_none() && !plan.floppies.is_empty();
        let mut machine = match &mut plan.session {
            Some(session) if session.program.is_some() && plan.state.is_none() => boot::boot(
                &plan.config,
                &plan.rom,
                session,
                (end, last_frame),
                !plan.no_boot_cache,
            )?,
            session => {
                let mut machine =
                    Machine::new(plan.config, &plan.rom).map_err(hardware::impossible)?;
                if session.is_some() || plan.mends_aros {
                    machine.fit_host_board(BOARD_ROM);
                }
                machine
            }
        };
        let mut run = Self {
            stall: Stall::new(boots_disk && plan.identity.is_free()),
            session: plan.session,
            output: Vec::new(),
            drives: Drives::load(plan.floppies, plan.saving, &mut machine),
            debugging: Debugging::new(symbols, &machine),
            mouse_port: Port::One,
            yields_to_gdb: false,
            unfinished_step: None,
            crash_details: String::new(),
            lacking: None,
            unwritten: Vec::new(),
            machine,
            rom: plan.identity,
            description,
            prints_digest: false,
            keeps_last_run: false,
            crash: None,
            inputs: plan.inputs,
            outputs: Outputs::default(),
            end,
            last_frame,
            overrun: None,
            date,
            rom_images: plan.rom,
            recipe: plan.recipe,
            loaded_from: None,
            first_synthesiser: None,
            is_broken: false,
        };
        if let Some(state) = &plan.state {
            run.load_state(state)?;
            let start = run.machine.now().0.saturating_sub(run.overrun.unwrap_or_default().0);
            run.end = Ticks(end.0 + start).min(Ticks::NEVER);
            run.last_frame = last_frame.saturating_add(run.machine.frames());
        }
        Ok(run)
    }

    /// What makes the samples of a WAV file, for a run that has just started or loaded a state.
    pub fn first_synthesiser(&self) -> Synthesiser {
        let start = if self.loaded_from.is_some() { self.machine.now() } else { Ticks(0) };
        let new = || Synthesiser::new(self.machine.config(), WAV_RATE, start);
        self.first_synthesiser.clone().unwrap_or_else(new)
    }

    /// Works on the machine, which is not trusted if it came from a file.
    pub(super) fn guard<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Result<T, Error> {
        let Some(state) = self.loaded_from.clone() else { return Ok(work(self)) };
        let result = guarded(|| work(self));
        self.is_broken |= result.is_err();
        result.map_err(|fault| fault.about(&state))
    }

    /// Whether the state that was last loaded has turned out to be one that cannot be run.
    pub fn is_broken(&self) -> bool {
        self.is_broken
    }

    /// Creates the output files, so that one that cannot be written fails now and not at the end.
    pub fn write_to(&mut self, paths: &OutputPaths) -> Result<(), Error> {
        let (machine, sound) = (&self.machine, self.first_synthesiser());
        self.outputs = Outputs::create(paths, &self.inputs, machine, sound, &self.description)?;
        if let (Some(session), Some(path)) = (&mut self.session, &paths.printer) {
            session.peripherals.print_to(path)?;
        }
        self.debugging.start(&paths.debug, &self.machine, self.program_start().is_some())?;
        if self.stage() == Some(Stage::Booting) {
            self.outputs.record(&self.machine)?;
        }
        Ok(())
    }

    /// The emulated time since power-on.
    pub fn seconds(&self) -> f64 {
        self.machine.config().video.seconds(self.machine.now())
    }

    /// How long its ROM takes at most to come to a program or a disk.
    pub fn boot_seconds(&self) -> f64 {
        if self.rom == Identity::Lorraine { 1.0 } else { 20.0 }
    }

    /// Does what a user does, and records it if that was asked for.
    pub fn act(&mut self, action: &Action) -> Result<(), Error> {
        self.guard(|run| run.perform(action))??;
        self.outputs.note(action)
    }

    fn perform(&mut self, action: &Action) -> Result<(), Error> {
        let machine = &mut self.machine;
        match *action {
            Action::Key(key, is_down) => machine.input(Input::Key(key, is_down)),
            Action::Roll([right, down]) => {
                machine.input(Input::Mouse(self.mouse_port, right, down))
            }
            Action::Button(button, is_down) => {
                machine.input(Input::Button(self.mouse_port, button, is_down))
            }
            Action::Joystick(port, switches) => {
                switches.inputs(port).into_iter().for_each(|input| machine.input(input))
            }
            Action::Insert(drive, ref path) => self.drives.change(drive, Some(path), machine)?,
            Action::Eject(drive) => self.drives.change(drive, None, machine)?,
            Action::Swap => _ = self.drives.next_disk(machine),
            Action::Reset => machine.reset(),
        }
        Ok(())
    }

    /// Whether the limit has been reached.
    pub fn is_over(&self) -> bool {
        self.machine.now() >= self.end || self.machine.frames() >= self.last_frame
    }

    /// Runs to the end of the frame, or to the limit if that comes first.
    pub fn advance(&mut self) -> Result<(), Error> {
        self.guard(Self::step)?
    }

    fn step(&mut self) -> Result<(), Error> {
        let frames = self.machine.frames();
        if !self.run_frame()? {
            self.machine.clear_outputs();
            self.output.clear();
            return Ok(());
        }
        if let Some(session) = &mut self.session {
            self.output = std::mem::take(&mut session.drive.console.output);
        }
        let is_cut_short = self.machine.now() >= self.end && self.machine.frames() == frames;
        self.overrun = is_cut_short.then(|| self.machine.now() - self.end);
        self.drives.keep_writes(&mut self.machine);
        if self.crash.is_none() {
            let reported = self.session.as_ref().and_then(|session| session.crash);
            let (crash, stack) = reported.unzip();
            if let Some(crash) = crash.or_else(|| Crash::of(&self.machine, self.rom)) {
                let symbols = &self.debugging.onlookers.symbols;
                self.crash_details = crash.details(&self.machine, symbols, stack);
                self.lacking = crash.lacking(&self.machine);
                self.crash = Some((crash, self.seconds()));
            }
        }
        if self.rom == Identity::Lorraine
            && let Some(name) = super::crash::unwritten_call(&self.machine)
            && !self.unwritten.contains(&name)
        {
            notices::warning!("the program called {name}, which the built-in ROM does not have");
            self.unwritten.push(name);
        }
        let seconds = self.seconds();
        if self.crash.is_none() {
            self.stall.watch(&self.machine, seconds);
        }
        self.session.iter_mut().for_each(|session| session.tell_troubles(&self.machine, seconds));
        self.outputs.record(&self.machine)
    }

    /// Takes turns with GDB, and says whether the step was completed.
    fn run_frame(&mut self) -> Result<bool, Error> {
        let limit = self.unfinished_step.take().unwrap_or_else(|| {
            let seconds = self.seconds();
            // A step that was cut short goes on as it would have.
            if self.overrun.is_none() {
                self.session.iter_mut().for_each(|session| session.tick(seconds));
            }
            self.end.min(self.machine.now() + LONGEST_STEP)
        });
        let host: &mut dyn Host = match &mut self.session {
            Some(session) => session,
            None => &mut (),
        };
        loop {
            match self.debugging.visit(&mut self.machine) {
                Visit::Run if self.debugging.run_frame(&mut self.machine, limit, host)? => {
                    return Ok(true);
                }
                Visit::Wait if self.yields_to_gdb => break self.unfinished_step = Some(limit),
                Visit::End => break self.end = self.machine.now(),
                Visit::Run | Visit::Wait => {}
            }
        }
        Ok(false)
    }

    /// The crash with its time and its report, in several lines.
    pub fn crash_report(&self) -> Option<String> {
        let (crash, seconds) = self.crash?;
        let remedy = self.lacking.map_or(String::new(), |lacking| format!("\n  {lacking}"));
        Some(format!("the Amiga crashed at {seconds:.2} s: {crash}{}{remedy}", self.crash_details))
    }

    /// The first crash of the run, and its time in seconds.
    pub fn crash(&self) -> Option<(Crash, f64)> {
        self.crash
    }

    fn stage(&self) -> Option<Stage> {
        self.session
            .as_ref()
            .filter(|session| session.program.is_some())
            .map(|session| session.stage)
    }

    /// How the program on the host drive is started, if there is one.
    pub fn program_start(&self) -> Option<Start> {
        self.session.as_ref()?.start()
    }

    /// What the program wrote to its standard output during the last step.
    pub fn output(&self) -> &[u8] {
        &self.output
    }

    /// Adds to the program's standard input, and says whether more may follow. Until this is
    /// called, that input is empty.
    pub fn give_input(&mut self, bytes: &[u8], is_open: bool) {
        if let Some(session) = &mut self.session {
            session.drive.console.input.extend(bytes);
            (session.drive.console.is_open, session.drive.console.is_waiting) = (is_open, false);
        }
    }

    /// Whether time stands still until there is more input, or none may follow.
    pub fn wants_input(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.drive.console.is_waiting)
    }

    /// The program's return code, once it has returned. After a start from Workbench that is 0.
    pub fn exit_code(&self) -> Option<i32> {
        match self.stage()? {
            Stage::Booting | Stage::Running => None,
            Stage::Detached(code) | Stage::Exited(code) | Stage::Deserted(code) => Some(code),
        }
    }

    /// Whether the program has ended, and with it all that there is to see or to read.
    pub fn has_ended(&self) -> bool {
        let has_host_console =
            self.session.as_ref().is_some_and(|session| session.has_host_console);
        match self.stage() {
            // A step that was cut short has still to be completed.
            _ if self.overrun.is_some() && !self.is_over() => false,
            Some(Stage::Exited(_)) => has_host_console,
            stage => matches!(stage, Some(Stage::Deserted(_))),
        }
    }

    /// A file of the host drive as the Amiga sees it now. A path that names no volume or assign
    /// is from the program's drawer.
    pub fn read_file(&self, path: &str) -> Option<Vec<u8>> {
        let file = self.session.as_ref()?.file(path)?;
        file.read(0, file.size).ok()
    }

    /// Saves the disks and completes the output files. Call it however the run ended.
    pub fn finish(mut self) -> Result<(), Error> {
        let state = self.outputs.state_path().filter(|_| !self.is_broken);
        let stored = state.map_or(Ok(()), |path| write_state(&path, &self.save_state(None)?));
        self.session.iter_mut().for_each(|session| session.finish(&self.machine));
        let code = self.exit_code();
        let saved = self.drives.finish(&self.machine);
        self.keep_last_run();
        let written = saved.and(stored).and(self.outputs.finish(&self.machine));
        written.and(self.debugging.finish(&self.machine, code))
    }
}
