//! Lorraine as WebAssembly. The page's worker, in `web/src/worker`, is its only caller.
//!
//! All files are in memory: what the user has given below `/files`, and Lorraine's own folder at
//! `/lorraine`, which the worker mirrors in the browser's storage.
//!
//! | File | Its job |
//! |---|---|
//! | `computer` | Those files, and starting a game from them |
//! | `game` | A run with a player's controls, its picture and its sound |
//! | `mirror` | What has changed in Lorraine's folder |
//! | `transfer` | That folder as a ZIP archive |

mod computer;
mod game;
mod mirror;
mod transfer;

pub use self::computer::Computer;
pub use self::game::Game;
pub use self::transfer::Archive;
