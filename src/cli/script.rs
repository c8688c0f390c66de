//! `lorraine run` with `--script` or `--record`, which need the options as words.

use super::run::{self, finish, is_interrupted, start};
use super::{Status, console, report};
use crate::amiga::Amiga;
use crate::launch::{CommandLine, Error, FIXED_DATE, Run, RunArgs};
use crate::regress::{Kind, Observer, Outcome, Player, Script};

/// The command line wins over the script's `run` step.
pub fn run(given: &RunArgs) -> Result<Status, Error> {
    let mut words = std::env::args_os().skip(1).peekable();
    words.next_if(|word| word == "run");
    let line = CommandLine::parse(words)?;
    let Some(path) = &given.script else {
        // A replay is to give the program the same console, even without a window.
        let console =
            CommandLine::parse(["--console", "window"].iter().filter(|_| !given.headless))?;
        return run::run(&console.overridden_by(&line).args()?);
    };
    let script = Script::load(path)?;
    let own = script.options.clone().map(|(_, _, options)| options).unwrap_or_default();
    let mut args = own.overridden_by(&line).args()?;
    args.least_drives = script.drives();

    let mut amiga = Amiga::new(start(&args, FIXED_DATE)?, script.needs_sound())?;
    let (outcome, rest) = if args.headless {
        amiga.run.write_to(&args.outputs())?;
        let outcome = play(&mut amiga, &script, &mut |_| Ok(true));
        let goes_on = outcome.is_ok() && (given.seconds.is_some() || given.frames.is_some());
        (outcome, if goes_on { run::go_on(&mut amiga.run) } else { Ok(()) })
    } else {
        in_window(&mut amiga, &script, &args)?
    };
    let status = finish(amiga.run, rest)?;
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

/// How the script ended, and how the run after it did.
type Ending = (Outcome, Result<(), Error>);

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
fn in_window(amiga: &mut Amiga, script: &Script, args: &RunArgs) -> Result<Ending, Error> {
    let mut window = crate::frontend::Window::open(&amiga.run.machine)?;
    amiga.run.write_to(&args.outputs())?;
    let outcome = play(amiga, script, &mut |run| window.watch(run));
    let rest = if outcome.is_ok() { window.play(&mut amiga.run, is_interrupted) } else { Ok(()) };
    Ok((outcome, rest))
}

#[cfg(not(feature = "window"))]
fn in_window(_: &mut Amiga, _: &Script, _: &RunArgs) -> Result<Ending, Error> {
    Err(run::no_window())
}
