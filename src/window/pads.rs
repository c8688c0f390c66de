//! Gamepads, which may come and go at any time.

use gilrs::{Axis, Button, EventType, Gilrs};
use lorraine_emulator::Button as Click;
use lorraine_emulator::{Key, Switches};

use super::commands::Command;
use crate::settings::{Preference, Preferences};

/// How far a stick has to lean to close a switch, and to move the mouse.
const LEAN: f32 = 0.45;
const MOUSE_LEAN: f32 = 0.12;
/// In counts a frame.
const MOUSE_SPEED: f32 = 12.0;

/// What a button is to the Amiga.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Closes(Switches),
    Clicks(Click),
    Presses(Key),
}

/// The buttons that can be given a role, in the order of their preferences: each with its usual
/// role, and what it is on a CD32 pad.
const BUTTONS: [(Button, &str, Switches); 6] = [
    (Button::South, "fire", Switches::FIRE),
    (Button::East, "fire2", Switches::FIRE2),
    (Button::West, "fire", Switches::GREEN),
    (Button::North, "jump", Switches::YELLOW),
    (Button::LeftTrigger, "left-click", Switches::REVERSE),
    (Button::RightTrigger, "right-click", Switches::FORWARD),
];

/// The word for what one of those does on a plain joystick.
pub fn role_name(button: usize, preferences: Preferences) -> &'static str {
    match preferences.word(Preference::Pad(button)) {
        "usual" => BUTTONS[button].1,
        word => word,
    }
}

fn role_of(button: Button, is_cd32: bool, preferences: Preferences) -> Option<Role> {
    Some(Role::Closes(match button {
        Button::DPadUp => Switches::UP,
        Button::DPadDown => Switches::DOWN,
        Button::DPadLeft => Switches::LEFT,
        Button::DPadRight => Switches::RIGHT,
        Button::RightThumb if is_cd32 => Switches::PLAY,
        _ => {
            let place = BUTTONS.iter().position(|it| it.0 == button)?;
            match role_name(place, preferences) {
                _ if is_cd32 && !preferences.is_on(Preference::Pad(place)) => BUTTONS[place].2,
                "fire" => Switches::FIRE,
                "fire2" => Switches::FIRE2,
                // Many games jump with up.
                "jump" => Switches::UP,
                "left-click" => return Some(Role::Clicks(Click::Left)),
                "right-click" => return Some(Role::Clicks(Click::Right)),
                name => return Key::named(name).map(Role::Presses),
            }
        }
    }))
}

/// What a gamepad does.
#[derive(Debug, PartialEq)]
pub enum PadEvent {
    /// The switches of the first player's or the second's.
    Moved(usize, Switches),
    Click(Click, bool),
    Key(Key, bool),
    Command(Command),
    /// Words for the status line.
    News(String),
}

impl Role {
    fn event(self, is_down: bool) -> Option<PadEvent> {
        match self {
            Self::Closes(_) => None,
            Self::Clicks(button) => Some(PadEvent::Click(button, is_down)),
            Self::Presses(key) => Some(PadEvent::Key(key, is_down)),
        }
    }
}

/// One pad's controls.
#[derive(Default)]
struct Pad {
    id: usize,
    held: Vec<(Button, Role)>,
    /// Right and up, of the left stick and then of the right.
    sticks: [f32; 4],
}

impl Pad {
    fn switches(&self) -> Switches {
        let [right, up, ..] = self.sticks;
        let leans = [
            (up, Switches::UP),
            (-up, Switches::DOWN),
            (-right, Switches::LEFT),
            (right, Switches::RIGHT),
        ];
        let pressed = self.held.iter().filter_map(|(_, role)| match role {
            Role::Closes(switch) => Some(*switch),
            _ => None,
        });
        let closed: Switches =
            leans.iter().filter(|it| it.0 > LEAN).map(|it| it.1).chain(pressed).collect();
        closed - Switches::AXES.into_iter().filter(|axis| closed.contains(*axis)).collect()
    }
}

/// What one of a pad's controls does, apart from gilrs's codes for it.
enum Change {
    Button(Button, bool),
    Stick(usize, f32),
    Unplugged,
}

/// The two players' pads. One becomes a player's when it is first used.
#[derive(Default)]
struct Players([Option<Pad>; 2]);

impl Players {
    fn change(
        &mut self,
        id: usize,
        change: Change,
        has_cd32_pad: bool,
        preferences: Preferences,
    ) -> Vec<PadEvent> {
        let own = self.0.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.id == id));
        let is_use = matches!(change, Change::Button(_, true))
            || matches!(change, Change::Stick(_, lean) if lean.abs() > LEAN);
        let Some(player) = own.or(self.0.iter().position(Option::is_none).filter(|_| is_use))
        else {
            return Vec::new();
        };
        let pad = self.0[player].get_or_insert(Pad { id, ..Pad::default() });
        let (before, mut events) = (pad.switches(), Vec::new());
        let command = |command| vec![PadEvent::Command(command)];
        match change {
            Change::Button(Button::Start | Button::Mode, true) => return command(Command::Menu),
            Change::Button(Button::Select, true) => return command(Command::Pause),
            Change::Button(Button::LeftTrigger2, is_down) => {
                return command(Command::Rewind(is_down));
            }
            Change::Button(Button::RightTrigger2, is_down) => {
                return command(Command::FastForward(is_down));
            }
            Change::Button(button, true) => {
                let role = role_of(button, has_cd32_pad && player == 0, preferences);
                pad.held.extend(role.map(|role| (button, role)));
                events.extend(role.and_then(|role| role.event(true)));
            }
            Change::Button(button, false) => {
                let released = pad.held.extract_if(.., |held| held.0 == button);
                events.extend(released.filter_map(|(_, role)| role.event(false)));
            }
            Change::Stick(axis, lean) => pad.sticks[axis] = lean,
            Change::Unplugged => {
                events.extend(pad.held.iter().filter_map(|(_, role)| role.event(false)));
                self.0[player] = None;
            }
        }
        let now = self.0[player].as_ref().map_or(Switches::empty(), Pad::switches);
        events.extend((now != before).then_some(PadEvent::Moved(player, now)));
        events
    }

    fn mouse(&self) -> Option<[f32; 2]> {
        let mut leans = self.0.iter().flatten().map(|pad| [pad.sticks[2], -pad.sticks[3]]);
        let [right, down] = leans.find(|[right, down]| right.hypot(*down) > MOUSE_LEAN)?;
        // A slight lean is slower still, for aiming.
        Some([right, down].map(|lean| lean * right.hypot(down) * MOUSE_SPEED))
    }
}

pub struct Pads {
    gilrs: Option<Gilrs>,
    players: Players,
}

impl Pads {
    pub fn open() -> Self {
        let gilrs = gilrs::GilrsBuilder::new().with_force_feedback(false).build();
        let gilrs = gilrs.inspect_err(|error| log::debug!("there are no gamepads: {error}")).ok();
        Self { gilrs, players: Players::default() }
    }

    /// How far a right stick rolls the mouse in a frame, if one leans.
    pub fn mouse(&self) -> Option<[f32; 2]> {
        self.players.mouse()
    }

    pub fn events(&mut self, has_cd32_pad: bool, preferences: Preferences) -> Vec<PadEvent> {
        let mut events = Vec::new();
        let Some(gilrs) = &mut self.gilrs else { return events };
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            let news = |what| PadEvent::News(format!("{} is {what}", gilrs.gamepad(id).name()));
            let change = match event {
                EventType::ButtonPressed(button, _) => Change::Button(button, true),
                EventType::ButtonReleased(button, _) => Change::Button(button, false),
                EventType::AxisChanged(Axis::LeftStickX, lean, _) => Change::Stick(0, lean),
                EventType::AxisChanged(Axis::LeftStickY, lean, _) => Change::Stick(1, lean),
                EventType::AxisChanged(Axis::RightStickX, lean, _) => Change::Stick(2, lean),
                EventType::AxisChanged(Axis::RightStickY, lean, _) => Change::Stick(3, lean),
                EventType::Connected => {
                    events.push(news("plugged in; Start opens the menu"));
                    continue;
                }
                EventType::Disconnected => {
                    events.push(news("unplugged"));
                    Change::Unplugged
                }
                _ => continue,
            };
            events.extend(self.players.change(id.into(), change, has_cd32_pad, preferences));
        }
        events
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pads_take_the_free_players_as_they_are_used_and_let_go_when_unplugged() {
        let mut players = Players::default();
        for (id, change, moved) in [
            (5, Change::Stick(0, 0.1), None),
            (7, Change::Button(Button::South, true), Some((0, Switches::FIRE))),
            (7, Change::Stick(1, -1.0), Some((0, Switches::FIRE | Switches::DOWN))),
            (5, Change::Button(Button::East, true), Some((1, Switches::FIRE2))),
            (9, Change::Button(Button::South, true), None),
            (7, Change::Unplugged, Some((0, Switches::empty()))),
            (9, Change::Button(Button::DPadLeft, true), Some((0, Switches::LEFT))),
        ] {
            assert_eq!(
                players.change(id, change, false, Preferences::default()),
                Vec::from_iter(moved.map(|(who, now)| PadEvent::Moved(who, now)))
            );
        }
    }

    #[test]
    fn a_pad_has_keys_and_a_mouse_and_lets_go_of_them_when_unplugged() {
        let (mut players, mut preferences) = (Players::default(), Preferences::default());
        preferences.set(Preference::Pad(3), 7);
        let mut change = |change| players.change(1, change, false, preferences);
        let (space, left) = (Key(0x40), Click::Left);
        assert_eq!(change(Change::Button(Button::North, true)), [PadEvent::Key(space, true)]);
        assert_eq!(
            change(Change::Button(Button::LeftTrigger, true)),
            [PadEvent::Click(left, true)]
        );
        assert_eq!(
            change(Change::Unplugged),
            [PadEvent::Key(space, false), PadEvent::Click(left, false)]
        );
        assert_eq!(change(Change::Stick(3, 1.0)), []);
        assert_eq!(players.mouse(), Some([0.0, -MOUSE_SPEED]));
    }

    #[test]
    fn every_role_but_nothing_does_something() {
        let crate::settings::Range::Words(words) = Preference::Pad(0).range() else { panic!() };
        for (value, word) in (0..).zip(words) {
            let mut preferences = Preferences::default();
            preferences.set(Preference::Pad(0), value);
            assert_eq!(role_of(Button::South, false, preferences).is_none(), *word == "nothing");
        }
    }
}
