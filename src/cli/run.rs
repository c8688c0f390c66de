//! `lorraine run`.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Status, console, report, script};
use crate::launch::settings::Settings;
use crate::launch::{CommandLine, Crash, Error, FIXED_DATE, Run, RunArgs, Start};

/// How long a headless run goes on after an alert, so that the screenshot shows it.
const ALERT_SECONDS: f64 = 5.0;

/// Set by Ctrl-C, so that the run ends in good order.
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Runs with the process's own options, which are needed as words to be merged with others.
pub fn run(given: &RunArgs) -> Result<Status, Error> {
    let mut words = std::env::args_os().skip(1).peekable();
    words.next_if(|word| word == "run");
    let line = CommandLine::parse(words)?;
    let has_settings = !(given.no_settings || given.headless && given.script.is_some());
    let settings = if has_settings { Settings::read()? } else { Settings::default() };
    if let Some(path) = &given.script {
        return script::run(path, given, &line, settings);
    }
    // A replay is to give the program the same console, even without a window.
    let console =
        ["--console", "window"].iter().filter(|_| given.record.is_some() && !given.headless);
    let args = settings.complete(&CommandLine::parse(console)?.overridden_by(&line))?;
    let is_alone = line.without(&["full-screen", "no-settings"]).is_empty();
    if args.headless { headless(&args) } else { in_window(&args, settings, is_alone) }
}

fn headless(args: &RunArgs) -> Result<Status, Error> {
    let mut run = start(args, FIXED_DATE)?;
    run.write_to(&args.outputs())?;
    if args.seconds.is_none() && args.frames.is_none() && run.program_start().is_none() {
        log::info!("running until Ctrl-C; --seconds or --frames would set an end");
    }
    let result = go_on(&mut run);
    finish(Some(run), result)
}

/// Runs without a window until something ends the run.
pub(super) fn go_on(run: &mut Run) -> Result<(), Error> {
    run.give_input(&[], true);
    run.yields_to_gdb = true;
    while !run.is_over() && !run.has_ended() && !has_ended_in_a_crash(run) && !is_interrupted() {
        run.advance()?;
        console::serve(run)?;
    }
    Ok(())
}

fn has_ended_in_a_crash(run: &Run) -> bool {
    run.crash()
        .is_some_and(|(crash, at)| crash == Crash::Halt || run.seconds() >= at + ALERT_SECONDS)
}

#[cfg(feature = "window")]
fn in_window(args: &RunArgs, settings: Settings, is_alone: bool) -> Result<Status, Error> {
    use crate::frontend::{Window, local_date};
    let date = if args.must_repeat() { FIXED_DATE } else { local_date() };
    let mut run = (!is_alone).then(|| start(args, date)).transpose()?;
    let window = Window::open(settings, run.as_ref(), args, console::STREAMS)?;
    match &mut run {
        Some(run) => run.write_to(&args.outputs())?,
        None => catch_interrupts(),
    }
    let (run, result) = window.play(run, args, is_interrupted);
    finish(run, result)
}

#[cfg(not(feature = "window"))]
fn in_window(args: &RunArgs, _: Settings, _: bool) -> Result<Status, Error> {
    // Faults in the files come first, as they do where there is a window.
    console::plan(&args.request(FIXED_DATE))?;
    Err(no_window())
}

#[cfg(not(feature = "window"))]
pub(super) fn no_window() -> Error {
    Error::new(
        "this build of Lorraine has no window",
        "Use --headless, or build it with the feature `window`.",
    )
}

pub(super) fn start(args: &RunArgs, date: i64) -> Result<Run, Error> {
    let plan = console::plan(&args.request(date))?;
    plan.announce();
    catch_interrupts();
    let mut run = Run::start(plan, args.limit())?;
    if run.is_from_a_state() {
        log::info!("{}, from a state at {:.2} s", run.description, run.seconds());
    }
    // A state carries the digest on, so that a run in parts has that of the whole.
    if args.digest || args.save_state.is_some() {
        run.machine.start_digest();
    }
    (run.prints_digest, run.keeps_last_run) = (args.digest, !args.no_saves);
    Ok(run)
}

/// Ends a run that stopped with this result. The window may have closed without one.
pub(super) fn finish(run: Option<Run>, result: Result<(), Error>) -> Result<Status, Error> {
    let Some(run) = run else {
        return result.map(|()| if is_interrupted() { Status::Interrupted } else { Status::Done });
    };
    let crash = run.crash_report();
    let digest = run.machine.digest().filter(|_| run.prints_digest);
    let (code, is_late) =
        (run.exit_code(), run.is_over() && run.program_start() == Some(Start::Shell));
    let finished = run.finish();
    if let (Err(error), Err(_)) = (&result, &finished) {
        report(format_args!("lorraine: {error}"));
    }
    finished.and(result)?;
    if let Some(digest) = digest {
        report(format_args!("digest {digest:032x}"));
    }
    Ok(if let Some(text) = crash {
        report(format_args!("lorraine: {text}"));
        Status::Crashed
    } else if is_interrupted() {
        Status::Interrupted
    } else if let Some(code) = code {
        Status::Returned(code)
    } else if is_late {
        report("lorraine: time ran out before the program had ended");
        Status::TimedOut
    } else {
        Status::Done
    })
}

pub(super) fn catch_interrupts() {
    let caught = ctrlc::set_handler(|| {
        // A second one ends a run that is stuck, for instance on a full pipe.
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(Status::Interrupted.code().into());
        }
    });
    if let Err(error) = caught {
        log::debug!("Ctrl-C will end the run at once: {error}");
    }
}

pub(super) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
