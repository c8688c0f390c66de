//! The host's window: pixels go out, and what the user does comes in as events.

mod event;
mod extras;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(target_os = "linux")]
mod x11_drops;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use lorraine_emulator::Error;
use minifb::{Key, MouseMode, ScaleMode, WindowOptions};

use self::event::BUTTONS;
pub use self::event::Event;
use self::extras::{Display, Extras};
#[cfg(target_os = "macos")]
use self::macos::connect;
#[cfg(windows)]
use self::windows::connect;
#[cfg(target_os = "linux")]
use self::x11::connect;
use super::keymap;

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
fn connect() -> Option<Box<dyn Extras>> {
    None
}

pub struct Surface {
    /// There is none once the display has gone.
    window: Option<minifb::Window>,
    extras: Option<Box<dyn Extras>>,
    keys: Receiver<Event>,
    /// The time between two of the display's frames.
    pub refresh: Duration,
    /// What was last seen, where that has to be polled.
    pointer: Option<[f32; 2]>,
    buttons: [bool; BUTTONS.len()],
    /// What polling has found while the window was drawn.
    polled: Vec<Event>,
    holds_alt: bool,
    is_closed: bool,
    has_focus: bool,
    shows_pointer: bool,
    is_captured: bool,
    is_full_screen: bool,
}

impl Surface {
    /// Opens a window that takes most of the display's height.
    pub fn open() -> Result<Self, Error> {
        let mut extras = connect();
        let display = extras.as_ref().and_then(|extras| extras.display());
        let Display { height, hertz } = display.unwrap_or(Display { height: 900, hertz: 60.0 });
        let height = (height * 4 / 5).max(600);
        // The buffer has the window's own size, but on a Retina display that is not in pixels.
        let scale_mode =
            if cfg!(target_os = "macos") { ScaleMode::Stretch } else { ScaleMode::UpperLeft };
        let options = WindowOptions { resize: true, scale_mode, ..WindowOptions::default() };
        let mut window =
            minifb::Window::new("Lorraine", height * 5 / 4, height, options).map_err(no_display)?;
        window.set_target_fps(0);
        // Other systems count these calls, and would then never hide the pointer.
        if cfg!(target_os = "linux") {
            window.set_cursor_visibility(true);
        }
        let (sender, keys) = mpsc::channel();
        window.set_input_callback(Box::new(KeySender(sender)));
        window.update();
        extras.take_if(|extras| extras.attach(&mut window).is_none());
        Ok(Self {
            window: Some(window),
            extras,
            keys,
            refresh: Duration::from_secs_f64(1.0 / hertz),
            pointer: None,
            buttons: Default::default(),
            polled: Vec::new(),
            holds_alt: false,
            is_closed: false,
            has_focus: false,
            shows_pointer: true,
            is_captured: false,
            is_full_screen: false,
        })
    }

    /// Xlib ends the process at its first call to a server that has gone, even to close a window.
    /// So that the run can end in good order, the server is asked first by another way.
    fn window(&mut self) -> Option<&mut minifb::Window> {
        let is_gone = |_: &mut _| self.extras.as_ref().is_some_and(|it| !it.is_connected());
        std::mem::forget(self.window.take_if(is_gone));
        self.window.as_mut()
    }

    pub fn is_open(&self) -> bool {
        !self.is_closed && self.window.as_ref().is_some_and(minifb::Window::is_open)
    }

    pub fn size(&self) -> [usize; 2] {
        let size = self.window.as_ref().map(minifb::Window::get_size).unwrap_or_default();
        <[usize; 2]>::from(size).map(|length| length.max(1))
    }

    pub fn set_title(&mut self, title: &str) {
        self.window().into_iter().for_each(|window| window.set_title(title));
    }

    pub fn show(&mut self, pixels: &[u32], [width, height]: [usize; 2]) -> Result<(), Error> {
        let Some(window) = self.window() else { return Ok(()) };
        window.update_with_buffer(pixels, width, height).map_err(no_display)?;
        // minifb forgets the wheel at its next update.
        self.poll_mouse();
        Ok(())
    }

    /// Whether a tap is lost unless it is looked for in time.
    pub fn needs_polling(&self) -> bool {
        !self.extras.as_ref().is_some_and(|extras| extras.tells_of_the_mouse())
    }

    pub fn show_pointer(&mut self, shows: bool) {
        if std::mem::replace(&mut self.shows_pointer, shows) != shows {
            self.window().into_iter().for_each(|window| window.set_cursor_visibility(shows));
        }
    }

    pub fn is_captured(&self) -> bool {
        self.is_captured
    }

    /// Keeps the mouse in the window, where that can be done, or lets it go.
    pub fn capture(&mut self, wanted: bool) {
        if self.is_captured != wanted {
            let is_done = self.extras.as_mut().and_then(|extras| extras.capture(wanted)).is_some();
            self.is_captured = wanted && is_done;
        }
    }

    pub fn is_full_screen(&self) -> bool {
        self.is_full_screen
    }

    /// Fills the screen, where that can be done, or stops doing so.
    pub fn fill_screen(&mut self, wanted: bool) {
        if self.is_full_screen != wanted {
            let is_done = self.extras.as_mut().and_then(|it| it.fill_screen(wanted)).is_some();
            self.is_full_screen = wanted && is_done;
        }
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> Vec<Event> {
        let Some(window) = self.window() else { return Vec::new() };
        window.update();
        // On macOS minifb gives the opposite.
        let has_focus = window.is_active() != cfg!(target_os = "macos");
        // On Windows it swallows Alt+F4.
        let has_f4 = cfg!(windows) && window.is_key_down(Key::F4);
        self.poll_mouse();
        let (size, mut events) = (self.size(), std::mem::take(&mut self.polled));
        events.extend(self.extras.iter_mut().flat_map(|extras| extras.events(size)));
        for event in &events {
            if let Event::KeyDown(Key::LeftAlt, _) | Event::KeyUp(Key::LeftAlt) = event {
                self.holds_alt = matches!(event, Event::KeyDown(..));
            }
        }
        self.is_closed |= has_f4 && self.holds_alt;
        for event in self.keys.try_iter() {
            match (events.last_mut(), event) {
                (Some(Event::KeyDown(key, text @ None)), Event::Text(sign))
                    if keymap::writes(*key) =>
                {
                    *text = Some(sign);
                }
                _ => events.push(event),
            }
        }
        if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus {
            events.push(Event::FocusLost);
        }
        events
    }

    pub fn take_dropped(&mut self) -> Vec<PathBuf> {
        self.extras.as_mut().map(|extras| extras.take_dropped()).unwrap_or_default()
    }

    fn poll_mouse(&mut self) {
        let Some(window) = self.window.as_ref().filter(|_| self.needs_polling()) else { return };
        let pointer = window.get_unscaled_mouse_pos(MouseMode::Discard).map(Into::into);
        let has_moved = std::mem::replace(&mut self.pointer, pointer) != pointer;
        let events = &mut self.polled;
        events.extend((has_moved && !self.is_captured).then_some(Event::Pointer(pointer)));
        for (held, (host, button)) in self.buttons.iter_mut().zip(BUTTONS) {
            let is_down = window.get_mouse_down(host);
            let has_changed = std::mem::replace(held, is_down) != is_down;
            events.extend(has_changed.then_some(Event::Button(button, is_down)));
        }
        let wheel = window.get_scroll_wheel().filter(|(_, up)| *up != 0.0);
        events.extend(wheel.map(|(_, up)| Event::Wheel(-up.signum() as i32)));
    }
}

fn no_display(error: minifb::Error) -> Error {
    let cause = match error {
        minifb::Error::WindowCreate(cause) | minifb::Error::UpdateFailed(cause) => cause,
        other => other.to_string(),
    };
    Error::usage(
        format!("there is no display to show a window on ({cause})"),
        "Use --headless, with --seconds and --screenshot, or run Lorraine on a desktop.",
    )
}

/// Passes on every change of a key in order, however brief. The receiver outlives it.
struct KeySender(Sender<Event>);

impl minifb::InputCallback for KeySender {
    fn add_char(&mut self, code: u32) {
        if let Some(sign) = char::from_u32(code).filter(|sign| !sign.is_control()) {
            let _ = self.0.send(Event::Text(sign));
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        if key != Key::Unknown {
            let _ =
                self.0.send(if is_down { Event::KeyDown(key, None) } else { Event::KeyUp(key) });
        }
    }
}
