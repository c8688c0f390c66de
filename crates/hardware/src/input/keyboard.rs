//! The keyboard, which has a processor of its own.
//!
//! It sends a key's code bit by bit to the shift register of CIA A, inverted and with the highest
//! bit last, then waits for the computer to pull the data line low. If that handshake fails to
//! come, the two may disagree on where a byte begins. The keyboard then sends single bits until
//! one is answered, says that it lost a code, and repeats it. It starts up in the same way.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Key;
use crate::time::Ticks;

const BIT_TIME: Ticks = Ticks::micros(60);
/// From a handshake to the next code.
const PAUSE: Ticks = Ticks::micros(1_000);
const HANDSHAKE_TIMEOUT: Ticks = Ticks::micros(143_000);
const SELF_TEST: Ticks = Ticks::micros(1_000_000);

/// Codes that can wait to be sent. A real keyboard has room for ten; this has room for any burst
/// that a host delivers at once.
const TYPE_AHEAD: usize = 256;

const RELEASED: u8 = 0x80;
const CAPS_LOCK: u8 = 0x62;
const LOST_SYNC: u8 = 0xF9;
const POWER_UP_KEYS: u8 = 0xFD;
const END_OF_POWER_UP_KEYS: u8 = 0xFE;
/// Ctrl and both Amiga keys, as a set of keys.
const RESET_KEYS: u128 = 1 << 0x63 | 1 << 0x66 | 1 << 0x67;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum State {
    Idle,
    /// So many bits of the first code in the queue have gone.
    Sending(u8),
    AwaitingHandshake,
    /// Sends a single bit at each time-out.
    Synchronising,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Keyboard {
    state: State,
    next_event: Ticks,
    queue: VecDeque<u8>,
    /// A bit for each key that is down.
    down: u128,
    caps_lock: bool,
    line_pulled: bool,
}

impl Keyboard {
    /// A keyboard that is switched on at `now`.
    pub fn new(now: Ticks) -> Self {
        Self {
            state: State::Synchronising,
            next_event: now + SELF_TEST,
            queue: [POWER_UP_KEYS, END_OF_POWER_UP_KEYS].into(),
            down: 0,
            caps_lock: false,
            line_pulled: false,
        }
    }

    pub fn next_event(&self) -> Ticks {
        self.next_event
    }

    pub fn is_caps_lock_on(&self) -> bool {
        self.caps_lock
    }

    /// Whether the keys are down that make the keyboard reset the computer.
    pub fn wants_reset(&self) -> bool {
        self.down & RESET_KEYS == RESET_KEYS
    }

    /// Caps Lock reports the state of its light when pressed, and nothing when released.
    pub fn set_key(&mut self, Key(code): Key, down: bool, now: Ticks) {
        let code = code & !RELEASED;
        if (self.down >> code & 1 != 0) == down {
            return;
        }
        self.down ^= 1 << code;
        self.caps_lock ^= code == CAPS_LOCK && down;
        let reported_down = if code == CAPS_LOCK { self.caps_lock } else { down };
        if (down || code != CAPS_LOCK) && self.queue.len() < TYPE_AHEAD {
            self.queue.push_back(if reported_down { code } else { code | RELEASED });
            if self.state == State::Idle {
                self.send_next(now);
            }
        }
    }

    /// Follows the computer's end of the data line. The handshake is over when it lets go.
    pub fn set_line_pulled(&mut self, pulled: bool, now: Ticks) {
        if !std::mem::replace(&mut self.line_pulled, pulled) || pulled {
            return;
        }
        match self.state {
            State::AwaitingHandshake => drop(self.queue.pop_front()),
            State::Synchronising => {}
            State::Idle | State::Sending(_) => return,
        }
        self.send_next(now);
    }

    fn send_next(&mut self, now: Ticks) {
        (self.state, self.next_event) = if self.queue.is_empty() {
            (State::Idle, Ticks::NEVER)
        } else {
            (State::Sending(0), now + PAUSE)
        };
    }

    /// Does what is due at [`Self::next_event`], and gives the level of the bit that it clocks out.
    pub fn run(&mut self, now: Ticks) -> bool {
        let code = self.queue.front().copied().unwrap_or(LOST_SYNC);
        if let State::Sending(sent) = self.state {
            (self.state, self.next_event) = match sent {
                ..7 => (State::Sending(sent + 1), now + BIT_TIME),
                _ => (State::AwaitingHandshake, now + HANDSHAKE_TIMEOUT),
            };
            return code.rotate_left(1) << (sent % 8) & 0x80 == 0;
        }
        if self.state == State::AwaitingHandshake && code != LOST_SYNC {
            self.queue.push_front(LOST_SYNC);
        }
        (self.state, self.next_event) = (State::Synchronising, now + HANDSHAKE_TIMEOUT);
        false
    }
}
