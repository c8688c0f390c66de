//! `lorraine rom install`, `list` and `export`.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use lorraine_emulator::roms::{self, Machines, RomFiles};
use lorraine_emulator::{Error, Host};
use lorraine_media::checksums::Identity;

use super::aros::{self, Source};
use super::status::Status;
use super::terminal::answer;

pub fn install(host: &Host, source: Option<Source>) -> Result<Status, Error> {
    if let Some(found) = roms::installed_aros(host).filter(|_| source.is_none()) {
        let files = list_of(&found.files);
        return answer(format_args!("{} is already installed{files}", found.identity));
    }
    let (build, files) =
        source.as_ref().map_or_else(|| aros::install_best(host), |it| aros::install(host, it))?;
    answer(format_args!("Installed {}{}", Identity::Aros(Some(build)), list_of(&files)))
}

pub fn list(host: &Host) -> Result<Status, Error> {
    answer("The Lorraine ROM, built in: the default")?;
    let files_of = |found: Option<roms::Found>| found.map(|found| found.files);
    let kickstarts = [Machines::BeforeA1200, Machines::A1200]
        .map(|it| roms::own_kickstart(host, it))
        .map(files_of);
    let aros = files_of(roms::installed_aros(host));
    for rom in roms::search(host) {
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
    answer(format_args!("A Kickstart of your own is found in {}", host.folder("roms")?.display()))
}

pub fn export(path: &Path) -> Result<Status, Error> {
    let written = File::create_new(path).and_then(|mut it| it.write_all(&roms::built_in_image()));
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
