//! How the menu looks.

use lorraine_media::png::Image;

use super::Menu;
use super::backdrop::SIZE;
use super::widget::{CONTROL, Look, NOTE_SIZE, PAGE, PRINT_SIZE, Widget};
use crate::window::canvas::Align::{Centre, Left, Right};
use crate::window::canvas::{Canvas, Rect, ink, rect};
use crate::window::lettering::{Face, measure, wrap};
use crate::window::library::{Art, Gallery};

const RADIUS: f32 = 8.0;
const TEXT: f32 = 18.0;
const SMALL: f32 = 14.5;
/// Red, yellow, green and blue, under the name.
const STRIPES: [u32; 4] = [0xFFFF_5548, 0xFFFF_C53D, 0xFF5C_E070, 0xFF4D_A3FF];

impl Menu {
    pub fn draw(&mut self, pixels: &mut [u32], size: [usize; 2]) {
        let canvas = &mut self.backdrop.paint(pixels, size);
        canvas.text(rect(38.0, 26.0, 160.0, 36.0), Left, 34.0, ink::TEXT, "Lorraine");
        for (place, colour) in (0..).map(|n| 39.0 + 29.0 * n as f32).zip(STRIPES) {
            canvas.fill(rect(place, 67.0, 26.0, 4.0), 2.0, colour);
        }
        let heading = rect(PAGE.x + 4.0, 28.0, PAGE.width - 8.0, 32.0);
        canvas.text(heading, Left, 26.0, ink::TEXT, &self.sheet.title);
        let below = Rect { y: 60.0, height: 18.0, ..heading };
        canvas.text(below, Left, SMALL, ink::FAINT, &self.sheet.subtitle);

        let mut gallery = std::mem::take(&mut self.gallery);
        for (index, widget) in self.sheet.widgets.iter().enumerate() {
            let Some(area) = self.place_of(widget) else { continue };
            let room = if widget.is_tab() { area } else { PAGE };
            canvas.between(room, |it| widget.draw(it, area, index == self.focus, &mut gallery));
        }
        self.gallery = gallery;
        self.scroll.knob().inspect(|knob| canvas.fill(*knob, 3.0, 0x60FF_FFFF));
        let help = self.focused().map_or("", |widget| &widget.help);
        for (line, text) in wrap(help, SMALL, below.width).iter().take(2).enumerate() {
            let y = PAGE.bottom() + 8.0 + 18.0 * line as f32;
            canvas.text(Rect { y, ..below }, Left, SMALL, ink::FAINT, text);
        }
        self.complaint.as_ref().inspect(|complaint| complain(canvas, complaint));
    }
}

fn complain(canvas: &mut Canvas, complaint: &str) {
    let lines = wrap(complaint, TEXT, 500.0);
    let height = 110.0 + 25.0 * lines.len().min(14) as f32;
    let area = rect(124.0, (SIZE[1] - height) / 2.0, 552.0, height);
    canvas.fill(rect(0.0, 0.0, SIZE[0], SIZE[1]).inset(-4000.0, -4000.0), 0.0, 0x9000_0000);
    canvas.fill(area, 12.0, 0xFF22_2940);
    canvas.outline(area, 12.0, ink::ACCENT);
    let line = |number: f32| rect(area.x + 26.0, area.y + 20.0 + 25.0 * number, 500.0, 25.0);
    canvas.text(line(0.0), Left, 22.0, ink::ACCENT, "That did not work");
    for (number, text) in lines.iter().take(14).enumerate() {
        canvas.text(line(number as f32 + 1.4), Left, TEXT, ink::TEXT, text);
    }
    let foot = Rect { y: area.bottom() - 38.0, ..line(0.0) };
    canvas.text(foot, Right, SMALL, ink::FAINT, "Press any key");
}

impl Widget {
    fn draw(&self, canvas: &mut Canvas, area: Rect, has_focus: bool, gallery: &mut Gallery) {
        let (inside, [_, middle]) = (area.inset(14.0, 0.0), area.centre());
        let ground = match self.look {
            Look::Note | Look::Shortcut => 0,
            Look::Print if !self.can_be_chosen() => 0,
            Look::Field => 0x50_000000,
            Look::Key(true) => 0x90FF_9A2E,
            Look::Tab(false) if !has_focus => 0,
            Look::Tab(true) | Look::Key(false) => 0x24FF_FFFF,
            _ if has_focus => 0x28FF_FFFF,
            _ => ink::PANEL,
        };
        let radius = if matches!(self.look, Look::Key(_) | Look::Print) { 4.0 } else { RADIUS };
        canvas.fill(area, radius, ground);
        let label = |canvas: &mut Canvas, spared: f32| {
            let colour = if self.can_be_chosen() { ink::TEXT } else { ink::FAINT };
            let room = Rect { width: inside.width - spared, ..inside };
            canvas.text(room, Left, TEXT, colour, &self.label);
        };
        match &self.look {
            Look::Tab(is_shown) => {
                let colour = if *is_shown { ink::ACCENT } else { ink::TEXT };
                canvas.text(inside, Left, TEXT, colour, &self.label);
            }
            Look::Row => {
                label(canvas, measure(&self.detail, NOTE_SIZE) + 12.0);
                canvas.text(inside, Right, NOTE_SIZE, ink::FAINT, &self.detail);
            }
            Look::Link => {
                label(canvas, 24.0);
                canvas.chevron([area.right() - 20.0, middle], 5.0, ink::FAINT);
            }
            Look::Choice => {
                label(canvas, CONTROL);
                let control = Rect { x: area.right() - CONTROL, width: CONTROL - 20.0, ..area };
                let colour = if has_focus { ink::ACCENT } else { ink::FAINT };
                canvas.chevron([control.x, middle], -5.0, colour);
                canvas.chevron([control.right(), middle], 5.0, colour);
                canvas.text(control.inset(10.0, 0.0), Centre, NOTE_SIZE, ink::TEXT, &self.detail);
            }
            Look::Switch(is_on) => {
                label(canvas, 60.0);
                let switch = rect(inside.right() - 42.0, middle - 11.0, 42.0, 22.0);
                canvas.fill(switch, 11.0, if *is_on { ink::ACCENT } else { ink::RAISED });
                let knob =
                    rect(switch.x + if *is_on { 23.0 } else { 3.0 }, middle - 8.0, 16.0, 16.0);
                canvas.fill(knob, 8.0, ink::TEXT);
            }
            Look::Slider(_, value) => {
                label(canvas, CONTROL);
                let track = Self::track(area);
                let filled = Rect { width: track.width * f32::from(*value) / 100.0, ..track };
                canvas.fill(track, 3.0, ink::RAISED);
                canvas.fill(filled, 3.0, ink::ACCENT);
                canvas.fill(rect(filled.right() - 8.0, middle - 8.0, 16.0, 16.0), 8.0, ink::TEXT);
                canvas.text(inside, Right, NOTE_SIZE, ink::TEXT, &self.detail);
            }
            Look::Button => {
                let colour = if self.can_be_chosen() { ink::TEXT } else { 0x48FF_FFFF };
                canvas.text(area, Centre, NOTE_SIZE, colour, &self.label);
            }
            Look::Card(picture) => self.draw_card(canvas, area, picture.as_ref(), None),
            &Look::Title { key, is_favourite, is_damaged } => {
                let Art { screen, icon } = gallery.of(key);
                self.draw_card(canvas, area, screen.as_ref(), icon.as_ref());
                if is_damaged {
                    canvas.outline(area, RADIUS, ink::RED);
                }
                if is_favourite || has_focus {
                    let colour = if is_favourite { STRIPES[1] } else { 0x60FF_FFFF };
                    canvas.star(Self::corner(area).centre(), 11.0, colour);
                }
            }
            Look::Program(icon) => {
                let room = Rect { width: 96.0, ..area.inset(6.0, 4.0) };
                icon.as_ref().inspect(|icon| canvas.picture(fitted(icon, room), 3.0, icon));
                if icon.is_none() {
                    floppy(canvas, room.centre());
                }
                let line = rect(area.x + 112.0, area.y + 8.0, area.width - 124.0, 24.0);
                canvas.text(line, Left, TEXT, ink::TEXT, &self.label);
                let lines = wrap(&self.detail, SMALL, line.width - 14.0);
                let text = lines.first().cloned().unwrap_or_default()
                    + if lines.len() > 1 { "…" } else { "" };
                canvas.text(Rect { y: line.y + 23.0, ..line }, Left, SMALL, ink::FAINT, &text);
            }
            Look::Field => {
                let is_empty = self.detail.is_empty();
                let (colour, text) =
                    if is_empty { (ink::FAINT, &self.label) } else { (ink::TEXT, &self.detail) };
                canvas.text(inside, Left, TEXT, colour, text);
                let end = inside.x + measure(&self.detail, TEXT).min(inside.width);
                canvas.fill(
                    rect(end - if is_empty { 3.0 } else { -1.0 }, middle - 10.0, 1.5, 20.0),
                    0.0,
                    ink::ACCENT,
                );
            }
            Look::Print => {
                let colour = if self.can_be_chosen() { ink::ACCENT } else { ink::TEXT };
                canvas.letters(Face::Fixed, [area.x, middle], PRINT_SIZE, colour, &self.label);
            }
            Look::Key(_) => {
                let size = if self.label.chars().count() > 1 { 11.0 } else { SMALL };
                canvas.text(area, Centre, size, ink::TEXT, &self.label);
            }
            Look::Shortcut => {
                let key = Rect { width: 88.0, ..area.inset(0.0, 2.0) };
                canvas.fill(key, 5.0, 0x24FF_FFFF);
                canvas.text(key, Centre, SMALL, ink::ACCENT, &self.label);
                let words = Rect { x: area.x + 96.0, width: area.width - 96.0, ..area };
                canvas.text(words, Left, 15.5, ink::TEXT, &self.detail);
            }
            Look::Note => canvas.text(area, Left, NOTE_SIZE, ink::FAINT, &self.label),
        }
        if has_focus {
            canvas.outline(area, radius, ink::ACCENT);
        }
    }

    fn draw_card(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        picture: Option<&Image>,
        icon: Option<&Image>,
    ) {
        let screen = Rect { height: 126.0, ..area.inset(4.0, 4.0) };
        match picture {
            Some(picture) => canvas.picture(screen, 5.0, picture),
            None if icon.is_some() => canvas.fill(screen, 5.0, 0x4000_0000),
            None => {
                canvas.fill(screen, 5.0, 0x4000_0000);
                floppy(canvas, screen.centre());
            }
        }
        if let Some(icon) = icon {
            let small = fitted(icon, rect(0.0, 0.0, 56.0, 36.0));
            let corner =
                Rect { x: screen.x + 4.0, y: screen.bottom() - 4.0 - small.height, ..small };
            let place =
                if picture.is_some() { corner } else { fitted(icon, screen.inset(8.0, 8.0)) };
            canvas.fill(place.inset(-1.5, -1.5), 4.0, ink::DARK);
            canvas.picture(place, 3.0, icon);
        }
        let spared = if self.star.is_some() { 42.0 } else { 20.0 };
        let line = rect(area.x + 10.0, screen.bottom() + 5.0, area.width - spared, 20.0);
        canvas.text(line, Left, 17.0, ink::TEXT, &self.label);
        canvas.text(Rect { y: line.y + 19.0, ..line }, Left, 13.5, ink::FAINT, &self.detail);
    }
}

/// Where an icon goes in the middle of some room, at no more than its own size.
fn fitted(icon: &Image, room: Rect) -> Rect {
    let (width, height) = (icon.width as f32, icon.height as f32);
    let scale = (room.width / width).min(room.height / height).min(1.0);
    room.inset((room.width - scale * width) / 2.0, (room.height - scale * height) / 2.0)
}

/// What stands in for a picture.
fn floppy(canvas: &mut Canvas, [x, y]: [f32; 2]) {
    canvas.fill(rect(x - 24.0, y - 24.0, 48.0, 48.0), 4.0, 0x20FF_FFFF);
    canvas.fill(rect(x - 12.0, y - 24.0, 25.0, 16.0), 1.0, 0x28FF_FFFF);
    canvas.fill(rect(x - 17.0, y - 1.0, 34.0, 25.0), 2.0, 0x28FF_FFFF);
}
