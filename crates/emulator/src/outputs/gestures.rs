//! The mouse under Intuition, as the steps that a person would write: clicks, drags and menus.

use lorraine_amigaos::{Intuition, MenuEntry, Reader, windows};
use lorraine_hardware::{Button, Machine};
use lorraine_media::Rectangle;

use crate::action::Action;
use crate::script::quoted_text;

/// A pointer that moves by no more pixels while a button is down has clicked.
const TREMBLE: u32 = 4;
/// A pointer this near to a button may hide its label.
const POINTER_REACH: i32 = 32;
/// A second click within so many frames makes a double-click.
pub const DOUBLE_CLICK_FRAMES: u64 = 20;
const FRAMES_BETWEEN_LOOKS: u64 = 5;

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
    reader: Reader,
    /// Each button with its label as it was before the pointer came near, and the frame of that look.
    labels: Vec<(Rectangle, Option<String>)>,
    looked_at: u64,
    /// The last press, with its frame. A second one soon after it is a double-click's.
    last: Option<(Press, u64)>,
}

fn is_near(a: [i32; 2], b: [i32; 2]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= TREMBLE)
}

fn pointer(machine: &Machine) -> Option<[i32; 2]> {
    Intuition::in_charge_of(machine).map(|it| it.pointer().map(|at| at.max(0)))
}

impl Gestures {
    /// Reads the buttons' labels. One counts if it is the text that a script would find.
    fn look(&mut self, machine: &Machine, at: [i32; 2]) {
        let texts = self.reader.texts(machine).to_vec();
        let screens = windows::screens(machine, &texts);
        let gadgets = screens.iter().flat_map(|it| &it.windows).flat_map(|it| &it.gadgets);
        let buttons = gadgets.filter(|gadget| matches!(gadget.kind, "button" | "custom"));
        let (earlier, reader) = (std::mem::take(&mut self.labels), &mut self.reader);
        let mut read = |area: Rectangle| {
            let mut inside = texts.iter().filter(|text| area.contains(text.place.centre()));
            // A list has several, and the place in it matters.
            let (text, None) = (inside.next()?, inside.next()) else { return None };
            let found = reader.find(machine, &text.text, false).first()?.centre();
            area.contains(found).then(|| text.text.clone())
        };
        let labelled = |area: Rectangle| match area.grown(POINTER_REACH).contains(at) {
            true => (area, earlier.iter().find(|it| it.0 == area).and_then(|it| it.1.clone())),
            false => (area, read(area)),
        };
        self.labels = buttons.filter_map(|it| it.area.map(Rectangle::from)).map(labelled).collect();
        self.looked_at = machine.frames();
    }

    /// The label of the button at a pixel, or else the pixel.
    fn place(&mut self, machine: &Machine, at @ [x, y]: [i32; 2]) -> String {
        self.look(machine, at);
        let mut under = self.labels.iter_mut().filter(|(area, _)| area.contains(at));
        // The click may change the label, so a further one goes by its pixel.
        let label = under.find_map(|(_, label)| label.take());
        label.map_or(format!("{x} {y}"), |label| format!("text {}", quoted_text(&label)))
    }

    /// Whether the rolls since the last step have moved Intuition's pointer, so that a step with a
    /// place can stand for them.
    pub fn has_moved(&self, machine: &Machine) -> bool {
        pointer(machine).is_some_and(|now| self.pointer != Some(now))
    }

    /// Call it with each roll.
    pub fn roll(&mut self, machine: &Machine) {
        let now = pointer(machine);
        self.pointer = self.pointer.or(now);
        if let Some(at) = now.filter(|_| machine.frames() >= self.looked_at + FRAMES_BETWEEN_LOOKS)
        {
            self.look(machine, at);
        }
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
            let is_second = |(first, frame): &(Press, u64)| {
                is_near(first.at, now) && machine.frames() <= frame + DOUBLE_CLICK_FRAMES
            };
            let first = self.last.take().filter(is_second).map(|(first, _)| first.place);
            let place = first.unwrap_or_else(|| self.place(machine, now));
            self.press = Some(Press { button, at: now, place });
            return Some(None);
        }
        let Press { at, place, .. } = self.press.take_if(|it| it.button == button && !is_down)?;
        self.pointer = Some(now);
        self.last = Some((Press { button, at, place: place.clone() }, machine.frames()));
        let is_click = is_near(at, now);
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
