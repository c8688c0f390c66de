//! The host's keyboard as the Amiga's, and as a joystick.
//!
//! A key is the Amiga's key of the same name, held for as long as it is. But the Amiga has the
//! American keymap. Where the host's layout writes another character than that would, the
//! character is typed with whichever keys give it.

use lorraine_emulator::Key;
use lorraine_emulator::{Action, Switches};
use minifb::Key as Host;

use super::keymap::{amiga_key, as_keypad, is_on_keypad};
use super::queue::Queue;
use crate::settings::CursorKeys;

const SHIFTS: [Key; 2] = [Key(0x60), Key(0x61)];
const CAPS_LOCK: Key = Key(0x62);
const CTRL: Key = Key(0x63);
const ALTS: [Key; 2] = [Key(0x64), Key(0x65)];
const AMIGAS: [Key; 2] = [Key(0x66), Key(0x67)];

/// A key that is down, and what it closes on the Amiga.
struct Held {
    host: Host,
    key: Option<Key>,
    switch: Switches,
}

#[derive(Default)]
pub struct Keyboard {
    /// In the order of pressing.
    held: Vec<Held>,
    /// Whether the digits are the keypad's.
    pub is_keypad: bool,
    /// The Amiga's Caps Lock, once it has had all that is queued.
    pub caps_lock: bool,
    /// AROS turns its lock each time that the light comes on, and not when it goes off.
    pub is_for_aros: bool,
}

/// The joystick's switch that a key closes. None of these keys writes anything.
fn switch_of(host: Host) -> Switches {
    match host {
        Host::Up => Switches::UP,
        Host::Down => Switches::DOWN,
        Host::Left => Switches::LEFT,
        Host::Right => Switches::RIGHT,
        Host::LeftCtrl | Host::RightCtrl | Host::RightAlt => Switches::FIRE,
        Host::RightShift | Host::End => Switches::FIRE2,
        _ => Switches::empty(),
    }
}

impl Keyboard {
    /// Takes a press, with what it writes. The host's repeats are dropped: the Amiga makes its own.
    pub fn press(&mut self, host: Host, text: Option<char>, role: CursorKeys, queue: &mut Queue) {
        if self.held.iter().any(|held| held.host == host) {
            return;
        }
        let key = as_keypad(host).filter(|_| self.is_keypad).or(amiga_key(host));
        if let (Some(key), Some(sign)) = (key, text)
            && !self.would_write(key, sign, queue)
        {
            return self.write(sign, queue);
        }
        let (key, switch) = match (role, switch_of(host)) {
            (CursorKeys::Joystick, switch) if !switch.is_empty() => (None, switch),
            (CursorKeys::Keys, _) if key.is_some() => (key, Switches::empty()),
            (_, switch) => (key, switch),
        };
        if key == Some(CAPS_LOCK) {
            self.set_caps_lock(!self.caps_lock, queue);
            return self.held.push(Held { host, key: None, switch });
        } else if let Some(key) = key.filter(|key| !self.holds(&[*key])) {
            queue.push(Action::Key(key, true));
        }
        self.held.push(Held { host, key, switch });
    }

    pub fn release(&mut self, host: Host, queue: &mut Queue) {
        let released = self.held.extract_if(.., |held| held.host == host).last();
        if let Some(key) = released.and_then(|held| held.key).filter(|key| !self.holds(&[*key])) {
            queue.push(Action::Key(key, false));
        }
    }

    /// Lets go of everything.
    pub fn release_all(&mut self, queue: &mut Queue) {
        while let Some(held) = self.held.last() {
            self.release(held.host, queue);
        }
    }

    pub fn is_in_use(&self) -> bool {
        !self.held.is_empty()
    }

    fn holds(&self, keys: &[Key]) -> bool {
        self.held.iter().any(|held| held.key.is_some_and(|key| keys.contains(&key)))
    }

    /// Whether a key can be passed on as itself. A letter's case tells the host's Caps Lock, which
    /// may have changed in another window, and the Amiga's is made to agree.
    fn would_write(&mut self, key: Key, sign: char, queue: &mut Queue) -> bool {
        let is_shifted = self.holds(&SHIFTS);
        let Some(chord) = Key::chord_for(sign) else { return Key::strokes_for(sign).is_none() };
        if is_on_keypad(key) || self.holds(&AMIGAS) {
            true
        } else if chord.last() != Some(&key) {
            false
        } else if sign.is_ascii_alphabetic() {
            if !is_shifted {
                self.set_caps_lock(sign.is_ascii_uppercase(), queue);
            }
            true
        } else {
            sign == ' ' || sign.is_ascii() && is_shifted == (chord.len() > 1)
        }
    }

    fn set_caps_lock(&mut self, is_on: bool, queue: &mut Queue) {
        if std::mem::replace(&mut self.caps_lock, is_on) != is_on {
            let presses = if self.is_for_aros && !is_on { 3 } else { 1 };
            (0..presses).for_each(|_| queue.strike(&[CAPS_LOCK]));
        }
    }

    /// Types a character, whatever qualifiers are held. One that the Amiga lacks is left out.
    pub fn write(&mut self, sign: char, queue: &mut Queue) {
        let Some(strokes) = Key::strokes_for(sign) else { return };
        let qualifiers = [SHIFTS, ALTS].concat().into_iter().chain([CTRL]);
        let lifted: Vec<Key> = qualifiers.filter(|key| self.holds(&[*key])).collect();
        lifted.iter().for_each(|key| queue.push(Action::Key(*key, false)));
        let caps_lock = self.caps_lock;
        self.set_caps_lock(caps_lock && !sign.is_lowercase(), queue);
        strokes.iter().for_each(|chord| queue.strike(chord));
        self.set_caps_lock(caps_lock, queue);
        lifted.iter().for_each(|key| queue.push(Action::Key(*key, true)));
    }

    /// The keys as a joystick. A real stick cannot point both ways, so the later of two wins.
    pub fn joystick(&self) -> Switches {
        self.held.iter().fold(Switches::empty(), |closed, held| {
            let axis = Switches::AXES.into_iter().find(|axis| axis.intersects(held.switch));
            (closed - axis.unwrap_or_default()) | held.switch
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the Amiga gets from some presses, when the focus is lost after them.
    fn press(keys: &[(Host, Option<char>)]) -> String {
        let (mut keyboard, mut queue) = (Keyboard::default(), Queue::default());
        keys.iter()
            .for_each(|&(key, text)| keyboard.press(key, text, CursorKeys::Both, &mut queue));
        keyboard.release_all(&mut queue);
        let name = |action| match action {
            Action::Key(key, is_down) => {
                format!("{}{}", if is_down { '+' } else { '-' }, key.name())
            }
            _ => unreachable!(),
        };
        (0..50).flat_map(|_| queue.next_frame(|_| true)).map(name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn repeats_are_dropped_and_held_keys_come_up_with_the_focus() {
        assert_eq!(press(&[(Host::A, Some('a')), (Host::A, Some('a'))]), "+a -a");
    }

    #[test]
    fn another_layout_s_character_is_typed_with_the_american_keys() {
        let shift = (Host::LeftShift, None);
        assert_eq!(press(&[shift, (Host::Key7, Some('&'))]), "+lshift +7 -7 -lshift");
        assert_eq!(
            press(&[shift, (Host::Key7, Some('/'))]),
            "+lshift -lshift +/ -/ +lshift -lshift"
        );
        assert_eq!(press(&[(Host::Q, Some('@'))]), "+lshift +2 -2 -lshift");
    }

    #[test]
    fn caps_lock_latches_and_follows_the_host_s() {
        let latch = "+capslock -capslock";
        assert_eq!(press(&[(Host::A, Some('A'))]), format!("{latch} +a -a"));
        assert_eq!(
            press(&[(Host::CapsLock, None), (Host::A, Some('A'))]),
            format!("{latch} +a -a")
        );
    }

    #[test]
    fn the_later_of_two_opposite_directions_wins() {
        let (mut keyboard, queue) = (Keyboard::default(), &mut Queue::default());
        for key in [Host::Left, Host::Up, Host::Right, Host::LeftCtrl] {
            keyboard.press(key, None, CursorKeys::Joystick, queue);
        }
        assert_eq!(keyboard.joystick(), Switches::UP | Switches::RIGHT | Switches::FIRE);
        keyboard.release(Host::Right, queue);
        assert_eq!(keyboard.joystick(), Switches::UP | Switches::LEFT | Switches::FIRE);
        assert!(queue.is_empty());
    }

    #[test]
    fn a_switch_opens_with_the_last_key_that_holds_it() {
        assert_eq!(press(&[(Host::Home, None), (Host::Insert, None)]), "+help -help");
    }
}
