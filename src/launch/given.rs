//! Sorting the user's files into disks, a ROM, and the files of a program.

use std::path::{Path, PathBuf};

use super::collection::Collection;
use super::drives::{DRIVES, Floppy};
use super::{Content, Error, Request, Search};
use crate::media::MediaError;

/// What a request's files hold.
pub(super) struct Given {
    /// The disks, each with its drive.
    pub floppies: Vec<Floppy>,
    pub rom: Option<PathBuf>,
    /// The files among which is a program to start from the host drive.
    pub files: Option<Collection>,
    /// The files that lists have named.
    pub listed: Vec<PathBuf>,
    /// Whether `--program` has led to a disk.
    has_picked: bool,
}

impl Given {
    pub fn read(request: &Request) -> Result<Self, Error> {
        let mut given = Self {
            floppies: Vec::new(),
            rom: request.rom.clone(),
            files: None,
            listed: Vec::new(),
            has_picked: false,
        };
        for (drive, path) in request.drives.iter().enumerate() {
            path.as_deref().map_or(Ok(()), |path| given.add(path, Some(drive), request))?;
        }
        for path in &request.files {
            given.add(path, None, request)?;
        }
        let wishes = &request.wishes;
        let has_wishes = wishes.program.is_some() && !given.has_picked || wishes.start.is_some();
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
        let would_boot = drive.is_none()
            && request.drives[0].is_none()
            && self.floppies.iter().all(|floppy| floppy.home.is_some());
        let is_first = would_boot && self.files.is_none();
        let is_open = drive.is_none() && self.files.is_none() && !self.has_picked;
        let wish = request.wishes.program.as_deref().filter(|_| is_open);
        let mut search = Search::new(path, wish);
        let (content, further) = search.open().and_then(|found| search.settle(found, is_first))?;
        self.has_picked |= wish.is_some() && search.wish().is_none();
        for content in [Some(content), further].into_iter().flatten() {
            self.take(path, content, drive, request)?;
        }
        Ok(())
    }

    fn take(
        &mut self,
        path: &Path,
        content: Content,
        drive: Option<usize>,
        request: &Request,
    ) -> Result<(), Error> {
        match content {
            Content::Disks(is_image, disks) => {
                let first = self.floppies.len();
                self.floppies.extend(Floppy::all_of(path, is_image, disks, request.saving)?);
                self.floppies[first].home = drive;
            }
            Content::List(_) if self.listed.iter().any(|listed| listed == path) => {
                return Err(Error::about(path, "this is a list in a list", "List the disks."));
            }
            Content::List(paths) => {
                self.listed.extend(paths.iter().cloned());
                for (index, listed) in paths.iter().enumerate() {
                    self.add(listed, drive.filter(|_| index == 0), request)?;
                }
            }
            Content::Files(_) if drive.is_some() => {
                return Err(Error::media(path, &MediaError::NoDisk));
            }
            Content::Files(files) => {
                if self.files.replace(*files).is_some() {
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
