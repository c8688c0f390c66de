//! What the window and the web page share: a player's controls on their way to a run, and which
//! part of its picture is worth showing.
//!
//! | Files | Their job |
//! |---|---|
//! | `controls` | What is plugged in |
//! | `keyboard`, `mouse`, `follower` | The host's keys and mouse as the Amiga's |
//! | `queue` | Handing those over slowly enough to be noticed |
//! | `crop` | The picture's shape, and the part to show |
//! | `loading` | When there is only a floppy to wait for |

mod controls;
pub mod crop;
mod follower;
mod keyboard;
mod loading;
mod mouse;
mod queue;

pub use self::controls::{Controls, Ports};
pub use self::keyboard::{CursorKeys, HostKey, is_on_keypad};
pub use self::loading::Loading;
