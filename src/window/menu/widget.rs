//! The things on a page of the menu.

use lorraine_media::png::Image;

use crate::settings::Preference;
use crate::window::canvas::{Rect, rect};
use crate::window::commands::Command;
use crate::window::lettering::wrap;

/// The room for a page.
pub const PAGE: Rect = rect(224.0, 92.0, 552.0, 458.0);
/// From one row to the next: of a few, and of a list, of which a whole number fill the page.
const ROW_STEP: f32 = 50.0;
pub const LIST_STEP: f32 = 33.0;
pub const NOTE_SIZE: f32 = 16.0;
/// How wide the right end of a row is, where its value is changed.
pub const CONTROL: f32 = 270.0;
/// The size at which 80 columns of a manual fill the page.
pub const PRINT_SIZE: f32 = 13.2;

pub enum Look {
    /// Whether its page is the one that is shown.
    Tab(bool),
    Row,
    /// A row that leads to another page.
    Link,
    Choice,
    Switch(bool),
    Slider(Preference, u8),
    Button,
    Card(Option<Image>),
    /// The card of a title in the library, by the key of its pictures.
    Title {
        key: u64,
        is_favourite: bool,
        is_damaged: bool,
    },
    /// A row with an icon and a second line.
    Program(Option<Image>),
    /// What has been typed, which is its detail. Its label stands in for nothing.
    Field,
    /// A part of a line of a manual. With a command it is a link.
    Print,
    /// A key, and whether it is held.
    Key(bool),
    /// A key's name, and what it does.
    Shortcut,
    Note,
}

pub struct Widget {
    pub area: Rect,
    pub look: Look,
    pub label: String,
    /// Its value, or a second line.
    pub detail: String,
    /// What the foot of the menu says while it has the focus.
    pub help: String,
    pub command: Option<Command>,
    /// The commands of the left and the right key.
    pub steps: Option<[Command; 2]>,
    /// That of a title's star, which the Insert key gives too.
    pub star: Option<Command>,
}

impl Widget {
    pub fn is_tab(&self) -> bool {
        matches!(self.look, Look::Tab(_))
    }

    pub fn can_be_chosen(&self) -> bool {
        self.command.is_some() || self.steps.is_some()
    }

    pub fn does(&mut self, command: Command) -> &mut Self {
        self.command = Some(command);
        self
    }

    pub fn detail(&mut self, detail: impl Into<String>) -> &mut Self {
        self.detail = detail.into();
        self
    }

    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = help.into();
        self
    }

    /// Makes it step through its values, and a click take the next.
    pub fn steps(&mut self, step: impl Fn(i32) -> Command) -> &mut Self {
        self.steps = Some([step(-1), step(1)]);
        self.does(step(1))
    }

    /// A slider's track.
    pub fn track(area: Rect) -> Rect {
        rect(area.right() - CONTROL, area.centre()[1] - 3.0, CONTROL - 76.0, 6.0)
    }

    /// A title's star.
    pub fn corner(area: Rect) -> Rect {
        rect(area.right() - 34.0, area.bottom() - 46.0, 34.0, 46.0)
    }

    /// The command for a click at a place on the page.
    pub fn click_at(&self, [x, y]: [f32; 2]) -> Option<Command> {
        let track = Self::track(self.area);
        match self.look {
            Look::Slider(preference, present) => {
                let value = 5 * (20.0 * (x - track.x) / track.width).round().clamp(0.0, 20.0) as u8;
                (x > track.x - 30.0 && value != present).then_some(Command::Set(preference, value))
            }
            Look::Choice if (x - track.x).abs() < 24.0 => self.steps.clone().map(|[less, _]| less),
            Look::Title { .. } if Self::corner(self.area).contains([x, y]) => self.star.clone(),
            _ => self.command.clone(),
        }
    }
}

/// The tabs and a page.
#[derive(Default)]
pub struct Sheet {
    pub title: String,
    pub subtitle: String,
    pub widgets: Vec<Widget>,
    /// What Escape does, unless it closes the menu.
    pub back: Option<Command>,
    /// How far down the page the next row goes.
    pub filled: f32,
    /// Whether it is text, through which the up and down keys scroll.
    pub is_text: bool,
}

impl Sheet {
    pub fn add(&mut self, area: Rect, look: Look, label: impl Into<String>) -> &mut Widget {
        let (detail, help, command, steps, star) = Default::default();
        self.widgets.push_mut(Widget {
            area,
            look,
            label: label.into(),
            detail,
            help,
            command,
            steps,
            star,
        })
    }

    pub fn below(&mut self, step: f32, gap: f32) -> Rect {
        self.filled += step;
        rect(PAGE.x, PAGE.y + self.filled - step, PAGE.width, step - gap)
    }

    pub fn row(&mut self, look: Look, label: impl Into<String>) -> &mut Widget {
        let area = self.below(ROW_STEP, 6.0);
        self.add(area, look, label)
    }

    /// A row of a long list.
    pub fn entry(&mut self, look: Look, label: impl Into<String>) -> &mut Widget {
        let area = self.below(LIST_STEP, 4.0);
        self.add(area, look, label)
    }

    /// Whether what is typed goes into a field.
    pub fn has_field(&self) -> bool {
        self.widgets.iter().any(|widget| matches!(widget.look, Look::Field))
    }

    pub fn note(&mut self, text: &str) {
        self.filled += 8.0;
        for line in wrap(text, NOTE_SIZE, PAGE.width - 8.0) {
            let area = self.below(22.0, 0.0).inset(4.0, 0.0);
            self.add(area, Look::Note, line);
        }
        self.filled += 8.0;
    }

    /// The place of a card in a grid of three across, below the rows so far.
    pub fn cell(&self, index: usize, step: f32) -> Rect {
        let (column, row) = ((index % 3) as f32, (index / 3) as f32);
        rect(PAGE.x + column * 188.0, PAGE.y + self.filled + row * step, 176.0, 178.0)
    }

    /// Where the page's last widget ends.
    pub fn end(&self) -> f32 {
        let on_page = self.widgets.iter().filter(|widget| !widget.is_tab());
        on_page.map(|widget| widget.area.bottom()).fold(0.0, f32::max)
    }
}
