//! The pages of preferences: the controls, the picture and the sound.

use super::context::Context;
use super::widget::{Look, Sheet, Widget};
use crate::settings::{KEYS, Preference, Preferences, Range};
use crate::window::commands::Command;
use crate::window::page::Page;
use crate::window::{keymap, pads};

const SWITCHES: usize = 6;
const PAD_BUTTONS: usize = 6;

/// A preference's name, what it is for, and the names of its values.
fn words(preference: Preference) -> (&'static str, &'static str, &'static [&'static str]) {
    match preference {
        Preference::Picture => (
            "Border",
            "Overscan is all that the Amiga sends to a television.",
            &["Cropped", "Full overscan"],
        ),
        Preference::ScanLines => {
            ("Scan lines", "Dark gaps between the lines, as on a picture tube.", &[])
        }
        Preference::Tube => {
            ("Picture tube", "Soft lines that widen with their brightness, behind a grille.", &[])
        }
        Preference::WholePixels => (
            "Integer scaling",
            "Every pixel has the same size, and the picture may be smaller.",
            &[],
        ),
        Preference::DriveSounds => {
            ("Drive sounds", "The motor and the head. Fast loading is silent.", &[])
        }
        Preference::Autofire => ("Autofire", "A held fire button fires eight times a second.", &[]),
        Preference::SecondPlayer => (
            "Second player on the keyboard",
            "W, A, S, D, left Shift and Q are then the other port's joystick, and no longer keys.",
            &[],
        ),
        Preference::Key(_, switch) => {
            (["Up", "Down", "Left", "Right", "Fire", "Second fire"][switch], "", &[])
        }
        Preference::Pad(button) => {
            let names = [
                "Bottom button",
                "Right button",
                "Left button",
                "Top button",
                "Left shoulder",
                "Right shoulder",
            ];
            (names[button], "A joystick's switch, a mouse button or one of the Amiga's keys.", &[])
        }
        Preference::SmoothMotion => (
            "Smooth motion",
            "Blends the Amiga's 50 frames a second evenly over a 60 Hz display's.",
            &[],
        ),
        Preference::FullScreen => ("Full screen", "F11 does this too.", &[]),
        Preference::StatusLine => {
            ("Status line", "Without it, messages appear over the picture.", &[])
        }
        Preference::Volume => ("Volume", "F12+Up and F12+Down do this too.", &[]),
        Preference::StereoWidth => {
            ("Stereo width", "An Amiga has two voices hard left and two hard right.", &[])
        }
        Preference::Ports => (
            "Ports",
            "With two joysticks, the keys are in port 1 and a gamepad is in port 2.",
            &["Mouse in 1, joystick in 2", "Joystick in 1, mouse in 2", "Two joysticks"],
        ),
        Preference::CursorKeys => (
            "Cursor keys",
            "Choose one if a program takes each press twice.",
            &["Keys and joystick", "Only the joystick", "Only keys"],
        ),
        Preference::Mouse => (
            "Mouse",
            "A click captures the mouse, and F12 frees it.",
            &["Captured if a game needs it", "Always captured", "Never captured"],
        ),
        Preference::FastLoading => (
            "Fast loading",
            "Fast-forwards while a floppy loads or a program starts, unless sound is playing.",
            &[],
        ),
        Preference::Resume => ("Always resume", "Starts each program where you left it.", &[]),
    }
}

fn value_name(preference: Preference, value: u8) -> String {
    words(preference).2.get(usize::from(value)).map_or(format!("{value}%"), |name| (*name).into())
}

/// A preference and its value, for the status line.
pub fn describe(preference: Preference, value: u8) -> String {
    format!("{}: {}", words(preference).0, value_name(preference, value).to_lowercase())
}

fn row(sheet: &mut Sheet, preference: Preference, all: Preferences) -> &mut Widget {
    let ((name, help, _), value) = (words(preference), all.get(preference));
    let adjust = |steps| Command::Adjust(preference, steps);
    let row = match preference.range() {
        Range::Switch => sheet.row(Look::Switch(value != 0), name).does(adjust(1)),
        Range::Percent => sheet.row(Look::Slider(preference, value), name).steps(adjust),
        Range::Words(_) => sheet.row(Look::Choice, name).steps(adjust),
    };
    row.detail(value_name(preference, value)).help(help)
}

pub fn rows(sheet: &mut Sheet, list: &[Preference], context: Context) {
    list.iter().for_each(|it| _ = row(sheet, *it, context.preferences));
}

pub fn picture(sheet: &mut Sheet, context: Context) {
    use Preference::{FullScreen, Picture, ScanLines, SmoothMotion, StatusLine, Tube, WholePixels};
    let all = [FullScreen, Picture, WholePixels, ScanLines, Tube, SmoothMotion, StatusLine];
    rows(sheet, &all, context);
}

pub fn sound(sheet: &mut Sheet, context: Context) {
    rows(sheet, &[Preference::Volume, Preference::StereoWidth, Preference::DriveSounds], context);
    let name = context.settings.sound_device();
    let device = sheet.row(Look::Choice, "Device").steps(Command::SoundDevice).help(name);
    device.detail(if name.is_empty() { "The system's choice" } else { name });
}

fn say_whose(sheet: &mut Sheet, context: Context) {
    sheet.subtitle = format!("For {}", context.game.map_or("every program", |it| it.run.title()));
}

pub fn controls(sheet: &mut Sheet, context: Context) {
    use Preference::{Autofire, CursorKeys, Mouse, Ports, SecondPlayer};
    say_whose(sheet, context);
    rows(sheet, &[Ports, CursorKeys, Mouse, Autofire, SecondPlayer], context);
    sheet.row(Look::Link, "The joysticks' keys").does(Command::Show(Page::JoystickKeys));
    sheet.row(Look::Link, "The gamepad's buttons").does(Command::Show(Page::Gamepad));
    sheet.note("To open a program's menus, tap the right button. Then click on your choice.");
}

pub fn joystick_keys(sheet: &mut Sheet, context: Context) {
    say_whose(sheet, context);
    (sheet.title, sheet.back) = ("The joysticks' keys".into(), Some(Command::Show(Page::Controls)));
    for (player, name) in ["Player 1", "Player 2"].into_iter().enumerate() {
        for switch in 0..SWITCHES {
            let preference = Preference::Key(player, switch);
            let keys = keymap::joystick_keys(player, switch, context.preferences).join(", ");
            let row = sheet.entry(Look::Row, format!("{name}: {}", words(preference).0));
            row.detail(keys).does(Command::Show(Page::NewKey(preference)));
        }
        sheet.filled += 16.0;
    }
}

/// Gives a preference the key of a name, if that can be a joystick's.
pub fn bind(preference: Preference, name: &str) -> Option<Command> {
    let key = KEYS.iter().position(|key| *key == name)? as u8;
    Some(Command::All(vec![Command::Set(preference, key), Command::Show(Page::JoystickKeys)]))
}

pub fn new_key(sheet: &mut Sheet, preference: Preference) {
    sheet.title = format!("Press the key for {}", words(preference).0.to_lowercase());
    sheet.subtitle = "Esc leaves it as it is.".into();
    sheet.back = Some(Command::Show(Page::JoystickKeys));
    sheet.row(Look::Row, "Take the usual key").command = bind(preference, "usual");
}

pub fn gamepad(sheet: &mut Sheet, context: Context) {
    say_whose(sheet, context);
    sheet.title = "The gamepad's buttons".into();
    sheet.back = Some(Command::Show(Page::Controls));
    for button in 0..PAD_BUTTONS {
        let (preference, all) = (Preference::Pad(button), context.preferences);
        let remark = if all.is_on(preference) { "" } else { " (usual)" };
        row(sheet, preference, all).detail(format!("{}{remark}", pads::role_name(button, all)));
    }
    sheet.note("The left stick is the joystick, and the right stick the mouse.");
    sheet.note("A gamepad can be plugged in at any time, and a second one takes the other port.");
}
