//! The host's mouse buttons.
//!
//! minifb tells only whether a button is down, and a trackpad's tap can be over between two looks.
//! Under X11 an invisible window over the picture therefore takes the presses and releases
//! themselves. Elsewhere the buttons are polled often.

use minifb::{MouseButton, MouseMode, Window};

use crate::input::Button;

const BUTTONS: [(MouseButton, Button); 3] = [
    (MouseButton::Left, Button::Left),
    (MouseButton::Middle, Button::Middle),
    (MouseButton::Right, Button::Right),
];

/// A press or a release.
pub struct Change {
    pub button: Button,
    pub is_down: bool,
    /// Where in the window it happened.
    pub position: Option<(f32, f32)>,
}

/// The source of a window's button changes.
pub enum Buttons {
    #[cfg(target_os = "linux")]
    X11(Box<x11rb::rust_connection::RustConnection>),
    Polled([bool; BUTTONS.len()]),
}

impl Buttons {
    /// The best source there is.
    pub fn of(#[allow(unused_variables, reason = "only X11 needs it")] window: &Window) -> Self {
        #[cfg(target_os = "linux")]
        match x11::cover(window) {
            Ok(connection) => return Self::X11(Box::new(connection)),
            Err(error) => log::debug!("polling the mouse buttons: {error}"),
        }
        Self::Polled(Default::default())
    }

    /// Whether a change is lost unless it is looked for in time.
    pub fn need_polling(&self) -> bool {
        matches!(self, Self::Polled(_))
    }

    /// What has happened since the last call, in order.
    pub fn changes(&mut self, window: &Window) -> Vec<Change> {
        match self {
            #[cfg(target_os = "linux")]
            Self::X11(connection) => x11::changes(connection),
            Self::Polled(held) => {
                let position = window.get_unscaled_mouse_pos(MouseMode::Discard);
                let change = |(held, (host, button)): (&mut bool, _)| {
                    let is_down = window.get_mouse_down(host);
                    let has_changed = std::mem::replace(held, is_down) != is_down;
                    has_changed.then_some(Change { button, is_down, position })
                };
                held.iter_mut().zip(BUTTONS).filter_map(change).collect()
            }
        }
    }
}

#[cfg(target_os = "linux")]
mod x11 {
    use x11rb::connection::Connection;
    use x11rb::protocol::Event;
    use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, WindowClass};
    use x11rb::rust_connection::RustConnection;

    use super::{BUTTONS, Change};

    /// Larger than any window, which clips it.
    const SIZE: u16 = i16::MAX as u16;

    /// Lays a window that only takes buttons over minifb's. Keys still pass through it.
    pub fn cover(window: &minifb::Window) -> Result<RustConnection, Box<dyn std::error::Error>> {
        let (connection, _) = RustConnection::connect(None)?;
        let (id, parent) = (connection.generate_id()?, window.get_window_handle().addr() as u32);
        let wanted = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE;
        let settings = CreateWindowAux::new().event_mask(wanted);
        connection
            .create_window(
                0,
                id,
                parent,
                0,
                0,
                SIZE,
                SIZE,
                0,
                WindowClass::INPUT_ONLY,
                0,
                &settings,
            )?
            .check()?;
        connection.map_window(id)?.check()?;
        Ok(connection)
    }

    pub fn changes(connection: &RustConnection) -> Vec<Change> {
        let change = |event| {
            let (event, is_down) = match event {
                Event::ButtonPress(event) => (event, true),
                Event::ButtonRelease(event) => (event, false),
                _ => return None,
            };
            let (_, button) = *BUTTONS.get(usize::from(event.detail).checked_sub(1)?)?;
            let position = Some((event.event_x.into(), event.event_y.into()));
            Some(Change { button, is_down, position })
        };
        std::iter::from_fn(|| connection.poll_for_event().ok()?).filter_map(change).collect()
    }
}
