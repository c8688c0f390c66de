//! Gamepads, which may come and go at any time.

use gilrs::{Axis, Button, EventType, Gilrs};
use lorraine_emulator::Switches;

use super::commands::Command;

/// How far a stick has to lean.
const LEAN: f32 = 0.45;

const SWITCHES: [(Button, Switches); 8] = [
    (Button::DPadUp, Switches::UP),
    (Button::DPadDown, Switches::DOWN),
    (Button::DPadLeft, Switches::LEFT),
    (Button::DPadRight, Switches::RIGHT),
    (Button::South, Switches::FIRE),
    (Button::East, Switches::FIRE2),
    (Button::West, Switches::FIRE),
    // Many games jump with up.
    (Button::North, Switches::UP),
];

/// These come first if the Amiga has a CD32 pad.
const CD32_SWITCHES: [(Button, Switches); 5] = [
    (Button::West, Switches::GREEN),
    (Button::North, Switches::YELLOW),
    (Button::LeftTrigger, Switches::REVERSE),
    (Button::RightTrigger, Switches::FORWARD),
    (Button::RightThumb, Switches::PLAY),
];

/// What a gamepad does.
#[derive(Debug, PartialEq)]
pub enum PadEvent {
    /// The switches of the first player's or the second's.
    Moved(usize, Switches),
    Command(Command),
    /// Words for the status line.
    News(String),
}

/// One pad's controls.
struct Pad {
    id: usize,
    buttons: Vec<Button>,
    stick: [f32; 2],
}

impl Pad {
    fn switches(&self, is_cd32: bool) -> Switches {
        let [right, up] = self.stick;
        let leans = [
            (up, Switches::UP),
            (-up, Switches::DOWN),
            (-right, Switches::LEFT),
            (right, Switches::RIGHT),
        ];
        let table = CD32_SWITCHES.iter().filter(|_| is_cd32).chain(&SWITCHES);
        let pressed =
            self.buttons.iter().filter_map(|held| Some(table.clone().find(|it| it.0 == *held)?.1));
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
    fn change(&mut self, id: usize, change: Change, has_cd32_pad: bool) -> Option<PadEvent> {
        let own = self.0.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.id == id));
        let is_use = matches!(change, Change::Button(_, true))
            || matches!(change, Change::Stick(_, lean) if lean.abs() > LEAN);
        let player = own.or(self.0.iter().position(Option::is_none).filter(|_| is_use))?;
        let pad = self.0[player].get_or_insert(Pad { id, buttons: Vec::new(), stick: [0.0; 2] });
        let switches = |pad: &Pad| pad.switches(has_cd32_pad && player == 0);
        let before = switches(pad);
        let command = |command| Some(PadEvent::Command(command));
        match change {
            Change::Button(Button::Start | Button::Mode, true) => return command(Command::Menu),
            Change::Button(Button::Select, true) => return command(Command::Pause),
            Change::Button(Button::LeftTrigger2, is_down) => {
                return command(Command::Rewind(is_down));
            }
            Change::Button(Button::RightTrigger2, is_down) => {
                return command(Command::FastForward(is_down));
            }
            Change::Button(button, true) => pad.buttons.push(button),
            Change::Button(button, false) => pad.buttons.retain(|held| *held != button),
            Change::Stick(axis, lean) => pad.stick[axis] = lean,
            Change::Unplugged => self.0[player] = None,
        }
        let now = self.0[player].as_ref().map_or(Switches::empty(), switches);
        (now != before).then_some(PadEvent::Moved(player, now))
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

    pub fn events(&mut self, has_cd32_pad: bool) -> Vec<PadEvent> {
        let mut events = Vec::new();
        let Some(gilrs) = &mut self.gilrs else { return events };
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            let news = |what| PadEvent::News(format!("{} is {what}", gilrs.gamepad(id).name()));
            let change = match event {
                EventType::ButtonPressed(button, _) => Change::Button(button, true),
                EventType::ButtonReleased(button, _) => Change::Button(button, false),
                EventType::AxisChanged(Axis::LeftStickX, lean, _) => Change::Stick(0, lean),
                EventType::AxisChanged(Axis::LeftStickY, lean, _) => Change::Stick(1, lean),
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
            events.extend(self.players.change(id.into(), change, has_cd32_pad));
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
                players.change(id, change, false),
                moved.map(|(who, now)| PadEvent::Moved(who, now))
            );
        }
    }
}
