//! Intuition's screens, windows, gadgets and menus, as a tree of plain values.

use lorraine_hardware::Machine;
use lorraine_media::Rectangle;
use serde::Serialize;

use crate::intuition::Intuition;
use crate::memory::Struct;
use crate::menus::MenuEntry;
use crate::structures::intuition::*;
use crate::text::ScreenText;

/// Lists that run in circles must not multiply.
const MOST_NODES: usize = 10_000;

/// A screen of Intuition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Screen {
    pub title: Option<String>,
    /// Its width and its height, in its own pixels.
    pub size: [i32; 2],
    pub windows: Vec<Window>,
}

/// A window on a screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Window {
    pub title: Option<String>,
    /// Its x, y, width and height in a screenshot, if its screen is the one that shows.
    pub area: Option<[i32; 4]>,
    pub is_active: bool,
    /// Those of its requester come first.
    pub gadgets: Vec<Gadget>,
    pub menus: Vec<Menu>,
}

/// A gadget in a window.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gadget {
    /// `button`, `slider`, `string`, `custom`, or one of the system's: `close`, `depth`, `zoom`,
    /// `size` and `drag`.
    pub kind: &'static str,
    pub id: u16,
    /// Its own text, or else the one that is drawn in it.
    pub label: Option<String>,
    /// What has been typed into a string gadget.
    pub text: Option<String>,
    /// As a window's.
    pub area: Option<[i32; 4]>,
    pub is_enabled: bool,
    pub is_selected: bool,
}

/// A menu, an item or a subitem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Menu {
    /// A picture has none.
    pub label: Option<String>,
    pub is_enabled: bool,
    pub is_checked: bool,
    pub items: Vec<Menu>,
}

/// All screens, the front one first. `texts` are those in the picture.
pub fn screens(machine: &Machine, texts: &[ScreenText]) -> Vec<Screen> {
    let Some(base) = Struct::library(machine, "intuition.library") else { return Vec::new() };
    let (shown, active) = (Intuition::in_charge_of(machine), base.long(ACTIVE_WINDOW));
    let mut walk = Walk { shown, active, texts, budget: 0..MOST_NODES };
    base.chain(FIRST_SCREEN).map_while(|screen| walk.screen(screen)).collect()
}

struct Walk<'a> {
    /// The screen that is being walked, if it shows.
    shown: Option<Intuition>,
    active: Option<u32>,
    texts: &'a [ScreenText],
    budget: std::ops::Range<usize>,
}

fn box_of(owner: Struct) -> Option<[i32; 4]> {
    let field = |index: u32| owner.signed(BOX + 2 * index);
    Some([field(0)?, field(1)?, field(2)?, field(3)?])
}

impl Walk<'_> {
    fn screen(&mut self, screen: Struct) -> Option<Screen> {
        self.budget.next()?;
        let windows = screen.chain(FIRST_WINDOW).map_while(|it| self.window(it)).collect();
        self.shown = None;
        let size = [screen.signed(WIDTH)?, screen.signed(HEIGHT)?];
        Some(Screen { title: screen.string(SCREEN_TITLE), size, windows })
    }

    fn in_picture(&self, [x, y, width, height]: [i32; 4]) -> Option<[i32; 4]> {
        let Intuition { corner: [left, top], step: [wide, high], .. } = self.shown?;
        Some([left + x * wide, top + y * high, width * wide, height * high])
    }

    fn window(&mut self, window: Struct) -> Option<Window> {
        self.budget.next()?;
        let whole @ [x, y, width, height] = box_of(window)?;
        let border = |side| window.byte(BORDER_LEFT + side).map_or(0, i32::from);
        let [left, top, right, bottom] = [0, 1, 2, 3].map(border);
        let inside = match window.word(WINDOW_FLAGS + 2)? & GIMMEZEROZERO {
            0 => whole,
            _ => [x + left, y + top, width - left - right, height - top - bottom],
        };
        let mut gadgets = Vec::new();
        if let Some(requester) = window.pointer(FIRST_REQUEST) {
            let [x, y, width, height] = box_of(requester)?;
            let frame = [inside[0] + x, inside[1] + y, width, height];
            gadgets.extend(requester.chain(REQ_GADGET).filter_map(|it| self.gadget(it, frame)));
        }
        for gadget in window.chain(FIRST_GADGET) {
            let is_in_border = gadget.word(GADGET_TYPE)? & (GTYP_GZZGADGET | 0xF0) != 0;
            gadgets.extend(self.gadget(gadget, if is_in_border { whole } else { inside }));
        }
        Some(Window {
            title: window.string(TITLE),
            area: self.in_picture(whole),
            is_active: self.active == Some(window.address),
            gadgets,
            menus: self.menus(MenuEntry::of_window(window), 3),
        })
    }

    fn gadget(&mut self, gadget: Struct, frame: [i32; 4]) -> Option<Gadget> {
        self.budget.next()?;
        let (flags, [x, y, width, height]) = (gadget.word(GADGET_FLAGS)?, box_of(gadget)?);
        let if_set = |flag: u16, amount: i32| if flags & flag != 0 { amount } else { 0 };
        let own = [
            frame[0] + x + if_set(GFLG_RELRIGHT, frame[2] - 1),
            frame[1] + y + if_set(GFLG_RELBOTTOM, frame[3] - 1),
            width + if_set(GFLG_RELWIDTH, frame[2]),
            height + if_set(GFLG_RELHEIGHT, frame[3]),
        ];
        // GadTools begins its list with one that has no size.
        (own[2] > 0 && own[3] > 0).then_some(())?;
        let kind = match gadget.word(GADGET_TYPE).map(|kind| (kind >> 4 & 15, kind & 7))? {
            (1, _) => "size",
            (2 | 3, _) => "drag",
            (4 | 5, _) => "depth",
            (6 | 7, _) => "zoom",
            (8, _) => "close",
            (_, 1) => "button",
            (_, 3) => "slider",
            (_, 4) => "string",
            _ => "custom",
        };
        let area = self.in_picture(own);
        let label = gadget.pointer(GADGET_TEXT).filter(|_| flags & GFLG_LABELIMAGE == 0);
        let label = label.and_then(|label| match flags & GFLG_LABELSTRING {
            0 => label.string(I_TEXT),
            _ => Some(label.text()),
        });
        let drawn = || {
            let area = Rectangle::from(area.filter(|_| matches!(kind, "button" | "custom"))?);
            let is_inside = |text: &&ScreenText| area.contains(text.place.centre());
            self.texts.iter().find(is_inside).map(|text| text.text.clone())
        };
        Some(Gadget {
            kind,
            id: gadget.word(GADGET_ID)?,
            label: label.map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).or_else(drawn),
            text: gadget
                .pointer(SPECIAL_INFO)
                .filter(|_| kind == "string")
                .and_then(|it| it.string(0)),
            area,
            is_enabled: flags & GFLG_DISABLED == 0,
            is_selected: flags & GFLG_SELECTED != 0,
        })
    }

    fn menus(&mut self, entries: Vec<MenuEntry>, levels: u8) -> Vec<Menu> {
        let menu = |entry: MenuEntry| {
            self.budget.next()?;
            Some(Menu {
                label: entry.label().map(|label| label.trim().into()),
                is_enabled: entry.is_enabled(),
                is_checked: entry.is_checked(),
                items: if levels > 1 {
                    self.menus(entry.children(), levels - 1)
                } else {
                    Vec::new()
                },
            })
        };
        entries.into_iter().map_while(menu).collect()
    }
}
