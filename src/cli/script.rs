//! `lorraine run --script`.

use std::path::Path;

use lorraine_emulator::player::{FailureKind, Observer, Outcome, Player};
use lorraine_emulator::script::Script;
use lorraine_emulator::{Error, Host, Options, Run};

use super::interrupt::is_interrupted;
use super::status::Status;
use super::terminal::report;
use super::{console, run};
use crate::runner::save_in_a_temporary_folder;
use crate::settings::Settings;

/// The command line wins over the script's `run` step. The settings are only the window's, so
/// that a script does the same for everybody.
pub fn run(host: &Host, path: &Path, given: Options, settings: Settings) -> Result<Status, Error> {
    let script = Script::load(host, path)?;
    let (own, has_limit) =
        (script.run.clone().unwrap_or_default().options, given.limit != Default::default());
    let options = Options { least_drives: script.drives(), ..own.overridden_by(given) };
    if !options.headless {
        return in_window(host, &script, &options, settings);
    }
    let mut run = start(host, &script, &options)?;
    run.open_outputs()?;
    let outcome = play(&mut run, &script, &mut |_| Ok(true));
    let rest = if outcome.is_ok() && has_limit { run::go_on(&mut run) } else { Ok(()) };
    Ok(conclude(host, &script, outcome, run::finish(Some(run), rest)?))
}

/// After the script the Amiga is the user's.
#[cfg(feature = "window")]
fn in_window(
    host: &Host,
    script: &Script,
    options: &Options,
    settings: Settings,
) -> Result<Status, Error> {
    use crate::window::{Warnings, Window};
    let warnings = Warnings::listening_to(host);
    let mut run = start(&warnings.host, script, options)?;
    let mut window = Window::open(warnings, settings, Some(&run), options, console::STREAMS)?;
    run.open_outputs()?;
    let outcome = play(&mut run, script, &mut |run| window.watch(run));
    let (run, rest) = match outcome {
        Ok(()) => window.play(Some(run), is_interrupted),
        Err(_) => (Some(run), Ok(())),
    };
    Ok(conclude(host, script, outcome, run::finish(run, rest)?))
}

#[cfg(not(feature = "window"))]
fn in_window(host: &Host, _: &Script, options: &Options, _: Settings) -> Result<Status, Error> {
    run::in_window(host, options, Ok(Settings::default()))
}

fn start(host: &Host, script: &Script, options: &Options) -> Result<Run, Error> {
    let mut run = run::start(host, options)?;
    run.keep_transcript(script.needs_sound()).map(|()| run)
}

fn play(run: &mut Run, script: &Script, observer: Observer) -> Outcome {
    let mut observer = |run: &mut Run| {
        if script.gives_input() { console::print(run) } else { console::serve(run) }?;
        Ok(observer(run)? && !is_interrupted())
    };
    let mut player = Player::new(run);
    player.observer = Some(&mut observer);
    player.play(script)
}

/// Tells of a failure, and gives the status, given that of the run.
fn conclude(host: &Host, script: &Script, outcome: Outcome, status: Status) -> Status {
    let Err(mut failure) = outcome else {
        let is_judged = matches!(status, Status::Returned(_)) && script.awaits_an_exit();
        return if is_judged { Status::Done } else { status };
    };
    save_in_a_temporary_folder(host, &mut failure);
    report(format_args!("lorraine: {failure}"));
    match failure.kind {
        FailureKind::Unmet => Status::Failed,
        FailureKind::Crash => Status::Crashed,
        FailureKind::BadInput => Status::BadInput,
        FailureKind::Interrupted => Status::Interrupted,
    }
}
