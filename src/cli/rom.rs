//! `lorraine rom install`, `list` and `export`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use super::{Status, answer};
use crate::launch::aros::{self, Source};
use crate::launch::roms::{self, Machines, RomFiles};
use crate::launch::{Error, home};
use crate::media::built_in_rom;
use crate::media::checksums::Identity;

pub fn install(source: Option<Source>) -> Result<Status, Error> {
    if let Some(found) = roms::installed_aros().filter(|_| source.is_none()) {
        let files = list_of(&found.files);
        return answer(format_args!("{} is already installed{files}", found.identity));
    }
    let (build, files) = source.as_ref().map_or_else(aros::install_best, aros::install)?;
    answer(format_args!("Installed {}{}", Identity::Aros(Some(build)), list_of(&files)))
}

pub fn list() -> Result<Status, Error> {
    answer("The Lorraine ROM, built in: the default")?;
    let files_of = |found: Option<roms::Found>| found.map(|found| found.files);
    let kickstarts =
        [Machines::BeforeA1200, Machines::A1200].map(roms::own_kickstart).map(files_of);
    let aros = files_of(roms::installed_aros());
    for rom in roms::search() {
        let is = |chosen: &Option<RomFiles>| chosen.as_ref() == Some(&rom.files);
        let remark = match rom.identity {
            _ if is(&kickstarts[0]) => "used for boot disks",
            _ if is(&kickstarts[1]) => "used for boot disks on an A1200",
            _ if is(&aros) => "used with --rom aros",
            Identity::Aros(Some(_)) if rom.rank.is_none() => "its extended half is missing",
            _ => "used only with --rom",
        };
        answer(format_args!("{}: {remark}{}", rom.identity, list_of(&rom.files)))?;
    }
    answer(format_args!("A Kickstart of your own is found in {}", home::roms()?.display()))
}

pub fn export(path: &Path) -> Result<Status, Error> {
    let written =
        File::create_new(path).and_then(|mut it| it.write_all(&built_in_rom::image(None)));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Error::about(path, "it exists already", "Name another file."),
        _ => Error::writing(path, &error),
    })?;
    answer(format_args!("Wrote the Lorraine ROM to {}", path.display()))
}

/// The paths, each on a new line.
fn list_of(files: &RomFiles) -> String {
    let paths = [&files.main].into_iter().chain(&files.extended);
    paths.map(|path| format!("\n  {}", path.display())).collect()
}
