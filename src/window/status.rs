//! The status line: the lights on the case, and a few words.

use std::time::{Duration, Instant};

use lorraine_emulator::Run;

use super::canvas::{Align, Canvas, ink, rect};
use super::lettering::measure;
use super::warnings::Warnings;

/// In units.
pub const HEIGHT: f32 = 24.0;
const TEXT: f32 = 14.0;
const MESSAGE_TIME: Duration = Duration::from_secs(5);

/// All that the line shows.
#[derive(Clone, Default, PartialEq)]
pub struct Line {
    power: Option<bool>,
    /// Whether each drive's light is on, and its track if it has a disk.
    drives: Vec<(bool, Option<usize>)>,
    /// The message, and whether it is a warning.
    message: Option<(String, bool)>,
    /// What is unusual at present, such as a pause.
    pub modes: Vec<&'static str>,
    pub hint: &'static str,
}

pub struct Status {
    warnings: Warnings,
    message: Option<(String, bool, Instant)>,
}

impl Status {
    pub fn new(warnings: Warnings) -> Self {
        Self { warnings, message: None }
    }

    /// Shows a message for a while, and notes it in the log.
    pub fn say(&mut self, message: impl Into<String>) {
        let message = message.into();
        log::info!("{message}");
        self.show(&message, false);
    }

    pub fn show(&mut self, message: &str, is_warning: bool) {
        let mut letters = message.chars();
        let first = letters.next().into_iter();
        // A name or a path stays as it is spelt.
        let is_word =
            message.split(' ').next().is_some_and(|it| it.chars().all(char::is_alphabetic));
        let first = first.map(|letter| if is_word { letter.to_ascii_uppercase() } else { letter });
        let text = first.chain(letters).collect::<String>().replace("\n  ", ". ");
        let home = std::env::home_dir().filter(|home| home.parent().is_some() && cfg!(unix));
        let text =
            home.map_or(text.clone(), |home| text.replace(&format!(" {}/", home.display()), " ~/"));
        let time = MESSAGE_TIME * if is_warning { 2 } else { 1 };
        self.message = Some((text, is_warning, Instant::now() + time));
    }

    /// The line as it is now, without modes or a hint.
    pub fn line(&mut self, run: Option<&Run>) -> Line {
        // A warning waits until the message before it has been read.
        let is_read = |(.., end): &(_, _, Instant)| *end < Instant::now() + MESSAGE_TIME / 2;
        if self.message.as_ref().is_none_or(is_read) {
            self.warnings.next().inspect(|warning| self.show(warning, true));
        }
        self.message.take_if(|(.., end)| *end < Instant::now());
        let panel = run.map(Run::panel);
        Line {
            power: panel.as_ref().map(|panel| panel.is_power_light_on),
            drives: panel.map(|panel| panel.drives).unwrap_or_default(),
            message: self.message.clone().map(|(text, is_warning, _)| (text, is_warning)),
            ..Line::default()
        }
    }
}

impl Line {
    /// Whether it is worth showing over a picture that has no room for it.
    pub fn has_news(&self) -> bool {
        self.message.is_some() || !self.modes.is_empty()
    }

    /// Draws it from the canvas's origin, so many units wide.
    pub fn draw(&self, canvas: &mut Canvas, width: f32) {
        canvas.fill(rect(0.0, 0.0, width, HEIGHT + 1.0), 0.0, ink::DARK);
        let mut left = 10.0;
        let mut light = |colour: u32, is_on: bool, label: &str, room: f32| {
            let colour = if is_on { colour } else { colour & 0x48FF_FFFF };
            canvas.fill(rect(left, 9.0, 16.0, 6.0), 2.0, colour);
            canvas.text(rect(left + 22.0, 0.0, room, HEIGHT), Align::Left, TEXT, ink::FAINT, label);
            left += 30.0 + room;
        };
        self.power.inspect(|is_on| light(ink::RED, *is_on, "Power", 42.0));
        for (number, (is_lit, track)) in self.drives.iter().enumerate() {
            let track = track.map_or("–".into(), |track| format!("{track:02}"));
            light(ink::GREEN, *is_lit, &format!("df{number}  {track}"), 46.0);
        }

        let mut right = width - 10.0;
        if self.message.is_none() {
            canvas.text(
                rect(left, 0.0, right - left, HEIGHT),
                Align::Right,
                TEXT,
                ink::FAINT,
                self.hint,
            );
            right -= measure(self.hint, TEXT) + 12.0;
        }
        for mode in &self.modes {
            let length = measure(mode, TEXT) + 16.0;
            let badge = rect(right - length, 3.0, length, HEIGHT - 6.0);
            canvas.fill(badge, 9.0, 0x38FF_9A2E);
            canvas.text(badge, Align::Centre, TEXT, ink::ACCENT, mode);
            right -= length + 6.0;
        }
        if let Some((text, is_warning)) = &self.message {
            let colour = if *is_warning { ink::ACCENT } else { ink::TEXT };
            let room = rect(left + 6.0, 0.0, right - left - 12.0, HEIGHT);
            canvas.text(room, Align::Left, TEXT, colour, text);
        }
    }
}
