//! The mouse under Intuition, as the steps that a person would write: clicks, drags and menus.

use lorraine_amigaos::{Intuition, MenuEntry, Reader, windows};
use lorraine_hardware::{Button, Machine};
use lorraine_media::Rectangle;

use crate::action::Action;
use crate::script::quoted_text;

/// A pointer that moves by no more pixels while a button is down has clicked.
const TREMBLE: u32 = 4;

/// A button that is down, and has not been written.
struct Press {
    button: Button,
    at: [i32; 2],
    /// The words for that place.
    place: String,
}

#[derive(Default)]
pub struct Gestures {
    /// Where the steps so far leave the pointer.
    pointer: Option<[i32; 2]>,
    press: Option<Press>,
    /// Whether a button is down that has been written so.
    is_holding: bool,
}

fn pointer(machine: &Machine) -> Option<[i32; 2]> {
    Intuition::in_charge_of(machine).map(|it| it.pointer().map(|at| at.max(0)))
}

/// A text, if it labels the gadget at a pixel and is the one that a script would find; or else the pixel.
fn place(machine: &Machine, at @ [x, y]: [i32; 2]) -> String {
    let mut reader = Reader::default();
    let texts = reader.texts(machine).to_vec();
    let screens = windows::screens(machine, &texts);
    let gadgets = screens.iter().flat_map(|it| &it.windows).flat_map(|it| &it.gadgets);
    let buttons = gadgets.filter(|gadget| matches!(gadget.kind, "button" | "custom"));
    let areas = buttons.filter_map(|gadget| gadget.area.map(Rectangle::from));
    let label = areas.filter(|area| area.contains(at)).find_map(|area| {
        let mut inside = texts.iter().filter(|text| area.contains(text.place.centre()));
        // A list has several, and the place in it matters.
        let (text, None) = (inside.next()?, inside.next()) else { return None };
        area.contains(reader.find(machine, &text.text, false).first()?.centre()).then_some(text)
    });
    label.map_or(format!("{x} {y}"), |label| format!("text {}", quoted_text(&label.text)))
}

impl Gestures {
    /// Whether the rolls since the last step have moved Intuition's pointer, so that a step with a
    /// place can stand for them.
    pub fn has_moved(&self, machine: &Machine) -> bool {
        pointer(machine).is_some_and(|now| self.pointer != Some(now))
    }

    /// Call it before the first of some rolls.
    pub fn start_rolling(&mut self, machine: &Machine) {
        self.pointer = self.pointer.or(pointer(machine));
    }

    pub fn is_under_way(&self) -> bool {
        self.press.is_some()
    }

    /// Takes a button that begins or ends a gesture, and gives the step once there is one. `None`
    /// is for any other action.
    pub fn take(&mut self, action: &Action, machine: &Machine) -> Option<Option<String>> {
        let (&Action::Button(button, is_down), now @ [x, y]) = (action, pointer(machine)?) else {
            return None;
        };
        if self.is_holding {
            self.is_holding = is_down;
            return None;
        } else if is_down && self.press.is_none() && button != Button::Middle {
            self.press = Some(Press { button, at: now, place: place(machine, now) });
            return Some(None);
        }
        let Press { at, place, .. } = self.press.take_if(|it| it.button == button && !is_down)?;
        self.pointer = Some(now);
        let is_click = at.iter().zip(now).all(|(from, to)| from.abs_diff(to) <= TREMBLE);
        let has_menus = Intuition::of(machine).is_some_and(|it| it.has_menus);
        Some(Some(match (button, MenuEntry::highlighted(machine)) {
            (Button::Left, _) if is_click => format!("click {place}"),
            (Button::Left, _) => format!("drag {} {} to {x} {y}", at[0], at[1]),
            (_, Some(names)) => {
                names.iter().fold("menu".into(), |step, it| step + " " + &quoted_text(it))
            }
            _ if is_click && !has_menus => format!("right-click {place}"),
            _ => {
                format!("move {} {}\nmouse down right\nmove {x} {y}\nmouse up right", at[0], at[1])
            }
        }))
    }

    /// The steps that bring the mouse to where it is, before something else is done.
    pub fn settle(&mut self, machine: &Machine) -> Vec<String> {
        let mut steps = Vec::new();
        if let Some(Press { button, at: [x, y], .. }) = self.press.take() {
            steps.push(format!("move {x} {y}\nmouse down {button:?}").to_lowercase());
            (self.pointer, self.is_holding) = (Some([x, y]), true);
        }
        let moved = pointer(machine).filter(|now| self.pointer.is_some_and(|old| old != *now));
        steps.extend(moved.map(|[x, y]| format!("move {x} {y}")));
        self.pointer = None;
        steps
    }
}
