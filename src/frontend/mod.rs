//! The window: the picture, the sound device, the controls and the menu, in real time.
//!
//! | Files | Their job |
//! |---|---|
//! | `surface`, `pads`, `speaker`, `reservoir` | The host's window, gamepads and sound device |
//! | `events`, `commands`, `obey` | What the user does, and what of it is meant for Lorraine |
//! | `controls`, `keyboard`, `keymap`, `mouse`, `pointer`, `queue` | The rest, on its way to the Amiga |
//! | `screen`, `picture`, `scaler`, `status`, `menu`, `canvas` | What is seen |
//! | `game`, `library`, `pace` | The run, its states and its speed |

mod canvas;
mod commands;
mod controls;
mod events;
mod game;
mod keyboard;
mod keymap;
mod library;
mod menu;
mod mouse;
mod obey;
mod pace;
mod pads;
mod picture;
mod pointer;
mod queue;
mod reservoir;
mod scaler;
mod screen;
mod speaker;
mod status;
mod surface;

use std::thread;
use std::time::{Duration, Instant};

use self::commands::Shortcuts;
use self::controls::Controls;
use self::game::Game;
use self::library::Opening;
use self::menu::{Menu, Page};
use self::pace::Pace;
use self::pads::Pads;
use self::screen::Screen;
use self::speaker::Speaker;
pub use self::status::overhear;
use self::status::{Line, Status};
use self::surface::Surface;
use crate::input::Port;
use crate::launch::settings::{Capture, Ports, Preference, Preferences, Settings};
use crate::launch::{Error, Run, RunArgs, Saving};
use crate::machine::{Intuition, Machine};
use crate::time::Ticks;

/// How often the buttons are looked at where the window system does not queue their changes.
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// How long each moment is shown while rewinding.
const REWIND_STEP: Duration = Duration::from_millis(80);

/// The host's local time in seconds since 1970, because an Amiga knows no time zones.
pub fn local_date() -> i64 {
    chrono::Local::now().naive_local().and_utc().timestamp()
}

/// How long a machine's last step took. One that GDB holds takes a moment too.
fn time_since(start: Ticks, machine: &Machine) -> Duration {
    let length = Ticks(machine.now().0.saturating_sub(start.0));
    Duration::from_secs_f64(machine.config().video.seconds(length).clamp(0.001, 1.0))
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
    streams: Streams,
    screen: Screen,
    status: Status,
    speaker: Speaker,
    pace: Pace,
    pads: Pads,
    shortcuts: Shortcuts,
    controls: Controls,
    settings: Settings,
    preferences: Preferences,
    /// There is always one of these two, or both.
    game: Option<Game>,
    menu: Option<Menu>,
    /// Whether the game was opened from the menu, which its end then leads back to.
    is_from_menu: bool,
    /// Whether the game leaves a state to resume from.
    keeps_state: bool,
    is_fast_forwarding: bool,
    is_rewinding: bool,
    /// Whether the user has captured a mouse that needs no capturing.
    holds_mouse: bool,
    wants_to_quit: bool,
    /// The machine's time after the last frame of a script.
    watched: Ticks,
}

impl Window {
    /// Opens a window, for a run if there is one yet.
    pub fn open(
        settings: Settings,
        run: Option<&Run>,
        args: &RunArgs,
        streams: Streams,
    ) -> Result<Self, Error> {
        let surface = Surface::open()?;
        let mut preferences = settings.preferences(run.map_or("", Run::title));
        if args.full_screen {
            preferences.set(Preference::FullScreen, 1);
        }
        let mut window = Self {
            streams,
            pace: Pace::new(surface.refresh, Instant::now()),
            screen: Screen::new(surface),
            status: Status::default(),
            speaker: Speaker::open(),
            pads: Pads::open(),
            shortcuts: Shortcuts::default(),
            controls: Controls::default(),
            settings,
            preferences,
            game: None,
            menu: None,
            is_from_menu: false,
            keeps_state: args.request(0).saving != Saving::Off,
            is_fast_forwarding: false,
            is_rewinding: false,
            holds_mouse: false,
            wants_to_quit: false,
            watched: run.map_or(Ticks(0), |run| run.machine.now()),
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
        args: &RunArgs,
        is_interrupted: impl Fn() -> bool,
    ) -> (Option<Run>, Result<(), Error>) {
        match run {
            Some(mut run) => {
                run.yields_to_gdb = true;
                run.give_input(&[], true);
                let files = args.df0.iter().chain(&args.files).cloned().collect();
                self.begin(run, Opening { files, program: args.program.clone(), resume: None });
            }
            None => self.show(Page::Open),
        }
        let mut result = Ok(());
        while result.is_ok() && self.is_wanted() && !is_interrupted() {
            self.gather();
            result = self.turn();
        }
        (self.leave(), result)
    }

    /// Presents a frame that a script has run, and says whether the user wants more. The mouse and
    /// the keys do not reach the Amiga meanwhile.
    pub fn watch(&mut self, run: &Run) -> Result<bool, Error> {
        let start = std::mem::replace(&mut self.watched, run.machine.now());
        self.speaker.play(&run.machine, start, self.preferences);
        self.pace.advance(time_since(start, &run.machine), Instant::now());
        self.screen.is_stale |= self.screen.picture.take(run.machine.frame(), None, None);
        if self.pace.may_draw(Instant::now(), false) {
            let mut line = self.status.line(Some(&run.machine));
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
                self.pace.restart(Instant::now() + self.screen.surface.refresh);
            }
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

    fn run_frame(&mut self, is_hurried: bool) -> Result<(), Error> {
        let Some(game) = &mut self.game else { return Ok(()) };
        let system = Intuition::in_charge_of(&game.run.machine);
        let ports = self.preferences.ports();
        let may_follow = !self.screen.surface.is_captured() && ports != Ports::Swapped;
        game.run.set_mouse_port(if ports == Ports::Swapped { Port::Two } else { Port::One });
        let (start, had_crashed) = (game.run.machine.now(), game.run.crash().is_some());
        let delivered = self.controls.deliver(
            &mut game.run,
            system.filter(|_| may_follow),
            &self.screen.scaler,
        );
        if let Err(error) = delivered.and_then(|()| game.advance(self.controls.is_in_use())) {
            if !(game.run.is_broken() && game.undo_load()?) {
                return Err(error);
            }
            log::warn!("{error}");
            self.take_frame();
            return Ok(());
        }

        (self.streams.print)(&game.run)?;
        if is_hurried {
            self.pace.restart(Instant::now());
        } else {
            self.speaker.play(&game.run.machine, start, self.preferences);
            self.pace.advance(time_since(start, &game.run.machine), Instant::now());
        }
        if let (false, Some((crash, _))) = (had_crashed, game.run.crash()) {
            log::warn!("the Amiga crashed: {crash}; F12+R resets it, and F12+Left rewinds");
        }
        if let Some(place) = game.run.take_saved() {
            self.status.show(&format!("saved in {}", place.display()), false);
        }
        let (is_over, has_ended) = (game.run.is_over(), game.run.has_ended());
        // A hurried run is seldom drawn.
        if !is_hurried || game.run.machine.frames().is_multiple_of(8) {
            self.take_frame();
        }
        self.follow_mouse(system);
        if has_ended && self.is_from_menu {
            self.finish_game();
            self.show(Page::Open);
        } else {
            self.wants_to_quit |= is_over || has_ended;
        }
        Ok(())
    }

    /// Hands the machine's last frame to the screen.
    fn take_frame(&mut self) {
        let Some(game) = &self.game else { return };
        let overlay = game.run.debugging.overlay(&game.run.machine);
        let overlay = overlay.as_ref();
        let screen =
            self.controls.mouse.follower.intuition().map(|it| it.part_of(game.run.machine.frame()));
        self.screen.is_stale |= self.screen.picture.take(game.run.machine.frame(), overlay, screen);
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

    fn machine(&self) -> Option<&Machine> {
        self.game.as_ref().map(|game| &game.run.machine)
    }

    fn line(&mut self, is_hurried: bool) -> Line {
        let mut line = self.status.line(self.game.as_ref().map(|game| &game.run.machine));
        let game = self.game.as_ref();
        let modes = [
            (game.is_some_and(|game| game.is_paused) && self.menu.is_none(), "Paused"),
            (self.is_rewinding, "Rewinding"),
            (is_hurried, if self.is_fast_forwarding { "Fast-forward" } else { "Fast loading" }),
            (game.is_some_and(Game::is_recording), "Recording"),
            (self.controls.keyboard.is_keypad, "Keypad"),
            (self.machine().is_some_and(Machine::is_caps_lock_on), "Caps Lock"),
        ];
        line.modes = modes.into_iter().filter_map(|(is_so, mode)| is_so.then_some(mode)).collect();
        line.hint = match (&self.menu, game) {
            (_, None) => "",
            (Some(_), _) => "F12 or Esc goes back",
            _ if self.screen.surface.is_captured() => "F12 frees the mouse",
            _ => "F12 for the menu",
        };
        line
    }
}
