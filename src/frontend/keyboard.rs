//! The host's keyboard as the Amiga's, as a joystick, and as Lorraine's own commands.

use minifb::Key as Host;

use super::keymap::amiga_key;
use super::queue::Queue;
use crate::input::{Button, Input, Key, Port, Stick};

/// While this is held, other keys are commands.
const COMMAND_KEY: Host = Host::F12;

/// Something for Lorraine to do or say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    NextDisk,
    Reset,
    /// The cursor keys have a new role.
    Joystick(Role),
    Quit,
}

/// What the cursor keys and right Alt are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// Few programs listen to both, so this needs no thought from the user.
    #[default]
    Both,
    Joystick,
    Keys,
}

impl Role {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Both => "the cursor keys are keys and the joystick",
            Self::Joystick => "the cursor keys are only the joystick",
            Self::Keys => "the cursor keys are only keys",
        }
    }
}

/// What a held key closes on the Amiga. Several keys may close the same.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Switch {
    Key(Key),
    Direction(Stick),
    Fire(Button),
}

/// The keys that are down.
#[derive(Default)]
pub struct Keyboard {
    role: Role,
    held: Vec<Host>,
    /// In the order of pressing.
    closed: Vec<(Host, Switch)>,
}

impl Keyboard {
    /// Handles a press or a release. The host's repeats are ignored: the Amiga makes its own.
    pub fn change(&mut self, key: Host, is_down: bool, queue: &mut Queue) -> Option<Command> {
        if !is_down {
            self.release(key, queue);
        } else if !self.held.contains(&key) {
            self.held.push(key);
            if self.held.contains(&COMMAND_KEY) {
                return self.command(key);
            }
            for switch in self.switches(key).into_iter().flatten() {
                self.closed.push((key, switch));
                self.report(switch, true, queue);
            }
        }
        None
    }

    /// Lets go of everything.
    pub fn release_all(&mut self, queue: &mut Queue) {
        while let Some(&key) = self.held.last() {
            self.release(key, queue);
        }
    }

    fn release(&mut self, key: Host, queue: &mut Queue) {
        self.held.retain(|held| *held != key);
        while let Some(place) = self.closed.iter().position(|(host, _)| *host == key) {
            let (_, switch) = self.closed.remove(place);
            self.report(switch, false, queue);
        }
    }

    fn command(&mut self, key: Host) -> Option<Command> {
        match key {
            Host::D => Some(Command::NextDisk),
            Host::R => Some(Command::Reset),
            Host::Q => Some(Command::Quit),
            Host::J => {
                self.role = match self.role {
                    Role::Both => Role::Joystick,
                    Role::Joystick => Role::Keys,
                    Role::Keys => Role::Both,
                };
                Some(Command::Joystick(self.role))
            }
            _ => None,
        }
    }

    fn switches(&self, key: Host) -> [Option<Switch>; 2] {
        let typed = amiga_key(key).map(Switch::Key);
        let played = match key {
            Host::Up => Some(Switch::Direction(Stick::UP)),
            Host::Down => Some(Switch::Direction(Stick::DOWN)),
            Host::Left => Some(Switch::Direction(Stick::LEFT)),
            Host::Right => Some(Switch::Direction(Stick::RIGHT)),
            Host::RightCtrl | Host::RightAlt => Some(Switch::Fire(Button::Left)),
            Host::End => Some(Switch::Fire(Button::Right)),
            _ => None,
        };
        match self.role {
            Role::Both => [typed, played],
            Role::Joystick => [played.or(typed), None],
            Role::Keys => [typed.or(played), None],
        }
    }

    /// Tells the Amiga of a switch that a key has just closed or left, unless another holds it.
    fn report(&self, switch: Switch, is_down: bool, queue: &mut Queue) {
        let holders = self.closed.iter().filter(|(_, closed)| *closed == switch).count();
        if holders == usize::from(is_down) {
            queue.push(match switch {
                Switch::Key(key) => Input::Key(key, is_down),
                Switch::Fire(button) => Input::Button(Port::Two, button, is_down),
                Switch::Direction(_) => Input::Stick(Port::Two, self.stick()),
            });
        }
    }

    /// A real stick cannot point both ways, so of two opposite keys the later wins.
    fn stick(&self) -> Stick {
        let vertical = Stick::UP | Stick::DOWN;
        self.closed.iter().fold(Stick::empty(), |stick, (_, switch)| match *switch {
            Switch::Direction(way) if vertical.contains(way) => (stick - vertical) | way,
            Switch::Direction(way) => (stick & vertical) | way,
            _ => stick,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The inputs and commands that some changes give, when the focus is lost after them.
    fn type_keys(changes: &[(Host, bool)]) -> (Vec<Input>, Vec<Command>) {
        let (mut keyboard, mut queue) = (Keyboard::default(), Queue::default());
        let change = |&(key, is_down): &(Host, bool)| keyboard.change(key, is_down, &mut queue);
        let commands = changes.iter().filter_map(change).collect();
        keyboard.release_all(&mut queue);
        ((0..50).flat_map(|_| queue.next_frame()).collect(), commands)
    }

    #[test]
    fn repeats_are_dropped_and_held_keys_come_up_with_the_focus() {
        let (inputs, _) = type_keys(&[(Host::A, true), (Host::A, true), (Host::B, false)]);
        assert_eq!(inputs, [Input::Key(Key(0x20), true), Input::Key(Key(0x20), false)]);
    }

    #[test]
    fn a_command_does_not_reach_the_amiga() {
        let typed = type_keys(&[(Host::F12, true), (Host::D, true), (Host::F12, false)]);
        assert_eq!(typed, (vec![], vec![Command::NextDisk]));
    }

    #[test]
    fn a_cursor_key_is_also_the_joystick() {
        let (inputs, _) = type_keys(&[(Host::Up, true)]);
        assert_eq!(inputs[..2], [Input::Key(Key(0x4C), true), Input::Stick(Port::Two, Stick::UP)]);
    }

    #[test]
    fn the_later_of_two_opposite_directions_wins() {
        let only_joystick = [(Host::F12, true), (Host::J, true), (Host::F12, false)];
        let moves = [(Host::Left, true), (Host::Up, true), (Host::Right, true)];
        let (inputs, _) = type_keys(&[only_joystick, moves].concat());
        let (left, up, right) = (Stick::LEFT, Stick::UP, Stick::RIGHT);
        let positions = [left, left | up, right | up, left | up, left, Stick::empty()];
        assert_eq!(inputs, positions.map(|stick| Input::Stick(Port::Two, stick)));
    }

    #[test]
    fn a_switch_opens_with_the_last_key_that_holds_it() {
        let (inputs, _) = type_keys(&[(Host::Home, true), (Host::Insert, true)]);
        assert_eq!(inputs, [Input::Key(Key(0x5F), true), Input::Key(Key(0x5F), false)]);
    }
}
