//! What minifb leaves out on macOS.

use objc2::MainThreadMarker;
use objc2_app_kit::{NSApplication, NSWindowCollectionBehavior, NSWindowStyleMask};
use objc2_core_foundation::CGPoint;
use objc2_core_graphics::{
    CGAssociateMouseAndMouseCursorPosition, CGEvent, CGWarpMouseCursorPosition,
};

use super::event::Event;
use super::extras::{Display, Extras};

#[derive(Default)]
struct MacOs {
    /// Where on the screen the captured pointer is kept.
    anchor: Option<CGPoint>,
}

pub fn connect() -> Option<Box<dyn Extras>> {
    Some(Box::new(MacOs::default()))
}

fn pointer() -> Option<CGPoint> {
    Some(CGEvent::location(Some(&*CGEvent::new(None)?)))
}

impl Extras for MacOs {
    fn display(&self) -> Option<Display> {
        None
    }

    fn attach(&mut self, _: &mut minifb::Window) -> Option<()> {
        Some(())
    }

    fn events(&mut self, _: [usize; 2]) -> Vec<Event> {
        let Some((anchor, now)) = self.anchor.and_then(|anchor| Some((anchor, pointer()?))) else {
            return Vec::new();
        };
        let by = [now.x - anchor.x, now.y - anchor.y].map(|distance| distance.round() as i32);
        if by == [0; 2] {
            return Vec::new();
        }
        CGWarpMouseCursorPosition(anchor);
        // Without this the mouse would be ignored for a quarter of a second.
        CGAssociateMouseAndMouseCursorPosition(true);
        vec![Event::Rolled(by)]
    }

    fn capture(&mut self, wanted: bool) -> Option<()> {
        self.anchor = if wanted { Some(pointer()?) } else { None };
        Some(())
    }

    fn fill_screen(&mut self, wanted: bool) -> Option<()> {
        let application = NSApplication::sharedApplication(MainThreadMarker::new()?);
        let window = application.mainWindow().or_else(|| application.keyWindow())?;
        window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
        if window.styleMask().contains(NSWindowStyleMask::FullScreen) != wanted {
            window.toggleFullScreen(None);
        }
        Some(())
    }
}
