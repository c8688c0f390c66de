//! Regression tests: scripts that work an Amiga as a user would, and judge what it shows.
//!
//! | Module | Its job |
//! |---|---|
//! | `script` | From a file to checked steps |
//! | `player` | Does the steps: time, keys and waiting |
//! | `pointer`, `menus` | Steers the mouse until the pointer is there; picks from a menu |
//! | `text`, `system` | Finds text in the picture; reads the fonts and menus of the Amiga's system |
//! | `compare`, `references` | Tells how two pictures differ; holds a run against stored files |
//! | `suite` | Finds tests and runs them side by side |
//! | `junit`, `report` | Writes the results for programs and for people |

mod compare;
mod failure;
pub mod junit;
mod menus;
mod player;
mod pointer;
mod references;
pub mod report;
mod script;
pub mod suite;
mod text;

use std::path::Path;

pub use self::failure::{Kind, Outcome};
pub use self::player::{Observer, Player};
pub use self::script::Script;
pub use self::text::Reader;
use crate::amiga::{Amiga, Error};

impl Amiga {
    /// Plays steps of the script language, such as `click text "OK"` or `expect screen a.png`.
    /// Paths start from the working folder, which under `cargo test` is the package's.
    ///
    /// With `LORRAINE_UPDATE=1` in the environment, references that are missing or differ are
    /// written, as by `lorraine test --update`.
    ///
    /// # Errors
    /// If a step is misspelt, in which case none is played, or if one fails. The error then names
    /// the line, and a temporary folder with pictures.
    pub fn play(&mut self, steps: &str) -> Result<(), Error> {
        let script = Script::parse(steps, Path::new("steps")).map_err(Error::of)?;
        if script.options.is_some() {
            return Err(Error::of("this Amiga is running already; leave the `run` step out"));
        }
        let mut player = Player::new(self);
        player.updates = std::env::var_os("LORRAINE_UPDATE").is_some_and(|value| value == "1");
        player.play(&script).map_err(|mut failure| {
            failure.save_in_a_temporary_folder();
            Error::of(failure)
        })
    }

    /// The text on the screen that is drawn in a font of the Amiga's system, line by line.
    pub fn text(&self) -> Vec<String> {
        text::Reader::default().read(&self.run.machine)
    }
}
