//! The host's keyboard as the Amiga's, and as a joystick.
//!
//! A key is the Amiga's key of the same name, held for as long as it is. But the Amiga has the
//! American keymap. Where the host's layout writes another character than that would, the
//! character is typed with whichever keys give it.

use lorraine_emulator::Key;
use lorraine_emulator::{Action, Switches};

use super::queue::Queue;

const SHIFTS: [Key; 2] = [Key(0x60), Key(0x61)];
const CAPS_LOCK: Key = Key(0x62);
const CTRL: Key = Key(0x63);
const ALTS: [Key; 2] = [Key(0x64), Key(0x65)];
const AMIGAS: [Key; 2] = [Key(0x66), Key(0x67)];

/// What the cursor keys and the fire keys are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CursorKeys {
    /// Few programs listen to both, so this needs no thought from the user.
    Both,
    Joystick,
    Keys,
}

/// One of the host's keys, and what it closes on the Amiga.
#[derive(Clone, Copy)]
pub struct HostKey {
    /// Any number that no other key has.
    pub id: u32,
    pub key: Option<Key>,
    /// A key that closes one of the joystick's switches writes nothing.
    pub switch: Switches,
}

#[derive(Default)]
pub struct Keyboard {
    /// In the order of pressing.
    held: Vec<HostKey>,
    /// Whether the digits are the keypad's.
    pub is_keypad: bool,
    /// The Amiga's Caps Lock, once it has had all that is queued.
    pub caps_lock: bool,
    /// AROS turns its lock each time that the light comes on, and not when it goes off.
    pub is_for_aros: bool,
}

pub fn is_on_keypad(key: Key) -> bool {
    matches!(key.0, 0x0F | 0x1D..=0x1F | 0x2D..=0x2F | 0x3C..=0x3F | 0x43 | 0x4A | 0x5A..=0x5E)
}

impl Keyboard {
    /// Takes a press, with what it writes. The host's repeats are dropped: the Amiga makes its own.
    pub fn press(
        &mut self,
        HostKey { id, key, switch }: HostKey,
        text: Option<char>,
        role: CursorKeys,
        queue: &mut Queue,
    ) {
        if self.held.iter().any(|held| held.id == id) {
            return;
        }
        if let (Some(key), Some(sign)) = (key, text)
            && !self.would_write(key, sign, queue)
        {
            return self.write(sign, queue);
        }
        let (key, switch) = match (role, switch) {
            (CursorKeys::Joystick, switch) if !switch.is_empty() => (None, switch),
            (CursorKeys::Keys, _) if key.is_some() => (key, Switches::empty()),
            (_, switch) => (key, switch),
        };
        if key == Some(CAPS_LOCK) {
            self.set_caps_lock(!self.caps_lock, queue);
            return self.held.push(HostKey { id, key: None, switch });
        } else if let Some(key) = key.filter(|key| !self.holds(&[*key])) {
            queue.push(Action::Key(key, true));
        }
        self.held.push(HostKey { id, key, switch });
    }

    pub fn release(&mut self, id: u32, queue: &mut Queue) {
        let released = self.held.extract_if(.., |held| held.id == id).last();
        if let Some(key) = released.and_then(|held| held.key).filter(|key| !self.holds(&[*key])) {
            queue.push(Action::Key(key, false));
        }
    }

    /// Lets go of everything.
    pub fn release_all(&mut self, queue: &mut Queue) {
        while let Some(held) = self.held.last() {
            self.release(held.id, queue);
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

    fn host(name: &str) -> HostKey {
        let switch = Switches::from_name(&name.replace("ctrl", "fire").to_uppercase());
        let key = Key::named(name).unwrap();
        HostKey { id: key.0.into(), key: Some(key), switch: switch.unwrap_or_default() }
    }

    /// What the Amiga gets from some presses, when the focus is lost after them.
    fn press(keys: &[(HostKey, Option<char>)]) -> String {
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
        assert_eq!(press(&[(host("a"), Some('a')), (host("a"), Some('a'))]), "+a -a");
    }

    #[test]
    fn another_layout_s_character_is_typed_with_the_american_keys() {
        let shift = (host("lshift"), None);
        assert_eq!(press(&[shift, (host("7"), Some('&'))]), "+lshift +7 -7 -lshift");
        assert_eq!(
            press(&[shift, (host("7"), Some('/'))]),
            "+lshift -lshift +/ -/ +lshift -lshift"
        );
        assert_eq!(press(&[(host("q"), Some('@'))]), "+lshift +2 -2 -lshift");
    }

    #[test]
    fn caps_lock_latches_and_follows_the_host_s() {
        let latch = "+capslock -capslock";
        assert_eq!(press(&[(host("a"), Some('A'))]), format!("{latch} +a -a"));
        assert_eq!(
            press(&[(host("capslock"), None), (host("a"), Some('A'))]),
            format!("{latch} +a -a")
        );
    }

    #[test]
    fn the_later_of_two_opposite_directions_wins() {
        let (mut keyboard, queue) = (Keyboard::default(), &mut Queue::default());
        for key in [host("left"), host("up"), host("right"), host("ctrl")] {
            keyboard.press(key, None, CursorKeys::Joystick, queue);
        }
        assert_eq!(keyboard.joystick(), Switches::UP | Switches::RIGHT | Switches::FIRE);
        keyboard.release(host("right").id, queue);
        assert_eq!(keyboard.joystick(), Switches::UP | Switches::LEFT | Switches::FIRE);
        assert!(queue.is_empty());
    }

    #[test]
    fn a_switch_opens_with_the_last_key_that_holds_it() {
        assert_eq!(
            press(&[(host("help"), None), (HostKey { id: 999, ..host("help") }, None)]),
            "+help -help"
        );
    }
}
