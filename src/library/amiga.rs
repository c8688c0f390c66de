//! An Amiga to run.

use std::fmt;
use std::path::Path;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::Duration;

use lorraine_emulator::player::{Failure, Player};
use lorraine_emulator::script::Script;
use lorraine_emulator::windows::Screen;
use lorraine_emulator::{
    Action, Button, ErrorKind, Key, Notice, Options, OutputKind, Port, Run, ScreenText, StateFile,
    Switches,
};

use super::error::Error;
use super::picture::Picture;
use crate::host::this_computer;
use crate::runner::{save_in_a_temporary_folder, start_test};

/// So many notices wait to be taken. Later ones are dropped.
const MOST_NOTICES: usize = 1000;

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MouseButton {
    /// The select button.
    Left,
    /// The menu button.
    Right,
    /// The button that few Amiga mice have.
    Middle,
}

/// A switch of a joystick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Joy {
    /// Away from the player.
    Up,
    /// Towards the player.
    Down,
    /// To the left.
    Left,
    /// To the right.
    Right,
    /// The fire button.
    Fire,
    /// The second fire button.
    Fire2,
}

/// An emulated Amiga. Time passes for it only within the methods that run it, and the same calls
/// give the same results on every host.
pub struct Amiga {
    run: Run,
    notices: Receiver<Notice>,
}

impl Amiga {
    pub(crate) fn start(options: Options) -> Result<Self, Error> {
        let (sender, notices) = sync_channel(MOST_NOTICES);
        let host = this_computer().telling(move |notice| _ = sender.try_send(notice));
        Ok(Self { run: start_test(&host, options, true).map_err(Error)?, notices })
    }

    /// Plays steps of the script language, such as `click text "OK"` or `expect screen a.png`.
    /// Paths start from the working folder, which under `cargo test` is the package's.
    ///
    /// With `LORRAINE_UPDATE=1` in the environment, references that are missing or differ are
    /// written, as by `lorraine test --update`.
    ///
    /// # Errors
    /// If a step is misspelt, in which case none is played, or if one fails. The error then names
    /// the line, and a temporary folder with pictures.
    pub fn play(&mut self, steps: &str) -> Result<(), Error> {
        self.try_to_play(steps)?.map_err(|mut failure| {
            save_in_a_temporary_folder(self.run.host(), &mut failure);
            Error::of_failure(&failure)
        })
    }

    /// The same, but a step's failure comes with its pictures.
    pub(crate) fn try_to_play(&mut self, steps: &str) -> Result<Result<(), Box<Failure>>, Error> {
        let script = Script::parse(self.run.host(), steps, Path::new("steps")).map_err(Error)?;
        if script.run.is_some() {
            let cause = "this Amiga is running already; leave the `run` step out";
            return Err(Error::new(ErrorKind::Usage, cause));
        }
        let mut player = Player::new(&mut self.run);
        player.updates = std::env::var_os("LORRAINE_UPDATE").is_some_and(|value| value == "1");
        Ok(player.play(&script))
    }

    /// The text on the screen that is drawn in a font of the Amiga's system, line by line.
    pub fn text(&self) -> Vec<String> {
        self.run.text()
    }

    /// The same text by text, each with its place in a screenshot.
    pub fn texts(&self) -> Vec<ScreenText> {
        self.run.texts()
    }

    /// Intuition's screens, the front one first, with their windows, gadgets and menus.
    pub fn screens(&self) -> Vec<Screen> {
        self.run.screens()
    }

    /// Where each task is and what it waits for, line by line.
    pub fn tasks(&self) -> Vec<String> {
        self.run.whereabouts()
    }

    /// The model and the ROM, in a line.
    pub fn machine(&self) -> String {
        self.run.description()
    }

    /// The notes and warnings since the last call, such as that of a library which the program
    /// could not open. Up to 1,000 wait here.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.notices.try_iter().collect()
    }

    /// Runs so many frames: 50 a second in PAL.
    ///
    /// # Errors
    /// If the Amiga crashes meanwhile, or a limit set by the option `seconds` or `frames` is
    /// passed. After a crash it can still be looked at, run and reset.
    pub fn run_frames(&mut self, frames: u64) -> Result<(), Error> {
        for _ in 0..frames {
            if self.run.is_over() {
                return Err(Error::new(ErrorKind::TimeLimit, "the run has reached its time limit"));
            }
            if self.run.wants_input() {
                return Err(Error::new(
                    ErrorKind::Unmet,
                    "the program waits for its standard input",
                ));
            }
            let had_crashed = self.run.crash().is_some();
            self.run.advance().map_err(Error)?;
            if let (false, Some(report)) = (had_crashed, self.run.crash()) {
                return Err(Error::new(ErrorKind::Crash, report));
            }
        }
        Ok(())
    }

    /// Runs whole frames until so much emulated time has passed. It fails as
    /// [`run_frames`](Self::run_frames) does.
    pub fn run_for(&mut self, time: Duration) -> Result<(), Error> {
        let end = self.elapsed().saturating_add(time);
        while self.elapsed() < end {
            self.run_frames(1)?;
        }
        Ok(())
    }

    /// The emulated time since power-on.
    pub fn elapsed(&self) -> Duration {
        Duration::from_secs_f64(self.run.seconds())
    }

    fn act(&mut self, action: Action) -> Result<(), Error> {
        self.run.act(&action).map_err(Error)
    }

    /// Adds to the standard input of a program that was started from the shell, and says whether
    /// more may follow. Until this is called, that input is empty.
    pub fn give_input(&mut self, bytes: &[u8], is_open: bool) {
        self.run.give_input(bytes, is_open);
    }

    /// Puts a key down or lets it up. It is named as in scripts: `"a"`, `"f1"`, `"ramiga"`.
    pub fn set_key(&mut self, name: &str, is_down: bool) -> Result<(), Error> {
        let key = Key::named(name)
            .ok_or_else(|| Error::new(ErrorKind::Usage, format!("there is no key `{name}`")))?;
        self.act(Action::Key(key, is_down))
    }

    /// Rolls the mouse by so many counts, about 100 in each of the following frames. To put the
    /// pointer somewhere, [`play`](Self::play) the step `move`.
    pub fn roll_mouse(&mut self, right: i32, down: i32) -> Result<(), Error> {
        self.act(Action::Roll([right, down]))
    }

    /// Puts a button of the mouse down or lets it up.
    pub fn set_mouse_button(&mut self, button: MouseButton, is_down: bool) -> Result<(), Error> {
        let button = match button {
            MouseButton::Left => Button::Left,
            MouseButton::Right => Button::Right,
            MouseButton::Middle => Button::Middle,
        };
        self.act(Action::Button(button, is_down))
    }

    /// Closes these switches of the joystick in port 1 or 2, and opens the others.
    pub fn set_joystick(&mut self, port: u8, closed: &[Joy]) -> Result<(), Error> {
        let port = match port {
            1 => Port::One,
            2 => Port::Two,
            _ => {
                return Err(Error::new(
                    ErrorKind::Usage,
                    format!("there is no port {port}; a joystick is usually in 2"),
                ));
            }
        };
        let switch = |joy: &Joy| match joy {
            Joy::Up => Switches::UP,
            Joy::Down => Switches::DOWN,
            Joy::Left => Switches::LEFT,
            Joy::Right => Switches::RIGHT,
            Joy::Fire => Switches::FIRE,
            Joy::Fire2 => Switches::FIRE2,
        };
        self.act(Action::Joystick(port, closed.iter().map(switch).collect()))
    }

    /// Puts a disk image into a connected drive, 0 being `df0`. A disk that was in a drive before
    /// comes back with what was written to it.
    pub fn insert_disk(&mut self, drive: u8, image: impl AsRef<Path>) -> Result<(), Error> {
        self.act(Action::Insert(drive.into(), image.as_ref().into()))
    }

    /// Takes the disk out of a drive.
    pub fn eject_disk(&mut self, drive: u8) -> Result<(), Error> {
        self.act(Action::Eject(drive.into()))
    }

    /// Presses Ctrl and both Amiga keys.
    pub fn reset(&mut self) -> Result<(), Error> {
        self.act(Action::Reset)
    }

    /// The whole Amiga as a save state, such as `--save-state` writes. It names the ROM, and holds
    /// the disks as they have been written.
    pub fn save_state(&mut self) -> Result<Vec<u8>, Error> {
        self.run.save_state().map_err(Error)
    }

    /// Goes to a save state of an Amiga with the same ROM and files.
    ///
    /// # Errors
    /// If the state is damaged, is from a newer version or is another Amiga's. This one is then
    /// as it was.
    pub fn load_state(&mut self, state: &[u8]) -> Result<(), Error> {
        let file = StateFile { path: "the state's bytes".into(), bytes: state.into() };
        self.run.load_state(&file).map_err(Error)
    }

    /// The last whole frame, with overscan. Its size depends on the display mode.
    pub fn screenshot(&self) -> Picture {
        Picture(self.run.screenshot())
    }

    /// Writes it as a PNG, but not over a file of another kind.
    pub(crate) fn save_screenshot(&self, path: &Path) -> Result<(), Error> {
        OutputKind::Picture.check(self.run.host(), path).map_err(Error)?;
        self.screenshot().save(path)
    }

    /// The sound since the last call: 48,000 samples a second, each left and right. It is then
    /// forgotten, also for `expect audio`.
    pub fn take_samples(&mut self) -> Result<Vec<[i16; 2]>, Error> {
        self.run.transcript().take_samples().map_err(Error)
    }

    /// The bytes that have left the serial port since the last call, or since the text that the
    /// last `wait serial` found.
    pub fn take_serial(&mut self) -> Result<Vec<u8>, Error> {
        self.run.transcript().take_serial().map_err(Error)
    }

    /// The same for the standard output of a program that was started from the shell, in Latin-1.
    pub fn take_output(&mut self) -> Result<Vec<u8>, Error> {
        self.run.transcript().take_output().map_err(Error)
    }

    /// The program's return code, once it has ended. A disk that boots by itself has none.
    pub fn exit_code(&self) -> Option<i32> {
        self.run.exit_code()
    }

    /// A file of the host drive with the Amiga's changes, by its path from the program's drawer or
    /// from a volume.
    pub fn read_file(&self, path: &str) -> Option<Vec<u8>> {
        self.run.read_file(path)
    }

    /// Bytes of RAM or ROM, unless some of the addresses hold neither. The Amiga does not notice.
    pub fn read_memory(&self, address: u32, length: u32) -> Option<Vec<u8>> {
        (address..address.checked_add(length)?).map(|at| self.run.peek(at)).collect()
    }

    /// The names of the program's symbols.
    pub fn symbols(&self) -> Vec<String> {
        self.run.symbol_names().map(Into::into).collect()
    }

    /// Where one of them is, once the program has been loaded.
    pub fn address_of(&self, symbol: &str) -> Option<u32> {
        self.run.address_of(symbol)
    }

    /// Switches off, and completes the files that options such as `audio` asked for. An Amiga
    /// without such options can simply be dropped.
    pub fn finish(self) -> Result<(), Error> {
        self.run.finish().map_err(Error)
    }
}

impl fmt::Debug for Amiga {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} at {:.2} s", self.run.description(), self.run.seconds())
    }
}
