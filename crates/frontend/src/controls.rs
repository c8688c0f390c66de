//! What is plugged into the Amiga: the keyboard, the mouse and the joysticks, in their ports.

use lorraine_emulator::Intuition;
use lorraine_emulator::{Action, Error, Run, Switches};
use lorraine_emulator::{Button, Key, Port};
use lorraine_media::checksums::Identity;

use super::crop::Part;
use super::keyboard::Keyboard;
use super::mouse::Mouse;
use super::queue::Queue;

/// With autofire the button is down for so many frames, and then up for as many.
const AUTOFIRE_FRAMES: u32 = 3;

/// What is plugged in where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ports {
    Usual,
    Swapped,
    /// The keys are the joystick in port 1, and a gamepad that in port 2.
    TwoJoysticks,
}

#[derive(Default)]
pub struct Controls {
    pub keyboard: Keyboard,
    pub mouse: Mouse,
    pub queue: Queue,
    /// The first player's gamepad and the second's.
    pub pads: [Switches; 2],
    /// The second player's keys.
    pub second_keys: Switches,
    /// For how many frames a fire button has been held with autofire.
    firing_frames: u32,
    /// What the joystick in each port was last told.
    joysticks: [Switches; 2],
}

impl Controls {
    /// Passes on what has changed about the joysticks.
    pub fn follow_joysticks(&mut self, ports: Ports) {
        let (keys, [first, second]) = (self.keyboard.joystick(), self.pads);
        let now = match ports {
            Ports::Usual => [second | self.second_keys, keys | first],
            Ports::Swapped => [keys | first, second | self.second_keys],
            Ports::TwoJoysticks => [keys | second, first | self.second_keys],
        };
        let is_resting = self.firing_frames / AUTOFIRE_FRAMES % 2 == 1;
        let now = now.map(|switches| if is_resting { switches - Switches::FIRE } else { switches });
        for port in [Port::One, Port::Two] {
            let switches = now[port as usize];
            if std::mem::replace(&mut self.joysticks[port as usize], switches) != switches {
                self.queue.push(Action::Joystick(port, switches));
            }
        }
    }

    /// Before each frame with autofire: a fire button that is held goes up and down.
    pub fn autofire(&mut self, ports: Ports) {
        let all = self.keyboard.joystick() | self.second_keys | self.pads[0] | self.pads[1];
        self.follow_joysticks(ports);
        let is_held = all.contains(Switches::FIRE);
        self.firing_frames = if is_held { self.firing_frames.wrapping_add(1) } else { 0 };
    }

    /// Lets go of every key and button.
    pub fn release_all(&mut self, ports: Ports) {
        self.keyboard.release_all(&mut self.queue);
        self.mouse.release_all(&mut self.queue);
        (self.pads, self.second_keys, self.firing_frames) = Default::default();
        self.follow_joysticks(ports);
    }

    /// Starts afresh with a machine in which anything may have been held.
    pub fn forget(&mut self, run: &mut Run) -> Result<(), Error> {
        let is_keypad = self.keyboard.is_keypad;
        (self.keyboard, self.queue, self.joysticks) = Default::default();
        self.keyboard.is_keypad = is_keypad;
        self.mouse.release_all(&mut Queue::default());
        let keys = Key::all().map(|(key, _)| Action::Key(key, false));
        let buttons =
            [Button::Left, Button::Right, Button::Middle].map(|it| Action::Button(it, false));
        let joystick = Action::Joystick(Port::Two, Switches::empty());
        keys.chain(buttons).chain([joystick]).try_for_each(|action| run.act(&action))
    }

    /// Whether the user is doing something that a hurry would spoil.
    pub fn is_in_use(&self) -> bool {
        self.keyboard.is_in_use()
            || self.mouse.is_dragging()
            || !self.queue.is_empty()
            || self.joysticks != [Switches::empty(); 2]
    }

    /// Gives the Amiga what is due before a frame. `system` is there if its pointer is to follow.
    /// `shown` is the part of the frame that the user sees.
    pub fn deliver(
        &mut self,
        run: &mut Run,
        system: Option<Intuition>,
        shown: &Part,
    ) -> Result<(), Error> {
        if self.queue.is_empty() {
            self.keyboard.caps_lock = run.panel().is_caps_lock_on;
            self.keyboard.is_for_aros = matches!(run.rom(), Identity::Aros(_));
        }
        self.mouse.observe(system, shown, &mut self.queue);
        let follower = &mut self.mouse.follower;
        let mut actions = self.queue.next_frame(|target| follower.has_reached(target));
        let roll = self.queue.target.map(|target| follower.steer(target));
        actions.extend(roll.filter(|roll| *roll != [0; 2]).map(Action::Roll));
        actions.iter().try_for_each(|action| run.act(action))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn autofire_presses_a_held_button_every_six_frames() {
        let mut controls = Controls { second_keys: Switches::FIRE, ..Controls::default() };
        let is_down = |_| {
            controls.autofire(Ports::Usual);
            if controls.joysticks == [Switches::FIRE, Switches::empty()] { '#' } else { '.' }
        };
        assert_eq!(String::from_iter((0..12).map(is_down)), "###...###...");
    }
}
