//! The trials, and the cache of their results.

use std::path::PathBuf;

use lorraine_amigaos::Struct;
use lorraine_amigaos::diagnosis::symptoms;
use lorraine_hardware::{Button, Chipset, Key, Port, Processor};
use lorraine_storage::OwnFolder;
use xxhash_rust::xxh3::xxh3_128;

use super::outcome::{Outcome, Symptoms};
use crate::action::{Action, Switches};
use crate::error::Error;
use crate::extras;
use crate::host::Host;
use crate::options::{Limit, Options, Seconds};
use crate::plan::{MachineVariant, Plan};
use crate::run::Run;

/// The emulated seconds for which a program is left alone, and for which it is then prodded.
const ALONE: f64 = 5.0;
const PRODDED: f64 = 3.0;
/// On an A1200 it gets to any point sooner, and costs far more to emulate.
const ALONE_ON_AN_A1200: f64 = 1.5;
/// Loading and unpacking do not count towards those. A program is stuck after computing unseen for
/// so long. An A1200 is not seven times as fast, so mere unpacking does not look better there.
const UNSEEN: f64 = 30.0;
const UNSEEN_ON_AN_A1200: f64 = 4.0;
/// A trial ends after so long in all.
const MOST_SECONDS: f64 = 60.0;
/// The machines, in the order in which they are tried.
const VARIANTS: [MachineVariant; 6] = [
    MachineVariant::Usual,
    MachineVariant::A1200,
    MachineVariant::Accelerated(Processor::M68030),
    MachineVariant::Accelerated(Processor::M68040),
    MachineVariant::A500,
    MachineVariant::Bare,
];

/// The best machine, given the plan that the files' names lead to.
pub fn best_variant(usual: &Plan) -> MachineVariant {
    let Plan { host, options, .. } = usual;
    // A trial would run a command twice, and this machine can run nearly all.
    if options.command_folder.is_some() && options.machine.is_open() {
        return MachineVariant::Accelerated(Processor::M68030);
    }
    if !options.machine.is_open() || usual.program.is_none() && usual.floppies.is_empty() {
        return MachineVariant::Usual;
    }
    let cache = cache_file(usual).filter(|_| !options.no_boot_cache);
    let known = cache.as_ref().and_then(|file| host.read(file).ok());
    if let Some(&variant) = known.and_then(|bytes| VARIANTS.get(usize::from(*bytes.first()?))) {
        return variant;
    }
    let place = try_each(&host.telling(drop), options.clone());
    if let Some(Err(error)) = cache.map(|file| host.replace_file(&file, &[place as u8])) {
        log::debug!("the machine is not remembered: {error}");
    }
    VARIANTS[place]
}

fn try_each(host: &Host, options: Options) -> usize {
    let options = Options {
        has_fixed_date: true,
        no_saves: true,
        keep_saves: false,
        write_through: false,
        ..options
    };
    let (mut tried, mut best, mut trouble_at) = (Vec::new(), None, 0.0);
    let mut latest = Outcome::Runs;
    for (place, &variant) in VARIANTS.iter().enumerate() {
        // Only a crash is mended by less than the usual.
        let is_lesser = matches!(variant, MachineVariant::A500 | MachineVariant::Bare);
        // An accelerator is slower to emulate and less exact, so it has to be asked for.
        let is_greater = matches!(variant, MachineVariant::Accelerated(_));
        match best {
            Some((Outcome::Runs, _)) => break,
            // A test or a debugger is there to find a fault, which another machine would hide.
            Some((outcome, _)) if options.looks_for_faults() && !outcome.blames_machine() => break,
            Some(_) if is_greater && !latest.blames_machine() => continue,
            Some((outcome, _)) if is_lesser && outcome > Outcome::Crashed => break,
            _ => {}
        }
        let plan = Plan::from_power_on(host, &options, variant).ok();
        let Some(plan) = plan.filter(|plan| !tried.contains(&plan.config)) else { continue };
        tried.push(plan.config.clone());
        let machine = plan.description();
        let is_first_a1200 = place == 0 && plan.config.chipset == Chipset::Aga;
        let seconds = if is_first_a1200 { ALONE } else { MOST_SECONDS };
        let Ok(mut trial) = Trial::start(plan, seconds) else { continue };
        let outcome = trial.outcome(trouble_at).unwrap_or(Outcome::Crashed);
        log::debug!("trial on {machine}: {outcome:?} at {:.1} s", trial.run.seconds());
        if best.is_none_or(|(best, _)| outcome > best && !(is_lesser && outcome < Outcome::Ended)) {
            best = Some((outcome, place));
        }
        (trouble_at, latest) = (trouble_at.max(trial.counted), outcome);
    }
    best.map_or(0, |(_, place)| place)
}

struct Trial {
    run: Run,
    symptoms: Symptoms,
    /// The seconds that count.
    counted: f64,
    /// Those in which it has computed with nothing to show.
    unseen: f64,
}

impl Trial {
    fn start(mut plan: Plan, seconds: f64) -> Result<Self, Error> {
        plan.options.limit = Limit { seconds: Some(Seconds(seconds)), frames: None };
        let run = Run::start(plan)?;
        Ok(Self { run, symptoms: Symptoms::default(), counted: 0.0, unseen: 0.0 })
    }

    /// How far it gets, given when it has got into trouble on other machines.
    fn outcome(&mut self, trouble_at: f64) -> Result<Outcome, Error> {
        let is_a1200 = self.is_on_an_a1200();
        let alone = if is_a1200 { ALONE.min(trouble_at + ALONE_ON_AN_A1200) } else { ALONE };
        let outcome = self.run_until(alone)?.unwrap_or_else(|| self.symptoms.at_the_end(&self.run));
        let takes_input = self.run.program_start().is_none() || self.run.intuition().is_none();
        if outcome != Outcome::Runs || !takes_input || is_a1200 && trouble_at <= ALONE {
            return Ok(outcome);
        }
        // A title or a menu may come before what needs the machine. But a click may also end a demo.
        let key = |name| Key::named(name).map(|key| move |is_down| Action::Key(key, is_down));
        let click = |is_down| Action::Button(Button::Left, is_down);
        let fire = |is_down| {
            Action::Joystick(Port::Two, if is_down { Switches::FIRE } else { Switches::empty() })
        };
        let keys = ["1", "return", "space"].into_iter().filter_map(key);
        let presses = keys.flat_map(|key| [true, false].map(key));
        for action in presses.chain([true, false].map(click)).chain([true, false].map(fire)) {
            self.run.act(&action)?;
            if let Some(outcome) = self.run_until(self.counted + 0.1)? {
                return Ok(outcome.unless_it_quit());
            }
        }
        let outcome = self.run_until(ALONE + PRODDED)?.map(Outcome::unless_it_quit);
        // A program on a boot disk may find the machine wanting, and go back to the shell in silence.
        let is_at_prompt = !(self.run.is_over() || symptoms::has_display(self.run.machine()));
        Ok(outcome.unwrap_or(if is_at_prompt { Outcome::Ended } else { Outcome::Runs }))
    }

    fn run_until(&mut self, counted: f64) -> Result<Option<Outcome>, Error> {
        while !self.run.is_over() && self.counted < counted {
            let before = self.run.seconds();
            self.run.advance()?;
            if let Some(outcome) = self.symptoms.watch(&self.run) {
                return Ok(Some(outcome));
            }
            let passed = self.run.seconds() - before;
            if !self.is_loading() {
                *if self.computes_unseen() { &mut self.unseen } else { &mut self.counted } +=
                    passed;
            }
            if self.unseen > if self.is_on_an_a1200() { UNSEEN_ON_AN_A1200 } else { UNSEEN } {
                return Ok(Some(Outcome::Stuck));
            }
        }
        Ok(None)
    }

    fn is_on_an_a1200(&self) -> bool {
        self.run.config().chipset == Chipset::Aga
    }

    /// Whether it boots, or reads a floppy.
    fn is_loading(&self) -> bool {
        let machine = self.run.machine();
        self.run.seconds() < self.run.boot_seconds() && self.run.program_start().is_none()
            || machine.is_using_a_disk()
            || Struct::is_idle(machine) && machine.drives().iter().any(|drive| drive.is_lit())
    }

    fn computes_unseen(&self) -> bool {
        let machine = self.run.machine();
        !(Struct::is_idle(machine) || self.symptoms.has_spoken())
            && (!symptoms::has_display(machine) || symptoms::is_blank(machine))
    }
}

/// The file is named by a hash of all that a trial depends on, except the data beside a program.
fn cache_file(plan: &Plan) -> Option<PathBuf> {
    let Plan { host, options, .. } = plan;
    let disks: Vec<_> = plan.floppies.iter().map(|disk| (disk.original(), disk.home)).collect();
    let job =
        plan.program.as_ref().map(|it| (&it.address, it.checksum, it.job.start, &it.tool_types));
    let Options { files, machine, program, mounts, workbench, .. } = options;
    let manner = (options.has_host_console(), options.looks_for_faults());
    let places: Vec<_> = files.iter().map(|file| host.canonicalize(file).ok()).collect();
    let (build, rom) = (env!("LORRAINE_BUILD"), xxh3_128(&plan.rom.images.main));
    let extras: Vec<_> =
        extras::of_run(host, options).ok()?.iter().map(|it| host.modified(&it.path)).collect();
    let facts =
        (build, rom, places, extras, disks, job, machine, program, mounts, workbench, manner);
    let key = xxh3_128(format!("{facts:?}").as_bytes());
    Some(host.own_folder(OwnFolder::Cache)?.join("machines").join(format!("{key:032x}")))
}
