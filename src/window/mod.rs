//! The window: the picture, the sound device, the controls and the menu, in real time.
//!
//! | Files | Their job |
//! |---|---|
//! | `main_loop` | The window itself, and its turns |
//! | `surface`, `pads`, `speaker`, `reservoir` | The host's window, gamepads and sound device |
//! | `events`, `commands`, `execution` | What the user does, and what of it is meant for Lorraine |
//! | `keymap` | The host's keys as the Amiga's, for `lorraine_frontend`'s controls |
//! | `screen`, `picture`, `scaler`, `status`, `warnings`, `menu`, `canvas` | What is seen |
//! | `game`, `library`, `pace` | The run, its states and its speed |

mod canvas;
mod commands;
mod events;
mod execution;
mod game;
mod keymap;
mod library;
mod main_loop;
mod menu;
mod pace;
mod pads;
mod page;
mod picture;
mod reservoir;
mod scaler;
mod screen;
mod speaker;
mod status;
mod surface;
mod warnings;

pub use self::main_loop::{Streams, Window};
pub use self::warnings::Warnings;
