//! The menu: a column of tabs, and a page of things to choose, laid out in 800 × 600 units.
//!
//! The mouse, the keys and a gamepad all move one focus. The menu only gives [`Command`]s; it is
//! laid out anew after each.
//!
//! | Files | Their job |
//! |---|---|
//! | `pages`, `context` | The tabs, and what the pages are about |
//! | `game`, `manual`, `machine`, `library`, `browser`, `preferences`, `keys` | What is on each page |
//! | `widget`, `draw`, `backdrop`, `scroll` | The things on a page, and how they look |

mod backdrop;
mod browser;
mod context;
mod draw;
mod game;
mod keys;
mod library;
mod machine;
mod manual;
mod pages;
mod preferences;
mod scroll;
mod widget;

use std::time::{Duration, Instant};

use lorraine_emulator::{Button, Key};
use lorraine_emulator::{Error, Switches};
use lorraine_media::png::Image;
use minifb::Key as Host;

use self::backdrop::Backdrop;
pub use self::context::Context;
pub use self::game::{cpu_clocks, disk_name};
pub use self::keys::is_qualifier;
pub use self::preferences::describe;
use self::scroll::{GUTTER, Scroll};
use self::widget::{LIST_STEP, Look, PAGE, Sheet, Widget};
use super::canvas::Rect;
use super::commands::Command;
use super::keymap;
use super::library::Gallery;
use super::page::{Bookmark, Page};
use super::surface::Event;

const LONGEST_FIELD: usize = 200;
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
    scroll: Scroll,
    backdrop: Backdrop,
    gallery: Gallery,
    /// What is in the page's field.
    typed: String,
    /// What went wrong with the last command, until the user does something else.
    complaint: Option<String>,
    /// The qualifiers that are held on the page of the Amiga's keyboard.
    qualifiers: Vec<Key>,
    pointer: Option<[f32; 2]>,
    /// Whether the mouse holds a slider, or the knob.
    is_dragging: bool,
    is_scrolling: bool,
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
            scroll: Scroll::default(),
            gallery: Gallery::default(),
            typed: String::new(),
            is_scrolling: false,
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
        self.scroll = Scroll::at(if let Page::Manual(place) = page { place.scroll } else { 0.0 });
        (self.page, self.typed) = (page, String::new());
        self.lay_out(context);
        if is_other_drive && !is_on_tabs {
            self.go_to(self.sheet.widgets.iter().position(|it| matches!(it.look, Look::Choice)));
        } else if !is_on_tabs {
            self.enter_page();
        }
    }

    pub fn lay_out(&mut self, context: Context) {
        self.sheet = pages::lay_out(&self.page, context, &self.qualifiers, &self.typed);
        self.scroll.fit(self.sheet.end());
        self.gallery.expect_more();
        if !self.focused().is_some_and(Widget::can_be_chosen) {
            self.enter_page();
        }
    }

    pub fn page(&self) -> &Page {
        &self.page
    }

    /// Fills the page's field, and brings that into view.
    pub fn set_typed(&mut self, text: String) {
        self.typed = text;
        self.go_to(self.sheet.widgets.iter().position(|it| matches!(it.look, Look::Field)));
    }

    /// Where the reader is, if a manual is shown.
    pub fn bookmark(&self) -> Option<Bookmark> {
        let Page::Manual(place) = self.page else { return None };
        Some(Bookmark { scroll: self.scroll.goal, ..place })
    }

    /// The keys of the library's titles that can be seen.
    pub fn titles_in_view(&self) -> Vec<u64> {
        let key = |widget: &Widget| match widget.look {
            Look::Title { key, .. } => self.place_of(widget).map(|_| key),
            _ => None,
        };
        self.sheet.widgets.iter().filter_map(key).collect()
    }

    /// Once for each of the display's frames. Says whether it looks different.
    pub fn glide(&mut self) -> bool {
        self.scroll.glide()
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
        let place = Rect { y: widget.area.y - self.scroll.shown, ..widget.area };
        let is_seen = place.bottom() > PAGE.y && place.y < PAGE.bottom();
        if widget.is_tab() { Some(widget.area) } else { is_seen.then_some(place) }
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
            Event::KeyDown(key, _)
                if let Page::NewKey(preference) = self.page
                    && key != Host::Escape =>
            {
                preferences::bind(preference, &keymap::name_of(key))
            }
            Event::KeyDown(_, Some(sign)) | Event::Text(sign) if self.sheet.has_field() => {
                let signs = self.typed.chars().chain([sign]).take(LONGEST_FIELD);
                Some(Command::Type(signs.collect()))
            }
            Event::KeyDown(Host::Backspace, _) if self.sheet.has_field() => {
                let signs = self.typed.chars().take(self.typed.chars().count().saturating_sub(1));
                Some(Command::Type(signs.collect()))
            }
            Event::KeyDown(_, Some(sign)) | Event::Text(sign) if sign != ' ' => self.jump_to(sign),
            Event::KeyDown(key, _) => self.press(key),
            Event::Pointer(place) => {
                self.pointer = place.map(|place| self.backdrop.to_units(place));
                self.point(false)
            }
            Event::Wheel(notches) => {
                self.scroll.send_to(self.scroll.goal + 3.0 * LIST_STEP * notches as f32);
                None
            }
            Event::Button(Button::Left, true) => self.point(true),
            Event::Button(Button::Left, false) => {
                (self.is_dragging, self.is_scrolling) = (false, false);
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
        self.is_scrolling |= is_click && GUTTER.contains(pointer);
        if self.is_scrolling {
            self.scroll.drag_to(pointer[1]);
            return None;
        } else if !self.is_dragging {
            let is_under = |(_, it): &(usize, &Widget)| {
                (it.is_tab() || PAGE.contains(pointer))
                    && self.place_of(it).is_some_and(|it| it.contains(pointer))
            };
            let under = self.choices().find(is_under).map(|(index, _)| index);
            self.focus = under?;
        }
        let widget = self.focused()?;
        let command = widget.click_at([pointer[0], pointer[1] + self.scroll.shown]);
        let command = command.filter(|_| is_click || self.is_dragging);
        self.is_dragging |= is_click && matches!(widget.look, Look::Slider(..));
        command
    }

    fn press(&mut self, key: Host) -> Option<Command> {
        let widget = self.focused()?;
        if self.sheet.is_text
            && !widget.is_tab()
            && let Some(command) = self.read(key)
        {
            return command;
        }
        let widget = self.focused()?;
        match key {
            Host::Insert => widget.star.clone(),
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

    /// In a text, up and down scroll, and left and right go through the links. Other keys give `None`.
    fn read(&mut self, key: Host) -> Option<Option<Command>> {
        let links = self.choices().filter(|(_, it)| !it.is_tab()).map(|(index, _)| index);
        let (before, after): (Vec<_>, Vec<_>) = links.partition(|index| *index < self.focus);
        let step = match key {
            Host::Left => return Some(self.go_to(before.last().copied().or(Some(self.own_tab())))),
            Host::Right => return Some(self.go_to(after.get(1).copied())),
            Host::Up | Host::Down => LIST_STEP,
            Host::PageUp | Host::PageDown => PAGE.height - LIST_STEP,
            _ => return None,
        };
        let is_back = matches!(key, Host::Up | Host::PageUp);
        self.scroll.send_to(self.scroll.goal + if is_back { -step } else { step });
        Some(None)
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
        self.scroll.send_to(self.scroll.goal.min(top).max(bottom));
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
        let (settings, library) = &Default::default();
        let context =
            Context { game: None, preferences: Preferences::default(), settings, library };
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
