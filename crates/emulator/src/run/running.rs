//! A machine with its disks, saves and output files, advanced a frame at a time.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use lorraine_amigaos::diagnosis::{Crash, Watchdog};
use lorraine_amigaos::windows::{self, Screen};
use lorraine_amigaos::{
    Intuition, Reader, ScreenText, Services, Stage, Start, Struct, built_in_rom, running_task,
};
use lorraine_guest::BOARD_ROM;
use lorraine_hardware::{
    Config, DoorbellHandler, Frame, Input, Machine, Port, SoundLevel, Synthesiser, Ticks,
};
use lorraine_media::checksums::Identity;
use lorraine_media::png::Image;
use xxhash_rust::xxh3::xxh3_64;

use super::boot;
use super::cable::Cable;
use super::doorbell::Doorbell;
use super::schedule::Schedule;
use super::transcript::Transcript;
use crate::action::Action;
use crate::debug::{self, CrashReport, Observers, ProgramFile, Symbols, Visit};
use crate::error::{Error, ErrorKind};
use crate::floppies::{Drives, StoredFloppy};
use crate::host::Host;
use crate::machines;
use crate::notice::{Finding, Notice};
use crate::options::{Options, Saving};
use crate::outputs::{self, Journal, Outputs, Sink, WAV_RATE, new_synthesiser};
use crate::plan::Plan;
use crate::roms::LoadedRom;
use crate::saves::last_run::Unkept;
use crate::state::format::{Blocks, UnpackedState};
use crate::state::{Cover, Fault, Moment, Recipe, SlotOwner, Slots, StateFile, Thumbnail};

/// A running Amiga.
pub struct Run {
    host: Host,
    setup: Setup,
    machine: Machine,
    mouse_port: Port,
    drives: Drives,
    doorbell: Option<Doorbell>,
    cable: Cable,
    schedule: Schedule,
    watchdog: Watchdog,
    crash: Option<CrashReport>,
    observers: Observers,
    outputs: Outputs,
    journal: Option<Journal>,
    transcript: Transcript,
    /// What the program wrote to its standard output in the last step.
    output: Vec<u8>,
}

/// What a run was made from.
struct Setup {
    options: Options,
    rom: LoadedRom,
    recipe: Recipe,
    /// The files that were read.
    inputs: Vec<PathBuf>,
    program_file: Option<ProgramFile>,
    /// The sound as it was in the state that was last loaded, if one has been.
    loaded_sound: Option<Synthesiser>,
}

/// What shows on the outside of the case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panel {
    pub is_power_light_on: bool,
    pub is_caps_lock_on: bool,
    /// Whether a disk is being read or written.
    pub is_using_a_disk: bool,
    /// Whether each drive's light is on, and its cylinder if it has a disk.
    pub drives: Vec<(bool, Option<usize>)>,
}

/// Starting and ending.
impl Run {
    /// Switches the machine on, with its disks in their drives. For a program on the host drive it
    /// also boots, which counts as the run's first step.
    pub fn start(mut plan: Plan) -> Result<Self, Error> {
        let schedule = Schedule::new(plan.options.limit, plan.config.video);
        let mut machine = power_on(&mut plan, &schedule)?;
        machine.set_fault_probe(running_task);
        let Plan {
            host, options, rom, floppies, host_drive, program, inputs, recipe, state, ..
        } = plan;
        let boots_disk = program.is_none() && !floppies.is_empty();
        let program_file = program.as_ref().map(|program| {
            let mut files = options.files.iter().filter(|_| program.is_elf);
            let is_it =
                |path: &&PathBuf| host.read(path).is_ok_and(|it| xxh3_64(&it) == program.checksum);
            ProgramFile { checksum: program.checksum, elf: files.find(is_it).cloned() }
        });
        let debug_info = program.map(|program| program.debug_info).unwrap_or_default();
        let symbols = Symbols::new(built_in_rom::symbols(&rom.images.main), debug_info);
        let mut run = Self {
            mouse_port: Port::One,
            drives: Drives::load(&host, floppies, options.saving(), &mut machine),
            doorbell: host_drive.map(|drive| Doorbell::new(&host, drive)),
            cable: Cable::default(),
            schedule,
            watchdog: Watchdog::new(boots_disk && rom.identity.is_free()),
            crash: None,
            observers: Observers::new(symbols, machine.config().stepping),
            outputs: Outputs::default(),
            journal: None,
            transcript: Transcript::new(&host),
            output: Vec::new(),
            setup: Setup { options, rom, recipe, inputs, program_file, loaded_sound: None },
            machine,
            host,
        };
        if let Some(state) = &state {
            run.load_state(state)?;
            run.schedule.count_from(&run.machine);
            let time = Duration::from_secs_f64(run.seconds());
            run.host.tell(Notice::FromState { machine: run.description(), time });
        }
        Ok(run)
    }

    /// Creates the output files, so that one that cannot be written fails now and not at the end.
    pub fn open_outputs(&mut self) -> Result<(), Error> {
        let (host, options) = (&self.host, &self.setup.options);
        // A state carries the digest on, so that a run in parts has that of the whole.
        if options.outputs.digest || options.outputs.state.is_some() {
            self.machine.start_digest();
        }
        outputs::check_outputs(host, options, &self.setup.inputs)?;
        self.outputs =
            Outputs::create(host, &options.outputs, &self.machine, self.first_synthesiser())?;
        if let Some(sink) = Sink::create_if(host, &options.outputs.record)? {
            self.journal =
                Some(Journal::start(host, sink, options, &self.description(), self.now())?);
        }
        if let (Some(doorbell), Some(path)) = (&mut self.doorbell, &options.outputs.printer) {
            doorbell.printer.print_to(path)?;
        }
        let program = self.setup.program_file.as_ref();
        self.observers.start(host, &options.debug, &self.machine, program)?;
        if self.stage() == Some(Stage::Booting) {
            self.outputs.record(&self.machine)?;
        }
        self.set_cable(self.setup.options.cable.clone().as_deref())
    }

    /// Keeps all that comes out from the start on. Making samples takes time that may be saved.
    pub fn keep_transcript(&mut self, with_sound: bool) -> Result<(), Error> {
        self.transcript.synthesiser = with_sound.then(|| self.first_synthesiser());
        self.transcript.is_kept = true;
        self.transcript.add(&self.machine, &self.output)
    }

    /// Hands the run to a user: no transcript is kept, standard input is open, and a step returns
    /// while GDB holds the machine.
    pub fn become_interactive(&mut self) {
        self.transcript = Transcript::new(&self.host);
        self.schedule.yields_to_gdb = true;
        self.give_input(&[], true);
    }

    /// Saves the disks and completes the output files. Call it however the run ended.
    pub fn finish(mut self) -> Result<(), Error> {
        let stored = self.outputs.state.clone().map_or(Ok(()), |path| {
            let state = self.save_state()?;
            outputs::write_state(&self.host, &path, &state)
        });
        let has_saves = self.setup.options.saving() != Saving::Off;
        self.doorbell.iter_mut().for_each(|doorbell| doorbell.finish(&self.machine, has_saves));
        let code = self.exit_code();
        let saved = self.drives.finish(&self.machine);
        self.report_unkept(has_saves);
        let recorded = self.journal.map_or(Ok(()), |journal| journal.finish(&self.machine));
        let written = saved.and(stored).and(self.outputs.finish(&self.machine)).and(recorded);
        written.and(self.observers.finish(&self.host, &self.machine, code))
    }

    /// What is about to be discarded is left for the user to fetch, unless none of it is wanted.
    fn report_unkept(&self, has_saves: bool) {
        let (doorbell, Setup { options, inputs, .. }) = (self.doorbell.as_ref(), &self.setup);
        let unkept = Unkept {
            volumes: doorbell
                .filter(|_| !has_saves)
                .into_iter()
                .flat_map(Doorbell::written)
                .collect(),
            disks: self.drives.unkept(&self.machine),
            printouts: doorbell.and_then(|doorbell| doorbell.printer.unkept()),
        };
        let owner = (self.title(), inputs.first().map(PathBuf::as_path));
        unkept.report(&self.host, (!options.no_saves && !options.is_test).then_some(owner));
    }

    /// What makes the samples of a WAV file, for a run that has just started or loaded a state.
    fn first_synthesiser(&self) -> Synthesiser {
        let new = || new_synthesiser(&self.machine, WAV_RATE, Ticks(0));
        self.setup.loaded_sound.clone().unwrap_or_else(new)
    }
}

fn power_on(plan: &mut Plan, schedule: &Schedule) -> Result<Machine, Error> {
    if let Some(drive) = &mut plan.host_drive
        && plan.program.is_some()
        && plan.state.is_none()
    {
        let (rom, use_cache) = (&plan.rom.images, !plan.options.no_boot_cache);
        return boot::boot(&plan.host, &plan.config, rom, &mut drive.services, schedule, use_cache);
    }
    let mut machine =
        Machine::new(plan.config.clone(), &plan.rom.images).map_err(machines::impossible)?;
    if plan.needs_host_board() {
        machine.fit_host_board(BOARD_ROM);
    }
    Ok(machine)
}

/// Time and input.
impl Run {
    /// Runs to the end of the frame, or to the limit if that comes first.
    pub fn advance(&mut self) -> Result<(), Error> {
        let frame = self.machine.frames();
        self.schedule.step_start = self.machine.now();
        if !self.run_frame()? {
            self.machine.clear_outputs();
            self.output.clear();
            return Ok(());
        }
        self.schedule.end_step(&self.machine, frame);
        self.drives.keep_writes(&mut self.machine);
        self.cable.carry(&self.host, &mut self.machine);
        self.diagnose();
        // A command that has detached itself is still there.
        let has_ended = match self.stage() {
            Some(Stage::Detached(_)) => self.program_start() == Some(Start::Workbench),
            stage => matches!(stage, Some(Stage::Exited(_))),
        };
        self.observers.after_step(&self.host, &self.machine, has_ended);
        if let Some(doorbell) = &mut self.doorbell {
            self.output = std::mem::take(&mut doorbell.drive.services.drive.console.output);
            doorbell.pass_on_notices();
        }
        self.journal.iter_mut().for_each(|journal| journal.count_frame(self.machine.now()));
        self.outputs.record(&self.machine)?;
        self.transcript.add(&self.machine, &self.output)
    }

    /// Takes turns with GDB, and says whether the step was completed.
    fn run_frame(&mut self) -> Result<bool, Error> {
        let seconds = self.seconds();
        let limit = self.schedule.unfinished_step.take().unwrap_or_else(|| {
            // A step that was cut short goes on as it would have.
            if self.schedule.overrun.is_none() {
                self.services_mut().into_iter().for_each(|services| services.before_step(seconds));
            }
            self.schedule.step_limit(&self.machine)
        });
        let (machine, schedule) = (&mut self.machine, &mut self.schedule);
        let doorbell: &mut dyn DoorbellHandler = match &mut self.doorbell {
            Some(doorbell) => doorbell,
            None => &mut (),
        };
        loop {
            match self.observers.visit(machine) {
                Visit::Run if self.observers.run_frame(machine, limit, doorbell)? => {
                    return Ok(true);
                }
                Visit::Wait if schedule.yields_to_gdb => {
                    break schedule.unfinished_step = Some(limit);
                }
                Visit::End => break schedule.end = machine.now(),
                Visit::Run | Visit::Wait => {}
            }
        }
        Ok(false)
    }

    /// Looks for a crash after a step, and for other signs of trouble.
    fn diagnose(&mut self) {
        let (machine, rom, seconds) = (&self.machine, self.rom(), self.seconds());
        if self.crash.is_none() {
            let (alert, stack) = self.services().and_then(Services::alert).unzip();
            let crash = alert.or_else(|| Crash::of(machine, rom));
            self.crash =
                crash.map(|it| CrashReport::new(it, machine, &self.observers.symbols, stack));
        }
        let mut notices = Vec::new();
        if rom == Identity::Lorraine {
            notices.extend(self.watchdog.watch_rom(machine));
        }
        if self.crash.is_none() {
            notices.extend(self.watchdog.watch_hardware(machine, seconds));
        }
        for notice in notices {
            self.host.tell(Notice::System { notice, advice: None, is_alone: false });
        }
        self.doorbell.iter_mut().for_each(|it| it.drive.services.after_step(machine, seconds));
    }

    /// Does what a user does, and records it if that was asked for.
    pub fn act(&mut self, action: &Action) -> Result<(), Error> {
        let (machine, mouse) = (&mut self.machine, self.mouse_port);
        match *action {
            Action::Key(key, is_down) => machine.input(Input::Key(key, is_down)),
            Action::Roll([right, down]) => machine.input(Input::Mouse(mouse, right, down)),
            Action::Button(button, is_down) => machine.input(Input::Button(mouse, button, is_down)),
            Action::Joystick(port, switches) => {
                switches.inputs(port).into_iter().for_each(|input| machine.input(input))
            }
            Action::Insert(drive, ref path) => self.drives.change(drive, Some(path), machine)?,
            Action::Eject(drive) => self.drives.change(drive, None, machine)?,
            Action::Swap => _ = self.drives.next_disk(machine),
            Action::Reset => {
                machine.reset();
                self.observers.forget();
            }
        }
        self.journal.as_mut().map_or(Ok(()), |journal| journal.add(action, &self.machine))
    }

    pub(crate) fn journal(&mut self) -> Option<&mut Journal> {
        self.journal.as_mut()
    }

    /// Whether all that is done to it has to be an [`Action`].
    pub fn is_recording_a_script(&self) -> bool {
        self.journal.is_some()
    }

    /// Empties a drive, and puts in one of the [`disks`](Self::disks) if one is given.
    pub fn put_disk(&mut self, drive: usize, disk: Option<usize>) {
        self.drives.put(drive, disk, &mut self.machine);
    }

    /// Slides the tab of one of them. A disk in a drive comes out for that, and goes back.
    pub fn set_protected(&mut self, disk: usize, is_protected: bool) {
        self.drives.set_protected(disk, is_protected, &mut self.machine);
    }

    /// Pulls the serial cable out, and lays a new one if `[HOST:]PORT` is given.
    pub fn set_cable(&mut self, address: Option<&str>) -> Result<(), Error> {
        self.cable = Cable::default();
        address.map_or(Ok(()), |it| Cable::plugged_in(&self.host, it).map(|it| self.cable = it))
    }

    pub fn set_mouse_port(&mut self, port: Port) {
        self.mouse_port = port;
    }

    pub fn set_cpu_khz(&mut self, khz: u32) -> Result<(), Error> {
        self.machine.set_cpu_khz(khz).map_err(machines::impossible)
    }

    /// Adds to the program's standard input, and says whether more may follow. Until this is
    /// called, that input is empty.
    pub fn give_input(&mut self, bytes: &[u8], is_open: bool) {
        if let Some(console) = self.services_mut().map(|services| &mut services.drive.console) {
            console.input.extend(bytes);
            (console.is_open, console.is_waiting) = (is_open, false);
        }
    }

    /// Whether more standard input may follow.
    pub fn is_input_open(&self) -> bool {
        self.services().is_some_and(|services| services.drive.console.is_open)
    }

    /// Whether time stands still until there is more input, or none may follow.
    pub fn wants_input(&self) -> bool {
        self.services().is_some_and(|services| services.drive.console.is_waiting)
    }
}

/// Looking on. None of this changes what the Amiga does.
impl Run {
    pub fn host(&self) -> &Host {
        &self.host
    }

    pub fn options(&self) -> &Options {
        &self.setup.options
    }

    /// What the user knows the run as.
    pub fn title(&self) -> &str {
        &self.setup.recipe.title
    }

    pub fn config(&self) -> &Config {
        self.machine.config()
    }

    pub fn rom(&self) -> Identity {
        self.setup.rom.identity
    }

    /// The model and the ROM, in a line.
    pub fn description(&self) -> String {
        machines::describe(self.config(), self.rom())
    }

    /// The emulated time since power-on.
    pub fn seconds(&self) -> f64 {
        self.config().video.seconds(self.now())
    }

    /// How many frames have been completed.
    pub fn frames(&self) -> u64 {
        self.machine.frames()
    }

    /// The times at which the last step began and ended.
    pub fn last_step(&self) -> Range<Ticks> {
        self.schedule.step_start..self.now()
    }

    /// Whether the limit has been reached.
    pub fn is_over(&self) -> bool {
        self.schedule.is_over(&self.machine)
    }

    /// The last whole frame.
    pub fn frame(&self) -> &Frame {
        self.machine.frame()
    }

    pub fn screenshot(&self) -> Image {
        Image::of(self.frame().rows())
    }

    /// The text on the screen that is drawn in a font of the system, line by line.
    pub fn text(&self) -> Vec<String> {
        Reader::default().read(&self.machine)
    }

    /// The same text by text, with their places.
    pub fn texts(&self) -> Vec<ScreenText> {
        Reader::default().texts(&self.machine).into()
    }

    /// Intuition's screens with all that is on them, the front one first.
    pub fn screens(&self) -> Vec<Screen> {
        windows::screens(&self.machine, &self.texts())
    }

    /// Where each task is, and what it waits for, line by line.
    pub fn whereabouts(&self) -> Vec<String> {
        debug::whereabouts(&self.machine, &self.observers.symbols)
    }

    /// The names of the program's symbols.
    pub fn symbol_names(&self) -> impl Iterator<Item = &str> {
        self.observers.symbols.program().symbols.iter().map(|symbol| symbol.name.as_str())
    }

    /// Where one of them is, once the program has been loaded.
    pub fn address_of(&self, symbol: &str) -> Option<u32> {
        self.observers.symbols.address_of(&self.machine, symbol)
    }

    /// All that `--check` has found.
    pub fn findings(&self) -> &[Finding] {
        &self.observers.findings
    }

    /// Intuition's front screen, unless a game has put a display of its own in its place.
    pub fn intuition(&self) -> Option<Intuition> {
        Intuition::in_charge_of(&self.machine)
    }

    /// Whether every task waits.
    pub fn is_idle(&self) -> bool {
        Struct::is_idle(&self.machine)
    }

    /// The changes of the sound outputs in the last step.
    pub fn sound(&self) -> &[SoundLevel] {
        self.machine.sound()
    }

    /// What turns those into so many samples a second, from the last step on.
    pub fn new_synthesiser(&self, rate: u32) -> Synthesiser {
        new_synthesiser(&self.machine, rate, self.schedule.step_start)
    }

    /// What the program wrote to its standard output in the last step.
    pub fn output(&self) -> &[u8] {
        &self.output
    }

    pub fn transcript(&mut self) -> &mut Transcript {
        &mut self.transcript
    }

    pub fn panel(&self) -> Panel {
        let drives = self.machine.drives().iter();
        Panel {
            is_power_light_on: self.machine.is_power_light_on(),
            is_caps_lock_on: self.machine.is_caps_lock_on(),
            is_using_a_disk: self.machine.is_using_a_disk(),
            drives: drives.map(|it| (it.is_lit(), it.disk().map(|_| it.cylinder()))).collect(),
        }
    }

    /// Each disk's name, and the drive that it is in.
    pub fn disks(&self) -> impl Iterator<Item = (&str, Option<usize>)> {
        self.drives.list()
    }

    /// Whether one of those is write-protected.
    pub fn is_protected(&self, disk: usize) -> bool {
        self.drives.is_protected(disk, &self.machine)
    }

    /// Where the serial cable leads, if there is one.
    pub fn cable(&self) -> Option<String> {
        self.cable.address()
    }

    /// A byte of RAM or ROM.
    pub fn peek(&self, address: u32) -> Option<u8> {
        self.machine.peek(address)
    }

    /// A file of the host drive as the Amiga sees it now. A path that names no volume or assign
    /// is from the program's drawer.
    pub fn read_file(&self, path: &str) -> Option<Vec<u8>> {
        let file = self.services()?.file(path)?;
        file.read(0, file.size).ok()
    }

    /// The hash of all that has come out and of memory, if the options ask for it.
    pub fn digest(&self) -> Option<u128> {
        self.setup.options.outputs.digest.then(|| self.machine.digest()).flatten()
    }

    /// The first crash of the run.
    pub fn crash(&self) -> Option<&CrashReport> {
        self.crash.as_ref()
    }

    /// How the program on the host drive is started, if there is one.
    pub fn program_start(&self) -> Option<Start> {
        Some(self.services()?.job()?.start)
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
        match self.stage() {
            // A step that was cut short has still to be completed.
            _ if self.schedule.overrun.is_some() && !self.is_over() => false,
            Some(Stage::Exited(_)) => self.services().is_some_and(|it| it.setup().has_host_console),
            stage => matches!(stage, Some(Stage::Deserted(_))),
        }
    }

    /// Switches the overlay of DMA slots on or off, and says which.
    pub fn toggle_dma_overlay(&mut self) -> bool {
        self.observers.toggle_overlay()
    }

    pub fn dma_overlay(&self) -> Option<Image> {
        self.observers.overlay(&self.machine)
    }

    pub(crate) fn machine(&self) -> &Machine {
        &self.machine
    }

    pub(crate) fn services(&self) -> Option<&Services> {
        Some(&self.doorbell.as_ref()?.drive.services)
    }

    pub(crate) fn stage(&self) -> Option<Stage> {
        self.services()?.stage()
    }

    /// How long its ROM takes at most to come to a program or a disk.
    pub(crate) fn boot_seconds(&self) -> f64 {
        if self.rom() == Identity::Lorraine { 1.0 } else { 20.0 }
    }

    fn services_mut(&mut self) -> Option<&mut Services> {
        Some(&mut self.doorbell.as_mut()?.drive.services)
    }

    fn now(&self) -> Ticks {
        self.machine.now()
    }
}

/// Saves and states.
impl Run {
    /// Where the Amiga's writes have been saved since the last call, if any have.
    pub fn take_saved(&mut self) -> Option<PathBuf> {
        let file = self.drives.saved.take();
        file.or_else(|| self.services_mut()?.drive.take_saved().map(Into::into))
    }

    /// Saves the disks now, although their writes have not settled.
    pub fn flush_saves(&mut self) -> Result<(), Error> {
        self.drives.finish(&self.machine)
    }

    pub fn slots(&self) -> Slots<'_> {
        let program = self.doorbell.as_ref().and_then(|doorbell| doorbell.drive.states.as_ref());
        let owner =
            program.map(SlotOwner::Program).or(self.drives.first_original().map(SlotOwner::Disk));
        let owner = owner.unwrap_or(SlotOwner::Rom(self.rom()));
        Slots { host: &self.host, recipe: &self.setup.recipe, owner }
    }

    /// Whether a state has been loaded.
    pub fn is_from_a_state(&self) -> bool {
        self.setup.loaded_sound.is_some()
    }

    /// The whole run as the bytes of a state.
    pub fn save_state(&mut self) -> Result<Vec<u8>, Error> {
        Ok(self.take_state()?.pack())
    }

    /// The part of that work which needs the run.
    pub fn take_state(&mut self) -> Result<UnpackedState, Error> {
        let cover = Cover {
            saved_at: (!self.setup.options.is_date_fixed()).then(|| self.host.unix_time()),
            seconds: self.seconds(),
            thumbnail: Thumbnail::of(self.frame()),
            config: self.config().clone(),
            recipe: self.recipe().clone(),
        };
        let synthesiser =
            self.transcript.synthesiser.as_ref().or(self.outputs.synthesiser.as_ref()).cloned();
        let state = UnpackedState::of(&cover, &Moment { synthesiser, ..self.moment() });
        state.map_err(|fault| Error::new(ErrorKind::BadState, &fault, fault.remedy()))
    }

    /// Goes to a state. If that is refused, the run is as it was.
    pub fn load_state(&mut self, file: &StateFile) -> Result<(), Error> {
        let may_change_rom =
            self.rom() == Identity::Lorraine && file.cover()?.recipe.carries_its_rom();
        self.load(file, may_change_rom).map_err(|fault| fault.about(&file.path))
    }

    /// The same, and one that was made with another ROM brings that ROM, if it can be found.
    pub fn load_state_with_its_rom(&mut self, file: &StateFile) -> Result<(), Error> {
        self.load(file, true).map_err(|fault| fault.about(&file.path))
    }

    fn load(&mut self, file: &StateFile, may_change_rom: bool) -> Result<(), Fault> {
        let mut blocks = Blocks::of(&file.bytes)?;
        let (stored, mut own) = (blocks.cover()?.recipe, self.recipe().clone());
        let mut rom = self.setup.rom.clone();
        if may_change_rom && !stored.has_rom_of(&own) {
            rom = stored.find_rom(&self.host)?;
            own = own.with_rom(&self.host, &rom);
        }
        stored.check(own.completed(&rom.images))?;
        let moment: Moment = blocks.moment()?;
        moment.check()?;
        let own_volumes = self.services().into_iter().flat_map(|it| it.drive.volumes());
        let volumes = moment.host.iter().flat_map(|host| host.drive.volumes());
        if !own_volumes.eq(volumes) || self.drives.are_strangers_to(&moment.floppies) {
            return Err(stored.other_files());
        }
        if !StoredFloppy::suit(&moment.floppies, &moment.machine) {
            return Err(Fault::damaged("its disks are not where its drives have them"));
        }
        (self.setup.rom, self.setup.recipe) = (rom, own);
        let sound = self.go_to(moment);
        self.transcript.synthesiser.iter_mut().for_each(|own| own.clone_from(&sound));
        self.setup.loaded_sound = Some(sound);
        Ok(())
    }

    fn recipe(&mut self) -> &Recipe {
        self.setup.recipe.completed(&self.setup.rom.images)
    }

    pub(crate) fn moment(&mut self) -> Moment<'_> {
        Moment {
            host: self.services_mut().map(Services::store),
            floppies: self.drives.stored(),
            synthesiser: None,
            overrun: self.schedule.overrun.and_then(|ticks| ticks.0.try_into().ok()),
            machine: self.machine.snapshot(),
        }
    }

    /// Goes to a moment of this run, or one that has been checked. Gives the sound as it was then.
    pub(crate) fn go_to(&mut self, moment: Moment) -> Synthesiser {
        let Moment { machine, floppies, host, synthesiser, overrun } = moment;
        let mut machine = machine.resume(&self.setup.rom.images, self.config().stepping);
        machine.set_fault_probe(running_task);
        if self.machine.digest().is_some() {
            machine.start_digest();
        }
        let mut left = std::mem::replace(&mut self.machine, machine);
        self.outputs.jump(&left, &self.machine);
        self.drives.restore(floppies, &mut left, self.machine.now());
        if let (Some(doorbell), Some(stored)) = (&mut self.doorbell, host) {
            doorbell.restore(stored, &self.setup.recipe.title);
        }
        self.observers.forget();
        self.schedule.overrun = overrun.map(|ticks| Ticks(ticks.into()));
        (self.crash, self.schedule.unfinished_step) = (None, None);
        let silence = new_synthesiser(&self.machine, WAV_RATE, self.now());
        synthesiser.and_then(|stored| stored.rederived(silence.clone())).unwrap_or(silence)
    }
}
