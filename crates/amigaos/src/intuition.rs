//! Where Intuition has its pointer, for scripts and the window, which steer it.

use std::array::from_fn;
use std::ops::Range;

use lorraine_hardware::{Frame, Machine};

use crate::memory::Struct;
use crate::structures::graphics::{ACTI_VIEW, DX_OFFSET, DY_OFFSET, HIRES, LACE};
use crate::structures::intuition::*;

const MOST_WINDOWS: usize = 64;

/// The front screen. Pairs are across, then down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Intuition {
    /// Its corner in the frame, and the frame's pixels in one of its own.
    pub corner: [i32; 2],
    pub step: [i32; 2],
    /// Its size, and the pointer's place, in its own pixels.
    pub size: [i32; 2],
    pub mouse: [i32; 2],
    /// Whether the right button brings up menus.
    pub has_menus: bool,
}

impl Intuition {
    /// What the system's structures say, whether or not the system still runs.
    pub fn of(machine: &Machine) -> Option<Self> {
        let base = Struct::library(machine, "intuition.library")?;
        let screen = base.pointer(FIRST_SCREEN)?;
        let (modes, shown) =
            (screen.word(VIEW_MODES)?, [screen.word(D_WIDTH)?, screen.word(D_HEIGHT)?]);
        // AROS leaves the modes out, but only finer pixels can show so many.
        let axes = [(HIRES, shown[0] > 400), (LACE, shown[1] > 300)];
        let usual = axes.map(|(fine, is_large)| if modes & fine != 0 || is_large { 1 } else { 2 });
        // A frame with super-hires in it has twice the pixels.
        let frame = [machine.frame().width(), machine.frame().height()];
        let is_doubled =
            |axis: usize| 2 * i32::from(shown[axis]) * usual[axis] <= frame[axis] as i32;
        let step: [i32; 2] =
            from_fn(|axis| usual[axis] << u32::from(frame[0] > 1000 && is_doubled(axis)));
        let has_menus = |window: Struct| {
            window.pointer(MENU_STRIP).is_some()
                && window.word(WINDOW_FLAGS).is_some_and(|it| it & RMBTRAP == 0)
        };
        // Some systems open the display window above the picture, and start a screen by BPLCON0.
        let mut corner = machine.window_corner();
        if corner[1] < 0 {
            let view = [base.word(VIEW_LORD + DX_OFFSET)?, base.word(VIEW_LORD + DY_OFFSET)?];
            let origin = machine.place_in_view(view[0], view[1]);
            let edges = [screen.signed(LEFT_EDGE)?, screen.signed(TOP_EDGE)?];
            corner = from_fn(|axis| origin[axis] + edges[axis] * step[axis]);
        }
        Some(Self {
            corner,
            step,
            size: [screen.signed(WIDTH)?, screen.signed(HEIGHT)?],
            mouse: [screen.signed(MOUSE_X)?, screen.signed(MOUSE_Y)?],
            has_menus: base.pointer(ACTIVE_WINDOW).is_some_and(has_menus),
        })
    }

    /// The same, unless a game has put a display of its own in the place of Intuition's.
    pub fn in_charge_of(machine: &Machine) -> Option<Self> {
        let view = Struct::library(machine, "graphics.library")?.pointer(ACTI_VIEW)?;
        let own = Struct::library(machine, "intuition.library")?.address.wrapping_add(VIEW_LORD);
        Self::of(machine).filter(|it| view.address == own && it.size.iter().all(|it| *it > 0))
    }

    /// Whether there is more than an empty Workbench and a shell's window.
    pub fn shows_a_program(machine: &Machine) -> bool {
        let base = Struct::library(machine, "intuition.library");
        let Some(screen) = base.and_then(|base| base.pointer(FIRST_SCREEN)) else { return false };
        let is_programs = |window: Struct| {
            window.word(WINDOW_WIDTH) > Some(1)
                && window.string(TITLE).is_none_or(|it| it != "AmigaDOS")
        };
        let windows =
            std::iter::successors(screen.pointer(FIRST_WINDOW), |window| window.pointer(0));
        screen.word(SCREEN_FLAGS).is_some_and(|flags| flags & SCREEN_TYPE != WORKBENCH)
            || screen.pointer(0).is_some()
            || windows.take(MOST_WINDOWS).any(is_programs)
    }

    /// The pointer's pixel of the frame.
    pub fn pointer(self) -> [i32; 2] {
        from_fn(|axis| self.corner[axis] + self.mouse[axis] * self.step[axis])
    }

    fn pixel_at(self, place: [i32; 2]) -> [i32; 2] {
        from_fn(|axis| (place[axis] - self.corner[axis]).div_euclid(self.step[axis].max(1)))
    }

    /// Whether a pixel of the frame is on the screen.
    pub fn shows(self, place: [i32; 2]) -> bool {
        self.pixel_at(place).into_iter().zip(self.size).all(|(at, size)| (0..size).contains(&at))
    }

    /// How many of its own pixels lie between the pointer and the nearest that it can come to one
    /// of the frame's.
    pub fn distance_to(self, place: [i32; 2]) -> [i32; 2] {
        let pixel = self.pixel_at(place);
        from_fn(|axis| pixel[axis].min(self.size[axis] - 1).max(0) - self.mouse[axis])
    }

    /// The columns and the rows of a frame that it covers.
    pub fn part_of(self, frame: &Frame) -> [Range<usize>; 2] {
        let within =
            |axis: usize, at: i32| (at.max(0) as usize).min([frame.width(), frame.height()][axis]);
        from_fn(|axis| {
            let end = self.corner[axis] + self.size[axis] * self.step[axis];
            within(axis, self.corner[axis])..within(axis, end)
        })
    }
}
