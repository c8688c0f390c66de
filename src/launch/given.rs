//! Sorting the user's files into disks, a ROM, and the files of a program.

use std::path::{Path, PathBuf};

use super::collection::Collection;
use super::drives::{DRIVES, Floppy};
use super::{Content, Error, Request, files};
use crate::media::{MediaError, NamedDisk};

/// What a request's files hold.
pub(super) struct Given {
    /// The disks, each with its drive.
    pub floppies: Vec<Floppy>,
    pub rom: Option<PathBuf>,
    /// The files among which is a program to start from the host drive.
    pub files: Option<Collection>,
}

impl Given {
    pub fn read(request: &Request) -> Result<Self, Error> {
        let mut given = Self { floppies: Vec::new(), rom: request.rom.clone(), files: None };
        for (drive, path) in request.drives.iter().enumerate() {
            path.as_deref().map_or(Ok(()), |path| given.add(path, Some(drive), request))?;
        }
        for path in &request.files {
            given.add(path, None, request)?;
        }
        let wishes = &request.wishes;
        let has_wishes = wishes.program.is_some() || wishes.start.is_some();
        if given.files.is_none()
            && (has_wishes || !wishes.tool_types.is_empty() || !wishes.arguments.is_empty())
        {
            return Err(Error::new(
                "there is no program for --program, --start, --tooltype or arguments to apply to",
                "Give an executable, a drawer or an archive; for a bootable disk, add --program.",
            ));
        }

        // The files of a disk stand in for it in `df0`.
        let first = given.files.as_ref().is_some_and(Collection::is_disk).into();
        let free = (first..DRIVES).filter(|&drive| request.drives[drive].is_none());
        let homeless = given.floppies.iter_mut().filter(|floppy| floppy.home.is_none());
        for (floppy, drive) in homeless.zip(free) {
            floppy.home = Some(drive);
        }
        given.floppies.sort_by_key(|floppy| floppy.home.unwrap_or(DRIVES));
        Ok(given)
    }

    fn add(&mut self, path: &Path, drive: Option<usize>, request: &Request) -> Result<(), Error> {
        match files::open(path)? {
            Content::Disks(format, mut disks) => {
                let would_boot = request.drives[0].is_none()
                    && self.floppies.iter().all(|floppy| floppy.home.is_some());
                if drive.is_none() && would_boot && self.files.is_none() {
                    self.files = programs_on(path, &disks[0], request.wishes.program.is_some());
                    disks.drain(..usize::from(self.files.is_some()));
                }
                if !disks.is_empty() {
                    let first = self.floppies.len();
                    self.floppies.extend(Floppy::all_of(path, format, disks, request.saving)?);
                    self.floppies[first].home = drive;
                }
            }
            Content::Files(_) if drive.is_some() => {
                return Err(Error::media(path, &MediaError::NoDisk));
            }
            Content::Files(files) => {
                if self.files.replace(files).is_some() {
                    let remedy = "Give only one, and add others with --mount NAME=DIR.";
                    return Err(Error::about(path, "this is a second program or drawer", remedy));
                }
            }
            Content::Rom if drive.is_some() => {
                return Err(Error::media(path, &MediaError::RomForDisk));
            }
            Content::Rom => {
                if self.rom.replace(path.into()).is_some() {
                    let remedy = "Give only one, or name the halves with --rom and --ext-rom.";
                    return Err(Error::about(path, "this is a second ROM", remedy));
                }
            }
        }
        Ok(())
    }
}

/// A disk's files, if a program among them is asked for, or if booting it would start none.
pub fn programs_on(path: &Path, disk: &NamedDisk, is_asked_for: bool) -> Option<Collection> {
    let files = Collection::of_disk(path, disk).ok()?;
    let has_start =
        !disk.adf.boots_into_dos() || files.original().find("S/Startup-Sequence").is_some();
    let would_wait = !(disk.adf.is_bootable() && has_start);
    (is_asked_for || would_wait && !files.programs(0).is_empty()).then_some(files)
}
