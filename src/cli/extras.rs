//! `lorraine extras add`, `list` and `remove`.

use std::path::Path;

use super::{Status, answer};
use crate::launch::Error;
use crate::launch::extras::{self, Extra};
use crate::media::tree::printable;

pub fn add(file: &Path) -> Result<Status, Error> {
    answer(format_args!("Added {}", summary(&extras::add(file)?)))
}

pub fn list() -> Result<Status, Error> {
    let lines: Vec<String> = extras::installed().iter().map(summary).collect();
    if lines.is_empty() {
        return answer("There are no extras. `lorraine extras add FILE` adds one.");
    }
    answer(lines.join("\n"))
}

pub fn remove(name: &str) -> Result<Status, Error> {
    let extra = extras::named(name)?;
    extra.remove()?;
    answer(format_args!("Removed {}", printable(&extra.name)))
}

/// Its name, and how many files it has for each of the system's drawers.
fn summary(extra: &Extra) -> String {
    let contents = extra.files().map(|tree| {
        let drawers = tree.entries.values().filter(|drawer| drawer.name != extras::DRAWER);
        let counts = drawers.map(|drawer| format!("{} in {}", drawer.files().len(), drawer.name));
        counts.collect::<Vec<_>>().join(", ")
    });
    printable(&format!("{}: {}", extra.name, contents.unwrap_or_else(|error| error.cause().into())))
}
