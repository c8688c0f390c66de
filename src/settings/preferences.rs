//! The settings that only the window has.

use lorraine_frontend::{CursorKeys, Ports};

/// One of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Picture,
    ScanLines,
    SmoothMotion,
    FullScreen,
    StatusLine,
    Volume,
    StereoWidth,
    Ports,
    CursorKeys,
    Mouse,
    FastLoading,
    Resume,
}

/// The values that one can have, as numbers from 0.
#[derive(Clone, Copy)]
pub enum Range {
    Switch,
    Percent,
    Words(&'static [&'static str]),
}

/// Each with its key, its range and its default, in the order of the enum.
pub(super) const ALL: [(Preference, &str, Range, u8); 12] = [
    (Preference::Picture, "picture", Range::Words(&["cropped", "overscan"]), 0),
    (Preference::ScanLines, "scan-lines", Range::Switch, 0),
    (Preference::SmoothMotion, "smooth-motion", Range::Switch, 1),
    (Preference::FullScreen, "full-screen", Range::Switch, 0),
    (Preference::StatusLine, "status-line", Range::Switch, 1),
    (Preference::Volume, "volume", Range::Percent, 70),
    (Preference::StereoWidth, "stereo-width", Range::Percent, 60),
    (Preference::Ports, "ports", Range::Words(&["usual", "swapped", "two-joysticks"]), 0),
    (Preference::CursorKeys, "cursor-keys", Range::Words(&["both", "joystick", "keys"]), 0),
    (Preference::Mouse, "mouse", Range::Words(&["automatic", "captured", "free"]), 0),
    (Preference::FastLoading, "fast-loading", Range::Switch, 1),
    (Preference::Resume, "resume", Range::Switch, 0),
];

impl Preference {
    pub fn key(self) -> &'static str {
        ALL[self as usize].1
    }

    pub fn range(self) -> Range {
        ALL[self as usize].2
    }

    /// Whether a change in the menu is meant for the present program alone.
    pub fn is_a_program_s(self) -> bool {
        matches!(self, Self::Ports | Self::CursorKeys | Self::Mouse)
    }

    /// The value so many steps from one. Only a percentage does not go round.
    pub fn step(self, value: u8, steps: i32) -> u8 {
        let value = i32::from(value);
        (match self.range() {
            Range::Switch => (value + steps).rem_euclid(2),
            Range::Percent => (value + 10 * steps).clamp(0, 100),
            Range::Words(words) => (value + steps).rem_euclid(words.len() as i32),
        }) as u8
    }
}

/// When a click captures the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    Automatic,
    Always,
    Never,
}

/// A value for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preferences([u8; ALL.len()]);

impl Default for Preferences {
    fn default() -> Self {
        Self(ALL.map(|(.., default)| default))
    }
}

impl Preferences {
    pub fn get(self, preference: Preference) -> u8 {
        self.0[preference as usize]
    }

    pub fn set(&mut self, preference: Preference, value: u8) {
        self.0[preference as usize] = value;
    }

    pub fn is_on(self, preference: Preference) -> bool {
        self.get(preference) != 0
    }

    pub fn crops(self) -> bool {
        self.get(Preference::Picture) == 0
    }

    pub fn ports(self) -> Ports {
        self.choose(Preference::Ports, [Ports::Usual, Ports::Swapped, Ports::TwoJoysticks])
    }

    pub fn cursor_keys(self) -> CursorKeys {
        use CursorKeys::{Both, Joystick, Keys};
        self.choose(Preference::CursorKeys, [Both, Joystick, Keys])
    }

    pub fn capture(self) -> Capture {
        self.choose(Preference::Mouse, [Capture::Automatic, Capture::Always, Capture::Never])
    }

    fn choose<T: Copy>(self, preference: Preference, choices: [T; 3]) -> T {
        choices[usize::from(self.get(preference))]
    }
}
