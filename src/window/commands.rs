//! What the user can ask of Lorraine itself, by a key, a gamepad or the menu.

use std::path::PathBuf;

use lorraine_emulator::Key;
use minifb::Key as Host;

use super::library::Favourite;
use super::opening::Opening;
use super::page::Page;
use super::slot::Slot;
use crate::settings::Preference;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Opens the menu or closes it.
    Menu,
    Show(Page),
    /// Fills the page's field.
    Type(String),
    /// Each in turn, until one fails.
    All(Vec<Command>),
    Open(Opening),
    /// Opens it from power-on, whatever state there is.
    Restart(Opening),
    /// Gives an option some values, or none, in a title's settings.
    Configure(Opening, &'static str, Vec<String>),
    ShowToolTypes(Opening),
    ShowManual,
    AddExtra(PathBuf),
    /// Puts a folder or a favourite into the library, or takes it out.
    SetFolder(PathBuf, bool),
    SetFavourite(Favourite, bool),
    Quit,
    Reset,
    NextDisk,
    /// Puts one of the run's disks into a drive, or none.
    Put {
        drive: usize,
        disk: Option<usize>,
    },
    Insert {
        drive: usize,
        file: PathBuf,
    },
    /// Inserts the title's own blank disk, as the title has last left it.
    InsertSaveDisk(usize),
    /// Slides the tab of one of the run's disks.
    Protect(usize, bool),
    /// Lays the serial cable to an address, or pulls it out.
    Cable(Option<String>),
    Save(Slot),
    Load(Slot),
    UndoLoad,
    Pause,
    Step,
    /// These two last while their key is held.
    FastForward(bool),
    Rewind(bool),
    Screenshot,
    Record,
    Paste,
    /// Lays the DMA slots over the picture, or takes them away.
    Slots,
    /// Presses a key of the Amiga's.
    Press(Key),
    Keypad,
    Capture,
    Set(Preference, u8),
    /// Moves a preference so many steps.
    Adjust(Preference, i32),
    /// Moves the CPU's clock so many steps.
    Accelerate(i32),
    /// Moves so many steps through the sound devices.
    SoundDevice(i32),
}

/// While this is held, other keys are commands. Alone it is the menu's.
pub const COMMAND_KEY: Host = Host::F12;
const HELP: Key = Key(0x5F);

/// The keys that go with it: each with its name, its command, and what the page of keys says.
pub const SHORTCUTS: [(Host, &str, Command, &str); 22] = [
    (Host::S, "S", Command::Save(Slot::QUICK), "Save a state"),
    (Host::L, "L", Command::Load(Slot::QUICK), "Load it"),
    (Host::U, "U", Command::UndoLoad, "Undo a load"),
    (Host::Left, "Left", Command::Rewind(true), "Rewind, while held"),
    (Host::Right, "Right", Command::FastForward(true), "Fast-forward, while held"),
    (Host::P, "P", Command::Pause, "Pause"),
    (Host::N, "N", Command::Step, "Next frame"),
    (Host::Up, "Up", Command::Adjust(Preference::Volume, 1), "Louder"),
    (Host::Down, "Down", Command::Adjust(Preference::Volume, -1), "Quieter"),
    (Host::C, "C", Command::Screenshot, "Screenshot"),
    (Host::A, "A", Command::Record, "Record picture and sound"),
    (Host::D, "D", Command::NextDisk, "Next disk"),
    (Host::B, "B", Command::ShowManual, "The manual"),
    (Host::V, "V", Command::Paste, "Paste text"),
    (Host::H, "H", Command::Press(HELP), "The Help key"),
    (Host::K, "K", Command::Keypad, "Digits as the keypad"),
    (Host::J, "J", Command::Adjust(Preference::CursorKeys, 1), "Cursor keys or joystick"),
    (Host::W, "W", Command::Adjust(Preference::Ports, 1), "Swap the ports"),
    (Host::M, "M", Command::Capture, "Capture the mouse"),
    (Host::O, "O", Command::Slots, "Show the DMA slots"),
    (Host::R, "R", Command::Reset, "Reset"),
    (Host::Q, "Q", Command::Quit, "Quit"),
];

impl Command {
    /// The command of a key, which may be held with the [`COMMAND_KEY`].
    pub fn of(key: Host, is_shortcut: bool) -> Option<Self> {
        match key {
            Host::F11 => Some(Self::Adjust(Preference::FullScreen, 1)),
            Host::Pause => Some(Self::Pause),
            _ => SHORTCUTS.into_iter().find(|it| is_shortcut && it.0 == key).map(|it| it.2),
        }
    }

    /// What letting go of its key does.
    pub fn ending(&self) -> Option<Self> {
        match self {
            Self::FastForward(true) => Some(Self::FastForward(false)),
            Self::Rewind(true) => Some(Self::Rewind(false)),
            _ => None,
        }
    }

    /// Whether it is given again while its key is held.
    pub fn repeats(&self) -> bool {
        matches!(self, Self::Step | Self::Adjust(Preference::Volume, _))
    }
}

/// Picks Lorraine's commands out of what is typed.
#[derive(Default)]
pub struct Shortcuts {
    /// While the command key is held: whether another has been pressed.
    has_chord: Option<bool>,
    held: Vec<(Host, Option<Command>)>,
}

impl Shortcuts {
    /// Takes a press or a repeat, or gives `None` if that is not Lorraine's.
    pub fn press(&mut self, key: Host) -> Option<Vec<Command>> {
        if key == COMMAND_KEY {
            self.has_chord.get_or_insert(false);
            return Some(Vec::new());
        } else if let Some((_, command)) = self.held.iter().find(|it| it.0 == key) {
            return Some(command.clone().filter(Command::repeats).into_iter().collect());
        }
        let command = Command::of(key, self.has_chord.is_some());
        self.has_chord = self.has_chord.and(Some(true));
        (command.is_some() || self.has_chord.is_some()).then(|| {
            self.held.push((key, command.clone()));
            command.into_iter().collect()
        })
    }

    pub fn release(&mut self, key: Host) -> Option<Command> {
        if key == COMMAND_KEY {
            return (self.has_chord.take() == Some(false)).then_some(Command::Menu);
        }
        self.held.extract_if(.., |it| it.0 == key).last()?.1?.ending()
    }

    /// Lets go of everything.
    pub fn release_all(&mut self) -> Vec<Command> {
        std::mem::take(self).held.into_iter().filter_map(|(_, it)| it?.ending()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_key_opens_the_menu_only_when_it_is_pressed_alone() {
        let mut keys = Shortcuts::default();
        for key in [Host::F1, Host::F10, Host::D, Host::Left] {
            assert_eq!(keys.press(key), None);
        }
        keys.press(COMMAND_KEY);
        assert_eq!(keys.release(COMMAND_KEY), Some(Command::Menu));
        keys.press(COMMAND_KEY);
        assert_eq!(keys.press(Host::Left), Some(vec![Command::Rewind(true)]));
        assert_eq!(keys.release(COMMAND_KEY), None);
        assert_eq!(keys.press(Host::Left), Some(vec![]));
        assert_eq!(keys.release(Host::Left), Some(Command::Rewind(false)));
    }
}
