//! What minifb leaves out on Windows.

use std::io::Write;
use std::os::windows::ffi::OsStrExt;

use minifb::Key;
use winsafe::{self as system, HWND, HwndPlace, POINT, SIZE, WINDOWPLACEMENT, co};

use super::event::Event;
use super::extras::{Display, Extras};

const ICON: &[u8] = include_bytes!("../../../packaging/lorraine.ico");
/// minifb reports none of these.
const MISSING_KEYS: [(co::VK, Key); 4] = [
    (co::VK::LMENU, Key::LeftAlt),
    (co::VK::RMENU, Key::RightAlt),
    (co::VK::LWIN, Key::LeftSuper),
    (co::VK::RWIN, Key::RightSuper),
];

#[derive(Default)]
struct Windows {
    window: Option<HWND>,
    held: [bool; MISSING_KEYS.len()],
    /// Where on the screen the captured pointer is kept.
    anchor: Option<POINT>,
    /// The window as it was before it filled the screen.
    usual: Option<(co::WS, WINDOWPLACEMENT)>,
}

pub fn connect() -> Option<Box<dyn Extras>> {
    // Otherwise Windows would stretch the pixels again.
    let _ = system::SetProcessDPIAware();
    Some(Box::new(Windows::default()))
}

/// minifb takes an icon only as a file.
fn set_icon(window: &mut minifb::Window) -> Option<()> {
    let mut file = tempfile::Builder::new().suffix(".ico").tempfile().ok()?;
    file.write_all(ICON).ok()?;
    let path = file.into_temp_path();
    let name = Vec::from_iter(path.as_os_str().encode_wide().chain([0]));
    window.set_icon(minifb::Icon::Path(name.as_ptr()));
    Some(())
}

impl Extras for Windows {
    fn display(&self) -> Option<Display> {
        let mut mode = system::DEVMODE::default();
        let current = system::GmidxEnum::Enum(co::ENUM_SETTINGS::CURRENT);
        system::EnumDisplaySettings(None, current, &mut mode).ok()?;
        let hertz = Some(mode.dmDisplayFrequency).filter(|it| (24..500).contains(it)).unwrap_or(60);
        let height = mode.dmPelsHeight.min(mode.dmPelsWidth) as usize;
        Some(Display { height, hertz: hertz.into() })
    }

    fn attach(&mut self, window: &mut minifb::Window) -> Option<()> {
        set_icon(window);
        let (own, found) = (window.get_window_handle().addr(), std::cell::Cell::new(None));
        let look = |other: HWND| {
            if other.ptr().addr() == own {
                found.set(Some(other));
            }
            true
        };
        system::EnumThreadWindows(system::GetCurrentThreadId(), look).ok()?;
        self.window = found.take();
        self.window.as_ref().map(drop)
    }

    fn events(&mut self, _: [usize; 2]) -> Vec<Event> {
        let is_active = HWND::GetActiveWindow().is_some();
        let mut events = Vec::new();
        for (held, (code, key)) in self.held.iter_mut().zip(MISSING_KEYS) {
            let is_down = is_active && system::GetKeyState(code).0;
            if std::mem::replace(held, is_down) != is_down {
                events.push(if is_down { Event::KeyDown(key, None) } else { Event::KeyUp(key) });
            }
        }
        if let (Some(anchor), Ok(now)) = (self.anchor, system::GetCursorPos())
            && (now.x, now.y) != (anchor.x, anchor.y)
            && system::SetCursorPos(anchor.x, anchor.y).is_ok()
        {
            events.push(Event::Rolled([now.x - anchor.x, now.y - anchor.y]));
        }
        events
    }

    fn capture(&mut self, wanted: bool) -> Option<()> {
        let window = self.window.as_ref()?;
        let area = window.ClientToScreenRc(window.GetClientRect().ok()?).ok()?;
        self.anchor = None;
        system::ClipCursor(wanted.then_some(&area)).ok()?;
        if wanted {
            let (x, y) = (area.left.midpoint(area.right), area.top.midpoint(area.bottom));
            self.anchor = system::SetCursorPos(x, y).ok().map(|()| POINT { x, y });
        }
        Some(())
    }

    fn fill_screen(&mut self, wanted: bool) -> Option<()> {
        let window = self.window.as_ref()?;
        if wanted {
            let (style, mut placement) = (window.style(), WINDOWPLACEMENT::default());
            window.GetWindowPlacement(&mut placement).ok()?;
            let monitor = window.MonitorFromWindow(co::MONITOR::DEFAULTTONEAREST);
            let all = monitor.GetMonitorInfo().ok()?.rcMonitor;
            self.usual = Some((style, placement));
            window.set_style(style & !co::WS::OVERLAPPEDWINDOW);
            let size = SIZE { cx: all.right - all.left, cy: all.bottom - all.top };
            let corner = POINT { x: all.left, y: all.top };
            window.SetWindowPos(HwndPlace::None, corner, size, co::SWP::FRAMECHANGED).ok()?;
        } else {
            let (style, placement) = self.usual.take()?;
            window.set_style(style);
            window.SetWindowPlacement(&placement).ok()?;
            let only_frame = co::SWP::FRAMECHANGED | co::SWP::NOMOVE | co::SWP::NOSIZE;
            window.SetWindowPos(HwndPlace::None, POINT::new(), SIZE::new(), only_frame).ok()?;
        }
        self.capture(self.anchor.is_some())
    }
}
