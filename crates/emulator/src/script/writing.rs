//! Steps as text, for a script that is recorded.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::reading::escape_controls;
use crate::action::Action;
use crate::options::Options;

/// The `run` step that gives these options.
pub fn run_step(options: &Options) -> String {
    options.step_words().iter().fold("run".to_owned(), |step, word| step + " " + &quoted(word))
}

/// The step that does an action. `relative` gives a path as it is from the script.
pub fn action_step(action: &Action, relative: impl Fn(&Path) -> PathBuf) -> String {
    let way = |is_down: &bool| if *is_down { "down" } else { "up" };
    match action {
        Action::Key(key, is_down) => format!("key {} {}", way(is_down), key.name()),
        Action::Roll([right, down]) => format!("mouse by {right} {down}"),
        Action::Button(button, is_down) => {
            format!("mouse {} {button:?}", way(is_down)).to_lowercase()
        }
        Action::Joystick(port, switches) => {
            let names: Vec<_> = switches.iter_names().map(|(name, _)| name).collect();
            match (*port as u8 + 1, names.join("+").to_lowercase()) {
                (port, names) if names.is_empty() => format!("joy {port} release"),
                (port, names) => format!("joy {port} hold {names}"),
            }
        }
        Action::Insert(drive, path) => {
            format!("insert df{drive} {}", quoted(relative(path).as_os_str()))
        }
        Action::Eject(drive) => format!("eject df{drive}"),
        Action::Swap => "swap".into(),
        Action::Reset => "reset".into(),
    }
}

/// A word as a script has to spell it.
fn quoted(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=:+".contains(c)) {
        word.into()
    } else {
        format!("\"{}\"", word.replace('"', "\\\""))
    }
}

/// A text of the Amiga as a script has to spell it.
pub fn quoted_text(text: &str) -> String {
    format!(
        "\"{}\"",
        escape_controls(&text.replace('\\', "\\\\").replace('"', "\\\"")).replace('\n', "\\n")
    )
}
