//! The window: the picture, the sound device, the controls and the menu, in real time.
//!
//! | Files | Their job |
//! |---|---|
//! | `main_loop`, `pace` | The window itself, its turns and their speed |
//! | `surface`, `pads`, `speaker`, `reservoir`, `drive_sound` | The host's window, gamepads and sound device |
//! | `events`, `commands`, `execution` | What the user does, and what of it is meant for Lorraine |
//! | `keymap` | The host's keys as the Amiga's, for `lorraine_frontend`'s controls |
//! | `screen`, `picture`, `scaler`, `tube` | The Amiga's picture on its way to the window |
//! | `menu`, `page`, `status`, `warnings`, `canvas`, `lettering` | What Lorraine itself shows |
//! | `library`, `recent`, `opening` | What there is to play |
//! | `launching`, `game`, `slot`, `failure` | A run's start and end, its states, and what goes wrong |

mod canvas;
mod commands;
mod drive_sound;
mod events;
mod execution;
mod failure;
mod game;
mod keymap;
mod launching;
mod lettering;
mod library;
mod main_loop;
mod menu;
mod opening;
mod pace;
mod pads;
mod page;
mod picture;
mod recent;
mod reservoir;
mod scaler;
mod screen;
mod slot;
mod speaker;
mod status;
mod surface;
mod tube;
mod warnings;

pub use self::main_loop::{Streams, Window};
pub use self::warnings::Warnings;
