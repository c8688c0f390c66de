//! A game's way into the window and out of it, and what is shown when it fails.

use std::time::Instant;

use lorraine_emulator::options::Saving;
use lorraine_emulator::{Error, Options, Run, catalogue};
use lorraine_frontend::Ports;

use super::commands::Command;
use super::failure::Failure;
use super::game::Game;
use super::main_loop::Window;
use super::opening::Opening;
use super::page::Page;
use super::recent;
use super::slot::Slot;
use crate::settings::Preference;

const GIVING_UP_SECONDS: f64 = 60.0;

impl Window {
    /// For a user who has no terminal: the window stays when the game ends, and explains a failure.
    /// That is also its result, unless something else gets played.
    pub fn outlast_the_game(&mut self, given: &Options, failure: Option<Error>) {
        self.is_from_menu = true;
        failure.as_ref().inspect(|error| self.explain(Opening::like(given), error));
        self.unsolved = failure;
    }

    /// The page to begin with.
    pub(super) fn show_home(&mut self) {
        self.show(if self.library.choices.folders.is_empty() { Page::Open } else { Page::LIBRARY });
    }

    /// Shows why something has not started, or the programs of which one has to be chosen.
    fn explain(&mut self, opening: Opening, error: &Error) {
        let page = match (opening.files.first(), error.choices()) {
            (Some(file), names @ [_, ..]) => {
                let (host, program) = (&self.warnings.host, opening.program.as_deref());
                let titles = catalogue::choices(host, file, program, names);
                Page::Programs(opening, titles)
            }
            _ => {
                log::warn!("{error}");
                Page::Failure(opening, Failure::of_error(error))
            }
        };
        self.menu = None;
        self.show(page);
    }

    /// After a frame: deals with a crash that is new, with what the program lacks, and with its end.
    pub(super) fn follow_game(&mut self, had_crashed: bool) {
        let Some(game) = &mut self.game else { return };
        let crash = game.run.crash().filter(|_| !had_crashed);
        if let Some(crash) = crash.map(|report| report.crash) {
            self.warnings.warn(format_args!(
                "the Amiga crashed: {crash}; F12+R resets it, and F12+Left rewinds"
            ));
        }
        let new = crash.map(Failure::of_crash).or(self.warnings.take_failure());
        let has_just_failed = new.is_some() && (crash.is_some() || game.run.exit_code().is_some());
        game.failure = new.or(game.failure.take());
        // A program that gives up does so soon. One that has been played has got by without.
        let is_cause =
            has_just_failed || game.run.has_ended() && game.run.seconds() < GIVING_UP_SECONDS;
        let failure = game.failure.as_ref().filter(|_| is_cause);
        let page = failure.map(|it| Page::Failure(game.opening.clone(), it.clone()));
        let (is_over, has_ended) = (game.run.is_over(), game.run.has_ended());
        if !self.is_from_menu {
            self.wants_to_quit |= is_over || has_ended;
        } else if has_ended {
            self.finish_game();
            log::info!("the program has ended");
            match page {
                Some(page) => self.show(page),
                None => self.show_home(),
            }
        } else if let Some(page) = page {
            self.show(page);
        }
    }

    /// Starts other files. If that fails, the present game is still there.
    pub(super) fn open_files(&mut self, opening: Opening, may_resume: bool) -> Result<(), Error> {
        // The new run may be of the same files, and must find what this one has written.
        if let Some(game) = self.game.as_mut().filter(|_| self.keeps_state) {
            game.run.flush_saves()?;
            game.leave()?;
        }
        self.warnings.take_failure();
        let run = match opening.start(&self.warnings.host, &self.settings) {
            Ok(run) => run,
            Err(error) => {
                self.explain(opening, &error);
                return Ok(());
            }
        };
        self.keeps_state = false;
        self.finish_game();
        let is_full_screen = self.preferences.get(Preference::FullScreen);
        self.preferences = self.settings.preferences(run.title());
        self.preferences.set(Preference::FullScreen, is_full_screen);
        (self.is_from_menu, self.keeps_state) = (true, run.options().saving() != Saving::Off);
        self.begin(run, opening, may_resume);
        Ok(())
    }

    /// Makes a run the window's game.
    pub(super) fn begin(&mut self, mut run: Run, opening: Opening, may_resume: bool) {
        run.become_interactive();
        self.unsolved = None;
        let title = if opening.program.is_some() { opening.title() } else { run.title().into() };
        self.screen.surface.set_title(&format!("{title} - Lorraine"));
        if run.is_recording_a_script() && self.preferences.ports() == Ports::Swapped {
            self.preferences.set(Preference::Ports, 0);
        }
        run.slots().gather_old_states().unwrap_or_else(|error| self.warnings.warn(error));
        let resumes = opening.resume.is_some() || self.preferences.is_on(Preference::Resume);
        let may_resume = may_resume && self.keeps_state && !run.is_from_a_state();
        let can_resume = may_resume && Slot::Resume.path(&run).is_ok_and(|path| path.exists());
        if self.keeps_state {
            recent::remember(opening.clone(), &run).unwrap_or_else(|error| log::debug!("{error}"));
        }
        self.controls = Default::default();
        self.screen.picture = Default::default();
        self.speaker.forget();
        let is_from_a_state = run.is_from_a_state();
        (self.game, self.menu) = (Some(Game::new(run, opening)), None);
        self.take_frame();
        self.pace.restart(Instant::now());
        if is_from_a_state {
            self.after_a_jump().unwrap_or_else(|error| self.warnings.warn(error));
        } else if can_resume && resumes {
            self.execute(Command::Load(Slot::Resume));
            if self.game.as_ref().is_some_and(Game::can_undo) {
                self.status.say("this is where you left off; F12+U starts afresh");
            }
        } else if can_resume {
            self.status.say("to go on from where you left off, press F12 and choose Resume");
        } else if self.game.as_ref().is_some_and(Game::is_starting) {
            self.status.show("AROS shows a blank screen while it starts", false);
        }
    }

    /// Gives up the game, and gives its run.
    pub(super) fn leave(&mut self) -> Option<Run> {
        let mut game = self.game.take()?;
        game.stop_recording();
        if self.keeps_state {
            game.leave().unwrap_or_else(|error| self.warnings.warn(error));
        }
        Some(game.run)
    }

    pub(super) fn finish_game(&mut self) {
        self.leave().map_or(Ok(()), Run::finish).unwrap_or_else(|error| self.warnings.warn(error));
        self.screen.surface.set_title("Lorraine");
    }
}
