//! `lorraine run`.

use lorraine_emulator::options::Console;
use lorraine_emulator::{Error, Host, Options, Run, Start};

use super::console;
use super::interrupt::{catch_interrupts, is_interrupted};
use super::status::Status;
use super::terminal::report;
use crate::settings::Settings;

pub fn run(
    host: &Host,
    mut given: Options,
    settings: Result<Settings, Error>,
) -> Result<Status, Error> {
    if given.outputs.record.is_some() && !given.headless {
        // A replay is to give the program the same console, even without a window.
        given.console.get_or_insert(Console::Window);
    }
    if given.headless {
        headless(host, &settings?.complete(&given))
    } else {
        in_window(host, &given, settings)
    }
}

pub(super) fn headless(host: &Host, options: &Options) -> Result<Status, Error> {
    let mut run = start(host, options)?;
    run.open_outputs()?;
    if options.limit == Default::default() && run.program_start().is_none() {
        log::info!("running until Ctrl-C; --seconds or --frames would set an end");
    }
    let result = go_on(&mut run);
    finish(Some(run), result)
}

/// Runs without a window until something ends the run. After a crash it goes on until that shows.
pub(super) fn go_on(run: &mut Run) -> Result<(), Error> {
    let has_crashed = |run: &Run| run.crash().is_some_and(|it| it.is_shown_by(run.seconds()));
    run.become_interactive();
    while !run.is_over() && !run.has_ended() && !has_crashed(run) && !is_interrupted() {
        run.advance()?;
        console::serve(run)?;
    }
    Ok(())
}

#[cfg(feature = "window")]
fn in_window(
    host: &Host,
    given: &Options,
    settings: Result<Settings, Error>,
) -> Result<Status, Error> {
    use std::io::{IsTerminal, stderr};

    use crate::window::{Warnings, Window};
    let Options { full_screen, no_settings, ref files, .. } = *given;
    let plain = Options { full_screen, no_settings, files: files.clone(), ..Options::default() };
    let is_alone = *given == plain && files.is_empty();
    // As from a file manager: whatever there is to say has to be said in the window.
    let is_unwatched = *given == plain && !stderr().is_terminal();
    let warnings = Warnings::listening_to(host);
    let started = settings.as_ref().map_err(Clone::clone).and_then(|settings| {
        (!is_alone).then(|| start(&warnings.host, &settings.complete(given))).transpose()
    });
    let (mut run, failure) = match started {
        Ok(run) => (run, None),
        Err(error) if is_unwatched => (None, Some(error)),
        Err(error) => return Err(error),
    };
    let settings = settings.unwrap_or_default();
    let window = Window::open(warnings, settings, run.as_ref(), given, console::STREAMS);
    let mut window = window.map_err(|error| failure.clone().unwrap_or(error))?;
    if is_unwatched {
        window.outlast_the_game(given, failure);
    }
    match &mut run {
        Some(run) => run.open_outputs()?,
        None => catch_interrupts(),
    }
    let (run, result) = window.play(run, is_interrupted);
    finish(run, result)
}

#[cfg(not(feature = "window"))]
pub(super) fn in_window(
    host: &Host,
    given: &Options,
    settings: Result<Settings, Error>,
) -> Result<Status, Error> {
    // Faults in the files come first, as they do where there is a window.
    console::plan(host, &settings?.complete(given))?;
    let remedy = "Use --headless, or build it with the feature `window`.";
    Err(Error::usage("this build of Lorraine has no window", remedy))
}

pub(super) fn start(host: &Host, options: &Options) -> Result<Run, Error> {
    let plan = console::plan(host, options)?;
    plan.announce();
    catch_interrupts();
    Run::start(plan)
}

/// Ends a run that stopped with this result. The window may have closed without one.
pub(super) fn finish(run: Option<Run>, result: Result<(), Error>) -> Result<Status, Error> {
    let Some(run) = run else {
        return result.map(|()| if is_interrupted() { Status::Interrupted } else { Status::Done });
    };
    let (crash, digest) = (run.crash().cloned(), run.digest());
    let (code, is_late) =
        (run.exit_code(), run.is_over() && run.program_start() == Some(Start::Shell));
    let (findings, tasks) = (run.findings().len(), run.whereabouts());
    let finished = run.finish();
    if let (Err(error), Err(_)) = (&result, &finished) {
        report(format_args!("lorraine: {error}"));
    }
    finished.and(result)?;
    if let Some(digest) = digest {
        report(format_args!("digest {digest:032x}"));
    }
    crash.iter().for_each(|text| report(format_args!("lorraine: {text}")));
    Ok(if findings > 0 {
        report(format_args!(
            "lorraine: --check has {findings} finding{}",
            if findings > 1 { "s" } else { "" }
        ));
        Status::Failed
    } else if crash.is_some() {
        Status::Crashed
    } else if is_interrupted() {
        Status::Interrupted
    } else if let Some(code) = code {
        Status::Returned(code)
    } else if is_late {
        report(format_args!(
            "lorraine: time ran out before the program had ended\n  {}",
            tasks.join("\n  ")
        ));
        Status::TimedOut
    } else {
        Status::Done
    })
}
