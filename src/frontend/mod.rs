//! The window: the picture, the sound device, the mouse and the keyboard, in real time.

mod buttons;
mod keyboard;
mod keymap;
mod pointer;
mod queue;
mod reservoir;
mod scaler;
mod speaker;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use minifb::{MouseMode, ScaleMode, WindowOptions};

use crate::input::{Button, Input, Port};
use crate::launch::{Action, Error, Run, Switches};
use crate::machine::Machine;
use crate::media::checksums::Identity;
use crate::time::Ticks;
use buttons::Buttons;
use keyboard::{Command, Keyboard};
use pointer::Pointer;
use queue::Queue;
use scaler::Scaler;
use speaker::Speaker;

const KEYS: &str = "joystick: cursor keys, right Ctrl | F12+D next disk | F12+R reset | F12+Q quit";

/// How long a message stays in the title bar.
const MESSAGE_TIME: Duration = Duration::from_secs(4);
/// When the host falls further behind than this, the lost time is given up rather than made up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);
/// How often the buttons are looked at where the window system does not queue their changes.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// The host's local time in seconds since 1970, because an Amiga knows no time zones.
pub fn local_date() -> i64 {
    chrono::Local::now().naive_local().and_utc().timestamp()
}

/// An open window.
pub struct Window {
    window: minifb::Window,
    scaler: Scaler,
    key_events: Receiver<(minifb::Key, bool)>,
    keyboard: Keyboard,
    buttons: Buttons,
    pointer: Pointer,
    queue: Queue,
    joystick: Switches,
    speaker: Speaker,
    /// The emulated time of the last frame, when it is due to end, and when one was last drawn.
    shown: Ticks,
    due: Instant,
    drawn: Instant,
    had_focus: bool,
    wants_to_quit: bool,
    message_ends: Option<Instant>,
}

impl Window {
    /// Opens a window that fits a machine's picture.
    pub fn open(machine: &Machine) -> Result<Self, Error> {
        let frame = machine.frame();
        let scaler = Scaler::new([frame.width(), frame.height()], machine.config().video);
        let [width, height] = scaler.window_size();
        // The buffer has the window's own size, but on a Retina display that is not in pixels.
        let scale_mode =
            if cfg!(target_os = "macos") { ScaleMode::Stretch } else { ScaleMode::UpperLeft };
        let options = WindowOptions { resize: true, scale_mode, ..WindowOptions::default() };
        let mut window =
            minifb::Window::new(&title(KEYS), width, height, options).map_err(no_display)?;
        window.set_target_fps(0);
        window.set_cursor_visibility(false);
        let (sender, key_events) = mpsc::channel();
        window.set_input_callback(Box::new(KeySender(sender)));
        window.update();
        Ok(Self {
            buttons: Buttons::of(&window),
            window,
            scaler,
            key_events,
            keyboard: Keyboard::default(),
            pointer: Pointer::default(),
            queue: Queue::default(),
            joystick: Switches::empty(),
            speaker: Speaker::open(machine),
            shown: machine.now(),
            due: Instant::now(),
            drawn: Instant::now(),
            had_focus: false,
            wants_to_quit: false,
            message_ends: None,
        })
    }

    /// Plays until the run is over, the user quits, or `is_interrupted`.
    pub fn play(mut self, run: &mut Run, is_interrupted: impl Fn() -> bool) -> Result<(), Error> {
        log::info!("{KEYS}");
        if matches!(run.rom, Identity::Aros(_)) && run.seconds() < 1.0 {
            self.announce("AROS takes up to 15 seconds to start");
        }
        while self.is_wanted() && !run.is_over() && !run.has_ended() && !is_interrupted() {
            for input in self.queue.next_frame() {
                run.act(&self.action_for(input))?;
            }
            let had_crashed = run.crash().is_some();
            run.advance()?;
            if let (false, Some((crash, _))) = (had_crashed, run.crash()) {
                self.announce(&format!("the Amiga crashed: {crash}; F12+R resets it"));
            }
            self.present(run)?;
        }
        Ok(())
    }

    /// Presents a frame that a script has run, and says whether the user wants more. The mouse and
    /// the keys do not reach the Amiga meanwhile.
    pub fn watch(&mut self, run: &mut Run) -> Result<bool, Error> {
        self.present(run)?;
        self.queue = Queue::default();
        Ok(self.is_wanted())
    }

    fn is_wanted(&self) -> bool {
        self.window.is_open() && !self.wants_to_quit
    }

    /// The mouse is in port 1 and the joystick in port 2.
    fn action_for(&mut self, input: Input) -> Action {
        const FIRE: Switches = Switches::FIRE.union(Switches::FIRE2);
        match input {
            Input::Key(key, is_down) => return Action::Key(key, is_down),
            Input::Mouse(_, right, down) => return Action::Roll([right, down]),
            Input::Button(Port::One, button, is_down) => return Action::Button(button, is_down),
            Input::Button(_, Button::Left, is_down) => self.joystick.set(Switches::FIRE, is_down),
            Input::Button(_, _, is_down) => self.joystick.set(Switches::FIRE2, is_down),
            Input::Stick(_, stick) => {
                self.joystick = self.joystick & FIRE | Switches::from_bits_retain(stick.bits())
            }
        }
        Action::Joystick(Port::Two, self.joystick)
    }

    /// Sounds and shows the frame that has just been run, and waits until the next is due.
    fn present(&mut self, run: &mut Run) -> Result<(), Error> {
        self.speaker.play(&run.machine);
        let (now, before) = (Instant::now(), std::mem::replace(&mut self.shown, run.machine.now()));
        let second = run.machine.config().video.ticks_per_second() as f64;
        self.due += Duration::from_secs_f64((self.shown - before).0 as f64 / second);
        if now > self.due + LONGEST_CATCH_UP {
            self.due = now;
        }
        // A late frame goes undrawn, to keep the sound whole.
        if now <= self.due || now > self.drawn + LONGEST_CATCH_UP {
            self.draw(&run.machine)?;
            self.drawn = now;
        }
        self.wait_until_due(run)?;
        if let Some((right, down)) = self.pointer.roll_at_edge() {
            self.queue.push(Input::Mouse(Port::One, right, down));
        }
        if self.message_ends.take_if(|end| *end < now).is_some() {
            self.window.set_title(&title(KEYS));
        }
        Ok(())
    }

    fn draw(&mut self, machine: &Machine) -> Result<(), Error> {
        let (frame, (width, height)) = (machine.frame(), self.window.get_size());
        if width == 0 || height == 0 {
            return Ok(());
        }
        self.scaler.fit([frame.width(), frame.height()], [width, height]);
        let pixels = self.scaler.draw(|y| frame.row(y));
        self.window.update_with_buffer(pixels, width, height).map_err(no_display)
    }

    /// Sleeps, and gathers what the user does meanwhile.
    fn wait_until_due(&mut self, run: &mut Run) -> Result<(), Error> {
        self.gather(run)?;
        loop {
            let left = self.due.saturating_duration_since(Instant::now());
            let nap = if self.buttons.need_polling() { left.min(POLL_INTERVAL) } else { left };
            thread::sleep(nap);
            self.window.update();
            self.gather(run)?;
            if nap == left {
                return Ok(());
            }
        }
    }

    fn gather(&mut self, run: &mut Run) -> Result<(), Error> {
        while let Ok((key, is_down)) = self.key_events.try_recv() {
            if let Some(command) = self.keyboard.change(key, is_down, &mut self.queue) {
                self.obey(command, run)?;
            }
        }
        // Keys that come up in another window are never reported to this one.
        let has_focus = self.window.is_active();
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            self.keyboard.release_all(&mut self.queue);
        }
        for change in self.buttons.changes(&self.window) {
            self.point_at(change.position);
            self.queue.push(Input::Button(Port::One, change.button, change.is_down));
        }
        self.point_at(self.window.get_unscaled_mouse_pos(MouseMode::Discard));
        Ok(())
    }

    /// Follows the host's pointer, which is `None` outside the window.
    fn point_at(&mut self, position: Option<(f32, f32)>) {
        let position = position.map(|(x, y)| self.scaler.locate([x, y]));
        if let Some((right, down)) = self.pointer.move_to(position, self.scaler.frame_size()) {
            self.queue.push(Input::Mouse(Port::One, right, down));
        }
    }

    fn obey(&mut self, command: Command, run: &mut Run) -> Result<(), Error> {
        match command {
            Command::NextDisk => {
                let before = run.first_disk().map(String::from);
                run.act(&Action::Swap)?;
                match run.first_disk().filter(|name| Some(*name) != before.as_deref()) {
                    Some(name) => self.announce(&format!("df0: {name}")),
                    None => self.announce("there is no other disk"),
                }
            }
            Command::Reset => {
                run.act(&Action::Reset)?;
                self.announce("reset");
            }
            Command::Joystick(mode) => self.announce(mode.describe()),
            Command::Quit => self.wants_to_quit = true,
        }
        Ok(())
    }

    fn announce(&mut self, message: &str) {
        log::info!("{message}");
        self.window.set_title(&title(message));
        self.message_ends = Some(Instant::now() + MESSAGE_TIME);
    }
}

fn title(text: &str) -> String {
    format!("Lorraine | {text}")
}

fn no_display(error: minifb::Error) -> Error {
    let cause = match error {
        minifb::Error::WindowCreate(cause) | minifb::Error::UpdateFailed(cause) => cause,
        other => other.to_string(),
    };
    Error::new(
        format!("there is no display to show a window on ({cause})"),
        "Use --headless, with --seconds and --screenshot, or run Lorraine on a desktop.",
    )
}

/// Passes on every change of a key in order, however brief.
struct KeySender(Sender<(minifb::Key, bool)>);

impl minifb::InputCallback for KeySender {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        // The receiver lives as long as the window.
        let _ = self.0.send((key, is_down));
    }
}
