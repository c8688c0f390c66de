//! `lorraine run --script`.

use std::path::Path;

use super::run::{self, finish, is_interrupted, start};
use super::{Status, console, report};
use crate::amiga::Amiga;
use crate::launch::settings::Settings;
use crate::launch::{CommandLine, Error, FIXED_DATE, Run, RunArgs};
use crate::regress::{Kind, Observer, Outcome, Player, Script};

/// The command line wins over the script's `run` step. The settings are only the window's, so
/// that a script does the same for everybody.
pub fn run(
    path: &Path,
    given: &RunArgs,
    line: &CommandLine,
    settings: Settings,
) -> Result<Status, Error> {
    let script = Script::load(path)?;
    let own = script.options.clone().map(|(_, _, options)| options).unwrap_or_default();
    let mut args = own.overridden_by(line).args()?;
    args.least_drives = script.drives();

    let mut amiga = Amiga::new(start(&args, FIXED_DATE)?, script.needs_sound())?;
    let (outcome, run, rest) = if args.headless {
        amiga.run.write_to(&args.outputs())?;
        let outcome = play(&mut amiga, &script, &mut |_| Ok(true));
        let goes_on = outcome.is_ok() && (given.seconds.is_some() || given.frames.is_some());
        let rest = if goes_on { run::go_on(&mut amiga.run) } else { Ok(()) };
        (outcome, Some(amiga.run), rest)
    } else {
        in_window(amiga, &script, &args, settings)?
    };
    let status = finish(run, rest)?;
    let Err(mut failure) = outcome else {
        return Ok(match status {
            Status::Returned(_) if script.awaits_an_exit() => Status::Done,
            status => status,
        });
    };
    failure.save_in_a_temporary_folder();
    report(format_args!("lorraine: {failure}"));
    Ok(match failure.kind {
        Kind::Unmet => Status::Failed,
        Kind::Crash => Status::Crashed,
        Kind::BadInput => Status::BadInput,
        Kind::Interrupted => Status::Interrupted,
    })
}

/// How the script ended, the last run, and how that did.
type Ending = (Outcome, Option<Run>, Result<(), Error>);

fn play(amiga: &mut Amiga, script: &Script, observer: Observer) -> Outcome {
    let mut observer = |run: &mut Run| {
        console::serve(run)?;
        Ok(observer(run)? && !is_interrupted())
    };
    let mut player = Player::new(amiga);
    player.observer = Some(&mut observer);
    player.play(script)
}

/// After the script the Amiga is the user's.
#[cfg(feature = "window")]
fn in_window(
    mut amiga: Amiga,
    script: &Script,
    args: &RunArgs,
    settings: Settings,
) -> Result<Ending, Error> {
    let mut window =
        crate::frontend::Window::open(settings, Some(&amiga.run), args, console::STREAMS)?;
    amiga.run.write_to(&args.outputs())?;
    let outcome = play(&mut amiga, script, &mut |run| window.watch(run));
    let (run, rest) = match outcome {
        Ok(()) => window.play(Some(amiga.run), args, is_interrupted),
        Err(_) => (Some(amiga.run), Ok(())),
    };
    Ok((outcome, run, rest))
}

#[cfg(not(feature = "window"))]
fn in_window(_: Amiga, _: &Script, _: &RunArgs, _: Settings) -> Result<Ending, Error> {
    Err(run::no_window())
}
