//! The menu: a column of tabs, and a page of things to choose, laid out in 800 × 600 units.
//!
//! The mouse, the keys and a gamepad all move one focus. The menu only gives [`Command`]s; it is
//! laid out anew after each.

mod backdrop;
mod browser;
mod draw;
mod keys;
mod pages;
mod widget;

use std::time::{Duration, Instant};

use lorraine_emulator::{Button, Key};
use lorraine_emulator::{Error, Switches};
use lorraine_media::png::Image;
use minifb::Key as Host;

use self::backdrop::Backdrop;
pub use self::keys::is_qualifier;
pub use self::pages::{Context, cpu_clocks, describe, disk_name};
use self::widget::{Look, PAGE, Sheet, Widget};
use super::canvas::Rect;
use super::commands::Command;
pub use super::page::Page;
use super::surface::Event;

/// How long a gamepad's direction is held before it repeats, and between repeats.
const PAD_DELAY: Duration = Duration::from_millis(400);
const PAD_REPEAT: Duration = Duration::from_millis(70);
const PAD_KEYS: [(Switches, Host); 6] = [
    (Switches::UP, Host::Up),
    (Switches::DOWN, Host::Down),
    (Switches::LEFT, Host::Left),
    (Switches::RIGHT, Host::Right),
    (Switches::FIRE, Host::Enter),
    (Switches::FIRE2, Host::Escape),
];

pub struct Menu {
    page: Page,
    sheet: Sheet,
    focus: usize,
    /// How far the page has been moved up, in units.
    scroll: f32,
    backdrop: Backdrop,
    /// What went wrong with the last command, until the user does something else.
    complaint: Option<String>,
    /// The qualifiers that are held on the page of the Amiga's keyboard.
    qualifiers: Vec<Key>,
    pointer: Option<[f32; 2]>,
    is_dragging: bool,
    /// The gamepad's switches, and the key that they press next: when, and how soon again.
    pad: Switches,
    pad_key: Option<(Host, Instant, Duration)>,
    has_changed: bool,
}

impl Menu {
    /// A menu in front of a picture. It has yet to be [turned](Self::turn_to) to a page.
    pub fn new(behind: Option<&Image>) -> Self {
        Self {
            page: Page::Game,
            sheet: Sheet::default(),
            focus: 0,
            scroll: 0.0,
            backdrop: Backdrop::of(behind),
            complaint: None,
            qualifiers: Vec::new(),
            pointer: None,
            is_dragging: false,
            pad: Switches::empty(),
            pad_key: None,
            has_changed: true,
        }
    }

    /// Shows a page. The focus goes to its first choice, unless it is going down the tabs.
    pub fn turn_to(&mut self, page: Page, context: Context) {
        let is_on_tabs = self.focused().is_some_and(Widget::is_tab);
        let is_other_drive = matches!((&self.page, &page), (Page::Disks(_), Page::Disks(_)));
        (self.page, self.scroll) = (page, 0.0);
        self.lay_out(context);
        if is_other_drive && !is_on_tabs {
            self.go_to(self.sheet.widgets.len().checked_sub(1));
        } else if !is_on_tabs {
            self.enter_page();
        }
    }

    pub fn lay_out(&mut self, context: Context) {
        self.sheet = pages::lay_out(&self.page, context, &self.qualifiers);
        if !self.focused().is_some_and(Widget::can_be_chosen) {
            self.enter_page();
        }
    }

    pub fn complain(&mut self, error: &Error) {
        self.complaint = Some(error.to_string().replace("\n  ", ". "));
    }

    /// The keys to press for one on the page of the Amiga's keyboard. A qualifier is only held.
    pub fn chord_with(&mut self, key: Key) -> Vec<Key> {
        if !is_qualifier(key) {
            return self.qualifiers.drain(..).chain([key]).collect();
        } else if self.qualifiers.extract_if(.., |held| *held == key).count() == 0 {
            self.qualifiers.push(key);
        }
        Vec::new()
    }

    /// Whether it looks different since the last call.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    fn focused(&self) -> Option<&Widget> {
        self.sheet.widgets.get(self.focus)
    }

    fn choices(&self) -> impl Iterator<Item = (usize, &Widget)> {
        self.sheet.widgets.iter().enumerate().filter(|(_, widget)| widget.can_be_chosen())
    }

    fn enter_page(&mut self) {
        let first = self.choices().find(|(_, widget)| !widget.is_tab()).map(|(index, _)| index);
        self.focus = first.unwrap_or_else(|| self.own_tab());
    }

    fn own_tab(&self) -> usize {
        self.sheet.widgets.iter().position(|it| matches!(it.look, Look::Tab(true))).unwrap_or(0)
    }

    /// Where a widget is seen, unless it has been scrolled away.
    fn place_of(&self, widget: &Widget) -> Option<Rect> {
        let place = Rect { y: widget.area.y - self.scroll, ..widget.area };
        let is_seen = place.y >= PAGE.y - 0.5 && place.bottom() <= PAGE.bottom() + 0.5;
        if widget.is_tab() { Some(widget.area) } else { is_seen.then_some(place) }
    }

    fn scroll_to(&mut self, scroll: f32) {
        self.scroll = scroll.min(self.sheet.end() - PAGE.bottom()).max(0.0);
    }

    pub fn handle(&mut self, event: Event) -> Option<Command> {
        let before = (self.focus, self.scroll, self.complaint.is_some());
        if matches!(event, Event::KeyDown(..) | Event::Button(_, true))
            && self.complaint.take().is_some()
        {
            self.has_changed = true;
            return None;
        }
        let command = match event {
            Event::KeyDown(_, Some(sign)) | Event::Text(sign) if sign != ' ' => self.jump_to(sign),
            Event::KeyDown(key, _) => self.press(key),
            Event::Pointer(place) => {
                self.pointer = place.map(|place| self.backdrop.to_units(place));
                self.point(false)
            }
            Event::Wheel(notches) => {
                self.scroll_to(self.scroll + 3.0 * widget::LIST_STEP * notches as f32);
                self.point(false)
            }
            Event::Button(Button::Left, true) => self.point(true),
            Event::Button(Button::Left, false) => {
                self.is_dragging = false;
                None
            }
            _ => None,
        };
        self.has_changed |= before != (self.focus, self.scroll, self.complaint.is_some());
        command
    }

    /// Follows the pointer, and a click there.
    fn point(&mut self, is_click: bool) -> Option<Command> {
        let pointer = self.pointer?;
        if !self.is_dragging {
            let is_under = |(_, it): &(usize, &Widget)| {
                self.place_of(it).is_some_and(|it| it.contains(pointer))
            };
            let under = self.choices().find(is_under).map(|(index, _)| index);
            self.focus = under?;
        }
        let widget = self.focused()?;
        let command = widget.click_at(pointer[0]).filter(|_| is_click || self.is_dragging);
        self.is_dragging |= is_click && matches!(widget.look, Look::Slider(..));
        command
    }

    fn press(&mut self, key: Host) -> Option<Command> {
        let widget = self.focused()?;
        match key {
            Host::Escape | Host::Backspace => {
                Some(self.sheet.back.clone().unwrap_or(Command::Menu))
            }
            Host::Enter | Host::NumPadEnter | Host::Space | Host::Right
                if matches!(widget.look, Look::Tab(true))
                    || key == Host::Right && widget.is_tab() =>
            {
                self.enter_page();
                None
            }
            Host::Enter | Host::NumPadEnter | Host::Space => widget.command.clone(),
            Host::Left | Host::Right if widget.steps.is_some() => {
                widget.steps.clone().map(|[less, more]| if key == Host::Left { less } else { more })
            }
            Host::Tab if widget.is_tab() => self.press(Host::Right),
            Host::Tab => self.go_to(Some(self.own_tab())),
            Host::Left if !widget.is_tab() => {
                self.go_to(self.neighbour(0, -1.0).or(Some(self.own_tab())))
            }
            Host::Right => self.go_to(self.neighbour(0, 1.0)),
            Host::Down => self.go_to(self.neighbour(1, 1.0)),
            // The way up out of a page leads to the tabs, for a gamepad on a row that takes Left.
            Host::Up => {
                self.go_to(self.neighbour(1, -1.0).or((!widget.is_tab()).then(|| self.own_tab())))
            }
            Host::PageUp | Host::PageDown if !widget.is_tab() => {
                let way = if key == Host::PageUp { -1.0 } else { 1.0 };
                (0..10).filter_map(|_| self.go_to(self.neighbour(1, way))).last()
            }
            _ => None,
        }
    }

    /// Goes to the next choice that begins with a letter.
    fn jump_to(&mut self, sign: char) -> Option<Command> {
        let begins =
            |label: &str| label.to_lowercase().starts_with(&sign.to_lowercase().to_string());
        let found = self.choices().filter(|(_, widget)| !widget.is_tab() && begins(&widget.label));
        self.go_to(found.map(|(index, _)| index).min_by_key(|index| (*index <= self.focus, *index)))
    }

    /// The nearest choice one way along an axis, among the tabs or on the page.
    fn neighbour(&self, axis: usize, way: f32) -> Option<usize> {
        let own = self.focused()?;
        let ends =
            |area: Rect, axis: usize| [[area.x, area.right()], [area.y, area.bottom()]][axis];
        let distance = |other: &Widget| {
            let ([start, end], [other_start, other_end]) =
                (ends(own.area, axis), ends(other.area, axis));
            let ahead = if way > 0.0 { other_start - end } else { start - other_end };
            let aside = (other.area.centre()[1 - axis] - own.area.centre()[1 - axis]).abs();
            let is_in_line = axis == 1 || aside < own.area.height / 2.0;
            (ahead > -1.0 && is_in_line).then_some((100.0 * ahead + aside) as i32)
        };
        let others = self.choices().filter(|(_, other)| other.is_tab() == own.is_tab());
        others.filter_map(|(index, other)| Some((distance(other)?, index))).min().map(|it| it.1)
    }

    /// Moves the focus, and brings it into view. A tab shows its page at once.
    fn go_to(&mut self, index: Option<usize>) -> Option<Command> {
        self.focus = index?;
        let widget = self.focused()?;
        if widget.is_tab() {
            let is_other = matches!(widget.look, Look::Tab(false));
            return widget.command.clone().filter(|it| is_other && matches!(it, Command::Show(_)));
        }
        let (top, bottom) = (widget.area.y - PAGE.y, widget.area.bottom() - PAGE.bottom());
        self.scroll_to(self.scroll.min(top).max(bottom));
        None
    }

    pub fn set_pad(&mut self, switches: Switches) {
        let pressed = switches - std::mem::replace(&mut self.pad, switches);
        let key = PAD_KEYS.iter().find(|(switch, _)| pressed.contains(*switch));
        self.pad_key = key.map(|(_, key)| (*key, Instant::now(), PAD_DELAY));
    }

    /// Presses the gamepad's key if that is due, and gives what came of it.
    pub fn follow_pad(&mut self) -> Option<Option<Command>> {
        let now = Instant::now();
        let (key, _, pause) = self.pad_key.take_if(|(_, due, _)| *due <= now)?;
        if !matches!(key, Host::Enter | Host::Escape) {
            self.pad_key = Some((key, now + pause, PAD_REPEAT));
        }
        Some(self.handle(Event::KeyDown(key, None)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::{Preference, Preferences};

    #[test]
    fn a_gamepad_reaches_a_page_and_changes_a_setting() {
        let context = Context { game: None, preferences: Preferences::default() };
        let mut menu = Menu::new(None);
        menu.turn_to(Page::Picture, context);
        let mut commands = Vec::new();
        for switch in [Switches::UP, Switches::DOWN, Switches::FIRE, Switches::DOWN, Switches::LEFT]
        {
            menu.set_pad(switch);
            match menu.follow_pad().unwrap() {
                Some(Command::Show(page)) => menu.turn_to(page, context),
                command => commands.extend(command),
            }
            menu.set_pad(Switches::empty());
            assert_eq!(menu.follow_pad(), None);
        }
        assert_eq!(commands, [Command::Adjust(Preference::StereoWidth, -1)]);
    }
}
