//! The pages about keys: the Amiga's keyboard to click on, and the list of Lorraine's own.

use lorraine_emulator::Key;

use super::widget::{Look, PAGE, Sheet};
use crate::window::canvas::rect;
use crate::window::commands::{Command, SHORTCUTS};

/// The rows of an A500, by the keys' names in scripts. A width is in quarters of a key, and `_` is
/// a gap. The keys on the right are below the others here, to leave room.
const ROWS: [&str; 10] = [
    "esc _:1 f1:5 f2:5 f3:5 f4:5 f5:5 _:1 f6:5 f7:5 f8:5 f9:5 f10:5",
    "` 1 2 3 4 5 6 7 8 9 0 - = \\ backspace",
    "tab:6 q w e r t y u i o p [ ] return:6",
    "ctrl capslock a s d f g h j k l ; '",
    "lshift:10 z x c v b n m , . / rshift:10",
    "_:3 lalt:5 lamiga:6 space:32 ramiga:6 ralt:5",
    "_:12 del:6 help:6 _:4 kp( kp) kp/ kp* kp-",
    "_:16 up _:8 kp7 kp8 kp9 kpplus enter",
    "_:12 left down right _:4 kp4 kp5 kp6 kp.",
    "_:28 kp1 kp2 kp3 kp0",
];
const QUARTER: f32 = PAGE.width / 60.0;
const ROW_HEIGHT: f32 = 38.0;

/// Whether a key is one that is held while another is pressed.
pub fn is_qualifier(key: Key) -> bool {
    matches!(key.0, 0x60 | 0x61 | 0x63..=0x67)
}

fn cap(name: &str) -> String {
    let name = match name {
        "backspace" => "back",
        "capslock" => "caps",
        "kpplus" => "+",
        "lshift" | "rshift" | "lalt" | "ralt" | "lamiga" | "ramiga" => &name[1..],
        _ => name.trim_start_matches("kp"),
    };
    name[..1].to_uppercase() + &name[1..]
}

pub fn keyboard(sheet: &mut Sheet, held: &[Key]) {
    sheet.subtitle =
        "Shift, Ctrl, Alt and the Amiga keys stay down until you choose another key.".into();
    for (row, keys) in ROWS.iter().enumerate() {
        let (mut x, y) =
            (PAGE.x, PAGE.y + ROW_HEIGHT * row as f32 + if row > 5 { 16.0 } else { 0.0 });
        for word in keys.split(' ') {
            let (name, quarters) = word.split_once(':').unwrap_or((word, "4"));
            let width = QUARTER * quarters.parse().unwrap_or(4.0);
            if let Some(key) = Key::named(name) {
                let area = rect(x, y, width - 3.0, ROW_HEIGHT - 3.0);
                sheet
                    .add(area, Look::Key(held.contains(&key)), cap(name))
                    .does(Command::Press(key));
            }
            x += width;
        }
    }
}

pub fn list(sheet: &mut Sheet) {
    sheet.subtitle = "F1 to F10 and all the other keys are the Amiga's.".into();
    let alone = [
        ("F12", "This menu"),
        ("F11", "Full screen"),
        ("Cursor keys", "Joystick"),
        ("Page Up", "Left Amiga key"),
        ("Ctrl", "Fire"),
        ("Page Down", "Right Amiga key"),
        ("Right Shift", "Second fire button"),
        ("Home", "Help key"),
    ];
    let mut add = |column: usize, y: f32, key: String, what: &str| {
        let area = rect(PAGE.x + 280.0 * column as f32, PAGE.y + y, 272.0, 27.0);
        sheet.add(area, Look::Shortcut, key).detail(what);
    };
    for (index, (key, what)) in alone.into_iter().enumerate() {
        add(index % 2, 28.0 * (index / 2) as f32, key.into(), what);
    }
    let rows = SHORTCUTS.len().div_ceil(2);
    for (index, (_, key, _, what)) in SHORTCUTS.into_iter().enumerate() {
        add(index / rows, 130.0 + 28.0 * (index % rows) as f32, format!("F12 + {key}"), what);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keyboard_has_all_94_keys() {
        let mut sheet = Sheet::default();
        keyboard(&mut sheet, &[]);
        let has = |key| sheet.widgets.iter().any(|it| it.command == Some(Command::Press(key)));
        assert_eq!(Key::all().filter(|(key, _)| has(*key)).count(), 94);
    }
}
