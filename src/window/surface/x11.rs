//! What minifb leaves out, asked of the X server over a connection of our own.
//!
//! minifb tells only whether a button is down, and a trackpad's tap can be over between two looks.
//! So an invisible window over the picture takes the mouse's events themselves. Keys still pass
//! through it.

use std::path::PathBuf;

use lorraine_media::png::Image;
use x11rb::connection::Connection;
use x11rb::protocol::Event as X;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux,
    ConnectionExt, CreateWindowAux, EventMask, GrabMode, GrabStatus, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::event::{BUTTONS, Event};
use super::extras::{Display, Extras};
use super::x11_drops::Drops;

const ICON: &[u8] = include_bytes!("../../../packaging/lorraine.png");
/// Larger than any window, which clips it.
const SIZE: u16 = i16::MAX as u16;
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;

struct X11 {
    connection: RustConnection,
    screen: usize,
    /// minifb's window, and the one over it.
    window: u32,
    cover: u32,
    pointer: [i32; 2],
    is_captured: bool,
    /// The request that is moving the captured pointer, and how far.
    warp: Option<(u64, [i32; 2])>,
    /// Where the window was before it filled a screen that has no window manager.
    usual_place: Option<ConfigureWindowAux>,
    drops: Option<Drops>,
}

fn mouse_events() -> EventMask {
    EventMask::BUTTON_PRESS
        | EventMask::BUTTON_RELEASE
        | EventMask::POINTER_MOTION
        | EventMask::ENTER_WINDOW
        | EventMask::LEAVE_WINDOW
}

pub fn connect() -> Option<Box<dyn Extras>> {
    let (connection, screen) = RustConnection::connect(None).ok()?;
    let (window, cover, pointer) = (NONE, NONE, [0; 2]);
    let (is_captured, warp, usual_place, drops) = Default::default();
    Some(Box::new(X11 {
        connection,
        screen,
        window,
        cover,
        pointer,
        is_captured,
        warp,
        usual_place,
        drops,
    }))
}

impl X11 {
    fn root(&self) -> u32 {
        self.connection.setup().roots[self.screen].root
    }

    fn atom(&self, name: &str) -> Option<Atom> {
        Some(self.connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom)
    }

    fn move_to(&mut self, place: [i16; 2]) -> Event {
        let before = std::mem::replace(&mut self.pointer, place.map(i32::from));
        match self.is_captured {
            true => Event::Rolled([0, 1].map(|axis| self.pointer[axis] - before[axis])),
            false => Event::Pointer(Some(place.map(f32::from))),
        }
    }

    /// Keeps the captured pointer from the edges. The move is relative, so none of the user's is lost.
    fn recentre(&mut self, size: [usize; 2]) -> Option<()> {
        let by = [0, 1].map(|axis| size[axis] as i32 / 2 - self.pointer[axis]);
        let is_astray = (0..2).any(|axis| by[axis].abs() > size[axis] as i32 / 8);
        if self.is_captured && is_astray && self.warp.is_none() {
            let x = &self.connection;
            let request =
                x.warp_pointer(NONE, NONE, 0, 0, 0, 0, by[0] as i16, by[1] as i16).ok()?;
            self.warp = Some((request.sequence_number(), by));
            x.flush().ok()?;
        }
        Some(())
    }

    /// Gives the window its class, by which a desktop knows it, and its icon.
    fn introduce(&self) -> Option<()> {
        let (x, replace, class) = (&self.connection, PropMode::REPLACE, b"lorraine\0Lorraine\0");
        x.change_property8(replace, self.window, AtomEnum::WM_CLASS, AtomEnum::STRING, class)
            .ok()?;
        let icon = Image::read(ICON).ok()?;
        let opaque = icon.pixels.iter().map(|pixel| pixel | 0xFF00_0000);
        let data =
            Vec::from_iter([icon.width as u32, icon.height as u32].into_iter().chain(opaque));
        let name = self.atom("_NET_WM_ICON")?;
        x.change_property32(replace, self.window, name, AtomEnum::CARDINAL, &data).ok().map(drop)
    }
}

impl Extras for X11 {
    /// The first monitor that is on.
    fn display(&self) -> Option<Display> {
        let x = &self.connection;
        let resources = x.randr_get_screen_resources_current(self.root()).ok()?.reply().ok()?;
        resources.crtcs.iter().find_map(|&crtc| {
            let crtc =
                x.randr_get_crtc_info(crtc, resources.config_timestamp).ok()?.reply().ok()?;
            let mode = resources.modes.iter().find(|mode| mode.id == crtc.mode)?;
            let hertz =
                f64::from(mode.dot_clock) / (f64::from(mode.htotal) * f64::from(mode.vtotal));
            let hertz = if (24.0..500.0).contains(&hertz) { hertz } else { 60.0 };
            Some(Display { height: crtc.height.min(crtc.width).into(), hertz })
        })
    }

    fn attach(&mut self, window: &mut minifb::Window) -> Option<()> {
        let x = &self.connection;
        (self.cover, self.window) =
            (x.generate_id().ok()?, window.get_window_handle().addr() as u32);
        let settings = CreateWindowAux::new().event_mask(mouse_events());
        let class = WindowClass::INPUT_ONLY;
        let made =
            x.create_window(0, self.cover, self.window, 0, 0, SIZE, SIZE, 0, class, 0, &settings);
        made.ok()?.check().ok()?;
        let exposures = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        x.change_window_attributes(self.window, &exposures).ok()?;
        self.introduce();
        self.drops = Drops::accept(x, self.window, self.cover);
        x.map_window(self.cover).ok()?.check().ok()
    }

    fn tells_of_the_mouse(&self) -> bool {
        true
    }

    fn take_dropped(&mut self) -> Vec<PathBuf> {
        self.drops.as_mut().map(|drops| std::mem::take(&mut drops.files)).unwrap_or_default()
    }

    fn is_connected(&self) -> bool {
        self.connection.get_input_focus().is_ok_and(|cookie| cookie.reply().is_ok())
    }

    fn events(&mut self, size: [usize; 2]) -> Vec<Event> {
        let mut events = Vec::new();
        while let Ok(Some((event, sequence))) = self.connection.poll_for_event_with_sequence() {
            if let Some((_, by)) = self.warp.take_if(|(request, _)| *request <= sequence) {
                self.pointer = [0, 1].map(|axis| self.pointer[axis] + by[axis]);
            }
            match event {
                X::MotionNotify(event) => events.push(self.move_to([event.event_x, event.event_y])),
                X::EnterNotify(event) if !self.is_captured => {
                    events.push(self.move_to([event.event_x, event.event_y]))
                }
                X::LeaveNotify(_) if !self.is_captured => events.push(Event::Pointer(None)),
                X::ButtonPress(event) if matches!(event.detail, WHEEL_UP | WHEEL_DOWN) => {
                    events.push(Event::Wheel(if event.detail == WHEEL_UP { -1 } else { 1 }));
                }
                X::ButtonPress(button) | X::ButtonRelease(button) => {
                    events.push(self.move_to([button.event_x, button.event_y]));
                    let known = BUTTONS.get(usize::from(button.detail).wrapping_sub(1));
                    let is_down = matches!(event, X::ButtonPress(_));
                    events.extend(known.map(|(_, button)| Event::Button(*button, is_down)));
                }
                X::ClientMessage(message) if let Some(drops) = &mut self.drops => {
                    drops.hear(&self.connection, &message);
                }
                X::SelectionNotify(_) if let Some(drops) = &mut self.drops => {
                    drops.receive(&self.connection);
                }
                X::Expose(_) => events.push(Event::Uncovered),
                _ => {}
            }
        }
        self.recentre(size);
        events
    }

    fn capture(&mut self, wanted: bool) -> Option<()> {
        let x = &self.connection;
        self.is_captured = false;
        if !wanted {
            return x.ungrab_pointer(CURRENT_TIME).ok()?.check().ok();
        }
        let (mode, events) = (GrabMode::ASYNC, mouse_events());
        let grab =
            x.grab_pointer(false, self.cover, events, mode, mode, self.window, NONE, CURRENT_TIME);
        self.is_captured = grab.ok()?.reply().ok()?.status == GrabStatus::SUCCESS;
        self.is_captured.then_some(())
    }

    fn fill_screen(&mut self, wanted: bool) -> Option<()> {
        let (x, root) = (&self.connection, self.root());
        let check = self.atom("_NET_SUPPORTING_WM_CHECK")?;
        if x.get_property(false, root, check, AtomEnum::WINDOW, 0, 1).ok()?.reply().ok()?.value_len
            > 0
        {
            let change = [wanted.into(), self.atom("_NET_WM_STATE_FULLSCREEN")?, 0, 1, 0];
            let message =
                ClientMessageEvent::new(32, self.window, self.atom("_NET_WM_STATE")?, change);
            let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            return x.send_event(false, root, manager, message).ok()?.check().ok();
        }
        let place_of = |window| {
            let it = x.get_geometry(window).ok()?.reply().ok()?;
            let place = ConfigureWindowAux::new().x(i32::from(it.x)).y(i32::from(it.y));
            Some(place.width(u32::from(it.width)).height(u32::from(it.height)))
        };
        let place = if wanted { place_of(root)? } else { self.usual_place? };
        self.usual_place = place_of(self.window);
        x.configure_window(self.window, &place).ok()?.check().ok()
    }
}
