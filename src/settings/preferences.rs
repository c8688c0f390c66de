//! The settings that only the window has.

use lorraine_frontend::{CursorKeys, Ports};

/// One of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Picture,
    ScanLines,
    Tube,
    WholePixels,
    SmoothMotion,
    FullScreen,
    StatusLine,
    Volume,
    StereoWidth,
    DriveSounds,
    Ports,
    CursorKeys,
    Mouse,
    Autofire,
    SecondPlayer,
    /// The key for a player's up, down, left, right, fire or second fire.
    Key(usize, usize),
    /// What a gamepad's bottom, right, left or top button does, or its left or right shoulder button.
    Pad(usize),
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

/// The host's keys that can be a joystick's.
#[rustfmt::skip]
pub const KEYS: &[&str] = &[
    "usual", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r",
    "s", "t", "u", "v", "w", "x", "y", "z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "up", "down", "left", "right", "space", "enter", "tab", "backspace", "leftshift", "rightshift",
    "leftctrl", "rightctrl", "leftalt", "rightalt", "insert", "delete", "home", "end", "pageup",
    "pagedown", "comma", "period", "slash", "semicolon", "apostrophe", "minus", "equal",
    "leftbracket", "rightbracket", "backslash", "backquote", "numpad0", "numpad1", "numpad2", "numpad3",
    "numpad4", "numpad5", "numpad6", "numpad7", "numpad8", "numpad9", "numpaddot", "numpadenter",
];

/// What a gamepad's button can be. From "space" on they are the Amiga's keys.
#[rustfmt::skip]
pub const PAD_ROLES: &[&str] = &[
    "usual", "nothing", "fire", "fire2", "jump", "left-click", "right-click", "space", "return", "esc",
    "lalt", "lshift", "help", "p", "y", "n", "1", "2", "3", "4", "f1", "f2", "f3", "f4", "f5", "f10",
];

/// Each with its key, its range and its default.
pub(super) const ALL: [(Preference, &str, Range, u8); 35] = [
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
    (Preference::Tube, "crt", Range::Switch, 0),
    (Preference::WholePixels, "integer-scaling", Range::Switch, 0),
    (Preference::DriveSounds, "drive-sounds", Range::Switch, 0),
    (Preference::Autofire, "autofire", Range::Switch, 0),
    (Preference::SecondPlayer, "second-player", Range::Switch, 0),
    (Preference::Key(0, 0), "up-key", Range::Words(KEYS), 0),
    (Preference::Key(0, 1), "down-key", Range::Words(KEYS), 0),
    (Preference::Key(0, 2), "left-key", Range::Words(KEYS), 0),
    (Preference::Key(0, 3), "right-key", Range::Words(KEYS), 0),
    (Preference::Key(0, 4), "fire-key", Range::Words(KEYS), 0),
    (Preference::Key(0, 5), "fire2-key", Range::Words(KEYS), 0),
    (Preference::Key(1, 0), "second-up-key", Range::Words(KEYS), 0),
    (Preference::Key(1, 1), "second-down-key", Range::Words(KEYS), 0),
    (Preference::Key(1, 2), "second-left-key", Range::Words(KEYS), 0),
    (Preference::Key(1, 3), "second-right-key", Range::Words(KEYS), 0),
    (Preference::Key(1, 4), "second-fire-key", Range::Words(KEYS), 0),
    (Preference::Key(1, 5), "second-fire2-key", Range::Words(KEYS), 0),
    (Preference::Pad(0), "pad-bottom", Range::Words(PAD_ROLES), 0),
    (Preference::Pad(1), "pad-right", Range::Words(PAD_ROLES), 0),
    (Preference::Pad(2), "pad-left", Range::Words(PAD_ROLES), 0),
    (Preference::Pad(3), "pad-top", Range::Words(PAD_ROLES), 0),
    (Preference::Pad(4), "pad-left-shoulder", Range::Words(PAD_ROLES), 0),
    (Preference::Pad(5), "pad-right-shoulder", Range::Words(PAD_ROLES), 0),
    (Preference::FastLoading, "fast-loading", Range::Switch, 1),
    (Preference::Resume, "resume", Range::Switch, 0),
];

impl Preference {
    fn place(self) -> usize {
        ALL.iter().position(|it| it.0 == self).unwrap_or_default()
    }

    pub fn key(self) -> &'static str {
        ALL[self.place()].1
    }

    pub fn range(self) -> Range {
        ALL[self.place()].2
    }

    /// Whether a change in the menu is meant for the present program alone.
    pub fn is_a_program_s(self) -> bool {
        use Preference::{Autofire, CursorKeys, Key, Mouse, Pad, Ports, SecondPlayer};
        matches!(self, Ports | CursorKeys | Mouse | Autofire | SecondPlayer | Key(..) | Pad(_))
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
        self.0[preference.place()]
    }

    pub fn set(&mut self, preference: Preference, value: u8) {
        self.0[preference.place()] = value;
    }

    pub fn is_on(self, preference: Preference) -> bool {
        self.get(preference) != 0
    }

    /// The value of one that is a word.
    pub fn word(self, preference: Preference) -> &'static str {
        let Range::Words(words) = preference.range() else { return "" };
        words[usize::from(self.get(preference))]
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
