//! `lorraine extras add`, `list` and `remove`.

use std::path::Path;

use lorraine_emulator::extras::{self, Extra};
use lorraine_emulator::{Error, Host};
use lorraine_media::tree::printable;

use super::status::Status;
use super::terminal::answer;

pub fn add(host: &Host, file: &Path) -> Result<Status, Error> {
    answer(format_args!("Added {}", summary(host, &extras::add(host, file)?)))
}

pub fn list(host: &Host) -> Result<Status, Error> {
    let lines: Vec<String> = extras::installed(host).iter().map(|it| summary(host, it)).collect();
    if lines.is_empty() {
        return answer("There are no extras. `lorraine extras add FILE` adds one.");
    }
    answer(lines.join("\n"))
}

pub fn remove(host: &Host, name: &str) -> Result<Status, Error> {
    let extra = extras::named(host, name)?;
    extra.remove(host)?;
    answer(format_args!("Removed {}", printable(&extra.name)))
}

/// Its name, and how many files it has for each of the system's drawers.
fn summary(host: &Host, extra: &Extra) -> String {
    let contents = extra.files(host).map(|tree| {
        let drawers = tree.entries.values().filter(|drawer| drawer.name != extras::EXTRAS);
        let counts = drawers.map(|drawer| format!("{} in {}", drawer.files().len(), drawer.name));
        counts.collect::<Vec<_>>().join(", ")
    });
    printable(&format!("{}: {}", extra.name, contents.unwrap_or_else(|error| error.cause().into())))
}
