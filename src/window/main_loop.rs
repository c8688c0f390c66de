//! The window itself: it takes turns at the user's events, the Amiga's frames and drawing.

use std::thread;
use std::time::{Duration, Instant};

use lorraine_emulator::Intuition;
use lorraine_emulator::Port;
use lorraine_emulator::Ticks;
use lorraine_emulator::options::Saving;
use lorraine_emulator::{Error, Options, Run};
use lorraine_frontend::{Controls, Ports};

use super::commands::Shortcuts;
use super::game::Game;
use super::library::Library;
use super::menu::Menu;
use super::opening::Opening;
use super::pace::Pace;
use super::pads::Pads;
use super::page::Page;
use super::screen::Screen;
use super::speaker::Speaker;
use super::status::{Line, Status};
use super::surface::Surface;
use super::warnings::Warnings;
use crate::settings::{Capture, Preference, Preferences, Settings};

/// How often the buttons are looked at where the window system does not queue their changes.
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// How long each moment is shown while rewinding.
const REWIND_STEP: Duration = Duration::from_millis(80);

/// How long a run's last step took. One that GDB holds takes a moment too.
fn step_time(run: &Run) -> Duration {
    let step = run.last_step();
    let length = Ticks(step.end.0.saturating_sub(step.start.0));
    Duration::from_secs_f64(run.config().video.seconds(length).clamp(0.001, 1.0))
}

/// The host's end of a program's standard streams.
#[derive(Clone, Copy)]
pub struct Streams {
    /// Prints what the last step wrote.
    pub print: fn(&Run) -> Result<(), Error>,
    /// Gives input if that is waited for and comes in time, and says whether the run can go on.
    pub feed: fn(&mut Run, Duration) -> bool,
}

/// An open window.
pub struct Window {
    pub(super) warnings: Warnings,
    pub(super) streams: Streams,
    pub(super) screen: Screen,
    pub(super) status: Status,
    pub(super) speaker: Speaker,
    pub(super) pace: Pace,
    pub(super) pads: Pads,
    pub(super) shortcuts: Shortcuts,
    pub(super) controls: Controls,
    pub(super) settings: Settings,
    pub(super) preferences: Preferences,
    pub(super) library: Library,
    /// Where the host's pointer is in the window.
    pub(super) pointer: Option<[f32; 2]>,
    /// Why the first game did not start, until another has.
    pub(super) unsolved: Option<Error>,
    /// There is always one of these two, or both.
    pub(super) game: Option<Game>,
    pub(super) menu: Option<Menu>,
    /// Whether the game was opened without a terminal, so that its end leads to the menu.
    pub(super) is_from_menu: bool,
    /// Whether the game leaves a state to resume from.
    pub(super) keeps_state: bool,
    pub(super) is_fast_forwarding: bool,
    pub(super) is_rewinding: bool,
    /// Whether the user has captured a mouse that needs no capturing.
    pub(super) holds_mouse: bool,
    pub(super) wants_to_quit: bool,
}

impl Window {
    /// Opens a window, for a run if there is one yet.
    pub fn open(
        warnings: Warnings,
        settings: Settings,
        run: Option<&Run>,
        options: &Options,
        streams: Streams,
    ) -> Result<Self, Error> {
        let surface = Surface::open()?;
        let mut preferences = settings.preferences(run.map_or("", Run::title));
        if options.full_screen {
            preferences.set(Preference::FullScreen, 1);
        }
        let mut window = Self {
            streams,
            pace: Pace::new(surface.refresh, Instant::now()),
            screen: Screen::new(surface),
            status: Status::new(warnings.clone()),
            speaker: Speaker::open(warnings.clone(), settings.sound_device()),
            pads: Pads::open(),
            shortcuts: Shortcuts::default(),
            controls: Controls::default(),
            settings,
            preferences,
            library: Library::open(),
            pointer: None,
            unsolved: None,
            game: None,
            menu: None,
            is_from_menu: false,
            keeps_state: options.saving() != Saving::Off,
            is_fast_forwarding: false,
            is_rewinding: false,
            holds_mouse: false,
            wants_to_quit: false,
            warnings,
        };
        window.screen.surface.fill_screen(preferences.is_on(Preference::FullScreen));
        if window.keeps_state {
            window.settings.introduce().unwrap_or_else(|error| log::debug!("{error}"));
        }
        log::info!("F12 opens the menu, which lists the keys; F12+Q quits");
        Ok(window)
    }

    /// Plays until the run is over, the user quits, or `is_interrupted`. Without a run it begins
    /// with the menu. Gives back the last run, which is the caller's to finish.
    pub fn play(
        mut self,
        run: Option<Run>,
        is_interrupted: impl Fn() -> bool,
    ) -> (Option<Run>, Result<(), Error>) {
        match run {
            Some(run) => {
                let opening = Opening::like(run.options());
                self.begin(run, opening, true);
            }
            None if self.menu.is_none() => self.show_home(),
            None => {}
        }
        let mut result = Ok(());
        while result.is_ok() && self.is_wanted() && !is_interrupted() {
            self.gather();
            result = self.turn();
        }
        (self.leave(), result.and(self.unsolved.map_or(Ok(()), Err)))
    }

    /// Presents a frame that a script has run, and says whether the user wants more. The mouse and
    /// the keys do not reach the Amiga meanwhile.
    pub fn watch(&mut self, run: &Run) -> Result<bool, Error> {
        self.speaker.play(run, self.preferences);
        self.pace.advance(step_time(run), Instant::now());
        self.screen.is_stale |= self.screen.picture.take(run.frame(), None, None);
        if self.pace.may_draw(Instant::now(), false) {
            let mut line = self.status.line(Some(run));
            (line.modes, line.hint) = (vec!["Script"], "F12+Q quits");
            self.screen.draw(1.0, line, None, self.preferences)?;
        }
        thread::sleep(self.pace.due.saturating_duration_since(Instant::now()));
        self.gather_while_watching();
        Ok(self.is_wanted())
    }

    fn is_wanted(&self) -> bool {
        self.screen.surface.is_open() && !self.wants_to_quit
    }

    /// Runs a frame if one is due, draws if that is due, and sleeps until the next of either.
    fn turn(&mut self) -> Result<(), Error> {
        if self.game.as_ref().is_some_and(Game::has_finished_saving) {
            self.finish_saving();
        }
        let is_playing = self.menu.is_none() && !self.is_rewinding;
        let feed = |game: &mut Game| (self.streams.feed)(&mut game.run, Duration::ZERO);
        let has_input = self.game.as_mut().is_some_and(feed);
        let game = self.game.as_ref().filter(|game| is_playing && has_input && !game.is_paused);
        let loads_fast = self.preferences.is_on(Preference::FastLoading);
        let is_hurried =
            game.is_some_and(|it| self.is_fast_forwarding || loads_fast && it.is_waiting());
        let is_running = game.is_some();
        if is_hurried || Instant::now() >= self.pace.due {
            if is_running {
                self.run_frame(is_hurried)?;
            } else if self.is_rewinding && self.menu.is_none() {
                self.step_back();
                self.pace.restart(Instant::now() + REWIND_STEP);
            } else {
                self.screen.is_stale |= self.menu.as_mut().is_some_and(Menu::glide);
                self.pace.restart(Instant::now() + self.screen.surface.refresh);
            }
            self.follow_library();
        }

        let now = Instant::now();
        let is_smooth = self.preferences.is_on(Preference::SmoothMotion) && self.pace.is_uneven();
        let blends = is_smooth && is_running && !is_hurried && self.screen.picture.is_moving;
        let share = match blends {
            true => self.pace.blend(now),
            false => self.pace.may_draw(now, is_hurried).then_some(1.0),
        };
        if let Some(share) = share {
            let line = self.line(is_hurried);
            self.screen.draw(share, line, self.menu.as_mut(), self.preferences)?;
        }

        let next = if blends { self.pace.due.min(self.pace.tick()) } else { self.pace.due };
        let nap = next.saturating_duration_since(Instant::now());
        thread::sleep(if self.screen.surface.needs_polling() {
            nap.min(POLL_INTERVAL)
        } else {
            nap
        });
        Ok(())
    }

    /// The library works only while the menu is open.
    fn follow_library(&mut self) {
        let has_news = self.library.follow(self.menu.as_ref().map(Menu::titles_in_view));
        if has_news
            && self.menu.as_ref().is_some_and(|it| matches!(it.page(), Page::Library { .. }))
        {
            self.change_menu(Menu::lay_out);
        }
    }

    pub(super) fn run_frame(&mut self, is_hurried: bool) -> Result<(), Error> {
        let Some(game) = &mut self.game else { return Ok(()) };
        let system = game.run.intuition();
        let ports = self.preferences.ports();
        let may_follow = !self.screen.surface.is_captured() && ports != Ports::Swapped;
        game.run.set_mouse_port(if ports == Ports::Swapped { Port::Two } else { Port::One });
        let had_crashed = game.run.crash().is_some();
        if self.preferences.is_on(Preference::Autofire) {
            self.controls.autofire(ports);
        }
        if let Some(counts) = self.pads.mouse() {
            self.controls.mouse.roll(counts, &mut self.controls.queue);
        }
        self.controls.deliver(
            &mut game.run,
            system.filter(|_| may_follow),
            self.screen.scaler.part(),
        )?;
        game.advance(self.controls.is_in_use())?;
        (self.streams.print)(&game.run)?;
        if is_hurried {
            self.pace.restart(Instant::now());
        } else {
            self.speaker.play(&game.run, self.preferences);
            self.pace.advance(step_time(&game.run), Instant::now());
        }
        if let Some(place) = game.run.take_saved() {
            self.status.show(&format!("saved in {}", place.display()), false);
        }
        // A hurried run is seldom drawn.
        if !is_hurried || game.run.frames().is_multiple_of(8) {
            self.take_frame();
        }
        self.follow_mouse(system);
        self.follow_game(had_crashed);
        Ok(())
    }

    /// Hands the machine's last frame to the screen.
    pub(super) fn take_frame(&mut self) {
        let Some(game) = &self.game else { return };
        let overlay = game.run.dma_overlay();
        let overlay = overlay.as_ref();
        let screen =
            self.controls.mouse.follower.intuition().map(|it| it.part_of(game.run.frame()));
        self.screen.is_stale |= self.screen.picture.take(game.run.frame(), overlay, screen);
    }

    /// Frees a mouse that Intuition has taken over again, and shows one pointer or the other.
    fn follow_mouse(&mut self, system: Option<Intuition>) {
        let surface = &mut self.screen.surface;
        let is_automatic = self.preferences.capture() == Capture::Automatic && !self.holds_mouse;
        let has_moved = self.controls.mouse.sees_a_move(system);
        if is_automatic && has_moved && self.preferences.ports() != Ports::Swapped {
            surface.capture(false);
        }
        let is_resting = self.controls.mouse.is_resting() && surface.is_full_screen();
        let is_hidden =
            surface.is_captured() || self.controls.mouse.is_over_the_screen() || is_resting;
        surface.show_pointer(!is_hidden);
    }

    fn line(&mut self, is_hurried: bool) -> Line {
        let mut line = self.status.line(self.game.as_ref().map(|game| &game.run));
        let game = self.game.as_ref();
        let modes = [
            (game.is_some_and(|game| game.is_paused) && self.menu.is_none(), "Paused"),
            (game.and_then(|it| it.failure.as_ref()).is_some_and(|it| it.is_crash), "Crashed"),
            (self.is_rewinding, "Rewinding"),
            (is_hurried, if self.is_fast_forwarding { "Fast-forward" } else { "Fast loading" }),
            (game.is_some_and(Game::is_recording), "Recording"),
            (self.controls.keyboard.is_keypad, "Keypad"),
            (game.is_some_and(|game| game.run.panel().is_caps_lock_on), "Caps Lock"),
        ];
        line.modes = modes.into_iter().filter_map(|(is_so, mode)| is_so.then_some(mode)).collect();
        line.hint = match (&self.menu, game) {
            (_, None) => "",
            (Some(_), _) => "F12 or Esc goes back",
            _ if self.screen.surface.is_captured() => "F12 frees the mouse",
            _ => "Menu: F12, or click here",
        };
        line
    }
}
