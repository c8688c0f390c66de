//! The library's public face: an [`Amiga`] to run, and the few values that go in and come out.
//!
//! It shows nothing of the chips, so that they can change freely. Scripts are played on it too.

mod builder;
pub(crate) mod picture;
mod spool;

use std::fmt;
use std::path::Path;
use std::time::Duration;

pub use self::builder::Builder;
pub use self::picture::Picture;
pub(crate) use self::spool::Spool;
use crate::input::{Button, Key, Port};
use crate::launch::state::StateFile;
use crate::launch::{self, Action, Run, Switches};
use crate::media::png::Image;
use crate::media::wav;
use crate::sound::Synthesiser;

/// Why something could not be done. Its text names the cause and, where there is one, the remedy.
pub struct Error(pub(crate) String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same as [`Display`](fmt::Display), because that is what a failing test prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl Error {
    pub(crate) fn of(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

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
    pub(crate) run: Run,
    pub(crate) serial: Spool,
    pub(crate) output: Spool,
    /// The data of a WAV file.
    pub(crate) sound: Spool,
    synthesiser: Option<Synthesiser>,
}

impl Amiga {
    /// Begins to describe an Amiga.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Takes over a run that has just started. Making samples takes time that most scripts can save.
    pub(crate) fn new(run: Run, wants_sound: bool) -> Result<Self, launch::Error> {
        let synthesiser = wants_sound.then(|| run.first_synthesiser());
        let [serial, output, sound] = [(); 3].map(|()| Spool::new());
        let mut amiga = Self { run, serial, output, sound, synthesiser };
        amiga.collect().map(|()| amiga)
    }

    /// Runs one frame.
    pub(crate) fn advance(&mut self) -> Result<(), launch::Error> {
        self.run.advance()?;
        self.collect()
    }

    /// Keeps what came out in the run's last step.
    fn collect(&mut self) -> Result<(), launch::Error> {
        let machine = &self.run.machine;
        if let Some(synthesiser) = &mut self.synthesiser {
            self.sound.append(&wav::data(synthesiser.render(machine.sound(), machine.now())))?;
        }
        self.output.append(self.run.output())?;
        self.serial.append(machine.serial())
    }

    /// Runs so many frames: 50 a second in PAL.
    ///
    /// # Errors
    /// If the Amiga crashes meanwhile, or a limit set by the option `seconds` or `frames` is
    /// passed. After a crash it can still be looked at, run and reset.
    pub fn run_frames(&mut self, frames: u64) -> Result<(), Error> {
        for _ in 0..frames {
            if self.run.is_over() {
                return Err(Error::of("the run has reached its time limit"));
            }
            let had_crashed = self.run.crash().is_some();
            self.advance().map_err(Error::of)?;
            if let (false, Some(report)) = (had_crashed, self.run.crash_report()) {
                return Err(Error(report));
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
        self.run.act(&action).map_err(Error::of)
    }

    /// Puts a key down or lets it up. It is named as in scripts: `"a"`, `"f1"`, `"ramiga"`.
    pub fn set_key(&mut self, name: &str, is_down: bool) -> Result<(), Error> {
        let key = Key::named(name).ok_or_else(|| Error(format!("there is no key `{name}`")))?;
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
            _ => return Err(Error(format!("there is no port {port}; a joystick is usually in 2"))),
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
        self.run.save_state(self.synthesiser.clone()).map_err(Error::of)
    }

    /// Goes to a save state of an Amiga with the same ROM and files.
    ///
    /// # Errors
    /// If the state is damaged, is from a newer version or is another Amiga's. This one is then
    /// as it was.
    pub fn load_state(&mut self, state: &[u8]) -> Result<(), Error> {
        let file = StateFile { path: "the state's bytes".into(), bytes: state.into() };
        self.run.load_state(&file).map_err(Error::of)?;
        self.synthesiser = self.synthesiser.take().map(|_| self.run.first_synthesiser());
        Ok(())
    }

    /// The last whole frame, with overscan. Its size depends on the display mode.
    pub fn screenshot(&self) -> Picture {
        Picture(Image::of(self.run.machine.frame()))
    }

    /// The sound since the last call: 48,000 samples a second, each left and right. It is then
    /// forgotten, also for `expect audio`.
    pub fn take_samples(&mut self) -> Result<Vec<[i16; 2]>, Error> {
        let bytes = std::mem::replace(&mut self.sound, Spool::new()).take().map_err(Error::of)?;
        let sample = |&[a, b, c, d]: &[u8; 4]| [[a, b], [c, d]].map(i16::from_le_bytes);
        Ok(bytes.as_chunks().0.iter().map(sample).collect())
    }

    /// The bytes that have left the serial port since the last call, or since the text that the
    /// last `wait serial` found.
    pub fn take_serial(&mut self) -> Result<Vec<u8>, Error> {
        self.serial.take().map_err(Error::of)
    }

    /// The same for the standard output of a program that was started from the shell, in Latin-1.
    pub fn take_output(&mut self) -> Result<Vec<u8>, Error> {
        self.output.take().map_err(Error::of)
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
        (address..address.checked_add(length)?).map(|at| self.run.machine.peek(at)).collect()
    }

    /// Switches off, and completes the files that options such as `audio` asked for. An Amiga
    /// without such options can simply be dropped.
    pub fn finish(self) -> Result<(), Error> {
        self.run.finish().map_err(Error::of)
    }
}

impl fmt::Debug for Amiga {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} at {:.2} s", self.run.description, self.run.seconds())
    }
}
