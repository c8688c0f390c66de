//! `lorraine run`.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Status, console, report};
use crate::launch::{Crash, Error, FIXED_DATE, Run, RunArgs, Start};

/// How long a headless run goes on after an alert, so that the screenshot shows it.
const ALERT_SECONDS: f64 = 5.0;

/// Set by Ctrl-C, so that the run ends in good order.
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn run(args: &RunArgs) -> Result<Status, Error> {
    if args.headless { headless(args) } else { in_window(args) }
}

fn headless(args: &RunArgs) -> Result<Status, Error> {
    let mut run = start(args, FIXED_DATE)?;
    run.write_to(&args.outputs())?;
    if args.seconds.is_none() && args.frames.is_none() && run.program_start().is_none() {
        log::info!("running until Ctrl-C; --seconds or --frames would set an end");
    }
    let result = go_on(&mut run);
    finish(run, result)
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
fn in_window(args: &RunArgs) -> Result<Status, Error> {
    use crate::frontend::{Window, local_date};
    let mut run = start(args, if args.must_repeat() { FIXED_DATE } else { local_date() })?;
    let window = Window::open(&run.machine)?;
    run.write_to(&args.outputs())?;
    run.yields_to_gdb = true;
    let result = window.play(&mut run, is_interrupted);
    finish(run, result)
}

#[cfg(not(feature = "window"))]
fn in_window(args: &RunArgs) -> Result<Status, Error> {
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
    log::info!("{plan}");
    plan.job().into_iter().for_each(|job| log::info!("starting {job}"));
    for doubt in plan.doubts() {
        log::warn!("{doubt}");
    }
    catch_interrupts();
    let mut run = Run::start(plan, args.limit())?;
    // A state carries the digest on, so that a run in parts has that of the whole.
    if args.digest || args.save_state.is_some() {
        run.machine.start_digest();
    }
    run.prints_digest = args.digest;
    Ok(run)
}

/// Ends a run that stopped with this result.
pub(super) fn finish(run: Run, result: Result<(), Error>) -> Result<Status, Error> {
    let crash = run.crash().zip(run.crash_report());
    let digest = run.machine.digest().filter(|_| run.prints_digest);
    let (code, is_late) =
        (run.exit_code(), run.is_over() && run.program_start() == Some(Start::Shell));
    let processor = run.machine.config().processor;
    let finished = run.finish();
    if let (Err(error), Err(_)) = (&result, &finished) {
        report(format_args!("lorraine: {error}"));
    }
    finished.and(result)?;
    if let Some(digest) = digest {
        report(format_args!("digest {digest:032x}"));
    }
    Ok(if let Some(((crash, _), text)) = crash {
        let remedy = crash.remedy(processor);
        report(format_args!("lorraine: {text}\n  {remedy}"));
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
