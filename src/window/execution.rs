//! Carrying out the user's commands. One that fails is reported, and the game goes on.

use std::time::Instant;

use lorraine_emulator::{Action, Error, Run};
use lorraine_frontend::Ports;

use super::commands::Command;
use super::game::Game;
use super::library::{self, Opening, Slot};
use super::main_loop::Window;
use super::menu::{self, Context, Menu, Page};
use crate::settings::{Preference, Range};

/// Longer texts would keep the keyboard busy for many minutes.
const LONGEST_PASTE: usize = 4000;

impl Window {
    pub(super) fn execute(&mut self, command: Command) {
        if let Err(error) = self.try_to_execute(command) {
            self.warnings.warn(&error);
            self.menu.iter_mut().for_each(|menu| menu.complain(&error));
        }
        let (game, preferences) = (self.game.as_ref(), self.preferences);
        self.menu.iter_mut().for_each(|menu| menu.lay_out(Context { game, preferences }));
        self.screen.is_stale = true;
    }

    fn try_to_execute(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Menu if self.menu.is_some() => self.close_menu(),
            Command::Menu => self.show(Page::Game),
            Command::Show(page) => self.show(page),
            Command::Open(opening) => self.open_files(opening)?,
            Command::Quit => self.wants_to_quit = true,
            Command::FastForward(is_held) => self.is_fast_forwarding = is_held,
            Command::Rewind(is_held) => self.is_rewinding = is_held && self.menu.is_none(),
            Command::Keypad => self.controls.keyboard.is_keypad ^= true,
            Command::Set(preference, value) => self.set(preference, value)?,
            Command::Adjust(preference, steps) => {
                self.set(preference, preference.step(self.preferences.get(preference), steps))?;
            }
            Command::Step if self.game.as_ref().is_some_and(|game| game.is_paused) => {
                self.run_frame(true)?;
                self.take_frame();
            }
            command => {
                let stays = matches!(
                    command,
                    Command::Save(_) | Command::Accelerate(_) | Command::Put { disk: None, .. }
                );
                let is_qualifier =
                    matches!(command, Command::Press(key) if menu::is_qualifier(key));
                let message = self.command_game(command)?;
                message.into_iter().for_each(|message| self.status.say(message));
                if !stays && !is_qualifier {
                    self.close_menu();
                }
            }
        }
        Ok(())
    }

    /// Carries out a command that needs a game, and gives what there is to say.
    fn command_game(&mut self, command: Command) -> Result<Option<String>, Error> {
        let Some(game) = &mut self.game else { return Ok(None) };
        let in_drive = |run: &Run, drive: usize| match run.disks().find(|it| it.1 == Some(drive)) {
            Some((name, _)) => format!("df{drive}: {}", menu::disk_name(name)),
            None => format!("df{drive} is empty"),
        };
        Ok(Some(match command {
            Command::Reset => {
                game.run.act(&Action::Reset)?;
                "reset".into()
            }
            Command::Slots if game.run.toggle_dma_overlay() => {
                "blue: bitplanes, green: blitter, yellow: Copper, pink: sprites, grey: CPU".into()
            }
            Command::Slots => "the DMA slots are hidden".into(),
            Command::NextDisk if game.run.disks().all(|(_, drive)| drive == Some(0)) => {
                "there is no other disk".into()
            }
            Command::NextDisk => game.run.act(&Action::Swap).map(|()| in_drive(&game.run, 0))?,
            Command::Put { drive, disk } => {
                game.check_unscripted()?;
                game.run.put_disk(drive, disk);
                in_drive(&game.run, drive)
            }
            Command::Insert { drive, file } => {
                game.run.act(&Action::Insert(drive, file)).map(|()| in_drive(&game.run, drive))?
            }
            Command::Save(slot) => format!("state saved in {}", game.save(slot)?.display()),
            Command::Load(slot) if !slot.path(&game.run)?.exists() => {
                "there is no state yet; F12+S saves one".into()
            }
            Command::Load(slot) => {
                game.load(slot.path(&game.run)?)?;
                self.after_a_jump()?;
                "state loaded; F12+U undoes that".into()
            }
            Command::UndoLoad if game.undo_load()? => {
                self.after_a_jump()?;
                "back to before the load".into()
            }
            Command::UndoLoad => "there is no load to undo".into(),
            Command::Screenshot => format!("screenshot saved in {}", game.screenshot()?.display()),
            Command::Record => match game.stop_recording() {
                Some(name) => format!("recording saved in {}.gif and .wav", name.display()),
                None => game.start_recording().map(|()| "recording; F12+A stops".into())?,
            },
            Command::Accelerate(steps) => {
                game.check_unscripted()?;
                let (clocks, present) = menu::cpu_clocks(game.run.config());
                let megahertz =
                    clocks[(present as i32 + steps).rem_euclid(clocks.len() as i32) as usize];
                game.run.set_cpu_khz(1000 * megahertz)?;
                format!("the processor runs at {megahertz} MHz")
            }
            Command::Paste => {
                let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
                let text = text
                    .map_err(|_| Error::usage("there is no text to paste", "Copy some first."))?;
                for sign in text.replace("\r\n", "\n").chars().take(LONGEST_PASTE) {
                    self.controls.keyboard.write(sign, &mut self.controls.queue);
                }
                format!("typing {} characters", text.chars().count().min(LONGEST_PASTE))
            }
            command => {
                match command {
                    Command::Pause | Command::Step => game.is_paused ^= true,
                    Command::Press(key) => {
                        let chord =
                            self.menu.as_mut().map_or(vec![key], |menu| menu.chord_with(key));
                        self.controls.queue.strike(&chord);
                    }
                    Command::Capture if self.screen.surface.is_captured() => self.let_go(),
                    Command::Capture => {
                        self.capture_mouse();
                        self.holds_mouse = true;
                    }
                    _ => {}
                }
                return Ok(None);
            }
        }))
    }

    fn set(&mut self, preference: Preference, mut value: u8) -> Result<(), Error> {
        let game = self.game.as_ref();
        if preference == Preference::Ports {
            game.map_or(Ok(()), Game::check_unscripted)?;
            self.controls.release_all(self.preferences.ports());
        } else if preference == Preference::FullScreen {
            self.screen.surface.fill_screen(value != 0);
            if std::mem::replace(&mut value, self.screen.surface.is_full_screen().into()) != value {
                let remedy = "Maximise the window instead.";
                return Err(Error::usage("full screen is not available on this system", remedy));
            }
        }
        self.preferences.set(preference, value);
        if self.menu.is_none() && !matches!(preference.range(), Range::Switch) {
            self.status.say(menu::describe(preference, value));
        }
        self.settings.keep(preference, value, game.map_or("", |game| game.run.title()))
    }

    pub(super) fn show(&mut self, page: Page) {
        self.let_go();
        self.is_rewinding = false;
        let context = Context { game: self.game.as_ref(), preferences: self.preferences };
        let behind = context.game.map(|_| self.screen.picture.latest());
        self.menu.get_or_insert_with(|| Menu::new(behind)).turn_to(page, context);
        self.screen.is_stale = true;
    }

    fn close_menu(&mut self) {
        if self.game.is_some() {
            self.menu = None;
        }
    }

    /// Starts other files. If that fails, the present game is still there.
    fn open_files(&mut self, opening: Opening) -> Result<(), Error> {
        // The new run may be of the same files, and must find what this one has written.
        if let Some(game) = self.game.as_mut().filter(|_| self.keeps_state) {
            game.run.flush_saves()?;
            game.leave()?;
        }
        let run = match opening.start(&self.warnings.host, &self.settings) {
            Err(error) if !error.choices().is_empty() => {
                self.show(Page::Programs(opening, error.choices().into()));
                return Ok(());
            }
            run => run?,
        };
        self.keeps_state = false;
        self.finish_game();
        let is_full_screen = self.preferences.get(Preference::FullScreen);
        self.preferences = self.settings.preferences(run.title());
        self.preferences.set(Preference::FullScreen, is_full_screen);
        (self.is_from_menu, self.keeps_state) = (true, true);
        self.begin(run, opening);
        Ok(())
    }

    /// Makes a run the window's game.
    pub(super) fn begin(&mut self, run: Run, opening: Opening) {
        self.screen.surface.set_title(&format!("{} - Lorraine", run.title()));
        if run.is_recording_a_script() && self.preferences.ports() == Ports::Swapped {
            self.preferences.set(Preference::Ports, 0);
        }
        run.slots().gather_old_states().unwrap_or_else(|error| self.warnings.warn(error));
        let resumes = opening.resume.is_some() || self.preferences.is_on(Preference::Resume);
        let may_resume = self.keeps_state && !run.is_from_a_state();
        let can_resume = may_resume && Slot::Resume.path(&run).is_ok_and(|path| path.exists());
        if self.keeps_state {
            library::remember(opening, &run).unwrap_or_else(|error| log::debug!("{error}"));
        }
        self.controls = Default::default();
        self.screen.picture = Default::default();
        self.speaker.forget();
        let is_from_a_state = run.is_from_a_state();
        (self.game, self.menu) = (Some(Game::new(run)), None);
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

    /// Shows a machine that has come from another moment, and lets go of what was held then.
    fn after_a_jump(&mut self) -> Result<(), Error> {
        self.take_frame();
        let Some(game) = &mut self.game else { return Ok(()) };
        self.speaker.forget();
        self.controls.forget(&mut game.run)
    }

    pub(super) fn step_back(&mut self) {
        let result = match self.game.as_mut().map_or(Ok(false), Game::step_back) {
            Ok(true) => self.after_a_jump(),
            Ok(false) => return self.status.show("this is as far back as it goes", false),
            Err(error) => Err(error),
        };
        if let Err(error) = result {
            self.warnings.warn(error);
            self.is_rewinding = false;
        }
    }
}
