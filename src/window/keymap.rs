//! The host's keys as the Amiga's, by the key codes in the Hardware Reference Manual.

use lorraine_emulator::{Key, Switches};
use lorraine_frontend::{HostKey, is_on_keypad};
use minifb::Key as Host;
use minifb::Key::*;

use crate::settings::{Preference, Preferences};

/// Runs of keys whose codes follow one another, each with its first code.
#[rustfmt::skip]
const RUNS: &[(u8, &[Host])] = &[
    (0x00, &[Backquote, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0]),
    (0x0B, &[Minus, Equal, Backslash]),
    (0x10, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
    (0x20, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe]),
    (0x31, &[Z, X, C, V, B, N, M, Comma, Period, Slash]),
    (0x40, &[Space, Backspace, Tab, NumPadEnter, Enter, Escape, Delete]),
    (0x4C, &[Up, Down, Right, Left]),
    (0x50, &[F1, F2, F3, F4, F5, F6, F7, F8, F9, F10]),
    (0x60, &[LeftShift, RightShift, CapsLock, LeftCtrl, LeftAlt, RightAlt, LeftSuper, RightSuper]),
    (0x0F, &[NumPad0]),
    (0x1D, &[NumPad1, NumPad2, NumPad3]),
    (0x2D, &[NumPad4, NumPad5, NumPad6]),
    (0x3C, &[NumPadDot, NumPad7, NumPad8, NumPad9]),
    (0x4A, &[NumPadMinus]),
    // The keypad's brackets, and Help, which a PC lacks.
    (0x5A, &[NumLock, ScrollLock, NumPadSlash, NumPadAsterisk, NumPadPlus, Insert]),
    (0x5F, &[Home]),
    // The Amiga keys again, because desktops keep the Windows keys for themselves.
    (0x66, &[PageUp, PageDown]),
    (0x67, &[Menu]),
];

/// The Amiga's key for one of the host's.
pub fn amiga_key(host: Host) -> Option<Key> {
    RUNS.iter().find_map(|(first, run)| {
        let place = run.iter().position(|key| *key == host)?;
        Some(Key(first + place as u8))
    })
}

/// The keypad's key that one of the main keys is on a laptop, when that is switched on.
pub fn as_keypad(host: Host) -> Option<Key> {
    const MAIN: [Host; 18] = [
        Key0,
        Key1,
        Key2,
        Key3,
        Key4,
        Key5,
        Key6,
        Key7,
        Key8,
        Key9,
        Period,
        Enter,
        Minus,
        Equal,
        Slash,
        Backslash,
        LeftBracket,
        RightBracket,
    ];
    let mut names =
        "kp0 kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9 kp. enter kp- kpplus kp/ kp* kp( kp)".split(' ');
    Key::named(names.nth(MAIN.iter().position(|key| *key == host)?)?)
}

/// The joystick's switches in the order of their preferences, and each player's usual keys for them.
const JOYSTICK: [(Switches, [&[Host]; 2]); 6] = [
    (Switches::UP, [&[Up], &[W]]),
    (Switches::DOWN, [&[Down], &[S]]),
    (Switches::LEFT, [&[Left], &[A]]),
    (Switches::RIGHT, [&[Right], &[D]]),
    (Switches::FIRE, [&[LeftCtrl, RightCtrl, RightAlt], &[LeftShift]]),
    (Switches::FIRE2, [&[RightShift, End], &[Q]]),
];

/// As the settings spell it.
pub fn name_of(host: Host) -> String {
    format!("{host:?}").to_lowercase().trim_start_matches("key").into()
}

/// The names of the keys for one of a player's switches.
pub fn joystick_keys(player: usize, switch: usize, preferences: Preferences) -> Vec<String> {
    match preferences.word(Preference::Key(player, switch)) {
        "usual" => JOYSTICK[switch].1[player].iter().copied().map(name_of).collect(),
        name => vec![name.into()],
    }
}

/// What a key closes on a player's joystick.
pub fn switch_of(host: Host, player: usize, preferences: Preferences) -> Switches {
    let is_playing = player == 0 || preferences.is_on(Preference::SecondPlayer);
    let has_it = |at: &usize| joystick_keys(player, *at, preferences).contains(&name_of(host));
    (0..JOYSTICK.len()).filter(|at| is_playing && has_it(at)).map(|at| JOYSTICK[at].0).collect()
}

/// What a key is to the Amiga, given whether the digits are the keypad's.
pub fn host_key(host: Host, is_keypad: bool, preferences: Preferences) -> HostKey {
    let switch = switch_of(host, 0, preferences);
    HostKey {
        id: host as u32,
        key: as_keypad(host).filter(|_| is_keypad).or(amiga_key(host)),
        switch,
    }
}

/// Whether a key may write a character.
pub fn writes(host: Host) -> bool {
    amiga_key(host).is_some_and(|key| key.0 <= 0x40 || is_on_keypad(key))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn all_94_keys_of_an_american_a500_are_reachable() {
        let hosts = RUNS.iter().flat_map(|(_, run)| *run);
        let codes: BTreeSet<u8> = hosts.map(|host| amiga_key(*host).unwrap().0).collect();
        assert_eq!(codes.len(), 94);
        let on_laptop = RUNS.iter().flat_map(|(_, run)| *run).filter_map(|host| as_keypad(*host));
        let keypad = codes.iter().copied().filter(|code| is_on_keypad(Key(*code)));
        assert_eq!(on_laptop.map(|key| key.0).collect::<BTreeSet<_>>(), keypad.collect());
        for (host, code) in [(Key0, 0x0A), (P, 0x19), (Slash, 0x3A), (Escape, 0x45), (F10, 0x59)] {
            assert_eq!(amiga_key(host), Some(Key(code)));
        }
    }
}
