//! Carrying out the user's commands. One that fails is reported, and the game goes on.

use lorraine_emulator::{Action, Error, Run, catalogue, extras};

use super::commands::Command;
use super::game::Game;
use super::main_loop::Window;
use super::menu::{self, Context, Menu};
use super::page::Page;
use crate::settings::{Preference, Range};

/// Longer texts would keep the keyboard busy for many minutes.
const LONGEST_PASTE: usize = 4000;

impl Window {
    pub(super) fn execute(&mut self, command: Command) {
        self.finish_saving();
        if let Err(error) = self.try_to_execute(command) {
            self.complain(&error);
        }
        if self.menu.is_some() {
            self.finish_saving();
        }
        self.change_menu(Menu::lay_out);
    }

    /// Waits for a state that is being written, and tells how that went.
    pub(super) fn finish_saving(&mut self) {
        match self.game.as_mut().map(Game::finish_saving) {
            Some(Ok(Some(path))) => self.status.say(format!("state saved in {}", path.display())),
            Some(Err(error)) => self.complain(&error),
            _ => {}
        }
    }

    fn complain(&mut self, error: &Error) {
        self.warnings.warn(error);
        self.menu.iter_mut().for_each(|menu| menu.complain(error));
    }

    /// Does something to the menu, if that is open, with all that its pages are about.
    pub(super) fn change_menu(&mut self, change: impl FnOnce(&mut Menu, Context)) {
        let Self { game, preferences, settings, library, menu, .. } = self;
        let context = Context { game: game.as_ref(), preferences: *preferences, settings, library };
        if let Some(menu) = menu {
            change(menu, context);
        }
        self.screen.is_stale = true;
    }

    fn try_to_execute(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Menu if self.menu.is_some() => self.close_menu(),
            Command::Menu => self.show(Page::Game),
            Command::Show(page) => self.show(page),
            Command::ShowManual => {
                self.game.as_ref().map(|it| it.bookmark).inspect(|it| self.show(Page::Manual(*it)));
            }
            Command::ShowToolTypes(title) => {
                let (host, program) = (&self.warnings.host, title.program.as_deref());
                let own = title.files.first().map(|it| catalogue::tool_types(host, it, program));
                self.show(Page::ToolTypes(title, own.unwrap_or_default()));
            }
            Command::Type(text) => self.change_menu(|menu, _| menu.set_typed(text)),
            Command::All(commands) => {
                commands.into_iter().try_for_each(|it| self.try_to_execute(it))?
            }
            Command::Open(opening) => self.open_files(opening, true)?,
            Command::Restart(opening) => self.open_files(opening, false)?,
            Command::Configure(title, key, words) => {
                self.settings.keep_option(&title.options(), key, &words)?;
            }
            Command::AddExtra(file) => {
                let extra = extras::add(&self.warnings.host, &file)?;
                self.status.say(format!("the extra {} has been added", extra.name));
            }
            Command::SetFolder(folder, is_in) => self.library.set_folder(&folder, is_in)?,
            Command::SetFavourite(title, is_in) => self.library.set_favourite(title, is_in)?,
            Command::SoundDevice(steps) => {
                self.settings.keep_sound_device(self.speaker.change_device(steps))?;
            }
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
                    Command::Save(_)
                        | Command::Accelerate(_)
                        | Command::Put { disk: None, .. }
                        | Command::Protect(..)
                        | Command::Cable(_)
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
                game.failure = None;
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
            Command::InsertSaveDisk(drive) => {
                game.insert_save_disk(drive).map(|()| in_drive(&game.run, drive))?
            }
            Command::Protect(disk, is_protected) => {
                game.check_unscripted()?;
                game.run.set_protected(disk, is_protected);
                format!("the disk is {}", if is_protected { "write-protected" } else { "writable" })
            }
            Command::Cable(address) => {
                game.check_unscripted()?;
                return game.run.set_cable(address.as_deref()).map(|()| None);
            }
            Command::Save(slot) => return game.begin_saving(slot).map(|()| None),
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
        if matches!(page, Page::Library { .. }) {
            self.library.refresh();
        }
        let behind = self.game.as_ref().map(|_| self.screen.picture.latest());
        self.menu.get_or_insert_with(|| Menu::new(behind));
        self.change_menu(|menu, context| menu.turn_to(page, context));
    }

    fn close_menu(&mut self) {
        if self.game.is_some() {
            self.menu = None;
        }
    }

    /// Shows a machine that has come from another moment, and lets go of what was held then.
    pub(super) fn after_a_jump(&mut self) -> Result<(), Error> {
        self.take_frame();
        let Some(game) = &mut self.game else { return Ok(()) };
        self.speaker.forget();
        game.failure = None;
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
