//! `lorraine rom install` and `lorraine rom list`.

use super::{Status, answer};
use crate::launch::aros::{self, Source};
use crate::launch::roms::{self, RomFiles};
use crate::launch::{Error, home};
use crate::media::checksums::Identity;

pub fn install(source: Option<Source>) -> Result<Status, Error> {
    let is_whole_aros =
        |found: &roms::Found| matches!(found.identity, Identity::Aros(_)) && found.rank.is_some();
    if source.is_none()
        && let Some(found) = roms::search().into_iter().find(is_whole_aros)
    {
        return answer(format_args!(
            "{} is already installed{}",
            found.identity,
            list_of(&found.files)
        ));
    }
    let (build, files) = aros::install(&source.unwrap_or_else(Source::usual))?;
    answer(format_args!("Installed {}{}", Identity::Aros(Some(build)), list_of(&files)))
}

pub fn list() -> Result<Status, Error> {
    let found = roms::search();
    for (index, rom) in found.iter().enumerate() {
        let remark = match (rom.rank, rom.identity) {
            (Some(_), _) if index == 0 => ": the default",
            (Some(_), _) => "",
            (None, Identity::Aros(Some(_))) => ": its extended half is missing",
            (None, _) => ": used only with --rom",
        };
        answer(format_args!("{}{remark}{}", rom.identity, list_of(&rom.files)))?;
    }
    if found.iter().all(|rom| rom.rank.is_none()) {
        answer(format_args!(
            "No ROM for an Amiga 500 was found. Run `lorraine rom install`, \
             or copy a Kickstart into {}.",
            home::roms()?.display()
        ))?;
    }
    Ok(Status::Done)
}

/// The paths, each on a new line.
fn list_of(files: &RomFiles) -> String {
    let paths = [&files.main].into_iter().chain(&files.extended);
    paths.map(|path| format!("\n  {}", path.display())).collect()
}
